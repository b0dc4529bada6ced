"""Decides which rows of a table are items.

Every row below the header is one, unless the table itself shows that it is not: a note, a repeat of the header, a
heading merged across the columns, a workbook's own row of totals, or a row with nothing of its own under any field.
A row that looks like an item but may not be one is an error, until the kind's `rows` says which it is.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tablerules.source.diagnostics import Report
from tablerules.source.nodes import child, text_of, whole_number
from tablerules.source.tables.cells import FAILED_FORMULA, CellSpelling, is_dash
from tablerules.source.tables.columns import SKIP, Columns, Header, Row, SheetCell, spelling
from tablerules.source.tables.header import as_key
from tablerules.source.tables.summaries import Candidate, find_summaries
from tablerules.source.tree import Mapping, Scalar

UNNAMED = "unnamed"  # In `rows`, this stands for every row without a name.

_RANGE = re.compile(r"[0-9]{1,3}[-/][0-9]{1,3}")
_DECORATED = re.compile(r".*:|[-=*_~\u2013\u2014]{2}.*|\[.*\]")


@dataclass
class Sorting:
    """Sorts one table's rows. `items` includes those that were reported, which are also in `doubted`."""

    report: Report
    columns: Columns
    spelt: CellSpelling
    header: Header
    items: list[Row] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # the numbers of the rows, but for notes and repeated headers
    doubted: set[int] = field(default_factory=set)
    used_entries: set[str] = field(default_factory=set)  # of the kind's `rows`

    def __post_init__(self) -> None:
        written = child(self.columns.kind, "rows")
        pairs = written.pairs() if isinstance(written, Mapping) else []
        self._entries = {spelling(key.text): text_of(value) for key, value in pairs}
        self._margin = next(index for index, title in enumerate(self.header.titles) if title.text)

    def sort(self, rows: list[Row]) -> None:
        index = self.header.index
        header_rows = [_texts(row) for row in rows[max(index - 1, 0) : index + 1]]
        candidates: list[Candidate] = []
        was_spaced = False
        for above, row in zip(rows[index:], rows[index + 1 :], strict=False):
            if not any(cell.text for cell in row) or _texts(row) == header_rows[-1]:
                continue
            cells, said = self.header.cells(row), self._said(row)
            if said != "item" and self._is_note(row, said):
                continue
            is_headings = _texts(row) == header_rows[0] and not cells.keys() >= {"name", *self.columns.required}
            if said == SKIP or (said != "item" and (is_headings or self._is_no_item(row, cells))):
                self.skipped.append(_number(row))
                continue
            follows_a_gap = bool(self.items) and (self.items[-1] is not above or _has_gap(above, row))
            is_apart, was_spaced = follows_a_gap and not was_spaced, follows_a_gap  # Some sheets space every row.
            self.items.append(row)
            candidates.append(Candidate(row, cells, is_apart, is_meant=said == "item"))
        for candidate in find_summaries(self.columns, candidates):
            self._doubt(candidate.row, "looks like a row of totals, averages or the like")
        self._check_names(candidates)
        self._check_headings(candidates)
        self._check_above(rows[:index], candidates)

    def _key(self, row: Row) -> str:
        """What the kind's `rows` calls this row."""
        cells = self.header.cells(row)
        if name := cells.get("name") or cells.get("id"):
            return name.text
        return UNNAMED if cells and "name" in self.header.fields else _first(row).text

    def _said(self, row: Row) -> str:
        for key in (self._key(row), _first(row).text) if self._entries else ():
            if spelling(key) in self._entries:
                self.used_entries.add(spelling(key))
                return self._entries[spelling(key)]
        return ""

    def _doubt(self, row: Row, why: str, fix: str = "") -> None:
        if _number(row) not in self.doubted:
            self.doubted.add(_number(row))
            key = as_key(self._key(row))
            help = f"if it is no item, start it with `# `, or give the kind `rows: {{{key}: {SKIP}}}`; "
            help += f"if it is one, {fix}write `rows: {{{key}: item}}`"
            self.report.error(_first(row).position, "csv-cell", f"row {_number(row)} {why}", help)

    # What the table shows

    def _is_note(self, row: Row, said: str) -> bool:
        first = _first(row)
        index = row.index(first)
        if index > self._margin and self.header.fields[index : index + 1] != ["name"]:
            return False
        if first.text.startswith(("# ", "```")):
            return True
        if first.text[0] != "#" or any(cell.text for cell in row[1:]) or FAILED_FORMULA.fullmatch(first.text):
            return False
        if first.text[1:2].isdigit() and not said:
            self._doubt(row, "starts with `#`, so it could be a note or an item")
        return True

    def _is_no_item(self, row: Row, cells: dict[str, Scalar]) -> bool:
        if any(isinstance(cell, SheetCell) and cell.is_in_totals_row for cell in cells.values()):
            return True
        own = {name: cell for name, cell in cells.items() if not _is_from_above(cell)}
        has_names = "name" in self.header.fields
        if not own:
            may_be_blank_item = not (has_names or self.columns.required or self.columns.is_mapped)
            if may_be_blank_item and not row[0].position.sheet:
                self._doubt(row, "has nothing under any field")
            return True
        if len(own) > 1 and all(map(is_dash, own.values())):
            return True
        if has_names and all(cell.text == "FALSE" and self.columns.types[name] == "bool" for name, cell in own.items()):
            return True  # Unticked boxes often fill a sheet's whole column.
        return len(own) == 1 and not _is_from_above(cells.get("name")) and self._is_merged_heading(*own.values())

    def _is_merged_heading(self, cell: Scalar) -> bool:
        covered = self.header.titles[cell.position.column : cell.last_column] if isinstance(cell, SheetCell) else []
        return any(title.text for title in covered) and not whole_number(cell.text)

    # What is in doubt

    def _check_names(self, candidates: list[Candidate]) -> None:
        """Where some rows have names, a row without one is likely a leftover, or the rest of the item above."""
        has_names = self.columns.needs_names and any("name" in one.cells for one in candidates)
        for one in (one for one in candidates if not one.is_meant):
            if has_names and not one.cells.keys() & {"name", "id"}:
                self._doubt(one.row, "has no name, though other rows have", "give it a name, or ")
            elif _is_from_above(one.cells.get("name")):
                own = [self.columns.types[name] for name, cell in one.cells.items() if not _is_from_above(cell)]
                if _is_from_above(one.cells.get("count")) or {"text", "steps"} >= {*own}:
                    self.doubted.add(_number(one.row))
                    message = f"row {_number(one.row)} shares its name with the row above, so the two may be one item"
                    help = "if they are, put all of it in one row; if they are two, unmerge the cells"
                    self.report.error(one.cells["name"].position, "csv-cell", message, help)

    def _check_headings(self, candidates: list[Candidate]) -> None:
        """A name with no values could head a group of items, or be an item that takes every default."""
        is_bare = [one.cells.keys() == {"name"} or one.cells.keys() == {"id"} for one in candidates]
        full = [one for one, bare in zip(candidates, is_bare, strict=True) if not bare]
        if not full or not any(is_bare) or self.columns.required:  # Such a row then gets an error for what it lacks.
            return
        always = {name for name in full[0].cells if all(name in one.cells for one in full)} - {"name", "id", "text"}
        always = {name for name in always if not self.columns.types[name].startswith("optional")}
        usual = {_style(self._key(one.row)) for one in full}
        heads_rows = [bare and not next_is for bare, next_is in zip(is_bare, [*is_bare[1:], True], strict=True)]
        is_in_groups = heads_rows[0] and 1 < sum(heads_rows) == sum(is_bare) < len(full)
        for one, bare, heads in zip(candidates, is_bare, heads_rows, strict=True):
            style = _style(self._key(one.row))
            stands_out = (style and style not in usual) or (always and (one.is_apart or is_in_groups))
            if bare and not one.is_meant and (len(always) > 1 or (heads and stands_out)):
                self._doubt(one.row, "has a name and nothing else, like a heading or a remark")

    def _check_above(self, rows: list[Row], candidates: list[Candidate]) -> None:
        """Sorting a sheet together with its header puts items above it, where they would pass for titles."""
        rows = [row for row in rows if _texts(row) and not _first(row).text.startswith(("#", "sep=", "```"))]
        self.skipped[:0] = [_number(row) for row in rows if not any(cell in self.header.titles for cell in row)]
        lost = [row for row in rows if self._said(row) != SKIP and self._has_the_shape_of_an_item(row, candidates)]
        if rows and not lost and self._said(rows[-1]) != SKIP and self._is_sorted_with(rows[-1], candidates):
            lost = rows[-1:]
        if lost:
            which = f"row {_number(lost[0])} looks like an item"
            which = f"{len(lost)} rows from row {_number(lost[0])} look like items" if lost[1:] else which
            message = f"{which}, but the header is further down, in row {self.header.titles[-1].position.line}"
            help = "move the header to the top; if this is a title, start it with `# `, or give the kind "
            help += f"`rows: {{{as_key(self._key(lost[0]))}: {SKIP}}}`"
            self.report.error(_first(lost[0]).position, "csv-cell", message, help)

    def _has_the_shape_of_an_item(self, row: Row, candidates: list[Candidate]) -> bool:
        """Whether it has two values or more, with all that an item needs, and they suit their columns."""
        cells = self.header.cells(row)
        if len(cells) < 2 or not cells.keys() >= {*self.columns.required} or _first(row).text.endswith(":"):
            return False
        if fits := self._fit_their_types(cells):
            return any(fits)
        has_its_name = "name" not in self.header.fields or ("name" in cells and cells["name"] not in self.header.titles)
        return has_its_name and len(cells) >= min((len(one.cells) for one in candidates), default=0)

    def _fit_their_types(self, cells: dict[str, Scalar]) -> list[bool]:
        """For each cell in a column of numbers, truth values or an enum's values, whether it looks like one."""
        fits = []
        for name, cell in cells.items():
            if self.columns.is_number(name):
                fits.append(is_dash(cell) or bool(whole_number(cell.text) or _RANGE.fullmatch(cell.text)))
            elif self.spelt.has_listed_values(type := self.columns.types[name]):
                fits.append(is_dash(cell) or self.spelt.is_value_of(type, cell.text))
        return fits

    def _is_sorted_with(self, row: Row, candidates: list[Candidate]) -> bool:
        """Whether this row, the header and all the items are in order of their names."""
        cells = self.header.cells(row)
        if "name" not in cells or not cells.keys() >= {*self.columns.required} or _has_gap(row, self.header.titles):
            return False
        if not all(self._fit_their_types(cells)):
            return False
        title = self.header.titles[self.header.fields.index("name")].text
        names = [name.casefold() for name in (cells["name"].text, title, *(self._key(one.row) for one in candidates))]
        return names in (sorted(names), sorted(names, reverse=True))


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _first(row: Row) -> Scalar:
    return next(cell for cell in row if cell.text)


def _number(row: Row) -> int:
    return row[0].position.line


def _is_from_above(cell: Scalar | None) -> bool:
    return isinstance(cell, SheetCell) and cell.is_from_above


def _has_gap(above: Row, row: Row) -> bool:
    """Whether empty rows lie between the two. In a CSV file, a cell may run over several lines."""
    last = above[-1]
    return _number(row) > last.position.line + (0 if last.position.sheet else last.text.count("\n")) + 1


def _style(name: str) -> str:
    """How a name is written, if that is a way to write headings."""
    return "decorated" if _DECORATED.fullmatch(name) else "capitals" if name.isupper() and len(name) > 3 else ""
