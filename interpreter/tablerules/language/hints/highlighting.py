"""Finds the expressions and steps in one YAML file, and sorts their words for colouring.

The schema says which values are expressions and which are plain text. Each word is then sorted by its spelling and
its neighbours alone, so this needs no check of the ruleset, and is quick enough to run after every edit.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tablerules.language.check.expressions import part_of
from tablerules.language.check.names import BUILT_IN
from tablerules.language.hints.cursor import Level
from tablerules.language.hints.keys import Shape, shapes_at, shapes_inside
from tablerules.language.syntax import KEYWORDS, NAME, STEP_FORMS, parsed
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence

Sort = Literal["keyword", "number", "string", "operator", "function", "property", "type", "built in", "variable"]

_TOKEN = re.compile(rf"""(?P<string>'[^']*'|"[^"]*")|(?P<number>\d+)|(?P<name>{NAME.pattern})|(?P<operator>\S)""")
_IN_STEPS = {"from", "to", "under", "front", "of", "exactly", "at", "random", "times", "out"}
_CODE = {"expression", "step", "offers", "shown"}
_CODE_KEYS = {"for", "choose", "links", "from", "on", "given", "expect", "do"}  # The schemas give these no such shape.
_PLACEHOLDER = re.compile(r"\{\{|\{([^{}]+)\}")
_WORDING_KEYS = {"name", "id", "text", "say", "may", "label", "done"}


class Highlight(NamedTuple):
    position: Position
    sort: Sort


def highlights(file: Node, schema: str) -> list[Highlight]:
    """In the order of the file. What an alias repeats is given once."""
    return sorted(set(_within(file, shapes_at(schema, []), "")))


def _within(node: Node, shapes: list[Shape], key: str) -> Iterator[Highlight]:
    if isinstance(node, Scalar):
        yield from _in_value(node, {shape.name for shape in shapes}, key)
    elif isinstance(node, Sequence):
        inner = shapes_inside(shapes, Level(is_list=True))
        for item in node.items:
            yield from _within(item, inner, key)
    elif isinstance(node, Mapping):
        for own, value in node.pairs():
            if key in ("given", "expect"):
                yield from _in_code(own)
            yield from _within(value, shapes_inside(shapes, Level(False, [*node.keys, own.text])), own.text)


def _in_value(value: Scalar, shapes: set[str], key: str) -> Iterator[Highlight]:
    is_unsure = (
        shapes <= {""} or "cell" in shapes
    ) and key not in _WORDING_KEYS  # A field may hold a formula, or words.
    if is_unsure and not parsed(value, "expression") and not parsed(value, "step"):
        is_unsure = False
        shapes = set()
    if is_unsure or shapes & _CODE or key in _CODE_KEYS:
        yield from _in_code(value, is_step="expression" not in shapes and _starts_a_step(value.text))
    else:
        for found in _PLACEHOLDER.finditer(value.text):
            if found[1]:
                yield from _in_code(part_of(value, *found.span(1)))


def _starts_a_step(text: str) -> bool:
    return any(text == verb or text.startswith(f"{verb} ") for verb in STEP_FORMS)


def _in_code(code: Scalar, is_step: bool = False) -> Iterator[Highlight]:
    for found in _TOKEN.finditer(code.text):
        start, end = found.span()
        first, last = code.at(start), code.at(end - 1)
        if first.line == last.line:
            yield Highlight(code.at(start, last.column - first.column + 1), _sort(found, is_step))


def _sort(token: re.Match[str], is_step: bool) -> Sort:
    word, before, after = token[0], token.string[: token.start()], token.string[token.end() :]
    if token["string"]:
        return "string"
    if token["number"]:
        return "number"
    if token["operator"]:
        return "operator"
    if before.endswith(".") and not before.endswith(".."):
        return "function" if after.startswith("(") else "property"
    if after.startswith("(") and word not in KEYWORDS - {"any"}:
        return "function"
    if word in KEYWORDS or word in ("of", "descending") or (is_step and (not before or word in _IN_STEPS)):
        return "keyword"
    if word in BUILT_IN or word == "this":
        return "built in"
    return "type" if word[0].isupper() else "variable"
