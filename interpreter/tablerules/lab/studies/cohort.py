"""Who the `learned` bots of a study are, and how they share its games. adaptation.py trains them.

Two trainings never play alike, so one for each side would invent differences. Instead each learner plays every side,
and the ranges take in how the learners differ. Learners that all came from one training would share its blind spots, so
they descend in turn from two separate trainings of the base.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tablerules.engine.rules import Rules, program_of
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.study import Side

FULL_RUN = 200  # Games a side. A shorter run can tell little, so its learners train much less.
USUAL_GAMES = 1000  # A run that is sized by work has at least so many.
_USUAL, _MOST = 8, 24  # Learners.
# With so many seeds each, the luck of its games and the quirks of its training blur a learner's result about equally.
_SEEDS_EACH, _FEWEST_SEEDS_EACH = 200, 5


@dataclass(frozen=True)
class Cohort:
    base: Rules  # Their training starts from the cached ones for these rules.
    effort: float = 1.0  # The part of a full training that they get.
    sides: tuple[Rules, ...] = ()  # What each goes on to train on. With none, the base's learners play as they are.
    count: int = 1
    games: int = 0  # Of the whole run. They take them in turn, and the last takes the rest.
    rotations: int = 1  # The games of one seed, which go to one learner.
    sizes_run: bool = False  # Whether `games` is only the fewest, and a quick game is to get more.
    may_give_up: bool = False  # Games that never end take longest, and past a point no verdict can come of them.

    @classmethod
    def one(cls, base: Rules, games: int = FULL_RUN) -> Cohort:
        """For a run of so many games."""
        return cls(base, min(games / FULL_RUN, 1.0) ** 2)

    @classmethod
    def adapted(cls, base: Rules, side: Side, games: int) -> Cohort:
        return replace(cls.one(base, games), sides=(side.rules,))

    @classmethod
    def several(cls, sides: Sequence[Side], games: int | None = None, *, sizes_run: bool = False) -> Cohort:
        """To share the sides' seeds. They train as for a run of `games`, by default the sides' own."""
        plan, rules = sides[0].plan, tuple(side.rules for side in sides)
        one = replace(cls.one(rules[0], games or plan.games), sides=rules, rotations=plan.rotations)
        return replace(one.for_run_of(plan.games), sizes_run=sizes_run)

    def for_run_of(self, games: int) -> Cohort:
        seeds = games // self.rotations
        count = max(min(seeds // _SEEDS_EACH // 2 * 2, _MOST), min(seeds // _FEWEST_SEEDS_EACH, _USUAL), 1)
        return replace(self, count=count, games=games, sizes_run=False)

    @property
    def is_in_earnest(self) -> bool:
        """Whether it has several learners with a full training. Only then is there a second training, or a test."""
        return self.effort == 1 and self.count > 1

    @property
    def base_budget(self) -> Budget:
        return Budget(program_of(self.base).ruleset.training_games).times(self.effort)

    def shares(self, plan: RunPlan) -> Iterator[tuple[int, range]]:
        """Each learner's number, and the numbers of its games."""
        end, each = plan.first + plan.games, self.games // self.rotations // self.count * self.rotations
        for learner in range(self.count):
            stop = end if learner == self.count - 1 else min(1 + (learner + 1) * each, end)
            if numbers := range(max(1 + learner * each, plan.first), stop):
                yield learner, numbers
