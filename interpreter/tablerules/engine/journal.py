"""Turns the kernel's log into words, for one reader at a time.

The kernel logs numbers: each entry has a tag and some values, and each value carries the set of seats that may read it.
`decode` parses those into notes. A `Reader` then words them for one seat, and leaves out whatever that seat may not
read.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from tablerules.compiler.program import Pieces, Program
from tablerules.kernel import journal
from tablerules.kernel.memory import NONE
from tablerules.language.model import Ruleset
from tablerules.language.types import BOOL, INT, PLACE, PLAYER, TEXT, Type, with_article
from tablerules.language.words import capital, cost_words, in_words, name_of

ALL_SEEING = -1  # as a reader
_LONGEST_LIST = 10  # more components than this are counted, not named
_TYPES = {
    journal.A_NUMBER: INT,
    journal.A_TRUTH: BOOL,
    journal.A_SEAT: PLAYER,
    journal.A_TEXT: TEXT,
    journal.A_BOARD_PLACE: PLACE,
}


@dataclass(slots=True)
class Note:
    """An entry of the log, or a value in one. `parts` are an entry's values, or a list's or an amount's items."""

    tag: int
    value: int
    readers: int
    parts: list[Note] = field(default_factory=list)


def decode(ruleset: Ruleset, log: list[int]) -> list[Note]:
    notes = map(Note, log[::3], log[1::3], log[2::3])
    entries: list[Note] = []
    for note in notes:
        (entries if note.tag < 0 else entries[-1].parts).append(note)
        if note.tag in (journal.A_LIST, journal.AN_AMOUNT):
            count = abs(note.value) * (1 if note.tag == journal.A_LIST else len(ruleset.resources))
            note.parts = [next(notes) for _ in range(count)]
    return entries


def place_words(program: Program, address: int) -> str:
    place = program.places[address]
    store, seat, index = place.store, place.seat, place.index
    which = in_words(program.ruleset, store.per, index) if store.per else ""
    if store.on_component:
        return f"{which} ({store.text})"
    text = f"{store.text} ({which})" if which else store.text
    return f"Seat {seat}'s {text}" if seat else text


def listing(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words) or "nothing"


