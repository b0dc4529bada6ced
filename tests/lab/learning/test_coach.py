"""Playing while the learner trains, and `learned` as the default."""

import json

import tablerules
from tablerules.lab.learning.coach import Coach
from tablerules.play.starting import new_match
from tests.cli.running import run, write_ruleset

# Whoever leaves a multiple of 3 wins, so seat 1 wins by taking 1. A beginner sees that only on the last move.
COUNTDOWN = """
players: {min: 2, max: 2}
table: {left: {type: int, start: 7}}
each_player: {won: {type: int}}
phases:
  play:
    repeat: forever
    turns: players
    do:
      - {choose: n, from: "1..min(2, left)"}
      - remove n from left
      - {if: left == 0, then: [set me.won = 1, end game]}
scoring:
  categories: {last: me.won}
analysis: {training_games: 400}
"""


def test_a_beginner_moves_until_the_learner_is_ready_and_a_game_among_bots_waits(tmp_path):
    rules = tablerules.load(write_ruleset(tmp_path, {"game.yaml": COUNTDOWN.replace("400", "300")}))
    with_a_person, among_bots = (new_match(rules, seats, 1) for seats in (("learned", "human"), ("learned",) * 2))
    coach = Coach(rules, 2)
    coach.prepare(with_a_person)
    assert with_a_person.value is None and with_a_person.bot_option(with_a_person.game)
    coach.prepare(among_bots)
    coach.prepare(with_a_person)
    assert with_a_person.value == among_bots.value and among_bots.value
    assert not Coach(rules, 2).is_training()


def test_simulate_seats_learners_unless_told_otherwise(tmp_path):
    flags = ("simulate", write_ruleset(tmp_path, {"game.yaml": COUNTDOWN}), "--games", 40, "--jobs", 1)
    result = run(*flags, "--expect", "seat_1_wins<=0.8", "--format", "json")
    assert (json.loads(result.stdout)["bots"], result.exit_code) == (["learned"] * 2, 1)
    assert run(*flags, "--expect", "seat_1_wins<=0.8", "--bots", "random").exit_code == 0
