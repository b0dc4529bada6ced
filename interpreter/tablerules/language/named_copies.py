"""Follows the components that rules name outright, to find the copies that are singled out.

After `set prize = Fig`, the variable holds the first Fig, which is then unlike the others in `require pick == prize`.

This is a flow-insensitive data-flow analysis. It follows each constant through names, arguments, variables and lists,
up to the *uses* that go by which copy it is, and not by which item.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from tablerules.language import ir
from tablerules.language.model import Ruleset
from tablerules.language.operations import Mutation, Operation
from tablerules.language.reads import Variable, operands, variable_of
from tablerules.language.types import NONE

Carrier = ir.Const | Variable | ir.Function
"""What a value's components may have come from."""

_GO_BY_ITEM = (Operation.ALIKE, Operation.COUNT, Operation.ANY, Operation.ABOUT, Operation.LESS)
_COMPARE_ITEMS = (Operation.WITHOUT, Operation.DISTINCT, Operation.HOLDER)  # and give components too


class NamedCopies:
    def __init__(self, ruleset: Ruleset, steps: list[ir.Step], formulas: Iterable[ir.Function]) -> None:
        by_item: dict[int, list[int]] = defaultdict(list)
        for item in ruleset.items:
            by_item[item.original].append(item.number)
        self._copies = {item.number: by_item[item.original] for item in ruleset.items}
        self._sources: dict[Carrier, list[Carrier]] = defaultdict(list)
        self.constants: list[ir.Const] = []
        self.uses: dict[ir.Op | ir.Effect, list[list[Carrier]]] = {}  # the carriers of each operand
        self._other_uses: list[Carrier] = []  # as the index of a variable, or as a formula's result
        for formula in formulas:
            self._other_uses += self._value(formula.body)
        for step in ir.walk(steps, set()):
            self._step(step)

    def singled_out(self, before_revision_3: bool) -> set[int]:
        """The copies that reach a use without the rest of their item's copies."""
        uses = (sides for use, sides in self.uses.items() if before_revision_3 or not _is_match(use))
        pending, reached = [*self._other_uses, *(each for sides in uses for side in sides for each in side)], set()
        numbers: set[int] = set()
        while pending:
            if (carrier := pending.pop()) not in reached:
                reached.add(carrier)
                pending += self._sources.get(carrier, ())
                if isinstance(carrier, ir.Const):
                    held = {carrier.value} if isinstance(carrier.value, int) else set(carrier.value)
                    numbers.update(number for number in held if not held.issuperset(self._copies.get(number, ())))
        for _, *later in self._copies.values():  # In an item's abilities, each later copy is a constant for `this`.
            if numbers.issuperset(later):
                numbers.difference_update(later)
        return numbers

    def carried_from(self, origins: Iterable[Carrier]) -> dict[Carrier, Carrier]:
        """Everything that may come to hold one of these, each with one that it may hold."""
        takers: dict[Carrier, list[Carrier]] = defaultdict(list)
        for taker, sources in self._sources.items():
            for source in sources:
                takers[source].append(taker)
        found = {origin: origin for origin in origins}
        pending = list(found)
        while pending:
            source = pending.pop()
            for taker in takers[source]:
                if taker not in found:
                    found[taker] = found[source]
                    pending.append(taker)
        return found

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
                sides = [self._value(value) for value in operands(step)]
                if isinstance(step, ir.Effect) and step.mutation is Mutation.MOVE:
                    self.uses[step] = sides

    def _bind(self, params: list[ir.Local], args: list[ir.Expr]) -> None:
        for param, arg in zip(params, args, strict=True):
            carriers = self._value(arg)
            if param.name != "this" or not isinstance(arg, ir.Const):  # Each copy is `this` in its own abilities.
                self._sources[param] += carriers

    def _value(self, value: ir.Expr) -> list[Carrier]:
        """Notes the uses within the expression, and gives the carriers of its own value."""
        carriers: list[Carrier] = []
        match value:
            case ir.Const():
                if (value.type.item or value.type).sort != "component":
                    return []
                self.constants.append(value)
                return [value]
            case ir.Var():
                return [value.local]
            case ir.Op(operation=Operation.SAME, args=[ir.Const()]):  # This is `this` again.
                return []
            case ir.Read():
                self._other_uses += [carrier for part in ir.children(value) for carrier in self._value(part)]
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
        sides = [self._value(part) for part in ir.children(value)]
        carriers = [carrier for side in sides for carrier in side]
        gives_components = (value.type.item or value.type).sort == "component"
        if isinstance(value, ir.Op) and value.operation not in _GO_BY_ITEM:
            with_none = any(isinstance(arg, ir.Const) and arg.value == NONE for arg in value.args)
            if carriers and not with_none and (not gives_components or value.operation in _COMPARE_ITEMS):
                self.uses[value] = sides
        return carriers if gives_components else []


def _is_match(use: ir.Expr | ir.Effect) -> bool:
    return isinstance(use, ir.Op) and use.operation is Operation.MATCHES
