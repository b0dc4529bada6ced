// The browser's side of the component grid (components.py). A page has at most one grid.
// Every message to the server holds the row as the user saw it, so that an edit can't land on another item.
window.gridHelp = {
  id: null, // Of the grid's element.
  waiting: null, // Rows that came while a cell was open.

  get api() {
    const api = this.id !== null && getElement(this.id)?.api;
    return api && !api.isDestroyed() ? api : null;
  },

  seen(data) {
    const { kind, columns } = this.api.getGridOption("context");
    const cell = (field) => (data.locked.includes(field) ? null : data[field]);
    return { kind, number: data.number, cells: Object.fromEntries(columns.map((name, at) => [name, cell(`c${at}`)])) };
  },

  // A row that the filter hides is never the lit one.
  lit() {
    const node = this.api?.getSelectedNodes().find((one) => one.displayed);
    return node ? this.seen(node.data) : null;
  },

  // This is the grid's `valueSetter`, which unlike its events is called the moment that a cell closes.
  typed({ data, colDef, newValue }) {
    const value = String(newValue ?? "").trim();
    if (value === data[colDef.field]) return false;
    getElement(this.id).$emit("typed", { ...this.seen(data), column: colDef.headerName, value });
    data[colDef.field] = value;
    this.waiting = null; // The server answers with newer rows.
    return true;
  },

  closeCell() {
    this.api?.stopEditing();
  },

  // The rows never change under an open cell.
  show(rows) {
    this.waiting = rows;
    if (!rows || !this.api || this.api.getEditingCells().length) return;
    this.waiting = null;
    this.api.setGridOption("rowData", rows);
  },

  // Goes to a new row, and drops the filter if that would hide it.
  reveal(key) {
    const node = this.api?.getRowNode(String(key));
    if (!node) return;
    if (!node.displayed) this.api.setFilterModel(null);
    this.api.ensureIndexVisible(node.rowIndex);
    this.api.setFocusedCell(node.rowIndex, "c0");
    node.setSelected(true);
  },

  // Numbers go by their value and before any words, which go by the alphabet.
  compare(first, second) {
    const [a, b] = [first, second].map((text) => (text?.trim() ? Number(text.replace("\u2212", "-")) : NaN));
    if (isNaN(a) && isNaN(b)) return (first ?? "").localeCompare(second ?? "", "en", { numeric: true });
    return isNaN(a) - isNaN(b) || a - b;
  },

  lightFocusedRow({ api, rowIndex }) {
    if (rowIndex != null) api.getDisplayedRowAtIndex(rowIndex)?.setSelected(true);
  },

  // A double click on a cell with a list of values opens the list too.
  openList({ event }) {
    if (event?.type !== "dblclick") return;
    const press = new MouseEvent("mousedown", { bubbles: true, cancelable: true });
    setTimeout(() => document.querySelector(".ag-cell-inline-editing .ag-picker-field-wrapper")?.dispatchEvent(press));
  },
};
