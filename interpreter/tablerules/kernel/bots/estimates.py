"""How well each seat stands by the ruleset's estimate or its score, for the bots `greedy` and `search`."""

from typing import Final

from tablerules.kernel.bots.arena import ESTIMATES, TEAMS
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import FUEL, FUEL_TANK, NONE, PLAYERS
from tablerules.kernel.memos import hold_still, move_on
from tablerules.kernel.rules import HAS_TEAMS, estimate_of
from tablerules.kernel.scores import team_of

LARGEST_ESTIMATE: Final = 1 << 27  # so that `advantage` fits a word


def clear_estimates() -> None:
    for seat in range(1, M[PLAYERS] + 1):
        M[ESTIMATES + seat] = 0


def add_estimates(weight: int) -> None:
    """The weights between two clearings add up to 2 at most."""
    M[FUEL] = FUEL_TANK
    hold_still()
    for seat in range(1, M[PLAYERS] + 1):
        M[ESTIMATES + seat] += weight * max(-LARGEST_ESTIMATE, min(estimate_of(seat), LARGEST_ESTIMATE))
        if HAS_TEAMS:
            M[TEAMS + seat] = team_of(seat)
    move_on()


def advantage(seat: int) -> int:
    """Its team's mean over the best of the others. The first counts twice, so it also prefers what helps everyone."""
    rival = NONE
    own = 0
    mates = 0
    for other in range(1, M[PLAYERS] + 1):
        is_mate = M[TEAMS + other] == M[TEAMS + seat] if HAS_TEAMS else other == seat
        estimate = M[ESTIMATES + other]
        own += estimate if is_mate else 0
        mates += is_mate
        rival = max(rival, NONE if is_mate else estimate)
    return (2 * own // mates if HAS_TEAMS else 2 * own) - (0 if rival == NONE else rival)
