"""Who may be told which components a rule has hold of. compiler/lowering/readers.py says which of these applies."""

from tablerules.kernel.intrinsics import M
from tablerules.kernel.journal import A_COMPONENT, A_LIST, knowers, knowers_of_each, note, note_value
from tablerules.kernel.knowledge import fact, top_seers
from tablerules.kernel.memory import EVERYONE, NONE, SEES, SEES_COUNT, SHOWN, TRACKING, WITNESSES
from tablerules.kernel.rules import LOCATIONS


def seers(card: int) -> int:
    zone = 0 if card == NONE or card == M[SHOWN] else M[LOCATIONS + card]
    if zone == 0:
        return EVERYONE
    return top_seers(zone) if M[zone + M[zone]] == card else fact(zone, SEES)


def witness_card(card: int, sure: int, following: int) -> None:
    """A value reads the component. `sure` know it; `following` know where it came from, and so know it if they did."""
    M[WITNESSES] &= sure | (knowers(card) & (following | seers(card)) if M[TRACKING] else 0)


def witness_cards(cards: int, sure: int, following: int) -> None:
    for index in range(1, M[cards] + 1):
        witness_card(M[cards + index], sure, following)


def knowers_of_all(zone: int) -> int:
    """Those who can't see into the zone, but know all that it holds."""
    return fact(zone, SEES_COUNT) & knowers_of_each(zone) if M[TRACKING] else 0


def note_pick(card: int, following: int) -> None:
    note_value(A_COMPONENT, card, following | seers(card))


def note_picks(cards: int, following: int) -> None:
    note(A_LIST, M[cards], EVERYONE)
    for index in range(1, M[cards] + 1):
        note_pick(M[cards + index], following)


def note_names(cards: int, readers: int) -> None:
    note(A_LIST, M[cards], readers)
    for index in range(1, M[cards] + 1):
        note(A_COMPONENT, M[cards + index], readers)
