"""The score sheet, the winners and the invariants."""

from tablerules.kernel.faults import BROKEN_INVARIANT
from tablerules.kernel.intrinsics import M, fault
from tablerules.kernel.memory import FUEL, FUEL_TANK, NONE, PLAYERS, SCORE_KEYS, SCORE_OUT
from tablerules.kernel.rules import FORMULAS, INVARIANT_COUNT, RANK_KEYS, SCORE_WORDS, SCORES, score_seat


def score_row(seat: int) -> int:
    return SCORES + (seat - 1) * SCORE_WORDS


def lead_over(row: int, other: int) -> int:
    """Positive if the first row ranks higher, 0 for a tie."""
    for key in range(SCORE_KEYS, SCORE_KEYS + RANK_KEYS):
        if M[row + key] != M[other + key]:
            return M[row + key] - M[other + key]
    return 0


def find_winners() -> int:
    """Fills in the score sheet for the game as it stands, and gives the set of winning seats."""
    M[FUEL] = FUEL_TANK
    winners = 0
    best = 0
    for seat in range(1, M[PLAYERS] + 1):
        row = score_row(seat)
        score_seat(seat, row)
        if not M[row + SCORE_OUT]:
            lead = lead_over(row, best) if winners else 1
            if lead > 0:
                winners = 0
                best = row
            if lead >= 0:
                winners |= 1 << seat
    return winners


def check_invariants() -> None:
    M[FUEL] = FUEL_TANK
    for index in range(INVARIANT_COUNT):
        if not FORMULAS[index](NONE):
            fault(BROKEN_INVARIANT, 0, index)
