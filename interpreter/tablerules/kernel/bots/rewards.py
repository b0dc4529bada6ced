"""What a simulation was worth to each seat, from 0 to WON.

An estimate has no known scale, so a search starts with a few trial playouts, and measures against the range they span.
"""

from typing import Final

from tablerules.kernel.bots.arena import ESTIMATES, HIGHEST, LOWEST, REWARDS, TEAMS
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import FINISHED, FUEL, FUEL_TANK, MAX_INT, NONE, PLAYERS, STATUS
from tablerules.kernel.memos import hold_still, move_on
from tablerules.kernel.rules import HAS_TEAMS, estimate_of
from tablerules.kernel.scores import WON, ending_worth, find_winners, team_of

LARGEST_ESTIMATE: Final = 1 << 27  # so that `advantage` fits a word


def clear_range() -> None:
    for seat in range(1, M[PLAYERS] + 1):
        M[LOWEST + seat] = MAX_INT
        M[HIGHEST + seat] = -MAX_INT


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


def widen_range() -> None:
    for seat in range(1, M[PLAYERS] + 1):
        M[LOWEST + seat] = min(M[LOWEST + seat], advantage(seat))
        M[HIGHEST + seat] = max(M[HIGHEST + seat], advantage(seat))


def reward_seats() -> None:
    """At the end of the game the result is three quarters of a reward. The rest keeps a sure winner or loser trying."""
    winners = find_winners() if M[STATUS] == FINISHED else 0
    for seat in range(1, M[PLAYERS] + 1):
        above = 2 * advantage(seat) - M[LOWEST + seat] - M[HIGHEST + seat]
        reward = WON // 2 + above * (WON // 2) // (abs(above) + M[HIGHEST + seat] - M[LOWEST + seat] + 1)
        if M[STATUS] == FINISHED:
            reward = (3 * ending_worth(seat, winners) + reward) // 4
        M[REWARDS + seat] = reward
