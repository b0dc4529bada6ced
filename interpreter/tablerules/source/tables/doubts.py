"""Warns of rows that may not be what they are read as: items above the header, and sums among the items."""

from __future__ import annotations

import re
from collections import Counter

from tablerules.source.diagnostics import Report
from tablerules.source.nodes import whole_number
from tablerules.source.tables.columns import Columns, Header, Row
from tablerules.source.tree import Scalar

Cells = dict[str, Scalar]

_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)
_SAYS_TOTAL = re.compile(r"\b(?:sub-?)?(?:total[es]?|sum|summe|gesamt|somme|suma)\b", re.IGNORECASE)


def check_above(report: Report, columns: Columns, header: Header, rows: list[Row]) -> None:
    """Sorting a sheet with its header puts items above it, where they pass for titles."""
    fewest = min(2, len({*header.fields} - {None}))
    lost = []
    for row in rows:
        cells = header.cells(row)
        has_numbers = any(_is_number_column(columns, name) for name in cells)
        fits = _numbers(columns, cells) if has_numbers else cells.keys() >= {*columns.required}
        if len(cells) >= fewest and fits and not "".join(cell.text for cell in row).startswith(("#", "sep=")):
            lost.append(next(iter(cells.values())))
    if lost:
        which = f"row {lost[0].position.line} looks like an item"
        which = f"{len(lost)} rows from row {lost[0].position.line} look like items" if lost[1:] else which
        message = f"{which}, but all above the header, in row {header.titles[0].position.line}, is skipped"
        report.warning(lost[0].position, "csv-cell", message, "move the header to the top, or start a title with `# `")


def check_totals(report: Report, columns: Columns, rows: list[Cells]) -> None:
    numbers = [_numbers(columns, cells) for cells in rows]
    filled = [index for index, own in enumerate(numbers) if own]
    nameless = [not cells.keys() & {"name", "id"} for cells in rows]
    unnamed = sum(nameless)
    whole, part, rest = _Sums(), _Sums(), _Sums()  # Of the items above; of those since a subtotal; of all but the top.
    for index in filled[1:]:
        rest.add(numbers[index])
    for index in filled:
        cells, own, is_last = rows[index], numbers[index], index == filled[-1]
        telling = sum(map(bool, own.values()))
        others = [rest] if index == filled[0] else [whole, part]
        if (nameless[index] and unnamed < len(rows)) or any(_SAYS_TOTAL.search(cell.text) for cell in cells.values()):
            is_total = any(any(sums.matches(own)) for sums in others) or (is_last and nameless[index] and unnamed == 1)
        elif is_last:  # One match may be chance, as in the ranks 1, 2, 3.
            is_total = whole.explains(own) and telling >= (1 if whole.rows > 2 or "count" in own else 2)
        else:
            is_total = telling > 1 and any(sums.rows > 2 and sums.explains(own) for sums in others)
        if is_total:
            _total(report, next(iter(cells.values())), is_error=False)
            part = _Sums()
        else:
            whole.add(own)
            part.add(own)


def check_last(report: Report, row: Row) -> bool:
    """Whether the last row calls itself the total, which is an error."""
    first = next(cell for cell in row if cell.text)
    if says_so := bool(_TOTAL.fullmatch(first.text)):
        _total(report, first, is_error=True)
    return says_so


def _total(report: Report, first: Scalar, is_error: bool) -> None:
    message = f"row {first.position.line} looks like a row of totals"
    help = "if it is one, delete it or start it with `# `; if it is an item, give it a name and move it up"
    (report.error if is_error else report.warning)(first.position, "csv-cell", message, help)


class _Sums:
    """Of each column: plain, and with each row taken `count` times."""

    def __init__(self) -> None:
        self.rows = 0
        self._plain: Counter[str] = Counter()
        self._weighted: Counter[str] = Counter()

    def add(self, numbers: dict[str, int]) -> None:
        self.rows += 1
        self._plain.update(numbers)
        self._weighted.update(
            {name: value * numbers.get("count", 1) for name, value in numbers.items() if name != "count"}
        )

    def matches(self, numbers: dict[str, int]) -> list[int]:
        """Those of a row's numbers that are sums."""
        return [
            value for name, value in numbers.items() if value == self._plain[name] or 0 != value == self._weighted[name]
        ]

    def explains(self, numbers: dict[str, int]) -> bool:
        return self.rows > 1 and len(self.matches(numbers)) == len(numbers)


def _is_number_column(columns: Columns, name: str) -> bool:
    return columns.types[name].removeprefix("optional ") == "int"


def _numbers(columns: Columns, cells: Cells) -> dict[str, int]:
    written = {name: whole_number(cell.text) for name, cell in cells.items() if _is_number_column(columns, name)}
    return {name: int(number) for name, number in written.items() if number}
