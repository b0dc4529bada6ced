"""The features of a position, worked out from a ruleset's declarations alone.

A *channel* is one kind of fact, such as "my gold" or "where the Tree lies", and each of its codes is one feature. A
feature stands for a few named *inputs*, which it shares with others so that the network can generalise. For instance,
"my gold is 3" is the inputs "at least 1", "at least 2", "at least 3", a slope and "exactly 3", and a card is also its
kind and each of its fields. Weights go by these names, so they can be carried over to rules that have changed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice

from tablerules.compiler.program import Held, Place, Program, Wording
from tablerules.kernel import memory
from tablerules.kernel.bots import beliefs
from tablerules.kernel.bots import features as kernel
from tablerules.language.model import Item, Kind, Ruleset, Store
from tablerules.language.types import AMOUNT, BOOL, INT, PLACE, PLAYER, Type
from tablerules.language.words import name_of

ALWAYS = "always"
Inputs = list[tuple[str, float]]

_MOST_STEPS = 16  # into which a field's numbers are cut
_SMALL_NUMBER = 8  # A number up to this is as likely to be a name, like a die's face, as a quantity.
_MOST_CODES = 8192  # for one zone or variable with `per`; beyond that, its places are not told apart
_MOST_BESIDE = 600  # readers of what lies beside a claimed component, since each is read for every value
_SHORT_LIST = 6  # the order of its items is read too
_LONGEST_LIST = 256  # items beyond these are not read
_LONGEST_LOCAL_LIST = 16


@dataclass(eq=False)
class Channel:
    name: str
    kind: int  # of reader
    codes: int  # how many, counting 0; numbers have as many as have been seen
    inputs: Callable[[int], Inputs]
    first: int = 1  # the value that has the code 1
    usual: int = 0
    of_components: bool = False
    has_none: bool = False  # whether the code 0 has inputs too
    is_policy: bool = False  # Its rows are the output weights of options, and no features.


@dataclass(frozen=True)
class Reader:
    channel: Channel
    address: int
    item: int = 0
    seen: int = 0
    owner: int = 0


@dataclass(frozen=True)
class Belief:
    """What the holder of a zone believes of the components in it (kernel/bots/beliefs.py)."""

    zone: int
    kind: Kind
    test: int | None
    places: list[Channel]


@dataclass
class Sight:
    """One seat's readers: those that are read every time, and the rest by the run of words that they depend on."""

    always: list[Reader] = field(default_factory=list)
    sheet: list[tuple[range, list[Reader]]] = field(default_factory=list)  # of the score sheet
    groups: list[tuple[range, list[Reader]]] = field(default_factory=list)  # of the state
    beliefs: list[Belief] = field(default_factory=list)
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
        decks = [
            store for store in self.ruleset.stores if store.is_zone and store.per_player and store.seen_by == "nobody"
        ]
        self._own_decks = {store.type.element.name: store for store in reversed(decks)}
        self.sights = {seat: self._sight(seat) for seat in range(1, players + 1)}
        self.locals = {block: [*self._locals(held)] for block, held in program.held.items()}
        options = {block: wording for block, wording in program.wordings.items() if block != wording.question}
        self.policies = {block: self._option("policy", block, wording) for block, wording in options.items()}
        self.chosen = {block: self._option("chose", block, wording) for block, wording in options.items()}
        for channel in self.channels.values():
            if channel.kind == kernel.READS_PLACE:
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
                whereabouts = Channel(name, kernel.READS_PLACE, 0, partial(self._where, item), item.original)
                address = self.program.constants["LOCATIONS"] + item.number
                reader = Reader(self.channels.setdefault(name, whereabouts), address)
                sight.groups.append((range(address, address + 1), [reader]))
        sight.always += self._beside_own(seat)
        return sight

    def _locals(self, frame: list[Held]) -> Iterator[Reader]:
        """What a rule has in hand while it waits for a decision, such as the picks made so far."""
        for offset, name, type, is_secret in frame:
            label, seen = f"local {name} ({type.item or type})", offset + memory.SEEN if is_secret else 0
            if name == "me" or not (_is_readable(type.item or type) or type == AMOUNT) or type.sort == "zone":
                continue
            if type.sort == "list":
                yield Reader(self._channel([f"count of {label}"], INT), offset, 0, seen)
                yield from self._repeats([label], type, offset, seen)
                for item in range(1, min(type.bound, _LONGEST_LOCAL_LIST) + 1):
                    place_in_list = [f"{label}[{item}]"] if type.bound <= _SHORT_LIST or item == 1 else []
                    yield Reader(self._channel([f"in {label}", *place_in_list], type.element, True), offset, item, seen)
            elif type.sort == "amount":
                for index, resource in enumerate(self.ruleset.resources, 1):
                    yield Reader(self._channel([f"{label}.{resource.name}"], INT), offset + index, 0, seen)
            else:
                yield Reader(self._channel([label], type, True), offset, 0, seen)

    def _option(self, role: str, block: int, wording: Wording) -> Channel:
        """An option is its action wherever that is offered, its answer to this one question, and its value."""
        question = self.program.wordings.get(wording.question, wording)
        answer = f"{role} {question.sketch}: {wording.key or wording.sketch}"
        labels = [f"{role} {wording.action}"] if wording.action else []
        labels.append(answer)
        type = self.program.option_types.get(block)
        if type is None or not _is_readable(type):
            type = None
        name = f"{labels[-1]} of {type}"
        if name not in self.channels:
            of_value = (
                self._coded(name, labels, type, True) if type else Channel(name, kernel.READS_NAME, 1, lambda _: [])
            )

            def inputs(code: int) -> Inputs:
                return [(label, 1.0) for label in labels] + (of_value.inputs(code) if code else [])

            self.channels[name] = replace(of_value, inputs=inputs, has_none=True, is_policy=role == "policy")
        return self.channels[name]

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
            if _is_readable(type):
                channel = self._channel([f"{self._names[store]} beside my {self._names[claim.store]}"], type)
                yield Reader(channel, place.address, kernel.LAST_ITEM * store.is_zone, owner=claim.address)

    def _standing(self) -> Iterator[Reader]:
        yield Reader(self._named(ALWAYS, 1, lambda _: [(ALWAYS, 1.0)], self.players), memory.PLAYERS)
        yield Reader(self._named("seat", self.players, lambda code: [(f"seat={code}", 1)]), memory.VIEWER)
        yield Reader(self._channel(["decides"], PLAYER), memory.DECIDER)
        phases, questions = self.ruleset.phases, question_names(self.program)
        yield Reader(self._named("phase", len(phases), lambda n: [(f"phase={phases[n - 1].name}", 1)]), memory.PHASE)
        asked = self._named("asked", max(questions, default=0), lambda n: [(questions[n], 1)] if n in questions else [])
        yield Reader(asked, memory.ASKING)
        yield Reader(self._channel(["has the turn"], PLAYER), memory.ACTIVE)

    def _score_sheet(self, seat: int) -> Iterator[Reader]:
        yield Reader(self._channel(["margin"], INT), memory.MARGIN)
        yield Reader(self._channel(["leading"], BOOL), memory.LEADING)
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
        """Where players have decks of their own, what one holds unseen is read as if it were all in that deck."""
        store, item = place.store, place.store.type.element
        sees, sees_count = (self._fact(place, aspect) for aspect in (memory.SEES, memory.SEES_COUNT))
        index = self._index(place, len(self.ruleset.values(item)))
        labels = self._labels(store, self._whose(seat, place.seat), index)
        readers = []
        if item.name in self.ruleset.told_kinds and place.seat and sees and not sees >> place.seat & 1:
            sight.beliefs += self._beliefs(place, labels)
        deck = self._own_decks.get(item.name) if place.seat else None
        if sees >> seat & 1 or deck:
            zones, distance = self._zones[item.name], (place.seat - seat) % self.players if place.seat else -1
            sight.zone_codes[place.address] = zones.setdefault(
                (store if sees >> seat & 1 or not deck else deck, distance, index), len(zones) + 1
            )
        if sees_count >> seat & 1 and (store.type.bound > 1 or not sees >> seat & 1):
            readers.append(Reader(self._channel([f"count of {label}" for label in labels], INT), place.address))
        has_ends = sees >> seat & 1 and store.type.bound > 1
        for end, which in (("first", 1), ("last", kernel.LAST_ITEM)) if has_ends else ():
            readers.append(Reader(self._channel([f"{end} of {label}" for label in labels], item), place.address, which))
        if readers:
            sight.groups.append((range(place.address, place.address + 1 + store.type.bound * has_ends), readers))

    def _beliefs(self, place: Place, labels: list[str]) -> Iterator[Belief]:
        kind = self.ruleset.kinds[place.store.type.element.name]
        tests = {name: index for index, (of, name) in enumerate(self.program.card_tests) if of == kind.name}
        for name, test in [("could be any", None), *tests.items()]:
            places = []
            for number in range(1, beliefs.BELIEF_PLACES + 1):
                names = [f"{name} in {label}" for label in (*labels, f"{labels[-1]}[{number}]")]
                places.append(self._named(names[-1], beliefs.BELIEF_CODES, partial(_belief, names)))
            yield Belief(place.address, kind, test, places)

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
            readers += self._repeats(labels, store.type, address, seen)
            if _SHORT_LIST < store.type.bound <= _LONGEST_LIST:
                last = self._channel([f"last of {label}" for label in labels], type, True)
                readers.append(Reader(last, address, kernel.LAST_ITEM, seen))
        elif store.type.sort != "list":
            readers.append(Reader(self._channel(labels, type), address, 0, seen))
        yield range(seen or address, address + words), readers

    def _repeats(self, labels: list[str], type: Type, address: int, seen: int) -> Iterator[Reader]:
        """A list as a set of "a 4", "a 5" and "a second 5". One hidden layer can't find runs in mere counts."""
        if type.unique or type.element.sort not in ("int", "enum") or not _is_readable(type.element):
            return
        values = self.ruleset.enums.get(type.element.name) or range(kernel.REPEATED_VALUES)

        def inputs(code: int) -> Inputs:
            value, repeats = divmod(code - 1, kernel.MOST_REPEATS)
            facts = [f" has {repeats + 1} of {values[value]}", f" has {repeats + 1} alike"]
            return [(label + words, 1.0) for label in labels for words in facts]

        name, codes = f"repeats in {labels[-1]}", 1 + kernel.MOST_REPEATS * min(len(values), kernel.REPEATED_VALUES)
        channel = Channel(name, kernel.READS_REPEAT, codes, inputs, first=int(type.element.sort == "enum"))
        for item in range(1, min(type.bound, _LONGEST_LOCAL_LIST) + 1):
            yield Reader(self.channels.setdefault(name, channel), address, item, seen)

    def _named(self, name: str, count: int, inputs: Callable[[int], Inputs], first: int = 1) -> Channel:
        return self.channels.setdefault(name, Channel(name, kernel.READS_NAME, count + 1, inputs, first))

    def _channel(self, labels: list[str], type: Type, is_item: bool = False) -> Channel:
        """The same value is an input under each of the labels."""
        if labels[-1] not in self.channels:
            self.channels[labels[-1]] = self._coded(labels[-1], labels, type, is_item)
        return self.channels[labels[-1]]

    def _coded(self, name: str, labels: list[str], type: Type, is_item: bool) -> Channel:
        kind, first, count, usual = kernel.READS_NAME, 1, self.players, 0
        meaning: Callable[[int], Inputs]
        if type.sort == "int":
            kind, count, usual = (
                kernel.READS_NUMBER,
                2 * kernel.ZERO_CODE - 1,
                0 if is_item or type.optional else kernel.ZERO_CODE,
            )
            meaning = partial(_number, is_item)
        elif type.sort == "bool":
            count, meaning = 1, lambda code: [("", 1)]
        elif type.sort == "player":
            kind, meaning = kernel.READS_SEAT, lambda code: [(f"={whose}seat", 1) for whose in self._owners(code - 1)]
        else:
            values = self.ruleset.values(type)
            first, count, meaning = values.start, len(values), lambda code: self._value(type, values[code - 1])

        def inputs(code: int) -> Inputs:
            facts = [*meaning(code), (" is set", 1.0)] if type.optional and type.sort == "int" else meaning(code)
            return [(label + words, size) for label in labels for words, size in facts]

        return Channel(name, kind, count + 1, inputs, first, usual, type.sort == "component")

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


