"""The words that only types can tell: the locals in reach of a place, and what can follow a dot there.

The expression being typed does not parse yet. So only the part before the dot is checked, in the scope that the
checker had at that place, with any names that a query in the same expression binds.
"""

from __future__ import annotations

import re

from tablerules.language import ir
from tablerules.language.check import expressions
from tablerules.language.check.context import Scope, new_me
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.vocabulary import OF_PLAYER, Word, declared_word
from tablerules.language.syntax import KEYWORDS, NAME
from tablerules.language.types import PLACE, Type
from tablerules.source.nodes import child
from tablerules.source.tree import Mapping, Position, Scalar

_WALK = re.compile(rf"(?<![\w.])({NAME.pattern})\s+in\s+")
_OPENING = {")": "(", "]": "["}


class Reach:
    """`after` is the rest of the line, where a query may name its item: `card.| for card in hand`."""

    def __init__(self, reading: Reading, at: Position, after: str = "") -> None:
        self._reading, self._checker, self._at, self._after = reading, reading.checker, at, after

    def locals(self, typed: str) -> list[Word]:
        """`typed` is the expression up to the place."""
        names = self._scope(typed).names
        return [
            Word(name, _described(value.type) or "local", "") for name, value in names.items() if name.isidentifier()
        ]

    def members(self, typed: str) -> list[Word] | None:
        """What can follow the dot that `typed` ends in. None if the type before the dot can't be told."""
        receiver, ruleset = _receiver(typed.removesuffix(".")), self._checker.ruleset
        scope = self._scope(typed)
        if receiver not in scope.names and (receiver in ruleset.enums or receiver in ruleset.kinds):
            values = self._checker.values.items()
            return [Word(word, receiver, "") for word, named in values if any(v.type.name == receiver for v in named)]
        type = self._type(receiver, scope)
        if type.sort == "component":
            return self._of_component(type.name)
        if type.sort == "player":
            built_in = [Word(name, "built in", about) for name, about in OF_PLAYER.items()]
            sections = ("each_player", "each player's"), ("resources", "resource"), ("definitions", "definition")
            return [*(word for section, sort in sections for word in self._declared(sort, section)), *built_in]
        if type.sort == "amount":
            return self._declared("resource", "resources")
        if type == PLACE:
            return [Word(name, "number", "") for name in ("row", "column")]
        return None if type.sort == "unknown" else []

    def _of_component(self, kind: str) -> list[Word]:
        checker = self._checker
        types = {name: str(field.type or "steps") for name, field in checker.fields[kind].items()}
        types |= {name: str(store.type) for name, store in checker.state[kind].items()}
        about = {
            word.name: word.about
            for section in ("fields", "state")
            for word in self._declared("", "components", kind, section)
        }
        return [Word(name, type, about.get(name, "")) for name, type in types.items()]

    def _declared(self, sort: str, *path: str) -> list[Word]:
        section = child(self._reading.tree, *path)
        entries = section.entries.items() if isinstance(section, Mapping) else ()
        return [declared_word(key, node, sort) for key, node in entries]

    def _scope(self, typed: str) -> Scope:
        found = self._reading.scope_at(self._at)
        scope = Scope(found.me or new_me(self._at), found.names)
        text = f"{typed}_{self._after}"
        for walk in _WALK.finditer(text):
            is_known = walk[1] in scope.names or walk[1] in self._checker.values or walk[1] in KEYWORDS
            is_a_test = is_known and not text[: walk.start()].rstrip().endswith("for")
            if not is_a_test and (item := self._type(_source(text[walk.end() :]), scope).item):
                scope = scope.with_local(ir.Local(walk[1], item), self._at)
        return scope

    def _type(self, text: str, scope: Scope) -> Type:
        return expressions.expression(self._checker, Scalar(text, self._at), scope).type.present


def _described(type: Type) -> str:
    return "" if type.sort == "unknown" else str(type)


def _receiver(text: str) -> str:
    """The value that a text ends in, such as `top(me.hand)` in `1 + top(me.hand)`."""
    depth, start = 0, len(text)
    while start and (depth or re.match(r"[\w.)\]]", text[start - 1])):
        start -= 1
        depth += (text[start] in _OPENING) - (text[start] in _OPENING.values())
    return text[start:]


def _source(text: str) -> str:
    """The value that a text starts with, such as `others(me)` in `others(me) where ...`."""
    depth = 0
    for index, character in enumerate(text):
        if not depth and not re.match(r"[\w.(\[]", character):
            return text[:index]
        depth += (character in _OPENING.values()) - (character in _OPENING)
    return text
