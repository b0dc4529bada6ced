"""Opens a workbook within the limits, picks a sheet, and gives its rows as a CSV file's would be."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tablerules.source import limits
from tablerules.source.decoding import tidied
from tablerules.source.diagnostics import Refused, suggest
from tablerules.source.files import CONTROL, Files, control_character
from tablerules.source.tables.columns import Columns, Row, SheetCell
from tablerules.source.tables.sheet import Filled, Sheet, TooManyCells
from tablerules.source.tree import Position, Scalar

_NAME = re.compile(r"(.*?\.(?:xlsx|ods))(?: *# *(.*))?", re.IGNORECASE)
_SETUP = re.compile(r"xl/styles|workbook|Content_Types|docProps|\.rels$")
_AGGREGATE = re.compile(r"=(?:[A-Z]+\()?(?:SUM|SUBTOTAL|AGGREGATE|AVERAGE|MEDIAN|MODE|MIN|MAX|COUNT|STDEV)[A-Z]*\(.*\)")
_COPY = "copy the sheet to a new workbook, or save it as CSV"


def split_name(name: str) -> tuple[str, str] | None:
    """The file and the sheet in `cards.xlsx#Spells`; None if it is no workbook's name."""
    found = _NAME.fullmatch(name)
    return (found[1], found[2] or "") if found else None


class Workbook:
    """Its methods raise Refused."""

    def __init__(self, files: Files, path: Path, named_at: Position) -> None:
        self._files, self._path = files, path
        self._whole = Position(str(path), length=0)
        self._rows: dict[str, list[Row]] = {}
        data = files.data(path, named_at)
        with self._reading():
            if path.suffix.lower() == ".ods":
                from tablerules.source.tables.ods import sheets
            else:
                from tablerules.source.tables.xlsx import sheets
            self._sheets = {tidied(sheet.name): sheet for sheet in sheets(self._unpacked(data))}

    def pick(self, wanted: str, named: Scalar, columns: Columns) -> str:
        """The sheet of this name, in any case; with no name, the only one on show whose header names a field."""
        if wanted:
            fitting = [name for name in self._sheets if name.strip().casefold() == wanted.casefold()]
        else:
            fitting = [name for name, sheet in self._sheets.items() if sheet.is_shown and self._has_cells(sheet)]
            fitting = [name for name in fitting if fitting[1:] and self._has_header(name, columns)] or fitting
        if len(fitting) == 1:
            return fitting[0]
        names = ", ".join(f"`{name}`" for name in [*(fitting or self._sheets)][:20])
        if wanted:
            message = f"`{self._path.name}` has no sheet `{wanted}`"
            help = suggest(wanted, self._sheets, f"it has {names}")
        elif fitting:
            message = f"`{self._path.name}` has several sheets: {names}"
            help = f"name one, as in `{named.text.rstrip('# ')}#{fitting[0]}`"
        else:
            message, help = f"`{self._path.name}` shows only empty sheets", "start a sheet with a row of titles"
        raise Refused(named.position, "bad-workbook", message, help)

    def rows(self, sheet: str) -> list[Row]:
        if sheet not in self._rows:
            with self._reading():
                self._rows[sheet] = [*self._read(sheet)]
        return self._rows[sheet]

    def _has_cells(self, sheet: Sheet) -> bool:
        with self._reading():
            return any(sheet.rows())

    def _has_header(self, sheet: str, columns: Columns) -> bool:
        with self._reading():
            return columns.find_header(self._read(sheet))[0] > 0

    def _read(self, sheet: str) -> Iterator[Row]:
        merged: dict[int, Filled] = {}  # by column, the cells that reach down from the rows above
        values = 0  # At least those that the table will count.
        for number, filled in self._sheets[sheet].rows():
            merged = {column: cell for column, cell in merged.items() if cell.last_row >= number}
            own = {cell.column: cell for cell in filled}
            merged |= own
            width = max(merged)
            values += 1 + 2 * width
            if width > limits.COLUMNS:
                at = Position(self._whole.file, number, width, 1, sheet)
                message = f"this is in column {width:,}, and a table may have {limits.COLUMNS}"
                raise Refused(at, "too-large", message, "delete this cell, or move it next to the table")
            if values > limits.VALUES:
                raise self._files.too_many_values(Position(self._whole.file, number, sheet=sheet))
            places = (Position(self._whole.file, number, column, 1, sheet) for column in range(1, width + 1))
            yield [
                _cell(merged[at.column], at, at.column not in own) if at.column in merged else Scalar("", at)
                for at in places
            ]

    def _unpacked(self, data: bytes) -> io.BytesIO:
        """The same archive without compression, so that no library can be led to unpack more than it declares."""
        plain, setup_tags = io.BytesIO(), 0
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as unpacked:
            self._files.unpacked += sum(part.file_size for part in packed.infolist())
            if self._files.unpacked > limits.UNPACKED_BYTES:
                message = f"workbooks unpack to {self._files.unpacked:,} bytes; the limit is {limits.UNPACKED_BYTES:,}"
                raise Refused(self._whole, "too-large", message, _COPY)
            for part in packed.infolist():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("it is packed in an unusual way")
                with packed.open(part) as stream:
                    content = stream.read(part.file_size)
                xml = content.replace(b"\0", b"")
                if b"<!ENTITY" in xml:
                    raise ValueError("its XML declares entities")
                tags = xml.count(b"<") - xml.count(b"</")  # The libraries' time and memory go by these, not by bytes.
                self._files.tags += tags
                setup_tags += tags if _SETUP.search(part.filename) else 0
                self._check_tags(setup_tags)
                unpacked.writestr(part.filename, content)
        return plain

    def _check_tags(self, setup_tags: int) -> None:
        if setup_tags > limits.SETUP_TAGS:
            message = f"the workbook's styles and names take more than {limits.SETUP_TAGS:,} XML tags"
            help = "paste the sheet's values alone into a new workbook, or save it as CSV"
            raise Refused(self._whole, "too-large", message, help)
        if self._files.tags > limits.TAGS:
            message = f"the cells of all sheets take more than {limits.TAGS:,} XML tags, at one to five a cell"
            help = "delete the sheets, rows and columns that the game does not use, also those that are only formatted"
            raise Refused(self._whole, "too-large", message, help)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
                yield
        except (Refused, ImportError):
            raise
        except TooManyCells as error:
            message = (
                f"by row {error.args[0]:,} a sheet has more than {limits.SHEET_CELLS:,} cells, with the empty ones"
            )
            help = "delete the empty rows and columns that are formatted, or save the sheet as CSV"
            raise Refused(self._whole, "too-large", message, help) from None
        except Exception as error:  # A damaged file can make the libraries fail in any way.
            reason = next(iter(str(error).splitlines()), "")[:100] or type(error).__name__
            message = f"this can't be read as an {self._path.suffix.lower()} workbook ({reason})"
            help = "save it again in that format, with no password; if it is CSV, end its name in .csv"
            raise Refused(self._whole, "bad-workbook", message, help) from None


