"""The learned value in floating point, and its fitting by Adam. kernel/bots/value.py says what it works out.

A *slot* is a set of inputs with their sizes: what one code of one channel stands for. Positions are lists of slots.
Where several sets of rules share a network, each such *side* adds a linear weight of its own to every input.
No sum here goes through BLAS, whose results can depend on its number of threads.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from tablerules.kernel.bots.value import ROUND_GATES, WIDTH
from tablerules.lab.learning.inputs import Inputs
from tablerules.lab.learning.weights import Floats, Integers, Scale, Weights

Sparse: TypeAlias = "csr_array[Any, Any]"
# A side's own weights start from nothing, in a short training. Their noise adds up over a position's inputs, and sets
# learners apart, so the rate falls steeply where there are more than a few.
_OWN_RATE, _FEW_INPUTS = 0.012, 20
_LINEAR_RATE = 0.2  # Of the linear weights, against the others': no gate damps them.
_AT_ONCE = 1 << 14  # Positions that are valued together; more would take much memory.
_DECAY = 0.3
_QUIET = 1e-4  # A gradient much smaller than this, such as that of a rare input, takes smaller steps.
_FIRST_GATE, _FIRST_SPREAD = 0.3, 0.05
_ROUND_STEP = 0.25  # Each round's gates are the last round's, plus this share of their own weights.


@dataclass(frozen=True)
class Positions:
    slots: Sparse
    margins: Floats  # in units of the value
    rounds: Integers
    phases: Integers
    sides: Integers

    def __len__(self) -> int:
        return len(self.margins)

    def __getitem__(self, which: Integers | slice) -> Positions:
        return Positions(
            self.slots[which], self.margins[which], self.rounds[which], self.phases[which], self.sides[which]
        )


class _Adam:
    """One array of weights, with the running mean of its recent values."""

    def __init__(self, weights: Floats) -> None:
        self.weights, self.averaged = weights.copy(), weights.copy()
        self._first, self._second = np.zeros_like(weights), np.zeros_like(weights)

    def grow(self, more: Floats) -> None:
        self.weights, self.averaged = (np.concatenate([old, more]) for old in (self.weights, self.averaged))
        self._first, self._second = (np.concatenate([old, 0 * more]) for old in (self._first, self._second))

    def step(self, gradient: Floats, rate: float, steps: int, decay: float = 0) -> None:
        """Uses up the gradient."""
        gradient += 1e-12  # Keeps the sums out of the slow, subnormal range.
        self._first *= 0.9
        self._first += gradient
        gradient *= gradient
        self._second *= 0.995
        self._second += gradient
        np.sqrt(self._second, out=gradient)
        unbiased = ((1 - 0.995**steps) / 0.005) ** 0.5
        gradient += _QUIET * unbiased
        np.divide(self._first, gradient, out=gradient)
        gradient *= rate * unbiased * 0.1 / (1 - 0.9**steps)
        self.weights *= 1 - rate * decay
        self.weights -= gradient


class Network:
    def __init__(self, start: Weights, seed: int, sides: int = 0) -> None:
        """So many `sides` get weights of their own."""
        self.ranges, self.habits = dict(start.ranges), dict(start.habits)
        self._random = np.random.default_rng(seed)
        self._is_new = not start.inputs
        self._known = dict(zip(start.inputs, start.rows, strict=True))
        self._known_phases = dict(zip(start.phases, start.gates[ROUND_GATES:], strict=True))
        self.inputs: dict[str, int] = {}
        self._phases: dict[str, int] = {"": 0}
        self._slots: dict[tuple[tuple[str, float], ...], int] = {(): 0}
        self._columns: list[int] = []
        self._sizes: list[float] = []
        self._ends = [0, 0]
        self._mixing: Sparse = csr_array((0, 0), dtype=np.float32)
        self._rows = _Adam(np.zeros((0, WIDTH), np.float32))
        self._own = _Adam(np.zeros((0, max(sides, 1)), np.float32))
        self._has_sides = sides > 0
        gates = np.concatenate([start.gates[:ROUND_GATES], np.zeros((1, WIDTH + 1), np.float32)])
        if self._is_new:
            gates[0, 1:WIDTH], gates[0, WIDTH] = np.resize([_FIRST_GATE, -_FIRST_GATE], WIDTH - 1), 1
        self._gates = _Adam(gates)
        self._steps = 0

    def slot(self, inputs: Inputs) -> int:
        key = tuple(inputs)
        if key not in self._slots:
            self._slots[key] = len(self._slots)
            self._columns += [self.inputs.setdefault(name, len(self.inputs)) for name, _ in inputs]
            self._sizes += [size for _, size in inputs]
            self._ends.append(len(self._columns))
        return self._slots[key]

    def phase(self, name: str) -> int:
        if name not in self._phases:
            self._phases[name] = len(self._phases)
            self._gates.grow(self._known_phases.get(name, np.zeros(WIDTH + 1, np.float32))[None])
        return self._phases[name]

    @property
    def slot_count(self) -> int:
        return len(self._slots)

    def _catch_up(self) -> Sparse:
        """Gives weights to the inputs that are new, and the matrix from slots to inputs."""
        if self._mixing.shape[0] < len(self._slots):
            names = list(self.inputs)[len(self._rows.weights) :]
            rows = np.zeros((len(names), WIDTH), np.float32)
            if self._is_new and not self._steps:
                rows[:, 1:] = self._random.normal(0, _FIRST_SPREAD, (len(names), WIDTH - 1))
            for row, name in zip(rows, names, strict=True):
                if name in self._known:
                    row[:] = self._known[name]
            self._rows.grow(rows)
            self._own.grow(np.zeros((len(rows), self._own.weights.shape[1]), np.float32))
            parts = np.array(self._sizes, np.float32), np.array(self._columns, np.int32), np.array(self._ends, np.int32)
            self._mixing = csr_array(parts, (len(self._slots), len(self.inputs)))
        return self._mixing

    def _rows_of(self, side: int, averaged: bool) -> Floats:
        rows = (self._rows.averaged if averaged else self._rows.weights).copy()
        rows[:, 0] += (self._own.averaged if averaged else self._own.weights)[:, side]
        return rows

    def slot_rows(self, side: int, averaged: bool = False) -> Floats:
        return self._catch_up() @ self._rows_of(side, averaged)

    def gates_in_use(self, averaged: bool = False) -> Floats:
        gates = (self._gates.averaged if averaged else self._gates.weights).copy()
        gates[1:ROUND_GATES] = gates[0] + _ROUND_STEP * np.cumsum(gates[1:ROUND_GATES], axis=0)
        return gates

    def distrust_margin(self) -> None:
        """For a game in which the standing so far says little of the end."""
        self._gates.weights[0, WIDTH] = self._gates.averaged[0, WIDTH] = 0

    def shrink(self, factor: float) -> None:
        """Scales the value, but for its part that weights the margin."""
        for rows, gates in ((self._rows.weights, self._gates.weights), (self._rows.averaged, self._gates.averaged)):
            rows[:, 0] *= factor
            gates[:, :WIDTH] *= factor

    def _forward(self, positions: Positions, averaged: bool = False) -> tuple[Floats, Floats, Floats]:
        """The values, the units that the gates weight, and those gates."""
        mixing, table = self._catch_up(), self.gates_in_use(averaged)
        sums = positions.slots @ (mixing @ (self._rows.averaged if averaged else self._rows.weights))
        if self._has_sides:
            own = positions.slots @ (mixing @ (self._own.averaged if averaged else self._own.weights))
            sums[:, 0] += own[np.arange(len(positions)), positions.sides]
        units = np.concatenate([np.maximum(sums, 0), positions.margins[:, None]], axis=1)
        units[:, 0] = 0
        gates = table[positions.rounds] + table[ROUND_GATES + positions.phases]
        return sums[:, 0] + (units * gates).sum(axis=1), units, gates

    def values(self, positions: Positions, averaged: bool = False) -> Floats:
        parts = (positions[first : first + _AT_ONCE] for first in range(0, len(positions), _AT_ONCE))
        return np.concatenate([self._forward(part, averaged)[0] for part in parts])

    def fit(self, positions: Positions, targets: Floats, rate: float) -> None:
        """One step towards the targets."""
        values, units, gates = self._forward(positions)
        errors = np.clip(values - targets, -3, 3)[:, None] / np.float32(len(positions))
        at_sums = errors * gates[:, :WIDTH] * (units[:, :WIDTH] > 0)
        at_sums[:, :1] = errors
        count = len(positions)
        used = np.stack([positions.rounds, ROUND_GATES + positions.phases], axis=1).ravel()
        parts = np.ones(2 * count, np.float32), used, np.arange(0, 2 * count + 1, 2)
        at_gates = csr_array(parts, (count, len(self._gates.weights))).T @ (errors * units)
        at_gates[:ROUND_GATES] = np.cumsum(at_gates[ROUND_GATES - 1 :: -1], axis=0)[::-1]
        at_gates[1:ROUND_GATES] *= _ROUND_STEP
        at_gates[ROUND_GATES] = 0  # For positions before the first phase.
        self._steps += 1
        rate *= min(1, self._steps / 30)
        at_rows = self._mixing.T @ (positions.slots.T @ at_sums)
        linear = self._rows.weights[:, 0].copy()
        self._rows.step(at_rows, rate, self._steps, _DECAY)
        self._rows.weights[:, 0] = linear + _LINEAR_RATE * (self._rows.weights[:, 0] - linear)
        if self._has_sides:
            by_side = errors * (positions.sides[:, None] == np.arange(self._own.weights.shape[1]))
            fewness = _FEW_INPUTS / max(positions.slots.nnz / count, _FEW_INPUTS)
            own_rate = _OWN_RATE * min(1, self._steps / 30) * fewness**4
            self._own.step(self._mixing.T @ (positions.slots.T @ by_side), own_rate, self._steps)
        self._gates.step(at_gates, rate, self._steps)

    def average(self, share: float) -> None:
        """Moves the running means so far towards the weights."""
        for part in (self._rows, self._own, self._gates):
            part.averaged += share * (part.weights - part.averaged)

    def weights(self, scale: Scale, games: int, side: int = 0) -> Weights:
        """The running means, with the side's own weights added in."""
        self._catch_up()
        rows, gates = self._rows_of(side, averaged=True), np.delete(self._gates.averaged, ROUND_GATES, axis=0)
        phases = tuple(self._phases)[1:]
        return Weights(scale, tuple(self.inputs), rows, phases, gates, dict(self.ranges), dict(self.habits), games)
