"""Makes items of a table's rows, whether they come from a CSV file or a workbook."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable

from tablerules.source import limits
from tablerules.source.diagnostics import Report
from tablerules.source.files import Files
from tablerules.source.nodes import listed, put
from tablerules.source.tables import doubts
from tablerules.source.tables.cells import TICKS
from tablerules.source.tables.columns import Columns, Header, Row
from tablerules.source.tables.header import no_header, read_header
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

UNCALCULATED = "#UNCALCULATED"  # Stands for a formula whose value the workbook does not hold.

_FAILED_FORMULA = re.compile(
    rf"#(?:REF!|N/A|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d|{UNCALCULATED}"
)
_NAMES = re.compile(r"[-\w]+(?:\s*[,;]\s*[-\w]+)+")


def read_table(
    files: Files, columns: Columns, start: Position, source: Iterable[Row], names: Container[str] = ()
) -> tuple[Header, list[Node]]:
    """The header, and each row's filled cells. `names` are those that the ruleset declares. Raises Refused."""
    report, rows = files.report, [_counted(files, row) for row in source]
    matches, above = columns.find_header(rows)
    if not matches:
        raise no_header(start, columns)
    heading = [title.text for title in rows[above]]
    margin = next(index for index, title in enumerate(heading) if title)
    first_field = columns.fields_under(rows[above])[margin]
    body = [row for row in rows[above + 1 :] if [cell.text for cell in row] != heading]
    body = [
        row for row in body if not _is_note(report, row, margin, needs_more=bool({*columns.required} - {first_field}))
    ]
    header = read_header(report, columns, rows[above], body)
    doubts.check_above(report, columns, header, rows[:above])
    faulty = {row[0].position for row in body if not _fits(report, columns, header, row)}
    kept = [row for row in body if _is_item(report, columns, header, row)]
    filled = [header.cells(row) for row in kept]
    if not kept:
        report.warning(header.titles[0].position, "empty-file", "the table has no rows", "add a row for each item")
    elif not doubts.check_last(report, kept[-1]):
        doubts.check_totals(report, columns, filled)
    for name in (name for name, type in columns.types.items() if type == "bool"):
        _read_ticks(report, name, "x" in names, kept, filled)
    return header, [
        Broken(row[0].position) if row[0].position in faulty else _item(files, columns, row[0].position, cells)
        for row, cells in zip(kept, filled, strict=True)
    ]


def _counted(files: Files, row: Row) -> Row:
    files.values += 1 + sum(2 + len(cell.text) // limits.CHARACTERS_A_VALUE for cell in row)
    if files.values > limits.VALUES:
        raise files.too_many_values(row[0].position)
    return row


def _is_note(report: Report, row: Row, margin: int, *, needs_more: bool) -> bool:
    """`margin` is the number of empty columns at the table's left. An item `needs_more` than the cell after them."""
    first = row[0]
    is_alone = first.text[:1] in ("", "#") and not any(cell.text for cell in row[1:])
    if is_alone and re.match(r"#\d", first.text):
        help = "if it is an item, put another column first; if it is a note, put a space after the `#`"
        report.warning(first.position, "csv-cell", f"row {first.position.line} is skipped as a note", help)
    marked = next((cell for cell in row[: margin + 1] if cell.text.startswith(("# ", "```"))), None)
    if marked is not None and 0 < margin < len(row) and marked is row[margin] and not first.position.sheet:
        if needs_more and not any(cell.text for cell in row[margin + 1 :]):
            return True
        message = f"row {first.position.line} is an item, since its `#` is not in the first column"  # As in format 1.
        report.warning(marked.position, "csv-cell", message, "if it is a note, put `# ` at the very start of the line")
        return False
    return is_alone or marked is not None


def _is_item(report: Report, columns: Columns, header: Header, row: Row) -> bool:
    """Not so for a row with only a remark at the side, or with only the unticked boxes that fill a sheet's column."""
    cells = header.cells(row)
    is_unticked = all(cell.text == "FALSE" and columns.types[name] == "bool" for name, cell in cells.items())
    if cells and not (is_unticked and "name" in header.fields):
        return True
    is_whole = cells.keys() >= {*columns.required}
    if columns.is_mapped or row[0].position.sheet or (cells and not is_whole):
        return False
    if is_whole and not any(cell.text for cell in row[len(header.titles) :]):  # Format 1 has such a row as an item.
        at = next(cell for cell in row if cell.text).position
        message = f"row {at.line} is an item with no name and no values"
        report.warning(at, "csv-cell", message, "give it a name, or start the row with `# `")
    return True


def _fits(report: Report, columns: Columns, header: Header, row: Row) -> bool:
    """Whether no cell is astray or holds a formula's failure."""
    for index, cell in enumerate(row):
        at, within = cell.position, index < len(header.titles)
        if within and header.fields[index] and _FAILED_FORMULA.fullmatch(cell.text):
            message, help = f"a formula gave `{cell.text}`", "mend the formula"
            if cell.text == UNCALCULATED:
                message, help = "the formula was saved without its value", "save the file from a spreadsheet program"
            if at.sheet or columns.types[header.fields[index] or ""] != "text":
                report.error(at, "bad-value", message, help)
                return False
            report.warning(at, "bad-value", message, help)
        elif not cell.text or (within and header.titles[index].text) or (columns.is_mapped and (within or at.sheet)):
            continue
        elif at.sheet:
            top = Position(at.file, header.titles[0].position.line, at.column, 1, at.sheet)
            help = "give it a title; one that starts with `#` says that it holds notes"
            report.warning(top, "csv-column", "this column has no title, so it is skipped", help)
        else:
            message = f"row {at.line} has a cell in column {index + 1}, which has no header"
            report.error(at, "csv-cell", message, "name the column, or put a cell that holds the delimiter in quotes")
            return False
    return True


def _read_ticks(report: Report, name: str, x_is_a_name: bool, rows: list[Row], filled: list[dict[str, Scalar]]) -> None:
    """In a column of nothing but ticks, an empty cell means no. So might an `x` among ticks."""
    marks = {
        cells[name].text.lower().removesuffix("\ufe0f"): cells[name] for cells in reversed(filled) if name in cells
    }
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
        value = _spread(columns.types[name], cells[name])
        put(item, Scalar(name, cells[name].position), value)
        files.values += len(listed(value)) - 1
        if files.values > limits.VALUES:
            raise files.too_many_values(value.position)
    return item


def _spread(type: str, cell: Scalar) -> Node:
    """A cell holds a list as `a, b` or `a; b`, and steps as one to a line."""
    if type == "steps" and "\n" in cell.text:
        parts = re.finditer(r"(?m)^[ \t]*(?:- +)?(\S.*)", cell.text)
    elif type.startswith("list ") and (_NAMES.fullmatch(cell.text) or (type == "list of ids" and cell.text[0] != "[")):
        parts = re.finditer(r"([-\w]+)", cell.text)
    else:
        return cell
    return Sequence([Scalar(part[1], cell.at(part.start(1), len(part[1]))) for part in parts], cell.position)
