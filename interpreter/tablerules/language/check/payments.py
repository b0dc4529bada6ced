"""`gain`, `pay` and `lose`: moving resources, with a decision when a cost has alternatives."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import abilities, operators, statements
from tablerules.language.check.context import Checker
from tablerules.language.operations import Mutation, Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import AMOUNT, INT
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf


def payment(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    checker, at = leaf.checker, leaf.at(node)
    amount = leaf.expect(node.parts[0], operators.COST)
    other = _purse(leaf, node.parts[1]) if len(node.parts) == 2 else build.read(checker.supply, at)
    me = leaf.scope.need_me(at, f"`{node.kind}`")
    build.known(amount)
    return transfer(checker, node.kind, me, other, amount, leaf.source(node.parts[0]), at)


def _purse(leaf: Leaf, node: Syntax) -> ir.Expr:
    value = leaf.check(node)
    build.known(value)
    if value.type.sort == "player":
        return build.read(leaf.checker.holdings, value.position, build.present(value))
    if not isinstance(value, ir.Read) or value.type != AMOUNT:
        raise build.mismatch(value, "a player or a variable of type `amount`")
    return value if value.store.internal else statements.changeable(leaf, value, node)


def transfer(
    checker: Checker,
    verb: str,
    me: ir.Expr,
    other: ir.Expr,
    amount: ir.Expr,
    words: str,
    at: Position,
    sure: bool = False,
) -> list[ir.Step]:
    """Steps that move the amount between `me` and `other`. `sure`: it is known that it can be paid."""
    mine = build.read(checker.holdings, at, me)
    source, target = (other, mine) if verb == "gain" else (mine, other)
    in_full = verb == "pay" or (verb == "gain" and isinstance(other, ir.Read) and other.store is not checker.supply)
    held = ir.Local("amount", amount.type, kept=True)
    simple = isinstance(amount, ir.Const)
    whole = amount if simple else build.var(held, at)
    result: list[ir.Step] = [] if simple else [ir.Let(at, held, amount)]
    reason = f"`{words}` can't be paid" if verb == "pay" else f"there is not `{words}` to take"
    if in_full and not sure:
        enough = ir.Guard(build.test(Operation.COVERS, at, source, whole), reason, at)
        result.append(ir.Require(at, enough, pays=True, sure=_same_heap(source, amount)))
    if amount.type.bound == 1:
        return [ir.Group(at, [*result, *_move(checker, verb, source, target, whole, at)])]
    index = ir.Local("way", INT, kept=True)
    way = build.op(Operation.WAY, AMOUNT, at, whole, build.var(index, at))
    possible = build.test(Operation.COVERS, at, source, way)
    if not in_full:  # a way that falls short is on offer only if all do
        possible = build.test(
            Operation.OR, at, possible, build.test(Operation.NOT, at, build.test(Operation.COVERS, at, source, whole))
        )
    count = build.op(Operation.WAYS, INT, at, whole)
    ways = build.span(build.number(1, at), count, at)
    offer = ir.Offer(at, "", [f"{verb.capitalize()} ", way], _move(checker, verb, source, target, way, at))
    offer.guards, offer.local, offer.source, offer.subject = [ir.Guard(possible, reason, at)], index, ways, way
    decision = ir.Decide(at, me, [f"Choose what to {verb}"], [offer], auto=True, sure=True, unlogged=True)
    if in_full:
        return [ir.Group(at, [*result, decision])]
    return [
        ir.Group(
            at, [*result, ir.If(at, build.test(Operation.GREATER, at, count, build.number(0, at)), [decision], [])]
        )
    ]


def _same_heap(one: ir.Expr, other: ir.Expr) -> bool:
    if isinstance(one, ir.Var) and isinstance(other, ir.Var):
        return one.local is other.local
    is_same = isinstance(one, ir.Read) and isinstance(other, ir.Read) and one.store is other.store
    return is_same and all(map(_same_heap, ir.children(one), ir.children(other)))


def _move(
    checker: Checker, verb: str, source: ir.Expr, target: ir.Expr, amount: ir.Expr, at: Position
) -> list[ir.Step]:
    moved = ir.Local("moved", AMOUNT, kept=True)
    before: list[ir.Step] = []
    fired: list[ir.Step] = []
    for event, purse in (("paid", source if verb == "pay" else None), ("gained", target)):
        if isinstance(purse, ir.Read) and purse.store is checker.holdings and purse.owner is not None:
            actor = purse.owner
            if not isinstance(actor, ir.Var) or actor.local.mutable:  # the payment may change who this is
                local = ir.Local("actor", actor.type)
                before.append(ir.Let(at, local, actor))
                actor = build.var(local, at)
            fired += abilities.announce(checker, event, actor, [build.var(moved, at)], at)
    effect = ir.Effect(at, Mutation.TRANSFER, [source, target, amount, build.truth(verb == "pay", at)])
    if not fired:
        return [effect]
    some = build.test(
        Operation.GREATER, at, build.op(Operation.AMOUNT_COUNT, INT, at, build.var(moved, at)), build.number(0, at)
    )
    return [*before, effect, ir.Let(at, moved, build.op(Operation.MOVED, AMOUNT, at)), ir.If(at, some, fired, [])]
