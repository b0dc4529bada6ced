"""The speed of play beside a checkout of release 53b5736, and beside OpenSpiel. docs/performance.md has the method."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.benchmarks import playouts
from tests.benchmarks.timing import interleave, one_core, report

ROOT = Path(__file__).parents[2]
TWICE_AS_FAST = ("anachrony", "time-collectors")
LEARNED = (*TWICE_AS_FAST, "timelancers", "lost-in-time")
PARTS = ("play", "value", "openspiel")


@contextmanager
def checkout(root):
    """A function that puts questions to checkout.py, which runs with this checkout's code and an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        settings = {**os.environ, "PYTHONPATH": str(root / "interpreter"), "TABLERULES_CACHE": cache}
        command, pipe = [sys.executable, "-m", "tests.benchmarks.checkout"], subprocess.PIPE
        with subprocess.Popen(command, cwd=ROOT, env=settings, stdin=pipe, stdout=pipe, text=True) as process:

            def ask(*question):
                print(json.dumps(question), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask


def compare_play(now, then, name):
    report(f"{name}: time to compile", [(now("compiling", name), then("compiling", name))], "s")
    target = "2" if name in TWICE_AS_FAST else "1"
    for players in [now("fewest", name), 4][: 1 + (name in TWICE_AS_FAST)]:
        for title, unit, question in (
            ("random games", "games/s", ("games", name, players)),
            ("greedy", "steps/s", ("thinking", name, players, "GREEDY")),
            ("search", "steps/s", ("thinking", name, players, "SEARCH")),
        ):
            pairs = interleave(partial(now, *question), partial(then, *question))
            report(f"{name} for {players}: {title}", pairs, unit, target)
        if now("digest", name, players) != then("digest", name, players):
            print(f"{name} for {players}: RANDOM BOTS PLAY OTHER GAMES", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.release", description=__doc__)
    parser.add_argument("release", type=Path, help="the other checkout")
    parser.add_argument("--games", nargs="+", metavar="GAME", help="default: all that both have")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    if not (given.release / "interpreter" / "tablerules").is_dir():
        parser.error(f"{given.release} is no checkout of tablerules")
    with one_core(), checkout(ROOT) as now, checkout(given.release.resolve()) as then:
        names = given.games or sorted({*now("names")} & {*then("names")})
        for name in names:
            if "play" in given.only:
                compare_play(now, then, name)
            if "value" in given.only and name in LEARNED:
                share, scoring = now("value_share", name, now("fewest", name))
                shares = f"{share:.0%} of thinking, or {share - scoring:.0%} without the score sheet"
                print(f"{name}: the learned value takes {shares}; target at most 33%", flush=True)
            if "openspiel" in given.only and name in playouts.TARGETS:
                playouts.compare(name)


if __name__ == "__main__":
    main()
