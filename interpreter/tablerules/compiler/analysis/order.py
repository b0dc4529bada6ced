"""Finds the zones and lists whose order some rule can notice.

Where none can, copies that lie there are one option, and a look-ahead tries each set of picks in one order only. Order
passes from list to list through queries, names, arguments and moves, and is noticed by such as `top` and `position`.
What this file knows nothing of counts as noticing it: that can cost time or repeat an option, but never loses one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from tablerules.language import build, ir
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.reads import Reads, Variable, operands, writes
from tablerules.language.types import Type

Keeper = Store | ir.Local | ir.Function | Type
"""What can have an order. A component's type stands for the list of all of that kind."""


class Extent(IntEnum):
    """How much of an order is noticed."""

    NOTHING = 0
    FIRST = 1  # which item comes first
    ALL = 2


class Origin(NamedTuple):
    """A keeper whose order shows in a value."""

    keeper: Keeper
    same_start: bool = True  # the value's first item comes from the keeper's first


def _mixed(origins: Iterable[Origin]) -> list[Origin]:
    return [Origin(origin.keeper, False) for origin in origins]


class Order:
    """Of the given steps and formulas, and all that they use."""

    def __init__(self, reads: Reads, steps: list[ir.Step], formulas: Iterable[ir.Function] = ()) -> None:
        self._reads = reads
        self._origins: dict[Keeper, set[Origin]] = defaultdict(set)
        self._noticed: dict[Keeper, Extent] = {}
        self._noticing: list[tuple[Origin, Extent]] = []
        self._visited: set[ir.Function | ir.Procedure] = set()
        self._bodies = [steps]
        for formula in formulas:
            self._value(formula.body)
        while self._bodies:
            self._steps(self._bodies.pop(), frozenset())
        while self._noticing:
            (keeper, same_start), extent = self._noticing.pop()
            extent = extent if same_start else Extent.ALL
            if extent > self.noticed(keeper):
                self._noticed[keeper] = extent
                self._noticing += [(origin, extent) for origin in self._origins[keeper]]

    def noticed(self, keeper: Keeper) -> Extent:
        return self._noticed.get(keeper, Extent.NOTHING)

    def sources(self, value: ir.Expr) -> set[Keeper]:
        """All that a list's items may have been taken from."""
        found: set[Keeper] = set()
        pending = self._value(value)
        while pending:
            keeper = pending.pop().keeper
            pending += () if keeper in found else self._origins[keeper]
            found.add(keeper)
        return found

    def _notice(self, origins: Iterable[Origin], extent: Extent = Extent.ALL) -> None:
        self._noticing += [(origin, extent) for origin in origins]

    def _pass(self, keeper: Keeper, origins: Iterable[Origin]) -> None:
        self._origins[keeper].update(origins)

    def _take_item(self, local: ir.Local, source: ir.Expr) -> list[Origin]:
        origins = self._value(source)
        if local.type.sort == "zone":
            self._pass(local, origins)
        return origins

    def _value(self, value: ir.Expr) -> list[Origin]:
        """Notes what the expression notices, and gives the origins of its own order."""
        match value:
            case ir.Each():
                origins = self._take_item(value.local, value.source)
                inner = [origin for part in (value.where, value.value) if part for origin in self._value(part)]
                if _lists_its_keys(value):
                    return []
                return _mixed(origins + inner) if value.where or inner else origins
            case ir.Ranked():
                origins = self._take_item(value.local, value.source)
                self._value(value.key)
                return [] if _asked_of(value.local, value.key) == () else _mixed(origins)
        parts = [self._value(part) for part in ir.children(value)]
        origins = [origin for part in parts for origin in part]
        match value:
            case ir.Var():
                origins = [Origin(value.local)]
            case ir.Read():
                origins = [Origin(value.store)]
            case ir.Apply(function=function):
                for param, given in zip(function.params, parts, strict=True):
                    self._pass(param, given)
                if function not in self._visited:
                    self._visited.add(function)
                    self._pass(function, self._value(function.body))
                origins = [Origin(function)]
            case ir.Op():
                origins = self._operation(value, origins)
            case ir.Network():
                origins = _mixed(origins)
            case ir.Const() | ir.Switch() | ir.Counted():
                pass
            case _:
                self._notice(origins)
        return origins if value.type.item is not None else []

    def _operation(self, op: ir.Op, origins: list[Origin]) -> list[Origin]:
        operation = op.operation
        if operation.has(Trait.SHARES) or operation in (Operation.PRESENT, Operation.OTHERWISE):
            return origins
        if operation.has(Trait.CARRIES_ORDER):
            return _mixed(origins)
        if operation is Operation.FIRST and _finds_a_copy(op.args[0]):
            return []
        if operation is Operation.FIRST or (operation is Operation.ITEM and build.scalar(op.args[1]) == 1):
            self._notice(origins, Extent.ALL if op.type.item else Extent.FIRST)
        elif not operation.has(Trait.IGNORES_ORDER):
            self._notice(origins)
        if operation is Operation.POSITION and isinstance(op.args[0], ir.Const):
            self._notice([Origin(op.args[0].type.element.present)])
        return []

    def _steps(self, steps: list[ir.Step], shuffled: frozenset[Store]) -> None:
        """`shuffled`: the zones that are sure to be shuffled next, with nothing but moves in between."""
        for step in reversed(steps):
            if isinstance(step, ir.Effect) and step.mutation is Mutation.SHUFFLE and isinstance(step.args[0], ir.Read):
                shuffled |= {step.args[0].store}
            elif shuffled and not all(map(_only_moves, ir.walk([step]))):
                shuffled = frozenset()
            self._step(step, shuffled)
            for branch in ir.branches(step):
                self._steps(branch, shuffled)

    def _step(self, step: ir.Step, shuffled: frozenset[Store]) -> None:
        match step:
            case ir.Let():
                self._pass(step.local, self._value(step.value))
            case ir.Set():
                self._value(step.target)
                self._fill(ir.root_of(step.target), self._value(step.value), frozenset())
            case ir.Effect(mutation=Mutation.MOVE):
                self._value(step.args[1])
                self._fill(step.args[1], _mixed(self._value(step.args[0])), shuffled)
            case ir.Effect(mutation=mutation):
                parts = [self._value(arg) for arg in step.args]
                if mutation is Mutation.DRAW:
                    self._notice([] if build.scalar(step.args[3]) else parts[1])
                elif not mutation.has(Trait.IGNORES_ORDER):
                    self._notice(origin for part in parts for origin in part)
            case ir.Call(procedure=procedure):
                for param, arg in zip(procedure.params, step.args, strict=True):
                    self._pass(param, self._value(arg))
                if procedure not in self._visited:
                    self._visited.add(procedure)
                    self._bodies.append(procedure.steps)
            case ir.For():
                origins = _mixed(self._take_item(step.local, step.source))
                filled = _filled_by(self._reads, step) if origins else []
                self._notice(origins if filled is None else [])
                for target in filled or ():
                    self._fill(target, origins, shuffled)
            case _:
                for value in operands(step):
                    self._value(value)
                for offer in step.offers if isinstance(step, ir.Decide) else ():
                    if offer.local is not None and offer.source is not None and offer.local.type.sort == "zone":
                        self._take_item(offer.local, offer.source)

    def _fill(self, target: ir.Expr, origins: list[Origin], shuffled: frozenset[Store]) -> None:
        if isinstance(target, ir.Read):
            self._pass(target.store, [] if target.store in shuffled else origins)
        elif isinstance(target, ir.Var) and target.type.sort != "zone":
            self._pass(target.local, origins)
        else:  # a zone that goes by another name may be any
            self._notice(origins)


