"""The columns that a kind's tables may have, and which of a table's titles stands for which.

The header is the row near the top that names the most fields. The row above it may hold headings over groups of
columns, so that `Wood` under `Gives` can also be called `Gives Wood`.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tablerules.source import limits
from tablerules.source.immutable import immutable
from tablerules.source.nodes import bare, child, text_of
from tablerules.source.tree import Mapping, Node, Scalar

Row = list[Scalar]

SKIP = "skip"
HEADER_ROWS = 30  # How far down the header may be, under titles and notes.
ITEM_COLUMNS = {"name": "text", "id": "text", "text": "text", "count": "int", "starts_in": "text"}
_BOARD_COLUMNS = {
    "grid": {"row": "int", "column": "int"},
    "hex": {"q": "int", "r": "int"},
    "edges": {"ends": "list of spaces"},
    "graph": {"links": "list of ids", "x": "int", "y": "int"},
}
_EMPTY_BY_DEFAULT = re.compile(r"(optional|list)\s|(amount|cost|text|steps)$")


@lru_cache(maxsize=4096)
def spelling(title: str) -> str:
    """Case does not matter, and a space or `-` matches `_`."""
    return re.sub(r"[\s_-]+", "_", bare(title).strip().casefold())


def fields_of(kind: Node) -> dict[str, Node]:
    fields = child(kind, "fields")
    return {bare(key): field for key, field in fields.entries.items()} if isinstance(fields, Mapping) else {}


def type_of(field: Node) -> str:
    return text_of(child(field, "type") or field)


def column_types(kind: Node) -> dict[str, str]:
    declared = {name: type_of(field) for name, field in fields_of(kind).items()}
    return {**ITEM_COLUMNS, **_BOARD_COLUMNS.get(text_of(child(kind, "board", "shape")), {}), **declared}


def must_be_given(field: Node) -> bool:
    """Whether every item needs a value for the field that is declared so."""
    return bool(type_of(field)) and not child(field, "default") and not _EMPTY_BY_DEFAULT.match(type_of(field))


@immutable()
class SheetCell(Scalar):
    """A workbook's cell about which the file says more than its value."""

    last_column: int = 0  # It is merged with the cells to its right, as far as this one.
    is_from_above: bool = False  # It is merged with the cell above, whose value it shows.
    has_failed: bool = False  # Its formula gave an error, or was never calculated.
    sums_its_column: bool = False  # Its formula is a sum, an average or the like of other rows in its column.
    is_in_totals_row: bool = False


@dataclass
class Header:
    index: int  # among the table's rows
    titles: Row
    names: list[str]  # what `columns` can call each column; for a title that comes twice, more than the title
    fields: list[str | None]  # None if the column is skipped
    unexplained: list[int]  # the columns that have a title, but neither a field nor an entry in `columns`

    def cells(self, row: Row) -> dict[str, Scalar]:
        """By field, without the empty ones."""
        return {name: cell for name, cell in zip(self.fields, row, strict=False) if name and cell.text}


class Columns:
    """What one kind declares about its tables."""

    def __init__(self, kind: Node) -> None:
        self.kind = kind
        self.types = column_types(kind)
        self.coordinates = _BOARD_COLUMNS.get(text_of(child(kind, "board", "shape")), {}).keys()
        self.required = [name for name, field in fields_of(kind).items() if must_be_given(field)]
        self._own = {spelling(name): name for name in self.types} | {name: name for name in self.types}
        written = child(kind, "columns")
        self.is_mapped = written is not None
        self.written = written.pairs() if isinstance(written, Mapping) else []
        self._mapped = {
            key: self.named(text_of(field))
            for title, field in self.written
            for key in (spelling(title.text), title.text)
        }
        known = [key.split("_") for key in (*self._own, *self._mapped)]
        self._parts = {
            "_".join(part)
            for words in known
            for at in range(1, min(len(words), 9))
            for part in (words[:at], words[at:])
        }

    @property
    def needs_names(self) -> bool:
        """Whether nothing else tells the items apart, as a `label` or a place on a board would."""
        label = text_of(child(self.kind, "label"))
        return not (child(self.kind, "board") or child(self.kind, "part_of") or (label and "{name}" not in label))

    def is_number(self, name: str) -> bool:
        return self.types[name].removeprefix("optional ") == "int"

    def named(self, name: str) -> str | None:
        return self._own.get(name) or self._own.get(spelling(name))

    def title_for(self, name: str) -> str:
        return next((title.text for title, field in self.written if self.named(text_of(field)) == name), name)

    def find_header(self, rows: Iterable[Row]) -> tuple[int, Header | None]:
        """How many fields the row that names the most does name, and that row as a header."""
        most, best = 0, None
        above: Row = []
        for index, row in enumerate(itertools.islice(rows, HEADER_ROWS)):
            if any(self._may_name_a_field(cell.text) for cell in row):
                header = self._as_header(index, row, above)
                if (matches := len({*header.fields} - {None})) > most:
                    most, best = matches, header
            above = row
        return most, best

    def _may_name_a_field(self, title: str) -> bool:
        spelt = spelling(title)
        return spelt in self._own or spelt in self._mapped or spelt in self._parts

    def _as_header(self, index: int, row: Row, above: Row) -> Header:
        titles, headings = self._with_titles_from(above, row), _headings(above)
        times, seen = Counter(title.text.casefold() for title in titles), Counter[str]()
        names, entries, own = [], [], []
        for title, heading in zip(titles, headings, strict=False):
            seen[title.text.casefold()] += 1
            is_repeated = bool(title.text) and times[title.text.casefold()] > 1
            longer = [f"{heading} {title.text}", f"{title.text} {heading}"] if heading and title.text else []
            longer += [f"{title.text} {seen[title.text.casefold()]}"] if is_repeated else []
            names.append(longer[0] if is_repeated else title.text)
            keys = (key for name in (*longer, title.text) for key in (name, spelling(name)))
            entries.append(next((key for key in keys if key in self._mapped), None))
            tried = [*longer, title.text] if is_repeated else [title.text, *longer]
            own.append(next(filter(None, map(self.named, tried)), None))
        # A title that `columns` gives a field takes it from a title that merely has the field's name.
        taken = {self._mapped[entry] for entry in entries if entry is not None}
        fields = [
            self._mapped[entry] if entry is not None else None if name in taken else name
            for entry, name in zip(entries, own, strict=True)
        ]
        unexplained = [at for at, title in enumerate(titles) if title.text and entries[at] is None and not own[at]]
        return Header(index, titles, names, fields, unexplained)

    def _with_titles_from(self, above: Row, row: Row) -> Row:
        """In a header of two rows, a column that is in no group may have its title in the upper one."""
        titles, present = [*row], {spelling(cell.text) for cell in row}
        for at, cell in enumerate(above):
            spelt = spelling(cell.text)
            if (spelt in self._own or spelt in self._mapped) and spelt not in present:
                titles += [Scalar("", other.position) for other in above[len(titles) : at + 1]]
                titles[at] = titles[at] if titles[at].text else cell
        return titles


def _headings(row: Row) -> list[str]:
    """A heading stands over the columns from its own up to the next heading."""
    headings = [""]
    for cell in row:
        headings.append(cell.text or headings[-1])
    return headings[1:] + headings[-1:] * (limits.COLUMNS - len(row))
