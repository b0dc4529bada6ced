"""Lists. A function that makes one writes it at `to`, which has room for it unless a capacity is passed."""

from typing import Final

from tablerules.kernel.faults import BAD_INDEX, BAD_SEAT, LIST_FULL, divisor, spend
from tablerules.kernel.intrinsics import M, copy_words, fault
from tablerules.kernel.memory import MAX_INT, NONE, PLAYERS

SHORT_LIST: Final = 6


def item_at(items: int, index: int, rule_line: int) -> int:
    """The address of an item."""
    if index < 1 or index > M[items]:
        fault(BAD_INDEX, rule_line, index)
    return items + index


def first_of(items: int) -> int:
    return M[items + 1] if M[items] else NONE


def last_of(items: int) -> int:
    return M[items + M[items]] if M[items] else NONE


def position_of(items: int, value: int) -> int:
    for index in range(1, M[items] + 1):
        if M[items + index] == value:
            return index
    return NONE


def push(items: int, value: int, capacity: int, rule_line: int) -> None:
    length = M[items] + 1
    if length > capacity:
        fault(LIST_FULL, rule_line, capacity)
    M[items] = length
    M[items + length] = value


def copy_list(to: int, items: int, capacity: int, rule_line: int) -> None:
    if M[items] > capacity:
        fault(LIST_FULL, rule_line, capacity)
    if capacity <= SHORT_LIST:  # It has often just been written, and a vector would have to wait for its words.
        for index in range(M[items] + 1):
            M[to + index] = M[items + index]
    else:
        copy_words(to, items, M[items] + 1)


def extend(to: int, items: int, capacity: int, rule_line: int) -> None:
    length = M[to] + M[items]
    if length > capacity:
        fault(LIST_FULL, rule_line, capacity)
    copy_words(to + M[to] + 1, items + 1, M[items])
    M[to] = length


def take_out(items: int, value: int) -> None:
    """Removes the first such item, if there is one."""
    found = 0
    for address in range(items + 1, items + M[items] + 1):
        item = M[address]
        M[address - found] = item
        found |= item == value
    M[items] -= found


def take_all_out(items: int, unwanted: int, rule_line: int) -> None:
    spend(M[items] * M[unwanted], rule_line)
    for index in range(1, M[unwanted] + 1):
        take_out(items, M[unwanted + index])


def same_list(left: int, right: int) -> bool:
    return M[left] == M[right] and same_words(left + 1, right + 1, M[left])


def same_words(left: int, right: int, length: int) -> bool:
    index = 0
    while index < length and M[left + index] == M[right + index]:
        index += 1
    return index == length


def take_first(to: int, items: int, count: int) -> None:
    M[to] = max(0, min(count, M[items]))
    copy_words(to + 1, items + 1, M[to])


def reverse(to: int, items: int) -> None:
    length = M[items]
    M[to] = length
    for index in range(1, length + 1):
        M[to + index] = M[items + length + 1 - index]


def distinct(to: int, items: int, rule_line: int) -> None:
    spend(M[items] * M[items] // 8, rule_line)
    M[to] = 0
    for index in range(1, M[items] + 1):
        if position_of(to, M[items + index]) == NONE:
            push(to, M[items + index], M[items], rule_line)


def sort_pass(items: int, keys: int, gap: int) -> None:
    """An insertion sort of the items that are `gap` apart, lowest key first. With a gap of 1 it is stable."""
    for index in range(gap + 1, M[items] + 1):
        item = M[items + index]
        key = M[keys + index]
        hole = index
        while hole > gap and M[keys + hole - gap] > key:
            M[items + hole] = M[items + hole - gap]
            M[keys + hole] = M[keys + hole - gap]
            hole -= gap
        M[items + hole] = item
        M[keys + hole] = key


def sort_by(items: int, keys: int, rule_line: int) -> None:
    spend(M[items] * M[items] // 8, rule_line)
    sort_pass(items, keys, 1)


def keep_lowest(items: int, keys: int) -> None:
    kept = 0
    lowest = MAX_INT
    for index in range(1, M[items] + 1):
        key = M[keys + index]
        kept = 0 if key < lowest else kept
        lowest = min(key, lowest)
        M[items + kept + 1] = M[items + index]
        kept += key == lowest
    M[items] = kept


def set_sizes(to: int, items: int, rule_line: int) -> None:
    """The nth copy of each value goes into the nth set."""
    spend(M[items] * M[items] // 2, rule_line)
    M[to] = 0
    for index in range(1, M[items] + 1):
        copy = 1
        for earlier in range(1, index):
            if M[items + earlier] == M[items + index]:
                copy += 1
        if copy > M[to]:
            push(to, 0, M[items], rule_line)
        M[to + copy] += 1


def batches(to: int, total: int, size: int, capacity: int, rule_line: int) -> None:
    M[to] = 0
    size = divisor(max(size, 0), rule_line)
    while total > 0:
        push(to, min(total, size), capacity, rule_line)
        total -= size


def seat_after(seat: int) -> int:
    return 1 if seat >= M[PLAYERS] else seat + 1


def seat_before(seat: int) -> int:
    return M[PLAYERS] if seat == 1 else seat - 1


def seat_on(seat: int, steps: int) -> int:
    """The seat so many places clockwise, for fewer than a full circle."""
    return seat + steps - M[PLAYERS] if seat + steps > M[PLAYERS] else seat + steps


def valid_seat(seat: int, rule_line: int) -> int:
    if seat < 1 or seat > M[PLAYERS]:
        fault(BAD_SEAT, rule_line, seat)
    return seat
