"""Finds what the JSON schemas allow at a place in a file.

It walks down the schema along the levels around the place. At each level it follows every `$ref`, and keeps those
alternatives that fit the keys written so far.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, NamedTuple

from tablerules.language.hints.cursor import Level
from tablerules.source.shape import schema_registry


class Shape(NamedTuple):
    """A part of a schema. If it was reached through a `$ref`, then `name` is its name under `$defs`."""

    rule: dict[str, Any]
    file: str
    name: str = ""


def schema_of(file: str) -> str:
    """The schema that describes a file, by its path within the ruleset's folder."""
    return {"variants": "variant", "scenarios": "scenario"}.get(file.partition("/")[0], "ruleset")


def shapes_at(schema: str, levels: list[Level]) -> list[Shape]:
    """Every shape that the value inside the last level may have."""
    return reduce(shapes_inside, levels, _all([Shape({"$ref": f"{schema}.schema.json"}, "")], []))


def shapes_inside(shapes: list[Shape], level: Level) -> list[Shape]:
    """Every shape that an entry may have, in a list or a mapping that has one of these shapes."""
    return _all(
        [Shape(inner, shape.file) for shape in _all(shapes, level.keys) if (inner := _inside(shape, level))], []
    )


def keys_at(schema: str, levels: list[Level]) -> dict[str, str]:
    """The keys that the last level may still be given, each with its description."""
    written = levels[-1].keys
    keys: dict[str, str] = {}
    for shape in _all(shapes_at(schema, levels[:-1]), written):
        keys |= _described(shape)
        if not any(_chosen(part, written) for part in shape.rule.get("allOf", ())):
            for part in shape.rule.get("allOf", ()):  # A step's first key says which step it is.
                first = part.get("if", {}).get("required", [])
                for inner in _all([Shape(part["then"], shape.file)], first) if first else ():
                    keys |= {key: words for key, words in _described(inner).items() if [key] == first}
    return {key: words for key, words in keys.items() if key not in written}


def _described(shape: Shape) -> dict[str, str]:
    return {key: rule.get("description", "") for key, rule in shape.rule.get("properties", {}).items()}


def _inside(shape: Shape, level: Level) -> dict[str, Any] | None:
    rule = shape.rule
    inner = rule.get("items") if level.is_list else rule.get("properties", {}).get("".join(level.keys[-1:]))
    inner = inner if inner or level.is_list else rule.get("additionalProperties")
    return inner if isinstance(inner, dict) else None


def _chosen(part: dict[str, Any], written: list[str]) -> bool:
    needed = part.get("if", {}).get("required")
    return bool(needed) and set(needed) <= set(written)


def _all(shapes: list[Shape], written: list[str]) -> list[Shape]:
    """The shapes, with those that they refer to and with their alternatives for a mapping that has these keys."""
    return list({id(found.rule): found for shape in shapes for found in _expanded(shape, written)}.values())


@cache
def _referred_to(file: str, pointer: str) -> Shape:
    return Shape(schema_registry().resolver().lookup(f"{file}#{pointer}").contents, file, pointer.rpartition("/")[2])


def _expanded(shape: Shape, written: list[str]) -> Iterator[Shape]:
    yield shape
    rule = shape.rule
    if "$ref" in rule:
        file, _, pointer = rule["$ref"].partition("#")
        file = file or shape.file
        yield from _expanded(_referred_to(file, pointer), written)
    chosen = [part["then"] for part in rule.get("allOf", ()) if _chosen(part, written)]
    for part in (*chosen[:1], *(rule[key] for key in ("then", "else") if key in rule)):
        yield from _expanded(Shape(part, shape.file), written)
