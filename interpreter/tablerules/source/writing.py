"""Writes a ruleset's resolved tree as one YAML file, and the difference between two."""

from __future__ import annotations

import difflib
import io
import re
from collections import abc
from collections.abc import Iterator

from ruamel.yaml import YAML, events
from ruamel.yaml.tag import Tag

from tablerules.source.nodes import child, clone, listed, put
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

_WORD = re.compile(r"-?\w+")
_KEY = re.compile(r"( *(?:- )*)([\w()., ]+):(?: |$)")
_TEXT = Tag(suffix="tag:yaml.org,2002:str")  # Never written, but the emitter asks an empty text for its tag.
_CONTEXT = 2
_NEVER_FOLD = 1_000_000


def with_defaults(tree: Mapping, settings: abc.Mapping[str, str]) -> Mapping:
    """A copy of `tree` in which these are the settings' defaults."""
    changed = clone(tree)
    assert isinstance(changed, Mapping)
    for name, value in settings.items():
        if isinstance(setting := child(changed, "settings", name), Mapping):
            put(setting, Scalar("default", setting.position), Scalar(value, setting.position))
    return changed


def to_yaml(tree: Mapping) -> str:
    """Every leaf is written as it was typed, quoted only where YAML needs it."""
    yaml = YAML()
    yaml.width = _NEVER_FOLD
    yaml.indent(mapping=2, sequence=4, offset=2)
    opening = [events.StreamStartEvent(), events.DocumentStartEvent(explicit=False)]
    closing = [events.DocumentEndEvent(explicit=False), events.StreamEndEvent()]
    text = io.StringIO()
    yaml.emit([*opening, *_events(tree, ()), *closing], text)
    return text.getvalue()


def _events(node: Node, path: tuple[str, ...]) -> Iterator[events.Event]:
    if isinstance(node, Mapping):
        is_item = len(path) == 3 and (path[0], path[2]) == ("components", "items")
        one_row = is_item and all(isinstance(value, Scalar) for value in node.entries.values())
        yield events.MappingStartEvent(None, None, True, flow_style=one_row)
        for key, value in node.pairs():
            if not path and key.text == "stand_in" and not listed(value):
                continue
            yield from _events(key, path)
            yield from _events(value, (*path, key.text))
        yield events.MappingEndEvent()
    elif isinstance(node, Sequence):
        only_words = all(isinstance(item, Scalar) and _WORD.fullmatch(item.text) for item in node.items)
        yield events.SequenceStartEvent(None, None, True, flow_style=only_words)
        for item in node.items:
            yield from _events(item, path)
        yield events.SequenceEndEvent()
    elif isinstance(node, Scalar):
        style = '"' if "\n" in node.text or not node.text else None
        yield events.ScalarEvent(None, _TEXT, (True, True, True), node.text, style=style)


def difference(before: str, after: str) -> list[str]:
    """A unified diff whose hunks are headed by their place in the rules, such as `@@ actions.discard.do @@`."""
    old, new = before.splitlines(), after.splitlines()
    lines = []
    for hunk in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT):
        _, old_start, old_end, new_start, _ = next(change for change in hunk if change[0] != "equal")
        lines.append(f"@@ {_place(old, old_start) if old_end > old_start else _place(new, new_start)} @@")
        for change, old_start, old_end, new_start, new_end in hunk:
            if change == "equal":
                lines += [f" {line}" for line in old[old_start:old_end]]
            else:
                lines += [f"-{line}" for line in old[old_start:old_end]]
                lines += [f"+{line}" for line in new[new_start:new_end]]
    return lines


def _place(lines: list[str], index: int) -> str:
    """The keys that enclose a line."""
    depth = len(lines[index]) - len(lines[index].lstrip(" -"))
    keys: list[str] = []
    for line in reversed(lines[:index]):
        key = _KEY.match(line)
        if key and len(key[1]) < depth:
            depth = len(key[1])
            keys.insert(0, key[2])
    return ".".join(keys) or lines[index].partition(":")[0]
