"""Lowers the mixing of a hand for a blind pick (kernel/blind_picks.py)."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tablerules.compiler.lowering.writer import Writer
from tablerules.language import ir


@contextmanager
def mixed(w: Writer, offer: ir.Offer, end: str, player: str) -> Iterator[None]:
    """Around the code that adds the offer's options to the list that ends at `end`."""
    start = w.variable(end) if offer in w.layout.checked.findings.blind else None
    yield
    if start is not None:
        w.emit(f"mix_options({start}, {end}, {player})")


def taken(w: Writer, offer: ir.Offer, item: str) -> None:
    """The other players lose track of the hand only once a card is picked, and only if they know from which hand.

    Both the option's label and its steps begin with this, since either may be the first to name the card.
    """
    if w.layout.checked.findings.blind.get(offer):
        w.emit(f"lose_places({item}, listeners())")
