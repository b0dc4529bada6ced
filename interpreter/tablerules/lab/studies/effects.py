"""What each action and each use of a component is worth, from games in which seats are pushed at random.

A push is an instrument: it changes how often a seat takes its target, and by lot. So across the three arms (pushed
away, left alone, pushed toward), the slope of wins over takings is the worth of one more taking, whoever is ahead.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tablerules.engine.bulk.batch import Batch
from tablerules.engine.bulk.pushes import PushTarget
from tablerules.kernel import pushes
from tablerules.lab.runs.tally import WHOLE_WIN, Endings, rows_of
from tablerules.lab.studies.statistics import NORMAL_REACH, holm, two_sided

ERROR_RATE = 0.03  # That an audit calls anything strong or weak which is not.
LEAST_EFFECT = 0.05  # Of a win, from all the takings that a push makes or prevents. Less gets no verdict.
_FEWEST_PUSHED = 10  # Players, each way.
_LEAST_SWAY = 0.2  # Takings a game. If a push makes less difference, players have no real choice.
_MOST_CHANCE = 0.2
_PUSHED_SHARE, _FEWEST_PUSHED_DECISIONS = 0.15, 2.0  # Of a seat's decisions, how many may be forced.


@dataclass(frozen=True)
class Worth:
    """`effect` is the share of a win that one taking gains, beyond what it would for the typical peer."""

    target: PushTarget
    effect: float
    error: float
    offered: float  # The share of players to whom it was offered.
    taken: float  # The share of those who took it, when left alone.
    sway: float  # How many more times a player pushed toward it took it than one pushed away.
    verdict: Literal["strong", "weak", "unclear"] = "unclear"
    is_main: bool = True  # Whether this is the use of the component that most players are offered.

    @property
    def is_tested(self) -> bool:
        return math.isfinite(self.error)

    @property
    def low(self) -> float:
        return max(self.effect - NORMAL_REACH * self.error, -1.0)

    @property
    def high(self) -> float:
        return min(self.effect + NORMAL_REACH * self.error, 1.0)


class PushSums:
    """Sums over the players to whom a target was offered, by arm and target."""

    def __init__(self, targets: Sequence[PushTarget], columns: slice) -> None:
        self._targets, self._columns = targets, columns
        self._seats = 0
        self._players, self._wins, self._squares, self._offers, self._takings, self._takers = np.zeros(
            (6, 3, len(targets)), np.int64
        )

    def add(self, batches: Sequence[Batch]) -> None:
        """A game that did not finish is a win for nobody. To leave it out would hide a push that causes it."""
        (batch,) = batches
        rows, players = rows_of(batch), batch.shape.players
        wins = Endings(batch.shape, rows.T).wins.T[:, None, :]
        words = rows[:, self._columns].reshape(len(rows), len(self._targets), players, pushes.PUSH_WORDS)
        offers, takings = words[..., pushes.PUSH_OFFERED], words[..., pushes.PUSH_TAKEN]
        self._seats += len(rows) * players
        for arm in range(3):
            within = (offers > 0) & (np.sign(words[..., pushes.PUSH_FORCE]) == arm - 1)
            for sums, terms in (
                (self._players, 1),
                (self._wins, wins),
                (self._squares, wins**2),
                (self._offers, offers),
                (self._takings, takings),
                (self._takers, takings > 0),
            ):
                sums[arm] += (within * terms).sum(axis=(0, 2), dtype=np.int64)

    def chances(self, decisions: float) -> list[float]:
        """From games without pushes: how often to push at each target, for seats that make so many decisions a game.

        Many pushes would make play random. So they go where they disturb least and are needed most: to targets that
        are offered to few players, and few times.
        """
        players = np.maximum(self._players.sum(axis=0), 1)
        offers = np.maximum(self._offers.sum(axis=0), 1) / max(self._seats, 1)
        need = players / max(self._seats, 1) / offers**2
        allowed = max(_PUSHED_SHARE * decisions, _FEWEST_PUSHED_DECISIONS)
        scale = 100.0
        while (np.minimum(scale * need, _MOST_CHANCE) * offers).sum() > allowed:
            scale *= 0.95
        chances: list[float] = np.minimum(scale * need, _MOST_CHANCE).tolist()
        return chances

    def worths(self) -> list[Worth]:
        """Of every target that was offered, strongest first."""
        offered = [self._slope(place) for place in np.flatnonzero(self._players.sum(axis=0)).tolist()]
        families: dict[tuple[str, str], list[Worth]] = {}
        for one in offered:
            if one.is_tested:
                families.setdefault((one.target.kind, one.target.use), []).append(one)
        tested = [one for peers in families.values() if len(peers) > 1 for one in _against_typical(peers)]
        chances = holm([two_sided(one.effect / one.error) for one in tested])
        judged = {one.target: _judged(one, chance) for one, chance in zip(tested, chances, strict=True)}
        main_uses = {one.target[:2]: one.target.use for one in sorted(offered, key=lambda one: one.offered)}
        found = [
            replace(
                judged.get(one.target) or replace(one, effect=0.0, error=math.inf),
                is_main=main_uses[one.target[:2]] == one.target.use,
            )
            for one in offered
        ]
        return sorted(found, key=lambda one: -one.effect)

    def _slope(self, place: int) -> Worth:
        players, wins = self._players[:, place], self._wins[:, place] / WHOLE_WIN
        everyone, takings = int(players.sum()), self._takings[:, place] / np.maximum(players, 1)
        taken, sway = float(self._takers[1, place] / max(players[1], 1)), float(takings[2] - takings[0])
        untested = Worth(self._targets[place], 0.0, math.inf, everyone / self._seats, taken, sway)
        if min(players[0], players[2]) < _FEWEST_PUSHED or sway < _LEAST_SWAY:
            return untested
        doses = takings - players @ takings / everyone
        spread = players @ doses**2
        # One imagined player who is off by a whole win keeps a result that never varied from looking certain.
        variance = (self._squares[:, place].sum() / WHOLE_WIN**2 - wins.sum() ** 2 / everyone + 1) / everyone
        return replace(untested, effect=float(doses @ wins / spread), error=math.sqrt(variance / spread))


def _judged(one: Worth, chance: float) -> Worth:
    if chance < ERROR_RATE and abs(one.effect) * one.sway >= LEAST_EFFECT:
        one = replace(one, verdict="strong" if one.effect > 0 else "weak")
    return replace(one, effect=min(max(one.effect, -1.0), 1.0))


def _against_typical(peers: Sequence[Worth]) -> list[Worth]:
    """The typical one is the median, so that one broken card does not make all the others weak."""
    typical = float(np.median([one.effect for one in peers]))
    doubt = math.sqrt(math.pi / 2 * len(peers)) / sum(1 / one.error for one in peers)
    return [replace(one, effect=one.effect - typical, error=math.hypot(one.error, doubt)) for one in peers]
