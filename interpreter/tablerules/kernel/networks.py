"""Searches of a network: places that a ruleset's own rule links.

compiler/lowering/networks.py writes the code that asks it.

Each search has scratch room of its own, `net`: a header, a list of the places reached, a record for each place, and the
arcs. An arc is one way along a link, so a link that runs both ways has two.
"""

from typing import Final

from tablerules.kernel.faults import NEGATIVE_LENGTH, TOO_MANY_LINKS, TOO_MANY_TRAILS, checked, spend
from tablerules.kernel.intrinsics import M, fault, fill_words
from tablerules.kernel.lists import position_of, sort_pass
from tablerules.kernel.memory import FUEL, FUEL_TANK, MAX_INT

# ---- The header
NET_PLACES: Final = 0  # where the record of place 0 would lie
NET_FIRST: Final = 1  # the first place
NET_END: Final = 2  # one past the last
NET_ARCS_END: Final = 3
NET_ROOM_END: Final = 4
NET_UNEVEN: Final = 5  # whether some link is one-way, or has more than two ends
NET_REACHED: Final = 6  # a list, nearest first

# ---- A place's record
SPOT_REACHED: Final = 0  # not 0 once a search has been there
SPOT_DISTANCE: Final = 1
SPOT_ARC: Final = 2  # the last arc to be added from it, or 0
SPOT_ROLE: Final = 3
SPOT_WORDS: Final = 4
# Its role, if it is one of the network's places
THROUGH_PLACE: Final = 1
STOPPING_PLACE: Final = 2

# ---- An arc
ARC_TO: Final = 0
ARC_LENGTH: Final = 1
ARC_NEXT: Final = 2  # from the same place, or 0
ARC_LINK: Final = 3  # the first arc of its link
ARC_USED: Final = 4  # of that first arc: whether the trail so far has used the link
ARC_BEFORE: Final = 5  # the trail's arc before it, or 0
ARC_WORDS: Final = 6


