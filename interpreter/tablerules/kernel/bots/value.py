"""The learned value: how well the thinker stands. lab/learning/tables.py writes the table that this reads.

A *reader* turns one fact of the state into a code, and each code has a row of WIDTH weights. The rows of all readers
add up to the *sums*. The value is the first sum, plus the other sums, each cut off below 0 and weighted by a *gate*
that goes with the round and the phase. One more gate weights the margin on the score sheet.

Each seat keeps its sums, and a copy of the state that they are for. Only readers of words that differ from the copy
are read again. All sums are whole numbers, so what was valued before makes no difference to a value.
"""

from typing import Final

from tablerules.kernel.bots.arena import HEADER
from tablerules.kernel.bots.rewards import LARGEST_ESTIMATE
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, exchange_words, lowest_bit, rectified_dot, refresh_span
from tablerules.kernel.knowledge import fact
from tablerules.kernel.memory import (
    ACTIVE,
    CHOOSING,
    FINISHED,
    FRAME,
    FUEL,
    FUEL_TANK,
    LAYOUT,
    LEADING,
    MARGIN,
    MAX_INT,
    NONE,
    OWNER,
    PHASE,
    PLAYERS,
    PLAYING,
    ROUND,
    SCORE_KEYS,
    SCORE_OUT,
    SEES,
    STATE,
    STATUS,
    THINKING,
    TURN_END,
    VALUE,
)
from tablerules.kernel.rules import LOCATIONS, RECKONING_BLOCK, STACK, TOLD_WORDS
from tablerules.kernel.scores import WON, ending_worth, find_winners, score_row, scored_team
from tablerules.kernel.telling import is_marked, ruled_out

WIDTH: Final = 32
ROW_BITS: Final = 14  # a weight of 1 in a row is 1 << ROW_BITS
GATE_BITS: Final = 10
VALUE_BITS: Final = 16
ZERO_CODE: Final = 256  # for the number 0. The code 0 is for none, or for what can't be seen
ROUND_GATES: Final = 40
MARGIN_UNIT: Final = 4  # to a point

# ---- The table's header. Places in the table are offsets from its start
VALUE_WIN: Final = 0  # what a whole win is worth
VALUE_MARGIN: Final = 1  # what a point of the final margin is worth, times 256
VALUE_FLOOR: Final = 2  # no standing counts as lower than this, and a seat that is out stands here
VALUE_SCORES: Final = 3  # how much of the scoring works before the end: 0, READS_SCORES or RECKONS
VALUE_ROWS: Final = 4  # the first is all 0
VALUE_ROUND_GATES: Final = 5
VALUE_PHASE_GATES: Final = 6
VALUE_HABITS: Final = 7
VALUE_HAS_RIVALS: Final = 8  # 0 if all seats always score alike, team or no team
VALUE_WHIM: Final = 9  # the most that luck adds to the worth of an option
VALUE_SEATS: Final = 9  # plus a seat: its part

# ---- A seat's part
PART_READERS: Final = 0  # first those that are read every time, then those in groups
PART_GROUPED: Final = 1
PART_END: Final = 2
PART_SHEET: Final = 3  # the spans of the score sheet, then those of the state, and their end
PART_STATE: Final = 4
PART_STATE_END: Final = 5
PART_PLACES: Final = 6  # by word of the state from LAYOUT: if it is a zone, its code
PART_SUMS: Final = 7

# ---- A span is SPAN words, some of which are in groups
SPAN: Final = 32
SPAN_START: Final = 0
SPAN_READ: Final = 1  # a bit for each of its words that is in a group
SPAN_COPY: Final = 2  # its words as last read, or NONE; then the group of each
SPAN_WORDS: Final = 3

# ---- A group is a run of words with their readers
GROUP_PAST: Final = 0  # the address past its words
GROUP_READERS: Final = 1
GROUP_END: Final = 2

