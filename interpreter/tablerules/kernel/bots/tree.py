"""A search's tree. A node is an option, after the options on the path to it; chance leaves no mark on the path."""

from typing import Final

from tablerules.kernel.bots.arena import PICKED, REWARDS, ROOM, ROOM_END, TREE_END, lucky
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M, fill_words, sqrt
from tablerules.kernel.memory import DECIDER, OPTIONS
from tablerules.kernel.scores import WON

NODE_SEAT: Final = 0
NODE_BLOCK: Final = 1
NODE_VALUE: Final = 2  # for the real decision, the option's index, since a hidden card differs between samples
NODE_PARENT: Final = 3
NODE_CHILD: Final = 4
NODE_SIBLING: Final = 5
NODE_VISITS: Final = 6
NODE_OFFERS: Final = 7  # how often it could have been taken
NODE_MEAN: Final = 8  # of its seat's rewards
NODE_BETTER: Final = 9  # when it was last taken: the highest mean on offer if that was another's, else 0
NODE_WORDS: Final = 10
ROOT: Final = ROOM
SPARE_WORDS: Final = 1 << 20


def clear_tree() -> None:
    fill_words(ROOT, 0, NODE_WORDS)
    M[TREE_END] = ROOT + NODE_WORDS


def has_room(node: int) -> bool:
    """For a child for each open option. A tree that is nearly full stops growing deeper, but stays in use."""
    spare = 0 if M[node + NODE_CHILD] else SPARE_WORDS
    return M[TREE_END] + option_count() * NODE_WORDS + spare <= ROOM_END


def select_child(node: int) -> int:
    """An open option that is untried, or else the one with the highest upper bound. PICKED gets its index."""
    child = 0
    best = 0
    untried = 0
    tied = 0
    highest_mean = 0
    highest_bound = -1.0
    for index in range(option_count()):
        option = M[OPTIONS] + 2 * index
        child = child_for(node, child, M[option], index if node == ROOT else M[option + 1])
        M[child + NODE_OFFERS] += 1
        highest_mean = max(highest_mean, M[child + NODE_MEAN])
        if M[child + NODE_VISITS] == 0:
            untried += 1
            if untried == 1 or lucky(untried) == 0:
                best = child
                M[PICKED] = index
        elif untried == 0:
            # A root of the offers does the work of UCB1's logarithm, which the subset lacks.
            doubt = sqrt(sqrt(float(M[child + NODE_OFFERS])) / M[child + NODE_VISITS])
            bound = M[child + NODE_MEAN] / WON + doubt / 2
            if bound >= highest_bound:
                tied = tied + 1 if bound == highest_bound else 1
                if tied == 1 or lucky(tied) == 0:
                    highest_bound = bound
                    best = child
                    M[PICKED] = index
    M[best + NODE_BETTER] = highest_mean if highest_mean > M[best + NODE_MEAN] else 0
    return best


def child_for(node: int, previous: int, block: int, value: int) -> int:
    """Finds it or adds it. Most often it comes just after the child for the previous option."""
    link = previous + NODE_SIBLING if previous else node + NODE_CHILD
    if M[link] and stands_for(M[link], block, value):
        return M[link]
    child = M[node + NODE_CHILD]
    while child and not stands_for(child, block, value):
        child = M[child + NODE_SIBLING]
    if child == 0:
        child = M[TREE_END]
        M[TREE_END] += NODE_WORDS
        fill_words(child, 0, NODE_WORDS)
        M[child + NODE_SEAT] = M[DECIDER]
        M[child + NODE_BLOCK] = block
        M[child + NODE_VALUE] = value
        M[child + NODE_PARENT] = node
        M[child + NODE_SIBLING] = M[link]
        M[link] = child
    return child


def stands_for(node: int, block: int, value: int) -> bool:
    return M[node + NODE_VALUE] == value and M[node + NODE_BLOCK] == block and M[node + NODE_SEAT] == M[DECIDER]


def back_up(node: int) -> None:
    """Credits the path. If a seat decides twice running, trying a worse second choice doesn't hurt the first."""
    while node != ROOT:
        seat = M[node + NODE_SEAT]
        parent = M[node + NODE_PARENT]
        M[node + NODE_VISITS] += 1
        M[node + NODE_MEAN] += (M[REWARDS + seat] - M[node + NODE_MEAN]) // M[node + NODE_VISITS]
        if M[parent + NODE_SEAT] == seat and M[node + NODE_BETTER] > M[node + NODE_MEAN]:
            M[REWARDS + seat] = M[node + NODE_BETTER]
        node = parent


def most_visited(apart_from: int) -> int:
    """Among the real decision's options; of equals, the one with the higher mean, or else any."""
    best = 0
    tied = 0
    highest = -1
    child = M[ROOT + NODE_CHILD]
    while child:
        merit = M[child + NODE_VISITS] * 2 * WON + M[child + NODE_MEAN]
        if child != apart_from and merit >= highest:
            tied = tied + 1 if merit == highest else 1
            highest = merit
            best = child if tied == 1 or lucky(tied) == 0 else best
        child = M[child + NODE_SIBLING]
    return best
