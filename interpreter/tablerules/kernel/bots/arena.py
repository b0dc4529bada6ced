"""The bots' part of the work area, and their luck. Nothing here outlives a decision: a move depends on the position."""

from typing import Final

from tablerules.kernel.afterstates import AFTERSTATE
from tablerules.kernel.bots.table import ROW_WORDS_EACH
from tablerules.kernel.chance import below, mix_in
from tablerules.kernel.decisions import is_idle, option_count, play_option
from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import LINE_WORDS, M, copy_changes, copy_words
from tablerules.kernel.look_ahead import WATCHED, WATCHES_STATE, copy_unwatched, saved_size
from tablerules.kernel.memory import (
    BATCH_WORDS,
    BLOCK_FLAGS,
    DECIDER,
    DECLINES,
    LAYOUT,
    MAX_INT,
    NOTES_WORDS,
    OWN_DECISIONS,
    PLAYING,
    STATE,
    STATUS,
    TOP,
)
from tablerules.kernel.rules import COMPONENTS, HAS_IDLE, LOG, MAX_SEATS, STACK, WORK

# ---- Saved states
STATE_ROOM: Final = LOG - STATE
REAL: Final = WORK + BATCH_WORDS  # the game itself, while the bot imagines others
KNOWN: Final = REAL + STATE_ROOM  # what all of a decision's samples have in common
SAMPLE: Final = KNOWN + STATE_ROOM  # the sample in which several plans are being tried
PLAN_STATES: Final = SAMPLE + STATE_ROOM  # one for each decision of a plan; see `plan_state`
MIRRORED_PLAN: Final = 4  # so many of them are mirrors, as are the three above (intrinsics.py)
PREPARED: Final = PLAN_STATES + MIRRORED_PLAN * STATE_ROOM  # the game out of the box, once a bot has needed it

# ---- Single words
LUCK: Final = PREPARED + STATE_ROOM  # two words of key, and a counter
WAS_TRACKING: Final = LUCK + 3
STEPS_LEFT: Final = LUCK + 4
TRYING: Final = LUCK + 5  # the option of the real decision that the bot is thinking about
POOLED: Final = LUCK + 6  # how many components the seat can't place
LINE_COUNT: Final = LUCK + 7  # how many plans are in the running
SAMPLE_NUMBER: Final = LUCK + 8  # of the sample that a search has in SAMPLE, or NONE
HAS_GAMBLED: Final = LUCK + 9  # whether the last simulation met a gamble
HORIZON: Final = LUCK + 10  # how many of the bot's turns a playout covers
TURNS_PLAYED: Final = LUCK + 11  # this and the next two are of the playout under way
IS_IN_TURN: Final = LUCK + 12
HAS_CHOSEN_UNSEEN: Final = LUCK + 13
NEW_STEPS: Final = LUCK + 14  # how many nodes a learner's simulation has added
CHOSEN_READER: Final = LUCK + 15  # with the next: the feature for the option that it took last
CHOSEN_CODE: Final = LUCK + 16
NOTES_SAMPLES: Final = LUCK + 17  # whether the gambles that its search samples are noted for training
TREE_END: Final = LUCK + 18

# ---- By seat
ESTIMATES: Final = TREE_END
LOWEST: Final = ESTIMATES + MAX_SEATS  # the range of its advantage in the trial playouts
HIGHEST: Final = LOWEST + MAX_SEATS
LEAF: Final = HIGHEST + MAX_SEATS  # the values at the end of a simulation
MARGINS: Final = LEAF + MAX_SEATS + 1  # by the score sheet
TEAMS: Final = MARGINS + MAX_SEATS
TURN_PHASE: Final = TEAMS + MAX_SEATS  # this and the next two are as they were when the seat last decided
TURN_ROUND: Final = TURN_PHASE + MAX_SEATS
TURN_TOGETHER: Final = TURN_ROUND + MAX_SEATS

