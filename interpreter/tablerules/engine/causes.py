"""Finds the rule lines behind a value: the formulas that work it out, and the steps that changed what they read.

The rules must be loaded with `tracing`, on the Python engine. What a value reads is known only once it is asked for,
so the same game is played twice: the first time shows which words of the state to watch in the second.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tablerules.compiler.program import BEGINS, BOUND, CHANGED, USES, Place, RuleLine
from tablerules.compiler.runtime.machine import PythonMachine
from tablerules.engine.journal import place_words
from tablerules.engine.rules import Rules
from tablerules.kernel import memory
from tablerules.language.words import name_of
from tablerules.source.tree import Position

_FORMULAS = ("definition", "modifier", "ability", "scoring", "setting")


@dataclass(frozen=True)
class StateChange:
    """`words` holds each changed word's old and new value, by address."""

    position: Position
    words: dict[int, tuple[int, int]]
    formulas: tuple[RuleLine, ...]


@dataclass(frozen=True)
class Causes:
    formulas: tuple[RuleLine, ...]
    changes: tuple[StateChange, ...]  # The earliest first.
    reads_state: bool


class _NotingReads:
    """Stands in for a machine's memory."""

    def __init__(self, words: memoryview[int], note: Callable[[int], None]) -> None:
        self._words, self._note = words, note

    def __getitem__(self, where: Any) -> Any:
        for address in range(where.start, where.stop) if isinstance(where, slice) else (where,):
            self._note(address)
        return self._words[where]

    def __setitem__(self, where: Any, value: Any) -> None:
        self._words[where] = value


class Tracer:
    def __init__(self, rules: Rules) -> None:
        self._host, self._program = rules._host, rules._program
        assert isinstance(self._host.machine, PythonMachine)
        self._machine = self._host.machine
        self._machine.rebind("hit", self._hit)
        self._places = {
            address: place
            for place in self._program.places.values()
            for address in range(place.address, place.address + self._size(place))
        }
        self._texts = {(at.file, at.line): text for at, kind, text in self._program.rule_lines if kind == "step"}
        self._watched: dict[int, int] = {}  # Each word's value when it was last looked at.
        self._changes: list[StateChange] = []
        self._formulas: list[RuleLine] = []  # Those used by the present step.
        self._lets: dict[Position, list[RuleLine]] = {}

    def _size(self, place: Place) -> int:
        type = place.store.type
        return 1 + type.bound * (len(self._program.ruleset.resources) if type.sort == "amount" else 1)

    def begin_game(self, *, again: bool) -> None:
        self._watched = dict.fromkeys(self._watched, 0) if again else {}
        self._changes, self._lets = [], {}

    def _hit(self, number: int) -> None:
        line = self._program.rule_lines[number]
        if self._host.call("is_imagined"):
            return
        if line.kind in _FORMULAS:
            self._formulas.append(line)
        elif line.kind == USES:
            self._formulas += self._lets.get(line.position, ())
        elif line.kind == BOUND:
            self._lets[line.position] = list(dict.fromkeys(self._formulas))
        elif line.kind == BEGINS:
            self._formulas = []
            self._forget_what_was_overwritten()
        elif line.kind == CHANGED and (words := self._changed_words()):
            self._changes.append(StateChange(line.position, words, tuple(dict.fromkeys(self._formulas))))

    def _changed_words(self) -> dict[int, tuple[int, int]]:
        now = self._host.memory
        words = {address: (old, now[address]) for address, old in self._watched.items() if now[address] != old}
        self._watched.update({address: new for address, (_, new) in words.items()})
        return words

    def _forget_what_was_overwritten(self) -> None:
        """Forgets the changes that something other than a step has overwritten, such as a scenario's set-up."""
        for address in self._changed_words():
            for change in self._changes:
                change.words.pop(address, None)

    def causes(self, work_out: Callable[[], object], category: str | None = None) -> Causes:
        """The causes of the value that `work_out` asks of the game. If that scores a seat, only `category` counts."""
        read: set[int] = set()
        self._formulas = []
        first, count = self._program.constants["LOCATIONS"], len(self._program.ruleset.items)

        def note(address: int) -> None:
            is_game_data = address in self._places or first < address <= first + count or address == memory.ROUND
            if is_game_data and category in (None, _last_category(self._formulas)):
                read.add(address)

        self._use_memory(_NotingReads(self._machine.memory, note))
        try:
            work_out()
        finally:
            self._use_memory(self._machine.memory)
        self._forget_what_was_overwritten()
        self._watched.update({address: self._host.memory[address] for address in read})
        changes = [
            StateChange(change.position, words, change.formulas)
            for change in self._changes
            if (words := {address: values for address, values in change.words.items() if address in read})
        ]
        return Causes(tuple(dict.fromkeys(_of_category(self._formulas, category))), tuple(changes), bool(read))

    def _use_memory(self, words: Any) -> None:
        """Swaps the memory for the host as well, since the code returns a list or an amount by its address."""
        self._host.memory = words
        self._machine.rebind("M", words)

    def text_of(self, change: StateChange) -> str:
        """The step as it is written, or nothing if the change is no step's own, as with a cost."""
        return self._texts.get((change.position.file, change.position.line), "")

    def in_words(self, change: StateChange) -> str:
        return ", ".join(dict.fromkeys(self._word(address, *values) for address, values in change.words.items()))

    def _word(self, address: int, old: int, new: int) -> str:
        program, ruleset, place = self._program, self._program.ruleset, self._places.get(address)
        if address == memory.ROUND:
            return f"the round from {old} to {new}"
        if place is None:
            card = ruleset.item(address - program.constants["LOCATIONS"])
            return f"{card.label} to {place_words(program, new) if new else 'out of play'}"
        name, type, offset = place_words(program, place.address), place.store.type, address - place.address
        if type.sort == "amount" and offset:
            return f"{name} from {old} to {new} {ruleset.resources[(offset - 1) % len(ruleset.resources)].name}"
        if type.is_block or place.store.is_zone:
            return name
        return f"{name} from {name_of(ruleset, type, old)} to {name_of(ruleset, type, new)}"


def _last_category(formulas: list[RuleLine]) -> str:
    return next((line.text for line in reversed(formulas) if line.kind == "scoring"), "")


def _of_category(formulas: list[RuleLine], category: str | None) -> list[RuleLine]:
    found, current = [], ""
    for line in formulas:
        current = line.text if line.kind == "scoring" else current
        if category in (None, current):
            found.append(line)
    return found
