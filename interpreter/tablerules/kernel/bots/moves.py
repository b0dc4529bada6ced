"""A bot's move. One that thinks sets the real game aside, plays in samples of it, and then puts it back."""

from typing import Final

from tablerules.kernel.bots.arena import (
    BOT_STREAM,
    NOTES_SAMPLES,
    REAL,
    STEPS_LEFT,
    TRYING,
    WAS_TRACKING,
    idle_option,
    keep_state,
    lucky,
    recall_state,
    set_luck,
)
from tablerules.kernel.bots.constants import PLAYING_STEPS
from tablerules.kernel.bots.guesses import forget_secrets
from tablerules.kernel.bots.plans import planned_option
from tablerules.kernel.bots.search import search_by_network, search_option
from tablerules.kernel.bots.table import NET_PATIENCE, setting
from tablerules.kernel.bots.tree import NODE_OPTION, draw_by_weight
from tablerules.kernel.chance import below, mix_in
from tablerules.kernel.decisions import is_idle, option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import (
    DECIDER,
    DECISIONS,
    FORESEEING,
    FUEL,
    FUEL_TANK,
    GREEDY,
    IDLE_DECISION,
    LOOKING_AHEAD,
    OWN_DECISIONS,
    PLANNING,
    RANDOM,
    READING,
    SAVES_END,
    SEARCH,
    THINKING,
    TRACKING,
)
from tablerules.kernel.memos import move_on
from tablerules.kernel.rules import HAS_ESTIMATE, RANDOM_ONLY, SAVES

GREEDY_STEPS: Final = 40
RESTLESSNESS: Final = 4  # One move in so many is random, once a learner is restless.
SEARCH_STEPS: Final = 2000
PLAYOUT_SEARCH_STEPS: Final = 30_000  # with no estimate, each playout has to go on to the end


def random_option(seed: int) -> int:
    return below(mix_in(random_key(seed), M[DECISIONS]), option_count())


def random_key(seed: int) -> int:
    """Mixed with the number of a decision, this gives the bits by which `random` chooses."""
    return mix_in(seed, BOT_STREAM)


def bot_option(kind: int, budget: int, seed: int) -> int:
    """The option that the deciding seat's bot takes, counting from 0. A `budget` of 0 is the kind's default.

    For a learner, the register NETWORK must hold the address of its table.
    """
    if RANDOM_ONLY or kind == RANDOM or option_count() == 1:
        return random_option(seed)
    if is_idle():
        return idle_option(seed)
    start_thinking(seed)
    if kind == GREEDY:
        M[STEPS_LEFT] = budget or GREEDY_STEPS
        option = planned_option(M[STEPS_LEFT] // 2)
    elif kind == SEARCH:
        M[STEPS_LEFT] = budget or (SEARCH_STEPS if HAS_ESTIMATE else PLAYOUT_SEARCH_STEPS)
        option = search_option()
    elif is_restless():
        option = M[TRYING]
    else:
        M[STEPS_LEFT] = budget or PLAYING_STEPS
        search_by_network()
        option = M[draw_by_weight() + NODE_OPTION]
    stop_thinking()
    return option


def is_restless() -> bool:
    """A learner moves at random now and then in a game that has gone on far too long, so that no rut lasts for ever."""
    return M[OWN_DECISIONS + M[THINKING]] % IDLE_DECISION > setting(NET_PATIENCE) and lucky(RESTLESSNESS) == 0


def option_after_fault() -> int:
    """The bot has imagined a fault. It takes the option that led there, so that a fault of the rules shows in play."""
    stop_thinking()
    return M[TRYING]


def start_thinking(seed: int) -> None:
    """Luck is keyed by the seat's own decisions, since how many the others have made can be a secret.

    Idle ones don't count, so a game goes the same with them and without.
    """
    seat = M[DECIDER]
    set_luck(mix_in(mix_in(seed, BOT_STREAM - seat), M[OWN_DECISIONS + seat] % IDLE_DECISION))
    keep_state(REAL)
    M[WAS_TRACKING] = M[TRACKING]
    M[TRACKING] = 0
    M[THINKING] = seat
    M[NOTES_SAMPLES] = 0
    M[TRYING] = lucky(option_count())
    M[FUEL] = FUEL_TANK
    forget_secrets()


def stop_thinking() -> None:
    move_on()
    recall_state(REAL)
    M[TRACKING] = M[WAS_TRACKING]
    M[THINKING] = 0
    M[FORESEEING] = 0
    M[READING] = 0
    M[PLANNING] = 0
    M[LOOKING_AHEAD] = 0
    M[SAVES_END] = SAVES
