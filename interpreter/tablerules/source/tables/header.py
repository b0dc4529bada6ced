"""Reads a table's header, and says how to mend one that does not fit its kind."""

from __future__ import annotations

import json
import re

from tablerules.source.diagnostics import Refused, Report, nearest
from tablerules.source.tables.columns import HEADER_ROWS, ITEM_COLUMNS, SKIP, Columns, Header, Row, spelling
from tablerules.source.tree import Mapping, Position, Scalar

# What designers call the columns that every item may have.
_USUAL_TITLES = {
    "name": re.compile(r"(card_|item_|tile_)?(title|name)|card|item|tile"),
    "count": re.compile(r"qty\.?|quantity|num(ber)?|amount|(.*_|#)?(copies|count|in_deck)|(#|no\.?|number)_of_cards"),
    "text": re.compile(r"description|(card|rules?|effect)_text"),
}
_MOST_COPIES = 200  # A column of notes with a greater number in it is not taken for counts.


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


def check_mapping_is_used(report: Report, columns: Columns, headers: list[Header], items: list[Mapping]) -> None:
    """A column that has been renamed in the sheet would be skipped with the rest."""
    titles = {spelling(title.text): title.text for header in headers for title in header.titles}
    given = {name for item in items for name in item.keys}
    for title, field in columns.written:
        name = columns.named(field.text) if isinstance(field, Scalar) else None
        if name and name not in given and spelling(title.text) not in titles:
            meant = nearest(spelling(title.text), titles)
            help = (
                f"did you mean `{titles[meant]}`?" if meant else "write the title as the table has it, or delete this"
            )
            report.warning(title.position, "csv-column", f"no table has a column `{title.text}`", help)


def no_header(start: Position, columns: Columns) -> Refused:
    some = ",".join(dict.fromkeys(["name", *columns.required, "count"][:6]))
    help = f"put a row such as `{some}` among the first {HEADER_ROWS}, or give the table's own titles their fields"
    return Refused(start, "csv-column", "the table has no header row", f"{help}: `columns: {{Title: name}}`")


def read_header(report: Report, columns: Columns, titles: Row, rows: list[Row]) -> Header:
    """Raises Refused if a column is missing."""
    header = Header(titles, columns.fields_under(titles))
    for index, name in enumerate(header.fields):
        if name and name in header.fields[:index]:
            header.fields[index], title = None, titles[index]
            message = f"column {index + 1} repeats `{name}`"
            report.error(title.position, "csv-column", message, "delete or rename one of the two columns")
    strangers = [index for index, name in enumerate(columns.fields_under(titles)) if not name and titles[index].text]
    guesses = {} if columns.is_mapped else _explain(report, columns, header, strangers, rows)
    if missing := [name for name in columns.required if name not in header.fields]:
        message = f"the header, in row {titles[0].position.line}, has no column `{'`, `'.join(missing)}`"
        mapping = f"`{missing[0]}` in `columns`" if columns.is_mapped else _mapping(guesses | {"TITLE": missing[0]})
        help = f"add the column, give the field a `default`, or give the column's own title: {mapping}"
        raise Refused(titles[0].position, "csv-column", message, help)
    return header


def _explain(report: Report, columns: Columns, header: Header, strangers: list[int], rows: list[Row]) -> dict[str, str]:
    """Reports the columns that are no field. Gives the fields that their titles suggest."""
    guesses: dict[str, str] = {}
    for text in (header.titles[index].text for index in strangers):
        for name, usual in _USUAL_TITLES.items():
            if name not in (*header.fields, *guesses.values()) and usual.fullmatch(spelling(text)):
                guesses[text] = name
    for index in strangers:
        title = header.titles[index]
        which = f"column {index + 1}, `{title.text}`,"
        # `columns` ends these warnings, so each mapping that is offered has all the guesses in it.
        skip = f"skip it with {_mapping(guesses | {title.text: SKIP})}"
        unused = [name for name in columns.types if name not in header.fields]
        if title.text.startswith("#"):
            if _holds_counts(index, header, rows):
                wants = "count" if "count" in unused else "FIELD"
                help = f"to read it, give the kind {_mapping(guesses | {title.text: wants})}; or {skip}"
                report.warning(title.position, "csv-column", f"{which} holds numbers, but is skipped as notes", help)
        elif title.text in guesses:
            help = f"if it is the `{guesses[title.text]}`, give the kind {_mapping(guesses)}; or declare it in `fields`"
            report.warning(title.position, "csv-column", f"{which} is not a field, so it is skipped", help)
        elif meant := _misspelt(spelling(title.text), unused, columns.required):
            header.fields[index] = meant
            help = f"did you mean `{meant}`? If not, declare it in `fields`, or {skip}"
            report.error(title.position, "csv-column", f"{which} is not a field", help)
        else:
            near = nearest(spelling(title.text), (name for name in unused if name not in ITEM_COLUMNS))
            help = f"{f'rename it `{near}`, ' if near else ''}declare it in `fields`, or {skip}"
            report.warning(title.position, "csv-column", f"{which} is not a field, so it is skipped", help)
    return guesses


def _misspelt(title: str, unused: list[str], required: list[str]) -> str | None:
    """A field that must be there, or one that is a slip of the finger away: `cuont`, but not `cost`."""
    meant = nearest(title, unused)
    if meant is None or meant in required or sorted(title) == sorted(meant):
        return meant
    return meant if set(title) == set(meant) or title == f"{meant}s" else None


def _holds_counts(index: int, header: Header, rows: list[Row]) -> bool:
    """`#` also means "number of". Rows that are simply numbered don't count."""
    texts = [row[index].text for row in rows if index < len(row) and row[index].text]
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    if 2 * len(numbers) <= len(texts):
        return False
    if re.match(r"#_?of_", spelling(header.titles[index].text)):
        return True
    numbered = len(numbers) > 2 and numbers == [*range(1, len(numbers) + 1)]
    return "count" not in header.fields and max(numbers) <= _MOST_COPIES and not numbered


def _mapping(fields: dict[str, str]) -> str:
    return f"`columns: {{{', '.join(_entry(title, field) for title, field in fields.items())}}}`"


def _entry(title: str, field: str) -> str:
    return (
        f"{title if re.fullmatch('[A-Za-z][A-Za-z0-9_ ]*', title) else json.dumps(title, ensure_ascii=False)}: {field}"
    )
