"""The edits that the component grid makes.

An edit goes to the file in which the value is written. With variants in use, that may not give what the user asked for:
a variant may clear the cell, set it for many items at once, or find the item by the name that is about to go. So the
edit is tried first, and if it goes wrong in such a way, it becomes one more change in the last variant instead.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from tablerules.source.editing import retype
from tablerules.source.editing.draft import Edit, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.item_tables import ComponentTable, component_tables
from tablerules.source.editing.overlay import Data, dotted, yaml_text
from tablerules.source.editing.sections import with_entry
from tablerules.source.file_names import is_yaml
from tablerules.source.nodes import bare, plain
from tablerules.source.tree import Position

_BLANKS = {"int": "0", "bool": "false"}
_STALE = "That row has been changed or deleted elsewhere in the meantime. Look at it, and try again."

Cells = dict[str, str | None]


def first_row(edition: Edition, kind: str) -> Edit:
    """An item for a kind that has none. It goes in the file that the kind names, or else under the kind."""
    table = _table_of(edition, kind)
    if not table.is_whole:
        raise Declined("This kind's items can't be read as they stand. Mend the errors under Files first.")
    if table.items:
        raise Declined("The table has changed in the meantime. Try again.")
    edition, at = table.edition, table.position
    cells = {"name": f"New {kind}"}
    for column, type in table.needed.items():
        cells[column] = _BLANKS.get(type) or table.choices.get(column, ["nothing" if type == "cost" else "none"])[0]
    file = edition.editable(at.file)
    if named := retype.file_of_items(edition.text(file), at):
        file = edition.editable(Path(at.file).parent / named)
        return {file: retype.with_only_row(edition.text(file), file, table.titles, cells)}
    return {file: retype.with_only_item(edition.text(file), at, cells)}


def _table_of(edition: Edition, kind: str) -> ComponentTable:
    table = component_tables(edition, edition.readable()).get(kind)
    if table is None:
        raise Declined(f"The rules no longer have the kind {kind}.")
    return table


def _agree(row: Cells, shown: Cells, columns: Iterable[str]) -> bool:
    return all((row.get(column) or "") == (shown.get(column) or "") for column in columns)


def _find(rows: list[Cells], number: int, shown: Cells) -> int:
    """The row that the user saw at `number`, which may have moved since, or have had other cells changed."""
    named = bool(shown.get("name") or shown.get("id"))
    for columns in (shown, ("name", "id")) if named else (shown,):
        found = [index for index, row in enumerate(rows) if _agree(row, shown, columns)]
        if number in found or len(found) == 1:
            return number if number in found else found[0]
    raise Declined(_STALE)


class GridRow:
    """One item, for one edit. `number` and `shown` are the row's place and cells as the user saw them."""

    def __init__(self, edition: Edition, kind: str, number: int, shown: Cells) -> None:
        self.kind, self.table, self._shown = kind, _table_of(edition, kind), shown
        self.edition, self.number = self.table.edition, _find(self.table.rows, number, shown)
        self.item, self.cells = self.table.items[self.number], self.table.rows[self.number]

    def check_unchanged(self, column: str, value: str) -> None:
        """Refuses a value that was typed over one that the cell no longer has."""
        if not _agree(self.cells, self._shown, [column]):
            now = self.cells.get(column) or "nothing"
            raise Declined(f"That cell has been changed elsewhere, to {now}, so what you typed was not put in: {value}")

    def set(self, column: str, value: str) -> Edit:
        self.check_unchanged(column, value)
        key = next((key for key in self.item.keys if bare(key) == column), column)
        cell = self.item.get(key)

        def in_place() -> tuple[str, str]:
            if cell is not None and cell.position.file != self.item.position.file:  # A variant has set it.
                file = self.edition.editable(cell.position.file)
                return file, retype.set_value(self.edition.text(file), cell.position, value)
            file, text = self._file()
            return file, retype.set_cell(text, self.item.position, self.table.titles, key, value)

        change: dict[str, Data] = {"set": self._path(column), "to": value} if value else {"remove": self._path(column)}
        if column in ("name", "id"):
            return self._unless_named(in_place, change)
        file, text = in_place()
        if self.edition.variants and not self._shows_alone(self.edition.with_text(file, text), column, value):
            return self._in_variant(change)
        return {file: text}

    def _shows_alone(self, after: Edition, column: str, value: str) -> bool:
        """Whether `after` shows a new value in this cell, and the old ones in the rest of the column."""
        source = after.source()
        if source is None:
            return False
        old = [row.get(column, "") for row in self.table.rows]
        new = [row.get(column, "") for row in component_tables(after, source)[self.kind].rows]
        if len(new) != len(old):
            return True  # The value has made the row unreadable, which the checker reports.
        was, now = old.pop(self.number), new.pop(self.number)
        return old == new and (now != was if value else now == "")

    def delete(self) -> Edit:
        if not _agree(self.cells, self._shown, self._shown):
            raise Declined(_STALE)
        if len(self.table.items) == 1:
            raise Declined("That is the only item of its kind. Change it, or remove the kind under Files.")

        def in_place() -> tuple[str, str]:
            file, text = self._file()
            return file, retype.repeat_row(text, self.item.position, self.table.titles, 0)

        return self._unless_named(in_place, {"remove": self._path()})

    def duplicate(self) -> Edit:
        """Puts a copy of the item below it, under a name of its own."""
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
        """Puts a new item below this one, with a first value in each column that needs one."""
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
