"""Works out the expressions of `display` for one seat, which is shown none that has read a secret kept from it.

The kernel notes who can see each secret that an expression reads. What it does not follow is dealt with here: the state
of components that the seat doesn't know is wiped, and a variable that names one can't be read.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from tablerules.compiler.program import Place, Program
from tablerules.engine.faults import explain
from tablerules.engine.game import Game
from tablerules.engine.host import Host, words
from tablerules.engine.journal import place_words
from tablerules.engine.views import Viewer
from tablerules.kernel import memory
from tablerules.kernel.intrinsics import Fault
from tablerules.language.model import Formula, Store, Words
from tablerules.language.types import Type
from tablerules.language.words import cost_words, in_words
from tablerules.source.diagnostics import Diagnostic

UNSEEN = "?"

_hosts: WeakKeyDictionary[Program, Host] = WeakKeyDictionary()


class Withheld(Exception):
    """The value is not for this seat's eyes, or the expression ran into a fault."""


class Label(str):
    """A component's label that still knows which of the copies it stands for."""

    number: int


class Displayer(Viewer):
    """`program` may be that of the game's own rules with another layout."""

    def __init__(self, game: Game, seat: int | None, program: Program | None = None) -> None:
        program, reader = program or game._host.program, game._reader(seat)
        super().__init__(program, game._state_for(reader), reader)
        if program not in _hosts:
            _hosts[program] = Host(replace(program, code=program.code + program.screen_code), "python")
        self.host = _hosts[program]
        self.faults: dict[object, Diagnostic] = {}  # one for each place in the files
        self._veiled = {place.store for place in program.places.values() if self._names_unknown(place)}
        known = list(self.memory)
        for place in program.places.values():
            if place.store.on_component and not self.knows(place.index):
                self._wipe(known, place)
        if game.player and not game._knows_who_decides(reader):
            known[memory.ACTIVE] = memory.NONE
        self._state = array("i", known[memory.STATE :]).tobytes()

    def _label(self, card: int) -> str:
        label = Label(super()._label(card))
        label.number = card
        return label

    def zone_of(self, card: int) -> int:
        """The address of the zone in which a component lies. It is 0 if there is none, or if the seat doesn't know."""
        return self.memory[self.program.constants["LOCATIONS"] + card] if card and self.knows(card) else 0

    def _names_unknown(self, place: Place) -> bool:
        store = place.store
        if store.is_zone or store.is_secret or (store.type.item or store.type).name not in self.ruleset.hidden_kinds:
            return False
        if place.seat > self.players or (store.on_component and not self.knows(place.index)):
            return False
        named = self.items(place.address) if store.type.item else [self.memory[place.address]]
        return any(card != memory.NONE and not self.knows(card) for card in named)

    def _wipe(self, state: list[int], place: Place) -> None:
        constants, address, store = self.program.constants, place.address, place.store
        for card in self.items(address) if store.is_zone else ():
            state[constants["LOCATIONS"] + card] = 0
        blank = words(self.program.tables)[constants["BLANK_STATE"] - constants["TABLES"] - memory.STATE + address :]
        size = 1 + len(self.ruleset.resources) * (store.type.sort == "amount")
        state[address : address + size] = blank[:size]
        if store.is_secret:
            state[address + memory.SEEN] = 0

    @property
    def stage(self) -> str:
        """The round, in the ruleset's word for one."""
        begun = [phase for phase in self.ruleset.phases if phase.is_round and phase.number <= self.memory[memory.PHASE]]
        phase = begun[-1] if begun else next((phase for phase in self.ruleset.phases if phase.is_round), None)
        number = self.memory[memory.ROUND]
        return f"{phase.text if phase and phase.is_titled else 'Round'} {number}" if number else ""

    def run(self, function: str, type: Type, *args: int) -> list[int]:
        """The words of a result: a value, or a list or an amount with its length first. Raises Withheld."""
        with self.host.holding(self._state) as host:
            host.call("begin_call", 1)
            host.memory[memory.WITNESSES] = memory.EVERYONE
            try:
                result = host.call(function, *args)
            except Fault as fault:
                if host.memory[memory.WITNESSES] >> self.seat & 1:
                    found = explain(self.program, fault, self.players, 0)
                    self.faults[found.position] = replace(found, message=found.message.rpartition(" (")[0])
                raise Withheld from None
            if not host.memory[memory.WITNESSES] >> self.seat & 1 or (type.is_block and not result):
                raise Withheld
            if not type.is_block:
                return [result]
            size = len(self.ruleset.resources) if type.sort == "amount" else 1
            return host.read(result, 1 + abs(host.memory[result]) * size)

    def _result(self, formula: Formula, me: int, items: Sequence[int]) -> list[int]:
        if (formula.uses_me and not me) or formula.stores & self._veiled:
            raise Withheld
        return self.run(self.program.displayed[formula.number], formula.type, me or 1, *items)

    def holds(self, test: Formula, me: int, items: Sequence[int]) -> bool:
        """A condition that the seat can't know the truth of does not hold."""
        try:
            return bool(self._result(test, me, items)[0])
        except Withheld:
            return False

    def listed(self, formula: Formula, me: int, items: Sequence[int]) -> list[int]:
        """Leaves out `none` and the components that the seat doesn't know. Raises Withheld."""
        values = [value for value in self._result(formula, me, items)[1:] if value != memory.NONE]
        return [value for value in values if formula.type.element.sort != "component" or self.knows(value)]

    def shown(self, formula: Formula, me: int, items: Sequence[int]) -> tuple[Store | None, Any]:
        """The value as a view would give it; for a zone, also its declaration. Raises Withheld."""
        result = self._result(formula, me, items)
        if formula.type.sort == "zone":
            place = self.program.places.get(result[0])
            if place is None or (place.store.on_component and not self.knows(place.index)):
                raise Withheld
            return place.store, self._zone(place)
        end = len(self.memory)
        self.memory += result
        try:
            return None, self._variable(formula.type, end)
        finally:
            del self.memory[end:]

    def text(self, pieces: Words, me: int, items: Sequence[int] = ()) -> str:
        return " ".join("".join(self._piece(piece, me, items) for piece in pieces).split())

    def _piece(self, piece: str | Formula, me: int, items: Sequence[int]) -> str:
        if isinstance(piece, str):
            return piece
        try:
            first, *rest = self._result(piece, me, items)
        except Withheld:
            return UNSEEN
        if piece.type.sort == "zone":
            return place_words(self.program, first) if first in self.program.places else "none"
        if piece.type.sort == "amount":
            return cost_words(self.ruleset, self.ways(rest), is_open=first < 0)
        if piece.type.sort == "list":
            return ", ".join(self.value_words(piece.type.element, item) for item in rest) or "nothing"
        return self.value_words(piece.type, first)

    def value_words(self, type: Type, value: int) -> str:
        is_unknown = type.sort == "component" and value != memory.NONE and not self.knows(value)
        return str(self._value(type, value)) if is_unknown else in_words(self.ruleset, type, value)

    def ways(self, counts: list[int]) -> list[tuple[int, ...]]:
        size = len(self.ruleset.resources)
        return [tuple(counts[start : start + size]) for start in range(0, len(counts), size)] if size else [()]
