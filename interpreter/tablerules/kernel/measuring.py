"""Measures a game as it is played, into its row of a batch. engine/bulk/measuring.py lays out the row and the tables.

A measure can't change a game: it only reads the state, and a fault in one costs that one reading. So all progress is
kept in `M`, and moves on before each formula runs.
"""

from typing import Final

from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M, copy_words, fill_words, lowest_bit
from tablerules.kernel.memory import (
    ASKING,
    BLOCK_FLAGS,
    DECIDER,
    DECISIONS,
    FUEL,
    FUEL_TANK,
    MAX_INT,
    MEASURE_BLOCKS,
    MEASURE_BY_ROUND,
    MEASURE_CARDS,
    MEASURE_CHOICES,
    MEASURE_COLUMNS,
    MEASURE_FIRST_DECISION,
    MEASURE_FORMULAS,
    MEASURE_FORMULAS_DONE,
    MEASURE_LAST_OFFERS,
    MEASURE_LEADERS,
    MEASURE_LISTS,
    MEASURE_MOMENT,
    MEASURE_WATCHES,
    MEASURING,
    NONE,
    ONE_OFFER,
    OPTIONS,
    PLAYERS,
    ROUND,
    SCORE_TOTAL,
    THINKING,
    TOP,
)
from tablerules.kernel.memos import move_on
from tablerules.kernel.rules import COMPONENTS, FORMULAS, HAS_TEAMS, HITS, MARKS
from tablerules.kernel.scores import find_winners, score_row, scored_team

# Values of the register MEASURING
MEASURING_LEAD: Final = 1
MEASURING_FORMULA: Final = 2

# ---- The first columns of the measures
COLUMN_ASKED: Final = 0  # decisions
COLUMN_CHOICES: Final = 1  # options, summed over those decisions
COLUMN_LEAD_CHANGES: Final = 2
COLUMN_HALFWAY_LEADER: Final = 3  # a seat, or 0
COLUMN_READINGS: Final = 4  # how many times the lead was read, counting the result
COLUMN_DECIDED: Final = 5  # the reading from which the winner kept the lead, or 0 if there was no one winner
FIXED_COLUMNS: Final = 6

# ---- The course of the game ends the row. Each slot is for one round, or for one turn if there are no rounds.
# It holds 1 more than the leader's seat, or 0 if no reading was had, and then each seat's score.
COURSE_SLOTS: Final = 48

# ---- The columns of one action or component
USE_OFFERED: Final = 0  # decisions
USE_TAKEN: Final = 1
USE_TAKERS: Final = 2  # a set of seats
USE_WORDS: Final = 3

# ---- The columns of one action, or of one use of a component
TAKINGS_COUNT: Final = 0
TAKINGS_WHEN: Final = 1  # the sum of their rounds, or of their decisions' numbers if there are no rounds
TAKINGS_WORDS: Final = 2

# ---- A component's entry in MEASURE_CARDS
CARD_COLUMN: Final = 0
CARD_TAKINGS: Final = 1  # how far its takings lie past those of the first of its kind
CARD_ENTRY: Final = 2

# ---- A block's entry in MEASURE_BLOCKS
BLOCK_COLUMN: Final = 0
BLOCK_PICKS: Final = 1  # 0 unless its values are components; then one of these:
PICKS_SINGLES: Final = 1  # each of the kind has columns of its own, in order
PICKS_COPIES: Final = 2  # some of the kind share a column
BLOCK_ACTION_TAKINGS: Final = 2  # a column, or 0
BLOCK_CARD_TAKINGS: Final = 3  # the column for this use of the first of the kind, or 0
BLOCK_ENTRY: Final = 4


def measure_moment() -> int:
    return M[ROUND] if M[MEASURE_BY_ROUND] else M[DECIDER]


def course_words() -> int:
    return COURSE_SLOTS * (1 + M[PLAYERS])


def course_so_far() -> int:
    """The course is gathered just before the list of leaders, and goes into the row when the game ends."""
    return M[MEASURE_LEADERS] - course_words()


def course_column() -> int:
    """Where the course goes in the row, or 0 if it is not wanted."""
    return M[course_so_far() - 1]


def slots_up_to(moment: int) -> int:
    """The first 16 rounds have a slot each. After that, 8 slots are spread over each doubling of the number."""
    slots = 0
    while moment > 16:
        moment >>= 1
        slots += 8
    return slots + moment


