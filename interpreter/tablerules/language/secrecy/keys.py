"""Keys are value numbers: two expressions with one key are sure to be equal.

A store's keys include its version, which changes with each write, so what has been shown of a key stays true. The key
of a player, or of a list of players, also names them as people who know something.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from tablerules.language.model import Store
from tablerules.language.operations import Operation

Key = int
Viewers = frozenset[Key]
ANYONE: Key = 0  # This includes onlookers.
EVERYONE: Viewers = frozenset({ANYONE})
NOBODY: Viewers = frozenset()


class Place(NamedTuple):
    """One zone or variable."""

    store: Store
    owner: Key | None
    which: Key | None = None  # the index, in a store with `per`


class Keys:
    """Hands out keys, and keeps track of which players are in which groups."""

    def __init__(self) -> None:
        self.fresh = count(ANYONE + 1).__next__
        self._made: dict[Hashable, Key] = defaultdict(self.fresh)
        self._left_out: dict[Key, Key] = {}  # by the key of `others(player)`: that player
        self._groups: dict[Key, set[Key]] = defaultdict(set)  # by player: the lists that are sure to hold them
        self.players = self.of(Operation.PLAYERS)
        self.whole_table = {self.players}  # the lists that hold every player
        self.seats: dict[Key, int] = {}  # the players who are constants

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

    def set_apart(self, one: Key, other: Key) -> None:
        """Notes that these are two different players."""
        self._groups[one].add(self.others(other))
        self._groups[other].add(self.others(one))

    def put_in(self, player: Key, *groups: Key) -> None:
        self._groups[player].update(groups)
        for group in self._left_out.keys() & groups:
            self.set_apart(player, self._left_out[group])

    def covers(self, knowers: Viewers, viewer: Key) -> bool:
        """Whether the viewer is sure to be among those who know."""
        if ANYONE in knowers or viewer == ANYONE:
            return ANYONE in knowers
        return viewer in knowers or self.players in knowers or not knowers.isdisjoint(self._groups.get(viewer, ()))
