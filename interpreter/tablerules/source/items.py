"""Gives each component kind its items as one list of mappings, reading the CSV and YAML files that it names."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tablerules.source import limits
from tablerules.source.csv_reader import read_table
from tablerules.source.diagnostics import Refused, nearest
from tablerules.source.files import Files, inside
from tablerules.source.nodes import bare, child, drop, listed, put, text_of, whole_number
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml_among

_ITEM_COLUMNS = {"name": "text", "id": "text", "text": "text", "count": "int", "starts_in": "text"}
_BOARD_COLUMNS = {
    "grid": {"row": "int", "column": "int"},
    "hex": {"q": "int", "r": "int"},
    "edges": {"ends": "list of spaces"},
    "graph": {"links": "list of ids", "x": "int", "y": "int"},
}
_EMPTY_BY_DEFAULT = re.compile(r"(optional|list)\s|(amount|cost|text|steps)$")
_TRUTHS = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
_LIKE_A_NUMBER = re.compile(r"[-+\u2212]?[.,]?[0-9][0-9.,' ]*(?:[eE][-+]?[0-9]+|%)?|[0-9]+[-/][0-9]+[-/][0-9]+.*")
_NAMES = re.compile(r"[-\w]+(?:\s*[,;]\s*[-\w]+)+")


def read_items(files: Files, tree: Mapping, folder: Path) -> int:
    """Replaces each file name under `components.KIND.items` by its items, and counts all items.

    The files must lie inside `folder`.
    """
    count = 0
    for kind in _kinds(tree):
        written = kind.get("items")
        if written is None or isinstance(written, Broken):
            continue
        items: list[Node] = []
        for entry in listed(written):
            items += _read(files, kind, entry, folder) if isinstance(entry, Scalar) and entry.text else [entry]
        kind.entries["items"] = Sequence(items, written.position)
        count += len(items)
    return count


def settle_items(files: Files, tree: Mapping) -> None:
    """Leaves out empty cells, and spells numbers and truth values as the rules language does."""
    for kind in _kinds(tree):
        if "items" not in kind.entries:
            put(kind, Scalar("items", kind.position), Sequence([], kind.position))
        types = _column_types(kind)
        for item in listed(kind.get("items")):
            if isinstance(item, Mapping):
                for key, cell in item.pairs():
                    if isinstance(cell, Scalar) and not cell.text:
                        drop(item, key.text)
                    elif isinstance(cell, Scalar):
                        item.entries[key.text] = _settled(files, key.text, types.get(bare(key.text), ""), cell)


def _kinds(tree: Mapping) -> list[Mapping]:
    components = tree.get("components")
    kinds = components.entries.values() if isinstance(components, Mapping) else ()
    return [kind for kind in kinds if isinstance(kind, Mapping)]


def _fields(kind: Mapping) -> dict[str, Node]:
    fields = kind.get("fields")
    return {bare(key): field for key, field in fields.entries.items()} if isinstance(fields, Mapping) else {}


def must_be_given(field: Node) -> bool:
    """Whether no item may leave out this declared field."""
    type = text_of(child(field, "type") or field)
    return bool(type) and not child(field, "default") and not _EMPTY_BY_DEFAULT.match(type)


def _column_types(kind: Mapping) -> dict[str, str]:
    declared = {name: text_of(child(field, "type") or field) for name, field in _fields(kind).items()}
    return {**_ITEM_COLUMNS, **_BOARD_COLUMNS.get(text_of(child(kind, "board", "shape")), {}), **declared}


def _read(files: Files, kind: Mapping, name: Scalar, folder: Path) -> list[Node]:
    try:
        path = inside(folder, name)
        if files.exhausted:
            return [Broken(name.position)]
        if path.suffix.lower() in (".csv", ".tsv", ".txt"):
            return _read_csv(files, kind, path, name)
        if path.suffix.lower() not in (".yaml", ".yml"):
            message = f"`{name.text}` is not the name of a CSV or YAML file"
            help = f"name a .csv or .yaml file; one item is written `{{name: {name.text}}}`"
            raise Refused(name.position, "wrong-shape", message, help)
        items = read_yaml_among(files, path, name.position) or Broken(name.position)
        if isinstance(items, Broken):
            return [items]
        if not isinstance(items, Sequence):
            raise Refused(items.position, "wrong-shape", "a file of items must be a list", "start each item with `- `")
        return [_not_a_file(files, item) for item in items.items]
    except Refused as refusal:
        files.report.add(refusal.diagnostic)
        return [Broken(name.position)]


def _not_a_file(files: Files, item: Node) -> Node:
    if not isinstance(item, Scalar):
        return item
    files.report.error(item.position, "wrong-shape", "an item must be a mapping", f"write `{{name: {item.text}}}`")
    return Broken(item.position)


def _read_csv(files: Files, kind: Mapping, path: Path, name: Scalar) -> list[Node]:
    text = files.text(path, name.position)
    fields = kind.get("fields")
    if not isinstance(fields, Mapping | None) or (fields is None and nearest("fields", kind.keys)):
        return [Broken(name.position)]  # The fault in `fields` is reported there, and not again for every column.
    types = _column_types(kind)
    header, items = read_table(files, str(path), text, types)
    missing = [
        field for field, declared in _fields(kind).items() if field not in header.keys and must_be_given(declared)
    ]
    if missing:
        message = f"the header, in row {header.position.line}, has no column `{'`, `'.join(missing)}`"
        raise Refused(header.position, "csv-column", message, "add the column, or give the field a `default`")
    for item in items:
        if isinstance(item, Mapping):
            for key, cell in item.entries.items():
                if isinstance(cell, Scalar):
                    item.entries[key] = spread = _spread(types[key], cell)
                    files.values += len(listed(spread)) - 1
                    if files.values > limits.VALUES:
                        raise files.too_many_values(cell.position)
    return items


def _spread(type: str, cell: Scalar) -> Node:
    """A CSV cell holds a list as `a, b` or `a; b`, and steps as one to a line."""
    if type == "steps" and "\n" in cell.text:
        parts = re.finditer(r"(?m)^[ \t]*(?:- +)?(\S.*)", cell.text)
    elif type.startswith("list ") and (_NAMES.fullmatch(cell.text) or (type == "list of ids" and cell.text[0] != "[")):
        parts = re.finditer(r"([-\w]+)", cell.text)
    else:
        return cell
    return Sequence([Scalar(part[1], cell.at(part.start(1), len(part[1]))) for part in parts], cell.position)


def _settled(files: Files, column: str, type: str, cell: Scalar) -> Node:
    type = type.removeprefix("optional ")
    if type == "bool":
        return replace(cell, text=_TRUTHS.get(cell.text.lower(), cell.text))
    if type != "int":
        return cell
    if whole := whole_number(cell.text):
        return cell if whole == cell.text else Scalar(whole, cell.position)
    if _LIKE_A_NUMBER.fullmatch(cell.text):
        message = f"`{column}` must be a whole number, not `{cell.text}`"
        if not cell.position.file.lower().endswith((".yaml", ".yml")):
            message = f"in row {cell.position.line}, column {message}"
        files.report.error(cell.position, "bad-value", message, "write digits alone, with no point, comma or space")
        return Broken(cell.position)
    return cell
