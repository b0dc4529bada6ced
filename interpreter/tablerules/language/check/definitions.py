"""Definitions: named expressions, tables, and the modifiers that change them."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import expressions, in_force, instances, nodes, operators
from tablerules.language.check.boards import networks
from tablerules.language.check.context import Ability, Checker, Named, Scope, new_me
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.operations import SIGNS, Operation
from tablerules.language.types import INT, NONE
from tablerules.language.words import name_of
from tablerules.source.tree import Mapping, Node, Position, Scalar


def use(
    checker: Checker, scope: Scope, named: Named, player: ir.Expr | None, args: list[ir.Expr], at: Position
) -> ir.Expr:
    named.used = True
    instances.check_arity(named.name, named.params, args, at)
    foreign = player is not None and not scope.is_me(player)
    params = instances.parameters(checker, named.params, args, foreign, kept=False)
    callee = instances.function(checker, named, named.name, params, at, lambda inner: _body(checker, named, inner))
    folded = _folded(checker, named, args, at) if scope.folding and not checker.report.failed else None
    return folded or instances.apply(scope, callee, named.name, player, args, at)


def _folded(checker: Checker, named: Named, args: list[ir.Expr], at: Position) -> ir.Const | None:
    """The definition's value for these arguments, if that is a constant."""
    if not all(isinstance(arg, ir.Const) for arg in args):
        return None
    key = ("folded", named, *((arg.type, arg.value) for arg in args if isinstance(arg, ir.Const)))
    if key not in checker.instances:
        with instances.opened(checker, key, named.name, at):
            scope = Scope(new_me(at), dict(zip(named.params, args, strict=True)), folding=True)
            checker.instances[key] = _body(checker, named, scope)
    value = checker.instances[key]
    return build.const(value.type, value.value, at, value, *args) if isinstance(value, ir.Const) else None


def _body(checker: Checker, named: Named, scope: Scope) -> ir.Expr:
    node = named.body
    with checker.recovering():
        if node is None or nodes.is_broken(node):
            raise AlreadyReported
        if not isinstance(node, Mapping):
            value = expressions.expression(checker, node, scope)
        elif networks.is_network(node):
            value = networks.network(checker, node, scope)
        elif (subject := node.get("by")) is not None:
            value = _table(checker, node, subject, scope)
        else:
            value = expressions.expression(checker, node.get("value") or node, scope)
        value = _modified(checker, named, instances.counted(value, "definition", named.name, named.position), scope)
        for key, bound in (("min", Operation.MAX), ("max", Operation.MIN)):
            if (limit := nodes.get(node, key)) is not None:
                limits = expressions.converted(checker, value, INT), expressions.typed(checker, limit, scope, INT)
                build.known(*limits)
                value = build.op(bound, INT, limit.position, *limits)
        return value
    return build.unknown(named.position)


def _table(checker: Checker, node: Mapping, by: Node, scope: Scope) -> ir.Expr:
    ruleset = checker.ruleset
    subject = build.present(expressions.expression(checker, by, scope))
    rows = nodes.pairs(node.get("table"))
    keys = [case_key(checker, key, subject) for key, _ in rows]
    other = node.get("else")
    written = [value for _, value in rows] + ([other] if other else [])
    if not written:
        raise Mistake(node.position, "bad-value", "this table has no rows", "write `table: {1: 3, 2: 7}`")
    type, values = build.unify(ruleset, [expressions.expression(checker, value, scope) for value in written])
    cases = {key: value for key, value in zip(keys, values, strict=False) if key is not None}
    if None in keys:
        raise AlreadyReported
    by_number = subject.type.sort == "int"
    if by_number:
        cases = {
            NONE: values[-1] if other else build.empty_value(ruleset, type, node.position),
            **dict(sorted(cases.items())),
        }
    else:
        every = range(2) if subject.type.sort == "bool" else ruleset.values(subject.type)
        first = {n: ruleset.item(n).original if subject.type.sort == "component" else n for n in every}
        missing = next((n for n in every if first[n] not in cases), None)
        if missing is not None and other is None:
            message = f"this table has no row for `{name_of(ruleset, subject.type, missing)}`"
            raise Mistake(
                node.keys.get("table", node.keys["by"]).position, "missing-case", message, "add one, or an `else`"
            )
        cases = {n: cases.get(first[n], values[-1]) for n in every}
    if (fixed := build.scalar(subject)) is not None:
        return build.chosen_by(subject, cases[max(key for key in cases if key <= fixed)])
    return ir.Switch(type, node.position, build.secrecy_of(subject, *values), subject, cases, dense=not by_number)


