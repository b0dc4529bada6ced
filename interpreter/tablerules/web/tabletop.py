"""Lays out the sections of a tableau: rows of pieces, and boards in their shapes."""

from __future__ import annotations

import math

from markupsafe import Markup

from tablerules.engine.bot_names import HUMAN
from tablerules.language.model import Item
from tablerules.play.sketches import graph_centres
from tablerules.play.table import ON_TOP, Area, Board, Phrase, Section
from tablerules.web.markup import joined, tag, tint
from tablerules.web.pieces import Pieces, Size, emphasis, head, pawn, small_print
from tablerules.web.sketches import draw_sketch

_MOST_CARDS = 8  # A longer row is drawn small, but for a player's own.
_MOST_OWN_CARDS = 20
_SIZES: dict[str, Size] = {"cards": "card", "pile": "card", "small": "chip", "count": "chip"}
_HEX_HEIGHT = 2 / math.sqrt(3)  # For a width of 1.


def draw_tabletop(pieces: Pieces) -> tuple[Markup, Markup]:
    """The middle of the table, and the seats with the viewer's first."""
    scene = pieces.scene
    table, *seats = scene.layout.sections
    first = (scene.view["seat"] or 1) - 1
    top = _Tabletop(pieces)
    return top.section(table), joined(top.section(seat) for seat in seats[first:] + seats[:first])


def _items(words: Phrase) -> list[int]:
    """Not counting those in another's state."""
    depth, items = 0, []
    for word in words:
        depth += (word.role == "open") - (word.role == "close")
        items += [word.item] if word.item and not depth else []
    return items


def _is_put_away(words: Phrase) -> bool:
    shows_top = any(word.text == ON_TOP for word in words)
    return len(_items(words)) > _MOST_CARDS or (not shows_top and any(word.role == "unseen" for word in words))


