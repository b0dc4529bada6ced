"""Finds the names that a ruleset writes outside its expressions: in declarations, and in keys such as `once_per`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tablerules.language.check import nodes
from tablerules.language.hints.display import index_display
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.resolver import (
    global_symbol,
    member_symbol,
    offer_symbols,
    resolve_leaves,
    store_symbol,
    value_symbol,
)
from tablerules.language.hints.rules import Rule, RuleMap, phases_in, rules_of
from tablerules.language.hints.symbols import Symbol, SymbolIndex
from tablerules.language.syntax import NAME
from tablerules.language.types import PLAYER, Type
from tablerules.source.nodes import bare
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

# The sections whose keys declare names, and what those are.
_DECLARING = {
    ("settings",): "setting",
    ("enums",): "enum",
    ("resources",): "resource",
    ("components",): "kind",
    ("definitions",): "definition",
    ("procedures",): "procedure",
    ("actions",): "action",
    ("triggers",): "trigger",
    ("modifiers",): "modifier",
    ("invariants",): "invariant",
    ("strategies",): "strategy",
    ("scoring", "categories"): "category",
    ("scoring", "rivals"): "rival",
    ("analysis", "measures"): "measure",
    ("analysis", "groups"): "group",
}
_OFFERING = ("one_of", "any_of", "ending_with")
_PHASE_EVENT = re.compile(r"\s*(?:start|end)\s+of\s+(\S+)\s*")


def index_rules(index: SymbolIndex, reading: Reading, more: Iterable[Rule] = ()) -> None:
    """Adds every name in the reading's tree. `more` are rules from elsewhere that were checked along with it."""
    rules = [*rules_of(reading.tree), *more]
    sections = _Sections(index, reading, RuleMap(rules))
    sections.declarations()
    for rule in rules:
        sections.rule(rule)
    resolve_leaves(index, reading, sections.rules, sections.offers)
    index_display(index, reading, rules, sections.rules)


def add_setting_value(index: SymbolIndex, reading: Reading, setting: str, value: Node | None) -> None:
    """A setting's value may be one of an enum's."""
    constant = reading.checker.constants.get(setting)
    for word in nodes.scalars(value) if constant else ():
        if constant and (symbol := value_symbol(reading.checker, constant.type, word.text)):
            index.add_word(symbol, word)


