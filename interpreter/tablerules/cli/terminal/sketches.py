"""Draws a board's figures with characters. Each is told apart without colour too."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.style import Style
from rich.text import Text

from tablerules.play.sketches import HEX_RISE, Figure, Point, briefly

Styler = Callable[[Figure], Style | str]

_TILE = (3.5, 1.5)  # Columns and lines to a unit.
_HEX_TILE = (4, 1 / HEX_RISE)
_SQUARE = (4, 1)
_HEX = (6, 2 / HEX_RISE)


class _Canvas:
    def __init__(self, scale: tuple[float, float]) -> None:
        self.scale = scale
        self.cells: dict[tuple[int, int], tuple[str, Style | str]] = {}

    def cell(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale[0]), round(point[1] * self.scale[1])

    def write(self, point: Point, words: str, style: Style | str, down: int = 0) -> None:
        """Writes the text centred on the point."""
        column, line = self.cell(point)
        for offset, character in enumerate(words, -(len(words) // 2)):
            self.cells[column + offset, line + down] = character, style

    def stroke(self, start: Point, end: Point, character: str, style: Style | str, span: tuple[float, float]) -> None:
        """Draws the part of a line that lies between two shares of its length."""
        for step in range(9):
            share = span[0] + (span[1] - span[0]) * step / 8
            self.write(
                (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share), character, style
            )

    def text(self, width: int) -> Text:
        """The drawing as text. Whatever is too wide goes on in another strip below."""
        columns, lines = (range(min(axis), max(axis) + 1) for axis in zip(*self.cells, strict=True))
        rows = []
        for left in range(0, len(columns), width):
            strip = [[self.cells.get((x, y), (" ", "")) for x in columns[left : left + width]] for y in lines]
            rows += [Text("and to the right of that:", "dim")] if left else []
            rows += [Text.assemble(*row) for row in strip if any(character != " " for character, _ in row)]
        return Text("\n", no_wrap=True).join(rows)


def draw_tiles(figures: Sequence[Figure], is_hex: bool, style_of: Styler, width: int) -> Text:
    """A part is drawn with the first letter of its label, and has the number of the seat that stands on it."""
    canvas = _Canvas(_HEX_TILE if is_hex else _TILE)
    for figure, following in zip(figures, [*figures[1:], None], strict=True):
        style = style_of(figure)
        if figure.item is None:
            canvas.write(figure.centre, figure.label, "dim")
        elif figure.form == "area":
            for down in (-1, 0, 1):
                canvas.write(figure.centre, " ..... ", "dim", down)
            if following is None or following.form == "area":
                canvas.write(figure.centre, figure.label[:6], style)
        else:
            for end in figure.points[1:] or figure.points:
                canvas.stroke(figure.centre, end, figure.label[:1].lower(), style_of(_bare(figure)), (0, 0.8))
    for figure in figures:
        if figure.seat:
            canvas.write(figure.centre, str(figure.seat), style_of(figure), down=-(figure.form == "area"))
    return canvas.text(width)


def _bare(figure: Figure) -> Figure:
    return Figure(figure.form, figure.points, figure.label, figure.item)


def draw_rims(figures: Sequence[Figure], is_hex: bool, style_of: Styler, width: int) -> Text:
    """An edge or corner that a player has shows that seat's number."""
    lines = max(len(figure.contents) for figure in figures if figure.form == "area")
    scale = _HEX if is_hex else (_SQUARE[0], _SQUARE[1] + bool(lines))
    canvas, room = _Canvas(scale), 2 * int(scale[0]) - 1
    for figure in figures:
        if figure.form == "area":
            for start, end in zip(figure.points, figure.points[1:] + figure.points[:1], strict=True):
                canvas.stroke(start, end, _slant(start, end), "dim", (0.35, 0.65))
    for figure in figures:
        style, mark = style_of(figure), f"{figure.seat or ''}" or figure.marks
        if figure.form == "area":
            canvas.write(figure.centre, figure.label[:room], "dim", down=-bool(lines))
            for down, words in enumerate(figure.contents[: 2 + is_hex]):
                canvas.write(figure.centre, briefly(words)[:room], style, down)
        elif figure.form == "line" and figure.contents:
            canvas.stroke(figure.points[0], figure.points[1], mark[-1:] or "=", style, (0.35, 0.65))
        elif figure.form == "dot":
            mark = f"{figure.seat}:{figure.marks}" if figure.seat and figure.marks else mark
            canvas.write(figure.centre, f"({mark})" if figure.contents else "o", style if figure.contents else "dim")
    return canvas.text(width)


def _slant(start: Point, end: Point) -> str:
    across, down = end[0] - start[0], end[1] - start[1]
    return "|" if not across else "-" if not down else "\\" if across * down > 0 else "/"


def draw_shape(rows: Sequence[str], indent: int) -> Text:
    """Draws a shape on lines of its own. Its first square, by which it is placed, is marked."""
    lines = "".join(f"\n{' ' * indent}{row.replace('.', '  ').replace('X', '[]')}" for row in rows)
    return Text(lines.replace("[]", "<>", 1))
