"""Finds the names that `display` and `reworded` write outside their expressions."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from tablerules.language.check import nodes
from tablerules.language.check.expressions import part_of
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.resolver import global_symbol, member_symbol, offer_symbols, store_symbol
from tablerules.language.hints.rules import Rule, RuleMap, scalars_in
from tablerules.language.hints.symbols import Symbol, SymbolIndex
from tablerules.language.types import PLAYER
from tablerules.source.tree import Node, Scalar

_COLOURED = ("resource", "value", "item", "kind")
_LABELLED = (*_COLOURED, "field", "zone or variable", "action", "phase", "category", "rival", "measure", "group")
_IN_BRACES = re.compile(r"\{\{|\{\s*([^{}]*?)\s*\}")


def index_display(index: SymbolIndex, reading: Reading, rules: list[Rule], rule_map: RuleMap) -> None:
    """The rest of the rules must be in the index already, since the display goes by their names."""
    display = _Display(index, reading, rule_map)
    display.layout()
    display.labels_and_colours()
    display.icons(rules)
    display.repeated_texts()


class _Display:
    def __init__(self, index: SymbolIndex, reading: Reading, rules: RuleMap) -> None:
        self.index, self.reading, self.rules = index, reading, rules
        self.tree, self.checker = reading.tree, reading.checker
        self.by_name: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in index.symbols:
            self.by_name[symbol.name].append(symbol)
        self.picked: dict[str, set[Symbol]] = defaultdict(set)  # the names by which `picks` can call an offer
        for offer in reading.offers():
            self.picked[offer.key].add(Symbol("action", offer.key))
            if (local := offer.local) is not None:
                names = rules.at(replace(offer.position, column=offer.position.column + 1))  # past any `{`
                self.picked[local.name].update(Symbol("local", local.name, rule) for rule in names)

    def _pairs(self, *path: str) -> list[tuple[Scalar, Node]]:
        return nodes.pairs(nodes.get(self.tree, *path))

    def _words(self, key: str) -> list[Scalar]:
        return nodes.scalars(nodes.get(self.tree, "display", key))

    def _called(self, word: Scalar, *sorts: str) -> list[Symbol]:
        return [symbol for symbol in self.by_name[word.text] if symbol.sort in sorts]

    def layout(self) -> None:
        for word in self._words("regions"):
            for symbol in self._called(word, "kind", "value", "item"):
                self.index.add_word(symbol, word)
        for word, _ in (*self._pairs("display", "faces"), *self._pairs("display", "print")):
            for symbol in self._called(word, "kind") or self._called(word, "resource"):
                self.index.add_word(symbol, word)
        for word in self._words("hide"):
            for symbol in self._stores_called(word.text):
                self.index.add_word(symbol, word)
        for word in self._words("shortcuts"):
            for symbol in offer_symbols(self.checker, word.text) or self._called(word, "action"):
                self.index.add_word(symbol, word)
        for section in ("table", "each_player", "faces"):
            for _, entry in self._pairs("display", section):
                self._shown(entry)

    def labels_and_colours(self) -> None:
        for key, _ in self._pairs("display", "labels"):
            self._share(key, [*self._called(key, *_LABELLED), *self.picked[key.text]])
        for key, _ in self._pairs("display", "colours"):
            self._share(key, self._called(key, *_COLOURED))

    def _share(self, key: Scalar, symbols: list[Symbol]) -> None:
        for symbol in symbols:
            self.index.add(symbol, key, 0, len(key.text), "shared")

    def icons(self, rules: list[Rule]) -> None:
        """A text shows an icon by its name in braces. That name follows the one thing that the icon is for, if any."""
        icons: dict[str, Symbol] = {}
        for key, _ in self._pairs("display", "icons"):
            if len(owners := self._called(key, *_COLOURED)) > 1:
                self._share(key, owners)
            else:
                icons[key.text] = owners[0] if owners else Symbol("icon", key.text)
                self.index.add_word(icons[key.text], key, declares=not owners)
        texts = (text for rule in rules for text in scalars_in(rule.body) if "{" in text.text) if icons else ()
        for text in texts:
            for found in _IN_BRACES.finditer(text.text):
                if found[1] in icons and part_of(text, found.start() + 1, found.end() - 1) not in self.reading.leaves:
                    self.index.add(icons[found[1]], text, *found.span(1), "text")

    def _stores_called(self, name: str) -> set[Symbol]:
        sections = {"table": self.checker.table, "each_player": self.checker.player_stores}
        on_components = {Symbol("field", name, kind) for kind, state in self.checker.state.items() if name in state}
        return {store_symbol(name, section) for section, stores in sections.items() if name in stores} | on_components

    def _shown(self, node: Node | None) -> None:
        """A zone, a variable or a board that is shown whole is not checked as an expression."""
        for entry in nodes.one_or_many(node):
            if isinstance(entry, Scalar) and entry not in self.reading.leaves:
                own = entry.text.startswith("me.") and member_symbol(self.checker, PLAYER, entry.text[3:].strip())
                self.index.add_word(own or global_symbol(self.checker, entry.text.strip()), entry)
            for word in nodes.scalars(nodes.get(entry, "sorted_by")):
                for kind in (kind for kind, fields in self.checker.fields.items() if word.text in fields):
                    self.index.add_word(Symbol("field", word.text, kind), word)
            for word in (*nodes.scalars(nodes.get(entry, "picks")), *nodes.scalars(nodes.get(entry, "ends"))):
                for symbol in self.picked[word.text] or self._stores_called(word.text):
                    self.index.add_word(symbol, word)
            self._shown(nodes.get(entry, "show"))

    def repeated_texts(self) -> None:
        """The keys of `display.reasons` and the values of `reworded` repeat conditions and steps word for word."""
        reasons = [key for key, _ in self._pairs("display", "reasons")]
        reworded = [today for _, today in self._pairs("reworded") if isinstance(today, Scalar)]
        leaves = [*self.reading.leaves, *(scalar for scalar, _ in self.reading.literals)]
        texts = [(leaf, _squeezed(leaf.text)) for leaf in leaves if not _is_display(self.rules.at(leaf.position))]
        for copy in (*reasons, *reworded):
            wanted = _squeezed(copy.text)
            same = [leaf for leaf, text in texts if text == wanted]
            called = copy.text.rpartition(".")[2].strip()
            if called in self.checker.definitions and not same:
                self.index.add_word(Symbol("definition", called), copy)
                same = [leaf for leaf, text in texts if text.startswith(f"{wanted}(")]
            elif not same and not self._is_a_pick(copy):
                same = [leaf for leaf, text in texts if text.endswith(wanted) and self._is_step(leaf)]
            for leaf in same:
                self.index.mirror(leaf, copy)

    def _is_step(self, leaf: Scalar) -> bool:
        return leaf in self.reading.leaves and self.reading.leaves[leaf].leaf.is_step

    def _is_a_pick(self, copy: Scalar) -> bool:
        """`card in me.hand` stands for the step with `choose: card` and `from: me.hand`."""
        picks = [
            pick
            for pick in self.checker.picks
            if _squeezed(copy.text) == _squeezed(f"{pick[0].text} in {pick[1].text}")
        ]
        for name, source in picks:
            self.index.mirror(name, part_of(copy, 0, len(name.text)))
            self.index.mirror(source, part_of(copy, copy.text.index("in", len(name.text)) + 2, len(copy.text)))
        return bool(picks)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _is_display(rules: list[str]) -> bool:
    return any(rule.startswith("display.") for rule in rules)
