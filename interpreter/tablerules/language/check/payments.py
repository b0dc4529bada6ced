"""Checks `gain`, `pay` and `lose`, which all become a transfer between two heaps of resources.

A transfer that must be made in full is preceded by a requirement, which the look-ahead can test. If the cost has
alternatives, a decision picks one of them, or picks a unit at a time if they are too many to list.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tablerules.language import build, ir, screens
from tablerules.language.check import abilities, heaps, negative_amounts, operators, statements, steps
from tablerules.language.check.context import Checker
from tablerules.language.limits import DEFAULT_WAYS
from tablerules.language.mistakes import Mistake
from tablerules.language.operations import Mutation, Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import AMOUNT, INT, RESOURCE
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf


def payment(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    checker, at, verb = leaf.checker, leaf.at(node), node.kind
    at_random = any(word.endswith("random") for word in node.words)
    amount = leaf.expect(node.parts[0], INT if at_random else operators.COST)
    named = dict(zip((word for word in node.words if word in ("from", "to")), node.parts[1:], strict=True))
    own_word, other_word = ("to", "from") if verb == "gain" else ("from", "to")
    own, other = (_purse(leaf, named[word]) if word in named else None for word in (own_word, other_word))
    me = leaf.scope.need_me(at, f"`{verb}`")
    build.known(amount)
    if own is not None and not (isinstance(own, ir.Read) and own.owner and leaf.scope.is_me(own.owner)):
        words = leaf.source(node.parts[0]), leaf.source(named[own_word])
        step = "add {} to {}" if verb == "gain" else "remove {} from {}"
        help = f"write `{step.format(*words)}` for an amount variable; for another player, use `as:`"
        raise Mistake(own.position, "wrong-type", f"this is not `me`'s own, so `me` can't `{verb}` with it", help)
    if at_random:
        return _at_random(checker, verb, me, own or build.read(checker.holdings, at, me), other, amount, at)
    other = other or build.read(checker.supply, at)
    watching = negative_amounts.watch_gain(amount) if verb == "gain" else []
    return watching + transfer(checker, verb, me, other, amount, leaf.source(node.parts[0]), at, own=own)


def _at_random(
    checker: Checker, verb: str, me: ir.Expr, own: ir.Expr, other: ir.Expr | None, count: ir.Expr, at: Position
) -> list[ir.Step]:
    """Takes as many as there are, and each piece is as likely as any other."""
    if verb == "gain" and (other is None or (isinstance(other, ir.Read) and other.store is checker.supply)):
        help = "name a player or an amount variable: `gain 1 at random from victim`"
        raise Mistake(at, "wrong-type", "pieces can't be taken at random from the supply", help)
    other = other or build.read(checker.supply, at)
    source, target = (other, own) if verb == "gain" else (own, other)
    taken = build.var(ir.Local("taken", AMOUNT, filled_later=True, kept=True), at)
    start = ir.Let(at, taken.local, build.nothing(checker.ruleset, at))
    roll = ir.Roll(at, taken, source, count, "at random", me)
    return [ir.Group(at, [start, roll, *_move(checker, verb, source, target, taken, at)])]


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
    own: ir.Expr | None = None,
) -> list[ir.Step]:
    """Steps that move the amount between `me` and `other`. `sure`: it is known that it can be paid.

    `own` is a variable of `me`'s that stands in for `me`'s resources.
    """
    mine = own or build.read(checker.holdings, at, me)
    source, target = (other, mine) if verb == "gain" else (mine, other)
    in_full = verb == "pay" or (verb == "gain" and isinstance(other, ir.Read) and other.store is not checker.supply)
    held = ir.Local("amount", amount.type, kept=True, amount=amount)
    simple = isinstance(amount, ir.Const)
    whole = amount if simple else build.var(held, at)
    result: list[ir.Step] = [] if simple else [ir.Let(at, held, amount)]
    reason = f"`{words}` can't be paid" if verb == "pay" else f"there is not `{words}` to take"
    if in_full and not sure:
        enough = ir.Guard(build.test(Operation.COVERS, at, source, whole), reason, at)
        result.append(ir.Require(at, enough, pays=True, sure=_same_heap(source, amount)))
    has = source.store if isinstance(source, ir.Read) else checker.supply
    hidden = (
        screens.any_screened(checker.ruleset, amount) if has is checker.holdings else source is own and has.is_secret
    )
    purses = _Purses(checker, verb, me, source, target, hidden, in_full)
    if amount.type.bound == 1:
        return [ir.Group(at, [*result, *purses.move(whole, at)])]
    rows = build.op(Operation.WAYS, INT, at, whole)
    offers = [_listed_ways(purses, whole, rows, None if in_full else whole, reason)]
    if amount.type.bound >= DEFAULT_WAYS:  # else it can't be open
        offers.append(_open_way(purses, whole, rows, None if in_full else whole, reason))
    decision: ir.Step = ir.Decide(at, me, [f"Choose what to {verb}"], offers, auto=not hidden, sure=True, unlogged=True)
    if not in_full:
        decision = ir.If(at, build.test(Operation.UNEQUAL, at, rows, build.number(0, at)), [decision], [])
    return [ir.Group(at, [*result, decision])]


class _Purses(NamedTuple):
    checker: Checker
    verb: str
    me: ir.Expr
    source: ir.Expr
    target: ir.Expr
    hidden: bool  # others can't see what the source has, so a question is asked even if it has one answer
    in_full: bool

    def move(self, amount: ir.Expr, at: Position | None = None) -> list[ir.Step]:
        if self.hidden and not self.in_full:  # Said outright, so that it is seen to hang on the secret.
            amount = heaps.minus(amount, heaps.minus(amount, self.source))
        return _move(self.checker, self.verb, self.source, self.target, amount, at or amount.position)

    def guard(self, possible: ir.Expr, or_short_of: ir.Expr | None, reason: str) -> ir.Guard:
        """For `lose`, and `gain` from the supply, a way that falls short is on offer if all of the cost's do."""
        at = possible.position
        if or_short_of is not None:
            all_short = build.test(Operation.NOT, at, build.test(Operation.COVERS, at, self.source, or_short_of))
            possible = build.test(Operation.OR, at, possible, all_short)
        return ir.Guard(possible, reason, at)


