"""Draws the figures of play/sketches.py as SVG, and with them the picture on a tile or on a shaped piece."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from tablerules.language.model import Item, Ruleset
from tablerules.play.sketches import Figure, Point, is_region, printed_on, region_path, tile_figures
from tablerules.play.table import drawing_in, figure_colour
from tablerules.web.markup import Content, tag, tint
from tablerules.web.table.lettering import Lettering


def picture(ruleset: Ruleset, lettering: Lettering, item: Item) -> Markup | None:
    """Of a component that has a drawn shape, or that is a tile with something printed towards its sides."""
    if rows := next(filter(None, (drawing_in(ruleset, words) for words in item.shown.values())), None):
        return draw_shape(rows)
    if not printed_on(ruleset, item):
        return None
    figures = tile_figures(ruleset, item, 0, {}, lambda _: [])
    groups = (
        tag(
            f"g.{figure.form}",
            outline(ruleset, figure),
            emblem(ruleset, lettering, figure),
            style=tint(figure_colour(ruleset, figure)),
        )
        for figure in figures
    )
    return canvas("sketch.picture", figures, groups, 0.02)


def draw_shape(rows: Sequence[str]) -> Markup:
    """Its first square, by which it is placed, is marked."""
    squares = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "X"]
    return tag(
        "svg.shape",
        (tag("rect", x=x, y=y, width=1, height=1) for x, y in squares),
        tag("circle", cx=f"{squares[0][0] + 0.5}", cy="0.5", r="0.2"),
        viewBox=f"0 0 {len(rows[0])} {len(rows)}",
        style=f"--columns:{len(rows[0])}",
    )


def canvas(name: str, figures: Sequence[Figure], content: Iterable[Markup], margin: float) -> Markup:
    xs, ys = zip(*(point for figure in figures for point in figure.points), strict=True)
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    box = f"{min(xs) - margin:.2f} {min(ys) - margin:.2f} {width:.2f} {height:.2f}"
    return tag(f"svg.{name}", content, viewBox=box, style=f"--columns:{width / 2:.2f}")


def outline(ruleset: Ruleset, figure: Figure) -> list[Markup]:
    """A path is drawn twice: wide, to be lit and clicked, and then as it looks."""
    start, *rest = map(_coordinates, figure.points)
    if figure.form == "area":
        return [tag("polygon", points=" ".join([start, *rest]))]
    if figure.form == "dot":
        return [tag("circle", cx=f"{figure.centre[0]:.2f}", cy=f"{figure.centre[1]:.2f}", r="0.25")]
    strokes = " ".join(f"M{start} L{end}" for end in rest)
    if figure.form == "part":
        if figure.item and is_region(ruleset, figure.item) and (region := region_path(figure)):
            return [tag("path.region", d=region)]
        middle = Figure("area", figure.tile, "").centre
        if len(rest) == 2:
            strokes = f"M{rest[0]} Q{_coordinates(middle)} {rest[1]}"
        elif len(rest) == 1:  # It stops short of the middle, where others may end too.
            strokes = f"M{_coordinates(between(middle, figure.points[1], 0.22))} L{rest[0]}"
        elif not rest:
            return [tag("circle", cx=f"{middle[0]:.2f}", cy=f"{middle[1]:.2f}", r="0.3")]
    return [tag("path.rim", d=strokes), tag("path.way", d=strokes)]


def standing_place(figure: Figure) -> Point:
    """Where a pawn stands on it. Two roads that cross have theirs apart."""
    if figure.form != "part" or len(figure.points) == 1:
        return figure.centre
    if len(figure.points) == 2:
        return between(figure.points[0], figure.points[1], 0.3)
    is_through_the_middle = figure.points[0] == Figure("area", figure.tile, "").centre
    return between(figure.points[0], figure.points[1], 0.5 if is_through_the_middle else 0)


def emblem(ruleset: Ruleset, lettering: Lettering, figure: Figure) -> Markup:
    """The icon of a part of a tile, unless something stands there."""
    icon = lettering.icons.of_item(figure.item) if figure.item and figure.form == "part" else None
    return placed(lettering.icon(icon), standing_place(figure), 0.55) if icon and not figure.contents else Markup()


def placed(html: Content, centre: Point, size: float) -> Markup:
    """An icon or a piece, drawn in HTML like those on the rest of the table, and scaled into the picture."""
    x, y = centre[0] - size / 2, centre[1] - size / 2
    return tag(
        "foreignObject", html, width=24, height=24, transform=f"translate({x:.2f} {y:.2f}) scale({size / 24:.4f})"
    )


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _coordinates(point: Point) -> str:
    return f"{point[0]:.2f},{point[1]:.2f}"
