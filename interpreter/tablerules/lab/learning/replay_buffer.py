"""Turns the notes of self-play into examples to fit, and keeps the latest of them.

A value's target is its Retrace return (Munos et al., 2016): the search's value, corrected by how much better or worse
the move turned out than expected, as far as that move was the learner's own choice. A policy's target is a short step
from the policy toward the search's improved policy. To go all the way would send mixed strategies round in circles.
Smoothing keeps every option's logit within reach, so that a bluff which was written off early can still come back.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablerules.engine.bulk.self_play import Columns, Kind
from tablerules.kernel.bots import constants
from tablerules.lab.learning import fitting
from tablerules.lab.learning.fitting import compiled, exponential
from tablerules.lab.learning.tables import Table
from tablerules.lab.learning.weights import Scale

Reals = NDArray[np.float64]
_RUT_COST = 0.1  # for each decision that only repeats an earlier one
_MOVED_AT_ONCE = 1 << 20
_MOST_SLOTS = 32_000_000  # in the buffer, which bounds its memory however long the games are


@compiled
def _returns(
    kinds: NDArray[np.int32],
    seats: NDArray[np.int32],
    ratios: Reals,
    traces: Reals,
    values: Reals,
    moves: Reals,
    shared: bool,
) -> tuple[Reals, Reals]:
    """By note and seat: its target, and the return that followed it.

    Where views are `shared`, any seat's decision revises every seat's return. With secrets only its own can, so what
    follows another seat's random or pushed move is given only the weight of that move's ratio.
    """
    targets, following = np.empty_like(values), np.empty_like(values)
    later, weight = np.zeros(values.shape[1]), np.ones(values.shape[1])
    for note in range(len(kinds) - 1, -1, -1):
        for seat in range(values.shape[1]):
            value, following[note, seat] = values[note, seat], later[seat]
            if kinds[note] == Kind.ENDING:
                later[seat], weight[seat] = value, 1
            elif kinds[note] == Kind.DECISION and (shared or seat + 1 == seats[note]):
                later[seat] = value + weight[seat] * ratios[note] * traces[note] * (later[seat] - moves[note, seat])
                weight[seat] = 1
            elif kinds[note] == Kind.DECISION:
                weight[seat] *= ratios[note]
            target = moves[note, seat] if kinds[note] == Kind.SAMPLE else later[seat]
            targets[note, seat] = value + weight[seat] * (target - value)
    return targets, following


@compiled
def _policy_targets(
    ends: NDArray[np.int64], logits: Reals, weights: Reals, step: float, smoothing: float
) -> NDArray[np.float32]:
    targets, first = np.empty(len(logits), np.float32), 0
    for end in ends:
        highest, total, total_weight = -np.inf, 0.0, 0.0
        for option in range(first, end):
            highest = max(highest, logits[option])
        for option in range(first, end):
            total += exponential(logits[option] - highest)
            total_weight += weights[option]
        for option in range(first, end):
            chance = exponential(logits[option] - highest) / total
            improved = (1 - smoothing) * weights[option] / total_weight + smoothing / (end - first)
            targets[option] = (1 - step) * chance + step * improved
        first = end
    return targets


@compiled
def _used_slots(slots: NDArray[np.int32], marks: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Drops the empty slots in place, and gives the rest, with the number of them before each of the rising marks.

    Many features, such as a card that still lies where it started, have no inputs.
    """
    before, count, first = np.empty_like(marks), 0, 0
    for index, mark in enumerate(marks):
        for at in range(first, mark):
            slots[count] = slots[at]
            count += slots[count] > 0
        before[index], first = count, mark
    return slots[:count], before


@dataclass(frozen=True)
class Returns:
    """By note: what it should have been worth to each seat, and to its own seat what followed and what was expected."""

    targets: Reals
    following: Reals
    value: Reals
    move_value: Reals
    is_fitted: NDArray[np.bool_]

    @classmethod
    def of(cls, notes: Columns, heads: int, trace: float) -> Returns:
        traces = np.where(notes.ends_line, trace, 1.0)
        kinds, seats = np.ascontiguousarray(notes.kind), np.ascontiguousarray(notes.seat)
        values = notes.values.copy()
        values[notes.is_rut, seats[notes.is_rut] - 1] -= _RUT_COST
        targets, following = _returns(kinds, seats, notes.ratio, traces, values, notes.move_values, heads > 1)
        own = np.arange(len(kinds)), seats - 1
        is_decision = (kinds == Kind.DECISION) | (kinds == Kind.RIVALS_DECISION)
        last_decision = np.maximum.accumulate(np.where(is_decision, own[0], 0))
        is_fitted = (kinds != Kind.ENDING) & ((kinds[last_decision] == Kind.DECISION) | (heads > 1))
        return cls(targets, following[own], notes.values[own], notes.move_values[own], is_fitted)


