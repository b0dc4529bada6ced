"""Where a seat's turn ends, as bots see it. It takes in the others' reactions, and the whole of a `together`."""

from typing import Final

from tablerules.kernel.bots.arena import BOT_STREAM, REAL, TURN_PHASE, TURN_ROUND, TURN_TOGETHER, imagine, kept_word
from tablerules.kernel.bots.sampling import seat_sees
from tablerules.kernel.chance import below, game_seed, mix_in
from tablerules.kernel.decisions import option_count
from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import (
    ACTIVE,
    BLOCK_FLAGS,
    CHOOSING,
    DECIDER,
    EVERYONE,
    IDLE_DECISION,
    LEARNED,
    NONE,
    OPTIONS,
    OWN_DECISIONS,
    PHASE,
    PICKS_BY_PLACE,
    PLAYING,
    ROUND,
    SEES,
    SHOWED,
    STATUS,
    THINKING,
    UNFORESEEN,
    WITNESSES,
)
from tablerules.kernel.rules import LOCATIONS

LONGEST_PLAN: Final = 31  # decisions
MOST_ANSWERS: Final = 100  # by the others, to one step

# What came of a step
GOES_ON: Final = 1  # the seat decides again in the same turn
GAMBLED: Final = 2  # it met chance, a secret or another seat's choice


def mark_turn(seat: int) -> None:
    M[TURN_PHASE + seat] = M[PHASE]
    M[TURN_ROUND + seat] = M[ROUND]
    M[TURN_TOGETHER + seat] = M[CHOOSING] != 0


def is_same_pass(seat: int) -> bool:
    return M[PHASE] == M[TURN_PHASE + seat] and M[ROUND] == M[TURN_ROUND + seat]


def turn_goes_on(seat: int) -> bool:
    return M[DECIDER] == seat and is_same_pass(seat)


def awaits_others(seat: int) -> bool:
    """Whether another seat must decide before the seat can see what came of its own choice."""
    if M[STATUS] != PLAYING or M[DECIDER] == seat or not is_same_pass(seat):
        return False
    return not M[CHOOSING] >> seat & 1 if M[TURN_TOGETHER + seat] else M[ACTIVE] == seat


def watch_for_gambles() -> None:
    M[LEARNED] = 0
    M[UNFORESEEN] = 0
    M[WITNESSES] = EVERYONE


def has_gambled(seat: int) -> bool:
    return bool(M[LEARNED] & ~SHOWED or (M[UNFORESEEN] | EVERYONE ^ M[WITNESSES]) >> seat & 1)


def advance(option: int) -> int:
    """Imagines one of the thinker's own choices, and the others' answers to it. Gives what came of it."""
    seat = M[THINKING]
    unseen = is_blind(M[OPTIONS] + 2 * option)
    watch_for_gambles()
    imagine(option)
    answers = 0
    while answers < MOST_ANSWERS and awaits_others(seat):
        imagine(random_answer())
        answers += 1
    goes_on = turn_goes_on(seat) and not (answers and M[CHOOSING])  # That is the next `together`.
    return GOES_ON * goes_on | GAMBLED * bool(unseen or answers or has_gambled(seat))


def random_answer() -> int:
    """Another seat's answer. Its luck goes with the sample, so that all of the thinker's plans meet the same."""
    own = OWN_DECISIONS + M[DECIDER]
    imagined = (M[own] - kept_word(REAL, own)) % IDLE_DECISION
    return below(mix_in(mix_in(game_seed(), BOT_STREAM - M[DECIDER]), imagined), option_count())


def is_blind(option: int) -> bool:
    """Whether the option at this address picks a component that the thinker cannot see."""
    card = M[option + 1]
    if not block_fact(M[option], BLOCK_FLAGS) & PICKS_BY_PLACE or card == NONE:
        return False
    return M[LOCATIONS + card] != 0 and not seat_sees(M[LOCATIONS + card], SEES)
