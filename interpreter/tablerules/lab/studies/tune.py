"""Searches for the least change to the knobs that meets some goals.

Optuna proposes trials, each played briefly on the same seeds. The best are played again at length, with their
neighbours, on other seeds. The winner is then confirmed on seeds that no choice has rested on.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import ModuleType

from tablerules.engine.rules import Rules, house_rules
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.lab.studies.goals import Shot, confirmed, parse_goal, shot_of
from tablerules.lab.studies.knobs import Knobs, Tuned
from tablerules.lab.studies.steering import try_unused_options
from tablerules.lab.studies.study import Study, seed_for, sides_of
from tablerules.lab.studies.venue import Venue
from tablerules.source.diagnostics import RulesetError
from tablerules.source.extras import install_command

TRIALS = 24
LONGER = 8  # Games of a finalist, and of the confirmation, for each of a trial.
_MOST_FINALISTS = 8
# Small changes are preferred: moving one setting across its whole range counts like missing the goals by this much.
_CHANGE_COST = 0.01


class MissingExtra(Exception):
    """The message is for the user."""


def _optuna() -> ModuleType:
    try:
        import optuna
    except ImportError:
        raise MissingExtra(f"tune needs Optuna; install it with: {install_command('tune')}") from None
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    return optuna


class Tuning:
    """A search, from its trials to its confirmation. `plan` is that of one trial.

    Raises ValueError, in words for the user, for a goal that no run could judge, and MissingExtra without Optuna.
    """

    def __init__(self, knobs: Knobs, goals: Sequence[str], plan: RunPlan, trials: int = TRIALS, name: str = "") -> None:
        self.name = name or house_rules(knobs.rules) or "the base game"
        self._optuna = _optuna()
        self.knobs, self.plan, self._most_trials = knobs, plan, trials
        unplayed = self._study(knobs.rules, plan)
        self.goals = [parse_goal(goal, unplayed) for goal in goals]
        self.measures = unplayed.catalogue.measures
        self.trials: dict[Tuned, Shot] = {}
        self.finalists: dict[Tuned, Shot] = {}
        self.confirmation: Study | None = None  # The rules as they were and, if that is another side, the winner.
        self.partial = True

    @property
    def choices(self) -> int:
        return math.prod(len(knob.values) for knob in self.knobs.listed)

    @property
    def best(self) -> Tuned | None:
        """None until some trial has been played."""
        return self._choose(self.finalists or self.trials) if self.trials else None

    @property
    def checked(self) -> list[CheckedLimit]:
        return confirmed(self.goals, self.confirmation) if self.confirmation else []

    @property
    def met(self) -> bool:
        return not self.partial and bool(self.checked) and all(one.met for one in self.checked)

    def run(self, venue: Venue) -> None:
        """A stop keeps the trials that are done. Raises RulesetError if no values tried go together."""
        for tuned in self._proposals():
            stage = f"Trial {len(self.trials) + 1} of {min(self._most_trials, self.choices)}"
            if not self._try(venue, stage, tuned, self.plan, self.trials):
                return
        plan = self._longer("finals")
        while (next_one := self._next_finalist()) and len(self.finalists) < _MOST_FINALISTS:
            if not self._try(venue, f"Finalist {len(self.finalists) + 1}", next_one, plan, self.finalists):
                return
        base, best, plan = self.knobs.rules, self._choose(self.finalists), self._longer("confirmation")
        named = [(self.name, base, plan)]
        if self.knobs.changed(best):
            named.append((self.knobs.words(best), self.knobs.rules_with(best), plan))
        study = self.confirmation = Study(sides_of(named))
        venue.play(study, "Confirming", Cohort.several(study.sides, self.plan.games))
        try_unused_options(study, venue)
        self.partial = study.partial

    def _longer(self, purpose: str) -> RunPlan:
        return replace(self.plan, seed=seed_for(self.plan.seed, purpose), games=self.plan.games * LONGER)

    def _study(self, rules: Rules, plan: RunPlan) -> Study:
        return Study(sides_of([("", rules, plan)]))

    def _try(self, venue: Venue, stage: str, tuned: Tuned, plan: RunPlan, shots: dict[Tuned, Shot]) -> bool:
        """Plays these values and enters the result in `shots`. Returns False if the venue was stopped."""
        try:
            rules = self.knobs.rules_with(tuned)
        except RulesetError:
            rules = None
        if rules is None or plan.players not in rules.players:
            shots[tuned] = Shot((None,) * len(self.goals))
            return True
        study = self._study(rules, plan)
        venue.play(study, stage, Cohort.adapted(self.knobs.rules, study.sides[0], self.plan.games))
        if not study.partial:
            shots[tuned] = shot_of(self.goals, study)
        return not study.partial

    def _proposals(self) -> Iterator[Tuned]:
        """The values to try, starting with the least change. The caller enters each in `trials` before the next."""
        knobs, optuna = self.knobs.listed, self._optuna
        if self.choices <= self._most_trials:
            yield from sorted(itertools.product(*(knob.values for knob in knobs)), key=self.knobs.change)
            return
        sampler = optuna.samplers.TPESampler(seed=self.plan.seed % 2**32, n_startup_trials=self._most_trials // 3)
        search = optuna.create_study(sampler=sampler)
        space = {
            knob.name: optuna.distributions.IntDistribution(knob.values[0], knob.values[-1])
            if isinstance(knob.values, range)
            else optuna.distributions.CategoricalDistribution(knob.values)
            for knob in knobs
        }
        search.enqueue_trial({k.name: k.present for k in knobs if k.present is not None and k.present in k.values})
        for _ in range(10 * self._most_trials):  # Optuna may repeat itself, which costs no games.
            trial = search.ask(space)
            tuned = tuple(trial.params[knob.name] for knob in knobs)
            if tuned not in self.trials:
                yield tuned
            search.tell(trial, self.trials[tuned].miss + _CHANGE_COST * self.knobs.change(tuned))
            if len(self.trials) == self._most_trials:
                return

    def _choose(self, shots: Mapping[Tuned, Shot]) -> Tuned:
        """The least change that meets the goals.

        If none does, it is the least among those that miss by no more than the smallest miss and half of its noise.
        """
        nearest = min(shots.values(), key=lambda shot: shot.miss)
        equals = [tuned for tuned, shot in shots.items() if shot.hits]
        equals = equals or [tuned for tuned, shot in shots.items() if shot.miss <= nearest.miss + nearest.noise / 2]
        return min(equals, key=lambda tuned: (self.knobs.change(tuned), shots[tuned].miss))

    def _next_finalist(self) -> Tuned | None:
        """The next values to play at length, or None if there are no more.

        The two best trials come first, and then the neighbours of the leading finalist. Once that one meets the goals,
        only neighbours that change less are worth playing.
        """
        wanted = [min(self.trials, key=lambda tuned: self.trials[tuned].miss), self._choose(self.trials)]
        if self.finalists:
            leader, change = self._choose(self.finalists), self.knobs.change
            near = [
                (*leader[:place], value, *leader[place + 1 :])
                for place, knob in enumerate(self.knobs.listed)
                for value in knob.near(leader[place])
            ]
            near = [tuned for tuned in near if not self.finalists[leader].hits or change(tuned) < change(leader)]
            wanted += sorted((tuned for tuned in near if not self._is_out(tuned, leader)), key=change)
        return next((tuned for tuned in wanted if tuned not in self.finalists), None)

    def _is_out(self, tuned: Tuned, leader: Tuned) -> bool:
        """Whether its trial missed by more than the leader does, even allowing for three times its noise."""
        shot = self.trials.get(tuned)
        return shot is not None and shot.miss - 3 * shot.noise > self.finalists[leader].miss
