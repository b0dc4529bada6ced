"""Aims the pushes of a training at a few cards and actions, such as those that a house rule changes.

A learner never takes a card that it has learned is poor, so nothing would tell it that the card has become good.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

import numpy as np

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.bulk.self_play import Columns
from tablerules.lab.learning.tables import Table

Push = tuple[int, int]  # As in a Lesson.
_TIMES_AS_MANY = 3  # pushes go to the focus as to everything else
_FEWEST_LOTS = 60


class Focus:
    def __init__(self, table: Table, subjects: Collection[Subject] = ()) -> None:
        self._table, self._subjects = table, subjects
        wordings = table.program.wordings
        self._actions = {channel: wordings[block].action for block, channel in table.senses.policies.items()}
        self._offers: dict[Subject, Counter[Push]] = {}

    def count(self, notes: Columns) -> None:
        """Counts how often each use of each subject is on offer."""
        if not self._subjects:
            return
        numbers, counts = np.unique(notes.option_features, return_counts=True)
        for number, count in zip(numbers.tolist(), counts.tolist(), strict=True):
            channel, code = self._table.feature_of(number)
            found = {Subject(ACTION, self._actions.get(channel, "")): 0}
            if channel.of_components and code:
                item = self._table.program.ruleset.item(channel.first + code - 1)
                found[Subject(item.kind, item.name)] = item.original
            for subject, component in found.items():
                if subject in self._subjects:
                    self._offers.setdefault(subject, Counter())[number - code, component] += count

    def weighted(self, pushes: list[Push]) -> list[Push]:
        """These pushes, with the subjects' added many times over, since a game draws one from the list by lot.

        A subject's share goes mostly to the use that is offered most. For a card that nobody has, that is to get it.
        """
        lots = max(_TIMES_AS_MANY * len(pushes), _FEWEST_LOTS) / max(len(self._offers), 1)
        return pushes + [
            push
            for offers in self._offers.values()
            for push, count in offers.items()
            for _ in range(max(round(lots * count / offers.total()), 1))
        ]