def case_key(checker: Checker, key: Scalar, subject: ir.Expr) -> int | None:
    """The constant that a key of a table or of `cases` stands for."""
    build.known(subject)
    if subject.type.sort not in ("int", "bool", "enum", "component", "player"):
        raise build.mismatch(subject, "a number, an enum value or a component")
    is_known = key.text in checker.values or key.text in checker.declared or key.text in checker.items_by_name
    if key.text in ("else", "otherwise", "default", "other", "_") and not is_known:
        help = "for all other values, write `else:` beside `table` or `cases`, and not inside it"
        checker.report.error(key.position, "unknown-name", f"`{key.text}` is not one of the values", help)
        return None
    return expressions.constant(checker, key, subject.type)


def total(checker: Checker, scope: Scope, player: ir.Expr, at: Position) -> ir.Expr:
    """The sum of the scoring categories."""

    def body(inner: Scope) -> ir.Expr:
        parts = [
            instances.apply(inner, category(checker, key, node), key.text, None, [], at)
            for key, node in checker.categories
        ]
        return build.op(Operation.SUM, INT, at, expressions.make_list(checker, [build.number(0, at), *parts], at))

    def guarded(inner: Scope) -> ir.Expr:
        with checker.recovering():
            return body(inner)
        return build.unknown(at)

    return instances.apply(
        scope, instances.function(checker, "total", "total", [], at, guarded), "total", player, [], at
    )


def category(checker: Checker, key: Scalar, node: Node) -> ir.Function:
    def body(scope: Scope) -> ir.Expr:
        return instances.counted(expressions.typed(checker, node, scope, INT), "scoring", key.text, key.position)

    return instances.function(checker, ("category", key), key.text, [], key.position, body)


def _modified(checker: Checker, named: Named, value: ir.Expr, scope: Scope) -> ir.Expr:
    """The value with its modifiers: those that set it, then those that add, then those that subtract."""
    ruleset, at = checker.ruleset, named.position
    changes: dict[str, list[tuple[ir.Expr, ir.Expr]]] = {"set": [], "add": [], "subtract": []}
    for ability in checker.modifiers.get(named.name, ()):
        ability.used = True
        for item in in_force.copies(checker, ability):
            with checker.recovering():
                applies, inner = in_force.applies(checker, ability, item, scope)
                for how in changes:
                    if ability.node.get(how) is not None:
                        changes[how].append((applies, _change(checker, ability, how, value, inner)))
    build.known(value)
    if changes["set"]:
        type, values = build.unify(ruleset, [value, *(new for _, new in changes["set"])])
        tests = [applies for applies, _ in changes["set"]]
        pairs = [part for pair in reversed(list(zip(tests, values[1:], strict=True))) for part in pair]
        value = ir.Op(type, at, build.secrecy_of(*tests, *values), Operation.CASES, [*pairs, values[0]])
    for how, sign in (("add", "+"), ("subtract", "-")):
        if changes[how]:
            none = build.nothing(ruleset, at) if build.is_amount(value.type) else build.number(0, at)
            terms = [build.either(ruleset, applies, term, none, term.position) for applies, term in changes[how]]
            value = _arithmetic(checker, sign, value, _sum(checker, terms, at), at)
    return value


def _change(checker: Checker, ability: Ability, how: str, value: ir.Expr, scope: Scope) -> ir.Expr:
    node = ability.node.entries[how]
    change = expressions.expression(checker, node, scope, value.type)
    build.known(value, change)
    if how != "set":
        if value.type.sort != "int" and not build.is_amount(value.type):
            message = f"only numbers and amounts can be added to, and this definition is {value.type.phrase}"
            raise Mistake(ability.node.keys[how].position, "wrong-type", message, "use `set`")
        change = build.convert(checker.ruleset, change, operators.COST if build.is_amount(value.type) else INT)
    elif value.type.sort == "amount" or value.type.sort == "list":
        change = build.unify(checker.ruleset, [value, change])[1][1]
    return instances.counted(change, "modifier", ability.name, ability.node.position)


def _sum(checker: Checker, terms: list[ir.Expr], at: Position) -> ir.Expr:
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    return _arithmetic(checker, "+", _sum(checker, terms[:half], at), _sum(checker, terms[half:], at), at)


def _arithmetic(checker: Checker, sign: str, left: ir.Expr, right: ir.Expr, at: Position) -> ir.Expr:
    if build.is_amount(left.type):
        return operators.combine(checker.ruleset, sign, left, right, at)
    return build.op(SIGNS[sign], INT, at, build.present(left), right)
