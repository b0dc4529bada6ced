"""What a ruleset's `display` says about the table: plain data, whose expressions are known only by number."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tablerules.language.types import Type
from tablerules.source.tree import Position, Scalar

if TYPE_CHECKING:
    from tablerules.language.model import Kind, Store


@dataclass(eq=False)
class Formula:
    """An expression of `me`, and of the items of the `for`s around it."""

    number: int
    type: Type
    position: Position
    uses_me: bool
    stores: frozenset[Store]  # all that it may read
    resource: int = 0  # if it is the count of one


Words = tuple[str | Formula, ...]


@dataclass(eq=False)
class Entry:
    """An area, a part of one, or a card's face."""

    text: Words | None = None
    corner: Words = ()
    notes: list[Words] = field(default_factory=list)
    show: list[Entry | Formula | Store | Kind] = field(default_factory=list)
    each: Formula | None = None  # the list of its `for`
    when: Formula | None = None
    marked: Formula | None = None
    faded: Formula | None = None
    look: str = ""
    sorted_by: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()  # its `picks`, and the `ending` of each of its `ends`
    picks_when: Formula | None = None
    columns: int = 0
    width: int = 0
    picture: Words = ()
    picture_source: Scalar | None = None  # as written, since the path is relative to that file


@dataclass(eq=False)
class Display:
    table: dict[str, Entry] = field(default_factory=dict)
    each_player: dict[str, Entry] = field(default_factory=dict)
    faces: dict[str, Entry] = field(default_factory=dict)  # by kind
    regions: tuple[str, ...] = ()
    shortcuts: tuple[str, ...] = ()
    placed: set[Store] = field(default_factory=set)  # named in an area, on a face or in `hide`
    hidden: set[Store] = field(default_factory=set)  # named in `hide`
    placed_resources: set[tuple[Store, int]] = field(default_factory=set)  # of a player's, or of the supply
    reasons: dict[str, Words] = field(default_factory=dict)  # by a refusal's own words, or by one of `judging`
    shortages: dict[Position, Words] = field(default_factory=dict)  # by a `choose`: why it has too few options
    # By the name in a `choose`: its `from`, and why a component is not in that.
    left_out: dict[Position, tuple[Position, Words]] = field(default_factory=dict)
    judging: tuple[str, ...] = ()  # `out_if`, then each of `rank_by`, as written


def ending(name: str) -> str:
    """The name by which an area answers "done" or "no" to a run of this action or pick."""
    return f"end of {name}"
