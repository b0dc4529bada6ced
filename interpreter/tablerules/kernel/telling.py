"""Cards that a seat knows in part: for each seat and component, the items that it has been told that it is not.

The marks follow the component. A kind's different items are numbered from 0, and each has a bit.
"""

from typing import Final

from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import LEARNED, LOOKING_AHEAD, PLAYERS, SHOWED, THINKING, TRACKING
from tablerules.kernel.rules import COMPONENTS, ITEM_BITS, TOLD, TOLD_WORDS

BITS: Final = 31  # to a word


def ruled_out(seat: int, card: int) -> int:
    """The address of the marks."""
    return TOLD + (seat * COMPONENTS + card - 1) * TOLD_WORDS


def may_be(seat: int, card: int, other: int) -> bool:
    """Whether, for all that the seat has been told, the component may be a copy of the other."""
    bit = M[ITEM_BITS + other]
    return not M[ruled_out(seat, card) + bit // BITS] >> bit % BITS & 1


def is_marked(seat: int, card: int) -> bool:
    marks = 0
    for word in range(TOLD_WORDS):
        marks |= M[ruled_out(seat, card) + word]
    return marks != 0


def keeps_marks() -> bool:
    """A bot follows what it imagines being told, too."""
    return bool(M[TRACKING] | M[THINKING]) and not M[LOOKING_AHEAD]


def mark_as_not(card: int, other: int, seats: int) -> None:
    bit = M[ITEM_BITS + other]
    M[LEARNED] |= SHOWED
    for seat in range(M[PLAYERS] + 1):
        if seats >> seat & 1:
            M[ruled_out(seat, card) + bit // BITS] |= 1 << bit % BITS


def keep_common_marks(cards: int, seat: int) -> None:
    """The seat can no longer tell these apart, and so knows of each only what it knew of all."""
    for word in range(TOLD_WORDS):
        common = -1
        for index in range(1, M[cards] + 1):
            common &= M[ruled_out(seat, M[cards + index]) + word]
        for index in range(1, M[cards] + 1):
            M[ruled_out(seat, M[cards + index]) + word] = common
