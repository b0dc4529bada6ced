"""Moving, drawing and shuffling components."""

from typing import Final

from tablerules.kernel.afterstates import meet_unknown
from tablerules.kernel.chance import below, mix_in, next_bits
from tablerules.kernel.faults import ZONE_FULL, spend
from tablerules.kernel.intrinsics import M, copy_words, fault, find_word, rank_words, shift_right
from tablerules.kernel.journal import (
    A_COMPONENT,
    A_PLACE,
    CARD_MOVED,
    GATHERED,
    SHUFFLED,
    knowers_of_each,
    listeners,
    note,
    note_value,
)
from tablerules.kernel.knowledge import (
    fact,
    meet_chance,
    mix_up,
    mix_up_zone,
    peek_taken,
    seek,
    show_card,
    show_top,
    watch_arrive,
    watch_leave,
)
from tablerules.kernel.lists import sort_pass
from tablerules.kernel.memory import (
    BEFORE_REVISION_3,
    CAPACITY,
    DRAWS_END,
    EVERYONE,
    FORESEEING,
    HOLDER,
    LOGGING,
    LOOKING_AHEAD,
    NEXT_DRAW,
    NONE,
    OWNER,
    PLAYERS,
    REFILLS,
    SEES,
    SEES_COUNT,
    STREAM,
    TRACKING,
    UNFORESEEN,
    ZONE_COUNTER,
)
from tablerules.kernel.rules import CARD_KEYS, HIDDEN_ZONES, LOCATIONS, ORIGINALS, RANKS, SORT_KEYS

HANDFUL: Final = 12
MOST_RANKED: Final = 256  # components; ranking them all takes work that grows with their square


def owner_of(card: int) -> int:
    zone = M[LOCATIONS + card]
    return fact(zone, OWNER) if zone else NONE


def holder_of(card: int, first: int, last: int) -> int:
    """The component whose zone holds this one, if it is numbered from `first` to `last`."""
    zone = M[LOCATIONS + card]
    return fact(zone, HOLDER) if zone and first <= fact(zone, HOLDER) <= last else NONE


def in_zone(card: int, zone: int) -> bool:
    return card != NONE and M[LOCATIONS + card] == zone


def alike(left: int, right: int) -> bool:
    return left == right or (left != NONE and right != NONE and M[ORIGINALS + left] == M[ORIGINALS + right])


def matches(left: int, right: int) -> bool:
    return left == right if M[BEFORE_REVISION_3] else alike(left, right)


def lift(card: int) -> None:
    """Takes the component out of its zone, closing the gap."""
    zone = M[LOCATIONS + card]
    if zone:
        if 2 < M[zone] <= HANDFUL + 1 and fact(zone, CAPACITY) > 2 * HANDFUL:
            gap = find_word(zone + 1, card)  # This way has no branch that depends on where it lies.
            copy_words(gap, gap + 1, HANDFUL)
        elif M[zone] > 2 * HANDFUL and M[zone + M[zone]] != card:
            close_gap(zone, card)
        else:
            address = zone + M[zone]
            carried = M[address]
            while carried != card:
                address -= 1
                under = M[address]
                M[address] = carried
                carried = under
        M[zone] -= 1
        M[LOCATIONS + card] = 0


def close_gap(zone: int, card: int) -> None:
    """For a large pile, in which a search by vectors pays."""
    gap = zone + 1
    while M[gap] != card:
        gap = find_word(gap, card)
    copy_words(gap, gap + 1, zone + M[zone] - gap)


def put(card: int, zone: int, front: int, rule_line: int) -> None:
    lift(card)
    count = M[zone]
    if count >= fact(zone, CAPACITY):
        fault(ZONE_FULL, rule_line, zone)
    if front:
        copy_words(zone + 2, zone + 1, count)
    M[zone + (1 if front else count + 1)] = card
    M[zone] = count + 1
    M[LOCATIONS + card] = zone


