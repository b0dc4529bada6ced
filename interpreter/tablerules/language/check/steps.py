"""Checks lists of steps, and the steps that are written with keys, such as `if` and `for`.

Steps are checked in order, and each passes on the scope with any name that it binds. A loop may change the type or the
secrecy of an earlier `let`, so its body is checked again until nothing changes: a fixed point.
"""

from __future__ import annotations

import re

from tablerules.language import build, ir
from tablerules.language.check import audiences, decisions, definitions, expressions, nodes, queries, statements
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.limits import MAX_RECHECKS
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.operations import Operation
from tablerules.language.syntax import parse
from tablerules.language.types import INT, PLAYER, UNKNOWN, list_of
from tablerules.source.diagnostics import Report
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node, Scalar, Sequence

_CHANGE = re.compile(r"\s*(?:set|roll)\s+(\w+[.\[]?)")
_ADDITION = re.compile(r"\b(?:to|from)\s+(\w+[.\[]?)")

Checked = tuple[list[ir.Step], Scope]


def _changed(node: Node | None) -> set[str]:
    """The names that the steps in here seem to change. One that ends in `.` or `[` has only a part changed."""
    if isinstance(node, Scalar):
        if node.text.lstrip().startswith(("add", "remove")):
            return set(_ADDITION.findall(node.text))
        found = _CHANGE.match(node.text)
        return {found[1]} if found else set()
    inside = node.items if isinstance(node, Sequence) else node.entries.values() if isinstance(node, Mapping) else ()
    return {name for child in inside for name in _changed(child)}


def body(checker: Checker, node: Node | None, scope: Scope) -> list[ir.Step]:
    """The whole of a rule's steps."""
    return open_body(checker, node, scope)[0]


def open_body(checker: Checker, node: Node | None, scope: Scope) -> Checked:
    """As `body`, with the scope at its end."""
    return _in_order(checker, node, for_body(node, scope))


def for_body(node: Node | None, scope: Scope) -> Scope:
    """The scope in which to check a rule's steps, one list at a time."""
    return replace(scope, changed=frozenset(_changed(node)))


def block(checker: Checker, node: Node | None, scope: Scope) -> list[ir.Step]:
    """Steps inside another step."""
    return _in_order(checker, node, scope)[0]


def _in_order(checker: Checker, node: Node | None, scope: Scope) -> Checked:
    result: list[ir.Step] = []
    for step in nodes.one_or_many(node):
        made: list[ir.Step] = []
        if isinstance(step, Scalar):
            made, scope = statements.statement(checker, step, scope)
            result.append(ir.Mark(step.position, "step", step.text))
        elif isinstance(step, Mapping) and (key := next((key for key in step.entries if key in _KEYS), None)):
            with checker.recovering():
                made, scope = (_loop if key in _LOOPS else _once)(checker, key, step, scope)
            result.append(ir.Mark(step.keys[key].position, "step", f"{key}: {nodes.text(step.get(key))}".strip()))
        elif isinstance(step, Mapping) and "do" in step.entries:
            made = [ir.Group(step.position, block(checker, step.get("do"), scope))]
        else:
            scope = replace(scope, broken=True)
        if nodes.flag(nodes.get(step, "openly")):
            checker.checked.open_steps.update(made)
        result += made
    return result, scope


