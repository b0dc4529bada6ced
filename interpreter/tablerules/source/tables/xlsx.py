"""The sheets of an Excel workbook. They are streamed, since two cells far apart would make a huge grid."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.xml.functions import fromstring

from tablerules.source import limits
from tablerules.source.tables.cells import UNCALCULATED
from tablerules.source.tables.sheet import Filled, Sheet, TooManyCells

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")
_FORMULA = re.compile(rb"[<:]f[ >]")
_NOT_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)|calcCompleted=["'](?:0|false)""")
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # the parts of a number's format that do nothing to its value


def sheets(archive: io.BytesIO) -> list[Sheet]:
    @cache
    def opened(values: bool) -> Any:
        reader = ExcelReader(archive, read_only=True, data_only=values, keep_links=False)
        reader.read()
        return reader

    return [
        Sheet(sheet.title, sheet.sheet_state == "visible", partial(_rows, opened, sheet.title))
        for sheet in opened(True).wb.worksheets
    ]


def _rows(opened: Any, name: str) -> Iterator[tuple[int, list[Filled]]]:
    """When it streams, openpyxl has no word of merged cells or tables, so those are read from the archive."""
    reader = opened(True)
    sheet = reader.wb[name]
    written = reader.archive.read(sheet._worksheet_path)
    merges, totals = _Merges(written), _totals_rows(reader.archive, sheet._worksheet_path)
    # A program that can't calculate writes 0 for each formula, and asks the next one to open the file to do it.
    trusts_zero = not _NOT_CALCULATED.search(reader.archive.read(reader.parser.workbook_part_name))
    formulas = _cells(opened(False).wb[name]) if _FORMULA.search(written) else None
    for cells in _cells(sheet):
        filled = []
        for cell, as_written in zip(cells, next(formulas) if formulas else cells, strict=True):
            formula = str(getattr(as_written.value, "text", as_written.value)) if as_written.data_type == "f" else ""
            value = _value(cell, bool(formula), trusts_zero)
            if value not in (None, "") and (corner := merges.far_corner(cell.row, cell.column)):
                is_total = any(cell.column in columns for columns in totals.get(cell.row, ()))
                filled.append(Filled(cell.column, value, *corner, formula, cell.data_type == "e", is_total))
        if filled:
            yield cells[0].row, filled


class _Merges:
    """A sheet's merged ranges, for cells that are asked about from the top down."""

    def __init__(self, written: bytes) -> None:
        ranges: list[Any] = [range_boundaries(found.decode()) for found in _MERGED.findall(written)]
        self._corners = {(top, left): (bottom, right) for left, top, right, bottom in ranges}
        self._waiting = sorted(self._corners, reverse=True)
        self._covered_to = [0] * (limits.COLUMNS + 1)  # by column, the last row that a range so far covers

    def far_corner(self, row: int, column: int) -> tuple[int, int] | None:
        """None if another cell covers this one, whose value is then not on show."""
        while self._waiting and self._waiting[-1][0] <= row:
            start = self._waiting.pop()
            bottom, right = self._corners[start]
            columns = slice(start[1], right + 1)
            self._covered_to[columns] = [bottom] * len(self._covered_to[columns])
        is_covered = column <= limits.COLUMNS and self._covered_to[column] >= row
        return self._corners.get((row, column), None if is_covered else (0, 0))


def _totals_rows(archive: Any, sheet_path: str) -> dict[int, list[range]]:
    """By row, the columns in which one of the sheet's tables has its totals."""
    found: dict[int, list[range]] = {}
    folder, _, name = sheet_path.rpartition("/")
    if (links := f"{folder}/_rels/{name}.rels") in archive.namelist():
        for path in {part.target for part in get_dependents(archive, links) if part.Type.endswith("/table")}:
            table = fromstring(archive.read(path))
            if table.get("totalsRowCount", "0") != "0":
                left, _, right, bottom = (int(end or 0) for end in range_boundaries(table.get("ref")))
                found.setdefault(bottom, []).append(range(left, right + 1))
    return found


def _cells(sheet: Any) -> Iterator[list[Any]]:
    """Row by row, those that the file has."""
    sheet.reset_dimensions()  # Some programs write wrong ones.
    passed = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        passed += len(row)
        if number > _LAST_ROW or passed > limits.SHEET_CELLS:
            raise TooManyCells(number)
        if row:
            yield [cell for cell in row if cell is not EMPTY_CELL]


def _value(cell: Any, is_formula: bool, trusts_zero: bool) -> object:
    if cell.value is None:
        return UNCALCULATED if is_formula and cell.data_type != "str" else None
    if is_formula and not trusts_zero and cell.value in (0, "0"):
        return UNCALCULATED
    if cell.data_type == "n" and "%" in _LITERALS.sub("", cell.number_format):
        return f"{cell.value * 100:.15g}%"
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value
