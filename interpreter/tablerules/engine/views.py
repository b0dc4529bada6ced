"""What one seat can see of a state, as plain data."""

from __future__ import annotations

from typing import Any

from tablerules.compiler.program import Place, Program
from tablerules.engine.host import words
from tablerules.kernel import memory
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
                held = {kind.name: count for kind, count in counts if place.seat or kind.supply is not None}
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

    def _zone(self, place: Place) -> dict[str, Any]:
        store, cards = place.store, self.items(place.address)

        def sees(audience: str) -> bool:
            return audience == "everyone" or (audience == "owner" and self.seat == place.seat)

        whole = sees(store.seen_by)
        known = [self._label(card) for card in cards if whole or self.knows(card)]
        return {
            "count": len(cards) if whole or sees(store.count_seen_by) else None,
            "cards": known if whole else sorted(known),  # where they lie among unseen ones would give something away
            "top": self._label(cards[-1]) if cards and (whole or sees(store.top_seen_by)) else None,
        }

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
