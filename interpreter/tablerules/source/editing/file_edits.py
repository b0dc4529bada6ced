"""Adds, renames and deletes a ruleset's files, and changes the keys that name them to match."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from tablerules.source.diagnostics import Report
from tablerules.source.editing import retype
from tablerules.source.editing.draft import Edit, Edition
from tablerules.source.editing.folder import Declined, file_stem
from tablerules.source.editing.overlay import yaml_text
from tablerules.source.editing.sections import with_entry, without_entry
from tablerules.source.file_names import is_yaml
from tablerules.source.nodes import listed
from tablerules.source.tables.workbooks import split_name
from tablerules.source.tree import Mapping, Node, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml

_VARIANT = """\
# A variant names only what it changes. To play it, pick it under "Variants in use". For example:
# settings:
#   hand_size: 5
# changes:
#   - set: actions.buy.cost
#     to: 2 gold
"""
_SCENARIOS = """\
format: 1
scenarios:
  - name: The game begins
    # `given` sets up a position, `move` makes a move, and `expect` checks values.
    script:
      - over: false
"""
_RULES = "# Sections as in the game's own file, such as `actions` or `definitions`.\nformat: 1\n"
_NAMING_FILES = ("include", "items", "add", "to", "with", "insert")
_NAMING_VARIANTS = ("extends", "variants")


class FileSort(NamedTuple):
    words: str
    path: str
    text: str


FILE_SORTS = {
    "variant": FileSort("Variant: a house rule", "variants/{}.yaml", _VARIANT),
    "scenarios": FileSort("Scenarios: tests of the rules", "scenarios/{}.yaml", _SCENARIOS),
    "rules": FileSort("More rules, which the game includes", "{}.yaml", _RULES),
    "table": FileSort("A table of components, to name as a kind's items", "{}.csv", "name,count\nFirst,1\n"),
    "notes": FileSort("Notes", "{}.md", ""),
}


def is_variant(name: str) -> bool:
    return name.rpartition("/")[0] == "variants" and is_yaml(name)


def added(edition: Edition, sort: str, title: str) -> Edit:
    """The edit that adds a file of one of the `FILE_SORTS`. The new file is its first entry."""
    _, path, text = FILE_SORTS[sort]
    name = _free(edition, path.format(file_stem(title.removesuffix(PurePosixPath(path).suffix))))
    if sort == "variant":
        return {name: yaml_text({"format": 1, "name": title.removesuffix(".yaml")}) + text}
    game = edition.game.name
    return {name: text, **({game: with_entry(edition.text(game), "include", name)} if sort == "rules" else {})}


def renamed(edition: Edition, name: str, title: str) -> Edit:
    """The edit that renames a file, which keeps its folder and its ending. The new name is the edit's first entry."""
    old = PurePosixPath(_movable(edition, name))
    new = old.with_stem(file_stem(title.removesuffix(old.suffix)))
    edit: Edit = {_free(edition, str(new)): edition.files[name], name: None}
    for other in filter(is_yaml, edition.files):
        text = edition.text(other)
        for mention in reversed(found := mentions(edition, other, name)):
            written = new.stem if mention.text == old.stem else new.name.join(mention.text.rsplit(old.name, 1))
            text = retype.set_value(text, mention.position, written)
        if found:
            edit[str(new) if other == name else other] = text
    return edit


def deleted(edition: Edition, name: str) -> Edit:
    """The edit that deletes a file and takes it out of `include`. Any other mention stays, to be shown as an error."""
    edit: Edit = {_movable(edition, name): None}
    for other in mentioning(edition, name):
        edit[other] = without_entry(edition.text(other), "include", name)
    return edit


def mentioning(edition: Edition, name: str) -> list[str]:
    return [other for other in edition.files if other != name and is_yaml(other) and mentions(edition, other, name)]


def mentions(edition: Edition, file: str, name: str) -> list[Scalar]:
    """Where `file` refers to the file `name`, in order."""
    path = PurePosixPath(name)
    if path.stem not in edition.text(file):
        return []
    home = PurePosixPath("variants" if file.startswith("variants/") else "")  # What its paths start from.
    return [
        value
        for key, value in _values(read_yaml(edition.game.parent / file, Report(), provider=edition))
        if (key in _NAMING_FILES and home / (split_name(value.text) or [value.text])[0] == path)
        or (key in _NAMING_VARIANTS and is_variant(name) and value.text in (path.stem, path.name))
    ]


def _values(node: Node | None) -> Iterator[tuple[str, Scalar]]:
    """Each text at any depth, with the key that it or its list is under."""
    for item in node.items if isinstance(node, Sequence) else ():
        yield from _values(item)
    for key, value in node.entries.items() if isinstance(node, Mapping) else ():
        yield from ((key, one) for one in listed(value) if isinstance(one, Scalar))
        yield from _values(value)


def _movable(edition: Edition, name: str) -> str:
    if name == edition.game.name:
        raise Declined(f"Every ruleset needs its {name}.")
    if name not in edition.files:
        raise Declined(f"{name} is gone.")
    return name


def _free(edition: Edition, name: str) -> str:
    if name.casefold() in map(str.casefold, edition.files):
        raise Declined(f"{name} exists already. Choose another name.")
    return name
