"""Monte Carlo tree search, shared by the bots `search` and `learned`.

They differ only in their *evaluator*, which supplies three things: the prior of each option, the value of the position
at which a simulation stops, and the weights by which options' values are backed up. `search` has the evaluator in
playouts.py, which plays on at random, and `learned` has the one in evaluator.py, which asks a network.
"""

from typing import Final

from tablerules.kernel.bots.arena import HAS_GAMBLED, REAL, STEPS_LEFT, TRYING, kept_word
from tablerules.kernel.bots.constants import MOST_OUTCOMES
from tablerules.kernel.bots.evaluator import (
    play_or_evaluate,
    searches_replies,
    set_policy_priors,
    weigh_by_improved_policy,
)
from tablerules.kernel.bots.guesses import determinize
from tablerules.kernel.bots.playouts import (
    PLAYOUT_EXPLORATION,
    play_or_play_out,
    set_even_priors,
    size_up,
    weigh_by_visits,
)
from tablerules.kernel.bots.table import NET_EXPLORATION, setting
from tablerules.kernel.bots.tree import (
    FOR_THIS_SAMPLE,
    NODE_CHILD,
    NODE_GAMBLES,
    NODE_IS_SETTLED,
    NODE_OPTION,
    NODE_PARENT,
    NODE_VISITS,
    ROOT,
    clear_tree,
    combine_values,
    match_children,
    most_visited,
    reopen,
    select_child,
)
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import CHOOSING, NONE, PLANNING, SIMULATIONS, THINKING

BY_PLAYOUTS: Final = 0
BY_NETWORK: Final = 1

# Sets the priors of a node's children, whose decision is open.
SET_PRIORS: Final = (set_even_priors, set_policy_priors)
# Plays a node's option, at so many decisions below the root, and tells whether the simulation goes on down the tree.
# If it does not, this has added the evidence to the node.
PLAY_NODE: Final = (play_or_play_out, play_or_evaluate)
# Sets the weights of a node's children.
SET_WEIGHTS: Final = (weigh_by_visits, weigh_by_improved_policy)


def plant_tree(evaluator: int) -> None:
    clear_tree()
    determinize(0)
    match_children(ROOT)
    SET_PRIORS[evaluator](ROOT)


def simulate(evaluator: int, exploration: int, sample: int) -> None:
    # 1. Determinization. The nth gamble under each of the real options is taken in the same imagined game, so that
    # luck cancels when they are compared (common random numbers).
    node = select_child(ROOT, exploration, True)
    M[TRYING] = M[node + NODE_OPTION]
    determinize(M[node + NODE_GAMBLES] if sample == NONE else sample)

    # 2. Selection and expansion, until the evaluator stops and values the position.
    depth = 0
    while PLAY_NODE[evaluator](node, depth):
        if match_children(node):
            SET_PRIORS[evaluator](node)
        node = select_child(node, exploration, evaluator == BY_PLAYOUTS)  # It has no policy to go by.
        depth += 1

    # 3. Backup.
    while node:
        M[node + NODE_VISITS] += 1
        M[node + NODE_GAMBLES] += M[HAS_GAMBLED]
        if M[node + NODE_CHILD]:
            SET_WEIGHTS[evaluator](node)
        combine_values(node)
        node = M[node + NODE_PARENT]


def search_option() -> int:
    """The move of `search`: its most visited option. It stops once the steps left are too few to change that."""
    size_up()
    plant_tree(BY_PLAYOUTS)
    budget = M[STEPS_LEFT]
    while True:
        simulate(BY_PLAYOUTS, PLAYOUT_EXPLORATION, NONE)
        M[SIMULATIONS] = M[ROOT + NODE_VISITS]
        if M[STEPS_LEFT] * 2 <= max(budget, 0):
            best = most_visited(0)
            lead = M[best + NODE_VISITS] - M[most_visited(best) + NODE_VISITS]
            if M[STEPS_LEFT] <= 0 or M[STEPS_LEFT] * M[SIMULATIONS] <= lead * (budget - M[STEPS_LEFT]):
                return M[best + NODE_OPTION]


def search_by_network() -> None:
    """The search of `learned`. It leaves the improved policy as the weights of the root's children."""
    M[PLANNING] = 0 if searches_replies() or kept_word(REAL, CHOOSING) else M[THINKING]
    plant_tree(BY_NETWORK)
    for sample in range(MOST_OUTCOMES):
        steps = M[STEPS_LEFT]
        while (sample or M[STEPS_LEFT] > 0) and not M[ROOT + NODE_IS_SETTLED]:
            simulate(BY_NETWORK, setting(NET_EXPLORATION), sample)
        if M[ROOT + NODE_IS_SETTLED] != FOR_THIS_SAMPLE or M[STEPS_LEFT] < steps - M[STEPS_LEFT]:
            break
        reopen(ROOT)
