"""Measures whichever tablerules is first on the path, for release.py: a line of JSON in, a line out.

It uses only what release 53b5736 and the present code have in common.
"""

import ast
import copy
import json
import sys
import time
from dataclasses import replace
from functools import cache

import tablerules
from tablerules.compiler.link import link, parse_unit
from tablerules.compiler.wasm import host as wasm_host
from tablerules.engine.batch import Runner, Table
from tablerules.engine.bots import Bot
from tablerules.engine.host import Host
from tablerules.kernel import memory
from tests.benchmarks.timing import rate

BUDGETS = {"GREEDY": 40, "SEARCH": 500, "LEARNER": 60}
DECISIONS = 1000  # of random games, in which a bot thinks at one in so many:
EVERY = {"GREEDY": 1, "SEARCH": 13, "LEARNER": 1}
SECONDS = 0.06

# A call into the machine takes longer than a small decision, so the loop over positions runs inside it.
STEPS, VALUING = 1, 2  # words that the kernel leaves free
MARK = "# with think_along\n"
THINK_ALONG = f"""
def think_along(kind: int, budget: int, every: int) -> int:
    M[{STEPS}] = 0
    decisions = 0
    while decisions < {DECISIONS}:
        restore_origin(decisions)
        M[TRACKING] = 1
        run(FIRST_BLOCK)
        while M[STATUS] == PLAYING:
            decisions += 1
            if decisions % every == 0:
                bot_option(kind, budget, game_seed())
            play_option(random_option(game_seed()))
    return M[{STEPS}]
"""
FIRST_LINES = {"imagine": f"M[{STEPS}] += 1"}


def link_to_count_steps(code):
    units = link(code)
    if not code.endswith(MARK):
        return units
    units = [replace(unit, functions=dict(unit.functions)) for unit in units]
    for unit in units:
        for name in FIRST_LINES.keys() & unit.functions.keys():
            function = unit.functions[name] = copy.copy(unit.functions[name])
            function.body = [*ast.parse(FIRST_LINES[name]).body, *function.body]
    return [*units, parse_unit(THINK_ALONG, "batch.py")]


wasm_host.link = link_to_count_steps


@cache
def runner_of(name):
    rules = tablerules.load(name)
    runner = Runner(rules)
    runner._host = Host(replace(rules._program, code=rules._program.code + MARK), "wasm")
    return runner


@cache
def thinking(name, players, bot):
    """Steps a second. The bot's answers are not used, so every checkout thinks in the same positions."""
    runner = runner_of(name)

    def measure():
        runner._set_origin(players, None)
        steps, start = 0, time.process_time()
        while time.process_time() - start < SECONDS:
            steps += runner._host.call("think_along", getattr(memory, bot), BUDGETS[bot], EVERY[bot])
        return steps / (time.process_time() - start)

    return measure


@cache
def games(name, players):
    """Whole random games a second."""
    table = Table((Bot(memory.RANDOM),) * players, seed=1)
    return rate(lambda count: runner_of(name).batch(table, 1, count), SECONDS)


def outcomes(name, players):
    return lambda: [
        (each.status, each.rounds, each.decisions, each.winners, each.scores)
        for each in runner_of(name).play(players, 1, 1, 100)
    ]


if __name__ == "__main__":
    for line in sys.stdin:
        what, *arguments = json.loads(line)
        measure = {"thinking": thinking, "games": games, "outcomes": outcomes}[what](*arguments)
        print(json.dumps(measure()), flush=True)