class Reader:
    """Words the log for one seat. Seat 0 is an onlooker, and ALL_SEEING has no secrets kept from it."""

    def __init__(self, program: Program, seat: int) -> None:
        self.program = program
        self.ruleset = program.ruleset
        self.bit = 0 if seat == ALL_SEEING else 1 << seat

    def sees(self, note: Note) -> bool:
        return not self.bit or bool(note.readers & self.bit)

    def _type(self, note: Note) -> Type:
        if note.tag == journal.A_COMPONENT:
            return Type("component", "" if note.value == NONE else self.ruleset.item(note.value).kind)
        return _TYPES.get(note.tag) or Type("enum", list(self.ruleset.enums)[note.tag - journal.AN_ENUM])

    def words(self, note: Note) -> str:
        if note.tag == journal.A_LIST and self.sees(note):
            if note.parts and note.parts[0].tag == journal.A_COMPONENT:
                return self._cards(note.parts)
            return ", ".join(self.words(part) for part in note.parts) or "nothing"
        if not self.sees(note):
            is_card = note.tag == journal.A_COMPONENT and note.value != NONE and not note.readers & journal.VEILED
            return with_article(self.ruleset.noun(self._type(note).name)) if is_card else "something secret"
        if note.tag == journal.AN_AMOUNT:
            return cost_words(self.ruleset, self._ways(note), is_open=note.value < 0)
        if note.tag == journal.A_PLACE:
            return "none" if note.value == NONE else place_words(self.program, note.value)
        return in_words(self.ruleset, self._type(note), note.value)

    def name(self, note: Note) -> str:
        """The value's part of an option's key."""
        if not self.sees(note):
            return "hidden"
        if note.tag == journal.AN_AMOUNT:
            counts = zip(self.ruleset.resources, self._ways(note)[0], strict=True)
            return " + ".join(f"{count} {resource.name}" for resource, count in counts if count) or "nothing"
        return self.words(note) if note.tag == journal.A_PLACE else name_of(self.ruleset, self._type(note), note.value)

    def _ways(self, amount: Note) -> list[tuple[int, ...]]:
        size, counts = len(self.ruleset.resources), tuple(part.value for part in amount.parts)
        return [counts[way * size : (way + 1) * size] for way in range(abs(amount.value))]

    def _cards(self, cards: list[Note]) -> str:
        kind = next((self._type(card).name for card in cards if card.value != NONE), "")
        known = Counter(self.words(card) for card in cards if self.sees(card))
        if len(known) > _LONGEST_LIST:
            known.clear()
        words = [label if count == 1 else f"{count} x {label}" for label, count in known.items()]
        if rest := len(cards) - known.total():
            one, several = (self.ruleset.noun(kind), self.ruleset.nouns(kind)) if kind else ("card", "cards")
            words.append(with_article(one) if rest == 1 else f"{rest} {several}")
        return listing(words)

    def fill(self, pieces: Pieces, values: list[Note]) -> str:
        rest = iter(values)
        return " ".join("".join(self.words(next(rest)) if piece is None else piece for piece in pieces).split())

    def option(self, block: int, values: list[Note], priced: bool = True) -> tuple[str, str]:
        """An option's key and label."""
        wording = self.program.wordings[block]
        label = self.fill(wording.pieces, values[wording.has_subject :])
        key = f"{wording.key} {self.name(values[0])}".strip() if wording.has_subject else wording.key or label
        if priced and wording.has_price and (price := self.words(values[-1])) != "nothing":
            label += f" ({price})"
        return key, label

    def lines(self, entries: list[Note]) -> Iterator[str]:
        untold = (journal.ASKED, journal.REFUSED, journal.FELL_SHORT)
        heard = (entry for entry in entries if self.sees(entry) and entry.tag not in untold)
        for route, group in groupby(self._gathered(heard), self._route):
            if route is None:
                yield from filter(None, map(self._line, group))
                continue
            cards, (source, target) = [entry.parts[0] for entry in group], route
            start = f" from {place_words(self.program, source)}" if source and source != target else ""
            verb = "goes" if len(cards) == 1 else "go"
            text = f"{self._cards(cards)} {verb}{start} to {place_words(self.program, target)}"
            yield capital(text)

    def _route(self, entry: Note) -> tuple[int, int] | None:
        if entry.tag != journal.CARD_MOVED:
            return None
        return entry.parts[1].value if self.sees(entry.parts[1]) else 0, entry.parts[2].value

    def _gathered(self, entries: Iterator[Note]) -> Iterator[Note]:
        """Components that move at once are told zone by zone, since their order would tell which lay where."""
        for (tag, how), run in groupby(entries, lambda entry: (entry.tag, entry.value)):
            if (tag, how) != (journal.CARD_MOVED, journal.GATHERED):
                yield from run
                continue
            for _, cards in groupby(run, lambda entry: entry.parts[2].value):
                yield from sorted(cards, key=lambda entry: self._route(entry) or ())

    def _line(self, entry: Note) -> str:
        parts = entry.parts
        match entry.tag:
            case journal.SAID:
                return self.fill(self.program.texts[entry.value], parts)
            case journal.CHOSE:
                wording, label = self.program.wordings[entry.value], self.option(entry.value, parts[1:], False)[1]
                if wording.pieces in (("No",), ("Done",)):
                    return ""
                is_pick = wording.pieces == (None,) and not wording.key
                if is_pick and wording.name:
                    label += f" ({wording.name})"
                return f"Seat {parts[0].value}{' chooses' if is_pick else ':'} {label}"
            case journal.SHUFFLED:
                return f"Shuffled: {place_words(self.program, entry.value)}"
            case journal.ROLLED:
                who = "The roll is" if entry.value == NONE else f"Seat {entry.value} rolls"
                if len(parts) > 1 and self.sees(parts[1]):
                    who = f"Rolled for {self.words(parts[1])}:"
                return f"{who} {self.words(parts[0])}" if self.sees(parts[0]) else f"{who} in secret"
            case journal.TRANSFERRED:
                return self._transfer(entry) if entry.value >= 0 else ""
            case journal.REVEALED:
                return self._revelation(entry)
            case journal.POINTED_OUT:
                return self._pointing(entry)
        phase = self.ruleset.phases[entry.value - 1]
        if phase.is_round:
            return f"{phase.text if phase.is_titled else 'Round'} {parts[0].value}"
        return phase.text if phase.is_titled else ""

    def _revelation(self, entry: Note) -> str:
        shower, what = entry.parts[0].value, self.words(entry.parts[1])
        to = _shown_to(entry)
        if len(entry.parts) > 2 and entry.parts[2].tag == journal.A_NUMBER:  # The text that names the value.
            what += f" ({self.fill(self.program.texts[entry.parts[2].value], [])})"
        elif len(entry.parts) > 2 and self.sees(entry.parts[2]):
            return f"{self.words(entry.parts[2])} revealed{to}: {what}"
        if shower == NONE:
            return f"Revealed{to}: {what}"
        return f"Seat {shower} looks at {what}" if 1 << shower == entry.value else f"Seat {shower} reveals {what}{to}"

    def _pointing(self, entry: Note) -> str:
        shower, fits, *place = entry.parts
        places = [ordinal(number) for number, part in enumerate(fits.parts, 1) if part.value]
        which = "some" if not self.sees(fits) else f"the {listing(places)}" if places else "none"
        among = self.words(place[0]) if place and self.sees(place[0]) else "them"
        who = "Pointed out:" if shower.value == NONE else f"Seat {shower.value} points out"
        return f"{who} {which} of {among}{_shown_to(entry)}"

    def _transfer(self, entry: Note) -> str:
        source, target = (self.program.places[part.value] for part in entry.parts[:2])
        amount = self.words(entry.parts[2])

        def other(word: str, address: int) -> str:
            place = self.program.places[address]
            if source.seat and source.seat == target.seat:
                return "" if place.store.internal else f" {word} {place_words(self.program, address)}"
            if place.store.internal:
                return f" {word} Seat {place.seat}" if place.seat else ""
            return f" {word} {place_words(self.program, address)}"

        if source.seat and source.seat == target.seat:
            return f"Seat {source.seat} moves {amount}{other('from', source.address)}{other('to', target.address)}"
        if target.store.internal and target.seat and not entry.value:
            return f"Seat {target.seat} gains {amount}{other('from', source.address)}"
        if not source.seat:
            return f"Seat {target.seat} gains {amount}{other('from', source.address)}{other('to', target.address)}"
        heap = "" if source.store.internal else other("from", source.address)
        return f"Seat {source.seat} {'pays' if entry.value else 'loses'} {amount}{heap}{other('to', target.address)}"


def _shown_to(entry: Note) -> str:
    seats = [f"Seat {seat}" for seat in range(1, entry.value.bit_length()) if entry.value >> seat & 1]
    return "" if entry.value == NONE else f" to {listing(seats) if seats else 'nobody'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def chance_outcomes(program: Program, entries: list[Note]) -> list[str]:
    """What was rolled and drawn, by name."""
    reader, outcomes = Reader(program, ALL_SEEING), []
    for entry in entries:
        if entry.tag == journal.ROLLED:
            result = entry.parts[0]
            outcomes += [
                f"roll {reader.name(face)}" for face in (result.parts if result.tag == journal.A_LIST else [result])
            ]
        elif entry.tag == journal.CARD_MOVED and entry.value == journal.DRAWN:
            outcomes.append(f"draw {reader.name(entry.parts[0])}")
    return outcomes
