"""What it costs a player never to take a card or an action, and to take it whenever they can.

This is a randomised trial with three arms for each target: seats that are banned from it for a whole game, seats that
are left alone, and seats that are steered to it. The lot is drawn when the target is first offered, so the arms are
alike until then, whoever is ahead. Many targets are tried in the same games, each by its own lot (a factorial design).
peers.py gives the verdicts.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.engine.bulk.batch import Batch
from tablerules.engine.bulk.pushes import Chances, PushTarget
from tablerules.kernel import pushes
from tablerules.kernel.bots.constants import TRAINING_STEPS
from tablerules.lab.runs.tally import WHOLE_WIN, Endings, rows_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.statistics import NORMAL_REACH

if TYPE_CHECKING:
    from tablerules.lab.studies.study import Study

_BANNED, _ALONE, _STEERED = range(3)
_PLAYERS, _WINS, _SQUARES, _OFFERS, _TAKINGS, _TAKERS = range(6)
_FEWEST_PLAYERS = 10  # In an arm.
_LEAST_SWAY = 0.2  # Takings a game. If a push makes less difference, players have no real choice.
_MOST_CHANCE = 0.25
_PUSHES_A_SEAT = 0.6  # That disturb its play in full.
_FULL_PUSH, _SLIGHTEST_PUSH = 0.1, 0.05  # A push disturbs in full if it forces this share of a seat's decisions.
_CLOSER = 6  # times as many pushes, for a target that is looked at closely


class Gap(NamedTuple):
    """A difference in the share of wins, with its standard error."""

    value: float
    error: float

    @property
    def low(self) -> float:
        return max(self.value - NORMAL_REACH * self.error, -1.0)

    @property
    def high(self) -> float:
        return min(self.value + NORMAL_REACH * self.error, 1.0)


UNKNOWN = Gap(0.0, math.inf)


@dataclass(frozen=True)
class Worth:
    """All its figures are for the players to whom the target was offered. A Gap is None if too few were pushed."""

    target: PushTarget
    offered: float  # Their share of all players.
    taken: float  # The share of them who took it, when left alone.
    rate: float  # The share of its offers that those took.
    never: Gap | None  # The change in a player's wins, if they never take it.
    always: Gap | None  # And if they take it whenever they can.
    swing: Gap | None  # From never to always. It is also None if a push makes next to no difference to play.
    # The rest is from peers.py.
    typical: tuple[float, float] | None = None  # The `never` and `always` of its peers.
    effect: Gap = UNKNOWN  # How far it stands above them.
    is_needed: bool = False  # Whether that is by the cost of never taking it, and not by the swing.
    verdict: Literal["strong", "weak", "unclear"] = "unclear"
    is_main: bool = True  # Whether this is the use of the component that most players are offered.
    is_staple: bool = False

    @property
    def is_tested(self) -> bool:
        return None not in (self.never, self.always, self.swing)


def pushed_plan(plan: RunPlan) -> RunPlan:
    """A trial needs many games, so learners think only as long as they did in training."""
    return replace(plan, steps=TRAINING_STEPS)


class PushSums:
    """Sums over the players to whom a target was offered.

    Each learner's games in each study are a block, within which the lots are alike. Arms are compared only within
    blocks.
    """

    def __init__(self, targets: Sequence[PushTarget]) -> None:
        self._targets = targets
        self._seats = 0
        self._blocks: dict[tuple[int, int], NDArray[np.int64]] = {}  # By learner and study; then sum, arm and target.
        self._studies = 0

    def reader(self, study: Study) -> Callable[[list[Batch]], None]:
        number = self._studies = self._studies + 1
        return lambda batches: self._add(batches[0], study.sides[0].layout.pushes, (study.playing, number))

    def _add(self, batch: Batch, columns: slice, block: tuple[int, int]) -> None:
        """A game that did not finish is a win for nobody. To leave it out would hide a push that causes it."""
        rows, players = rows_of(batch), batch.shape.players
        wins = Endings(batch.shape, rows.T).wins.T[:, None, :]
        words = rows[:, columns].reshape(len(rows), len(self._targets), players, pushes.PUSH_WORDS)
        offers, takings = words[..., pushes.PUSH_OFFERED], words[..., pushes.PUSH_TAKEN]
        self._seats += len(rows) * players
        sums = self._blocks.setdefault(block, np.zeros((6, 3, len(self._targets)), np.int64))
        for arm in range(3):
            within = (offers > 0) & (np.sign(words[..., pushes.PUSH_FORCE]) == arm - _ALONE)
            for kind, terms in enumerate((1, wins, wins**2, offers, takings, takings > 0)):
                sums[kind, arm] += (within * terms).sum(axis=(0, 2), dtype=np.int64)

    @property
    def _sums(self) -> NDArray[np.int64]:
        return sum(self._blocks.values(), np.zeros((6, 3, len(self._targets)), np.int64))

    def offers(self, place: int) -> int:
        return int(self._sums[_OFFERS, :, place].sum())

    def chances(self, decisions: float, closer: Collection[PushTarget] = ()) -> list[Chances]:
        """From games without pushes: how often to push at each target, for seats that make so many decisions a game.

        Many pushes would make play random. So each arm gets more players the fewer decisions it forces, as far as the
        disturbance allows (Neyman allocation).
        """
        players, _, _, offers, takings, _ = self._sums[:, _ALONE]
        offered = np.maximum(players, 1) / max(self._seats, 1)
        forced = np.stack([takings, offers - takings]) / np.maximum(players, 1)
        disturbance = np.clip(forced / max(_FULL_PUSH * decisions, 1), _SLIGHTEST_PUSH, 1)
        wanted = np.array([_CLOSER if target in closer else 1 for target in self._targets]) / offered / disturbance**0.5
        scale = _MOST_CHANCE
        while (np.minimum(scale * wanted, _MOST_CHANCE) * offered * disturbance).sum() > _PUSHES_A_SEAT:
            scale *= 0.95
        return [Chances(*pair) for pair in np.minimum(scale * wanted, _MOST_CHANCE).T.tolist()]

    def worths(self) -> list[Worth]:
        """Of every target that was offered."""
        sums = self._sums
        return [self._worth(place, sums) for place in np.flatnonzero(sums[_PLAYERS].sum(axis=0)).tolist()]

    def worth(self, place: int) -> Worth:
        return self._worth(place, self._sums)

    def _worth(self, place: int, sums: NDArray[np.int64]) -> Worth:
        players, wins, squares, offers, takings, takers = sums[..., place].astype(float)
        everyone, each = max(players.sum(), 1), np.maximum(players, 1)
        # One imagined player who is off by a whole win keeps a result that never varied from looking certain.
        variance = ((squares.sum() - wins.sum() ** 2 / everyone) / WHOLE_WIN**2 + 1) / everyone

        def gap(arm: int, other: int) -> Gap | None:
            return self._gap(place, arm, other, variance) if min(players[[arm, other]]) >= _FEWEST_PLAYERS else None

        sway = takings[_STEERED] / each[_STEERED] - takings[_BANNED] / each[_BANNED]
        return Worth(
            self._targets[place],
            offered=float(players.sum() / max(self._seats, 1)),
            taken=float(takers[_ALONE] / each[_ALONE]),
            rate=float(takings[_ALONE] / max(offers[_ALONE], 1)),
            never=gap(_BANNED, _ALONE),
            always=gap(_STEERED, _ALONE),
            swing=gap(_STEERED, _BANNED) if sway >= _LEAST_SWAY else None,
        )

    def _gap(self, place: int, arm: int, other: int, variance: float) -> Gap | None:
        """The mean over blocks, weighted by precision. Its error is at least that which the learners' spread shows."""
        by_learner: dict[int, NDArray[np.float64]] = {}
        for (learner, _), sums in self._blocks.items():
            players, wins = sums[_PLAYERS, [arm, other], place], sums[_WINS, [arm, other], place] / WHOLE_WIN
            if players.all():
                weight, means = players.prod() / players.sum(), wins / players
                by_learner[learner] = by_learner.get(learner, 0) + weight * np.array([1, means[0] - means[1]])
        if not by_learner:
            return None
        weights, totals = np.array(list(by_learner.values())).T
        value, count = totals.sum() / weights.sum(), len(weights)
        spread = np.square(totals - value * weights).sum() / weights.sum() ** 2 * count / max(count - 1, 1)
        return Gap(float(value), math.sqrt(max(variance / weights.sum(), spread)))
