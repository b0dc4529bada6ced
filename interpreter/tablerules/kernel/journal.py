"""The log, as numbers: triples of a tag, a value and who may read it. engine/journal.py turns them into words.

An entry starts with a negative tag, and its values follow.
"""

from typing import Final

from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import ACTIVE, CHOOSING, DEAF, EVERYONE, LOG_END, LOG_WORDS, NONE, PLAYERS, SHOWN
from tablerules.kernel.rules import COMPONENTS, LOG, POOLS, RESOURCES

# Entries, with the entry's own value and then those that follow
SAID: Final = -1  # a text: its values
CHOSE: Final = -2  # a block: the seat, then its label's values
LABEL: Final = -3  # a block: its label's values
REFUSED: Final = -4  # a block: the option's value, the rule line that refused it
CARD_MOVED: Final = -5  # 0, DRAWN or GATHERED: the component, from, to
SHUFFLED: Final = -6  # the zone
ROLLED: Final = -7  # the seat or none: the result, and the table's variable that took it, if any
TRANSFERRED: Final = -8  # 1 if a payment, -1 if another line tells of it: from, to, the amount
REVEALED: Final = -9  # the set of seats shown, or none: the seat showing or none, the value, its place if any
PHASE_BEGAN: Final = -10  # the phase: the round
ASKED: Final = -11  # a decision begins to list its options
FELL_SHORT: Final = -22  # the rule line of a `pay`, in the try of the next option refused: what was held, the cost
POINTED_OUT: Final = -21  # as REVEALED; the value is a list of whether each of some components fits

# How a component was moved
DRAWN: Final = 1
GATHERED: Final = 2  # with others, in an order that may be secret

VEILED: Final = 1 << 14  # among a component's readers: the rest may not even know that there is one

# Values
A_NUMBER: Final = 0
A_TRUTH: Final = 1
A_SEAT: Final = 2
A_COMPONENT: Final = 3
A_PLACE: Final = 4  # the address of a zone or an amount
A_TEXT: Final = 5
A_LIST: Final = 6  # its length; the items follow
AN_AMOUNT: Final = 7  # its alternatives; the counts follow
A_BOARD_PLACE: Final = 8  # on a board that grows
AN_ENUM: Final = 9  # plus the enum's number


def seat_bit(seat: int) -> int:
    return 0 if seat == NONE else 1 << seat


def listeners() -> int:
    """Who is told of the present step."""
    return seat_bit(M[ACTIVE]) if M[CHOOSING] else EVERYONE ^ M[DEAF]


def hearers(seat: int) -> int:
    """Who notices what this seat does."""
    return listeners() | seat_bit(seat)


def pool_of(seat: int, card: int) -> int:
    """The address of the component's pool, as this seat sees it."""
    return POOLS + seat * COMPONENTS + card


def knowers(card: int) -> int:
    if card == NONE or card == M[SHOWN]:
        return EVERYONE
    seats = 0
    for seat in range(M[PLAYERS] + 1):
        if M[pool_of(seat, card)] == 0:
            seats |= 1 << seat
    return seats


def knowers_of_each(cards: int) -> int:
    seats = EVERYONE
    for index in range(1, M[cards] + 1):
        seats &= knowers(M[cards + index])
    return seats


def note(tag: int, value: int, readers: int) -> None:
    """Once the log is full, notes are dropped: an endless loop should still run out of fuel at its own line."""
    end = M[LOG_END]
    if end + 3 > LOG + LOG_WORDS:
        M[LOG_END] = LOG + LOG_WORDS
        return
    M[end] = tag
    M[end + 1] = value
    M[end + 2] = readers
    M[LOG_END] = end + 3


def note_value(tag: int, value: int, readers: int) -> None:
    note(tag, value, readers & (knowers(value) | VEILED) if tag == A_COMPONENT else readers)


def note_list(tag: int, items: int, readers: int) -> None:
    note(A_LIST, M[items], readers)
    for index in range(1, M[items] + 1):
        note_value(tag, M[items + index], readers)


def note_amount(amount: int, readers: int) -> None:
    note(AN_AMOUNT, M[amount], readers)
    for index in range(1, abs(M[amount]) * RESOURCES + 1):
        note(A_NUMBER, M[amount + index], readers)
