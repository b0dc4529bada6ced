"""The search bot: information-set Monte Carlo tree search.

Each simulation draws a new sample, follows the tree through the options that this sample offers, and plays on at
random. With an estimate to judge by, the tree covers the bot's present turn, and play is cut off at the end of it; or
at the end of its next one, if the present turn is small enough to leave steps over. Without, play goes on to the end.
"""

from typing import Final

from tablerules.kernel.bots.arena import HORIZON, PICKED, REAL, STEPS_LEFT, TRYING, imagine, kept_word, lucky
from tablerules.kernel.bots.reuse import drop_sample, next_sample
from tablerules.kernel.bots.rewards import add_estimates, clear_estimates, clear_range, reward_seats, widen_range
from tablerules.kernel.bots.tree import (
    NODE_VALUE,
    NODE_VISITS,
    ROOT,
    back_up,
    clear_tree,
    has_room,
    most_visited,
    select_child,
)
from tablerules.kernel.bots.turns import LONGEST_PLAN, awaits_others, mark_turn, turn_goes_on
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import (
    AUDIENCE,
    CHOOSING,
    DECIDER,
    MAX_INT,
    PLANNING,
    PLAYING,
    SIMULATIONS,
    STATUS,
    THINKING,
)
from tablerules.kernel.rules import HAS_ESTIMATE

LONGEST_PLAYOUT: Final = 200  # decisions
TRIALS: Final = 6
STEPS_A_WAY: Final = 10  # what each way through the turn should have, for the bot to look as far as its next one


def search_option() -> int:
    """It stops early once the steps left are too few to change its mind."""
    drop_sample()
    size_up()
    clear_tree()
    budget = M[STEPS_LEFT]
    M[SIMULATIONS] = 0
    while True:
        leaf = simulate(ROOT)
        reward_seats()
        back_up(leaf)
        M[SIMULATIONS] += 1
        if M[STEPS_LEFT] * 2 <= max(budget, 0):
            best = most_visited(0)
            lead = M[best + NODE_VISITS] - M[most_visited(best) + NODE_VISITS]
            if M[STEPS_LEFT] <= 0 or M[STEPS_LEFT] * M[SIMULATIONS] <= lead * (budget - M[STEPS_LEFT]):
                return M[best + NODE_VALUE]


def size_up() -> None:
    """Settles how far to look, and the scale of rewards, in about an eighth of the budget at most."""
    budget = M[STEPS_LEFT]
    M[HORIZON] = 0
    if HAS_ESTIMATE:
        M[PLANNING] = 0 if kept_word(REAL, CHOOSING) else M[THINKING]
        ways = 0
        trials = 0
        while trials == 0 or (trials < TRIALS and (budget - M[STEPS_LEFT]) * 16 < budget):
            ways += ways_through_turn()
            trials += 1
        M[HORIZON] = 2 if ways // trials * STEPS_A_WAY <= budget else 1
        M[PLANNING] = M[PLANNING] if M[HORIZON] == 1 else 0
    clear_range()
    for _ in range(TRIALS):
        simulate(0)
        widen_range()
        if (budget - M[STEPS_LEFT]) * 8 >= budget:
            break


def ways_through_turn() -> int:
    """Knuth's estimate: the product of the numbers of options along one random way."""
    next_sample()
    mark_turn(M[THINKING])
    ways = 1
    steps = 0
    while turn_goes_on(M[THINKING]) and steps < LONGEST_PLAN:
        ways = min(ways * option_count(), MAX_INT)
        option = lucky(option_count())
        if steps == 0:
            M[TRYING] = option
        imagine(option)
        steps += 1
    return ways


def simulate(node: int) -> int:
    """Plays a sample from ROOT, or from 0 for no tree. Gives the last node, and leaves the estimates added up."""
    next_sample()
    clear_estimates()
    in_tree = node != 0
    turns = 0
    weight = 2
    in_turn = False
    informed = 0  # the seat that has made a secret choice on the way here
    for step in range(LONGEST_PLAYOUT):
        if HAS_ESTIMATE and M[DECIDER] == M[THINKING]:
            in_turn = True
            mark_turn(M[THINKING])
        if in_tree and informed and informed != M[DECIDER]:
            M[PICKED] = lucky(option_count())  # In the tree, it would answer a choice that it can't have seen.
        elif in_tree and has_room(node):
            node = select_child(node)
            in_tree = M[node + NODE_VISITS] > 0
        else:
            in_tree = False
            M[PICKED] = lucky(option_count())
        if step == 0:
            M[TRYING] = M[PICKED]
        if not informed and (M[CHOOSING] or M[AUDIENCE] == 1 << M[DECIDER]):
            informed = M[DECIDER]
        imagine(M[PICKED])
        if M[STATUS] != PLAYING:
            break
        if in_turn and not turn_goes_on(M[THINKING]) and not awaits_others(M[THINKING]):
            in_turn = False
            turns += 1
            if turns == M[HORIZON]:
                break
            in_tree = False
            add_estimates(1)  # This half of the judgement is free of the noise of random play.
            weight = 1
    add_estimates(weight)
    return node
