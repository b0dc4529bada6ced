"""Checks actions, which may be offered as options, written in place, or performed as a step.

An offered action becomes an `ir.Offer`. Its `when`, its cost and its `once_per` are the guards that decide whether it
is listed, and its steps note the use, pay the cost and do the rest. When it is performed as a step, the same guards
become requirements. If a tag's actions would be written out at many decisions, those share one copy, called a menu.
"""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import (
    expressions,
    instances,
    names,
    nodes,
    operators,
    passing,
    payments,
    statements,
    steps,
)
from tablerules.language.check.context import Checker, Named, Scope, new_me
from tablerules.language.limits import MAX_WRITTEN_OUT
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation
from tablerules.language.syntax import parse
from tablerules.language.types import BOOL, INT, Secrecy, Type
from tablerules.language.words import capital
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node, Position, Scalar


def guards(checker: Checker, node: Node | None, scope: Scope) -> list[ir.Guard]:
    return [
        ir.Guard(expressions.typed(checker, test, scope, BOOL), f"`{nodes.text(test)}` does not hold", test.position)
        for test in nodes.one_or_many(node)
    ]


def offers(checker: Checker, entries: Node | None, scope: Scope) -> list[ir.Offer]:
    """The offers for the entries of a `one_of` or `any_of`."""
    result: list[ir.Offer] = []
    for entry in nodes.one_or_many(entries):
        with checker.recovering():
            if isinstance(entry, Mapping):
                key = nodes.text(entry.get("name"))
                result.append(offer_in_place(checker, entry, scope, key, "text"))
            elif isinstance(entry, Scalar):
                leaf = expressions.Leaf(checker, entry, scope)
                word, args = statements.callee_and_args(leaf, parse(entry, "expression"))
                name, at = leaf.source(word), entry.position
                named = _named(checker, name, leaf.at(word))
                if _is_worth_a_menu(checker, name, len(named), args):
                    again = sum(offer.key == name for offer in result)
                    result.append(_menu(checker, (name, again), named, args, scope, at))
                else:
                    result += _written_out(checker, named, args, scope, at)
    return result


def _is_worth_a_menu(checker: Checker, tag: str, actions: int, args: list[ir.Expr]) -> bool:
    """Offers written in place run faster, but would grow with the product of the decisions and the actions."""
    before = checker.instances.get(("offered", tag), 0)
    checker.instances["offered", tag] = before + actions
    means_any_copy = any(arg.type.sort == "component" and operators.names_copies(checker.ruleset, arg) for arg in args)
    return before > 0 and before + actions > MAX_WRITTEN_OUT and not (means_any_copy or checker.quiet)


def _written_out(
    checker: Checker, named: list[Named], args: list[ir.Expr], scope: Scope, at: Position
) -> list[ir.Offer]:
    result: list[ir.Offer] = []
    for action in named:
        with checker.recovering():
            result.append(offer_of(checker, action, args, scope, at))
    return result


def _menu(
    checker: Checker, key: tuple[str, int], named: list[Named], args: list[ir.Expr], scope: Scope, at: Position
) -> ir.Offer:
    """One offer that stands for many. `key` is the tag, and how often this decision has named it before."""
    params = instances.parameters(checker, [f"value {n}" for n in range(len(args))], args, foreign=False, kept=True)

    def body(inner: Scope) -> list[ir.Step]:
        each = _written_out(checker, named, list(inner.names.values()), inner, at)
        return [ir.Decide(at, inner.need_me(at), [], each)]

    menu = instances.procedure(checker, ("menu", key), key[0], params, at, body)
    if ("frame", menu) not in checker.instances:
        checker.instances["frame", menu] = checker.add_store("menu", INT, at)
    call = ir.Call(at, menu, [scope.need_me(at, "an action"), *args])
    return ir.Offer(at, key[0], [], [call], menu=checker.instances["frame", menu])


def _named(checker: Checker, name: str, at: Position) -> list[Named]:
    if name in checker.actions:
        return [checker.actions[name], *(other for other in checker.tags.get(name, ()) if other.name != name)]
    if name in checker.tags:
        return checker.tags[name]
    other = "move it from `procedures` to `actions`" if name in checker.procedures else "add it to `actions`"
    help = other if name in checker.procedures else suggest(name, [*checker.actions, *checker.tags], other)
    raise Mistake(at, "unknown-name", f"no action or tag is called `{name}`", help)


