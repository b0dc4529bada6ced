"""Sets each recorded decision beside the learner's view of it.

The learner sees what the deciding seat saw, and gives each option a value: that seat's chance of winning after it or,
in a game that is played for points, the points that it can expect. A choice costs the best option's value less its own.
Decisions in one game are not independent, so every range treats a whole game as one observation, with the statistics of
`compare`: the people are one side, and the learner in their place is the other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.bulk.recorded import option_subjects
from tablerules.engine.game import Game
from tablerules.engine.records.replay import Replay
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.review.versions import RecordedGame
from tablerules.lab.studies.measures import Measure, slug, subject_label
from tablerules.lab.studies.statistics import Difference, Estimate, Sums, judge

Appraiser = Callable[[Game], Sequence[float | None]]
"""Gives the value of each of a game's present options to the deciding seat, or None where it can't tell."""

# These two are shares of the span of values.
_AS_GOOD = 0.02  # The learner can't tell apart two options that are as close as this.
_TURNING = 0.10  # A move that costs this much may be one on which the game turned.
_TURNS_A_GAME = 2
_WHOLE = 10_000  # Sums are kept in whole numbers, so a value of 1 is counted in so many parts.

_AGREEMENT = Measure("agreement", "Choices as good as the learner's", "headline", "share")
_COST_IN_CHANCE = Measure("cost", "Chance of winning given up, a choice", "headline", "share")
_COST_IN_POINTS = Measure("cost", "Points given up, a choice", "headline")


@dataclass(frozen=True)
class Decision:
    game: RecordedGame
    move: int  # Its number in the record, from 1.
    value: float
    best_value: float
    best_label: str
    offered: frozenset[Subject]
    taken: Subject | None
    best: Subject | None

    @property
    def seat(self) -> int:
        return self.game.record.moves[self.move - 1].seat

    @property
    def label(self) -> str:
        return self.game.record.moves[self.move - 1].label

    @property
    def cost(self) -> float:
        return self.best_value - self.value


@dataclass(frozen=True)
class Choices:
    decisions: int  # Those of people that had more than one option.
    agreement: Estimate
    cost: Estimate
    habits: list[
        Difference
    ]  # For each action or component: how often people take it, less how often the learner would.
    turning_points: list[Decision]  # The costliest first.
    for_points: bool  # Whether values are points, and not chances of winning.
    as_good: float  # The greatest cost of a choice that counts as good.
    turning: float  # The least cost of a turning point.


def judge_choices(rules: Rules, games: Sequence[RecordedGame], appraise: Appraiser) -> Choices | None:
    """None if no person made a choice that the learner could judge."""
    everyones = [_decisions(rules, game, appraise) for game in games]
    peoples = [found for game in everyones if (found := [one for one in game if one.seat in one.game.people])]
    if not peoples:
        return None
    for_points = program_of(rules).ruleset.plays_for_points
    span = _span_of_points(everyones) if for_points else 1.0
    as_good, turning = _AS_GOOD * span, _TURNING * span
    counts = np.array([[len(game) for game in peoples]], float)
    agreed = [sum(one.cost <= as_good for one in game) for game in peoples]
    lost = [sum(round(one.cost * _WHOLE) for one in game) for game in peoples]
    sums = Sums(1)
    sums.add([(np.array([agreed, lost], float), np.vstack([counts, counts * _WHOLE]))])
    agreement, cost = sums.estimates(0, [_AGREEMENT, _COST_IN_POINTS if for_points else _COST_IN_CHANCE])
    if cost.low is not None:
        cost = replace(cost, low=max(cost.low, 0))
    turns = [one for game in everyones for one in _turning_points(game, turning, for_points)]
    return Choices(
        int(counts.sum()),
        agreement,
        cost,
        _habits(rules, peoples, as_good),
        sorted(turns, key=lambda one: -one.cost),
        for_points,
        as_good,
        turning,
    )


def _decisions(rules: Rules, recorded: RecordedGame, appraise: Appraiser) -> list[Decision]:
    assert recorded.played is not None
    decisions = []
    positions = Replay(recorded.record, rules).positions()
    for move, (index, game) in enumerate(zip(recorded.played.choices, positions, strict=False), 1):
        options = game.options()
        if len(options) == 1:
            continue
        values = {place: value for place, value in enumerate(appraise(game)) if value is not None}
        if index in values and len(values) > 1:
            best, subjects = max(values, key=values.__getitem__), option_subjects(game)
            offered = frozenset(filter(None, subjects))
            label = options[best].label
            decisions.append(
                Decision(recorded, move, values[index], values[best], label, offered, subjects[index], subjects[best])
            )
    return decisions


def _span_of_points(games: list[list[Decision]]) -> float:
    """From the worst outlook in these games to the best, as a chance runs from 0 to 1. It is at least one point."""
    decisions = [one for game in games for one in game]
    return max(max(one.best_value for one in decisions) - min(one.value for one in decisions), 1)


def _turning_points(decisions: list[Decision], least_cost: float, for_points: bool) -> list[Decision]:
    """The costliest moves of a finished game. Where only winning counts, a slip by the winner turned nothing."""
    end = decisions[0].game.record.end if decisions else None
    if end is None:
        return []
    slips = [one for one in decisions if one.cost >= least_cost and (for_points or one.seat not in end.winners)]
    return sorted(slips, key=lambda one: -one.cost)[:_TURNS_A_GAME]


def _habits(rules: Rules, games: list[list[Decision]], as_good: float) -> list[Difference]:
    subjects = sorted({subject for game in games for one in game for subject in one.offered})
    if not subjects:
        return []

    def by_game(found: Callable[[Decision], object]) -> np.typing.NDArray[np.float64]:
        tallies = [Counter(map(found, game)) for game in games]
        return np.array([[tally[subject] for tally in tallies] for subject in subjects], float)

    tallies = [Counter(subject for one in game for subject in one.offered) for game in games]
    offered = np.array([[tally[subject] for tally in tallies] for subject in subjects], float)
    sums, ruleset = Sums(2), program_of(rules).ruleset
    learners = by_game(lambda one: one.taken if one.cost <= as_good else one.best)  # A tie goes the person's way.
    sums.add([(learners, offered), (by_game(lambda one: one.taken), offered)])
    measures = [Measure(slug(*one), subject_label(ruleset, one), "headline", "share", subject=one) for one in subjects]
    differences = judge(sums.differences(1, measures), len(games), 1)
    return sorted((one for one in differences if one.difference), key=lambda one: (not one.is_clear, -one.strength))