# ---- A reader
READER_KIND: Final = 0
READER_ADDRESS: Final = 1
READER_ITEM: Final = 2  # 0 for the word itself; else which item of the list there, or LAST_ITEM
READER_SEEN: Final = 3  # the address of the set of seats that may see it, or 0
READER_FIRST: Final = 4  # the value that has the code 1. For READS_TOLD, where its fields' marks are
READER_LEAST: Final = 5  # codes beyond these two have no rows of their own
READER_MOST: Final = 6
READER_ROWS: Final = 7  # where the row for the code 0 would be
READER_INPUTS: Final = 8  # plus a code: its number, for training
READER_USUAL: Final = 9  # a code whose row is 0
READER_CODE: Final = 10  # as last read
READER_OWNER: Final = 11  # the address of a seat, which must be the thinker for there to be a code, or 0
READER_FACT: Final = 12  # what its code was made from, or NONE
READER_WORDS: Final = 13
LAST_ITEM: Final = -1

READS_SCORES: Final = 1
RECKONS: Final = 2

# Kinds of reader
READS_NUMBER: Final = 0
READS_NAME: Final = 1
READS_SEAT: Final = 2  # counted from the thinker
READS_PLACE: Final = 3
READS_TOLD: Final = 4  # what the holder of a component has been told of it
TOLD_FIELDS: Final = 3
TOLD_CODES: Final = 2 << TOLD_FIELDS  # for the thinker's hand, and as many for another's


def value_part(entry: int) -> int:
    return M[VALUE] + M[M[VALUE] + entry]


def number_code(number: int) -> int:
    """One for each number up to 16, and then eight for each doubling."""
    size = abs(number)
    doublings = 0
    while size >= 16:
        size >>= 1
        doublings += 8
    return ZERO_CODE + size + doublings if number >= 0 else ZERO_CODE - size - doublings


def fact_read(reader: int) -> int:
    address = M[reader + READER_ADDRESS]
    item = M[reader + READER_ITEM]
    if item | M[reader + READER_SEEN] | M[reader + READER_OWNER]:
        if M[reader + READER_SEEN] and not M[M[reader + READER_SEEN]] >> M[THINKING] & 1:
            return NONE
        if M[reader + READER_OWNER] and M[M[reader + READER_OWNER]] != M[THINKING]:
            return NONE
        if item and M[address] < max(item, 1):
            return NONE
        address += M[address] if item == LAST_ITEM else item
    return M[address]


def code_for(reader: int, word: int, part: int) -> int:
    kind = M[reader + READER_KIND]
    if word == NONE:
        return 0
    if kind == READS_NUMBER:
        return number_code(word)
    if kind == READS_NAME:
        return max(0, min(word - M[reader + READER_FIRST] + 1, M[reader + READER_MOST]))
    if kind == READS_SEAT:
        return (word - M[THINKING]) % M[PLAYERS] + 1
    if TOLD_WORDS and kind == READS_TOLD:
        return told_code(reader, word) if word else 0
    return M[M[VALUE] + M[part + PART_PLACES] + word - LAYOUT] if word else 0


def told_code(reader: int, zone: int) -> int:
    """A bit for anything at all, and one for each field that the marks on the component settle."""
    holder = fact(zone, OWNER)
    card = M[reader + READER_ADDRESS] - LOCATIONS
    if holder == NONE or fact(zone, SEES) >> holder & 1 or not is_marked(holder, card):
        return 0
    code = 1 if holder == M[THINKING] else 1 + TOLD_CODES
    for field in range(TOLD_FIELDS):
        needed = M[VALUE] + M[reader + READER_FIRST] + field * TOLD_WORDS
        missing = 0
        for word in range(TOLD_WORDS):
            missing |= M[needed + word] & ~M[ruled_out(holder, card) + word]
        code |= (missing == 0) << field + 1
    return code


def row_for(reader: int, code: int) -> int:
    if code == 0:
        return value_part(VALUE_ROWS)
    code = max(M[reader + READER_LEAST], min(code, M[reader + READER_MOST]))
    return M[VALUE] + M[reader + READER_ROWS] + WIDTH * code


def read_again(first: int, end: int, part: int) -> None:
    for reader in range(M[VALUE] + first, M[VALUE] + end, READER_WORDS):
        word = fact_read(reader)
        if word != M[reader + READER_FACT] or (TOLD_WORDS and M[reader + READER_KIND] == READS_TOLD):
            M[reader + READER_FACT] = word
            code = code_for(reader, word, part)
            if code != M[reader + READER_CODE]:
                exchange_words(part + PART_SUMS, row_for(reader, M[reader + READER_CODE]), row_for(reader, code), WIDTH)
                M[reader + READER_CODE] = code


