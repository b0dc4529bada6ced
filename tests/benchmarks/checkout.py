"""Measures whichever tablerules is first on the path, for release.py: a line of JSON in, a line out.

It uses only what release 53b5736 and the present code have in common.
"""

import copy
import hashlib
import json
import sys
import threading
import time
from dataclasses import replace
from functools import cache

import tablerules
from tablerules.compiler.runtime.link import link, parse_unit
from tablerules.compiler.runtime.wasm import host as wasm_host
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Runner, Table
from tablerules.engine.host import Host
from tablerules.kernel import memory
from tablerules.source.locate import shipped_names
from tests.benchmarks.timing import rate

BUDGETS = {"GREEDY": 40, "SEARCH": 500, "LEARNER": 60}
DECISIONS = 1000  # of random games, in which a bot thinks at one in so many:
EVERY = {"GREEDY": 1, "SEARCH": 13, "LEARNER": 1}
SECONDS = 0.06
TRAINING_GAMES = 200
LOOKS = 6000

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
WRAPPERS = {
    "imagine": f"""
def imagine(option: int) -> None:
    M[{STEPS}] += 1
    plain_imagine(option)
""",
    "learned_value": f"""
def learned_value() -> int:
    M[{VALUING}] = 1
    value = plain_learned_value()
    M[{VALUING}] = 0
    return value
""",
    "read_score_sheet": f"""
def read_score_sheet() -> int:
    M[{VALUING}] *= 2
    winners = plain_read_score_sheet()
    M[{VALUING}] //= 2
    return winners
""",
}


def link_to_count_steps(code):
    units = [replace(unit, functions=dict(unit.functions)) for unit in link(code)]
    if not code.endswith(MARK):
        return units
    wrappers = ""
    for unit in units:
        for name in WRAPPERS.keys() & unit.functions.keys():
            plain = unit.functions[f"plain_{name}"] = copy.copy(unit.functions.pop(name))
            plain.name = f"plain_{name}"
            wrappers += WRAPPERS[name]
    return [*units, parse_unit(wrappers), parse_unit(THINK_ALONG, "batch.py")]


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


def value_share(name, players):
    """How often a second thread, looking in at random, finds the learner in its value, and in its score sheet."""
    from tablerules.lab.learning.tables import value_table
    from tablerules.lab.learning.training import train

    rules, host = tablerules.load(name), runner_of(name)._host
    table = value_table(train([rules], players, TRAINING_GAMES, 1, jobs=1).weights[0], rules, players)
    (host.memory[memory.VALUE],) = host.place_values([table])
    looks = []

    def think():
        while len(looks) < LOOKS:
            thinking(name, players, "LEARNER")()

    thinker = threading.Thread(target=think)
    thinker.start()
    while thinker.is_alive():
        time.sleep(0.0003)
        if host.memory[memory.THINKING]:
            looks.append(host.memory[VALUING])
    host.memory[memory.VALUE] = 0
    return [1 - looks.count(0) / len(looks), looks.count(2) / len(looks)]


def compiling(name):
    """CPU-seconds from the files to machine code, if this is the first question about the game."""
    start = time.process_time()
    runner_of(name)
    return time.process_time() - start


def digest(name, players):
    """Of the rows from which `simulate` makes its own."""
    batch = runner_of(name).batch(Table((Bot(memory.RANDOM),) * players, seed=1), 1, 200)
    return hashlib.sha256(batch.data).hexdigest()


ANSWERS = {
    "names": shipped_names,
    "fewest": lambda name: tablerules.load(name).players[0],
    "thinking": lambda *arguments: thinking(*arguments)(),
    "games": lambda *arguments: games(*arguments)(),
    **{answer.__name__: answer for answer in (value_share, compiling, digest)},
}

if __name__ == "__main__":
    for line in sys.stdin:
        what, *arguments = json.loads(line)
        print(json.dumps(ANSWERS[what](*arguments)), flush=True)
