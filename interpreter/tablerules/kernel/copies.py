"""Decides which copies of a component are one option: those that no rule can tell apart.

Two copies differ if they lie in different zones, or in one whose order matters, or if a *pointer* holds one and not the
other. A pointer is a variable, or a local that a later step reads. compiler/analysis/copies.py supplies the tables, and
explains the *fine* differences, which a record of revision 1 goes without.
"""

from typing import Final

from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M
from tablerules.kernel.knowledge import fact
from tablerules.kernel.lists import position_of
from tablerules.kernel.memory import BLOCK_POINTERS, CALLER, NONE, ORDERED, RETURN, REVISION_1, SEEN
from tablerules.kernel.rules import LOCATIONS, MARKS, ORIGINALS, POINTERS, STACK

# A pointer is two words: its address, or its offset in a frame, and these flags.
POINTS_AT_MANY: Final = 1
POINTS_IN_ORDER: Final = 2
POINTS_SECRETLY: Final = 4
POINTS_IN_FINE_ORDER: Final = 8

# The values of a zone's fact ORDERED, beside 0
IN_ORDER: Final = 1
IN_FINE_ORDER: Final = 2


def twin_is_offered(start: int, end: int, card: int, seat: int, frame: int, pointers: int, unlike: int) -> bool:
    """Whether the component, or a copy that is just as good, is an option already.

    `pointers` are the frame's. `unlike` is 0, or a list of the copies that differ finely from all others.
    """
    zone = M[LOCATIONS + card]
    original = M[ORIGINALS + card]
    for option in range(start, end, 2):
        other = M[option + 1]
        is_twin = M[ORIGINALS + other] == original and M[LOCATIONS + other] == zone
        if is_twin and (other == card or not told_apart(other, card, seat, frame, pointers, unlike)):
            return True
    return False


def first_copies(to: int, cards: int) -> None:
    M[to] = 0
    for address in range(cards + 1, cards + M[cards] + 1):
        if not M[MARKS + M[ORIGINALS + M[address]]]:
            M[MARKS + M[ORIGINALS + M[address]]] = 1
            M[to] += 1
            M[to + M[to]] = M[address]
    for address in range(to + 1, to + M[to] + 1):
        M[MARKS + M[ORIGINALS + M[address]]] = 0


def told_apart(one: int, other: int, seat: int, frame: int, pointers: int, unlike: int) -> bool:
    order = fact(M[LOCATIONS + one], ORDERED) if M[LOCATIONS + one] else 0
    if order == IN_ORDER or (order and not M[REVISION_1]) or points_apart(POINTERS, 0, one, other, seat):
        return True
    if unlike and not M[REVISION_1] and (position_of(unlike, one) != NONE or position_of(unlike, other) != NONE):
        return True
    while not points_apart(pointers, frame, one, other, seat):
        if frame == STACK:
            return False
        pointers = block_fact(M[frame + RETURN], BLOCK_POINTERS)
        frame = M[frame + CALLER]
    return True


def points_apart(pointers: int, base: int, one: int, other: int, seat: int) -> bool:
    """One that the seat can't see is passed over, or the options would give it away."""
    for pointer in range(pointers + 1, pointers + M[pointers], 2):
        address = base + M[pointer]
        flags = M[pointer + 1]
        if flags & POINTS_SECRETLY and not M[address + SEEN] >> seat & 1:
            continue
        first = address + (flags & POINTS_AT_MANY)
        ones = 0
        others = 0
        for item in range(first, first + (M[address] if flags & POINTS_AT_MANY else 1)):
            ones += M[item] == one
            others += M[item] == other
        if ones != others or (
            ones and (flags & POINTS_IN_ORDER or (flags & POINTS_IN_FINE_ORDER and not M[REVISION_1]))
        ):
            return True
    return False
