"""Blind picks: choosing among the cards of a hand that the chooser can't see.

At a table the hand would be mixed first, so that nobody can aim for a card that they saw go into it. Here the options
are put in a random order instead, and the players lose track of which card is which. The hand itself keeps its order.
A player who has been shown every card in the hand is taken to be looking at it, and so keeps track. Piles and zones
with `slots` are not mixed, since their places are there for all to follow.
"""

from tablerules.kernel.chance import below, game_seed, mix_in
from tablerules.kernel.intrinsics import M
from tablerules.kernel.journal import seat_bit
from tablerules.kernel.knowledge import fact, mix_up_zone, show_top
from tablerules.kernel.memory import (
    DECISIONS,
    FOLLOWING,
    LOOKING_AHEAD,
    LOOSE,
    NONE,
    PLAYERS,
    REVISION_1,
    SEES,
    STREAM,
    THINKING,
    TRACKING,
)
from tablerules.kernel.rules import LOCATIONS, SHOWN_TO


def hand_of(card: int) -> int:
    """The zone in which the card lies, if that is mixed for a blind pick; or else 0."""
    zone = 0 if card == NONE or M[REVISION_1] else M[LOCATIONS + card]
    return zone if zone and fact(zone, FOLLOWING) == LOOSE else 0


def mix_options(start: int, end: int, seat: int) -> None:
    """Shuffles each run of options that lie in one unseen hand, by the method of Fisher and Yates.

    It uses no stream's counter, so listing a pick that is not taken leaves all later chance alone.
    """
    moment = mix_in(game_seed(), 0 if M[THINKING] else M[DECISIONS])  # A bot may not know how many there have been.
    run = start
    for option in range(start, start if M[LOOKING_AHEAD] else end, 2):
        card = M[option + 1]
        zone = hand_of(card)
        if zone != hand_of(M[run + 1]):
            run = option
        if zone and not fact(zone, SEES) & seat_bit(seat):
            earlier = (option - run) >> 1
            other = run + 2 * below(mix_in(mix_in(moment, fact(zone, STREAM)), earlier), earlier + 1)
            M[option + 1] = M[other + 1]
            M[other + 1] = card
            if option == run:
                lose_places(card, seat_bit(seat))


def lose_places(card: int, seats: int) -> None:
    """These seats can no longer tell the cards of this one's hand apart, unless they see it or have been shown it."""
    zone = hand_of(card) if M[TRACKING] and not M[LOOKING_AHEAD] else 0
    if zone:
        looking = -1
        for index in range(1, M[zone] + 1):
            looking &= M[SHOWN_TO + M[zone + index]]
        for seat in range(M[PLAYERS] + 1):
            if (seats & ~(looking | fact(zone, SEES))) >> seat & 1:
                mix_up_zone(zone, seat)
        show_top(zone)
