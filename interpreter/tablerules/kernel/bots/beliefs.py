"""Features for what players believe of cards that they hold but cannot see, and have only been told something of.

What matters about such a card is seldom which one it is, but whether it has some property, and a designer has already
named the properties that matter: they are the ruleset's definitions that ask yes or no of a card, such as `fits(card)`.
For each place in a hand, a feature gives the chance that its holder sees of the answer being yes, along with the true
answer if the viewer can see the card. Another gives how many of the unseen cards it could still be.
"""

from typing import Final

from tablerules.kernel.bots.arena import PASSING, POSSIBLE, UNSEEN
from tablerules.kernel.bots.features import PART_BELIEFS, PART_BELIEFS_END, READER_WORDS, add_feature, viewer_part
from tablerules.kernel.bots.table import count_work
from tablerules.kernel.intrinsics import M, fill_words, lowest_bit
from tablerules.kernel.knowledge import fact
from tablerules.kernel.memory import FUEL, FUEL_TANK, NETWORK, NONE, OWNER, READING, READING_DEFINITIONS, SEES, VIEWER
from tablerules.kernel.rules import CARD_TESTS, ITEM_BITS, LOCATIONS, ORIGINALS, TOLD_WORDS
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
    """The entries for one zone lie together, and the first of them has no test."""
    part = viewer_part()
    unseen = 0
    for entry in range(M[NETWORK] + M[part + PART_BELIEFS], M[NETWORK] + M[part + PART_BELIEFS_END], BELIEF_WORDS):
        zone = M[entry + BELIEF_ZONE]
        holder = fact(zone, OWNER)
        has_test = M[entry + BELIEF_TEST] != NONE
        if has_test:
            answer_test(entry, holder)
        else:
            unseen = count_unseen(entry, holder)
        for place in range(min(M[zone], BELIEF_PLACES)):
            card = M[zone + 1 + place]
            if has_test:
                code = 1 + grade(count_possible(entry, holder, card, PASSING), M[POSSIBLE + place])
                code += CHANCE_GRADES * (fact(zone, SEES) >> M[VIEWER] & 1) * (1 + passes(M[ITEM_BITS + card]))
            else:
                M[POSSIBLE + place] = count_possible(entry, holder, card, 0)
                code = 1 + grade(M[POSSIBLE + place], unseen)
            add_feature(features, M[NETWORK] + M[entry + BELIEF_READERS] + READER_WORDS * place, code)


def count_unseen(entry: int, holder: int) -> int:
    """Counts the copies of each item that are not in sight of both seats, and gives their total."""
    both = 1 << holder | 1 << M[VIEWER]
    total = 0
    fill_words(UNSEEN, 0, M[entry + BELIEF_ITEMS])
    for card in range(M[entry + BELIEF_FIRST], M[entry + BELIEF_PAST]):
        zone = M[LOCATIONS + card]
        is_unseen = zone != 0 and fact(zone, SEES) & both != both
        M[UNSEEN + M[ITEM_BITS + card]] += is_unseen
        total += is_unseen
    count_work(3 * (M[entry + BELIEF_PAST] - M[entry + BELIEF_FIRST]))
    return total


def answer_test(entry: int, holder: int) -> None:
    """Sets a bit in PASSING for each item that passes."""
    fill_words(PASSING, 0, TOLD_WORDS)
    M[FUEL] = FUEL_TANK
    M[READING] = READING_DEFINITIONS
    for card in range(M[entry + BELIEF_FIRST], M[entry + BELIEF_PAST]):
        if M[ORIGINALS + card] == card and CARD_TESTS[M[entry + BELIEF_TEST]](holder, card):
            M[PASSING + M[ITEM_BITS + card] // BITS] |= 1 << M[ITEM_BITS + card] % BITS
    M[READING] = 0
    count_work(M[entry + BELIEF_PAST] - M[entry + BELIEF_FIRST] + FUEL_TANK - M[FUEL])


def passes(item: int) -> int:
    return M[PASSING + item // BITS] >> item % BITS & 1


def count_possible(entry: int, holder: int, card: int, among: int) -> int:
    """The unseen copies that the card could be, of the items whose bits are set at `among`, or of all if that is 0."""
    count = 0
    for word in range((M[entry + BELIEF_ITEMS] + BITS - 1) // BITS):
        items = M[among + word] if among else (1 << min(M[entry + BELIEF_ITEMS] - word * BITS, BITS)) - 1
        items &= ~M[ruled_out(holder, card) + word]
        while items:
            count += M[UNSEEN + word * BITS + lowest_bit(items)]
            items &= items - 1
    return count


def grade(part: int, whole: int) -> int:
    if part == 0 or part == whole:
        return CHANCE_GRADES - 1 if part else 0
    return 1 + (CHANCE_GRADES - 2) * part // whole
