"""What a table is made of, whatever draws it: words, faces, boards, areas and sections."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tablerules.language.model import Item, Kind, Ruleset
from tablerules.language.types import SHAPE
from tablerules.play import sketches

View = Mapping[str, Any]
ON_TOP = "on top: "


@dataclass(frozen=True)
class Face:
    """What `display` prints on a component, or at the head of an area."""

    title: str = ""
    corner: str = ""
    notes: tuple[str, ...] = ()
    picture: Path | None = None
    marked: bool = False
    faded: bool = False


class Word(NamedTuple):
    text: str
    colour: str = ""  # From the ruleset's `display`.
    seat: int = 0  # The player whom it stands for.
    faint: bool = False
    item: int = 0  # The component that it names. Of copies that nothing tells apart, the first.
    # For a screen that draws more than words. A component's state comes after it, between an "open" and a "close".
    role: Literal["", "card", "mark", "gap", "die", "amount", "unseen", "copies", "open", "close"] = ""
    face: Face | None = None
    means: str = ""  # The value that it stands for, in an option's words, if that is not its text.
    under: str = ""  # Of a count that stands for a pile: the cards known to be in it.
    picks: tuple[str, ...] = ()  # The actions and picks that a click on it may answer.


Phrase = list[Word]


@dataclass
class Board:
    """`spaces` maps a space's number to what lies there. A board that has `figures` is drawn from those."""

    title: str
    kind: Kind
    spaces: dict[int, list[Phrase]] = field(default_factory=dict)
    figures: list[sketches.Figure] = field(default_factory=list)
    faces: dict[int, Face] = field(default_factory=dict)  # By a space's number.


@dataclass
class Area:
    """A part of a ruleset's own layout. One of those that a `for` makes has that item as its `subject`."""

    face: Face
    parts: list[Area | Board | Phrase] = field(default_factory=list)
    subject: Word | None = None
    picks: tuple[str, ...] = ()
    look: str = ""
    columns: int = 0
    width: int = 0
    is_caption: bool = False  # It is meant to show nothing but its own words.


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


def heading(name: str) -> str:
    return name[:1].upper() + name[1:]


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
