"""Places a ruleset's zones, variables, scratch space and constant tables in memory."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tablerules.compiler.program import Place
from tablerules.kernel import memory
from tablerules.kernel.intrinsics import LINE_WORDS
from tablerules.language import build, screens
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Store
from tablerules.language.types import Type
from tablerules.language.words import name_of
from tablerules.source.tree import Position

UNLIMITED = 1_000_000_000  # what an unlimited supply reads as
MAX_TABLES = 1 << 22
_CHANGES_WORDS = (1 << 25) // LINE_WORDS // 4  # a byte a line, for more memory than any program has


def stable_hash(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass")) >> 1


def audience(seen_by: str, owner: int) -> int:
    """As a set of seats; of one that is worked out in play, until it is."""
    own = 1 << owner
    others = (memory.EVERYONE - 1) & ~own
    return {"everyone": memory.EVERYONE, "nobody": 0, "owner": own, "others": others, "team": own, "rule": 0}[seen_by]


@dataclass(frozen=True)
class Slots:
    """A store's address is `base + seat * per_seat + index * stride`."""

    base: int
    per_seat: int
    stride: int


class Layout:
    def __init__(self, checked: CheckedRules, streams: Iterable[str], ordered: Mapping[Store, int]) -> None:
        self._ordered = ordered
        self.checked = checked
        ruleset = self.ruleset = checked.ruleset
        self.end = memory.LAYOUT
        self.slots: dict[Store, Slots] = {}
        self.places: dict[int, Place] = {}
        self.locations = self._reserve(len(ruleset.items)) - 1
        for store in ruleset.stores:
            self._place(store)
        self.counters = {name: self._reserve(ruleset.max_players + 1) for name in sorted(set(streams))}
        self.stores_end = self._end_line()
        # With no hidden zone every pool stays 0, and so the pools need not be part of the state.
        pools = (ruleset.max_players + 1) * len(ruleset.items)
        in_state = self._reserve(pools) if ruleset.hidden_kinds else None
        self.told = self._reserve(pools * ruleset.told_words)
        self.shown_to = self._reserve(len(ruleset.items)) - 1 if checked.findings.blind else 0
        reckoned = ruleset.max_players**2 * len(ruleset.resources)
        self.reckoned = self._reserve(reckoned) if screens.any_screened(ruleset) else 0
        apart = (place for place in self.places.values() if place.store in checked.set_aside)
        self.spares = {place: self._reserve(self.extent(place)[1]) for place in apart}
        self.stack = self._end_line()
        self.log = self.stack + memory.STACK_WORDS
        self.saves = self.log + memory.LOG_WORDS
        self.changes = self.saves + memory.SAVES_WORDS
        self.ruled_out = self.changes + _CHANGES_WORDS
        self._scratch = self._scratch_end = self.ruled_out + memory.RULED_WORDS + memory.MET_WORDS
        self.work = self._scratch + memory.SCRATCH_WORDS
        self.first_table = self.work + memory.WORK_WORDS
        self.tables: list[int] = []
        self._interned: dict[tuple[int, ...], int] = {}
        self.pools = (in_state or self.scratch(pools, checked.supply.position)) - 1

    def _reserve(self, words: int) -> int:
        self.end += words
        return self.end - words

    def _end_line(self) -> int:
        self._reserve(-self.end % LINE_WORDS)
        return self.end

    def size(self, type: Type) -> int:
        if type.sort == "amount":
            return 1 + type.bound * len(self.ruleset.resources)
        return 1 + type.bound if type.sort == "list" else 1

    def extent(self, place: Place) -> tuple[int, int]:
        """Where it starts with the header that changes along with it, and its number of words."""
        store = place.store
        header = memory.ZONE_HEADER if store.is_zone else memory.SECRET_HEADER if store.is_secret else 0
        return place.address - header, header + (1 + store.type.bound if store.is_zone else self.size(store.type))

    def own_places(self) -> Iterator[list[int]]:
        """What a `together` keeps apart, as the rows that kernel/together.py lays out, seat by seat."""
        for place, spare in sorted(self.spares.items(), key=lambda pair: pair[0].seat):
            start, words = self.extent(place)
            store, phases = place.store, (phase.number for phase in self.checked.set_aside[place.store])
            only_in = 0 if store in self.checked.always_apart else self.constant_list(phases)
            yield [start, words, spare, place.seat, place.address if store.is_zone else 0, only_in]

    def _place(self, store: Store) -> None:
        header = memory.ZONE_HEADER if store.is_zone else memory.SECRET_HEADER if store.is_secret else 0
        if store.is_ruled:
            header += memory.ZONE_FACTS if store.is_zone else 1
        stride = header + (1 + store.type.bound if store.is_zone else self.size(store.type))
        seats, indexes = self.seats(store), self.indexes(store)
        per_seat = stride * len(indexes)
        start = self._reserve(per_seat * len(seats))
        if self.end - memory.STATE > memory.MAX_STATE:
            message = f"with `{store.name}`, a game in play takes more than {memory.MAX_STATE:,} numbers"
            raise Mistake(store.position, "too-large", message, "give zones a `capacity`, and lists a length")
        self.slots[store] = Slots(start + header - seats.start * per_seat - indexes.start * stride, per_seat, stride)
        for seat in seats:
            for index in indexes:
                self.places[self.address(store, seat, index)] = Place(
                    store, seat, index, self.address(store, seat, index)
                )

    def seats(self, store: Store) -> range:
        return range(1, self.ruleset.max_players + 1) if store.per_player else range(1)

    def indexes(self, store: Store) -> range:
        return range(1) if store.per is None else self.ruleset.values(store.per)

    def address(self, store: Store, seat: int, index: int) -> int:
        slots = self.slots[store]
        return (
            slots.base + (seat * slots.per_seat if store.per_player else 0) + (index * slots.stride if store.per else 0)
        )

    def scratch(self, words: int, at: Position) -> int:
        """Room of its own for one expression's result. No two are in use at once, since formulas can't recurse."""
        self._scratch_end += words
        if self._scratch_end > self.work:
            raise Mistake(at, "too-large", "the rules need too much room for their lists", "use shorter lists")
        return self._scratch_end - words

    def table(self, values: Iterable[int]) -> int:
        words = tuple(values)
        if words not in self._interned:
            if len(self.tables) + len(words) > MAX_TABLES:
                at = self.checked.supply.position
                raise Mistake(at, "too-large", "the rules hold too many constants", "use shorter lists and ranges")
            self._interned[words] = self.first_table + len(self.tables)
            self.tables.extend(words)
        return self._interned[words]

    def constant_list(self, items: Iterable[int]) -> int:
        values = tuple(items)
        return self.table((len(values), *values))

    def zones(self) -> Iterator[Place]:
        return (place for place in self.places.values() if place.store.is_zone)

    def starting_places(self) -> dict[int, int]:
        return {
            card: self.address(zone.store, *((part and build.scalar(part)) or 0 for part in (zone.owner, zone.index)))
            for card, zone in self.checked.starting_places.items()
        }

    def blank_state(self) -> list[int]:
        """The state before preparation, indexed by address."""
        state = [0] * self.stack
        state[memory.TOP] = state[memory.OPTIONS] = self.stack + memory.FRAME_HEADER
        state[memory.FRAME] = self.stack
        state[memory.ACTIVE] = state[memory.DECIDER] = memory.NONE
        for place in self.places.values():
            store = place.store
            if store.is_zone:
                facts, start = self._zone_facts(place), place.address - memory.ZONE_HEADER - memory.ZONE_FACTS
                if store.is_ruled:
                    state[start : start + memory.ZONE_FACTS] = facts
                state[place.address + memory.ZONE_INFO] = start if store.is_ruled else self.table(facts)
                continue
            if store.is_secret:
                state[place.address + memory.SEEN] = audience(store.seen_by, place.seat)
            if store.is_ruled:
                state[place.address + memory.SEERS] = audience(store.seen_by, place.seat)
            first = build.scalar(build.empty_value(self.ruleset, store.type, store.position))
            state[place.address] = int(store.type.sort == "amount") if first is None else first
        supply = self.address(self.checked.supply, 0, 0)
        for number, resource in enumerate(self.ruleset.resources, 1):
            state[supply + number] = UNLIMITED if resource.supply is None else resource.supply
        for card, zone in sorted(self.starting_places().items()):
            store = self.places[zone].store
            if state[zone] >= store.type.bound:
                message = f"more components start in `{store.name}` than it can hold"
                raise Mistake(store.position, "bad-value", message, "raise its `capacity`")
            state[zone] += 1
            state[zone + state[zone]] = card
            state[self.locations + card] = zone
        return state

    def _zone_facts(self, place: Place) -> list[int]:
        store = place.store
        index = name_of(self.ruleset, store.per, place.index) if store.per else ""
        facts = [0] * memory.ZONE_FACTS
        facts[memory.CAPACITY] = store.type.bound
        facts[memory.SEES] = audience(store.seen_by, place.seat)
        facts[memory.SEES_TOP] = audience(store.top_seen_by, place.seat)
        facts[memory.MAY_COUNT] = audience(store.count_seen_by, place.seat)
        facts[memory.SEES_COUNT] = facts[memory.MAY_COUNT] | facts[memory.SEES]
        facts[memory.FOLLOWING] = (
            memory.IN_SLOTS if store.in_slots else memory.LOOSE if store.is_loose else memory.STACKED
        )
        facts[memory.OWNER] = place.seat or memory.NONE
        facts[memory.HOLDER] = place.index if store.per and store.per.sort == "component" else memory.NONE
        facts[memory.ORDERED] = self._ordered.get(store, 0)
        facts[memory.STREAM] = stable_hash(f"{store.name}/{place.seat}/{index}")
        facts[memory.REFILLS] = self.constant_list(
            self.address(other, place.seat, place.index) for other in store.refill_from
        )
        return facts
