"""Directions, and what can be turned. A ruleset's directions are an enum of its own whose values are compass points."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tablerules.language import build, geometry, ir
from tablerules.language.check.boards import growing, spaces
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Kind, Ruleset
from tablerules.language.operations import Operation
from tablerules.language.types import INT, NONE, PLACE, SHAPE, list_of

if TYPE_CHECKING:
    from tablerules.language.check.functions import Use

_EXAMPLE = "declare an enum such as `Side: [north, east, south, west]`"


def _bearings(use: Use, value: ir.Expr, shape: str = "") -> list[int]:
    """Of the enum that the value belongs to. Given a board's shape, they must be directions of such a board."""
    ruleset, type = use.leaf.checker.ruleset, value.type.item or value.type
    found = ruleset.bearings(type)
    if found is None:
        raise build.mismatch(value, "a direction", f"{_EXAMPLE}; its values may also be `north_east` and so on")
    if shape and (odd := [n for n, way in enumerate(found) if way not in geometry.STEPS[shape]]):
        help = "its directions are " + ", ".join(geometry.COMPASS[way] for way in geometry.STEPS[shape])
        message = f"`{ruleset.enums[type.name][odd[0]]}` is not a direction on a `{shape}` board"
        raise Mistake(value.position, "bad-value", message, help)
    return found


def _ring(use: Use, value: ir.Expr) -> list[int]:
    """The same, for directions that go all the way round."""
    found, name = _bearings(use, value), (value.type.item or value.type).name
    start, ordered = found.index(min(found)), sorted(found)
    if ordered not in ([0, 2, 4, 6], [1, 3, 5, 7], [*geometry.STEPS["hex"]], [*range(8)], [0, 4], [2, 6]):
        raise Mistake(value.position, "bad-value", f"`{name}` does not go evenly all the way round", _EXAMPLE)
    if found[start:] + found[:start] != ordered:
        words = use.leaf.checker.ruleset.enums[name]
        help = f"write `{name}: [{', '.join(words[found.index(way)] for way in ordered)}]`"
        raise Mistake(value.position, "bad-value", f"`{name}` must be listed clockwise to be turned", help)
    return found


def _next_spaces(use: Use, kind: Kind, direction: ir.Expr) -> list[list[int]]:
    """For each direction and then each space, the next space."""
    placed = {item.place: item.number for item in kind.items}
    steps = [geometry.STEPS[kind.shape][way] for way in _bearings(use, direction, kind.shape)]
    places = [item.place or (0, 0) for item in kind.items]
    return [[placed.get((a + da, b + db), NONE) for a, b in places] for da, db in steps]


def beside(use: Use) -> ir.Expr:
    ruleset, start, direction = use.leaf.checker.ruleset, build.present(use.value(0)), _direction(use)
    laid_on = growing.laid_on(ruleset, start.type)
    if start.type == PLACE or laid_on:
        shape = laid_on or geometry.ring_shape(_bearings(use, direction))
        steps = [[geometry.place_step(shape, way)] for way in _bearings(use, direction, shape)]
        step = build.looked_up(ruleset, steps, INT, use.at, direction)
        if laid_on:
            return growing.next_component(use.leaf.checker, start, step, use.at)
        return build.op(Operation.ADD, PLACE, use.at, start, step)
    kind = spaces.board(use, start.type, start.position, "grid", "hex", "row")
    rows = [list(row) for row in zip(*_next_spaces(use, kind, direction), strict=True)]
    return build.looked_up(ruleset, rows, start.type.maybe, use.at, start, _counted(direction))


def line(use: Use) -> ir.Expr:
    start, direction = build.present(use.value(0)), _direction(use)
    kind = spaces.board(use, start.type, start.position, "grid", "hex", "row")
    first = kind.items[0].number
    tables = {n: (first, *row) for n, row in enumerate(_next_spaces(use, kind, direction), 1)}
    return use.op(
        list_of(start.type, len(kind.items), unique=True), build.listed_by(direction, tables, INT, use.at), start
    )


def _direction(use: Use) -> ir.Expr:
    direction = build.present(use.value(1))
    if direction.type.item is not None:
        raise build.mismatch(direction, "one direction", f"write `{use.name}(..., d) for d in ...`")
    return direction


def _counted(value: ir.Expr) -> ir.Expr:
    """An enum's value as a number from 0."""
    return build.op(Operation.SUBTRACT, INT, value.position, value, build.number(1, value.position))


def _images(
    use: Use, value: ir.Expr, of_bearing: Callable[[list[int], int], list[int]], of_shape: Callable[[str], list[str]]
) -> list[list[int]]:
    """For each direction or shape, the values that it can become."""
    type = value.type.item or value.type
    if type.same_sort(SHAPE):
        numbers = {drawn: number for number, drawn in enumerate(use.leaf.checker.ruleset.enums[SHAPE.name], 1)}
        return [[numbers[image] for image in of_shape(drawn)] for drawn in numbers]
    ring = _ring(use, value)
    return [[ring.index(way) + 1 for way in of_bearing(ring, n)] for n in range(len(ring))]


def _mapped(ruleset: Ruleset, value: ir.Expr, images: list[list[int]], which: ir.Expr | None, use: Use) -> ir.Expr:
    """The image of a value, or those of a list's items."""
    if value.type.item is None:
        return build.looked_up(ruleset, images, value.type.present, use.at, build.present(value), which)
    item = ir.Local("item", value.type.element)
    return build.each(item, value, None, _mapped(ruleset, build.var(item, use.at), images, which, use))


def turned(use: Use) -> ir.Expr:
    value, turn = use.value(0), build.present(use.value(1))
    images = _images(use, value, lambda ring, n: ring[n:] + ring[:n], geometry.quarter_turns)
    steps = len(images[0])
    if turn.type == INT:
        turn = build.op(Operation.REMAINDER, INT, use.at, turn, build.number(steps, use.at))
    elif turn.type.item is not None or len(_ring(use, turn)) != steps:
        raise build.mismatch(turn, f"a number, or one of {steps} directions,", "say how many steps to turn clockwise")
    else:
        turn = _counted(turn)
    return _mapped(use.leaf.checker.ruleset, value, images, turn, use)


def flipped(use: Use) -> ir.Expr:
    value = use.value(0)
    images = _images(use, value, lambda ring, n: [-ring[n] % 8], lambda drawn: [geometry.mirrored(drawn)])
    return _mapped(use.leaf.checker.ruleset, value, images, None, use)


def opposite(use: Use) -> ir.Expr:
    value = use.value(0)
    found = _bearings(use, value)
    if any((way + 4) % 8 not in found for way in found):
        raise Mistake(value.position, "bad-value", "one of these directions has no opposite among them", _EXAMPLE)
    return _mapped(use.leaf.checker.ruleset, value, [[found.index((way + 4) % 8) + 1] for way in found], None, use)
