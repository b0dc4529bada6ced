"""Measures whichever tablerules is first on the path, for release.py: a line of JSON in, a line out.

It uses only what release 53b5736 and the present code have in common.
"""

import json
import random
import sys
import time
from functools import cache

import tablerules
from tablerules.compiler.machine import python_machine
from tablerules.engine.batch import Runner, Table
from tablerules.engine.bots import Bot
from tablerules.kernel import memory
from tests.benchmarks.timing import rate

POSITIONS = 200
BUDGETS = {"GREEDY": 40, "SEARCH": 500}
SECONDS = 0.1


@cache
def runner_of(name):
    return Runner(tablerules.load(name), engine="wasm")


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
    """Steps a second. The cost of calling into the machine, which a random bot shows, is left out."""
    host = runner_of(name)._host
    steps_left = python_machine(host.program.code, 1)._names["STEPS_LEFT"]
    budget = BUDGETS[bot]
    states = positions(host, players)[: POSITIONS * min(BUDGETS.values()) // budget * 2]

    def ask_all(kind):
        steps, start = 0, time.process_time()
        for seed, state in enumerate(states):
            host.write(memory.STATE, state)
            host.call("ask_bot", kind, budget, seed)
            steps += budget - host.memory[steps_left]
        return steps, time.process_time() - start

    def measure():
        steps = seconds = 0
        start = time.process_time()
        while time.process_time() - start < SECONDS:
            more, taken = ask_all(getattr(memory, bot))
            steps, seconds = steps + more, seconds + taken - ask_all(memory.RANDOM)[1]
        return steps / seconds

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
