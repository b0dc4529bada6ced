"""Each kind of component as a grid. A change is an edit to the CSV or YAML file that lists the item."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import events, ui

from tablerules.lab.scenarios.drafts import CheckedDraft
from tablerules.source.editing.draft import Edit, is_text
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.grid import ComponentTable, GridRow, component_tables, first_row
from tablerules.source.nodes import bare
from tablerules.web.page.parts import attempt, box, button
from tablerules.web.workbench import Workbench

_TOO_LONG = "\N{MIDLINE HORIZONTAL ELLIPSIS} under Files"
_LIGHT_THE_FOCUSED_ROW = "(e) => e.rowIndex == null || e.api.getDisplayedRowAtIndex(e.rowIndex)?.setSelected(true)"
_OPEN_THE_LIST = """(e) => e.event?.type == 'dblclick' && setTimeout(() => document
    .querySelector('.ag-cell-inline-editing .ag-picker-field-wrapper')
    ?.dispatchEvent(new MouseEvent('mousedown', {bubbles: true, cancelable: true})))"""
_UNDO_KEYS = """(e) => {
    const key = e.key.toLowerCase();
    if ((e.ctrlKey || e.metaKey) && 'zy'.includes(key) && !e.target.matches('input')) emit(key == 'z' && !e.shiftKey);
}"""


class ComponentGrid:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.table: ComponentTable | None = None
        self.grid: ui.aggrid | None = None
        self._kind = ""
        self._shape: object = None
        self._drawn: list[dict[str, Any]] = []
        self._pending = 0
        with box("bar"):
            self.kinds = ui.select([], label="Kind", on_change=self._chosen).props("dense outlined options-dense")
            self.kinds.classes("kinds")
            button("Add row", "add", self._add)
            button("Duplicate row", "content_copy", self._duplicate)
            button("Delete row", "delete", self._delete)
            self.undo = button("Undo", "undo", partial(workbench.undo, back=True))
            self.redo = button("Redo", "redo", partial(workbench.undo, back=False))
            self.note = ui.label().classes("note")
        self.frame = box("sheet")
        self.frame.on("keydown", lambda key: attempt(lambda: workbench.undo(back=key.args)), js_handler=_UNDO_KEYS)

    def _chosen(self) -> None:
        if self.kinds.value and self.kinds.value != self._kind:
            self.workbench.kind = self.kinds.value
            self.draw()

    def draw(self) -> None:
        checked, history = self.workbench.checked, self.workbench.history
        self.undo.enabled, self.redo.enabled = bool(history.done), bool(history.undone)
        if checked is None or self._pending or not self.workbench.is_checked:
            return
        tables = component_tables(checked.edition, checked.source) if checked.source else {}
        kind = self.workbench.kind if self.workbench.kind in tables else next(iter(tables), "")
        self.table, self._kind = (table := tables.get(kind)), kind
        if ([*tables], kind or None) != (self.kinds.options, self.kinds.value):
            self.kinds.set_options([*tables], value=kind or None)
        empty = "This ruleset lists no components." if checked.source else "The files can't be read as they stand."
        self.note.text = _note(table, checked) if table else empty
        rows, shape = _rows(table, checked) if table else [], table and (kind, table.columns, table.choices)
        if shape != self._shape:
            self.frame.clear()
            self.grid = None if table is None else self._new_grid(table, rows)
        elif self.grid is not None and rows != self._drawn:  # This keeps the scrolling, the sorting and the focus.
            self.grid.run_grid_method("setGridOption", "rowData", rows)
        self._shape, self._drawn = shape, rows

    def _new_grid(self, table: ComponentTable, rows: list[dict[str, Any]]) -> ui.aggrid:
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
            "defaultColDef": {
                "cellDataType": False,
                "maxWidth": 460,
                "minWidth": 130,
                "filter": True,
                "cellClassRules": {":refused": "(cell) => cell.data.refused.includes(cell.colDef.field)"},
                ":editable": "(cell) => !cell.data.locked.includes(cell.colDef.field)",
                ":comparator": "(a, b) => (a ?? '').localeCompare(b ?? '', 'en', {numeric: true})",
            },
            ":getRowId": "(row) => String(row.data.row)",
            ":onCellEditingStarted": _OPEN_THE_LIST,
            ":onCellFocused": _LIGHT_THE_FOCUSED_ROW,
            "rowSelection": {"mode": "singleRow", "checkboxes": False},
            "autoSizeStrategy": {"type": "fitCellContents"},
            "stopEditingWhenCellsLoseFocus": True,
            "suppressColumnVirtualisation": True,
            "rowHeight": 30,
            "headerHeight": 36,
        }
        with self.frame:
            grid = ui.aggrid(options, auto_size_columns=False)
        return grid.on("cellValueChanged", self._edited, args=["rowId", "colId", "newValue"])

    async def _edited(self, event: events.GenericEventArguments) -> None:
        if self.table is None:
            return
        row, field = int(event.args["rowId"]), event.args["colId"]
        column, value = self.table.columns[int(field[1:])], str(event.args.get("newValue") or "").strip()
        if value != self.table.rows[row].get(column, ""):
            self._drawn[row][field] = value  # So that a refused edit is drawn over.
            await attempt(lambda: self._change(row, lambda item: item.set(column, value), {column: value}))

    async def _change(self, row: int, change: Callable[[GridRow], Edit], typed: dict[str, str] | None = None) -> None:
        """Cells can be typed faster than they are checked, so the table takes in what is `typed` at once."""
        assert self.table is not None
        kind, shown = self._kind, dict(self.table.rows[row])
        self.table.rows[row] |= typed or {}
        self._pending += 1
        try:
            await self.workbench.edit(lambda edition: change(GridRow(edition, kind, row, shown)), undoable=True)
        finally:
            self._pending -= 1
            self.draw()

    async def _lit_row(self, *, or_last: bool = False) -> int:
        """Asks the browser, once the grid there shows the files as they are."""
        await self.workbench.settled()
        await self.workbench.check()
        if self.grid is None or self.table is None:
            raise Declined("Write a kind of component under Files.")
        lit = await self.grid.run_grid_method("getSelectedRows", timeout=30)
        if not lit and not or_last:
            raise Declined("Click a row first.")
        return int(lit[0]["row"]) if lit else len(self.table.rows) - 1

    async def _add(self) -> None:
        if (row := await self._lit_row(or_last=True)) < 0:
            await self.workbench.edit(partial(first_row, kind=self._kind), undoable=True)
        else:
            await self._insert(row, GridRow.add_below)

    async def _duplicate(self) -> None:
        await self._insert(await self._lit_row(), GridRow.duplicate)

    async def _insert(self, above: int, change: Callable[[GridRow], Edit]) -> None:
        await self._change(above, change)
        await self.workbench.check()
        if self.grid is not None:
            self.grid.client.run_javascript(f"""{{
                const grid = getElement({self.grid.id}).api, index = grid.getRowNode("{above + 1}")?.rowIndex;
                if (index != null) {{ grid.ensureIndexVisible(index); grid.setFocusedCell(index, "c0"); }}
            }}""")

    async def _delete(self) -> None:
        await self._change(await self._lit_row(), GridRow.delete)


def _note(table: ComponentTable, checked: CheckedDraft) -> str:
    if not table.items:
        return "This kind has no items yet. Add row writes the first."
    cells = (node for item in table.items for node in (item, *item.entries.values()))
    files = list(dict.fromkeys(checked.edition.name_of(file) for file in dict.fromkeys(n.position.file for n in cells)))
    if not any(map(is_text, files)):
        return f"These come from {', '.join(files)}. Change them in your spreadsheet program."
    return f"Double-click a cell to change it where it is written: {', '.join(files)}"


def _rows(table: ComponentTable, checked: CheckedDraft) -> list[dict[str, Any]]:
    """The fields are numbered, so that no name from a ruleset means anything to the grid."""
    fields = {name: f"c{index}" for index, name in enumerate(table.columns)}
    folder, rows = checked.edition.game.parent, []
    errors = {
        (str(folder / found.position.file), found.position.line, found.position.column)
        for found in checked.diagnostics
        if found.severity == "error"
    }
    for number, (row, item) in enumerate(zip(table.rows, table.items, strict=True)):
        cells = {field: row.get(name, "") for name, field in fields.items()}
        locked = [field for field, text in cells.items() if text is None]
        places = {fields[bare(key)]: cell.position for key, cell in item.entries.items()}
        refused = [field for field, at in places.items() if (at.file, at.line, at.column) in errors]
        rows.append({**cells, **dict.fromkeys(locked, _TOO_LONG), "row": number, "locked": locked, "refused": refused})
    return rows
