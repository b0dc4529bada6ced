"""A learner's weights in floating point, by the names of their inputs, while they are fitted or laid out for play.

A *slot* is a set of inputs with their sizes: one feature, or the row of one output. Positions are lists of slots.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tablerules.kernel.bots import constants
from tablerules.kernel.bots.table import WIDTH
from tablerules.lab.learning import fitting
from tablerules.lab.learning.features import Inputs
from tablerules.lab.learning.weights import Floats, Integers, Scale, Weights

_STEP_OF_A_NUMBER = re.compile(r" [+-]\d+$| slope$")
_FIRST_SPREAD = 0.02
VALUE_SIZE, PHASE_SIZE = 0.5, 0.25


def round_inputs(head: int, round: int) -> Inputs:
    """Each round's output weights are the last round's and a small change, so that rounds learn from each other."""
    changes = [(f"value {head} from round {number}", round_size(number)) for number in range(1, round + 1)]
    return [(f"value {head}", VALUE_SIZE), *changes]


def round_size(round: int) -> float:
    return 0.15 / float(np.sqrt(round))


def phase_inputs(head: int, phase: str) -> Inputs:
    return [(f"value {head} in {phase}", PHASE_SIZE)]


def _extended(rows: Floats, count: int) -> Floats:
    """A copy, with zeros for the rows that it lacks."""
    extended = fitting.empty_rows(count)
    extended[: len(rows)], extended[len(rows) :] = rows, 0
    return extended


def _pace(name: str) -> float:
    """Outputs learn more slowly, since all their weights move them at once. So do the many steps of a number."""
    if name.startswith("value "):
        return 0.2
    if name.startswith("policy "):
        return 0.4
    return 0.5 if _STEP_OF_A_NUMBER.search(name) else 1.0


class Network:
    def __init__(self, start: Weights, seed: int = 0) -> None:
        self.start, self.ranges, self.credits = start, dict(start.ranges), dict(start.credits)
        self._random = np.random.default_rng(seed)
        self._inputs = {name: index for index, name in enumerate(start.inputs)}
        self._slots: dict[tuple[tuple[str, float], ...], int] = {(): 0}
        self._columns: list[int] = []
        self._sizes: list[float] = []
        self._ends = [0, 0]
        self._mixing = fitting.Mixing(np.zeros(2, np.int64), np.zeros(0, np.int32), np.zeros(0, np.float32))
        self.rows: Floats = _extended(start.rows, len(start.rows))
        self._moments = [self.rows[:0], self.rows[:0]]
        self._paces: Floats = np.zeros(0, np.float32)
        self._steps: Integers = np.zeros(0, np.int64)
        self._mean: Floats = self.rows[:0]

    def slot(self, inputs: Inputs) -> int:
        key = tuple(inputs)
        if key not in self._slots:
            self._slots[key] = len(self._slots)
            self._columns += [self._inputs.setdefault(name, len(self._inputs)) for name, _ in inputs]
            self._sizes += [size for _, size in inputs]
            self._ends.append(len(self._columns))
        return self._slots[key]

    def _catch_up(self) -> fitting.Mixing:
        """Gives weights to the inputs that are new, and the matrix from slots to inputs."""
        old = self._mixing
        if len(old.ends) < len(self._ends):
            self._mixing = fitting.Mixing(
                np.array(self._ends, np.int64),
                np.append(old.inputs, np.array(self._columns[len(old.inputs) :], np.int32)),
                np.append(old.sizes, np.array(self._sizes[len(old.sizes) :], np.float32)),
            )
        if len(self.rows) < len(self._inputs):
            is_new, self.rows = not len(self.rows), _extended(self.rows, len(self._inputs))
            if is_new:
                self._draw_first(self.rows)
        return self._mixing

    def _draw_first(self, rows: Floats) -> None:
        """A new network has an even policy, and a value that is just the margin on the score sheet."""
        for row, name in zip(rows, self._inputs, strict=True):
            if name.startswith("value ") and name.removeprefix("value ").isdigit():
                row[0] = 1 / VALUE_SIZE
            elif not name.startswith(("value ", "policy ")):
                row[2:] = self._random.uniform(-1, 1, WIDTH - 2) * (3**0.5 * _FIRST_SPREAD)

    def slot_rows(self, slots: NDArray[np.int32], are_features: bool) -> Floats:
        mixing = self._catch_up()
        return fitting.slot_rows(slots, mixing, self._mean_rows(), are_features)

    def fit(
        self,
        examples: fitting.Examples,
        batches: Integers,
        rate: float,
        hurry: Callable[[str], float] = lambda _name: 1,
    ) -> float:
        """Gives the largest sum that a hidden unit had. `hurry` multiplies the rate for each input, by its name."""
        mixing = self._catch_up()
        if (new := len(self.rows) - len(self._steps)) > 0:
            self._moments = [_extended(moments, len(self.rows)) for moments in self._moments]
            names = islice(self._inputs, len(self._paces), None)
            self._paces = np.append(self._paces, [_pace(name) * hurry(name) for name in names]).astype("f")
            self._steps = np.pad(self._steps, (0, new))
        parameters = fitting.Parameters(self.rows, self._moments[0], self._moments[1], self._steps, self._paces)
        return fitting.fit(parameters, mixing, examples, batches, rate, constants.POLICY_WEIGHT)

    def _mean_rows(self) -> Floats:
        if len(self._mean) < len(self.rows):
            old, self._mean = self._mean, _extended(self.rows, len(self.rows))
            self._mean[: len(old)] = old
        return self._mean

    def add_to_mean(self, share: float) -> None:
        """Moves the weights that play so far toward those that are being fitted (Polyak averaging)."""
        fitting.move_toward(self._mean_rows(), self.rows, share)

    def weights(self, scale: Scale, games: int) -> Weights:
        self._catch_up()
        rows = self._mean_rows().copy()
        ranges, credits = dict(self.ranges), dict(self.credits)
        return replace(
            self.start, scale=scale, inputs=tuple(self._inputs), rows=rows, ranges=ranges, credits=credits, games=games
        )
