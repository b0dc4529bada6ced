"""Puts new words in the middle of YAML values and CSV cells, and adds whatever quoting they need there.

Only the words and the quotes change, so comments, spacing and line breaks stay as they are. Putting `Salt, fine` in
the place of `Salt` in `[Salt, Pepper]` gives `["Salt, fine", Pepper]`.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tablerules.source import yaml_events
from tablerules.source.tables.csv_reader import rows_and_spans

_UNSAFE_PLAIN = re.compile(r"""^(?:[][{}#&*!|>'"%@`,]|[-?:](?:\s|$))|:(?:\s|$)|\s#""")
_UNSAFE_BETWEEN_BRACKETS = re.compile(r"[][{},]")
_ANCHOR = re.compile(r"(?:&\S+\s+)?")


class Splice(NamedTuple):
    """`text` takes the place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class _Value(NamedTuple):
    """Where a value or a cell is written, with its quotes. `style` is its quote, or `|` for a block of text."""

    start: int
    end: int
    style: str
    in_brackets: bool = False


def offset_of(text: str, line: int, column: int) -> int:
    """Lines and columns count from 1. A place past the end of its line is taken to be at that end."""
    lines = text.split("\n")
    start = sum(len(above) + 1 for above in lines[: line - 1])
    return min(start + min(column - 1, len("".join(lines[line - 1 : line]))), len(text))


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, done = [], 0
    for splice in sorted(splices):
        pieces += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join([*pieces, text[done:]])


def quoted_for_yaml(text: str, splices: Iterable[Splice]) -> list[Splice]:
    """The splices as they must be made for YAML to read their words as given. Raises NotYaml."""
    result = []
    for value, inside in _by_value(yaml_events.parse(text, lambda events: [*_yaml_values(text, events)]), splices):
        if value.style == "'":
            result += [splice._replace(text=splice.text.replace("'", "''")) for splice in inside]
        elif value.style == '"':
            result += [splice._replace(text=_escaped(splice.text)) for splice in inside]
        elif value.style or _stays_plain(_rewritten(text, value, inside), value.in_brackets):
            result += inside
        else:
            result.append(Splice(value.start, value.end, f'"{_escaped(_rewritten(text, value, inside))}"'))
    return result


def quoted_for_csv(text: str, delimiter: str, splices: Iterable[Splice]) -> list[Splice]:
    """The splices as they must be made for each cell to stay one cell."""
    cells = [
        _Value(start, end, '"' if text[start:end].lstrip().startswith('"') else "")
        for _, spans in rows_and_spans("", text, delimiter)
        for start, end in spans
    ]
    result = []
    for cell, inside in _by_value(cells, splices):
        if cell.style:
            result += [splice._replace(text=splice.text.replace('"', '""')) for splice in inside]
        elif any(mark in splice.text for splice in inside for mark in (delimiter, '"')):
            whole = _rewritten(text, cell, inside).strip().replace('"', '""')
            result.append(Splice(cell.start, cell.end, f'"{whole}"'))
        else:
            result += inside
    return result


def copied_entry(text: str, key: int, new_key: str) -> Splice:
    """Repeats the entry whose key lies at an offset, under another key. Its value must be a single one."""
    values = yaml_events.parse(text, lambda events: [*_yaml_values(text, events)])
    index = bisect_right([value.start for value in values], key) - 1
    old, value = values[index], values[index + 1]
    written = new_key if _stays_plain(new_key, old.in_brackets) else f'"{_escaped(new_key)}"'
    margin = " " * (old.start - text.rfind("\n", 0, old.start) - 1)
    entry = written + text[old.end : value.end].rstrip("\n")
    return Splice(old.start, old.start, f"{entry}, " if old.in_brackets else f"{entry}\n{margin}")


def _yaml_values(text: str, events: Iterator[Any]) -> Iterator[_Value]:
    starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
    brackets = [False]
    for event in events:
        kind = type(event).__name__
        if kind in ("MappingStartEvent", "SequenceStartEvent"):
            brackets.append(bool(event.flow_style))
        elif kind in ("MappingEndEvent", "SequenceEndEvent"):
            brackets.pop()
        elif kind == "ScalarEvent":
            start, end = (starts[mark.line] + mark.column for mark in (event.start_mark, event.end_mark))
            anchor = _ANCHOR.match(text, start)
            yield _Value(anchor.end() if anchor else start, end, event.style or "", brackets[-1])


def _by_value(values: list[_Value], splices: Iterable[Splice]) -> list[tuple[_Value, list[Splice]]]:
    starts = [value.start for value in values]
    groups = defaultdict(list)
    for splice in splices:
        groups[values[bisect_right(starts, splice.start) - 1]].append(splice)
    return list(groups.items())


def _rewritten(text: str, value: _Value, splices: list[Splice]) -> str:
    moved = [Splice(splice.start - value.start, splice.end - value.start, splice.text) for splice in splices]
    return spliced(text[value.start : value.end], moved)


def _stays_plain(written: str, in_brackets: bool) -> bool:
    return not _UNSAFE_PLAIN.search(written) and not (in_brackets and _UNSAFE_BETWEEN_BRACKETS.search(written))


def _escaped(words: str) -> str:
    return words.replace("\\", "\\\\").replace('"', '\\"')