def open_network(net: int, first: int, count: int, arcs: int, rule_line: int) -> None:
    spend(1 + count // 16, rule_line)
    records = net + NET_REACHED + 1 + count
    fill_words(records, 0, count * SPOT_WORDS)
    M[net + NET_PLACES] = records - first * SPOT_WORDS
    M[net + NET_FIRST] = first
    M[net + NET_END] = first + count
    M[net + NET_ARCS_END] = records + count * SPOT_WORDS
    M[net + NET_ROOM_END] = records + count * SPOT_WORDS + arcs * ARC_WORDS
    M[net + NET_UNEVEN] = 0
    M[net + NET_REACHED] = 0


def spot_of(net: int, place: int) -> int:
    return M[net + NET_PLACES] + place * SPOT_WORDS


def valid_length(length: int, rule_line: int) -> int:
    if length < 0:
        fault(NEGATIVE_LENGTH, rule_line, length)
    return length


def add_arc(net: int, start: int, end: int, length: int, link: int, rule_line: int) -> None:
    arc = M[net + NET_ARCS_END]
    if arc == M[net + NET_ROOM_END]:
        fault(TOO_MANY_LINKS, rule_line, 0)
    M[net + NET_ARCS_END] = arc + ARC_WORDS
    M[arc + ARC_TO] = end
    M[arc + ARC_LENGTH] = length
    M[arc + ARC_NEXT] = M[spot_of(net, start) + SPOT_ARC]
    M[arc + ARC_LINK] = link
    M[arc + ARC_USED] = 0
    M[spot_of(net, start) + SPOT_ARC] = arc


def add_link(net: int, ends: int, length: int, rule_line: int) -> None:
    """Joins each of the ends to each other one."""
    spend(M[ends] * M[ends], rule_line)
    link = M[net + NET_ARCS_END]
    M[net + NET_UNEVEN] |= M[ends] > 2
    for start in range(ends + 1, ends + M[ends] + 1):
        M[spot_of(net, M[start]) + SPOT_ROLE] = THROUGH_PLACE
        for end in range(ends + 1, ends + M[ends] + 1):
            if start != end:
                add_arc(net, M[start], M[end], length, link, rule_line)


def arc_between(net: int, start: int, end: int) -> int:
    arc = M[spot_of(net, start) + SPOT_ARC]
    while arc and M[arc + ARC_TO] != end:
        arc = M[arc + ARC_NEXT]
    return arc


def add_step(net: int, start: int, end: int, length: int, rule_line: int) -> None:
    """A step and the step back are one link. A step that stays where it is, or is given again, counts for nothing."""
    spend(4, rule_line)
    if start != end and not arc_between(net, start, end):
        back = arc_between(net, end, start)
        M[net + NET_UNEVEN] += -1 if back else 1
        add_arc(net, start, end, length, back or M[net + NET_ARCS_END], rule_line)


def stop_at_place(net: int, place: int) -> None:
    if M[spot_of(net, place) + SPOT_ROLE]:
        M[spot_of(net, place) + SPOT_ROLE] = STOPPING_PLACE


# ---- The nearest places


def reach_place(net: int, place: int, distance: int, limit: int, rule_line: int) -> None:
    """Notes a way to the place, and keeps those reached in order of distance (Dijkstra's method)."""
    spot = spot_of(net, place)
    if distance > limit or (M[spot + SPOT_REACHED] and M[spot + SPOT_DISTANCE] <= distance):
        return
    reached = net + NET_REACHED
    if M[spot + SPOT_REACHED]:
        spend(M[reached] // 4, rule_line)
        hole = position_of(reached, place)
    else:
        M[reached] += 1
        hole = M[reached]
    M[spot + SPOT_REACHED] = 1
    M[spot + SPOT_DISTANCE] = checked(distance, rule_line)
    while hole > 1 and M[spot_of(net, M[reached + hole - 1]) + SPOT_DISTANCE] > distance:
        M[reached + hole] = M[reached + hole - 1]
        hole -= 1
    M[reached + hole] = place


def follow_arcs(net: int, place: int, limit: int, rule_line: int) -> None:
    spot = spot_of(net, place)
    arc = M[spot + SPOT_ARC]
    while arc:
        reach_place(net, M[arc + ARC_TO], M[spot + SPOT_DISTANCE] + M[arc + ARC_LENGTH], limit, rule_line)
        arc = M[arc + ARC_NEXT]


def list_reached(to: int, net: int, skipped: int) -> None:
    M[to] = M[net + NET_REACHED] - skipped
    for index in range(1, M[to] + 1):
        M[to + index] = M[net + NET_REACHED + skipped + index]


# ---- Groups


def flood_group(net: int, start: int) -> int:
    """Marks the group's places with `start`, and counts them. A stopping place belongs to each group that it ends."""
    queue = net + NET_REACHED
    M[queue + 1] = start
    M[spot_of(net, start) + SPOT_REACHED] = start
    size = 1
    done = 0
    while done < size:
        done += 1
        spot = spot_of(net, M[queue + done])
        arc = M[spot + SPOT_ARC] if M[spot + SPOT_ROLE] == THROUGH_PLACE else 0
        while arc:
            if M[spot_of(net, M[arc + ARC_TO]) + SPOT_REACHED] != start:
                M[spot_of(net, M[arc + ARC_TO]) + SPOT_REACHED] = start
                size += 1
                M[queue + size] = M[arc + ARC_TO]
            arc = M[arc + ARC_NEXT]
    return size


def network_groups(to: int, net: int, rule_line: int) -> None:
    """Every link must run both ways."""
    M[to] = 0
    for place in range(M[net + NET_FIRST], M[net + NET_END]):
        if M[spot_of(net, place) + SPOT_ROLE] == THROUGH_PLACE and not M[spot_of(net, place) + SPOT_REACHED]:
            M[to] += 1
            M[to + M[to]] = flood_group(net, place)
    spend(M[net + NET_END] - M[net + NET_FIRST] + M[to] * M[to] // 8, rule_line)
    for index in range(1, M[to] + 1):
        M[net + NET_REACHED + index] = -M[to + index]
    sort_pass(to, net + NET_REACHED, 1)


# ---- The longest trail


def longest_from(net: int, start: int, most: int, is_to_blame: int, rule_line: int) -> int:
    """Tries every trail from the place, depth first, unless one is as long as `most`."""
    best = 0
    length = 0
    last = 0
    arc = M[spot_of(net, start) + SPOT_ARC]
    while (arc or last) and best < most:
        if arc == 0:
            M[M[last + ARC_LINK] + ARC_USED] = 0
            length -= M[last + ARC_LENGTH]
            arc = M[last + ARC_NEXT]
            last = M[last + ARC_BEFORE]
        elif M[M[arc + ARC_LINK] + ARC_USED]:
            arc = M[arc + ARC_NEXT]
        else:
            if M[FUEL] <= 0 and is_to_blame:
                fault(TOO_MANY_TRAILS, rule_line, 0)
            spend(1, rule_line)
            M[M[arc + ARC_LINK] + ARC_USED] = 1
            M[arc + ARC_BEFORE] = last
            length += M[arc + ARC_LENGTH]
            best = max(best, length)
            last = arc
            spot = spot_of(net, M[arc + ARC_TO])
            M[spot + SPOT_REACHED] = 1
            arc = M[spot + SPOT_ARC] if M[spot + SPOT_ROLE] == THROUGH_PLACE else 0
    return best


def has_odd_links(spot: int) -> int:
    odd = 0
    arc = M[spot + SPOT_ARC]
    while arc:
        odd ^= 1
        arc = M[arc + ARC_NEXT]
    return odd


def total_length(net: int) -> int:
    """Of all the links, or more than any trail if the arcs of a link differ in length."""
    total = 0
    for arc in range(spot_of(net, M[net + NET_END]), M[net + NET_ARCS_END], ARC_WORDS):
        if M[arc + ARC_LENGTH] != M[M[arc + ARC_LINK] + ARC_LENGTH]:
            M[net + NET_UNEVEN] = 1
            return MAX_INT + 1
        total += M[arc + ARC_LENGTH] if M[arc + ARC_LINK] == arc else 0
    return total


def longest_trail(net: int, rule_line: int) -> int:
    """A trail that starts where an even number of links meet can be made longer, unless it is a whole circuit. So the
    places with an odd number are tried first, and the others only where no trail has come.
    """
    most = total_length(net)
    is_to_blame = M[FUEL] > FUEL_TANK // 100  # If it uses up this much work, the fault is in no loop around it.
    best = 0
    spend(M[net + NET_END] - M[net + NET_FIRST], rule_line)
    for circuits in range(2):
        for place in range(M[net + NET_FIRST], M[net + NET_END]):
            spot = spot_of(net, place)
            if M[spot + SPOT_ARC] and best < most:
                is_end = M[net + NET_UNEVEN] or M[spot + SPOT_ROLE] == STOPPING_PLACE or has_odd_links(spot)
                if (is_end and not circuits) or (circuits and not is_end and not M[spot + SPOT_REACHED]):
                    best = max(best, longest_from(net, place, most, is_to_blame, rule_line))
    return checked(best, rule_line)