def _is_readable(type: Type) -> bool:
    """The number of a place on a board that grows is no quantity."""
    return type.sort in ("int", "bool", "player", "enum", "component") and not type.same_sort(PLACE)


def _companions(ruleset: Ruleset, item: Item) -> list[int]:
    """Those that its fields name, those that it joins, and the spaces of which it is a corner or an edge."""
    board = ruleset.kinds.get(ruleset.kinds[item.kind].of)
    spaces = [space.number for space in board.items if {*item.points} <= {*space.points}] if board else []
    named = [other for other in item.mentions if other not in item.neighbours]  # A map's links say little.
    return list(dict.fromkeys([*named, *item.ends, *(spaces if item.points else ())]))


@cache
def _number(is_item: bool, code: int) -> Inputs:
    """There is a step for each number up to 16, and then eight for each doubling. Later steps are smaller."""
    number, sign = abs(code - kernel.ZERO_CODE), "+" if code > kernel.ZERO_CODE else "-"
    is_exact = number < kernel.EXACT_NUMBERS
    doublings = max(number.bit_length() - 4, 0)
    size = (number >> doublings) + 8 * doublings if is_exact else number - kernel.EXACT_NUMBERS + 40
    steps = [(f" {sign}{step}", min(1, 2 / step**0.5) * 0.7) for step in range(1, size + 1)]
    slope = (min(size, 16) / 4 + max(size - 16, 0) / 32) * (1 if sign == "+" else -1)
    exact = [(f"={sign}{number}", 1.0 if number <= _SMALL_NUMBER else 0.25)] if is_exact and (is_item or number) else []
    return [*steps, *([(" slope", slope)] if size else []), *exact]


def _belief(labels: list[str], code: int) -> Inputs:
    truth, grade = divmod(code - 1, beliefs.CHANCE_GRADES)
    facts = [(f" chance>={step}", 0.5) for step in range(1, grade + 1)] + [(f" chance={grade}", 1.0)]
    if truth:
        facts += [(f" {'yes' if truth > 1 else 'no'}{words}", size) for words, size in [("", 1.0), *facts]]
    return [(label + words, size) for label in labels for words, size in facts]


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
