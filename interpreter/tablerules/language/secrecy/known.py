"""What the analysis knows of a value, and of the game at one point in the rules.

A *key* names a value: two expressions with one key are sure to be equal. A store's keys hold its *version*, which
changes with each write, so what has been shown of a key stays true for ever. The key of a player, or of a list of
players, also names them as people who know something.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from tablerules.language import ir
from tablerules.language.model import Store
from tablerules.language.operations import Operation
from tablerules.source.immutable import immutable
from tablerules.source.tree import Position

Key = int
ANYONE: Key = 0  # onlookers too


class Origin(Enum):
    DECLARED = auto()  # a hidden zone, a secret variable or a secret answer: the checker knows of it too
    INFERRED = auto()  # one that only this analysis finds
    UNSURE = auto()  # where a card lies that may or may not be in sight: kept from texts, but not warned of
    UNMIXED = auto()  # a hidden zone early in `setup`, when anyone could work out what it holds
    PICKED = auto()  # which card a player took from among hidden ones
    FREE = auto()  # a pick or roll in a `together`, which `then` is there to act on


class Secret(NamedTuple):
    words: str
    seen_by: frozenset[Key]
    origin: Origin
    about: frozenset[Key] = frozenset()  # whoever is shown one of these knows it too


UNCHECKED = (Origin.INFERRED, Origin.UNSURE)
HARMLESS = (Origin.UNSURE, Origin.UNMIXED, Origin.FREE)  # to give away
Secrets = frozenset[Secret]
PUBLIC: Secrets = frozenset()


class Home(NamedTuple):
    """One zone or variable."""

    store: Store
    owner: Key | None
    slot: Key | None  # which one, of a store with `per`


@immutable()
class Known:
    """To know the value, or a side of it, is to know all of that side's secrets."""

    key: Key
    value: Secrets = PUBLIC
    size: Secrets = PUBLIC  # a list's length, or whether a card is `none`
    slot: Secrets = PUBLIC  # of cards: which of those lying about are meant, be they face up or down
    zone: Secrets = PUBLIC  # of cards: in which zones they lie
    home: Home | None = None  # of a zone: itself. Of cards: the one zone that they all lie in
    stirs: int = 0  # how often that zone had been stirred when they lay there
    named: bool = False  # cards that are meant by their faces, wherever they lie
    empty: bool = False  # `[]` or `none`
    members: frozenset[Key] = frozenset()  # of a list: players who are sure to be in it
    complete: bool = False  # it has no other members
    groups: frozenset[Key] = frozenset()  # of a list: the groups that all of its players are in
    implies: tuple[tuple[Key, Home | None], ...] = ()  # of a condition: if it holds, these cards lie there

    def hanging_on(self, secrets: Secrets) -> Known:
        """The value as one of several, among which the secrets decide."""
        if not secrets:
            return self
        value, size, slot, zone = (side | secrets for side in (self.value, self.size, self.slot, self.zone))
        return replace(self, value=value, size=size, slot=slot, zone=self.zone if self.home else zone)

    def tagged(self) -> Known:
        """So that showing this very value dissolves its secrets."""

        def tag(side: Secrets) -> Secrets:
            return frozenset(secret._replace(about=secret.about | {self.key}) for secret in side)

        if not (self.value or self.zone):
            return self
        return replace(self, value=tag(self.value), size=tag(self.size), slot=tag(self.slot), zone=tag(self.zone))

    @property
    def everybody(self) -> frozenset[Key]:
        """Of a list of players: keys that together stand for all of them."""
        return self.members if self.complete else frozenset({self.key})


