"""Calls, and the built-in functions. A ruleset's own definition hides a built-in one, so new ones break nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import definitions, fields, names, operators, queries
from tablerules.language.check.boards import connection, directions, growing, parts, shapes, spaces
from tablerules.language.limits import DEFAULT_SPAN, DEFAULT_WAYS
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Kind
from tablerules.language.operations import Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import AMOUNT, BOOL, INT, NONE, PLAYER, RESOURCE, SHAPE, Type, list_of
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf


@dataclass(frozen=True)
class Builtin:
    """A built-in function, as rules call it."""

    params: tuple[str, ...]
    gives: str
    check: Callable[[Use], ir.Expr]
    operation: Operation | None = None  # what `Use.op` makes of it
    more: bool = False  # it also takes any greater number of arguments

    def form(self, name: str) -> str:
        return f"{name}({', '.join(self.params)})"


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
        operation = FUNCTIONS[self.name].operation
        assert operation is not None
        return build.op(operation, type, self.at, *args)

    def kind(self, index: int) -> Kind:
        node, kinds = self.args[index], self.leaf.checker.ruleset.kinds
        if node.text not in kinds:
            help = suggest(node.text, kinds, "name one of the `components`")
            raise Mistake(self.leaf.at(node), "unknown-name", "a kind of component is needed here", help)
        return kinds[node.text]


def call(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    checker, (callee, *args), at = leaf.checker, node.parts, leaf.at(node)
    if callee.kind == "member":
        return names.part(leaf, callee, leaf.check(callee.parts[0]), [leaf.check(part) for part in args])
    if callee.kind != "name":
        raise Mistake(leaf.at(callee), "syntax", "this is not a function", "put an operator before the `(`")
    name, own = callee.text, checker.definitions.get(callee.text)
    if own is not None and (own.params or name not in FUNCTIONS):
        return definitions.use(checker, leaf.scope, own, None, [leaf.check(part) for part in args], at)
    if name == "total" and not args:
        return names.name(leaf, callee, hint)
    if name not in FUNCTIONS:
        help = _ELSEWHERE.get(name) or suggest(name, [*checker.definitions, *FUNCTIONS], "add it to `definitions`")
        if name in checker.procedures or name in checker.actions:
            help = f"`{name}` is a step, and gives no value"
        raise Mistake(leaf.at(callee), "unknown-name", f"there is no function `{name}`", help)
    function = FUNCTIONS[name]
    if len(args) < len(function.params) or (len(args) > len(function.params) and not function.more):
        help = f"write `{function.form(name)}`, which gives {function.gives}"
        raise Mistake(at, "wrong-arguments", f"`{name}` can't take {len(args)} arguments", help)
    return function.check(Use(leaf, name, tuple(args), at))


def _plain(result: Type, *params: Type) -> Callable[[Use], ir.Expr]:
    """The check of a function whose types are always the same."""
    return lambda use: use.op(result, *(use.value(index, param) for index, param in enumerate(params)))


def _count(use: Use) -> ir.Expr:
    value = use.value(0)
    return (
        shapes.size(use.leaf.checker.ruleset, value, use.at) if value.type.same_sort(SHAPE) else count_of(value, use.at)
    )


def count_of(value: ir.Expr, at: Position) -> ir.Expr:
    if value.type.sort == "zone":
        return build.look(Operation.ZONE_COUNT, INT, value)
    if value.type.sort == "amount":
        return build.op(Operation.AMOUNT_COUNT, INT, at, value)
    items = build.as_list(value)
    if (values := build.block(items)) is not None:
        return build.number(len(values), at)
    return build.op(Operation.COUNT, INT, at, items)


def _has_some(value: ir.Expr, at: Position) -> ir.Expr:
    if isinstance(value, ir.Each):
        return build.test(Operation.ANY, at, value)
    return build.test(Operation.GREATER, at, count_of(value, at), build.number(0, at))


def _empty(use: Use) -> ir.Expr:
    left_out = fields.left_out(use.leaf, use.args[0])
    return left_out or build.test(Operation.NOT, use.at, _has_some(use.value(0), use.at))


def _holding(items: ir.Expr, wanted: bool, at: Position) -> ir.Expr:
    """Whether some condition of the list comes out as wanted."""
    local = ir.Local("holds", BOOL)
    test = build.var(local, at) if wanted else build.test(Operation.NOT, at, build.var(local, at))
    return build.test(Operation.ANY, at, build.each(local, items, test))


def any_(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    value = leaf.check(node.parts[0])
    build.known(value)
    return _holding(value, True, leaf.at(node)) if value.type.item == BOOL else _has_some(value, leaf.at(node))


def _all(use: Use) -> ir.Expr:
    items = use.items(0)
    if items.type.element != BOOL:
        raise build.mismatch(items, "a list of conditions", "write `all(condition for item in list)`")
    return build.test(Operation.NOT, use.at, _holding(items, False, use.at))


def _sum(use: Use) -> ir.Expr:
    node = use.args[0]
    items = queries.query(use.leaf, node, None, of_amounts=True) if node.kind == "query" else use.items(0)
    item = items.type.element
    if item.sort == "amount":
        return build.op(
            Operation.AMOUNT_SUM, item if item.bound == 1 else replace(item, bound=DEFAULT_WAYS), use.at, items
        )
    ruleset = use.leaf.checker.ruleset
    if item.same_sort(RESOURCE):
        local = ir.Local("resource", item)
        ones = build.each(local, items, None, build.convert(ruleset, build.var(local, use.at), AMOUNT))
        return build.op(Operation.AMOUNT_SUM, AMOUNT, use.at, ones)
    return use.op(INT, build.convert(ruleset, items, list_of(INT, 0)))


def _extreme(use: Use) -> ir.Expr:
    if len(use.args) == 1:
        operation = Operation.LIST_MIN if use.name == "min" else Operation.LIST_MAX
        return build.op(operation, INT.maybe, use.at, use.value(0, list_of(INT, 0)))
    numbers = [use.leaf.expect(node, INT) for node in use.args]
    build.known(*numbers)
    return reduce(lambda a, b: use.op(INT, a, b), numbers)


def _end(use: Use) -> ir.Expr:
    value = use.value(0)
    if value.type.sort == "zone" and use.name != "first":
        return replace(build.look(Operation.ZONE_TOP, value.type.element.maybe, value), position=use.at)
    items = build.as_list(value)
    type, first = items.type.element.maybe, use.name == "first"
    if (values := build.block(items)) is not None:
        item = build.named(build.const(type, values[0 if first else -1] if values else NONE, use.at), items)
        return operators.just_this(use.leaf.checker.ruleset, item)
    return build.op(Operation.FIRST if first else Operation.LAST, type, use.at, items)


def _take(use: Use) -> ir.Expr:
    count, items = use.value(0, INT), use.items(1)
    return use.op(items.type, count, items)


def _rearranged(use: Use) -> ir.Expr:
    items = use.items(0)
    return use.op(replace(items.type, unique=items.type.unique or use.name == "distinct"), items)


def _same(use: Use) -> ir.Expr:
    items = use.items(0)
    different = count_of(build.op(Operation.DISTINCT, replace(items.type, unique=True), use.at, items), use.at)
    return build.test(Operation.AT_LEAST, use.at, build.number(1, use.at), different)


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


def _owner(use: Use) -> ir.Expr:
    return use.op(PLAYER.maybe, _component(use))


def _holder(use: Use) -> ir.Expr:
    return use.op(Type("component", use.kind(1).name, optional=True), _component(use))


def _can_pay(use: Use) -> ir.Expr:
    holdings = build.read(use.leaf.checker.holdings, use.at, use.leaf.scope.need_me(use.at, "`can_pay`"))
    return build.test(Operation.COVERS, use.at, holdings, use.value(0, replace(AMOUNT, bound=DEFAULT_WAYS)))


def _during(use: Use) -> ir.Expr:
    node, phases = use.args[0], use.leaf.checker.phases
    if node.text not in phases:
        help = suggest(node.text, phases, "name one of the `phases`")
        raise Mistake(use.leaf.at(node), "unknown-name", f"there is no phase `{use.leaf.source(node)}`", help)
    return use.op(BOOL, build.number(phases[node.text].number, use.at), build.number(phases[node.text].last, use.at))


def _kinds(use: Use) -> ir.Expr:
    value = use.leaf.check(use.args[0], replace(AMOUNT, bound=DEFAULT_WAYS))
    if value.type.item is not None and value.type.item.sort == "component":
        cards = build.convert(use.leaf.checker.ruleset, value, list_of(value.type.item.present, 0))
        return build.op(Operation.FIRST_COPIES, replace(cards.type, unique=True), use.at, cards)
    type = list_of(RESOURCE, len(use.leaf.checker.ruleset.resources), unique=True)
    return use.op(type, build.convert(use.leaf.checker.ruleset, value, replace(AMOUNT, bound=DEFAULT_WAYS)))


FUNCTIONS = {
    "count": Builtin(("list",), "how many there are", _count),
    "empty": Builtin(("list",), "whether there are none", _empty),
    "all": Builtin(("conditions",), "whether every one holds", _all),
    "sum": Builtin(("list",), "the total", _sum, Operation.SUM),
    "min": Builtin(("list",), "the least", _extreme, Operation.MIN, more=True),
    "max": Builtin(("list",), "the greatest", _extreme, Operation.MAX, more=True),
    "abs": Builtin(("number",), "it without its sign", _plain(INT, INT), Operation.ABS),
    "first": Builtin(("list",), "the first item", _end),
    "last": Builtin(("list",), "the last item", _end),
    "top": Builtin(("zone",), "the top component", _end),
    "take": Builtin(("number", "list"), "the first so many items", _take, Operation.TAKE),
    "reversed": Builtin(("list",), "the items from last to first", _rearranged, Operation.REVERSED),
    "distinct": Builtin(("list",), "each item once", _rearranged, Operation.DISTINCT),
    "same": Builtin(("list",), "whether its items are all equal", _same),
    "position": Builtin(("item", "list"), "the item's place, from 1", _position, Operation.POSITION),
    "most": Builtin(("item in list by key",), "the items with the greatest key", _tied),
    "least": Builtin(("item in list by key",), "the items with the least key", _tied),
    "sets": Builtin(("list",), "the sizes of its sets of different items", _sets, Operation.SETS),
    "batches": Builtin(
        ("number", "size"),
        "parts of at most that size",
        _plain(list_of(INT, DEFAULT_SPAN), INT, INT),
        Operation.BATCHES,
    ),
    "seat": Builtin(("number",), "the player in that seat", _seat, Operation.SEAT),
    "after": Builtin(("player",), "the next player", _plain(PLAYER, PLAYER), Operation.AFTER),
    "before": Builtin(("player",), "the player before", _plain(PLAYER, PLAYER), Operation.BEFORE),
    "clockwise": Builtin(("player",), "all players, from that one on", _round_the_table, Operation.CLOCKWISE),
    "others": Builtin(("player",), "the other players", _round_the_table, Operation.OTHERS),
    "owner": Builtin(("component",), "the player who has it", _owner, Operation.OWNER),
    "holder": Builtin(("component", "Kind"), "the component that it lies on", _holder, Operation.HOLDER),
    "can_pay": Builtin(("cost",), "whether `me` can pay it", _can_pay),
    "kinds": Builtin(
        ("amount",), "the resources in it; of components, the first copy of each item", _kinds, Operation.KINDS
    ),
    "during": Builtin(("phase",), "whether play is in that phase", _during, Operation.DURING),
    "at": Builtin(("Kind", "row", "column"), "the space there", spaces.at, Operation.AT),
    "neighbours": Builtin(("space",), "the spaces next to it", spaces.neighbours),
    "touching": Builtin(("space", "Kind"), "the spaces, corners or edges of that kind that touch it", spaces.touching),
    "longest_line": Builtin(
        ("space", "spaces"), "the length of their longest line through it", spaces.longest_line, Operation.LONGEST_LINE
    ),
    "beside": Builtin(("space", "direction"), "the next one that way", directions.beside),
    "line": Builtin(("space", "direction"), "the spaces that way, nearest first", directions.line, Operation.LINE),
    "opposite": Builtin(("direction",), "the direction back", directions.opposite),
    "turned": Builtin(("direction or shape", "steps"), "it turned clockwise", directions.turned),
    "flipped": Builtin(("direction or shape",), "it with left and right swapped", directions.flipped),
    "orientations": Builtin(("shape",), "its different ways round, turned and flipped", shapes.orientations),
    "placements": Builtin(
        ("shape", "spaces"), "those on which its first square can go", shapes.placements, Operation.PLACEMENTS
    ),
    "covered": Builtin(("shape", "space"), "the spaces that it covers from there", shapes.covered, Operation.COVERED),
    "parts": Builtin(("component", "Kind"), "its parts of that kind", parts.parts),
    "place": Builtin(("row", "column"), "that place on a board that grows", growing.place, Operation.PLACE),
    "open_places": Builtin(
        ("zone",), "the empty places beside its components", growing.open_places, Operation.OPEN_PLACES
    ),
    "joined": Builtin(("a", "b", "network"), "whether a way leads from a to b", connection.between, Operation.JOINED),
    "distance": Builtin(("a", "b", "network"), "the shortest way's length", connection.between, Operation.DISTANCE),
    "region": Builtin(("place", "network"), "it and all that it leads to", connection.region, Operation.REGION),
    "within": Builtin(("steps", "place", "network"), "the other places in reach", connection.within, Operation.WITHIN),
    "groups": Builtin(("network",), "the sizes of its connected groups", connection.groups, Operation.GROUPS),
    "longest_trail": Builtin(
        ("network",), "the longest way that uses no link twice", connection.longest_trail, Operation.LONGEST_TRAIL
    ),
}
_ELSEWHERE = {
    "len": "write `count(...)`",
    "length": "write `count(...)`",
    "size": "write `count(...)`",
    "range": "write `1..n`",
    "sorted": "write `item in list by key`",
    "random": "chance is a step: `roll die from 1..6`",
}
