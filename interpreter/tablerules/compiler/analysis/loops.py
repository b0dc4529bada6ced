"""Decides whether the passes of a `for` loop commute, so that the order of its list can't change what it does.

This is a dependence test, like those of a parallelizing compiler. No pass may read what another writes, and the writes
to each variable must be of one of these sorts, never a mixture:

- a reduction, such as `add card.points to total`, or moves that all go to the same zone;
- a private write, to a place that only this pass has, such as `set card.tapped = true` or moving `card` itself.

A zone or list that the loop adds to takes on the loop's order, which order.py follows from there.
"""

from __future__ import annotations

from collections import defaultdict

from tablerules.language import ir, screens
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.reads import Reads, Variable, Zones, local_of, operands, variable_of, writes
from tablerules.language.types import Secrecy

_SUMS = (Operation.ADD, Operation.SUBTRACT, Operation.AMOUNT_PLUS, Operation.JOIN)


def same_place(one: ir.Expr | None, other: ir.Expr | None) -> bool:
    """Whether two expressions are written alike, and so name the same variable or zone at any one moment."""
    if local_of(one) is not None or one is None or other is None:
        return one is other or (local_of(one) is not None and local_of(one) is local_of(other))
    match one, other:
        case ir.Const(), ir.Const():
            return one.value == other.value
        case (ir.Read(store=a), ir.Read(store=b)) if a is b:
            return same_place(one.owner, other.owner) and same_place(one.index, other.index)
        case (ir.Op(operation=x), ir.Op(operation=y)) if x is y and len(one.args) == len(other.args):
            return all(map(same_place, one.args, other.args))
    return one is other


