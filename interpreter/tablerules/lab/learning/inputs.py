"""What a learner can see of a game, worked out from the declarations alone.

A *channel* is one kind of fact, such as "my gold" or "where the Tree lies", and gives a code. Each code stands for a
few named *inputs*, some of which it shares with others: numbers are steps ("at least 3") and a slope, and a component
is also its kind and each of its fields. Names are what weights are matched by when the rules change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice

from tablerules.compiler.program import Place, Program
from tablerules.kernel import memory
from tablerules.kernel.bots import value
from tablerules.kernel.telling import BITS
from tablerules.language.model import Item, Ruleset, Store
from tablerules.language.types import BOOL, INT, PLACE, PLAYER, Type
from tablerules.language.words import name_of

ALWAYS = "always"
Inputs = list[tuple[str, float]]

_MOST_STEPS = 16  # into which a field's numbers are cut
_SMALL_NUMBER = 8  # up to this, each is also an input of its own, since it may be a name, as a die's face is
_MOST_CODES = 8192  # for one zone or variable with `per`; beyond that, its places are not told apart
_MOST_BESIDE = 600  # readers of what lies beside a claimed component, since each is read for every value
_SHORT_LIST = 6  # the order of its items is read too
_LONGEST_LIST = 256  # items beyond these are not read


@dataclass(eq=False)
class Channel:
    name: str
    kind: int  # of reader
    codes: int  # how many, counting 0; numbers have as many as have been seen
    inputs: Callable[[int], Inputs]
    first: int = 1  # the value that has the code 1
    usual: int = 0
    marks: tuple[int, ...] = ()  # for a component that is known in part: those that settle each field


@dataclass(frozen=True)
class Reader:
    channel: Channel
    address: int
    item: int = 0
    seen: int = 0
    owner: int = 0


@dataclass
class Sight:
    """One seat's readers: those that are read every time, and the rest by the run of words that they depend on."""

    always: list[Reader] = field(default_factory=list)
    sheet: list[tuple[range, list[Reader]]] = field(default_factory=list)  # of the score sheet
    groups: list[tuple[range, list[Reader]]] = field(default_factory=list)  # of the state
    zone_codes: dict[int, int] = field(default_factory=dict)


