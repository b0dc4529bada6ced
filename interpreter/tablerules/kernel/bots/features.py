"""Reads a position's features from one seat's view, and adds up their rows of the network's first layer.

A *reader* turns one fact of the state, such as "my gold", into a code, and each of its codes is a feature with a row of
weights. Each seat keeps the sum of its rows in an accumulator, together with a copy of the state that it is for, and
only the readers of words that differ from that copy are read again (as in NNUE: Nasu, 2018). The sums are whole
numbers, so the result does not depend on what was read before. lab/learning/tables.py writes the readers and rows.
"""

from typing import Final

from tablerules.kernel.bots.arena import UNITS
from tablerules.kernel.bots.table import (
    ENTRY_LOCALS,
    ENTRY_LOCALS_END,
    NET_PARTS,
    NET_READING_WORK,
    ROW_WORDS_EACH,
    count_work,
    entry_address,
    setting,
    table_at,
)
from tablerules.kernel.bots.turns import is_blind
from tablerules.kernel.intrinsics import M, add_halves, copy_words, exchange_halves, lowest_bit, refresh_span
from tablerules.kernel.memory import ASKING, CALLER, FRAME, LAYOUT, NETWORK, NONE, PLAYERS, RETURN, VIEWER
from tablerules.kernel.rules import STACK

# ---- A seat's part of the table
PART_SUMS: Final = 0  # the accumulator for the state
PART_SHEET_SUMS: Final = ROW_WORDS_EACH  # and that for the score sheet, which only the value sees
PART_READERS: Final = 2 * ROW_WORDS_EACH  # those of the state that are read every time; then those in groups
PART_GROUPED: Final = PART_READERS + 1
PART_SHEET_READERS: Final = PART_READERS + 2
PART_END: Final = PART_READERS + 3
PART_SHEET: Final = PART_READERS + 4  # the spans of the score sheet, then those of the state, and their end
PART_STATE: Final = PART_READERS + 5
PART_STATE_END: Final = PART_READERS + 6
PART_PLACES: Final = PART_READERS + 7  # by word of the state from LAYOUT: if it is a zone, its code
PART_BELIEFS: Final = PART_READERS + 8  # the entries of beliefs.py, and their end
PART_BELIEFS_END: Final = PART_READERS + 9
PART_WORDS: Final = PART_READERS + 10

# ---- A span is SPAN words of memory, which are compared with their copy at once
SPAN: Final = 32
SPAN_START: Final = 0
SPAN_READ: Final = 1  # a bit for each of its words that is in a group
SPAN_COPY: Final = 2  # its words as last read, or NONE; then the group of each
SPAN_WORDS: Final = 3

# ---- A group is a run of words with the readers that depend on them
GROUP_PAST: Final = 0  # the address past its words
GROUP_READERS: Final = 1
GROUP_END: Final = 2

# ---- A reader
READER_KIND: Final = 0
READER_ADDRESS: Final = 1  # for a local, its offset in the frame
READER_ITEM: Final = 2  # 0 for the word itself; else which item of the list there, or LAST_ITEM
READER_SEEN: Final = 3  # the address of the set of seats that may see it, or 0
READER_OWNER: Final = 4  # the address of a seat, which must be the viewer for there to be a code, or 0
READER_FIRST: Final = 5  # the value that has the code 1
READER_LEAST: Final = 6  # codes beyond these two have no rows of their own
READER_MOST: Final = 7
READER_ROWS: Final = 8  # plus ROW_WORDS_EACH times a code: its row
READER_NONE_ROW: Final = 9  # the row for the code 0
READER_FEATURES: Final = 10  # plus a code: the feature's number, for training
READER_USUAL: Final = 11  # a code whose row is 0
READER_CODE: Final = 12  # as last read
READER_FACT: Final = 13  # what its code was made from, or NONE
READER_WORDS: Final = 14
LAST_ITEM: Final = -1

# Kinds of reader
READS_NUMBER: Final = 0
READS_NAME: Final = 1
READS_SEAT: Final = 2  # counted from the viewer
READS_PLACE: Final = 3
READS_REPEAT: Final = 4  # an item of a list, and how often it has come before: "a third 5"
MOST_REPEATS: Final = 6
REPEATED_VALUES: Final = 24  # from READER_FIRST

EXACT_NUMBERS: Final = 128
ZERO_CODE: Final = 512  # for the number 0. The code 0 is for none, or for what can't be seen
MOST_LISTED: Final = 512  # features of one position that are not in an accumulator


def viewer_part() -> int:
    return table_at(NET_PARTS + M[VIEWER])


def number_code(number: int) -> int:
    """One code for each number up to EXACT_NUMBERS, and then eight for each doubling."""
    size = abs(number)
    if size >= EXACT_NUMBERS:
        doublings = 0
        while size >= 16:
            size >>= 1
            doublings += 8
        size += EXACT_NUMBERS - 40 + doublings
    return ZERO_CODE + size if number >= 0 else ZERO_CODE - size


