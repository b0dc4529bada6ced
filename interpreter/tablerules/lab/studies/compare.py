"""Plays a simulation, a comparison or a sweep: first a quick look by beginners, and then the verdict by learners."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tablerules.engine.bot_names import BEGINNER, needs_training
from tablerules.engine.bulk.batch import Batch
from tablerules.engine.rules import Rules, house_rules, valid_game
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.steering import try_unused_options
from tablerules.lab.studies.study import MOST_UNFINISHED, Reader, Study, sides_of
from tablerules.lab.studies.venue import Venue

_QUICK_GAMES, _QUICK_GAMES_ALONE = 1000, 200  # The look at a single side is not set beside the learners' games.
_GLANCE_SECONDS = 3


def side_names(base: Rules, variant: Rules, versions: tuple[str, str] = ("", "")) -> tuple[str, str]:
    """`versions` name the two copies of the rules, if the sides come from different ones."""
    first, second = (
        " with ".join(filter(None, [version, house_rules(rules)])) or "the base game"
        for version, rules in zip(versions, (base, variant), strict=True)
    )
    if second == first:
        second = "the same rules" if base.digest == variant.digest else "the edited rules"
    return first, second


def play_study(
    study: Study,
    venue: Venue,
    cohort: Cohort,
    readers: Sequence[Reader] = (),
    glance: Callable[[Study], None] | None = None,
) -> Study:
    """Gives the study to report: this one, or its quick look if that met many faults or the venue stopped too soon.

    `glance` sees the quick look once, after a few seconds at most. `readers` get the games of the study that is given.
    """
    if study.plan.games == 1 or not all(needs_training([bot]) for bot in study.plan.bots):
        venue.play(study, study.sides[0].rules.name, cohort, readers)
        try_unused_options(study, venue)
        return study
    is_comparison = len(study.sides) > 1
    games = min(study.plan.games, _QUICK_GAMES if is_comparison else _QUICK_GAMES_ALONE)
    look = study.again((BEGINNER,) * study.plan.players, games)
    kept: list[list[Batch]] = []
    due = time.monotonic() + _GLANCE_SECONDS

    def keep(batches: list[Batch]) -> None:
        nonlocal glance
        kept.append(batches)
        if glance is not None and (time.monotonic() > due or not look.partial):
            venue.progress("", 0, 0)
            glance(look)
            glance = None

    venue.play(look, "Quick look", cohort, [keep])
    study.quick_look = look
    if all(side.tally.errors <= MOST_UNFINISHED * look.games for side in look.sides):
        venue.play(study, "Verdict" if is_comparison else "Games", replace(cohort, may_give_up=is_comparison), readers)
    if study.games:
        try_unused_options(study, venue)
        return study
    for batches in kept:
        for read in readers:
            read(batches)
    look.is_quick_look, look.was_stopped = True, venue.stop.is_set()
    return look


def study_sides(
    named: Sequence[tuple[str, Rules]],
    plan: RunPlan,
    venue: Venue,
    glance: Callable[[Study], None] | None = None,
    *,
    sizes_run: bool = False,
    read: Callable[[Study, list[Batch]], None] = lambda _study, _batches: None,
) -> Study:
    """A comparison or a sweep in one call. Raises ValueError if a side is not for the plan's number of players."""
    for _, rules in named:
        valid_game(rules, plan.players, plan.seed)
    study = Study(sides_of([(name, rules, plan) for name, rules in named]))
    return play_study(study, venue, Cohort.several(study.sides, sizes_run=sizes_run), [partial(read, study)], glance)