def start_measuring() -> None:
    if course_column():
        fill_words(course_so_far(), 0, course_words())
    M[MEASURE_MOMENT] = NONE
    M[MEASURE_FORMULAS_DONE] = 0
    M[MEASURE_FIRST_DECISION] = M[DECISIONS]
    M[MEASURE_CHOICES] = 0
    M[M[MEASURE_LEADERS]] = 0
    watches = M[MEASURE_WATCHES]
    for watch in range(watches + 1, watches + 1 + 2 * M[watches], 2):
        M[HITS + M[watch]] = 0


def begin_reading(what: int) -> None:
    """THINKING keeps the rules that a reading runs from being counted as used."""
    M[MEASURING] = what
    M[THINKING] = 1
    M[FUEL] = FUEL_TANK


def end_reading() -> None:
    M[MEASURING] = 0
    M[THINKING] = 0


def abandon_reading() -> None:
    move_on()
    fill_words(MARKS, 0, COMPONENTS + 1)
    end_reading()


def only_seat(seats: int) -> int:
    """The first seat of the set, if all of it is one team on the score sheet, or 0."""
    if not seats:
        return 0
    first = lowest_bit(seats)
    mates = 1 << first
    for seat in range(1, M[PLAYERS] + 1 if HAS_TEAMS else 0):
        mates |= (scored_team(seat) == scored_team(first)) << seat
    return 0 if seats & ~mates else first


def seats_with_most_points() -> int:
    most = NONE
    seats = 0
    for seat in range(1, M[PLAYERS] + 1):
        points = M[score_row(seat) + SCORE_TOTAL]
        if points > most:
            most = points
            seats = 0
        if points == most:
            seats |= 1 << seat
    return seats


def measure_lead() -> None:
    """Before a decision. The leader would win alone if the game ended now; if nobody could win, has the most points."""
    before = M[MEASURE_MOMENT]
    M[MEASURE_MOMENT] = measure_moment()
    if before == M[MEASURE_MOMENT] or before == NONE or before == 0:
        return
    leaders = M[MEASURE_LEADERS]
    M[leaders] += 1
    M[leaders + M[leaders]] = 0
    begin_reading(MEASURING_LEAD)
    M[leaders + M[leaders]] = only_seat(find_winners() or seats_with_most_points())
    end_reading()
    if course_column():
        note_standing(before if M[MEASURE_BY_ROUND] else M[leaders], M[leaders + M[leaders]])


def note_standing(moment: int, leader: int) -> None:
    """The score sheet has just been filled in, after the round or turn with this number."""
    slots = slots_up_to(moment)
    if slots > COURSE_SLOTS or slots == slots_up_to(moment - 1):
        return
    slot = course_so_far() + (slots - 1) * (1 + M[PLAYERS])
    M[slot] = 1 + leader
    for seat in range(1, M[PLAYERS] + 1):
        M[slot + seat] = M[score_row(seat) + SCORE_TOTAL]


def measure_offer(row: int, column: int) -> None:
    if column:
        last = M[MEASURE_LAST_OFFERS] + column
        M[row + column + USE_OFFERED] += M[last] != M[MEASURE_LISTS]
        M[last] = M[MEASURE_LISTS]


def measure_taking(row: int, column: int) -> None:
    if column:
        M[row + column + USE_TAKEN] += 1
        M[row + column + USE_TAKERS] |= 1 << M[DECIDER]


def block_entry(option: int) -> int:
    return M[MEASURE_BLOCKS] + BLOCK_ENTRY * M[option]


def card_entry(card: int) -> int:
    return M[MEASURE_CARDS] + CARD_ENTRY * card


def add_to_takings(takings: int) -> None:
    when = M[ROUND] if M[MEASURE_BY_ROUND] else M[DECISIONS] + 1
    M[takings + TAKINGS_COUNT] += 1
    M[takings + TAKINGS_WHEN] = min(M[takings + TAKINGS_WHEN] + when, MAX_INT)


def measure_use(row: int, option: int) -> None:
    """Counts the option that is taken under what it is for, so that buying a card is apart from playing it."""
    block = block_entry(option)
    if M[block + BLOCK_ACTION_TAKINGS]:
        add_to_takings(row + M[block + BLOCK_ACTION_TAKINGS])
    if M[block + BLOCK_CARD_TAKINGS] and M[option + 1] > 0:
        add_to_takings(row + M[block + BLOCK_CARD_TAKINGS] + M[card_entry(M[option + 1]) + CARD_TAKINGS])


