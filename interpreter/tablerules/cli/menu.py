"""Numbers the options of a decision, and works out which one a player means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from tablerules.engine.game import Option


class _Named(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...


_One = TypeVar("_One", bound=_Named)
_SHORT = {"y": "yes", "n": "no"}


def numbered(options: Sequence[Option]) -> dict[str, Option]:
    """The menu, from 1. An option that is a number gets that number, so typing 3 picks 3 if it is offered."""
    numbers = [str(number) for number in range(1, len(options) + 1)]
    own = {option.label: option for option in reversed(options) if option.label in numbers}
    rest = (option for option in options if own.get(option.label) is not option)
    return {number: own[number] if number in own else next(rest) for number in numbers}


def named_exactly(typed: str, candidates: Sequence[_One]) -> list[_One]:
    wanted = _folded(typed)
    wanted = _SHORT.get(wanted, wanted)
    return [one for one in candidates if wanted in (_folded(one.key), _folded(one.label))]


def named_in_part(typed: str, candidates: Sequence[_One]) -> list[_One]:
    """Those whose key or label has all the typed words."""
    wanted = _words(typed)
    return [one for one in candidates if wanted and wanted <= _words(f"{one.key} {one.label}")]


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _words(text: str) -> set[str]:
    return set(re.findall(r"-?\d+(?!\w)|[^\W_]+", text.casefold()))
