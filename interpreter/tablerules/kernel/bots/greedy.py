"""The greedy bot: in one sample, it tries ways to finish its turn, and starts on the one that leaves it best placed.

The budget is shared among a decision's options, and what one leaves unspent goes to the others. So a small turn is
tried in full, and of a large one the first choices are all tried, each with a few of the ways to go on.
"""

from typing import Final

from tablerules.kernel.bots.arena import (
    PICKED,
    REAL,
    ROOM,
    ROOM_END,
    STATE_ROOM,
    STEPS_LEFT,
    TRYING,
    imagine,
    keep_state,
    kept_word,
    lucky,
    recall_state,
)
from tablerules.kernel.bots.guesses import draw_sample
from tablerules.kernel.bots.rewards import add_estimates, advantage, clear_estimates
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import DECIDER, FINISHED, PHASE, PLANNING, ROUND, STATUS, THINKING
from tablerules.kernel.scores import find_winners

LONGEST_PLAN: Final = 31  # decisions
VICTORY: Final = 1 << 40  # more than any estimate
WORST: Final = -(1 << 60)


def greedy_option() -> int:
    M[PLANNING] = M[THINKING]
    draw_sample()
    best_plan(0, M[STEPS_LEFT], ROOM)
    return M[PICKED]


def best_plan(depth: int, budget: int, saved: int) -> int:
    """What the best way on from the open decision is worth. A line that has been started is always finished."""
    count = option_count()
    last_step = M[STEPS_LEFT] - budget
    option = lucky(count)
    stride = stride_through(count)
    past = keep_state(saved) if budget > 1 and count > 1 else saved
    best = WORST
    for tried in range(count):
        if tried:
            if M[STEPS_LEFT] <= last_step:
                break
            recall_state(saved)
        share = (M[STEPS_LEFT] - last_step) // (count - tried)
        if depth == 0:
            M[TRYING] = option
        imagine(option)
        if turn_goes_on() and depth < LONGEST_PLAN and past + STATE_ROOM < ROOM_END:
            worth = best_plan(depth + 1, share - 1, past)
        else:
            worth = position_worth() * (LONGEST_PLAN + 1) - depth  # Of two equal plans, the shorter.
        if worth > best:
            best = worth
            if depth == 0:
                M[PICKED] = option
        option = (option + stride) % count
    return best


def stride_through(count: int) -> int:
    """A random stride that visits each of so many options once."""
    while True:
        stride = 1 + lucky(count)
        larger = count
        smaller = stride
        while smaller:
            rest = larger % smaller
            larger = smaller
            smaller = rest
        if larger == 1:
            return stride


def turn_goes_on() -> bool:
    return M[DECIDER] == M[THINKING] and M[PHASE] == kept_word(REAL, PHASE) and M[ROUND] == kept_word(REAL, ROUND)


def position_worth() -> int:
    """A win or a loss outweighs any estimate."""
    seat = M[THINKING]
    clear_estimates()
    add_estimates(1)
    winners = find_winners() if M[STATUS] == FINISHED else 0
    if winners == 1 << seat:
        return advantage(seat) + 2 * VICTORY
    if winners:
        return advantage(seat) + (VICTORY if winners >> seat & 1 else -VICTORY)
    return advantage(seat)
