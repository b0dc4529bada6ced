"""Checks the error rates of `compare`: `python -m tests.calibration`. docs/comparing.md has the figures."""

import argparse
import sys
import tempfile
from pathlib import Path

from scipy import stats

import tablerules
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.study import Study, Threads, sides_of

# The game, its bots, and the games a side.
AGAINST_ITSELF = [
    ("lost-in-time", ("random", "random"), 500),
    ("time-collectors", ("random", "random", "random"), 30),
    ("time-collectors", ("greedy:5", "random"), 100),
    ("timelancers", ("greedy:5", "greedy:5"), 50),
    ("anachrony", ("random", "random"), 100),
]

# Each of two players rolls a die, and the higher roll wins. Seat 1 adds a coin toss worth 0 or `bonus`.
DICE = """\
format: 1
name: Dice
players: {min: 2, max: 2}
settings:
  bonus: {default: 0, text: What the coin may add}
each_player:
  points: {type: int}
phases:
  play:
    each_player:
      - roll me.points from 1..6
      - roll coin from 0..1
      - if: me.seat == 1
        then: add coin * bonus to me.points
scoring:
  categories: {points: me.points}
"""
# Of the 36 pairs of rolls, with a bonus of 1 seat 1 wins 21 and ties 5; without, it wins 15 and ties 6. The higher
# score gains 1 in those 21. The bonus comes half the time.
PLANTED = {"seat_1_score": 1 / 2, "seat_1_wins": (23.5 - 18) / 72, "ties": (5 - 6) / 72, "winning_score": 21 / 72}


def differences(base, variant, bots, games, seed, paired):
    plan = RunPlan(bots, seed, games)
    study = Study(sides_of([("base", base, plan), ("variant", variant, plan)], paired))
    study.play(Threads(study.sides))
    return study.differences()


def false_claims(game, bots, games, runs):
    """The runs that call any measure higher or lower, and the most measures that one run judged."""
    rules, claims, judged = tablerules.load(game), 0, 0
    for seed in range(runs):
        found = differences(rules, rules, bots, games, seed, paired=False)
        claims += any(one.is_clear for one in found)
        judged = max(judged, sum(one.verdict != "withheld" for one in found))
    return claims, judged


def coverage(folder, games, runs, paired):
    """For each planted effect, the runs whose range holds it."""
    (folder / "game.yaml").write_text(DICE, encoding="utf-8")
    base, variant = tablerules.load(folder), tablerules.load(folder, settings={"bonus": 1})
    held = dict.fromkeys(PLANTED, 0)
    for seed in range(runs):
        for one in differences(base, variant, ("random", "random"), games, seed, paired):
            if one.measure.name in held:
                held[one.measure.name] += one.low <= PLANTED[one.measure.name] <= one.high
    return held


def most_claims(runs):
    """A true rate of 5% stays within this 99 times in 100."""
    return stats.binom.ppf(0.99, runs, 0.05)


def covers_as_stated(held, runs):
    return stats.binomtest(held, runs, 0.95).pvalue > 0.001


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.calibration")
    parser.add_argument("--runs", type=int, default=200)
    runs, fine = parser.parse_args().runs, True
    print(f"A planted effect: the runs of {runs} whose 95% range holds it")
    with tempfile.TemporaryDirectory() as folder:
        for games, paired in ((1000, True), (1000, False), (100, True)):
            held = coverage(Path(folder), games, runs, paired)
            fine &= all(covers_as_stated(count, runs) for count in held.values())
            print(f"  {games} games, {'paired' if paired else 'unpaired'}: {held}", flush=True)
    print(
        f"A game against itself on other seeds: the runs of {runs} that claim a change (limit {most_claims(runs):.0f})"
    )
    for game, bots, games in AGAINST_ITSELF:
        claims, judged = false_claims(game, bots, games, runs)
        fine &= claims <= most_claims(runs)
        print(f"  {game}, {','.join(bots)}, {games} games, {judged} measures: {claims}", flush=True)
    return 0 if fine else 1


if __name__ == "__main__":
    sys.exit(main())
