"""Finds where a place in a YAML text lies among its keys. Only the text before the place need make sense.

A marker is put at the place, and the text is parsed until the marker turns up. The lists and mappings that are open
at that moment are the levels around the place.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import events

from tablerules.source import limits, yaml_events
from tablerules.source.files import CONTROL

_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"  # Stands for the word at the place, so that it can be found once parsed.
_SECTION = re.compile(r"^\w.*:", re.MULTILINE)


@dataclass
class Level:
    """A list, or a mapping with its keys so far. The last of them leads to the next level."""

    is_list: bool
    keys: list[str] = field(default_factory=list)
    awaits_key: bool = True


def as_key(before: str) -> tuple[list[Level], str] | None:
    """The levels around the key that `before` ends in, and that key's text so far. None if no key can be there."""
    found = _mark_in(f"{before}{_MARK}: 0")
    return found if found and _at_key(found[0]) else None


def as_value(before: str) -> tuple[list[Level], str] | None:
    """The levels around the value that `before` ends in, and that value's text so far."""
    attempts = (_mark_in(before + _MARK + quote) for quote in ("", '"', "'"))
    return next((found for found in attempts if found and not _at_key(found[0])), None)


def _at_key(levels: list[Level]) -> bool:
    return bool(levels) and not levels[-1].is_list and levels[-1].awaits_key


def _mark_in(text: str) -> tuple[list[Level], str] | None:
    """Reads the last section alone, which is quicker and is not put off by a slip in another."""
    start = max((found.start() for found in _SECTION.finditer(text)), default=0)
    with suppress(yaml_events.NotYaml):
        return yaml_events.parse(CONTROL.sub(" ", text[start:]), _levels_at_mark)
    return None


def _levels_at_mark(parsed: Iterator[Any]) -> tuple[list[Level], str] | None:
    levels: list[Level] = []
    for event in parsed:
        word = event.value if isinstance(event, events.ScalarEvent) else ""
        if _MARK in word:
            return levels, word.partition(_MARK)[0]
        if isinstance(event, events.CollectionStartEvent):
            if len(levels) > limits.NESTING:
                return None
            levels.append(Level(isinstance(event, events.SequenceStartEvent)))
            continue
        if isinstance(event, events.CollectionEndEvent):
            levels.pop()
        if levels:  # A key or a value is complete.
            if _at_key(levels):
                levels[-1].keys.append(word)
            levels[-1].awaits_key = not levels[-1].awaits_key
    return None
