"""Joins two sets of changes to one text, by a three-way merge of its lines.

Each side is compared with the text that both began from. If their changes lie in different lines, both are made.
"""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import accumulate

from tablerules.source.editing.splicing import Splice


def merge(original: str, mine: str, theirs: str) -> str | None:
    """Gives None if both sides change the same line, or add different lines at the same place.

    >>> merge("red, green\\nblue", "red\\nblue", "red, green\\nblue\\ngold")
    'red\\nblue\\ngold'
    """
    if mine in (original, theirs):
        return theirs
    if theirs == original:
        return mine
    lines = original.split("\n")
    merged: list[str] = []
    last_start, last_end = -1, 0
    for start, end, new in sorted({*_changed_lines(lines, mine), *_changed_lines(lines, theirs)}):
        if start < last_end or (start, end) == (last_start, last_end):
            return None
        merged += [*lines[last_end:start], *new]
        last_start, last_end = start, end
    return "\n".join([*merged, *lines[last_end:]])


def splices(old: str, new: str) -> list[Splice]:
    """The small changes that turn `old` into `new`, in order. Their positions are all counted in `old`."""
    old_lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts, found = [0, *accumulate(map(len, old_lines))], []
    for sort, start, end, first, last in SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes():
        if sort != "equal":
            before, after = "".join(old_lines[start:end]), "".join(new_lines[first:last])
            head = _common_length(before, after)
            tail = _common_length(before[head:][::-1], after[head:][::-1])
            found.append(Splice(starts[start] + head, starts[end] - tail, after[head : len(after) - tail]))
    return found


def _common_length(first: str, second: str) -> int:
    """How many characters two texts have in common at their start."""
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def _changed_lines(lines: list[str], text: str) -> list[tuple[int, int, tuple[str, ...]]]:
    """For each change that makes `lines` into `text`: the range of lines that go, and those that take their place."""
    new = text.split("\n")
    runs = SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
    return [(start, end, tuple(new[first:last])) for sort, start, end, first, last in runs if sort != "equal"]
