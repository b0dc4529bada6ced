"""Checks a table's header against its kind, and says how to mend one that does not fit.

A column that is no field is skipped. That is an error if it could be meant for a field which the table lacks: its title
resembles that field's, or its values would fit a field that no item gives.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from tablerules.source.diagnostics import Refused, Report, nearest
from tablerules.source.nodes import text_of, whole_number
from tablerules.source.tables.cells import CellSpelling, is_dash
from tablerules.source.tables.columns import HEADER_ROWS, ITEM_COLUMNS, SKIP, Columns, Header, Row, spelling
from tablerules.source.tree import Mapping, Position, Scalar

# What designers call the columns that every item may have, once these words are left out of the title.
_FILLERS = re.compile(r"\b(?:cards?|tiles?|items?|tokens?|of|per|each|the|to|game|rules?|effect)\b|[^\w#]")
_USUAL_TITLES = {
    "name": re.compile(r"(?:title|name|nom|nombre|nome|naam|titel|titre|t[ií]tulo|kartenname)?"),
    "count": re.compile(
        r"(?!.*\b(?:players?|words?)\b)(?:.*\b(?:qu?ty|qn?ty?|quant\w*|cop(?:y|ies)|count|cnt|freq\w*"
        r"|how many|times|in deck|dup\w+"
        r"|\w*anzahl|menge|stück\w*|aantal|antal|cantidad|copias|exemplaires"
        r"|ilość|liczba|количество|кол во|枚数|数量)\b.*"
        r"|(?:(?:#|x|n|no|nr|nb|num|number|nombre|amount|amt|total|pcs|pieces|needed|print|run|in|deck|box|set) ?)+)"
    ),
    "text": re.compile(r"description|text"),
}
_MOST_COPIES = 200  # A column with a greater number in it is not taken for copies, unless its title says so.


class Table(NamedTuple):
    header: Header
    rows: list[Row]  # those that are items


def check_mapping(report: Report, columns: Columns) -> bool:
    """Whether each entry of the kind's `columns` names a field."""
    sound = True
    for title, field in columns.written:
        if isinstance(field, Scalar) and field.text not in ("", SKIP) and not columns.named(field.text):
            sound, meant = False, nearest(field.text, columns.types)
            help = f"did you mean `{meant}`?" if meant else f"declare it under `fields`, or write `{SKIP}`"
            if columns.named(title.text) and meant in (None, columns.named(title.text)):
                help = f"the table's title comes first: write `{_entry(field.text, title.text)}`"
            report.error(field.position, "unknown-field", f"the kind has no field `{field.text}`", help)
    return sound


def read_header(report: Report, columns: Columns, start: Position, rows: list[Row]) -> Header:
    """Raises Refused if there is none, or if it lacks a column that every item needs."""
    header = columns.find_header(rows)[1]
    if header is None:
        some = ",".join(dict.fromkeys(["name", *columns.required, "count"][:6]))
        help = f"put a row such as `{some}` among the first {HEADER_ROWS}, or give the table's own titles their fields"
        raise Refused(start, "csv-column", "the table has no header row", f"{help}: `columns: {{Title: name}}`")
    for index, name in enumerate(header.fields):
        if name and name in header.fields[:index]:
            header.fields[index], first = None, header.names[header.fields.index(name)]
            fix = _mapping(columns, {first: name, header.names[index]: SKIP})
            help = f"delete or rename one of the two columns, or say what each is: {fix}"
            report.error(header.titles[index].position, "csv-column", f"column {index + 1} repeats `{name}`", help)
    guesses = _guesses_by_title(columns, Table(header, rows[header.index + 1 :]))
    for index, name in guesses.items():
        if name in columns.required:
            _report_guess(report, columns, header, index, guesses)
            header.fields[index] = name
    if missing := [name for name in columns.required if name not in header.fields]:
        message = f"the header, in row {header.titles[0].position.line}, has no column `{'`, `'.join(missing)}`"
        fix = _mapping(columns, {header.names[index]: name for index, name in guesses.items()} | {"TITLE": missing[0]})
        help = f"add the column, give the field a `default`, or name the column's own title: {fix}"
        raise Refused(header.titles[0].position, "csv-column", message, help)
    return header


