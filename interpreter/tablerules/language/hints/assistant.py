"""Completes the word that is being typed, and explains one that is written. Both take the text up to the word.

The schemas say what may stand at the place: a key, a type, a step or an expression. The words for it come from the
ruleset as it was last read, so they are there even while the file is half typed.
"""

from __future__ import annotations

import re

from tablerules.language.hints.cursor import Level, as_key, as_value
from tablerules.language.hints.keys import keys_at, schema_of, shapes_at
from tablerules.language.hints.reach import Reach
from tablerules.language.hints.vocabulary import Word, path_words, vocabulary
from tablerules.source.tree import Mapping

_IN_BRACES = re.compile(r"\{[^}]*$")
_MOVES = ("move", "moves", "if_asked", "allowed", "refused", "options")
_NEW_VALUES = ("with", "to", "add", "insert")  # In a change, these may hold an expression or a step.
_KEYED_BY_EXPRESSIONS = ("given", "expect")  # in a scenario
# The keys whose value is a name of one sort, with the place at which a word of that sort can stand.
_BY_KEY = {
    **dict.fromkeys(("holds", "per"), "type"),
    **dict.fromkeys(("one_of", "any_of", "ending_with", "until_all"), "offer"),
    **dict.fromkeys(("once_per", "stop_at"), "phase"),
}


class Assistant:
    def __init__(self, tree: Mapping | None, file: str, reach: Reach | None = None) -> None:
        """`tree` is the ruleset as it was last read, and `file` is the path within it of the one being edited.

        With a `reach` for the place, the locals are offered too, and a dot is followed only by what fits its type.
        """
        self._tree, self._words, self._reach = tree, vocabulary(tree), reach
        self._schema = schema_of(file)

    def complete(self, before: str) -> list[Word]:
        """All that can be typed next."""
        return list({word.name + word.sort: word for word in (*self._keys(before), *self._values(before))}.values())

    def explain(self, before: str, name: str, after: str) -> Word | None:
        is_key = re.match(r"(\(.*?\))?:(\s|$)", after) is not None
        likely = self._keys(before) if is_key else self._values(before)
        declared = self._words if is_key and as_key(before) else []
        return next((word for word in (*likely, *declared) if word.name == name), None)

    def _keys(self, before: str) -> list[Word]:
        levels, typed = as_key(before) or ([], "")
        if not levels:
            return []
        outer = [key for level in levels[:-1] for key in level.keys[-1:]]
        if _is_in_scenario(levels) and outer[-1] in _KEYED_BY_EXPRESSIONS:
            return self._fitting({"expression"}, "", typed)
        if typed:
            return []
        words = [Word(key, "key", about) for key, about in keys_at(self._schema, levels).items()]
        if outer[-1:] == ["settings"] and self._schema != "ruleset":
            words += [word for word in self._words if word.sort == "setting"]
        if outer[:1] == ["components"] and outer[2:] == ["items"]:
            words += [word for word in self._words if word.sort == f"of a {outer[1]}"]
        return [word for word in words if word.name not in levels[-1].keys]

    def _values(self, before: str) -> list[Word]:
        levels, typed = as_value(before) or ([], "")
        if not levels:
            return []
        shapes = shapes_at(self._schema, levels)
        if any(shape.rule.get("title", "").startswith("a path") for shape in shapes):
            return path_words(self._tree, typed)
        key = next((level.keys[-1] for level in reversed(levels) if level.keys), "")
        if _is_in_scenario(levels) and key in (*_MOVES, "start"):
            return [word for word in self._words if ("phase" if key == "start" else "move") in word.places]
        choices = [str(value) for shape in shapes for value in shape.rule.get("enum", ())]
        if any(shape.rule.get("type") == "boolean" for shape in shapes):
            choices += ["true", "false"]
        names = {shape.name for shape in shapes} if shapes else {"expression"}
        if _is_in_scenario(levels) and key in ("expect", "do"):
            names = {"step" if key == "do" else "expression"}
        elif levels[0].keys[-1:] == ["changes"] and key in _NEW_VALUES:
            names = {"cell"}
        return [*(Word(one, "value", "") for one in choices), *self._fitting(names, key, typed)]

    def _fitting(self, shapes: set[str], key: str, typed: str) -> list[Word]:
        places = _places(key, shapes, typed)
        words = [word for word in self._words if places & word.places]
        if self._reach is None:
            return words
        if "of_player" in places:
            members = self._reach.members(typed)
            return words if members is None else members
        return [*self._reach.locals(typed), *words] if "value" in places else words


def _is_in_scenario(levels: list[Level]) -> bool:
    return len(levels) > 1 and levels[0].keys[-1:] in (["scenarios"], ["defaults"])


def _places(key: str, shapes: set[str], typed: str) -> set[str]:
    """Which of a word's `places` this is, from the schema's names for what stands here and the value so far."""
    if key in _BY_KEY and "(" not in typed:
        return {_BY_KEY[key]}
    if key.endswith("seen_by") and not typed:
        return {"audience"}
    if "type" in shapes:
        return {"type"}
    if not (shapes & {"expression", "step", "cell", "offers"} or _IN_BRACES.search(typed)):
        return set()
    if typed.endswith("."):
        return {"of_player"} if re.search(r"\b(me|active|supply)\.$", typed) else {"of_player", "of_item"}
    if re.search(r"^(end|restart) $|\bduring\($", typed):
        return {"phase"}
    if "step" in shapes and not typed:
        return {"step"}
    return {"value", "step"} if "cell" in shapes and not typed else {"value"}
