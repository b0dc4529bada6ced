"""Lists what differs between two sets of rules, and finds how to count the uses of each difference.

The two YAML trees are walked together: mappings are matched by key, and lists by difflib. Each smallest part that
differs becomes a `Change`. The kernel can count how often a rule line runs, so a change is tied to its own rule lines
if it has any, or else to those of the rule around it, or else to those of the rules that use its name.
"""

from __future__ import annotations

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from tablerules.compiler.program import ACTION, Program
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.rules import written
from tablerules.source.diagnostics import Report
from tablerules.source.nodes import bare, digest, listed, text_of
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence

UNWRITTEN = "(the values tried)"
"""The name of a variant that is in no file: it sets the figures that a sweep or a tuning tries."""

_NO_RULES = (
    "format",
    "name",
    "text",
    "stand_in",
    "display",
    "invariants",
    "settings",
    "include",
    "reworded",
    "strategies",
)
_WORDS_ONLY = ("text", "label", "plural", "say", "done", "stand_in", "total")  # keys, at any depth
_PLAIN_KEYS = ("phases", "do", "then", "items", "components", "categories", "procedures", "definitions")
_NOUNS = {"each_player": "player's", "table": "table's", "phases": "phase", "categories": "scoring category"}
_BY_KEY = (
    "action",
    "definition",
    "scoring",
    "phase",
    "branch",
)  # Kinds of rule line that lie at a key; others at a value.
_BY_VALUE = ("action", "trigger", "modifier", "ability", "step")
_TESTS = ("if:", "for:", "while:")
_HELPERS = ("definitions", "table", "each_player", "enums")  # A new one does nothing until another change uses it.
_LONGEST = 44


@dataclass
class Change:
    """`basis` says whose uses `rule_lines` count: its own, those of the rule `around` it, or those of its `users`."""

    what: str
    position: Position
    removed: bool = False  # Then it is counted in the base game.
    basis: Literal["own", "around", "users", "unused", "uncounted"] = "uncounted"
    rule_lines: list[int] = field(default_factory=list)
    card: Subject | None = None
    # The cards and actions that it is part of, or that use it. None stands for any other rules.
    homes: list[Subject | None] = field(default_factory=list)

    @property
    def options(self) -> list[Subject]:
        return [home for home in self.homes if home is not None]


class _Link(NamedTuple):
    key: Scalar | None
    node: Node


_Path = tuple[_Link, ...]  # From a section down.


