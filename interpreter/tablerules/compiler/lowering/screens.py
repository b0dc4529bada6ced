"""Lowers the steps that move or show resources that may be secret: those behind a screen, and secret heaps."""

from __future__ import annotations

from tablerules.compiler.lowering import sights, values
from tablerules.compiler.lowering.layout import stable_hash
from tablerules.compiler.lowering.writer import Writer
from tablerules.language import build, ir, screens
from tablerules.language.operations import Operation
from tablerules.language.types import RESOURCE


def show(w: Writer, what: ir.Expr, seats: str) -> None:
    heap, *resource = what.args if isinstance(what, ir.Op) and what.operation is Operation.PART else [what]
    if (owner := values.holder_of(w, heap)) and screens.any_screened(w.ruleset):
        w.emit(f"look_behind({values.value(w, owner)}, {values.value(w, resource[0]) if resource else 0}, {seats})")


def transfer(w: Writer, step: ir.Effect) -> None:
    """Everyone is told the amount, unless it hangs on a secret and goes from one hidden heap to another."""
    *purses, amount, paying = step.args
    has_screens, checked = screens.any_screened(w.ruleset), w.layout.checked
    ends = [w.atom(values.heap_for(w, purses[0], amount))]
    ends.append(w.atom(values.address(w, purses[1]) if isinstance(purses[1], ir.Read) else values.value(w, purses[1])))
    if isinstance(purses[1], ir.Read) and purses[1].store.is_secret:
        w.emit(f"peek(M[{ends[1]} + SEEN])")
    owners = [
        owner and has_screens and w.variable(values.value(w, owner))
        for owner in (values.holder_of(w, p) for p in purses)
    ]
    operands = ", ".join([*ends, values.atom(w, amount), values.atom(w, paying)])
    heaps = [(purse, end) for purse, end in zip(purses, ends, strict=True) if isinstance(purse, ir.Read)]
    in_the_open = any(
        not screens.any_screened(w.ruleset, amount) if values.holder_of(w, purse) else not purse.store.is_secret
        for purse, _ in heaps
        if purse.store is not checked.supply
    )
    if step in checked.findings.veiled and not in_the_open:
        seers = [f"seat_bit({owner})" for owner in owners if owner]
        for purse, end in (each for each in heaps if each[0].store.is_secret):
            w.emit(f"M[{end} + SEEN] = {sights.audience(w, purse, end)}")
            seers.append(f"M[{end} + SEEN]")
        told = w.variable(" | ".join(seers) or "0")
        w.emit(f"transfer_unseen({operands}, {told}, {w.rule_line(step.position)})")
    else:
        told = " | ".join(["listeners()", *(f"seat_bit({owner})" for owner in owners if owner)])
        told = w.variable(told) if has_screens else "listeners() if M[LOGGING] else 0"
        w.emit(f"transfer({operands}, {told}, {w.rule_line(step.position)})")
    for owner, sign in zip(owners, (-1, 1), strict=True):
        if owner:
            w.emit(f"reckon({owner}, {sign}, {told})")


def take_at_random(w: Writer, step: ir.Roll) -> str:
    heap, count = values.atom(w, step.faces), values.atom(w, step.times or build.number(1, step.position))
    to = w.layout.scratch(3 * (len(w.ruleset.resources) + 1), step.position)
    seat = w.variable(f"max({values.value(w, step.player)}, 0)")
    stream = f"{stable_hash(step.stream)} + ({seat} << 32), {w.layout.counters[step.stream]} + {seat}"
    w.emit(f"take_at_random({to}, {heap}, {count}, {stream}, {w.assembly.tag(RESOURCE)}, {w.rule_line(step.position)})")
    return str(to)
