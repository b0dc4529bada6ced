"""Compares two sets of rules in one call, for front ends."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence

from tablerules.engine.rules import Rules, house_rules, valid_game
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.study import Study, Threads, sides_of


def side_names(base: Rules, variant: Rules) -> tuple[str, str]:
    first, second = house_rules(base) or "the base game", house_rules(variant) or "the base game"
    if second == first:
        second = "the same rules" if base.digest == variant.digest else "the edited rules"
    return first, second


def compare(
    base: Rules,
    variant: Rules,
    *,
    bots: Sequence[str],
    games: int = 1000,
    seed: int = 1,
    jobs: int | None = None,
    paired: bool = True,
    stop: threading.Event | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Study:
    """`bots` has a name for each seat. Rules loaded with `counting` also tell how often the changed ones fired.

    Setting `stop` gives the games done so far. `progress` hears the games done and in all, on the caller's thread.
    Raises ValueError if a side is not for that many players.
    """
    for rules in (base, variant):
        valid_game(rules, len(bots), seed)
    plan = RunPlan(tuple(bots), seed, games)
    first, second = side_names(base, variant)
    study = Study(sides_of([(first, base, plan), (second, variant, plan)], paired))
    study.play(Threads(study.sides, jobs=jobs), stop, progress)
    return study
