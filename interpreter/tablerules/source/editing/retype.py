"""Changes one value or one row in a file's text, and leaves every other character as it is."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import events, nodes

from tablerules.source import yaml_events
from tablerules.source.csv_reader import read_table
from tablerules.source.diagnostics import Report
from tablerules.source.editing.folder import Declined
from tablerules.source.files import Files
from tablerules.source.nodes import text_of
from tablerules.source.tree import Mapping, Position

_PLAIN = re.compile(r"-?\w(?:[\w .()+*/'<>=-]*[\w.()'])?")  # Safe without quotes, even between braces.
_IN_THE_TEXT = "This is written in a way that only the text editor can change. Open it under Files."


def is_table(file: str) -> bool:
    return not file.lower().endswith((".yaml", ".yml"))


def set_value(text: str, at: Position, value: str) -> str:
    """Replaces the YAML scalar at a position."""
    found = [node for node in _nodes(text) if isinstance(node, nodes.ScalarNode) and _covers(node, at)]
    if not found:
        raise Declined(_IN_THE_TEXT)
    return _replaced(text, found[-1], value)


def set_cell(text: str, item: Position, columns: list[str], column: str, value: str) -> str:
    """Gives a field of the item at a position a value. `columns` are all that its kind has."""
    if is_table(item.file):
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


def repeat_row(text: str, item: Position, columns: list[str], times: int) -> str:
    """Writes the item at a position twice, or not at all."""
    lines = text.removesuffix("\n").split("\n")
    first = item.line - 1
    if is_table(item.file):
        last = first + _row(lines, first, _header(text, item, columns)[0])[1]
    else:
        node = _item(text, item)
        alone = not node.flow_style or re.fullmatch(r"\s*(#.*)?", lines[node.end_mark.line][node.end_mark.column :])
        if lines[first][: node.start_mark.column].strip() != "-" or not alone:
            raise Declined(_IN_THE_TEXT)
        last = text.count("\n", 0, _last_character(text, node)) + 1
    return "\n".join([*lines[:first], *lines[first:last] * times, *lines[last:]]) + "\n"


# Tables


def _header(text: str, item: Position, columns: list[str]) -> tuple[str, Mapping]:
    """The delimiter, and the title of each column."""
    header, _ = read_table(Files(Report()), item.file, text, columns)
    titles, lines = {text_of(title) for title in header.entries.values()}, text.split("\n")

    def matches(delimiter: str) -> int:
        return len(titles & {cell.strip() for cell in _row(lines, header.position.line - 1, delimiter)[0]})

    return max(",;\t|", key=matches), header


def _row(lines: list[str], first: int, delimiter: str) -> tuple[list[str], int]:
    """A row's cells, and how many lines it takes."""
    reader = csv.reader((line + "\n" for line in lines[first:]), delimiter=delimiter, skipinitialspace=True)
    return next(reader), reader.line_num


def _set_in_table(text: str, item: Position, columns: list[str], column: str, value: str) -> str:
    lines = text.split("\n")
    delimiter, header = _header(text, item, columns)
    titles, length = _row(lines, header.position.line - 1, delimiter)
    if column in header.keys:
        index = [title.strip() for title in titles].index(text_of(header.get(column)))
    else:
        index = len(titles)
        lines[header.position.line + length - 2] += delimiter + column
    cells, length = _row(lines, item.line - 1, delimiter)
    cells += [""] * (index + 1 - len(cells))
    cells[index] = value
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerow(cells)
    lines[item.line - 1 : item.line - 1 + length] = [written.getvalue().removesuffix("\n")]
    return "\n".join(lines)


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
    return f"{text[:start]}{' ' * (start == end)}{written}{text[end:]}"


def _written(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
