"""The search bot: information-set Monte Carlo tree search, with one tree, from the bot's own point of view."""

from typing import Final

from tablerules.kernel.arena import ROOM, ROOM_END, SIMULATIONS, STEPS_LEFT, TRYING, imagine, lucky
from tablerules.kernel.decisions import option_count
from tablerules.kernel.guesses import draw_sample
from tablerules.kernel.intrinsics import M, fill_words, sqrt
from tablerules.kernel.memory import DECIDER, FUEL, FUEL_TANK, OPTIONS, PHASE, PLAYERS, PLAYING, ROUND, STATUS, THINKING
from tablerules.kernel.rules import HAS_ESTIMATE, estimate_of
from tablerules.kernel.scores import find_winners

# ---- A node: an option, after the options on the path to it
NODE_SEAT: Final = 0
NODE_BLOCK: Final = 1
NODE_VALUE: Final = 2
NODE_PARENT: Final = 3
NODE_CHILD: Final = 4
NODE_SIBLING: Final = 5
NODE_VISITS: Final = 6
NODE_OFFERS: Final = 7
NODE_MEAN: Final = 8
NODE_WORDS: Final = 9

WON: Final = 1 << 30
TREE_END: Final = ROOM
SPREAD: Final = ROOM + 1
MEASURED: Final = ROOM + 2
PICKED: Final = ROOM + 3
REWARDS: Final = ROOM + 4
ESTIMATES: Final = REWARDS + 9
USUAL: Final = ESTIMATES + 9
ROOT: Final = USUAL + 9


def search_option() -> int:
    fill_words(ROOM, 0, ROOT + NODE_WORDS - ROOM)
    M[TREE_END] = ROOT + NODE_WORDS
    M[SIMULATIONS] = 0
    while M[STEPS_LEFT] > 0:
        draw_sample()
        simulate()
        M[SIMULATIONS] += 1
    best = M[ROOT + NODE_CHILD]
    child = best
    while child:
        if M[child + NODE_VISITS] * WON + M[child + NODE_MEAN] > M[best + NODE_VISITS] * WON + M[best + NODE_MEAN]:
            best = child
        child = M[child + NODE_SIBLING]
    return M[best + NODE_VALUE]


def simulate() -> None:
    node = ROOT
    in_tree = True
    turns = 0
    own = 0
    steps = 0
    while M[STATUS] == PLAYING and steps < 200:
        seat = M[DECIDER]
        phase = M[PHASE]
        round_ = M[ROUND]
        if in_tree and M[TREE_END] + option_count() * NODE_WORDS < ROOM_END:
            node = select_child(node)
            in_tree = M[node + NODE_VISITS] >= 1
            if steps == 0:
                M[TRYING] = M[PICKED]
            imagine(M[PICKED])
        else:
            in_tree = False
            imagine(lucky(option_count()))
        steps += 1
        if HAS_ESTIMATE and (M[DECIDER] != seat or M[PHASE] != phase or M[ROUND] != round_):
            turns += 1
            own += seat == M[THINKING]
            if own >= 1 and steps >= 0 and (0 == 0 or M[DECIDER] == M[THINKING]):
                break
    reward_seats()
    while node != ROOT:
        M[node + NODE_VISITS] += 1
        M[node + NODE_MEAN] += (M[REWARDS + M[node + NODE_SEAT]] - M[node + NODE_MEAN]) // M[node + NODE_VISITS]
        node = M[node + NODE_PARENT]


def select_child(node: int) -> int:
    count = option_count()
    child = 0
    best = 0
    highest = -1.0
    untried = 0
    for index in range(count):
        option = M[OPTIONS] + 2 * index
        child = child_for(node, child, 0 if node == ROOT else M[option], index if node == ROOT else M[option + 1])
        M[child + NODE_OFFERS] += 1
        if M[child + NODE_VISITS] == 0:
            untried += 1
            if untried == 1 or lucky(untried) == 0:
                best = child
                M[PICKED] = index
        elif untried == 0:
            promise = M[child + NODE_MEAN] / WON
            promise += 50 / 100 * sqrt(sqrt(float(M[child + NODE_OFFERS])) / M[child + NODE_VISITS])
            if promise > highest:
                highest = promise
                best = child
                M[PICKED] = index
    return best


def child_for(node: int, previous: int, block: int, value: int) -> int:
    link = previous + NODE_SIBLING if previous else node + NODE_CHILD
    if M[link] and is_option(M[link], block, value):
        return M[link]
    child = M[node + NODE_CHILD]
    while child and not is_option(child, block, value):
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


def is_option(node: int, block: int, value: int) -> bool:
    return M[node + NODE_VALUE] == value and M[node + NODE_BLOCK] == block and M[node + NODE_SEAT] == M[DECIDER]


def reward_seats() -> None:
    if M[STATUS] != PLAYING:
        winners = find_winners()
        sharing = 0
        for seat in range(1, M[PLAYERS] + 1):
            sharing += winners >> seat & 1
        for seat in range(1, M[PLAYERS] + 1):
            M[REWARDS + seat] = (winners >> seat & 1) * WON // sharing if sharing else WON // (M[PLAYERS] + 1)
        return
    M[FUEL] = FUEL_TANK
    for seat in range(1, M[PLAYERS] + 1):
        M[ESTIMATES + seat] = estimate_of(seat)
    M[MEASURED] += 1
    for seat in range(1, M[PLAYERS] + 1):
        rival = -(1 << 40)
        for other in range(1, M[PLAYERS] + 1):
            if other != seat:
                rival = max(rival, M[ESTIMATES + other])
        worth = (2 * M[ESTIMATES + seat] - rival) * 256
        if M[MEASURED] <= 32:
            M[USUAL + seat] += (worth - M[USUAL + seat]) // M[MEASURED]
            if seat == M[THINKING]:
                M[SPREAD] += (abs(worth - M[USUAL + seat]) - M[SPREAD]) // M[MEASURED]
        gain = worth - M[USUAL + seat]
        M[REWARDS + seat] = WON // 2 + int(WON // 2 * (gain / (abs(gain) + M[SPREAD] * 2 + 256)))
