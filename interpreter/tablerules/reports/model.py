"""One model of a report, which terminal_text.py, markdown.py and html_page.py each render.

A report opens with its answer in a few plain sentences. Cautions follow, then sections made of blocks, and last some
notes on how it was made. Every part has a depth, which says who sees it: the terminal shows what is BRIEF, `--details`
adds DETAILS, and the HTML page has everything. All text is plain, and each renderer escapes it for its own format.

>>> seats = Table([Column("Seat", is_figure=False), Column("Wins")], [Row(["1", "52%"]), Row(["2", "48%"], DETAILS)])
>>> report = Report("Race", "two seats", ["The first player has the edge."], sections=[Section("", [seats])])
>>> [row.cells for row in report.down_to(BRIEF).sections[0].blocks[0].rows]
[['1', '52%']]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from tablerules.source.tree import Position

BRIEF: Final = 0
DETAILS: Final = 1
PAGE: Final = 2


class Remark(NamedTuple):
    """A sentence about a line of the rules."""

    words: str
    position: Position | None = None


@dataclass(frozen=True)
class Text:
    """A paragraph."""

    text: str
    depth: int = BRIEF


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str | Remark]
    depth: int = BRIEF


@dataclass(frozen=True)
class Code:
    """A command or a piece of YAML, which is never wrapped."""

    text: str
    depth: int = BRIEF


@dataclass(frozen=True)
class Chart:
    """`words` say what it shows. `draw` gives its SVG, or nothing, and is called only for the page."""

    words: str
    draw: Callable[[], str]
    depth: int = PAGE


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str = ""  # A verdict, for its colour: higher, lower, unclear or withheld.
    under: str | Position = ""  # Small print, on the page alone.


class Column(NamedTuple):
    title: str
    is_figure: bool = True
    depth: int = BRIEF


class Row(NamedTuple):
    cells: Sequence[str | Cell]
    depth: int = BRIEF


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Row]
    depth: int = BRIEF
    folded: str = ""  # If the page shows it folded away, the words that open it.

    @property
    def cells(self) -> list[list[Cell]]:
        return [[Cell(cell) if isinstance(cell, str) else cell for cell in row.cells] for row in self.rows]


Block = Text | Bullets | Code | Chart | Table


@dataclass(frozen=True)
class Section:
    title: str  # May be empty.
    blocks: Sequence[Block]
    depth: int = BRIEF


@dataclass(frozen=True)
class Report:
    title: str  # The game's name.
    subject: str
    answer: Sequence[str]
    cautions: Sequence[str | Remark] = ()
    sections: Sequence[Section] = ()
    notes: Sequence[Block] = ()

    @property
    def heading(self) -> str:
        return f"{self.title}: {self.subject}" if self.subject else self.title

    def down_to(self, depth: int) -> Report:
        """The report without its deeper parts, and without the tables, lists and sections that are then empty."""
        sections = [replace(one, blocks=_down_to(one.blocks, depth)) for one in self.sections if one.depth <= depth]
        return replace(self, sections=[one for one in sections if one.blocks], notes=_down_to(self.notes, depth))


def as_remarks(items: Iterable[str | Remark]) -> list[Remark]:
    return [Remark(item) if isinstance(item, str) else item for item in items]


def _down_to(blocks: Iterable[Block], depth: int) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Table):
            shown = [place for place, column in enumerate(block.columns) if column.depth <= depth]
            rows = [Row([row.cells[place] for place in shown]) for row in block.rows if row.depth <= depth]
            block = replace(block, columns=[block.columns[place] for place in shown], rows=rows)
        is_empty = (isinstance(block, Table) and not block.rows) or (isinstance(block, Bullets) and not block.items)
        if block.depth <= depth and not is_empty:
            kept.append(block)
    return kept
