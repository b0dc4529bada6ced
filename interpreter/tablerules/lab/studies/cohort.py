"""How the `learned` bots of a study come about.

Two trainings never play alike, so one for each side would invent differences. Instead several learners branch from one
training of the base, and share the seeds. Each goes on to train on every side, from the same weights and with the same
luck, and the ranges take in how the learners differ.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tablerules.engine.rules import Rules, program_of
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.study import Side

FULL_RUN = 200  # Games a side. A shorter run can tell little, so its learners train much less.
_BRANCH_PART = 64  # A learner's training on each side is one part in so many of the base's.
_USUAL, _MOST = 8, 32  # Cohort.
_SEEDS_EACH, _FEWEST_SEEDS_EACH = 125, 5


@dataclass(frozen=True)
class Cohort:
    base: Rules  # Their training starts from the cached one for these rules.
    effort: float = 1.0  # The part of a full training that they get.
    sides: tuple[Rules, ...] = ()  # What each goes on to train on. With none, the base's learner plays as it is.
    count: int = 1
    games_each: int = 0  # They take the run's games in turn, and the last takes the rest.
    may_give_up: bool = False  # Games that never end take longest, and past a point no verdict can come of them.

    @classmethod
    def one(cls, base: Rules, games: int = FULL_RUN) -> Cohort:
        """For a run of so many games."""
        return cls(base, min(games / FULL_RUN, 1.0) ** 2)

    @classmethod
    def adapted(cls, base: Rules, side: Side, games: int) -> Cohort:
        return replace(cls.one(base, games), sides=(side.rules,))

    @classmethod
    def several(cls, sides: Sequence[Side], games: int | None = None) -> Cohort:
        """To share the sides' seeds. They train as for a run of `games`, by default the sides' own."""
        plan = sides[0].plan
        seeds = plan.games // plan.rotations
        count = max(min(seeds // _SEEDS_EACH, _MOST), min(seeds // _FEWEST_SEEDS_EACH, _USUAL), 1)
        one, rules = cls.one(sides[0].rules, games or plan.games), tuple(side.rules for side in sides)
        return replace(one, sides=rules, count=count, games_each=seeds // count * plan.rotations)

    @property
    def base_budget(self) -> Budget:
        return Budget(program_of(self.base).ruleset.training_games).times(self.effort)

    @property
    def adapting_budget(self) -> Budget:
        """For each learner to train on each side."""
        return self.base_budget.times(1 / _BRANCH_PART)

    def shares(self, plan: RunPlan) -> Iterator[tuple[int, range]]:
        """Each learner's number, and the numbers of its games."""
        end = plan.first + plan.games
        for learner in range(self.count):
            stop = end if learner == self.count - 1 else min(1 + (learner + 1) * self.games_each, end)
            if numbers := range(max(1 + learner * self.games_each, plan.first), stop):
                yield learner, numbers
