"""Lowers texts: code that logs each value in one, together with the seats that may read it.

The engine later words the value for each reader, and writes "a Card" or "something secret" for the rest.
"""

from __future__ import annotations

from tablerules.compiler.lowering import readers, values
from tablerules.compiler.lowering.writer import Writer
from tablerules.compiler.program import Pieces
from tablerules.language import build, ir
from tablerules.language.operations import Operation
from tablerules.language.reads import local_of
from tablerules.language.types import Pointing, Type


def pieces(text: ir.Template) -> Pieces:
    return tuple(piece if isinstance(piece, str) else None for piece in text)


def log_values(w: Writer, text: ir.Template) -> None:
    for piece in text:
        if not isinstance(piece, str):
            log_piece(w, piece, "0")


def log_label(w: Writer, parts: list[ir.Expr], offer: ir.Offer, asked: str) -> None:
    """Logs the values in a question or an option. They keep secrets as any text does, but for the option's own item.

    That is named to the player who is `asked`, if they know it, unless the list that it comes from is itself a secret.
    In a record of revision 1 they were told every component that they knew, and its keys may hold those names.
    """
    is_unnamed = offer in w.layout.checked.findings.unnamed
    if is_unnamed and offer.local is not None and offer.source is not None:
        with readers.witnessed(w):
            w.variable(values.value(w, offer.source))
        w.witnesses[offer.local] = w.variable("M[WITNESSES]")
    for part in parts:
        if not readers.is_of_cards(part):
            log_piece(w, part, "0")
        elif not is_unnamed and offer.local is not None and _local_named(part) is offer.local:
            log_piece(w, part, f"seat_bit({asked})")
        else:
            log_piece(w, part, f"seat_bit({asked}) * M[REVISION_1]")
    if offer.local is not None:
        w.witnesses.pop(offer.local, None)


def _local_named(part: ir.Expr) -> ir.Local | None:
    return local_of(part.args[0] if isinstance(part, ir.Op) and part.operation is Operation.ABOUT else part)


def log_piece(w: Writer, expr: ir.Expr, also: str) -> None:
    """Logs the value for those who can know it, and the seats `also`. A card is named only to those who know it."""
    found, of_cards = readers.found_for(w, expr), readers.is_of_cards(expr)
    with readers.witnessed(w):
        value = values.atom(w, expr)
    veil = " | VEILED" if of_cards and expr.type.optional else ""  # The rest may not even know that there is one.
    if found is None:
        seats = "EVERYONE" if build.by_place(w.ruleset, expr) else f"M[WITNESSES] | {also}"
    elif of_cards and found.named:
        seats = f"M[WITNESSES] | {readers.sure(w, found)}{veil}"
        w.emit(f"note_names({value}, {seats})" if expr.type.item else f"note(A_COMPONENT, {value}, {seats})")
        return
    elif of_cards and found.pointing is Pointing.OPENLY:
        seats = "EVERYONE"
    elif of_cards and found.pointing is Pointing.PICKED:
        w.emit(f"{'note_picks' if expr.type.item else 'note_pick'}({value}, {readers.sure(w, found)} | {also})")
        return
    else:
        seats = f"M[WITNESSES] | {readers.sure(w, found)} | {also}{veil}"
    log_value(w, expr.type, value, seats)


def log_value(w: Writer, type: Type, value: str, seats: str) -> None:
    if type.sort == "amount":
        w.emit(f"note_amount({value}, {seats})")
    elif type.sort == "list":
        w.emit(f"note_list({w.assembly.tag(type.element)}, {value}, {seats})")
    else:
        w.emit(f"note_value({w.assembly.tag(type)}, {value}, {seats})")
