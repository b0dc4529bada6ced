"""Where a command's studies are played, who hears of their progress, and what stops them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from tablerules.engine.bulk.measuring import counting_only
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.weights import Learner, Weights
from tablerules.lab.runs.cluster import ClusterError, connected
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.study import Crew, Reader, Study, Threads, seed_for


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
    trainer: Callable[[Rules, int, Budget], Learner] | None = (
        None  # In place of `learner_for`, with the same arguments.
    )
    trouble: str = ""  # Why it stopped itself: the cluster failed in mid-run.
    _has_played: bool = False
    _learners: dict[tuple[str, int, Budget], Learner] = field(default_factory=dict)  # The cache may be out of reach.

    def play(self, study: Study, stage: str, cohort: Cohort, readers: Sequence[Reader] = ()) -> None:
        """Plays a study, training its learners first if it seats any.

        If the cluster fails before any game is played, this raises ClusterError. Later it stops the venue instead, so
        that the games done can be reported.
        """
        if self.stop.is_set():
            return
        if self.trained is not None:
            cohort = Cohort(cohort.base)
        try:
            with self._crew(study) as crew:
                if study.seats_learners:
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
        from tablerules.lab.learning.training import train

        plan, played = study.plan, {side.rules.digest: side.played for side in study.sides}

        def runnable(rules: Rules) -> Rules:
            return played.get(rules.digest) or Rules(counting_only(program_of(rules), ()))

        study.learner = self.trained or self._base_learner(runnable(cohort.base), plan.players, cohort.base_budget)
        start = study.learner.weights
        sides = {rules.digest: runnable(rules) for rules in cohort.sides}  # Sides with equal rules share weights.
        for learner, numbers in cohort.shares(plan):
            name = f"{stage}, learner {learner + 1} of {cohort.count}" if cohort.count > 1 else stage
            if cohort.may_give_up and study.is_past_any_verdict:
                study.gave_up = True
                return
            weights: dict[str, Weights] = {}
            seed, progress = seed_for(plan.seed, f"learner {learner}"), partial(self.progress, f"{name}: training")
            for digest, rules in sides.items():
                if not self.stop.is_set():
                    how = rules, plan.players, cohort.adapting_budget, seed, start
                    weights[digest] = train(*how, jobs=self.jobs, stop=self.stop, progress=progress).weights
            if self.stop.is_set():
                return
            for side in study.sides:
                value = value_table(weights.get(side.rules.digest, start), side.played, plan.players)
                side.plan = replace(side.plan, value=value)
            study.play(crew, self.stop, partial(self.progress, name), readers, numbers, learner)

    def _base_learner(self, rules: Rules, players: int, budget: Budget) -> Learner:
        from tablerules.lab.learning.learners import learner_for

        key = rules.digest, players, budget
        if key not in self._learners and self.trainer is not None:
            self.progress("", 0, 0)
            self._learners[key] = self.trainer(rules, players, budget)
        elif key not in self._learners:
            progress = partial(self.progress, "Training")
            trained = learner_for(rules, players, budget, jobs=self.jobs, stop=self.stop, progress=progress)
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
        return self.trained or self._base_learner(rules, players, Cohort.one(rules).base_budget)
