"""The edits that the settings form and the component grid make, and the variant that holds a draft's edits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from tablerules.source.editing import retype
from tablerules.source.editing.draft import Draft, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.overlay import rules_in, variant_between, yaml_text
from tablerules.source.nodes import bare, child, listed, text_of
from tablerules.source.ruleset import Source
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence

Edit = tuple[str, str]  # A file's name, and its new text.

_FIRST_COLUMNS = ("name", "id", "count")


@dataclass(frozen=True)
class ComponentTable:
    """`rows` holds None for a cell that is more than one line or a list of words."""

    columns: list[str]
    rows: list[dict[str, str | None]]
    items: list[Mapping]


def component_tables(source: Source) -> dict[str, ComponentTable]:
    """By kind, for the kinds that list their items."""
    kinds, tables = source.tree.get("components"), {}
    for name, kind in kinds.entries.items() if isinstance(kinds, Mapping) else ():
        items = [item for item in listed(child(kind, "items")) if isinstance(item, Mapping)]
        fields = child(kind, "fields")
        used = [bare(key) for item in items for key in item.keys]
        declared = [bare(key) for key in fields.keys] if isinstance(fields, Mapping) else []
        first = [key for key in _FIRST_COLUMNS if key in used or key != "id"]
        rows = [{bare(key): _cell(value) for key, value in item.entries.items()} for item in items]
        if items:
            tables[name] = ComponentTable(list(dict.fromkeys([*first, *declared, *used])), rows, items)
    return tables


def _cell(node: Node) -> str | None:
    if isinstance(node, Sequence) and all(
        text_of(item).isidentifier() or text_of(item).isdecimal() for item in node.items
    ):
        return f"[{', '.join(map(text_of, node.items))}]"
    return node.text if isinstance(node, Scalar) and "\n" not in node.text else None


class Editor:
    """Works out edits to one edition, from where its tree says that each value is written."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.edition = draft.edited
        self.texts = {name: draft.text(name) for name in draft.edits}

    def _source(self) -> Source:
        source = self.edition.source()
        if source is None:
            raise Declined("The files can't be read as they stand. Mend the errors under Files first.")
        return source

    def _file(self, position: Position) -> tuple[str, str]:
        name = self.edition.name_of(position.file)
        if name not in self.edition.files:
            raise Declined(f"That is written in {Path(name).name}, which is outside the ruleset's folder.")
        return name, self.texts[name] if name in self.texts else self.draft.text(name)

    def setting(self, name: str, value: str) -> Edit:
        declared = child(self._source().tree, "settings", name)
        written = child(declared, "default") or declared
        if not isinstance(written, Scalar):
            raise Declined(f"The files no longer give `{name}` a value.")
        file, text = self._file(written.position)
        return file, retype.set_value(text, written.position, value)

    def cell(self, kind: str, row: int, shown: dict[str, str | None], column: str, value: str) -> Edit:
        table, item = self._item(kind, row, shown)
        key = next((key for key in item.keys if bare(key) == column), column)
        file, text = self._file(item.position)
        cell = item.get(key)
        if cell is not None and cell.position.file != item.position.file:  # A variant has set it.
            file, text = self._file(cell.position)
            return file, retype.set_value(text, cell.position, value)
        return file, retype.set_cell(text, item.position, table.columns, key, value)

    def repeat(self, kind: str, row: int, shown: dict[str, str | None], times: int) -> Edit:
        table, item = self._item(kind, row, shown)
        if not times and sum(other.position.file == item.position.file for other in table.items) == 1:
            raise Declined("That is the last item in its file. Remove it under Files.")
        file, text = self._file(item.position)
        return file, retype.repeat_row(text, item.position, table.columns, times)

    def _item(self, kind: str, row: int, shown: dict[str, str | None]) -> tuple[ComponentTable, Mapping]:
        """`shown` is the row as the grid had it, which must still be the one in the files."""
        table = component_tables(self._source()).get(kind)
        if table is None or row >= len(table.rows) or table.rows[row].get("name") != shown.get("name"):
            raise Declined("The table has changed in the meantime. Try again.")
        return table, table.items[row]


def as_variant(saved: Edition, edited: Edition, title: str, file: str) -> tuple[str, set[str]]:
    """The text of a variant that makes `saved` into `edited`, and the names of the files whose edits it holds."""
    before, after = saved.source(), edited.source()
    if before is None or after is None:
        which = "saved rules" if before is None else "edits"
        raise Declined(f"The {which} have errors, so no variant can be made from them.")
    head = {"format": 1, "name": title}
    if saved.variants:
        head["extends"] = [Path(variant).stem for variant in saved.variants]
    for fine in (True, False):
        keys = variant_between(before.tree, after.tree, fine=fine)
        if not keys:
            raise Declined("No rule differs from the saved ones, so there is nothing to put in a variant.")
        text = yaml_text(head | keys)
        result = replace(saved, files={**saved.files, file: text.encode()}, variants=(file,)).source()
        if result is not None and rules_in(result.tree) == rules_in(after.tree):
            return text, {edited.name_of(path) for path in after.files}
    raise Declined("These edits can't be written as a variant. Save them in the ruleset's own files instead.")
