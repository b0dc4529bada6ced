"""Random playouts as WebAssembly, and whole games through `simulate`, against OpenSpiel's playouts in C++."""

import pyspiel

import tablerules
from tablerules.engine.bulk.batch import Runner
from tests.benchmarks.simulate import simulate
from tests.benchmarks.timing import interleave, one_core, rate, report
from tests.open_spiel_twins import CLASSICS, twin

DEALS = 8
TARGETS = {"hearts": ("3", "1.5"), "connect-four": ("4", "3")}  # for playouts, and for `simulate`
SIMULATED_SECONDS = 5


def compare(name):
    """Playouts start after the same deals on both sides."""
    rules = tablerules.load(name)
    runner = Runner(rules, engine="wasm", random_only=True)
    games = [rules.start(seed=seed) for seed in range(DEALS)]
    states = [twin(name, game) for game in games]

    def ours(count):
        for seed, game in enumerate(games):
            runner.playouts(game, max(1, count // DEALS), seed)

    def theirs(count):
        for seed, state in enumerate(states):
            rollouts = pyspiel.RandomRolloutEvaluator(max(1, count // DEALS), seed)
            pyspiel.MCTSBot(state.get_game(), rollouts, 2.0, 1, 1000, False, 1, False).mcts_search(state)

    pairs = interleave(rate(ours), rate(theirs))
    report(f"{name}: playouts / OpenSpiel", pairs, "games/s", TARGETS.get(name, [""])[0])
    if name in TARGETS:
        count = round(pairs[0][0] * SIMULATED_SECONDS / 3)
        start_up = min(simulate(name, 10).seconds for _ in range(3))  # One game would import less.
        pairs = interleave(lambda: count / (simulate(name, count).seconds - start_up), rate(theirs, 0.5), rounds=3)
        report(f"{name}: simulate / OpenSpiel", pairs, "games/s", TARGETS[name][1])


if __name__ == "__main__":
    with one_core():
        for name in CLASSICS:
            compare(name)
