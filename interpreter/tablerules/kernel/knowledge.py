"""Keeps track of who knows which component, and of when a look-ahead meets a secret.

For each seat, a component is either known or belongs to a pool: a set of components that the seat can't tell apart.
Seeing a component takes it out of its pool. A shuffle, or a move that the seat can't follow, merges the pools of all
the components in it. So a card that is seen going into a hand stays known until some card leaves that hand unseen.

The `peek` functions are called whenever a rule reads something hidden. They note who could have seen it.
"""

from tablerules.kernel.afterstates import meet_unknown
from tablerules.kernel.intrinsics import M
from tablerules.kernel.journal import pool_of, seat_bit
from tablerules.kernel.memory import (
    ACTIVE,
    CHOOSING,
    CONSULTED,
    DISTURBED,
    EVERYONE,
    FOLLOWING,
    FORESEEING,
    IN_SLOTS,
    LEARNED,
    LOGGING,
    LOOKING_AHEAD,
    LOOKING_SEAT,
    LOOSE,
    NEXT_POOL,
    NONE,
    PLAYERS,
    SEEN,
    SEES,
    SEES_COUNT,
    SEES_TOP,
    SHOWED,
    STACKED,
    STATE,
    TRACKING,
    UNCERTAIN,
    WITNESSES,
    ZONE_INFO,
)
from tablerules.kernel.rules import COMPONENTS, LOCATIONS, ORIGINALS, SAVES, SHOWN_TO
from tablerules.kernel.telling import keep_common_marks


def fact(zone: int, which: int) -> int:
    return M[M[zone + ZONE_INFO] + which]


def is_watching(seat: int) -> bool:
    """In a `together`, the others catch up at its end."""
    return not M[CHOOSING] or seat == M[ACTIVE]


def learn(seat: int, card: int) -> None:
    if M[pool_of(seat, card)] and is_watching(seat):
        M[pool_of(seat, card)] = 0
        M[LEARNED] |= SHOWED


def show_card(card: int, seats: int) -> None:
    if M[LOOKING_AHEAD]:
        peek_where(card, 0)
    if M[TRACKING] and card != NONE:
        for seat in range(M[PLAYERS] + 1):
            if seats >> seat & 1:
                learn(seat, card)


def reveal_card(card: int, seats: int) -> None:
    """As `show_card`, for a `reveal`. Until the card moves, a blind pick remembers who has looked at it."""
    show_card(card, seats)
    if SHOWN_TO and M[TRACKING] and card != NONE:
        M[SHOWN_TO + card] |= seats


def reveal_cards(cards: int, seats: int) -> None:
    for index in range(1, M[cards] + 1):
        reveal_card(M[cards + index], seats)


def forget_showing(card: int) -> None:
    if SHOWN_TO:
        M[SHOWN_TO + card] = 0


def show_variable(address: int, seats: int) -> None:
    meet_unknown(M[address + SEEN] | ~seats)
    M[address + SEEN] |= seats
    M[LEARNED] |= not M[LOOKING_AHEAD]


def mix_up(cards: int, seat: int) -> None:
    """The seat loses track of which of these components is which: their pools become one."""
    if not is_watching(seat):
        return
    keep_common_marks(cards, seat)
    pool = M[pool_of(seat, M[cards + 1])] if M[cards] else 0  # To keep one pool's number saves renaming its members.
    if pool == 0:
        M[NEXT_POOL] += 1
        pool = M[NEXT_POOL]
    for index in range(1, M[cards] + 1):
        old = M[pool_of(seat, M[cards + index])]
        M[pool_of(seat, M[cards + index])] = pool
        if old != 0 and old != pool:
            for card in range(1, COMPONENTS + 1):
                if M[pool_of(seat, card)] == old:
                    M[pool_of(seat, card)] = pool


def mix_up_zone(zone: int, seat: int) -> None:
    """A lone component stays known, if the seat can see that it is alone."""
    if M[zone] > 1 or not fact(zone, SEES_COUNT) >> seat & 1:
        mix_up(zone, seat)


def hide_all(zone: int) -> None:
    """As the game starts, a hidden zone is one pool."""
    for seat in range(M[PLAYERS] + 1):
        if not fact(zone, SEES) >> seat & 1:
            M[NEXT_POOL] += 1
            for index in range(1, M[zone] + 1):
                M[pool_of(seat, M[zone + index])] = M[NEXT_POOL]
    show_top(zone)


def show_top(zone: int) -> None:
    if M[zone]:
        for seat in range(M[PLAYERS] + 1):
            if (fact(zone, SEES_TOP) | fact(zone, SEES)) >> seat & 1:
                learn(seat, M[zone + M[zone]])


def learn_in_sight(zone: int) -> None:
    for index in range(1, M[zone] + 1):
        show_card(M[zone + index], fact(zone, SEES))
    show_top(zone)