class Senses:
    def __init__(self, program: Program, players: int) -> None:
        self.program, self.ruleset, self.players = program, program.ruleset, players
        self.channels: dict[str, Channel] = {}
        self._traits = {name: _traits(self.ruleset, kind.items) for name, kind in self.ruleset.kinds.items()}
        self._names = _store_names(self.ruleset)
        self._zones: dict[str, dict[tuple[Store, int, int], int]] = {name: {} for name in self.ruleset.kinds}
        self._places = [
            place
            for place in program.places.values()
            if place.seat <= players and place.store not in program.idle_stores and not place.store.counts_passes
        ]
        self.sights = {seat: self._sight(seat) for seat in range(1, players + 1)}
        for channel in self.channels.values():
            if channel.kind == value.READS_PLACE:
                channel.codes = len(self._zones[self.ruleset.item(channel.first).kind]) + 1

    def _sight(self, seat: int) -> Sight:
        sight = Sight(list(self._standing()))
        sight.sheet += [(range(each.address, each.address + 1), [each]) for each in self._score_sheet(seat)]
        for place in self._places:
            if place.store.is_zone:
                self._add_zone(sight, seat, place)
            else:
                sight.groups += self._variable(seat, place)
        for item in self.ruleset.items:
            if self._zones[item.kind]:
                name = f"where {item.kind} {item.id or item.name} {self.ruleset.item(item.original).number}"
                whereabouts = Channel(name, value.READS_PLACE, 0, partial(self._where, item), item.original)
                address = self.program.constants["LOCATIONS"] + item.number
                reader = Reader(self.channels.setdefault(name, whereabouts), address)
                sight.groups.append((range(address, address + 1), [reader]))
        for name in self.ruleset.told_kinds:
            sight.always += map(self._told, self.ruleset.kinds[name].items)
        sight.always += self._beside_own(seat)
        return sight

    def _beside_own(self, seat: int) -> Iterator[Reader]:
        """What is on the components that go with one that the seat has claimed, such as the land round its house."""
        by_component: dict[int, list[Place]] = {}
        for place in self._places:
            if place.store.on_component and not (place.store.is_hidden or place.store.is_ruled):
                by_component.setdefault(place.index, []).append(place)
        claims = [place for own in by_component.values() for place in own if place.store.type.sort == "player"]
        pairs = (
            (claim, place)
            for claim in claims
            for other in _companions(self.ruleset, self.ruleset.item(claim.index))
            for place in by_component.get(other, ())
        )
        for claim, place in islice(pairs, _MOST_BESIDE):
            store = place.store
            type = store.type.element if store.is_zone else store.type
            if type.sort in ("int", "bool", "player", "enum", "component") and not type.same_sort(PLACE):
                channel = self._channel([f"{self._names[store]} beside my {self._names[claim.store]}"], type)
                yield Reader(channel, place.address, value.LAST_ITEM * store.is_zone, owner=claim.address)

    def _told(self, item: Item) -> Reader:
        name, address = f"told of {item.kind} {item.original}", self.program.constants["LOCATIONS"] + item.number
        if name not in self.channels:
            different = self.ruleset.kinds[item.kind].different
            fields = [key for key in item.shown if len({other.shown.get(key) for other in different}) > 1]
            marks = [0] * value.TOLD_FIELDS * self.ruleset.told_words
            for index, key in enumerate(fields := fields[: value.TOLD_FIELDS]):
                for bit, other in enumerate(different):
                    word = index * self.ruleset.told_words + bit // BITS
                    marks[word] |= (other.shown.get(key) != item.shown[key]) << bit % BITS
            inputs = partial(_told_inputs, self._traits[item.kind][item.original], fields)
            self.channels[name] = Channel(name, value.READS_TOLD, 2 * value.TOLD_CODES, inputs, marks=tuple(marks))
        return Reader(self.channels[name], address)

    def _standing(self) -> Iterator[Reader]:
        yield Reader(self._named(ALWAYS, 1, lambda _: [(ALWAYS, 1.0)], self.players), memory.PLAYERS)
        yield Reader(self._named("seat", self.players, lambda code: [(f"seat={code}", 1)]), memory.THINKING)
        yield Reader(self._channel(["decides"], PLAYER), memory.DECIDER)
        phases, questions = self.ruleset.phases, question_names(self.program)
        yield Reader(self._named("phase", len(phases), lambda n: [(f"phase={phases[n - 1].name}", 1)]), memory.PHASE)
        asked = self._named("asked", max(questions, default=0), lambda n: [(questions[n], 1)] if n in questions else [])
        yield Reader(asked, memory.ASKING)
        yield Reader(self._channel(["margin"], INT), memory.MARGIN)
        yield Reader(self._channel(["leading"], BOOL), memory.LEADING)

    def _score_sheet(self, seat: int) -> Iterator[Reader]:
        constants = self.program.constants
        width, categories = constants["SCORE_WORDS"], self.ruleset.categories
        lines = {memory.SCORE_OUT: "out", memory.SCORE_TOTAL: "total"}
        lines |= {memory.SCORE_KEYS + key: f"rank {key + 1}" for key in range(constants["RANK_KEYS"])}
        lines |= dict(enumerate(categories, width - len(categories)))
        for other in range(1, self.players + 1):
            for offset, line in lines.items():
                channel = self._channel([f"{whose}score {line}" for whose in self._whose(seat, other)], INT)
                yield Reader(channel, constants["SCORES"] + (other - 1) * width + offset)

    def _whose(self, seat: int, owner: int) -> list[str]:
        """From the general to the particular."""
        return self._owners((owner - seat) % self.players if owner else -1)

    def _owners(self, distance: int) -> list[str]:
        if distance <= 0:
            return ["my " if distance == 0 else ""]
        return ["rival's ", *([f"rival {distance}'s "] if self.players > 2 else [])]

    def _labels(self, store: Store, owners: list[str], index: int) -> list[str]:
        """What a zone or variable is, and then which one."""
        labels = [whose + self._names[store] for whose in owners]
        if index and store.per is not None:
            labels.append(f"{labels[-1]}[{name_of(self.ruleset, store.per, index)}]")
        return labels

    def _index(self, place: Place, codes: int) -> int:
        per = place.store.per
        return 0 if per is None or len(self.ruleset.values(per)) * codes > _MOST_CODES else place.index

    def _add_zone(self, sight: Sight, seat: int, place: Place) -> None:
        """A player's deck, which nobody sees, is read as the sample has it."""
        store, item = place.store, place.store.type.element
        sees, sees_count = (self._fact(place, aspect) for aspect in (memory.SEES, memory.SEES_COUNT))
        index = self._index(place, len(self.ruleset.values(item)))
        labels = self._labels(store, self._whose(seat, place.seat), index)
        readers = []
        if sees >> seat & 1 or place.seat == seat or (place.seat and not sees):
            zones, distance = self._zones[item.name], (place.seat - seat) % self.players if place.seat else -1
            sight.zone_codes[place.address] = zones.setdefault((store, distance, index), len(zones) + 1)
        if sees_count >> seat & 1 and (store.type.bound > 1 or not sees >> seat & 1):
            readers.append(Reader(self._channel([f"count of {label}" for label in labels], INT), place.address))
        has_ends = sees >> seat & 1 and store.type.bound > 1
        for end, which in (("first", 1), ("last", value.LAST_ITEM)) if has_ends else ():
            readers.append(Reader(self._channel([f"{end} of {label}" for label in labels], item), place.address, which))
        if readers:
            sight.groups.append((range(place.address, place.address + 1 + store.type.bound * has_ends), readers))

    def _fact(self, place: Place, which: int) -> int:
        tables, constants = memoryview(self.program.tables).cast("i"), self.program.constants
        facts = tables[constants["BLANK_STATE"] - constants["TABLES"] + place.address + memory.ZONE_INFO - memory.STATE]
        if place.store.is_ruled:  # Its facts are in the state, and these are the first.
            return tables[constants["BLANK_STATE"] - constants["TABLES"] + facts - memory.STATE + which]
        return tables[facts - constants["TABLES"] + which]

    def _variable(self, seat: int, place: Place) -> Iterator[tuple[range, list[Reader]]]:
        store, address = place.store, place.address
        type = store.type.item or store.type
        if type.sort not in ("int", "bool", "player", "enum", "component", "amount") or store.type.sort == "none":
            return
        if type.same_sort(PLACE):  # its number is no quantity
            return
        codes = len(self.ruleset.values(type)) if type.sort in ("enum", "component") else 16
        labels = self._labels(store, self._whose(seat, place.seat), self._index(place, codes))
        seen = address + memory.SEEN if store.is_secret else 0
        readers, words = [], 1
        if store.type.sort == "amount":
            words += len(self.ruleset.resources)
            for offset, resource in enumerate(self.ruleset.resources, 1):
                if store.register != "SUPPLY" or resource.supply is not None:
                    channel = self._channel([f"{label}.{resource.name}" for label in labels], INT)
                    readers.append(Reader(channel, address + offset, 0, seen))
            if not seen:
                yield from ((range(reader.address, reader.address + 1), [reader]) for reader in readers)
                return
        elif store.type.sort == "list" and type.sort != "amount":
            words += min(store.type.bound, _LONGEST_LIST)
            readers.append(Reader(self._channel([f"count of {label}" for label in labels], INT), address, 0, seen))
            members = [f"in {label}" for label in labels]
            for item in range(1, words):
                place_in_list = [f"{labels[-1]}[{item}]"] if words <= _SHORT_LIST + 1 or item == 1 else []
                readers.append(Reader(self._channel(members + place_in_list, type, True), address, item, seen))
            if _SHORT_LIST < store.type.bound <= _LONGEST_LIST:
                last = self._channel([f"last of {label}" for label in labels], type, True)
                readers.append(Reader(last, address, value.LAST_ITEM, seen))
        elif store.type.sort != "list":
            readers.append(Reader(self._channel(labels, type), address, 0, seen))
        yield range(seen or address, address + words), readers

    def _named(self, name: str, count: int, inputs: Callable[[int], Inputs], first: int = 1) -> Channel:
        return self.channels.setdefault(name, Channel(name, value.READS_NAME, count + 1, inputs, first))

    def _channel(self, labels: list[str], type: Type, is_item: bool = False) -> Channel:
        """The same value is an input under each of the labels."""
        name = labels[-1]
        if name in self.channels:
            return self.channels[name]
        kind, first, count, usual = value.READS_NAME, 1, self.players, 0
        meaning: Callable[[int], Inputs]
        if type.sort == "int":
            kind, count, usual = value.READS_NUMBER, 2 * value.ZERO_CODE - 1, 0 if is_item else value.ZERO_CODE
            meaning = partial(_number, is_item)
        elif type.sort == "bool":
            count, meaning = 1, lambda code: [("", 1)]
        elif type.sort == "player":
            kind, meaning = value.READS_SEAT, lambda code: [(f"={whose}seat", 1) for whose in self._owners(code - 1)]
        else:
            values = self.ruleset.values(type)
            first, count, meaning = values.start, len(values), lambda code: self._value(type, values[code - 1])

        def inputs(code: int) -> Inputs:
            return [(label + words, size) for label in labels for words, size in meaning(code)]

        return self.channels.setdefault(name, Channel(name, kind, count + 1, inputs, first, usual))

    def _value(self, type: Type, number: int) -> Inputs:
        if type.sort == "enum":
            return [(f"={name_of(self.ruleset, type, number)}", 1)]
        return self._traits[type.name][self.ruleset.item(number).original]

    def _where(self, item: Item, code: int) -> Inputs:
        """Lying in an open zone of the table that it starts in is as usual."""
        store, distance, index = list(self._zones[item.kind])[code - 1]
        start = self.program.places.get(self.program.starting_places.get(item.number, 0))
        if start and start.store is store and not start.seat:
            return []
        labels = self._labels(store, self._owners(distance), index)
        traits = self._traits[item.kind][item.original]
        return [(f"{label} holds{words}", size) for label in labels for words, size in traits]


