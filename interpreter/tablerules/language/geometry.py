"""The plane, for squares and for hexes that stand on a point: directions, outlines, drawn shapes and places.

A square lies at (row, column) and a hex at (q, r). Points are (x, y), scaled so that every corner has whole numbers.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

Pair = tuple[int, int]

# Half of the directions in which a straight line can run; the other half are their opposites.
AXES = {"grid": ((0, 1), (1, 0), (1, 1), (1, -1)), "hex": ((1, 0), (0, 1), (1, -1)), "row": ((0, 1),)}
COMPASS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_ON_A_PAGE = ("up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left")
_BEARINGS = {
    word.replace("_", ""): bearing for words in (COMPASS, _INITIALS, _ON_A_PAGE) for bearing, word in enumerate(words)
}
# By bearing, which counts eighths of a turn from north: the step to the next space.
STEPS: dict[str, dict[int, Pair]] = {
    "grid": {0: (-1, 0), 1: (-1, 1), 2: (0, 1), 3: (1, 1), 4: (1, 0), 5: (1, -1), 6: (0, -1), 7: (-1, -1)},
    "hex": {1: (1, -1), 2: (1, 0), 3: (0, 1), 5: (-1, 1), 6: (-1, 0), 7: (0, -1)},
    "row": {2: (0, 1), 6: (0, -1)},
}
# A space's corners from its centre, clockwise, and the edges that run from each to the next.
_CORNERS = {
    "grid": {"nw": (-1, -1), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1)},
    "hex": {"n": (0, -2), "ne": (1, -1), "se": (1, 1), "s": (0, 2), "sw": (-1, 1), "nw": (-1, -1)},
}
_EDGES = {"grid": ("n", "e", "s", "w"), "hex": ("ne", "e", "se", "sw", "w", "nw")}


def bearings(names: Iterable[str]) -> list[int] | None:
    """Of the values of an enum, if they are different points of the compass."""
    found = [_BEARINGS.get(name.lower().replace("_", ""), -1) for name in names]
    return found if found and -1 not in found and len(set(found)) == len(found) else None


def ring_shape(found: Sequence[int]) -> str:
    """The shape of the spaces whose directions these are."""
    return "hex" if set(found) == set(STEPS["hex"]) else "grid"


def outline(shape: str, place: Pair) -> tuple[Pair, ...]:
    """A space's corners, clockwise."""
    x, y = (2 * place[1], 2 * place[0]) if shape == "grid" else (2 * place[0] + place[1], 3 * place[1])
    return tuple((x + dx, y + dy) for dx, dy in _CORNERS[shape].values())


def rim(shape: str, place: Pair, what: str) -> dict[str, tuple[Pair, ...]]:
    """A space's `corners` or `edges` as their points, by the initials of where they lie."""
    points = outline(shape, place)
    if what == "corners":
        return {name: (point,) for name, point in zip(_CORNERS[shape], points, strict=True)}
    return {name: tuple(sorted((points[n], points[(n + 1) % len(points)]))) for n, name in enumerate(_EDGES[shape])}


# ---- Drawn shapes. Each is known by its drawing, such as `X./XX`.


def drawing(squares: Iterable[Pair]) -> str:
    squares = set(squares)
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    return "/".join("".join("X" if (row, column) in squares else "." for column in columns) for row in rows)


def squares_of(drawn: str) -> list[Pair]:
    """In reading order."""
    return [(r, c) for r, row in enumerate(drawn.split("/")) for c, mark in enumerate(row) if mark == "X"]


def quarter_turns(drawn: str) -> list[str]:
    """The shape as it is, and then turned clockwise once, twice and three times."""
    turns = [drawn]
    for _ in range(3):
        turns.append(drawing((column, -row) for row, column in squares_of(turns[-1])))
    return turns


def mirrored(drawn: str) -> str:
    return drawing((row, -column) for row, column in squares_of(drawn))


def orientations(drawn: str) -> list[str]:
    return list(dict.fromkeys(quarter_turns(drawn) + quarter_turns(mirrored(drawn))))


# ---- Places on a board that grows. Each is one number, in reading order, and the middle is 0.

FARTHEST_PLACE = 500  # kernel/places.py has these two as well
PLACES_A_ROW = 1024
PLACE_NAME = re.compile(r"r(-?[0-9]{1,3})c(-?[0-9]{1,3})")


def place_at(row: int, column: int) -> int:
    return row * PLACES_A_ROW + column


def row_and_column(place: int) -> Pair:
    row, column = divmod(place + PLACES_A_ROW // 2, PLACES_A_ROW)
    return row, column - PLACES_A_ROW // 2


def place_step(shape: str, bearing: int) -> int:
    """A hex's row is its r, and its column its q."""
    a, b = STEPS[shape][bearing]
    return place_at(b, a) if shape == "hex" else place_at(a, b)


def steps_to_neighbours(shape: str) -> tuple[int, ...]:
    return tuple(sorted(place_step(shape, way) for way in STEPS[shape] if shape == "hex" or way % 2 == 0))
