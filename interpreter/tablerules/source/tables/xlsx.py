"""The sheets of an Excel workbook. They are streamed, since two cells far apart would make a huge grid."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from tablerules.source import limits
from tablerules.source.tables.reader import UNCALCULATED
from tablerules.source.tables.workbooks import Filled, Sheet, TooManyCells

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_FORMULA = re.compile(rb"[<:]f[ >]")


def sheets(archive: io.BytesIO) -> list[Sheet]:
    opened = cache(lambda values: load_workbook(archive, read_only=True, data_only=values, keep_links=False))
    return [
        Sheet(sheet.title, sheet.sheet_state == "visible", partial(_rows, opened, sheet.title))
        for sheet in opened(True).worksheets
    ]


def _rows(opened: Any, name: str) -> Iterator[tuple[int, list[Filled]]]:
    sheet = opened(True)[name]
    with sheet._get_source() as source:  # When it streams, openpyxl has no word of merged cells.
        written = source.read()
    merged = {coordinate_to_tuple(top.decode()): int(last) for top, last in _MERGED.findall(written)}
    formulas = _cells(opened(False)[name]) if _FORMULA.search(written) else None
    for cells in _cells(sheet):
        values = map(_value, cells, next(formulas) if formulas else cells)
        filled = [
            Filled(cell.column, value, merged.get((cell.row, cell.column), 0))
            for cell, value in zip(cells, values, strict=True)
            if value not in (None, "")
        ]
        if filled:
            yield cells[0].row, filled


def _cells(sheet: Any) -> Iterator[list[Any]]:
    """Row by row, those that the file has."""
    sheet.reset_dimensions()  # Some programs write wrong ones.
    passed = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        passed += len(row)
        if number > _LAST_ROW or passed > limits.SHEET_CELLS:
            raise TooManyCells
        if row:
            yield [cell for cell in row if cell is not EMPTY_CELL]


def _value(cell: Any, as_written: Any) -> object:
    if cell.value is None:
        return UNCALCULATED if as_written.data_type == "f" and cell.data_type != "str" else None
    if cell.data_type == "n" and "%" in cell.number_format:
        return f"{cell.value * 100:.15g}%"
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value