def _companions(ruleset: Ruleset, item: Item) -> list[int]:
    """Those that its fields name, those that it joins, and the spaces of which it is a corner or an edge."""
    board = ruleset.kinds.get(ruleset.kinds[item.kind].of)
    spaces = [space.number for space in board.items if {*item.points} <= {*space.points}] if board else []
    named = [other for other in item.mentions if other not in item.neighbours]  # A map's links say little.
    return list(dict.fromkeys([*named, *item.ends, *(spaces if item.points else ())]))


@cache
def _number(is_item: bool, code: int) -> Inputs:
    """Later steps are smaller, so that a large number weighs about as much as a small one."""
    size, sign = abs(code - value.ZERO_CODE), "+" if code > value.ZERO_CODE else "-"
    steps = [(f" {sign}{step}", min(1, 2 / step**0.5) * 0.7) for step in range(1, size + 1)]
    slope = (min(size, 16) / 4 + max(size - 16, 0) / 32) * (1 if sign == "+" else -1)
    exact = [(f"={sign}{size}", 1.0)] if is_item or 0 < size <= _SMALL_NUMBER else []
    return [*steps, *([(" slope", slope)] if size else []), *exact]


def _told_inputs(traits: Inputs, fields: list[str], code: int) -> Inputs:
    whose = "my" if code < value.TOLD_CODES else "rival's"
    known = [key for index, key in enumerate(fields, 1) if code >> index & 1]
    facts = ["something", *known, *["all"] * (len(known) == len(fields))] if code % 2 else []
    return [(f"{whose} knowledge of {fact} of{words}", size) for fact in facts for words, size in traits]


