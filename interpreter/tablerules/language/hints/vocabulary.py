"""The words that a ruleset's expressions and steps may use, each with a line about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tablerules.language.check.functions import FUNCTIONS
from tablerules.language.hints.rules import phases_in
from tablerules.language.syntax import STEP_FORMS
from tablerules.source.nodes import bare, child, listed, text_of
from tablerules.source.tree import Mapping, Node, Sequence

_BUILT_IN = {
    "me": "The player whose rules are running.",
    "active": "The player whose turn it is.",
    "players": "All players, in seat order.",
    "round": "The number of the round, from 1.",
    "total": "The sum of `me`'s scoring categories, as things stand.",
    "supply": "The resources that no player has.",
    "this": "The component that this is written on.",
    "none": "No value.",
    "nothing": "An amount with no resources in it.",
    "true": "Yes.",
    "false": "No.",
}
OF_PLAYER = {
    "seat": "The number of the player's seat, from 1.",
    "total": "The sum of the player's scoring categories, as things stand.",
    "resources": "All that the player has, as an amount.",
}
_SEEN_BY = {"everyone": "All players see it.", "owner": "Only its owner sees it.", "nobody": "No player sees it."}
_TYPES = {
    "int": "A whole number.",
    "bool": "`true` or `false`.",
    "Player": "A seat.",
    "Resource": "One of the `resources`.",
    "amount": "A heap of resources, such as `2 gold + 1 wood`.",
    "cost": "An amount with alternatives, such as `1 gem or 3 gold`.",
    "shape": "A drawn shape, such as `X./XX`.",
    "place": "A place on a board that grows.",
    "text": "Words, for a field.",
    "steps": "Steps, for a field.",
    "optional": "`optional T` is a `T` or `none`.",
    "list": "`list of T` is any number of `T`.",
}
# Each section that declares names: what they are, and where they can stand.
_SECTIONS = {
    "settings": ("setting", {"value"}),
    "enums": ("enum", {"value", "type"}),
    "resources": ("resource", {"value", "of_player", "move"}),
    "components": ("kind of component", {"value", "type"}),
    "table": ("shared", {"value"}),
    "each_player": ("each player's", {"of_player"}),
    "definitions": ("definition", {"value", "of_player"}),
    "procedures": ("procedure", {"step"}),
    "actions": ("action", {"step", "offer", "move"}),
}
_TOLD = ("holds", "type", "per", "seen_by", "default", "start", "cost")


@dataclass(frozen=True)
class Word:
    """`places` says where the word can stand.

    That is as a `value`, a `step`, a `type`, an `audience`, an `offer`, a `phase` or a scenario's `move`, or after a
    dot, as `of_player` or `of_item`.
    """

    name: str
    sort: str
    about: str
    places: frozenset[str] = frozenset()


def vocabulary(tree: Mapping | None) -> list[Word]:
    """The ruleset's own words come first, as they hide the built-in ones."""
    value = frozenset({"value"})
    return [
        *(_declared(tree) if tree else ()),
        *(Word(name, "built in", about, value) for name, about in _BUILT_IN.items()),
        *(
            Word(name, "function", f"`{function.form(name)}` gives {function.gives}.", value)
            for name, function in FUNCTIONS.items()
        ),
        *(Word(name, "built in", about, frozenset({"of_player"})) for name, about in OF_PLAYER.items()),
        *(Word(name, "step", f"As in `{form}`.", frozenset({"step"})) for name, form in STEP_FORMS.items()),
        *(Word(name, "type", about, frozenset({"type"})) for name, about in _TYPES.items()),
        *(Word(name, "audience", about, frozenset({"audience"})) for name, about in _SEEN_BY.items()),
    ]


def path_words(tree: Mapping | None, typed: str) -> list[Word]:
    """The names that can follow the start of a variant's path."""
    node: Node | None = tree
    for name in typed.split(".")[:-1]:
        node = _inside(node).get(name)
    return [declared_word(name, inner, "path") for name, inner in _inside(node).items()]


def _inside(node: Node | None) -> dict[str, Node]:
    if isinstance(node, Sequence):
        return {name: item for item in node.items if (name := text_of(child(item, "id") or child(item, "name")))}
    return {bare(key): value for key, value in _entries(node)}


def _declared(tree: Mapping) -> Iterator[Word]:
    for section, (sort, places) in _SECTIONS.items():
        for key, node in _entries(tree.get(section)):
            yield declared_word(key, node, sort + _store(node) if section in ("table", "each_player") else sort, places)
    for name, enum in _entries(tree.get("enums")):
        yield from (
            declared_word(text_of(value), value, f"value of {name}", {"value", "move"}) for value in listed(enum)
        )
    for name, kind in _entries(tree.get("components")):
        for key, node in (*_entries(child(kind, "fields")), *_entries(child(kind, "state"))):
            yield declared_word(key, node, f"of a {name}", {"of_item"})
        for item in listed(child(kind, "items")):
            if own := text_of(child(item, "id") or child(item, "name")):
                yield declared_word(own, item, name, {"value", "move"} if own.isidentifier() else {"move"})
    for phase, node in phases_in(tree.get("phases")):
        yield declared_word(phase.text, node, "phase", {"phase"})
    for _, action in _entries(tree.get("actions")):
        yield from (
            declared_word(text_of(tag), tag, "tag of actions", {"offer"}) for tag in listed(child(action, "tags"))
        )


def _entries(node: Node | None) -> list[tuple[str, Node]]:
    return list(node.entries.items()) if isinstance(node, Mapping) else []


def _store(node: Node) -> str:
    return " zone" if child(node, "holds") else " variable"


def declared_word(key: str, node: Node, sort: str, places: Iterable[str] = ()) -> Word:
    facts = ", ".join(f"{name}: {text}" for name in _TOLD if (text := text_of(child(node, name))))
    written = facts or ("" if text_of(node) == key else text_of(node))
    code = ": ".join(filter(None, (key if key != bare(key) else "", written)))
    place = f"{Path(node.position.file).name}:{node.position.line}"
    lines = (text_of(child(node, "text")), code and f"`{code}`", place)
    return Word(bare(key), sort, "\n".join(filter(None, lines)), frozenset(places))