class Passes:
    """The passes of one loop.

    They are `independent` if none reads what another writes, and they `commute` if their writes can't clash either.
    `filled` lists the zones and lists that they add to.
    """

    def __init__(self, ruleset: Ruleset, reads: Reads, loop: ir.For) -> None:
        self.filled: list[ir.Expr] = []
        self._ruleset, self._reads, self._item = ruleset, reads, loop.local
        self._steps = list(ir.walk(loop.steps, set()))
        self._read: list[ir.Expr] = []
        self._written: set[Variable] = set()
        self._own: set[Variable] = {loop.local}  # the locals that each pass binds afresh
        self._given: dict[ir.Local, list[ir.Expr | None]] = defaultdict(list)  # their values, where those are known
        self._sorts: dict[Variable, set[tuple[bool, ...]]] = defaultdict(set)
        """For each `set` of a variable: whether it adds, and whether the loop's item is its owner or its index."""
        self._indexes: list[ir.Expr] = []  # which say where the private writes go
        self._moves: dict[Variable, list[ir.Effect]] = defaultdict(list)
        self._transfers: list[ir.Effect] = []
        self._secured = 0  # how many of those come after a test that they can be made in full
        self.independent = all(map(self._take, self._steps)) and self._reads_no_write()
        self.commute = self.independent and self._writes_commute() and not self._races_a_secret()

    def _take(self, step: ir.Step) -> bool:
        """Notes what the step reads and writes. Gives False for a step whose order always matters."""
        match step:
            case ir.Effect(mutation=Mutation.MOVE, args=[what, zone, _]):
                self.filled.append(zone)
                self._read += [what, *ir.children(zone)]
                self._moves[writes(step)[0]].append(step)
            case ir.Effect(mutation=Mutation.TRANSFER, args=[ir.Read() as source, ir.Read() as target, amount, _]):
                self._read += [amount, *ir.children(source), *ir.children(target)]
                self._transfers.append(step)
            case ir.Require(guard=ir.Guard(condition=ir.Op(operation=Operation.COVERS) as test), pays=True):
                self._read.append(test.args[1])
                self._secured += 1
            case ir.Set(target=ir.Var() | ir.Read()):
                if not self._take_set(step):
                    return False
            case ir.Effect(mutation=Mutation.REVEAL) | ir.Mark() | ir.Say() | ir.Group() | ir.If() | ir.Require():
                self._read += operands(step)
                return True
            case ir.Let() | ir.For() | ir.Call():
                self._read += operands(step)
                bound = step.procedure.params if isinstance(step, ir.Call) else [step.local]
                self._own.update(bound)
                for local, value in zip(bound, operands(step), strict=True):
                    self._given[local].append(None if local.mutable or isinstance(step, ir.For) else value)
                return True
            case _:
                return False
        self._written.update(writes(step))
        return True

    def _take_set(self, step: ir.Set) -> bool:
        target, value, variable = step.target, step.value, variable_of(step.target)
        self.filled += [target] if target.type.item else []
        private = [local_of(part) is self._item for part in ir.children(target)]
        if isinstance(value, ir.Op) and value.operation in _SUMS and _is_read_of(variable, value.args[0]):
            self._read += [*ir.children(target), value.args[1]]
            if same_place(target, value.args[0]):
                self._sorts[variable].add((True, *private))
            else:  # It adds to the value of another seat's or another component's variable.
                self._indexes.append(value.args[0])
            return True
        self._read.append(value)
        self._indexes += ir.children(target)
        self._sorts[variable].add((False, *private))
        return variable in self._own or any(private)

    def _reads_no_write(self) -> bool:
        routes = {(variable_of(step.args[0]), variable_of(step.args[1])) for step in self._transfers}
        if len(routes) > 1 or any(source is target for source, target in routes):
            return False
        for read in map(self._reads.read_set, self._read if self._moves else ()):
            zones = (each.type for each in read.variables if isinstance(each, ir.Local | Store))
            if any(zone.sort == "zone" and Zones(zone.element.name) in self._moves for zone in zones):
                return False
            if any(isinstance(node, ir.Op) and ir.has(node, Trait.LOCATES) for node in read.nodes):
                return False
        return self._reads.of(self._read).isdisjoint(self._written - self._own)

    def _writes_commute(self) -> bool:
        if not self._reads.of(self._indexes).isdisjoint(self._written - self._own):
            return False
        for variable, sorts in self._sorts.items():
            of_one_sort = any(map(all, zip(*sorts, strict=True)))
            is_paid_too = any(variable in writes(step) for step in self._transfers)
            if is_paid_too or not (variable in self._own or of_one_sort):
                return False
        for moves in self._moves.values():
            same_zone = all(same_place(move.args[1], moves[0].args[1]) for move in moves)
            only_the_item = all(self._origin(local_of(move.args[0])) is self._item for move in moves)
            if not (only_the_item or (same_zone and self._is_fixed(moves[0].args[1]))):
                return False
        return self._transfers_commute()

    def _transfers_commute(self) -> bool:
        """A transfer that takes what there is leaves less for a later pass, which matters unless one heap gets all."""
        short = [step for step in self._transfers if not self._is_endless(step)]
        if self._secured == len(short):
            return True
        first = short[0].args[1]
        one_taker = self._is_fixed(first) and all(same_place(step.args[1], first) for step in short)
        is_announced = any(
            isinstance(step, ir.Let) and isinstance(step.value, ir.Op) and step.value.operation is Operation.MOVED
            for step in self._steps
        )
        return not self._secured and not is_announced and one_taker

    def _is_endless(self, transfer: ir.Effect) -> bool:
        is_supply = variable_of(transfer.args[0]) is self._ruleset.stores[1]
        return is_supply and not screens.any_limited(self._ruleset, transfer.args[2])

    def _is_fixed(self, place: ir.Expr) -> bool:
        """Whether it is the same place in every pass."""
        read = self._reads.of([place])
        return self._own.isdisjoint(self._origin(each) for each in read if isinstance(each, ir.Local))

    def _origin(self, local: ir.Local | None) -> ir.Local | None:
        """The local that this one is another name for, as a parameter is for its argument."""
        met = set()
        while local is not None and local not in met:
            met.add(local)
            sources = {local_of(value) for value in self._given.get(local, ())}
            if len(sources) == 1 and None not in sources:
                local = sources.pop()
        return local

    def _races_a_secret(self) -> bool:
        """A look-ahead stops at a secret, so it matters whether it meets that or a failure first."""
        can_fail = any(isinstance(step, ir.Require) for step in self._steps)
        return can_fail and any(value.secrecy == Secrecy.HIDDEN for value in self._read)


def _is_read_of(variable: Variable, value: ir.Expr) -> bool:
    return local_of(value) is variable or (isinstance(value, ir.Read) and value.store is variable)