def _row(cost: ir.Expr, number: ir.Expr) -> ir.Expr:
    return build.op(Operation.WAY, AMOUNT, cost.position, cost, number)


def _from_end(rows: ir.Expr, back: int) -> ir.Expr:
    """A row's number in an open cost, whose length is negative (kernel/amounts.py)."""
    return build.op(Operation.SUBTRACT, INT, rows.position, build.number(-back, rows.position), rows)


def _listed_ways(purses: _Purses, cost: ir.Expr, rows: ir.Expr, or_short_of: ir.Expr | None, reason: str) -> ir.Offer:
    at, index = cost.position, ir.Local("way", INT, kept=True)
    way = _row(cost, build.var(index, at))
    count = build.op(Operation.MAX, INT, at, rows, _from_end(rows, 2)) if cost.type.bound >= DEFAULT_WAYS else rows
    guard = purses.guard(build.test(Operation.COVERS, at, purses.source, way), or_short_of, reason)
    label: ir.Template = [f"{purses.verb.capitalize()} ", way]
    return ir.Offer(at, "", label, purses.move(way), [guard], index, build.span(build.number(1, at), count, at), way)


def _open_way(purses: _Purses, cost: ir.Expr, rows: ir.Expr, or_short_of: ir.Expr | None, reason: str) -> ir.Offer:
    """One option if the cost is open, and none if not. Its mix is picked unit by unit, and all is moved at once."""
    checker, at, verb = purses.checker, cost.position, purses.verb
    fixed, mix = _row(cost, _from_end(rows, 1)), _row(cost, _from_end(rows, 0))
    first = build.op(Operation.FIRST, RESOURCE, at, heaps.kinds_in(checker, mix))
    due = build.op(Operation.PART, INT, at, mix, first)
    room = heaps.minus(mix, heaps.minus(mix, heaps.minus(purses.source, fixed)))  # the lesser of each resource
    enough = [
        build.test(Operation.COVERS, at, purses.source, fixed),
        build.test(Operation.AT_LEAST, at, heaps.size(room), due),
    ]

    chosen, count = (
        ir.Local("chosen", AMOUNT, mutable=True, kept=True),
        due if purses.in_full else build.op(Operation.MIN, INT, at, due, heaps.size(room)),
    )
    so_far = build.var(chosen, at)
    offer = heaps.one_more(checker, chosen, room, ir.Local("resource", RESOURCE, kept=True))
    offer.label.insert(0, f"{verb.capitalize()} ")
    left = build.op(Operation.SUBTRACT, INT, at, count, heaps.size(so_far))
    prompt: ir.Template = [f"Choose what to {verb}: ", left, " more (so far ", heaps.plus(fixed, so_far), ")"]
    pick = ir.Decide(at, purses.me, prompt, [offer], auto=not purses.hidden, sure=True, unlogged=True)
    pick.picks = heaps.picks_of(checker, chosen, at)
    picking = [ir.Let(at, chosen, build.nothing(checker.ruleset, at)), steps.repeat(count, [pick])]
    in_all = build.op(Operation.ADD, INT, at, due, heaps.size(fixed))
    return ir.Offer(
        at,
        "mix",
        [f"{verb.capitalize()} a mix of ", in_all],
        [*picking, *purses.move(heaps.plus(fixed, so_far))],
        [purses.guard(build.all_of(enough, at), or_short_of, reason)],
        ir.Local("open", INT),
        build.span(build.number(1, at), build.op(Operation.MIN, INT, at, _from_end(rows, 1), build.number(1, at)), at),
    )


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
