"""Changes one value or one row in a file's text, and leaves every other character as it is.

The file is parsed only to learn where the value starts and ends, and the new text is spliced in there. So comments,
spacing and the order of keys all survive.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import events, nodes

from tablerules.source import yaml_events
from tablerules.source.editing.folder import Declined
from tablerules.source.file_names import is_yaml
from tablerules.source.tables.columns import Columns
from tablerules.source.tables.csv_reader import find_delimiter, rows_and_spans
from tablerules.source.tree import Position

_PLAIN = re.compile(r"-?\w(?:[\w .()+*/'<>=-]*[\w.()'])?")  # Safe without quotes, even between braces.
_IN_THE_TEXT = "This is written in a way that only the text editor can change. Open it under Files."


def set_value(text: str, at: Position, value: str) -> str:
    """Replaces the YAML scalar at a position."""
    found = [node for node in _nodes(text) if isinstance(node, nodes.ScalarNode) and _covers(node, at)]
    if not found:
        raise Declined(_IN_THE_TEXT)
    return _replaced(text, found[-1], value)


def set_cell(text: str, item: Position, columns: Columns, column: str, value: str) -> str:
    """Gives a field of the item at a position a value. `columns` are all that its kind has."""
    if not is_yaml(item.file):
        return _set_in_table(text, item, columns, column, value)
    node = _item(text, item)
    for key, old in node.value:
        if key.value == column:
            if isinstance(old, nodes.MappingNode) or _span(text, old)[0] < _span(text, key)[0]:  # The last is an alias.
                raise Declined(_IN_THE_TEXT)
            return _replaced(text, old, value)
    entry = f"{column}: {_written(value)}"
    if node.flow_style:
        end = len(text[: _span(text, node)[1] - 1].rstrip())
        return f"{text[:end]}{'' if text[end - 1] in ',{' else ','} {entry}{text[end:]}"
    end = _line_end(text, _last_character(text, node))
    return f"{text[:end]}\n{' ' * node.value[0][0].start_mark.column}{entry}{text[end:]}"


def repeat_row(text: str, item: Position, columns: Columns, times: int) -> str:
    """Writes the item at a position twice, or not at all."""
    lines = text.removesuffix("\n").split("\n")
    first = item.line - 1
    if not is_yaml(item.file):
        last = text.count("\n", 0, _Table(text, item, columns).cells[-1][1]) + 1
    else:
        node = _item(text, item)
        alone = not node.flow_style or re.fullmatch(r"\s*(#.*)?", lines[node.end_mark.line][node.end_mark.column :])
        if lines[first][: node.start_mark.column].strip() != "-" or not alone:
            raise Declined(_IN_THE_TEXT)
        last = text.count("\n", 0, _last_character(text, node)) + 1
    return "\n".join([*lines[:first], *lines[first:last] * times, *lines[last:]]) + "\n"


def file_of_items(text: str, kind: Position) -> str:
    """The first file that the kind at a position names under `items`, if any."""
    items = next((value for key, value in _item(text, kind).value if key.value == "items"), None)
    entries = items.value if isinstance(items, nodes.SequenceNode) else [items]
    return next((str(entry.value) for entry in entries if isinstance(entry, nodes.ScalarNode)), "")


def with_only_item(text: str, kind: Position, cells: dict[str, str]) -> str:
    """Lists an item under the kind at a position, which has no `items` or an empty list."""
    node = _item(text, kind)
    if node.flow_style:
        raise Declined(_IN_THE_TEXT)
    margin = " " * node.value[0][0].start_mark.column
    if items := next((pair for pair in node.value if pair[0].value == "items"), None):
        colon = text.index(":", _span(text, items[0])[1]) + 1
        text = text[:colon] + text[max(colon, _span(text, items[1])[1]) :]
        end, key = _line_end(text, colon), ""
    else:
        end, key = _line_end(text, _last_character(text, node)), f"\n{margin}items:"
    return f"{text[:end]}{key}\n{margin}  - {_flow(cells)}{text[end:]}"


def with_only_row(text: str, file: str, columns: Columns, cells: dict[str, str]) -> str:
    """Writes an item in a file of items that has none: a table with just its header, or an empty list."""
    kept = re.sub(r"(?m)^ *\[ *\]", "", text).rstrip() if is_yaml(file) else text.rstrip("\r\n")
    if is_yaml(file):
        return f"{kept}\n- {_flow(cells)}\n".lstrip("\n")
    text = f"{kept or 'name'}\nnew\n"  # A blank line would not count as a row.
    at = Position(file, text.count("\n"))
    for column, value in cells.items():
        text = _set_in_table(text, at, columns, column, value)
    start, end = (table := _Table(text, at, columns)).cells[0]
    return text if table.fields[0] in cells else text[:start] + text[end:]


def _flow(cells: dict[str, str]) -> str:
    return "{" + ", ".join(f"{column}: {_written(value)}" for column, value in cells.items()) + "}"


# Tables


class _Table:
    """Where the header's cells are written, and those of one item."""

    def __init__(self, text: str, item: Position, columns: Columns) -> None:
        self.delimiter = find_delimiter(item.file, text, columns)
        rows = [*rows_and_spans(item.file, text, self.delimiter)]
        header = columns.find_header(row for row, _ in rows)[1]
        titles, self.titles = rows[header.index if header else 0]
        self.fields: list[str | None] = header.fields if header else [None for _ in titles]
        self.cells = next(spans for row, spans in rows if row[0].position.line == item.line)

    def written(self, value: str) -> str:
        needs_quotes = any(mark in value for mark in (self.delimiter, '"', "\n"))
        return '"' + value.replace('"', '""') + '"' if needs_quotes else value


