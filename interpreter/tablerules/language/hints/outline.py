"""The outline of one YAML file: its sections, and what each declares."""

from __future__ import annotations

from dataclasses import dataclass

from tablerules.language.hints.rules import scalars_in
from tablerules.source.includes import GROUPS
from tablerules.source.nodes import child, listed, text_of
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence

_PLAIN = ("players", "setup", "defaults")  # Their keys declare nothing.
_NESTED = ("phases", "fields", "state", "items")  # These keys of a declaration hold more declarations.
_VERBS = ("set", "replace", "remove", "before", "after", "to")


@dataclass(frozen=True)
class Heading:
    """`section` is the key that it lies under, and `last_line` is where its body ends."""

    title: str
    section: str
    position: Position
    last_line: int
    inner: tuple[Heading, ...] = ()


def outline(file: Node | None) -> list[Heading]:
    if not isinstance(file, Mapping):
        return _declared("items", file)
    return [
        _heading(key, "", node, [] if key.text in _PLAIN else _declared(key.text, node))
        for key, node in file.pairs()
        if isinstance(node, Mapping | Sequence)
    ]


def _declared(section: str, node: Node | None) -> list[Heading]:
    if isinstance(node, Mapping):
        return [_heading(key, section, body, _inside(section, key, body)) for key, body in node.pairs()]
    entries = [(_title(entry), entry) for entry in listed(node)]
    return [_heading(title, section, entry, []) for title, entry in entries if title]


def _inside(section: str, key: Scalar, body: Node) -> list[Heading]:
    if section in GROUPS:
        return _declared(key.text, body) if isinstance(body, Mapping) else []
    if section in ("components", "phases"):
        return [heading for nested in _NESTED for heading in _declared(nested, child(body, nested))]
    return []


def _title(entry: Node) -> Scalar | None:
    """An item or a scenario goes by its name, and a variant's change by its target."""
    titles = (child(entry, key) for key in ("name", "id", *_VERBS))
    return next((title for title in titles if isinstance(title, Scalar) and text_of(title)), None)


def _heading(title: Scalar, section: str, body: Node, inner: list[Heading]) -> Heading:
    last = max((scalar.at(len(scalar.text)).line for scalar in scalars_in(body)), default=0)
    return Heading(title.text, section, title.position, max(last, title.position.line), tuple(inner))
