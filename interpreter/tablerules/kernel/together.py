"""Simultaneous steps. The seats take them one after another, but each finds the table as if it were first.

Whatever such steps may change has a spare copy. As a seat finishes, its results and its spares change places, so the
next seat reads the values from before. When all have finished, they change back.
"""

from typing import Final

from tablerules.kernel.intrinsics import M, copy_words
from tablerules.kernel.journal import A_COMPONENT, A_PLACE, A_SEAT, REVEALED, note, note_list
from tablerules.kernel.knowledge import fact, learn_in_sight, mix_up
from tablerules.kernel.lists import position_of, same_words
from tablerules.kernel.memory import (
    ACTIVE,
    CHOOSING,
    EVERYONE,
    LOGGING,
    NONE,
    PHASE,
    PLAYERS,
    REVISION_1,
    SECRET_HEADER,
    SEES,
    SET_ASIDE,
    TRACKING,
)
from tablerules.kernel.rules import LOCATIONS, OWN_PLACES, OWN_ROWS, SORT_KEYS
from tablerules.kernel.sight import add_unseen

# A row of OWN_PLACES. Every seat has as many, and they come seat by seat.
START: Final = 0
LENGTH: Final = 1
SPARE: Final = 2
WHOSE: Final = 3
ZONE: Final = 4  # its address, if it is one
ONLY_IN: Final = 5  # a list of the phases in which it is kept apart; or 0 for all that change something in view
ROW_WORDS: Final = 6
SECRET_WORDS: Final = SECRET_HEADER + 1  # the length of a secret that is a single value

# Flags in SET_ASIDE
IN_VIEW_APART: Final = 1
BY_PHASE_APART: Final = 2  # the rows that have ONLY_IN


def keep_apart(any_in_view: int) -> None:
    """Begins a `together`. Revision 1 kept no row with ONLY_IN apart, so later seats read their new values."""
    M[SET_ASIDE] = (IN_VIEW_APART if any_in_view else 0) | (0 if M[REVISION_1] else BY_PHASE_APART)
    set_aside()


def is_kept_apart(row: int) -> bool:
    if M[row + ONLY_IN]:
        phases = M[row + ONLY_IN]
        is_now = M[phases + 1] == M[PHASE] or position_of(phases, M[PHASE]) != NONE
        return is_now and bool(M[SET_ASIDE] & BY_PHASE_APART)
    return bool(M[SET_ASIDE] & IN_VIEW_APART)


def first_row(seat: int) -> int:
    return OWN_PLACES + 1 + (seat - 1) * OWN_ROWS * ROW_WORDS


def set_aside() -> None:
    for row in range(first_row(1), first_row(M[PLAYERS] + 1), ROW_WORDS):
        if not is_kept_apart(row):
            continue
        if M[row + LENGTH] == SECRET_WORDS:
            copy_words(M[row + SPARE], M[row + START], SECRET_WORDS)
        else:
            copy_words(M[row + SPARE], M[row + START], M[row + LENGTH])


def swap_own(seat: int) -> None:
    for number in range(OWN_ROWS):
        row = first_row(seat) + number * ROW_WORDS
        if seat > 0 and is_kept_apart(row):
            swap_row(row)


def swap_row(row: int) -> None:
    apart = M[row + SPARE] - M[row + START]
    if M[row + LENGTH] == SECRET_WORDS:  # This is the commonest, and a loop of known length is written out.
        swap_words(M[row + START], apart, SECRET_WORDS)
    else:
        swap_words(M[row + START], apart, M[row + LENGTH])
    zone = M[row + ZONE]
    for index in range(1, M[zone] + 1 if zone else 0):
        M[LOCATIONS + M[zone + index]] = zone


def swap_words(start: int, apart: int, count: int) -> None:
    for word in range(count):
        held = M[start + word]
        M[start + word] = M[start + apart + word]
        M[start + apart + word] = held


def put_unseen_results() -> None:
    """Gives the unseen variables of the seats that have finished their new values."""
    for row in range(OWN_PLACES + 1, OWN_PLACES + M[OWN_PLACES], ROW_WORDS):
        if M[row + ONLY_IN] and is_kept_apart(row) and not M[CHOOSING] >> M[row + WHOSE] & 1:
            swap_row(row)


def look_as(seat: int) -> None:
    """Puts the table as this seat has it while another chooses: with its own results, and nobody else's."""
    if seat != M[ACTIVE]:
        swap_own(M[ACTIVE])
        if not M[CHOOSING] >> seat & 1:
            swap_own(seat)


def bring_back() -> None:
    is_watched = M[TRACKING] and M[SET_ASIDE] & IN_VIEW_APART
    for owner in range(1, M[PLAYERS] + 1):
        swap_own(owner)
        for seat in range(M[PLAYERS] + 1 if is_watched else 0):
            if seat != owner:
                miss_the_moves(seat, owner)
    for row in range(OWN_PLACES + 1, OWN_PLACES + M[OWN_PLACES] if is_watched else 0, ROW_WORDS):
        if M[row + ZONE] and is_kept_apart(row):
            show_result(row, M[row + ZONE])
    M[SET_ASIDE] = 0


def miss_the_moves(seat: int, owner: int) -> None:
    M[SORT_KEYS] = 0
    for row in range(first_row(owner), first_row(owner + 1), ROW_WORDS):
        if M[row + ZONE] and is_kept_apart(row):
            add_unseen(M[row + ZONE], seat)
    mix_up(SORT_KEYS, seat)


def show_result(row: int, zone: int) -> None:
    learn_in_sight(zone)
    if M[LOGGING] and M[zone] and not same_words(zone, M[row + SPARE] + zone - M[row + START], M[zone] + 1):
        note(REVEALED, NONE, fact(zone, SEES) & ~(1 << M[row + WHOSE]))
        note(A_SEAT, NONE, EVERYONE)
        note_list(A_COMPONENT, zone, EVERYONE)
        note(A_PLACE, zone, EVERYONE)