class _Sections:
    def __init__(self, index: SymbolIndex, reading: Reading, rules: RuleMap) -> None:
        self.index, self.reading, self.rules = index, reading, rules
        self.tree, self.checker = reading.tree, reading.checker
        self.offers: set[Scalar] = set()

    def _declare(self, sort: str, word: Scalar, owner: str = "") -> None:
        self.index.add_word(Symbol(sort, bare(word.text.strip()), owner), word, declares=True)

    def _pairs(self, *path: str) -> list[tuple[Scalar, Node]]:
        return nodes.pairs(nodes.get(self.tree, *path))

    # Declarations

    def declarations(self) -> None:
        for path, sort in _DECLARING.items():
            for key, _ in self._pairs(*path):
                self._declare(sort, key)
        for key, _ in phases_in(self.tree.get("phases")):
            self._declare("phase", key)
        for rival, categories in self._pairs("scoring", "rivals"):
            for key, _ in nodes.pairs(categories):
                self._declare("category", key, rival.text)
        for enum, values in self._pairs("enums"):
            for value in nodes.scalars(values):
                self._declare("value", value, enum.text)
        for name, setting in self._pairs("settings"):
            self._setting(name.text, setting)
        for section in ("table", "each_player"):
            for key, store in self._pairs(section):
                self.index.add_word(store_symbol(key.text, section), key, declares=True)
                self._store(store, PLAYER if section == "each_player" else None)
        for kind, body in self._pairs("components"):
            if kind.text in self.checker.fields:
                self._kind(Type("component", kind.text), body)

    def _setting(self, name: str, setting: Node) -> None:
        for key in ("default", "formerly", "choices"):
            add_setting_value(self.index, self.reading, name, nodes.get(setting, key))
        if name in self.checker.ruleset.enums:  # Its choices are no other enum's, so they are an enum of their own.
            for choice in nodes.scalars(nodes.get(setting, "choices")):
                self._declare("value", choice, name)

    def _type(self, written: Node | None) -> None:
        if isinstance(written, Scalar) and written.text.strip():
            symbol = global_symbol(self.checker, written.text.split()[-1])
            self.index.add_word(symbol if symbol and symbol.sort in ("kind", "enum") else None, written)

    def _store(self, store: Node, owner: Type | None) -> None:
        for key in ("holds", "type", "per"):
            self._type(nodes.get(store, key))
        for zone in nodes.scalars(nodes.get(store, "refill_from")):
            beside = owner and member_symbol(self.checker, owner, zone.text.removeprefix("me."))
            self.index.add_word(beside or global_symbol(self.checker, zone.text), zone)

    def _kind(self, kind: Type, body: Node) -> None:
        for key, field in nodes.pairs(nodes.get(body, "fields")):
            self._declare("field", key, kind.name)
            self._type(nodes.get(field, "type") or field)
        for key, store in nodes.pairs(nodes.get(body, "state")):
            self._declare("field", key, kind.name)
            self._store(store, kind)
        self._type(nodes.get(body, "board", "of"))
        whole = self.checker.fields[kind.name].get(nodes.text(nodes.get(body, "part_of")))
        mapped = [field for _, field in nodes.pairs(nodes.get(body, "columns")) if isinstance(field, Scalar)]
        for word in (*nodes.scalars(nodes.get(body, "part_of")), *mapped):
            self.index.add_word(member_symbol(self.checker, kind, word.text), word)
        for row, _ in nodes.pairs(nodes.get(body, "rows")):
            self.index.add_word(value_symbol(self.checker, kind, row.text), row)
        for item in nodes.one_or_many(nodes.get(body, "items")):
            for key, cell in nodes.pairs(item):
                if key.position != cell.position:  # A table's titles are in its header, and not beside each cell.
                    self.index.add_word(member_symbol(self.checker, kind, bare(key.text)), key)
                if key.text in ("id", "name") and isinstance(cell, Scalar):
                    self.index.add_word(Symbol("item", cell.text.strip(), kind.name), cell, declares=True)
                elif whole and whole.type and key.text == whole.name and isinstance(cell, Scalar):
                    self.index.add_word(value_symbol(self.checker, whole.type, cell.text.strip("'\" ")), cell)

    # Rules

    def rule(self, rule: Rule) -> None:
        if rule.key is not None:
            self._parameters(rule.key, rule.name)
        if rule.section == "modifiers":
            for word in nodes.scalars(nodes.get(rule.body, "of")):
                self.index.add_word(Symbol("definition", word.text), word)
        for event in nodes.scalars(nodes.get(rule.body, "on")) if rule.section == "triggers" else ():
            if moment := _PHASE_EVENT.fullmatch(event.text):
                self.index.add(Symbol("phase", moment[1]), event, *moment.span(1), "text")
            else:
                self._declare("event", event)
                self._parameters(event, rule.name)
        self._steps(rule.body, rule.name)

    def _parameters(self, signature: Scalar, rule: str) -> None:
        if "(" in signature.text:
            for found in NAME.finditer(signature.text, signature.text.index("(")):
                self.index.add(Symbol("local", found[0], rule), signature, *found.span(), "text", declares=True)

    def _steps(self, node: Node, rule: str, is_offer: bool = False) -> None:
        if isinstance(node, Sequence):
            for item in node.items:
                self._steps(item, rule, is_offer)
        elif isinstance(node, Scalar) and is_offer:
            self.offers.add(node)
        for key, value in node.entries.items() if isinstance(node, Mapping) else ():
            for word in nodes.scalars(value):
                self._word_under(key, word, rule, is_offer)
            for inner in [case for _, case in nodes.pairs(value)] if key in ("cases", "table") else [value]:
                self._steps(inner, rule, key in _OFFERING)

    def _word_under(self, key: str, word: Scalar, rule: str, is_offer: bool) -> None:
        if key == "name":
            self._declare("action" if is_offer else "step", word, "" if is_offer else rule)
        elif key == "choose":
            self._declare("local", word, rule)
        elif key == "tags":
            self._declare("tag", word)
        elif key == "once_per" and word.text in self.checker.phases:
            self.index.add_word(Symbol("phase", word.text), word)
        elif key == "until_all":
            for symbol in offer_symbols(self.checker, word.text) or [Symbol("action", word.text)]:
                self.index.add_word(symbol, word)
