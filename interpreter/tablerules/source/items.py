"""Gives each component kind its items as one list of mappings, reading the tables and YAML files that it names."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast

from tablerules.source.diagnostics import Refused, nearest
from tablerules.source.files import Files, TableRead, inside
from tablerules.source.nodes import bare, drop, listed, put
from tablerules.source.tables.cells import CellSpelling
from tablerules.source.tables.columns import Columns, Row, column_types, spelling
from tablerules.source.tables.csv_reader import find_delimiter, read_rows
from tablerules.source.tables.header import Table, check_mapping, check_skipped_columns
from tablerules.source.tables.reader import read_table
from tablerules.source.tables.rows import UNNAMED, Sorting
from tablerules.source.tables.workbooks import Workbook, split_name
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml_among

_OTHER_WORKBOOKS = (".xls", ".xlsb", ".xlsm", ".numbers", ".fods", ".gsheet")


def read_items(files: Files, tree: Mapping, folder: Path) -> int:
    """Replaces each file name under `components.KIND.items` by its items, and counts all items.

    The files must lie inside `folder`.
    """
    count = 0
    for name, kind in _kinds(tree).items():
        written = kind.get("items")
        if written is None or isinstance(written, Broken):
            continue
        entries = listed(written)
        if any(isinstance(entry, Scalar) for entry in entries):
            entries = _KindReader(files, tree, name, kind, folder).items(entries)
        kind.entries["items"] = Sequence([*entries], written.position)
        count += len(entries)
    return count


def settle_items(files: Files, tree: Mapping) -> None:
    """Leaves out empty cells, and spells the others as the rules language does."""
    for kind in _kinds(tree).values():
        if "items" not in kind.entries:
            put(kind, Scalar("items", kind.position), Sequence([], kind.position))
        types, cells = column_types(kind), CellSpelling(files.report, tree, kind)
        for item in listed(kind.get("items")):
            if isinstance(item, Mapping):
                for key, cell in item.pairs():
                    if not (isinstance(cell, Scalar) and not cell.text):
                        cell = item.entries[key.text] = cells.settled(name := bare(key.text), types.get(name, ""), cell)
                    if isinstance(cell, Scalar) and not cell.text:
                        drop(item, key.text)


def _kinds(tree: Mapping) -> dict[str, Mapping]:
    components = tree.get("components")
    kinds = components.entries.items() if isinstance(components, Mapping) else ()
    return {name: kind for name, kind in kinds if isinstance(kind, Mapping)}


class _KindReader:
    def __init__(self, files: Files, tree: Mapping, name: str, kind: Mapping, folder: Path) -> None:
        self.files, self.name, self.kind, self.folder = files, name, kind, folder
        self.columns = Columns(kind)
        self._spelling = CellSpelling(files.report, tree, kind)
        self._tables: list[Sorting] = []

    def items(self, entries: list[Node]) -> list[Node]:
        items: list[Node] = []
        for entry in entries:
            try:
                items += self._read(entry) if isinstance(entry, Scalar) and entry.text else [entry]
            except Refused as refusal:
                self.files.report.add(refusal.diagnostic)
                items.append(Broken(entry.position))
        if self._tables:
            tables = [Table(table.header, table.items) for table in self._tables]
            sound = [item for item in items if isinstance(item, Mapping)]
            if len(sound) == len(items):
                check_skipped_columns(self.files.report, self.columns, self._spelling, tables, sound)
                self._check_rows_are_used()
        return items

    def _check_rows_are_used(self) -> None:
        rows = self.kind.get("rows")
        used = {UNNAMED}.union(*(table.used_entries for table in self._tables))
        is_first_reading = sum(table.kind == self.name for table in self.files.tables) == len(self._tables)
        for key in rows.keys.values() if isinstance(rows, Mapping) and is_first_reading else ():
            if spelling(key.text) not in used:
                help = "write the row's name as the table has it, or delete this"
                self.files.report.warning(key.position, "csv-cell", f"no table has a row `{key.text}`", help)

    def _read(self, name: Scalar) -> list[Node]:
        files, in_workbook = self.files, split_name(name.text)
        path = inside(self.folder, replace(name, text=in_workbook[0]) if in_workbook else name)
        suffix = path.suffix.lower()
        if files.exhausted:
            return [Broken(name.position)]
        if in_workbook:
            if path not in files.workbooks:
                files.workbooks[path] = Workbook(files, path, name.position)
            book = cast(Workbook, files.workbooks[path])
            sheet = book.pick(in_workbook[1], name, self.columns)
            return self._table(name, Position(str(path), sheet=sheet), book.rows(sheet))
        if suffix in (".csv", ".tsv", ".txt"):
            file, text = str(path), files.text(path, name.position)
            return self._table(name, Position(file), read_rows(file, text, find_delimiter(file, text, self.columns)))
        if suffix in (".yaml", ".yml"):
            return self._listed(read_yaml_among(files, path, name.position) or Broken(name.position))
        help = f"name a .csv, .xlsx, .ods or .yaml file; one item is written `{{name: {name.text}}}`"
        if suffix.partition("#")[0] in _OTHER_WORKBOOKS:
            help = "save the workbook as .xlsx or .ods, and name that"
        raise Refused(name.position, "wrong-shape", f"`{name.text}` is not the name of a table or a YAML file", help)

    def _table(self, name: Scalar, start: Position, rows: Iterable[Row]) -> list[Node]:
        fields, mapping = self.kind.get("fields"), self.kind.get("columns")
        is_sound = isinstance(fields, Mapping) or (fields is None and not nearest("fields", self.kind.keys))
        if not (is_sound and isinstance(mapping, Mapping | None) and check_mapping(self.files.report, self.columns)):
            return [Broken(name.position)]  # The fault is reported in the kind, and not again for every column.
        table, items = read_table(self.files, self.columns, start, rows, self._spelling)
        self._tables.append(table)
        columns = zip(table.header.names, table.header.fields, strict=True)
        skipped = tuple(title for title, field in columns if title and not field and not title.startswith("#"))
        self.files.tables.append(TableRead(self.name, start, tuple(table.skipped), skipped))
        return items

    def _listed(self, items: Node) -> list[Node]:
        if isinstance(items, Broken):
            return [items]
        if not isinstance(items, Sequence):
            raise Refused(items.position, "wrong-shape", "a file of items must be a list", "start each item with `- `")
        return [self._not_a_file(item) for item in items.items]

    def _not_a_file(self, item: Node) -> Node:
        if not isinstance(item, Scalar):
            return item
        help = f"write `{{name: {item.text}}}`"
        self.files.report.error(item.position, "wrong-shape", "an item must be a mapping", help)
        return Broken(item.position)
