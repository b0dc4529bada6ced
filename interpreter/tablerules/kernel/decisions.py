"""Decisions, and the look-ahead that offers only what can be finished.

Rule code lists a decision's options on top of the stack, each as the block that carries it out and a value. To try
one, the state is saved, the rules run on for real until the answer is clear, and the state is put back.
"""

from typing import Final

from tablerules.kernel.faults import LOOK_AHEAD_TOO_DEEP, TOO_MANY_OPTIONS, spend
from tablerules.kernel.flow import block_fact, failure, run, stop_game
from tablerules.kernel.intrinsics import M, copy_words, fault
from tablerules.kernel.journal import A_NUMBER, A_SEAT, ASKED, CHOSE, REFUSED, hearers, note, seat_bit
from tablerules.kernel.lists import same_words
from tablerules.kernel.memory import (
    ACTIVE,
    ASKING,
    AUDIENCE,
    AUTO,
    BARE,
    BLOCK_FLAGS,
    CAPPED,
    CONSULTED,
    DECIDER,
    DECISIONS,
    DECLINES,
    EVERYONE,
    FAILED_RULE_LINE,
    FINISHABLE,
    FRAME,
    FUEL,
    FUEL_TANK,
    IDLE,
    LOGGING,
    LOOKING_AHEAD,
    LOOKING_SEAT,
    MAX_DECISIONS,
    MAX_LOOK_AHEADS,
    OPTIONS,
    OWN_DECISIONS,
    PAUSED,
    PICK,
    PLANNING,
    RISK,
    RISKY,
    SAVES_END,
    SAVES_WORDS,
    SECRET,
    SHOWN,
    SHOWS,
    SILENT,
    STATE,
    TOP,
    TRACKING,
    TRUSTING,
    UNCERTAIN,
    UNFORESEEN,
    UNLOGGED,
    WITNESSES,
)
from tablerules.kernel.rules import HAS_IDLE, LABELS, LOCATIONS, ORIGINALS, POOLS, SAVES, STACK, STACK_END

SHALLOW: Final = 6  # look-aheads up to this deep are not searched for circles


def offer(end: int, block: int, value: int, rule_line: int) -> int:
    """Lists an option, and gives the new end of the list."""
    if end >= STACK_END - 2:
        fault(TOO_MANY_OPTIONS, rule_line, 0)
    M[end] = block
    M[end + 1] = value
    return end + 2


def is_offered(start: int, end: int, value: int) -> bool:
    while start < end and M[start + 1] != value:
        start += 2
    return start < end


def twin_is_offered(start: int, end: int, card: int) -> bool:
    """Whether a copy of the component, in the same zone, is an option already."""
    for option in range(start, end, 2):
        other = M[option + 1]
        if M[ORIGINALS + other] == M[ORIGINALS + card] and M[LOCATIONS + other] == M[LOCATIONS + card]:
            return True
    return False


def refuse(block: int, value: int, rule_line: int) -> None:
    """Keeps the reason, for a player who asks why."""
    if M[LOGGING]:
        note(REFUSED, block, 0)
        note(A_NUMBER, value, 0)
        note(A_NUMBER, rule_line, 0)


def open_decision() -> None:
    if not M[LOOKING_AHEAD]:
        M[CONSULTED] = 0
        M[UNFORESEEN] |= EVERYONE ^ M[WITNESSES]
    if M[LOGGING]:
        note(ASKED, 0, 0)


def is_risky(option: int) -> bool:
    return bool(block_fact(M[option], BLOCK_FLAGS) & RISKY or M[M[FRAME] + RISK])


def save_state(rule_line: int) -> int:
    saved = M[SAVES_END]
    size = M[TOP] - STATE
    if M[LOOKING_AHEAD] >= MAX_LOOK_AHEADS or saved + size > SAVES + SAVES_WORDS:
        fault(LOOK_AHEAD_TOO_DEEP, rule_line, MAX_LOOK_AHEADS)
    copy_words(saved, STATE, size)
    M[SAVES_END] = saved + size
    return saved


def saved_size(saved: int) -> int:
    return M[saved + TOP - STATE] - STATE


def put_back(saved: int) -> None:
    """A look-ahead tracks nobody's knowledge, so the pools, which lie just under the stack, are as they were."""
    copy_words(STATE, saved, min(POOLS + 1, STACK) - STATE)
    copy_words(STACK, saved + STACK - STATE, saved_size(saved) + STATE - STACK)


