"""Finds the names in a variant's `changes` and `settings`.

A change's path or target repeats what the rules say at the place that it finds. So it is looked up as the loader
would, and it then names whatever the words at that place name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tablerules.language.check import nodes
from tablerules.language.check.expressions import part_of
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.sections import add_setting_value
from tablerules.language.hints.symbols import Symbol, SymbolIndex
from tablerules.source.addresses import Address, BrokenTarget, Finder
from tablerules.source.diagnostics import Refused, Report
from tablerules.source.nodes import bare
from tablerules.source.provider import Provider
from tablerules.source.tree import Mapping, Node, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml

_SEGMENT = re.compile(r"""'([^']+)'|"([^"]+)"|([^.\s](?:[^.]*[^.\s])?)""")


def index_variant(
    index: SymbolIndex, provider: Provider, path: Path, own: Reading, readings: Iterable[Reading]
) -> None:
    """`own` has the variant applied. What the variant removes is found only in the other `readings`."""
    variant = read_yaml(path, Report(), provider=provider)
    for name, value in nodes.pairs(nodes.get(variant, "settings")):
        if not isinstance(value, Mapping):
            index.add_word(Symbol("setting", name.text), name)
            add_setting_value(index, own, name.text, value)
    trees = [reading.tree for reading in readings if reading is not own]
    trees.insert(1, own.tree)
    for change in nodes.one_or_many(nodes.get(variant, "changes")):
        if isinstance(change, Mapping):
            any(_Change(index, tree, change).index() for tree in trees)


class _Change:
    def __init__(self, index: SymbolIndex, tree: Mapping, change: Mapping) -> None:
        self.symbols, self.finder, self.change = index, Finder(tree), change
        where = change.get("where")
        self.where = where if isinstance(where, Mapping) else None

    def index(self) -> bool:
        """Whether this tree has what the change looks for."""
        keys = ("set", "replace", "remove", "before", "after", "to")
        target = next((self.change.entries[key] for key in keys if key in self.change.entries), None)
        within = self.change.get("in")
        with suppress(Refused, BrokenTarget):
            if isinstance(within, Scalar) and target is not None:
                for place in self.finder.by_search(target, self._path(within), every=True):
                    self._same(place, target)
            elif isinstance(target, Scalar):
                self._path(target)
            return True
        return False

    def _path(self, path: Scalar) -> list[Address]:
        segments = [*_SEGMENT.finditer(path.text)]
        last_star = max((found.end() for found in segments if found[0] == "*"), default=len(path.text) + 1)
        places: list[Address] = []
        for found in segments:
            where = self.where if found.end() >= last_star else None
            places = self.finder.by_path(part_of(path, 0, found.end()), where)
            for place in places:
                if found[0] != "*":
                    self._same(place, part_of(path, *found.span(found.lastindex or 0)), is_path=True)
                elif where is not None:
                    self._alike(place.node, where)
        return places

    def _same(self, place: Address, written: Node, is_path: bool = False) -> None:
        """`written` found this place: by its key, by its `id` or `name`, or by its content."""
        if not isinstance(written, Scalar):
            self._alike(place.node, written)
            return
        key = place.holder.keys.get(str(place.key)) if isinstance(place.holder, Mapping) else None
        if key is not None and not place.is_entry:
            written = part_of(written, 0, len(bare(written.text))) if key.text != written.text else written
        for original in (key, place.node, nodes.get(place.node, "id"), nodes.get(place.node, "name")):
            if isinstance(original, Scalar) and _squeezed(written) in (_squeezed(original), bare(original.text)):
                self.symbols.mirror(original, written, "path" if is_path else None)

    def _alike(self, node: Node | None, pattern: Node) -> None:
        if isinstance(node, Scalar) and isinstance(pattern, Scalar):
            self.symbols.mirror(node, pattern)
        elif isinstance(node, Mapping) and isinstance(pattern, Mapping):
            for key, part in pattern.pairs():
                if key.text in node.keys:
                    self.symbols.mirror(node.keys[key.text], key)
                    self._alike(node.get(key.text), part)
        elif isinstance(node, Sequence) and isinstance(pattern, Sequence):
            for item, part in zip(node.items, pattern.items, strict=False):
                self._alike(item, part)


def _squeezed(scalar: Scalar) -> str:
    return "".join(scalar.text.split())
