"""Reads a table as spreadsheets save it. The standard `csv` module gives no positions, so cells are found here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from tablerules.source import limits
from tablerules.source.diagnostics import Refused
from tablerules.source.tables.columns import Columns, Row
from tablerules.source.tree import Position, Scalar

_DELIMITERS = (",", ";", "\t", "|")

Span = tuple[int, int]


def find_delimiter(file: str, text: str, columns: Columns) -> str:
    """The one that makes a header name the most fields."""

    def rows_before_a_fault(delimiter: str) -> Iterator[Row]:
        with suppress(Refused):  # Reading with the right delimiter meets the same fault, and reports it.
            yield from read_rows(file, text, delimiter)

    return max(_DELIMITERS, key=lambda delimiter: columns.find_header(rows_before_a_fault(delimiter))[0])


def read_rows(file: str, text: str, delimiter: str) -> Iterator[Row]:
    """The rows, but for those of nothing but delimiters. Cells are stripped. Raises Refused."""
    return (row for row, _ in rows_and_spans(file, text, delimiter))


def rows_and_spans(file: str, text: str, delimiter: str) -> Iterator[tuple[Row, list[Span]]]:
    """With each row, where in `text` each cell is written, quotes and all."""
    ends = re.escape(delimiter) + r"\n"
    cell = re.compile(rf' *+(?:"(?P<quoted>(?:[^"]++|"")*+)" *+|(?!")(?P<plain>[^{ends}]*+))(?P<end>[{ends}]|\Z)')
    blank_lines = re.compile(rf"[\s{ends}]*\n")
    offset, line, line_start = 0, 1, 0
    row: Row = []
    spans: list[Span] = []
    while offset < len(text) or row:
        if not row and (blank := blank_lines.match(text, offset)):
            line += blank.group().count("\n")
            offset = line_start = blank.end()
            continue
        found = cell.match(text, offset)
        here = Position(file, line, offset - line_start + 1)
        if found is None:
            message = f"in row {line}, column {len(row) + 1}, the quotes do not close around the whole cell"
            raise Refused(here, "csv-cell", message, 'put the cell in double quotes, and write `""` for a quote in it')
        if len(row) >= limits.COLUMNS:
            message = f"row {line} has more than {limits.COLUMNS} columns"
            raise Refused(here, "too-large", message, "delete the unused columns at the right, even if they are empty")
        if found.end() - offset > limits.VALUE_CHARACTERS:
            message = f"this cell has {found.end() - offset:,} characters, and the limit is {limits.VALUE_CHARACTERS:,}"
            raise Refused(here, "too-large", message, "shorten it, or close the quote that makes it run on")
        group = "plain" if found["quoted"] is None else "quoted"
        row.append(_cell(found[group], group == "quoted", Position(file, line, found.start(group) - line_start + 1)))
        if "\n" in found.group():
            line += found.group().count("\n")
            line_start = text.rfind("\n", 0, found.end()) + 1
        spans.append((offset, found.start("end")))
        offset = found.end()
        if found["end"] != delimiter:
            yield row, spans
            row, spans = [], []


def _cell(written: str, quoted: bool, start: Position) -> Scalar:
    line, column = start.line, start.column
    blank = written[: len(written) - len(written.lstrip())]
    if "\n" in blank:
        line, column = line + blank.count("\n"), len(blank) - blank.rfind("\n")
    else:
        column += len(blank)
    written = written.strip()
    position = Position(start.file, line, column, max(len(written.partition("\n")[0]), 1))
    if not quoted or ('"' not in written and "\n" not in written):
        return Scalar(written, position)
    breaks, skipped, row_start = [], 0, 1 - column
    for found in re.finditer('""|\n', written):
        if found.group() == "\n":
            line, row_start = line + 1, found.end()
        else:
            skipped += 1
        breaks.append((found.end() - skipped, line, found.end() - row_start + 1))
    return Scalar(written.replace('""', '"'), position, tuple(breaks))
