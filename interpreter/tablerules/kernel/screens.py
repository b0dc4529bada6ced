"""Resources behind a screen: moving them unseen, taking them at random, and what each seat reckons the others have."""

from tablerules.kernel.amounts import kinds_in, transfer
from tablerules.kernel.chance import below, next_bits, scripted_roll
from tablerules.kernel.faults import spend
from tablerules.kernel.intrinsics import M, copy_words, fill_words
from tablerules.kernel.journal import A_PLACE, ROLLED, TRANSFERRED, listeners, note, note_amount
from tablerules.kernel.knowledge import meet_chance
from tablerules.kernel.memory import LOGGING, LOOKING_AHEAD, MAX_INT, NEXT_ROLL, PLAYERS, ROLLS_END, THINKING
from tablerules.kernel.rules import HOLDINGS, MAX_SEATS, MOVED, RECKONED, RESOURCES, SCREENED


def holdings_of(seat: int) -> int:
    return HOLDINGS + (seat - 1) * (RESOURCES + 1)


def reckoning(seat: int, of: int) -> int:
    """Plus a resource: how many the other has, going by the gains and payments that the seat has seen."""
    return RECKONED + ((seat - 1) * MAX_SEATS + of - 1) * RESOURCES - 1


def reckon(owner: int, sign: int, seats: int) -> None:
    """These seats have seen the owner gain the amount just moved, or with a sign of -1 lose it."""
    for seat in range(1, 0 if M[LOOKING_AHEAD] | M[THINKING] else M[PLAYERS] + 1):
        for resource in range(1, RESOURCES + 1 if seats >> seat & 1 else 0):
            address = reckoning(seat, owner) + resource
            M[address] = min(max(M[address] + sign * M[MOVED + resource], 0), MAX_INT)


def look_behind(owner: int, resource: int, seats: int) -> None:
    """The seats are shown what the owner has of a resource, or with 0 of all."""
    for seat in range(1, 0 if M[LOOKING_AHEAD] | M[THINKING] else M[PLAYERS] + 1):
        if seats >> seat & 1:
            first = resource or 1
            copy_words(reckoning(seat, owner) + first, holdings_of(owner) + first, 1 if resource else RESOURCES)


def guess_screens() -> None:
    """For a sample."""
    for owner in range(1, M[PLAYERS] + 1):
        for resource in range(1, RESOURCES + 1):
            if owner != M[THINKING] and M[SCREENED + resource]:
                M[holdings_of(owner) + resource] = M[reckoning(M[THINKING], owner) + resource]


def transfer_unseen(source: int, target: int, amount: int, paying: int, parties: int, rule_line: int) -> None:
    """Others are told that it takes place, even if nothing is moved."""
    logging = M[LOGGING]
    M[LOGGING] = 0
    transfer(source, target, amount, paying, 0, rule_line)
    M[LOGGING] = logging
    if logging:
        note(TRANSFERRED, paying, listeners() | parties)
        note(A_PLACE, source, listeners() | parties)
        note(A_PLACE, target, listeners() | parties)
        note_amount(MOVED, parties)


def take_at_random(to: int, heap: int, count: int, stream: int, counter: int, tag: int, rule_line: int) -> None:
    """Writes so many of the heap's pieces as an amount; after it there is room for another, and for a list of kinds."""
    left = to + RESOURCES + 1
    copy_words(left, heap, RESOURCES + 1)
    M[to] = 1
    fill_words(to + 1, 0, RESOURCES)
    meet_chance()
    pieces = 0
    for resource in range(1, RESOURCES + 1):
        pieces += M[left + resource]
    count = max(min(count, pieces), 0)
    spend(count * RESOURCES, rule_line)
    for taken in range(count):
        if M[NEXT_ROLL] < M[ROLLS_END] and not M[LOOKING_AHEAD]:
            kinds_in(left + RESOURCES + 1, left)
            resource = scripted_roll(left + RESOURCES + 1, tag, rule_line)
        else:
            resource = piece_at(left, below(next_bits(stream, counter), min(pieces - taken, MAX_INT)))
        M[left + resource] -= 1
        M[to + resource] += 1
        if M[LOGGING]:  # for the record only
            note(ROLLED, 0, 0)
            note(tag, resource, 0)


def piece_at(heap: int, place: int) -> int:
    resource = 1
    while place >= M[heap + resource]:
        place -= M[heap + resource]
        resource += 1
    return resource
