from pathlib import Path

import pytest

import tablerules
from tablerules.engine.bot_names import bot_move, bot_named, needs_training, strategies_of
from tablerules.engine.bulk.batch import Runner
from tablerules.source.diagnostics import RulesetError
from tests.support import load_text

DECK_BUILDER = Path(__file__).parents[1] / "benchmarks" / "known_games" / "deck-builder"
SHOP = """
players: {min: 2, max: 2}
enums: {Way: [north, south]}
components:
  Card:
    fields: {worth: int}
    starts_in: shop
    items: [{name: Tin, worth: 1, count: 2}, {name: Gem, worth: 5}, {name: Ore, worth: 3, count: 2}]
table:
  shop: {holds: Card, seen_by: everyone}
each_player:
  bag: {holds: Card, seen_by: everyone}
actions:
  buy: {for: card in shop, do: move card to me.bag}
  rest: {text: Have a nap, do: []}
  walk: {for: way in Way, do: []}
  bid: {for: n in 1..3, do: []}
phases:
  play: {turns: players, do: &turn {one_of: [buy, rest, walk, bid]}}
  again: {turns: players, do: *turn}
scoring:
  categories: {goods: sum(card.worth for card in me.bag)}
"""
HIDDEN = """
players: {min: 2, max: 2}
components:
  Card: {starts_in: deck, items: [{name: Ace}, {name: Two}, {name: Three}]}
table:
  deck: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
actions:
  claim: {do: []}
  wait: {do: []}
setup:
  - shuffle deck
  - draw 1 from deck to seat(1).hand
  - draw 2 from deck to seat(2).hand
phases:
  play: {turns: players, do: DECISION}
"""


def with_plan(folder, rules, plan):
    return load_text(folder, f"{rules}\nstrategies:\n  plan: {plan}\n")


def played(rules, seed=1):
    game, keys = rules.start(2, seed), []
    while not game.over:
        keys.append((option := bot_move("plan", game)).key)
        game.choose(option)
    return keys


@pytest.mark.parametrize(
    ("plan", "moves"),
    [
        ("prefer: [buy Gem, buy Tin, Have a nap]", ["buy Gem", "buy Tin", "buy Tin", "rest"]),
        ("prefer: [{take: walk south, when: empty(me.bag) and me.seat == 2}, bid 2]", ["bid 2", "walk south"] * 2),
        ("avoid: [buy Gem, buy Ore, walk, bid]", ["buy Tin", "buy Tin", "rest", "rest"]),
        ("prefer: buy, avoid: buy Gem", ["buy Ore", "buy Ore", "buy Tin", "buy Tin"]),
        ("avoid: {take: buy Gem, when: me.seat == 1}", ["buy Ore", "buy Gem", "buy Ore", "buy Tin"]),
        ("avoid: [buy, rest, walk, bid]", ["buy Gem", "buy Ore", "buy Ore", "buy Tin"]),
    ],
)
def test_a_strategy_follows_its_lists_and_leaves_the_rest_to_its_bot(tmp_path, plan, moves):
    assert played(with_plan(tmp_path, SHOP, f"{{{plan}, otherwise: greedy}}")) == moves


def test_strategies_are_no_part_of_the_digest(tmp_path):
    assert with_plan(tmp_path, SHOP, "{prefer: rest}").digest == load_text(tmp_path, SHOP).digest


def test_by_default_the_learner_decides_what_is_left(tmp_path):
    assert needs_training(["plan"], with_plan(tmp_path, SHOP, "{prefer: rest}"))
    assert not needs_training(["plan"], with_plan(tmp_path, SHOP, "{prefer: rest, otherwise: greedy}"))


