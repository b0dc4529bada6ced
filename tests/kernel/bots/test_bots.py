"""How the bots play. Their strength in the shipped games is measured by tests/benchmarks/bots.py."""

import pytest

import tablerules
from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.bulk.batch import Runner
from tablerules.engine.host import Host
from tablerules.engine.inspection import history, hits
from tablerules.engine.rules import program_of
from tablerules.kernel import memory
from tests.support import load_text
from tests.toy_games import CARDS, FAULT_LINE, FAULTY_RACE, RACE

RANDOM, GREEDY, SEARCH = Bot(memory.RANDOM), Bot(memory.GREEDY, 40), Bot(memory.SEARCH, 300)
POINTS = """
players: {min: 2, max: 2}
each_player: {points: {type: int}}
"""
BY_POINTS = "scoring: {categories: {points: me.points}}\n"


def moves(rules, bot, *choices):
    """What the bot does after these choices, over several seeds."""
    found = set()
    for seed in range(5):
        game = rules.start(2, seed)
        for choice in choices:
            game.choose(choice)
        found.add(bot_option(game, bot, host=game._host).key)
    return found


@pytest.mark.parametrize("bot", [GREEDY, Bot(memory.SEARCH, 1000)])
def test_a_bot_plans_past_a_cost_to_the_end_of_its_turn(tmp_path, bot):
    rules = load_text(
        tmp_path,
        POINTS
        + BY_POINTS
        + """
components: {Card: {state: {marked: {type: bool}}, starts_in: deck, items: [{name: A}, {name: B}]}}
table: {deck: {holds: Card, seen_by: nobody}}
actions:
  take: {do: add 2 to me.points}
  invest:
    do:
      - remove 5 from me.points
      - {choose: door, from: 1..4}
      - {if: door == 3, then: add 20 to me.points}
phases:
  play: {until: round == 2, turns: players, do: [one_of: [take, invest]]}
""",
    )
    assert moves(rules, bot) == {"invest"}
    assert moves(rules, bot, "invest") == {"3"}


@pytest.mark.parametrize(
    ("scoring", "best"),
    [
        (BY_POINTS, "4"),
        ("scoring: {categories: {points: me.points}, rank_by: [-total]}\n", "1"),
        (BY_POINTS + "analysis: {estimate: -abs(me.points - 2)}\n", "2"),
    ],
)
def test_greedy_goes_by_the_estimate_or_else_by_the_ranking(tmp_path, scoring, best):
    phases = "phases: {play: {turns: players, do: [{choose: n, from: 1..4}, set me.points = n]}}\n"
    assert moves(load_text(tmp_path, POINTS + scoring + phases), GREEDY) == {best}


def test_greedy_prefers_a_win_to_a_better_estimate(tmp_path):
    text = """
actions:
  hoard: {do: add 50 to me.points}
  finish: {do: [add 1 to me.points, end game]}
phases: {play: {turns: players, do: [one_of: [hoard, finish]]}}
"""
    assert moves(load_text(tmp_path, POINTS + BY_POINTS + text), GREEDY) == {"finish"}


def test_greedy_ends_a_turn_that_could_go_on_for_ever(tmp_path):
    text = "actions: {fidget: {do: []}}\nphases: {play: {turns: players, do: [any_of: [fidget]]}}\n"
    assert moves(load_text(tmp_path, POINTS + BY_POINTS + text), GREEDY) == {"done"}


def test_search_weighs_a_gamble_by_its_odds(tmp_path):
    text = """
actions:
  long_shot: {do: [roll die from 1..6, {if: die == 6, then: add 100 to me.points}]}
  fair_bet: {do: [roll die from 1..6, {if: die > 2, then: add 2 to me.points}]}
setup: [set seat(2).points = 1]
phases:
  play: {turns: [seat(1)], do: [one_of: [long_shot, fair_bet]]}
"""
    assert moves(load_text(tmp_path, POINTS + BY_POINTS + text), SEARCH) == {"fair_bet"}


def test_search_blocks_a_line_and_completes_its_own():
    rules = tablerules.load("tic-tac-toe")
    assert moves(rules, Bot(memory.SEARCH, 1000), "r1c1", "r2c2", "r1c2") == {"r1c3"}
    assert moves(rules, Bot(memory.SEARCH, 1000), "r3c1", "r2c2", "r3c2") == {"r3c3"}
    assert moves(rules, SEARCH, "r1c1", "r2c2", "r1c2", "r2c1") == {"r1c3"}


def test_search_goes_on_once_its_tree_is_full():
    game = tablerules.load("connect-four").start()
    assert bot_option(game, Bot(memory.SEARCH, 8_000_000)).key == "4"  # The only first move that wins.


