"""Lays out one seat's table as the ruleset's `display` says.

It walks the entries of `display`, has a `Displayer` work out their expressions for that seat, and builds the areas of
table.py from the results. Whatever `display` leaves out is then placed by arranging.py, so nothing is lost from sight.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tablerules.engine.displaying import UNSEEN, Displayer, Withheld
from tablerules.language.model import Entry, Formula, Item, Kind, Store
from tablerules.language.types import Type
from tablerules.language.words import capital
from tablerules.play.arranging import Arranger, answering, separated
from tablerules.play.table import Area, Board, Section, View
from tablerules.play.words import Face, Phrase, Word
from tablerules.source.diagnostics import Diagnostic, Refused
from tablerules.source.pictures import find_picture
from tablerules.source.tree import Scalar

_MOST_AREAS = 2000  # `for`s inside one another multiply.

Part = Area | Board | Phrase
Items = tuple[int, ...]  # Those of the `for`s around an entry.


@dataclass
class Layout:
    stage: list[str]  # The round, in the ruleset's word for one, and the phase within it.
    sections: list[Section]  # The table, then the seats in order.
    faces: dict[int, Face] = field(default_factory=dict)  # Of the components on the table.
    faults: list[Diagnostic] = field(default_factory=list)  # Of the display's own expressions and pictures.


def lay_out(displayer: Displayer, view: View, *, everything: bool = False) -> Layout:
    """Both are of one seat. With `everything`, long piles are shown in full."""
    layer, display = _Layer(displayer, view, everything), displayer.ruleset.display
    areas = {seat: layer.areas(seat, display.each_player if seat else display.table) for seat in (0, *layer.seats)}
    sections = layer.sections()
    for section in sections:
        layer.seat, section.areas = section.seat, areas[section.seat]
        section.boards = [layer.printed(board) for board in section.boards]
    faces: dict[int, Face] = {}
    for (number, me), face in layer.faces.items():
        item = displayer.ruleset.item(number)
        faces[number] = face = replace(face, notes=(*face.notes, *layer.lying.get((number, me), ())))
        faces.setdefault(layer.items[item.kind, item.label].number, face)
    return Layout(_stage(displayer, view), sections, faces, list(displayer.faults.values()))


def _stage(displayer: Displayer, view: View) -> list[str]:
    """A phase that is the round itself is not named twice."""
    phases = displayer.ruleset.phases
    is_the_round = displayer.stage and any(phase.is_round and phase.text == view["phase"] for phase in phases)
    phase = "" if view["over"] or is_the_round else capital(view["phase"])
    return [words for words in (displayer.stage, phase) if words]


def in_rows(section: Section) -> Section:
    """For a screen of lines: a row for each area, and an indented one for each of its spaces."""
    rows: list[tuple[str, Phrase]] = []
    for area in section.areas:
        inner = [part for part in area.parts if isinstance(part, Area)]
        if len(inner) > 1 and any(part.face.title and _contents(part) for part in inner):
            rest = replace(area, parts=[part for part in area.parts if not isinstance(part, Area)])
            rows.append((_title(area.face), _contents(rest)))
            rows += [row for part in inner for row in _indented(part)]
        elif words := _contents(area):
            rows.append((_title(area.face), words))
        elif area.is_caption:
            rows.append(("", _inline(area)))
    boards = [board for area in section.areas for board in area.boards()]
    return Section(section.seat, rows + section.rows, boards + section.boards)


def _title(face: Face) -> str:
    return " ".join(filter(None, ["*" if face.marked else "", face.title, face.corner and f"({face.corner})"]))


def _indented(area: Area) -> list[tuple[str, Phrase]]:
    title, words = _title(area.face), _contents(area)
    spaces = [part for part in area.parts if isinstance(part, Area) and part.subject and part.face.title]
    if spaces and not title and any(map(_contents, spaces)):
        return [row for space in spaces for row in _indented(space)]
    if not title or (area.is_caption and not words):
        return [("  ", words)] if (words := _inline(area)) else []
    return [(f"  {title}", words or [Word("-", faint=True)])] if words or area.subject else []


def _contents(area: Area) -> Phrase:
    phrases = [_inline(part) if isinstance(part, Area) else part for part in area.parts if not isinstance(part, Board)]
    notes = [[Word(note, faint=True)] for note in area.face.notes]
    nested = bool(notes) or any(isinstance(part, Area) and _contents(part) for part in area.parts)
    return separated(filter(None, [*phrases, *notes]), "; " if nested else ", ")


def _inline(area: Area) -> Phrase:
    title, words = _title(area.face), _contents(area)
    if not title or not (words or area.subject or area.is_caption):
        return words
    return [Word(f"{title}: " if words else title, faint=not area.face.marked), *words]


class _Layer(Arranger):
    def __init__(self, displayer: Displayer, view: View, everything: bool) -> None:
        super().__init__(displayer.ruleset, {**view, **displayer.view()}, everything)  # Its labels tell copies apart.
        self.displayer = displayer
        self.faces: dict[tuple[int, int], Face] = {}  # By component and `me`.
        self.lying: dict[tuple[int, int], list[str]] = {}  # Likewise: what a face's `show` gives, for a closer look.
        self._open: set[int] = set()  # The components whose faces are being filled in.
        self._room = _MOST_AREAS

    @property
    def me(self) -> int:
        return self.seat or self.displayer.seat

    def areas(self, seat: int, entries: dict[str, Entry]) -> list[Area]:
        self.seat, areas = seat, []
        for name, entry in entries.items():
            for area in self.area(entry, (), Entry()):
                if entry.each or entry.text is None:
                    area.face = replace(area.face, title=capital(self.name(name)))
                areas.append(replace(area, name=name))
        return areas

    def area(self, entry: Entry, items: Items, outer: Entry) -> list[Area]:
        """None or one. With a `for`, it holds a space for each item."""
        entry = replace(entry, look=entry.look or outer.look, sorted_by=entry.sorted_by or outer.sorted_by)
        if entry.each is None:
            return [replace(one, columns=entry.columns, width=entry.width) for one in self.filled(entry, items)]
        whole = Area(Face(), columns=entry.columns, width=entry.width)
        try:
            values = self.displayer.listed(entry.each, self.me, items)
        except Withheld:
            return [replace(whole, parts=[[Word(UNSEEN, faint=True)]])]
        for value in values:
            for space in self.filled(entry, (*items, value)):
                space.subject = self.subject(entry.each.type.element, value)
                if entry.text is None:
                    space.face = replace(space.face, title=capital(space.subject.text))
                whole.parts.append(space)
        return [whole] if whole.parts else []

    def subject(self, type: Type, value: int) -> Word:
        words = self.displayer.value_words(type, value)
        if type.sort == "component":
            return self.value(type, words)[0]._replace(item=value, zone=self.zone_of(value))
        return self.value(type, words)[0] if type.sort in ("enum", "player") else Word(words)

    def filled(self, entry: Entry, items: Items) -> list[Area]:
        self._room -= 1
        if self._room < 0 or (entry.when and not self.displayer.holds(entry.when, self.me, items)):
            return []
        parts = [part for shown in entry.show for part in self.parts(shown, items, entry)]
        face = self.print(entry, items)
        parts = [answering(part, face.picks) if isinstance(part, list) else part for part in parts if part]
        return [Area(face, parts, look=entry.look, is_caption=not entry.show)]

    def print(self, entry: Entry, items: Items) -> Face:
        title, corner, *notes = (
            self.displayer.text(words, self.me, items) for words in (entry.text or (), entry.corner, *entry.notes)
        )
        marked, faded = (bool(t and self.displayer.holds(t, self.me, items)) for t in (entry.marked, entry.faded))
        answers = entry.picks_when is None or self.displayer.holds(entry.picks_when, self.me, items)
        picks = entry.picks if answers else ()
        return Face(title, corner, tuple(filter(None, notes)), self.picture(entry, items), marked, faded, picks)

    def picture(self, entry: Entry, items: Items) -> Path | None:
        name = self.displayer.text(entry.picture, self.me, items)
        if entry.picture_source is None or not name or UNSEEN in name:
            return None
        try:
            return find_picture(self.displayer.program.path.parent, Scalar(name, entry.picture_source.position))
        except Refused as refused:
            self.displayer.faults[refused.diagnostic.position] = refused.diagnostic
            return None

    def parts(self, shown: Entry | Formula | Store | Kind, items: Items, entry: Entry) -> list[Part]:
        if isinstance(shown, Entry):
            return list(self.area(shown, items, entry))
        if isinstance(shown, Formula):
            return [self.worked_out(shown, items, entry)]
        if isinstance(shown, Kind):
            kinds = [kind for kind in self.ruleset.kinds.values() if shown.name in (kind.name, kind.of)]
            boards = [board for kind in kinds for board in self.shared(kind, self.stores)]
            return [self.printed(replace(board, title="")) for board in self.with_rims(boards or [Board("", shown)])]
        parts = self.whole(shown, entry)
        return parts if len(entry.show) == 1 else [Area(Face(capital(self.title(shown))), parts, look=entry.look)]

    def whole(self, store: Store, entry: Entry) -> list[Part]:
        """A zone or a variable that is named alone, with every part that it has."""
        held = (
            self.seats.get(self.me, {}) if store.per_player else {**self.view["table"], "supply": self.view["supply"]}
        )
        if store.name not in held:
            return [[Word(UNSEEN, faint=True)]]
        shown = held[store.name]
        if store.internal:
            return [self.heaps(shown, (store.name,))]
        if store.is_zone and store.type.name:
            self.store(section := Section(self.seat), store, shown, set())
            return [replace(board, title=board.title if store.per else "") for board in section.boards]
        if kind := self.board_kind(store.per):
            self.lay(board := Board("", kind), store, shown)
            return [self.printed(one) for one in self.with_rims([board])]
        if store.per is None:
            return [self.drawn(store, store.type, shown, entry)]
        subjects = {index: self.value(store.per, index)[0] for index in shown}
        return [
            Area(Face(capital(index)), [self.drawn(store, store.type, one, entry)], subjects[index], look=entry.look)
            for index, one in shown.items()
        ]

    def worked_out(self, formula: Formula, items: Items, entry: Entry) -> Phrase:
        try:
            store, shown = self.displayer.shown(formula, self.me, items)
        except Withheld:
            store, shown = None, UNSEEN
        if formula.resource:
            return self.heaps({self.ruleset.resources[formula.resource - 1].name: None if shown == UNSEEN else shown})
        return [Word(UNSEEN, faint=True)] if shown == UNSEEN else self.drawn(store, formula.type, shown, entry)

    def drawn(self, store: Store | None, type: Type, shown: Any, entry: Entry) -> Phrase:
        """An empty place stays empty, but a number is always shown."""
        if shown is None:
            return []
        if store is not None and store.is_zone:
            words = self.pile(store, shown, entry)
        elif (kind := type.item or type).sort == "component":
            labels = self.in_order(kind, shown if type.item else [shown], entry)
            words = separated(self.card(kind, label, 1) for label in labels if label)
        else:
            words = self.value(type, shown)
        if entry.look == "dice":
            words = [word if word.role else word._replace(role="die") for word in words]
        return answering(words, (store.name,) if store else ())

    def pile(self, store: Store, shown: Any, entry: Entry) -> Phrase:
        if entry.look in ("pile", "count") and not self.everything:
            top = [self.card(store.type.element, shown["top"], 1)] if shown["top"] and entry.look == "pile" else []
            count = UNSEEN if shown["count"] is None else shown["count"] - len(top)
            rest = Word(f"{count} more" if top else str(count), faint=True, role="unseen")
            rest = rest._replace(under="\n".join(reversed(shown["cards"])))
            return separated([*top, *([[rest]] if count or not top else [])])
        if entry.sorted_by and "could_be" not in shown:
            shown = {key: shown[key] for key in ("count", "top", "cards")}
            shown["cards"] = self.in_order(store.type.element, shown["cards"], entry)
        return self.zone(store, shown, whole_pile=bool(entry.look))

    def in_order(self, kind: Type, labels: list[str], entry: Entry) -> list[str]:
        """Numbers by size, and other values as they first come among the items."""
        different = self.ruleset.kinds[kind.name].different

        def rank(item: Item | None, name: str) -> int:
            words = item.shown.get(name, item.name) if item else ""
            if words.removeprefix("-").isdecimal():
                return int(words)
            return next((n for n, each in enumerate(different) if each.shown.get(name, each.name) == words), 0)

        return sorted(labels, key=lambda label: [rank(self.items.get((kind.name, label)), n) for n in entry.sorted_by])

    # Faces

    def face(self, item: Item) -> Face | None:
        entry, key = self.ruleset.display.faces.get(item.kind), (item.number, self.me)
        if entry is not None and key not in self.faces:
            face = self.print(entry, (item.number,))
            self.faces[key] = face if entry.text is not None else replace(face, title=item.label)
        return self.faces.get(key)

    def zone_of(self, number: int) -> int:
        return self.displayer.zone_of(number)

    def lying_on(self, number: int) -> list[Phrase]:
        entry = self.ruleset.display.faces.get(self.ruleset.item(number).kind)
        if entry is None or number in self._open or len(self._open) > 2:
            return []
        self._open.add(number)
        parts = [part for shown in entry.show for part in self.parts(shown, (number,), entry)]
        self._open.remove(number)
        phrases = (_inline(part) if isinstance(part, Area) else part for part in parts if not isinstance(part, Board))
        lying = list(filter(None, phrases))
        self.lying[number, self.me] = ["".join(word.text for word in words) for words in lying]
        return lying

    def printed(self, board: Board) -> Board:
        for space in board.kind.items:
            if face := self.face(space):
                board.faces[space.number] = face
                if lying := self.lying_on(space.number):
                    board.spaces.setdefault(space.number, []).extend(lying)
        return board
