"""Finds the copies that a rule singles out by name.

The name of an item with copies means any of them beside `==` or `in`, but it means the first of them once it is kept in
a `let`, a variable or a field. After `let prize = Fig`, that first Fig is unlike the others in `require pick == prize`.

This is a flow-insensitive data-flow analysis. It follows each such constant through names, arguments and lists, and
reports it if it reaches a use that goes by which copy it is, and not by which item.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from tablerules.language import ir
from tablerules.language.model import Ruleset
from tablerules.language.operations import Mutation, Operation
from tablerules.language.reads import Variable, operands, variable_of
from tablerules.language.types import NONE

_Carrier = int | Variable | ir.Function
"""What a value's components may have come from. A number is a constant that names one of several copies."""

_GO_BY_ITEM = (Operation.ALIKE, Operation.COUNT, Operation.ANY, Operation.ABOUT, Operation.LESS)
_COMPARE_ITEMS = (Operation.WITHOUT, Operation.DISTINCT, Operation.HOLDER)  # and give components too


class NamedCopies:
    def __init__(self, ruleset: Ruleset, steps: list[ir.Step], formulas: Iterable[ir.Function]) -> None:
        by_item: dict[int, list[int]] = defaultdict(list)
        for item in ruleset.items:
            by_item[item.original].append(item.number)
        self._copies = {item.number: by_item[item.original] for item in ruleset.items}
        self._sources: dict[_Carrier, list[_Carrier]] = defaultdict(list)
        self._used: list[_Carrier] = []
        for formula in formulas:
            self._used += self._value(formula.body)
        for step in ir.walk(steps, set()):
            self._step(step)
        reached: set[_Carrier] = set()
        while self._used:
            if (carrier := self._used.pop()) not in reached:
                reached.add(carrier)
                self._used += self._sources[carrier]
        self.numbers = {carrier for carrier in reached if isinstance(carrier, int)}
        for _, *later in by_item.values():  # In an item's abilities, each later copy is a plain constant for `this`.
            if self.numbers.issuperset(later):
                self.numbers.difference_update(later)

    def _step(self, step: ir.Step) -> None:
        match step:
            case ir.Let(local=local, value=value) | ir.For(local=local, source=value):
                self._sources[local] += self._value(value)
            case ir.Set(target=target, value=value) | ir.Roll(target=target, faces=value):
                self._value(target)
                self._sources[variable_of(target)] += self._value(value)
            case ir.Effect(mutation=Mutation.APPEND, args=[whole, item]):
                self._sources[variable_of(whole)] += self._value(item)
            case ir.Call():
                self._bind(step.procedure.params, step.args)
            case ir.Decide():
                for offer in step.offers:
                    if offer.local is not None and offer.source is not None:
                        self._sources[offer.local] += self._value(offer.source)
                    for guard in offer.guards:
                        self._value(guard.condition)
            case _:
                carriers = [carrier for value in operands(step) for carrier in self._value(value)]
                self._used += carriers if isinstance(step, ir.Effect) and step.mutation is Mutation.MOVE else []

    def _bind(self, params: list[ir.Local], args: list[ir.Expr]) -> None:
        for param, arg in zip(params, args, strict=True):
            carriers = self._value(arg)
            if param.name != "this" or not isinstance(arg, ir.Const):  # Each copy is `this` in its own abilities.
                self._sources[param] += carriers

    def _value(self, value: ir.Expr) -> list[_Carrier]:
        """Notes the uses within the expression, and gives the carriers of its own value."""
        carriers: list[_Carrier] = []
        match value:
            case ir.Const():
                return self._named(value)
            case ir.Var():
                return [value.local]
            case ir.Op(operation=Operation.SAME, args=[ir.Const()]):  # This is `this` again.
                return []
            case ir.Read():
                self._used += [carrier for part in ir.children(value) for carrier in self._value(part)]
                return [value.store]
            case ir.Apply(function=function):
                self._bind(function.params, value.args)
                if function not in self._sources:
                    self._sources[function] = self._value(function.body)
                return [function]
            case ir.Switch():
                self._value(value.subject)
                return [carrier for case in value.cases.values() for carrier in self._value(case)]
            case ir.Each() | ir.Ranked() | ir.Network():
                self._sources[value.local] += self._value(value.source)
                carriers += [] if isinstance(value, ir.Each) and value.value else [value.local]
                return carriers + [carrier for part in ir.children(value)[1:] for carrier in self._value(part)]
        carriers += [carrier for part in ir.children(value) for carrier in self._value(part)]
        gives_components = (value.type.item or value.type).sort == "component"
        if isinstance(value, ir.Op) and value.operation not in _GO_BY_ITEM:
            with_none = any(isinstance(arg, ir.Const) and arg.value == NONE for arg in value.args)
            if not with_none and (not gives_components or value.operation in _COMPARE_ITEMS):
                self._used += carriers
        return carriers if gives_components else []

    def _named(self, constant: ir.Const) -> list[_Carrier]:
        """The copies that it holds without the rest of their copies."""
        if (constant.type.item or constant.type).sort != "component":
            return []
        numbers = {constant.value} if isinstance(constant.value, int) else set(constant.value)
        return [number for number in numbers if not numbers.issuperset(self._copies.get(number, ()))]
