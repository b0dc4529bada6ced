"""How games unfold: the scores and the leader's chance of winning, round by round.

The kernel notes the leader and the scores after each round, or after each turn in a game that has no rounds. A game
counts toward a round only if it went on after that round, so the later figures are those of the longer games.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tablerules.engine.bulk.batch import Batch
from tablerules.engine.bulk.measuring import COURSE_MOMENTS, MeasureLayout
from tablerules.lab.runs.tally import WHOLE_WIN, Endings, rows_of

_RAREST = 0.05  # A round that a smaller share of the games got past is left out.
_FEWEST_LEADS = 10


class Standing(NamedTuple):
    """How games stood after one round. A figure is None if too few games had it."""

    moment: int  # The number of the round or turn.
    games: int
    winners_score: float | None  # The mean score of the players who went on to win.
    others_score: float | None
    leader_wins: float | None  # Of the games in which one player or team led, the share that the leader won.


class Course:
    """Sums over the games of a run that were measured in detail."""

    def __init__(self, layout: MeasureLayout) -> None:
        self._layout = layout
        self._finished = 0
        self._sums = np.zeros((7, len(COURSE_MOMENTS)), np.int64)

    @property
    def unit(self) -> str:
        return "round" if self._layout.by_round else "turn"

    def add(self, batch: Batch, endings: Endings) -> None:
        if batch.shape != self._layout.shape:
            return
        finished = np.flatnonzero(endings.finished)
        self._finished += len(finished)
        # These arrays are by game, then moment, then seat.
        slots = rows_of(batch)[finished, self._layout.course].reshape(-1, len(COURSE_MOMENTS), 1 + batch.shape.players)
        used = int(np.flatnonzero(slots[..., 0].any(axis=0)).max(initial=-1)) + 1
        slots = slots[:, :used]
        is_read, leaders, scores = slots[..., :1] > 0, slots[..., :1] - 1, slots[..., 1:].astype(np.int64)
        wins = endings.wins.T[finished, None, :]
        winners, others, leads = is_read & (wins > 0), is_read & (wins == 0), leaders == np.array(batch.shape.seats)
        terms = (is_read, winners, winners * scores, others, others * scores, leads, leads * wins)
        self._sums[:, :used] += [term.sum(axis=(0, 2)) for term in terms]

    def standings(self) -> list[Standing]:
        found = []
        for moment, sums in zip(COURSE_MOMENTS, self._sums.T.tolist(), strict=True):
            games, winners, winners_points, others, others_points, leads, leaders_wins = sums
            if games and games >= _RAREST * self._finished:
                winners_score = winners_points / winners if winners else None
                others_score = others_points / others if others else None
                chance = leaders_wins / leads / WHOLE_WIN if leads >= _FEWEST_LEADS else None
                found.append(Standing(moment, games, winners_score, others_score, chance))
        return found
