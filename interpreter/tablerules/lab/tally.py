"""Sums the outcomes of games as they arrive, in constant memory. All sums are integers, so they are exact."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tablerules.engine.batch import Outcome
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

_WHOLE_WIN = 840  # Divides evenly among up to 8 winners.


@dataclass
class Failure:
    """One fault in the rules: how many games it stopped, and the shortest of them."""

    diagnostic: Diagnostic
    shortest: Outcome
    games: int = 1


class Tally:
    """Shares and means are over finished games alone, and None if there is none. Add games in their order."""

    def __init__(self, players: int, moves_given: int = 0) -> None:
        """`moves_given` were made before each game's starting position, and so are not counted as decisions."""
        self._moves_given = moves_given
        self.seats = range(1, players + 1)
        self.finished = self.capped = self.errors = self.no_winner = self.ties = self.decisions = 0
        self.first_capped: Outcome | None = None
        self._rounds = 0
        self._wins = dict.fromkeys(self.seats, 0)
        self._scores = dict.fromkeys(self.seats, 0)
        self._categories: dict[int, dict[str, int]] = {seat: {} for seat in self.seats}
        self._failures: dict[tuple[Position, str], Failure] = {}
        self._digest = hashlib.sha256()

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self._digest.update(_fingerprint(outcome).encode())
            self.decisions += outcome.decisions - self._moves_given
            if outcome.status == "finished":
                self._add_finished(outcome)
            elif outcome.error is not None:
                self._add_failure(outcome, outcome.error)
            else:
                self.capped += 1
                self.first_capped = self.first_capped or outcome

    def _add_finished(self, outcome: Outcome) -> None:
        self.finished += 1
        self._rounds += outcome.rounds
        self.no_winner += not outcome.winners
        self.ties += len(outcome.winners) > 1
        for seat in outcome.winners:
            self._wins[seat] += _WHOLE_WIN // len(outcome.winners)
        for seat, score in outcome.scores.items():
            self._scores[seat] += score
        for seat, categories in outcome.categories.items():
            sums = self._categories[seat]
            for name, points in categories.items():
                sums[name] = sums.get(name, 0) + points

    def _add_failure(self, outcome: Outcome, error: Diagnostic) -> None:
        self.errors += 1
        key = (error.position, error.code)
        known = self._failures.get(key)
        if known is None:
            self._failures[key] = Failure(error, outcome)
            return
        known.games += 1
        if outcome.decisions < known.shortest.decisions:
            known.diagnostic, known.shortest = error, outcome

    @property
    def games(self) -> int:
        return self.finished + self.capped + self.errors

    @property
    def failures(self) -> list[Failure]:
        """The commonest first."""
        return sorted(self._failures.values(), key=lambda failure: (-failure.games, failure.diagnostic.position))

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    @property
    def win_share(self) -> list[float | None]:
        return [self._mean(self._wins[seat], _WHOLE_WIN) for seat in self.seats]

    @property
    def mean_score(self) -> list[float | None]:
        return [self._mean(self._scores[seat]) for seat in self.seats]

    @property
    def mean_categories(self) -> dict[str, list[float | None]]:
        return {name: [self._mean(self._categories[seat][name]) for seat in self.seats] for name in self._categories[1]}

    @property
    def mean_rounds(self) -> float | None:
        return self._mean(self._rounds)

    def _mean(self, total: int, unit: int = 1) -> float | None:
        return total / (unit * self.finished) if self.finished else None

    def to_json(self) -> dict[str, Any]:
        counts = ("games", "finished", "capped", "errors", "no_winner", "ties", "decisions")
        means = ("win_share", "mean_score", "mean_categories", "mean_rounds")
        return {name: getattr(self, name) for name in (*counts, *means, "digest")}


def _fingerprint(outcome: Outcome) -> str:
    """What the digest knows of a game. It holds no path or position, so it is the same wherever the ruleset lies."""
    head = f"{outcome.number} {outcome.seed} {outcome.status} {outcome.decisions}"
    if outcome.error is not None:
        return f"{head} {outcome.error.code}\n"
    return f"{head} {outcome.rounds} {list(outcome.winners)} {list(outcome.scores.values())}\n"