# ---- For sampling; each has a word for every component
BY_CARD: Final = COMPONENTS + 1
POOL_START: Final = TURN_TOGETHER + MAX_SEATS + 1  # by component: where its pool starts in MEMBERS; 0 if it is known
MEMBERS: Final = POOL_START + BY_CARD  # pool after pool, each in order of number
POOL_SIZE: Final = MEMBERS + BY_CARD  # by a pool's start
UNDEALT: Final = POOL_SIZE + BY_CARD  # copies of those two, which dealing uses up
UNDEALT_SIZE: Final = UNDEALT + BY_CARD
STAND_INS: Final = UNDEALT_SIZE + BY_CARD  # by component: the one that takes its part in this sample, or 0
CAST: Final = STAND_INS + BY_CARD  # by component: whether it stands in for one
UNSEEN: Final = CAST + BY_CARD  # These three are for beliefs.py: counts by item, a set of items, and counts by place.
PASSING: Final = UNSEEN + BY_CARD
POSSIBLE: Final = PASSING + BY_CARD

# ---- The rest: a plan's saved states, or a search's tree
HEADER: Final = POSSIBLE + BY_CARD  # that of a state whose reckoning is being tried
UNITS: Final = HEADER + LAYOUT - STATE + -(HEADER + LAYOUT - STATE) % LINE_WORDS  # the sums of a learner's hidden units
ROOM: Final = UNITS + ROW_WORDS_EACH
ROOM_END: Final = AFTERSTATE - NOTES_WORDS

BOT_STREAM: Final = -2  # and below, by seat; the streams of the rules are not negative
MOST_IDLE: Final = 1000  # decisions in a row


def set_luck(key: int) -> None:
    M[LUCK] = key >> 32
    M[LUCK + 1] = key & MAX_INT
    M[LUCK + 2] = 0


def luck_key() -> int:
    return M[LUCK] << 31 | M[LUCK + 1]


def lucky_bits() -> int:
    M[LUCK + 2] = (M[LUCK + 2] + 1) & MAX_INT
    return mix_in(luck_key(), M[LUCK + 2])


def lucky(limit: int) -> int:
    """A number from 0 up to the limit."""
    return below(lucky_bits(), limit)


def keep_state(saved: int) -> int:
    """Gives the address past the copy."""
    if is_mirror(saved):
        copy_changes(saved - STATE, 0, WATCHED, STACK, mirror_number(saved))
        copy_unwatched(saved, STATE, M[TOP])
    else:
        copy_words(saved, STATE, M[TOP] - STATE)
    return saved + M[TOP] - STATE


def recall_state(saved: int) -> None:
    if is_mirror(saved):
        copy_changes(0, saved - STATE, WATCHED, STACK, mirror_number(saved))
        copy_unwatched(STATE, saved, STATE + saved_size(saved))
    else:
        copy_words(STATE, saved, saved_size(saved))


def is_mirror(saved: int) -> bool:
    """If so, nothing but `keep_state` may write to it."""
    return bool(WATCHES_STATE) and REAL <= saved < PREPARED


def mirror_number(saved: int) -> int:
    """The look-ahead has the first."""
    return 1 + (saved - REAL) // STATE_ROOM


def plan_state(depth: int, room: int) -> int:
    """Where a plan keeps the state after so many decisions, given the start of the free room."""
    return PLAN_STATES + depth * STATE_ROOM if depth < MIRRORED_PLAN else room


def kept_word(saved: int, address: int) -> int:
    return M[saved + address - STATE]


def idle_option(seed: int) -> int:
    """For a decision that makes no difference: "done" or "no" if that is offered, and else any."""
    if block_fact(M[M[TOP] - 2], BLOCK_FLAGS) & DECLINES:
        return option_count() - 1
    return below(mix_in(mix_in(seed, BOT_STREAM - M[DECIDER]), M[OWN_DECISIONS + M[DECIDER]]), option_count())


def imagine(option: int) -> None:
    """One step of the budget. Decisions that make no difference are passed over, and cost neither steps nor luck."""
    M[STEPS_LEFT] -= 1
    play_option(option)
    for _ in range(MOST_IDLE if HAS_IDLE else 0):
        if M[STATUS] != PLAYING or not is_idle():
            break
        play_option(idle_option(0))


def put_long(address: int, number: int) -> None:
    """In two words."""
    M[address] = number >> 31
    M[address + 1] = number & MAX_INT


def long_at(address: int) -> int:
    return M[address] << 31 | M[address + 1]
