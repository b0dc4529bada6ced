"""Pushes a seat toward or away from some options, to learn what they are worth.

engine/bulk/pushes.py lays out the tables.

A target is an action, or one use of a component. The first time that a seat is offered it, a lot decides whether the
seat is pushed, and which way; so nothing that happened before can go with the push. A bot then chooses among the
options that its seat is pushed toward most. A push lasts for the whole game, unless its target is offered a hundred
times: to be steered to an action that is free and does nothing must not keep a game from ending.
"""

from typing import Final

from tablerules.kernel.chance import below, game_seed, mix_in
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import DECIDER, DECISIONS, MEASURE_PUSHES, NONE, OPTIONS, TOP
from tablerules.kernel.strategies import is_face_down

PUSH_STREAM: Final = -100
PUSHED_OFFERS: Final = 100
PUSH_LOTS: Final = 1 << 16
PUSH_AWAY: Final = -2 * PUSH_LOTS  # A push toward is from 1 to PUSH_LOTS, so that a lot settles which of two prevails.

# ---- At the address in MEASURE_PUSHES: where each table starts, counted from there
PUSH_BLOCKS: Final = 0  # by block: the target of its action, and that of the first component of its kind; or 0
PUSH_CARDS: Final = 1  # by component: how many targets it is past the first of its kind
PUSH_TARGETS: Final = 2  # by target: its first column, and how many of the lots push away and toward
PUSH_HEADER: Final = 3
TARGET_ENTRY: Final = 3

# ---- The columns of one target for one seat. They count only until the push lapses.
PUSH_FORCE: Final = 0
PUSH_OFFERED: Final = 1
PUSH_TAKEN: Final = 2
PUSH_LAST_OFFER: Final = 3
PUSH_WORDS: Final = 4


def push_table(which: int) -> int:
    return M[MEASURE_PUSHES] + M[M[MEASURE_PUSHES] + which]


def action_target(option: int) -> int:
    return M[push_table(PUSH_BLOCKS) + 2 * M[option]]


def component_target(option: int) -> int:
    """A card that lies face down is none, since a push would tell the seat what it is."""
    first = M[push_table(PUSH_BLOCKS) + 2 * M[option] + 1]
    if not first or M[option + 1] == NONE or is_face_down(M[option], M[option + 1]):
        return 0
    return first + M[push_table(PUSH_CARDS) + M[option + 1]]


def push_columns(row: int, target: int) -> int:
    return row + M[push_table(PUSH_TARGETS) + TARGET_ENTRY * target] + (M[DECIDER] - 1) * PUSH_WORDS


def drawn_push(target: int) -> int:
    bits = mix_in(mix_in(game_seed(), PUSH_STREAM - M[DECIDER]), target)
    lot = below(bits, PUSH_LOTS)
    entry = push_table(PUSH_TARGETS) + TARGET_ENTRY * target
    if lot < M[entry + 1]:
        return PUSH_AWAY
    return 1 + bits % PUSH_LOTS if lot < M[entry + 1] + M[entry + 2] else 0


def push_on(row: int, target: int) -> int:
    """Counts the offer, once a decision, and gives the push in force."""
    if target == 0:
        return 0
    columns = push_columns(row, target)
    if M[columns + PUSH_LAST_OFFER] != M[DECISIONS] + 1:
        if M[columns + PUSH_OFFERED] == PUSHED_OFFERS:
            return 0
        if M[columns + PUSH_OFFERED] == 0:
            M[columns + PUSH_FORCE] = drawn_push(target)
        M[columns + PUSH_OFFERED] += 1
        M[columns + PUSH_LAST_OFFER] = M[DECISIONS] + 1
    return M[columns + PUSH_FORCE]


def apply_pushes(row: int) -> None:
    """Leaves the open decision only the options that are pushed most."""
    if M[TOP] == M[OPTIONS] + 2:
        return
    most = NONE
    end = M[OPTIONS]
    for option in range(M[OPTIONS], M[TOP], 2):
        force = push_on(row, action_target(option)) + push_on(row, component_target(option))
        if force > most:
            most = force
            end = M[OPTIONS]
        if force == most:
            M[end] = M[option]
            M[end + 1] = M[option + 1]
            end += 2
    M[TOP] = end


def count_taking(row: int, target: int) -> None:
    if target and M[push_columns(row, target) + PUSH_LAST_OFFER] == M[DECISIONS] + 1:
        M[push_columns(row, target) + PUSH_TAKEN] += 1


def measure_pushes(row: int, index: int) -> None:
    """The option with this index is about to be taken."""
    count_taking(row, action_target(M[OPTIONS] + 2 * index))
    count_taking(row, component_target(M[OPTIONS] + 2 * index))
