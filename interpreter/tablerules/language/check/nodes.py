"""Reads the tree leniently. The schema has reported any wrong shape, so here a wrong shape just reads as empty."""

from __future__ import annotations

from tablerules.source import nodes as tree
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence

get = tree.child


def pairs(node: Node | None) -> list[tuple[Scalar, Node]]:
    return node.pairs() if isinstance(node, Mapping) else []


def one_or_many(node: Node | None) -> list[Node]:
    """A key with nothing after it lists nothing."""
    return [] if isinstance(node, Scalar) and not node.text else tree.listed(node)


def scalars(node: Node | None) -> list[Scalar]:
    return [item for item in one_or_many(node) if isinstance(item, Scalar)]


def text(node: Node | None, default: str = "") -> str:
    return node.text.strip() if isinstance(node, Scalar) else default


def flag(node: Node | None) -> bool:
    return text(node).lower() == "true"


def whole_number(node: Node | None) -> int | None:
    """The value of a plain number such as `3` or `3.0`."""
    digits = tree.whole_number(text(node))
    return None if digits is None else int(digits)


def is_broken(node: Node | None) -> bool:
    """Whether the node, or one directly inside it, failed the schema."""
    inside = node.entries.values() if isinstance(node, Mapping) else node.items if isinstance(node, Sequence) else []
    return isinstance(node, Broken) or any(isinstance(child, Broken) for child in inside)
