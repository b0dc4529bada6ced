"""Finds the names in those parts of a scenario that are not expressions: its moves, phases, settings and scores.

A move is an option's key, such as `build Mine` or `2 gold + 1 wood`. Where one word could be several things, the
types that the rules ever offer there decide among them.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from tablerules.lab.scenarios.read import MOVES, Scenario
from tablerules.language.check import nodes
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.resolver import store_symbol, value_symbol
from tablerules.language.hints.rules import Rule, rules_of, scalars_in
from tablerules.language.hints.sections import add_setting_value
from tablerules.language.hints.symbols import Form, Symbol, SymbolIndex
from tablerules.language.types import RESOURCE, Type
from tablerules.source.tree import Mapping, Node, Scalar

_HEAP = re.compile(r"(?:^|(?<=\+))\s*\d+ ([^+]*[^+\s])")
_REVEALED = re.compile(r"\(([\w ]+)\)")  # The log gives the name of a revealed local in parentheses.
_WORDING_KEYS = ("text", "say", "may", "label", "done", "plural")


def rules_in(scenarios: Iterable[Scenario]) -> list[Rule]:
    """The scenarios, as rules that may have locals of their own."""
    return [
        Rule(
            f"the scenario `{scenario.name}`",
            "scenarios",
            None,
            Mapping(scenario.position, {key.text: node}, {key.text: key}),
        )
        for scenario in scenarios
        for key, node in (*scenario.keys.pairs(), *scenario.script)
        if key.text in ("given", "do", "expect", "sees", "cannot_see")
    ]


class ScenarioNames:
    def __init__(self, index: SymbolIndex, reading: Reading) -> None:
        self.index, self.reading, self.checker = index, reading, reading.checker
        self.ruleset = ruleset = reading.checker.ruleset
        self.offered: dict[str, set[str]] = defaultdict(set)  # by an action's name, or by "" for a pick: its types
        for offer in reading.offers():
            self.offered[offer.key].update([offer.subject.type.name] if offer.subject else [])
        self.values: dict[str, set[Symbol]] = defaultdict(set)
        for item in ruleset.items:
            for word in filter(None, (item.id, item.name, item.label)):
                self.values[word].add(Symbol("item", word, item.kind))
        for enum, words in ruleset.enums.items():
            for word in words:
                self.values[word].update(filter(None, [value_symbol(self.checker, Type("enum", enum), word)]))

    def add(self, scenarios: Iterable[Scenario]) -> None:
        for scenario in scenarios:
            for name, value in scenario.pairs("settings"):
                self.index.add_word(Symbol("setting", name.text), name)
                add_setting_value(self.index, self.reading, name.text, value)
            for phase in (*scenario.scalars("start"), *scenario.scalars("stop_at")):
                self.index.add_word(Symbol("phase", phase.text), phase)
            for word in (*scenario.scalars("rolls"), *scenario.scalars("draws")):
                is_drawn = word in scenario.scalars("draws")
                for symbol in self.values.get(word.text.strip("'\" "), ()):
                    if symbol.sort == "item" or not is_drawn:
                        self.index.add_word(symbol, word)
            for key, node in scenario.script:
                self._entry(key.text, node)

    def add_strategies(self) -> None:
        """A strategy names its moves as a scenario does."""
        for _, strategy in nodes.pairs(self.reading.tree.get("strategies")):
            for entry in (
                entry for key in ("prefer", "avoid") for entry in nodes.one_or_many(nodes.get(strategy, key))
            ):
                self._moves(nodes.get(entry, "take") or entry)

    def _entry(self, key: str, node: Node) -> None:
        if key in (*MOVES, "allowed", "refused", "options"):
            self._moves(node)
        elif key == "scores":
            for who, sheet in nodes.pairs(node):
                rival = who.text if who.text in self.ruleset.rivals else ""
                self.index.add_word(Symbol("rival", rival), who)
                for category, _ in nodes.pairs(sheet):
                    self.index.add_word(Symbol("category", category.text, rival), category)
        elif key in ("told", "not_told"):
            for _, lines in nodes.pairs(node):
                for line in nodes.scalars(lines):
                    self._spoken(line)

    def _moves(self, node: Node) -> None:
        if isinstance(node, Scalar):
            if not self._key(node):
                self._spoken(node)
        elif isinstance(node, Mapping):
            for key, inner in node.pairs():
                if key.text != "if_asked":
                    self._spoken(key)
                self._moves(inner)
        else:
            for inner in nodes.one_or_many(node) if not nodes.is_broken(node) else ():
                self._moves(inner)

    def _key(self, move: Scalar) -> bool:
        """Whether the move is an option's key, rather than its label."""
        text = move.text
        is_key = self._value(move, 0, "")
        for action in (
            name for name in {*self.offered, *self.checker.actions} if name and f"{text} ".startswith(f"{name} ")
        ):
            if text == action and is_key and self.offered[action]:
                continue  # A move by this action would name an item too.
            is_key = True
            self.index.add(Symbol("action", action), move, 0, len(action), "text")
            self._value(move, len(action) + 1, action)
        return is_key

    def _value(self, move: Scalar, start: int, action: str) -> bool:
        word = move.text[start:]
        candidates = self.values.get(word, set())
        offered = {one for one in candidates if (one.owner or RESOURCE.name) in self.offered.get(action, ())}
        if not offered and not action and word in self.offered:
            return False
        for symbol in offered or candidates:
            self.index.add(symbol, move, start, len(move.text), "text")
        heaps = [] if candidates else [*_HEAP.finditer(word)]
        if not all(heap[1] in self._resources for heap in heaps):
            return False
        for heap in heaps:
            symbol, form = self._resources[heap[1]]
            self.index.add(symbol, move, start + heap.start(1), start + heap.end(1), form)
        return bool(candidates or heaps)

    @cached_property
    def _resources(self) -> dict[str, tuple[Symbol, Form]]:
        """Each word by which a move may name a resource."""
        words: dict[str, tuple[Symbol, Form]] = {}
        for kind in self.ruleset.resources:
            symbol = Symbol("resource", kind.name)
            words |= {kind.plural: (symbol, "alias"), kind.text: (symbol, "alias"), kind.name: (symbol, "text")}
            if not nodes.get(self.reading.tree, "resources", kind.name, "text"):
                words[kind.text] = (symbol, "spoken")
        return words

    # Words that players read

    def _spoken(self, line: Scalar) -> None:
        """A line of the log or an option's label shows names, unless the words come from a `text` in the rules."""
        for found in self._spoken_pattern.finditer(line.text):
            symbols = self._spoken_names[found[0].lower()]
            if re.search(r"\d $", line.text[: found.start()]):  # Of several namesakes, only a resource is counted.
                symbols = {symbol for symbol in symbols if symbol.sort == "resource"} or symbols
            if len(symbols) == 1 and not any(_is_quoted_from(piece, line.text, found[0]) for piece in self._wordings):
                self.index.add(next(iter(symbols)), line, *found.span(), "spoken")
        for found in _REVEALED.finditer(line.text):
            locals = [
                one for one in self.index.symbols if (one.sort, one.name) == ("local", found[1].replace(" ", "_"))
            ]
            if len(locals) == 1:
                self.index.add(locals[0], line, *found.span(1), "spoken")

    @cached_property
    def _spoken_names(self) -> dict[str, set[Symbol]]:
        tree, checker = self.reading.tree, self.checker
        named = [symbol for symbols in self.values.values() for symbol in symbols if symbol.sort != "resource"]
        labels = {item.label for item in self.ruleset.items}
        named = [symbol for symbol in named if symbol.sort != "item" or symbol.name in labels]
        for section, sort in (("resources", "resource"), ("actions", "action"), ("table", ""), ("each_player", "")):
            for key, node in nodes.pairs(tree.get(section)):
                name = key.text.partition("(")[0]
                if not nodes.get(node, "text"):
                    named.append(Symbol(sort, name) if sort else store_symbol(name, section))
        spoken = defaultdict(set)
        for symbol in named:
            if symbol.name not in checker.ruleset.labels and not symbol.name.isdigit():
                spoken[symbol.name.replace("_", " ").lower()].add(symbol)
        return spoken

    @cached_property
    def _spoken_pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self._spoken_names, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)", re.IGNORECASE)

    @cached_property
    def _wordings(self) -> set[str]:
        """The fixed parts of every text in the rules."""
        texts = (text for rule in rules_of(self.reading.tree) for text in _texts_in(rule.body))
        return {piece.strip() for text in texts for piece in re.split(r"\{[^{}]*\}", text)}


def _texts_in(node: Node) -> Iterator[str]:
    for key, inner in nodes.pairs(node):
        yield from (text.text for text in scalars_in(inner)) if key.text in _WORDING_KEYS else _texts_in(inner)
    for item in nodes.one_or_many(node):
        if item is not node:
            yield from _texts_in(item)


def _is_quoted_from(piece: str, line: str, word: str) -> bool:
    return word in piece and (piece in line or line in piece)
