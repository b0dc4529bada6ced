"""Each kind of component as a grid. A change is an edit to the CSV or YAML file that lists the item.

The browser's side is in grid.js. It sends each edit with the row as the user saw it, and `GridRow` finds that row in
the files as they are by then.
"""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from itertools import count
from typing import Any, TypedDict

from nicegui import ui

from tablerules.lab.scenarios.drafts import CheckedDraft
from tablerules.source.editing.draft import Edit, Edition, is_text
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.grid import Cells, GridRow, first_row
from tablerules.source.editing.history import History
from tablerules.source.editing.item_tables import ComponentTable, component_tables
from tablerules.source.nodes import bare
from tablerules.web.page.parts import attempt, box, button
from tablerules.web.page.state import Page

_TOO_LONG = "\N{MIDLINE HORIZONTAL ELLIPSIS} under Files"
_UNDO_KEYS = """(e) => {
    const key = e.key.toLowerCase();
    if ((e.ctrlKey || e.metaKey) && 'zy'.includes(key) && !e.target.matches('input')) emit(key == 'z' && !e.shiftKey);
}"""


class _SeenRow(TypedDict):
    kind: str
    number: int
    cells: Cells


@dataclass
class _ChosenKind:
    name: str = ""


class _RowKeys:
    """Gives each row a key that stays with its item when others come and go. The browser lights rows by key."""

    def __init__(self) -> None:
        self.keys: list[int] = []
        self._names: list[str] = []
        self._fresh: Iterator[int] = count()

    def follow(self, rows: list[Cells]) -> None:
        names, keys = [row.get("id") or row.get("name") or repr(row) for row in rows], list[int]()
        for _, start, end, first, last in SequenceMatcher(None, self._names, names, autojunk=False).get_opcodes():
            are_the_same_rows = end - start == last - first  # Though they may have been renamed.
            keys += self.keys[start:end] if are_the_same_rows else [next(self._fresh) for _ in range(first, last)]
        self.keys, self._names = keys, names


class ComponentGrid:
    def __init__(self, page: Page) -> None:
        self.workbench = page.ruleset.workbench
        self.history, self.kind = page.kept(History), page.kept(_ChosenKind)
        self.table: ComponentTable | None = None
        self._row_keys = _RowKeys()
        self._shape: object = None
        self._drawn_for: tuple[CheckedDraft, str] | None = None
        self._pending = 0  # The edits from this page that are still being made.
        with box("bar"):
            self.kinds = ui.select([], label="Kind", on_change=self._chosen).props("dense outlined options-dense")
            self.kinds.classes("kinds")
            _row_button("Add row", "add", self._add)
            _row_button("Duplicate row", "content_copy", self._duplicate)
            _row_button("Delete row", "delete", self._delete)
            self.undo = button("Undo", "undo", partial(self._step, back=True))
            self.redo = button("Redo", "redo", partial(self._step, back=False))
            self.spinner = ui.spinner(size="20px").props("aria-label=Working")
            self.spinner.visible = False
            self.note = ui.label().classes("note")
        self.frame = box("sheet")
        self.frame.on("keydown", lambda key: attempt(partial(self._step, back=key.args)), js_handler=_UNDO_KEYS)

    def _chosen(self) -> None:
        if self.kinds.value and self.kinds.value != self.kind.name:
            self.kind.name = self.kinds.value
            self.draw()

    def draw(self) -> None:
        checked = self.workbench.checked
        self.undo.enabled, self.redo.enabled = bool(self.history.done), bool(self.history.undone)
        if checked is None or self._pending or not self.workbench.is_checked:
            return
        if self._drawn_for and self._drawn_for[0] is checked and self._drawn_for[1] == self.kind.name:
            return
        tables = component_tables(checked.edition, checked.source) if checked.source else {}
        if tables and self.kind.name not in tables:
            self.kind.name = next(iter(tables))
        self._drawn_for, self.table = (checked, self.kind.name), tables.get(self.kind.name)
        chosen = self.kind.name if tables else None
        if ([*tables], chosen) != (self.kinds.options, self.kinds.value):
            self.kinds.set_options([*tables], value=chosen)
        self.note.text = _note(self.table, checked)
        self._draw_rows(checked)

    def _draw_rows(self, checked: CheckedDraft) -> None:
        table = self.table
        shape = table and (self.kind.name, table.columns, table.choices)
        is_new, self._shape = shape != self._shape, shape
        if is_new:
            self.frame.clear()
            self._row_keys = _RowKeys()
        if table is not None:
            self._row_keys.follow(table.rows)
            rows = _rows(table, self._row_keys.keys, checked)
            if is_new:
                self._new_grid(table, rows)
            else:  # This keeps the scrolling, the sorting, the filter and the focus.
                self.frame.client.run_javascript(f"gridHelp.show({json.dumps(rows)})")

    def _new_grid(self, table: ComponentTable, rows: list[dict[str, Any]]) -> None:
        columns: list[dict[str, Any]] = [
            {"field": f"c{index}", "headerName": name, "pinned": "left" if not index else None}
            for index, name in enumerate(table.columns)
        ]
        for column in columns:
            if values := table.choices.get(column["headerName"]):
                column |= {"cellEditor": "agSelectCellEditor", "cellEditorParams": {"values": values}}
        options = {
            "columnDefs": columns,
            "rowData": rows,
            "context": {"kind": self.kind.name, "columns": table.columns},
            "defaultColDef": {
                "cellDataType": False,
                "maxWidth": 460,
                "minWidth": 130,
                "filter": True,
                "cellClassRules": {":refused": "(cell) => cell.data.refused.includes(cell.colDef.field)"},
                ":editable": "(cell) => !cell.data.locked.includes(cell.colDef.field)",
                ":comparator": "gridHelp.compare",
                ":valueSetter": "(cell) => gridHelp.typed(cell)",
            },
            ":getRowId": "(row) => String(row.data.key)",
            ":onGridReady": "() => gridHelp.show(gridHelp.waiting)",
            ":onCellEditingStarted": "gridHelp.openList",
            ":onCellEditingStopped": "() => gridHelp.show(gridHelp.waiting)",
            ":onCellFocused": "gridHelp.lightFocusedRow",
            "rowSelection": {"mode": "singleRow", "checkboxes": False},
            "autoSizeStrategy": {"type": "fitCellContents"},
            "stopEditingWhenCellsLoseFocus": True,
            "suppressColumnVirtualisation": True,
            "animateRows": False,
            "ensureDomOrder": True,
            "rowHeight": 30,
            "headerHeight": 36,
        }
        with self.frame:
            grid = ui.aggrid(options, auto_size_columns=False)
        grid.on("typed", lambda event: attempt(partial(self._set, event.args)))
        grid.client.run_javascript(f"Object.assign(gridHelp, {{id: {grid.id}, waiting: null}})")

    # Edits

    async def _edit(self, work_out: Callable[[Edition], Edit]) -> None:
        with self._editing():
            await self.workbench.edit(work_out, self.history)

    @contextmanager
    def _editing(self) -> Iterator[None]:
        self._pending += 1
        self.spinner.visible = True
        try:
            yield
        finally:
            self._pending -= 1
            self._drawn_for = None  # A refused edit must be drawn over, though the files are the same.
            if not self.frame.is_deleted:
                self.spinner.visible = bool(self._pending)
                self.draw()

    async def _step(self, *, back: bool) -> None:
        await self.workbench.settled()
        try:
            (self.history.undo if back else self.history.redo)(self.workbench.draft)
        finally:
            self.workbench.changed()

    async def _set(self, typed: Any) -> str:
        with self._editing():
            find = partial(_row_in, seen=typed)
            return await self.workbench.set_cell(find, typed["column"], typed["value"], self.history)

    async def _delete(self, lit: _SeenRow | None) -> None:
        await self._edit(lambda edition: _row_in(edition, lit).delete())

    async def _duplicate(self, lit: _SeenRow | None) -> None:
        await self._insert(lit, GridRow.duplicate)

    async def _add(self, lit: _SeenRow | None) -> None:
        """Below the lit row, or else at the end."""
        if self.table is None:
            raise Declined("Write a kind of component under Files.")
        if rows := self.table.rows:
            last = _SeenRow(kind=self.kind.name, number=len(rows) - 1, cells=rows[-1])
            await self._insert(lit or last, GridRow.add_below)
        else:
            await self._edit(partial(first_row, kind=self.kind.name))

    async def _insert(self, above: _SeenRow | None, change: Callable[[GridRow], Edit]) -> None:
        below = 0

        def work_out(edition: Edition) -> Edit:
            nonlocal below
            row = _row_in(edition, above)
            below = row.number + 1
            return change(row)

        await self._edit(work_out)
        await self.workbench.check()
        if below < len(self._row_keys.keys) and not self.frame.is_deleted:
            self.frame.client.run_javascript(f"gridHelp.reveal({self._row_keys.keys[below]})")


