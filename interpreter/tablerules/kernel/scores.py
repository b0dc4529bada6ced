"""The score sheet, the winners, what an ending is worth to each seat, and the invariants."""

from typing import Final

from tablerules.kernel.faults import BROKEN_INVARIANT
from tablerules.kernel.intrinsics import M, fault
from tablerules.kernel.memory import FUEL, FUEL_TANK, NONE, PLAYERS, SCORE_KEYS, SCORE_OUT
from tablerules.kernel.memos import hold_still, move_on
from tablerules.kernel.rules import (
    FORMULAS,
    HAS_TEAMS,
    INVARIANT_COUNT,
    RANK_KEYS,
    SCORE_WORDS,
    SCORES,
    named_team,
    score_seat,
)

WON: Final = 27720 << 15  # A whole win. It divides evenly among up to 12 winners, and is below 2**30.


def team_of(seat: int) -> int:
    """Equal for team-mates. A seat with no team is alone. It may read secrets, so a bot asks only in a sample."""
    M[FUEL] = FUEL_TANK
    team = named_team(seat)
    return NONE + seat if team == NONE else team


def worth_of_win(winners: int, in_teams: int) -> int:
    """What each of this set of winners gets: a whole win in a team game, and otherwise an equal part of one."""
    sharing = 0
    while winners:
        sharing += winners & 1
        winners >>= 1
    return WON if in_teams else WON // max(sharing, 1)


def ending_worth(seat: int, winners: int) -> int:
    """A seat's share of the win, from 0 to WON, as the measures count it. If nobody wins, it is 0 for everyone."""
    return worth_of_win(winners, HAS_TEAMS) if winners >> seat & 1 else 0


def fair_share() -> int:
    """What an average seat gets of a win."""
    return WON // (2 if HAS_TEAMS else max(M[PLAYERS], 2))


def ending_utility(seat: int, winners: int) -> int:
    """What bots play for. A game that nobody wins is as good as a tie among all, and so better than a rival's win.

    For a seat with no rival it is simply a loss. The score sheet must have been filled in.
    """
    if winners:
        return ending_worth(seat, winners)
    for other in range(1, M[PLAYERS] + 1):
        if scored_team(other) != scored_team(seat):
            return fair_share()
    return 0


def score_row(seat: int) -> int:
    return SCORES + (seat - 1) * SCORE_WORDS


def lead_over(row: int, other: int) -> int:
    """Positive if the first row ranks higher, 0 for a tie."""
    lead = M[row + SCORE_KEYS] - M[other + SCORE_KEYS]
    for key in range(SCORE_KEYS + 1, SCORE_KEYS + RANK_KEYS):
        gap = M[row + key] - M[other + key]
        lead = lead if lead else gap
    return lead


def find_winners() -> int:
    """Fills in the score sheet for the game as it stands, and gives the set of winning seats."""
    M[FUEL] = FUEL_TANK
    hold_still()
    winners = 0
    best = 0
    for seat in range(1, M[PLAYERS] + 1):
        row = score_row(seat)
        score_seat(seat, row)
        if not M[row + SCORE_OUT]:
            lead = lead_over(row, best) if winners else 1
            best = row if lead > 0 else best  # Who leads is hard to predict, and these need no branch.
            winners = (0 if lead > 0 else winners) | (lead >= 0) << seat
    move_on()
    return with_team_mates(winners) if HAS_TEAMS else winners


def scored_team(seat: int) -> int:
    """The seat's team, as the score sheet was last filled in."""
    return M[score_row(seat) + SCORE_KEYS + RANK_KEYS] if HAS_TEAMS else seat


def with_team_mates(best: int) -> int:
    """Enters the teams on the score sheet. A team wins with its best player, even those of it who are out."""
    for seat in range(1, M[PLAYERS] + 1):
        M[score_row(seat) + SCORE_KEYS + RANK_KEYS] = team_of(seat)
    winners = 0
    for seat in range(1, M[PLAYERS] + 1):
        for mate in range(1, M[PLAYERS] + 1):
            winners |= (best >> mate & (scored_team(mate) == scored_team(seat))) << seat
    return winners


def check_invariants() -> None:
    M[FUEL] = FUEL_TANK
    for index in range(INVARIANT_COUNT):
        if not FORMULAS[index](NONE):
            fault(BROKEN_INVARIANT, 0, index)
