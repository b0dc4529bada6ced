"""Aims a training at a few cards and actions, such as those that a house rule changes.

A learner never takes a card that it has learned is poor, so nothing would tell it that the card has become good. So
seats are made to try it, the policy is kept open to it, and its weights learn fast.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection

import numpy as np

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.bulk.self_play import Columns
from tablerules.kernel.bots.constants import FEW_GAMES
from tablerules.lab.learning.tables import Table

Push = tuple[int, int]  # As in a Lesson.
_LEAST_WEIGHT = 0.15
_LEAST_HURRY, _MOST_HURRY = 5, 80  # times a new learner's rate of learning, for a single subject
_LOTS = 20  # for each subject


class Focus:
    def __init__(self, table: Table, subjects: Collection[Subject] = ()) -> None:
        self._table, self._subjects = table, subjects
        wordings = table.program.wordings
        self._actions = {channel: wordings[block].action for block, channel in table.senses.policies.items()}
        self._offers: dict[Subject, Counter[Push]] = {}
        self._features: set[int] = set()  # of the options in focus
        items = (item for item in table.program.ruleset.items if Subject(item.kind, item.name) in subjects)
        names = {item.id or item.name for item in items} | {name for kind, name in subjects if kind == ACTION}
        self._endings = tuple(f" {name}" for name in names)

    def hurry(self, input: str, games: float, pace: float) -> float:
        """How many times faster an input is to learn than the others, whose rate is `pace` times a new learner's.

        What was learned of the subjects is out of date, and the fewer games there are to unlearn it in, the faster the
        inputs that are named after them have to move.
        """
        if not input.endswith(self._endings):
            return 1
        hurry = min(max(FEW_GAMES / games, _LEAST_HURRY), _MOST_HURRY)
        return max(hurry / math.sqrt(len(self._subjects)) / pace, 1)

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
                    self._features.add(number)

    def keep_open(self, notes: Columns) -> None:
        """Gives the options in focus a least weight in the policy's targets.

        Search cannot bring back an option whose prior has sunk to nothing, even once its value is the best.
        """
        is_focus = np.isin(notes.option_features, list(self._features))
        notes.option_weights[is_focus] = np.maximum(notes.option_weights[is_focus], _LEAST_WEIGHT)

    def pushes(self) -> list[Push]:
        """The list from which a game draws one by lot.

        A subject's share goes mostly to the use that is offered most. For a card that nobody has, that is to get it.
        """
        return [
            push
            for offers in self._offers.values()
            for push, count in offers.items()
            for _ in range(round(_LOTS * count / offers.total()))
        ]