def mixed(key: Key, values: Iterable[Known]) -> Known:
    """A value that may be any of these, or a list that is made of them."""
    some = [known for known in values if not known.empty or known.value]
    if not some:
        return Known(key, empty=True)
    value, size, slot, zone = (
        PUBLIC.union(*(getattr(known, side) for known in some)) for side in ("value", "size", "slot", "zone")
    )
    placed = [known for known in some if not known.empty] or some
    home = placed[0].home if all(known.home == placed[0].home for known in placed) else None
    groups = frozenset.intersection(*(known.groups for known in some))
    named, stirs = any(known.named for known in some), min(known.stirs for known in placed)
    return Known(key, value, size, slot, zone, home, stirs, named, all(known.empty for known in some), groups=groups)


class Keys:
    """Hands out keys, and keeps which players are in which groups."""

    def __init__(self) -> None:
        self._count = count(ANYONE + 1)
        self._made: dict[Hashable, Key] = defaultdict(self.fresh)
        self.players = self.of(Operation.PLAYERS)
        self.whole_table = {self.players}  # the lists that hold every player
        self.groups: dict[Key, set[Key]] = defaultdict(set)
        self.seats: dict[Key, int] = {}  # the players who are constants
        self._left_out: dict[Key, Key] = {}

    def fresh(self) -> Key:
        return next(self._count)

    def of(self, *parts: Hashable) -> Key:
        return self._made[parts]

    def seat(self, number: int) -> Key:
        key = self.of("seat", number)
        if key not in self.seats:
            for other in self.seats:
                self.set_apart(key, other)
            self.seats[key] = number
        return key

    def others(self, player: Key) -> Key:
        key = self.of(Operation.OTHERS, player)
        self._left_out[key] = player
        return key

    def left_out_by(self, *groups: Key) -> list[Key]:
        return [self._left_out[group] for group in groups if group in self._left_out]

    def set_apart(self, one: Key, other: Key) -> None:
        self.groups[one].add(self.others(other))
        self.groups[other].add(self.others(one))

    def covers(self, knowers: frozenset[Key], viewer: Key) -> bool:
        if ANYONE in knowers or viewer == ANYONE:
            return ANYONE in knowers
        return viewer in knowers or self.players in knowers or not knowers.isdisjoint(self.groups.get(viewer, ()))


class Leak(NamedTuple):
    """A step that some would notice, and the secrets that it hangs on. It is none if those are shown in time."""

    at: Position
    secrets: Secrets
    noticed_by: frozenset[Key]
    what: str
    help: str


@dataclass
class Moment:
    """One point in the rules, by whatever way it is reached."""

    locals: dict[ir.Local, Known] = field(default_factory=dict)
    versions: dict[Store, Key] = field(default_factory=dict)
    shown: dict[Key, frozenset[Key]] = field(default_factory=dict)  # to whom
    lies: dict[Key, tuple[Home | None, int]] = field(default_factory=dict)  # cards seen to be there, with its stirs
    revealed: frozenset[Store] = frozenset()  # secret variables that may be on show
    leaks: tuple[Leak, ...] = ()  # since the last decision

    def copy(self) -> Moment:
        return Moment(
            dict(self.locals), dict(self.versions), dict(self.shown), dict(self.lies), self.revealed, self.leaks
        )

    def show(self, key: Key, viewers: frozenset[Key]) -> None:
        self.shown[key] = self.shown.get(key, frozenset()) | viewers

    def joined(self, other: Moment, keys: Keys) -> Moment:
        """What holds by either way."""
        locals = {
            local: known if known is twin or known == twin else mixed(keys.fresh(), (known, twin)).tagged()
            for local, known in self.locals.items()
            if (twin := other.locals.get(local)) is not None
        }
        versions = dict(self.versions)
        versions.update((store, keys.fresh()) for store, _ in self.versions.items() ^ other.versions.items())
        shown = {
            key: viewers if ANYONE in more else more if ANYONE in viewers else viewers & more
            for key, viewers in self.shown.items()
            if (more := other.shown.get(key))
        }
        lies, leaks = dict(self.lies.items() & other.lies.items()), tuple(dict.fromkeys(self.leaks + other.leaks))
        return Moment(locals, versions, shown, lies, self.revealed | other.revealed, leaks)
