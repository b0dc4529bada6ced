"""Each kind of component as a grid. A change is an edit to the CSV or YAML file that lists the item."""

from __future__ import annotations

from typing import Any

from nicegui import events, ui

from tablerules.source.editing.editor import ComponentTable, component_tables
from tablerules.source.editing.folder import Declined
from tablerules.web.page.parts import attempt, box, button
from tablerules.web.workbench import Workbench

_TOO_LONG = "\N{MIDLINE HORIZONTAL ELLIPSIS} under Files"


class ComponentGrid:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.table: ComponentTable | None = None
        self.grid: ui.aggrid | None = None
        self._kind = ""
        self._row: int | None = None  # The one last clicked.
        self._pending = 0
        with box("bar"):
            self.kinds = ui.select([], label="Kind", on_change=self._chosen).props("dense outlined options-dense")
            self.kinds.classes("kinds")
            button("Duplicate row", "content_copy", lambda: self._repeat(2))
            button("Delete row", "delete", lambda: self._repeat(0))
            self.note = ui.label().classes("note")
        self.frame = box("sheet")

    def _chosen(self) -> None:
        if self.kinds.value and self.kinds.value != self._kind:
            self.workbench.kind = self.kinds.value
            self.draw()

    def draw(self) -> None:
        checked = self.workbench.checked
        if checked is None or self._pending or not self.workbench.is_checked:
            return
        tables = component_tables(checked.source) if checked.source else {}
        kind = self.workbench.kind if self.workbench.kind in tables else next(iter(tables), "")
        old, table, same_kind = self.table, tables.get(kind), kind == self._kind
        self.table, self._kind = table, kind
        if ([*tables], kind or None) != (self.kinds.options, self.kinds.value):
            self.kinds.set_options([*tables], value=kind or None)
        empty = "This ruleset lists no components." if checked.source else "The files can't be read as they stand."
        self.note.text = "Double-click a cell to change it." if table else empty
        if table is None or old is None or self.grid is None or not same_kind or old.columns != table.columns:
            self.frame.clear()
            self.grid, self._row = None if table is None else self._new_grid(table), None
        elif old.rows != table.rows:
            self._refill(table)

    def _new_grid(self, table: ComponentTable) -> ui.aggrid:
        columns = [
            {"field": f"c{index}", "headerName": name, "pinned": "left" if not index else None}
            for index, name in enumerate(table.columns)
        ]
        options = {
            "columnDefs": columns,
            "rowData": _rows(table),
            "defaultColDef": {
                "cellDataType": False,
                "maxWidth": 460,
                "minWidth": 90,
                "filter": True,
                ":editable": "(cell) => !cell.data.locked.includes(cell.colDef.field)",
                ":comparator": "(a, b) => (a ?? '').localeCompare(b ?? '', 'en', {numeric: true})",
            },
            ":getRowId": "(row) => String(row.data.row)",
            "rowSelection": {"mode": "singleRow", "checkboxes": False, "enableClickSelection": True},
            "autoSizeStrategy": {"type": "fitCellContents"},
            "stopEditingWhenCellsLoseFocus": True,
            "suppressColumnVirtualisation": True,
            "rowHeight": 30,
            "headerHeight": 36,
        }
        with self.frame:
            grid = ui.aggrid(options, auto_size_columns=False)
        grid.on("cellValueChanged", self._edited, args=["rowId", "colId", "newValue"])
        return grid.on("cellClicked", self._clicked, args=["rowId"])

    def _refill(self, table: ComponentTable) -> None:
        """Keeps the scrolling, the sorting and the focus."""
        if self.grid is not None:
            self.grid.run_grid_method("setGridOption", "rowData", _rows(table))

    def _clicked(self, event: events.GenericEventArguments) -> None:
        self._row = int(event.args["rowId"])

    async def _edited(self, event: events.GenericEventArguments) -> None:
        table, kind = self.table, self._kind
        if table is None:
            return
        row, column = int(event.args["rowId"]), table.columns[int(event.args["colId"][1:])]
        value, shown = str(event.args.get("newValue") or "").strip(), dict(table.rows[row])
        if value == shown.get(column, ""):
            return
        table.rows[row][column] = value
        self._pending += 1
        try:
            await attempt(lambda: self.workbench.edit(lambda editor: editor.cell(kind, row, shown, column, value)))
        finally:
            self._pending -= 1
        self.draw()

    async def _repeat(self, times: int) -> None:
        table, kind, row = self.table, self._kind, self._row
        if table is None or row is None or row >= len(table.rows):
            raise Declined("Click a row first.")
        await self.workbench.edit(lambda editor: editor.repeat(kind, row, table.rows[row], times))


def _rows(table: ComponentTable) -> list[dict[str, Any]]:
    """The fields are numbered, so that no name from a ruleset means anything to the grid."""
    rows = []
    for number, row in enumerate(table.rows):
        cells = {f"c{index}": row.get(name, "") for index, name in enumerate(table.columns)}
        locked = [field for field, text in cells.items() if text is None]
        rows.append({**cells, **dict.fromkeys(locked, _TOO_LONG), "row": number, "locked": locked})
    return rows
