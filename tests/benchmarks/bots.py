"""The bots' speed; and with --strength, how well they play. docs/bots.md has the method and the figures."""

import argparse
import json
import time

import pyspiel

import tablerules
from tablerules.engine.bot_names import bot_named
from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.bulk.batch import Runner, Table, rotated
from tablerules.kernel import memory
from tests.benchmarks.simulate import COMMAND, run
from tests.benchmarks.timing import interleave, one_core, report

GAMES = {"time-collectors": 85, "lost-in-time": 65, "timelancers": 85, "anachrony": 85}  # greedy's target, in percent
SHOWN_MEASURES = {"anachrony": ("buildings_built", "time_travel_advances", "evacuations")}
SEARCHES = 10


def search_speed():
    """Both choose the first move of connect-four, with one random playout to the end for each simulation."""
    game = tablerules.load("connect-four").start()
    host, theirs = game._host.fastest, pyspiel.load_game("connect_four")

    def our_search(seed):
        bot_option(game, Bot(memory.SEARCH, 200_000), seed)
        return host.memory[memory.SIMULATIONS]

    size = our_search(0)

    def their_search(seed):
        bot = pyspiel.MCTSBot(theirs, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, size, 1000, False, seed, False)
        return bot.mcts_search(theirs.new_initial_state()).explore_count

    def speed(search):
        start = time.process_time()
        return sum(search(seed) for seed in range(SEARCHES)) / (time.process_time() - start)

    pairs = interleave(lambda: speed(our_search), lambda: speed(their_search))
    report("connect-four: search / OpenSpiel's MCTSBot", pairs, "simulations/s", "1")


def greedy_games(name, games):
    """`simulate` as a user runs it, with start-up and all the measures."""
    result = run([*COMMAND, name, "--games", str(games), "--jobs", "1", "--format", "json"])
    found = json.loads(result.output)
    line = f"{name}: {games:,} greedy games in {result.seconds:.1f} CPU-seconds; {found['finished']:,} finished"
    for measure in SHOWN_MEASURES.get(name, ()):
        line += f", {found['measures'][measure]['value']:.2f} {measure}"
    print(f"{line}; target at most 110 s", flush=True)


def duel(name, bot, rival, games, target):
    """Each seed is played twice, with the seats swapped. A tie, or a game with no winner, is half a win."""
    names, start = (bot, rival), time.process_time()
    table = Table(tuple(map(bot_named, names)), seed=2024, rotations=2)
    wins = losses = unfinished = 0
    for outcome in Runner(tablerules.load(name), "wasm").batch(table, 1, games):
        seat = rotated((True, False), outcome.number, 2).index(True) + 1
        unfinished += outcome.status != "finished" or outcome.imagined is not None
        wins += outcome.status == "finished" and outcome.winners == (seat,)
        losses += outcome.status == "finished" and outcome.winners == (3 - seat,)
    share = (games + wins - losses) / 2 / games
    print(
        f"{name}: {bot} against {rival}: {share:.1%} ({wins} won, {losses} lost of {games};"
        f" {unfinished} capped or faulty; {time.process_time() - start:.0f} CPU-seconds); target {target}",
        flush=True,
    )


def strength(name):
    if name == "tic-tac-toe":
        for rival in ("random", "greedy", "search"):
            duel(name, "search", rival, 200, "none lost")
        return
    duel(name, "greedy", "random", 1000, f"{GAMES[name]}%")
    duel(name, "search", "greedy", 400, "55%")


if __name__ == "__main__":
    names = [*GAMES, "tic-tac-toe"]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.bots", description=__doc__)
    parser.add_argument("--strength", nargs="*", choices=names, metavar="GAME", help="of these (default: all)")
    chosen = parser.parse_args().strength
    if chosen is not None:
        for name in chosen or names:
            strength(name)
    else:
        with one_core():
            search_speed()
            for name in GAMES:
                greedy_games(name, 2000)