def test_a_condition_knows_its_own_hand_and_only_guesses_at_another(tmp_path):
    game = HIDDEN.replace("DECISION", "{one_of: [claim, wait]}")
    plan = "{prefer: [{take: claim, when: %s in seat(%s).hand}, wait], otherwise: random}"
    own = with_plan(tmp_path, game, plan % ("Ace", 1))
    for seed in range(12):
        start = own.start(2, seed)
        assert (bot_move("plan", start).key == "claim") == (start.view(1)["seats"]["1"]["hand"]["cards"] == ["Ace"])
    # With one of two unseen cards in the deck, the answer must be right only by luck.
    spy = with_plan(tmp_path, game.replace("draw 2", "draw 1"), plan % ("Ace", 2))
    starts = [spy.start(2, seed) for seed in range(120)]
    claims = [bot_move("plan", s).key == "claim" for s in starts if s.view(2)["seats"]["2"]["hand"]["cards"] == ["Ace"]]
    assert 0.25 < sum(claims) / len(claims) < 0.75


def test_a_card_cannot_be_picked_by_name_from_an_unseen_hand(tmp_path):
    steal = "[{choose: card, from: seat(2).hand}, move card to me.hand, end game]"
    rules = with_plan(tmp_path, HIDDEN.replace("DECISION", steal), "{prefer: Ace, otherwise: random}")
    got = []
    for seed in range(90):
        game = rules.start(2, seed)
        if "Ace" in game.view(2)["seats"]["2"]["hand"]["cards"]:
            game.choose(bot_move("plan", game))
            got.append("Ace" in game.view(1)["seats"]["1"]["hand"]["cards"])
    assert 0.25 < sum(got) / len(got) < 0.75


def test_a_condition_that_fails_stops_the_game_at_its_line(tmp_path):
    rules = with_plan(tmp_path, SHOP, "{prefer: {take: rest, when: 1 / count(me.bag) > 0}, otherwise: random}")
    with pytest.raises(RulesetError) as caught:
        played(rules)
    (outcome,) = Runner(rules).play(2, 1, 1, 1, bots=[bot_named("plan", b"", strategies_of(rules))] * 2)
    assert outcome.error.position == caught.value.diagnostics[0].position
    assert outcome.error.position.line == SHOP.count("\n") + 2


def test_a_fault_that_its_bot_imagines_still_leads_to_an_option_that_is_not_avoided(tmp_path):
    game = SHOP.replace("text: Have a nap, do: []", "do: {if: 1 / count(me.bag) > 0, then: []}")
    rules = with_plan(tmp_path, game, "{avoid: buy, otherwise: greedy}")
    assert bot_move("plan", rules.start(2, 1)).key == "rest"


@pytest.mark.parametrize(
    ("plan", "code", "hint"),
    [
        ("{prefer: buy Gme}", "unknown-option", "buy Gem"),
        ("{avoid: [Gem]}", "unknown-option", "buy Gem"),
        ("{prefer: [walk east]}", "unknown-option", ""),
        ("{prefer: [{take: rest, when: empty(me.bga)}]}", "unknown-field", "bag"),
        ("{prefer: [{when: true}]}", "missing-key", ""),
        ("{prefers: [rest]}", "unknown-key", "prefer"),
        ("{prefer: rest}\n  greedy: {prefer: rest}", "bad-name", ""),
        ("{prefer: rest}\n  Big Money: {prefer: rest}", "bad-name", "big_money"),
    ],
)
def test_a_mistake_in_a_strategy_is_refused(tmp_path, plan, code, hint):
    with pytest.raises(RulesetError) as caught:
        with_plan(tmp_path, SHOP, plan)
    (found,) = caught.value.diagnostics
    assert found.code == code and hint in found.help


@pytest.mark.parametrize(("name", "turns"), [("money", 16.9), ("smithy", 14.8)])
def test_the_well_known_plans_reach_four_provinces_as_fast_as_they_are_known_to(name, turns):
    """The figures are those of the same plans written into the rules, in the variant `scripted`."""
    rules = tablerules.load(DECK_BUILDER, ["solitaire", "plans"])
    bots = [bot_named(name, None, strategies_of(rules))]
    outcomes = Runner(rules, "wasm").play(1, 1, 1, 3000, bots=bots)
    assert sum(outcome.rounds for outcome in outcomes) / len(outcomes) == pytest.approx(turns, abs=0.2)
    assert Runner(rules, "python").play(1, 1, 1, 2, bots=bots) == outcomes[:2]
