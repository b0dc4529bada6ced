"""The search tree, and the two things that a simulation does to it: selecting an option, and backing up a value.

A node stands for an option, after the options on the path to it. Chance leaves no mark on the path, so different
determinizations may offer different children of one node, as in information-set search (Cowling, Powley and
Whitehouse, 2012). Every node holds a value for each seat, and a seat chooses by its own (max^n: Luckhardt and Irani,
1986). Values and probabilities are fixed-point numbers in which UNIT stands for 1.
"""

from typing import Final

from tablerules.kernel.bots.arena import LEAF, ROOM, ROOM_END, TREE_END, lucky, lucky_bits
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M, fill_words, shift_right, sqrt
from tablerules.kernel.memory import DECIDER, MAX_INT, NONE, OPTIONS, PLAYERS
from tablerules.kernel.rules import MAX_SEATS

UNIT: Final = 1 << 20

NODE_PARENT: Final = 0
NODE_CHILD: Final = 1  # the first
NODE_SIBLING: Final = 2
NODE_SEAT: Final = 3  # who chooses this option
NODE_BLOCK: Final = 4
NODE_PICK: Final = 5  # the option's value
NODE_OPTION: Final = 6  # its index among the open options, or NONE if this determinization does not offer it
NODE_OFFERS: Final = 7  # how many simulations could have taken it
NODE_VISITS: Final = 8
NODE_GAMBLES: Final = 9  # how many of those visits met a gamble
NODE_IS_SETTLED: Final = 10  # whether another visit could tell nothing new
NODE_LOGIT: Final = 11
NODE_PRIOR: Final = 12
NODE_WEIGHT: Final = 13  # its part in its parent's value, beside its siblings' weights
NODE_EVIDENCE: Final = 14  # how many evaluations of the node itself are in its own value
NODE_LOCALS: Final = 15  # the address of the features of its decision's locals (features.py)
NODE_VALUES: Final = 15  # plus a seat: the value that it has with its children
NODE_OWN: Final = NODE_VALUES + MAX_SEATS  # plus a seat: the mean of the evaluations of the node itself
NODE_WORDS: Final = NODE_OWN + MAX_SEATS + 1

# How a node is settled. One that is settled by its children is so for the shortest of their times.
FOR_THIS_SAMPLE: Final = 1  # It is a gamble, or leads to one, and another determinization would tell more.
FOR_GOOD: Final = 2

ROOT: Final = ROOM
SPARE_WORDS: Final = 1 << 20


def clear_tree() -> None:
    fill_words(ROOT, 0, NODE_WORDS)
    M[TREE_END] = ROOT + NODE_WORDS


def has_room(node: int) -> bool:
    """Whether each open option can have a child. A tree that is nearly full stops growing deeper, but stays in use."""
    spare = SPARE_WORDS // 2 if M[node + NODE_CHILD] else SPARE_WORDS
    return M[TREE_END] + option_count() * NODE_WORDS + spare <= ROOM_END


def match_children(node: int) -> bool:
    """Pairs each open option with a child of the node, and tells whether that took any new child."""
    end = M[TREE_END]
    child = M[node + NODE_CHILD]
    while child:
        M[child + NODE_OPTION] = NONE
        child = M[child + NODE_SIBLING]
    for index in range(option_count()):
        option = M[OPTIONS] + 2 * index
        # At the root an option goes by its index, since a hidden card is another card in each determinization.
        child = child_for(node, child, M[option], index if node == ROOT else M[option + 1])
        M[child + NODE_OPTION] = index
    return M[TREE_END] != end


def child_for(node: int, previous: int, block: int, pick: int) -> int:
    """Finds the child or adds it. Most often it comes just after the child for the previous option."""
    link = previous + NODE_SIBLING if previous else node + NODE_CHILD
    if M[link] and stands_for(M[link], block, pick):
        return M[link]
    child = M[node + NODE_CHILD] if M[link] or M[node + NODE_VISITS] > 1 else 0
    while child and not stands_for(child, block, pick):
        child = M[child + NODE_SIBLING]
    if child == 0:
        child = M[TREE_END]
        M[TREE_END] += NODE_WORDS
        fill_words(child, 0, NODE_WORDS)
        M[child + NODE_PARENT] = node
        M[child + NODE_SEAT] = M[DECIDER]
        M[child + NODE_BLOCK] = block
        M[child + NODE_PICK] = pick
        M[child + NODE_SIBLING] = M[link]
        M[link] = child
    return child


def stands_for(node: int, block: int, pick: int) -> bool:
    return M[node + NODE_PICK] == pick and M[node + NODE_BLOCK] == block and M[node + NODE_SEAT] == M[DECIDER]