def _set_in_table(text: str, item: Position, columns: Columns, column: str, value: str) -> str:
    table = _Table(text, item, columns)
    index = table.fields.index(column) if column in table.fields else len(table.fields)
    lacking = max(index + 1 - len(table.cells), 0)
    start, end = (table.cells[-1][1],) * 2 if lacking else table.cells[index]
    text = text[:start] + table.delimiter * lacking + table.written(value) + text[end:]
    if column not in table.fields:
        end = table.titles[-1][1]
        text = text[:end] + table.delimiter + table.written(columns.title_for(column)) + text[end:]
    return text


# YAML


def _nodes(text: str) -> list[nodes.Node]:
    try:
        return yaml_events.parse(text, _composed)
    except yaml_events.NotYaml:
        raise Declined(_IN_THE_TEXT) from None


def _composed(stream: Iterator[Any]) -> list[nodes.Node]:
    """Every node but the keys, in order. An alias gives the node that it stands for."""
    found: list[nodes.Node] = []
    anchors: dict[str, nodes.Node] = {}
    open_nodes: list[Any] = [nodes.SequenceNode(None, [])]
    for event in stream:
        node: Any = None
        if isinstance(event, events.CollectionEndEvent):
            closed = open_nodes.pop()
            closed.end_mark = event.end_mark
            if isinstance(closed, nodes.MappingNode):
                closed.value = list(zip(closed.value[::2], closed.value[1::2], strict=True))
        elif isinstance(event, events.AliasEvent):
            open_nodes[-1].value.append(anchors.get(event.anchor))
        elif isinstance(event, events.ScalarEvent):
            node = nodes.ScalarNode(None, event.value, event.start_mark, event.end_mark)
        elif isinstance(event, events.CollectionStartEvent):
            shape = nodes.MappingNode if isinstance(event, events.MappingStartEvent) else nodes.SequenceNode
            node = shape(None, [], event.start_mark, flow_style=event.flow_style)
        if node is not None:
            holder = open_nodes[-1]
            if isinstance(holder, nodes.SequenceNode) or len(holder.value) % 2:
                found.append(node)
            holder.value.append(node)
            anchors[event.anchor] = node
            if isinstance(node, nodes.CollectionNode):
                open_nodes.append(node)
    return found


def _item(text: str, at: Position) -> nodes.MappingNode:
    for node in _nodes(text):
        if isinstance(node, nodes.MappingNode) and _start(node) == (at.line, at.column) and node.value:
            return node
    raise Declined(_IN_THE_TEXT)


def _start(node: nodes.Node) -> tuple[int, int]:
    return node.start_mark.line + 1, node.start_mark.column + 1


def _covers(node: nodes.Node, at: Position) -> bool:
    return _start(node) <= (at.line, at.column) <= (node.end_mark.line + 1, node.end_mark.column + 1)


def _span(text: str, node: nodes.Node) -> tuple[int, int]:
    """Without the blank lines that a block scalar takes in."""
    lines = text.split("\n")
    start, end = (
        sum(map(len, lines[: mark.line])) + mark.line + mark.column for mark in (node.start_mark, node.end_mark)
    )
    return start, start + len(text[start:end].rstrip())


def _last_character(text: str, node: nodes.Node) -> int:
    """A block collection's own end lies beyond the comments that follow it."""
    if not isinstance(node, nodes.CollectionNode) or node.flow_style:
        return _span(text, node)[1] - 1
    parts = node.value[-1] if isinstance(node, nodes.MappingNode) else node.value[-1:]
    return max(_last_character(text, part) for part in parts)


def _line_end(text: str, offset: int) -> int:
    return (text + "\n").index("\n", offset)


def _replaced(text: str, node: nodes.Node, value: str) -> str:
    start, end = _span(text, node)
    if anchor := re.match(r"&\S+\s+", text[start:end]):
        start += anchor.end()
    is_list = isinstance(node, nodes.SequenceNode)
    if isinstance(node, nodes.SequenceNode) and not node.flow_style:
        raise Declined(_IN_THE_TEXT)
    written = value if is_list and re.fullmatch(r"\[[\w ,-]*\]", value) else _written(value)
    return f"{text[:start]}{' ' if start == end else ''}{written}{text[end:]}"


def _written(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
