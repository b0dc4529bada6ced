"""Keeps up who sees the zones and variables that are seen by a rule."""

from __future__ import annotations

from itertools import groupby

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.assembly import Assembly
from tablerules.compiler.lowering.writer import Writer
from tablerules.language import ir
from tablerules.language.model import RULED, Store
from tablerules.language.operations import Mutation
from tablerules.language.reads import writes
from tablerules.language.types import Aspect

_FACTS = {Aspect.CONTENTS: "SEES", Aspect.TOP: "SEES_TOP", Aspect.COUNT: "SEES_COUNT"}


def audience(w: Writer, read: ir.Read, address: str) -> str:
    """Who sees a secret variable's next value."""
    seen_by = read.store.seen_by
    if seen_by in RULED:
        return w.variable(f"M[{address} + SEERS]")
    if read.owner is None or seen_by == "nobody":
        return "0"
    own = f"1 << {values.value(w, read.owner)}"
    return w.variable(f"(EVERYONE - 1) ^ ({own})" if seen_by == "others" else own)


def after(w: Writer, step: ir.Step) -> None:
    """The rules of sight start to apply when `setup` is over, and are worked out again when their inputs change."""
    if not (rules := w.layout.checked.sights.values()):
        return
    written, mutation = writes(step), step.mutation if isinstance(step, ir.Effect) else None
    changes = not w.assembly.reads.of(rule.body for rule in rules).isdisjoint(written)
    if mutation is Mutation.ENTER_PHASE or any(
        isinstance(each, Store) and each.register == "ACTIVE" for each in written
    ):
        with w.only_if("1" if changes else "not M[SIGHTED]"):
            w.emit("M[SIGHTED] = 1")
            w.emit("look_around()")
    elif changes or mutation is Mutation.BRING_BACK:
        with w.only_if("1" if changes else "M[SIGHTED] == OUT_OF_DATE"):
            w.emit("look_around()")


def write(assembly: Assembly) -> None:
    """A look-ahead goes by what is seen before it, and a seat in a `together` by what is seen as that begins."""
    layout, at = assembly.layout, assembly.layout.checked.supply.position
    w = Writer(assembly, assembly.function("look_around", [], "None"), at)
    if not layout.checked.sights:
        return
    with w.nested("if may_look_around():"):
        unforeseen = w.variable("M[UNFORESEEN]")
        for (store, rule), sights in groupby(layout.checked.sights.items(), lambda sight: (sight[0][0], sight[1])):
            slots, seat, index = layout.slots[store], assembly.fresh("v"), assembly.fresh("v")
            indexes = assembly.ruleset.values(store.per) if store.per else range(1)
            with w.nested(f"for {seat} in range(1, {'M[PLAYERS] + 1' if store.per_player else 2}):"):
                call = f"{values.function_name(assembly, rule)}({seat if store.per_player else 'NONE'})"
                seats = w.variable(f"seat_set({call})")
                with w.nested(f"for {index} in range({indexes.start}, {indexes.stop}):"):
                    address = f"{slots.base} + {seat} * {slots.per_seat * store.per_player} + {index} * {slots.stride}"
                    for (_, aspect), _ in sights:
                        zone = f"let_see_zone({address}, {_FACTS[aspect]}, {seats})"
                        w.emit(zone if store.is_zone else f"let_see_variable({address}, {seats})")
        w.emit(f"M[UNFORESEEN] = {unforeseen}")
