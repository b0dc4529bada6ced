"""Turns the notes of self-play into positions, and what each should have been worth."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from tablerules.engine.bulk.self_play import Notes
from tablerules.kernel import self_play
from tablerules.kernel.scores import WON
from tablerules.lab.learning.network import Positions
from tablerules.lab.learning.tables import ValueTable
from tablerules.lab.learning.weights import Floats, Integers, Scale


@dataclass(frozen=True)
class Examples:
    """Each seat's positions in a game lie together, in order. `endings` is not a number but at the last of each."""

    positions: Positions
    endings: Floats

    def targets(self, values: Floats, trust: float, hopes: Floats, hoping: float) -> Floats:
        """Temporal differences: the next position's value, with the share `trust` taken from that one's target.

        The share `hoping` is taken from the position's own hope instead, which makes a bad end worse for coming soon.
        """
        targets, later = [], 0.0
        for value, ending, hope in zip(*(part[::-1].tolist() for part in (values, self.endings, hopes)), strict=True):
            target = later if math.isnan(ending) else ending
            target += hoping * (hope - target)
            targets.append(target)
            later = value + trust * (target - value)
        return np.array(targets[::-1], np.float32)


def headers_of(notes: Sequence[Notes]) -> Integers:
    data = b"".join(part.headers for part in notes)
    return np.frombuffer(data, np.int32).reshape(-1, self_play.NOTE_WORDS).astype(np.int64)


def endings_of(notes: Sequence[Notes]) -> Integers:
    headers = headers_of(notes)
    endings: Integers = headers[headers[:, self_play.NOTE_INPUTS] == self_play.ENDING]
    return endings


def examples_of(notes: Sequence[Notes], table: ValueTable, scale: Scale) -> Examples:
    headers = headers_of(notes)
    is_ending = headers[:, self_play.NOTE_INPUTS] == self_play.ENDING
    endings, noted = headers[is_ending], headers[~is_ending]
    worth = endings[:, self_play.NOTE_MARGIN] * scale.point + endings[:, self_play.ENDING_WORTH] * (scale.win / WON)
    story = np.cumsum(is_ending)[~is_ending] + noted[:, self_play.NOTE_SEAT] - 1  # its ending's place among them
    slots = table.slots_of(np.frombuffer(b"".join(part.inputs for part in notes), np.int32))
    ends = np.concatenate([[0], np.cumsum(noted[:, self_play.NOTE_INPUTS])])
    parts = (slots > 0).view(np.int8), slots, ends.astype(np.int32)
    matrix = csr_array(parts, (len(noted), table.network.slot_count))
    matrix.eliminate_zeros()
    margins = (noted[:, self_play.NOTE_MARGIN] * scale.point).astype(np.float32)
    rounds, phases = noted[:, self_play.NOTE_ROUND], table.phases[noted[:, self_play.NOTE_PHASE]]
    positions = Positions(matrix, margins, rounds, phases, np.full(len(noted), table.side))
    order = np.argsort(story, kind="stable")
    is_last = np.diff(story[order], append=-1) != 0
    return Examples(positions[order], np.where(is_last, worth[story[order]], np.nan).astype(np.float32))


def joined(parts: Sequence[Examples], slots: int) -> Examples:
    """The earlier ones know of fewer slots."""
    positions = [part.positions for part in parts]
    wide = [
        csr_array((part.slots.data, part.slots.indices, part.slots.indptr), (len(part), slots)) for part in positions
    ]
    names = "margins", "rounds", "phases", "sides"
    rest = (np.concatenate([getattr(part, name) for part in positions]) for name in names)
    whole = Positions(vstack(wide, format="csr"), *rest)
    return Examples(whole, np.concatenate([part.endings for part in parts]))
