"""For a sample: finds a card for each slot that the seat has been told something of (kernel/telling.py).

Each slot takes any free card that fits. If none is free, it takes another slot's, which then looks again. That always
ends well, since the real game is one answer. A slot goes by the real component in it, but is never judged by that.
"""

from typing import Final

from tablerules.kernel.bots.arena import BY_CARD, KNOWN, MEMBERS, POOL_SIZE, POOL_START, UNDEALT, UNDEALT_SIZE, lucky
from tablerules.kernel.intrinsics import M, copy_words, fill_words
from tablerules.kernel.memory import PLAYERS, STATE, THINKING
from tablerules.kernel.rules import CASTING, COMPONENTS, HIDDEN_ZONES, TOLD_WORDS
from tablerules.kernel.telling import is_marked, may_be, ruled_out

# Each has a word for every component.
FILLED_BY: Final = CASTING  # by slot: its card, or 0
FILLS: Final = FILLED_BY + BY_CARD  # by card: its slot, or 0
TRIED_FOR: Final = FILLS + BY_CARD  # by card: the slot whose search last asked for it


def fill_told_slots() -> None:
    """Also takes the cards that it uses out of those that are still to be dealt."""
    fill_words(FILLED_BY, 0, 3 * BY_CARD)
    for entry in range(HIDDEN_ZONES + 1, HIDDEN_ZONES + M[HIDDEN_ZONES], 3):
        for place in range(M[entry] + 1, M[entry] + M[M[entry]] + 1):
            if M[POOL_START + M[place]] and is_marked(M[THINKING], M[place]):
                fill_slot(M[place], M[place])
    for card in range(1, COMPONENTS + 1):
        if M[FILLS + card]:
            withhold(card, M[POOL_START + card])
        if M[POOL_START + card]:
            fill_words(ruled_out(M[THINKING], card), 0, TOLD_WORDS)
            fill_words(ruled_out(0, card), 0, TOLD_WORDS)


def fill_slot(slot: int, search: int) -> bool:
    first = MEMBERS + M[POOL_START + slot]
    past = first + M[POOL_SIZE + M[POOL_START + slot]]
    found = 0
    free = 0
    for member in range(first, past):
        if not M[FILLS + M[member]] and may_be(M[THINKING], slot, M[member]):
            free += 1
            if lucky(free) == 0:
                found = M[member]
    while not found and first < past:
        card = M[first]
        first += 1
        if M[TRIED_FOR + card] != search and may_be(M[THINKING], slot, card):
            M[TRIED_FOR + card] = search
            if fill_slot(M[FILLS + card], search):
                found = card
    if found:
        M[FILLED_BY + slot] = found
        M[FILLS + found] = slot
    return found != 0


def withhold(card: int, start: int) -> None:
    place = UNDEALT + start
    while M[place] != card:
        place += 1
    M[UNDEALT_SIZE + start] -= 1
    M[place] = M[UNDEALT + start + M[UNDEALT_SIZE + start]]


def pass_marks(slot: int, card: int) -> None:
    copy_words(ruled_out(M[THINKING], card), KNOWN - STATE + ruled_out(M[THINKING], slot), TOLD_WORDS)
    copy_words(ruled_out(0, card), KNOWN - STATE + ruled_out(0, slot), TOLD_WORDS)


def share_open_marks() -> None:
    """Of what the others have been told, the seat knows only what was said openly."""
    for seat in range(1, M[PLAYERS] + 1):
        if seat != M[THINKING]:
            copy_words(ruled_out(seat, 1), ruled_out(0, 1), COMPONENTS * TOLD_WORDS)
