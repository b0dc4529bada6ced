"""How well `learned` plays after its default training, and what that costs. docs/training.md has the figures."""

import argparse
import os
import statistics
import sys
import tempfile
import time

import tablerules
from tablerules.engine.bot_names import bot_named
from tablerules.lab.learning.judging import judge
from tablerules.lab.learning.learners import learner_for
from tablerules.lab.learning.tables import value_table
from tablerules.lab.runs.workers import RunPlan, Workers
from tablerules.source.locate import shipped_names, variant_paths
from tests.benchmarks.simulate import run

SEED, GAMES = 2024, 400
COMPARE = "import sys; sys.path.insert(0, sys.argv.pop(1)); from tablerules.cli.main import main; main()"


def comparison_seconds(checkout, name):
    """The CPU time of the other release's default comparison, with the game's first variant already compiled."""
    variant = variant_paths(tablerules.load(name)._program.path)[:1]
    command = [sys.executable, "-c", COMPARE, f"{checkout}/interpreter", "compare", name]
    command += ["--variant", variant[0].stem] if variant else []
    run([*command, "--games", "2"])
    return run(command).seconds


def measure(name, players, games, checkout):
    rules = tablerules.load(name)
    players = players or rules.players[0]
    start = time.process_time()
    trained = learner_for(rules, players, games, fresh=True)
    seconds = time.process_time() - start
    line = f"{name}, {players} players: {trained.played:,} games in {seconds:.0f} CPU-seconds"
    if checkout:
        line += f" ({seconds / comparison_seconds(checkout, name):.1f} comparisons)"
    value = value_table(trained.learner.weights, rules, players)
    learned, greedy = bot_named("learned", value), {"greedy": bot_named("greedy")}
    standing = judge(rules, players, learned, greedy, GAMES, SEED, has_rivals=trained.learner.weights.scale.has_rivals)
    own, theirs = standing.points["greedy"]
    share, even = standing.shares["greedy"], standing.even["greedy"]
    line += f"; against greedy {share:.1%} (even: {even:.1%}), {own:.1f} to {theirs:.1f}"
    plan = RunPlan(("learned",) * players, SEED, GAMES, value=value)
    outcomes = [outcome for batch in Workers(rules).run(plan) for outcome in batch]
    points = statistics.mean(score for outcome in outcomes for score in outcome.scores.values())
    unfinished = sum(outcome.status != "finished" for outcome in outcomes)
    print(f"{line}; among learners {points:.1f} points, {unfinished} unfinished", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.learning", description=__doc__)
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="default: all that are shipped")
    parser.add_argument("--players", type=int)
    parser.add_argument("--games", type=int, help="of training")
    parser.add_argument("--beside", metavar="CHECKOUT", help="of 53b5736, to give the cost in its default comparisons")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ.setdefault("TABLERULES_CACHE", cache)
        for name in chosen.rulesets or shipped_names():
            measure(name, chosen.players, chosen.games, chosen.beside)
