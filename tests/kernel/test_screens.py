"""Resources behind a screen, secret heaps, and pieces taken at random."""

from collections import Counter

import pytest

import tablerules
from tests.kernel.bots.test_sampling import sample
from tests.support import load_text

TABLE = """
players: {min: 3, max: 3}
resources:
  wood: {start: 3, seen_by: owner}
  ore: {start: 1, seen_by: owner}
each_player:
  purse: {type: amount, seen_by: owner, start: 2 ore}
phases:
  play:
    turns: [seat(1)]
    do:
"""
PAUSE = "{choose: pause, from: 1..2}"


def rules_with(folder, *steps):
    return load_text(folder, TABLE + "".join(f"      - {step}\n" for step in steps))


def held(game, owner, seat):
    return game.view(seat)["seats"][str(owner)]["resources"]


def test_only_the_owner_sees_them_but_all_hear_of_a_payment(tmp_path):
    game = rules_with(tmp_path, "pay 1 wood").start(3, 1)
    assert [held(game, 1, seat) for seat in (1, 2)] == [{"wood": 2, "ore": 1}, {"wood": None, "ore": None}]
    assert game.log(2) == ["Seat 1 pays 1 wood"]


def test_each_piece_is_as_likely_as_any_other_and_only_two_see_which(tmp_path):
    rules = rules_with(tmp_path, "gain 1 at random from seat(2)")
    games = [rules.start(3, seed) for seed in range(200)]
    lines = Counter(line for game in games for line in game.log(2))
    # One piece in four is ore: 50 of 200, with a standard deviation of 6.1.
    assert 32 <= lines["Seat 1 gains 1 ore from Seat 2"] == 200 - lines["Seat 1 gains 1 wood from Seat 2"] <= 68
    assert {line for game in games for line in game.log(3)} == {"Seat 1 gains something secret from Seat 2"}


def test_no_more_are_taken_than_there_are(tmp_path):
    game = rules_with(tmp_path, "lose 9 at random to seat(2)", "lose 1 at random").start(3, 1)
    assert [held(game, seat, seat) for seat in (1, 2)] == [{"wood": 0, "ore": 0}, {"wood": 6, "ore": 2}]
    assert game.log(3) == ["Seat 2 gains something secret from Seat 1", "Seat 1 loses something secret"]


def test_a_lone_way_to_pay_is_still_asked(tmp_path):
    game = rules_with(tmp_path, "pay 2 wood or 2 ore").start(3, 1)
    assert [option.key for option in game.options()] == ["2 wood"]


def test_what_another_has_does_not_narrow_the_options(tmp_path):
    steps = (
        "{choose: n, from: [1, 9]}",
        "{try: gain n * wood from seat(2), otherwise: []}",
        "require n < 5 or seat(2).ore > 5",
    )
    assert [option.key for option in rules_with(tmp_path, *steps).start(3, 1).options()] == ["1", "9"]


def test_paying_from_a_secret_heap(tmp_path):
    steps = "{choose: n, from: 0..me.purse.ore}", "pay n * ore from me.purse", "gain 1 wood to me.purse"
    game = rules_with(tmp_path, *steps).start(3, 1)
    game.choose("1")
    assert game.view(1)["seats"]["1"]["purse"] == {"wood": 1, "ore": 1}
    assert game.log(2) == ["Seat 1 pays something secret from Seat 1's purse", "Seat 1 gains 1 wood to Seat 1's purse"]


def test_a_sample_has_what_the_seat_has_seen_change_hands(tmp_path):
    others = "{as: seat(2), do: [gain 2 ore, pay 1 wood, gain 2 at random from seat(3)]}"
    imagined = sample(rules_with(tmp_path, others, PAUSE).start(3, 1), 0)
    assert [held(imagined, seat, seat) for seat in (2, 3)] == [{"wood": 2, "ore": 3}, {"wood": 3, "ore": 1}]


@pytest.mark.parametrize("step", ["gain 1 at random", "pay 1 ore from seat(2).purse", "gain 1 wood at random from me"])
def test_mistakes(tmp_path, step):
    with pytest.raises(tablerules.RulesetError) as refused:
        rules_with(tmp_path, step)
    assert [each.code for each in refused.value.diagnostics] == ["wrong-type"]
