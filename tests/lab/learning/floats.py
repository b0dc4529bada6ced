"""The network as its documentation describes it, in plain NumPy, to check the kernel's whole numbers against."""

import numpy as np

from tablerules.kernel.bots.table import BIAS_INPUT


def value_in_floats(table, scale, notes, note, features, options):
    """The value of a noted position to its own seat, and the logits of its options."""
    network, seat = table.network, notes.seat[note]

    def rows(slots):
        return network.slot_rows(np.array(slots, np.int32), False)

    def units(features, margin):
        sums = rows(table.slots_of(features)).sum(axis=0)[2:]
        return np.concatenate([[margin, BIAS_INPUT], np.maximum(sums - sums.mean(), 0)])

    output = rows([table.round_slots[notes.round[note], 0], table.phase_slots[notes.phase[note], 0]]).sum(axis=0)
    value = output @ units(features, notes.margins[note, seat - 1] * scale.point)
    without_sheet = features[: len(features) - notes.sheet_feature_count[note]]
    return value, rows(table.slots_of(notes.option_features[options])) @ units(without_sheet, 0)
