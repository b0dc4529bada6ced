"""Spares a study its training if its strategies' lists settle every decision, so that the learner is never asked.

Whether they do depends on the games and not only on the rules, so the study's first games are played to find out.
"""

from __future__ import annotations

import threading
from collections.abc import Container
from contextlib import closing
from dataclasses import replace
from functools import partial

from tablerules.engine.bot_names import LEARNED, needs_training, strategies_of
from tablerules.engine.host import Engine
from tablerules.lab.runs.workers import Workers, in_order, play_sides
from tablerules.lab.studies.study import Side, Study

_MOST_GAMES = 2000  # If a later game does leave a choice, a beginner makes it, and the report says so.


def spare_training(study: Study, engine: Engine, stop: threading.Event) -> None:
    """Gives the study's plans the value None if no learner is needed."""
    plan, sides = study.plan, study.sides
    if plan.value or not needs_training(plan.bots, *(side.rules for side in sides)):
        return
    is_needed = needs_training(plan.bots) or any(_leaves_a_choice(side, engine, stop) for side in sides)
    value = b"" if is_needed else None
    study.plan = replace(plan, value=value)
    for side in sides:
        side.plan = replace(side.plan, value=value)


def _leaves_a_choice(side: Side, engine: Engine, stop: threading.Event) -> bool:
    plan = replace(side.plan, value=None)
    play = partial(play_sides, Workers(side.played, engine, 1).runners, [plan.table(side.rules, side.layout)])
    with closing(in_order([play], range(plan.first, plan.first + min(plan.games, _MOST_GAMES)), stop)) as chunks:
        return any(left_to_learner(side, batch.applied) for (batch,) in chunks)


def left_to_learner(side: Side, applied: Container[int]) -> list[str]:
    """The side's strategies that left a choice to `learned`, in games that followed these preferences."""
    strategies = strategies_of(side.rules).items()
    return [name for name, one in strategies if one.otherwise == LEARNED and one.number_of_otherwise in applied]
