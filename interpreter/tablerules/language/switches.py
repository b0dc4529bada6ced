"""Finds the coverage points that play can't reach because of the values that the settings have.

This is a reachability analysis, run twice. One run follows every branch, and the other only those that the settings
leave open. What the first alone reaches is switched off, and so is not reported as a rule that never fired.
"""

from __future__ import annotations

from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.operations import Operation
from tablerules.source.tree import Position

Points = set[tuple[Position, str]]


def switched_off(checked: CheckedRules) -> Points:
    """Each point's position and kind. One that is out of reach for any other reason is not among them."""
    return _Reach(checked, by_settings=False).points - _Reach(checked, by_settings=True).points


class _Reach:
    """Follows every path through the rules; `by_settings`, only those that the settings leave open."""

    def __init__(self, checked: CheckedRules, by_settings: bool) -> None:
        self.points: Points = set()
        self._by_settings = by_settings
        self._seen: set[object] = set()
        self._jumped_to: set[ir.Label | None] = set()
        self._settled: dict[ir.Local | ir.Function, int | None] = {}
        self._pending = [checked.flow]
        while self._pending:
            self._steps(self._pending.pop())

    def _steps(self, steps: list[ir.Step]) -> bool:
        """Whether play can get to their end."""
        reached = True
        for step in steps:
            reached = self._step(step) if reached else step in self._jumped_to
        return reached

    def _step(self, step: ir.Step) -> bool:
        self._formulas(*vars(step).values())
        match step:
            case ir.Mark():
                self.points.add((step.position, step.kind))
            case ir.Jump():
                self._jumped_to.add(step.label)
                return False
            case ir.Require():
                return self._passes(step.guard)
            case ir.Group():
                return self._steps(step.steps)
            case ir.If():
                test = self._value(step.condition)
                ends = test != 0 and self._steps(step.then), not test and self._steps(step.otherwise)
                return any(ends)
            case ir.Let() if not step.local.mutable and not step.local.filled_later:
                self._settled[step.local] = self._value(step.value)
            case ir.Call() if step.procedure not in self._seen:
                self._seen.add(step.procedure)
                self._pending.append(step.procedure.steps)
            case ir.Decide():
                for offer in step.offers:
                    self._formulas(offer.source)
                    if not self._is_empty(offer.source) and all(map(self._passes, offer.guards)):
                        self._steps(offer.steps)
                self._steps(step.otherwise or [])
            case ir.While() if self._value(step.condition) == 0:
                pass
            case ir.For() if self._is_empty(step.source):
                pass
            case _:
                for branch in ir.branches(step):
                    self._steps(branch)
        return True

    def _passes(self, guard: ir.Guard) -> bool:
        self._formulas(guard.condition)
        return self._value(guard.condition) != 0

    def _formulas(self, *parts: object) -> None:
        pending = list(parts)
        while pending:
            part = pending.pop()
            if isinstance(part, list):
                pending += part
            elif isinstance(part, ir.Expr) and part not in self._seen:
                self._seen.add(part)
                pending += [*ir.children(part), part.function.body if isinstance(part, ir.Apply) else None]
                if isinstance(part, ir.Counted):
                    self.points.add((part.position, part.kind))

    def _is_empty(self, items: ir.Expr | None) -> bool:
        match items:
            case ir.Const():
                return self._by_settings and items.by_setting and items.value == ()
            case ir.Each():
                return self._is_empty(items.source) or (items.where is not None and self._value(items.where) == 0)
            case ir.Op(operation=Operation.SPAN, args=[ir.Const(value=int(low)), high]):
                last = self._value(high)
                return last is not None and last < low
        return False

    def _value(self, expr: ir.Expr) -> int | None:
        """The value, if the settings decide it."""
        match expr:
            case ir.Const(value=int(value)) if self._by_settings and expr.by_setting:
                return value
            case ir.Var():
                return self._settled.get(expr.local)
            case ir.Counted():
                return self._value(expr.value)
            case ir.Apply():
                if expr.function not in self._settled:
                    self._settled[expr.function] = self._value(expr.function.body)
                return self._settled[expr.function]
            case ir.Op():
                return self._result(expr)
        return None

    def _result(self, op: ir.Op) -> int | None:
        values = [self._value(arg) for arg in op.args]
        if all(value is None for value in values):
            return None
        known = [arg.value if isinstance(arg, ir.Const) else value for arg, value in zip(op.args, values, strict=True)]
        match op.operation, known:
            case Operation.AND | Operation.OR, _:
                decisive = int(op.operation is Operation.OR)
                return decisive if decisive in values else None if None in known else 1 - decisive
            case Operation.SAME, _:
                return values[0]
            case Operation.CONTAINS, [tuple(items), item]:
                return int(item in items)
        fold = op.operation.signature.fold
        if fold is None or None in known or op.operation in (Operation.DIVIDE, Operation.REMAINDER):
            return None
        return int(fold(*known))
