"""How often a learner takes each option when it is offered. It thinks first, and longest, about the likely ones.

It also learns which options are risky, and draws more samples before it takes one.
"""

from typing import Final

from tablerules.kernel.bots.arena import BOT_STREAM, REAL, kept_word, lucky
from tablerules.kernel.bots.value import VALUE_HABITS, value_part
from tablerules.kernel.chance import below, game_seed, mix_in
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import DECIDER, IDLE_DECISION, MAX_INT, OPTIONS, OWN_DECISIONS, THINKING, VALUE

USUAL_HABIT: Final = 256  # of an option that is taken as often as random play would take it

RESTLESSNESS: Final = 4  # one move in so many is random

HABITS_PATIENCE: Final = 0  # in the place of block 0: the decisions after which a seat grows restless
# For each block, the value's table has these
HABIT_FIRST: Final = 0  # the offset of the habit for its least value
HABIT_LEAST: Final = 1
HABIT_MOST: Final = 2
HABIT_BLOCK_WORDS: Final = 3
# A habit
HABIT_WEIGHT: Final = 0
HABIT_EXPECTED: Final = 1  # how often random play would have taken it, in units of USUAL_HABIT
HABIT_TAKEN: Final = 2
HABIT_IS_RISKY: Final = 3  # whether luck often swings what comes of it
HABIT_RETRIED: Final = 4  # how often a plan that starts with it was tried in a second sample
HABIT_SWUNG: Final = 5  # and turned out quite otherwise there
HABIT_WORDS: Final = 6


def habit_at(option: int) -> int:
    listed = M[OPTIONS] + 2 * option
    block = value_part(VALUE_HABITS) + HABIT_BLOCK_WORDS * M[listed]
    value = max(M[block + HABIT_LEAST], min(M[listed + 1], M[block + HABIT_MOST])) - M[block + HABIT_LEAST]
    return M[VALUE] + M[block + HABIT_FIRST] + HABIT_WORDS * value


def habit_of(option: int) -> int:
    return M[habit_at(option) + HABIT_WEIGHT] if M[VALUE] else 1


def habitual_option() -> int:
    """Another seat's answer. Its luck goes with the sample, so that all of the thinker's plans meet the same."""
    total = 0
    for option in range(option_count()):
        total += habit_of(option)
    own = OWN_DECISIONS + M[DECIDER]
    imagined = (M[own] - kept_word(REAL, own)) % IDLE_DECISION
    left = below(mix_in(mix_in(game_seed(), BOT_STREAM - M[DECIDER]), imagined), total)
    picked = 0
    while left >= habit_of(picked):
        left -= habit_of(picked)
        picked += 1
    return picked


def is_restless() -> bool:
    """Now and then in a game that has gone on far longer than any usually does, so that no rut lasts for ever."""
    own = M[OWN_DECISIONS + M[THINKING]] % IDLE_DECISION
    return M[VALUE] != 0 and own > M[value_part(VALUE_HABITS) + HABITS_PATIENCE] and lucky(RESTLESSNESS) == 0


def count_swing(habit: int, has_swung: bool) -> None:
    if M[habit + HABIT_RETRIED] < MAX_INT:
        M[habit + HABIT_RETRIED] += 1
        M[habit + HABIT_SWUNG] += has_swung


def count_habit(taken: int) -> None:
    for option in range(option_count()):
        M[habit_at(option) + HABIT_EXPECTED] += max(USUAL_HABIT // option_count(), 1)
    M[habit_at(taken) + HABIT_TAKEN] += 1
