"""Which components have a trigger or a modifier, and when it is in force for a player."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.by_players import in_play
from tablerules.language.check import expressions, instances, nodes, operators
from tablerules.language.check.context import Ability, Checker, Scope
from tablerules.language.model import Item
from tablerules.language.operations import Operation
from tablerules.language.types import PLAYER, Type
from tablerules.source.tree import Position


def copies(checker: Checker, ability: Ability) -> list[Item | None]:
    """The components that have the ability; or one None, if every player has it."""
    if ability.item is None:
        return [None]
    return [item for item in checker.ruleset.kinds[ability.item.kind].items if item.original == ability.item.number]


def applies(checker: Checker, ability: Ability, item: Item | None, scope: Scope) -> tuple[ir.Expr, Scope]:
    """Whether the ability works for `me` now, and the scope that its own expressions see."""
    at, tests = ability.node.position, []
    if item is not None:
        this = build.const(Type("component", item.kind), item.number, at)
        scope = scope.bind("this", operators.just_this(checker.ruleset, this))
        tests.append(instances.apply(scope, _in_force(checker, item.kind, at), ability.name, None, [this], at))
    if (when := ability.node.get("when")) is not None:
        tests.append(expressions.condition(checker, when, scope))
    build.known(*tests)
    return build.all_of(tests, at), scope


def _in_force(checker: Checker, kind: str, at: Position) -> ir.Function:
    """Whether `this` is `me`'s and active."""

    def body(scope: Scope) -> ir.Expr:
        owner, active = (nodes.get(checker.kind_nodes[kind], key) for key in ("owner", "active_while"))
        whose = (
            build.op(Operation.OWNER, PLAYER.maybe, at, scope.names["this"])
            if owner is None
            else expressions.typed(checker, owner, scope, PLAYER.maybe)
        )
        mine = build.test(Operation.EQUAL, at, whose, scope.need_me(at))
        if owner is not None and any(item.absent_with for item in checker.ruleset.kinds[kind].items):
            there = in_play(checker.ruleset, Type("component", kind), at)
            mine = build.all_of([build.test(Operation.CONTAINS, at, there, scope.names["this"]), mine], at)
        return (
            mine
            if active is None
            else build.test(Operation.AND, at, mine, expressions.condition(checker, active, scope))
        )

    return instances.function(checker, ("owner", kind), "owner", [ir.Local("this", Type("component", kind))], at, body)
