"""Finds the zones and lists whose order some rule can notice.

Where none can, copies that lie there are one option, and a look-ahead tries each set of picks in one order only.

This is a flow-insensitive data-flow analysis. Order passes from list to list through queries, names, arguments and
moves, which gives a graph. It is noticed by such as `top` and `position`, and by a loop whose passes don't commute
(loops.py); and whatever has a path to such a use is noticed too. An operation with no trait to the contrary counts as
noticing it, which can cost time or repeat an option, but never loses one.

The ways of noticing that revision 1 overlooked are called *fine*. They are kept apart so that its records replay.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from tablerules.compiler.analysis.first_copies import finds_a_copy
from tablerules.compiler.analysis.loops import Passes, same_place
from tablerules.language import build, ir
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.reads import Reads, operands
from tablerules.language.types import Type

Keeper = Store | ir.Local | ir.Function | Type | str
"""What can have an order. A kind's name stands for its constant lists, and its type for `position` in one of those."""


class Extent(IntEnum):
    """How much of an order is noticed."""

    NOTHING = 0
    FIRST = 1  # which item comes first
    ALL = 2


class Origin(NamedTuple):
    """A keeper whose order shows in a value."""

    keeper: Keeper
    same_start: bool = True  # the value's first item comes from the keeper's first


class _Shuffle(NamedTuple):
    zone: ir.Read
    is_seen: bool = False  # whether a step may look at the zone before it is shuffled


def _mixed(origins: Iterable[Origin]) -> list[Origin]:
    return [Origin(origin.keeper, False) for origin in origins]


class Order:
    """Covers the given steps and formulas, and all that they use.

    `unequal` names the kinds of component whose first copy in a list may not be as good as any other.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        reads: Reads,
        unequal: set[str],
        steps: list[ir.Step],
        formulas: Iterable[ir.Function] = (),
    ) -> None:
        self._ruleset, self._reads, self._unequal = ruleset, reads, unequal
        self._origins: dict[Keeper, set[Origin]] = defaultdict(set)
        self._noticing: list[tuple[Origin, Extent]] = []
        self._fine_origins: list[tuple[Keeper, list[Origin]]] = []
        self._fine_noticing: list[Origin] = []
        self._visited: set[ir.Function | ir.Procedure] = set()
        self._bodies = [steps]
        for formula in formulas:
            self._value(formula.body)
        while self._bodies:
            self._steps(self._bodies.pop(), [])
        self._plainly_noticed = self._propagate()
        for keeper, origins in self._fine_origins:
            self._pass(keeper, origins)
        self._notice(self._fine_noticing)
        self._noticed = self._propagate()

    def _propagate(self) -> dict[Keeper, Extent]:
        noticed: dict[Keeper, Extent] = {}
        pending = list(self._noticing)
        while pending:
            (keeper, same_start), extent = pending.pop()
            extent = extent if same_start else Extent.ALL
            if extent > noticed.get(keeper, Extent.NOTHING):
                noticed[keeper] = extent
                pending += [(origin, extent) for origin in self._origins[keeper]]
        return noticed

    def noticed(self, keeper: Keeper, finely: bool = True) -> Extent:
        return (self._noticed if finely else self._plainly_noticed).get(keeper, Extent.NOTHING)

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
            case ir.Const(value=tuple(numbers)) if value.type.item and value.type.item.sort == "component":
                has_copies = any(n > 0 and self._ruleset.item(n).original != n for n in numbers)
                origins = [Origin(value.type.item.name)] if has_copies else []
            case ir.Const() | ir.Switch() | ir.Counted():
                pass
            case _:
                self._notice(origins)
        return origins if value.type.item is not None else []

    def _operation(self, op: ir.Op, origins: list[Origin]) -> list[Origin]:
        operation = op.operation
        if operation.has(Trait.SHARES) or operation in (Operation.PRESENT, Operation.OTHERWISE):
            return origins
        if (finds_a_copy(op) or operation is Operation.FIRST_COPIES) and op.args[0].type.element.name in self._unequal:
            self._fine_noticing += origins
        if finds_a_copy(op):
            return []
        if operation.has(Trait.CARRIES_ORDER):
            return _mixed(origins)
        if operation is Operation.FIRST or (operation is Operation.ITEM and build.scalar(op.args[1]) == 1):
            self._notice(origins, Extent.ALL if op.type.item else Extent.FIRST)
        elif not operation.has(Trait.IGNORES_ORDER):
            self._notice(origins)
        if operation is Operation.POSITION and isinstance(op.args[0], ir.Const):
            self._notice([Origin(op.args[0].type.element.present)])
        return []

    def _steps(self, steps: list[ir.Step], shuffled: list[_Shuffle]) -> None:
        """Goes backwards. `shuffled` has the zones that are to be shuffled next, with nothing but moves in between."""
        for step in reversed(steps):
            if isinstance(step, ir.Effect) and step.mutation is Mutation.SHUFFLE and isinstance(step.args[0], ir.Read):
                shuffled = [*shuffled, _Shuffle(step.args[0])]
            elif shuffled and not all(map(_only_moves, ir.walk([step]))):
                shuffled = []
            elif shuffled:
                read = self._reads.of(value for inner in ir.walk([step]) for value in _looked_at(inner))
                shuffled = [_Shuffle(zone, is_seen or zone.store in read) for zone, is_seen in shuffled]
            self._step(step, shuffled)
            for branch in ir.branches(step):
                self._steps(branch, shuffled)

    def _step(self, step: ir.Step, shuffled: list[_Shuffle]) -> None:
        match step:
            case ir.Let():
                self._pass(step.local, self._value(step.value))
            case ir.Set():
                self._value(step.target)
                self._fill(ir.root_of(step.target), self._value(step.value), [])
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
                passes = Passes(self._ruleset, self._reads, step) if origins else None
                if passes is not None and passes.independent:
                    self._fine_noticing += [] if passes.commute else origins
                    for target in passes.filled:
                        self._fill(target, origins, shuffled)
                else:
                    self._notice(origins)
            case _:
                for value in operands(step):
                    self._value(value)
                for offer in step.offers if isinstance(step, ir.Decide) else ():
                    if offer.local is not None and offer.source is not None and offer.local.type.sort == "zone":
                        self._take_item(offer.local, offer.source)

    def _fill(self, target: ir.Expr, origins: list[Origin], shuffled: list[_Shuffle]) -> None:
        if isinstance(target, ir.Read) and any(zone.store is target.store for zone, _ in shuffled):
            if not any(same_place(zone, target) and not is_seen for zone, is_seen in shuffled):
                self._fine_origins.append((target.store, origins))
        elif isinstance(target, ir.Read):
            self._pass(target.store, origins)
        elif isinstance(target, ir.Var) and target.type.sort != "zone":
            self._pass(target.local, origins)
        else:  # a zone that goes by another name may be any
            self._notice(origins)


def _only_moves(step: ir.Step) -> bool:
    moves = isinstance(step, ir.Effect) and step.mutation in (Mutation.MOVE, Mutation.SHUFFLE)
    return moves or isinstance(step, ir.Mark | ir.Group | ir.For | ir.If | ir.Say)


def _looked_at(step: ir.Step) -> list[ir.Expr]:
    """The operands of a step, without the zone that it fills or shuffles."""
    if not isinstance(step, ir.Effect):
        return operands(step)
    return [part for arg in step.args for part in (ir.children(arg) if arg.type.sort == "zone" else [arg])]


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
