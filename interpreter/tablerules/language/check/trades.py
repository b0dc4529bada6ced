"""`offer`: a swap of resources, or any other proposal, that other players accept or refuse in turn."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import abilities, expressions, heaps, names, steps
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import AMOUNT, NONE, PLAYER, Secrecy, list_of
from tablerules.source.tree import Mapping, Position

UNLOGGED = -1  # in place of whether a transfer is a payment


def offer(checker: Checker, node: Mapping, scope: Scope) -> tuple[list[ir.Step], Scope]:
    at = node.keys["offer"].position
    me = scope.need_me(at, "an offer")
    gift, wish = (_terms(checker, node, key, scope) for key in ("offer", "in_return"))
    to = expressions.expression(checker, node.get("to") or node, scope)
    is_one = to.type.sort == "player"
    to = expressions.converted(checker, to, PLAYER if is_one else list_of(PLAYER, 0))
    words = expressions.template(checker, node.get("text"), scope)
    partner = build.var(ir.Local("partner", PLAYER, kept=True), at)
    after = steps.block(checker, node.get("do"), scope.with_local(partner.local, at))
    otherwise = steps.block(checker, node.get("else"), scope)
    build.known(gift.value, wish.value, to)

    given, wanted = build.var(gift.local, at), build.var(wish.local, at)
    terms: ir.Template = [given, " for ", wanted] if "in_return" in node.entries else [given]
    offered: ir.Template = [me, " offers ", *(words or terms)]
    taker = build.var(ir.Local("taker", PLAYER.maybe, mutable=True), at)
    nobody = build.const(taker.type, NONE, at)
    is_open = build.test(Operation.EQUAL, at, taker, nobody)
    other = build.var(ir.Local("other", PLAYER), at)
    may_ask = build.test(Operation.AND, at, is_open, build.test(Operation.UNEQUAL, at, other, me))
    accepted = [
        ir.Let(at, partner.local, build.present(taker)),
        ir.Say(at, [*offered, "; ", partner, " accepts"], me),
        *_swap(checker, [(me, partner, given), (partner, me, wanted)], at),
        *after,
    ]
    asked = build.var(ir.Local("asked", to.type), at)
    seats = expressions.make_list(checker, [asked], at) if is_one else asked
    refusal: ir.Template = ["; ", asked, " refuses"] if is_one else ["; nobody accepts"]
    made = [
        gift,
        wish,
        ir.Require(at, _has(checker, me, given, "more is offered than the player has")),
        ir.Let(at, asked.local, to),
        ir.Let(at, taker.local, nobody),
        ir.For(at, other.local, seats, [ir.If(at, may_ask, _answer(checker, other, offered, wanted, taker), [])]),
        ir.If(at, is_open, [ir.Say(at, [*offered, *refusal], me), *otherwise], accepted),
    ]
    return [ir.Group(at, made)], scope


def _terms(checker: Checker, node: Mapping, key: str, scope: Scope) -> ir.Let:
    """One side of the swap. Naming it makes it public, and the offer's line in the log stands for its choice."""
    written = node.get(key)
    at = (written or node).position
    amount: ir.Expr = build.nothing(checker.ruleset, at)
    if written is not None:
        amount = expressions.typed(checker, written, scope, AMOUNT)
    if (picked := names.local_behind(amount)) is not None and ("choice", picked.local) in checker.instances:
        checker.instances["choice", picked.local].steps.clear()
    return ir.Let(
        at,
        ir.Local(key, AMOUNT, kept=True, announced=True),
        ir.Op(amount.type, at, Secrecy.PUBLIC, Operation.SAME, [amount]),
    )


def _has(checker: Checker, player: ir.Expr, amount: ir.Expr, reason: str) -> ir.Guard:
    at = amount.position
    return ir.Guard(build.test(Operation.COVERS, at, build.read(checker.holdings, at, player), amount), reason, at)


def _answer(checker: Checker, player: ir.Expr, offered: ir.Template, wanted: ir.Expr, taker: ir.Expr) -> list[ir.Step]:
    at, me = player.position, new_me(player.position)
    can_pay = _has(checker, me, wanted, "what is asked in return can't be paid")
    accept = ir.Offer(at, "accept", ["Accept"], [ir.Set(at, taker, me)], [can_pay])
    refuse = ir.Offer(at, "refuse", ["Refuse"], [], declines=True)
    return [ir.Let(at, me.local, player), ir.Decide(at, me, offered, [accept, refuse], unlogged=True)]


def _swap(checker: Checker, sides: list[tuple[ir.Expr, ir.Expr, ir.Expr]], at: Position) -> list[ir.Step]:
    """Both sides change hands before any trigger fires."""
    moves: list[ir.Step] = []
    fired: list[ir.Step] = []
    for giver, getter, amount in sides:
        purses = [build.read(checker.holdings, at, player) for player in (giver, getter)]
        moves.append(ir.Effect(at, Mutation.TRANSFER, [*purses, amount, build.number(UNLOGGED, at)]))
        some = build.test(Operation.GREATER, at, heaps.size(amount), build.number(0, at))
        fired.append(ir.If(at, some, abilities.announce(checker, "gained", getter, [amount], at), []))
    return moves + fired
