"""Memos of costly definitions, which compiler/memos.py lays out. A record's first word has a bit for each full entry.

A memo can't change a game: using an entry spends the fuel, and reads the secrets, that working it out did.
"""

from typing import Final

from tablerules.kernel.intrinsics import M, refresh_words
from tablerules.kernel.knowledge import peek
from tablerules.kernel.memory import EVERYONE, FUEL, WITNESSES

MEMO_SLOTS: Final = 16  # entries in a record, for a definition with parameters

# ---- An entry; the arguments and the result follow
MEMO_FUEL: Final = 0
MEMO_WITNESSES: Final = 1
MEMO_HEADER: Final = 2

PATIENCE: Final = 24  # A memo that has missed so often running is left alone until this many calls have been made:
WAKING: Final = 256


def memo_is_awake(misses: int) -> bool:
    M[misses] = (M[misses] + 1) % WAKING
    return M[misses] <= PATIENCE


def refresh_list(copy: int, items: int) -> bool:
    """Like `refresh_words`, for the part of a list that is in use and up to three words more."""
    changed = refresh_words(copy, items, 4)
    for index in range(4, M[items] + 1, 4):
        changed |= refresh_words(copy + index, items + index, 4)
    return changed


def memo_holds(record: int, changed: int, slot: int, entry: int) -> bool:
    """With too little fuel left the definition is worked out again, so that it stops at its own line."""
    if changed:
        M[record] = 0
    return M[record] >> slot & 1 != 0 and M[entry + MEMO_FUEL] <= M[FUEL]


def use_memo(misses: int, entry: int, peeks: int) -> None:
    M[misses] = 0
    M[FUEL] -= M[entry + MEMO_FUEL]
    if peeks:
        peek(M[entry + MEMO_WITNESSES])


def open_memo(record: int, slot: int, entry: int, peeks: int) -> None:
    """The entry stays empty if a fault comes before `close_memo`."""
    M[record] &= ~(1 << slot)
    M[entry + MEMO_FUEL] = M[FUEL]
    if peeks:
        M[entry + MEMO_WITNESSES] = M[WITNESSES]
        M[WITNESSES] = EVERYONE


def close_memo(record: int, slot: int, entry: int, peeks: int) -> None:
    M[record] |= 1 << slot
    M[entry + MEMO_FUEL] -= M[FUEL]
    if peeks:
        before = M[entry + MEMO_WITNESSES]
        M[entry + MEMO_WITNESSES] = M[WITNESSES]
        M[WITNESSES] &= before
