"""Finds the icons that a ruleset's `display.icons` gives, and the places in a text where they belong.

The table, the printed cards and the exports all draw from this, so a card looks the same everywhere. With icons for
`tap` and for the resource `gold`, the text "{tap}: pay 2 gold, or lose all gold" has three. The first two take the
place of their words, one because it is in braces and one because it follows a number. The last stands before its word.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from tablerules.language.model import Item, Ruleset
from tablerules.source.diagnostics import Diagnostic, Refused
from tablerules.source.pictures import find_picture, icon_svg, is_path

_COUNTED = re.compile(r"(\d|\bX|\?) $")


@dataclass(frozen=True)
class Icon:
    """It has either `svg` or `picture`."""

    words: str  # What it stands for, to be read aloud or shown under the pointer. Empty if those words follow it.
    colour: str  # From `display.colours`, or empty.
    svg: str = ""  # From the icon set, never from a ruleset: a whole `<svg>` of 24 by 24 units, with no fill colour.
    picture: Path | None = None  # A file in the ruleset's folder, which must only ever be shown as an image.


class Icons:
    """`folder` is the ruleset's. An icon whose picture can't be found is left out, and explained in `faults`."""

    def __init__(self, ruleset: Ruleset, folder: Path) -> None:
        self._ruleset = ruleset
        self.faults: list[Diagnostic] = []
        self._icons: dict[str, Icon] = {}
        for name, given in ruleset.icons.items():
            words, colour = ruleset.words_for(name), ruleset.colours.get(name, "")
            try:
                if is_path(given.text):
                    self._icons[name] = Icon(words, colour, picture=find_picture(folder, given))
                else:
                    self._icons[name] = Icon(words, colour, svg=icon_svg(given.text))
            except Refused as refused:
                self.faults.append(refused.diagnostic)
        self._resources = {
            words: resource.name
            for resource in ruleset.resources
            for words in (resource.text, resource.plural)
            if resource.name in self._icons and words
        }
        self._by_words = {ruleset.words_for(name): name for name in self._icons} | self._resources
        symbols = [re.escape(f"{{{name}}}") for name in self._icons]
        nouns = [rf"(?<!\w){re.escape(words)}(?!\w)" for words in sorted(self._resources, key=len, reverse=True)]
        self._pattern = re.compile("|".join([*symbols, *nouns]) or "(?!)")

    def named(self, name: str) -> Icon | None:
        """The icon of a resource, a value or a variable, by its name or by the words in which players read it."""
        return self._icons.get(name) or self._icons.get(self._by_words.get(name, ""))

    def of_item(self, item: Item) -> Icon | None:
        """The icon given to the item, or else to the value of one of its fields, or else to its kind.

        A field that names a resource on only some items says what those need, not what they are, so it does not count.
        """
        items = self._ruleset.kinds[item.kind].items
        values = [
            words
            for field, words in item.shown.items()
            if words not in self._resources or all(other.shown.get(field) in self._resources for other in items)
        ]
        return next(filter(None, map(self.named, (item.id, item.name, *values, item.kind))), None)

    def in_text(self, text: str) -> list[str | Icon]:
        """Cuts a card's text into its words and its icons."""
        pieces: list[str | Icon] = []
        done, is_counted = 0, False
        for found in self._pattern.finditer(text):
            before, words, done = text[done : found.start()], found[0], found.end()
            if words not in self._resources:
                pieces += [before, self._icons[words[1:-1]]]
                continue
            icon = self._icons[self._resources[words]]
            is_counted = bool(_COUNTED.search(before)) or (is_counted and before == "/")
            if is_counted:
                pieces += [before, Icon(words, icon.colour, icon.svg, icon.picture)]
            else:
                pieces += [before, Icon("", icon.colour, icon.svg, icon.picture), words]
        return [piece for piece in (*pieces, text[done:]) if piece]
