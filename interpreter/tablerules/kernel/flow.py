"""Running the rules: blocks, the call stack, and jumps. A block is a stretch of steps with no pause in it."""

from tablerules.kernel.faults import DEAD_END, NO_FUEL, NO_TURN, NOT_RUNNING, TOO_DEEP
from tablerules.kernel.intrinsics import M, fault
from tablerules.kernel.journal import A_NUMBER, PHASE_BEGAN, note
from tablerules.kernel.memory import (
    ACTIVE,
    BLOCK_FUEL,
    BLOCK_RULE_LINE,
    BLOCK_WORDS,
    CALLER,
    CAPPED,
    CHOOSING,
    DECIDER,
    DEPTH,
    EVERYONE,
    FAILED,
    FAILED_RULE_LINE,
    FINISHABLE,
    FIRST_SEAT,
    FRAME,
    FRAME_HEADER,
    FUEL,
    HANDLER,
    LOGGING,
    LOOKING_AHEAD,
    MAX_CALLS,
    MAX_FRAME,
    NONE,
    OPTIONS,
    PAUSED,
    PHASE,
    PHASE_FUEL,
    PHASES_BEGUN,
    PLAYERS,
    RETURN,
    RISK,
    ROUND,
    STATUS,
    STOP_PHASE,
    THINKING,
    TOP,
    TURN_END,
    UNCERTAIN,
)
from tablerules.kernel.rules import BLOCK_INFO, BLOCKS, HITS, STACK, STACK_END


def block_fact(block: int, which: int) -> int:
    return M[BLOCK_INFO + block * BLOCK_WORDS + which]


def run(block: int) -> int:
    """Runs until the game waits or ends, or a look-ahead has its answer."""
    while block > 0:
        fuel = M[FUEL] - BLOCK_FUEL
        if fuel < 0:
            fault(NO_FUEL, block_fact(block, BLOCK_RULE_LINE), 0)
        M[FUEL] = fuel
        block = BLOCKS[block]()
    return block


def enter(frame: int, caller: int, back: int, risk: int, rule_line: int) -> None:
    depth = M[caller + DEPTH] + 1
    if depth > MAX_CALLS or frame > STACK_END - MAX_FRAME:
        fault(TOO_DEEP, rule_line, MAX_CALLS)
    M[frame + CALLER] = caller
    M[frame + RETURN] = back
    M[frame + RISK] = risk
    M[frame + HANDLER] = 0
    M[frame + DEPTH] = depth
    M[FRAME] = frame


def come_back(frame: int) -> int:
    M[FRAME] = M[frame + CALLER]
    return M[frame + RETURN]


def failure(rule_line: int) -> int:
    """A step has failed. A look-ahead learns that; in the real game, the nearest `otherwise` takes over."""
    if M[LOOKING_AHEAD]:
        M[FAILED_RULE_LINE] = rule_line
        return FINISHABLE if M[UNCERTAIN] else FAILED
    frame = M[FRAME]
    while M[frame + HANDLER] == 0:
        if frame == STACK:
            fault(DEAD_END, rule_line, 0)
        frame = M[frame + CALLER]
    M[FRAME] = frame
    return M[frame + HANDLER]


def during(first: int, last: int) -> bool:
    return first <= M[PHASE] <= last


def leave_phase(block: int, first: int, last: int, rule_line: int) -> int:
    """Goes to a block of the flow from anywhere inside the phase that is numbered from `first` to `last`."""
    if not during(first, last):
        fault(NOT_RUNNING, rule_line, first)
    if M[LOOKING_AHEAD]:
        return FINISHABLE
    M[FRAME] = STACK
    M[TURN_END] = 0
    M[ACTIVE] = NONE
    return block


def end_turn(rule_line: int) -> int:
    if M[TURN_END] == 0:
        fault(NO_TURN, rule_line, 0)
    M[FRAME] = STACK
    return M[TURN_END]


def stop_game(status: int) -> int:
    if M[LOOKING_AHEAD]:
        return FINISHABLE
    if M[STATUS] != CAPPED:
        M[STATUS] = status
    M[DECIDER] = NONE
    M[FRAME] = STACK
    M[OPTIONS] = STACK + FRAME_HEADER
    M[TOP] = STACK + FRAME_HEADER
    return PAUSED


def enter_phase(phase: int) -> None:
    M[PHASE] = phase
    M[PHASES_BEGUN] += 1
    M[PHASE_FUEL] = M[FUEL]
    if M[LOGGING]:
        note(PHASE_BEGAN, phase, EVERYONE)
        note(A_NUMBER, M[ROUND], EVERYONE)


def all_choose() -> None:
    M[CHOOSING] = (2 << M[PLAYERS]) - 2
    M[FIRST_SEAT] = 0


def next_chooser() -> int:
    seat = 1
    while not M[CHOOSING] >> seat & 1:
        seat += 1
    return seat


def has_chosen(seat: int) -> None:
    M[CHOOSING] &= ~(1 << seat)


def stops_at(phase: int) -> bool:
    """For scenarios. A negative STOP_PHASE lets that phase start once, since the scenario begins there."""
    if M[STOP_PHASE] == -phase:
        M[STOP_PHASE] = phase
        return False
    return M[STOP_PHASE] == phase


def starts_later(seat: int) -> bool:
    """For scenarios that start in the middle of a phase's turns."""
    if M[FIRST_SEAT] == seat:
        M[FIRST_SEAT] = 0
    return M[FIRST_SEAT] != 0


def is_imagined() -> bool:
    """Whether the rules are running for a look-ahead or a bot's thinking."""
    return M[LOOKING_AHEAD] | M[THINKING] != 0


def hit(rule_line: int) -> None:
    """Counts a real use of a rule."""
    if not is_imagined() and M[HITS + rule_line] < 1 << 30:
        M[HITS + rule_line] += 1
