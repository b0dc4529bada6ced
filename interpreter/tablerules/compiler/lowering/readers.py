"""Writes the code that works out which seats may read a value.

The taint analysis gives the seats that are sure to know it (language/secrecy/readers.py). Others may know it in one
game and not in the next, so the value is also *witnessed* in play: the register WITNESSES starts as everyone, and each
secret that the value reads narrows it to those who can see that secret.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tablerules.compiler.lowering.writer import Writer
from tablerules.language import ir
from tablerules.language.checked_rules import Readers
from tablerules.language.types import Pointing


def found_for(w: Writer, expr: ir.Expr) -> Readers | None:
    return w.layout.checked.findings.readers.get(expr)


def sure(w: Writer, found: Readers) -> str:
    if found.everyone:
        return "EVERYONE"
    players = [f"seat_bit({w.locals[player]})" for player in found.players if player in w.locals]
    told = ["listeners()"] if found.told else []
    return f"({' | '.join([*players, *told, str(sum(1 << seat for seat in found.seats))])})"


def of_local(w: Writer, local: ir.Local, found: Readers) -> str:
    """Those who are sure to know the local, and those who witnessed its value or have been shown it since."""
    return f"({sure(w, found)} | {w.witnesses[local]})" if local in w.witnesses else sure(w, found)


@contextmanager
def witnessed(w: Writer) -> Iterator[None]:
    w.emit("M[WITNESSES] = EVERYONE")
    outer, w.is_witnessed = w.is_witnessed, True
    yield
    w.is_witnessed = outer


@contextmanager
def witnessed_by(w: Writer, seats: str | None) -> Iterator[None]:
    """Around a look at a secret: these seats are witnesses too, if a value is being witnessed."""
    if seats is None or not w.is_witnessed:
        yield
        return
    before = w.variable("M[WITNESSES]")
    yield
    w.emit(f"M[WITNESSES] |= {before} & {seats}")


def read_local(w: Writer, name: ir.Var) -> str:
    held = w.locals[name.local]
    if (found := found_for(w, name)) is None or found.everyone:
        return held
    seats, findings = of_local(w, name.local, found), w.layout.checked.findings
    if found.inferred:
        # Bulk games don't track who knows which card, so no option may depend on witnesses that come from that.
        w.emit(f"peek({seats if name.local in findings.inferred and name.local in w.exact else sure(w, found)})")
    if w.is_witnessed and is_of_cards(name) and found.pointing is not Pointing.SIFTED:
        function = "witness_cards" if name.type.sort == "list" else "witness_card"
        w.emit(f"{function}({held}, {seats}, {'EVERYONE' if found.pointing is Pointing.OPENLY else 0})")
    elif w.is_witnessed:
        w.emit(f"M[WITNESSES] &= {seats}")
    return held


def is_of_cards(expr: ir.Expr) -> bool:
    return (expr.type.item or expr.type).sort == "component" and expr.type.sort != "zone"


@contextmanager
def naming(w: Writer, step: ir.Let) -> Iterator[None]:
    """Around the code of a `let`. If it holds a secret for good, its witnesses are kept beside it."""
    local, found = step.local, found_for(w, step.value)
    w.witnesses.pop(local, None)
    w.headers.pop(local, None)
    if found is None or not local.secrecy or not local.kept or local.filled_later or is_of_cards(step.value):
        yield
        return
    with witnessed(w):
        yield
    seats = f"M[WITNESSES] | {sure(w, found)}"
    if local in w.headers:
        w.witnesses[local] = f"M[{w.headers[local][0]} + SEEN]"
        w.emit(f"{w.witnesses[local]} = {seats}")
    else:
        w.witnesses[local] = w.variable(seats)
    if not any(isinstance(part, ir.Var) and found_for(w, part) for part in ir.parts([step.value])):
        w.exact.add(local)
