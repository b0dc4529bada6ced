"""The look-ahead: a depth-first search for some way to finish an option.

The rules run on for real until the answer is clear, and then the state is restored. The search starts with a *dive*, a
greedy descent that takes the last option of each decision and saves nothing. That option is "done" if there is one, so
most searches end there. Only if the dive fails does the search backtrack. A saved state leaves out who knows what.
"""

from typing import Final

from tablerules.kernel.faults import LOOK_AHEAD_TOO_DEEP, spend
from tablerules.kernel.flow import block_fact, failure, run
from tablerules.kernel.intrinsics import LINE_WORDS, M, copy_changes, copy_words, fault
from tablerules.kernel.journal import A_NUMBER, FELL_SHORT, REFUSED, note, note_amount
from tablerules.kernel.lists import same_words
from tablerules.kernel.memory import (
    BLOCK_FLAGS,
    CALLER,
    DIVE,
    FAILED,
    FAILED_RULE_LINE,
    FINISHABLE,
    FRAME,
    FUEL,
    FUEL_TANK,
    HANDLER,
    LAYOUT,
    LOG_END,
    LOG_WORDS,
    LOGGING,
    LOOKING_AHEAD,
    LOOKING_SEAT,
    MAX_LOOK_AHEADS,
    PASSED_OVER,
    PICK,
    REVISION_1,
    RISK,
    RISKY,
    RULED_END,
    RULED_START,
    SAVES_END,
    SAVES_WORDS,
    SEARCH_DEPTH,
    SEARCH_RULE_LINE,
    SHORTFALLS_END,
    STATE,
    THINKING,
    TOP,
    TRACKING,
    UNCERTAIN,
)
from tablerules.kernel.rules import LOG, LOOKS_AHEAD, SAVES, STACK, STORES_END
from tablerules.kernel.shortcuts import ORDER_MATTERS, forget_states, is_ruled_out, met_before, rule_out, spare_picks

SHALLOW: Final = 6  # look-aheads up to this deep are not searched for circles
LONGEST_DIVE: Final = 32  # decisions
WATCHED: Final = LAYOUT + -LAYOUT % LINE_WORDS  # from here to the stack, only what has changed is copied
WATCHES_STATE: Final = (900 if LOOKS_AHEAD else 2000) < STACK  # A smaller one is quicker to copy than to watch.
STACK_PIECE: Final = 24
SHORTFALL_WORDS: Final = 900  # of the log, for one option
FIRST_SAVED: Final = SAVES - STATE  # plus an address: that word before the try


def refuse(block: int, value: int, rule_line: int) -> None:
    """Keeps the reason, for a player who asks why."""
    if M[LOGGING]:
        note_refusal(block, value, rule_line)


def note_refusal(block: int, value: int, rule_line: int) -> None:
    note(REFUSED, block, 0)
    note(A_NUMBER, value, 0)
    note(A_NUMBER, rule_line, 0)


def fall_short(payer: int, held: int, cost: int, rule_line: int) -> None:
    """A `pay` is about to fail. Keeps its figures, for a player who asks why."""
    if M[LOG_END] < M[SHORTFALLS_END] and payer == M[LOOKING_SEAT] and not M[UNCERTAIN]:
        note(FELL_SHORT, rule_line, 0)
        note_amount(held, 0)
        note_amount(cost, 0)


def tests_early() -> bool:
    """Whether a test may be made ahead of its place (language/early_tests.py). Not if an `otherwise` would catch it."""
    if not M[LOOKING_AHEAD] or M[UNCERTAIN] or M[REVISION_1]:
        return False
    frame = M[FRAME]
    while not M[frame + HANDLER] and frame != STACK:
        frame = M[frame + CALLER]
    return not M[frame + HANDLER]


def is_risky(block: int) -> bool:
    return bool(block_fact(block, BLOCK_FLAGS) & RISKY or M[M[FRAME] + RISK])


def saved_size(saved: int) -> int:
    return M[saved + TOP - STATE] - STATE


def copy_unwatched(to: int, source: int, end: int) -> None:
    """All of a state that `copy_changes` does not see to, up to the address `end` or a little further."""
    if WATCHES_STATE:
        copy_words(to, source, WATCHED - STATE)
        for start in range(STACK - STATE, end - STATE, STACK_PIECE):
            copy_words(to + start, source + start, STACK_PIECE)
    else:
        copy_words(to, source, end - STATE)


