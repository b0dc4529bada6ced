"""Secrets, and the taint of a value."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from tablerules.language.secrecy.keys import NOBODY, Key, Keys, Place, Viewers
from tablerules.source.immutable import immutable, replace


class Origin(Enum):
    DECLARED = auto()  # a hidden zone, a secret variable or a secret answer: the checker knows of it too
    INFERRED = auto()  # one that only this analysis finds
    UNSURE = auto()  # where a card lies that may or may not be in sight: kept from texts, but not warned of
    UNMIXED = auto()  # a hidden zone early in `setup`, when anyone could work out what it holds
    PICKED = auto()  # which card a player took from among hidden ones
    FREE = auto()  # a pick or roll in a `together`, which `then` is there to act on


class Secret(NamedTuple):
    words: str
    seen_by: Viewers
    origin: Origin
    about: frozenset[Key] = frozenset()  # Whoever is shown one of these values knows the secret too.


Secrets = frozenset[Secret]
PUBLIC: Secrets = frozenset()


def any_from(secrets: Secrets, *origins: Origin) -> bool:
    return any(secret.origin in origins for secret in secrets)


@immutable()
class Taint:
    """The secrets behind a value, and the few facts about it that save false warnings.

    A value has four sides. In `top(deck)`, the value is a secret, but the slot and the zone are plain to see.
    """

    key: Key
    value: Secrets = PUBLIC
    size: Secrets = PUBLIC  # a list's length, or whether a card is `none`
    slot: Secrets = PUBLIC  # of cards: which of those lying about are meant, be they face up or down
    zone: Secrets = PUBLIC  # of cards: in which zones they lie
    place: Place | None = None  # of a zone: itself. Of cards: the one zone that they all lie in
    stirs: int = 0  # how often that zone had been stirred when they lay there
    named: bool = False  # cards that are meant by their faces, wherever they lie
    empty: bool = False  # `[]` or `none`
    members: Viewers = NOBODY  # of a list: players who are sure to be in it
    complete: bool = False  # it has no other members
    groups: Viewers = NOBODY  # of a list: the groups that all of its players are in
    implies: tuple[tuple[Key, Place | None], ...] = ()  # of a condition: if it holds, these cards lie there

    @property
    def sides(self) -> tuple[Secrets, Secrets, Secrets, Secrets]:
        return self.value, self.size, self.slot, self.zone

    @property
    def everybody(self) -> Viewers:
        """Of a list of players: keys that together stand for all of them."""
        return self.members if self.complete else frozenset({self.key})

    def item(self, keys: Keys, key: Key | None = None) -> Taint:
        """Any one item of this list. It gets the key, or else a fresh one, unless the list holds just one player."""
        key = min(self.members) if self.complete and len(self.members) == 1 else key or keys.fresh()
        keys.put_in(key, self.key, *self.groups)
        return Taint(key, self.value, PUBLIC, self.slot, self.zone, self.place, self.stirs, self.named)

    def tainted_by(self, secrets: Secrets) -> Taint:
        """The value as one of several, among which these secrets decide."""
        if not secrets:
            return self
        value, size, slot, zone = (side | secrets for side in self.sides)
        return replace(self, value=value, size=size, slot=slot, zone=self.zone if self.place else zone)

    def tagged(self) -> Taint:
        """The same, but whoever is shown this very value comes to know its secrets."""
        if not (self.value or self.zone):
            return self
        tagged = (frozenset(s._replace(about=s.about | {self.key}) for s in side) for side in self.sides)
        value, size, slot, zone = tagged
        return replace(self, value=value, size=size, slot=slot, zone=zone)


def secrets_in(taints: Iterable[Taint]) -> Secrets:
    return PUBLIC.union(*[taint.value for taint in taints])


def merge(key: Key, taints: Iterable[Taint]) -> Taint:
    """A value that may be any of these, or a list that is made of them."""
    some = [taint for taint in taints if not taint.empty or taint.value]
    if not some:
        return Taint(key, empty=True)
    value, size, slot, zone = map(PUBLIC.union, *(taint.sides for taint in some))
    placed = [taint for taint in some if not taint.empty] or some
    place = placed[0].place if all(taint.place == placed[0].place for taint in placed) else None
    groups = frozenset.intersection(*(taint.groups for taint in some))
    named, stirs = any(taint.named for taint in some), min(taint.stirs for taint in placed)
    return Taint(key, value, size, slot, zone, place, stirs, named, all(taint.empty for taint in some), groups=groups)
