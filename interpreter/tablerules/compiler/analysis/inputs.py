"""What an expression depends on, and roughly how much work it takes. This decides what is worked out only once."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablerules.language import build, ir, screens
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Operation, Trait
from tablerules.language.types import Type

_USUAL_LENGTH = 5  # of a list whose length only play can tell
_USUAL_WAYS = 3  # the same, of a cost's alternatives
_AMOUNT_WORK = 3

_SELF_CONTAINED = {
    Operation[name]
    for names in (
        "ADD SUBTRACT MULTIPLY DIVIDE REMAINDER NEGATE ABS MIN MAX EQUAL UNEQUAL LESS AT_MOST GREATER AT_LEAST",
        "NOT AND OR IF CASES OTHERWISE PRESENT SAME LIST SPAN ITEM FIRST LAST COUNT ANY CONTAINS POSITION SAME_LIST",
        "SUM LIST_MIN LIST_MAX JOIN WITHOUT TAKE REVERSED DISTINCT FIRST_COPIES SETS BATCHES AMOUNT_OF AMOUNT_PLUS",
        "AMOUNT_MINUS AMOUNT_TIMES AMOUNT_OR AMOUNT_ANY AMOUNT_SUM AMOUNT_COUNT SAME_AMOUNT PART KINDS COVERS",
        "WAYS WAY PLAYERS CLOCKWISE OTHERS SEAT AFTER BEFORE CONTENTS IN_ZONE ZONE_TOP ZONE_COUNT ALIKE AT NEIGHBOURS",
        "GROUPS WITHIN LONGEST_LINE LOOK_UP LINE COVERED PLACEMENTS",
        "JOINED DISTANCE REGION IN_REACH REGION_SIZES LONGEST_TRAIL",
    )
    for name in names.split()
}
"""They read only their operands and the number of players. Any other may read anything, which is slower but safe."""


@dataclass(frozen=True)
class Input:
    """Some of a store's places. `owner` is a local, or None for every seat; `index` is None for every index."""

    store: Store
    owner: ir.Local | None
    index: int | None


@dataclass(frozen=True)
class Needs:
    locals: frozenset[ir.Local] = frozenset()
    inputs: frozenset[Input] = frozenset()
    located: frozenset[range] = frozenset()  # the components whose zone it asks for
    functions: frozenset[ir.Function] = frozenset()  # all that it may call
    reads_phase: bool = False
    peeks: bool = False  # it may read a secret
    counted: bool = False  # it has a coverage point
    opaque: bool = False  # it reads more of the game than is said here

    def __or__(self, other: Needs) -> Needs:
        if other is _NO_NEEDS or self is _NO_NEEDS:
            return self if other is _NO_NEEDS else other
        return Needs(
            self.locals | other.locals,
            self.inputs | other.inputs,
            self.located | other.located,
            self.functions | other.functions,
            self.reads_phase or other.reads_phase,
            self.peeks or other.peeks,
            self.counted or other.counted,
            self.opaque or other.opaque,
        )

    def rebound(self, owners: dict[ir.Local, ir.Local | None]) -> Needs:
        """As seen from outside the scope of these locals. Each stands for another local, or for any seat."""
        inputs = frozenset(
            Input(each.store, owners[each.owner], each.index) if each.owner in owners else each for each in self.inputs
        )
        return replace(self, locals=self.locals - owners.keys(), inputs=inputs)


_NO_NEEDS = Needs()


class Survey:
    """Answers are kept, since a definition's body is met wherever it is used."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._holdings, self._has_screens = ruleset.stores[0], screens.any_screened(ruleset)
        self._needs: dict[ir.Expr, Needs] = {}
        self._work: dict[ir.Expr, float] = {}

    def needs(self, expr: ir.Expr) -> Needs:
        if expr not in self._needs:
            needs = self._own_needs(expr)
            for child in ir.children(expr):
                needs |= self.needs(child)
            if isinstance(expr, ir.Each | ir.Ranked | ir.Network):
                step = expr.step if isinstance(expr, ir.Network) else None
                needs = needs.rebound(dict.fromkeys([expr.local, step or expr.local]))
            self._needs[expr] = needs
        return self._needs[expr]

    def _own_needs(self, expr: ir.Expr) -> Needs:
        match expr:
            case ir.Var():
                return Needs(locals=frozenset([expr.local]))
            case ir.Read(store=store) if store.is_ruled or (store is self._holdings and self._has_screens):
                return Needs(opaque=True)
            case ir.Read(store=store):
                read = Input(store, _local_in(expr.owner), build.scalar(expr.index) if expr.index else None)
                return Needs(inputs=frozenset([read]), peeks=store.is_secret or any(store.type.sight))
            case ir.Counted():
                return Needs(counted=True)
            case ir.Apply(function=function):
                owners = dict(zip(function.params, map(_local_in, expr.args), strict=True))
                return self.needs(function.body).rebound(owners) | Needs(functions=frozenset([function]))
            case ir.Op(operation=Operation.OWNER | Operation.HOLDER, args=[card]) if self._lies_openly(card.type):
                known = build.scalar(card)
                return Needs(located=frozenset([range(known, known + 1) if known else self._ruleset.values(card.type)]))
            case ir.Op(operation=Operation.DURING):
                return Needs(reads_phase=True)
            case ir.Op(operation=operation) if operation not in _SELF_CONTAINED:
                return Needs(opaque=True)
        return _NO_NEEDS

    def _lies_openly(self, kind: Type) -> bool:
        """Whether asking whose such a component is, or what it lies on, can never read a secret."""
        zones = [store for store in self._ruleset.stores if store.is_zone and store.type.element.same_sort(kind)]
        return all(store.seen_by == "everyone" or not (store.per_player or store.per) for store in zones)

    def work(self, expr: ir.Expr) -> float:
        """In steps such as an addition or the reading of a variable."""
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


def _local_in(expr: ir.Expr | None) -> ir.Local | None:
    while isinstance(expr, ir.Op) and expr.operation in (Operation.PRESENT, Operation.SAME):
        expr = expr.args[0]
    return expr.local if isinstance(expr, ir.Var) else None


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
