"""The inner loops of fitting, which Numba compiles to vector instructions. kernel/bots/network.py has the same network.

All weights are rows of one matrix, by input. A feature's row is a weighted sum of its inputs' rows, and so is the row
of an output. For each batch the rows of the features that it uses are worked out once, and their gradients are handed
back to the inputs, which take a step of Adam (Kingma and Ba, 2015). Inputs that the batch does not use are left alone.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tablerules.kernel.bots import evaluator
from tablerules.kernel.bots.table import BIAS_INPUT, WIDTH
from tablerules.lab.learning.vectors import (
    greater,
    load,
    square_root,
    store,
    total,
    where_positive,
    with_first_two,
    zeros,
)
from tablerules.lab.learning.weights import Floats, Integers

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Numba keeps the machine code on disk if it has anywhere to write it."""
    try:
        return cast(_Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:
        return cast(_Function, njit(nogil=True, error_model="numpy")(function))


_inlined = njit(inline="always", error_model="numpy")
exponential = _inlined(evaluator.exponential)
f32 = np.float32

_MOMENTUM, _MEMORY = 0.9, 0.995  # Adam's two betas
_QUIET = 1e-5  # Adam's epsilon: a gradient much smaller than this takes smaller steps.
_LARGEST_ERROR = 3.0


class Mixing(NamedTuple):
    """A sparse matrix from slots to inputs. A slot is one feature or output, and slot 0 is empty."""

    ends: Integers
    inputs: NDArray[np.int32]
    sizes: Floats


class Parameters(NamedTuple):
    rows: Floats
    first_moments: Floats
    second_moments: Floats
    steps: Integers  # by input
    paces: Floats  # by input: its share of the learning rate


class Examples(NamedTuple):
    """A row for each position. Its slots and its options lie in the two lists, less `slots_gone` and `options_gone`."""

    spans: (
        Integers  # where its slots start, where those of the score sheet start, their end; its options' start and end
    )
    outputs: NDArray[np.int32]  # by head: the slot for its round; then, by head, that for its phase
    margins: Floats  # by head, in units of the value
    targets: Floats  # by head
    slots: NDArray[np.int32]
    option_slots: NDArray[np.int32]
    option_targets: Floats
    slots_gone: int
    options_gone: int


Row = Any  # the type that vectors.py gives to compiled code


@_inlined
def _centred(row: Row) -> Row:
    """Takes the mean from the units, without which most of them would die. The first two are no units, and become 0."""
    return with_first_two(row - total(with_first_two(row, 0.0, 0.0)) / (WIDTH - 2.0), 0.0, 0.0)


@compiled
def empty_rows(count: int) -> Floats:
    """They start on a cache line, since vectors that straddle two are slow."""
    room = np.empty(count * WIDTH + 16, f32)
    skipped = (64 - np.int64(room.ctypes.data) % 64) // 4 % 16
    return room[skipped : skipped + count * WIDTH].reshape(count, WIDTH)


@compiled
def slot_rows(slots: NDArray[np.int32], mixing: Mixing, rows: Floats, are_features: bool) -> Floats:
    """The rows of these slots. Centring is linear, so it can be done to each feature's row in advance."""
    mixed = empty_rows(len(slots))
    _mix(mixed, slots, mixing, rows)
    for i in range(len(slots) if are_features else 0):
        store(mixed, i, _centred(load(mixed, i)))
    return mixed


@compiled
def _mix(mixed: Floats, slots: NDArray[np.int32], mixing: Mixing, rows: Floats) -> None:
    ends, inputs, sizes = mixing
    for i in range(len(slots)):
        row = zeros(0)
        for entry in range(ends[slots[i]], ends[slots[i] + 1]):
            row = row + load(rows, inputs[entry]) * sizes[entry]
        store(mixed, i, row)


@compiled
def move_toward(means: Floats, rows: Floats, share: float) -> None:
    for i in range(len(rows)):
        store(means, i, load(means, i) + (load(rows, i) - load(means, i)) * share)


@compiled
def whole_numbers(rows: Floats, bits: int) -> NDArray[np.int16]:
    weights, whole, factor = rows.ravel(), np.empty(rows.size, np.int16), f32(2.0**bits)
    for i in range(len(weights)):
        whole[i] = np.int32(np.rint(min(max(weights[i] * factor, f32(-32767)), f32(32767))))
    return whole


@compiled
def fit(
    parameters: Parameters, mixing: Mixing, examples: Examples, batches: Integers, rate: float, policy_weight: float
) -> float:
    """Takes a step for each batch of examples, and gives the largest sum that a hidden unit had."""
    slot_count, input_count = len(mixing.ends) - 1, len(parameters.rows)
    place, used = np.full(slot_count, -1, np.int32), np.empty(slot_count, np.int32)  # of a slot among those in use
    mixed, at_slots = empty_rows(slot_count), empty_rows(slot_count)
    input_place, used_inputs = np.full(input_count, -1, np.int32), np.empty(input_count, np.int32)
    at_inputs, reach = empty_rows(input_count), np.zeros((1, WIDTH), f32)
    for batch in batches:
        count = _list_slots(examples, batch, place, used)
        _mix(mixed, used[:count], mixing, parameters.rows)
        for at in range(count):
            store(at_slots, at, zeros(0))
        _add_gradients(examples, batch, place, mixed, at_slots, reach, policy_weight)
        inputs = _hand_back(mixing, used[:count], at_slots, input_place, used_inputs, at_inputs)
        _step(parameters, used_inputs[:inputs], at_inputs, 1 / len(batch), rate)
        for at in range(count):
            place[used[at]] = -1
        for at in range(inputs):
            input_place[used_inputs[at]] = -1
    return float(reach.max())


@compiled
def _list_slots(examples: Examples, batch: Integers, place: NDArray[np.int32], used: NDArray[np.int32]) -> int:
    """Lists the slots that the batch uses, and gives their number."""
    count, spans = 0, examples.spans
    for i in batch:
        slots = examples.slots[spans[i, 0] - examples.slots_gone : spans[i, 2] - examples.slots_gone]
        options = examples.option_slots[spans[i, 3] - examples.options_gone : spans[i, 4] - examples.options_gone]
        for part in (slots, options, examples.outputs[i]):
            for slot in part:
                if place[slot] < 0:
                    place[slot], used[count] = count, slot
                    count += 1
    return count


@compiled
def _add_gradients(
    examples: Examples,
    batch: Integers,
    place: NDArray[np.int32],
    mixed: Floats,
    at_slots: Floats,
    reach: Floats,
    policy_weight: float,
) -> None:
    """The loss is half the squared error of each value, and the cross-entropy of the policy."""
    spans, outputs, margins, targets, slots, option_slots, option_targets, slots_gone, options_gone = examples
    heads = targets.shape[1]
    for i in batch:
        first, sheet, end = spans[i, 0] - slots_gone, spans[i, 1] - slots_gone, spans[i, 2] - slots_gone
        options = range(spans[i, 3] - options_gone, spans[i, 4] - options_gone)

        # The hidden layer. The policy does not see the score sheet, so that search need not fill it in for a prior.
        sums = zeros(0)
        for entry in range(first, sheet):
            sums = sums + load(mixed, place[slots[entry]])
        policy_sums = _centred(sums)
        for entry in range(sheet, end):
            sums = sums + load(mixed, place[slots[entry]])
        value_sums = _centred(sums)
        store(reach, 0, greater(load(reach, 0), greater(value_sums, value_sums * -1.0)))

        at_value = zeros(0)
        for head in range(heads):
            by_round, by_phase = place[outputs[i, head]], place[outputs[i, heads + head]]
            units = with_first_two(where_positive(value_sums, value_sums), margins[i, head], BIAS_INPUT)
            weights = load(mixed, by_round) + load(mixed, by_phase)
            error = min(max(total(units * weights) - targets[i, head], -_LARGEST_ERROR), _LARGEST_ERROR) / heads
            store(at_slots, by_round, load(at_slots, by_round) + units * error)
            store(at_slots, by_phase, load(at_slots, by_phase) + units * error)
            at_value = at_value + weights * error

        # The softmax is taken in one pass (Milakov and Gimelshein, 2018), and the logits are then worked out again.
        units, highest, chances = with_first_two(where_positive(policy_sums, policy_sums), 0.0, BIAS_INPUT), -1e30, 0.0
        for option in options:
            logit = total(units * load(mixed, place[option_slots[option]]))
            chances = chances * exponential(min(highest - logit, 0.0)) + exponential(min(logit - highest, 0.0))
            highest = max(highest, logit)
        at_policy = zeros(0)
        for option in options:
            at = place[option_slots[option]]
            chance = exponential(total(units * load(mixed, at)) - highest) / chances
            miss = policy_weight * (chance - option_targets[option])
            store(at_slots, at, load(at_slots, at) + units * miss)
            at_policy = at_policy + load(mixed, at) * miss

        # Backward, through the rectifiers and the centring.
        at_sheet = _centred(where_positive(value_sums, at_value))
        at_state = at_sheet + _centred(where_positive(policy_sums, at_policy))
        for entry in range(first, sheet):
            store(at_slots, place[slots[entry]], load(at_slots, place[slots[entry]]) + at_state)
        for entry in range(sheet, end):
            store(at_slots, place[slots[entry]], load(at_slots, place[slots[entry]]) + at_sheet)


@compiled
def _hand_back(
    mixing: Mixing,
    slots: NDArray[np.int32],
    at_slots: Floats,
    place: NDArray[np.int32],
    used: NDArray[np.int32],
    at_inputs: Floats,
) -> int:
    """Adds up the gradients of these slots by input, lists those inputs, and gives their number."""
    count, (ends, inputs, sizes) = 0, mixing
    for at in range(len(slots)):
        gradient = load(at_slots, at)
        for entry in range(ends[slots[at]], ends[slots[at] + 1]):
            row = inputs[entry]
            if place[row] < 0:
                place[row], used[count] = count, row
                store(at_inputs, count, gradient * sizes[entry])
                count += 1
            else:
                store(at_inputs, place[row], load(at_inputs, place[row]) + gradient * sizes[entry])
    return count


@compiled
def _step(parameters: Parameters, used: NDArray[np.int32], gradients: Floats, scale: float, rate: float) -> None:
    """The second moment is a plain mean for an input's first steps, which needs no further correction for bias."""
    rows, first_moments, second_moments, steps, paces = parameters
    for at in range(len(used)):
        row = used[at]
        steps[row] += 1
        gradient = load(gradients, at) * scale + 1e-12  # This keeps the moments out of the slow, subnormal range.
        first, second = load(first_moments, row), load(second_moments, row)
        first = first + (gradient - first) * (1 - _MOMENTUM)
        second = second + (gradient * gradient - second) * max(1 - _MEMORY, 1 / steps[row])
        store(first_moments, row, first)
        store(second_moments, row, second)
        store(rows, row, load(rows, row) - first * (rate * paces[row]) / (square_root(second) + _QUIET))
