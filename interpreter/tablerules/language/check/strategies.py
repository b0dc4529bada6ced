"""Checks the `strategies` section: a designer's own ways to play, as options in order of preference.

A strategy names options as a scenario does, but the kernel knows them only by number. So each name is resolved here,
against every offer in the checked rules, to the offers that it can mean and the values that their item must have.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tablerules.language import ir
from tablerules.language.check import nodes, outcome
from tablerules.language.check.context import Checker
from tablerules.language.checked_rules import Preference, Strategy
from tablerules.language.limits import MAX_INT, MAX_PLAYERS
from tablerules.language.model import Ruleset
from tablerules.language.types import BOOL, INT, Type
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Mapping, Node, Scalar

_ANSWERS = ("yes", "no", "done")
_BOT_NAMES = ("human", "random", "greedy", "search", "learned")
_NAME = re.compile(r"[a-z][a-z0-9_]*")
_NUMBER = re.compile(r"-?[0-9]{1,10}")


def check(checker: Checker, tree: Mapping, variant_files: set[str] | None) -> None:
    """With `variant_files`, a strategy in another file may name options that the variants have taken away."""
    strategies = nodes.pairs(tree.get("strategies"))
    if not strategies:
        return
    options = _Options(checker, variant_files)
    for key, node in strategies:
        if key.text in _BOT_NAMES:
            checker.report.error(key.position, "bad-name", f"`{key.text}` is the name of a bot", "pick another name")
        elif not _NAME.fullmatch(key.text):
            message = f"`{key.text}` can't be typed as the name of a bot"
            checker.report.error(key.position, "bad-name", message, "use small letters, digits and _, as in big_money")
        prefer, avoid = (options.preferences(nodes.get(node, part)) for part in ("prefer", "avoid"))
        text, otherwise = nodes.text(nodes.get(node, "text")), nodes.text(nodes.get(node, "otherwise"), "learned")
        checker.checked.strategies[key.text] = Strategy(text, prefer, avoid, otherwise)


class _Options:
    def __init__(self, checker: Checker, variant_files: set[str] | None) -> None:
        self._checker, self._variant_files = checker, variant_files
        self._names_are_known = not checker.report.failed  # A faulty rule leaves its offers out.
        decisions = (step for step in ir.walk(checker.checked.flow, set()) if isinstance(step, ir.Decide))
        self._offers = [offer for step in decisions if not step.silent for offer in step.offers if not offer.menu]
        self._values: dict[tuple[str, str], dict[str, set[int]]] = {}

    def preferences(self, section: Node | None) -> list[Preference]:
        found = []
        for entry in nodes.one_or_many(section):
            word, when = nodes.get(entry, "take") or entry, nodes.get(entry, "when")
            condition = None if when is None else outcome.formula(self._checker, when, BOOL, of_player=True)
            if condition is not None:
                self._checker.checked.scoring.conditions.append(condition)
            if isinstance(word, Scalar):
                meanings = [meaning for offer in self._offers for meaning in self._meanings(word.text, offer)]
                if not meanings:
                    self._check_exists(word)
                found.append(Preference(word.text, word.position, meanings, condition))
        return found

    def _meanings(self, word: str, offer: ir.Offer) -> Iterator[tuple[ir.Offer, int | None]]:
        is_action = word in self._checker.ruleset.actions
        if word == offer.key or offer.label == [word] or (is_action and offer.key.startswith(f"{word} ")):
            yield offer, None
        elif (item := _item_type(offer)) is not None and word.startswith(prefix := f"{offer.key} ".lstrip()):
            name = word.removeprefix(prefix)
            if item.same_sort(INT) and _NUMBER.fullmatch(name) and abs(int(name)) <= MAX_INT:
                yield offer, int(name)
            for value in sorted(self._values_of(item).get(name, ())):
                yield offer, value

    def _values_of(self, item: Type) -> dict[str, set[int]]:
        if (item.sort, item.name) not in self._values:
            values = self._values[item.sort, item.name] = {}
            for name, value in _named_values(self._checker.ruleset, item):
                values.setdefault(name, set()).add(value)
        return self._values[item.sort, item.name]

    def _check_exists(self, word: Scalar) -> None:
        """An option that a setting has switched off is no mistake, though no offer is left of it."""
        if not self._names_are_known or (self._variant_files and word.position.file not in self._variant_files):
            return
        ruleset = self._checker.ruleset
        names = {name for item in ruleset.items for name in (item.id, item.name) if name}
        names.update(value for values in ruleset.enums.values() for value in values)
        unoffered = ruleset.actions.keys() - {offer.key.partition(" ")[0] for offer in self._offers}
        action, _, rest = word.text.partition(" ")
        if word.text in _ANSWERS or (action in unoffered and (not rest or rest in names or _NUMBER.fullmatch(rest))):
            return
        keys = dict.fromkeys(offer.key for offer in self._offers if offer.key)
        for offer in self._offers:
            if (item := _item_type(offer)) is not None:
                keys.update(dict.fromkeys(f"{offer.key} {name}".lstrip() for name in self._values_of(item)))
        if word.text in names and not (longer := [key for key in keys if key.endswith(f" {word.text}")]):
            return
        if word.text in names:
            hint = f"did you mean {' or '.join(f'`{key}`' for key in longer[:3])}?"
        else:
            hint = suggest(word.text, keys, "write an action, what is picked, or an action and then what it is for")
        message = f"`{word.text}` names no option of this game, so it could never apply"
        self._checker.report.error(word.position, "unknown-option", message, hint)


def _item_type(offer: ir.Offer) -> Type | None:
    """The type of the item that completes the keys of an offer's options, if one does."""
    if isinstance(offer.subject, ir.Var) and offer.subject.local is offer.local:
        return offer.subject.local.type
    return None


def _named_values(ruleset: Ruleset, item: Type) -> Iterator[tuple[str, int]]:
    """Each word for a value of this type. The first of a component's copies stands for them all."""
    if item.sort == "component" and item.name in ruleset.kinds:
        for each in ruleset.kinds[item.name].items:
            yield from ((name, each.original) for name in (each.id, each.name) if name)
    elif item.sort == "enum":
        yield from ((name, value) for value, name in enumerate(ruleset.enums.get(item.name, ()), 1))
    elif item.sort == "player":
        yield from ((f"seat {seat}", seat) for seat in range(1, MAX_PLAYERS + 1))
    elif item.sort == "bool":
        yield from (("false", 0), ("true", 1))