def _row_button(text: str, icon: str, work: Callable[[_SeenRow | None], Awaitable[None]]) -> None:
    """Its click brings the row that was lit at that moment."""
    made = ui.button(text, icon=icon).props("no-caps no-wrap flat dense")
    made.on(
        "click", lambda lit: attempt(partial(work, lit.args["row"])), js_handler="() => emit({row: gridHelp.lit()})"
    )


def _row_in(edition: Edition, seen: _SeenRow | None) -> GridRow:
    if seen is None:
        raise Declined("Click a row first.")
    return GridRow(edition, seen["kind"], seen["number"], seen["cells"])


def _note(table: ComponentTable | None, checked: CheckedDraft) -> str:
    if table is None:
        return "This ruleset lists no components." if checked.source else "The files can't be read as they stand."
    if not table.is_whole:
        return "Some of this kind's items can't be read, and are not shown. Mend the errors below."
    if not table.items:
        return "This kind has no items yet. Add row writes the first."
    cells = (node for item in table.items for node in (item, *item.entries.values()))
    files = list(dict.fromkeys(checked.edition.name_of(file) for file in dict.fromkeys(n.position.file for n in cells)))
    if not any(map(is_text, files)):
        return f"These come from {', '.join(files)}. Change them in your spreadsheet program."
    return f"Double-click a cell to change it where it is written: {', '.join(files)}"


def _rows(table: ComponentTable, keys: list[int], checked: CheckedDraft) -> list[dict[str, Any]]:
    """The fields are numbered, so that no name from a ruleset means anything to the grid."""
    fields = {name: f"c{index}" for index, name in enumerate(table.columns)}
    folder, rows = checked.edition.game.parent, []
    errors = {
        (str(folder / found.position.file), found.position.line, found.position.column)
        for found in checked.diagnostics
        if found.severity == "error"
    }
    for number, (key, row, item) in enumerate(zip(keys, table.rows, table.items, strict=True)):
        cells = {field: row.get(name, "") for name, field in fields.items()}
        locked = [field for field, text in cells.items() if text is None]
        places = {fields[bare(name)]: cell.position for name, cell in item.entries.items()}
        refused = [field for field, at in places.items() if (at.file, at.line, at.column) in errors]
        refused += [fields[name] for name in table.needed if name not in row]
        about = {"key": key, "number": number, "locked": locked, "refused": refused}
        rows.append({**cells, **dict.fromkeys(locked, _TOO_LONG), **about})
    return rows