def _only_moves(step: ir.Step) -> bool:
    moves = isinstance(step, ir.Effect) and step.mutation in (Mutation.MOVE, Mutation.SHUFFLE)
    return moves or isinstance(step, ir.Mark | ir.Group | ir.For | ir.If | ir.Say)


def _finds_a_copy(query: ir.Expr) -> bool:
    return isinstance(query, ir.Each) and isinstance(query.where, ir.Op) and query.where.operation is Operation.ALIKE


def _asked_of(item: ir.Local, value: ir.Expr | None) -> tuple[ir.Function, ...] | None:
    """The fields that the value reads, one of the other, starting from the item. None if it does anything else."""
    if isinstance(value, ir.Var):
        return () if value.local is item else None
    if isinstance(value, ir.Apply) and len(value.args) == 2 and not value.function.params[0].used:
        before = _asked_of(item, value.args[1])
        return None if before is None else (*before, value.function)
    return None


def _lists_its_keys(query: ir.Each) -> bool:
    """As in `c.rank for c in cards by c.rank`, where it can't show which of two ties came first."""
    source = query.source
    if not isinstance(source, ir.Ranked):
        return False
    key = _asked_of(source.local, source.key)
    return key is not None and key == _asked_of(query.local, query.value)


_SUMS = (Operation.ADD, Operation.SUBTRACT, Operation.AMOUNT_PLUS, Operation.JOIN)