def _conditions(checker: Checker, node: Mapping, scope: Scope, key: str, text: str) -> tuple[ir.Offer, Scope]:
    """An action's offer without its steps, and the scope in which its `for` item is known."""
    offer = ir.Offer(node.position, key, [], [])
    if (each := node.get("for")) is not None:
        offer.local, offer.source, where = steps.binding(checker, each, scope)
        offer.local.kept = True
        scope = scope.with_local(offer.local, each.position)
        offer.subject = build.var(offer.local, each.position)
        if where is not None:
            offer.guards.append(ir.Guard(where, f"it is not one of `{nodes.text(each)}`", where.position))
    if (limit := node.get("once_per")) is not None:
        with checker.recovering():
            used, now = _use_record(checker, node, scope, offer.subject)
            reason = f"it can be used only once per {nodes.text(limit)}"
            offer.guards.append(
                ir.Guard(build.test(Operation.UNEQUAL, limit.position, used, now), reason, limit.position)
            )
    offer.guards += guards(checker, node.get("when"), scope)
    if (cost := node.get("cost")) is not None:
        offer.price = expressions.typed(checker, cost, scope, operators.COST)
        holdings = build.read(checker.holdings, cost.position, scope.need_me(cost.position, "a cost"))
        payable = build.test(Operation.COVERS, cost.position, holdings, offer.price)
        offer.guards.append(ir.Guard(payable, f"its cost, `{nodes.text(cost)}`, can't be paid", cost.position))
    words = checker.ruleset.words_for(key)
    offer.label = expressions.template(checker, node.get(text), scope) or [capital(words)]
    if offer.subject is not None and all(isinstance(piece, str) for piece in offer.label):
        offer.label += [": ", offer.subject]
    return offer, scope


def _use_record(checker: Checker, node: Mapping, scope: Scope, item: ir.Expr | None) -> tuple[ir.Expr, ir.Expr]:
    """For `once_per`: when `me` last used the action, and the present, both as counts of that period."""
    limit = node.entries["once_per"]
    period, at = nodes.text(limit), limit.position
    if period != "game" and period not in checker.on_pass:
        help = suggest(period, [*checker.on_pass, "game"], "write `turn`, `game` or the name of a phase")
        raise Mistake(at, "unknown-name", f"there is no phase `{period}`", help)
    per: Type | None = None
    if item is not None:
        build.known(item)
        if item.type.sort not in ("enum", "component", "player"):
            help = "let `for` run over components, enum values or players"
            raise Mistake(at, "wrong-type", f"`once_per` can't keep count for {item.type.phrase}", help)
        item, per = build.present(item), item.type.present
    if ("used", id(node), per) not in checker.instances:
        store = checker.instances["used", id(node), per] = checker.add_store("used", INT, at, per_player=True)
        store.per, store.counts_passes = per, period != "game"
    used = build.read(checker.instances["used", id(node), per], at, scope.need_me(at, "`once_per`"), item)
    if period == "game":
        return used, build.number(1, at)
    passes: Store | None = checker.instances.get(("passes", period))
    is_new = passes is None
    passes = checker.instances["passes", period] = passes or checker.add_store("passes", INT, at)
    passes.counts_passes = True
    now = build.op(Operation.ADD, INT, at, build.read(passes, at), build.number(1, at))
    if is_new:
        checker.on_pass[period].append(ir.Set(at, build.read(passes, at), now))
    return used, now


def _effects(checker: Checker, node: Mapping, scope: Scope, item: ir.Expr | None, mark: ir.Mark) -> list[ir.Step]:
    """An action's steps: noting its use, paying its cost, and the rest."""
    result = [mark, *passing.on_action(checker, mark.text, scope.me_or_none(mark.position), mark.position)]
    if "once_per" in node.entries:
        with checker.recovering():
            result.append(ir.Set(node.position, *_use_record(checker, node, scope, item)))
    if (cost := node.get("cost")) is not None:
        with checker.recovering():
            price, at = expressions.typed(checker, cost, scope, operators.COST), cost.position
            build.known(price)
            supply = build.read(checker.supply, at)
            result += payments.transfer(
                checker, "pay", scope.need_me(at), supply, price, nodes.text(cost), at, sure=True
            )
    rest = steps.block(checker, node.get("do"), scope)
    if "otherwise" in node.entries:
        rest = [ir.Guarded(node.position, rest, steps.block(checker, node.get("otherwise"), scope))]
    return result + rest


