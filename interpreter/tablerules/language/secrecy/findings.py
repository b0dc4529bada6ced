"""What the analysis tells the compiler."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from tablerules.language.model import Store

if TYPE_CHECKING:
    from tablerules.language import ir


class Pointing(IntEnum):
    """How a rule has singled out some cards, which decides who else may be told their names."""

    OPENLY = 0  # by their places, like the top of the deck: whoever knows them
    PICKED = 1  # by a player, from among hidden ones: whoever can see them now
    SIFTED = 2  # by a secret: nobody


@dataclass(frozen=True)
class Readers:
    """Who is sure to know a value that hangs on a secret, whenever it is worked out."""

    everyone: bool
    players: tuple[ir.Local, ...]
    seats: frozenset[int]
    told: bool  # all who are told of the steps under a `seen_by`
    pointing: Pointing
    named: bool  # cards that are meant by their faces, so that to name them says nothing of where they lie
    inferred: bool  # the checker does not know of some of its secrets

    def __and__(self, other: Readers) -> Readers:
        first, second = (other, other) if self.everyone else (self, self) if other.everyone else (self, other)
        return Readers(
            self.everyone and other.everyone,
            tuple(player for player in first.players if player in second.players),
            first.seats & second.seats,
            first.told and second.told,
            max(self.pointing, other.pointing),
            self.named and other.named,
            self.inferred or other.inferred,
        )


@dataclass
class Findings:
    secret_by_list: set[ir.Local] = field(
        default_factory=set
    )  # from the checker: picks that are secret if their list is
    readers: dict[ir.Expr, Readers] = field(default_factory=dict)  # of names, and of values that the log may show
    inferred: set[ir.Local] = field(default_factory=set)  # secret, though the checker took them to be public
    blurred: set[ir.Local | Store] = field(default_factory=set)  # even where their values came from is a secret
    sought: set[ir.Effect] = field(default_factory=set)  # moves of cards from places that others can't follow
    lessons: dict[ir.Effect, ir.Each] = field(default_factory=dict)  # what a step shows of each of some cards
    veiled: set[ir.Effect] = field(default_factory=set)  # transfers whose amounts hang on a secret
