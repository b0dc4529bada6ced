"""Checks triggers, and writes the steps that fire them.

Nothing listens for events at run time. Wherever an event can happen, the checker writes out a test and a call for each
trigger on it: by priority, then by seat from the active player, and then in written order.
"""

from __future__ import annotations

import re

from tablerules.language import build, ir
from tablerules.language.check import expressions, instances, nodes, steps
from tablerules.language.check.context import Ability, Checker, Scope, new_me
from tablerules.language.check.in_force import applies, copies
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Item
from tablerules.language.operations import Operation
from tablerules.language.types import INT, NONE, PLAYER, Type, list_of
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node, Position, Scalar

_PHASE_EVENT = re.compile(r"(start|end)\s+of\s+(\S+)")


def declare(checker: Checker, section: str, name: str, node: Node, item: Item | None) -> None:
    """Files a trigger under its event, or a modifier under its definition."""
    target = nodes.get(node, "on" if section == "triggers" else "of")
    if not isinstance(node, Mapping) or not isinstance(target, Scalar):
        return
    if section == "modifiers":
        if target.text not in checker.definitions:
            help = suggest(target.text, checker.definitions, "a modifier changes one of the `definitions`")
            checker.report.error(target.position, "unknown-name", f"there is no definition `{target.text}`", help)
        else:
            checker.modifiers.setdefault(target.text, []).append(Ability(name, node, [], item))
    elif moment := _PHASE_EVENT.fullmatch(target.text.strip()):
        if moment[2] not in checker.phases:
            help = suggest(moment[2], checker.phases, "name one of the `phases`")
            at = target.at(moment.start(2), len(moment[2]))
            checker.report.error(at, "unknown-name", f"there is no phase `{moment[2]}`", help)
        else:
            checker.triggers.setdefault(f"{moment[1]} of {moment[2]}", []).append(Ability(name, node, [], item))
    else:
        event, params = checker.signature(target)
        if checker.valid_name(event, target.position):
            checker.triggers.setdefault(event, []).append(Ability(name, node, params, item))


def announce(checker: Checker, event: str, actor: ir.Expr, args: list[ir.Expr], at: Position) -> list[ir.Step]:
    """The steps that fire the event's triggers; none if it has none."""
    listeners = checker.triggers.get(event)
    if not listeners:
        return []
    for ability in listeners:
        ability.used = True
        if ability.params and len(ability.params) != len(args):
            on = ability.node.entries["on"].position
            message = f"`{event}` comes with {len(args)} values at {at.file}:{at.line}, not {len(ability.params)}"
            raise Mistake(on, "wrong-arguments", message, "name each of them, or none")
    labels = [f"value {n}" for n in range(len(args))]
    params = instances.parameters(checker, labels, args, foreign=True, kept=True)
    is_own = not actor.type.optional and not any(map(_is_for_anyone, listeners))
    callee = instances.procedure(
        checker,
        ("event", event, is_own),
        event,
        params,
        at,
        lambda scope: _dispatch(checker, listeners, scope, is_own, at),
    )
    return [ir.Call(at, callee, [actor, *args])]


def _is_for_anyone(ability: Ability) -> bool:
    return nodes.text(ability.node.get("by")) == "anyone"


def _priority(checker: Checker, ability: Ability) -> int:
    node = ability.node.get("priority")
    return (expressions.constant(checker, node, INT) or 0) if node is not None else 0


def _dispatch(checker: Checker, listeners: list[Ability], scope: Scope, is_own: bool, at: Position) -> list[ir.Step]:
    """By priority, then by seat from the active player, then in written order.

    Here `me` is whoever caused it. `is_own`: no other player's triggers can fire.
    """
    assert scope.me is not None
    actor, args = replace(scope.me, type=PLAYER.maybe), list(scope.names.values())
    first = ir.Local("first", PLAYER)
    start = build.op(Operation.OTHERWISE, PLAYER, at, build.read(checker.active, at), build.const(PLAYER, 1, at))
    seats = build.op(Operation.CLOCKWISE, list_of(PLAYER, checker.ruleset.max_players, True), at, build.var(first, at))
    priorities = {ability: _priority(checker, ability) for ability in listeners}
    result: list[ir.Step] = [ir.Let(at, first, start)]
    for priority in sorted(set(priorities.values()), reverse=True):
        seat = scope.me if is_own else new_me(at)
        fired: list[ir.Step] = []
        for ability in (each for each in listeners if priorities[each] == priority):
            for item in copies(checker, ability):
                with checker.recovering():
                    fired.append(_fire(checker, ability, item, seat, actor, args, build.var(first, at)))
        result += fired if is_own else [ir.For(at, seat.local, seats, fired)]
    return result


def _fire(
    checker: Checker,
    ability: Ability,
    item: Item | None,
    seat: ir.Var,
    actor: ir.Expr,
    args: list[ir.Expr],
    first: ir.Expr,
) -> ir.Step:
    at = ability.node.position
    given = {"actor": actor, **dict(zip(ability.params, args, strict=False))}
    if item is not None:
        given["this"] = build.const(Type("component", item.kind), item.number, at)
    params = instances.parameters(checker, list(given), list(given.values()), foreign=False, kept=True)
    if item is not None:
        params[-1].item = ability.item

    def body(scope: Scope) -> list[ir.Step]:
        return [ir.Mark(at, "trigger", ability.name), *steps.body(checker, ability.node.get("do"), scope)]

    callee = instances.procedure(checker, ability, ability.name, params, at, body)
    seat.local.used = False
    test, _ = applies(checker, ability, item, Scope(seat, given))
    for_anyone = _is_for_anyone(ability)
    if not for_anyone:
        uncaused = build.test(Operation.EQUAL, at, actor, build.const(PLAYER.maybe, NONE, at))
        if not (seat.local.used or callee.params[0].used):
            uncaused = build.test(Operation.AND, at, uncaused, build.test(Operation.EQUAL, at, seat, first))
        test = build.test(
            Operation.AND,
            at,
            build.test(Operation.OR, at, build.test(Operation.EQUAL, at, actor, seat), uncaused),
            test,
        )
    return ir.If(at, test, [ir.Call(at, callee, [seat, *given.values()], for_anyone)], [])
