"""Boards: the spaces of a grid, and which spaces of any board lie side by side."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import declarations, expressions, nodes
from tablerules.language.check.context import Checker
from tablerules.language.limits import MAX_COMPONENTS
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Item, Kind
from tablerules.language.types import INT, NONE, Type, list_of
from tablerules.source.tree import Mapping, Node, Position, Scalar

# Half of the directions in which a straight line can run; the other half are their opposites.
AXES = {"grid": ((0, 1), (1, 0), (1, 1), (1, -1)), "hex": ((1, 0), (0, 1), (1, -1)), "row": ((0, 1),), "graph": ()}
_COORDINATES = {"grid": ("row", "column"), "hex": ("q", "r"), "graph": ("y", "x")}
_FARTHEST = 200  # from the origin, in either coordinate


def fields_of(kind: Kind) -> dict[str, Type]:
    """The fields that the board's shape gives its spaces."""
    if kind.shape == "graph":
        return {"x": INT.maybe, "y": INT.maybe, "links": list_of(Type("component", kind.name), len(kind.items))}
    return dict.fromkeys(_COORDINATES.get(kind.shape, ()), INT)


def spaces(checker: Checker, node: Node, listed: list[Mapping]) -> list[Mapping]:
    """A grid's spaces, row by row, with what the listed items say about them."""
    board = nodes.get(node, "board")
    sizes = [nodes.get(board, key) for key in ("rows", "columns")]
    if board is None or sizes[0] is None or sizes[1] is None:
        return listed
    rows, columns = (
        declarations.within(checker, expressions.constant(checker, size, INT), 1, _FARTHEST, size.position)
        for size in sizes
        if size is not None
    )
    if rows is None or columns is None:
        raise AlreadyReported
    if rows * columns > MAX_COMPONENTS:
        raise Mistake(board.position, "too-large", f"this has more than {MAX_COMPONENTS:,} spaces", "make it smaller")
    grid = {(r, c): _space(r, c, board.position) for r in range(1, rows + 1) for c in range(1, columns + 1)}
    seen = set()
    for item in listed:
        place = tuple(nodes.whole_number(item.get(key)) for key in ("row", "column"))
        if place not in grid or place in seen:
            help = f"give it a `row` up to {rows} and a `column` up to {columns} that no other item has"
            checker.report.error(item.position, "bad-value", "this item is not a space of its own on the grid", help)
            continue
        seen.add(place)
        space = grid[place[0] or 0, place[1] or 0]
        space.position = item.position
        space.entries.update(item.entries)
        space.keys.update(item.keys)
    return list(grid.values())


def _space(row: int, column: int, at: Position) -> Mapping:
    values = {"id": f"r{row}c{column}", "row": str(row), "column": str(column)}
    return Mapping(
        at, {key: Scalar(value, at) for key, value in values.items()}, {key: Scalar(key, at) for key in values}
    )


def connect(checker: Checker, kind: Kind) -> None:
    """Gives each space its place and its neighbours."""
    by_place: dict[tuple[int, int], Item] = {}
    for index, item in enumerate(kind.items, 1):
        with checker.recovering():
            item.place = (1, index) if kind.shape == "row" else _place(checker, kind, item)
            if item.place is not None and by_place.setdefault(item.place, item) is not item:
                raise Mistake(item.position, "bad-value", "another space is in the same place", "move one of them")
    if kind.shape == "graph":
        _link(checker, kind)
        return
    axes = AXES[kind.shape][: 2 if kind.shape == "grid" else None]
    for (a, b), item in by_place.items():
        beside = (by_place.get((a + da * sign, b + db * sign)) for da, db in axes for sign in (1, -1))
        item.neighbours = tuple(sorted(other.number for other in beside if other is not None))


def _constant(checker: Checker, item: Item, name: str) -> ir.Expr:
    value = checker.constant_fields[item.original].names.get(name)
    if value is None and checker.report.failed:
        raise AlreadyReported
    if value is None:
        raise Mistake(item.position, "not-constant", f"this space's `{name}` must be known before play", "use a number")
    build.known(value)
    return value


def _place(checker: Checker, kind: Kind, item: Item) -> tuple[int, int] | None:
    a, b = (build.scalar(_constant(checker, item, name)) for name in _COORDINATES[kind.shape])
    if a is None or b is None or NONE in (a, b):
        return None
    if kind.shape != "graph" and max(abs(a), abs(b)) > _FARTHEST:
        raise Mistake(item.position, "too-large", "this space is too far out", f"keep within {_FARTHEST} of 0")
    return a, b


def _link(checker: Checker, kind: Kind) -> None:
    beside: dict[int, set[int]] = {item.number: set() for item in kind.items}
    for item in kind.items:
        with checker.recovering():
            for other in build.block(_constant(checker, item, "links")) or ():
                beside[item.number].add(other)
                beside[other].add(item.number)
    for item in kind.items:
        item.neighbours = tuple(sorted(beside[item.number] - {item.number}))
