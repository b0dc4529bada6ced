"""Reads YAML into a tree with positions.

The tree is built from the parser's events, with no recursion, so that limits apply as the file is read. No scalar is
given a type: `no`, `0476` and `null` stay as typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from tablerules.source import limits, yaml_events, yaml_slips
from tablerules.source.diagnostics import Refused, Report, suggest
from tablerules.source.files import CONTROL, Files, control_character
from tablerules.source.nodes import clone, depth, put, weight
from tablerules.source.provider import DISK, Provider
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

_UNESCAPED = {
    '"': re.compile(r"\\(?:x..|u.{4}|U.{8}|.|$)|([^\\]+)"),
    "'": re.compile(r"''|([^']+)"),
}
_WHOLE = re.compile(r"(.+)")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s*)*")


class _Parsed(NamedTuple):
    text: str
    tree: Node
    values: int


_SOUND: dict[str, _Parsed] = {}  # The last faultless reading of each file. An edit changes only one of them.


def read_yaml(path: Path, report: Report, within: Path | None = None, provider: Provider = DISK) -> Node | None:
    """The tree of one file, or None if it cannot be read. Faults go to `report`.

    Give `within` for a file found in someone else's folder: a link that leads out of it is then refused.
    """
    return read_yaml_among(Files(report, provider), path, within=within)


def read_yaml_among(
    files: Files, path: Path, named_at: Position | None = None, within: Path | None = None
) -> Node | None:
    """As `read_yaml`, for one of several files that share the limits."""
    try:
        if within is not None and files.provider.leads_out(path, within):
            message = f"`{path.name}` is a link to a file outside the folder `{within}`"
            raise Refused(Position(str(path), length=0), "outside-folder", message, "put the file itself there")
        tree = _parse(files, str(path), files.text(path, named_at))
        return None if isinstance(tree, Broken) else tree
    except Refused as refusal:
        files.report.add(refusal.diagnostic)
        return None


def _parse(files: Files, file: str, text: str) -> Node:
    spent = files.values
    earlier = _SOUND.get(file)
    if earlier is not None and earlier.text == text and spent + earlier.values <= limits.VALUES:
        files.values += earlier.values
        return clone(earlier.tree)

    def build(events: Iterator[Any]) -> Node:
        files.values = spent
        builder = _Builder(files, file, text)
        tree = builder.build(events)
        if not builder.found and not builder.cut_texts:
            if len(_SOUND) >= limits.FILES:
                _SOUND.clear()
            _SOUND[file] = _Parsed(text, clone(tree), files.values - spent)
        return tree

    try:
        return yaml_events.parse(text, build)
    except yaml_events.NotYaml as refusal:
        raise yaml_slips.syntax_error(file, [*text.split("\n"), ""], refusal.__cause__) from None


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not been reached."""

    node: Sequence | Mapping
    flow: bool
    anchor: str | None
    under: str  # the nearest key above it
    key: Node | None = None  # a key that waits for its value
    merges: Node | None = None
    broken: bool = False


