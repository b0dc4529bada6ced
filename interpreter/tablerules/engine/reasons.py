"""Explains to a player why an option is refused, and why a game ended as it did.

The ruleset's `display` may have words for a condition, and those are used first. For a cost that can't be paid, the
reason is worked out: it names the least that the player lacks.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from tablerules.engine.concerns import picks_so_far
from tablerules.engine.displaying import UNSEEN, Displayer, Withheld
from tablerules.engine.game import Game
from tablerules.engine.inspection import Payment, Refusal, refusals, subjects
from tablerules.engine.journal import listing
from tablerules.kernel import memory
from tablerules.language.types import AMOUNT
from tablerules.language.words import cost_words

_MOST_WAYS = 3


def refusals_in_words(game: Game, displayer: Displayer) -> list[Refusal]:
    """Why each option is refused, leaving out those for which the ruleset gives an empty reason.

    The displayer must be that of the seat that is deciding.
    """
    refused = refusals(game)
    worded = [replace(one, reason=reason) for one in refused if (reason := _reason(displayer, one))]
    return worded + _left_out(game, displayer, refused)


def _left_out(game: Game, displayer: Displayer, refused: list[Refusal]) -> list[Refusal]:
    """The components that lie beside those on offer and are not in the `from`, if the ruleset has words for that."""
    program, ruleset = displayer.program, displayer.ruleset
    places = [program.wordings[block].position for block, _ in game._listed()] if game.player else []
    given = next((ruleset.display.left_out[at] for at in places if at in ruleset.display.left_out), None)
    if given is None or not (reason := displayer.text(given[1], displayer.seat)):
        return []
    offered = [card for card in subjects(game) if card]
    settled = [*offered, *(one.subject for one in refused), *(one.item for one in picks_so_far(game, displayer))]
    seen = {ruleset.item(card).label for card in settled if card}
    zones = {displayer.memory[program.constants["LOCATIONS"] + card] for card in offered} & program.places.keys()
    beside = [ruleset.item(card) for zone in zones for card in displayer.items(zone) if displayer.knows(card)]
    items = {item.label: item for item in sorted(beside, key=lambda item: item.number) if item.label not in seen}
    return [Refusal(item.name, label, reason, given[0], item.number) for label, item in items.items()]


def _reason(displayer: Displayer, refusal: Refusal) -> str:
    display = displayer.ruleset.display
    given = display.reasons.get(refusal.reason, display.shortages.get(refusal.position))
    if refusal.unpaid and given != ():
        with suppress(Withheld):
            function, item, rule_line = refusal.unpaid
            payment = Payment(_holdings(displayer), displayer.run(function, AMOUNT, item, rule_line))
            return f"you lack {_shortfall(displayer, [payment])}"
    if refusal.payments and given is None:
        with suppress(Withheld):
            return f"you lack {_shortfall(displayer, refusal.payments)}"
    return refusal.reason if given is None else displayer.text(given, displayer.seat)


def _holdings(displayer: Displayer) -> list[int]:
    ruleset, places = displayer.ruleset, displayer.program.places.values()
    start = 1 + next(one.address for one in places if one.store is ruleset.stores[0] and one.seat == displayer.seat)
    return displayer.memory[start : start + len(ruleset.resources)]


def _lacks(displayer: Displayer, payment: Payment) -> Iterator[tuple[str, int]]:
    """For each way to pay: what is missing, in words and in pieces."""
    have, ways = payment.held, displayer.ways(payment.cost[1:])
    mix = ways.pop() if payment.cost[0] < 0 else ()
    for number, way in enumerate(ways, 1):
        short = tuple(max(due - held, 0) for due, held in zip(way, have, strict=True))
        more = 0
        if mix and number == len(ways):
            more = max(max(mix) - sum(max(held - due, 0) for due, held, n in zip(way, have, mix, strict=True) if n), 0)
        rows = [short, tuple(more * bool(n) for n in mix)] if more else [short]
        yield cost_words(displayer.ruleset, rows, is_open=bool(more)), sum(short) + more


def _shortfall(displayer: Displayer, payments: Iterable[Payment]) -> str:
    """The least that the player would need to be able to pay in one of these ways."""
    lacking = dict(lack for payment in payments for lack in _lacks(displayer, payment))
    if not lacking:
        raise Withheld
    least = [words for words, count in lacking.items() if count == min(lacking.values())]
    return " or ".join(least[:_MOST_WAYS]) + (", or the like" if len(least) > _MOST_WAYS else "")


def why_it_ended(game: Game, displayer: Displayer) -> list[str]:
    """What the totals do not show: who is out, and which of `rank_by` set the winners above the next best."""
    result, display, constants = game.result, displayer.ruleset.display, displayer.program.constants
    if result is None:
        return []
    with game._host.holding(game._state) as host:
        host.call("score_game")
        size = constants["SCORE_WORDS"]
        rows = {seat: host.read(constants["SCORES"] + (seat - 1) * size, size) for seat in result.scores}
    out_if, *ranks = display.judging

    def said(written: str, seat: int) -> str | None:
        words = displayer.text(display.reasons[written], seat) if written in display.reasons else None
        return None if words is None or UNSEEN in words else words

    outs: dict[str, list[str]] = {}
    for seat, row in rows.items():
        if row[memory.SCORE_OUT] and seat not in result.winners and (reason := said(out_if, seat)) != "":
            outs.setdefault(reason or f"`{out_if}` holds", []).append(str(seat))
    lines = [
        f"{'Seats' if seats[1:] else 'Seat'} {listing(seats)} {'are' if seats[1:] else 'is'} out: {reason}."
        for reason, seats in outs.items()
    ]
    keys = {seat: row[memory.SCORE_KEYS :][: len(ranks)] for seat, row in rows.items() if not row[memory.SCORE_OUT]}
    sides = [[seat for seat in keys if (seat in result.winners) == won] for won in (True, False)]
    if not all(sides) or not ranks:
        return lines
    best, second = (max(seats, key=keys.__getitem__) for seats in sides)
    index = next(n for n in range(len(ranks)) if keys[best][n] != keys[second][n])
    ahead, behind = (said(ranks[index], seat) for seat in (best, second))
    opening = "The tie is broken" if index else "It is decided"
    if ahead and ahead == behind:
        lines.append(f"{opening} by {ahead}.")
    elif ahead and behind:
        lines.append(f"{opening} by Seat {best}'s {ahead} against Seat {second}'s {behind}.")
    elif ranks[index] == "-total":
        lines.append(f"{opening} by the lowest total.")
    elif ranks[index] != "total" and ahead != "":
        lines.append(f"{opening} by `{ranks[index]}`, which is higher for Seat {best} than for Seat {second}.")
    return lines
