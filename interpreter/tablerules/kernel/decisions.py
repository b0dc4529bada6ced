"""Decisions. Rule code lists the options on top of the stack, each as the block that carries it out and a value."""

from tablerules.kernel.faults import TOO_MANY_OPTIONS, spend
from tablerules.kernel.flow import block_fact, failure, run, stop_game
from tablerules.kernel.intrinsics import M, fault
from tablerules.kernel.journal import A_SEAT, ASKED, CHOSE, hearers, note, seat_bit
from tablerules.kernel.look_ahead import keep_finishable, look_further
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
    FINISHABLE,
    FORESAW,
    FORESEEING,
    FRAME,
    FUEL,
    FUEL_TANK,
    IDLE,
    IDLE_DECISION,
    LOGGING,
    LOOKING_AHEAD,
    MAX_DECISIONS,
    MAX_INT,
    OPTIONS,
    OWN_DECISIONS,
    PAUSED,
    PHASES_BEGUN,
    PICK,
    PLANNING,
    RISK,
    RISKY,
    SECRET,
    SHOWN,
    SHOWS,
    SILENT,
    SURE,
    THINKING,
    TOP,
    TRUSTING,
    UNFORESEEN,
    UNLOGGED,
    WITHHELD,
    WITNESSES,
)
from tablerules.kernel.memos import hold_still, move_on
from tablerules.kernel.rules import HAS_IDLE, LABELS, LOOKS_AHEAD, RANDOM_ONLY, STACK_END


def offer(end: int, block: int, value: int, rule_line: int) -> int:
    """Lists an option, and gives the new end of the list."""
    if end >= STACK_END - 2:
        fault(TOO_MANY_OPTIONS, rule_line, 0)
    M[end] = block
    M[end + 1] = value
    return end + 2


def offer_all(end: int, block: int, values: int, rule_line: int) -> int:
    """An option for each of a list's items. Writing a few too many saves a branch that is hard to predict."""
    count = M[values]
    spend(count, rule_line)
    if end + 2 * count >= STACK_END - 12:
        fault(TOO_MANY_OPTIONS, rule_line, 0)
    for index in range(0, count, 6):
        offer_three(end + 2 * index, block, values + index)
        offer_three(end + 2 * index + 6, block, values + index + 3)
    return end + 2 * count


def offer_three(end: int, block: int, before: int) -> None:
    M[end] = block
    M[end + 1] = M[before + 1]
    M[end + 2] = block
    M[end + 3] = M[before + 2]
    M[end + 4] = block
    M[end + 5] = M[before + 3]


def is_offered(start: int, end: int, value: int) -> bool:
    while start < end and M[start + 1] != value:
        start += 2
    return start < end


def open_decision() -> None:
    hold_still()
    if not M[LOOKING_AHEAD]:
        M[CONSULTED] = 0
    if not (M[LOOKING_AHEAD] or RANDOM_ONLY):
        M[FORESAW] = M[FORESEEING]
        M[UNFORESEEN] |= EVERYONE ^ M[WITNESSES]
    if M[LOGGING]:
        note(ASKED, 0, 0)


def ends_plan(seat: int) -> bool:
    """A plan goes on through another seat's decision only in the planner's own turn."""
    return seat != M[PLANNING] and M[ACTIVE] != M[PLANNING]


def needs_look_ahead(start: int, end: int, flags: int) -> bool:
    """In the real game a lone "done" is tried even if it is sure to finish: it is asked only if that meets a secret."""
    is_lone = end == start + 2 and flags & (AUTO | DECLINES) == DECLINES
    return not flags & SURE or (is_lone and not M[CONSULTED] | M[THINKING])


def decide(seat: int, start: int, end: int, flags: int, question: int, otherwise: int, rule_line: int) -> int:
    """Ends a block that has listed a decision's options from `start` to `end`."""
    M[TOP] = end
    move_on()
    if M[LOOKING_AHEAD]:
        if flags & SURE and M[THINKING] and end > start:
            return FINISHABLE
        return look_further(start, end, otherwise, rule_line)
    if M[PLANNING] and ends_plan(seat) and end > start + 2 and not flags & (SILENT | IDLE):
        M[DECIDER] = seat  # The look-ahead would be wasted.
        M[ASKING] = question
        M[WITNESSES] = EVERYONE
        return PAUSED
    withheld = M[CONSULTED] or end > start + 2
    risky = LOOKS_AHEAD and (flags & RISKY or M[M[FRAME] + RISK])
    if risky and end > start and needs_look_ahead(start, end, flags) and (flags & SILENT or not M[TRUSTING]):
        end = keep_finishable(seat, start, end, rule_line)
        M[TOP] = end
    M[WITNESSES] = EVERYONE  # What was read to list the options is no part of what happened.
    if end == start:
        return otherwise or failure(rule_line)
    M[DECIDER] = seat
    if not RANDOM_ONLY:
        M[AUDIENCE] = 0 if flags & (UNLOGGED | SILENT) else seat_bit(seat) if flags & SECRET else hearers(seat)
    if end == start + 2 and flags & (AUTO | DECLINES):
        # Skipping a lone "done" would tell the table what the player lacks, unless that is plain to see.
        declines = block_fact(M[start], BLOCK_FLAGS) & DECLINES
        if flags & AUTO or (declines and not M[CONSULTED]):
            if block_fact(M[start], BLOCK_FLAGS) & (DECLINES | BARE):
                M[AUDIENCE] = 0
            return take(start)
        M[WITHHELD] = withheld
    M[OPTIONS] = start
    M[ASKING] = question
    if M[DECISIONS] >= MAX_DECISIONS:
        return stop_game(CAPPED)
    return PAUSED


def take(option: int) -> int:
    block = M[option]
    M[PICK] = M[option + 1]
    if M[LOGGING] and M[AUDIENCE]:
        note_choice(block)
    return block


def note_choice(block: int) -> None:
    if block_fact(block, BLOCK_FLAGS) & SHOWS:
        M[SHOWN] = M[PICK]
    note(CHOSE, block, M[AUDIENCE])
    note(A_SEAT, M[DECIDER], M[AUDIENCE])
    LABELS[block](M[PICK])
    M[SHOWN] = 0


def option_count() -> int:
    return (M[TOP] - M[OPTIONS]) >> 1


def is_idle() -> bool:
    """Whether the open decision makes no difference."""
    return bool(HAS_IDLE and block_fact(M[ASKING], BLOCK_FLAGS) & IDLE)


def play_option(index: int) -> None:
    """Takes an open option, counting from 0, and runs to the next decision or the end."""
    M[FUEL] = FUEL_TANK
    M[PHASES_BEGUN] = 0
    M[DECISIONS] += 1
    if not RANDOM_ONLY:
        own = OWN_DECISIONS + M[DECIDER]
        M[own] = (M[own] + IDLE_DECISION) & MAX_INT if is_idle() else M[own] + 1
    run(take(M[OPTIONS] + 2 * index))
