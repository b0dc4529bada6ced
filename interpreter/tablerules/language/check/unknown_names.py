"""The help for a name that means nothing where it stands. It offers only what could stand there."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tablerules.language.check.context import Checker
from tablerules.language.types import Type
from tablerules.source.diagnostics import nearest, suggest

_BUILT_IN_SORTS = {
    "me": "player",
    "active": "player",
    "true": "bool",
    "false": "bool",
    "round": "int",
    "total": "int",
    "nothing": "amount",
    "supply": "amount",
    "players": "list",
}
_PLAIN_SORTS = ("int", "bool", "enum", "player")
_MOST_LISTED = 8


def help_for(checker: Checker, text: str, hint: Type | None, in_scope: Iterable[str], as_a_call: str) -> str:
    """`as_a_call` is how the built-in function of this name is written, if there is one."""
    if text in checker.player_stores:
        return f"each player has one: write `me.{text}`"
    if text in checker.procedures or text in checker.actions:
        return f"`{text}` is a step, and gives no value"
    if text == "this":
        return "`this` exists only in a component's own fields and abilities"
    if die := re.fullmatch(r"[dD](\d+)", text):
        return f"a die's faces are written `1..{die[1]}`"
    sort = hint.sort if hint else ""
    if as_a_call and sort != "enum":
        return f"it is a function: write `{as_a_call}`"
    fitting = [key for key, values in checker.values.items() if hint and any(v.type.same_sort(hint) for v in values)]
    known = [*in_scope, *checker.declared]
    if hint and sort in _PLAIN_SORTS:
        known = [name for name in known if name not in checker.ruleset.kinds and name not in checker.ruleset.enums]
        known += [name for name, own in _BUILT_IN_SORTS.items() if own == sort]
        known += ["none"] if hint.optional else []
    else:
        known += [*checker.values, *checker.items_by_name, *_BUILT_IN_SORTS, "none"]
    otherwise = "declare it, or check its spelling"
    if hint and hint.name == "Resource" and nearest(text.title(), checker.ruleset.kinds):
        otherwise = f"only a resource follows a number: leave `{text}` out"
    elif sort == "int":
        otherwise = "write a number in digits, or declare it"
    elif sort == "bool":
        otherwise = "write `true` or `false`, or declare it"
    elif sort == "enum" and 0 < len(fitting) <= _MOST_LISTED:
        otherwise = f"write one of {', '.join(f'`{name}`' for name in fitting)}"
    return suggest(text, fitting, suggest(text, known, otherwise))