def fact_read(reader: int, frame: int) -> int:
    address = frame + M[reader + READER_ADDRESS]
    item = M[reader + READER_ITEM]
    if item | M[reader + READER_SEEN] | M[reader + READER_OWNER]:
        if M[reader + READER_SEEN] and not M[frame + M[reader + READER_SEEN]] >> M[VIEWER] & 1:
            return NONE
        if M[reader + READER_OWNER] and M[M[reader + READER_OWNER]] != M[VIEWER]:
            return NONE
        if item and M[address] < max(item, 1):
            return NONE
        if M[reader + READER_KIND] == READS_REPEAT:
            return repeat_code(address, item, M[reader + READER_FIRST])
        address += M[address] if item == LAST_ITEM else item
    return M[address]


def repeat_code(items: int, item: int, first: int) -> int:
    repeats = 0
    for earlier in range(items + 1, items + item):
        repeats += M[earlier] == M[items + item]
    value = M[items + item] - first
    return 1 + value * MOST_REPEATS + repeats if 0 <= value < REPEATED_VALUES and repeats < MOST_REPEATS else NONE


def code_for(reader: int, word: int) -> int:
    kind = M[reader + READER_KIND]
    if word == NONE:
        return 0
    if kind == READS_NUMBER:
        return number_code(word)
    if kind == READS_REPEAT:
        return word if word <= M[reader + READER_MOST] else 0
    if kind == READS_NAME:
        return max(0, min(word - M[reader + READER_FIRST] + 1, M[reader + READER_MOST]))
    if kind == READS_SEAT:
        return (word - M[VIEWER]) % M[PLAYERS] + 1
    return M[M[NETWORK] + M[viewer_part() + PART_PLACES] + word - LAYOUT] if word else 0


def option_code(reader: int, option: int) -> int:
    """A card that is picked unseen has no code."""
    return 0 if is_blind(option) else code_for(reader, M[option + 1])


def row_for(reader: int, code: int) -> int:
    if code == 0:
        return M[NETWORK] + M[reader + READER_NONE_ROW]
    code = max(M[reader + READER_LEAST], min(code, M[reader + READER_MOST]))
    return M[NETWORK] + M[reader + READER_ROWS] + ROW_WORDS_EACH * code


def read_again(first: int, end: int, sums: int) -> None:
    for reader in range(M[NETWORK] + first, M[NETWORK] + end, READER_WORDS):
        word = fact_read(reader, 0)
        if word != M[reader + READER_FACT]:
            M[reader + READER_FACT] = word
            code = code_for(reader, word)
            if code != M[reader + READER_CODE]:
                exchange_halves(sums, row_for(reader, M[reader + READER_CODE]), row_for(reader, code), ROW_WORDS_EACH)
                M[reader + READER_CODE] = code


def read_changes(first: int, past: int, sums: int) -> None:
    for span in range(M[NETWORK] + first, M[NETWORK] + past, SPAN_WORDS):
        copy = M[NETWORK] + M[span + SPAN_COPY]
        changed = refresh_span(copy, M[span + SPAN_START], SPAN) & M[span + SPAN_READ]
        while changed:
            group = M[NETWORK] + M[copy + SPAN + lowest_bit(changed)]
            changed &= -1 << min(M[group + GROUP_PAST] - M[span + SPAN_START], SPAN)
            read_again(M[group + GROUP_READERS], M[group + GROUP_END], sums)


def list_locals(features: int, viewer: int) -> None:
    """Sets the viewer, and lists the features of the locals on the stack, such as the picks made so far.

    The list has two words for each feature, a reader and a code.
    """
    M[VIEWER] = viewer
    M[features] = 0
    frame = M[FRAME]
    block = M[ASKING]
    while True:
        for reader in range(entry_address(block, ENTRY_LOCALS), entry_address(block, ENTRY_LOCALS_END), READER_WORDS):
            code = code_for(reader, fact_read(reader, frame))
            if code and code != M[reader + READER_USUAL]:
                add_feature(features, reader, code)
        if frame == STACK:
            return
        block = M[frame + RETURN]
        frame = M[frame + CALLER]


def add_feature(features: int, reader: int, code: int) -> None:
    if M[features] < 2 * MOST_LISTED:
        M[features + M[features] + 1] = reader
        M[features + M[features] + 2] = code
        M[features] += 2


def read_position(features: int) -> None:
    """Leaves in UNITS the sum of the rows for the state in memory and for this list of further features."""
    part = viewer_part()
    read_changes(M[part + PART_STATE], M[part + PART_STATE_END], part + PART_SUMS)
    read_again(M[part + PART_READERS], M[part + PART_GROUPED], part + PART_SUMS)
    copy_words(UNITS, part + PART_SUMS, ROW_WORDS_EACH // 2)
    copy_words(UNITS + ROW_WORDS_EACH // 2, part + PART_SUMS + ROW_WORDS_EACH // 2, ROW_WORDS_EACH // 2)
    for feature in range(features + 1, features + M[features], 2):
        add_halves(UNITS, row_for(M[feature], M[feature + 1]), ROW_WORDS_EACH)
    count_work(setting(NET_READING_WORK))


def read_sheet_features() -> None:
    """Adds the rows for the score sheet to UNITS."""
    part = viewer_part()
    read_changes(M[part + PART_SHEET], M[part + PART_STATE], part + PART_SHEET_SUMS)
    add_halves(UNITS, part + PART_SHEET_SUMS, ROW_WORDS_EACH)