def _traits(ruleset: Ruleset, items: list[Item]) -> dict[int, Inputs]:
    """By original: that it is one of its kind, which one, and what its fields say that it shares with others."""
    originals = [item for item in items if item.number == item.original]
    traits: dict[int, Inputs] = {item.number: [(" any", 0.5), (f" {item.id or item.name}", 1)] for item in originals}
    for name in dict.fromkeys(name for item in originals for name in item.shown):
        shown = {item.number: item.shown[name] for item in originals if name in item.shown}
        if all(text.lstrip("-").isdigit() for text in shown.values()):
            numbers = sorted({int(text) for text in shown.values()})[1:]
            steps = numbers[:: -(-len(numbers) // _MOST_STEPS) or 1]
            for number, text in shown.items():
                size = min(1, 2 / max(len(steps), 1) ** 0.5) * 0.7
                traits[number] += [(f" {name}>={step}", size) for step in steps if int(text) >= step]
        else:
            sharing = Counter(shown.values())
            for number, text in shown.items():
                if 1 < sharing[text] < len(originals):
                    traits[number].append((f" {name}={text}", 1))
    return traits


def _store_names(ruleset: Ruleset) -> dict[Store, str]:
    counts: Counter[str] = Counter()
    names = {}
    for store in ruleset.stores:
        name = f"{store.per.name}.{store.name}" if store.on_component and store.per else store.name
        counts[name] += 1
        names[store] = name if counts[name] == 1 else f"{name} ({counts[name]})"
    return names


def question_names(program: Program) -> dict[int, str]:
    """By block. Questions in the same words are one."""
    asked = {wording.question for wording in program.wordings.values()}
    return {block: f"asked {program.wordings[block].sketch}" for block in sorted(asked) if block in program.wordings}