class _Builder:
    def __init__(self, files: Files, file: str, text: str) -> None:
        self.files, self.file = files, file
        self.lines = [*text.split("\n"), ""]
        self.found: list[Refused] = []
        self.cut_texts: list[Refused] = []
        self.anchors: dict[str, Node] = {}
        self.documents = Sequence([], Position(file))
        self.stack = [_Open(self.documents, False, None, "")]

    def build(self, events: Iterator[Any]) -> Node:
        files, stack = self.files, self.stack
        for event in events:
            kind = type(event).__name__
            if kind == "ScalarEvent":
                node = self._scalar(event, stack[-1])
                self._place(node, event.anchor)
            elif kind in ("MappingStartEvent", "SequenceStartEvent"):
                self._open(event, kind == "MappingStartEvent")
            elif kind in ("MappingEndEvent", "SequenceEndEvent"):
                self._close(stack.pop())
            elif kind == "AliasEvent":
                self._place(self._alias(event), None)
            if files.values > limits.VALUES:
                raise files.too_many_values(self._at(event.start_mark))
            if len(self.found) >= limits.ERRORS:
                self._report()
                files.report.give_up(self._at(event.start_mark))
                return Broken(self.documents.position)
        self._report()
        documents = [node for node in self.documents.items if not isinstance(node, Scalar) or node.text]
        if not documents:
            raise Refused(Position(self.file), "empty-file", "the file is empty", "write its contents, or delete it")
        if len(documents) > 1:
            message = "a second YAML document starts here"
            raise Refused(documents[1].position, "yaml-syntax", message, "delete the `---` or `...` line above")
        return documents[0]

    def _report(self) -> None:
        for slip in self.found:
            self.files.report.add(slip.diagnostic)
        for slip in self.cut_texts:
            self.files.report.add(replace(slip.diagnostic, severity="warning"))

    def _at(self, mark: Any, length: int = 1) -> Position:
        return Position(self.file, mark.line + 1, mark.column + 1, length)

    def _fail(self, slip: Refused) -> Broken:
        self.found.append(slip)
        return Broken(slip.diagnostic.position)

    def _scalar(self, event: Any, parent: _Open) -> Node:
        text, start, end = event.value, event.start_mark, event.end_mark
        size = len(text)
        self.files.values += 1 + size // limits.CHARACTERS_A_VALUE + (end.line - start.line)
        if size > limits.VALUE_CHARACTERS:
            message = f"this value is over {limits.VALUE_CHARACTERS:,} characters long"
            raise Refused(self._at(start), "too-large", message, "split it into definitions, or shorten it")
        if parent.broken:
            return Broken(self._at(start))
        if event.tag is not None:
            return self._fail(yaml_slips.tag(self._at(start), self.lines[start.line]))
        # A scalar as long as its span, less any quotes, has no escape, fold or anchor.
        if not event.style and start.line == end.line and end.column - start.column == size:
            scalar = Scalar(text, Position(self.file, start.line + 1, start.column + 1, size or 1))
        elif event.style in _UNESCAPED and start.line == end.line and end.column - start.column == size + 2:
            scalar = Scalar(text, Position(self.file, start.line + 1, start.column + 2, size or 1))
        else:
            scalar = self._aligned(event)
            if found := CONTROL.search(text):
                return self._fail(control_character(scalar.position, found.group()))
        if event.style:
            if not scalar.text and event.style in ">|":
                return self._fail(yaml_slips.empty_block(self._at(start), self.lines[start.line]))
            return scalar
        return self._plain(scalar, end, parent)

    def _plain(self, scalar: Scalar, end: Any, parent: _Open) -> Node:
        """Looks for the ways in which text without quotes is read as its author did not mean."""
        key = parent.key if isinstance(parent.key, Scalar) else None
        if parent.flow:
            line = self.lines[end.line]
            if slip := yaml_slips.in_brackets(scalar, key, line, end.column, parent.node):
                parent.broken = True
                return self._fail(slip)
        elif not scalar.text:
            if key is not None:
                scalar = Scalar("", key.position)
            if len(self.stack) > 1 and (slip := yaml_slips.empty(scalar, key, self.lines[scalar.position.line - 1])):
                return self._fail(slip)
        else:
            under = key.text if key else parent.under
            line = self.lines[end.line]
            if len(line) > end.column and (slip := yaml_slips.cut_text(scalar, under, line, end.line, end.column)):
                self.cut_texts.append(slip)
            if scalar.breaks and (slip := yaml_slips.merged_steps(scalar, under, key is None)):
                return self._fail(slip)
            if key and "{" in key.text and (slip := yaml_slips.split_braces(key, self.lines[key.position.line - 1])):
                parent.broken = True
                return self._fail(slip)
        return scalar

    def _aligned(self, event: Any) -> Scalar:
        """Finds where each run of a quoted, folded or anchored scalar's characters lies in the file."""
        start, end, style = event.start_mark, event.end_mark, event.style or ""
        text = event.value.strip() if style in (">", "|") else event.value
        pieces: list[tuple[int, int, int]] = []
        offset = 0
        for row in range(start.line + (style in (">", "|")), end.line + 1):
            line = self.lines[row]
            stop = end.column - (style in _UNESCAPED) if row == end.line else len(line)
            column = start.column if row == start.line else 0
            if row == start.line and (properties := _PROPERTIES.match(line, column, stop)):
                column = properties.end() + (style in _UNESCAPED)
            for run in _UNESCAPED.get(style, _WHOLE).finditer(line, column, stop):
                written = run.group(1) or ""
                words = written.strip()
                at = text.find(words, offset)
                if words and at >= 0:
                    pieces.append((at, row + 1, run.start() + written.index(words) + 1))
                    offset = at + len(words)
        if not pieces:
            return Scalar(text, self._at(start))
        at, row, column = pieces[0]
        length = pieces[1][0] - 1 if len(pieces) > 1 else len(text)
        return Scalar(text, Position(self.file, row, max(column - at, 1), max(length, 1)), tuple(pieces[1:]))

    def _open(self, event: Any, is_mapping: bool) -> None:
        position, parent = self._at(event.start_mark), self.stack[-1]
        if len(self.stack) > limits.NESTING:
            raise yaml_slips.too_deep(position)
        self.files.values += 1
        node = Mapping(position) if is_mapping else Sequence([], position)
        under = parent.key.text if isinstance(parent.key, Scalar) else parent.under
        opened = _Open(node, bool(event.flow_style), event.anchor, under, broken=parent.broken)
        if event.tag is not None and not opened.broken:
            opened.broken = True
            self._fail(yaml_slips.tag(position, self.lines[position.line - 1]))
        self.stack.append(opened)

    def _close(self, closed: _Open) -> None:
        node = closed.node
        if isinstance(node, Mapping):
            if node.keys and not closed.flow:
                node.position = next(iter(node.keys.values())).position
            if closed.merges is not None:
                self._merge(node, closed.merges)
        self._place(Broken(node.position) if closed.broken else node, closed.anchor)

    def _merge(self, node: Mapping, merges: Node) -> None:
        own = node.pairs()
        node.entries, node.keys = {}, {}
        for merged in merges.items if isinstance(merges, Sequence) else [merges]:
            if isinstance(merged, Mapping):
                for key, value in merged.pairs():
                    if key.text not in node.entries:
                        put(node, key, value)
            elif not isinstance(merged, Broken):
                help = "write `<<: *name`, where `&name` marks a mapping"
                self._fail(Refused(node.position, "yaml-alias", "`<<` can only merge mappings", help))
        for key, value in own:
            put(node, key, value)

    def _alias(self, event: Any) -> Node:
        name = event.anchor
        position = self._at(event.start_mark, len(name) + 1)
        if name not in self.anchors:
            help = suggest(name, self.anchors, "if the `*` is part of a text, put the text in quotes")
            return self._fail(Refused(position, "yaml-alias", f"no finished `&{name}` comes before this alias", help))
        node = self.anchors[name]
        self.files.values += weight(node)
        if self.files.values > limits.VALUES:
            raise self.files.too_many_values(position)
        if len(self.stack) - 1 + depth(node) > limits.NESTING:
            raise yaml_slips.too_deep(position)
        return clone(node)

    def _place(self, node: Node, anchor: str | None) -> None:
        if anchor is not None:
            self.anchors[anchor] = node
        parent = self.stack[-1]
        holder, key = parent.node, parent.key
        if isinstance(holder, Sequence):
            holder.items.append(node)
            return
        if key is None:
            parent.key = node
            return
        parent.key = None
        if not isinstance(key, Scalar):
            if not isinstance(key, Broken) and not parent.broken:
                message = "a key must be plain text, not a list or a mapping"
                self._fail(Refused(key.position, "needs-quotes", message, "put the whole text in quotes"))
            parent.broken = True
        elif key.text in holder.keys:
            self._fail(yaml_slips.duplicate_key(key, holder.keys[key.text]))
        elif key.text != "<<":
            holder.entries[key.text] = node
            holder.keys[key.text] = key
        elif parent.merges is None:
            parent.merges = node
        else:
            self._fail(Refused(key.position, "duplicate-key", "`<<` is given twice", "write `<<: [*first, *second]`"))