def measure_any_options(row: int, taken: int) -> None:
    """Each action and component counts as offered once, however many of the options name it."""
    M[MEASURE_LISTS] = M[MEASURE_LISTS] % MAX_INT + 1
    for option in range(M[OPTIONS], M[TOP], 2):
        block = block_entry(option)
        card = M[card_entry(max(M[option + 1], 0)) + CARD_COLUMN] if M[block + BLOCK_PICKS] else 0
        measure_offer(row, M[block + BLOCK_COLUMN])
        measure_offer(row, card)
        if option == taken:
            measure_taking(row, M[block + BLOCK_COLUMN])
            measure_taking(row, card)


def measure_decision(row: int, index: int) -> None:
    """The option with this index is about to be taken."""
    start = M[OPTIONS]
    past = M[TOP]
    M[MEASURE_CHOICES] = min(M[MEASURE_CHOICES] + (past - start >> 1), 1 << 30)
    measure_use(row, start + 2 * index)
    block = block_entry(start)
    if not block_fact(M[ASKING], BLOCK_FLAGS) & ONE_OFFER or M[block + BLOCK_PICKS] == PICKS_COPIES:
        measure_any_options(row, start + 2 * index)
        return
    if M[block + BLOCK_COLUMN]:
        M[row + M[block + BLOCK_COLUMN] + USE_OFFERED] += 1
        measure_taking(row, M[block + BLOCK_COLUMN])
    if M[block + BLOCK_PICKS]:
        taken = M[start + 2 * index + 1]
        column = M[card_entry(taken) + CARD_COLUMN]
        measure_taking(row, column)
        offered = row + column + USE_OFFERED - USE_WORDS * taken
        for value in range(start + 1, past, 2):
            M[offered + USE_WORDS * M[value]] += 1


def measure_formulas(row: int) -> None:
    """At the end of a game: the designer's measures and groups. One that meets a fault is left as NONE."""
    formulas = M[MEASURE_FORMULAS]
    while M[MEASURE_FORMULAS_DONE] < M[formulas]:
        entry = formulas + 1 + 3 * M[MEASURE_FORMULAS_DONE]
        M[MEASURE_FORMULAS_DONE] += 1
        M[row + M[entry + 2]] = NONE
        begin_reading(MEASURING_FORMULA)
        M[row + M[entry + 2]] = FORMULAS[M[entry]](M[entry + 1])
        end_reading()


def deciding_reading(leaders: int) -> int:
    """The first reading, counted from 1, of the unbroken lead that ends in the result."""
    reading = M[leaders]
    winner = M[leaders + reading]
    if not winner:
        return 0
    while reading > 1 and M[leaders + reading - 1] == winner:
        reading -= 1
    return reading


def finish_measuring(row: int, winners: int) -> None:
    """The result is the last reading of the lead. A level standing is no change of lead."""
    columns = row + M[MEASURE_COLUMNS]
    M[columns + COLUMN_ASKED] = M[DECISIONS] - M[MEASURE_FIRST_DECISION]
    M[columns + COLUMN_CHOICES] = M[MEASURE_CHOICES]
    leaders = M[MEASURE_LEADERS]
    M[leaders] += 1
    M[leaders + M[leaders]] = only_seat(winners)
    last = 0
    for reading in range(leaders + 1, leaders + M[leaders] + 1):
        leader = M[reading]
        leader = leader if leader else last
        M[columns + COLUMN_LEAD_CHANGES] += (last != 0) & (leader != last)
        last = leader
    M[columns + COLUMN_READINGS] = M[leaders]
    M[columns + COLUMN_DECIDED] = deciding_reading(leaders)
    if course_column():
        copy_words(row + course_column(), course_so_far(), course_words())
    if M[leaders] > 1:
        M[columns + COLUMN_HALFWAY_LEADER] = M[leaders + (M[leaders] >> 1)]
    watches = M[MEASURE_WATCHES]
    for watch in range(watches + 1, watches + 1 + 2 * M[watches], 2):
        M[row + M[watch + 1]] = max(M[row + M[watch + 1]], M[HITS + M[watch]])
