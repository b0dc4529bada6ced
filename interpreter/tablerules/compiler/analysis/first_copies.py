"""Finds the kinds of component for which it matters which copy comes first in a zone.

`move Fig from stall` and `kinds(stall)` take the first copy that they find. That is as good as any other, unless a
variable or a local holds one of the copies meanwhile, since the first may or may not be that one. So this is a liveness
analysis: it reports a kind if a local of that kind is live across such a step, or a variable may hold one.
"""

from __future__ import annotations

from collections.abc import Iterable

from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Store
from tablerules.language.operations import Operation
from tablerules.language.reads import Reads, operands, writes
from tablerules.language.types import Type


def finds_a_copy(value: ir.Expr) -> bool:
    """Whether this is the search of a `move ... from`."""
    match value:
        case ir.Op(operation=Operation.FIRST, args=[ir.Each(where=ir.Op(operation=Operation.ALIKE))]):
            return True
    return False


def _kinds(types: Iterable[Type]) -> set[str]:
    return {(type.item or type).name for type in types if type.sort != "zone"}


class FirstCopies:
    def __init__(self, checked: CheckedRules, reads: Reads, steps: list[ir.Step]) -> None:
        self._reads = reads
        self._taken: dict[ir.Step | ir.Expr, set[str]] = {}
        every = list(ir.walk([*steps, *(checked.preparation.steps if checked.preparation else [])], set()))
        stores = (each for step in every for each in writes(step) if isinstance(each, Store) and not each.internal)
        self.kinds = _kinds(store.type for store in stores)
        calls = (step for step in every if isinstance(step, ir.Call))
        for body in (steps, *(procedure.steps for procedure in {call.procedure for call in calls})):
            self._follow(body)

    def _follow(self, steps: list[ir.Step]) -> None:
        for index, step in enumerate(steps):
            if not (taken := self._taken_in(step)):
                continue
            read = {local for later in steps[index + 1 :] for local in self._reads.locals_in(later)}
            if isinstance(step, ir.For | ir.While):
                read |= self._reads.locals_in(step)
            elif any(self._taken_in(value) and not finds_a_copy(value) for value in operands(step)):
                read |= {each for each in self._reads.of(operands(step)) if isinstance(each, ir.Local)}
            for later in ir.walk(steps[index:]):  # What these bind, or are the first to fill, holds nothing yet.
                is_change = isinstance(later, ir.Set | ir.Roll | ir.Effect)
                read -= {
                    each for each in writes(later) if isinstance(each, ir.Local) and not (is_change and each.mutable)
                }
            self.kinds |= taken & _kinds(local.type for local in read)
            if isinstance(step, ir.For):  # Its list holds the items of the passes to come.
                self.kinds |= {kind for inner in step.steps for kind in self._taken_in(inner)} & _kinds(
                    [step.local.type]
                )
            for branch in ir.branches(step):
                self._follow(branch)

    def _taken_in(self, node: ir.Step | ir.Expr) -> set[str]:
        """The kinds of which a step or an expression, or anything that it uses, takes a first copy."""
        if node not in self._taken:
            taken = self._taken[node] = set()
            parts: list[ir.Step | ir.Expr]
            if isinstance(node, ir.Step):
                bodies = [node.procedure.steps] if isinstance(node, ir.Call) else ir.branches(node)
                parts = [*operands(node), *(inner for body in bodies for inner in body)]
            else:
                parts = [*ir.children(node), *([node.function.body] if isinstance(node, ir.Apply) else [])]
                if finds_a_copy(node) or (isinstance(node, ir.Op) and node.operation is Operation.FIRST_COPIES):
                    taken |= _kinds([node.type])
            taken.update(*map(self._taken_in, parts))
        return self._taken[node]
