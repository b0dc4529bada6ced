"""Amounts that are picked a unit at a time, and offers."""

import pytest

from tablerules import RulesetError
from tablerules.engine.inspection import refusals
from tests.support import load_text

LARDER = """
players: {min: 3, max: 3}
resources:
  salt: {start: 4}
  fish: {start: 3}
  oil: {start: 2}
  rye: {start: 1}
  figs: {start: 0, supply: 2}
table:
  debt: {type: cost}
  deals: {type: int}
definitions:
  half: any (count(me.resources) / 2) of Resource
phases:
  market:
    turns: "[seat(1)]"
    do:
"""


def start(tmp_path, *steps, more="", engine="python"):
    text = LARDER + "".join(f"      - {step}\n" for step in steps) + more
    return load_text(tmp_path, text, engine=engine).start(3, 1)


def keys(game):
    return [option.key for option in game.options()]


def play(game, *moves):
    for move in moves:
        game.choose(move)
    return game


def held(game, seat=1):
    return list(game.view(1)["seats"][str(seat)]["resources"].values())


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_half_of_a_large_hand_is_paid_a_unit_at_a_time_and_logged_once(tmp_path, engine):
    game = start(tmp_path, "pay half", engine=engine)
    assert keys(game) == ["1 salt", "1 fish", "1 oil", "1 rye"]
    play(game, "1 rye", "1 oil", "1 oil")
    assert game.view(1)["prompt"] == "Choose what to pay: 2 more (so far 2 oil + 1 rye)"
    assert keys(game) == ["1 salt", "1 fish"]
    play(game, "1 fish", "1 salt")
    assert (held(game), game.log(2)) == ([3, 2, 0, 0, 0], ["Seat 1 pays 1 salt + 1 fish + 2 oil + 1 rye"])


def test_a_cost_that_can_be_listed_is_still_one_question(tmp_path):
    assert "1 salt + 1 rye" in keys(start(tmp_path, "pay any (me.oil) of Resource"))


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("pay half + 4 salt", [0, 0, 0, 1, 0]),
        ("pay half - 3 oil", [2, 3, 2, 1, 0]),
        ("pay any 9 of Resource", [0, 0, 0, 1, 0]),
        ("lose any 30 of Resource", [0, 0, 0, 0, 0]),
        ("gain any 9 of Resource", [13, 3, 2, 1, 0]),
        ("{do: [set debt = half, pay debt], name: later}", [0, 2, 2, 1, 0]),
    ],
)
def test_taking_the_first_option_each_time(tmp_path, step, left):
    game = start(tmp_path, step)
    while not game.over:
        game.choose(game.options()[0])
    assert held(game) == left


def test_it_can_be_one_of_several_alternatives(tmp_path):
    assert keys(start(tmp_path, "pay half or 1 rye or 1 figs")) == ["1 rye", "mix"]


def test_an_action_shows_such_a_cost_and_is_refused_without_it(tmp_path):
    game = start(
        tmp_path, "one_of: [{name: feast, cost: 1 rye + any 9 of Resource}, {name: riot, cost: any 11 of Resource}]"
    )
    assert [option.label for option in game.options()] == ["Feast (1 rye + any 9 of salt, fish, oil, rye, figs)"]
    assert [each.key for each in refusals(game)] == ["riot"]


def test_no_unit_is_offered_that_a_later_step_needs(tmp_path):
    assert keys(start(tmp_path, "pay half", "pay 4 salt + 1 rye")) == ["1 fish", "1 oil"]


def test_two_such_costs_in_one_say_how_to_part_them(tmp_path):
    with pytest.raises(RulesetError, match="too many alternatives") as stop:
        start(tmp_path, "pay half + half")
    assert stop.value.diagnostics[0].position.line == LARDER.count("\n")


