"""How `greedy` thinks: it tries ways to finish its turn, and starts on the one that ends best.

The budget is shared among a decision's options, and what one leaves unspent goes to the others. So a small turn is
tried in full, and of a large one the first choices are all tried, each with a few of the ways to go on.

A plan goes only as far as its first gamble, since what to do after that depends on how it turns out. Such plans are
then tried again in further samples, the same for all, for as long as that may change the choice (lines.py).
"""

from typing import Final

from tablerules.kernel.bots.arena import (
    LINE_COUNT,
    ROOM_END,
    SAMPLE,
    STATE_ROOM,
    STEPS_LEFT,
    TRYING,
    keep_state,
    lucky,
    plan_state,
    recall_state,
)
from tablerules.kernel.bots.estimates import add_estimates, advantage, clear_estimates
from tablerules.kernel.bots.guesses import draw_sample
from tablerules.kernel.bots.lines import (
    LINE_GAMBLES,
    LINE_LENGTH,
    LINE_PATH,
    LINE_SIZE,
    LINE_STEPS,
    LINES,
    LINES_END,
    PATH,
    add_outcome,
    enter_line,
    leading_line,
    narrow_lines,
    outcome_of,
    past_lines,
)
from tablerules.kernel.bots.turns import GAMBLED, GOES_ON, LONGEST_PLAN, advance, mark_turn
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M, fill_words
from tablerules.kernel.memory import CHOOSING, FINISHED, PLANNING, STATUS, THINKING
from tablerules.kernel.rules import PLAYS_FOR_POINTS
from tablerules.kernel.scores import ending_utility, fair_share, find_winners

VICTORY: Final = 1 << 11  # times an ending's worth, this is more than any estimate
WORST: Final = -(1 << 60)


def planned_option(sampling: int) -> int:
    """Gambles may have what is left of the budget, and at least `sampling` steps."""
    seat = M[THINKING]
    budget = M[STEPS_LEFT]
    draw_sample()
    mark_turn(seat)
    M[PLANNING] = 0 if M[CHOOSING] else seat
    M[LINE_COUNT] = 0
    best_plan(0, budget, LINES_END, False)
    M[STEPS_LEFT] = max(M[STEPS_LEFT], sampling)
    samples = 1
    while narrow_lines(samples):
        try_new_sample(samples, budget)
        samples += 1
    return M[leading_line() + LINE_PATH]


def try_new_sample(number: int, budget: int) -> None:
    draw_sample()
    gambles = 0
    for line in range(LINES, past_lines(), LINE_SIZE):
        gambles += M[line + LINE_GAMBLES]
    if gambles > 1:
        keep_state(SAMPLE)
    for line in range(LINES, past_lines(), LINE_SIZE):
        add_outcome(line, number, follow_line(line, budget) if M[line + LINE_GAMBLES] else outcome_of(line, 0))
        gambles -= M[line + LINE_GAMBLES]
        if gambles and M[line + LINE_GAMBLES]:
            recall_state(SAMPLE)


def best_plan(depth: int, budget: int, saved: int, has_seen: bool) -> int:
    """What the best way on from the open decision is worth. A line that has been started is always finished.

    `has_seen`: the plan's gamble has been taken. Beside a safe option, a further one is worth the position before it,
    so that the bot can't pick and choose with knowledge of its luck.
    """
    count = option_count()
    last_step = M[STEPS_LEFT] - budget
    kept = plan_state(depth, saved)
    untried = max(keep_state(kept), saved) if count > 1 and budget > 1 else saved
    fill_words(untried, 1, count)
    best = WORST
    best_gamble = WORST
    for tried in range(count):
        if tried:
            if M[STEPS_LEFT] <= last_step:
                break
            recall_state(kept)
        option = draw_untried(untried, count, count - tried)
        M[untried + option] = 0
        if depth == 0:
            M[TRYING] = option
        if not has_seen:
            M[PATH + depth] = option
        steps = M[STEPS_LEFT]
        outcome = advance(option)
        share = (steps - last_step) // (count - tried) - (steps - M[STEPS_LEFT]) if outcome & GOES_ON else 0
        gambles = bool(outcome & GAMBLED)
        worth = worth_from_here(depth, outcome, share, untried + count, has_seen or gambles)
        if has_seen and gambles:
            best_gamble = max(best_gamble, worth)
            continue
        best = max(best, worth)
        if not has_seen and (gambles or not can_go_on(depth, outcome, untried + count)):
            enter_line(depth + 1, gambles, worth, steps - M[STEPS_LEFT] + depth)
    if best == WORST or best_gamble == WORST:
        return max(best, best_gamble)
    recall_state(kept)
    return max(best, position_worth(depth))


def draw_untried(untried: int, count: int, total: int) -> int:
    left = lucky(total)
    option = 0
    for mark in range(untried, untried + count - 1):  # To stop at the option would be a branch that can't be predicted.
        left -= M[mark]
        option += left >= 0
    return option


def can_go_on(depth: int, outcome: int, saved: int) -> bool:
    return bool(outcome & GOES_ON) and depth < LONGEST_PLAN and saved + 2 * STATE_ROOM < ROOM_END


def worth_from_here(depth: int, outcome: int, budget: int, saved: int, has_seen: bool) -> int:
    if can_go_on(depth, outcome, saved):
        return best_plan(depth + 1, budget, saved, has_seen)
    return position_worth(depth)


def follow_line(line: int, budget: int) -> int:
    """What the plan is worth in the sample that is in place."""
    M[TRYING] = M[line + LINE_PATH]
    steps = M[STEPS_LEFT]
    outcome = GOES_ON
    depth = 0
    while depth < M[line + LINE_LENGTH] and outcome & GOES_ON:
        outcome = advance(M[line + LINE_PATH + depth] % option_count())
        depth += 1
    worth = worth_from_here(depth - 1, outcome, budget // 4, LINES_END, True)
    M[line + LINE_STEPS] = steps - M[STEPS_LEFT]
    return worth


def position_worth(depth: int) -> int:
    """Of two equal plans, the shorter is worth more."""
    return estimated_worth() * (LONGEST_PLAN + 1) - depth


def estimated_worth() -> int:
    """An ending that is better or worse than a fair share of a win outweighs any estimate, unless points count."""
    seat = M[THINKING]
    clear_estimates()
    add_estimates(1)
    if M[STATUS] != FINISHED or PLAYS_FOR_POINTS:
        return advantage(seat)
    return advantage(seat) + (ending_utility(seat, find_winners()) - fair_share()) * VICTORY