class Reading:
    """A program with the tree that it was compiled from. `tree` is None if its files have changed since."""

    def __init__(self, program: Program, like: Reading | None = None) -> None:
        from tablerules.source.ruleset import read_ruleset

        self.program = program
        self.tree: Mapping | None
        if like and (like.program.files, like.program.variant_paths) == (program.files, program.variant_paths):
            self.tree = like.tree
        else:
            source = read_ruleset(program.path, program.variant_paths, Report(), program.provider)
            self.tree = source.tree if source and source.files == program.files else None
        self._rule_lines: dict[tuple[str, int, int, str], list[int]] = defaultdict(list)
        for number, (at, kind, _) in enumerate(program.rule_lines):
            if kind:
                self._rule_lines[at.file, at.line, at.column, kind].append(number)

    def _own_rule_lines(self, link: _Link) -> list[int]:
        key, node = link
        places = [(key.position, kind) for kind in _BY_KEY if key] if key else []
        places += [(node.position, kind) for kind in _BY_VALUE if kind != "step" or isinstance(node, Scalar)]
        if isinstance(node, Mapping):
            places += [(inner.position, "step") for inner in node.keys.values()]
        found = (self._rule_lines.get((at.file, at.line, at.column, kind)) for at, kind in places)
        return next(filter(None, found), [])

    def _rule_lines_within(self, path: _Path) -> list[int]:
        """The outermost rule lines in a part. An `if` or a loop counts as used only if the steps in it are."""
        node = path[-1].node
        own = self._own_rule_lines(path[-1]) if len(path) > 1 else []
        if own and isinstance(node, Mapping) and self.program.rule_lines[own[0]].text.startswith(_TESTS):
            own = []
        return own or [
            rule_line for link in _children(path[-1].node) for rule_line in self._rule_lines_within((*path, link))
        ]

    def _rule_lines_around(self, path: _Path) -> list[int]:
        # The steps of `setup` lie right under their section; nothing else does.
        links = path if _names(path)[0] == "setup" else path[1:]
        return next(filter(None, map(self._own_rule_lines, reversed(links))), [])

    @cached_property
    def _leaves(self) -> dict[str, list[_Path]]:
        """The paths of the tree's texts, listed under each word that they hold."""
        leaves: dict[str, list[_Path]] = defaultdict(list)
        pending: list[_Path] = [(link,) for link in _children(self.tree) if _word(link) not in (*_NO_RULES, "analysis")]
        while pending:
            path = pending.pop()
            pending += [(*path, link) for link in _children(path[-1].node)]
            for word in set(re.findall(r"[^\W\d]\w*", text_of(path[-1].node))):
                leaves[word].append(path)
        return leaves

    def _users(self, name: str, seen: set[str]) -> list[int]:
        """The rule lines of the rules that use a name, also through constant definitions and fields."""
        seen.add(name)
        rule_lines: list[int] = []
        for path in self._leaves.get(name, ()):
            around = self._rule_lines_around(path)
            rule_lines += around
            if not around and (inner := _name_given(path)) and inner not in seen:
                rule_lines += self._users(inner, seen)
        return sorted(set(rule_lines))

    def _homes(self, path: _Path, seen: set[str]) -> list[Subject | None]:
        """The card or action that a part lies in, or else those that use the name which it is part of."""
        names = _names(path)
        if (card := self._card(path)) is not None:
            return [card]
        if len(names) > 1 and names[0] == "actions":
            return [Subject(ACTION, names[1])]
        if len(names) < 2 or names[0] not in ("definitions", "procedures"):
            return [None]
        return [] if names[1] in seen else self._homes_of_users(names[1], seen)

    def _homes_of_users(self, name: str, seen: set[str]) -> list[Subject | None]:
        seen.add(name)
        paths = self._leaves.get(name.partition("(")[0], ())
        return list(dict.fromkeys(found for path in paths for found in self._homes(path, seen)))

    def _card(self, path: _Path) -> Subject | None:
        item = _item(path)
        found = (each for each in self.program.ruleset.items if item and each.position == item.position)
        return next((Subject(each.kind, each.name) for each in found), None) if item else None

    def setting_change(self, name: str, what: str) -> Change:
        rule_lines = self._users(name, set())
        is_unused = self.tree is not None and name not in self._leaves
        basis: Literal["users", "unused", "uncounted"] = (
            "users" if rule_lines else "unused" if is_unused else "uncounted"
        )
        position = self.program.ruleset.settings[name].position
        return Change(what, position, False, basis, rule_lines, homes=self._homes_of_users(name, set()))

    def change(self, path: _Path, what: str, removed: bool = False) -> Change:
        change = Change(what, _written_at(path), removed, card=self._card(path), homes=self._homes(path, set()))
        if len(path) != 4 or _item(path) is None:  # A whole card goes by how often it is picked.
            if rule_lines := self._rule_lines_within(path):
                change.basis, change.rule_lines = "own", rule_lines
            elif rule_lines := self._rule_lines_around(path):
                change.basis, change.rule_lines = "around", rule_lines
            elif (name := _name_given(path)) and (rule_lines := self._users(name, set())):
                change.basis, change.rule_lines = "users", rule_lines
        return change


def _written_at(path: _Path) -> Position:
    """Where the change is written: the position of the innermost part of the path that is in a real file."""
    parts = (part for link in reversed(path) for part in (link.node, link.key) if part is not None)
    in_files = (part.position for part in parts if Path(part.position.file).stem != UNWRITTEN)
    return next(in_files, path[-1].node.position)


def rule_changes(base: Reading, variant: Reading) -> list[Change]:
    """The changed settings come first, and the changes whose uses can't be counted come last."""
    old, new = base.program.ruleset.settings, variant.program.ruleset.settings
    changes = [
        variant.setting_change(name, f"{name}: {written(old[name].value)} to {written(setting.value)}")
        for name, setting in new.items()
        if name in old and old[name].value != setting.value
    ]
    if (base.program.code, base.program.tables) == (variant.program.code, variant.program.tables):
        changes = [Change(change.what, change.position, basis="unused") for change in changes]
    if base.tree is None or variant.tree is None:
        changes.append(Change("The files changed during the run", Position(str(variant.program.path))))
    elif base.tree is not variant.tree:
        pairs = list(_pairs((), base.tree, (), variant.tree))
        telling = [(old, new) for old, new in pairs if old or len(new) != 2 or _word(new[0]) not in _HELPERS]
        found = [_described(base, before, variant, after) for before, after in telling]
        changes += sorted(found, key=lambda change: (not (change.rule_lines or change.card), change.removed))
    return list({(change.what, change.position): change for change in changes}.values())


def changed_options(changes: Iterable[Change]) -> list[Subject]:
    return list(dict.fromkeys(option for change in changes for option in change.options))


