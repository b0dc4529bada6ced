"""Joins two sets of changes to one text."""

from __future__ import annotations

from difflib import SequenceMatcher


def merge(original: str, mine: str, theirs: str) -> str | None:
    """None if both change the same line, or add different lines at the same place."""
    lines = _lines(original)
    changes = {
        (start, end, "".join(new[new_start:new_end]))
        for new in (_lines(mine), _lines(theirs))
        for tag, start, end, new_start, new_end in SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
        if tag != "equal"
    }
    merged, last = "", (-1, 0)
    for start, end, text in sorted(changes):
        if start < last[1] or (start, end) == last:
            return None
        merged, last = merged + "".join(lines[last[1] : start]) + text, (start, end)
    return merged + "".join(lines[last[1] :])


def _lines(text: str) -> list[str]:
    return [line + "\n" for line in text.removesuffix("\n").split("\n")]
