"""How many decisions a second written strategies make, against `random`. docs/strategies.md has the figures."""

import time
from pathlib import Path

import tablerules
from tablerules.engine.bot_names import bot_named, strategies_of
from tablerules.engine.bulk.batch import Runner, Table

DECK_BUILDER = Path(__file__).parent / "known_games" / "deck-builder"
GAMES, REPEATS = 1000, 5


def speed(rules, runner, name, players):
    """The best of a few runs, in CPU time."""
    table, best = Table((bot_named(name, None, strategies_of(rules)),) * players, 1), 0.0
    for _ in range(REPEATS):
        started = time.process_time()
        batch = runner.batch(table, 1, GAMES)
        seconds = time.process_time() - started
        best = max(best, sum(outcome.decisions for outcome in batch) / seconds)
    return best


def main():
    for players, variants in ((1, ["solitaire", "plans"]), (2, ["plans"])):
        rules = tablerules.load(DECK_BUILDER, variants)
        runner = Runner(rules, "wasm")
        speeds = {name: speed(rules, runner, name, players) for name in ("random", *strategies_of(rules))}
        for name, each in speeds.items():
            print(f"for {players}: {name:8}{each:12,.0f} decisions a second, {each / speeds['random']:.2f} of random")


if __name__ == "__main__":
    main()
