"""The functions that find spaces on a board."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check.boards import growing
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Item, Kind
from tablerules.language.operations import Operation
from tablerules.language.types import INT, NONE, Type, list_of
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.functions import Use


def board(use: Use, type: Type, at: Position, *shapes: str) -> Kind:
    """The board that has spaces of this type, which must have one of the shapes if any are given."""
    kind = use.leaf.checker.ruleset.kinds.get(type.name) if type.sort == "component" else None
    if kind is None or not kind.shape or (shapes and kind.shape not in shapes):
        first, *rest = shapes or ("grid", "hex", "row", "graph")
        help = f"its kind needs `board: {{shape: {first}}}`" + "".join(f" or `{shape}`" for shape in rest)
        raise Mistake(at, "wrong-type", f"`{use.name}` works on the spaces of a board, not on {type.phrase}", help)
    return kind


def at(use: Use) -> ir.Expr:
    type = Type("component", use.kind(0).name, optional=True)
    kind = board(use, type, use.leaf.at(use.args[0]), "grid", "hex")
    first, second = use.value(1, INT), use.value(2, INT)
    if isinstance(first, ir.Const) and isinstance(second, ir.Const):
        found = (item.number for item in kind.items if item.place == (first.value, second.value))
        return build.const(type, next(found, NONE), use.at)
    return use.op(type, first, second)


def neighbours(use: Use) -> ir.Expr:
    return beside_it(use, build.present(use.value(0)))


def beside_it(use: Use, space: ir.Expr) -> ir.Expr:
    checker = use.leaf.checker
    if growing.laid_on(checker.ruleset, space.type):
        return growing.neighbours(checker, space)
    most = max((len(item.neighbours) for item in board(use, space.type, space.position).items), default=0)
    return build.op(Operation.NEIGHBOURS, list_of(space.type, most, unique=True), space.position, space)


def longest_line(use: Use) -> ir.Expr:
    space = build.present(use.value(0))
    board(use, space.type, space.position, "grid", "hex", "row")
    return use.op(INT, space, use.value(1, list_of(space.type, 0)))


def touching(use: Use) -> ir.Expr:
    other, kinds = use.kind(1), use.leaf.checker.ruleset.kinds.values()
    # A corner and an edge may have the same name, and then the one that is not asked for is meant.
    twin = next((each for each in kinds if each.of and each.of == other.of and each is not other), None)
    space = build.present(use.leaf.check(use.args[0], Type("component", twin.name) if twin else None))
    build.known(space)
    kind = board(use, space.type, space.position)
    if kind is other:
        return beside_it(use, space)
    if (kind.of or kind.name) != (other.of or other.name):
        help = f"give `{other.name}` a `board` with the shape `corners` or `edges`, and `of: {kind.of or kind.name}`"
        message = f"`{other.name}` is not a part of the same board as `{kind.name}`"
        raise Mistake(use.leaf.at(use.args[1]), "wrong-type", message, help)
    meeting = defaultdict(list)
    for item in other.items:
        for point in _points(item):
            meeting[point].append(item)

    def touched(item: Item) -> tuple[int, ...]:
        """One touches another if all its points are among the other's."""
        mine = set(_points(item))
        near = (each for point in _points(item) for each in meeting[point])
        found = (each.number for each in near if mine <= set(_points(each)) or mine >= set(_points(each)))
        return tuple(dict.fromkeys(found))

    lists = {item.number: touched(item) for item in kind.items}
    return build.listed_by(space, lists, Type("component", other.name), use.at)


def _points(item: Item) -> tuple[Hashable, ...]:
    return item.points or item.ends or (item.number,)
