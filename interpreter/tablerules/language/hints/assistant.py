"""Completes the word that is being typed, and explains one that is written. Both take the text up to the word."""

from __future__ import annotations

import re

from tablerules.language.hints.cursor import as_key, as_value
from tablerules.language.hints.keys import keys_at, shapes_at
from tablerules.language.hints.vocabulary import Word, path_words, vocabulary
from tablerules.source.tree import Mapping

_IN_BRACES = re.compile(r"\{[^}]*$")
_BY_KEY = {"holds": "type", "per": "type", "one_of": "offer", "any_of": "offer", "ending_with": "offer"}


class Assistant:
    def __init__(self, tree: Mapping | None, file: str) -> None:
        """`tree` is the ruleset as it was last read; `file`, the path within it of the one being edited."""
        self._tree, self._words = tree, vocabulary(tree)
        folder = file.rpartition("/")[0]
        self._schema = {"variants": "variant", "scenarios": "scenario"}.get(folder.partition("/")[0], "ruleset")

    def complete(self, before: str) -> list[Word]:
        """All that can be typed next."""
        return list({word.name + word.sort: word for word in (*self._keys(before), *self._values(before))}.values())

    def explain(self, before: str, name: str, after: str) -> Word | None:
        is_key = re.match(r"(\(.*?\))?:(\s|$)", after) is not None
        likely = self._keys(before) if is_key else self._values(before)
        declared = self._words if is_key and as_key(before) else []
        return next((word for word in (*likely, *declared) if word.name == name), None)

    def _keys(self, before: str) -> list[Word]:
        levels = as_key(before)
        return [Word(key, "key", about) for key, about in keys_at(self._schema, levels).items()] if levels else []

    def _values(self, before: str) -> list[Word]:
        levels, typed = as_value(before) or ([], "")
        if not levels:
            return []
        shapes = shapes_at(self._schema, levels)
        if any(shape.rule.get("title", "").startswith("a path") for shape in shapes):
            return path_words(self._tree, typed)
        key = next((level.keys[-1] for level in reversed(levels) if level.keys), "")
        choices = [str(value) for shape in shapes for value in shape.rule.get("enum", ())]
        choices += ["true", "false"] * any(shape.rule.get("type") == "boolean" for shape in shapes)
        place = _place(key, {shape.name for shape in shapes} if shapes else {"expression"}, typed)
        return [*(Word(one, "value", "") for one in choices), *(word for word in self._words if place & word.places)]


def _place(key: str, shapes: set[str], typed: str) -> set[str]:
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
    if "step" in shapes and not typed:
        return {"step"}
    return {"value", "step"} if "cell" in shapes and not typed else {"value"}
