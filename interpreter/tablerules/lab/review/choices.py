"""Sets each recorded decision beside the learner's view of it.

The learner sees what the deciding seat saw, and gives that seat's chance of winning after each option. A choice costs
the best option's chance less its own. Decisions in one game are not independent, so every range treats a whole game as
one observation, with the statistics of `compare`: the people are one side, and the learner in their place is the other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.bulk.recorded import option_subjects
from tablerules.engine.game import Game
from tablerules.engine.records.replay import Replay
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.review.versions import RecordedGame
from tablerules.lab.studies.measures import Measure, slug, subject_label
from tablerules.lab.studies.statistics import Difference, Estimate, Sums, judge

Appraiser = Callable[[Game], Sequence[float]]
"""Gives the deciding seat's chance of winning after each of a game's present options."""

AS_GOOD = 0.02  # The learner can't tell apart two options whose chances are closer than this.
TURNING = 0.10  # A move that costs at least this much may be one on which the game turned.
_TURNS_A_GAME = 2
_WHOLE = 10_000  # Sums are kept in whole numbers, so a chance is counted in these parts.


@dataclass(frozen=True)
class Decision:
    game: RecordedGame
    move: int  # Its number in the record, from 1.
    chance: float
    best_chance: float
    best_label: str
    offered: frozenset[Subject]
    taken: Subject | None
    preferred: Subject | None  # What the learner would have taken. Among options that are as good, the same as `taken`.

    @property
    def seat(self) -> int:
        return self.game.record.moves[self.move - 1].seat

    @property
    def label(self) -> str:
        return self.game.record.moves[self.move - 1].label

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


@dataclass(frozen=True)
class Choices:
    decisions: int  # Those of people that had more than one option.
    agreement: Estimate
    cost: Estimate
    habits: list[
        Difference
    ]  # For each action or component: how often people take it, less how often the learner would.
    turning_points: list[Decision]  # The costliest first.


def judge_choices(rules: Rules, games: Sequence[RecordedGame], appraise: Appraiser) -> Choices | None:
    """None if no person had a choice to make."""
    everyones = [_decisions(rules, game, appraise) for game in games]
    peoples = [found for game in everyones if (found := [one for one in game if one.seat in one.game.people])]
    if not peoples:
        return None
    counts = np.array([[len(game) for game in peoples]], float)
    agreed = [sum(one.cost < AS_GOOD for one in game) for game in peoples]
    lost = [sum(round(one.cost * _WHOLE) for one in game) for game in peoples]
    sums = Sums(1)
    sums.add([(np.array([agreed, lost], float), np.vstack([counts, counts * _WHOLE]))])
    agreement, cost = sums.estimates(
        0,
        [
            Measure("agreement", "Choices as good as the learner's", "headline", "share"),
            Measure("cost", "Chance of winning given up by a choice", "headline", "share"),
        ],
    )
    turns = sorted((one for game in everyones for one in _turning_points(game)), key=lambda one: -one.cost)
    return Choices(int(counts.sum()), agreement, cost, _habits(rules, peoples), turns)


def _decisions(rules: Rules, recorded: RecordedGame, appraise: Appraiser) -> list[Decision]:
    assert recorded.played is not None
    decisions = []
    positions = Replay(recorded.record, rules).positions()
    for move, (index, game) in enumerate(zip(recorded.played.choices, positions, strict=False), 1):
        options = game.options()
        if len(options) > 1:
            chances, subjects = appraise(game), option_subjects(game)
            best = max(range(len(options)), key=chances.__getitem__)
            preferred = index if chances[best] - chances[index] < AS_GOOD else best
            offered = frozenset(filter(None, subjects))
            decisions.append(
                Decision(
                    recorded,
                    move,
                    chances[index],
                    chances[best],
                    options[best].label,
                    offered,
                    subjects[index],
                    subjects[preferred],
                )
            )
    return decisions


def _turning_points(decisions: list[Decision]) -> list[Decision]:
    """The costliest moves by seats that did not go on to win. A slip that the winner got away with turned nothing."""
    end = decisions[0].game.record.end if decisions else None
    if end is None:
        return []
    slips = [one for one in decisions if one.cost >= TURNING and one.seat not in end.winners]
    return sorted(slips, key=lambda one: -one.cost)[:_TURNS_A_GAME]


def _habits(rules: Rules, games: list[list[Decision]]) -> list[Difference]:
    subjects = sorted({subject for game in games for one in game for subject in one.offered})
    if not subjects:
        return []

    def by_game(found: Callable[[Decision], object]) -> np.typing.NDArray[np.float64]:
        tallies = [Counter(map(found, game)) for game in games]
        return np.array([[tally[subject] for tally in tallies] for subject in subjects], float)

    tallies = [Counter(subject for one in game for subject in one.offered) for game in games]
    offered = np.array([[tally[subject] for tally in tallies] for subject in subjects], float)
    sums, ruleset = Sums(2), program_of(rules).ruleset
    sums.add([(by_game(lambda one: one.preferred), offered), (by_game(lambda one: one.taken), offered)])
    measures = [Measure(slug(*one), subject_label(ruleset, one), "headline", "share", subject=one) for one in subjects]
    differences = judge(sums.differences(1, measures), len(games), 1)
    return sorted((one for one in differences if one.difference), key=lambda one: (not one.is_clear, -one.strength))