class _Queue:
    """An array that grows at its end and shrinks at its start."""

    def __init__(self) -> None:
        self._array: NDArray[Any] = np.zeros(0)
        self._start = self._end = 0
        self._sizes: deque[int] = deque()
        self.gone = 0

    @property
    def items(self) -> NDArray[Any]:
        return self._array[self._start : self._end]

    def append(self, part: NDArray[Any]) -> None:
        """Any earlier view of `items` must have been dropped, since the array may move."""
        if not self._sizes:
            self._array, self._start, self._end = part[:0].copy(), 0, 0
        if self._end + len(part) > len(self._array):
            self._move_to_start()
            if not self._array.flags.owndata:  # It has been unpickled.
                self._array = self._array.copy()
            room = (self._end + len(part)) * 5 // 4
            if room * 9 // 10 > len(self._array):  # To grow in place saves holding two arrays at once.
                self._array.resize((room, *part.shape[1:]), refcheck=False)
        self._array[self._end : self._end + len(part)] = part
        self._end += len(part)
        self._sizes.append(len(part))

    def _move_to_start(self) -> None:
        kept = self.items
        self._start, self._end = 0, len(kept)
        for first in range(0, len(kept), _MOVED_AT_ONCE):  # NumPy would copy all of an overlap aside first.
            piece = kept[first : first + _MOVED_AT_ONCE]
            self._array[first : first + len(piece)] = piece

    def drop_first(self) -> None:
        size = self._sizes.popleft()
        self._start += size
        self.gone += size


class ReplayBuffer:
    def __init__(self) -> None:
        self._added = self._held = 0  # generations
        self._queues = [_Queue() for _ in range(7)]  # in the order of the fields of Examples

    def __len__(self) -> int:
        return len(self._queues[0].items)

    def _make_room(self, slots: int) -> None:
        """Drops the oldest generations, for a new one with so many slots.

        The buffer grows as training goes on (Wu, 2019). At first, old targets would hold back what is being learned.
        Later it needs many games, since the positions of one share a result, and a few could be learned by heart.
        """
        most = constants.GENERATIONS_KEPT
        wanted = min(max(self._added // most, most // 4), most)
        while self._held >= wanted or (self._held and len(self._queues[4].items) + slots > _MOST_SLOTS):
            self._held -= 1
            for queue in self._queues:
                queue.drop_first()

    @property
    def examples(self) -> fitting.Examples:
        spans, outputs, margins, targets, slots, option_slots, option_targets = (each.items for each in self._queues)
        gone = self._queues[4].gone, self._queues[5].gone
        return fitting.Examples(spans, outputs, margins, targets, slots, option_slots, option_targets, *gone)

    def add(
        self, notes: Columns, returns: Returns, table: Table, scale: Scale, policy_step: float, smoothing: float
    ) -> int:
        """Takes in the notes of a generation, and gives how many examples they make."""
        kept = returns.is_fitted
        earlier_slots, earlier_options = (queue.gone + len(queue.items) for queue in self._queues[4:6])
        noted_ends = np.cumsum(notes.feature_count, dtype=np.int64)
        noted = np.stack([noted_ends - notes.feature_count, noted_ends - notes.sheet_feature_count, noted_ends], axis=1)
        slots, used_before = _used_slots(table.slots_of(notes.features), noted.ravel())
        option_ends = np.cumsum(notes.option_count, dtype=np.int64)
        option_starts = np.where(notes.kind == Kind.DECISION, option_ends - notes.option_count, option_ends)
        spans = np.column_stack(
            [
                used_before.reshape(noted.shape) + earlier_slots,
                np.stack([option_starts, option_ends], axis=1) + earlier_options,
            ]
        )
        seats = (notes.seat[kept, None] - 1 + np.arange(scale.heads)) % notes.margins.shape[1]
        parts = (
            spans[kept],
            np.hstack([table.round_slots[notes.round[kept]], table.phase_slots[notes.phase[kept]]]).astype(np.int32),
            (np.take_along_axis(notes.margins[kept], seats, 1) * scale.point).astype(np.float32),
            np.take_along_axis(returns.targets[kept], seats, 1).astype(np.float32),
            slots,
            table.slots_of(notes.option_features),
            _policy_targets(option_ends, notes.option_logits, notes.option_weights, policy_step, smoothing),
        )
        self._added += 1
        self._make_room(len(slots))
        for queue, part in zip(self._queues, parts, strict=True):
            queue.append(part)
        self._held += 1
        return int(kept.sum())
