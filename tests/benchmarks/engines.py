"""The same random games, from set-up to score, as WebAssembly and on CPython."""

import tablerules
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Runner, Table
from tablerules.kernel.memory import RANDOM
from tablerules.source.locate import shipped_names
from tests.benchmarks.timing import interleave, one_core, rate, report

TARGETS = {"lost-in-time": "20", "time-collectors": "20"}


def games_a_second(rules, engine):
    runner = Runner(rules, engine=engine, random_only=True)
    table = Table((Bot(RANDOM),) * min(rules.players, key=lambda players: abs(players - 4)), seed=1)
    return rate(lambda count: runner.batch(table, 1, count))


if __name__ == "__main__":
    with one_core():
        for name in shipped_names():
            rules = tablerules.load(name)
            pairs = interleave(games_a_second(rules, "wasm"), games_a_second(rules, "python"), rounds=5)
            report(f"{name}: wasm / Python", pairs, "games/s", TARGETS.get(name))
