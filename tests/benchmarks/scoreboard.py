"""The learner in games whose true answer is known: python -m tests.benchmarks.scoreboard [ROW...] [--seeds 1,2]

Each row trains a learner from nothing at the defaults, and sets what it does beside the truth. The exploitability of
its poker is worked out exactly, by OpenSpiel.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

import tablerules
from tablerules.engine.bot_names import bot_named
from tablerules.engine.bots import opinions
from tablerules.engine.bulk.batch import Runner, Table
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.training import train

GAMES = Path(__file__).parent / "known_games"


class Trial:
    def __init__(self, seed, jobs=None, budget=None):
        self.seed, self.jobs, self.budget, self.seconds = seed, jobs, budget or Budget(), 0

    def learner(self, rules, players=2):
        started = time.process_time()
        weights = train(rules, players, self.budget, self.seed, jobs=self.jobs).weights
        self.seconds += time.process_time() - started
        return bot_named("learned", value_table(weights, rules, players))

    def play(self, rules, bots, games, rotations=1):
        return list(Runner(rules, "wasm").batch(Table(tuple(bots), self.seed, rotations), 1, games))

    def self_play(self, rules, games, players=2):
        return self.play(rules, [self.learner(rules, players)] * players, games)


def load(name, *variants, **settings):
    return tablerules.load(GAMES / name if (GAMES / name).is_dir() else name, variants, settings)


def share(outcomes, seat_of):
    """A tie, or a game that nobody wins, is half a win."""
    return np.mean([0.5 if len(each.winners) != 1 else each.winners == (seat_of(each),) for each in outcomes])


def first_seat(_outcome):
    return 1


def first_bot(outcome):
    return (outcome.number - 1) % 2 + 1


def tic_tac_toe(trial):
    games = trial.self_play(load("tic-tac-toe"), 1000)
    yield "Tic-tac-toe: drawn games", "100%", f"{np.mean([not game.winners for game in games]):.1%}"


def nim(trial):
    for third, truth in ((7, "100%"), (6, "0%")):
        won = share(trial.self_play(load("heaps", third=third), 1000), first_seat)
        yield f"Nim with 3, 5 and {third}: seat 1 wins", truth, f"{won:.1%}"


def countdown(trial):
    won = share(trial.self_play(load("forced-win"), 1000), first_seat)
    yield "Taking 1 to 3 from 41: seat 1 wins", "100%", f"{won:.1%}"


def duel(trial):
    rules = load("duel", rock_pays=3)
    bot, rocks = trial.learner(rules), []
    for seed in range(200):
        game, lots = rules.start(2, seed), np.random.default_rng(seed)
        while not game.over:
            shares = [opinion.share for opinion in opinions(game, bot)]
            rocks.append(shares[0])
            game.choose(game.options()[lots.choice(3, p=shares)])
    yield "Rock, paper, scissors where rock pays 3: rocks", "20%", f"{np.mean(rocks):.1%}"


def poker_policy(rules, bot, deals):
    """By the mover's card, the shared card and the bets so far: the mean chance of each option's key."""
    seen = defaultdict(list)

    def walk(game, bets):
        if game.over:
            return
        view = game.view(game.player)
        names = [
            "".join(card[0] for card in zone["cards"])
            for zone in (view["seats"][str(game.player)]["hand"], view["table"].get("board", {"cards": []}))
        ]
        seen[*names, bets].append({each.option.key: each.share for each in opinions(game, bot)})
        for option in game.options():
            after = game.copy()
            after.choose(option)
            walk(after, (*bets, option.key))

    for seed in range(deals):
        walk(rules.start(2, seed), ())
    return {place: {key: np.mean([row[key] for row in rows]) for key in rows[0]} for place, rows in seen.items()}


def solve_poker(name, ours, keys_of):
    """The exact value for seat 1, and the exploitability, of the learner's policy."""
    import pyspiel
    from open_spiel.python.algorithms import expected_game_score, exploitability
    from open_spiel.python.policy import TabularPolicy

    game = pyspiel.load_game(name)
    policy, copies = TabularPolicy(game), 2 if name == "leduc_poker" else 1
    for state, row in zip(policy.states, policy.action_probability_array, strict=True):
        history = state.full_history()
        cards = ["JQK"[step.action // copies] for step in history if step.player < 0]
        bets = ()
        for step in history:
            bets += (keys_of(bets)[step.action],) if step.player >= 0 else ()
        chances = ours[cards[state.current_player()], "".join(cards[2:]), bets]
        row[:] = [chances.get(key, 0) for key in keys_of(bets)]
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    return f"{value:.3f}", f"{exploitability.exploitability(game, policy):.3f}"


def kuhn(trial):
    rules = load("kuhn-poker")
    policy = poker_policy(rules, trial.learner(rules), 60)
    value, gap = solve_poker("kuhn_poker", policy, lambda bets: ("fold", "call") if "bet" in bets else ("check", "bet"))
    yield "Kuhn poker: seat 1's chips", "-0.056", value
    yield "Kuhn poker: exploitability", "0", gap


def leduc(trial):
    rules = load("leduc-poker")
    policy = poker_policy(rules, trial.learner(rules), 100)
    value, gap = solve_poker("leduc_poker", policy, lambda _: ("fold", "call", "raise"))
    yield "Leduc poker: seat 1's chips", "-0.086", value
    yield "Leduc poker: exploitability", "0", gap


def liars_dice(trial):
    yield "Liar's Dice: seat 1 wins", "48.6%", f"{share(trial.self_play(load('liars-dice'), 20_000), first_seat):.1%}"


def pig(trial):
    """In the variant, `random` in seat 2 can only hold at 20."""
    holding = load("pig", GAMES / "pig" / "hold-at-20.yaml")
    bots = trial.learner(holding), bot_named("random")
    yield (
        "Pig: wins from seat 1 against holding at 20",
        "58.7%",
        f"{share(trial.play(holding, bots, 50_000), first_seat):.1%}",
    )


def five_dice(trial):
    points = np.mean([game.scores[1] for game in trial.self_play(load("five-dice"), 1000, 1)])
    yield "Five dice: points", "about 245", f"{points:.1f}"


def connect_four(trial):
    rules = load("connect-four")
    games = trial.play(rules, [trial.learner(rules), bot_named("search:3000")], 400, rotations=2)
    yield "Connect four: wins against `search:3000`", "", f"{share(games, first_bot):.1%}"


def hanabi(trial):
    points = np.mean([game.scores[1] for game in trial.self_play(load("hanabi"), 500)])
    yield "Hanabi for two: points", "17 to 23 for bots written by hand", f"{points:.1f}"


ROWS = tic_tac_toe, nim, countdown, duel, kuhn, leduc, liars_dice, pig, five_dice, connect_four, hanabi


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=", ".join(row.__name__ for row in ROWS))
    parser.add_argument("--seeds", default="1,2")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--share", type=float, default=1, help="of the default budget")
    given = parser.parse_args()
    seeds = [int(seed) for seed in given.seeds.split(",")]
    print("| Measure | Truth |", *(f"Seed {seed} |" for seed in seeds), "CPU seconds to train |")
    for row in ROWS:
        if not given.rows or row.__name__ in given.rows:
            trials = [Trial(seed, given.jobs, Budget(share=given.share)) for seed in seeds]
            for cells in zip(*(list(row(trial)) for trial in trials), strict=True):
                columns = [*cells[0][:2], *(cell[2] for cell in cells), f"{trials[0].seconds:.0f}"]
                print("|", " | ".join(columns), "|", flush=True)


if __name__ == "__main__":
    main()
