"""Samples: games that a seat can't tell from the real one. This file deals the cards; guesses.py does the rest.

A sample depends on the seat's knowledge and the bot's luck, and on nothing else. So `forget` first puts whatever the
seat can't know into a standard order, and `deal` starts from that.

A *hand*, here, is a zone that the seat can't see, if it is LOOSE or its count is hidden too. Cards leave a hand from
places that the seat can't follow, so it knows nothing of their order.
"""

from tablerules.kernel.bots.arena import (
    BY_CARD,
    CAST,
    KNOWN,
    MEMBERS,
    POOL_SIZE,
    POOL_START,
    POOLED,
    STAND_INS,
    UNDEALT,
    UNDEALT_SIZE,
    kept_word,
    lucky,
)
from tablerules.kernel.bots.casting import FILLED_BY, fill_told_slots, pass_marks, share_open_marks
from tablerules.kernel.intrinsics import M, copy_words, fill_words
from tablerules.kernel.journal import pool_of
from tablerules.kernel.knowledge import fact
from tablerules.kernel.lists import sort_pass
from tablerules.kernel.memory import (
    CAPACITY,
    FOLLOWING,
    LOOSE,
    NONE,
    OWNER,
    PLAYERS,
    SEES,
    SEES_COUNT,
    SEES_TOP,
    THINKING,
)
from tablerules.kernel.rules import COMPONENTS, HIDDEN_ZONES, LOCATIONS, SORT_KEYS, TOLD_WORDS


def seat_sees(zone: int, aspect: int) -> bool:
    return bool(fact(zone, aspect) >> M[THINKING] & 1)


def is_hand(zone: int) -> bool:
    return not seat_sees(zone, SEES) and (fact(zone, FOLLOWING) == LOOSE or not seat_sees(zone, SEES_COUNT))


def is_unknown(card: int) -> bool:
    return M[POOL_START + card] != 0


def covered_cards(zone: int) -> int:
    """How many the zone holds, without a top that the seat can see."""
    return M[zone] - 1 if M[zone] and seat_sees(zone, SEES_TOP) else M[zone]


def forget_cards() -> None:
    """Lists the pools, and takes from the state what the seat doesn't know of the hands' order and size."""
    list_pools()
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        zone = M[entry]
        if is_hand(zone):
            for index in range(1, M[zone] + 1):
                card = M[zone + index]
                M[SORT_KEYS + index] = -M[POOL_START + card] or card
            if covered_cards(zone) < M[zone]:
                M[SORT_KEYS + M[zone]] = COMPONENTS + 1
            sort_pass(zone, SORT_KEYS, 1)
            if not seat_sees(zone, SEES_COUNT):
                drop_unknown(zone)


def list_pools() -> None:
    fill_words(POOL_START, 0, BY_CARD)
    end = 1
    for first in range(1, COMPONENTS + 1 if M[HIDDEN_ZONES] else 0):
        pool = M[pool_of(M[THINKING], first)]
        if pool and not is_unknown(first):
            start = end
            for card in range(first, past_kind(first)):
                if M[pool_of(M[THINKING], card)] == pool and M[LOCATIONS + card]:
                    M[POOL_START + card] = start
                    M[MEMBERS + end] = card
                    end += 1
            M[POOL_SIZE + start] = end - start
    M[POOLED] = end - 1


def past_kind(card: int) -> int:
    """No component from this number on can share the card's pool."""
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        if M[entry + 1] <= card < M[entry + 2]:
            return M[entry + 2]
    return COMPONENTS + 1


def drop_unknown(zone: int) -> None:
    """They have been sorted to the bottom."""
    count = 0
    while count < M[zone] and is_unknown(M[zone + count + 1]):
        count += 1
    M[zone] -= count
    copy_words(zone + 1, zone + 1 + count, M[zone])


def deal_cards() -> None:
    """Deals each pool at random over the places of its members."""
    if not M[HIDDEN_ZONES]:
        return
    copy_words(UNDEALT, MEMBERS, 2 * BY_CARD)
    fill_words(STAND_INS, 0, 2 * BY_CARD)
    if TOLD_WORDS:
        fill_told_slots()
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        deal_zone(M[entry])
    start = 1
    while start <= M[POOLED]:
        while M[UNDEALT_SIZE + start]:
            deal_uncounted(next_of_pool(start))
        start += M[POOL_SIZE + start]
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        if is_hand(M[entry]):
            shuffle_hand(M[entry])
    if TOLD_WORDS:
        share_open_marks()


def next_of_pool(start: int) -> int:
    left = M[UNDEALT_SIZE + start] - 1
    picked = UNDEALT + start + lucky(left + 1)
    card = M[picked]
    M[picked] = M[UNDEALT + start + left]
    M[UNDEALT_SIZE + start] = left
    return card


def deal_zone(zone: int) -> None:
    in_order = not is_hand(zone)
    for place in range(zone + 1, zone + M[zone] + 1):
        if is_unknown(M[place]):
            card = (M[FILLED_BY + M[place]] if TOLD_WORDS else 0) or next_of_pool(M[POOL_START + M[place]])
            if TOLD_WORDS:
                pass_marks(M[place], card)
            if in_order:
                M[STAND_INS + M[place]] = card
            M[place] = card
            M[LOCATIONS + card] = zone


def deal_uncounted(card: int) -> None:
    """Puts the component under any of the zones whose count is secret. There is room, since the real game has it."""
    zone = 0
    choices = 0
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        other = M[entry]
        fits = M[entry + 1] <= card < M[entry + 2] and M[other] < fact(other, CAPACITY)
        if fits and not seat_sees(other, SEES_COUNT) and fact(other, OWNER) <= M[PLAYERS]:
            choices += 1
            if lucky(choices) == 0:
                zone = other
    copy_words(zone + 2, zone + 1, M[zone])
    M[zone + 1] = card
    M[zone] += 1
    M[LOCATIONS + card] = zone


def shuffle_hand(zone: int) -> None:
    for count in range(covered_cards(zone), 1, -1):
        other = zone + 1 + lucky(count)
        card = M[other]
        M[other] = M[zone + count]
        M[zone + count] = card


def stand_in(card: int, seen: bool) -> int:
    """The component that takes this one's part in the sample, for a rule that has hold of it.

    `seen`: the seat saw the rule take hold, so one that it knows plays itself. Otherwise it may be any in a hand.
    """
    zone = 0 if card == NONE else kept_word(KNOWN, LOCATIONS + card)
    if zone == 0 or not (is_unknown(card) or (is_hand(zone) and not seen)):
        return card
    place = zone + 1
    while M[STAND_INS + card] == 0 and place <= zone + M[zone]:
        if not M[CAST + M[place]] and (is_unknown(M[place]) or not seen):
            M[STAND_INS + card] = M[place]
            M[CAST + M[place]] = 1
        place += 1
    return M[STAND_INS + card] or M[MEMBERS + M[POOL_START + card]] or card
