"""Numbers the options of a decision, and works out which one a player means."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from itertools import count, islice
from typing import TypeVar

from tablerules.engine.game import Option
from tablerules.lab.scenarios.option_names import NamedOption

_One = TypeVar("_One", bound=NamedOption)
_SHORT = {"y": "yes", "n": "no"}


def numbered(options: Sequence[Option], avoid: Container[str] = ()) -> dict[str, Option]:
    """The menu, from 1, without the numbers in `avoid`.

    An option that is itself a number gets that number, so typing 3 picks 3 if it is offered.
    """
    numbers = list(islice((number for number in map(str, count(1)) if number not in avoid), len(options)))
    own = {name: option for option in reversed(options) if (name := _own_number(option)) in numbers}
    rest = (option for option in options if own.get(_own_number(option)) is not option)
    return {number: own[number] if number in own else next(rest) for number in numbers}


def _own_number(option: Option) -> str:
    return option.label if option.label.isdecimal() else option.key


def named_exactly(typed: str, candidates: Sequence[_One]) -> list[_One]:
    wanted = _folded(typed)
    wanted = _SHORT.get(wanted, wanted)
    return [one for one in candidates if wanted in (_folded(one.key), _folded(one.label))]


def named_in_part(typed: str, candidates: Sequence[_One]) -> list[_One]:
    """The options whose key or label has all the typed words."""
    wanted = _words(typed)
    return [one for one in candidates if wanted and wanted <= _words(f"{one.key} {one.label}")]


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _words(text: str) -> set[str]:
    return set(re.findall(r"-?\d+(?!\w)|[^\W_]+", text.casefold()))
