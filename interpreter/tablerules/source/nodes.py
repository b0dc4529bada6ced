"""Small operations on trees."""

from __future__ import annotations

import hashlib
import json
import re

from tablerules.source import limits
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

_SIGNATURE = re.compile(r"(\w+)\s*\(\s*(?:\w+\s*(?:,\s*\w+\s*)*)?\)")
_WHOLE_NUMBER = re.compile(r"([-+\u2212]?\d{1,19})(?:\.(?!000$)0*)?")


def put(mapping: Mapping, key: Scalar, value: Node) -> None:
    mapping.entries[key.text] = value
    mapping.keys[key.text] = key


def drop(mapping: Mapping, key: str) -> Node | None:
    mapping.keys.pop(key, None)
    return mapping.entries.pop(key, None)


def child(node: Node | None, *keys: str) -> Node | None:
    """The node under a run of keys, or None if the tree has another shape."""
    for key in keys:
        node = node.get(key) if isinstance(node, Mapping) else None
    return node


def text_of(node: Node | None) -> str:
    return node.text if isinstance(node, Scalar) else ""


def listed(node: Node | None) -> list[Node]:
    """The entries of a value that may be written as one or as a list."""
    if node is None:
        return []
    return node.items if isinstance(node, Sequence) else [node]


def bare(key: str) -> str:
    """A key without its parameters: `fits` for `fits(card)`."""
    found = _SIGNATURE.fullmatch(key) if key.endswith(")") else None
    return found.group(1) if found else key


def clone(node: Node) -> Node:
    """A copy that can be changed without changing `node`."""
    if isinstance(node, Mapping):
        return Mapping(node.position, {key: clone(value) for key, value in node.entries.items()}, dict(node.keys))
    if isinstance(node, Sequence):
        return Sequence([clone(item) for item in node.items], node.position)
    return node


def weight(node: Node) -> int:
    """How much of the limit on values a copy of `node` spends."""
    if isinstance(node, Mapping):
        return 1 + sum(map(weight, node.keys.values())) + sum(map(weight, node.entries.values()))
    if isinstance(node, Sequence):
        return 1 + sum(map(weight, node.items))
    return 1 + len(text_of(node)) // limits.CHARACTERS_A_VALUE


def depth(node: Node) -> int:
    if isinstance(node, Mapping):
        return 1 + max(map(depth, node.entries.values()), default=0)
    if isinstance(node, Sequence):
        return 1 + max(map(depth, node.items), default=0)
    return 0


def plain(node: Node) -> object:
    """The tree as dicts, lists and strings, in order; None stands for a broken node."""
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Mapping):
        return {key: plain(value) for key, value in node.entries.items()}
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return None


def digest(node: Node) -> str:
    return hashlib.sha256(json.dumps(plain(node)).encode("ascii")).hexdigest()


def whole_number(text: str) -> str | None:
    """`2` for `2`, `+2`, `02` or `2.0`. None for all else, and for `2.000`, which is two thousand in some countries."""
    found = _WHOLE_NUMBER.fullmatch(text)
    return str(int(found[1].replace("\u2212", "-"))) if found else None
