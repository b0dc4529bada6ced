"""Works out what is printed on each component.

A face is what `display` gives the component before set-up, less whatever only lies on it during play. Without a `note`
of its own, it has the item's text and fields, and any ability that has no text is put into words.
"""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PIL import ImageColor

from tablerules.engine.displaying import UNSEEN, Withheld
from tablerules.engine.rules import Rules, program_of
from tablerules.engine.unboxed import Unboxed
from tablerules.language.check.nodes import one_or_many, pairs, text
from tablerules.language.model import Entry, Formula, Item, Words
from tablerules.language.words import capital
from tablerules.play import sketches
from tablerules.play.icons import Icon, Icons
from tablerules.play.table import colour_of, drawing_in
from tablerules.printing.kit import ICON, Face, Picture, Shape
from tablerules.printing.steps import Steps, in_one_line
from tablerules.source.diagnostics import Diagnostic, Refused
from tablerules.source.nodes import bare, child
from tablerules.source.pictures import find_picture
from tablerules.source.tree import Mapping, Node, Position, Scalar

_BLANK = ("", "nothing", "none", "no", "0")
_COORDINATES = ("row", "column", "q", "r", "x", "y", "links", "ends")
_COUNT_OF_ICON = re.compile(rf"(?<=\d) (?={ICON})")
_MOST_ENTRIES = 2000  # On one face. `for`s inside one another multiply.

Items = tuple[int, ...]  # The component, and the items of the `for`s around an entry.


def rgb(colour: str) -> str:
    """A CSS colour as #rrggbb, or nothing if it is no colour."""
    try:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(colour.strip()))
    except ValueError:
        return ""


def _inked(colour: str) -> str:
    """The colour for an icon, darkened so that even yellow shows on white paper."""
    return "#{:02x}{:02x}{:02x}".format(*(int(part * 0.75) for part in ImageColor.getrgb(rgb(colour) or "#333333")))


