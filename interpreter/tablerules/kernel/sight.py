"""Audiences that change in play: zones and variables that are seen by a rule, and steps that only some are told of."""

from typing import Final

from tablerules.kernel.intrinsics import M
from tablerules.kernel.journal import seat_bit
from tablerules.kernel.knowledge import fact, learn_in_sight, mix_up
from tablerules.kernel.memory import (
    DEAF,
    EVERYONE,
    LOOKING_AHEAD,
    MAY_COUNT,
    PLAYERS,
    SEEN,
    SEERS,
    SEES,
    SEES_COUNT,
    SET_ASIDE,
    SIGHTED,
    TRACKING,
    ZONE_INFO,
)
from tablerules.kernel.rules import HIDDEN_ZONES, SORT_KEYS

OUT_OF_DATE: Final = 2  # in SIGHTED


def may_look_around() -> bool:
    """Whether the rules of sight are to be worked out now. In a `together` they wait for its end."""
    if M[SIGHTED] == 0 or M[LOOKING_AHEAD]:
        return False
    M[SIGHTED] = OUT_OF_DATE if M[SET_ASIDE] else 1
    return M[SET_ASIDE] == 0


def seat_set(players: int) -> int:
    seats = 0
    for index in range(1, M[players] + 1):
        seats |= seat_bit(M[players + index])
    return seats


def let_see_zone(zone: int, aspect: int, seats: int) -> None:
    """The facts of such a zone are part of the state. Whoever sees its contents can count them."""
    facts = M[zone + ZONE_INFO]
    M[facts + (MAY_COUNT if aspect == SEES_COUNT else aspect)] = seats
    M[facts + SEES_COUNT] = fact(zone, MAY_COUNT) | fact(zone, SEES)
    if M[TRACKING]:
        learn_in_sight(zone)


def let_see_variable(address: int, seats: int) -> None:
    """Those who have seen its value go on knowing it, until it changes."""
    M[address + SEERS] = seats
    M[address + SEEN] |= seats


def tell_only(seats: int) -> None:
    M[DEAF] |= EVERYONE & ~seats


def add_unseen(zone: int, seat: int) -> None:
    """Adds its components to the list at SORT_KEYS, unless the seat can see them."""
    for index in range(1, 0 if fact(zone, SEES) >> seat & 1 else M[zone] + 1):
        M[SORT_KEYS] += 1
        M[SORT_KEYS + M[SORT_KEYS]] = M[zone + index]


def lose_track(card: int) -> None:
    """Those who are not told can't follow any hidden component of this one's kind, whether or not one is moved."""
    for seat in range(M[PLAYERS] + 1 if M[TRACKING] else 0):
        M[SORT_KEYS] = 0
        for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
            if M[DEAF] >> seat & 1 and M[entry + 1] <= card < M[entry + 2]:
                add_unseen(M[entry], seat)
        mix_up(SORT_KEYS, seat)
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES] if M[TRACKING] else 0, 3):
        learn_in_sight(M[entry])