def test_search_plays_on_through_a_new_deal(tmp_path):
    """The same choices lead to other options in each sample, and never to one that the sample lacks."""
    rules = load_text(
        tmp_path,
        """
        players: {min: 2, max: 2}
        components:
          Card:
            fields: {rank: int}
            starts_in: deck
            items: [{name: A, rank: 1}, {name: B, rank: 2}, {name: C, rank: 3}, {name: D, rank: 4}, {name: E, rank: 5}]
        table: {deck: {holds: Card, seen_by: nobody}}
        each_player: {hand: {holds: Card, seen_by: owner}, points: {type: int}}
        phases:
          hand:
            until: round == 2
            phases:
              gather: {each_player: move me.hand to deck}
              mix: {do: shuffle deck}
              deal: {each_player: draw 2 from deck to me.hand}
              play:
                turns: players
                do:
                  - {choose: card, from: me.hand}
                  - add card.rank / count(held in me.hand where held == card) to me.points
        scoring: {categories: {points: me.points}}
        """,
    )
    outcomes = Runner(rules, "wasm").play(2, 1, 1, 30, bots=[SEARCH, SEARCH])
    assert {(outcome.status, outcome.rounds, outcome.imagined) for outcome in outcomes} == {("finished", 2, None)}


@pytest.mark.parametrize("name", ["time-collectors", "lost-in-time", "hearts", "connect-four"])
def test_both_engines_and_single_moves_agree(name):
    rules = tablerules.load(name)
    players = rules.players[0]
    bots = [Bot(memory.GREEDY, 6), Bot(memory.SEARCH, 25), RANDOM, RANDOM][:players]
    (outcome,) = Runner(rules, "wasm").play(players, 3, 1, 1, bots=bots)
    game, error, _ = Runner(rules, "python").retrace(players, 3, 1, bots=bots)
    assert (error, outcome.imagined) == (None, None)
    assert (game.result.scores, len(history(game)) - 1) == (outcome.scores, outcome.decisions)


@pytest.mark.parametrize("budget", [1, 2])
@pytest.mark.parametrize("estimate", ["", "analysis: {estimate: total}\n"])
def test_the_smallest_budgets_still_play(tmp_path, budget, estimate):
    bots = [Bot(memory.GREEDY, budget), Bot(memory.SEARCH, budget)]
    outcomes = Runner(load_text(tmp_path, CARDS + estimate)).play(2, 1, 1, 10, bots=bots)
    assert {(outcome.status, outcome.decisions) for outcome in outcomes} == {("finished", 4)}


def test_thinking_is_not_counted_as_a_use_of_the_rules(tmp_path):
    rules = load_text(tmp_path, RACE, counting=True)
    runner = Runner(rules)
    runner.play(2, 1, 1, 1, bots=[GREEDY, SEARCH])
    counted = runner.hits()
    Runner(rules).retrace(2, 1, 1, bots=[GREEDY, SEARCH])
    uses = {
        rule_line.text: n
        for rule_line, n in zip(program_of(rules).rule_lines, counted, strict=True)
        if rule_line.kind == "action"
    }
    assert sum(uses.values()) == 4
    assert [
        n for rule_line, n in zip(program_of(rules).rule_lines, hits(rules), strict=True) if rule_line.kind == "action"
    ] == list(uses.values())


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_greedy_does_not_steer_round_a_fault(tmp_path, engine):
    (outcome,) = Runner(load_text(tmp_path, FAULTY_RACE), engine).play(2, 1, 1, 1, bots=[GREEDY, GREEDY])
    assert (outcome.status, outcome.error.code, outcome.error.position.line) == (
        "error",
        "division-by-zero",
        FAULT_LINE,
    )


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_a_fault_that_was_only_imagined_is_reported_and_play_goes_on(tmp_path, engine):
    rules = load_text(tmp_path, CARDS + "analysis:\n  estimate: 1 / (total - total)\n")
    outcomes = Runner(rules, engine).play(2, 1, 1, 3, bots=[GREEDY, SEARCH])
    assert [(outcome.number, outcome.status, outcome.decisions) for outcome in outcomes] == [
        (number, "finished", 4) for number in (1, 2, 3)
    ]
    for outcome in outcomes:
        assert outcome.imagined.code == "division-by-zero"
        assert f"seed {outcome.seed})" in outcome.imagined.message
        game, _, _ = Runner(rules, engine).retrace(2, 1, outcome.number, bots=[GREEDY, SEARCH])
        assert game.result.scores == outcome.scores

    game, met = rules.start(2, 1), []
    assert bot_option(game, GREEDY, host=Host(program_of(rules), engine), report=met.append) in game.options()
    assert [fault.code for fault in met] == ["division-by-zero"]
