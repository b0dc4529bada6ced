"""Calls, and the built-in functions. A ruleset's own definition hides a built-in one, so new ones break nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import definitions, fields, names, operators, queries
from tablerules.language.limits import DEFAULT_SPAN, DEFAULT_WAYS
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Kind
from tablerules.language.syntax import Syntax
from tablerules.language.types import AMOUNT, BOOL, INT, NONE, PLAYER, RESOURCE, Type, list_of
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf


@dataclass
class Use:
    """One call of a built-in function."""

    leaf: Leaf
    name: str
    args: tuple[Syntax, ...]
    at: Position

    def value(self, index: int, wanted: Type | None = None) -> ir.Expr:
        node = self.args[index]
        value = self.leaf.check(node) if wanted is None else self.leaf.expect(node, wanted)
        build.known(value)
        return value

    def items(self, index: int) -> ir.Expr:
        return build.as_list(self.value(index))

    def op(self, type: Type, *args: ir.Expr) -> ir.Expr:
        return build.op(self.name, type, self.at, *args)

    def kind(self, index: int) -> Kind:
        node, kinds = self.args[index], self.leaf.checker.ruleset.kinds
        if node.text not in kinds:
            help = suggest(node.text, kinds, "name one of the `components`")
            raise Mistake(self.leaf.at(node), "unknown-name", "a kind of component is needed here", help)
        return kinds[node.text]

    def board(self, type: Type, at: Position, shapes: tuple[str, ...] = ("grid", "hex", "row", "graph")) -> Kind:
        kind = self.leaf.checker.ruleset.kinds.get(type.name) if type.sort == "component" else None
        if kind is None or kind.shape not in shapes:
            help = f"its kind needs `board: {{shape: {shapes[0]}}}`" + "".join(f" or `{s}`" for s in shapes[1:])
            raise Mistake(at, "wrong-type", f"`{self.name}` works on the spaces of a board, not on {type.phrase}", help)
        return kind


def call(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    checker, (callee, *parts), at = leaf.checker, node.parts, leaf.at(node)
    if callee.kind == "member":
        return names.part(leaf, callee, leaf.check(callee.parts[0]), [leaf.check(part) for part in parts])
    if callee.kind != "name":
        raise Mistake(leaf.at(callee), "syntax", "this is not a function", "put an operator before the `(`")
    name, own = callee.text, checker.definitions.get(callee.text)
    if own is not None and (own.params or name not in FUNCTIONS):
        return definitions.use(checker, leaf.scope, own, None, [leaf.check(part) for part in parts], at)
    if name == "total" and not parts:
        return names.name(leaf, callee, hint)
    if name not in FUNCTIONS:
        help = _ELSEWHERE.get(name) or suggest(name, [*checker.definitions, *FUNCTIONS], "add it to `definitions`")
        if name in checker.procedures or name in checker.actions:
            help = f"`{name}` is a step, and gives no value"
        raise Mistake(leaf.at(callee), "unknown-name", f"there is no function `{name}`", help)
    form, check = FUNCTIONS[name]
    if len(parts) != form.count(",") + 1 and not (name in ("min", "max") and parts):
        raise Mistake(at, "wrong-arguments", f"`{name}` can't take {len(parts)} arguments", f"write `{name}({form})`")
    return check(Use(leaf, name, tuple(parts), at))


def _count(use: Use) -> ir.Expr:
    return count_of(use.value(0), use.at)


def count_of(value: ir.Expr, at: Position) -> ir.Expr:
    if value.type.sort == "zone":
        return build.look("zone_count", INT, value, 2)
    if value.type.sort == "amount":
        return build.op("amount_count", INT, at, value)
    items = build.as_list(value)
    if (values := build.block(items)) is not None:
        return build.number(len(values), at)
    return build.op("count", INT, at, items)


def _has_some(value: ir.Expr, at: Position) -> ir.Expr:
    if isinstance(value, ir.Each):
        return build.test("any", at, value)
    return build.test(">", at, count_of(value, at), build.number(0, at))


def _empty(use: Use) -> ir.Expr:
    left_out = fields.left_out(use.leaf, use.args[0])
    return left_out or build.test("not", use.at, _has_some(use.value(0), use.at))


def _holding(items: ir.Expr, wanted: bool, at: Position) -> ir.Expr:
    """Whether some condition of the list comes out as wanted."""
    local = ir.Local("holds", BOOL)
    test = build.var(local, at) if wanted else build.test("not", at, build.var(local, at))
    return build.test("any", at, build.each(local, items, test))


def any_(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    value = leaf.check(node.parts[0])
    build.known(value)
    return _holding(value, True, leaf.at(node)) if value.type.item == BOOL else _has_some(value, leaf.at(node))


def _all(use: Use) -> ir.Expr:
    items = use.items(0)
    if items.type.element != BOOL:
        raise build.mismatch(items, "a list of conditions", "write `all(condition for item in list)`")
    return build.test("not", use.at, _holding(items, False, use.at))


def _sum(use: Use) -> ir.Expr:
    node = use.args[0]
    items = queries.query(use.leaf, node, None, of_amounts=True) if node.kind == "query" else use.items(0)
    item = items.type.element
    if item.sort == "amount":
        return build.op("amount_sum", item if item.bound == 1 else replace(item, bound=DEFAULT_WAYS), use.at, items)
    ruleset = use.leaf.checker.ruleset
    if item.same_sort(RESOURCE):
        local = ir.Local("resource", item)
        ones = build.each(local, items, None, build.convert(ruleset, build.var(local, use.at), AMOUNT))
        return build.op("amount_sum", AMOUNT, use.at, ones)
    return use.op(INT, build.convert(ruleset, items, list_of(INT, 0)))


def _extreme(use: Use) -> ir.Expr:
    if len(use.args) == 1:
        return build.op(f"list_{use.name}", INT.maybe, use.at, use.value(0, list_of(INT, 0)))
    numbers = [use.leaf.expect(node, INT) for node in use.args]
    build.known(*numbers)
    return reduce(lambda a, b: use.op(INT, a, b), numbers)


def _end(use: Use) -> ir.Expr:
    value = use.value(0)
    if value.type.sort == "zone" and use.name != "first":
        return replace(build.look("zone_top", value.type.element.maybe, value, 1), position=use.at)
    items = build.as_list(value)
    type, first = items.type.element.maybe, use.name == "first"
    if (values := build.block(items)) is not None:
        item = build.const(type, values[0 if first else -1] if values else NONE, use.at)
        return operators.just_this(use.leaf.checker.ruleset, item)
    return build.op("first" if first else "last", type, use.at, items)


def _take(use: Use) -> ir.Expr:
    count, items = use.value(0, INT), use.items(1)
    return use.op(items.type, count, items)


def _rearranged(use: Use) -> ir.Expr:
    items = use.items(0)
    return use.op(replace(items.type, unique=items.type.unique or use.name == "distinct"), items)


def _position(use: Use) -> ir.Expr:
    items = use.items(1)
    return use.op(INT.maybe, items, use.value(0, items.type.element.maybe))


def _tied(use: Use) -> ir.Expr:
    return queries.query(use.leaf, use.args[0], None, "most" if use.name == "most" else "least")


def _sets(use: Use) -> ir.Expr:
    items = use.items(0)
    return use.op(list_of(INT, items.type.bound), items)


def _seat(use: Use) -> ir.Expr:
    number = use.value(0, INT)
    seat = build.scalar(number)
    if seat is not None and not 1 <= seat <= use.leaf.checker.ruleset.max_players:
        raise Mistake(number.position, "bad-value", f"this game has no seat {seat}", "seats count from 1")
    if seat is not None and seat <= use.leaf.checker.ruleset.min_players:
        return build.const(PLAYER, seat, use.at)
    return use.op(PLAYER, number)


def _round_the_table(use: Use) -> ir.Expr:
    return use.op(list_of(PLAYER, use.leaf.checker.ruleset.max_players, unique=True), use.value(0, PLAYER))


def _component(use: Use) -> ir.Expr:
    value = use.value(0)
    if value.type.sort != "component":
        raise build.mismatch(value, "a component")
    return build.present(value)


def _holder(use: Use) -> ir.Expr:
    return use.op(Type("component", use.kind(1).name, optional=True), _component(use))


def _can_pay(use: Use) -> ir.Expr:
    holdings = build.read(use.leaf.checker.holdings, use.at, use.leaf.scope.need_me(use.at, "`can_pay`"))
    return build.test("covers", use.at, holdings, use.value(0, replace(AMOUNT, bound=DEFAULT_WAYS)))


def _during(use: Use) -> ir.Expr:
    node, phases = use.args[0], use.leaf.checker.phases
    if node.text not in phases:
        help = suggest(node.text, phases, "name one of the `phases`")
        raise Mistake(use.leaf.at(node), "unknown-name", f"there is no phase `{use.leaf.source(node)}`", help)
    return use.op(BOOL, build.number(phases[node.text].number, use.at), build.number(phases[node.text].last, use.at))


def _at(use: Use) -> ir.Expr:
    type = Type("component", use.kind(0).name, optional=True)
    kind = use.board(type, use.leaf.at(use.args[0]), ("grid", "hex"))
    first, second = use.value(1, INT), use.value(2, INT)
    if isinstance(first, ir.Const) and isinstance(second, ir.Const):
        found = (item.number for item in kind.items if item.place == (first.value, second.value))
        return build.const(type, next(found, NONE), use.at)
    return use.op(type, first, second)


def _neighbours(use: Use) -> ir.Expr:
    space = build.present(use.value(0))
    most = max((len(item.neighbours) for item in use.board(space.type, space.position).items), default=0)
    return use.op(list_of(space.type, most, unique=True), space)


def _groups(use: Use) -> ir.Expr:
    spaces = use.items(0)
    use.board(spaces.type.element, spaces.position)
    spaces = build.convert(use.leaf.checker.ruleset, spaces, list_of(spaces.type.element.present, 0))
    return use.op(list_of(INT, spaces.type.bound), spaces)


def _through_spaces(use: Use) -> ir.Expr:
    """`within` and `longest_line`, whose last two arguments are a space and the spaces to go through."""
    steps = [use.value(0, INT)] if use.name == "within" else []
    space = build.present(use.value(-2))
    lines = use.name == "longest_line"
    kind = use.board(space.type, space.position, ("grid", "hex", "row", *(() if lines else ("graph",))))
    type = INT if lines else list_of(space.type, len(kind.items), unique=True)
    return use.op(type, *steps, space, use.value(-1, list_of(space.type, 0)))


def _kinds(use: Use) -> ir.Expr:
    type = list_of(RESOURCE, len(use.leaf.checker.ruleset.resources), unique=True)
    return use.op(type, use.value(0, replace(AMOUNT, bound=DEFAULT_WAYS)))


FUNCTIONS: dict[str, tuple[str, Callable[[Use], ir.Expr]]] = {
    "count": ("list", _count),
    "empty": ("list", _empty),
    "all": ("conditions", _all),
    "sum": ("list", _sum),
    "min": ("list", _extreme),
    "max": ("list", _extreme),
    "abs": ("number", lambda use: use.op(INT, use.value(0, INT))),
    "first": ("list", _end),
    "last": ("list", _end),
    "top": ("zone", _end),
    "take": ("number, list", _take),
    "reversed": ("list", _rearranged),
    "distinct": ("list", _rearranged),
    "position": ("item, list", _position),
    "most": ("item in list by key", _tied),
    "least": ("item in list by key", _tied),
    "sets": ("list", _sets),
    "batches": ("number, size", lambda use: use.op(list_of(INT, DEFAULT_SPAN), use.value(0, INT), use.value(1, INT))),
    "seat": ("number", _seat),
    "after": ("player", lambda use: use.op(PLAYER, use.value(0, PLAYER))),
    "before": ("player", lambda use: use.op(PLAYER, use.value(0, PLAYER))),
    "clockwise": ("player", _round_the_table),
    "others": ("player", _round_the_table),
    "owner": ("component", lambda use: use.op(PLAYER.maybe, _component(use))),
    "holder": ("component, Kind", _holder),
    "can_pay": ("cost", _can_pay),
    "kinds": ("amount", _kinds),
    "during": ("phase", _during),
    "at": ("Kind, row, column", _at),
    "neighbours": ("space", _neighbours),
    "groups": ("spaces", _groups),
    "within": ("steps, space, spaces", _through_spaces),
    "longest_line": ("space, spaces", _through_spaces),
}
_ELSEWHERE = {
    "len": "write `count(...)`",
    "length": "write `count(...)`",
    "size": "write `count(...)`",
    "range": "write `1..n`",
    "sorted": "write `item in list by key`",
    "random": "chance is a step: `roll die from 1..6`",
}