def _filled_by(reads: Reads, loop: ir.For) -> list[ir.Expr] | None:
    """The zones and lists to which a loop adds, if nothing else can show the order of its passes. Otherwise None.

    So it is for a loop that only moves, pays or gains, and adds to totals, and that reads nothing that it changes.
    """
    filled: list[ir.Expr] = []
    read: list[ir.Expr] = []
    changed: set[Variable] = set()
    payments: set[tuple[Variable, ...]] = set()
    fresh: set[Variable] = set()  # the locals of a single pass
    for step in ir.walk(loop.steps, set()):
        if not isinstance(step, ir.For) and not (isinstance(step, ir.Effect) and step.mutation is Mutation.REVEAL):
            changed.update(writes(step))
        match step:
            case ir.Effect(mutation=Mutation.MOVE, args=[what, zone, _]):
                filled.append(zone)
                read += [what, *ir.children(zone)]
            case ir.Effect(mutation=Mutation.TRANSFER, args=[ir.Read() as source, ir.Read() as target, amount, _]):
                payments.add((source.store, target.store))
                read += [amount, *ir.children(source), *ir.children(target)]
            case ir.Require(guard=ir.Guard(condition=ir.Op(operation=Operation.COVERS) as test), pays=True):
                read.append(test.args[1])
            case ir.Set(target=ir.Var() | ir.Read() as target, value=value):
                keeper = target.local if isinstance(target, ir.Var) else target.store
                filled += [target] if target.type.item else []
                if _adds_to(keeper, value):
                    read += [*ir.children(target), *ir.children(value)[1:]]
                elif keeper in fresh or _is_kept_for(loop.local, target):
                    read += [value]
                else:
                    return None
            case ir.Let():
                fresh.add(step.local)
                read.append(step.value)
            case ir.Mark() | ir.Say() | ir.Group() | ir.If() | ir.For() | ir.Call() | ir.Require():
                read += operands(step)
            case ir.Effect(mutation=Mutation.REVEAL):
                read += step.args
            case _:
                return None
    one_way = len(payments) <= 1 and all(source is not target for source, target in payments)
    return filled if one_way and not reads.of(read) & (changed - fresh) else None


def _adds_to(keeper: Store | ir.Local, value: ir.Expr) -> bool:
    if not (isinstance(value, ir.Op) and value.operation in _SUMS):
        return False
    old = ir.root_of(value.args[0]) if ir.has(value.args[0], Trait.WRAPS) else value.args[0]
    return (isinstance(old, ir.Var) and old.local is keeper) or (isinstance(old, ir.Read) and old.store is keeper)


def _is_kept_for(item: ir.Local, target: ir.Expr) -> bool:
    """Whether each pass has a variable of its own, as in `set card.tapped = true`."""
    parts = (ir.root_of(part) if ir.has(part, Trait.WRAPS) else part for part in ir.children(target))
    return any(isinstance(part, ir.Var) and part.local is item for part in parts)