def test_choosing_part_of_an_amount(tmp_path):
    game = start(
        tmp_path, "{choose: tithe, from: me.resources, where: tithe != salt, at_least: 1, up_to: 3}", "pay tithe"
    )
    assert keys(game) == ["1 fish", "1 oil", "1 rye"]
    play(game, "1 rye", "1 oil")
    assert [option.label for option in game.options()] == ["1 fish", "1 oil", "Done: 1 oil + 1 rye"]
    play(game, "done")
    assert (held(game), game.log(2)[0]) == ([4, 3, 1, 0, 0], "Seat 1 chooses 1 oil + 1 rye")


def test_a_secret_part_is_kept_from_the_others(tmp_path):
    game = play(start(tmp_path, "{choose: bid, from: me.resources, exactly: 1, secret: true}"), "1 oil")
    assert "oil" in game.log(1)[0] and "oil" not in game.log(2)[0]


def test_too_small_a_heap_runs_the_otherwise(tmp_path):
    game = start(tmp_path, "{choose: all_of_it, from: me.resources, exactly: 11, otherwise: set deals = 7}")
    assert game.view(1)["table"]["deals"] == 7


TRADE = (
    "{choose: gift, from: me.resources, exactly: 2}",
    "{offer: gift, in_return: 1 rye, to: others(me), do: set deals = partner.seat, else: set deals = -1}",
)


def test_the_first_to_accept_swaps_and_it_is_one_line_of_the_log(tmp_path):
    game = play(start(tmp_path, *TRADE), "1 salt", "1 oil")
    assert (game.player, game.view(2)["prompt"]) == (2, "Seat 1 offers 1 salt + 1 oil for 1 rye")
    play(game, "refuse", "accept")
    assert [held(game, seat) for seat in (1, 2, 3)] == [[3, 3, 1, 2, 0], [4, 3, 2, 1, 0], [5, 3, 3, 0, 0]]
    assert game.log(None) == ["Seat 1 offers 1 salt + 1 oil for 1 rye; Seat 3 accepts"]
    assert game.view(1)["table"]["deals"] == 3


def test_an_offer_that_all_refuse(tmp_path):
    game = play(start(tmp_path, *TRADE), "1 salt", "1 salt", "refuse", "refuse")
    assert (game.log(None), game.view(1)["table"]["deals"]) == (["Seat 1 offers 2 salt for 1 rye; nobody accepts"], -1)


def test_a_player_who_plainly_cannot_pay_is_not_asked(tmp_path):
    game = start(tmp_path, "{offer: 1 salt, in_return: 1 figs, to: seat(2)}")
    assert game.over and game.log(None) == ["Seat 1 offers 1 salt for 1 figs; Seat 2 refuses"]


def test_nobody_may_offer_what_they_lack(tmp_path):
    assert keys(start(tmp_path, "{choose: n, from: 1..3}", "{offer: n * oil, to: seat(2)}")) == ["1", "2"]


def test_any_proposal_can_be_offered_and_triggers_wait_for_both_sides(tmp_path):
    tax = "triggers: {tax: {on: gained(amount), when: me.seat == 2, do: lose 1 rye}}"
    game = start(tmp_path, "{offer: 1 salt, in_return: 1 rye, to: seat(2), text: a truce}", more=tax)
    assert game.view(2)["prompt"] == "Seat 1 offers a truce"
    assert held(play(game, "accept")) == [3, 3, 2, 2, 0]


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ("{offer: 1 salt or 1 oil, to: seat(2)}", "1 salt or 1 oil"),
        ("{offer: 1 salt, to: 2}", "2"),
        ("{choose: x, from: half}", "half"),
    ],
)
def test_a_mistake_is_pointed_at(tmp_path, step, text):
    with pytest.raises(RulesetError) as stop:
        start(tmp_path, step)
    (found,) = (each for each in stop.value.diagnostics if each.severity == "error")
    assert (found.code, f"      - {step}"[found.position.column - 1 :][: found.position.length]) == ("wrong-type", text)
