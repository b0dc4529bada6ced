"""Dataclasses for the small values that a load makes by the hundred thousand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def immutable(*, order: bool = False) -> Callable[[type[T]], type[T]]:
    """Frozen for mypy alone. A dataclass that is frozen at run time takes several times as long to make."""
    return dataclass(slots=True, unsafe_hash=True, order=order)


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(original, /, **changes):
        """As `dataclasses.replace` for a class that is not frozen at run time, in a third of the time."""
        copy = original.__class__(*_fields_of(original.__class__)(original))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy


@cache
def _fields_of(kind: type) -> Callable[[object], tuple[object, ...]]:
    return attrgetter(*(each.name for each in fields(kind)))
