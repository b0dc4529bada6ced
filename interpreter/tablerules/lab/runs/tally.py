"""Sums the outcomes of games as they arrive, in constant memory. All sums are integers, so they are exact."""

from __future__ import annotations

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablerules.engine.bulk.batch import Batch, Outcome
from tablerules.engine.bulk.measuring import RowShape
from tablerules.kernel import memory
from tablerules.kernel.scores import WON, worth_of_win
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

WHOLE_WIN = 27_720  # Divides evenly among up to 12 winners.
SEATS_IN = np.array([seats.bit_count() for seats in range(memory.EVERYONE + 1)])  # By set of seats.

Numbers = NDArray[np.int64]


def rows_of(batch: Batch) -> NDArray[np.int32]:
    return np.frombuffer(batch.data, np.int32).reshape(len(batch), batch.shape.words)


@cache
def _worths(in_teams: bool) -> Numbers:
    return np.array([worth_of_win(winners, in_teams) * WHOLE_WIN // WON for winners in range(len(SEATS_IN))])


class Endings:
    """How some games ended, from their columns. Each array has a column for each game, and some a row for each seat."""

    def __init__(self, shape: RowShape, columns: NDArray[np.int32]) -> None:
        seats, columns = np.array(shape.seats)[:, None], np.ascontiguousarray(columns[: shape.past_scores])
        self.columns = columns  # up to the end of the score sheet
        self.finished = columns[memory.OUTCOME_STATUS] == memory.FINISHED
        self.winners = columns[memory.OUTCOME_WINNERS] * self.finished
        self.worth = _worths(shape.has_teams)[self.winners]  # Each winner's part of WHOLE_WIN.
        self.won = self.winners >> seats & 1 == 1
        self.wins = self.won * self.worth
        self.totals = columns[shape.totals].astype(np.int64)
        self.teams = columns[shape.teams] if shape.has_teams else np.broadcast_to(seats, self.won.shape)
        self.cooperative = self.finished & shape.has_teams & (self.teams == self.teams[0]).all(axis=0)
        # The first winner with the most points. Who wins is hard to predict, so products are faster than `np.where`.
        ranks = ((self.totals - memory.NONE) * self.won << 4 | 16 - seats).max(axis=0)
        best = seats == 16 - (ranks & 15)
        rivals = self.teams != (self.teams * best).sum(axis=0)
        self.tied = (self.won & rivals).any(axis=0)
        self.winning_score = (self.totals * best).sum(axis=0)
        self.has_margin = (self.winners != 0) & rivals.any(axis=0)
        distances = np.abs(self.totals - self.winning_score) + ~rivals * np.int64(1 << 40)
        self.margin = distances.min(axis=0) * self.has_margin


@dataclass
class FaultCount:
    """One fault in the rules: how many games met it, and the shortest of them."""

    diagnostic: Diagnostic
    shortest: Outcome
    games: int = 1


class _Failures:
    def __init__(self) -> None:
        self._found: dict[tuple[Position, str], FaultCount] = {}

    def add(self, batch: Batch, faults: dict[int, Diagnostic]) -> None:
        for number, fault in faults.items():
            outcome = batch.outcome(number)
            known = self._found.setdefault((fault.position, fault.code), FaultCount(fault, outcome, 0))
            known.games += 1
            if outcome.decisions < known.shortest.decisions:
                known.diagnostic, known.shortest = fault, outcome

    def commonest_first(self) -> list[FaultCount]:
        return sorted(self._found.values(), key=lambda failure: (-failure.games, failure.diagnostic.position))


class Tally:
    """The counts and means of a run. Add games in their order, since the digest depends on it.

    Shares and means are over finished games alone, and are None if there is none.
    """

    def __init__(self, players: int, moves_given: int = 0) -> None:
        """`moves_given` were made before each game's starting position, and so are not counted as decisions."""
        self._moves_given = moves_given
        self.seats = range(1, players + 1)
        self.finished = self.capped = self.errors = self.no_winner = self.ties = self.decisions = 0
        self.first_capped: Outcome | None = None
        self._rounds = self._cooperative = 0
        self._wins: Counter[int] = Counter()
        self._scores: Counter[int] = Counter()
        self._categories: dict[str, Counter[int]] = {}
        self._failures, self._imagined, self._unmeasured = _Failures(), _Failures(), _Failures()
        self._rows_hash, self._faults_hash = hashlib.sha256(), hashlib.sha256()

    def add(self, batch: Batch, endings: Endings | None = None) -> None:
        shape, endings = batch.shape, endings or Endings(batch.shape, rows_of(batch).T)
        columns = endings.columns
        # No path or position goes into the digest, so it is the same wherever the ruleset lies.
        self._rows_hash.update(rows_of(batch)[:, : shape.past_scores].astype("<i4", order="C").data)
        self._faults_hash.update("".join(f"{n} {fault.code}\n" for n, fault in batch.errors.items()).encode())
        self.decisions += int(columns[memory.OUTCOME_DECISIONS].sum(dtype=np.int64)) - self._moves_given * len(batch)
        self.errors += len(batch.errors)
        self._failures.add(batch, batch.errors)
        self._imagined.add(batch, batch.imagined)
        self._unmeasured.add(batch, batch.unmeasured)
        capped = np.flatnonzero(columns[memory.OUTCOME_STATUS] == memory.CAPPED)
        self.capped += len(capped)
        if len(capped) and self.first_capped is None:
            self.first_capped = batch.outcome(batch.first + int(capped[0]))

        sums = (columns * endings.finished).sum(axis=1, dtype=np.int64).tolist()
        self.finished += int(np.count_nonzero(endings.finished))
        self._rounds += sums[memory.OUTCOME_ROUNDS]
        self.no_winner += int((endings.finished & (endings.winners == 0)).sum())
        self.ties += int(endings.tied.sum())
        self._cooperative += int(endings.cooperative.sum())
        for seat, wins in zip(self.seats, endings.wins.sum(axis=1).tolist(), strict=True):
            self._wins[seat] += wins
            self._scores[seat] += sums[shape.total(seat)]
            for name, points in zip(shape.categories, sums[shape.points(seat)], strict=True):
                self._categories.setdefault(name, Counter())[seat] += points

    @property
    def games(self) -> int:
        return self.finished + self.capped + self.errors

    @property
    def cooperative(self) -> bool:
        """Whether the players were all of one team in every finished game."""
        return self._cooperative == self.finished > 0

    @property
    def failures(self) -> list[FaultCount]:
        """The faults that stopped games."""
        return self._failures.commonest_first()

    @property
    def imagined(self) -> list[FaultCount]:
        """The faults that bots met in thinking ahead."""
        return self._imagined.commonest_first()

    @property
    def unmeasured(self) -> list[FaultCount]:
        """The faults in the designer's measures and groups."""
        return self._unmeasured.commonest_first()

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._rows_hash.digest() + self._faults_hash.digest()).hexdigest()

    @property
    def win_share(self) -> list[float | None]:
        return [self._mean(self._wins[seat], WHOLE_WIN) for seat in self.seats]

    @property
    def mean_score(self) -> list[float | None]:
        return [self._mean(self._scores[seat]) for seat in self.seats]

    @property
    def mean_categories(self) -> dict[str, list[float | None]]:
        return {name: [self._mean(sums[seat]) for seat in self.seats] for name, sums in self._categories.items()}

    @property
    def mean_rounds(self) -> float | None:
        return self._mean(self._rounds)

    def _mean(self, total: int, unit: int = 1) -> float | None:
        return total / (unit * self.finished) if self.finished else None

    def to_json(self) -> dict[str, Any]:
        counts = ("games", "finished", "capped", "errors", "no_winner", "ties", "decisions", "cooperative")
        means = ("win_share", "mean_score", "mean_categories", "mean_rounds")
        return {name: getattr(self, name) for name in (*counts, *means, "digest")}