def seek(card: int) -> None:
    """A component is about to be taken from a pile for what it is. Those who didn't know it can't tell from where."""
    zone = M[LOCATIONS + card]
    for seat in range(M[PLAYERS] + 1 if zone and M[TRACKING] and fact(zone, FOLLOWING) == STACKED else 0):
        if M[pool_of(seat, card)]:
            mix_up_zone(zone, seat)


def watch_leave(card: int, source: int, target: int, at_random: int) -> None:
    """A component is about to be picked out of its zone, by chance or by someone who may see more than others do."""
    forget_showing(card)
    if not (at_random or fact(source, FOLLOWING) == LOOSE):
        return
    for seat in range(M[PLAYERS] + 1):
        if fact(source, SEES) >> seat & 1 or not is_watching(seat):
            continue
        if not fact(target, SEES) >> seat & 1:
            mix_up_zone(source, seat)
        elif fact(source, FOLLOWING) != IN_SLOTS:
            keep_common_marks(source, seat)
            if M[pool_of(seat, card)]:
                mistake_for_twin(card, source, seat)


def mistake_for_twin(card: int, source: int, seat: int) -> None:
    """If a copy was known to be there, nobody can say that this is not that one."""
    for index in range(1, M[source] + 1):
        twin = M[source + index]
        if M[ORIGINALS + twin] == M[ORIGINALS + card] and M[pool_of(seat, twin)] == 0:
            M[pool_of(seat, twin)] = M[pool_of(seat, card)]
            return


def watch_arrive(card: int, source: int, target: int) -> None:
    forget_showing(card)
    for seat in range(M[PLAYERS] + 1):
        if fact(target, SEES) >> seat & 1:
            learn(seat, card)
    show_top(target)
    if source:
        show_top(source)


def meet_chance() -> None:
    if M[LOOKING_AHEAD]:
        M[UNCERTAIN] = 1


def peek(seats: int) -> None:
    """A rule reads something that only these seats may see."""
    if seats != EVERYONE:
        meet_unknown(seats)
        M[CONSULTED] = 1
        M[WITNESSES] &= seats
        if M[LOOKING_AHEAD] and not seats & (seat_bit(M[LOOKING_SEAT]) or 1):
            M[UNCERTAIN] = 1


def follower(card: int) -> int:
    """The looking seat, as a set, if it saw the component before the look-ahead moved it."""
    zone = M[SAVES - STATE + LOCATIONS + card] if M[LOOKING_AHEAD] else 0
    if zone == 0:
        return 0
    was_top = M[SAVES - STATE + zone + M[SAVES - STATE + zone]] == card
    return (fact(zone, SEES) | fact(zone, SEES_TOP) * was_top) & seat_bit(M[LOOKING_SEAT])


def followers(zone: int, count: int) -> int:
    """The same, if it saw each of so many from the top of the zone."""
    seats = fact(zone, SEES_COUNT) if M[LOOKING_AHEAD] and M[zone] else 0
    for address in range(zone + M[zone] - count + 1, zone + M[zone] + 1 if seats else 0):
        seats &= follower(M[address])
    return seats


def peek_contents(zone: int) -> None:
    seats = fact(zone, SEES)
    if seats != EVERYONE:
        peek(seats | followers(zone, M[zone]) if M[LOOKING_AHEAD] and not is_in_sight(zone) else seats)


def is_in_sight(zone: int) -> bool:
    """Whether the looking seat sees all that the zone holds, and so has no need to follow components into it."""
    return fact(zone, SEES) & seat_bit(M[LOOKING_SEAT]) != 0


def top_seers(zone: int) -> int:
    return fact(zone, SEES) if zone == M[DISTURBED] else fact(zone, SEES) | fact(zone, SEES_TOP)


def peek_top(zone: int) -> None:
    peek(top_seers(zone) | followers(zone, 1))


def peek_card(card: int, knowing: int) -> None:
    """`knowing`: the seats that know which component this is, wherever it lies."""
    if M[LOOKING_AHEAD] | M[LOGGING] | M[FORESEEING] or not M[CONSULTED]:  # else there is nothing more to find out
        peek_where(card, knowing)


def peek_where(card: int, knowing: int) -> None:
    zone = 0 if card == NONE else M[LOCATIONS + card]
    if zone and fact(zone, SEES) != EVERYONE:
        seats = (top_seers(zone) if M[zone + M[zone]] == card else fact(zone, SEES)) | knowing
        peek(seats if is_in_sight(zone) else seats | follower(card))


def peek_cards(cards: int, knowing: int) -> None:
    for index in range(1, M[cards] + 1):
        peek_card(M[cards + index], knowing)


def peek_taken(card: int, zone: int) -> None:
    """In a look-ahead: taking a visible top gives nothing away yet, but what lies under it is still hidden."""
    peek_card(card, 0)
    if not fact(zone, SEES) & (seat_bit(M[LOOKING_SEAT]) or 1):
        if M[DISTURBED] and M[DISTURBED] != zone:
            M[UNCERTAIN] = 1
        M[DISTURBED] = zone
