"""Short trainings in games whose answer is known. tests/benchmarks/scoreboard.py has the full ones."""

import numpy as np
import pytest

from tablerules.engine.bot_names import bot_named
from tablerules.engine.bulk.batch import Runner
from tablerules.lab.learning.advice import Adviser
from tablerules.lab.learning.learners import learner_for
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.training import train
from tablerules.lab.learning.weights import CHALLENGER
from tests.benchmarks import scoreboard
from tests.support import load_text

TAKING = """
players: {min: 2, max: 2}
table: {left: {type: int, start: 14}, winner: {type: optional Player}}
phases:
  play:
    repeat: forever
    turns: players
    do:
      - {choose: n, from: "1..min(3, left)"}
      - remove n from left
      - {if: left == 0, then: [set winner = me, end game]}
scoring: {categories: {last: if winner == me then 1 else 0}}
"""


def figures(row, share):
    return [float(cell.rstrip("%")) for _, _, cell in row(scoreboard.Trial(1, 1, Budget(share=share)))]


def test_it_leaves_a_multiple_of_four_and_advises_that(tmp_path):
    rules = load_text(tmp_path, TAKING)
    learner = learner_for(rules, 2, Budget(2000), jobs=1).learner
    one, two, three = Adviser(learner, rules).advise(rules.start(2, 1))
    assert two.chance > 0.9 and two.share > 0.99 and max(one.chance, three.chance) < 0.2
    assert not learner.matches[CHALLENGER].is_clear_win


def test_a_challenger_beats_a_learner_that_has_hardly_trained(tmp_path):
    rules = load_text(tmp_path, TAKING.replace("start: 14", "start: 22"))
    weights = train(rules, 2, Budget(8), jobs=1).weights
    frozen = bot_named("learned:32", value_table(weights, rules, 2))
    challenger = train(rules, 2, Budget(1000), start=weights, rival=frozen.value, jobs=1).weights
    bot = bot_named("learned:32", value_table(challenger, rules, 2))
    games = Runner(rules, "wasm").play(2, 1, 1, 100, bots=[frozen, bot])
    assert np.mean([game.winners == (2,) for game in games]) > 0.8  # from the seat that should always lose


def test_it_bluffs_in_kuhn_poker():
    """No strategy without a bluff or a mixed call is exploitable by less than 1/18 of a chip."""
    _, exploitability = figures(scoreboard.kuhn, 0.25)
    assert exploitability < 1 / 18


def test_it_throws_less_rock_when_rock_pays_more():
    (rocks,) = figures(scoreboard.duel, 0.25)
    assert 15 < rocks < 25  # The equilibrium is a fifth, where plain rules have a third.


RUIN = """
players: {min: 2, max: 2}
each_player: {points: {type: int}, is_ruined: {type: bool}}
actions:
  concede: {do: add 1 to after(me).points}
  ruin: {do: {for: p in players, do: set p.is_ruined = true}}
phases: {play: {turns: "[seat(1)]", do: {one_of: [concede, ruin]}}}
scoring: {categories: {points: me.points}, out_if: me.is_ruined}
"""

BET = """
players: {min: 2, max: 2}
each_player: {points: {type: int}}
actions:
  safe: {do: add 1 to me.points}
  bold: {do: [roll die from 1..2, add (if die == 1 then 20 else -2) to me.points]}
phases: {play: {turns: "[seat(1)]", do: {one_of: [safe, bold]}}}
scoring: {categories: {points: me.points}}
"""


def games_of(name, rules):
    table = value_table(train(rules, 2, Budget(80_000), jobs=1).weights, rules, 2) if name == "learned" else b""
    return Runner(rules, "wasm").play(2, 1, 1, 40, bots=[bot_named(name, table)] * 2)


@pytest.mark.parametrize("name", ["greedy", "search:200", "learned"])
def test_a_game_that_nobody_wins_is_better_than_a_rivals_win(tmp_path, name):
    assert {game.winners for game in games_of(name, load_text(tmp_path, RUIN))} == {()}


@pytest.mark.parametrize("name", ["greedy", "search:200", "learned"])
@pytest.mark.parametrize(("aim", "scores"), [("wins", {1}), ("points", {20, -2})])
def test_play_for_says_whether_a_sure_win_beats_more_points(tmp_path, name, aim, scores):
    rules = load_text(tmp_path, BET + f"analysis: {{play_for: {aim}}}\n")
    assert np.mean([game.scores[1] in scores for game in games_of(name, rules)]) > 0.9


def test_what_bots_play_for_is_no_part_of_the_rules(tmp_path):
    assert load_text(tmp_path, BET).digest == load_text(tmp_path, BET + "analysis: {play_for: points}\n").digest


# One seat sees a hidden card, and gains a point by raising the flag in the hand that goes with it. Its partner then
# names the card, for two points more. No rule tells the partner anything, but the flag does.
SIGNALS = """
players: {min: 2, max: 2}
enums: {Hand: [left_hand, right_hand]}
components:
  Card: {fields: {rank: int}, starts_in: deck, items: [{name: A, rank: 1}, {name: B, rank: 2}]}
  Flag: {items: [{name: Red flag}]}
table:
  deck: {holds: Card, seen_by: nobody}
  raised: {holds: Flag, per: Hand, seen_by: everyone}
  points: {type: int}
each_player: {cards: {holds: Card, seen_by: owner}}
setup: [shuffle deck, draw 1 from deck to seat(1).cards]
phases:
  signal: {turns: "[seat(1)]", do: [{choose: hand, from: Hand}, "move Flag to raised[hand]"]}
  guess:
    turns: "[seat(2)]"
    do:
      - {choose: rank, from: 1..2}
      - move seat(1).cards to deck
      - let card = deck[count(deck)]
      - {if: card.rank == rank, then: add 2 to points}
      - {if: "(card.rank == 1) == empty(raised[left_hand])", then: add 1 to points}
scoring: {categories: {points: points}, team: everyone}
analysis: {play_for: points}
"""


def test_it_infers_a_secret_from_a_partners_move(tmp_path):
    """A sample of the card ignores the signal, so a learner that went on sampling it would be right half the time."""
    rules = load_text(tmp_path, SIGNALS)
    bot = bot_named("learned", value_table(train(rules, 2, Budget(20_000), jobs=1).weights, rules, 2))
    games = Runner(rules, "wasm").play(2, 1, 1, 200, bots=[bot, bot])
    assert np.mean([game.scores[2] for game in games]) > 2.8


def test_it_reads_a_rulesets_definitions_for_cards_that_their_holder_cannot_see():
    inputs = train(scoreboard.load("hanabi"), 2, Budget(8), jobs=1).weights.inputs
    assert any(name.startswith("fits in my hand") for name in inputs)


# A game ends with 11 points, or with the seat out.
CLIMB = """
players: {min: 1, max: 1}
each_player: {points: {type: int}, has_fallen: {type: bool}}
actions:
  climb: {do: add 1 to me.points}
  fall: {do: set me.has_fallen = true}
setup: [{for: p in players, do: set p.points = 10}]
phases: {play: {turns: players, do: [{one_of: [climb, fall]}]}}
scoring: {categories: {points: me.points}, out_if: me.has_fallen}
"""


def test_a_seat_that_is_out_loses_all_its_points(tmp_path):
    assert train(load_text(tmp_path, CLIMB), 1, Budget(8), jobs=1).weights.scale.floor <= 0
