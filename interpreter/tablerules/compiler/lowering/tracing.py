"""Marks the steps that change the state, in rules compiled to explain a failed scenario. engine/causes.py listens."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tablerules.compiler.lowering.writer import Writer
from tablerules.compiler.program import BEGINS, BOUND, CHANGED, USES
from tablerules.language import ir
from tablerules.language.reads import operands


@contextmanager
def traced(w: Writer, step: ir.Step) -> Iterator[None]:
    """Goes around the code of one step."""
    lets = w.assembly.traced_lets
    if lets is None or not isinstance(step, ir.Let | ir.Set | ir.Effect | ir.Roll):
        yield
        return
    w.count_use(step.position, BEGINS, "")
    yield
    if w.ends:
        name_constants(w, operands(step))
        for position in sorted({lets[each] for each in w.assembly.reads.of(operands(step)) if each in lets}):
            w.count_use(position, USES, "")
        if isinstance(step, ir.Let) and step.local.name != "me":
            lets[step.local] = step.position
        w.count_use(step.position, BOUND if isinstance(step, ir.Let) else CHANGED, "")


def name_constants(w: Writer, values: list[ir.Expr]) -> None:
    """Constant definitions and settings leave no code of their own. A formula names those in it when it is used."""
    pending, seen = [*values] if w.assembly.traced_lets is not None else [], set[ir.Function]()
    while pending:
        match value := pending.pop():
            case ir.Const():
                for origin in value.origins:
                    w.count_use(*origin)
            case ir.Apply(function=function) if function not in seen:
                seen.add(function)
                pending += [function.body, *value.args]
            case ir.Counted() | ir.Switch():
                pass
            case _:
                pending += ir.children(value)