def move(card: int, zone: int, front: int, rule_line: int) -> None:
    if M[TRACKING] | M[LOOKING_AHEAD] | M[FORESEEING]:
        move_watched(card, zone, front, 0, 0, rule_line)
    else:
        put(card, zone, front, rule_line)


def move_watched(card: int, zone: int, front: int, drawn: int, at_random: int, rule_line: int) -> None:
    source = M[LOCATIONS + card]
    if source and M[FORESEEING]:
        meet_unknown(fact(source, SEES))
    if source and M[LOOKING_AHEAD] and fact(source, SEES) != EVERYONE:
        peek_taken(card, source)
    if source and M[TRACKING] and (at_random or not drawn):
        watch_leave(card, source, zone, at_random)
    put(card, zone, front, rule_line)
    if M[TRACKING]:
        watch_arrive(card, source, zone)
    if M[LOGGING]:
        note_move(card, source, zone, drawn)


def note_move(card: int, source: int, zone: int, how: int) -> None:
    """Those are told who can count either zone. In a gathering, the rest don't learn how many came from where."""
    counting = fact(source, SEES_COUNT) if source else 0
    readers = (fact(zone, SEES_COUNT) | counting) & listeners()
    note(CARD_MOVED, how, readers)
    note_value(A_COMPONENT, card, readers)
    note(A_PLACE, source, counting if how == GATHERED else readers)
    note(A_PLACE, zone, readers)


def move_all(cards: int, zone: int, front: int, rule_line: int) -> None:
    """They keep their order. `cards` must not be a zone itself."""
    count = M[cards]
    spend(count, rule_line)
    for index in range(1, count + 1):
        move(M[cards + (count + 1 - index if front else index)], zone, front, rule_line)


def move_contents(source: int, zone: int, room: int, rule_line: int) -> None:
    """As `move_all`, for all that a zone holds, onto another. `room` has space for a list of them."""
    count = M[source]
    if M[TRACKING] | M[LOOKING_AHEAD] or source == zone or M[zone] + count > fact(zone, CAPACITY):
        copy_words(room, source, count + 1)
        move_all(room, zone, 0, rule_line)
        return
    spend(count, rule_line)
    if M[FORESEEING]:
        meet_unknown(fact(source, SEES))
    top = zone + M[zone]
    for index in range(1, count + 1):
        card = M[source + index]
        M[top + index] = card
        M[LOCATIONS + card] = zone
    M[zone] += count
    M[source] = 0


def gather(cards: int, zone: int, front: int, rule_line: int) -> None:
    """As `move_all`, for components whose order in the list may be a secret. They are seen to move all at once."""
    count = M[cards]
    if not M[TRACKING]:
        move_all(cards, zone, front, rule_line)
        return
    spend(count, rule_line)
    for index in range(1, count + 1):
        seek(M[cards + index])
    for index in range(1, count + 1):
        card = M[cards + (count + 1 - index if front else index)]
        source = M[LOCATIONS + card]
        if source:
            watch_leave(card, source, zone, 0)
        put(card, zone, front, rule_line)
        show_card(card, fact(zone, SEES))
        if M[LOGGING]:
            note_move(card, source, zone, GATHERED)
    for seat in range(M[PLAYERS] + 1 if count > 1 else 0):
        if not knowers_of_each(cards) >> seat & 1:
            mix_up(cards, seat)
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        show_top(M[entry])


