"""The read sets and write sets of the checked rules. Every pass asks here what a rule depends on or changes.

An expression reads the variables that it names, those of the definitions that it uses, and whatever the traits of its
operations add (operations.py). A step writes its target, or the operands that its mutation declares. So
`move top(deck) to me.hand` reads `deck`, `me` and `Zones("Card")`, and writes `Zones("Card")`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.language import build, ir
from tablerules.language.model import Store
from tablerules.language.operations import Operation, State, Trait


class Zones(NamedTuple):
    """Where the components of a kind lie. A move may take one from any zone, so all of these are one variable."""

    kind: str


Variable = Store | ir.Local | Zones | State
_NOTED = {each for each in Operation if each.has(Trait.LOCATES) or each.has(Trait.OPAQUE)}


class Slot(NamedTuple):
    """The part of a store that is read. An `owner` of None stands for every seat, and a `key` for every index."""

    store: Store
    owner: ir.Local | None
    key: int | None


@dataclass(slots=True)
class ReadSet:
    """Its locals are the free ones, without the items of its queries or the parameters of its definitions."""

    variables: set[Variable] = field(default_factory=set)
    slots: set[Slot] = field(default_factory=set)
    nodes: set[ir.Function | ir.Op | ir.Counted] = field(default_factory=set)
    """The definitions that it may call, its operations that locate or are opaque, and its coverage points."""

    def include(self, inner: ReadSet, bound: Mapping[ir.Local, ir.Expr | None]) -> None:
        """Adds the reads of an inner scope, given what its own locals are bound to, where that is known."""
        self.variables |= inner.variables.difference(bound)
        self.nodes |= inner.nodes
        for slot in inner.slots:
            owner = local_of(bound[slot.owner]) if slot.owner and slot.owner in bound else slot.owner
            self.slots.add(Slot(slot.store, owner, slot.key))


def operands(step: ir.Step) -> list[ir.Expr]:
    """The expressions of this very step, without those of the steps inside it or of its texts."""
    match step:
        case ir.Effect() | ir.Call():
            return step.args
        case ir.Require():
            return [step.guard.condition]
        case ir.Decide():
            return [step.player, *(test for offer in step.offers for test in tests_of(offer))]
    return [part for part in vars(step).values() if isinstance(part, ir.Expr)]


def tests_of(offer: ir.Offer) -> list[ir.Expr]:
    """What decides whether, and for which items, an offer is made."""
    return [*([offer.source] if offer.source else []), *(guard.condition for guard in offer.guards)]


def read_by(op: ir.Op) -> list[Variable]:
    """What an operation reads besides the values of its operands."""
    if op.args and (op.args[0].type.sort == "zone" or op.operation.has(Trait.LOCATES)):
        return [_zones(op.args[0])]
    return [State.PHASE] if op.operation.has(Trait.READS_PHASE) else []


def writes(step: ir.Step) -> list[Variable]:
    """What this very step may change, without the steps inside it."""
    match step:
        case ir.Let() | ir.For():
            return [step.local]
        case ir.Decide():
            return [offer.local for offer in step.offers if offer.local]
        case ir.Set() | ir.Roll():
            return [variable_of(step.target)]
        case ir.Effect():
            changed = step.mutation.signature.writes
            if isinstance(changed, State):
                return [changed]
            targets = [step.args[index] for index in changed]
            return [_zones(each) if each.type.sort == "zone" else variable_of(each) for each in targets]
    return []


def variable_of(target: ir.Expr) -> Variable:
    """The local or store that a step's target is, or is a part of."""
    root = ir.root_of(target)
    return root.local if isinstance(root, ir.Var) else root.store if isinstance(root, ir.Read) else State.ANYTHING


def local_of(value: ir.Expr | None) -> ir.Local | None:
    """The local that the expression is, if it is one."""
    while isinstance(value, ir.Op) and (value.operation is Operation.PRESENT or ir.has(value, Trait.WRAPS)):
        value = value.args[0]
    return value.local if isinstance(value, ir.Var) else None


def _zones(value: ir.Expr) -> Zones:
    return Zones((value.type.item or value.type).name)


class Reads:
    """Works out read sets, and keeps them, since a definition is met wherever it is used."""

    def __init__(self) -> None:
        self._sets: dict[ir.Expr, ReadSet] = {}
        self._locals: dict[ir.Step, frozenset[ir.Local]] = {}

    def of(self, values: Iterable[ir.Expr]) -> set[Variable]:
        return set[Variable]().union(*[self.read_set(value).variables for value in values])

    def read_set(self, whole: ir.Expr) -> ReadSet:
        if whole in self._sets:
            return self._sets[whole]
        found, pending = ReadSet(), [whole]
        while pending:
            match value := pending.pop():
                case ir.Const():
                    continue
                case ir.Var():
                    found.variables.add(value.local)
                    continue
                case ir.Op():
                    found.variables.update(read_by(value))
                    if value.operation in _NOTED:
                        found.nodes.add(value)
                case ir.Read(store=store, index=index):
                    found.variables.add(store)
                    found.slots.add(Slot(store, local_of(value.owner), build.scalar(index) if index else None))
                case ir.Apply(function=function):
                    found.nodes.add(function)
                    found.include(self.read_set(function.body), dict(zip(function.params, value.args, strict=True)))
                case ir.Each() | ir.Ranked() | ir.Network():
                    items = dict.fromkeys([value.local, getattr(value, "step", None) or value.local])
                    for part in ir.children(value)[1:]:
                        found.include(self.read_set(part), items)
                    pending.append(value.source)
                    continue
                case ir.Counted():
                    found.nodes.add(value)
            pending += ir.children(value)
        self._sets[whole] = found
        return found

    def locals_in(self, step: ir.Step) -> frozenset[ir.Local]:
        """The locals that the step, or one inside it, reads or changes."""
        if step not in self._locals:
            own = (each for each in self.of(operands(step)) if isinstance(each, ir.Local))
            inside = (self.locals_in(inner) for branch in ir.branches(step) for inner in branch)
            self._locals[step] = frozenset(own).union(*inside)
        return self._locals[step]
