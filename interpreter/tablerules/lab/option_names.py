"""How a scenario's words are matched to options, and whether a word could ever name one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Protocol

from tablerules.engine.rules import Rules, program_of

_ALWAYS = ("yes", "no", "done", "true", "false", "none", "nothing")
_NUMBER = re.compile(r"-?[0-9]+")


class Named(Protocol):
    """An option, or one that was refused."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...


class OptionNames:
    def __init__(self, rules: Rules) -> None:
        ruleset = program_of(rules).ruleset
        self._actions = set(ruleset.actions)
        self._components = {item.name for item in ruleset.items}
        self._names_by_id = {item.id: item.name for item in ruleset.items if item.id}
        self._resources = {
            word: kind.name for kind in ruleset.resources for word in (kind.plural, kind.text, kind.name)
        }
        self._values = {*_ALWAYS, *self._components, *self._names_by_id, *self._resources}
        self._values.update(value for values in ruleset.enums.values() for value in values)
        self._labels = {action.text for action in ruleset.actions.values()} | {item.label for item in ruleset.items}
        self.known = sorted(self._actions | self._values)

    def means(self, word: str, option: Named) -> bool:
        """Whether `word` is the option's label or key. A component may go by its id, and heaps may be in any order."""
        action, _, item = word.partition(" ")
        by_id = f"{action} {self._names_by_id.get(item, item)}" if item else self._names_by_id.get(word)
        if word == option.label or option.key in (word, by_id):
            return True
        amount = self._amount(word)
        return amount is not None and amount == self._amount(option.key)

    def covers(self, word: str, option: Named) -> bool:
        """As `means`, but an action's bare name stands for each of its `for` options."""
        return self.means(word, option) or (word in self._actions and option.key.startswith(f"{word} "))

    def exists(self, word: str, nearby: Sequence[str], players: int) -> bool:
        """Whether `word` is made of the game's names. `nearby` holds the keys offered or refused at this decision."""
        if word in self._actions or word in self._labels or self._is_value(word, nearby, players):
            return True
        action, _, item = word.partition(" ")
        items = [key.partition(" ")[2] for key in nearby if key.startswith(f"{action} ")]
        return (action in self._actions or bool(items)) and self._is_value(item, items, players)

    def _is_value(self, word: str, nearby: Sequence[str], players: int) -> bool:
        if word in self._values or word in (f"seat {seat}" for seat in range(1, players + 1)):
            return True
        if _NUMBER.fullmatch(word):
            # Any number is a fair thing to refuse, unless the numbers in question are the names of components.
            numbers = [key for key in nearby if _NUMBER.fullmatch(key)]
            if numbers:
                return not self._components.issuperset(numbers)
            return not any(_NUMBER.fullmatch(name) for name in self._components)
        return self._amount(word) is not None

    def _amount(self, word: str) -> list[tuple[str, str]] | None:
        heaps = [heap.strip().partition(" ") for heap in word.split("+")]
        if all(count.isdigit() and resource in self._resources for count, _, resource in heaps):
            return sorted((self._resources[resource], count) for count, _, resource in heaps)
        return None
