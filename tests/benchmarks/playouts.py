"""Random playouts as WebAssembly, against OpenSpiel's, which run wholly in C++. Both start after the same deals."""

import pyspiel

import tablerules
from tablerules.engine.batch import Runner
from tests.benchmarks.timing import interleave, one_core, rate, report
from tests.open_spiel_twins import CLASSICS, twin

DEALS = 8
TARGETS = {"connect-four": "1, aim 3", "hearts": "1, aim 3"}


def compare(name):
    rules = tablerules.load(name)
    runner = Runner(rules, engine="wasm")
    games = [rules.start(seed=seed) for seed in range(DEALS)]
    states = [twin(name, game) for game in games]

    def ours(count):
        for seed, game in enumerate(games):
            runner.playouts(game, max(1, count // DEALS), seed)

    def theirs(count):
        for seed, state in enumerate(states):
            rollouts = pyspiel.RandomRolloutEvaluator(max(1, count // DEALS), seed)
            pyspiel.MCTSBot(state.get_game(), rollouts, 2.0, 1, 1000, False, 1, False).mcts_search(state)

    report(f"{name}: wasm / OpenSpiel", interleave(rate(ours), rate(theirs)), "playouts/s", TARGETS.get(name))


if __name__ == "__main__":
    with one_core():
        for name in CLASSICS:
            compare(name)
