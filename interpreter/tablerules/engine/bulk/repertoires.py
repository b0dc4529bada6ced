"""The choices that a game offers, by name, and the table that tells kernel/repertoires.py how they rank."""

from __future__ import annotations

from array import array
from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.compiler.program import Program, Wording
from tablerules.engine.bulk.batch import Batch
from tablerules.engine.bulk.measuring import plain_shape
from tablerules.kernel import repertoires as kernel
from tablerules.kernel.bots.table import NET_REPERTOIRE
from tablerules.language.types import Type

_NUMBERS = range(21)  # Any other number is counted under its action alone.
_MOST_CHOICES = 5000  # So are the values of any further offers, to keep a row small.


class Choice(NamedTuple):
    """An action, a value such as a card's name, or both. Without an action, a card or a number has its question."""

    action: str
    value: str = ""
    question: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.action, self.value, self.question and f"({self.question})"]))


class Choices:
    """`listed` starts with a blank, for options that have no name.

    Those are the ways to decline, which must stay open for a game to end, and the spaces and seats that a question
    offers, which are matters of tactics.
    """

    def __init__(self, program: Program, players: int) -> None:
        self._ruleset, self._first_column = program.ruleset, plain_shape(program, players).words
        self._numbers = {Choice(""): 0}
        self._words = [0] * (kernel.REPERTOIRE_BLOCKS + kernel.CHOICE_ENTRY * (max(program.wordings, default=0) + 1))
        self._by_value: dict[tuple[Choice, str], int] = {}
        for block, wording in program.wordings.items():
            self._add(block, wording, program.wordings[wording.question].sketch, program.option_types.get(block))
        self.listed = list(self._numbers)

    def _number(self, choice: Choice) -> int:
        return self._numbers.setdefault(choice, len(self._numbers))

    def _add(self, block: int, wording: Wording, question: str, type: Type | None) -> None:
        entry = kernel.REPERTOIRE_BLOCKS + kernel.CHOICE_ENTRY * block
        self._words[entry + kernel.CHOICE_PLAIN] = self._number(Choice(wording.action))
        names = self._names(type) if type and wording.has_subject else {}
        if type is None or not names:
            return
        stem = Choice(wording.action, "", "" if wording.action or type.sort == "enum" else question)
        if (key := (stem, f"{type.sort} {type.name}")) not in self._by_value:
            if len(self._numbers) + len(names) > _MOST_CHOICES:
                return
            self._by_value[key] = len(self._words)
            self._words += [self._number(stem._replace(value=name)) for name in names.values()]
        self._words[entry + kernel.CHOICE_BY_VALUE] = self._by_value[key]
        self._words[entry + kernel.CHOICE_LEAST], self._words[entry + kernel.CHOICE_PAST] = min(names), max(names) + 1
        self._words[entry + kernel.CHOICE_PICKS_CARD] = type.sort == "component"

    def _names(self, type: Type) -> dict[int, str]:
        """The name of each value of this type that has one. The values have no gaps."""
        if type.sort == "component" and (kind := self._ruleset.kinds.get(type.name)) and not kind.shape:
            return {item.number: item.name for item in kind.items}
        if type.sort == "enum":
            return dict(enumerate(self._ruleset.enums.get(type.name, ()), 1))
        if type.sort == "bool":
            return {0: "false", 1: "true"}
        return {number: str(number) for number in _NUMBERS} if type.sort == "int" else {}

    @property
    def row_words(self) -> int:
        """What the counts add to a game's row."""
        return kernel.CHOICE_COLUMNS * len(self.listed)

    def repertoire(self, banned: Container[int], insisted: Container[int] = (), *, counting: bool = False) -> bytes:
        """The table for `with_repertoire`. Choices go by their places in `listed`."""
        words = self._words + [(number in insisted) - (number in banned) for number in range(len(self.listed))]
        words[kernel.REPERTOIRE_COLUMNS] = self._first_column if counting else 0
        words[kernel.REPERTOIRE_RANKS] = len(self._words)
        return array("i", words).tobytes()

    def counts(self, batch: Batch) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """By game and choice: how often it was taken, and how often a player who drew lots would have taken it."""
        rows = np.frombuffer(batch.data, np.int32).reshape(len(batch), -1)[:, self._first_column :]
        columns = rows.astype(np.float32).reshape(len(batch), -1, kernel.CHOICE_COLUMNS)
        columns[:, 0] = 0
        return columns[:, :, kernel.CHOICE_TAKEN], columns[:, :, kernel.CHOICE_BY_LOT] / np.float32(kernel.ONE_TAKING)


def with_repertoire(table: bytes, repertoire: bytes) -> bytes:
    """A learner's table, with a repertoire. A bot that has no table is given one that holds nothing else."""
    if not repertoire:
        return table
    words = array("i", table or bytes(4 * (NET_REPERTOIRE + 1)))
    words[NET_REPERTOIRE] = len(words)
    return words.tobytes() + repertoire