def read_changes(first: int, past: int, part: int) -> None:
    for span in range(M[VALUE] + first, M[VALUE] + past, SPAN_WORDS):
        copy = M[VALUE] + M[span + SPAN_COPY]
        changed = refresh_span(copy, M[span + SPAN_START], SPAN) & M[span + SPAN_READ]
        while changed:
            group = M[VALUE] + M[copy + SPAN + lowest_bit(changed)]
            changed &= -1 << min(M[group + GROUP_PAST] - M[span + SPAN_START], SPAN)
            read_again(M[group + GROUP_READERS], M[group + GROUP_END], part)


def standing_of(seat: int) -> int:
    floor = M[M[VALUE] + VALUE_FLOOR]
    row = score_row(seat)
    return floor if M[row + SCORE_OUT] else max(floor, min(M[row + SCORE_KEYS], LARGEST_ESTIMATE))


def read_score_sheet() -> int:
    """Sets LEADING, and the MARGIN of the team's mean over the others'. Gives the winners as the game stands."""
    winners = find_winners()
    own = 0
    mates = 0
    others = 0
    for seat in range(1, M[PLAYERS] + 1):
        if scored_team(seat) == scored_team(M[THINKING]) or not M[M[VALUE] + VALUE_HAS_RIVALS]:
            own += standing_of(seat)
            mates += 1
        else:
            others += standing_of(seat)
    M[MARGIN] = MARGIN_UNIT * own // mates - MARGIN_UNIT * others // max(M[PLAYERS] - mates, 1)
    M[LEADING] = winners >> M[THINKING] & 1
    return winners


def try_reckoning() -> None:
    """Runs the final scoring now, so that the score sheet shows what is under way. Leaves the header as it was."""
    copy_words(HEADER, STATE, LAYOUT - STATE)
    M[FRAME] = STACK
    M[TURN_END] = 0
    M[CHOOSING] = 0
    M[ACTIVE] = NONE
    M[FUEL] = FUEL_TANK
    run(RECKONING_BLOCK)
    copy_words(STATE, HEADER, LAYOUT - STATE)


def margin_worth() -> int:
    return max(-MAX_INT, min(M[MARGIN] * M[M[VALUE] + VALUE_MARGIN] >> 8, MAX_INT))


def learned_value() -> int:
    """In units of 1 << VALUE_BITS. Nobody wins a capped game. A reckoning spoils the state."""
    part = value_part(VALUE_SEATS + M[THINKING])
    if M[STATUS] == PLAYING:
        read_changes(M[part + PART_STATE], M[part + PART_STATE_END], part)
        if RECKONING_BLOCK and M[M[VALUE] + VALUE_SCORES] == RECKONS:
            try_reckoning()
    M[MARGIN] = 0
    M[LEADING] = 0
    winners = read_score_sheet() if M[M[VALUE] + VALUE_SCORES] or M[STATUS] != PLAYING else 0
    if M[STATUS] != PLAYING:
        ending = ending_worth(M[THINKING], winners) if M[STATUS] == FINISHED else 0
        return margin_worth() + ending * M[M[VALUE] + VALUE_WIN] // WON
    if M[M[VALUE] + VALUE_SCORES]:  # Otherwise the sheet is that of some other game.
        read_changes(M[part + PART_SHEET], M[part + PART_STATE], part)
    read_again(M[part + PART_READERS], M[part + PART_GROUPED], part)
    by_round = value_part(VALUE_ROUND_GATES) + (WIDTH + 1) * min(M[ROUND], ROUND_GATES - 1)
    by_phase = value_part(VALUE_PHASE_GATES) + (WIDTH + 1) * M[PHASE]
    hidden = rectified_dot(part + PART_SUMS, by_round, ROW_BITS - GATE_BITS, WIDTH)
    hidden += rectified_dot(part + PART_SUMS, by_phase, ROW_BITS - GATE_BITS, WIDTH)
    margin = margin_worth() * (M[by_round + WIDTH] + M[by_phase + WIDTH]) >> GATE_BITS
    return (M[part + PART_SUMS] << VALUE_BITS - ROW_BITS) + (hidden >> 2 * GATE_BITS - VALUE_BITS) + margin
