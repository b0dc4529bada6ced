"""Makes one of a variant's changes: set, replace, add, remove or insert.

addresses.py finds the places, and the tree is changed in place. Each change gives back the paths that it touched, by
which variants.py notices two variants that change the same thing.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from tablerules.source import limits
from tablerules.source.addresses import Address, Finder, label
from tablerules.source.diagnostics import Refused
from tablerules.source.files import Files
from tablerules.source.nodes import bare, clone, depth, drop, listed, put, text_of, weight
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence
from tablerules.source.yaml_slips import too_deep


class Touch(NamedTuple):
    """Something that a variant changed, or newly made."""

    trail: tuple[str, ...]
    position: Position
    is_new: bool = False


def make_change(files: Files, finder: Finder, change: Mapping) -> list[Touch]:
    """`change` has passed the schema. Raises Refused or BrokenTarget."""
    given = change.entries
    verb = next(key for key in given if key in _VERBS)
    target_key, value_key = _VERBS[verb]
    target = given[target_key or ("before" if "before" in given else "after")]
    value = given.get(value_key)
    if isinstance(value, Scalar) and not value.text:
        help = "give a value; to take something out, use `remove`"
        raise Refused(value.position, "empty-value", f"`{value_key}` has no value", help)
    places = _places(finder, change, target, may_be_new=verb in ("set", "add"))
    finder.spend(10 * len(places), target.position)
    touches: list[Touch] = []
    # Last first, so that changing a list does not move the places still to come.
    for place in reversed(places):
        new = _copy(files, value, place) if value else None
        if new is None:
            _remove(place)
        elif verb == "add":
            touches += _add(finder, place, new, target.position)
        elif verb == "insert":
            touches += _insert(finder, place, new, target.position, after="after" in given)
        else:
            _replace(finder, place, new)
            if isinstance(place.holder, Sequence):
                touches += [Touch((*place.trail[:-1], label(item)), target.position, True) for item in listed(new)]
        if verb not in ("add", "insert"):
            touches.append(Touch(place.trail, target.position))
    return touches


# For each verb, the keys that hold its target and its value.
_VERBS = {
    "set": ("set", "to"),
    "replace": ("replace", "with"),
    "add": ("to", "add"),
    "remove": ("remove", ""),
    "insert": ("", "insert"),
}


def _places(finder: Finder, change: Mapping, target: Node, may_be_new: bool) -> list[Address]:
    within, narrowed = change.get("in"), change.get("where")
    where = narrowed if isinstance(narrowed, Mapping) else None
    if isinstance(within, Scalar):
        return finder.by_search(target, finder.by_path(within, where), text_of(change.get("all")) == "true")
    help = "to find a step or an entry, add `in:` with the path of what holds it"
    if not isinstance(target, Scalar):
        raise Refused(target.position, "bad-change", "without `in`, the target must be a path", help)
    try:
        return finder.by_path(target, where, may_be_new)
    except Refused as refusal:
        if refusal.diagnostic.code == "missing-target" and " " in target.text.partition(".")[0]:
            raise Refused(target.position, "bad-change", "without `in`, the target must be a path", help) from None
        raise


def _copy(files: Files, value: Node, place: Address) -> Node:
    files.values += weight(value)
    if files.values > limits.VALUES:
        raise files.too_many_values(value.position)
    if len(place.trail) + depth(value) >= limits.NESTING:
        raise too_deep(value.position)
    return clone(value)


def _remove(place: Address) -> None:
    holder = place.holder
    if isinstance(holder, Sequence):
        del holder.items[int(place.key)]
    elif place.is_entry and place.takes_list and place.key != "when":
        holder.entries[str(place.key)] = Sequence([], holder.keys[str(place.key)].position)
    else:
        drop(holder, str(place.key))


def _replace(finder: Finder, place: Address, value: Node) -> None:
    holder, spelling = place.holder, place.spelling
    if isinstance(holder, Sequence):
        holder.items[int(place.key) : int(place.key) + 1] = listed(value)
    elif place.node is None:
        _create(finder, place, value)
    elif spelling and spelling.text not in (place.key, bare(spelling.text)):
        _rewrite(holder, [(spelling, value) if key.text == place.key else (key, old) for key, old in holder.pairs()])
    else:
        holder.entries[str(place.key)] = value


def _create(finder: Finder, place: Address, value: Node) -> None:
    assert isinstance(place.holder, Mapping) and place.spelling
    parent = Address(Sequence([place.holder], place.holder.position), 0, place.trail[:-1])
    if place.trail == ("include",):
        help = "write `include:` at the top of the variant"
        raise Refused(place.spelling.position, "bad-change", "a change cannot include files", help)
    if parent.declares:
        raise finder.missing(parent, place.spelling, "to declare a new one, use `add` or a section of the variant")
    put(place.holder, place.spelling, value)


def _add(finder: Finder, place: Address, value: Node, at: Position) -> list[Touch]:
    if place.node is None:
        start: list[Node] = [Scalar("total", at)] if place.trail == ("scoring", "rank_by") else []
        is_list = place.takes_list or not isinstance(value, Mapping)
        _create(finder, place, Sequence(start, value.position) if is_list else Mapping(value.position))
    node = place.node
    if isinstance(node, Broken):
        return []
    if isinstance(node, Mapping) and (isinstance(place.holder, Sequence) or not place.takes_list):
        return _add_entries(finder, node, len(node.keys), value, place.trail)
    items = _as_list(place, at).items
    items += listed(value)
    return [Touch((*place.trail, label(item)), at, True) for item in listed(value)]


def _insert(finder: Finder, place: Address, value: Node, at: Position, after: bool) -> list[Touch]:
    holder = place.holder
    if isinstance(holder, Mapping) and not place.is_entry:
        return _add_entries(finder, holder, list(holder.keys).index(str(place.key)) + after, value, place.trail[:-1])
    if isinstance(holder, Mapping):
        holder = _as_list(place, at)
        place = replace(place, key=0, trail=(*place.trail, ""))
    index = int(place.key) + after
    holder.items[index:index] = listed(value)
    return [Touch((*place.trail[:-1], label(item)), at, True) for item in listed(value)]


def _as_list(place: Address, at: Position) -> Sequence:
    node = place.node
    if isinstance(node, Sequence):
        return node
    if node is None or not isinstance(place.holder, Mapping) or not place.takes_list:
        message = f"`{'.'.join(place.trail)}` is one value, not a list"
        raise Refused(at, "bad-change", message, "use `set` or `replace` to give it a new value")
    wrapped = place.holder.entries[str(place.key)] = Sequence([node], node.position)
    return wrapped


def _add_entries(finder: Finder, holder: Mapping, index: int, value: Node, trail: tuple[str, ...]) -> list[Touch]:
    if isinstance(value, Broken):
        return []
    if not isinstance(value, Mapping):
        message = f"`{'.'.join(trail) or 'the ruleset'}` is a mapping, so what goes into it must be `name: ...` lines"
        help = "give the new entry a name; for a step, name the list of steps, or find a step with `in`"
        raise Refused(value.position, "bad-change", message, help)
    finder.spend(len(holder.keys) // 4, value.position)
    if trail[:1] == ("display",) and len(trail) <= 2:
        override_display(holder, value, whole=len(trail) == 1)
        return []
    names = {bare(name): key for name, key in holder.keys.items()}
    for key in value.keys.values():
        if first := names.get(bare(key.text)):
            message = f"`{bare(key.text)}` is already given at {first.position.file}:{first.position.line}"
            raise Refused(key.position, "duplicate-key", message, "rename it, or change the first with `replace`")
    pairs = holder.pairs()
    _rewrite(holder, [*pairs[:index], *value.pairs(), *pairs[index:]])
    return [Touch((*trail, bare(key.text)), key.position, True) for key in value.keys.values()]


def override_display(holder: Mapping, given: Mapping, *, whole: bool) -> None:
    """What a variant says of `display`, or of a part of it, wins. So a game can gain hints that its variants have."""
    for key, value in given.pairs():
        present = holder.get(key.text) if whole else None
        if isinstance(present, Mapping) and isinstance(value, Mapping):
            override_display(present, value, whole=False)
        elif present is not None and key.text == "hide":
            put(holder, key, Sequence([*listed(present), *listed(value)], value.position))
        else:
            put(holder, key, value)


def _rewrite(holder: Mapping, pairs: list[tuple[Scalar, Node]]) -> None:
    holder.entries = {key.text: value for key, value in pairs}
    holder.keys = {key.text: key for key, _ in pairs}
