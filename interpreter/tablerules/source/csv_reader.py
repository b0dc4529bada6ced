"""Reads a table as spreadsheets save it. The standard `csv` module gives no positions, so cells are found here."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterator

from tablerules.source import limits
from tablerules.source.diagnostics import Refused, nearest
from tablerules.source.files import Files
from tablerules.source.nodes import bare, put
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar

_DELIMITERS = (",", ";", "\t", "|")
# How far down the header may be, under titles and notes.
_HEADER_ROWS = 30
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)

Row = list[Scalar]


def read_table(files: Files, file: str, text: str, known: Collection[str]) -> tuple[Mapping, list[Node]]:
    """The header, as a mapping whose keys are the columns found in `known`, and a mapping for each row.

    Empty cells are left out. Raises Refused.
    """
    names = {_spelling(name): name for name in known} | {name: name for name in known}
    delimiter, skip = _find_header(file, text, names)
    rows = itertools.islice(_rows(file, text, delimiter), skip, None)
    titles = next(rows)
    header, columns = _header(files, titles, names)
    heading = [title.text for title in titles]
    order = {name: index for index, name in enumerate(known)}
    items: list[Node] = []
    last = titles
    for row in rows:
        files.values += 1 + sum(2 + len(cell.text) // limits.CHARACTERS_A_VALUE for cell in row)
        if files.values > limits.VALUES:
            raise files.too_many_values(row[0].position)
        texts = [cell.text for cell in row]
        if not _is_blank_or_note(texts) and texts != heading:
            items.append(_item(files, row, titles, columns, delimiter, order))
            last = row
    if last is titles:
        files.report.warning(header.position, "empty-file", "the table has no rows", "add a row for each item")
    elif _TOTAL.fullmatch((first := next(cell for cell in last if cell.text)).text):
        help = "if it is one, start the row with `# `; if it is an item, move it up"
        files.report.error(first.position, "csv-cell", f"row {first.position.line} looks like a row of totals", help)
    return header, items


def _is_blank_or_note(texts: list[str]) -> bool:
    return texts[0].startswith(("# ", "```")) or (texts[0][:1] in ("", "#") and not any(texts[1:]))


def _spelling(title: str) -> str:
    return re.sub(r"[\s_-]+", "_", bare(title).strip().casefold())


def _find_header(file: str, text: str, names: dict[str, str]) -> tuple[str, int]:
    """The delimiter and the row that together give the most known columns."""
    best, most = None, 0
    for delimiter in _DELIMITERS:
        try:
            for index, row in enumerate(itertools.islice(_rows(file, text, delimiter), _HEADER_ROWS)):
                matches = len({_spelling(cell.text) for cell in row} & names.keys())
                if matches > most:
                    best, most = (delimiter, index), matches
        except Refused:
            continue  # Reading with the right delimiter meets the same fault, and reports it.
    if best is None:
        help = f"start with a row that names the columns, such as `{','.join(list(dict.fromkeys(names.values()))[:6])}`"
        raise Refused(Position(file), "csv-column", "the table has no header row", help)
    return best


def _header(files: Files, titles: Row, names: dict[str, str]) -> tuple[Mapping, list[Scalar | None]]:
    header = Mapping(titles[0].position)
    columns: list[Scalar | None] = []
    unused = sorted(set(names.values()) - {names.get(_spelling(title.text)) for title in titles})
    for number, title in enumerate(titles, 1):
        name = names.get(title.text) or names.get(_spelling(title.text))
        column = None
        if name is not None and name in header.keys:
            message = f"column {number} repeats `{name}`"
            files.report.error(title.position, "csv-column", message, "delete or rename one of the two columns")
        elif name is not None:
            column = Scalar(name, title.position)
            put(header, column, title)
        elif title.text and not title.text.startswith("#"):
            message = f"column {number}, `{title.text}`, is not a field"
            meant = nearest(_spelling(title.text), unused)
            if meant and meant not in header.keys:
                files.report.error(title.position, "csv-column", message, f"did you mean `{meant}`?")
                column = Scalar(meant, title.position)
                put(header, column, title)
            else:
                help = "add it to `fields`, or put `#` before it to say that it holds notes"
                files.report.warning(title.position, "csv-column", f"{message}, so it is skipped", help)
        columns.append(column)
    return header, columns


def _item(
    files: Files, row: Row, titles: Row, columns: list[Scalar | None], delimiter: str, order: dict[str, int]
) -> Node:
    item = Mapping(row[0].position)
    cells: list[tuple[str, Scalar]] = []
    for index, cell in enumerate(row):
        if not cell.text:
            continue
        if index >= len(titles) or not titles[index].text:
            message = f"row {cell.position.line} has a cell in column {index + 1}, which has no header"
            mark = "tab" if delimiter == "\t" else f"`{delimiter}`"
            help = f"name the column, or put a cell that holds a {mark} in double quotes"
            files.report.error(cell.position, "csv-cell", message, help)
            return Broken(item.position)
        if column := columns[index]:
            cells.append((column.text, cell))
    for name, cell in sorted(cells, key=lambda pair: order[pair[0]]):  # The order of the columns means nothing.
        put(item, Scalar(name, cell.position), cell)
    return item


def _rows(file: str, text: str, delimiter: str) -> Iterator[Row]:
    """The rows, but for those of nothing but delimiters. Cells are stripped."""
    ends = re.escape(delimiter) + r"\n"
    cell = re.compile(rf' *+(?:"(?P<quoted>(?:[^"]++|"")*+)" *+|(?!")(?P<plain>[^{ends}]*+))(?P<end>[{ends}]|\Z)')
    blank_lines = re.compile(rf"[\s{ends}]*\n")
    offset, line, line_start = 0, 1, 0
    row: Row = []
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
        if len(row) >= limits.COLUMNS or found.end() - offset > limits.VALUE_CHARACTERS:
            message = f"a table may have {limits.COLUMNS} columns, and a cell {limits.VALUE_CHARACTERS:,} characters"
            raise Refused(here, "too-large", message, "check the row's delimiters and quotes")
        group = "plain" if found["quoted"] is None else "quoted"
        row.append(_cell(found[group], group == "quoted", Position(file, line, found.start(group) - line_start + 1)))
        if "\n" in found.group():
            line += found.group().count("\n")
            line_start = text.rfind("\n", 0, found.end()) + 1
        offset = found.end()
        if found["end"] != delimiter:
            yield row
            row = []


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
