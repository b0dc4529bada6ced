"""Simultaneous steps that draw and move within a player's own zones."""

import pytest

import tablerules
from tablerules.engine.bots import Bot, bot_option
from tablerules.kernel import memory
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
