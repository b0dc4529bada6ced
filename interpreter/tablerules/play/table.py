"""What a table is made of, whatever draws it.

A table has a section for its middle and one for each seat. A section holds the areas that the ruleset's `display` lays
out, and then rows and boards for all that those leave out. At the bottom are the phrases of words.py.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tablerules.language.model import Item, Kind, Ruleset
from tablerules.language.types import SHAPE
from tablerules.play import sketches
from tablerules.play.words import Face as Face
from tablerules.play.words import Phrase, Word

View = Mapping[str, Any]
ON_TOP = "on top: "


@dataclass
class Board:
    """`spaces` maps a space's number to what lies there. A board that has `figures` is drawn from those."""

    title: str
    kind: Kind
    spaces: dict[int, list[Phrase]] = field(default_factory=dict)
    figures: list[sketches.Figure] = field(default_factory=list)
    faces: dict[int, Face] = field(default_factory=dict)  # By a space's number.
    changed: set[int] = field(default_factory=set)  # The spaces that differ since the viewer's last move.


@dataclass
class Area:
    """A part of a ruleset's own layout. One of those that a `for` makes has that item as its `subject`."""

    face: Face
    parts: list[Area | Board | Phrase] = field(default_factory=list)
    subject: Word | None = None
    look: str = ""
    columns: int = 0
    width: int = 0
    is_caption: bool = False  # It is meant to show nothing but its own words.
    name: str = ""  # Its key in `display`, if it is not inside another.
    is_changed: bool = False  # Its own words are new since the viewer's last move.

    def boards(self) -> Iterator[Board]:
        """Those in it at any depth. One that has no title takes that of the area around it."""
        for part in self.parts:
            if isinstance(part, Area):
                yield from part.boards()
            elif isinstance(part, Board):
                yield replace(part, title=part.title or self.face.title)


@dataclass
class Section:
    """The table, if `seat` is 0, or what one player has. The rows and boards are all that the areas leave out."""

    seat: int
    rows: list[tuple[str, Phrase]] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)


def changes(before: Section, after: Section) -> Section:
    """The rows and boards of `after` that are new or different. A row that has emptied reads "none"."""
    old, new = _blocks(before), _blocks(after)
    rows = [row for title, block in new.items() if old.get(title) != block for row in block]
    rows += [(title, [Word("none", faint=True)]) for title in old if title not in new]
    return Section(after.seat, rows, [board for board in after.boards if board not in before.boards])


def _blocks(section: Section) -> dict[str, list[tuple[str, Phrase]]]:
    """Each row with the indented rows under it."""
    blocks: dict[str, list[tuple[str, Phrase]]] = {}
    block: list[tuple[str, Phrase]] = []
    for row in section.rows:
        if not row[0].startswith(" "):
            block = blocks.setdefault(row[0], [])
        block.append(row)
    return blocks


def knowledge(view: View) -> dict[str, object]:
    """What is the same in two seats' views unless one of them knows a secret."""
    return {key: shown for key, shown in view.items() if key not in ("seat", "prompt")}


def colour_of(ruleset: Ruleset, item: Item) -> str:
    """The colour given to the item, to one of its fields' values, or to its kind."""
    colours = colours_by_word(ruleset)
    return next((colours[key] for key in (item.id, item.name, *item.shown.values(), item.kind) if key in colours), "")


def figure_colour(ruleset: Ruleset, figure: sketches.Figure) -> str:
    """That of what lies on it, or else its own."""
    lying = (word.colour for words in figure.contents for word in words if word.colour)
    return next(lying, colour_of(ruleset, figure.item) if figure.item else "")


def drawing_in(ruleset: Ruleset, words: str) -> list[str]:
    """The rows of the drawn shape that these words are, or end with."""
    last = words.rpartition(" ")[2]
    return last.split("/") if last in ruleset.enums.get(SHAPE.name, ()) else []


def colours_by_word(ruleset: Ruleset) -> dict[str, str]:
    return {ruleset.words_for(name): colour for name, colour in ruleset.colours.items()} | ruleset.colours
