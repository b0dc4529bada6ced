"""The sheets of an OpenDocument workbook. Repeats of empty cells, a million in most files, are never spelt out."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from odfdo import Cell, Document, Element, LineBreak, Spacer, Tab

from tablerules.source import limits
from tablerules.source.tables.cells import UNCALCULATED
from tablerules.source.tables.sheet import Filled, Sheet

_ROWS = "table:table-row | *[not(self::table:table-row)]//table:table-row"  # Some lie in groups.
_MOST_SPACES = 20
_FAILURE = re.compile(r"#[^\d\s#]\S*|\w+: ?5\d\d")  # in any language: `#DIV/0!`, `#WERT!`, `Err:502`


def sheets(archive: io.BytesIO) -> list[Sheet]:
    document = Document(archive)
    if document.get_type() != "spreadsheet":
        raise ValueError("it is another sort of document")
    hiding = "//style:style[style:table-properties/@table:display='false']"
    hidden = {style.get_attribute_string("style:name") for style in document.body.get_elements(hiding)}
    return [
        Sheet(table.name or "", table.style not in hidden, partial(_rows, cache(partial(table.get_elements, _ROWS))))
        for table in document.body.tables
    ]


def _rows(written: Callable[[], list[Element]]) -> Iterator[tuple[int, list[Filled]]]:
    number = 1
    for row in written():
        cells, times = [*_cells(row)], _count(row, "table:number-rows-repeated")
        for repeat in range(number, number + times) if cells else ():
            yield repeat, [cell._replace(last_row=repeat + height - 1) for cell, height in cells]
        number += times


def _cells(row: Element) -> Iterator[tuple[Filled, int]]:
    """Each with the number of rows that it spans."""
    column = 1
    for cell in row.children:
        times = _count(cell, "table:number-columns-repeated")
        if isinstance(cell, Cell) and not cell.is_covered() and (value := _value(cell)) not in (None, ""):
            width, failure = _count(cell, "table:number-columns-spanned"), _failure(cell)
            for repeat in range(column, column + min(times, limits.COLUMNS + 1)):
                filled = Filled(repeat, failure or value, 0, repeat + width - 1, cell.formula or "", bool(failure))
                yield filled, _count(cell, "table:number-rows-spanned")
            if column + times > limits.COLUMNS + 1:  # It will be refused.
                return
        column += times


def _failure(cell: Cell) -> str:
    """The error that a formula shows. Some programs store it as the number 0, so only the text on show tells."""
    if not cell.formula:
        return ""
    shown = "".join(_words(part) for part in cell.children if part.tag == "text:p")
    is_declared = cell.get_attribute_string("calcext:value-type") == "error"
    return shown if is_declared or (cell.type != "string" and _FAILURE.fullmatch(shown)) else ""


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get_attribute_string(attribute) or 1), 1)


def _value(cell: Cell) -> object:
    match cell.type:
        case "float" | "currency":
            return cell.float
        case "percentage":
            return f"{cell.float * 100:.15g}%"
        case "boolean" | "date" | "time":
            return cell.value
    paragraphs = [part for part in cell.children if part.tag == "text:p"]
    if cell.formula and not paragraphs and not cell.type:
        return UNCALCULATED
    return "\n".join(map(_words, paragraphs)) or cell.get_attribute_string("office:string-value")


def _words(element: Element) -> str:
    """odfdo's own text has each link's address in it."""
    if isinstance(element, Spacer):
        return " " * min(_count(element, "text:c"), _MOST_SPACES)
    if isinstance(element, Tab | LineBreak):
        return "\t" if isinstance(element, Tab) else "\n"
    return element.text + "".join(_words(part) + (part.tail or "") for part in element.children)