def keep_finishable(seat: int, start: int, end: int, rule_line: int) -> int:
    """Drops the options that can't be finished, and gives the new end of the list."""
    logging = M[LOGGING]
    tracking = M[TRACKING]
    M[TRACKING] = 0
    M[LOOKING_SEAT] = seat
    if WATCHES_STATE:
        copy_changes(FIRST_SAVED, 0, WATCHED, STORES_END, 0)
    copy_unwatched(SAVES, STATE, end)
    M[SAVES_END] = FIRST_SAVED + end
    M[RULED_END] = 0
    M[SEARCH_DEPTH] = 0
    forget_states()
    is_set = spare_picks(M[start]) != ORDER_MATTERS
    kept = start
    for option in range(FIRST_SAVED + start, FIRST_SAVED + end, 2):
        M[LOGGING] = 0
        log_end = M[LOG_END]
        if logging:
            M[SHORTFALLS_END] = min(log_end + SHORTFALL_WORDS, LOG + LOG_WORDS // 8)
        if not is_risky(M[option]) or try_option(option, start, rule_line):
            M[LOG_END] = log_end
            copy_words(FIRST_SAVED + kept, option, 2)
            kept += 2
            forget_states()
        else:
            if is_set:
                rule_out(option)
            M[LOGGING] = logging
            refuse(M[option], M[option + 1], M[FAILED_RULE_LINE])
    copy_words(start, FIRST_SAVED + start, kept - start)
    M[LOGGING] = logging
    M[TRACKING] = tracking
    M[SHORTFALLS_END] = 0
    return kept


def try_option(option: int, start: int, rule_line: int) -> bool:
    """Leaves the state as it was, up to the `start` of the options."""
    fuel = M[FUEL]
    M[DIVE] = LONGEST_DIVE
    while True:
        M[PASSED_OVER] = 0
        M[RULED_START] = 0
        finishes = can_finish(option, rule_line)
        M[DIVE] = 0
        if WATCHES_STATE:
            copy_changes(0, FIRST_SAVED, WATCHED, STORES_END, 0)
        copy_unwatched(STATE, SAVES, start)
        if finishes or not M[PASSED_OVER]:
            return finishes
        M[FUEL] = fuel


def can_finish(option: int, rule_line: int) -> bool:
    """Leaves the state wherever the answer became clear."""
    spend((M[TOP] - STATE) // 64, rule_line)
    M[PICK] = M[option + 1]
    M[LOOKING_AHEAD] += 1
    if M[FUEL] < FUEL_TANK // 2 and M[LOOKING_AHEAD] >= M[SEARCH_DEPTH]:
        M[SEARCH_DEPTH] = M[LOOKING_AHEAD]
        M[SEARCH_RULE_LINE] = rule_line
    result = run(M[option])
    M[LOOKING_AHEAD] -= 1
    return result == FINISHABLE


def look_further(start: int, end: int, otherwise: int, rule_line: int) -> int:
    """A look-ahead has met a decision. Gives the block to go on with, or the answer."""
    M[FAILED_RULE_LINE] = rule_line
    if M[UNCERTAIN]:
        return FINISHABLE
    if end > start:
        if not M[M[FRAME] + RISK]:
            for option in range(start, end, 2):
                if not is_risky(M[option]):
                    return FINISHABLE
        if M[DIVE]:
            return dive(M[end - 2], M[end - 1], end > start + 2 or otherwise != 0)
        if some_can_finish(start, end, otherwise, rule_line):
            return FINISHABLE
    return otherwise or failure(M[FAILED_RULE_LINE])


def in_haste() -> bool:
    """Whether one option of a decision is enough to list. Any will do for a bot's dive."""
    return M[LOOKING_AHEAD] != 0 and M[DIVE] != 0 and M[THINKING] != 0


def dive(block: int, value: int, passes_over: bool) -> int:
    """Takes an option, with no way back to any other."""
    M[DIVE] -= 1
    M[PASSED_OVER] |= passes_over or not M[DIVE] or M[THINKING] != 0
    M[PICK] = value
    return block if M[DIVE] else FAILED


def some_can_finish(start: int, end: int, otherwise: int, rule_line: int) -> bool:
    """The state is put back only if another option or an `otherwise` will need it."""
    spare = spare_picks(M[start])
    if spare == ORDER_MATTERS and ((M[LOOKING_AHEAD] > SHALLOW and came_full_circle()) or met_before()):
        return False
    if end == start + 2 and not otherwise and M[LOOKING_AHEAD] <= SHALLOW and spare == ORDER_MATTERS:
        return can_finish(start, rule_line)
    saved = M[SAVES_END]
    M[SAVES_END] += M[TOP] - STATE
    if M[LOOKING_AHEAD] >= MAX_LOOK_AHEADS or M[SAVES_END] > SAVES + SAVES_WORDS:
        fault(LOOK_AHEAD_TOO_DEEP, rule_line, MAX_LOOK_AHEADS)
    copy_without_pools(saved, STATE)
    first_ruled = M[RULED_START]
    ruled_before = M[RULED_END]
    finishes = False
    while end > start and not finishes and (spare == ORDER_MATTERS or M[RULED_END] - first_ruled <= spare):
        end -= 2
        if spare == ORDER_MATTERS or not is_ruled_out(end):
            finishes = can_finish(end, rule_line)
            M[RULED_START] = first_ruled
            if not finishes and (end > start or otherwise):
                copy_without_pools(STATE, saved)
                if spare != ORDER_MATTERS:
                    rule_out(end)
    M[RULED_END] = ruled_before
    M[SAVES_END] = saved
    return finishes


def copy_without_pools(to: int, source: int) -> None:
    copy_words(to, source, STORES_END - STATE)
    copy_words(to + STACK - STATE, source + STACK - STATE, saved_size(source) + STATE - STACK)


def came_full_circle() -> bool:
    """Whether the look-ahead has been in this very state before, further up its path."""
    saved = SAVES
    while saved < M[SAVES_END]:
        if same_words(saved, STATE, STORES_END - STATE) and same_words(saved + STACK - STATE, STACK, M[TOP] - STACK):
            return True
        saved += saved_size(saved)
    return False
