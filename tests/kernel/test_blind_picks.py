"""A hand is mixed before anyone picks blind from it, unless it has slots or the chooser has been shown all of it."""

from collections import Counter

import pytest

from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.rules import program_of
from tablerules.kernel import memory
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.suite import run_suite
from tests.kernel.bots.test_sampling import names_in
from tests.support import load_text

TABLE = """
players: {min: 3, max: 3}
components:
  Card:
    fields: {worth: int}
    starts_in: deck
    items: [{name: d, worth: 0, count: 9}, {name: Q, worth: 5, starts_in: row}]
table:
  deck: {holds: Card, seen_by: nobody}
  row: {holds: Card, seen_by: everyone}
each_player:
  hand: {holds: Card, HAND}
  won: {holds: Card, seen_by: owner}
definitions:
  prey: after(me).hand
procedures:
  grab(cards): [{choose: card, from: cards}, move card to me.won]
actions:
  steal: {for: card in seat(2).hand, text: "Steal {card}", do: move card to me.won}
setup:
  - shuffle deck
  - {for: p in others(seat(1)), do: draw 2 from deck to p.hand}
  - draw 1 from row to seat(2).hand
scoring: {categories: {worth: sum(card.worth for card in me.won)}}
phases:
  play:
    turns: [seat(1)]
    do:
"""
PICK = "{choose: card, from: seat(2).hand}, move card to me.won"
BLIND = {
    "a choice": PICK,
    "an action": "{one_of: [steal]}",
    "a definition": "{choose: card, from: prey}, move card to me.won",
    "a name": "let cards = seat(2).hand, {choose: card, from: cards}, move card to me.won",
    "a procedure": "grab(seat(2).hand)",
    "several picks": "{choose: cards, from: seat(2).hand, exactly: 1}, move cards to me.won",
    "all other hands": "{choose: card, from: c for p in others(me) for c in p.hand}, move card to me.won",
    "a hand of which one card was shown": f"reveal first(seat(2).hand) to me, {PICK}",
    "a hand that was shown to another": f"reveal seat(2).hand to seat(3), {PICK}",
}


def rules_with(folder, steps, hand="seen_by: owner", **options):
    return load_text(folder, TABLE.replace("HAND", hand) + f"      [{steps}]\n", **options)


def prize(rules, seed, place):
    game = rules.start(3, seed)
    game.choose(game.options()[place])
    return names_in(game, "won", 1)


@pytest.mark.parametrize("case", BLIND)
def test_a_known_card_is_neither_named_nor_in_its_place_for(tmp_path, case):
    rules = rules_with(tmp_path, BLIND[case])
    assert not [each for each in program_of(rules).warnings if each.code != "unused-name"]
    options = rules.start(3, 0).options()
    assert all("hidden" in option.key and "Q" not in option.label for option in options)
    places = {place for seed in range(12) for place in range(3) if prize(rules, seed, place) == "Q"}
    assert places == {0, 1, 2}


def test_each_place_is_as_likely(tmp_path):
    """Of 300 games, a third is 100, with a standard deviation of 8."""
    rules = rules_with(tmp_path, PICK)
    found = Counter(place for seed in range(300) for place in (0, 2) if prize(rules, seed, place) == "Q")
    assert 70 < found[0] < 130 and 70 < found[2] < 130


def test_a_bot_can_not_aim(tmp_path):
    rules = rules_with(tmp_path, PICK)
    games = [rules.start(3, seed) for seed in range(12)]
    assert len({bot_option(game, Bot(memory.GREEDY, 20), 1, game._host).key for game in games}) == 1


def test_a_hand_of_known_cards_is_mixed_too(tmp_path):
    steps = f"move seat(2).hand to row, move row to seat(2).hand, {PICK}"
    assert {option.label[:6] for option in rules_with(tmp_path, steps).start(3, 0).options()} == {"a Card"}


def test_the_owner_keeps_the_order_of_the_hand(tmp_path):
    rules = rules_with(tmp_path, PICK)
    assert {names_in(rules.start(3, seed), "hand", 2) for seed in range(6)} == {"ddQ"}


def test_those_who_watch_are_not_told_whether_it_was_the_known_card(tmp_path):
    rules, lines = rules_with(tmp_path, "{one_of: [steal]}"), set()
    for place in range(3):
        game = rules.start(3, 0)
        assert game.view(3)["seats"]["2"]["hand"]["cards"] == ["Q"]
        game.choose(game.options()[place])
        lines.add(tuple(game.log(3)[-2:]))
    assert lines == {("Seat 1: Steal a Card", "A Card goes from Seat 2's hand to Seat 1's won")}


@pytest.mark.parametrize("hand", ["seen_by: owner, slots: true", "seen_by: nobody"])
def test_slots_and_piles_keep_their_places(tmp_path, hand):
    rules = rules_with(tmp_path, PICK, hand)
    for seed in range(4):
        assert [option.key for option in rules.start(3, seed).options()] == ["hidden", "hidden (2)", "Q"]


@pytest.mark.parametrize("between", ["", "draw 1 from deck to me.hand,"])
def test_a_hand_that_has_been_shown_is_picked_from_by_name(tmp_path, between):
    game = rules_with(tmp_path, f"reveal seat(2).hand to me, {between} {PICK}").start(3, 0)
    game.choose("Q")
    assert names_in(game, "won", 1) == "Q"


def test_a_shown_hand_that_has_gained_a_card_is_mixed(tmp_path):
    game = rules_with(tmp_path, f"reveal seat(2).hand to me, draw 1 from deck to seat(2).hand, {PICK}").start(3, 0)
    assert all("hidden" in option.key for option in game.options())


def test_both_engines_mix_alike(tmp_path):
    both = [rules_with(tmp_path, PICK, engine=engine) for engine in ("python", "wasm")]
    assert all(prize(both[0], seed, 0) == prize(both[1], seed, 0) for seed in range(12))


def test_a_scenario_names_the_card_that_a_blind_pick_turns_out_to_be(tmp_path):
    scenarios = [
        f"{{name: Seed {seed}, seed: {seed}, script: [{{move: Q}}, {{scores: {{1: 5}}}}]}}" for seed in range(1, 5)
    ]
    rules_with(tmp_path, PICK)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "theft.yaml").write_text(f"format: 1\nscenarios: [{', '.join(scenarios)}]\n")
    suite = run_suite(RulesChoice(tmp_path / "game.yaml"))
    assert suite.errors == [] and [list(verdict.failures) for verdict in suite.verdicts] == [[]] * 4
