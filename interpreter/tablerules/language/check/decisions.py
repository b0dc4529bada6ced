"""The steps that ask a player. Each is rewritten as a run of single picks."""

from __future__ import annotations

from collections.abc import Callable

from tablerules.language import build, ir
from tablerules.language.check import (
    actions,
    expressions,
    functions,
    heaps,
    item_names,
    nodes,
    statements,
    steps,
    trades,
)
from tablerules.language.check.context import Checker, Scope
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import AMOUNT, BOOL, INT, NONE, RESOURCE, UNKNOWN, Secrecy, with_article
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Position

Checked = tuple[list[ir.Step], Scope]
TOO_FEW = "there are too few to choose from"


def _decide(checker: Checker, node: Mapping, scope: Scope, offers: list[ir.Offer], prompt: ir.Template) -> ir.Decide:
    at = node.position
    prompt = expressions.template(checker, node.get("text"), scope) or prompt
    auto, secret = nodes.flag(node.get("auto")), nodes.flag(node.get("secret"))
    with checker.recovering():
        scope.need_me(at, "a decision")
    return ir.Decide(at, scope.me_or_none(at), prompt, offers, auto=auto, secret=secret)


def _otherwise(checker: Checker, node: Mapping, scope: Scope) -> list[ir.Step] | None:
    return steps.block(checker, node.get("otherwise"), scope) if "otherwise" in node.entries else None


def _done(checker: Checker, node: Mapping, scope: Scope, then: list[ir.Step]) -> ir.Offer:
    label = expressions.template(checker, node.get("done"), scope) or ["Done"]
    return ir.Offer(node.position, "done", label, then, declines=True)


def _bound(checker: Checker, node: Mapping, key: str, scope: Scope) -> ir.Expr | None:
    value = node.get(key)
    return None if value is None else expressions.typed(checker, value, scope, INT)


def _beyond(most: ir.Expr, least: ir.Expr, at: Position) -> ir.Expr:
    return build.op(Operation.SUBTRACT, INT, at, most, build.op(Operation.MAX, INT, at, least, build.number(0, at)))


class _Loop:
    """Repeats a decision: `least` times without a way out, then until the player is done or has made `most`."""

    def __init__(self, at: Position) -> None:
        self.at = at
        self.going = ir.Local("going", BOOL, mutable=True)
        self.finish: ir.Step = ir.Set(at, build.var(self.going, at), build.truth(False, at))

    def steps(self, forced: ir.Decide, free: ir.Decide | None, least: ir.Expr | None, most: ir.Expr | None) -> ir.Step:
        at = self.at
        result: list[ir.Step] = []
        left = ir.Local("left", INT, mutable=True)
        if most is not None and free is not None:
            result.append(ir.Let(at, left, most if least is None else _beyond(most, least, at)))
        if least is not None:
            result.append(steps.repeat(least, [forced]))
        if free is not None:
            test: ir.Expr = build.var(self.going, at)
            again: list[ir.Step] = [free]
            if most is not None:
                test = build.test(
                    Operation.AND, at, test, build.test(Operation.GREATER, at, build.var(left, at), build.number(0, at))
                )
                again.append(
                    ir.Set(
                        at,
                        build.var(left, at),
                        build.op(Operation.SUBTRACT, INT, at, build.var(left, at), build.number(1, at)),
                    )
                )
            result += [ir.Let(at, self.going, build.truth(True, at)), ir.While(at, test, again)]
        return ir.Group(at, result)


