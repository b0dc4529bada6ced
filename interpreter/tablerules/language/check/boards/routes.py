"""The names of a graph's edges that have none of their own."""

from __future__ import annotations

from collections import defaultdict

from tablerules.language import ir
from tablerules.language.model import Item, Ruleset
from tablerules.language.types import NONE
from tablerules.language.words import in_words


def default_names(ruleset: Ruleset, routes: dict[Item, dict[str, ir.Expr]]) -> dict[Item, str]:
    """Given each route's constant fields. Those side by side add the fields that differ, and a number if none do."""
    twins: dict[frozenset[int], list[Item]] = defaultdict(list)
    for route in routes:
        twins[frozenset(route.ends)].append(route)
    names = {}
    for group in twins.values():
        words = [{key: _words(ruleset, key, value) for key, value in routes[one].items()} for one in group]
        keys = dict.fromkeys(key for own in words for key in own if key not in ("this", "ends", "name", "text"))
        differing = [key for key in keys if len({own.get(key, "") for own in words}) > 1]
        marks = [[own[key] for key in differing if own.get(key)] for own in words]
        for index, (route, mark) in enumerate(zip(group, marks, strict=True)):
            number = [str(marks[: index + 1].count(mark))] if marks.count(mark) > 1 else []
            between = "-".join(ruleset.item(end).label for end in route.ends)
            names[route] = f"{between} ({' '.join(mark + number)})" if mark or number else between
    return names


def _words(ruleset: Ruleset, field: str, value: ir.Expr) -> str:
    """`blue`, `miles 3`, `tunnel`; nothing for what is false or missing."""
    if not isinstance(value, ir.Const) or value.value in (NONE, ()) or value.type.sort == "unknown":
        return ""
    if value.type.sort == "bool":
        return ruleset.words_for(field) if value.value else ""
    words = in_words(ruleset, value.type, value.value)
    return f"{ruleset.words_for(field)} {words}" if value.type.sort == "int" else words
