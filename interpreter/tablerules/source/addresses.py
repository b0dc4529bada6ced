"""Finds the part of a ruleset that a variant's change names.

A dotted path such as `actions.steal.cost` is followed one name at a time, and a `*` branches to every entry. A target
with `in` is found by a search of everything below a path, which compares texts whatever their spacing. If the search
finds nothing, it is tried again with the ruleset's `reworded` texts. All this work is counted against a limit.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tablerules.source import limits
from tablerules.source.diagnostics import Refused, suggest
from tablerules.source.nodes import bare, child, put, text_of, weight, whole_number
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

_SEGMENT = re.compile(r"\s*(?:'([^']+)'|\"([^\"]+)\"|([^.]*[^.\s]))\s*(?:\.(?!$)|$)")
_STEPS_KEYS = {"do", "then", "else", "otherwise", "try", "each_player", "together"}
_LIST_KEYS = {"when", "one_of", "any_of", "ending_with", "tags", "rank_by", "refill_from", "triggers", "modifiers"}
_RULE_SECTIONS = {"setup", "phases", "procedures", "actions", "triggers", "components"}
# Mappings whose keys are names that the ruleset chose, where `set` would turn a misspelling into a new declaration.
_DECLARATIONS = re.compile(
    r"settings|enums|resources|components|table|each_player|definitions|procedures|actions|triggers|modifiers"
    r"|invariants|phases(\.[^.]+\.phases)*|components\.[^.]+\.(fields|state)"
    r"|scoring\.(categories|rivals(\.[^.]+)?)|analysis\.(measures|groups)"
)


class BrokenTarget(Exception):
    """The path runs into a part whose fault is reported elsewhere."""


@dataclass(frozen=True, slots=True)
class Address:
    """Where a node is, or where it would be."""

    holder: Mapping | Sequence
    key: str | int
    trail: tuple[str, ...]  # the same for one thing whichever path found it
    # Found as a step or a list entry. In a mapping, it is the only entry of a list written without dashes.
    is_entry: bool = False
    spelling: Scalar | None = None  # the last name of the path, as written

    @property
    def node(self) -> Node | None:
        return self.holder.get(str(self.key)) if isinstance(self.holder, Mapping) else self.holder.items[int(self.key)]

    @property
    def declares(self) -> bool:
        return _DECLARATIONS.fullmatch(".".join(self.trail)) is not None

    @property
    def takes_list(self) -> bool:
        """Whether one entry here means the same as a list of one."""
        trail = self.trail
        if len(trail) < 2 or _DECLARATIONS.fullmatch(".".join(trail[:-1])):
            return trail == ("setup",) or (len(trail) == 2 and trail[0] == "procedures")
        is_cell = trail[0] == "components" and len(trail) == 5 and trail[2] == "items"
        if trail[-1] in _LIST_KEYS or (is_cell and _holds_steps(self.node)):
            return True
        return trail[0] in _RULE_SECTIONS and (trail[-1] in _STEPS_KEYS or trail[-2] == "cases")


def _holds_steps(node: Node | None) -> bool:
    return isinstance(node, Mapping) or re.match(r"[a-z_]+[ (]", text_of(node)) is not None


class Finder:
    def __init__(self, tree: Mapping) -> None:
        holder = Sequence([tree], tree.position)
        self._tree = tree
        self._root = Address(holder, 0, ())
        self._visits = 0

    def spend(self, visits: int, at: Position) -> None:
        self._visits += visits
        if self._visits > limits.VISITS:
            message = f"the changes look through more than {limits.VISITS:,} values"
            raise Refused(at, "too-large", message, "use fewer changes, or longer paths")

    def by_path(self, path: Scalar, where: Mapping | None = None, may_be_new: bool = False) -> list[Address]:
        """One place, or several if the path has a `*`. With `may_be_new`, its last key need not exist."""
        segments = _segments(path)
        stars = [segment for segment in segments if segment.text == "*"]
        if where is not None and not stars:
            help = "put a `*` where the entries are: `components.Card.items.*.count`"
            raise Refused(where.position, "bad-change", "`where` narrows a `*`, and the path has none", help)
        places = [self._root]
        for segment in segments:
            if segment.text == "*":
                found = [inner for place in places for inner in self._children(place, segment.position)]
                if where is not None and segment is stars[-1]:
                    found = [place for place in found if _matches(place.node, where)]
                if not found:
                    at = where.position if where is not None else segment.position
                    raise Refused(at, "missing-target", "no entry fits this", "check the path, and any `where`")
            else:
                last = may_be_new and segment is segments[-1]
                found = [inner for place in places if (inner := self._step(place, segment, last))]
                if not found:
                    raise self.missing(places[0], segment)
            places = found
        return places

    def by_search(self, target: Node, within: list[Address], every: bool) -> list[Address]:
        """The entries that fit `target`, at any depth inside `within`."""
        at = target.position
        inside = [inner for place in within for inner in (place, *self._descendants(place, at))]
        self.spend(len(inside) * (weight(target) // 4), at)
        found = [replace(place, is_entry=True) for place in inside if _is(place, target)]
        if not found and isinstance(self._tree.get("reworded"), Mapping):
            today = self._reworded(target)
            found = [replace(place, is_entry=True) for place in inside if _is(place, today)]
        if not found and isinstance(target, Scalar):
            found = [inner for place in within if (inner := self._key(place, target))]
        if not found:
            if any(isinstance(place.node, Broken) for place in inside):
                raise BrokenTarget
            wanted = f"`{target.text}`" if isinstance(target, Scalar) else "entry with these keys and values"
            known = [name for place in inside for name in (text_of(place.node), *_names(place.node))]
            help = self._suggest(
                text_of(target), known, "give the whole text of a step, its `name`, or a key and value"
            )
            raise Refused(at, "missing-target", f"{_shown(within[0])} has no {wanted}", help)
        if len(found) > 1 and not every:
            raise _ambiguous(at, found, "make the `in` path longer, or write `all: true`")
        return found

    def missing(self, place: Address, segment: Scalar, otherwise: str = "") -> Refused:
        node = place.node
        known = [bare(key) for key in node.keys] if isinstance(node, Mapping) else []
        if isinstance(node, Sequence):
            known += map(text_of, node.items)
        if place.trail and not place.declares:
            known += [name for inner in self._descendants(place, segment.position) for name in _names(inner.node)]
        names = list(dict.fromkeys(filter(None, known)))
        if not otherwise and isinstance(node, Sequence) and any(child(item, segment.text) for item in node.items):
            otherwise = f"give the step with `{segment.text}` a `name`, and put that name before `{segment.text}`"
        if not otherwise:
            otherwise = f"it has {', '.join(f'`{name}`' for name in names)}" if 0 < len(names) <= 8 else ""
        help = self._suggest(segment.text, names, otherwise or "`tablerules show` prints the rules with their names")
        return Refused(segment.position, "missing-target", f"{_shown(place)} has no `{segment.text}`", help)

    def _reworded(self, target: Node) -> Node:
        """`target` with today's text for each earlier one."""
        if isinstance(target, Mapping):
            today = Mapping(target.position)
            for key, part in target.pairs():
                put(today, key, self._reworded(part))
            return today
        if isinstance(target, Sequence):
            return Sequence([*map(self._reworded, target.items)], target.position)
        section = self._tree.get("reworded")
        pairs = section.pairs() if isinstance(section, Mapping) else []
        self.spend(len(pairs), target.position)
        return next((today for earlier, today in pairs if _matches(target, earlier)), target)

    def _suggest(self, word: str, known: list[str], otherwise: str) -> str:
        short = [name for name in known[:2000] if 0 < len(name) < 200]
        self._visits += 10 * len(short)
        return suggest(word[:200], short, otherwise)

    def _step(self, place: Address, segment: Scalar, may_be_new: bool) -> Address | None:
        node, name = place.node, segment.text
        if isinstance(node, Broken):
            raise BrokenTarget
        if isinstance(node, Mapping):
            if found := self._key(place, segment):
                return found
            if may_be_new:
                return Address(node, name, (*place.trail, bare(name)), spelling=segment)
            if not place.trail or place.declares:
                return None
        if isinstance(place.holder, Mapping) and place.takes_list and name in (text_of(node), *_names(node)):
            return replace(place, is_entry=True)
        entries = list(self._children(place, segment.position)) if isinstance(node, Sequence) else []
        matches = (
            [entry for entry in entries if _names(entry.node)[0] == name]
            or [entry for entry in entries if _is(entry, segment)]
            or [entry for entry in self._descendants(place, segment.position) if name in _names(entry.node)]
        )
        if not matches and (today := self._reworded(segment)) is not segment:
            matches = [entry for entry in entries if _is(entry, today)]
        if len(matches) > 1:
            raise _ambiguous(segment.position, matches, "use an `id`, a longer path, or `*` with `where`")
        if not matches and any(isinstance(entry.node, Broken) for entry in entries):
            raise BrokenTarget
        return replace(matches[0], is_entry=True) if matches else None

    def _key(self, place: Address, segment: Scalar) -> Address | None:
        node, name = place.node, bare(segment.text)
        if not isinstance(node, Mapping):
            return None
        if name in node.keys:
            return Address(node, name, (*place.trail, name), spelling=segment)
        self.spend(len(node.keys) // 10, segment.position)
        key = next((key for key in node.keys if key.startswith(name) and bare(key) == name), None)
        return None if key is None else Address(node, key, (*place.trail, name), spelling=segment)

    def _children(self, place: Address, at: Position) -> Iterator[Address]:
        node = place.node
        if isinstance(node, Mapping):
            self.spend(len(node.keys), at)
            yield from (Address(node, key, (*place.trail, bare(key))) for key in node.keys)
        elif isinstance(node, Sequence):
            self.spend(len(node.items), at)
            yield from (Address(node, at, (*place.trail, label(item)), True) for at, item in enumerate(node.items))

    def _descendants(self, place: Address, at: Position) -> Iterator[Address]:
        for inner in self._children(place, at):
            yield inner
            yield from self._descendants(inner, at)


def label(entry: Node) -> str:
    """What stands for a list entry in a trail."""
    return next(filter(None, _names(entry)), "") or f"line {entry.position.line}:{entry.position.column}"


def names_in(path: str) -> list[str]:
    """The names along a path, without any quotes around them."""
    return ["".join(groups) for groups in _SEGMENT.findall(path)]


def _segments(path: Scalar) -> list[Scalar]:
    segments, offset = [], 0
    while offset < len(path.text):
        found = _SEGMENT.match(path.text, offset) if len(path.text) < 1000 else None
        if found is None or found.lastindex is None:
            help = "join names with single dots: `actions.steal.cost`"
            raise Refused(path.at(offset), "bad-change", "this is not a path", help)
        name = found[found.lastindex]
        segments.append(Scalar(name, path.at(found.start(found.lastindex), len(name))))
        offset = found.end()
    return segments


def _names(node: Node | None) -> tuple[str, str]:
    return (text_of(node.get("id")), text_of(node.get("name"))) if isinstance(node, Mapping) else ("", "")


def _is(place: Address, target: Node) -> bool:
    node = place.node
    if isinstance(target, Scalar) and isinstance(node, Mapping):
        return target.text in _names(node)
    return place.key not in ("name", "id") and _matches(node, target)


def _matches(node: Node | None, pattern: Node) -> bool:
    if isinstance(pattern, Scalar):
        return isinstance(node, Scalar) and _squeezed(node.text) == _squeezed(pattern.text)
    if isinstance(pattern, Mapping):
        return isinstance(node, Mapping) and all(_matches(node.get(key), part) for key, part in pattern.entries.items())
    if isinstance(pattern, Sequence) and isinstance(node, Sequence) and len(node.items) == len(pattern.items):
        return all(map(_matches, node.items, pattern.items))
    return False


def _squeezed(text: str) -> str:
    return whole_number(text) or "".join(text.split())


def _shown(place: Address) -> str:
    return f"`{'.'.join(place.trail)}`" if place.trail else "the ruleset"


def _ambiguous(at: Position, found: list[Address], help: str) -> Refused:
    positions = [node.position for place in found[:4] if (node := place.node)]
    lines = ", ".join(f"{position.file}:{position.line}" for position in positions)
    more = ", ..." if len(found) > 4 else ""
    return Refused(at, "ambiguous-target", f"{len(found)} entries fit this: {lines}{more}", help)