class _Tabletop:
    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.view = pieces.scene.view
        self.on_spaces: Size = "chip"  # For the board that is being drawn.
        self.named = {item.own_label: item for item in pieces.ruleset.items}

    def section(self, section: Section) -> Markup:
        if not (section.seat or section.rows or section.boards or section.areas):
            return Markup()
        is_mine = section.seat == self.view["seat"]
        near = self.pieces.live = is_mine or not section.seat
        areas = tag(".areas", (self.area(area, near, is_mine) for area in section.areas)) if section.areas else None
        rows, boards = self.rows(section.rows, near, is_mine), [self.board(board, near) for board in section.boards]
        if not section.seat:
            return tag("section.middle", areas, boards, rows)
        who, clicks = self.pieces.scene.seats[section.seat - 1], self.pieces.clicks
        picked = any(one.value == f"Seat {section.seat}" for one in self.pieces.scene.picked)
        heading = tag(
            "header",
            self.pieces.answering(f"span.who.{'picked' * picked}", clicks.on_seat(section.seat), pawn(section.seat)),
            tag("span.faint", "you" if is_mine and who == HUMAN else who if who == HUMAN else f"{who} bot"),
            tag("span.to-move", "to move") if self.view["player"] == section.seat else None,
        )
        return tag(f"section.seat.seat-{section.seat}.{'mine' if is_mine else ''}", heading, areas, rows, boards)

    def area(self, area: Area, near: bool, is_mine: bool) -> Markup:
        """One that stands for an item, or for an action, is framed as a space and can be clicked."""
        pieces, subject = self.pieces, area.subject
        parts = [self.part(part, area, near, is_mine) for part in area.parts]
        grid = f"--columns:{area.columns}" if area.columns else None
        content = [head(area.face), tag(f".parts.{'columns' * bool(grid)}", parts, style=grid), small_print(area.face)]
        is_space = subject is not None or (area.picks and not area.parts)
        name = f".area.{'spot' if is_space else 'wide' * bool(area.width)}{emphasis(area.face)}"
        width = f"--width:{area.width}" if area.width else ""
        if subject is not None and subject.item:
            if near and (offers := pieces.clicks.on_value(area.picks, "")):
                return pieces.answering(name, offers, content, style=tint(subject.colour))
            return pieces.clickable(name, pieces.ruleset.item(subject.item), content, live=near)
        offers = pieces.clicks.on_value(area.picks if near else (), subject.text if subject else "")
        style = ";".join(filter(None, [width, subject and tint(subject.colour)]))
        return pieces.answering(name, offers, content, style=style or None)

    def part(self, part: Area | Board | Phrase, area: Area, near: bool, is_mine: bool) -> Markup:
        if isinstance(part, Area):
            return self.area(part, near, is_mine)
        if isinstance(part, Board):
            return self.board(part, near, _SIZES.get(area.look, "chip"))
        size = _SIZES.get(area.look) or self.size(part, near, is_mine)
        return tag(".pieces", self.pieces.phrase(part, size))

    def rows(self, rows: list[tuple[str, Phrase]], near: bool, is_mine: bool) -> Markup:
        """A row with no words heads the indented ones after it."""
        blocks: list[tuple[str, Phrase, list[tuple[str, Phrase]]]] = []
        for title, words in rows:
            if title.startswith(" ") and blocks:
                blocks[-1][2].append((title.strip(), words))
            else:
                blocks.append((title, words, []))
        if near and not is_mine:  # In the middle of the table, what lies face down or in long piles comes last.
            blocks.sort(key=lambda block: any(map(_is_put_away, [block[1], *(words for _, words in block[2])])))
        return tag(
            ".zones",
            (
                tag(".group", tag(".title", title), tag(".zones", (self.zone(*row, near, is_mine) for row in inner)))
                if inner
                else self.zone(title, words, near, is_mine)
                for title, words, inner in blocks
            ),
        )

    def zone(self, title: str, words: Phrase, near: bool, is_mine: bool) -> Markup:
        item = self.named.get(title)
        name = self.pieces.clickable(".title.named", item, joined(title), live=near) if item else tag(".title", title)
        return tag(".zone", name, tag(".pieces", self.pieces.phrase(words, self.size(words, near, is_mine), title)))

    def size(self, words: Phrase, near: bool, is_mine: bool) -> Size:
        items = [self.pieces.ruleset.item(number) for number in _items(words)]
        buried = len(items) > 1 and any(word.role == "unseen" for word in words)
        few = len(items) <= (_MOST_OWN_CARDS if is_mine else _MOST_CARDS)
        return "card" if near and few and not buried and not any(item.place for item in items) else "chip"

    # Boards

    def board(self, board: Board, near: bool, size: Size = "chip") -> Markup:
        self.on_spaces = size
        spaces = board.kind.items
        places = [space.place for space in spaces if space.place is not None]
        shape = board.kind.shape if len(places) == len(spaces) else "graph"
        if board.figures:
            drawn = draw_sketch(self.pieces, board.figures, near)
        elif shape == "row":
            drawn = tag(".track", (self.space(board, space, near) for space in spaces))
        else:
            drawn = {"grid": self.grid, "hex": self.hexes, "graph": self.graph}[shape](board, places, near)
        return tag(f".board.{'' if near else 'far'}", tag(".title", board.title) if board.title else None, drawn)

    def space(self, board: Board, space: Item, near: bool, style: str = "") -> Markup:
        """Options are about the deciding player's own board, so the same space on another's is not lit."""
        lying = board.spaces.get(space.number, [])
        is_unnamed = space.place is not None and space.label == "r{}c{}".format(*space.place)
        name = tag(f".place.{'unnamed' if is_unnamed else ''}", space.label)
        printed = ", ".join(f"{key} {words}" for key, words in self.pieces.news(space) if words.isdecimal())
        content = [name, tag(".printed", printed) if printed and near else None]
        if face := board.faces.get(space.number):
            content = [head(face), *small_print(face)]
        content += [tag(".pieces", self.pieces.phrase(words, self.on_spaces)) for words in lying]
        held = [number for words in lying for number in _items(words)]
        stands_for_it = len(held) == 1 and not (near and self.pieces.clicks.on_item(space))
        about = self.pieces.ruleset.item(held[0]) if stands_for_it else space
        classes = f".space.{'filled' if lying else ''}{emphasis(face) if face else ''}"
        return self.pieces.clickable(classes, about, *content, style=style, live=near)

    def grid(self, board: Board, places: list[tuple[int, int]], near: bool) -> Markup:
        top, left = (min(numbers) - 1 for numbers in zip(*places, strict=True))
        spaces = (
            self.space(board, space, near, f"grid-area:{row - top}/{column - left}")
            for space, (row, column) in zip(board.kind.items, places, strict=True)
        )
        return tag(".squares", spaces, style=f"--columns:{max(column for _, column in places) - left}")

    def hexes(self, board: Board, places: list[tuple[int, int]], near: bool) -> Markup:
        centres = [(q + r / 2, r * 0.75 * _HEX_HEIGHT) for q, r in places]
        return self.placed(".hexes", board, centres, (1, _HEX_HEIGHT), near)

    def graph(self, board: Board, places: list[tuple[int, int]], near: bool) -> Markup:
        return self.placed(".network", board, graph_centres(board.kind.items, 1.15), (1, 0.7), near)

    def placed(
        self, name: str, board: Board, centres: list[tuple[float, float]], size: tuple[float, float], near: bool
    ) -> Markup:
        """Spaces of one size, by their centres, in a box that scales with the page."""
        xs, ys = zip(*centres, strict=True)
        width, height = max(xs) - min(xs) + size[0], max(ys) - min(ys) + size[1]
        corners = {
            space.number: (x - min(xs), y - min(ys)) for space, (x, y) in zip(board.kind.items, centres, strict=True)
        }
        links = [
            tag("line", x1=f"{x:.3f}", y1=f"{y:.3f}", x2=f"{corners[other][0]:.3f}", y2=f"{corners[other][1]:.3f}")
            for space, (x, y) in zip(board.kind.items, corners.values(), strict=True)
            for other in space.neighbours
            if board.kind.shape == "graph" and other > space.number
        ]
        extent = f"width:{size[0] / width:.2%};height:{size[1] / height:.2%}"
        return tag(
            name,
            tag("svg", links, viewBox=f"{-size[0] / 2} {-size[1] / 2} {width:.3f} {height:.3f}") if links else None,
            (
                self.space(board, space, near, f"left:{x / width:.2%};top:{y / height:.2%};{extent}")
                for space, (x, y) in zip(board.kind.items, corners.values(), strict=True)
            ),
            style=f"aspect-ratio:{width / height:.4f};--columns:{width:.2f}",
        )
