"""Reads what one seat can see of a game's state, as plain data.

A `Viewer` goes through every zone and variable, and asks what the kernel has noted of this seat's knowledge. What the
seat does not know is left out or given as None. Cards are sorted wherever their order would give something away.
"""

from __future__ import annotations

from typing import Any

from tablerules.compiler.program import Place, Program
from tablerules.engine.host import words
from tablerules.kernel import memory
from tablerules.kernel.telling import BITS
from tablerules.language.model import Item
from tablerules.language.types import Type, with_article
from tablerules.language.words import cost_words, in_words


class Viewer:
    """`seat` is 0 for an onlooker."""

    def __init__(self, program: Program, state: bytes, seat: int) -> None:
        self.program = program
        self.ruleset = program.ruleset
        self.seat = seat
        self.memory = [0] * memory.STATE + words(state).tolist()
        self.players = self.memory[memory.PLAYERS]

    def knows(self, card: int) -> bool:
        pool = self.program.constants["POOLS"] + self.seat * len(self.ruleset.items) + card
        return pool >= self.program.constants["STACK"] or self.memory[pool] == 0

    def sees_variable(self, address: int) -> bool:
        return bool(self.memory[address + memory.SEEN] >> self.seat & 1)

    def items(self, address: int) -> list[int]:
        return self.memory[address + 1 : address + 1 + self.memory[address]]

    def view(self) -> dict[str, Any]:
        ruleset = self.ruleset
        seats: dict[str, dict[str, Any]] = {str(seat): {} for seat in range(1, self.players + 1)}
        shown: dict[str, Any] = {"supply": {}, "table": {}, "seats": seats, "components": {}}
        for place in self.program.places.values():
            store = place.store
            if place.seat > self.players or (store.per and store.per.sort == "player" and place.index > self.players):
                continue
            if store is ruleset.stores[0] or store is ruleset.stores[1]:
                counts = zip(ruleset.resources, self.memory[place.address + 1 : place.address + 65], strict=False)
                held = {
                    kind.name: None if kind.screened and place.seat not in (0, self.seat) else count
                    for kind, count in counts
                    if place.seat or kind.supply is not None
                }
                (seats[str(place.seat)] if place.seat else shown)[store.name] = held
            elif not store.internal and not (store.is_secret and not self.sees_variable(place.address)):
                self._add(shown, place)
        return shown

    def _add(self, shown: dict[str, Any], place: Place) -> None:
        store = place.store
        value = self._zone(place) if store.is_zone else self._variable(store.type, place.address)
        home = shown["seats"][str(place.seat)] if place.seat else shown["table"]
        if store.per is None:
            home[store.name] = value
        elif not store.on_component:
            home.setdefault(store.name, {})[self._index(place)] = value
        elif self.knows(place.index):
            shown["components"].setdefault(store.per.name, {}).setdefault(self._index(place), {})[store.name] = value

    def _index(self, place: Place) -> str:
        assert place.store.per is not None
        if place.store.per.sort == "component":
            return self.ruleset.item(place.index).own_label
        return in_words(self.ruleset, place.store.per, place.index)

    def _sees(self, place: Place, aspect: int) -> bool:
        facts = self.memory[place.address + memory.ZONE_INFO]
        if facts < len(self.memory):
            return bool(self.memory[facts + aspect] >> self.seat & 1)
        return bool(words(self.program.tables)[facts - self.program.constants["TABLES"] + aspect] >> self.seat & 1)

    def _zone(self, place: Place) -> dict[str, Any]:
        cards = self.items(place.address)
        whole, counted = (self._sees(place, aspect) for aspect in (memory.SEES, memory.SEES_COUNT))
        slots = [self._label(card) if whole or self.knows(card) else None for card in cards]
        known = [label for label in slots if label is not None]
        in_order = whole or (counted and not place.store.is_loose)  # else a known card's place gives something away
        shown: dict[str, Any] = {
            "count": len(cards) if counted else None,
            "cards": known if in_order else sorted(known),
            "top": self._label(cards[-1]) if cards and (whole or self._sees(place, memory.SEES_TOP)) else None,
        }
        if not whole and in_order and (place.store.in_slots or any(slots[: len(slots) - bool(shown["top"])])):
            shown["slots"] = slots
        if place.store.is_hidden and place.store.type.element.name in self.ruleset.told_kinds:
            told = [self._could_be(card, 0 if whole or self.knows(card) else self.seat) for card in cards]
            if in_order and any(told):
                shown.update({"could_be": told} if whole else {"could_be": told, "slots": slots})
            elif told := [each for each, label in zip(told, slots, strict=True) if each and label is None]:
                shown["could_be"] = sorted(told, key=repr)
        return shown

    def _could_be(self, card: int, seat: int) -> dict[str, list[str]]:
        """The values that each field may still have, of those fields that the seat has been told something about."""
        size, kind = self.ruleset.told_words, self.ruleset.kinds[self.ruleset.item(card).kind]
        marks = self.program.constants["TOLD"] + (seat * len(self.ruleset.items) + card - 1) * size
        items = kind.different
        left = [item for bit, item in enumerate(items) if not self.memory[marks + bit // BITS] >> bit % BITS & 1]
        fields = {
            name: possible
            for name in items[0].shown
            if len(possible := _values_of(left, name)) < len(_values_of(items, name))
        }
        fitting = [item for item in items if all(item.shown.get(name, "") in fields[name] for name in fields)]
        return fields if len(fitting) == len(left) else {**fields, "name": [item.label for item in left]}

    def _label(self, card: int) -> str:
        item = self.ruleset.item(card)
        return item.own_label if self.ruleset.kinds[item.kind].has_state else item.label

    def _variable(self, type: Type, address: int) -> Any:
        if type.sort == "list":
            return [self._value(type.element, item) for item in self.items(address)]
        if type.sort != "amount":
            return self._value(type, self.memory[address])
        size = len(self.ruleset.resources)
        ways = [
            self.memory[address + 1 + way * size : address + 1 + (way + 1) * size]
            for way in range(abs(self.memory[address]))
        ]
        if self.memory[address] < 0:
            return cost_words(self.ruleset, [tuple(way) for way in ways], is_open=True)
        amounts = [{kind.name: n for kind, n in zip(self.ruleset.resources, way, strict=True) if n} for way in ways]
        return amounts[0] if type.bound == 1 else amounts

    def _value(self, type: Type, value: int) -> int | bool | str | None:
        if value == memory.NONE:
            return None
        if type.sort in ("int", "bool") and not type.name:
            return bool(value) if type.sort == "bool" else value
        if type.sort == "component":
            return self._label(value) if self.knows(value) else with_article(self.ruleset.noun(type.name))
        return in_words(self.ruleset, type, value)


def _values_of(items: list[Item], field: str) -> list[str]:
    return list(dict.fromkeys(item.shown.get(field, "") for item in items))
