"""Measures whichever tablerules is first on the path, for release.py: a line of JSON in, a line out.

It uses only what release 53b5736 and the present code have in common.
"""

import ast
import copy
import json
import random
import sys
import time
from dataclasses import replace
from functools import cache
from operator import truediv

import tablerules
from tablerules.compiler.link import link, parse_unit
from tablerules.compiler.wasm import host as wasm_host
from tablerules.engine.batch import Runner, Table
from tablerules.engine.bots import Bot
from tablerules.engine.host import Host
from tablerules.kernel import memory
from tests.benchmarks.timing import rate

POSITIONS = 200
BUDGETS = {"GREEDY": 40, "SEARCH": 500, "LEARNER": 60}
SECONDS = 0.1

# A call into the machine takes longer than a small decision, so the loop over positions runs inside it.
STEPS, VALUING = 1, 2  # words that the kernel leaves free
MARK = "# with think_in\n"
THINK_IN = f"""
def think_in(count: int, kind: int, budget: int) -> int:
    M[{STEPS}] = 0
    saved = WORK
    for seed in range(count):
        if saved_size(saved) <= 0:
            saved = WORK
        begin_call(0)
        recall_state(saved)
        bot_option(kind, budget, seed)
        saved += saved_size(saved)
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
    return [*units, parse_unit(THINK_IN, "batch.py")]


wasm_host.link = link_to_count_steps


@cache
def runner_of(name):
    rules = tablerules.load(name)
    runner = Runner(rules)
    runner._host = Host(replace(rules._program, code=rules._program.code + MARK), "wasm")
    return runner


def positions(host, players):
    """States with a real choice to make, from ten random games or more. Every checkout picks the same ones."""
    luck, states, seed = random.Random(1), [], 0
    while seed < 10 or len(states) < POSITIONS:
        seed += 1
        host.call("lay_out", players, seed)
        host.call("start_game")
        while host.memory[memory.STATUS] == memory.PLAYING:
            options = (host.memory[memory.TOP] - host.memory[memory.OPTIONS]) // 2
            if options > 1:
                states.append(host.state())
            host.call("choose_option", luck.randrange(options))
    return luck.sample(states, POSITIONS)


@cache
def thinking(name, players, bot):
    """Steps a second."""
    host = runner_of(name)._host
    states = b"".join(positions(host, players)) + bytes(4)

    def think(count):
        host.write(host.work, states)
        start = time.process_time()
        steps = host.call("think_in", count, getattr(memory, bot), BUDGETS[bot])
        return steps, time.process_time() - start

    count = max(20, round(20 * SECONDS / think(20)[1]))
    return lambda: truediv(*think(count))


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
