"""Prunes a look-ahead, so that it does not try the same thing twice.

In a run of picks whose order can't matter, a pick that has failed is *ruled out*: no set that holds it can be finished,
so it is not tried again after another pick. And a search that has grown long keeps a transposition table, with a hash
of each state that it has met, so that moves which come to the same thing in any order are followed once.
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

ORDER_MATTERS: Final = -1  # as the number of items to spare
LONG_SEARCH: Final = 30_000  # fuel


def open_picks(is_first: bool, spare: int) -> None:
    """Before a pick of several. `spare` is how many more there were to pick from than must be picked."""
    M[PICKS_SPARE] = spare
    if is_first:
        M[RULED_START] = M[RULED_END]


def spare_picks(block: int) -> int:
    """For the decision that has just been listed, whose first option has this block."""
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
    """A state that was met is known to lead nowhere only for as long as every try fails."""
    M[SEARCH_NUMBER] = (M[SEARCH_NUMBER] + 1) & MAX_INT


def met_before() -> bool:
    """Whether a long search has been in this state already. From now on it has."""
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
    """A zone's list is left out if its order can't matter, since each component's zone is kept as well."""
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
