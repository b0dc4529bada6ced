"""Amounts and costs. A cost lists every way to meet it; a "way" here is the address just before one's counts.

An `any n of` with too many ways to list makes a cost *open*. Its length is then negative, and its last row is not a way
but the *mix*, which has n for each resource that will do. The way before that is met only with those n on top.
"""

from tablerules.kernel.faults import OVERFLOW, TOO_MANY_MIXES, TOO_MANY_WAYS, checked, spend
from tablerules.kernel.intrinsics import (
    M,
    add_words,
    copy_words,
    fault,
    fill_words,
    least_words,
    subtract_words,
    words_cover,
)
from tablerules.kernel.journal import A_PLACE, TRANSFERRED, note, note_amount
from tablerules.kernel.lists import push, same_words
from tablerules.kernel.memory import LOGGING, MAX_INT
from tablerules.kernel.rules import LIMITED, MOVED, MOVED_LIMITED, NO_AMOUNT, RESOURCES, SUPPLY


def way_at(cost: int, index: int) -> int:
    """Counting from 0."""
    return cost + index * RESOURCES


def amount_of(to: int, count: int, resource: int) -> None:
    clear_amount(to)
    M[to + resource] = max(count, 0)


def clear_amount(to: int) -> None:
    M[to] = 1
    fill_words(to + 1, 0, RESOURCES)


def copy_way(to: int, way: int) -> None:
    M[to] = 1
    copy_words(to + 1, way + 1, RESOURCES)


def copy_cost(to: int, cost: int, capacity: int, rule_line: int) -> None:
    if abs(M[cost]) > capacity:
        fault(TOO_MANY_WAYS, rule_line, capacity)
    if M[cost] == 1:
        copy_way(to, cost)
    else:
        copy_words(to, cost, abs(M[cost]) * RESOURCES + 1)


def way_covers(have: int, way: int) -> bool:
    return words_cover(have + 1, way + 1, RESOURCES)


def ways_in(cost: int) -> int:
    return M[cost] if M[cost] >= 0 else -M[cost] - 1


def mix_size(cost: int) -> int:
    size = 0
    for resource in range(1, RESOURCES + 1 if M[cost] < 0 else 0):
        size = max(size, M[way_at(cost, ways_in(cost)) + resource])
    return size


def covers(have: int, cost: int) -> bool:
    index = 0
    while index < ways_in(cost) and not way_covers(have, way_at(cost, index)):
        index += 1
    return covers_mix(have, cost) if M[cost] < 0 and index == ways_in(cost) - 1 else index < ways_in(cost)


def covers_mix(have: int, cost: int) -> bool:
    mix = way_at(cost, ways_in(cost))
    spare = 0
    for resource in range(1, RESOURCES + 1):
        spare += min(M[have + resource] - M[mix - RESOURCES + resource], M[mix + resource])
    return spare >= mix_size(cost)


def same_amount(left: int, right: int) -> bool:
    return M[left] == M[right] and same_words(left + 1, right + 1, abs(M[left]) * RESOURCES)


def least_part(cost: int, resource: int) -> int:
    least = MAX_INT if M[cost] else 0
    for index in range(ways_in(cost)):
        least = min(least, M[way_at(cost, index) + resource])
    return least


def way_count(way: int) -> int:
    count = 0
    for resource in range(1, RESOURCES + 1):
        count += M[way + resource]
    return count


def least_count(cost: int, rule_line: int) -> int:
    least = 0
    for index in range(ways_in(cost)):
        count = way_count(way_at(cost, index)) + (mix_size(cost) if index == -M[cost] - 2 else 0)
        least = count if index == 0 else min(least, count)
    return checked(least, rule_line)


def kinds_in(to: int, cost: int) -> None:
    M[to] = 0
    for resource in range(1, RESOURCES + 1):
        for index in range(abs(M[cost])):
            if M[way_at(cost, index) + resource]:
                push(to, resource, RESOURCES, 0)
                break


