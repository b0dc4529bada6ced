"""The columns that a kind's tables may have, and which of a table's titles stands for which."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass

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


class Columns:
    """One kind's. With `is_mapped`, it has a `columns` key, and a column that is no field is skipped unremarked."""

    def __init__(self, kind: Node) -> None:
        self.types = column_types(kind)
        self.required = [name for name, field in fields_of(kind).items() if must_be_given(field)]
        self._own = {spelling(name): name for name in self.types} | {name: name for name in self.types}
        written = child(kind, "columns")
        self.is_mapped = written is not None
        self.written = written.pairs() if isinstance(written, Mapping) else []
        self._mapped = {spelling(title.text): self.named(text_of(field)) for title, field in self.written}

    def named(self, name: str) -> str | None:
        return self._own.get(name) or self._own.get(spelling(name))

    def title_for(self, name: str) -> str:
        return next((title.text for title, field in self.written if self.named(text_of(field)) == name), name)

    def fields_under(self, titles: Row) -> list[str | None]:
        """A title that `columns` gives a field takes it from a title that merely has the field's name."""
        spelt = [spelling(title.text) for title in titles]
        taken = {self._mapped.get(title) for title in spelt}
        own = [None if (name := self.named(title.text)) in taken else name for title in titles]
        return [self._mapped.get(title, name) for title, name in zip(spelt, own, strict=True)]

    def find_header(self, rows: Iterable[Row]) -> tuple[int, int]:
        """How many fields the row that names the most does name, and its index."""
        best = 0, 0
        for index, row in enumerate(itertools.islice(rows, HEADER_ROWS)):
            if (matches := len({*self.fields_under(row)} - {None})) > best[0]:
                best = matches, index
        return best


@dataclass
class Header:
    titles: Row
    fields: list[str | None]  # for each title; None if its column is skipped

    def cells(self, row: Row) -> dict[str, Scalar]:
        """By field, without the empty ones."""
        return {name: cell for name, cell in zip(self.fields, row, strict=False) if name and cell.text}
