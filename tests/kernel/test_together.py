"""Simultaneous steps that draw and move within a player's own zones."""

import pytest

import tablerules
from tablerules.engine.bots import Bot, bot_option
from tablerules.kernel import memory
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.suite import run_suite
from tests.support import load_text

TABLE = """
players: {min: 3, max: 3}
resources: {gold: {}, gem: {supply: 3}}
components:
  Chip:
    fields: {worth: int}
    starts_in: box
    items: [{name: One, worth: 1, count: 5}, {name: Two, worth: 2, count: 4}]
table:
  box: {holds: Chip, seen_by: everyone}
each_player:
  bag: {holds: Chip, seen_by: nobody}
  pot: {holds: Chip, seen_by: everyone}
  others_had: {type: int}
setup:
  - {for: p in players, do: [draw 3 from box to p.bag, shuffle p.bag]}
scoring: {categories: {worth: sum(chip.worth for chip in me.pot)}}
phases:
  brew:
    together:
"""
BREW = """\
      - set me.others_had = sum(count(p.pot) + p.gold for p in others(me))
      - any_of: [{name: pull, when: not empty(me.bag), do: [draw 1 from me.bag to me.pot, gain 1 gold]}]
"""


def after(rules, *keys):
    game = rules.start(3, 1)
    for key in keys:
        game.choose(key)
    return game


def pots(game, seat):
    return [own["pot"]["count"] for own in game.view(seat)["seats"].values()]


def test_each_seat_sees_only_its_own_results_until_all_have_finished(tmp_path):
    rules = load_text(tmp_path, TABLE + BREW)
    game = after(rules, "pull", "pull", "done", "pull")
    assert [pots(game, seat) for seat in (1, 2, 3, None)] == [[2, 0, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]]
    assert game.view(3) == after(rules).view(3)
    game = after(rules, "pull", "pull", "done", "pull", "done", "done")
    assert [pots(game, seat) for seat in (1, 2, 3, None)] == [[2, 1, 0]] * 4
    assert [(own["others_had"], own["resources"]["gold"]) for own in game.view(3)["seats"].values()] == [
        (0, 2),
        (0, 1),
        (0, 0),
    ]
    assert [line.split(":")[0] for line in game.log(3)[-2:]] == ["Seat 1's pot revealed", "Seat 2's pot revealed"]


def test_a_later_seat_and_its_bot_are_the_same_whatever_an_earlier_one_did(tmp_path):
    rules = load_text(tmp_path, TABLE + BREW)
    games = after(rules, "done"), after(rules, "pull", "pull", "done")
    assert games[0].view(2) == games[1].view(2)
    for bot in (Bot(memory.GREEDY, 20), Bot(memory.SEARCH, 200)):
        assert {bot_option(game, bot, 1, game._host).key for game in games} == {"pull"}


@pytest.mark.parametrize(
    "step",
    [
        "draw 1 from box to me.pot",
        "move first(box) to me.pot",
        "move me.pot to after(me).pot",
        "set after(me).others_had = 1",
        "gain 1 gem",
        "reveal me.bag",
    ],
)
def test_what_is_not_the_players_own_is_refused(tmp_path, step):
    with pytest.raises(tablerules.RulesetError) as refused:
        load_text(tmp_path, f"{TABLE}      - {step}\n")
    assert [each.code for each in refused.value.diagnostics if each.severity == "error"] == ["not-secret"]


def test_a_zone_that_a_condition_picks_is_kept_apart_too(tmp_path):
    steps = "      - set me.others_had = sum(count(p.pot) for p in others(me))\n"
    steps += "      - draw 1 from (if round < 9 then me.bag else me.pot) to (if round < 9 then me.pot else me.bag)\n"
    game = after(load_text(tmp_path, TABLE + steps))
    assert [(own["others_had"], own["pot"]["count"]) for own in game.view(1)["seats"].values()] == [(0, 1)] * 3


SEALED = """
players: {min: 3, max: 3}
enums: {Good: [silk, salt]}
resources: {gold: {start: 5}}
each_player:
  heard: {type: int, seen_by: nobody}
  role: {type: int, start: me.seat, seen_by: owner}
  offer: DECLARED
definitions:
  theirs: sum(READ for p in others(me))
scoring: {categories: {heard: me.heard, after: theirs}}
phases:
"""


def sealed(folder, declared, write, read, phases):
    return load_text(
        folder, (SEALED + phases).replace("DECLARED", declared).replace("READ", read).replace("SET", write)
    )


@pytest.mark.parametrize(
    ("declared", "write", "read"),
    [
        ("{type: int, seen_by: owner}", "set me.offer = n", "p.offer"),
        ("{type: int, seen_by: nobody}", "add n to me.offer", "p.offer"),
        ("{type: int, seen_by: owner}", "roll me.offer from n..n", "p.offer"),
        ("{type: int, per: Good, seen_by: owner}", "'set me.offer[salt] = n'", "p.offer[salt]"),
        ("{type: list of int, seen_by: owner}", "'set me.offer = [n]'", "sum(p.offer)"),
        ("{type: amount, seen_by: owner}", "set me.offer = n * gold", "count(p.offer)"),
    ],
)
def test_every_seat_reads_secrets_as_they_were_before(tmp_path, declared, write, read):
    phases = "  bid: {together: [{choose: n, from: 1..4}, SET, set me.heard = theirs]}\n"
    result = after(sealed(tmp_path, declared, write, read, phases), "1", "2", "4").result
    assert [(own["heard"], own["after"]) for own in result.categories.values()] == [(0, 6), (0, 5), (0, 3)]


def test_a_revealed_variable_stays_on_show_until_all_have_finished(tmp_path):
    phases = "  show: {each_player: reveal me.offer}\n  bid: {together: [{choose: n, from: 1..4}, SET]}\n"
    rules = sealed(tmp_path, "{type: int, seen_by: owner}", "set me.offer = n", "p.offer", phases)
    game = after(rules, "3")
    assert [game.view(seat)["seats"]["1"].get("offer") for seat in (1, 2, 3)] == [3, 0, 0]
    assert "offer" not in after(rules, "3", "1", "1").view(2)["seats"]["1"]


def test_a_scenario_can_check_a_secret_before_all_have_finished(tmp_path):
    phases = "  bid: {together: [{choose: n, from: 1..4}, SET]}\n"
    sealed(tmp_path, "{type: int, seen_by: owner}", "set me.offer = n", "p.offer", phases)
    checks = "{expect: {seat(1).offer: 3, seat(3).offer: 0}, sees: {1: seat(1).offer}, cannot_see: {2: seat(1).offer}}"
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "bid.yaml").write_text(
        f"format: 1\nscenarios: [{{name: Bid, script: [move: 3, {checks}]}}]"
    )
    suite = run_suite(RulesChoice(tmp_path / "game.yaml"))
    assert suite.errors == [] and [list(verdict.failures) for verdict in suite.verdicts] == [[]]


def test_a_look_at_what_only_another_phase_changes_is_kept(tmp_path):
    phases = "  cast: {together: add 1 to me.role}\n  night: {together: [reveal before(me).role to me, SET]}\n"
    game = after(sealed(tmp_path, "{type: int, seen_by: owner}", "set me.offer = 1", "p.offer", phases))
    assert [game.view(2)["seats"][seat].get("role") for seat in "123"] == [2, 3, None]
