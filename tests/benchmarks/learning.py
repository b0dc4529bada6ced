"""The learner in shipped games: python -m tests.benchmarks.learning [RULESET...] [--players N]

It trains from nothing at the defaults, and prints what that took, what a challenger gained, and its share of wins
against `greedy`. scoreboard.py has the games whose true answer is known.
"""

import argparse
import threading
import time

import tablerules
from tablerules.lab.learning.learners import learner_for, with_baselines
from tablerules.lab.learning.weights import CHALLENGER

GAMES = "anachrony", "timelancers", "time-collectors", "lost-in-time"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--players", type=int, default=2)
    given = parser.parse_args()
    print("| Game | Games of training | CPU seconds | The challenger's share | Its share against `greedy` |")
    for name in given.rulesets:
        rules, started = tablerules.load(name), time.process_time()
        learner = learner_for(rules, given.players, fresh=True).learner
        seconds = time.process_time() - started
        matches = with_baselines(learner, rules, None, threading.Event()).matches
        shares = " | ".join(f"{matches[other].share:.0%}" for other in (CHALLENGER, "greedy"))
        print(f"| `{name}` | {learner.weights.games:,} | {seconds:.0f} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
