"""How `greedy` and `learned` think: they try ways to finish their turn, and start on the one that ends best.

The budget is shared among a decision's options, and what one leaves unspent goes to the others. So a small turn is
tried in full, and of a large one the first choices are all tried, each with a few of the ways to go on.

A plan goes only as far as its first gamble, since what to do after that depends on how it turns out. Such plans are
then tried again in further samples, the same for all, for as long as that may change the choice (lines.py).
"""

from typing import Final

from tablerules.kernel.bots.arena import (
    LINE_COUNT,
    LUCK,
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
from tablerules.kernel.bots.guesses import draw_sample
from tablerules.kernel.bots.habits import habit_at, habit_of
from tablerules.kernel.bots.lines import (
    FIRST_HABIT,
    LINE_GAMBLES,
    LINE_LENGTH,
    LINE_PATH,
    LINE_SIZE,
    LINE_STEPS,
    LINES,
    LINES_END,
    PATH,
    add_outcome,
    are_stakes_high,
    enter_line,
    leading_line,
    narrow_lines,
    outcome_of,
    past_lines,
)
from tablerules.kernel.bots.rewards import add_estimates, advantage, clear_estimates
from tablerules.kernel.bots.turns import GAMBLED, GOES_ON, LONGEST_PLAN, advance, mark_turn
from tablerules.kernel.bots.value import VALUE_WHIM, learned_value
from tablerules.kernel.chance import below, mix_in
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M, fill_words
from tablerules.kernel.memory import CHOOSING, FINISHED, PLANNING, PLAYERS, STATUS, THINKING, VALUE
from tablerules.kernel.rules import HAS_TEAMS
from tablerules.kernel.scores import WON, ending_worth, find_winners

VICTORY: Final = 1 << 11  # times an ending's worth, this is more than any estimate
SPARE_STEPS: Final = 100  # for further samples, if the stakes are high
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
    spare = SPARE_STEPS if M[VALUE] else 0  # An estimate has no scale to tell high stakes by.
    while narrow_lines(samples):
        try_new_sample(samples, budget)
        samples += 1
        if spare and are_stakes_high(samples):
            M[STEPS_LEFT] = max(M[STEPS_LEFT], 0) + spare
            spare = 0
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
    habits = max(keep_state(kept), saved) if count > 1 and budget > 1 else saved
    total = list_habits(habits, count)
    best = WORST
    best_gamble = WORST
    for tried in range(count):
        if tried:
            if M[STEPS_LEFT] <= last_step:
                break
            recall_state(kept)
        option = draw_untried(habits, count, total)
        habit = M[habits + option]
        total -= habit
        M[habits + option] = 0
        if depth == 0:
            M[TRYING] = option
            M[FIRST_HABIT] = habit_at(option) if M[VALUE] else 0
        if not has_seen:
            M[PATH + depth] = option
        steps = M[STEPS_LEFT]
        outcome = advance(option)
        share = (steps - last_step) * habit // (total + habit) - (steps - M[STEPS_LEFT]) if outcome & GOES_ON else 0
        gambles = bool(outcome & GAMBLED)
        if has_seen and gambles and M[VALUE]:
            outcome = 0  # A learned value can judge a turn that is under way, as an estimate can't.
        worth = worth_from_here(depth, outcome, share, habits + count, has_seen or gambles)
        if has_seen and gambles:
            best_gamble = max(best_gamble, worth)
            continue
        best = max(best, worth)
        if not has_seen and (gambles or not can_go_on(depth, outcome, habits + count)):
            enter_line(depth + 1, gambles, worth, steps - M[STEPS_LEFT] + depth)
    if best == WORST or best_gamble == WORST:
        return max(best, best_gamble)
    recall_state(kept)
    return max(best, position_worth(depth))


def list_habits(habits: int, count: int) -> int:
    """Writes each option's weight, and gives their sum. Without a learner they are all alike."""
    if not M[VALUE]:
        fill_words(habits, 1, count)
        return count
    total = 0
    for option in range(count):
        M[habits + option] = habit_of(option)
        total += M[habits + option]
    return total


def draw_untried(habits: int, count: int, total: int) -> int:
    left = lucky(total)
    option = 0
    for habit in range(habits, habits + count - 1):  # To stop at the option would be a branch that can't be predicted.
        left -= M[habit]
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
    return (learned_value() + whim() if M[VALUE] else estimated_worth()) * (LONGEST_PLAN + 1) - depth


def whim() -> int:
    """The same for every plan that starts with the same option."""
    most = M[M[VALUE] + VALUE_WHIM]
    return below(mix_in(M[LUCK] << 31 | M[LUCK + 1], -1 - M[TRYING]), most) if most else 0


def estimated_worth() -> int:
    """An ending that is better or worse than a fair share of a win outweighs any estimate."""
    seat = M[THINKING]
    clear_estimates()
    add_estimates(1)
    if M[STATUS] != FINISHED:
        return advantage(seat)
    fair = WON // (2 if HAS_TEAMS else max(M[PLAYERS], 2))
    return advantage(seat) + (ending_worth(seat, find_winners()) - fair) * VICTORY
