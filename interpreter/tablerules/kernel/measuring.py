"""Measures a game as it is played, into its row of a batch. engine/measuring.py lays out the row and the tables.

A measure can't change a game: it only reads the state, and a fault in one costs that one reading. So all progress is
kept in `M`, and moves on before each formula runs.
"""

from typing import Final

from tablerules.kernel.intrinsics import M, fill_words
from tablerules.kernel.memory import (
    DECIDER,
    FUEL,
    FUEL_TANK,
    MEASURE_BLOCKS,
    MEASURE_BY_ROUND,
    MEASURE_CARDS,
    MEASURE_COLUMNS,
    MEASURE_FORMULAS,
    MEASURE_FORMULAS_DONE,
    MEASURE_LEADERS,
    MEASURE_MOMENT,
    MEASURE_WATCHES,
    MEASURING,
    NONE,
    OPTIONS,
    PLAYERS,
    ROUND,
    SCORE_TOTAL,
    THINKING,
    TOP,
)
from tablerules.kernel.memos import move_on
from tablerules.kernel.rules import COMPONENTS, FORMULAS, HITS, MARKS
from tablerules.kernel.scores import find_winners, score_row, scored_team

# Values of the register MEASURING
MEASURING_LEAD: Final = 1
MEASURING_FORMULA: Final = 2

# ---- The first columns of the measures
COLUMN_ASKED: Final = 0  # decisions
COLUMN_CHOICES: Final = 1  # options, summed over those decisions
COLUMN_LEAD_CHANGES: Final = 2
COLUMN_HALFWAY_LEADER: Final = 3  # a seat, or 0
FIXED_COLUMNS: Final = 4

# ---- The columns of one action or component
USE_OFFERED: Final = 0  # decisions
USE_TAKEN: Final = 1
USE_TAKERS: Final = 2  # a set of seats
USE_LAST_OFFER: Final = 3
USE_WORDS: Final = 4


def measure_moment() -> int:
    return M[ROUND] if M[MEASURE_BY_ROUND] else M[DECIDER]


def start_measuring() -> None:
    M[MEASURE_MOMENT] = NONE
    M[MEASURE_FORMULAS_DONE] = 0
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
    first = 0
    for seat in range(1, M[PLAYERS] + 1):
        if seats >> seat & 1:
            first = first or seat
            if scored_team(seat) != scored_team(first):
                return 0
    return first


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


def measure_offer(row: int, column: int, decision: int) -> None:
    if column:
        use = row + column
        M[use + USE_OFFERED] += M[use + USE_LAST_OFFER] != decision
        M[use + USE_LAST_OFFER] = decision


def measure_taking(row: int, column: int) -> None:
    if column:
        M[row + column + USE_TAKEN] += 1
        M[row + column + USE_TAKERS] |= 1 << M[DECIDER]


def measure_decision(row: int, index: int) -> None:
    """The option with this index is about to be taken. Most options are of the same block as the one before."""
    columns = row + M[MEASURE_COLUMNS]
    decision = M[columns + COLUMN_ASKED] + 1
    M[columns + COLUMN_ASKED] = decision
    M[columns + COLUMN_CHOICES] = min(M[columns + COLUMN_CHOICES] + ((M[TOP] - M[OPTIONS]) >> 1), 1 << 30)
    cards = M[MEASURE_CARDS]
    block = NONE
    has_cards = 0
    for option in range(M[OPTIONS], M[TOP], 2):
        if M[option] != block:
            block = M[option]
            has_cards = M[M[MEASURE_BLOCKS] + 2 * block + 1]
            measure_offer(row, M[M[MEASURE_BLOCKS] + 2 * block], decision)
        if has_cards and M[option + 1] != NONE:
            measure_offer(row, M[cards + M[option + 1]], decision)
    taken = M[OPTIONS] + 2 * index
    measure_taking(row, M[M[MEASURE_BLOCKS] + 2 * M[taken]])
    if M[M[MEASURE_BLOCKS] + 2 * M[taken] + 1] and M[taken + 1] != NONE:
        measure_taking(row, M[cards + M[taken + 1]])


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


def finish_measuring(row: int, winners: int) -> None:
    """The result is the last reading of the lead. A level standing is no change of lead."""
    columns = row + M[MEASURE_COLUMNS]
    leaders = M[MEASURE_LEADERS]
    M[leaders] += 1
    M[leaders + M[leaders]] = only_seat(winners)
    last = 0
    for reading in range(leaders + 1, leaders + M[leaders] + 1):
        if M[reading]:
            M[columns + COLUMN_LEAD_CHANGES] += last != 0 and M[reading] != last
            last = M[reading]
    if M[leaders] > 1:
        M[columns + COLUMN_HALFWAY_LEADER] = M[leaders + (M[leaders] >> 1)]
    watches = M[MEASURE_WATCHES]
    for watch in range(watches + 1, watches + 1 + 2 * M[watches], 2):
        M[row + M[watch + 1]] = max(M[row + M[watch + 1]], M[HITS + M[watch]])
