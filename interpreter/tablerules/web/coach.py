"""Trains the `learned` bots of the game on the table, while its people may already move."""

from __future__ import annotations

import asyncio
import threading

from tablerules.play.match import Match
from tablerules.source.diagnostics import RulesetError


class Coach:
    """`stop` ends the training early; the bots then play with what they have learned."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.stop = threading.Event()
        self.progress = (0, 0)  # How much is done, and the whole.
        self.finished = asyncio.Event()
        self._error: RulesetError | None = None

    async def train(self) -> None:
        try:
            await asyncio.to_thread(self._train)
        except RulesetError as error:
            self._error = error
        finally:
            self.finished.set()

    async def ready(self) -> None:
        """Raises RulesetError if the rules could not be trained on."""
        await self.finished.wait()
        if self._error is not None:
            raise self._error

    def _train(self) -> None:
        from tablerules.lab.learning.learners import learner_for
        from tablerules.lab.learning.tables import value_table

        def note(done: int, total: int) -> None:
            self.progress = done, total

        rules, players = self.match.rules, len(self.match.seats)
        trained = learner_for(rules, players, stop=self.stop, progress=note)
        self.match.value = value_table(trained.learner.weights, rules, players)
        self.match.imagined += [trained.fault] if trained.fault else []
