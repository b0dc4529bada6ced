"""What a piece of the checked rules reads."""

from __future__ import annotations

from collections.abc import Iterable

from tablerules.language import ir
from tablerules.language.model import Store
from tablerules.language.operations import Operation

Input = Store | ir.Local | Operation
"""A zone, variable or local; or an operation, since some read the state by themselves, as `owner` does."""


def operands(step: ir.Step) -> list[ir.Expr]:
    """The expressions of this very step, without those of the steps inside it or of its texts."""
    found: list[ir.Expr] = []
    parts = [part for name, part in vars(step).items() if name not in ("prompt", "text")]
    while parts:
        match part := parts.pop():
            case ir.Expr():
                found.append(part)
            case ir.Guard():
                found.append(part.condition)
            case ir.Offer():
                found += tests_of(part)
            case list() if part and not isinstance(part[0], ir.Step):
                parts += part
    return found


def tests_of(offer: ir.Offer) -> list[ir.Expr]:
    """What decides whether, and for which items, an offer is made."""
    return [*([offer.source] if offer.source else []), *(guard.condition for guard in offer.guards)]


class Reads:
    """Remembers what it has worked out of each definition and step."""

    def __init__(self) -> None:
        self._functions: dict[ir.Function, frozenset[Input]] = {}
        self._steps: dict[ir.Step, frozenset[ir.Local]] = {}

    def of(self, values: Iterable[ir.Expr]) -> set[Input]:
        """The locals are those of steps, and not the items of a query or the parameters of a definition."""
        found: set[Input] = set()
        items, pending = set[ir.Local](), list(values)
        while pending:
            value = pending.pop()
            pending += ir.children(value)
            match value:
                case ir.Var():
                    found.add(value.local)
                case ir.Read():
                    found.add(value.store)
                case ir.Op():
                    found.add(value.operation)
                case ir.Each() | ir.Ranked():
                    items.add(value.local)
                case ir.Apply(function=function):
                    if function not in self._functions:
                        self._functions[function] = frozenset(self.of([function.body]) - set(function.params))
                    found |= self._functions[function]
        return found - items

    def locals_in(self, step: ir.Step) -> frozenset[ir.Local]:
        """Those that the step, or one inside it, reads or changes."""
        if step not in self._steps:
            own = (each for each in self.of(operands(step)) if isinstance(each, ir.Local))
            inside = (self.locals_in(inner) for branch in ir.branches(step) for inner in branch)
            self._steps[step] = frozenset(own).union(*inside)
        return self._steps[step]
