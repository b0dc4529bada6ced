"""The learner's network in play: from the sums of the first layer to a policy and a value for each seat.

There is one hidden layer of rectified units. An output is their dot product with a row of weights, in whole numbers.
The first two units are kept empty, since the first weight of that row multiplies the seat's margin on the score sheet,
and the second is a bias. A value's row is the sum of one for the round
and one for the phase. lab/learning/fitting.py has the same network in floating point.
"""

from typing import Final

from tablerules.kernel.bots.arena import ESTIMATES, HEADER, LEAF, MARGINS, UNITS
from tablerules.kernel.bots.estimates import LARGEST_ESTIMATE, add_estimates, clear_estimates
from tablerules.kernel.bots.features import option_code, read_sheet_features, row_for
from tablerules.kernel.bots.table import (
    BIAS_INPUT,
    ENTRY_POLICY,
    LAST_ROUND,
    NET_BY_PHASE,
    NET_BY_ROUND,
    NET_FLOOR,
    NET_GUIDE,
    NET_HAS_RIVALS,
    NET_HEADS,
    NET_POINT,
    NET_POLICY_BITS,
    NET_SCORING,
    NET_SUM_BITS,
    NET_VALUE_BITS,
    NET_WIN,
    RECKONS,
    ROW_WORDS_EACH,
    count_work,
    entry_address,
    setting,
    table_at,
)
from tablerules.kernel.bots.tree import UNIT
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, fill_words, rectified_halves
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
    NONE,
    PHASE,
    PLAYERS,
    READING,
    READING_SCORES,
    ROUND,
    SCORE_KEYS,
    SCORE_OUT,
    STATE,
    STATUS,
    TURN_END,
    VIEWER,
)
from tablerules.kernel.rules import HAS_ESTIMATE, HAS_TEAMS, MAX_SEATS, RECKONING_BLOCK, STACK
from tablerules.kernel.scores import WON, ending_utility, find_winners, score_row, scored_team

MARGIN_UNIT: Final = 4  # to a point
GUIDE_BITS: Final = 16
LARGEST_VALUE: Final = 1000 * UNIT


def output(row: int, bits: int, margin: int) -> int:
    of_margin = (M[row] & 0xFFFF ^ 0x8000) - 0x8000
    hidden = rectified_halves(UNITS, row, ROW_WORDS_EACH) * UNIT >> setting(NET_SUM_BITS)
    return hidden + of_margin * margin + (M[row] >> 16) * int(BIAS_INPUT * UNIT) >> bits


def within_bounds(value: int) -> int:
    return max(-LARGEST_VALUE, min(value, LARGEST_VALUE))


def policy_logit(option: int) -> int:
    """For an open option, once the position has been read."""
    reader = entry_address(M[option], ENTRY_POLICY)
    return within_bounds(output(row_for(reader, option_code(reader, option)), setting(NET_POLICY_BITS), 0))


def value_position() -> None:
    """Writes the values to LEAF, once the position has been read. This may spoil the state."""
    heads = setting(NET_HEADS)
    by_round = table_at(NET_BY_ROUND) + ROW_WORDS_EACH * heads * min(M[ROUND], LAST_ROUND)
    by_phase = table_at(NET_BY_PHASE) + ROW_WORDS_EACH * heads * M[PHASE]
    fill_words(MARGINS + 1, 0, MAX_SEATS)
    fill_words(LEAF + 1, 0, MAX_SEATS)
    if setting(NET_SCORING):
        M[READING] = READING_SCORES
        if RECKONING_BLOCK and setting(NET_SCORING) == RECKONS:
            try_reckoning()
        winners = read_score_sheet()
        M[READING] = 0
        M[MARGIN] = M[MARGINS + M[VIEWER]]
        M[LEADING] = winners >> M[VIEWER] & 1
        read_sheet_features()
    for head in range(heads):
        seat = (M[VIEWER] - 1 + head) % M[PLAYERS] + 1
        value = output(by_round + ROW_WORDS_EACH * head, setting(NET_VALUE_BITS), margin_utility(seat))
        value += output(by_phase + ROW_WORDS_EACH * head, setting(NET_VALUE_BITS), margin_utility(seat))
        M[LEAF + seat] = within_bounds(value)


def value_ending() -> None:
    """Writes each seat's utility to LEAF. A game that does not finish is a loss for all, so stalling never pays."""
    winners = read_score_sheet()
    for seat in range(1, M[PLAYERS] + 1):
        ending = ending_utility(seat, winners) if M[STATUS] == FINISHED else 0
        M[LEAF + seat] = within_bounds(margin_utility(seat) + ending * setting(NET_WIN) // WON)


def margin_utility(seat: int) -> int:
    return within_bounds(M[MARGINS + seat] * setting(NET_POINT) >> 8)


def standing_of(seat: int) -> int:
    row = score_row(seat)
    floor = setting(NET_FLOOR)
    return floor if M[row + SCORE_OUT] else max(floor, min(M[row + SCORE_KEYS], LARGEST_ESTIMATE))


def read_score_sheet() -> int:
    """Sets each seat's margin, its team's mean standing less the others', and gives the winners as the game stands."""
    winners = find_winners()
    count_work(FUEL_TANK - M[FUEL] >> 2)  # Memos spare most of it.
    set_standings()
    total = 0
    for seat in range(1, M[PLAYERS] + 1):
        total += M[ESTIMATES + seat]
    for seat in range(1, M[PLAYERS] + 1):
        own = M[ESTIMATES + seat]
        mates = 1
        for other in range(1, M[PLAYERS] + 1 if HAS_TEAMS or not setting(NET_HAS_RIVALS) else 0):
            if other != seat and (scored_team(other) == scored_team(seat) or not setting(NET_HAS_RIVALS)):
                own += M[ESTIMATES + other]
                mates += 1
        M[MARGINS + seat] = MARGIN_UNIT * own // mates - MARGIN_UNIT * (total - own) // max(M[PLAYERS] - mates, 1)
    return winners


def set_standings() -> None:
    """At ESTIMATES. A guided learner counts the ruleset's estimate as points too (lab/learning/guide.py)."""
    clear_estimates()
    if HAS_ESTIMATE and setting(NET_GUIDE):
        add_estimates(1)
        count_work(FUEL_TANK - M[FUEL])
    for seat in range(1, M[PLAYERS] + 1):
        standing = standing_of(seat) + (M[ESTIMATES + seat] * setting(NET_GUIDE) >> GUIDE_BITS)
        M[ESTIMATES + seat] = max(-LARGEST_ESTIMATE, min(standing, LARGEST_ESTIMATE))


def try_reckoning() -> None:
    """Runs the final scoring now, so that the score sheet shows what is under way. Leaves the header as it was."""
    copy_words(HEADER, STATE, LAYOUT - STATE)
    M[FRAME] = STACK
    M[TURN_END] = 0
    M[CHOOSING] = 0
    M[ACTIVE] = NONE
    M[FUEL] = FUEL_TANK
    run(RECKONING_BLOCK)
    count_work(FUEL_TANK - M[FUEL])
    copy_words(STATE, HEADER, LAYOUT - STATE)