def _choose(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    at, name = node.entries["choose"].position, nodes.text(node.get("choose"))
    source = (
        expressions.expression(checker, node.entries["from"], scope) if "from" in node.entries else build.unknown(at)
    )
    checker.choices[node.position] = [*nodes.scalars(node.get("where")), *nodes.scalars(node.get("from"))[:1]]
    checker.picks += zip(nodes.scalars(node.get("choose")), nodes.scalars(node.get("from")), strict=False)
    if source.type.sort == "amount":
        return _part_of(checker, node, scope, source)
    source = expressions.as_list(checker, source)
    item = ir.Local(name, source.type.item or UNKNOWN, source.secrecy, kept=True)
    item.by_place, item.by_name = build.by_place(checker.ruleset, source), item_names.is_name(checker, source)
    inner = scope.with_local(item, at)
    label = expressions.template(checker, node.get("label"), inner)
    offer = ir.Offer(at, "", label or [build.var(item, at)], [], local=item, source=source, subject=build.var(item, at))
    if (where := node.get("where")) is not None:
        offer.guards = actions.guards(checker, where, inner)
    several = any(key in node.entries for key in ("exactly", "at_least", "up_to"))
    words = checker.ruleset.words_for(name)
    decision = _decide(checker, node, scope, [offer], [f"Choose {words if several else with_article(words)}"])
    if not (item.by_place or decision.secret):
        decision.secret = item.secret_by_list = True
    decision.unlogged = not label and item.by_place and bool(source.secrecy)
    secrecy = max(source.secrecy, Secrecy.MINE if decision.secret or scope.secret else Secrecy.PUBLIC)
    otherwise = _otherwise(checker, node, scope)
    if source.type == UNKNOWN:
        return [], scope.bind(name, source)
    if several:
        type = replace(source.type, bound=min(source.type.bound, _most(checker, node, scope) or source.type.bound))
        chosen = statements.new_local(checker, scope, name, type, secrecy, at)
        made = [_several(checker, node, scope, decision, chosen, otherwise)]
        start: ir.Expr = build.empty_value(checker.ruleset, type, at)
    else:
        chosen = statements.new_local(
            checker, scope, name, item.type if otherwise is None else item.type.maybe, secrecy, at
        )
        offer.steps = [ir.Set(at, build.var(chosen, at), build.var(item, at))]
        made, start = [replace(decision, otherwise=otherwise)], build.const(chosen.type, NONE, at)
    chosen.filled_later = True
    chosen.by_name = item.by_name and not chosen.mutable
    chosen.by_place = item.by_place and bool(source.secrecy or not secrecy)
    return [ir.Let(at, chosen, start), *made], scope.with_local(chosen, at)


def _most(checker: Checker, node: Mapping, scope: Scope) -> int | None:
    key = "exactly" if "exactly" in node.entries else "up_to"
    most = None if nodes.text(node.get(key)) == "all" else _bound(checker, node, key, scope)
    return None if most is None else max(build.scalar(most) or 0, 0)


def _several(
    checker: Checker,
    node: Mapping,
    scope: Scope,
    decision: ir.Decide,
    chosen: ir.Local,
    otherwise: list[ir.Step] | None,
) -> ir.Step:
    at, offer = decision.position, decision.offers[0]
    assert offer.local is not None and offer.source is not None
    where = build.all_of([guard.condition for guard in offer.guards], at) if offer.guards else None
    left = ir.Local("left", offer.source.type, mutable=True, by_place=offer.local.by_place)
    start = ir.Let(at, left, build.each(offer.local, offer.source, where))
    source: ir.Expr = replace(build.var(left, at), secrecy=offer.source.secrecy)
    if start.value.secrecy and not (isinstance(start.value, ir.Op) and start.value.operation is Operation.CONTENTS):
        # How many are left is itself a secret, which skipping a lone "done" would give away.
        secrecy = max(source.secrecy, Secrecy.MINE)
        source = ir.Op(source.type, at, secrecy, Operation.RECALL, [source, decision.player])
    pick, have = build.var(offer.local, at), functions.count_of(build.var(left, at), at)
    take = [
        ir.Effect(at, Mutation.APPEND, [build.var(chosen, at), pick]),
        ir.Effect(at, Mutation.TAKE_OUT, [build.var(left, at), pick]),
    ]
    decision = replace(decision, offers=[replace(offer, guards=[], source=source, steps=list(take))])
    made, least = functions.count_of(build.var(chosen, at), at), _least(checker, node, scope, have)
    spare: ir.Expr = build.op(Operation.ADD, INT, at, have, made)
    if least is not None and least.secrecy != Secrecy.HIDDEN:
        spare = build.number(0, at) if least is have else _beyond(spare, least, at)
    decision.picks = ir.Picks(chosen, made, spare)
    done = _done(checker, node, scope, [])
    return ir.Group(at, [start, *_run_of_picks(checker, node, scope, decision, done, least, have, otherwise)])


def _least(checker: Checker, node: Mapping, scope: Scope, have: ir.Expr) -> ir.Expr | None:
    """How many must be picked; for `exactly: all`, it is `have` itself."""
    if nodes.text(node.get("exactly")) == "all":
        return have
    return _bound(checker, node, "exactly" if "exactly" in node.entries else "at_least", scope)


def _run_of_picks(
    checker: Checker,
    node: Mapping,
    scope: Scope,
    decision: ir.Decide,
    done: ir.Offer,
    least: ir.Expr | None,
    have: ir.Expr,
    otherwise: list[ir.Step] | None,
) -> list[ir.Step]:
    at, loop = decision.position, _Loop(decision.position)
    free = replace(decision, offers=[*decision.offers, replace(done, steps=[loop.finish])])
    forced = replace(decision, sure=True, auto=decision.auto or least is have)
    picks = loop.steps(
        forced, None if "exactly" in node.entries else free, least, _bound(checker, node, "up_to", scope)
    )
    if least is None or least is have:
        return [picks]
    enough = ir.Guard(build.test(Operation.AT_LEAST, at, have, least), TOO_FEW, at)
    if otherwise is None:
        return [ir.Require(at, enough, False), picks]
    return [
        ir.Decide(at, decision.player, [], [ir.Offer(at, "", [], [picks], [enough])], otherwise, auto=True, silent=True)
    ]


def _part_of(checker: Checker, node: Mapping, scope: Scope, source: ir.Expr) -> Checked:
    """In `where` and `label` the name is one resource; in `done`, it is what has been picked."""
    at, name = node.entries["choose"].position, nodes.text(node.get("choose"))
    item = ir.Local(name, RESOURCE, kept=True)
    inner = scope.with_local(item, at)
    source = expressions.converted(checker, source, AMOUNT)
    where = [guard.condition for guard in actions.guards(checker, node.get("where"), inner)]
    if source.type == UNKNOWN:
        return [], scope.bind(name, source)
    start = ir.Let(at, ir.Local("heap", AMOUNT, kept=True), heaps.narrowed(checker, source, item, where))
    heap: ir.Expr = replace(build.var(start.local, at), secrecy=start.value.secrecy)
    if heap.secrecy:
        heap = ir.Op(AMOUNT, at, heap.secrecy, Operation.RECALL, [heap, scope.me_or_none(at)])
    is_secret = nodes.flag(node.get("secret")) or scope.secret
    chosen = statements.new_local(checker, scope, name, AMOUNT, max(heap.secrecy, Secrecy(is_secret)), at)
    chosen.filled_later, chosen.by_place = True, not chosen.secrecy
    so_far, after = build.var(chosen, at), scope.with_local(chosen, at)

    offer = heaps.one_more(checker, chosen, heap, item)
    offer.label = expressions.template(checker, node.get("label"), inner) or offer.label
    decision = _decide(checker, node, scope, [offer], [f"Choose {checker.ruleset.words_for(name)}"])
    decision.prompt += [" (so far ", so_far, ")"]
    decision.unlogged, decision.picks = True, heaps.picks_of(checker, chosen, at)
    done = _done(checker, node, after, [])
    done.label = done.label if "done" in node.entries else ["Done: ", so_far]
    have = heaps.size(heap)
    picks = _run_of_picks(
        checker, node, scope, decision, done, _least(checker, node, scope, have), have, _otherwise(checker, node, scope)
    )
    said = checker.instances["choice", chosen] = ir.Group(
        at, [ir.Say(at, [decision.player, " chooses ", so_far], decision.player)]
    )
    return [ir.Let(at, chosen, build.nothing(checker.ruleset, at)), ir.Group(at, [start, *picks]), said], after


def _one_of(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    decision = _decide(checker, node, scope, actions.offers(checker, node.get("one_of"), scope), ["Choose an action"])
    return [replace(decision, otherwise=_otherwise(checker, node, scope))], scope


def _any_of(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    inner, loop = scope.doubling(node.position), _Loop(node.position)
    offers, endings = (actions.offers(checker, node.get(key), inner) for key in ("any_of", "ending_with"))
    decision = _decide(checker, node, scope, offers + endings, ["Choose an action"])
    otherwise = _otherwise(checker, node, inner)
    least, most = _bound(checker, node, "at_least", scope), _bound(checker, node, "up_to", scope)
    forced = replace(decision, offers=offers, otherwise=otherwise)
    if "ending_with" not in node.entries:
        free = replace(decision, offers=[*offers, _done(checker, node, scope, [loop.finish])])
        return [loop.steps(forced, free, least, most)], scope
    ended = ir.Local("ended", BOOL, mutable=True)
    at = node.position
    end = [loop.finish, ir.Set(at, build.var(ended, at), build.truth(True, at))]
    free = replace(decision, offers=[*offers, *(replace(offer, steps=[*offer.steps, *end]) for offer in endings)])
    free.otherwise = None if otherwise is None else [*end, *otherwise]
    made = [ir.Let(at, ended, build.truth(False, at)), loop.steps(forced, free, least, most)]
    if most is not None:  # the other actions are used up, and an ending is still due
        last = replace(decision, offers=endings, otherwise=otherwise)
        made.append(ir.If(at, build.var(ended, at), [], [last]))
    return [ir.Group(at, made)], scope


def _may(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    yes = actions.offer_in_place(checker, node, scope, "yes", "may")
    no = ir.Offer(node.position, "no", ["No"], steps.block(checker, node.get("else"), scope), declines=True)
    question = [*yes.label, "?"] if yes.local is None else ["Choose an action"]
    return [_decide(checker, node, scope, [yes, no], list(question))], scope


HANDLERS: dict[str, Callable[[Checker, Mapping, Scope], Checked]] = {
    "choose": _choose,
    "one_of": _one_of,
    "any_of": _any_of,
    "may": _may,
    "offer": lambda checker, node, scope: trades.offer(checker, node, scope),
}
