"""Cuts a ruleset's tree into its rules. A rule is the stretch within which a local name means one thing."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablerules.language.check import nodes
from tablerules.source.includes import GROUPS
from tablerules.source.nodes import bare
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence


class Rule(NamedTuple):
    """`key` is the key that it is written under, if that may name its parameters."""

    name: str
    section: str
    key: Scalar | None
    body: Node


def rules_of(tree: Mapping) -> Iterator[Rule]:
    """A modifier sees its definition's parameters, and a cell its field's, so each bears the name of that rule."""
    for section, node in tree.entries.items():
        if section == "components":
            for kind, body in nodes.pairs(node):
                yield from _rules_of_kind(kind.text, body)
        elif section == "phases":
            for key, phase in phases_in(node):
                yield from (Rule(key.text, section, None, part) for part in _without(phase, "phases"))
        elif section in GROUPS:
            for group, entries in nodes.pairs(node):
                for key, body in nodes.pairs(entries) or [(group, entries)]:
                    yield Rule(f"{section}.{group.text}.{key.text}", section, None, body)
        elif section == "setup":
            yield Rule(section, section, None, node)
        else:
            for key, body in nodes.pairs(node):
                yield _rule(f"{section}.{bare(key.text)}", section, key, body)


def phases_in(section: Node | None) -> Iterator[tuple[Scalar, Node]]:
    for key, phase in nodes.pairs(section):
        yield key, phase
        yield from phases_in(nodes.get(phase, "phases"))


def _rule(name: str, section: str, key: Scalar | None, body: Node) -> Rule:
    if section == "modifiers":
        name = f"definitions.{nodes.text(nodes.get(body, 'of'))}"
    return Rule(name, section, key, body)


def _rules_of_kind(kind: str, body: Node) -> Iterator[Rule]:
    yield from (Rule(kind, "components", None, part) for part in _without(body, "fields", "state", "items", "columns"))
    for section in ("fields", "state"):
        for key, field in nodes.pairs(nodes.get(body, section)):
            yield Rule(f"{kind}.{bare(key.text)}", section, key, field)
    for item in nodes.one_or_many(nodes.get(body, "items")):
        for key, cell in nodes.pairs(item):
            if key.text in ("triggers", "modifiers"):
                own = f"{kind}.{nodes.text(nodes.get(item, 'id') or nodes.get(item, 'name'))}.{key.text}"
                yield from (_rule(own, key.text, None, ability) for ability in nodes.one_or_many(cell))
            else:
                yield Rule(f"{kind}.{bare(key.text)}", "items", key if "(" in key.text else None, cell)


def _without(node: Node, *keys: str) -> list[Mapping]:
    if not isinstance(node, Mapping):
        return []
    entries = {key: value for key, value in node.entries.items() if key not in keys}
    return [Mapping(node.position, entries, {key: node.keys[key] for key in entries})]


def scalars_in(node: Node | None) -> Iterator[Scalar]:
    """Its keys and values, at any depth."""
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from scalars_in(item)
    elif isinstance(node, Mapping):
        for key, value in node.pairs():
            yield key
            yield from scalars_in(value)


class RuleMap:
    """Finds the rule that a place lies in. Through a YAML alias, it may lie in several."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._names: dict[tuple[str, str, int, int], set[str]] = defaultdict(set)
        for rule in rules:
            for scalar in scalars_in(rule.body):
                self._names[_place(scalar.position)].add(rule.name)
        self._places = sorted(self._names)

    def at(self, position: Position) -> list[str]:
        index = bisect_right(self._places, _place(position))
        return sorted(self._names[self._places[index - 1]]) if index else []


def _place(position: Position) -> tuple[str, str, int, int]:
    return position.file, position.sheet, position.line, position.column
