"""The evaluator of the bot `search`: even priors, and the result of playing on at random.

With an estimate to judge by, the tree covers the bot's present turn, and play is cut off at the end of it, or at the
end of its next turn if the present one is small enough to leave steps over. Without one, play goes on to the end.
An estimate has no known scale, so a search starts with a few trial playouts, and measures against the range they span.
"""

from typing import Final

from tablerules.kernel.afterstates import meet_unknown
from tablerules.kernel.bots.arena import (
    HAS_CHOSEN_UNSEEN,
    HAS_GAMBLED,
    HIGHEST,
    HORIZON,
    IS_IN_TURN,
    LEAF,
    LOWEST,
    REAL,
    STEPS_LEFT,
    TRYING,
    TURNS_PLAYED,
    imagine,
    kept_word,
    lucky,
)
from tablerules.kernel.bots.estimates import add_estimates, advantage, clear_estimates
from tablerules.kernel.bots.guesses import draw_sample
from tablerules.kernel.bots.tree import (
    NODE_CHILD,
    NODE_OPTION,
    NODE_PRIOR,
    NODE_SEAT,
    NODE_SIBLING,
    NODE_VISITS,
    NODE_WEIGHT,
    UNIT,
    add_evidence,
    has_room,
    set_prior,
)
from tablerules.kernel.bots.turns import LONGEST_PLAN, awaits_others, is_blind, mark_turn, turn_goes_on
from tablerules.kernel.chance import game_seed, mix
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import (
    AUDIENCE,
    CHOOSING,
    DECIDER,
    FINISHED,
    FIRST_LUCK,
    FORESEEING,
    MAX_INT,
    OPTIONS,
    PLANNING,
    PLAYERS,
    PLAYING,
    STATUS,
    THINKING,
)
from tablerules.kernel.rules import HAS_ESTIMATE, PLAYS_FOR_POINTS
from tablerules.kernel.scores import WON, ending_utility, find_winners

PLAYOUT_EXPLORATION: Final = 2 * UNIT  # the c of PUCT, for rewards from 0 to UNIT
LONGEST_PLAYOUT: Final = 200  # decisions
TRIALS: Final = 6
STEPS_A_WAY: Final = 10  # what each way through the turn should have, for the bot to look as far as its next one


def set_even_priors(node: int) -> None:
    child = M[node + NODE_CHILD]
    while child:
        if not M[child + NODE_PRIOR]:
            set_prior(child, 1 / option_count())
        child = M[child + NODE_SIBLING]


def weigh_by_visits(node: int) -> None:
    """Where a seat decides twice running, the weights are steep, so that a bad second choice hardly hurts the first."""
    child = M[node + NODE_CHILD]
    while child:
        share = M[child + NODE_VISITS] / M[node + NODE_VISITS]
        if M[child + NODE_SEAT] == M[node + NODE_SEAT]:
            share *= share * share * share
        M[child + NODE_WEIGHT] = int(share * (1 << 30)) + (share > 0.0)
        child = M[child + NODE_SIBLING]


def play_or_play_out(node: int, depth: int) -> bool:
    """The tree ends where a seat would have to answer a secret choice, since it could not know which one was made."""
    if depth == 0:
        start_playout()
    mover = M[DECIDER]
    if M[CHOOSING] or M[AUDIENCE] == 1 << mover:
        M[HAS_CHOSEN_UNSEEN] = 1
    play_step(M[node + NODE_OPTION])
    is_in_tree = M[node + NODE_VISITS] > 0 and M[TURNS_PLAYED] == 0 and has_room(node)
    if is_in_tree and not is_played_out(depth + 1) and (M[DECIDER] == mover or not M[HAS_CHOSEN_UNSEEN]):
        return True
    finish_playout(depth + 1)
    reward_seats()
    add_evidence(node, 1)
    M[HAS_GAMBLED] = not M[FORESEEING]
    return False


def start_playout() -> None:
    clear_estimates()
    M[FORESEEING] = 1 << M[THINKING]
    M[FIRST_LUCK] = mix(game_seed()) >> 32
    M[TURNS_PLAYED] = 0
    M[IS_IN_TURN] = 0
    M[HAS_CHOSEN_UNSEEN] = 0


def play_step(option: int) -> None:
    """Takes an option, and counts the thinker's turns."""
    if HAS_ESTIMATE and M[DECIDER] == M[THINKING]:
        M[IS_IN_TURN] = 1
        mark_turn(M[THINKING])
    if M[FORESEEING] and is_blind(M[OPTIONS] + 2 * option):
        meet_unknown(0)
    imagine(option)
    if HAS_ESTIMATE and M[IS_IN_TURN] and not turn_goes_on(M[THINKING]) and not awaits_others(M[THINKING]):
        M[IS_IN_TURN] = 0
        M[TURNS_PLAYED] += 1
        if M[TURNS_PLAYED] < M[HORIZON]:
            add_estimates(1)  # This half of the judgement is free of the noise of random play.


def is_played_out(steps: int) -> bool:
    is_at_horizon = HAS_ESTIMATE != 0 and M[TURNS_PLAYED] == M[HORIZON]
    return M[STATUS] != PLAYING or steps >= LONGEST_PLAYOUT or is_at_horizon


def finish_playout(steps: int) -> None:
    """Plays on at random after so many steps, and leaves the estimates added up with weights that come to 2."""
    while not is_played_out(steps):
        play_step(lucky(option_count()))
        steps += 1
    add_estimates(1 if M[HORIZON] == 2 and M[TURNS_PLAYED] else 2)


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
    for seat in range(1, M[PLAYERS] + 1):
        M[LOWEST + seat] = MAX_INT
        M[HIGHEST + seat] = -MAX_INT
    for _ in range(TRIALS):
        trial_playout()
        if (budget - M[STEPS_LEFT]) * 8 >= budget:
            break


def ways_through_turn() -> int:
    """Knuth's estimate of a tree's size: the product of the numbers of options along one random way."""
    draw_sample()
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


def trial_playout() -> None:
    draw_sample()
    start_playout()
    M[TRYING] = lucky(option_count())
    play_step(M[TRYING])
    finish_playout(1)
    M[FORESEEING] = 0
    for seat in range(1, M[PLAYERS] + 1):
        M[LOWEST + seat] = min(M[LOWEST + seat], advantage(seat))
        M[HIGHEST + seat] = max(M[HIGHEST + seat], advantage(seat))


def reward_seats() -> None:
    """Writes LEAF. The ending is three quarters of a reward, and the rest keeps a sure winner or loser trying."""
    is_decided = M[STATUS] == FINISHED and not PLAYS_FOR_POINTS
    winners = find_winners() if is_decided else 0
    for seat in range(1, M[PLAYERS] + 1):
        above = 2 * advantage(seat) - M[LOWEST + seat] - M[HIGHEST + seat]
        width = M[HIGHEST + seat] - M[LOWEST + seat] + 1
        # Points count in proportion, so that it takes fair risks. A lead counts for less and less.
        scale = max(2 * width, abs(above) // 1000) if PLAYS_FOR_POINTS else abs(above) + width
        reward = UNIT // 2 + above * (UNIT // 2) // scale
        if is_decided:
            reward = (3 * ending_utility(seat, winners) * UNIT // WON + reward) // 4
        M[LEAF + seat] = reward