def _described(base: Reading, before: _Path, variant: Reading, after: _Path) -> Change:
    if not before or not after:
        path = before or after
        words = f"{'removed' if before else 'new'} {_thing(path)}"
        return (base if before else variant).change(path, words, removed=bool(before))
    old, new = before[-1].node, after[-1].node
    if isinstance(old, Scalar) and isinstance(new, Scalar) and len(old.text) + len(new.text) < _LONGEST:
        return variant.change(after, f"{_place(after)}: {_short(old.text)} to {_short(new.text)}")
    return variant.change(after, f"changed {_place(after)}")


def _pairs(before: _Path, old: Node, after: _Path, new: Node) -> Iterator[tuple[_Path, _Path]]:
    """The paths to the smallest parts that differ. One of them is empty for a part that only one side has."""
    matched: list[tuple[_Link | None, _Link | None]]
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        olds, news = ({_word(link): link for link in _children(node)} for node in (old, new))
        matched = [(olds.get(key), news.get(key)) for key in news | olds if after or key not in _NO_RULES]
        if after and _word(after[-1]) == "phases" and [k for k in olds if k in news] != [k for k in news if k in olds]:
            yield before, after
    elif isinstance(old, Sequence) or isinstance(new, Sequence):
        matched = _aligned(listed(old), listed(new))
    else:
        if digest(old) != digest(new):
            yield before, after
        return
    for left, right in matched:
        if left and right:
            yield from _pairs((*before, left), left.node, (*after, right), right.node)
        elif (link := left or right) and not after and isinstance(link.node, Mapping):  # A whole section.
            nothing = Mapping(link.node.position)
            yield from _pairs((link,), left.node if left else nothing, (link,), right.node if right else nothing)
        else:
            yield ((*before, left) if left else ()), ((*after, right) if right else ())


def _aligned(old: list[Node], new: list[Node]) -> list[tuple[_Link | None, _Link | None]]:
    """The entries of two lists that differ. Two are one entry, changed, if they have one name or lie in one place."""
    matched: list[tuple[_Link | None, _Link | None]] = []
    matcher = difflib.SequenceMatcher(None, [*map(digest, old)], [*map(digest, new)], autojunk=False)
    for verb, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if verb != "equal":
            gone = old[old_start:old_end]
            for node in new[new_start:new_end]:
                twins = (n for n, was in enumerate(gone) if _is_same_entry(was, node))
                twin = next(twins, None)
                matched.append((None if twin is None else _Link(None, gone.pop(twin)), _Link(None, node)))
            matched += [(_Link(None, node), None) for node in gone]
    return matched


def _is_same_entry(old: Node, new: Node) -> bool:
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return False
    return old.position == new.position or _entry_name(old) == _entry_name(new) != ""


def _children(node: Node | None) -> list[_Link]:
    if isinstance(node, Mapping):
        return [_Link(key, value) for key, value in node.pairs() if key.text not in _WORDS_ONLY]
    return [_Link(None, item) for item in node.items] if isinstance(node, Sequence) else []


def _entry_name(node: Node) -> str:
    return (text_of(node.get("name")) or text_of(node.get("id"))) if isinstance(node, Mapping) else ""


def _word(link: _Link) -> str:
    return bare(link.key.text) if link.key else _entry_name(link.node)


def _names(path: _Path) -> list[str]:
    return [_word(link) for link in path]


def _item(path: _Path) -> Node | None:
    """The component that this is, or is part of."""
    names = _names(path)
    return path[3].node if len(path) > 3 and (names[0], names[2]) == ("components", "items") else None


def _name_given(path: _Path) -> str:
    """The name by which rules read the constant that this is part of."""
    names = _names(path)
    if names[0] == "definitions" and len(path) > 1:
        return names[1]
    if names[0] == "components" and len(path) > 3 and names[2] == "fields":
        return names[3]
    return names[4] if len(path) > 4 and _item(path) and names[4] != "count" else ""


def _place(path: _Path) -> str:
    names = [name for name in _names(path) if name and name not in _PLAIN_KEYS]
    if (item := _item(path)) is not None and not _entry_name(item):
        names.insert(1, f"at line {item.position.line}")
    return " ".join(names[:3]) if _item(path) else ".".join(names[-2:]) or _word(path[0])


def _thing(path: _Path) -> str:
    """Words for a part that is new or gone."""
    key, node = path[-1]
    names = _names(path)
    if _item(path) is not None:
        return _place(path)
    if key is None:
        first = next(iter(node.pairs()), None) if isinstance(node, Mapping) else None
        words = _entry_name(node) or (
            f"{first[0].text}: {', '.join(text_of(part) or '...' for part in listed(first[1]))}"
            if first
            else text_of(node)
        )
        return f"`{_short(words or '...')}` in {_place(path[:-1])}"
    if len(path) == 2 or (len(path) > 2 and names[-2] in _NOUNS):
        return f"{_NOUNS.get(names[-2], names[-2].removesuffix('s'))} {names[-1]}"
    return _place(path)


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."