def can_finish(option: int, rule_line: int) -> bool:
    """Leaves the state wherever the answer became clear."""
    spend((M[TOP] - STATE) // 64, rule_line)
    M[PICK] = M[option + 1]
    M[LOOKING_AHEAD] += 1
    result = run(M[option])
    M[LOOKING_AHEAD] -= 1
    return result == FINISHABLE


def came_full_circle() -> bool:
    """Whether the look-ahead has been in this very state before, further up its path."""
    saved = SAVES
    while saved < M[SAVES_END]:
        if same_words(saved, STATE, saved_size(saved)):
            return True
        saved += saved_size(saved)
    return False


def some_can_finish(start: int, end: int, otherwise: int, rule_line: int) -> bool:
    """Inside a look-ahead. The last option goes first: it is the one that stops, if any does.

    Copying is most of the cost, so the state is put back only if another option or an `otherwise` will need it.
    """
    if M[UNCERTAIN]:
        return True
    for option in range(start, end, 2):
        if not is_risky(option):
            return True
    if end == start or (M[LOOKING_AHEAD] > SHALLOW and came_full_circle()):
        return False
    if end == start + 2 and not otherwise and M[LOOKING_AHEAD] <= SHALLOW:
        return can_finish(start, rule_line)
    saved = save_state(rule_line)
    while end > start and not can_finish(end - 2, rule_line):
        end -= 2
        if end > start or otherwise:
            put_back(saved)
    M[SAVES_END] = saved
    return end > start


def keep_finishable(seat: int, start: int, end: int, rule_line: int) -> int:
    """Drops the options that can't be finished, and gives the new end of the list."""
    logging = M[LOGGING]
    tracking = M[TRACKING]
    M[TRACKING] = 0
    M[LOOKING_SEAT] = seat
    saved = save_state(rule_line)
    kept = start
    for option in range(start, end, 2):
        M[LOGGING] = 0
        finishes = not is_risky(option)
        if not finishes:
            finishes = can_finish(option, rule_line)
            put_back(saved)
        if finishes:
            copy_words(saved + kept - STATE, option, 2)
            copy_words(kept, option, 2)
            kept += 2
        else:
            M[LOGGING] = logging
            refuse(M[option], M[option + 1], M[FAILED_RULE_LINE])
    M[SAVES_END] = saved
    M[LOGGING] = logging
    M[TRACKING] = tracking
    return kept


def ends_plan(seat: int) -> bool:
    """A plan goes on through another seat's decision only in the planner's own turn."""
    return seat != M[PLANNING] and M[ACTIVE] != M[PLANNING]


def decide(seat: int, start: int, end: int, flags: int, question: int, otherwise: int, rule_line: int) -> int:
    """Ends a block that has listed a decision's options from `start` to `end`."""
    M[TOP] = end
    if M[LOOKING_AHEAD]:
        M[FAILED_RULE_LINE] = rule_line
        if some_can_finish(start, end, otherwise, rule_line):
            return FINISHABLE
        return otherwise or failure(M[FAILED_RULE_LINE])
    if M[PLANNING] and ends_plan(seat) and end > start + 2 and not flags & (SILENT | IDLE):
        M[DECIDER] = seat  # The look-ahead would be wasted.
        M[ASKING] = question
        M[WITNESSES] = EVERYONE
        return PAUSED
    if (flags & RISKY or M[M[FRAME] + RISK]) and end > start and (flags & SILENT or not M[TRUSTING]):
        end = keep_finishable(seat, start, end, rule_line)
        M[TOP] = end
    M[WITNESSES] = EVERYONE  # What was read to list the options is no part of what happened.
    if end == start:
        return otherwise or failure(rule_line)
    M[DECIDER] = seat
    M[AUDIENCE] = 0 if flags & (UNLOGGED | SILENT) else seat_bit(seat) if flags & SECRET else hearers(seat)
    if end == start + 2 and flags & (AUTO | DECLINES):
        # Skipping a lone "done" would tell the table what the player lacks, unless that is plain to see.
        declines = block_fact(M[start], BLOCK_FLAGS) & DECLINES
        if flags & AUTO or (declines and not M[CONSULTED]):
            if block_fact(M[start], BLOCK_FLAGS) & (DECLINES | BARE):
                M[AUDIENCE] = 0
            return take(start)
    M[OPTIONS] = start
    M[ASKING] = question
    if M[DECISIONS] >= MAX_DECISIONS:
        return stop_game(CAPPED)
    return PAUSED


def take(option: int) -> int:
    block = M[option]
    M[PICK] = M[option + 1]
    if M[LOGGING] and M[AUDIENCE]:
        if block_fact(block, BLOCK_FLAGS) & SHOWS:
            M[SHOWN] = M[PICK]
        note(CHOSE, block, M[AUDIENCE])
        note(A_SEAT, M[DECIDER], M[AUDIENCE])
        LABELS[block](M[PICK])
        M[SHOWN] = 0
    return block


def option_count() -> int:
    return (M[TOP] - M[OPTIONS]) >> 1


def is_idle() -> bool:
    """Whether the open decision makes no difference."""
    return bool(HAS_IDLE and block_fact(M[ASKING], BLOCK_FLAGS) & IDLE)


def play_option(index: int) -> None:
    """Takes an open option, counting from 0, and runs to the next decision or the end."""
    M[FUEL] = FUEL_TANK
    M[DECISIONS] += 1
    M[OWN_DECISIONS + M[DECIDER]] += not is_idle()
    run(take(M[OPTIONS] + 2 * index))
