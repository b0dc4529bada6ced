"""Foresees the secrets that stop a look-ahead, for the warnings of check/late_failures.py.

In play, the kernel notes each secret that a look-ahead reads. This is the static side of that: it says which steps may
read one. Most secrets show in the `secrecy` of an expression. Three kinds don't, and are found here: a look at
resources behind a screen, a question about where a component lies, and a move of one that may lie anywhere.
"""

from __future__ import annotations

from tablerules.language import ir, screens
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Ruleset
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.reads import local_of, operands
from tablerules.language.types import NONE, Secrecy


def is_me(player: ir.Expr | None) -> bool:
    return (local := local_of(player)) is not None and local.name == "me"


def locates_unseen(ruleset: Ruleset, op: ir.Op) -> bool:
    """Whether this `owner` or `holder` may tell of a hidden zone. In one of the table's, a component is nobody's."""
    zones = [store for store in ruleset.stores if store.is_zone and store.type.element.same_sort(op.args[0].type)]
    return any(zone.is_hidden and (zone.per_player if op.operation is Operation.OWNER else zone.per) for zone in zones)


def asks_of_own_zones(ruleset: Ruleset, test: ir.Op) -> tuple[ir.Op, ir.Expr] | None:
    """The two sides of `owner(card) == player`, if the player can answer it by looking through their own zones."""
    if test.operation in (Operation.EQUAL, Operation.UNEQUAL):
        for owner, player in (test.args, test.args[::-1]):
            if isinstance(owner, ir.Op) and owner.operation is Operation.OWNER and isinstance(player, ir.Var):
                zones = (store for store in ruleset.stores if store.is_zone and store.per_player)
                own = (zone for zone in zones if zone.type.element.same_sort(owner.args[0].type))
                return (owner, player) if all(zone.seen_by in ("everyone", "owner", "team") for zone in own) else None
    return None


class Stops:
    """Its steps must be `met` in the order of play, so that it knows where each local's components came from."""

    def __init__(self, checked: CheckedRules) -> None:
        self._checked, self._ruleset = checked, checked.ruleset
        self._may_peek = screens.any_screened(checked.ruleset) or bool(checked.ruleset.hidden_kinds)
        self._loose: set[ir.Local] = set()  # those whose components may lie anywhere
        self._secrets: dict[tuple[ir.Step, bool], bool] = {}
        self._answers: dict[tuple[object, ...], bool] = {}  # about definitions

    def met(self, step: ir.Step) -> None:
        match step:
            case ir.Let(local=local, value=value) | ir.For(local=local, source=value):
                self._bind(local, value)
            case ir.Set(target=ir.Var(local=local), value=value) if local not in self._loose:
                self._bind(local, value)
            case ir.Effect(mutation=Mutation.APPEND, args=[ir.Var(local=local), value]):
                self._bind(local, value)
            case ir.Decide():
                for offer in step.offers:
                    if offer.local is not None:
                        self._bind(offer.local, None if offer.guards else offer.source)
            case ir.Call():
                for param, arg in zip(step.procedure.params, step.args, strict=True):
                    self._bind(param, None if param.name == "this" and isinstance(arg, ir.Const) else arg)

    def _bind(self, local: ir.Local, value: ir.Expr | None) -> None:
        if value is not None and self.may_lie_anywhere(value):
            self._loose.add(local)
        else:
            self._loose.discard(local)

    def may_lie_anywhere(self, value: ir.Expr) -> bool:
        """Whether it may give a component of a hidden kind by name or from a variable, and not from a zone."""
        if not self._ruleset.can_be_hidden(value.type):
            return False
        match value:
            case ir.Const():
                return value.value not in (NONE, ())
            case ir.Var():
                return value.local in self._loose
            case ir.Read():
                return not (value.store.is_zone or value.store.internal)
            case ir.Each() if value.where is not None:  # Its writer is taken to have seen to that.
                return False
            case ir.Switch():
                return any(map(self.may_lie_anywhere, value.cases.values()))
            case ir.Apply():
                key = "anywhere", *self._enter(value)
                if key not in self._answers:
                    self._answers[key] = self.may_lie_anywhere(value.function.body)
                return self._answers[key]
        return any(map(self.may_lie_anywhere, ir.children(value)))

    def _enter(self, call: ir.Apply) -> tuple[object, ...]:
        """Binds the definition's parameters, and gives all that an answer about it depends on."""
        for param, arg in zip(call.function.params, call.args, strict=True):
            self._bind(param, arg)
        return call.function, *(param in self._loose for param in call.function.params)

    def reads_secret(self, step: ir.Step, as_another: bool) -> bool:
        """`as_another` says that `me` is not the player for whom the look-ahead is made."""
        if (step, as_another) not in self._secrets:
            least, values = Secrecy.MINE if as_another else Secrecy.HIDDEN, operands(step)
            self._secrets[step, as_another] = (
                any(value.secrecy >= least for value in values)
                or (isinstance(step, ir.Effect) and self._takes_from_a_screen(step, as_another))
                or (self._may_peek and any(self._peeks(value, as_another) for value in _looked_at(step)))
            )
        return self._secrets[step, as_another]

    def _takes_from_a_screen(self, step: ir.Effect, as_another: bool) -> bool:
        return step.mutation is Mutation.TRANSFER and self._is_screened(step.args[0], step.args[2], as_another)

    def _is_screened(self, heap: ir.Expr, named: ir.Expr | None, as_another: bool) -> bool:
        """Whether the heap is another player's resources, and those that are named may be behind a screen."""
        if not (isinstance(heap, ir.Read) and heap.store is self._checked.holdings):
            return False
        return (as_another or not is_me(heap.owner)) and screens.any_screened(self._ruleset, named)

    def _peeks(self, value: ir.Expr, as_another: bool) -> bool:
        """Whether the expression looks behind a screen, or asks after a component that may lie unseen."""
        match value:
            case ir.Const() | ir.Var():
                return False
            case ir.Op(operation=Operation.PART | Operation.COVERS, args=[ir.Read() as heap, named]):
                parts = [*ir.children(heap), named]
                return self._is_screened(heap, named, as_another) or any(
                    self._peeks(each, as_another) for each in parts
                )
            case ir.Read() if self._is_screened(value, None, as_another):
                return True
            case ir.Op() if (sides := asks_of_own_zones(self._ruleset, value)) and is_me(sides[1]) and not as_another:
                return False
            case ir.Op() if ir.has(value, Trait.LOCATES) and self.may_lie_anywhere(value.args[0]):
                return locates_unseen(self._ruleset, value)
            case ir.Each() | ir.Ranked():
                self._bind(value.local, value.source)
            case ir.Apply(function=function):
                for_another = as_another or (function.params[0].used and not is_me(value.args[0]))
                key = for_another, *self._enter(value)
                if key not in self._answers:
                    self._answers[key] = self._peeks(function.body, for_another)
                if self._answers[key]:
                    return True
        return any(self._peeks(part, as_another) for part in ir.children(value))


def _looked_at(step: ir.Step) -> list[ir.Expr]:
    """The operands of a step, without the heaps of a transfer, of which it looks at only a part."""
    if isinstance(step, ir.Effect) and step.mutation is Mutation.TRANSFER:
        return [*ir.children(step.args[0]), *ir.children(step.args[1]), step.args[2]]
    return operands(step)
