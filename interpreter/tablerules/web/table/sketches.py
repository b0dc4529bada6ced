"""Draws as SVG a board that has corners and edges, a map, or laid tiles, with what stands on it and what is lit."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from tablerules.play.sketches import Figure, Point, briefly, printed_on
from tablerules.play.table import figure_colour
from tablerules.play.words import Word
from tablerules.web.markup import classes, tag, tint
from tablerules.web.table.clicks import Thing
from tablerules.web.table.lettering import COORDINATES
from tablerules.web.table.pictures import canvas, emblem, outline, placed, standing_place
from tablerules.web.table.pieces import Pieces

_LINE_HEIGHT = 0.36


def draw_sketch(pieces: Pieces, figures: Sequence[Figure], tried: Sequence[Figure]) -> Markup:
    """`tried` is the tile that the player is looking at on its place. Clicks go through it, to that place."""
    ghost = tag("g.ghost", (_unlit(pieces, figure) for figure in tried)) if tried else Markup()
    margin = 0.7 if any(figure.form == "dot" for figure in figures) else 0.1
    return canvas("sketch", figures, [*(_clickable(pieces, figure) for figure in figures), ghost], margin)


def _unlit(pieces: Pieces, figure: Figure) -> Markup:
    colour = tint(figure_colour(pieces.ruleset, figure))
    return tag(f"g.{figure.form}", outline(pieces.ruleset, figure), _printed(pieces, figure), style=colour)


def _clickable(pieces: Pieces, figure: Figure) -> Markup:
    clicks, item = pieces.clicks, figure.item
    lying = [word for words in figure.contents for word in words]
    thing = Thing(item, is_space=bool(item.place or item.points)) if item else Thing(place=figure.label)
    target = clicks.target(thing if item or figure.label else Thing())
    card = next((word for word in lying if word.item), None)
    if card is not None and not target.moves:  # A space stands for the card that lies on it.
        target = clicks.target(Thing(pieces.ruleset.item(card.item), card.zone))
    is_picked = any(one.item == item.number if item else one.value == figure.label for one in pieces.scene.picked)
    shown = pieces.ruleset.item(card.item) if card else item
    look = pieces.look(shown, card.face if card else None) if shown else None
    said = [figure.label if item else "", *("".join(word.text for word in words) for words in figure.contents)]
    name = classes(
        f"g.{figure.form}.seat-{figure.seat}",
        open=item is None,
        held=bool(figure.seat),
        offered=bool(target.moves),
        selected=target.is_selected,
        picked=is_picked and clicks.is_near,
        changed=figure.is_changed,
    )
    return tag(
        name,
        tag("title", pieces.lettering.plain("\n".join(filter(None, [*said, *clicks.hints(target)])))),
        outline(pieces.ruleset, figure),
        _printed(pieces, figure),
        _lamp(figure) if target.moves and figure.form == "part" else None,
        style=tint(figure_colour(pieces.ruleset, figure)),
        data_act=target.act or look,
        tabindex=0 if target.moves else None,
    )


def _lamp(figure: Figure) -> Markup:
    x, y = standing_place(figure)
    return tag("circle.lamp", cx=f"{x:.2f}", cy=f"{y:.2f}", r="0.26")


def _printed(pieces: Pieces, figure: Figure) -> list[Markup]:
    """What is printed on a figure, and what stands on it."""
    if figure.item is None:
        return []
    if figure.form == "area":
        return _on_area(pieces, figure)
    lying = [word for words in figure.contents for word in words if not word.faint]
    x, y = centre = standing_place(figure)
    drawn = [emblem(pieces.ruleset, pieces.lettering, figure)]
    if figure.seat and figure.form != "line":
        drawn.append(placed(pieces.piece(figure.seat, lying), centre, 0.8))
    unpictured = [word.text for word in lying if not (word.seat or pieces.lettering.icons.named(word.store))]
    numbers = [words for _, words in pieces.news(figure.item) if words.isdecimal() and figure.form == "line"]
    drawn.append(_text("mark", centre, figure.marks if unpictured else " ".join(numbers)))
    if figure.form == "dot" and not figure.item.points:  # It is a town on a map.
        drawn.append(_text("name", (x, y - 0.55), figure.label))
    return drawn


def _on_area(pieces: Pieces, figure: Figure) -> list[Markup]:
    """A row of icons and pieces, over lines of words."""
    assert figure.item is not None
    icons, row, lines = pieces.lettering.icons, [], []
    if not printed_on(pieces.ruleset, figure.item):
        lines += [("", words) for _, words in pieces.news(figure.item) if words.isdecimal()]
        row += [pieces.lettering.icon(icon) for icon in [icons.of_item(figure.item)] if icon]
    for words in figure.contents:
        first = next((word for word in words if not word.faint), Word(""))
        icon = icons.of_item(pieces.ruleset.item(first.item)) if first.item else icons.named(first.store)
        if first.seat or (icon and first.role == "mark"):
            row.append(pieces.piece(first.seat, words))
        elif icon is not None:
            row.append(pieces.lettering.icon(icon))
        if first.face is not None:
            lines += [("corner", first.face.corner), ("", first.face.title)]
        elif not first.seat and not (icon and first.role == "mark"):
            lines.append(("", briefly(words)))
    if not (printed_on(pieces.ruleset, figure.item) or COORDINATES.fullmatch(figure.label)):
        lines.append(("name", figure.label))
    lines = [(name, pieces.lettering.plain(words)) for name, words in lines if words]
    x, y = figure.centre
    top = y - (_LINE_HEIGHT * (len(lines) - 1) - (0.62 if row else 0)) / 2 if lines else y + 0.5
    drawn = [placed(one, (x + (n - (len(row) - 1) / 2) * 0.6, top - 0.5), 0.62) for n, one in enumerate(row)]
    return drawn + [_text(name, (x, top + n * _LINE_HEIGHT), words) for n, (name, words) in enumerate(lines)]


def _text(name: str, point: Point, words: str) -> Markup:
    return tag(f"text.{name}", words, x=f"{point[0]:.2f}", y=f"{point[1]:.2f}") if words else Markup()
