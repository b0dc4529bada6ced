"""Carries weights of format 1 over to the present network.

Format 1 had a value alone: a linear sum, 31 rectified units and the margin, with output weights by round and by phase.
That fits into the present network exactly. The linear sum becomes two units of opposite sign, and the spare units take
up what is needed to leave each row's mean at 0, so that centring changes nothing. How often each option was taken
becomes its bias in the policy. Such a value was never fitted to afterstates, so they get no credit.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tablerules.kernel.bots import constants
from tablerules.kernel.bots.features import ZERO_CODE, number_code
from tablerules.kernel.bots.table import BIAS_INPUT, WIDTH
from tablerules.lab.learning.network import PHASE_SIZE, VALUE_SIZE, round_size
from tablerules.lab.learning.weights import Floats, Match, Scale, Weights

_OLD_WIDTH, _OLD_ROUNDS, _OLD_ROUND_SIZE, _OLD_ZERO_CODE = 32, 40, 0.25, 256
_UNITS, _RISING, _FALLING = slice(2, 33), 33, 34  # where the old units and the two halves of the linear sum go


def migrated(header: dict[str, Any], arrays: dict[str, Floats]) -> tuple[Weights, dict[str, Match]]:
    """Raises ValueError if the arrays do not fit the header."""
    old_rows = arrays["rows.f32"].reshape(len(header["inputs"]), _OLD_WIDTH)
    gates = arrays["gates.f32"].reshape(_OLD_ROUNDS + len(header["phases"]), _OLD_WIDTH + 1)

    features = np.zeros((len(old_rows), WIDTH), np.float32)
    features[:, _UNITS], features[:, _RISING], features[:, _FALLING] = old_rows[:, 1:], old_rows[:, 0], -old_rows[:, 0]
    features[:, _FALLING + 1 :] = -old_rows[:, 1:].sum(axis=1, keepdims=True) / (WIDTH - _FALLING - 1)
    rows = dict(zip(header["inputs"], features, strict=True))

    outputs = np.zeros((len(gates), WIDTH), np.float32)
    outputs[:, 0], outputs[:, _UNITS] = gates[:, _OLD_WIDTH], gates[:, 1:_OLD_WIDTH]
    outputs[0, [_RISING, _FALLING]] = 1, -1
    rows["value 0"] = outputs[0] / VALUE_SIZE
    for round in range(1, _OLD_ROUNDS):
        rows[f"value 0 from round {round}"] = outputs[round] * (_OLD_ROUND_SIZE / round_size(round))
    for phase, output in zip(header["phases"], outputs[_OLD_ROUNDS:], strict=True):
        rows[f"value 0 in {phase}"] = output / PHASE_SIZE

    for habit, (expected, taken, *_) in header["habits"].items():
        row = rows[_policy_input(habit, header["habits"])] = np.zeros(WIDTH, np.float32)
        row[1] = math.log((taken + 3) / (expected + 3)) / BIAS_INPUT

    kept = {name: value for name, value in header["scale"].items() if name != "whim"}
    scale = Scale(**kept, advantage=0.15, entropy=constants.ANNEALED * constants.ENTROPY, reach=20)
    ranges = {name: (_code(least), _code(most)) for name, (least, most) in header["ranges"].items()}
    weights = Weights(scale, tuple(rows), np.array([*rows.values()], np.float32), ranges, {}, 0, games=header["games"])
    return weights, _matches(header["standing"])


def _policy_input(habit: str, habits: dict[str, Any]) -> str:
    """A habit was named for its option and then for a component or a number, which was 0 if the option had no value."""
    option, _, value = habit.rpartition(": ")
    if not value.isdigit():
        return f"policy {option} {value}"
    return f"policy {option}" if value == "0" and f"{option}: 1" not in habits else f"policy {option}=+{value}"


def _code(old: int) -> int:
    """Format 1 had a code for each number up to 16, and then eight for each doubling."""
    size = abs(old - _OLD_ZERO_CODE)
    number = size if size <= 16 else (8 + size % 8) << (size // 8 - 1)
    return ZERO_CODE + (number_code(number) - ZERO_CODE) * (1 if old >= _OLD_ZERO_CODE else -1)


def _matches(standing: dict[str, Any] | None) -> dict[str, Match]:
    matches = {}
    for name, share in standing["shares"].items() if standing else ():
        assert standing is not None
        games, even, (score, their_score) = standing["games"], standing["even"][name], standing["points"][name]
        error = math.sqrt(share * (1 - share) / max(games, 1))
        matches[name] = Match(
            games, standing["cooperative"], share, even, score, their_score, False, share - even, error
        )
    return matches
