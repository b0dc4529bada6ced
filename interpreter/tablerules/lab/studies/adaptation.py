"""Trains the learners of a cohort for each side of a study, and tests them.

A learner starts from a training of the base. It goes on to train on every side with the same luck, and is pushed toward
and away from the cards and actions that differ, on the base's side too. So whatever it finds about them, it has had the
same chance to find on both sides.

A challenger then trains against the first learner on each side. If it wins easily, the learner has not understood those
rules, and the whole cohort adapts for longer. If it still does, the side's verdicts are withheld.

If the first learner leaves games unfinished, the cohort is guided by the ruleset's estimate on every side (guide.py in
lab/learning). Failing that, it adapts for longer, for as long as that helps.

All budgets are shares of the base's training. They are larger in a game that is quick to train, which is judged by work
and never by time, so a run always gives the same result.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial

from tablerules.engine.bot_names import LEARNED
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import memory
from tablerules.kernel.bots import constants
from tablerules.kernel.bots.network import MARGIN_UNIT
from tablerules.lab.learning.guide import guide_for
from tablerules.lab.learning.judging import play_match
from tablerules.lab.learning.schedule import Budget, Schedule
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.training import has_secrets, train
from tablerules.lab.learning.weights import CHALLENGER, Learner, Match, Scale, Weights
from tablerules.lab.runs.workers import RunPlan, Workers
from tablerules.lab.scenarios.parallel import all_cores
from tablerules.lab.studies.cohort import USUAL_GAMES, Cohort
from tablerules.lab.studies.rule_changes import Reading, changed_options, rule_changes
from tablerules.lab.studies.study import Challenge, seed_for

_SECOND_SHARE, _ADAPTING_SHARE = 1 / 4, 1 / 32  # Of the base's training, in a game that takes the usual work or more.
_QUICKEST = 4
_LONGER = 4  # times as long, for learners that a challenger beat easily
_EASY_WIN = 0.2  # of what a challenger could gain at most. For two players, that is to win 60% of games.
_STALLING = 0.08  # of games. If all but so many are unfinished, there is nothing to learn the way to the end from.
_PROBE_GAMES, _ENDING_GAMES = 8, 30
_FEWEST_MATCH_GAMES, _MOST_MATCH_GAMES = 160, 1000
_RUN_WORK = 7 * constants.USUAL_WORK // 8  # A side has as many games as take this much work.
_MOST_GAMES, _ROUND_NUMBER = 3200, 400  # The most give a change in a share of wins to within about 3 points.


@dataclass
class Adaptation:
    """`learner_for` gives a training of the base by its budget and seed. `runnable` gives rules as they are played."""

    cohort: Cohort
    players: int
    seed: int
    learner_for: Callable[[Budget, int], Learner]
    runnable: Callable[[Rules], Rules]
    jobs: int | None
    stop: threading.Event
    progress: Callable[[str, int, int], None]

    def __post_init__(self) -> None:
        self.first = self.learner_for(self.cohort.base_budget, 1)
        self.challenges: dict[str, Challenge] = {}  # By the digest of a side.
        self._sides = {rules.digest: self.runnable(rules) for rules in self.cohort.sides}  # Equal ones share weights.
        self._longer, self._guide = 1, self.first.weights.scale.guide
        self._tested: dict[str, Weights] = {}  # The first learner's.

    @cached_property
    def _first_training(self) -> Schedule:
        """What that took, reckoned from a few more games like it."""
        budget, rules, games = Budget(_PROBE_GAMES), self.runnable(self.cohort.base), self.first.weights.games
        probe = train(rules, self.players, budget, start=self.first.weights, jobs=self.jobs).schedule
        decisions, work = (max(total * games // probe.games, 1) for total in (probe.decisions, probe.work))
        return Schedule(self.cohort.base_budget, max(games, 1), decisions, work)

    def _share_of_first(self, share: float) -> Budget:
        """A quick game gets up to four times the share. A first training that ended early needed no more."""
        if self.cohort.effort < 1 or self.stop.is_set():
            return self.cohort.base_budget.times(share)
        first = self._first_training
        quickness = min(max(constants.USUAL_WORK / 2 / first.work, 1), _QUICKEST)
        return first.budget.times(share * quickness * min(first.spent, 1))

    @property
    def steps(self) -> int:
        """For which its learners think. If they can't search replies, more games tell more than longer thought does."""
        is_brief = bool(self._sides) and has_secrets(program_of(self.cohort.base))
        return constants.TRAINING_STEPS if is_brief else constants.PLAYING_STEPS

    def sized_games(self) -> int:
        """The games a side of a run whose size was not given."""
        first = self._first_training
        work_of_game = first.work / first.games * self.steps / constants.TRAINING_STEPS
        games = round(_RUN_WORK / work_of_game / _ROUND_NUMBER) * _ROUND_NUMBER
        games = min(max(games, USUAL_GAMES), _MOST_GAMES)
        return games + -games % self.cohort.rotations

    @cached_property
    def trainings(self) -> list[Learner]:
        """What the learners descend from. The second is shorter, and is left out if its own challenger won easily."""
        if not self.cohort.is_in_earnest or self.stop.is_set():
            return [self.first]
        second = self.learner_for(self._share_of_first(_SECOND_SHARE), 2)
        match = second.matches.get(CHALLENGER)
        return [self.first] if match is None or is_easy_win(match, second.weights.scale) else [self.first, second]

    @cached_property
    def _focus(self) -> list[Subject]:
        base = program_of(self.cohort.base)
        others = [program_of(rules) for rules in self.cohort.sides if rules.digest != self.cohort.base.digest]
        first = Reading(base) if others else None
        changes = (change for other in others if first for change in rule_changes(first, Reading(other, like=first)))
        return changed_options(changes)

    def _budget(self, longer: int = 1) -> Budget:
        return self._share_of_first(_ADAPTING_SHARE * longer)

    def _train(
        self, stage: str, rules: Rules, budget: Budget, start: Weights, seed: int, rival: bytes = b""
    ) -> Weights:
        if self.stop.is_set():
            return start
        how = partial(train, jobs=self.jobs, stop=self.stop, progress=partial(self.progress, stage))
        return how(rules, self.players, budget, seed, start, rival=rival, focus=self._focus).weights

    def start_of(self, learner: int) -> Weights:
        weights = (self.trainings[learner % len(self.trainings)] if learner else self.first).weights
        return replace(weights, scale=replace(weights.scale, guide=self._guide))

    def weights(self, learner: int, stage: str) -> Mapping[str, Weights]:
        """By the digest of each side. They are unfinished if the run is stopped."""
        if learner == 0 and self._tested:
            return self._tested
        how = self._budget(self._longer) if self._sides else Budget(), self.start_of(learner)
        seed = seed_for(self.seed, f"learner {learner}")
        return {digest: self._train(stage, rules, *how, seed) for digest, rules in self._sides.items()}

    def test(self, stage: str) -> None:
        """Settles how long the learners adapt, and what a challenger makes of them."""
        if not (self.cohort.is_in_earnest and self._sides):
            return
        unfinished = self._adapt_first(stage)
        if max(unfinished.values()) > _STALLING:
            unfinished = self._learn_to_end(stage, unfinished)
        self._challenge_all(stage, unfinished)
        if self._longer == 1 and any(one.is_easy_win for one in self.challenges.values()) and not self.stop.is_set():
            self._longer = _LONGER
            self._challenge_all(stage, self._adapt_first(stage))

    def _adapt_first(self, stage: str) -> dict[str, float]:
        """Trains the first learner afresh. Gives the share of games that it leaves unfinished on each side."""
        self._tested = {}
        self._tested = dict(self.weights(0, f"{stage}: training the first learner"))
        return {digest: self._unfinished(digest) for digest in self._sides}

    def _learn_to_end(self, stage: str, unfinished: dict[str, float]) -> dict[str, float]:
        """Tries a guide, which is kept only if it helps, and then longer training."""
        worst, unguided = self._sides[max(unfinished, key=unfinished.__getitem__)], self._tested
        if not self._guide and not self.stop.is_set():
            self._guide = guide_for(self.first.weights, worst, self.players, self.seed, self.jobs or all_cores())
            guided = self._adapt_first(stage) if self._guide else unfinished
            if any(guided[side] <= max(share - _STALLING, _STALLING) < share for side, share in unfinished.items()):
                unfinished = guided
            else:
                self._guide, self._tested = 0, unguided
        earlier = dict.fromkeys(unfinished, 1.0)
        while self._longer < _LONGER**2 and any(
            _STALLING < share < earlier[side] - _STALLING for side, share in unfinished.items()
        ):
            self._longer *= _LONGER
            earlier, unfinished = unfinished, self._adapt_first(stage)
        return unfinished

    def _challenge_all(self, stage: str, unfinished: Mapping[str, float]) -> None:
        found = {side: self._challenge(side, stage) for side, share in unfinished.items() if share < 1 - _STALLING}
        self.challenges = {side: challenge for side, challenge in found.items() if challenge}

    def _unfinished(self, digest: str) -> float:
        """The share of a few games that the first learner does not bring to an end."""
        rules, seed = self._sides[digest], seed_for(self.seed, "endings")
        value = value_table(self._tested[digest], rules, self.players)
        plan = RunPlan((LEARNED,) * self.players, seed, _ENDING_GAMES, value=value, steps=constants.TRAINING_STEPS)
        with closing(Workers(rules, jobs=self.jobs).run(plan, self.stop)) as batches:
            return sum(outcome.status == "capped" for batch in batches for outcome in batch) / _ENDING_GAMES

    def _challenge(self, digest: str, stage: str) -> Challenge | None:
        """Gives None if the run is stopped."""
        rules, weights, seed = self._sides[digest], self._tested[digest], seed_for(self.seed, "challenger")

        def bot(weights: Weights) -> Bot:
            return Bot(memory.LEARNER, constants.TRAINING_STEPS, value_table(weights, rules, self.players))

        frozen, has_rivals = bot(weights), weights.scale.has_rivals
        stage = f"{stage}: training a challenger"
        challenger = self._train(stage, rules, self._budget(), weights, seed, frozen.value if has_rivals else b"")
        games = min(max((challenger.games - weights.games) // 2, _FEWEST_MATCH_GAMES), _MOST_MATCH_GAMES)
        how = Workers(rules, jobs=self.jobs), self.players, bot(challenger), frozen, games, seed, self.stop
        match = None if self.stop.is_set() else play_match(*how, has_rivals=has_rivals)
        adapted = weights.games - self.first.weights.games
        return None if match is None else Challenge(match, is_easy_win(match, weights.scale), adapted)


def is_easy_win(match: Match, scale: Scale) -> bool:
    """Whether a challenger surely gains much. Where points count, the most that it could gain is a usual margin."""
    most = 1 / scale.point / MARGIN_UNIT if match.in_points else 1 - match.even
    return match.gain - 1.645 * match.error > _EASY_WIN * most
