"""Lowers texts: code that logs each value in one, together with who may read it."""

from __future__ import annotations

from tablerules.compiler import values
from tablerules.compiler.program import Pieces
from tablerules.compiler.writer import Writer
from tablerules.language import build, ir
from tablerules.language.operations import Operation
from tablerules.language.types import Secrecy


def pieces(text: ir.Template) -> Pieces:
    return tuple(piece if isinstance(piece, str) else None for piece in text)


def log_values(w: Writer, text: ir.Template, player: str) -> None:
    for piece in text:
        if not isinstance(piece, str):
            seats = readers(w, piece, player)
            if "WITNESSES" in seats:
                w.emit("M[WITNESSES] = EVERYONE")
            log_value(w, piece, seats)


def readers(w: Writer, expr: ir.Expr, player: str) -> str:
    """Who may read the value. The kernel narrows this, for a component, to those who know it."""
    if isinstance(expr, ir.Op) and expr.operation is Operation.ABOUT:
        known = [f"knowers({values.value(w, card)})" for card in expr.args[1:]]
        return " & ".join([readers(w, expr.args[0], player), *known])
    if isinstance(expr, ir.Read) and expr.store.is_secret:
        return f"M[{values.address(w, expr)} + SEEN]"
    if build.by_place(w.ruleset, expr):
        return "EVERYONE"
    if not isinstance(expr, ir.Var):
        return "M[WITNESSES]"  # as the value is worked out, each secret that it reads narrows this
    return f"seat_bit({player})" if expr.secrecy == Secrecy.MINE else "0"


def log_value(w: Writer, expr: ir.Expr, seats: str) -> None:
    value, type = values.atom(w, expr), expr.type
    if type.sort == "amount":
        w.emit(f"note_amount({value}, {seats})")
    elif type.sort == "list":
        w.emit(f"note_list({w.assembly.tag(type.element)}, {value}, {seats})")
    else:
        w.emit(f"note_value({w.assembly.tag(type)}, {value}, {seats})")
