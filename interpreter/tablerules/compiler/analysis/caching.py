"""Decides whether an expression's value can be cached, and estimates how much work that would save."""

from __future__ import annotations

from tablerules.language import ir, screens
from tablerules.language.model import Ruleset
from tablerules.language.operations import Operation, Trait
from tablerules.language.reads import ReadSet

_USUAL_LENGTH = 5  # of a list whose length only play can tell
_USUAL_WAYS = 3  # the same, of a cost's alternatives
_AMOUNT_WORK = 3


def is_cacheable(ruleset: Ruleset, read: ReadSet) -> bool:
    """Whether the value, and the set of seats that may know it, follow from the words that the read set names."""
    for op in (node for node in read.nodes if isinstance(node, ir.Op)):
        zones = [
            store
            for store in ruleset.stores
            if store.is_zone and op.args and store.type.element.same_sort(op.args[0].type)
        ]
        if ir.has(op, Trait.OPAQUE) or any(zone.is_hidden and (zone.per_player or zone.per) for zone in zones):
            return False
    behind_screen = ruleset.stores[0] in read.variables and screens.any_screened(ruleset)
    return not behind_screen and not any(slot.store.is_ruled for slot in read.slots)


def reads_secrets(read: ReadSet) -> bool:
    return any(slot.store.is_secret or any(slot.store.type.sight) for slot in read.slots)


class Costs:
    """A cost model, whose unit is a step such as an addition or the reading of a variable."""

    def __init__(self) -> None:
        self._work: dict[ir.Expr, float] = {}

    def work(self, expr: ir.Expr) -> float:
        if expr not in self._work:
            self._work[expr] = self._count_work(expr)
        return self._work[expr]

    def _count_work(self, expr: ir.Expr) -> float:
        parts = [self.work(child) for child in ir.children(expr)]
        match expr:
            case ir.Const() | ir.Var() | ir.Counted():
                return sum(parts)
            case ir.Apply(function=function):
                return sum(parts) + self.work(function.body)
            case ir.Each() | ir.Ranked() | ir.Network():
                return parts[0] + _length(expr.source) * (2 + sum(parts[1:]))
            case ir.Switch():
                return parts[0] + 1 + sum(parts[1:]) / len(expr.cases)
            case ir.Op() if expr.type.sort == "amount" and not ir.has(expr, Trait.SHARES):
                return sum(parts) + _AMOUNT_WORK * min(expr.type.bound, _USUAL_WAYS) ** 2
            case ir.Op() if expr.type.sort == "list" or expr.operation in (Operation.CONTAINS, Operation.SUM):
                return sum(parts) + 1 + sum(_length(arg) for arg in expr.args if arg.type.sort == "list")
        return sum(parts) + 1


def _length(items: ir.Expr) -> float:
    """How many items a list is likely to have."""
    match items:
        case ir.Const(value=tuple(values)):
            return len(values)
        case ir.Apply():
            return _length(items.function.body)
        case ir.Counted():
            return _length(items.value)
        case ir.Each():
            inner = _length(items.value) if items.flat and items.value else 1
            return _length(items.source) * inner / (2 if items.where else 1)
    return min(items.type.bound, _USUAL_LENGTH)