def _lays_face_up(effects: list[ir.Step], item: ir.Local) -> bool:
    """Whether the steps are sure to move the item to a public zone before anyone else decides."""
    for step in effects:
        if isinstance(step, ir.Effect) and step.mutation is Mutation.MOVE:
            moved = names.local_behind(step.args[0])
            if moved is not None and moved.local is item:
                return step.args[1].type.sight[0] == Secrecy.PUBLIC
        for inner in ir.walk([step]):
            if isinstance(inner, ir.Call | ir.Jump) or (isinstance(inner, ir.Decide) and not inner.sure):
                return False
    return False


def offer_in_place(checker: Checker, node: Mapping, scope: Scope, key: str, text: str) -> ir.Offer:
    offer, inner = _conditions(checker, node, scope, key, text)
    mark = ir.Mark(node.position, "action", key if key and text == "text" else nodes.text(node.get(text)))
    offer.steps = _effects(checker, node, inner, offer.subject, mark)
    offer.shows = offer.local is not None and _lays_face_up(offer.steps, offer.local)
    return offer


def offer_of(checker: Checker, action: Named, args: list[ir.Expr], scope: Scope, at: Position) -> ir.Offer:
    """The action's conditions are checked in place, with its arguments standing for its parameters."""
    action.used = True
    instances.check_arity(action.name, action.params, args, at)
    if not isinstance(action.body, Mapping):
        raise AlreadyReported
    if not checker.quiet:
        build.known(*args)
    me = scope.need_me(at, "an action")
    given = Scope(me, dict(zip(action.params, args, strict=True)))
    offer, _ = _conditions(checker, action.body, given, action.name, "text")
    given_names, values = list(action.params), list(args)
    if offer.local is not None and offer.subject is not None:
        given_names.append(offer.local.name)
        values.append(offer.subject)
    quiet, checker.quiet = checker.quiet, True  # an item of unknown type must not hide the mistakes in the steps
    params = instances.parameters(checker, given_names, values, foreign=False, kept=True)
    checker.quiet = quiet
    node = action.body

    def body(inner: Scope) -> list[ir.Step]:
        item = inner.names[given_names[-1]] if offer.local is not None else None
        mark = ir.Mark(action.position, "action", action.name)
        inner = replace(steps.for_body(node, inner), broken="" in given_names)
        return _effects(checker, node, inner, item, mark)

    procedure = instances.procedure(checker, action, action.name, params, at, body)
    offer.steps = [ir.Call(at, procedure, [me, *values])]
    offer.shows = offer.local is not None and _lays_face_up(procedure.steps, procedure.params[-1])
    return offer


def perform(
    checker: Checker, scope: Scope, action: Named, player: ir.Expr | None, args: list[ir.Expr], at: Position
) -> list[ir.Step]:
    """An action as a step: its conditions become requirements. Its `for` item is the last argument."""
    action.used = True
    has_item = nodes.get(action.body, "for") is not None
    instances.check_arity(action.name, [*action.params, "item"] if has_item else action.params, args, at)
    result: list[ir.Step] = []
    if player is not None and not scope.is_me(player):
        me = new_me(at)
        result.append(ir.Let(at, me.local, player))
        scope = scope.acting_as(me)
    offer = offer_of(checker, action, args[: len(action.params)], scope, at)
    if offer.local is not None and offer.source is not None:
        build.known(offer.source)
        result.append(ir.Let(at, offer.local, build.convert(checker.ruleset, args[-1], offer.local.type)))
        listed = operators.contains(checker, offer.source, build.var(offer.local, at), at)
        offer.guards.insert(0, ir.Guard(listed, f"`{action.name}` is not for that item", offer.source.position))
    result += [ir.Require(at, guard, written=False) for guard in offer.guards]
    return [ir.Group(at, result + offer.steps)]
