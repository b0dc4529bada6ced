import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tablerules.kernel.bots.table import BIAS_INPUT
from tablerules.lab.learning.network import phase_inputs, round_inputs
from tablerules.lab.learning.weight_files import learner_bytes, learner_from, read_learner

STORED = Path(__file__).parents[2] / "fixtures" / "weights" / "format-1.weights"


def test_the_value_of_format_1_is_kept_exactly():
    """The expected value is worked out as format 1 described it, from the file's own arrays."""
    with zipfile.ZipFile(STORED) as archive:
        header = json.loads(archive.read("header.json"))
        old = np.frombuffer(archive.read("rows.f32"), "<f4").reshape(-1, 32)
        gates = np.frombuffer(archive.read("gates.f32"), "<f4").reshape(-1, 33)
    weights = read_learner(STORED).weights
    rows, lots = dict(zip(weights.inputs, weights.rows, strict=True)), np.random.default_rng(1)
    for round in range(6):
        inputs, margin = lots.choice(len(old), 30, replace=False), lots.normal()
        sums, gate = old[inputs].sum(axis=0), gates[0] + 0.25 * gates[1 : round + 1].sum(axis=0) + gates[40]
        expected = sums[0] + np.maximum(sums[1:], 0) @ gate[1:32] + margin * gate[32]

        sums = sum(rows[header["inputs"][index]] for index in inputs)[2:]
        output = sum(size * rows[name] for name, size in round_inputs(0, round) + phase_inputs(0, header["phases"][0]))
        value = output @ [margin, BIAS_INPUT, *np.maximum(sums - sums.mean(), 0)]
        assert value == pytest.approx(expected, abs=1e-4)


def test_migrated_weights_can_be_stored_again():
    learner = read_learner(STORED)
    again = learner_from(learner_bytes(learner))
    assert np.array_equal(again.weights.rows, learner.weights.rows) and again.matches == learner.matches != {}