def keep_way(to: int, capacity: int, rule_line: int) -> None:
    """Takes in the way just past the last, unless it is there already. `to` has room for one more than its capacity."""
    ways = M[to]
    spend(ways, rule_line)
    for index in range(ways):
        if way_covers(way_at(to, index), way_at(to, ways)) and way_covers(way_at(to, ways), way_at(to, index)):
            return
    if ways >= capacity:
        fault(TOO_MANY_WAYS, rule_line, capacity)
    M[to] = ways + 1


def add_ways(to: int, left: int, right: int, rule_line: int) -> None:
    if add_words(to + 1, left + 1, right + 1, RESOURCES):
        fault(OVERFLOW, rule_line, 0)


def subtract_ways(to: int, left: int, right: int) -> None:
    subtract_words(to + 1, left + 1, right + 1, RESOURCES)


def is_nothing(cost: int) -> bool:
    return M[cost] == 1 and way_covers(NO_AMOUNT, cost)


def cost_plus(to: int, left: int, right: int, capacity: int, rule_line: int) -> None:
    if M[left] < 0 or M[right] < 0:
        add_to_open(to, left if M[left] < 0 else right, right if M[left] < 0 else left, capacity, rule_line)
        return
    M[to] = 0
    for first in range(M[left]):
        for second in range(M[right]):
            add_ways(way_at(to, M[to]), way_at(left, first), way_at(right, second), rule_line)
            if (M[left] == 1 or M[right] == 1) and M[to] < capacity:  # No two sums can be the same.
                M[to] += 1
            else:
                keep_way(to, capacity, rule_line)


def saves_more(price: int, discount: int, than: int) -> bool:
    """Whether the discount takes at least as much of everything off the price, and more of something."""
    more = False
    for resource in range(1, RESOURCES + 1):
        cut = min(M[price + resource], M[discount + resource]) - min(M[price + resource], M[than + resource])
        if cut < 0:
            return False
        if cut > 0:
            more = True
    return more


def cost_minus(to: int, left: int, right: int, capacity: int, rule_line: int) -> None:
    """A choice of discounts is used as well as it can be."""
    if is_nothing(right):
        copy_cost(to, left, capacity, rule_line)
    elif M[left] < 0 or M[right] < 0:
        discount_open(to, left, right, capacity, rule_line)
    else:
        use_discounts(to, left, right, capacity, rule_line)


def use_discounts(to: int, left: int, right: int, capacity: int, rule_line: int) -> None:
    M[to] = 0
    spend(M[left] * M[right] * M[right], rule_line)
    for first in range(M[left]):
        price = way_at(left, first)
        for second in range(M[right]):
            other = 0
            discount = way_at(right, second)
            while other < M[right] and (other == second or not saves_more(price, way_at(right, other), discount)):
                other += 1
            if other == M[right]:
                subtract_ways(way_at(to, M[to]), price, discount)
                keep_way(to, capacity, rule_line)


def cost_or(to: int, left: int, right: int, capacity: int, rule_line: int) -> None:
    if M[left] < 0 or M[right] < 0:
        or_open(to, left if M[left] < 0 else right, right if M[left] < 0 else left, capacity, rule_line)
        return
    copy_cost(to, left, capacity, rule_line)
    for index in range(M[right]):
        copy_words(way_at(to, M[to]) + 1, way_at(right, index) + 1, RESOURCES)
        keep_way(to, capacity, rule_line)


def cost_times(to: int, times: int, cost: int, rule_line: int) -> None:
    if M[cost] < 0:
        fault(TOO_MANY_MIXES, rule_line, 0)
    M[to] = 0
    for index in range(M[cost]):
        way = way_at(to, M[to])
        for resource in range(1, RESOURCES + 1):
            M[way + resource] = checked(max(times, 0) * M[way_at(cost, index) + resource], rule_line)
        keep_way(to, M[cost], rule_line)


