"""What a player takes, game by game: how two players' habits differ, and which bans would hold one to its own."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

_NOTABLE = 0.25  # takings a game. A smaller gap between two players is no difference of plan.
_FAR_MORE, _MORE = 3.0, 1.25  # times as often
_SHUNNED = 0.25  # of what a lot would take
_FEWEST_GAMES, _FEWEST_CHANCES = 30, 8  # on which to call a choice shunned
_CLEAR = 2.6  # standard errors


@dataclass(frozen=True)
class Habits:
    """One player's games against one rival. The first two arrays are by game and choice."""

    taken: Floats
    by_lot: Floats  # how often a player who drew lots would have taken it
    shares: Floats  # of the win; NaN for a game that did not finish
    scores: NDArray[np.int64]  # by game and seat

    @property
    def usual(self) -> Floats:
        """How often it takes each choice in a game."""
        means: Floats = self.taken.mean(axis=0)
        return means

    @property
    def unfinished(self) -> float:
        return float(np.isnan(self.shares).mean())

    @property
    def share(self) -> float:
        return float(np.nan_to_num(self.shares, nan=0.5).mean())

    @property
    def verdict(self) -> int:
        """1 if it clearly beats the rival, -1 if it clearly loses, and otherwise 0."""
        games = len(self.shares)
        error = math.sqrt(float(np.nan_to_num(self.shares, nan=0.5).var()) / games + games**-2)
        return int(np.sign(self.share - 0.5)) if abs(self.share - 0.5) > _CLEAR * error else 0

    def ends_as(self, other: Habits) -> bool:
        """Whether nearly all of the deals that both played came to the very same scores and winners."""
        games = min(len(self.shares), len(other.shares))
        same = (self.scores[:games] == other.scores[:games]).all(axis=1) & (self.shares[:games] == other.shares[:games])
        return bool(same.mean() > 0.8)

    def favourites(self) -> list[int]:
        """The choices that it often makes, starting with the one that it takes most beyond what a lot would."""
        keenness = self.taken.sum(axis=0) / np.maximum(self.by_lot.sum(axis=0), 1)
        return [int(choice) for choice in np.argsort(-keenness, kind="stable") if self.usual[choice] >= _NOTABLE]

    def shunned(self, familiar: Floats | None = None) -> frozenset[int]:
        """The choices to ban, so that it keeps to one of the ways in which it played these games.

        A player who takes rock in some games and paper in others is following two plans. So wherever choices exclude
        each other, only the games with one of them count: the one that won most, or one that is `familiar` from another
        player's usual takings and did about as well. What it then shuns in those games is banned.
        """
        taken, by_lot, shares = self.taken, self.by_lot, np.nan_to_num(self.shares)
        while rivals := _exclusive_choices(taken > 0):
            games = {choice: taken[:, choice] > 0 for choice in rivals}
            best = max(rivals, key=lambda choice: float((shares[games[choice]] + 0.1).sum()))
            enough = float(shares[games[best]].mean()) - 0.15
            known = (one for one in rivals if familiar is not None and familiar[one] >= 0.5)
            kept = games[next((one for one in known if shares[games[one]].mean() >= enough), best)]
            if kept.sum() < _FEWEST_GAMES:
                break
            taken, by_lot, shares = taken[kept], by_lot[kept], shares[kept]
        chances = by_lot.sum(axis=0)
        is_rare = (taken.sum(axis=0) < _SHUNNED * chances) & (taken.mean(axis=0) < 3 * _NOTABLE)
        return frozenset(np.flatnonzero(is_rare & (chances >= _FEWEST_CHANCES)).tolist())


def _exclusive_choices(is_taken: NDArray[np.bool_]) -> list[int]:
    """The commonest choice that others seldom share a game with, and those others; or none."""
    shares = is_taken.mean(axis=0)
    varying = [choice for choice in np.argsort(-shares, kind="stable").tolist() if 0.08 <= shares[choice] <= 0.92]
    for choice in varying:
        beside = is_taken[is_taken[:, choice]][:, varying].mean(axis=0)
        if others := [other for other, share in zip(varying, beside, strict=True) if share < shares[other] / 5]:
            return [choice, *others]
    return []


def far_more(usual: Floats, other: Floats) -> list[int]:
    """The choices that a player with the first usual takings makes far more often than one with the second."""
    return _more(usual, other, _FAR_MORE)


def trades_off(usual: Floats, other: Floats) -> bool:
    """Whether each takes something half as often again as the other does."""
    return bool(_more(usual, other, 1.5) and _more(other, usual, 1.5))


def differ(usual: Floats, other: Floats) -> bool:
    return bool(far_more(usual, other) or far_more(other, usual))


def marks(usual: Floats, typical: Floats) -> tuple[list[int], list[int]]:
    """What a player takes more than a typical one does, and what it takes less; the most telling first."""
    return _more(usual, typical, _MORE), _more(typical, usual, _MORE)


def _more(usual: Floats, other: Floats, times: float) -> list[int]:
    """Gaps are ranked in proportion, so that a choice made once a game can tell as much as one made on every turn."""
    gaps = (usual - other) / (usual + other + 2 * _NOTABLE)
    found = np.flatnonzero((usual - other >= _NOTABLE) & (usual >= times * other))
    return [int(choice) for choice in found[np.argsort(-gaps[found], kind="stable")]]
