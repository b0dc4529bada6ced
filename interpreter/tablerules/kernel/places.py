"""Boards that grow. A place is one number, and `places` is where each component's own lies, counting by its number."""

from typing import Final

from tablerules.kernel.faults import PLACE_TAKEN, PLACE_TOO_FAR, spend
from tablerules.kernel.intrinsics import M, copy_words, fault, fill_words
from tablerules.kernel.lists import push, sort_pass
from tablerules.kernel.memory import MAX_INT, NONE

FARTHEST_PLACE: Final = 500
PLACES_A_ROW: Final = 1024


def valid_place(row: int, column: int, rule_line: int) -> int:
    if max(abs(row), abs(column)) > FARTHEST_PLACE:
        fault(PLACE_TOO_FAR, rule_line, FARTHEST_PLACE)
    return row * PLACES_A_ROW + column


def laid_at(zone: int, place: int, places: int, rule_line: int) -> int:
    spend(M[zone] // 4, rule_line)
    for address in range(zone + 1, zone + M[zone] + 1):
        if M[places + M[address]] == place:
            return M[address]
    return NONE


def vacant_place(zone: int, place: int, places: int, rule_line: int) -> int:
    if laid_at(zone, place, places, rule_line) != NONE:
        fault(PLACE_TAKEN, rule_line, place)
    row = (place + PLACES_A_ROW // 2) // PLACES_A_ROW
    return valid_place(row, place - row * PLACES_A_ROW, rule_line)


def is_new_place(seen: int, slots: int, place: int) -> bool:
    """Adds it to a hash set that has a power of two of slots, and always one to spare."""
    slot = (place * 40503 >> 5) & (slots - 1)
    while M[seen + slot] != NONE:
        if M[seen + slot] == place:
            return False
        slot = (slot + 1) & (slots - 1)
    M[seen + slot] = place
    return True


def open_places(to: int, zone: int, steps: int, places: int, seen: int, slots: int, rule_line: int) -> None:
    """In reading order."""
    spend(slots // 16 + M[zone] * M[steps], rule_line)
    fill_words(seen, NONE, slots)
    for address in range(zone + 1, zone + M[zone] + 1):
        is_new_place(seen, slots, M[places + M[address]])
    M[to] = 0
    for address in range(zone + 1, zone + M[zone] + 1):
        for step in range(steps + 1, steps + M[steps] + 1):
            if is_new_place(seen, slots, M[places + M[address]] + M[step]):
                push(to, M[places + M[address]] + M[step], MAX_INT, rule_line)
    if M[zone] == 0:
        push(to, 0, MAX_INT, rule_line)
    spend(M[to] * M[to] // 32, rule_line)
    copy_words(seen, to, M[to] + 1)
    sort_pass(to, seen, 1)
