"""Trains a learner on a thread of its own, so that people can play while it does."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from tablerules.engine.bot_names import needs_training
from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.parallel import all_cores
from tablerules.play.match import Match
from tablerules.source.diagnostics import Diagnostic, RulesetError

if TYPE_CHECKING:
    from tablerules.lab.learning.weights import Learner

_PAUSE = 1.0  # Seconds before training starts. The table is drawn first, and a game that is left at once costs nothing.


class _Dismissed(Exception):
    """The coach was stopped before it had begun."""


class Coach:
    """Starts at once to get the default learner for some rules, from the cache or by training, unless one is `given`.

    Any thread may read its attributes. Setting `stop` ends a training early. The learner is then what it has come to,
    and the cache keeps that for the next training to go on from.
    """

    def __init__(self, rules: Rules, players: int, given: Learner | None = None) -> None:
        self.rules, self.players = rules, players
        self.stop = threading.Event()
        self.progress = 0.0  # From 0 to 1.
        self.learner = given
        self.value: bytes | None = None  # What that learner plays by.
        self.was_cut_short = False  # Whether its training was stopped.
        self.error: RulesetError | None = None  # Why the rules could not be trained on.
        self._fault: Diagnostic | None = None  # The first that a game of training met.
        self._has_looked, self._has_finished = threading.Event(), threading.Event()
        threading.Thread(target=self._run).start()

    @property
    def is_finished(self) -> bool:
        return self._has_finished.is_set()

    def is_training(self) -> bool:
        """Waits until it is known whether the cache has the learner, which takes a second or two at first."""
        self._has_looked.wait()
        return not self.is_finished

    def prepare(self, match: Match) -> None:
        """To be called before each bot's move, so that `learned` takes its seat as soon as it is ready.

        People are not kept waiting: until then a beginner moves for it. In a game among bots this waits, and raises
        RulesetError if the rules could not be trained on.
        """
        seat = match.game.player
        if match.value or seat is None or not needs_training([match.seats[seat - 1]], match.rules):
            return
        (self._has_looked if match.humans else self._has_finished).wait()
        if self.error is not None and not match.humans:
            raise self.error
        match.value = self.value
        if self._fault is not None and self._fault not in match.imagined:
            match.imagined.append(self._fault)

    def wait(self) -> None:
        self._has_finished.wait()

    def dismiss(self) -> None:
        """Stops, and waits until the cache has what was learned."""
        self.stop.set()
        self.wait()

    def _run(self) -> None:
        try:
            with suppress(_Dismissed):
                self._train()
        except RulesetError as error:
            self.error, self._fault = error, error.diagnostics[0]
        finally:
            self._has_finished.set()
            self._has_looked.set()

    def _train(self) -> None:
        from tablerules.lab.learning.learners import learner_for
        from tablerules.lab.learning.tables import value_table

        def starting(_resumed: bool) -> None:
            self._has_looked.set()
            if self.stop.wait(_PAUSE):
                raise _Dismissed

        def note(done: int, whole: int) -> None:
            self.progress = done / whole

        if self.learner is None:
            jobs = max(all_cores() - 1, 1)  # One core is left for the game.
            found = learner_for(self.rules, self.players, jobs=jobs, stop=self.stop, progress=note, starting=starting)
            self.learner, self._fault, self.was_cut_short = found.learner, found.fault, found.partial
        self.value = value_table(self.learner.weights, self.rules, self.players)
