"""Draws as SVG a board with corners and edges, a map, laid tiles, and the picture on a tile or a shaped piece."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from tablerules.language.model import Item, Ruleset
from tablerules.play.sketches import Figure, Point, briefly, printed_on, tile_figures
from tablerules.play.table import drawing_in, figure_colour
from tablerules.web.markup import tag, tint

if TYPE_CHECKING:
    from tablerules.web.pieces import Pieces

_MARGIN = 0.7
_LINE_HEIGHT = 0.32


def draw_sketch(pieces: Pieces, figures: Sequence[Figure], live: bool) -> Markup:
    return _svg("sketch", figures, (_clickable(pieces, figure, live) for figure in figures), _MARGIN)


def picture(ruleset: Ruleset, item: Item) -> Markup | None:
    """Of a component that has a drawn shape, or that is a tile with something printed towards its sides."""
    if rows := next(filter(None, (drawing_in(ruleset, words) for words in item.shown.values())), None):
        return draw_shape(rows)
    if not printed_on(ruleset, item):
        return None
    figures = tile_figures(ruleset, item, 0, {}, lambda _: [])
    groups = (tag(f"g.{one.form}", _body(one), style=tint(figure_colour(ruleset, one))) for one in figures)
    return _svg("sketch.picture", figures, groups, 0.05)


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


def _svg(name: str, figures: Sequence[Figure], content: Iterable[Markup], margin: float) -> Markup:
    xs, ys = zip(*(point for figure in figures for point in figure.points), strict=True)
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    box = f"{min(xs) - margin:.2f} {min(ys) - margin:.2f} {width:.2f} {height:.2f}"
    return tag(f"svg.{name}", content, viewBox=box, style=f"--columns:{width / 2:.2f}")


def _clickable(pieces: Pieces, figure: Figure, live: bool) -> Markup:
    """An open place is on offer if an option's key names it."""
    options, item, clicks = pieces.scene.options, figure.item, pieces.clicks
    if item is None:
        offers = [n for n, (option, _) in enumerate(options) if option.key.rpartition(" ")[2] == figure.label]
    else:
        offers = clicks.on_item(item)
    offers = offers if live else []
    lying = ["".join(word.text for word in words) for words in figure.contents]
    look = f"look {clicks.face(item.number)}" if item else None
    states = ["open" * (item is None), "offered" * bool(offers), f"held.seat-{figure.seat}" * bool(figure.seat)]
    picks = pieces.scene.picked if live else []
    states.append("picked" * any(one.item == item.number if item else one.value == figure.label for one in picks))
    return tag(
        ".".join([f"g.{figure.form}", *states]),
        tag("title", "\n".join([figure.label, *lying, *clicks.hints(offers)])),
        _body(figure),
        _words(pieces, figure),
        style=tint(figure_colour(pieces.ruleset, figure)),
        data_act=clicks.choice(offers[0]) if len(offers) == 1 else look,
    )


def _body(figure: Figure) -> list[Markup]:
    start, *rest = map(_coordinates, figure.points)
    x, y = (f"{number:.2f}" for number in figure.centre)
    if figure.form == "area":
        return [tag("polygon", points=" ".join([start, *rest]))]
    strokes = " ".join(f"M{start} L{end}" for end in rest)
    paths = [tag("path.rim", d=strokes), tag("path", d=strokes)] if rest else []
    dot = tag(f"circle.{'midway' * (len(rest) == 2)}", cx=x, cy=y, r="0.25")
    return paths if figure.form == "line" else [*paths, dot]


def _words(pieces: Pieces, figure: Figure) -> list[Markup]:
    (x, y), item, lying = figure.centre, figure.item, [briefly(words) for words in figure.contents]
    printed = [words for _, words in pieces.news(item) if words.isdecimal()] if item else []
    if figure.form != "area":
        is_town = figure.form == "dot" and item is not None and not item.points
        marks = figure.marks or " ".join(printed if figure.form == "line" else ())
        return [_text("mark", (x, y), marks), *([_text("name", (x, y - 0.45), figure.label)] if is_town else [])]
    is_pictured = item is not None and bool(printed_on(pieces.ruleset, item))
    lines = lying if is_pictured else [figure.label, *printed, *lying]
    top = y - _LINE_HEIGHT * (len(lines) - 1) / 2
    return [_text("name" * (line == figure.label), (x, top + n * _LINE_HEIGHT), line) for n, line in enumerate(lines)]


def _text(name: str, point: Point, words: str) -> Markup:
    return tag(f"text.{name}", words, x=f"{point[0]:.2f}", y=f"{point[1]:.2f}") if words else Markup()


def _coordinates(point: Point) -> str:
    return f"{point[0]:.2f},{point[1]:.2f}"
