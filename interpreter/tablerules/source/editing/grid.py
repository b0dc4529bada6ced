"""A kind's items as a table, and the edits that the component grid makes.

An edit goes to the file in which the value is written. But a variant finds an item by its name, so if one in use would
no longer apply after a rename or a deletion, that becomes one more of its changes instead.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from tablerules.source.editing import retype
from tablerules.source.editing.draft import Edit, Edition, is_text, is_yaml
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.overlay import Data, dotted, yaml_text
from tablerules.source.editing.sections import with_entry
from tablerules.source.nodes import bare, child, listed, plain, text_of
from tablerules.source.ruleset import Source
from tablerules.source.tables.columns import Columns, fields_of, must_be_given, type_of
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

_FIRST_COLUMNS = ("name", "id", "count")
_BLANKS = {"int": "0", "bool": "false"}


@dataclass(frozen=True)
class ComponentTable:
    """`rows` holds None for a cell that is more than one line or a list of words."""

    columns: list[str]
    rows: list[dict[str, str | None]]
    items: list[Mapping]
    choices: dict[str, list[str]]  # For each column that holds an enum or a truth value.
    needed: dict[str, str]  # The columns that no item may leave empty, with their types.
    titles: Columns  # How a table of this kind may title its columns.


def component_tables(edition: Edition, source: Source) -> dict[str, ComponentTable]:
    """By kind, but for the boards that list none of their spaces."""
    kinds = _entries(source.tree.get("components"))
    tables = {name: _table(edition, source, kind) for name, kind in kinds.items() if isinstance(kind, Mapping)}
    return {name: table for name, table in tables.items() if table.items or child(kinds[name], "board") is None}


def first_row(edition: Edition, kind: str) -> Edit:
    """An item for a kind that has none. It goes in the file that the kind names, or else under the kind."""
    source = edition.readable()
    table = component_tables(edition, source).get(kind)
    if table is None or table.items:
        raise Declined("The table has changed in the meantime. Try again.")
    cells = {"name": f"New {kind}"}
    for column, type in table.needed.items():
        cells[column] = _BLANKS.get(type) or table.choices.get(column, ["nothing" if type == "cost" else "none"])[0]
    at = _entries(source.tree.get("components"))[kind].position
    file = edition.editable(at.file)
    if named := retype.file_of_items(edition.text(file), at):
        file = edition.editable(Path(at.file).parent / named)
        return {file: retype.with_only_row(edition.text(file), file, table.titles, cells)}
    return {file: retype.with_only_item(edition.text(file), at, cells)}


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
        name: [""] * (name not in needed) + values
        for name, type in types.items()
        if (values := enums.get(type.removeprefix("optional ")))
    }
    return ComponentTable(list(dict.fromkeys([*first, *fields, *used])), rows, items, choices, needed, Columns(kind))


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


class GridRow:
    """One item, for one edit. `shown` is the row as the grid had it, which must still be the one in the files."""

    def __init__(self, edition: Edition, kind: str, number: int, shown: dict[str, str | None]) -> None:
        table = component_tables(edition, edition.readable()).get(kind)
        if table is None or number >= len(table.rows) or table.rows[number].get("name") != shown.get("name"):
            raise Declined("The table has changed in the meantime. Try again.")
        self.edition, self.kind, self.table = edition, kind, table
        self.item, self.cells = table.items[number], table.rows[number]

    def set(self, column: str, value: str) -> Edit:
        key = next((key for key in self.item.keys if bare(key) == column), column)
        cell = self.item.get(key)

        def in_place() -> tuple[str, str]:
            if cell is not None and cell.position.file != self.item.position.file:  # A variant has set it.
                file = self.edition.editable(cell.position.file)
                return file, retype.set_value(self.edition.text(file), cell.position, value)
            file, text = self._file()
            return file, retype.set_cell(text, self.item.position, self.table.titles, key, value)

        if column not in ("name", "id"):
            return dict([in_place()])
        return self._unless_named(in_place, {"set": self._path(column), "to": value})

    def delete(self) -> Edit:
        if len(self.table.items) == 1:
            raise Declined("That is the only item of its kind. Change it, or remove the kind under Files.")

        def in_place() -> tuple[str, str]:
            file, text = self._file()
            return file, retype.repeat_row(text, self.item.position, self.table.titles, 0)

        return self._unless_named(in_place, {"remove": self._path()})

    def duplicate(self) -> Edit:
        """The copy goes below, under a name of its own."""
        names = {key: self._unused(key, name) for key in ("name", "id") if (name := self.cells.get(key))}

        def in_place() -> tuple[str, str]:
            file, text, copy = self._repeated()
            for key, name in names.items():
                text = retype.set_cell(text, copy, self.table.titles, key, name)
            return file, text

        whole = {key: plain(value) for key, value in self.item.entries.items()}
        change = {"insert": [whole | names], "after": self._path()}
        if any(cell.position.file != self.item.position.file for cell in self.item.entries.values()):
            return self._in_variant(change)
        return self._unless_named(in_place, change)

    def add_below(self) -> Edit:
        """A new item, with a first value wherever one is needed."""
        cells = {"name": self._unused("name", f"New {self.kind}")}
        for column, type in self.table.needed.items():
            first = self.table.choices.get(column, [self.cells.get(column) or ""])[0]
            cells[column] = _BLANKS.get(type, first)

        def in_place() -> tuple[str, str]:
            file, text, copy = self._repeated()
            if not is_yaml(file):
                for column in self.cells | cells:
                    text = retype.set_cell(text, copy, self.table.titles, column, cells.get(column, ""))
                return file, text
            lines, first = text.split("\n"), copy.line - 1
            row = yaml_text({"components": {self.kind: {"items": [cells]}}}).rpartition("items:\n")[2].strip(" -\n")
            lines[first : first + copy.line - self.item.position.line] = [lines[first][: copy.column - 1] + row]
            return file, "\n".join(lines)

        return self._unless_named(in_place, {"insert": [cells], "after": self._path()})

    def _file(self) -> tuple[str, str]:
        file = self.edition.editable(self.item.position.file)
        return file, self.edition.text(file)

    def _repeated(self) -> tuple[str, str, Position]:
        """The file's name, its text with the item twice, and where the second is."""
        (file, text), at = self._file(), self.item.position
        twice = retype.repeat_row(text, at, self.table.titles, 2)
        return file, twice, replace(at, line=at.line + twice.count("\n") - text.removesuffix("\n").count("\n") - 1)

    def _unused(self, column: str, name: str) -> str:
        taken = {row.get(column) for row in self.table.rows}
        names = (f"{name}{'_' if column == 'id' else ' '}{number}" if number > 1 else name for number in count(1))
        return next(free for free in names if free not in taken)

    def _path(self, *inside: str) -> str:
        return dotted(("components", self.kind, "items", self.cells.get("id") or self.cells.get("name") or "", *inside))

    def _unless_named(self, in_place: Callable[[], tuple[str, str]], change: dict[str, Data]) -> Edit:
        """The edit in place, unless the variants in use stand in its way."""
        if not self.edition.variants:
            return dict([in_place()])
        try:
            file, text = in_place()
        except Declined:
            if not self.edition.name_of(self.item.position.file).startswith("variants/"):
                raise
            return self._in_variant(change)
        return {file: text} if self.edition.with_text(file, text).source() else self._in_variant(change)

    def _in_variant(self, change: dict[str, Data]) -> Edit:
        file = self.edition.editable(self.edition.variant_paths[-1])
        text = with_entry(self.edition.text(file), "changes", change)
        if self.edition.with_text(file, text).source() is None:
            raise Declined(
                f"A variant in use relies on this item, and {file} can't make the change. Edit it under Files."
            )
        return {file: text}
