"""Draws a board at playing size: each space is a little larger than the largest card or tile that can lie on it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from tablerules.language.check.printing import Size
from tablerules.language.model import Kind
from tablerules.play import sketches
from tablerules.printing.faces import Faces
from tablerules.printing.kit import Board, Point, Shape, Space

HEX_HEIGHT = 2 / math.sqrt(3)  # Of a hex that stands on a corner, in widths.
_PLAY = 2  # The room around a card on its space, in millimetres.
_BARE_SPACE = 30  # The side of a space that takes only markers.
_WORDY_SPACE = 46  # The same, with words on it.
_MAP_UNIT = 14
_TOWN = 24


def space_size(faces: Faces, kind: Kind, pieces: Sequence[Size]) -> Size:
    if pieces:
        return max(width for width, _ in pieces) + _PLAY, max(height for _, height in pieces) + _PLAY
    side = _WORDY_SPACE if any(faces.of(item).lines for item in kind.items) else _BARE_SPACE
    return side, side


def draw_board(faces: Faces, kind: Kind, name: str, seat: int, space: Size, stand_in: bool) -> Board:
    """`kind` has spaces of its own. The kinds that are its corners or its edges are drawn with it."""
    width, height = space
    if kind.shape == "row":
        corners = ((0, 0), (2, 0), (2, 2), (0, 2))
        figures = [
            sketches.Figure("area", tuple((2 * index + x, y) for x, y in corners), item.label, item)
            for index, item in enumerate(kind.items)
        ]
    else:
        figures = sketches.with_rims(kind, [rim for rim in faces.ruleset.kinds.values() if rim.of == kind.name], {})
    if kind.shape == "graph":
        across = down = float(_MAP_UNIT)
    else:
        across, down = width / 2, (width if kind.shape == "hex" else height) / 2
    is_tiled = kind.shape in ("grid", "row") and all(figure.form == "area" for figure in figures)
    margin = 0 if is_tiled else _TOWN if kind.shape == "graph" else 5
    xs, ys = zip(*(point for figure in figures for point in figure.points), strict=True)
    left, top = min(xs), min(ys)

    def placed(point: Point) -> Point:
        return round(margin + (point[0] - left) * across, 2), round(margin + (point[1] - top) * down, 2)

    shapes, spaces = [], []
    for figure in figures:
        points, item = tuple(map(placed, figure.points)), figure.item
        if item is None:
            shapes.append(Shape("line", points, weight=1))
            continue
        face, centre = faces.of(item, seat), placed(figure.centre)
        if figure.form == "area":
            shapes.append(Shape("area", points, face.colour))
            box = (width * 0.86, width * 0.62) if kind.shape == "hex" else space
            spaces.append(Space(face, centre, box, item.position))
        elif figure.form == "dot" and kind.shape == "graph":
            shapes.append(Shape("dot", points, face.colour, _TOWN))
            spaces.append(Space(face, centre, (_TOWN * 0.9, _TOWN * 0.6), item.position))
        else:
            shapes.append(
                Shape("dot" if figure.form == "dot" else "line", points, face.colour, 6 if figure.form == "dot" else 2)
            )
            if face.lines or face.corner:
                spaces.append(Space(replace(face, title=""), centre, (_TOWN, _TOWN / 2), item.position))
    right, bottom = placed((max(xs), max(ys)))
    return Board(
        name, (right + margin, bottom + margin), tuple(shapes), tuple(spaces), space if is_tiled else None, stand_in
    )