def any_of(to: int, count: int, kinds: int, capacity: int, rule_line: int) -> None:
    """Every mix of `count` from the kinds, none of which is listed twice."""
    last = M[kinds]
    clear_amount(to)
    if count <= 0:
        return
    if last == 0:
        M[to] = 0
        return
    M[to + M[kinds + 1]] = count
    way = to
    while M[way + M[kinds + last]] < count:
        if M[to] >= capacity:
            open_mix(to, count, kinds)
            return
        copy_words(way + RESOURCES + 1, way + 1, RESOURCES)
        way += RESOURCES
        M[to] += 1
        # The next mix: one moves a kind further along, and all that are at the end come back to join it.
        at_end = M[way + M[kinds + last]]
        M[way + M[kinds + last]] = 0
        mover = last - 1
        while M[way + M[kinds + mover]] == 0:
            mover -= 1
        M[way + M[kinds + mover]] -= 1
        M[way + M[kinds + mover + 1]] = at_end + 1


def open_mix(to: int, count: int, kinds: int) -> None:
    fill_words(to + 1, 0, 2 * RESOURCES)
    M[to] = -2
    for index in range(1, M[kinds] + 1):
        M[way_at(to, 1) + M[kinds + index]] = count


def copy_open(to: int, cost: int, plain: int, capacity: int, rule_line: int) -> None:
    """Starts to combine an open cost with a plain amount. Nothing else can be added to one, or taken off it."""
    if M[plain] != 1:
        fault(TOO_MANY_MIXES, rule_line, 0)
    copy_cost(to, cost, capacity, rule_line)


def add_to_open(to: int, cost: int, amount: int, capacity: int, rule_line: int) -> None:
    copy_open(to, cost, amount, capacity, rule_line)
    for index in range(ways_in(to)):
        add_ways(way_at(to, index), way_at(to, index), amount, rule_line)


def discount_open(to: int, cost: int, discount: int, capacity: int, rule_line: int) -> None:
    """What the way before the mix leaves of the discount comes off the mix."""
    copy_open(to, cost, discount, capacity, rule_line)
    mix = way_at(to, ways_in(to))
    size = mix_size(to)
    for resource in range(1, RESOURCES + 1):
        if M[mix + resource]:
            size = max(size - max(M[discount + resource] - M[mix - RESOURCES + resource], 0), 0)
    for resource in range(1, RESOURCES + 1):
        M[mix + resource] = min(M[mix + resource], size)
    for index in range(ways_in(to)):
        subtract_ways(way_at(to, index), way_at(to, index), discount)
    if size == 0:
        M[to] = ways_in(to)


def or_open(to: int, cost: int, listed: int, capacity: int, rule_line: int) -> None:
    if M[listed] < 0 or M[listed] - M[cost] > capacity:
        fault(TOO_MANY_MIXES, rule_line, 0)
    M[to] = M[cost] - M[listed]
    copy_words(to + 1, listed + 1, M[listed] * RESOURCES)
    copy_words(way_at(to, M[listed]) + 1, cost + 1, -M[cost] * RESOURCES)


def transfer(source: int, target: int, amount: int, paying: int, readers: int, rule_line: int) -> None:
    """Moves as much of the amount as the source has."""
    M[MOVED] = 1
    least_words(MOVED + 1, amount + 1, source + 1, RESOURCES)
    if source == SUPPLY or target == SUPPLY:
        least_words(MOVED_LIMITED + 1, MOVED + 1, LIMITED + 1, RESOURCES)
    subtract_ways(source, source, MOVED_LIMITED if source == SUPPLY else MOVED)
    add_ways(target, target, MOVED_LIMITED if target == SUPPLY else MOVED, rule_line)
    if M[LOGGING] and not is_nothing(MOVED):
        note(TRANSFERRED, paying, readers)
        note(A_PLACE, source, readers)
        note(A_PLACE, target, readers)
        note_amount(MOVED, readers)


def adjust_supply(holdings: int, sign: int) -> None:
    """For scenarios, which set holdings outright: counts them into the supply, or out of it."""
    for resource in range(1, RESOURCES + 1):
        if M[LIMITED + resource]:
            M[SUPPLY + resource] = min(max(M[SUPPLY + resource] + sign * M[holdings + resource], 0), MAX_INT)
