"""Writes the difference between two states of a ruleset as a variant.

The two trees are compared key by key. A list is changed one entry at a time if each entry that differs can be named,
and is otherwise replaced as a whole.
"""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Any

from tablerules.source.nodes import bare, plain, put
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence
from tablerules.source.writing import to_yaml

Data = Any  # Text, or a list or a dict of such.
_NOWHERE = Position("")


def yaml_text(data: dict[str, Data]) -> str:
    tree = _node(data)
    assert isinstance(tree, Mapping)
    return to_yaml(tree)


def _node(data: Data) -> Node:
    if isinstance(data, dict):
        mapping = Mapping(_NOWHERE)
        for key, value in data.items():
            put(mapping, Scalar(str(key), _NOWHERE), _node(value))
        return mapping
    return Sequence([_node(item) for item in data], _NOWHERE) if isinstance(data, list) else Scalar(str(data), _NOWHERE)


def rules_in(tree: Mapping) -> dict[str, Data]:
    """What a variant can change. The notes on stand-in data only ever add up."""
    return {key: plain(value) for key, value in tree.entries.items() if key != "stand_in"}


def variant_between(before: Mapping, after: Mapping, *, fine: bool) -> dict[str, Data]:
    """The variant's keys. If `fine`, its changes name single steps and items; if not, they replace whole lists."""
    differ = _Differ(fine)
    differ.mapping(rules_in(before), rules_in(after), ())
    old_notes, notes = (plain(tree.entries["stand_in"]) for tree in (before, after))
    assert isinstance(old_notes, list) and isinstance(notes, list)
    keys = {
        "stand_in": "; ".join(note for note in notes if note not in old_notes),
        "settings": differ.settings,
        "changes": differ.changes,
    }
    return {key: value for key, value in keys.items() if value}


class _Differ:
    def __init__(self, fine: bool) -> None:
        self.fine = fine
        self.settings: dict[str, str] = {}
        self.changes: list[dict[str, Data]] = []

    def value(self, old: Data, new: Data, path: tuple[str, ...]) -> None:
        if repr(old) == repr(new):  # The order of keys counts.
            return
        if len(path) == 3 and (path[0], path[2]) == ("settings", "default"):
            self.settings[path[1]] = new
        elif isinstance(old, dict) and isinstance(new, dict) and _same_order(list(old), list(new)):
            self.mapping(old, new, path)
        elif not (self.fine and isinstance(old, list) and isinstance(new, list) and self.entries(old, new, path)):
            self.changes.append({"set": dotted(path), "to": new})

    def mapping(self, old: dict[str, Data], new: dict[str, Data], path: tuple[str, ...]) -> None:
        self.changes += [{"remove": dotted((*path, key))} for key in old if key not in new]
        for index, (key, value) in enumerate(new.items()):
            following = next((later for later in list(new)[index:] if later in old), None)
            if key in old:
                self.value(old[key], value, (*path, key))
            elif following:
                self.changes.append({"insert": {key: value}, "before": dotted((*path, following))})
            elif path:
                self.changes.append({"add": {key: value}, "to": dotted(path)})
            else:
                self.changes.append({"set": key, "to": value})

    def entries(self, old: list[Data], new: list[Data], path: tuple[str, ...]) -> bool:
        """Changes a list one entry at a time. False if an entry that changes has no name of its own."""
        runs = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False).get_opcodes()
        names, mark = [_name(entry) for entry in old], len(self.changes)
        taken = [*names, *(_name(entry) for entry in new if entry not in old and _name(entry) not in names)]

        def target(verb: str, index: int) -> dict[str, Data] | None:
            name = names[index]
            if not name or taken.count(name) > 1:
                return None
            return {verb: dotted((*path, name))} if isinstance(old[index], dict) else {verb: name, "in": dotted(path)}

        for kind, start, end, new_start, new_end in runs:
            added = new[new_start:new_end]
            if kind == "insert":
                place = {"to": dotted(path)} if start == len(old) else target("before", start)
                self.changes.append({"add" if start == len(old) else "insert": added, **(place or {})})
                if place is None:
                    del self.changes[mark:]
                    return False
            for index in range(start, end) if kind != "equal" else ():
                mine = added[index - start :] if index == end - 1 else added[index - start : index - start + 1]
                if (place := target("replace" if mine else "remove", index)) is None:
                    del self.changes[mark:]
                    return False
                if len(mine) == 1 and isinstance(mine[0], dict) and _name(mine[0]) == names[index]:
                    self.value(old[index], mine[0], (*path, names[index]))
                else:
                    self.changes.append(place | ({"with": mine[0] if len(mine) == 1 else mine} if mine else {}))
        return True


def _name(entry: Data) -> str:
    name = entry.get("id") or entry.get("name") if isinstance(entry, dict) else entry
    return name if isinstance(name, str) else ""


def _same_order(old: list[str], new: list[str]) -> bool:
    return [key for key in old if key in new] == [key for key in new if key in old]


def dotted(path: tuple[str, ...]) -> str:
    return ".".join(
        bare(name) if not set(name) & set(".*'\"") else f'"{name}"' if "'" in name else f"'{name}'" for name in path
    )