def shuffle(zone: int, rule_line: int) -> None:
    """Orders by a hash of the stream and each component's own key, so one more component leaves the rest in order."""
    meet_chance()
    count = M[zone]
    spend(count * 4, rule_line)
    if M[LOOKING_AHEAD]:
        return
    key = next_bits(fact(zone, STREAM), zone + ZONE_COUNTER)
    for index in range(1, count + 1):
        M[SORT_KEYS + index] = shift_right(mix_in(key, M[CARD_KEYS + M[zone + index]]), 33)
    if count > MOST_RANKED or not order_by_rank(zone):
        gap = count // 4
        while gap > 1:
            sort_pass(zone, SORT_KEYS, gap)
            gap //= 3
        sort_pass(zone, SORT_KEYS, 1)
    if M[TRACKING]:
        for seat in range(M[PLAYERS] + 1):
            if not fact(zone, SEES) >> seat & 1:
                mix_up_zone(zone, seat)
        show_top(zone)
    if M[LOGGING]:  # An empty zone is passed over, for those who can tell that it is.
        note(SHUFFLED, zone, listeners() & ~(0 if count else fact(zone, SEES_COUNT)))


def order_by_rank(zone: int) -> bool:
    """Sorts by SORT_KEYS, unless two of those are equal."""
    count = M[zone]
    rank_words(RANKS + 1, SORT_KEYS + 1, count)
    total = 0
    for index in range(1, count + 1):
        total += M[RANKS + index]
    if 2 * total != count * (count - 1):
        return False
    copy_words(SORT_KEYS + 1, zone + 1, count)
    for index in range(1, count + 1):
        M[zone + 1 + M[RANKS + index]] = M[SORT_KEYS + index]
    return True


def drawable(zone: int) -> int:
    """How many can be drawn, counting the zones that refill it."""
    count = M[zone]
    refills = fact(zone, REFILLS)
    for index in range(1, M[refills] + 1):
        count += M[M[refills + index]]
    return count


def refill(zone: int, rule_line: int) -> None:
    refills = fact(zone, REFILLS)
    for index in range(1, M[refills] + 1):
        source = M[refills + index]
        if not M[TRACKING] | M[LOOKING_AHEAD]:
            deal(min(M[source], fact(zone, CAPACITY) - M[zone]), source, zone)
        while M[source]:
            move(M[source + M[source]], zone, 0, rule_line)
    if M[zone]:
        shuffle(zone, rule_line)


def scripted_card(zone: int) -> int:
    """The component that a scenario wants drawn next, if it is in this zone; else 0."""
    entry = M[NEXT_DRAW]
    for index in range(1, M[entry] + 1):
        if M[LOCATIONS + M[entry + index]] == zone:
            M[NEXT_DRAW] = entry + M[entry] + 1
            return M[entry + index]
    return 0


def deal(count: int, source: int, target: int) -> int:
    """Draws components that are there, into room that is there, with nobody watching. Gives how many."""
    count = max(count, 0)
    top = source + M[source]
    free = target + M[target] + 1
    for index in range(count):
        card = M[top - index]
        M[free + index] = card
        M[LOCATIONS + card] = target
    M[source] -= count
    M[target] += count
    return count


def draw(count: int, source: int, target: int, at_random: int, rule_line: int) -> None:
    M[UNFORESEEN] |= EVERYONE ^ fact(source, SEES)
    if M[FORESEEING] and count > 0:
        meet_unknown(fact(source, SEES))
    drawn = 0
    if not (M[TRACKING] | M[LOOKING_AHEAD] or at_random or M[NEXT_DRAW] < M[DRAWS_END] or source == target):
        drawn = deal(min(min(count, M[source]), fact(target, CAPACITY) - M[target]), source, target)
    while drawn < count and source != target:
        if M[source] == 0:
            refill(source, rule_line)
            if M[source] == 0:
                break
        card = scripted_card(source) if M[NEXT_DRAW] < M[DRAWS_END] and not M[LOOKING_AHEAD] else 0
        if at_random:
            meet_chance()
        if card == 0 and at_random:
            card = M[source + 1 + below(next_bits(fact(source, STREAM), source + ZONE_COUNTER), M[source])]
        elif card == 0:
            card = M[source + M[source]]
        if M[TRACKING] | M[LOOKING_AHEAD]:
            move_watched(card, target, 0, 1, at_random, rule_line)
        else:
            put(card, target, 0, rule_line)
        drawn += 1
    spend(drawn, rule_line)
