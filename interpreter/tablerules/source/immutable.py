"""Dataclasses for the small values that a load makes by the hundred thousand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def immutable(*, order: bool = False) -> Callable[[type[T]], type[T]]:
    """Frozen for mypy alone. A dataclass that is frozen at run time takes several times as long to make."""
    return dataclass(slots=True, unsafe_hash=True, order=order)
