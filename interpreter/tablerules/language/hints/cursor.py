"""Where a place in a YAML text lies among its keys. Only the text before the place need make sense."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"  # Stands for the word at the place, so that it can be found once parsed.
_SECTION = re.compile(r"^\w.*:", re.MULTILINE)


@dataclass
class Level:
    """A list, or a mapping with its keys so far. The last of them leads to the next level."""

    is_list: bool
    keys: list[str] = field(default_factory=list)
    awaits_key: bool = True


def as_key(before: str) -> list[Level] | None:
    """The levels around a key that is typed after `before`; None if no key can begin there."""
    found = _mark_in(f"{before}{_MARK}: 0")
    return found[0] if found and found[1] == "" and _at_key(found[0]) else None


def as_value(before: str) -> tuple[list[Level], str] | None:
    """The levels around the value that `before` ends in, and that value's text so far."""
    attempts = (_mark_in(before + _MARK + quote) for quote in ("", '"', "'"))
    return next((found for found in attempts if found and not _at_key(found[0])), None)


def _at_key(levels: list[Level]) -> bool:
    return bool(levels) and not levels[-1].is_list and levels[-1].awaits_key


def _mark_in(text: str) -> tuple[list[Level], str] | None:
    """Reads the last section alone, which is quicker and is not put off by a slip in another."""
    start = max((found.start() for found in _SECTION.finditer(text)), default=0)
    levels: list[Level] = []
    with suppress(YAMLError):
        for event in YAML(typ="base", pure=True).parse(text[start:]):
            word = event.value if isinstance(event, events.ScalarEvent) else ""
            if _MARK in word:
                return levels, word.partition(_MARK)[0]
            if isinstance(event, events.CollectionStartEvent):
                levels.append(Level(isinstance(event, events.SequenceStartEvent)))
                continue
            if isinstance(event, events.CollectionEndEvent):
                levels.pop()
            if levels:  # A key or a value is complete.
                levels[-1].keys += [word] if _at_key(levels) else []
                levels[-1].awaits_key = not levels[-1].awaits_key
    return None
