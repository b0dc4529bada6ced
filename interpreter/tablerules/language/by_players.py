"""Works out, before play, a value that depends only on the number of players.

A `supply`, a `count` or a resource's `start` may be such a value, as in `if count(players) == 2 then 8 else 12`. This
is a small evaluator for the checked expressions that read nothing else of the game.
"""

from __future__ import annotations

from collections.abc import Mapping

from tablerules.language import build, ir
from tablerules.language.limits import MAX_INT
from tablerules.language.model import Ruleset
from tablerules.language.operations import Operation, Trait
from tablerules.language.types import INT, NONE, Type
from tablerules.source.tree import Position

Value = int | tuple[int, ...]

_MOST_STEPS = 10_000


class _Unknown(Exception):
    """The value depends on more than the number of players, or would be an error."""


def player_counts(ruleset: Ruleset) -> range:
    return range(ruleset.min_players, ruleset.max_players + 1)


def player_count(ruleset: Ruleset, at: Position) -> ir.Expr:
    return build.op(Operation.COUNT, INT, at, build.players(ruleset, at))


def in_play(ruleset: Ruleset, type: Type, at: Position) -> ir.Expr:
    """Every value of an enum, or every component of a kind but those that this game leaves in the box."""
    items = ruleset.kinds[type.name].items if type.sort == "component" else []
    if not any(item.absent_with for item in items):
        return build.every(ruleset, type, at)
    counts = player_counts(ruleset)
    lists = {players: tuple(item.number for item in items if players not in item.absent_with) for players in counts}
    return build.listed_by(player_count(ruleset, at), lists, type, at)


def evaluate(value: ir.Expr, players: int, bound: Mapping[ir.Local, Value]) -> int | None:
    """The number in a game for so many players, given the values of some locals; None if it can't be known."""
    try:
        return _Evaluator(players).number(value, bound)
    except _Unknown:
        return None


class _Evaluator:
    def __init__(self, players: int) -> None:
        self._players, self._steps = players, 0

    def number(self, expr: ir.Expr, bound: Mapping[ir.Local, Value]) -> int:
        if isinstance(value := self._value(expr, bound), int):
            return value
        raise _Unknown

    def _value(self, expr: ir.Expr, bound: Mapping[ir.Local, Value]) -> Value:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _Unknown
        match expr:
            case ir.Const():
                return expr.value
            case ir.Var() if expr.local in bound:
                return bound[expr.local]
            case ir.Counted():
                return self._value(expr.value, bound)
            case ir.Apply(function=function):
                arguments = (self._value(argument, bound) for argument in expr.args)
                return self._value(function.body, dict(zip(function.params, arguments, strict=True)))
            case ir.Switch():
                subject = self.number(expr.subject, bound)
                key = max((key for key in expr.cases if key <= subject), default=min(expr.cases))
                return self._value(expr.cases[key], bound)
            case ir.Op():
                return self._operation(expr, bound)
        raise _Unknown

    def _operation(self, op: ir.Op, bound: Mapping[ir.Local, Value]) -> Value:
        operation, args = op.operation, op.args
        if operation is Operation.IF:
            return self._value(args[1] if self.number(args[0], bound) else args[2], bound)
        if operation in (Operation.AND, Operation.OR):
            first = self.number(args[0], bound)
            return self.number(args[1], bound) if bool(first) == (operation is Operation.AND) else first
        values = [self._value(argument, bound) for argument in args]
        match operation, values:
            case Operation.PLAYERS, _:
                return tuple(range(1, self._players + 1))
            case Operation.COUNT, [tuple(items)]:
                return len(items)
            case Operation.CONTAINS, [tuple(items), item]:
                return int(item in items)
            case Operation.ITEM, [tuple(items), int(place)] if 1 <= place <= len(items):
                return items[place - 1]
            case Operation.LIST, _:
                return tuple(value for value in values if isinstance(value, int))
            case Operation.PRESENT | Operation.SEAT, [value] if value != NONE:
                return value
            case Operation.DIVIDE | Operation.REMAINDER, [_, 0]:
                raise _Unknown
        if operation.has(Trait.WRAPS):
            return values[0]
        fold = operation.signature.fold
        if fold is None or NONE in values or abs(result := int(fold(*values))) > MAX_INT:
            raise _Unknown
        return result
