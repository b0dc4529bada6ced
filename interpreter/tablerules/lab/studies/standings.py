"""Who beats whom: the standing of a pair, and what a table of them shows."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tablerules.lab.runs.tally import Endings
from tablerules.lab.studies.study import MOST_UNFINISHED

_One = TypeVar("_One")


@dataclass(frozen=True)
class Standing:
    """The share of the wins that `first` took from `second`. None where too few deals were finished."""

    first: str
    second: str
    games: int
    unfinished: int
    share: float | None = None
    low: float | None = None
    high: float | None = None
    chance: float = 1.0  # That luck alone gives a share so far from even.
    winner: str | None = None  # Only if that is clear.

    @property
    def is_withheld(self) -> bool:
        return self.unfinished > MOST_UNFINISHED * self.games

    def seen_by(self, name: str) -> Standing:
        if name == self.first:
            return self
        share, low, high = (None if value is None else 1 - value for value in (self.share, self.high, self.low))
        return replace(self, first=self.second, second=self.first, share=share, low=low, high=high)


@dataclass(frozen=True)
class Results:
    entrants: Sequence[str]
    standings: Sequence[Standing]

    def of(self, name: str) -> dict[str, Standing]:
        """An entrant's standing against each of the others."""
        own = (one.seen_by(name) for one in self.standings if name in (one.first, one.second))
        return {one.second: one for one in own}

    def beaten_by(self, name: str) -> list[str]:
        return [other for other, one in self.of(name).items() if one.winner == name]

    def mean_share(self, name: str) -> float | None:
        shares = [one.share for one in self.of(name).values() if one.share is not None]
        return sum(shares) / len(shares) if shares else None

    @property
    def ranked(self) -> list[str]:
        return sorted(self.entrants, key=lambda name: (-len(self.beaten_by(name)), -(self.mean_share(name) or 0)))

    @property
    def dominant(self) -> str | None:
        return next((name for name in self.entrants if len(self.beaten_by(name)) == len(self.entrants) - 1), None)

    @property
    def unbeaten(self) -> list[str]:
        return [name for name in self.ranked if all(one.winner in (None, name) for one in self.of(name).values())]

    @property
    def circle(self) -> list[str]:
        return shortest_circle(self.ranked, self.beaten_by)


def shortest_circle(ranked: Sequence[_One], beaten_by: Callable[[_One], Iterable[_One]]) -> list[_One]:
    """Some of which each beats the next, and the last the first; or none.

    It is the shortest circle through the first that is in any, found by breadth-first search.
    """
    for start in ranked:
        paths, reached = deque([[start]]), {start}
        while paths:
            path = paths.popleft()
            for beaten in beaten_by(path[-1]):
                if beaten == start and len(path) > 2:
                    return path
                if beaten not in reached:
                    reached.add(beaten)
                    paths.append([*path, beaten])
    return []


def shares_of(endings: Endings, seats: NDArray[np.bool_], drawn: float = 0.0) -> NDArray[np.float64]:
    """The part of each game's win that went to these seats: `drawn` if nobody won, and NaN if it did not finish."""
    winners = endings.won.sum(axis=0)
    shares = np.where(winners > 0, (endings.won & seats).sum(axis=0) / np.maximum(winners, 1), drawn)
    return np.where(endings.finished, shares, np.nan)