def _cell(cell: Filled, at: Position, is_from_above: bool) -> Scalar:
    match value := cell.value:
        case bool():
            text = str(value).upper()
        case float():
            text = f"{value:.15g}"  # The digits that spreadsheets keep, so that 0.1 * 30 is 3.
        case datetime.datetime():
            text = str(value).removesuffix(" 00:00:00")
        case _:
            text = tidied(str(value)).strip()
    if len(text) > limits.VALUE_CHARACTERS:
        message = f"this cell has {len(text):,} characters, and the limit is {limits.VALUE_CHARACTERS:,}"
        raise Refused(at, "too-large", message, "shorten it")
    if found := CONTROL.search(text):
        raise control_character(at, found[0])
    sums_up = _sums_its_column(cell.formula, at)
    return SheetCell(text, at, (), cell.last_column, is_from_above, cell.has_failed, sums_up, cell.is_in_totals_row)


def _sums_its_column(formula: str, at: Position) -> bool:
    """Whether it is like `=SUM(C2:C9)` in cell C10. An .ods file writes that as `of:=SUM([.C2:.C9])`."""
    formula = re.sub(r"^\w+:|[][$. ]", "", formula[:500].upper())
    if not _AGGREGATE.fullmatch(formula):
        return False
    column = at.cell.rstrip("0123456789")
    ranges = re.findall(rf"[(,;]{column}([0-9]+):{column}([0-9]+)", formula)
    return any(not int(first) <= at.line <= int(last) for first, last in ranges)