def _if(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    test = expressions.condition(checker, node.entries["if"], scope)
    then, otherwise = block(checker, node.get("then"), scope), block(checker, node.get("else"), scope)
    return [ir.If(node.position, test, then, otherwise)], scope


def _match(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    subject = expressions.expression(checker, node.entries["match"], scope)
    cases: dict[int, list[ir.Step]] = {}
    for key, steps in nodes.pairs(node.get("cases")):
        checked = [ir.Mark(key.position, "branch", key.text), *block(checker, steps, scope)]
        with checker.recovering():
            value = definitions.case_key(checker, key, subject)
            if value is not None and value > 0 and subject.type.sort == "component":
                items = checker.ruleset.kinds[subject.type.name].items
                cases.update({item.number: checked for item in items if item.original == value})
            elif value is not None:
                cases.setdefault(value, checked)
    otherwise, at = block(checker, node.get("else"), scope), node.position
    if not cases:
        return otherwise, scope
    local = ir.Local("subject", subject.type)
    keys = build.const(list_of(subject.type, len(cases), unique=True), tuple(sorted(cases)), at)
    listed = build.test(Operation.CONTAINS, at, keys, build.var(local, at))
    choice = ir.If(at, listed, dispatch(build.var(local, at), sorted(cases.items())), otherwise)
    return [ir.Group(at, [ir.Let(at, local, subject), choice])], scope


def dispatch(subject: ir.Expr, cases: list[tuple[int, list[ir.Step]]]) -> list[ir.Step]:
    """Finds the subject's case by halving. The cases are in order, and one of them is sure to be the subject's."""
    if len(cases) <= 1 or not any(steps for _, steps in cases):
        return cases[0][1] if cases else []
    half, at = len(cases) // 2, subject.position
    below = build.test(Operation.LESS, at, subject, build.number(cases[half][0], at))
    return [ir.If(at, below, dispatch(subject, cases[:half]), dispatch(subject, cases[half:]))]


def binding(checker: Checker, node: Node, scope: Scope) -> tuple[ir.Local, ir.Expr, ir.Expr | None]:
    """A `for:` key. After a mistake the item is of unknown type, so that the steps can still be checked."""
    if isinstance(node, Scalar):
        with checker.recovering():
            return queries.binding(expressions.Leaf(checker, node, scope), parse(node, "expression"))
    return ir.Local("", UNKNOWN), build.unknown(node.position), None


def _for(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    item, source, where = binding(checker, node.entries["for"], scope)
    source = build.each(item, source, where)
    local = ir.Local(item.name, item.type, source.secrecy, kept=True, by_place=build.by_place(checker.ruleset, source))
    local.by_name = item.by_name
    steps = block(checker, node.get("do"), scope.with_local(local, node.position))
    return [ir.For(node.keys["for"].position, local, source, steps)], scope


def _repeat(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    times = expressions.typed(checker, node.entries["repeat"], scope, INT)
    return [repeat(times, block(checker, node.get("do"), scope))], scope


def repeat(times: ir.Expr, steps: list[ir.Step]) -> ir.Step:
    at = times.position
    return ir.For(
        at, ir.Local("pass", INT), build.span(build.number(1, at), build.op(Operation.SAME, INT, at, times), at), steps
    )


def _while(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    test = expressions.condition(checker, node.entries["while"], scope)
    return [ir.While(node.keys["while"].position, test, block(checker, node.get("do"), scope))], scope


def _as(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    player, me = expressions.typed(checker, node.entries["as"], scope, PLAYER), new_me(node.position)
    steps = block(checker, node.get("do"), scope.acting_as(me))
    return [ir.Group(node.position, [ir.Let(node.position, me.local, player), *steps])], scope


def _try(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    at = node.position
    steps = block(checker, node.get("try"), scope)
    otherwise = block(checker, node.get("otherwise"), scope.doubling(at))
    offer = ir.Offer(at, "", [], [ir.Guarded(at, steps, otherwise)])
    return [ir.Decide(at, scope.me_or_none(at), [], [offer], otherwise, auto=True, silent=True)], scope


def _say(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    if not isinstance(node.entries["say"], Scalar):
        raise AlreadyReported
    text = expressions.template(checker, node.entries["say"], scope)
    return [ir.Say(node.position, text, scope.me_or_none(node.position))], scope


def _aside(checker: Checker, node: Mapping, scope: Scope) -> Checked:
    return audiences.aside(checker, node, scope)  # The two modules import each other.


_OWN = {
    "if": _if,
    "match": _match,
    "for": _for,
    "repeat": _repeat,
    "while": _while,
    "as": _as,
    "try": _try,
    "say": _say,
    "seen_by": _aside,
}
_KEYS = {*_OWN, "choose", "one_of", "any_of", "may", "offer"}
_LOOPS = ("for", "repeat", "while", "any_of")


def _once(checker: Checker, key: str, node: Mapping, scope: Scope) -> Checked:
    return (_OWN.get(key) or decisions.HANDLERS[key])(checker, node, scope)


def _loop(checker: Checker, key: str, node: Mapping, scope: Scope) -> Checked:
    """Checks a loop until it teaches nothing new about the `let`s around it: a pass reads what the last one set."""
    changing = [value.local for value in scope.names.values() if isinstance(value, ir.Var) and value.local.mutable]
    if not changing:
        return _once(checker, key, node, scope)
    report = checker.report
    while True:
        before, count = [replace(local) for local in changing], len(checker.instances)
        trial = checker.report = Report()
        trial.failed = report.failed
        checked: Checked = [], scope
        try:
            with checker.recovering():
                checked = _once(checker, key, node, scope)
        finally:
            checker.report = report
        settled = all(map(_is_unchanged, before, changing))
        if settled or all(found.severity == "warning" for found in trial.diagnostics):
            for found in trial.diagnostics:
                report.add(found)
        else:  # The mistakes may be gone next time. Those that aren't must be met again, in named rules too.
            for instance in list(checker.instances)[count:]:
                del checker.instances[instance]
        if settled:
            return checked
        checker.rechecks += 1
        if checker.rechecks > MAX_RECHECKS:
            message = "too many loops give a `let` its type or a secret"
            raise Mistake(node.position, "too-large", message, "keep the value in a variable")


def _is_unchanged(old: ir.Local, new: ir.Local) -> bool:
    return (old.type, old.secrecy, old.by_place) == (new.type, new.secrecy, new.by_place)
