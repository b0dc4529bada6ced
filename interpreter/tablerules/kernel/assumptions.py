"""What is always true of memory. The translator reads this function and relies on it; only a test runs it."""

from tablerules.kernel.intrinsics import assume_word, watch_words
from tablerules.kernel.look_ahead import WATCHED, WATCHES_STATE
from tablerules.kernel.memory import (
    DIVE,
    FORESEEING,
    FRAME,
    LOGGING,
    LOOKING_AHEAD,
    MAX_INT,
    PLANNING,
    PLAYERS,
    TRACKING,
    UNCERTAIN,
)
from tablerules.kernel.rules import CHANGES, LOOKS_AHEAD, MAX_SEATS, MIN_SEATS, RANDOM_ONLY, STACK, STACK_END


def assumptions() -> None:
    assume_word(PLAYERS, MIN_SEATS, MAX_SEATS)
    assume_word(FRAME, STACK, STACK_END)
    assume_word(LOOKING_AHEAD, 0, MAX_INT * LOOKS_AHEAD)
    assume_word(DIVE, 0, MAX_INT * LOOKS_AHEAD)
    assume_word(UNCERTAIN, 0, LOOKS_AHEAD)
    assume_word(LOGGING, 0, 1 - RANDOM_ONLY)
    assume_word(TRACKING, 0, 1 - RANDOM_ONLY)
    assume_word(PLANNING, 0, MAX_INT * (1 - RANDOM_ONLY))
    assume_word(FORESEEING, 0, MAX_INT * (1 - RANDOM_ONLY))
    watch_words(WATCHED, STACK * WATCHES_STATE, CHANGES)
