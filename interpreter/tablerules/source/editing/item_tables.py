"""Each kind's items as a table of texts, for the component grid to show. The grid's edits are in grid.py."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tablerules.source.diagnostics import Refused
from tablerules.source.editing import retype
from tablerules.source.editing.draft import Edition, is_text
from tablerules.source.nodes import bare, child, listed, text_of
from tablerules.source.ruleset import Source
from tablerules.source.tables.columns import Columns, fields_of, must_be_given, type_of
from tablerules.source.tables.csv_reader import find_delimiter, read_rows
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

_FIRST_COLUMNS = ("name", "id", "count")


@dataclass(frozen=True)
class ComponentTable:
    """One kind's items. A cell in `rows` is None unless it is a single line or a plain list of words."""

    columns: list[str]
    rows: list[dict[str, str | None]]
    items: list[Mapping]
    choices: dict[str, list[str]]  # For each column that holds an enum or a truth value.
    needed: dict[str, str]  # The columns that no item may leave empty, with their types.
    titles: Columns  # How a table of this kind may title its columns.
    edition: Edition  # The files that the rows were read from, with any missing columns added.
    position: Position  # Where the kind is declared.
    is_whole: bool  # False if some rows or files can't be read, and so are left out.


def component_tables(edition: Edition, source: Source) -> dict[str, ComponentTable]:
    """Gives a table for each kind, except for boards that list none of their spaces."""
    if (completed := _with_missing_columns(edition, source)) != edition and (reread := completed.source()):
        edition, source = completed, reread
    kinds = _kinds(source)
    tables = {name: _table(edition, source, kind) for name, kind in kinds.items()}
    return {name: table for name, table in tables.items() if table.items or child(kinds[name], "board") is None}


def _kinds(source: Source) -> dict[str, Mapping]:
    return {name: kind for name, kind in _entries(source.tree.get("components")).items() if isinstance(kind, Mapping)}


def _with_missing_columns(edition: Edition, source: Source) -> Edition:
    """A CSV file is refused whole if it lacks a required column, but the grid is just the place to fill that in."""
    for kind in _kinds(source).values():
        columns = Columns(kind)
        for at in (item.position for item in listed(kind.get("items")) if isinstance(item, Broken)):
            name = edition.name_of(Path(at.file).parent / (_as_typed(edition, at) or "").strip("'\""))
            if edition.files.get(name, b"").strip() and name.lower().endswith((".csv", ".tsv", ".txt")):
                with suppress(Refused):  # It is no table at all.
                    edition = edition.with_text(name, _with_titles(edition.text(name), name, columns))
    return edition


def _with_titles(text: str, file: str, columns: Columns) -> str:
    """Filling a cell adds its column if need be, so this fills a spare row and then takes that away."""
    longer = text.removesuffix("\n") + "\nspare"
    spare = Position(file, longer.count("\n") + 1)
    if not columns.find_header(read_rows(file, text, find_delimiter(file, text, columns)))[1]:
        return text
    for field in columns.required:
        longer = retype.set_cell(longer, spare, columns, field, "0")
    return longer.rpartition("\n")[0] + "\n"


def _entries(node: Node | None) -> dict[str, Node]:
    return {bare(key): value for key, value in node.entries.items()} if isinstance(node, Mapping) else {}


def _table(edition: Edition, source: Source, kind: Node) -> ComponentTable:
    items = [item for item in listed(child(kind, "items")) if isinstance(item, Mapping)]
    fields = fields_of(kind)
    rows = [{key: _cell(edition, value) for key, value in _entries(item).items()} for item in items]
    used = [key for row in rows for key in row]
    first = [key for key in _FIRST_COLUMNS if key in used or key != "id"]
    enums = {name: [*map(text_of, listed(enum))] for name, enum in _entries(source.tree.get("enums")).items()}
    enums |= {"bool": ["true", "false"], "Resource": [*_entries(source.tree.get("resources"))]}
    types = {name: type_of(field) for name, field in fields.items()}
    needed = {name: type for name, type in types.items() if must_be_given(fields[name])}
    choices = {
        name: values if name in needed else ["", *values]
        for name, type in types.items()
        if (values := enums.get(type.removeprefix("optional ")))
    }
    columns = list(dict.fromkeys([*first, *fields, *used]))
    is_whole = len(items) == len(listed(child(kind, "items")))
    return ComponentTable(columns, rows, items, choices, needed, Columns(kind), edition, kind.position, is_whole)


def _cell(edition: Edition, node: Node) -> str | None:
    if isinstance(node, Broken):
        return _as_typed(edition, node.position)
    if isinstance(node, Sequence) and all(
        text_of(item).isidentifier() or text_of(item).isdecimal() for item in node.items
    ):
        return f"[{', '.join(map(text_of, node.items))}]"
    return node.text if isinstance(node, Scalar) and "\n" not in node.text else None


def _as_typed(edition: Edition, at: Position) -> str | None:
    """A value that was refused, such as `1,200` for a number, must stay in sight to be mended."""
    name = edition.name_of(at.file)
    if name not in edition.files or not is_text(name):
        return None
    return edition.text(name).split("\n")[at.line - 1][at.column - 1 :][: at.length]
