"""The `simulate` command as a user runs it: two jobs against one, ten times the games, and start-up."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.benchmarks.timing import interleave, one_core, report

GAMES = ("lost-in-time", "time-collectors")
COMMAND = [sys.executable, "-c", "from tablerules.cli.main import main; main()", "simulate"]
IMPORTS = [sys.executable, "-c", "import click, jsonschema, lark, platformdirs, rich.console, ruamel.yaml, wasmtime"]


@dataclass
class Run:
    output: bytes
    seconds: float
    """CPU time where the system reports it for a child, and otherwise time on the clock."""
    megabytes: float | None


def run(command):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
            result = Run(output, usage.ru_utime + usage.ru_stime, peak)
        else:
            result = Run(output, time.perf_counter() - start, None)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return result


def simulate(name, games, jobs=1):
    return run([*COMMAND, name, "--bots", "random", "--games", str(games), "--jobs", str(jobs), "--format", "json"])


def play_seconds(result):
    return json.loads(result.output)["seconds"]


def measure(name):
    games = round(5000 / play_seconds(simulate(name, 5000)))  # About a second's worth. This also fills the cache.

    def games_a_second(jobs):
        return 2 * games / play_seconds(simulate(name, 2 * games, jobs))

    pairs = interleave(lambda: games_a_second(2), lambda: games_a_second(1), rounds=5)
    report(f"{name}: two jobs / one", pairs, "games/s", "1.7, with two idle cores")

    def two_processes():
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(games_a_second, (1, 1)))

    pairs = interleave(two_processes, lambda: games_a_second(1), rounds=3)
    report("  for comparison, two processes / one", pairs, "games/s")
    with one_core():
        pairs = interleave(lambda: simulate(name, games // 2 * 10), lambda: simulate(name, games // 2), rounds=3)
        title = f"{name}: ten times the games"
        report(f"{title}, time", [(play_seconds(many), play_seconds(few)) for many, few in pairs], "s", "about 10")
        if pairs[0][0].megabytes:
            report(
                f"{title}, memory", [(many.megabytes, few.megabytes) for many, few in pairs], "MB", "1, under 300 MB"
            )
        pairs = interleave(lambda: simulate(name, 1).seconds, lambda: run(IMPORTS).seconds)
        report(f"{name}: one cached game / imports", pairs, "s", "at most 3")


if __name__ == "__main__":
    for name in GAMES:
        measure(name)
