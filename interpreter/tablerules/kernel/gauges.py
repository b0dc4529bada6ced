"""Measures a game as it is played, into its row of a batch. engine/gauges.py lays out the row and the tables.

A measure can't change a game: it only reads the state, and a fault in one costs that one reading. So all progress is
kept in `M`, and moves on before each formula runs.
"""

from typing import Final

from tablerules.kernel.intrinsics import M, fill_words
from tablerules.kernel.memory import (
    DECIDER,
    FUEL,
    FUEL_TANK,
    NONE,
    OPTIONS,
    PLAYERS,
    ROUND,
    SCORE_TOTAL,
    THINKING,
    TOP,
)
from tablerules.kernel.rules import COMPONENTS, FORMULAS, HITS, MARKS
from tablerules.kernel.scores import find_winners, score_row

# ---- Registers that the engine sets. Each table is given by its address; a column is an offset in a row.
GAUGE_ROW_WORDS: Final = 40
GAUGE_COLUMNS: Final = 41  # the first column of the measures, or 0 to measure nothing
GAUGE_BY_ROUND: Final = 42  # whether the lead is read after each round, or else whenever another seat decides
GAUGE_BLOCKS: Final = 43  # by block: its action's column or 0, and whether its values are components
GAUGE_CARDS: Final = 44  # by component: its column, or 0
GAUGE_FORMULAS: Final = 45  # a list of triples: a formula, its seat, its column
GAUGE_WATCHES: Final = 46  # a list of pairs: a site, and a column that gets the most hits of its sites
GAUGE_LEADERS: Final = 47  # room for a list: who led at each reading
# ---- Registers for the game in play
GAUGING: Final = 48  # what is being read: 0, GAUGING_LEAD or GAUGING_FORMULA
GAUGE_MOMENT: Final = 49
GAUGE_FORMULAS_DONE: Final = 50

GAUGING_LEAD: Final = 1
GAUGING_FORMULA: Final = 2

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


def gauge_moment() -> int:
    return M[ROUND] if M[GAUGE_BY_ROUND] else M[DECIDER]


def start_gauges() -> None:
    M[GAUGE_MOMENT] = NONE
    M[GAUGE_FORMULAS_DONE] = 0
    M[M[GAUGE_LEADERS]] = 0
    watches = M[GAUGE_WATCHES]
    for watch in range(watches + 1, watches + 1 + 2 * M[watches], 2):
        M[HITS + M[watch]] = 0


def begin_reading(what: int) -> None:
    """THINKING keeps the rules that a reading runs from being counted as used."""
    M[GAUGING] = what
    M[THINKING] = 1
    M[FUEL] = FUEL_TANK


def end_reading() -> None:
    M[GAUGING] = 0
    M[THINKING] = 0


def abandon_reading() -> None:
    fill_words(MARKS, 0, COMPONENTS + 1)
    end_reading()


def only_seat(seats: int) -> int:
    """The seat, if the set has exactly one, or 0."""
    for seat in range(1, M[PLAYERS] + 1):
        if seats == 1 << seat:
            return seat
    return 0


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


def gauge_lead() -> None:
    """Before a decision. The leader would win alone if the game ended now; if nobody could win, has the most points."""
    before = M[GAUGE_MOMENT]
    M[GAUGE_MOMENT] = gauge_moment()
    if before == M[GAUGE_MOMENT] or before == NONE or before == 0:
        return
    leaders = M[GAUGE_LEADERS]
    M[leaders] += 1
    M[leaders + M[leaders]] = 0
    begin_reading(GAUGING_LEAD)
    M[leaders + M[leaders]] = only_seat(find_winners() or seats_with_most_points())
    end_reading()


def gauge_offer(use: int, decision: int) -> None:
    if M[use + USE_LAST_OFFER] != decision:
        M[use + USE_LAST_OFFER] = decision
        M[use + USE_OFFERED] += 1


def gauge_use(row: int, column: int, decision: int, taken: int) -> None:
    if column:
        gauge_offer(row + column, decision)
        if taken:
            M[row + column + USE_TAKEN] += 1
            M[row + column + USE_TAKERS] |= 1 << M[DECIDER]


def gauge_decision(row: int, index: int) -> None:
    """The option with this index is about to be taken."""
    columns = row + M[GAUGE_COLUMNS]
    decision = M[columns + COLUMN_ASKED] + 1
    M[columns + COLUMN_ASKED] = decision
    M[columns + COLUMN_CHOICES] = min(M[columns + COLUMN_CHOICES] + ((M[TOP] - M[OPTIONS]) >> 1), 1 << 30)
    chosen = M[OPTIONS] + 2 * index
    for option in range(M[OPTIONS], M[TOP], 2):
        block = M[GAUGE_BLOCKS] + 2 * M[option]
        gauge_use(row, M[block], decision, option == chosen)
        if M[block + 1] and M[option + 1] != NONE:
            gauge_use(row, M[M[GAUGE_CARDS] + M[option + 1]], decision, option == chosen)


def gauge_formulas(row: int) -> None:
    """At the end of a game: the designer's measures and groups. One that meets a fault is left as NONE."""
    formulas = M[GAUGE_FORMULAS]
    while M[GAUGE_FORMULAS_DONE] < M[formulas]:
        entry = formulas + 1 + 3 * M[GAUGE_FORMULAS_DONE]
        M[GAUGE_FORMULAS_DONE] += 1
        M[row + M[entry + 2]] = NONE
        begin_reading(GAUGING_FORMULA)
        M[row + M[entry + 2]] = FORMULAS[M[entry]](M[entry + 1])
        end_reading()


def finish_gauges(row: int, winners: int) -> None:
    """The result is the last reading of the lead. A level standing is no change of lead."""
    columns = row + M[GAUGE_COLUMNS]
    leaders = M[GAUGE_LEADERS]
    M[leaders] += 1
    M[leaders + M[leaders]] = only_seat(winners)
    last = 0
    for reading in range(leaders + 1, leaders + M[leaders] + 1):
        if M[reading]:
            M[columns + COLUMN_LEAD_CHANGES] += last != 0 and M[reading] != last
            last = M[reading]
    if M[leaders] > 1:
        M[columns + COLUMN_HALFWAY_LEADER] = M[leaders + (M[leaders] >> 1)]
    watches = M[GAUGE_WATCHES]
    for watch in range(watches + 1, watches + 1 + 2 * M[watches], 2):
        M[row + M[watch + 1]] = max(M[row + M[watch + 1]], M[HITS + M[watch]])
