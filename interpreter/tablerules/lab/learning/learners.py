"""The learner for a set of rules: from the cache, trained now, or from a file.

A learner depends on the rules, the number of players, the budget and the seed, and on nothing else. The cache holds
finished ones by just those, and a stopped training in full, so it can save time but never change a result.
"""

from __future__ import annotations

import pickle
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tablerules.compiler.runtime import cache
from tablerules.engine.bot_names import bot_named
from tablerules.engine.bots import Bot
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import memory
from tablerules.kernel.bots import constants
from tablerules.lab.learning.judging import play_match
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.training import Progress, Trainee, train
from tablerules.lab.learning.weight_files import learner_bytes, learner_from, read_learner
from tablerules.lab.learning.weights import CHALLENGER, HALFWAY, Learner, Match, Weights
from tablerules.lab.runs.workers import Workers
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.shipped import shipped

_CHALLENGERS_PART = 1 / 16  # of what the learner's training took
_MATCH_PART, _FEWEST_GAMES, _MOST_GAMES = 1 / 25, 20, 4000  # A match has this part of the games of the training.
_BASELINE_GAMES = 200


@dataclass(frozen=True)
class Trained:
    learner: Learner
    played: int = 0  # in training just now
    resumed: bool = False  # whether that went on from a training that had been stopped
    partial: bool = False
    fault: Diagnostic | None = None  # the first that a game of it met


def default_budget(rules: Rules) -> Budget:
    return Budget(program_of(rules).ruleset.training_games)


def learner_for(
    rules: Rules,
    players: int,
    budget: Budget | None = None,
    seed: int = 1,
    *,
    fresh: bool = False,
    jobs: int | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
    starting: Callable[[bool], object] | None = None,
) -> Trained:
    """The cached learner, or else one that is trained, tested by a challenger and cached now.

    `fresh` ignores the cache. `starting` hears that there is training to do, and whether it goes on from a stop.
    """
    budget, stop = budget or default_budget(rules), stop or threading.Event()
    key = repr((rules.digest, program_of(rules).ruleset.plays_for_points, players, budget, seed))
    if not fresh:
        with suppress(ValueError):
            return Trained(learner_from(cache.load("weights", key) or b""))
    stopped = None if fresh else cache.load("trainee", key)
    trainee: Trainee | None = pickle.loads(stopped) if stopped else None
    earlier = trainee.schedule.games if trainee else 0
    if starting:
        starting(trainee is not None)
    trainee = train(rules, players, budget, seed, trainee, jobs=jobs, stop=stop, progress=progress)
    learner = Learner(trainee.weights, rules.name, rules.digest, players, seed)
    matches = _tested(learner, trainee, rules, jobs, stop) if trainee.is_finished else None
    if matches is None:
        cache.store("trainee", key, pickle.dumps(trainee))
    else:
        learner = replace(learner, matches=matches)
        cache.store("weights", key, learner_bytes(learner))
        if stopped:
            cache.store("trainee", key, b"")
    return Trained(learner, trainee.schedule.games - earlier, bool(stopped), matches is None, trainee.fault)


def _tested(
    learner: Learner, trainee: Trainee, rules: Rules, jobs: int | None, stop: threading.Event
) -> dict[str, Match] | None:
    """Its matches against itself at halfway and against a challenger, or None if they are stopped.

    A challenger is a copy that goes on training, with pushes, against the frozen learner. What it gains is a lower
    bound on how far the learner can be exploited: a clear win shows a blind spot, and an even match proves nothing.
    """
    weights, players, schedule = learner.weights, learner.players, trainee.schedule

    def bot(weights: Weights) -> Bot:
        return Bot(memory.LEARNER, constants.TRAINING_STEPS, value_table(weights, rules, players))

    frozen, budget = bot(weights), schedule.budget.times(_CHALLENGERS_PART * schedule.spent)
    rival = frozen.value if weights.scale.has_rivals else b""
    challenger = train(
        rules, players, budget, learner.seed ^ 1 << 40, weights, jobs=jobs, stop=stop, rival=rival
    ).weights
    games = min(max(round(weights.games * _MATCH_PART), _FEWEST_GAMES), _MOST_GAMES)
    play = partial(play_match, Workers(rules, jobs=jobs), players, games=games, seed=learner.seed, stop=stop)
    matches = {}
    for name, pair in (
        (HALFWAY, (frozen, bot(trainee.halfway or weights))),
        (CHALLENGER, (bot(challenger), frozen)),
    ):
        if stop.is_set() or (match := play(*pair, has_rivals=weights.scale.has_rivals)) is None:
            return None
        matches[name] = match
    return matches


def with_baselines(learner: Learner, rules: Rules, jobs: int | None, stop: threading.Event) -> Learner:
    """With its matches against `random` and `greedy` too, unless they are stopped."""
    weights, workers, matches = learner.weights, Workers(rules, jobs=jobs), {}
    learned = bot_named("learned", value_table(weights, rules, learner.players))
    games = min(max(round(weights.games * _MATCH_PART), _FEWEST_GAMES), _BASELINE_GAMES)
    for name in ("random", "greedy"):
        how = learner.players, learned, bot_named(name), games, learner.seed, stop
        if stop.is_set() or (match := play_match(workers, *how, has_rivals=weights.scale.has_rivals)) is None:
            return learner
        matches[name] = match
    return replace(learner, matches=matches | learner.matches)


def learner_in(path: Path, sides: Sequence[Rules], players: int) -> Learner:
    """A file's learner, which must have been trained on one of these sets of rules. Raises ValueError, in words."""
    learner = read_learner(path)
    # A release may reword a shipped game, which changes its digest. Weights from before that still fit, by their names.
    is_shipped = program_of(sides[0]).path.resolve().is_relative_to(shipped("rulesets"))
    is_of_earlier_release = learner.is_migrated and is_shipped and learner.ruleset == sides[0].name
    if all(rules.digest != learner.digest for rules in sides) and not is_of_earlier_release:
        if all(rules.name != learner.ruleset for rules in sides):
            raise ValueError(f"these weights are for {learner.ruleset!r}, not {sides[0].name!r}")
        help = "give the --variant and --set that they were trained with, or train again"
        raise ValueError(f"these weights are for {learner.ruleset!r} with other rules, variants or settings; {help}")
    if learner.players != players:
        help = f"add --players {learner.players}, or train for {players}"
        raise ValueError(f"these weights are for {learner.players} players, not {players}; {help}")
    return learner
