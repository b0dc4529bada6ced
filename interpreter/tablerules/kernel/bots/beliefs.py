"""Features for what players believe of cards that they hold but cannot see, and have only been told something of.

What matters about such a card is seldom which one it is, but whether it has some property, and a designer has already
named the properties that matter: they are the ruleset's definitions that ask yes or no of a card, such as `fits(card)`.
For each place in a hand, a feature gives the chance that its holder sees of the answer being yes, along with the true
answer if the viewer can see the card. Another gives how many of the unseen cards it could still be.
"""

from typing import Final

from tablerules.kernel.bots.arena import ANSWERS, UNSEEN
from tablerules.kernel.bots.features import PART_BELIEFS, PART_BELIEFS_END, READER_WORDS, add_feature, viewer_part
from tablerules.kernel.bots.table import count_work
from tablerules.kernel.intrinsics import M, fill_words
from tablerules.kernel.knowledge import fact
from tablerules.kernel.memory import FUEL, FUEL_TANK, NETWORK, NONE, OWNER, READING, READING_DEFINITIONS, SEES, VIEWER
from tablerules.kernel.rules import CARD_TESTS, ITEM_BITS, LOCATIONS, ORIGINALS
from tablerules.kernel.telling import BITS, ruled_out

# ---- An entry in a seat's list of beliefs
BELIEF_ZONE: Final = 0
BELIEF_FIRST: Final = 1  # the first component of the kind
BELIEF_PAST: Final = 2
BELIEF_ITEMS: Final = 3  # how many different ones the kind has
BELIEF_TEST: Final = 4  # its index in CARD_TESTS, or NONE for the share of cards that it could be
BELIEF_READERS: Final = 5  # one for each of the first BELIEF_PLACES places in the zone
BELIEF_WORDS: Final = 6
BELIEF_PLACES: Final = 8

CHANCE_GRADES: Final = 7  # A chance is none, in one of five equal bands, or certain.
BELIEF_CODES: Final = 3 * CHANCE_GRADES  # The true answer is unseen, no or yes.


def list_beliefs(features: int) -> None:
    part = viewer_part()
    for entry in range(M[NETWORK] + M[part + PART_BELIEFS], M[NETWORK] + M[part + PART_BELIEFS_END], BELIEF_WORDS):
        zone = M[entry + BELIEF_ZONE]
        holder = fact(zone, OWNER)
        count_unseen(entry, holder)
        for place in range(min(M[zone], BELIEF_PLACES)):
            card = M[zone + 1 + place]
            code = 1 + grade_of(entry, holder, card)
            if fact(zone, SEES) >> M[VIEWER] & 1 and M[entry + BELIEF_TEST] != NONE:
                code += CHANCE_GRADES * (1 + M[ANSWERS + M[ITEM_BITS + card]])
            add_feature(features, M[NETWORK] + M[entry + BELIEF_READERS] + READER_WORDS * place, code)


def count_unseen(entry: int, holder: int) -> None:
    """For each item of the kind: its answer to the test, and how many copies are not in sight of both seats."""
    both = 1 << holder | 1 << M[VIEWER]
    fill_words(UNSEEN, 0, M[entry + BELIEF_ITEMS])
    M[FUEL] = FUEL_TANK
    M[READING] = READING_DEFINITIONS
    for card in range(M[entry + BELIEF_FIRST], M[entry + BELIEF_PAST]):
        zone = M[LOCATIONS + card]
        M[UNSEEN + M[ITEM_BITS + card]] += zone != 0 and fact(zone, SEES) & both != both
        if M[ORIGINALS + card] == card and M[entry + BELIEF_TEST] != NONE:
            M[ANSWERS + M[ITEM_BITS + card]] = CARD_TESTS[M[entry + BELIEF_TEST]](holder, card) != 0
    M[READING] = 0
    count_work(4 * (M[entry + BELIEF_PAST] - M[entry + BELIEF_FIRST]) + FUEL_TANK - M[FUEL])


def grade_of(entry: int, holder: int, card: int) -> int:
    unseen = 0
    possible = 0
    passing = 0
    for item in range(M[entry + BELIEF_ITEMS]):
        copies = M[UNSEEN + item] * (~M[ruled_out(holder, card) + item // BITS] >> item % BITS & 1)
        unseen += M[UNSEEN + item]
        possible += copies
        passing += copies * M[ANSWERS + item]
    if M[entry + BELIEF_TEST] == NONE:
        return grade(possible, unseen)
    return grade(passing, possible)


def grade(part: int, whole: int) -> int:
    if part == 0 or part == whole:
        return CHANCE_GRADES - 1 if part else 0
    return 1 + (CHANCE_GRADES - 2) * part // whole
