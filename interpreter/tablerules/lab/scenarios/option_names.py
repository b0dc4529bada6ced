"""How a scenario's words are matched to options, and whether a word could ever name one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Protocol

from tablerules.engine.rules import Rules, program_of
from tablerules.language.geometry import PLACE_NAME

_ALWAYS = ("yes", "no", "done", "true", "false", "none", "nothing")
_NUMBER = re.compile(r"-?[0-9]+")


class NamedOption(Protocol):
    """An option, or one that was refused."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...


class OptionNames:
    """A key is an action, a value, or an action and then a value."""

    def __init__(self, rules: Rules) -> None:
        program = program_of(rules)
        ruleset, wordings = program.ruleset, program.wordings.values()
        self._actions = {*ruleset.actions, *(wording.key for wording in wordings if wording.key)}
        self._components: dict[str, set[str]] = {}  # a name or an id, and the keys that it may stand for
        for item in ruleset.items:
            for word in filter(None, (item.id, item.name)):
                self._components.setdefault(word, set()).add(item.id or item.name)
        self._resources = {
            word: kind.name for kind in ruleset.resources for word in (kind.plural, kind.text, kind.name)
        }
        self._values = {*_ALWAYS, *self._components, *self._resources}
        self._values.update(value for values in ruleset.enums.values() for value in values)
        self._has_places = any(kind.laid_on for kind in ruleset.kinds.values())
        self._labels = {item.label for item in ruleset.items}
        self._labels.update("".join(filter(None, wording.pieces)) for wording in wordings if all(wording.pieces))
        self._phrases = {piece.casefold().strip() for wording in wordings for piece in wording.pieces if piece}
        self.known = sorted(self._actions | self._values)

    def means(self, word: str, option: NamedOption) -> bool:
        """Whether `word` is the option's label or key. A component may go by its name, and heaps in any order."""
        return word in (option.key, option.label) or any(
            option.key.startswith(action) and self._same_value(value, option.key.removeprefix(action))
            for action, value in self._readings(word)
        )

    def covers(self, word: str, option: NamedOption) -> bool:
        """As `means`, but an action's bare name stands for each of its `for` options."""
        return self.means(word, option) or (word in self._actions and option.key.startswith(f"{word} "))

    def exists(self, word: str, nearby: Sequence[str], players: int) -> bool:
        """Whether `word` is made of the game's names. `nearby` holds the keys offered or refused at this decision."""
        return (
            word in self._actions
            or word in self._labels
            or any(
                self._is_value(value, [key.removeprefix(action) for key in nearby if key.startswith(action)], players)
                for action, value in self._readings(word)
            )
        )

    def may_be_asked(self, words: str) -> bool:
        """Whether a question could hold `words`, as far as the fixed parts of its text tell."""
        words = words.casefold().strip()
        return any(words in phrase or (len(phrase) > 3 and phrase in words) for phrase in self._phrases)

    def _readings(self, word: str) -> list[tuple[str, str]]:
        """Each way to cut `word` into an action with its space, or none, and a value."""
        cuts = [space.end() for space in re.finditer(" ", word) if word[: space.start()] in self._actions]
        return [(word[:cut], word[cut:]) for cut in (0, *cuts)]

    def _same_value(self, word: str, key: str) -> bool:
        amount = self._amount(word)
        return key in self._components.get(word, ()) or (amount is not None and amount == self._amount(key))

    def _is_value(self, word: str, nearby: Sequence[str], players: int) -> bool:
        if word in self._values or word in (f"seat {seat}" for seat in range(1, players + 1)):
            return True
        if self._has_places and PLACE_NAME.fullmatch(word):
            return True
        if _NUMBER.fullmatch(word):
            # Any number is a fair thing to refuse, unless the numbers in question are the names of components.
            numbers = [key for key in nearby if _NUMBER.fullmatch(key)]
            if numbers:
                return any(key not in self._components for key in numbers)
            return not any(_NUMBER.fullmatch(name) for name in self._components)
        return self._amount(word) is not None

    def _amount(self, word: str) -> list[tuple[str, str]] | None:
        heaps = [heap.strip().partition(" ") for heap in word.split("+")]
        if all(count.isdigit() and resource in self._resources for count, _, resource in heaps):
            return sorted((self._resources[resource], count) for count, _, resource in heaps)
        return None
