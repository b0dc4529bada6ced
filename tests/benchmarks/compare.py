"""The default `compare` and `audit` of each large game, as multiples of a comparison by `greedy`."""

import argparse
import os
import sys
import tempfile
from unittest import mock

from tests.benchmarks.simulate import run

HOUSE_RULES = {
    "lost-in-time": "open-market",
    "time-collectors": "curator",
    "timelancers": "bribery",
    "anachrony": "second-wind",
}


def timed(cache, *arguments):
    with mock.patch.dict(os.environ, TABLERULES_CACHE=cache):
        return run([sys.executable, "-m", "tablerules", *arguments])


def measure(game):
    compare = ["compare", game, "--variant", HOUSE_RULES[game]]

    def unit():
        with tempfile.TemporaryDirectory() as empty:
            return timed(empty, *compare, "--bots", "greedy").seconds

    def show(words, result):
        """The unit is timed before and after each command, since a machine's speed drifts."""
        units.append(unit())
        mean, memory = sum(units[-2:]) / 2, f", {result.megabytes:.0f} MB" if result.megabytes else ""
        figures = f"{result.seconds / mean:.1f}x ({result.seconds:.0f} s against {mean:.1f}{memory})"
        print(f"{game}, {words}: {figures}", flush=True)

    units = [unit()]
    with tempfile.TemporaryDirectory() as cache:
        show("compare, from an empty cache", timed(cache, *compare))
        show("compare, with the base trained", timed(cache, *compare))
    with tempfile.TemporaryDirectory() as cache:
        show("audit, from an empty cache", timed(cache, "audit", game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.compare")
    parser.add_argument("--only", action="append", choices=HOUSE_RULES)
    given = parser.parse_args()
    for game in given.only or HOUSE_RULES:
        measure(game)
