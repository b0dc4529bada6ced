"""Looks up and stores the memoized results of costly definitions, in records that lowering/memo_layout.py lays out.

A memo can't change a game: using an entry spends the fuel, and reads the secrets, that working it out did.
"""

from typing import Final

from tablerules.kernel.intrinsics import M, refresh_words
from tablerules.kernel.knowledge import peek
from tablerules.kernel.memory import EVERYONE, FUEL, MAX_INT, MOMENT, WITNESSES
from tablerules.kernel.rules import HAS_MEMOS

MEMO_SLOTS: Final = 16  # entries in a record, for a definition with parameters

# ---- A record; the copy of its inputs and its entries follow
RECORD_FULL: Final = 0  # a bit for each entry that holds a result
RECORD_MOMENT: Final = 1  # when it was last checked
RECORD_HEADER: Final = 2

# ---- An entry; the arguments and the result follow
MEMO_FUEL: Final = 0
MEMO_WITNESSES: Final = 1
MEMO_HEADER: Final = 2

PATIENCE: Final = 24  # A memo that has missed so often running is left alone until this many calls have been made:
WAKING: Final = 256


def memo_is_awake(misses: int) -> bool:
    M[misses] = (M[misses] + 1) % WAKING
    return M[misses] <= PATIENCE


def hold_still() -> None:
    """The state will not change before `move_on`, so each memo need be checked against it only once."""
    if HAS_MEMOS:
        M[MOMENT] = (M[MOMENT] + 2 | 1) & MAX_INT


def move_on() -> None:
    """Also after a fault."""
    if HAS_MEMOS:
        M[MOMENT] &= ~1


def is_still() -> bool:
    return M[MOMENT] & 1 != 0


def is_unchecked(record: int) -> bool:
    unchecked = M[record + RECORD_MOMENT] != M[MOMENT]
    M[record + RECORD_MOMENT] = M[MOMENT] | 1
    return unchecked


def refresh_list(copy: int, items: int) -> bool:
    """Like `refresh_words`, for the part of a list that is in use and up to three words more."""
    changed = refresh_words(copy, items, 4)
    for index in range(4, M[items] + 1, 4):
        changed |= refresh_words(copy + index, items + index, 4)
    return changed


def memo_holds(record: int, changed: int, slot: int, entry: int) -> bool:
    """With too little fuel left the definition is worked out again, so that it stops at its own line."""
    if changed:
        M[record + RECORD_FULL] = 0
    return M[record + RECORD_FULL] >> slot & 1 != 0 and M[entry + MEMO_FUEL] <= M[FUEL]


def use_memo(misses: int, entry: int, peeks: int) -> None:
    M[misses] = 0
    M[FUEL] -= M[entry + MEMO_FUEL]
    if peeks:
        peek(M[entry + MEMO_WITNESSES])


def open_memo(record: int, slot: int, entry: int, peeks: int) -> None:
    """The entry stays empty if a fault comes before `close_memo`."""
    M[record + RECORD_FULL] &= ~(1 << slot)
    M[entry + MEMO_FUEL] = M[FUEL]
    if peeks:
        M[entry + MEMO_WITNESSES] = M[WITNESSES]
        M[WITNESSES] = EVERYONE


def close_memo(record: int, slot: int, entry: int, peeks: int) -> None:
    M[record + RECORD_FULL] |= 1 << slot
    M[entry + MEMO_FUEL] -= M[FUEL]
    if peeks:
        before = M[entry + MEMO_WITNESSES]
        M[entry + MEMO_WITNESSES] = M[WITNESSES]
        M[WITNESSES] &= before
