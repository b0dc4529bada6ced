"""Makes items of a table's rows, whether they come from a CSV file or a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from tablerules.source import limits
from tablerules.source.diagnostics import Report
from tablerules.source.files import Files
from tablerules.source.nodes import listed, put, whole_number
from tablerules.source.tables.cells import FAILED_FORMULA, TICKS, UNCALCULATED, CellSpelling, is_dash
from tablerules.source.tables.columns import Columns, Header, Row, SheetCell
from tablerules.source.tables.header import read_header
from tablerules.source.tables.rows import Sorting
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

_NAMES = re.compile(r"[-\w]+(?:\s*[,;]\s*[-\w]+)+")


class Reading(NamedTuple):
    rows: Sorting
    items: list[Node]


def read_table(files: Files, columns: Columns, start: Position, source: Iterable[Row], spelt: CellSpelling) -> Reading:
    """Raises Refused."""
    report, rows = files.report, [_counted(files, row) for row in source]
    header = read_header(report, columns, start, rows)
    sorting = Sorting(report, columns, spelt, header)
    sorting.sort(rows)
    if not sorting.items and not report.failed:
        report.warning(header.titles[0].position, "empty-file", "the table has no rows", "add a row for each item")
    filled = [header.cells(row) for row in sorting.items]
    for name in (name for name, type in columns.types.items() if type == "bool"):
        _read_ticks(report, name, "x" in spelt.names, sorting.items, filled)
    items: list[Node] = []
    for row, cells in zip(sorting.items, filled, strict=True):
        # A doubted row stays an item where that causes no second message, so that the workbench can show it.
        is_doubted = row[0].position.line in sorting.doubted
        is_sound = _is_complete(columns, cells) if is_doubted else _fits(report, columns, header, row)
        items.append(_item(files, columns, row[0].position, cells) if is_sound else Broken(row[0].position))
    return Reading(sorting, items)


def _counted(files: Files, row: Row) -> Row:
    files.values += 1 + sum(2 + len(cell.text) // limits.CHARACTERS_A_VALUE for cell in row)
    if files.values > limits.VALUES:
        raise files.too_many_values(row[0].position)
    return row


def _is_complete(columns: Columns, cells: dict[str, Scalar]) -> bool:
    numbers = (cell.text for name, cell in cells.items() if columns.is_number(name))
    return cells.keys() >= {*columns.required} and all(map(whole_number, numbers))


def _fits(report: Report, columns: Columns, header: Header, row: Row) -> bool:
    """Reports the first cell that is astray, is merged over another field, or holds a formula's failure."""
    for index, cell in enumerate(row):
        at, is_within = cell.position, index < len(header.titles)
        has_failed = FAILED_FORMULA.fullmatch(cell.text) or (isinstance(cell, SheetCell) and cell.has_failed)
        covered = header.fields[index + 1 : cell.last_column] if isinstance(cell, SheetCell) else []
        if is_within and header.fields[index] and has_failed:
            message, help = f"a formula gave `{cell.text}`", "mend the formula"
            if cell.text == UNCALCULATED:
                message = "the formula was saved without its value"
                help = "open the file in a spreadsheet program, have it recalculate everything, and save it"
            report.error(at, "bad-value", message, help)
        elif other := next(filter(None, covered), None):
            message = f"this cell is merged across into the column for `{other}`"
            report.error(at, "csv-cell", message, "unmerge it, and give each column its own value or none")
        elif cell.text and not at.sheet and not (is_within and (header.titles[index].text or columns.is_mapped)):
            message = f"row {at.line} has a cell in column {index + 1}, which has no header"
            report.error(at, "csv-cell", message, "name the column, or put a cell that holds the delimiter in quotes")
        else:
            continue
        return False
    return True


def _read_ticks(report: Report, name: str, x_is_a_name: bool, rows: list[Row], filled: list[dict[str, Scalar]]) -> None:
    """In a column of nothing but ticks, an empty cell means no. So might an `x` among ticks."""
    written = [cells[name] for cells in reversed(filled) if name in cells and not is_dash(cells[name])]
    marks = {cell.text.lower().removesuffix("\ufe0f"): cell for cell in written}
    if "x" in marks and x_is_a_name:
        return
    if "x" in marks and marks.keys() & {*TICKS}:
        help = "write `no` or leave the cell empty for no, and use one mark for yes"
        report.error(marks["x"].position, "bad-value", f"`{name}` has ticks too, so `x` could mean yes or no", help)
    elif marks and marks.keys() <= {"x", *TICKS}:
        for row, cells in zip(rows, filled, strict=True):
            cells.setdefault(name, Scalar("false", row[0].position))


def _item(files: Files, columns: Columns, at: Position, cells: dict[str, Scalar]) -> Mapping:
    item = Mapping(at)
    for name in filter(cells.__contains__, columns.types):  # The order of the columns means nothing.
        cell = cells[name]
        value = _spread(columns.types[name], Scalar(cell.text, cell.position) if isinstance(cell, SheetCell) else cell)
        put(item, Scalar(name, cells[name].position), value)
        files.values += len(listed(value)) - 1
        if files.values > limits.VALUES:
            raise files.too_many_values(value.position)
    return item


def _spread(type: str, cell: Scalar) -> Node:
    """A cell holds a list as `a, b` or `a; b`, and steps as one to a line."""
    if type == "steps" and "\n" in cell.text:
        parts = re.finditer(r"(?m)^[ \t]*(?:- +)?(\S.*)", cell.text)
    elif type.startswith("list ") and (
        _NAMES.fullmatch(cell.text) or (type == "list of ids" and cell.text[0] not in "[-")
    ):
        parts = re.finditer(r"([-\w]+)", cell.text)
    else:
        return cell
    return Sequence([Scalar(part[1], cell.at(part.start(1), len(part[1]))) for part in parts], cell.position)