class Faces:
    def __init__(self, rules: Rules, tree: Mapping, steps: Steps) -> None:
        self.program, self.tree, self.steps = program_of(rules), tree, steps
        self.ruleset = self.program.ruleset
        self.table = Unboxed(rules)
        self._rows = {row.position: row for _, kind in pairs(tree.get("components")) for row in _rows_of(kind)}
        self.icons_in_texts: dict[Picture, None] = {}
        self._icons = Icons(self.ruleset, self.program.path.parent)
        self._pictures: dict[Path, Picture] = {}
        self._areas: dict[int, dict[int, list[Entry]]] = {}
        self._room = _MOST_ENTRIES

    @property
    def faults(self) -> list[Diagnostic]:
        return [*self._icons.faults, *self.table.faults.values()]

    def of(self, item: Item, seat: int = 1) -> Face:
        """`seat` is the player whose own board it is on."""
        entry, items = self.ruleset.display.faces.get(item.kind, Entry()), (item.number,)
        self._room = _MOST_ENTRIES
        title = item.label if entry.text is None else self._text(entry.text, seat, items)
        corner = self._text(entry.corner, seat, items)
        lines = self._small_print(entry, seat, items)
        for area in self._areas_of(seat).get(item.number, ()):
            corner = corner or self._text(area.corner, seat, items)
            lines += self._small_print(area, seat, items)
        if child(self.tree, "display", "faces", item.kind, "note") is None:
            lines = self._own_words(item, title, explained=bool(lines)) + lines
        picture = None
        if entry.picture_source is not None and (name := self._text(entry.picture, seat, items)):
            picture = self.picture(Scalar(name, entry.picture_source.position))
        return Face(
            self._lettered(title) if "{" in title else title,
            self._lettered(corner),
            tuple(self._lettered(line) for line in dict.fromkeys(lines) if line != title),
            rgb(colour_of(self.ruleset, item)),
            picture,
            self._drawing(item),
            self._drawn(self._icons.of_item(item)),
        )

    def token(self, name: str, title: str, *lines: str) -> Face:
        """For a resource, a variable or a value, with the colour and the icon that its name has."""
        colour = rgb(self.ruleset.colours.get(name, ""))
        return Face(capital(title), lines=lines, colour=colour, emblem=self._drawn(self._icons.named(name)))

    def picture(self, name: Scalar) -> Picture | None:
        """A picture that is missing, or outside the ruleset's folder, is noted among the faults and left out."""
        try:
            path = find_picture(self.program.path.parent, name)
        except Refused as refused:
            self.table.faults[name] = refused.diagnostic
            return None
        return self._read(path, name.position)

    def _drawn(self, icon: Icon | None) -> Picture | None:
        if icon is None:
            return None
        if icon.picture is not None:
            return self._read(icon.picture, Position(str(icon.picture)))
        content = icon.svg.replace("<svg ", f'<svg fill="{_inked(icon.colour)}" ', 1).encode()
        return Picture(f"{hashlib.sha256(content).hexdigest()}.svg", content, self.tree.position)

    def _lettered(self, words: str) -> str:
        pieces = []
        for piece in self._icons.in_text(words):
            if isinstance(piece, str):
                pieces.append(piece)
            elif picture := self._drawn(piece):
                self.icons_in_texts[picture] = None
                pieces.append(f"{ICON}{picture.name}{ICON}")
        return _COUNT_OF_ICON.sub("\N{NO-BREAK SPACE}", "".join(pieces))

    def _read(self, path: Path, named_at: Position) -> Picture:
        if path not in self._pictures:
            content = self.program.provider.read(path)
            self._pictures[path] = Picture(hashlib.sha256(content).hexdigest() + path.suffix.lower(), content, named_at)
        return self._pictures[path]

    # What `display` says

    def _areas_of(self, seat: int) -> dict[int, list[Entry]]:
        """By component: the areas of the table's layout that stand for it, such as a space with a reminder on it."""
        if seat not in self._areas:
            found: dict[int, list[Entry]] = defaultdict(list)
            display = self.ruleset.display
            for entry in _outermost_loops([*display.table.values(), *display.each_player.values()]):
                assert entry.each is not None
                if entry.each.type.element.sort == "component" and not entry.each.stores:
                    with suppress(Withheld):
                        for number in self.table.listed(entry.each, seat, ()):
                            if entry.when is None or self.table.holds(entry.when, seat, (number,)):
                                found[number].append(entry)
            self._areas[seat] = found
        return self._areas[seat]

    def _text(self, words: Words, seat: int, items: Items) -> str:
        """Words that say where the players stand belong to a game in play, and are left out."""
        for piece in words:
            if isinstance(piece, Formula) and piece.stores and (piece.type.item or piece.type).sort == "player":
                return ""
        return self.table.text(words, seat, items)

    def _small_print(self, entry: Entry, seat: int, items: Items) -> list[str]:
        lines = [self._text(note, seat, items) for note in entry.notes]
        for shown in entry.show:
            if isinstance(shown, Entry):
                lines += self._inner(shown, seat, items)
            elif isinstance(shown, Formula) and not shown.stores and shown.type.sort != "zone":
                value = self._text((shown,), seat, items)
                lines.append("" if value in (UNSEEN, "none", "nothing") else value)
        return [capital(line) for line in lines if line]

    def _inner(self, entry: Entry, seat: int, items: Items) -> list[str]:
        try:
            each = [items] if entry.each is None else [(*items, n) for n in self.table.listed(entry.each, seat, items)]
        except Withheld:
            return []
        lines = []
        for inner in each:
            self._room -= 1
            if self._room < 0 or (entry.when and not self.table.holds(entry.when, seat, inner)):
                continue
            heading = " ".join(
                filter(None, (self._text(words, seat, inner) for words in (entry.text or (), entry.corner)))
            )
            body = self._small_print(entry, seat, inner)
            if heading and len(body) == 1:
                lines.append(f"{heading}: {body[0]}")
            elif body or not entry.show:
                lines += [heading, *body]
        return lines

    # What the item itself says

    def _own_words(self, item: Item, title: str, *, explained: bool) -> list[str]:
        lines = [item.text] if item.text else []
        for name, words in item.shown.items():
            is_place = bool(self.ruleset.kinds[item.kind].shape) and name in _COORDINATES
            if words not in _BLANK and not is_place and not drawing_in(self.ruleset, words):
                label = capital(self.ruleset.words_for(name))
                lines.append(label if words == "yes" else f"{label}: {words}")
        if not item.text and not explained:
            lines += self.abilities(item)
        for part in sketches.printed_on(self.ruleset, item):
            if part is not item:
                lines += [", ".join(words for words in part.shown.values() if words not in (*_BLANK, item.label))]
        return lines

    def abilities(self, item: Item) -> Iterator[str]:
        """The fields that are steps or formulas, and the item's triggers and modifiers."""
        row = self._rows.get(item.position)
        cells = {bare(key.text): cell for key, cell in pairs(row)}
        for key, declared in pairs(child(self.tree, "components", item.kind, "fields")):
            name = bare(key.text)
            cell = cells[name] if one_or_many(cells.get(name)) else child(declared, "default")
            if name in item.shown or cell is None:
                continue
            if text(child(declared, "type") or declared) == "steps":
                words = in_one_line(self.steps.lines(cell))
            else:
                words = self.steps.phrases.expression(cell)
            if words not in _BLANK:
                yield f"{capital(self.ruleset.words_for(name))}: {words}"
        for node in (*one_or_many(cells.get("triggers")), *one_or_many(cells.get("modifiers"))):
            if lines := self.steps.ability(item.name, node):
                yield in_one_line(lines)

    def _drawing(self, item: Item) -> tuple[Shape, ...]:
        """A drawn shape as squares, or the ways that lead to the sides of a tile."""
        colour = rgb(colour_of(self.ruleset, item))
        for words in item.shown.values():
            if rows := drawing_in(self.ruleset, words):
                side = 1 / max(len(rows), len(rows[0]))
                return tuple(
                    Shape(
                        "area",
                        tuple(((x + a) * side, (y + b) * side) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))),
                        colour,
                    )
                    for y, row in enumerate(rows)
                    for x, mark in enumerate(row)
                    if mark == "X"
                )
        if not sketches.printed_on(self.ruleset, item):
            return ()
        tile, *parts = sketches.tile_figures(self.ruleset, item, 0, {}, lambda _: [])
        left, top = tile.centre[0] - 1, tile.centre[1] - 1
        shapes = []
        for part in parts:
            hub, *ends = (((x - left) / 2, (y - top) / 2) for x, y in part.points)
            colour = rgb(colour_of(self.ruleset, part.item or item))
            shapes += [Shape("line", (hub, end), colour, 0.1) for end in ends] + [Shape("dot", (hub,), colour, 0.2)]
        return tuple(shapes)


def _rows_of(kind: Node) -> list[Mapping]:
    return [row for row in one_or_many(child(kind, "items")) if isinstance(row, Mapping)]


def _outermost_loops(entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if entry.each is not None:
            yield entry
        else:
            yield from _outermost_loops([shown for shown in entry.show if isinstance(shown, Entry)])
