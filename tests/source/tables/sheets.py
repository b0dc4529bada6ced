"""Writes workbooks for the tests, and loads a small game around a table."""

import io
import zipfile

import odfdo
import openpyxl

import tablerules
from tablerules.source.nodes import plain
from tests.source.folders import game, read, write

FIELDS = "{power: int, flies: {type: bool, default: false}, era: optional Era, eras: list of Era, price: cost}"


def rules(items="cards.csv", more="", fields=FIELDS, sections=""):
    return game(
        f"components:\n  Card:\n    items: {items}\n    fields: {fields}\n    {more}\n"
        f"enums: {{Era: [middle_ages, modern]}}\nresources: {{gold: {{}}}}\n{sections}"
    )


def cards(folder, files):
    """The items, and every message."""
    source, found = read(folder, {"game.yaml": rules(), **files})
    return plain(source.tree)["components"]["Card"]["items"], found


def messages(folder, files):
    """From the whole load, but for those on unused names."""
    try:
        found = tablerules.load(write(folder, {"game.yaml": rules(), **files})).warnings
    except tablerules.RulesetError as error:
        found = error.diagnostics
    return [one for one in found if one.code != "unused-name"]


def spots(folder, table, **kind):
    """The severity and line of each message about a CSV file."""
    found = messages(folder, {"game.yaml": rules(**kind), "cards.csv": table})
    return [(one.severity, one.position.line) for one in found]


def xlsx(sheets, change=lambda _: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    return _saved(book)


def ods(sheets, change=lambda _: None):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for name, rows in sheets.items():
        table = odfdo.Table(name)
        table.set_values(rows)
        book.body.append(table)
    change(book)
    return _saved(book)


def _saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def patched(workbook, old, new):
    """With a change to its XML, as other programs would have written it."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as before:
        parts = {name: before.read(name) for name in before.namelist()}
    assert any(old.encode() in part for part in parts.values())
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as after:
        for name, part in parts.items():
            after.writestr(name, part.replace(old.encode(), new.encode()))
    return content.getvalue()