def set_prior(node: int, probability: float) -> None:
    """A little noise breaks ties, so that no option is favoured for its place in the list."""
    M[node + NODE_PRIOR] = int(probability * (UNIT - UNIT // 8 + lucky(UNIT // 4))) + 1


def chooser_value(node: int) -> int:
    """What the option is worth to the seat that chooses it."""
    return M[node + NODE_VALUES + M[node + NODE_SEAT]]


def select_child(node: int, exploration: int, tries_all: bool) -> int:
    """The open option with the highest bound Q + c P sqrt(N) / (1 + n), as in PUCT (Rosin, 2011; Silver et al., 2017).

    An untried option has its parent's value for Q, unless `tries_all` has every option tried once before any is tried
    again. A settled option is taken only if all are.
    """
    best = 0
    highest = 0.0
    by_bonus = exploration / UNIT
    child = M[node + NODE_CHILD]
    while child:
        if M[child + NODE_OPTION] != NONE:
            M[child + NODE_OFFERS] += 1
            visits = M[child + NODE_VISITS]
            bonus = M[child + NODE_PRIOR] * sqrt(float(M[child + NODE_OFFERS])) / (1 + visits)
            bound = M[(child if visits else node) + NODE_VALUES + M[child + NODE_SEAT]] + bonus * by_bonus
            if M[child + NODE_IS_SETTLED]:
                bound -= 4.0 * MAX_INT
            elif tries_all and visits == 0:
                bound += 4.0 * MAX_INT
            if best == 0 or bound > highest:
                best = child
                highest = bound
        child = M[child + NODE_SIBLING]
    return best


def add_evidence(node: int, weight: int) -> None:
    """Takes the values in LEAF as so many evaluations of the node."""
    M[node + NODE_EVIDENCE] += weight
    for seat in range(1, M[PLAYERS] + 1):
        own = M[node + NODE_OWN + seat]
        M[node + NODE_OWN + seat] = own + int(float(M[LEAF + seat] - own) * weight / M[node + NODE_EVIDENCE])


def combine_values(node: int) -> None:
    """Sets the node's values from its own and from the weighted mean of its children's, each by its evidence."""
    total = 0
    below = 0
    is_settled = FOR_GOOD
    child = M[node + NODE_CHILD]
    while child:
        total += M[child + NODE_WEIGHT]
        below += M[child + NODE_VISITS]
        is_settled = min(is_settled, M[child + NODE_IS_SETTLED])
        child = M[child + NODE_SIBLING]
    share = 0.0
    if total:
        M[node + NODE_IS_SETTLED] = is_settled
        share = 1.0 if is_settled else below / (below + M[node + NODE_EVIDENCE])
    for seat in range(1, M[PLAYERS] + 1):
        weighted = 0.0
        child = M[node + NODE_CHILD]
        while child:
            weighted += float(M[child + NODE_WEIGHT]) * M[child + NODE_VALUES + seat]
            child = M[child + NODE_SIBLING]
        M[node + NODE_VALUES + seat] = int(share * weighted / max(total, 1) + (1.0 - share) * M[node + NODE_OWN + seat])


def reopen(node: int) -> None:
    """Unsettles what was settled only for the last determinization."""
    if M[node + NODE_IS_SETTLED] == FOR_THIS_SAMPLE:
        M[node + NODE_IS_SETTLED] = 0
        child = M[node + NODE_CHILD]
        while child:
            reopen(child)
            child = M[child + NODE_SIBLING]


def most_visited(apart_from: int) -> int:
    """Among the real decision's options. Of equals it gives the one with the higher value, or else any."""
    best = 0
    tied = 0
    highest = NONE
    child = M[ROOT + NODE_CHILD]
    while child:
        merit = (M[child + NODE_VISITS] << 32) + chooser_value(child)
        if child != apart_from and merit >= highest:
            tied = tied + 1 if merit == highest else 1
            highest = merit
            best = child if tied == 1 or lucky(tied) == 0 else best
        child = M[child + NODE_SIBLING]
    return best


def total_weight() -> int:
    """Of the real decision's options."""
    total = 0
    child = M[ROOT + NODE_CHILD]
    while child:
        total += M[child + NODE_WEIGHT]
        child = M[child + NODE_SIBLING]
    return total


def draw_by_weight() -> int:
    """One of the real decision's options, each with a chance in proportion to its weight."""
    left = shift_right(lucky_bits(), 1) % total_weight()
    child = M[ROOT + NODE_CHILD]
    while left >= M[child + NODE_WEIGHT]:
        left -= M[child + NODE_WEIGHT]
        child = M[child + NODE_SIBLING]
    return child
