"""The learner for a set of rules: from the cache, trained now, or from a file."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tablerules.compiler.runtime import cache
from tablerules.engine.bot_names import LEARNED, bot_named
from tablerules.engine.rules import Rules, house_rules, program_of
from tablerules.lab.learning.judging import HALFWAY, judge
from tablerules.lab.learning.tables import likeness, value_table
from tablerules.lab.learning.training import Progress, default_games, train
from tablerules.lab.learning.weight_files import learner_bytes, learner_from, read_learner
from tablerules.lab.learning.weights import Learner
from tablerules.source.diagnostics import Diagnostic

_JUDGING_GAMES = 200
_ALIKE = 0.8  # the share of their inputs that two sets of rules have in common after a small edit
_AFTER_AN_EDIT = 4  # training then plays this many times fewer games


@dataclass(frozen=True)
class Trained:
    learner: Learner
    played: int = 0  # in training just now
    earlier: Learner | None = None  # what that training started from
    partial: bool = False
    fault: Diagnostic | None = None  # the first that a game of it met


def learner_for(
    rules: Rules,
    players: int,
    games: int | None = None,
    seed: int = 1,
    *,
    chosen: bool = False,
    fresh: bool = False,
    jobs: int | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
    starting: Callable[[Learner | None], object] | None = None,
) -> Trained:
    """The cached learner if it will do, or else one that is trained and cached now. `stop` keeps what was learned.

    One will do if it has had so many `games`, or if a user chose its training. `chosen` says that a user asks for this
    very training, so no other will do. Unless `fresh`, training starts from one that was stopped, or from the game's
    last learner if the rules are much the same; `starting` hears which.
    """
    wanted = default_games(rules) if games is None else games
    keys = repr((rules.digest, players)), repr((str(program_of(rules).path.resolve()), players))
    same, latest = (_cached(key) for key in keys)
    earlier, more = None, wanted
    if same is not None and not fresh:
        is_that_training = (same.chosen or same.weights.games, same.seed) == (wanted, seed)
        if (
            (is_that_training and same.weights.games >= wanted)
            if chosen
            else same.chosen or same.weights.games >= wanted
        ):
            return Trained(same)
        if is_that_training or (same.standing is None and same.weights.games < wanted and same.seed == seed):
            earlier, more = same, wanted - same.weights.games
    elif latest is not None and not fresh and likeness(latest.weights, rules, players) >= _ALIKE:
        earlier, more = latest, max(-(-wanted // _AFTER_AN_EDIT), wanted - latest.weights.games)
    if starting:
        starting(earlier)
    is_edited = earlier is not None and earlier.digest != rules.digest
    start = replace(earlier.weights, games=wanted - more) if earlier else None
    training = train([rules], players, more, seed, start, jobs=jobs, stop=stop, progress=progress, adapting=is_edited)
    learner = Learner(training.weights[0], rules.name, rules.digest, players, seed, wanted * chosen)
    if not training.partial:
        others = {name: bot_named(name) for name in ("random", "greedy")}
        if training.halfway is not None:
            others[HALFWAY] = bot_named(LEARNED, value_table(training.halfway, rules, players))
        learned = bot_named(LEARNED, value_table(learner.weights, rules, players))
        games = min(_JUDGING_GAMES, max(wanted // 10, 20))
        has_rivals = learner.weights.scale.has_rivals
        standing = judge(rules, players, learned, others, games, seed, jobs, stop, has_rivals=has_rivals)
        learner = replace(learner, standing=standing)
    if training.games:
        # The next edit of the game itself should not start from a house rule's learner.
        for key in keys[:1] if latest and house_rules(rules) else keys:
            cache.store("weights", key, learner_bytes(learner))
    return Trained(learner, training.games, earlier, training.partial, training.fault)


def _cached(key: str) -> Learner | None:
    with suppress(ValueError):
        return learner_from(cache.load("weights", key) or b"")
    return None


def learner_in(path: Path, sides: Sequence[Rules], players: int) -> Learner:
    """A file's learner, which must have been trained on one of these sets of rules. Raises ValueError, in words."""
    learner = read_learner(path)
    if all(rules.digest != learner.digest for rules in sides):
        if all(rules.name != learner.ruleset for rules in sides):
            raise ValueError(f"these weights are for {learner.ruleset!r}, not {sides[0].name!r}")
        help = "give the --variant and --set that they were trained with, or train again"
        raise ValueError(f"these weights are for {learner.ruleset!r} with other rules, variants or settings; {help}")
    if learner.players != players:
        help = f"add --players {learner.players}, or train for {players}"
        raise ValueError(f"these weights are for {learner.players} players, not {players}; {help}")
    return learner
