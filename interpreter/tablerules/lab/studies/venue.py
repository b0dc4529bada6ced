"""Where a command's studies are played, who hears of their progress, and what stops them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from tablerules.engine.bulk.measuring import counting_only
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.weights import Learner
from tablerules.lab.runs.cluster import ClusterError, connected
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.dry_run import spare_training
from tablerules.lab.studies.study import Crew, Reader, Study, Threads

if TYPE_CHECKING:
    from tablerules.lab.studies.adaptation import Adaptation


@dataclass
class Venue:
    """Where studies are played, and how their progress is told.

    `progress` is called on the caller's thread with a stage in words, its games done and its games in all. A stage with
    no words means that something else is about to be shown, so a progress bar should make way.
    """

    engine: Engine = "wasm"
    jobs: int | None = None
    scheduler: str | None = None  # The address of a Dask cluster.
    stop: threading.Event = field(default_factory=threading.Event)
    progress: Callable[[str, int, int], None] = lambda _stage, _done, _games: None
    note: Callable[[str], None] = lambda _words: None
    fell_back: Callable[[Threads], None] = lambda _threads: None  # Hears once that wasm can't be had.
    trained: Learner | None = None  # It plays in place of any cohort.
    trainer: Callable[[Rules, int, Budget, int], Learner] | None = None  # In place of `learner_for`.
    trouble: str = ""  # Why it stopped itself: the cluster failed in mid-run.
    _has_played: bool = False
    _learners: dict[object, Learner] = field(default_factory=dict)  # The cache may be out of reach.

    def play(self, study: Study, stage: str, cohort: Cohort, readers: Sequence[Reader] = ()) -> None:
        """Plays a study, training its learners first if it seats any that its plan has no weights for.

        If the cluster fails before any game is played, this raises ClusterError. Later it stops the venue instead, so
        that the games done can be reported.
        """
        if self.stop.is_set():
            return
        if self.trained is not None:
            cohort = Cohort(cohort.base)
        else:
            spare_training(study, self.engine, self.stop)
        try:
            with self._crew(study) as crew:
                if study.seats_learners and not study.plan.value:
                    self._play_learners(study, stage, cohort, crew, readers)
                else:
                    study.play(crew, self.stop, partial(self.progress, stage), readers)
        except ClusterError as error:
            if not (self._has_played or study.games):
                raise
            self.trouble = str(error)
            self.stop.set()
        self._has_played = True

    def _play_learners(self, study: Study, stage: str, cohort: Cohort, crew: Crew, readers: Sequence[Reader]) -> None:
        from tablerules.lab.learning.tables import value_table

        adaptation = self._adaptation(study, cohort)
        study.learner, study.trainings = adaptation.first, 1
        if cohort.sizes_run and not self.stop.is_set():
            cohort = adaptation.cohort = cohort.for_run_of(adaptation.sized_games())
            if study.plan.games > 1:  # Or else it is cut down to one game of the run.
                study.resize(cohort.games)
        adaptation.test(stage)
        study.is_guided = adaptation.start_of(0).scale.guide > 0
        for side in study.sides:
            side.challenge = adaptation.challenges.get(side.rules.digest)
        first_plans: list[RunPlan] = []
        for learner, numbers in cohort.shares(study.plan):
            name = f"{stage}, learner {learner + 1} of {cohort.count}" if cohort.count > 1 else stage
            if cohort.may_give_up and study.games and study.is_past_any_verdict:
                study.gave_up = True
                break
            start, weights = adaptation.start_of(learner), adaptation.weights(learner, f"{name}: training")
            if self.stop.is_set():
                break
            study.trainings = len(adaptation.trainings) if learner else 1
            for side in study.sides:
                value = value_table(weights.get(side.rules.digest, start), side.played, study.plan.players)
                side.plan = replace(side.plan, value=value, steps=side.plan.steps or adaptation.steps)
            first_plans = first_plans or [side.plan for side in study.sides]
            study.play(crew, self.stop, partial(self.progress, name), readers, numbers, learner)
        for side, plan in zip(study.sides, first_plans, strict=False):
            side.plan = plan  # Any further games are played by the learner that was tested.

    def _adaptation(self, study: Study, cohort: Cohort) -> Adaptation:
        from tablerules.lab.studies.adaptation import Adaptation

        plan, played = study.plan, {side.rules.digest: side.played for side in study.sides}

        def runnable(rules: Rules) -> Rules:
            return played.get(rules.digest) or Rules(counting_only(program_of(rules), ()))

        def learner_for(budget: Budget, seed: int) -> Learner:
            return self.trained or self._base_learner(runnable(cohort.base), plan.players, budget, seed)

        return Adaptation(cohort, plan.players, plan.seed, learner_for, runnable, self.jobs, self.stop, self.progress)

    def _base_learner(self, rules: Rules, players: int, budget: Budget, seed: int) -> Learner:
        from tablerules.lab.learning.learners import learner_for

        key = rules.digest, players, budget, seed
        if key not in self._learners and self.trainer is not None:
            self.progress("", 0, 0)
            self._learners[key] = self.trainer(rules, players, budget, seed)
        elif key not in self._learners:
            progress = partial(self.progress, "Training" if seed == 1 else "Training a second opinion")
            trained = learner_for(rules, players, budget, seed, jobs=self.jobs, stop=self.stop, progress=progress)
            self._learners[key] = trained.learner
        return self._learners[key]

    @contextmanager
    def _crew(self, study: Study) -> Iterator[Crew]:
        if self.scheduler is not None:
            with connected(self.scheduler, [side.played for side in study.sides], self.engine, self.note) as cluster:
                yield cluster
            return
        threads = Threads(study.sides, self.engine, self.jobs)
        if threads.fallback is not None:
            self.fell_back(threads)
            self.engine = threads.engine
        yield threads

    def learner(self, rules: Rules, players: int) -> Learner:
        """The one that `learned` is in a full run of these rules."""
        return self.trained or self._base_learner(rules, players, Cohort.one(rules).base_budget, 1)
