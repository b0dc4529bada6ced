"""Shapes: reads their drawings, and checks the functions that lay them on a grid."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tablerules.language import build, geometry, ir
from tablerules.language.check import nodes
from tablerules.language.check.boards import spaces
from tablerules.language.check.context import Checker, Field
from tablerules.language.limits import MAX_DRAWING, MAX_LIST
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Ruleset
from tablerules.language.types import INT, NONE, SHAPE, Type, list_of
from tablerules.source.tree import Node, Position

if TYPE_CHECKING:
    from tablerules.language.check.functions import Use

_FILLED, _BLANK = "Xx#", "._-"
_HOW = "draw a square as `X` and a gap as `.`, and end a row with `/` or a new line: `X./X./XX`"


def shape_type(ruleset: Ruleset) -> Type:
    ruleset.enums.setdefault(SHAPE.name, ["X"])
    return SHAPE


def read_drawings(checker: Checker, field: Field) -> None:
    """Makes each drawing in the field's cells a value, every way round. Other cells are formulas."""
    known = {drawn: number for number, drawn in enumerate(checker.ruleset.enums[SHAPE.name], 1)}
    for cell in (field.body, *field.cells.values()):
        if cell is None or "(" in nodes.text(cell) or nodes.text(cell) == "none":
            continue
        field.constants[id(cell)] = build.unknown(cell.position)
        with checker.recovering():
            drawn = _drawing(cell)
            if len(known) > MAX_LIST - 8:
                raise Mistake(
                    cell.position, "too-large", f"there are over {MAX_LIST:,} shapes, every way round", "draw fewer"
                )
            for image in geometry.orientations(drawn):
                known.setdefault(image, len(known) + 1)
            field.constants[id(cell)] = build.const(field.type or SHAPE, known[drawn], cell.position)
    checker.ruleset.enums[SHAPE.name] = list(known)


def _drawing(cell: Node) -> str:
    squares, rows = [], [(part, row) for part in nodes.scalars(cell) for row in re.finditer(r"[^/\n]+", part.text)]
    for number, (part, row) in enumerate(rows):
        marks = row[0].strip() if "/" in part.text else row[0].rstrip()
        for column, mark in enumerate(marks):
            if mark not in _FILLED + _BLANK:
                at = part.at(row.start() + row[0].index(marks) + column, 1)
                what = "a space" if mark.isspace() else f"`{mark}`"
                raise Mistake(at, "bad-value", f"{what} has no meaning in the drawing of a shape", _HOW)
            squares += [(number, column)] if mark in _FILLED else []
    if not squares:
        raise Mistake(cell.position, "bad-value", "this shape has no squares", _HOW)
    if max(map(max, squares)) >= MAX_DRAWING:
        raise Mistake(cell.position, "too-large", f"this shape is more than {MAX_DRAWING} across", "draw it smaller")
    return geometry.drawing(squares)


def size(ruleset: Ruleset, shape: ir.Expr, at: Position) -> ir.Expr:
    sizes = [[drawn.count("X")] for drawn in ruleset.enums[SHAPE.name]]
    return build.looked_up(ruleset, sizes, INT, at, build.present(shape))


def _shape(use: Use) -> tuple[ir.Expr, dict[str, int]]:
    """The first argument, and the number of every shape."""
    ruleset = use.leaf.checker.ruleset
    value = use.leaf.check(use.args[0], SHAPE if SHAPE.name in ruleset.enums else None)
    build.known(value)
    if not value.type.same_sort(SHAPE):
        raise build.mismatch(value, "a shape", "name a field of the type `shape`")
    return build.present(value), {drawn: number for number, drawn in enumerate(ruleset.enums[SHAPE.name], 1)}


def orientations(use: Use) -> ir.Expr:
    shape, numbers = _shape(use)
    lists = {number: tuple(numbers[each] for each in geometry.orientations(drawn)) for drawn, number in numbers.items()}
    return build.listed_by(shape, lists, SHAPE, use.at)


def _on_grid(use: Use, space: Type, at: Position) -> tuple[ir.Expr, ir.Expr]:
    """The grid and the shape, as kernel/boards.py reads them."""
    kind = spaces.board(use, space, at, "grid")
    shape, numbers = _shape(use)
    placed = {item.place: item.number for item in kind.items if item.place}
    rows, columns = (max((place[axis] for place in placed), default=0) for axis in (0, 1))
    where = [number - 1 for item in kind.items for number in item.place or (1, 1)]
    cells = [placed.get((row + 1, column + 1), NONE) for row in range(rows) for column in range(columns)]
    grid = (rows, columns, min(placed.values(), default=0), *cells, *where)
    offsets = {}
    for drawn, number in numbers.items():
        squares = geometry.squares_of(drawn)
        offsets[number] = tuple(step for row, column in squares for step in (row, column - squares[0][1]))
    return build.const(list_of(INT, len(grid)), grid, at), build.listed_by(shape, offsets, INT, use.at)


def covered(use: Use) -> ir.Expr:
    space = build.present(use.value(1))
    grid, squares = _on_grid(use, space.type, space.position)
    return use.op(list_of(space.type.maybe, squares.type.bound // 2), grid, squares, space)


def placements(use: Use) -> ir.Expr:
    free = build.without_none(use.items(1))
    return use.op(free.type, *_on_grid(use, free.type.element, free.position), free)