def check_skipped_columns(
    report: Report, columns: Columns, spelt: CellSpelling, tables: list[Table], items: list[Mapping]
) -> None:
    """`tables` and `items` are all that the kind has."""
    given = {name for item in items for name in item.keys} | {name for one in tables for name in one.header.fields}
    mapped = {name: title for title, field in columns.written if (name := columns.named(text_of(field)))}
    never_given = [name for name in columns.types if name not in given and (name not in ITEM_COLUMNS or name in mapped)]
    guessed: set[str] = set()
    for table in tables:
        header, guesses = table.header, _guesses_by_title(columns, table)
        skipped = [index for index in header.unexplained if not header.fields[index]] + _untitled(table)
        for index in skipped:
            if index not in guesses and not _title(header, index).startswith("#"):
                free = (name for name in never_given if name not in guesses.values())
                texts = _texts(table, index)
                if meant := next((name for name in free if _would_fit(spelt, columns.types[name], texts)), None):
                    guesses[index] = meant
        for index in skipped:
            if index in guesses:
                _report_guess(report, columns, header, index, guesses)
            else:
                _warn_of_column(report, columns, table, index, guesses)
        guessed.update(guesses.values())
    others = [one.header.names[index] for one in tables for index in one.header.unexplained]
    for name, title in mapped.items():
        if name not in given and name not in guessed:  # Its column may have been renamed in the sheet.
            meant = nearest(title.text, others)
            help = f"did you mean `{meant}`?" if meant else "write the title as the table has it, or delete this"
            (report.error if others else report.warning)(
                title.position, "csv-column", f"no table has a column `{title.text}`", help
            )


def _guesses_by_title(columns: Columns, table: Table) -> dict[int, str]:
    """For columns that are no field, the fields that their titles suggest and that the table lacks."""
    guesses: dict[int, str] = {}
    for index in table.header.unexplained:
        lacking = [name for name in columns.types if name not in (*table.header.fields, *guesses.values())]
        if not table.header.fields[index] and (meant := _suggested_by(columns, table, index, lacking)):
            guesses[index] = meant
    return guesses


def _suggested_by(columns: Columns, table: Table, index: int, lacking: list[str]) -> str | None:
    title = table.header.names[index]
    spelt, words = spelling(title), re.findall(r"[^\W_]+|#", title.casefold())
    texts = _texts(table, index)
    is_prose = bool(texts) and not any(re.search(r"\d", text) for text in texts)
    lacking = [name for name in lacking if name in columns.required or not (is_prose and columns.is_number(name))]
    declared = [name for name in lacking if name not in ITEM_COLUMNS]
    if meant := next((name for name in declared if {*spelling(name).split("_")} <= {*words}), None):
        return meant if "#" not in words[:1] or words[1] == "of" else None
    if not title.startswith("#") and (meant := nearest(spelt, lacking)):
        is_a_slip = set(spelt) == set(meant) or spelt in (f"{meant}s", meant.replace("s_", "_"))  # `cuont`, not `cost`
        is_close = meant in declared and SequenceMatcher(None, spelt, meant).ratio() >= 0.75
        if is_a_slip or is_close or meant in columns.required:
            return meant
    gist = " ".join(_FILLERS.sub(" ", " ".join(words)).split())
    if _are_numbers(text.strip("xX\u00d7 ") for text in texts):
        says_copies = _USUAL_TITLES["count"].fullmatch(gist) or words in (["cards"], ["tiles"], ["tokens"])
        return "count" if says_copies and "count" in lacking and not _are_row_numbers(gist, texts) else None
    usual = (name for name in ("name", "text") if name in lacking and _USUAL_TITLES[name].fullmatch(gist))
    return next(usual, None) if texts and (gist or {*words} <= {"card", "tile", "item", "token"}) else None


def _are_row_numbers(gist: str, texts: list[str]) -> bool:
    """Under a title such as `#` or `Card no.`, numbers that all differ identify the rows, and count nothing."""
    return gist in ("#", "no", "nr", "num", "number") and (len(set(texts)) == len(texts) > 2 or texts == ["1", "2"])


