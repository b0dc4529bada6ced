"""Prunes a look-ahead (look_ahead.py), so that it does not try the same thing twice. There are two ways.

**Sets of picks.** Say that a player must pick two of A, B and C, and that the order makes no difference. If no way
that starts with A can be finished, then neither can B followed by A. So A is *ruled out*, and is skipped for the rest
of that run of picks. Once more have been ruled out than the player can do without, the whole run has failed. The picks
that are ruled out lie in the list RULED_OUT, and those of the present run are from RULED_START to RULED_END.

**States met before.** Different moves may lead to the same state. So a search that has grown long keeps a
transposition table, MET, with a hash of each state that it has met. The search stops at its first success, so a state
that it meets again has either failed already or is still being tried.
"""

from typing import Final

from tablerules.kernel.chance import GOLDEN, mix
from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M, shift_right, wrap_add, wrap_mul
from tablerules.kernel.knowledge import fact
from tablerules.kernel.memory import (
    BLOCK_FLAGS,
    CAPACITY,
    FUEL,
    FUEL_TANK,
    IN_A_SET,
    MAX_INT,
    MET_WORDS,
    ORDERED,
    PICKS_SPARE,
    RULED_END,
    RULED_START,
    RULED_WORDS,
    SEARCH_NUMBER,
    STATE,
    TOP,
)
from tablerules.kernel.rules import MET, RULED_OUT, STACK, STORES_END, ZONES

ORDER_MATTERS: Final = -1  # in place of a number of spare items, for a decision at which nothing may be ruled out
LONG_SEARCH: Final = 30_000  # The fuel that a search uses before it starts hashing states, which is slow.


def open_picks(is_first: bool, spare: int) -> None:
    """Rule code calls this before each pick of a run. A first pick starts a new stretch of RULED_OUT.

    `spare` is how many items the player can do without: 1, if two of three must be picked.
    """
    M[PICKS_SPARE] = spare
    if is_first:
        M[RULED_START] = M[RULED_END]


def spare_picks(block: int) -> int:
    """How many items can be done without at the decision just listed, given the block of its first option."""
    return M[PICKS_SPARE] if block_fact(block, BLOCK_FLAGS) & IN_A_SET else ORDER_MATTERS


def is_ruled_out(option: int) -> bool:
    ruled = M[RULED_START]
    while ruled < M[RULED_END] and M[RULED_OUT + ruled] != M[option + 1]:
        ruled += 1
    return ruled < M[RULED_END] and bool(block_fact(M[option], BLOCK_FLAGS) & IN_A_SET)


def rule_out(option: int) -> None:
    if block_fact(M[option], BLOCK_FLAGS) & IN_A_SET and M[RULED_END] < RULED_WORDS:
        M[RULED_OUT + M[RULED_END]] = M[option + 1]
        M[RULED_END] += 1


def forget_states() -> None:
    """Empties the table, by changing what goes into every hash. After a success, its states are not all dead ends."""
    M[SEARCH_NUMBER] = (M[SEARCH_NUMBER] + 1) & MAX_INT


def met_before() -> bool:
    """Whether a long search has been in this state already. Either way, the state is now in the table."""
    if M[FUEL] > FUEL_TANK - LONG_SEARCH:
        return False
    key = state_key()
    slot = MET + 2 * (key & (MET_WORDS // 2 - 1))
    high = shift_right(key, 33)
    low = shift_right(key, 2) & MAX_INT
    met = M[slot] == high and M[slot + 1] == low
    M[slot] = high
    M[slot + 1] = low
    return met


def state_key() -> int:
    """A hash of the state. If a zone's order can't matter, its list is skipped: LOCATIONS says what lies in it."""
    key = M[SEARCH_NUMBER]
    address = STATE
    for index in range(1, M[ZONES] + 1):
        zone = M[ZONES + index]
        key = hash_words(key, address, zone + 1 + (M[zone] if fact(zone, ORDERED) else 0))
        address = zone + 1 + fact(zone, CAPACITY)
    return mix(hash_words(hash_words(key, address, STORES_END), STACK, M[TOP]))


def hash_words(key: int, start: int, end: int) -> int:
    for address in range(start, end):
        if M[address]:
            key = wrap_mul(wrap_add(key ^ shift_right(key, 29), (M[address] << 20) + address), GOLDEN)
    return key