def _would_fit(spelt: CellSpelling, type: str, texts: list[str]) -> bool:
    if type.removeprefix("optional ") == "int":
        return _are_numbers(texts)
    return bool(texts) and all(spelt.is_value_of(type, text) for text in texts)


def _report_guess(report: Report, columns: Columns, header: Header, index: int, guesses: dict[int, str]) -> None:
    name, which = guesses[index], _which(header, index)
    if not _title(header, index):
        help = f"if it is the `{name}`, give it that title; a title that starts with `#` says that it holds notes"
        report.error(_top(header, index), "csv-column", f"{which} has no title, and no column gives `{name}`", help)
        return
    entries = {header.names[other]: field for other, field in guesses.items() if _title(header, other)}
    skip = _mapping(columns, entries | {header.names[index]: SKIP})
    help = f"did you mean `{name}`? Then {_mapping(columns, entries)}. If not, declare it in `fields`, or {skip}"
    is_only_words = name in ("name", "text") and (name == "text" or "id" in header.fields or not columns.needs_names)
    message = f"{which} is not a field, and no column gives `{name}`"
    (report.warning if is_only_words else report.error)(_top(header, index), "csv-column", message, help)


def _warn_of_column(report: Report, columns: Columns, table: Table, index: int, guesses: dict[int, str]) -> None:
    """A column of notes gets no warning, if its title or the kind's `columns` shows that some are expected."""
    header, texts = table.header, _texts(table, index)
    title, at, which = _title(header, index), _top(header, index), _which(header, index)
    may_be_copies = "count" not in header.fields and _are_numbers(texts) and not _are_row_numbers("#", texts)
    may_be_copies = may_be_copies and all(0 <= int(whole_number(text) or 0) <= _MOST_COPIES for text in texts)
    may_be_copies = may_be_copies and (not title or header.names[index] == title)  # A repeated title is for a group.
    may_be_names = index == min(header.unexplained, default=-1) and not {"name", "id"} & {*header.fields}
    may_be_names = may_be_names and columns.needs_names and columns.title_for("name") == "name" and title[0] != "#"
    if (columns.is_mapped or title.startswith("#")) and not (may_be_copies or may_be_names):
        return
    if not title:
        help = "give it a title; one that starts with `#` says that it holds notes"
        report.warning(at, "csv-column", f"{which} has no title, so it is skipped", help)
        return
    entries = {header.names[other]: field for other, field in guesses.items() if _title(header, other)}
    help = f"declare it in `fields`, or {_mapping(columns, entries | {header.names[index]: SKIP})}"
    report.warning(at, "csv-column", f"{which} is not a field, so it is skipped", help)


def _untitled(table: Table) -> list[int]:
    filled = {index for row in table.rows for index, cell in enumerate(row) if cell.text}
    return sorted(index for index in filled if not _title(table.header, index))


def _title(header: Header, index: int) -> str:
    return header.titles[index].text if index < len(header.titles) else ""


def _top(header: Header, index: int) -> Position:
    last = header.titles[min(index, len(header.titles) - 1)].position
    return Position(last.file, last.line, index + 1, 1, last.sheet) if last.sheet else last


def _which(header: Header, index: int) -> str:
    return f"column {index + 1}, `{title}`," if (title := _title(header, index)) else f"column {index + 1}"


def _texts(table: Table, index: int) -> list[str]:
    return [row[index].text for row in table.rows if index < len(row) and row[index].text and not is_dash(row[index])]


def _are_numbers(texts: Iterable[str]) -> bool:
    """Whether most of them are whole numbers."""
    found = [whole_number(text) is not None for text in texts]
    return 2 * sum(found) > len(found)


def _mapping(columns: Columns, fields: dict[str, str]) -> str:
    entries = ", ".join(_entry(title, field) for title, field in fields.items())
    return f"put `{entries}` in `columns`" if columns.is_mapped else f"give the kind `columns: {{{entries}}}`"


def _entry(title: str, field: str) -> str:
    return f"{as_key(title)}: {field}"


def as_key(text: str) -> str:
    """As it must be written to be a key in YAML."""
    return text if re.fullmatch("[A-Za-z][A-Za-z0-9_ ]*", text) else json.dumps(text, ensure_ascii=False)
