"""Lays out the middle of the table and each seat: areas, rows of pieces, and boards in their shapes."""

from __future__ import annotations

import math

from markupsafe import Markup

from tablerules.engine.bot_names import HUMAN
from tablerules.language.model import Item
from tablerules.play.news import Preview
from tablerules.play.sketches import graph_centres
from tablerules.play.table import ON_TOP, Area, Board, Section
from tablerules.play.words import Phrase, Word
from tablerules.web.markup import Content, classes, joined, tag, tint
from tablerules.web.table.clicks import Thing
from tablerules.web.table.lettering import COORDINATES
from tablerules.web.table.pieces import Pieces, Size, emphasis
from tablerules.web.table.sketches import draw_sketch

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


def _items(words: Phrase) -> list[Word]:
    """The components in a phrase, not counting those in another's state."""
    depth, items = 0, []
    for word in words:
        depth += (word.role == "open") - (word.role == "close")
        if word.item and not depth:
            items.append(word)
    return items


def _is_put_away(words: Phrase) -> bool:
    shows_top = any(word.text == ON_TOP for word in words)
    return len(_items(words)) > _MOST_CARDS or (not shows_top and any(word.role == "unseen" for word in words))


class _Tabletop:
    def __init__(self, pieces: Pieces) -> None:
        self.pieces, self.clicks, self.scene = pieces, pieces.clicks, pieces.scene
        self.tried = self.scene.preview(self.clicks.trying) if self.clicks.trying else Preview()
        self.on_spaces: Size = "chip"  # For the board that is being drawn.
        self.named = {item.own_label: item for item in pieces.ruleset.items}

    @property
    def is_mine(self) -> bool:
        """Whether the section that is being drawn is the viewer's."""
        return bool(self.clicks.seat == self.scene.view["seat"])

    def section(self, section: Section) -> Markup:
        seat = self.clicks.seat = section.seat
        if not (seat or section.rows or section.boards or section.areas):
            return Markup()
        areas = tag(".areas", map(self.area, section.areas)) if section.areas else None
        rows, boards = self.rows(section.rows), [self.board(board) for board in section.boards]
        if not seat:
            return tag("section.middle", areas, boards, rows)
        who, is_to_move = self.scene.seats[seat - 1], self.scene.view["player"] == seat
        if who != HUMAN:
            who = f"{who} bot"
        elif self.is_mine:
            who = "you"
        badge = classes("span.who", picked=any(pick.seat == seat for pick in self.scene.picked))
        header = tag(
            "header",
            self.pieces.clickable(badge, Thing(player=seat), self.pieces.lettering.player(seat)),
            tag("span.faint", f"seat {seat}, {who}"),
            tag("span.to-move", "to move") if is_to_move else None,
        )
        return tag(classes(f"section.seat.seat-{seat}", mine=self.is_mine), header, areas, rows, boards)

    def area(self, area: Area) -> Markup:
        """One that stands for an item, or for an action, is framed as a space and can be clicked."""
        pieces, subject, face = self.pieces, area.subject or Word(""), area.face
        grid = f"--columns:{area.columns}" if area.columns else None
        parts = tag(classes(".parts", columns=bool(grid)), [self.part(part, area) for part in area.parts], style=grid)
        item = pieces.ruleset.item(subject.item) if subject.item else None
        icon = pieces.lettering.icons.of_item(item) if item else pieces.lettering.icons.named(subject.text)
        content = [pieces.head(face, first=pieces.lettering.icon(icon) if face.title else None), parts]
        is_spot = area.subject is not None or bool(face.picks and not area.parts)
        name = classes(".area", spot=is_spot, wide=bool(area.width) and not is_spot, changed=area.is_changed)
        name = classes(name, for_cards=is_spot and area.look == "cards")
        style = ";".join(filter(None, [f"--width:{area.width}" if area.width else "", tint(subject.colour)]))
        thing = Thing(item, is_space=True, value=subject.text, picks=face.picks, actions=face.picks)
        return pieces.clickable(name + emphasis(face), thing, content, pieces.small_print(face), style=style)

    def part(self, part: Area | Board | Phrase, area: Area) -> Markup:
        if isinstance(part, Area):
            return self.area(part)
        if isinstance(part, Board):
            return self.board(part, _SIZES.get(area.look, "chip"))
        return tag(".pieces", self.pieces.phrase(part, _SIZES.get(area.look) or self.size(part)))

    def rows(self, rows: list[tuple[str, Phrase]]) -> Markup:
        """A row with no words heads the indented ones after it."""
        blocks: list[tuple[str, Phrase, list[tuple[str, Phrase]]]] = []
        for title, words in rows:
            if title.startswith(" ") and blocks:
                blocks[-1][2].append((title.strip(), words))
            else:
                blocks.append((title, words, []))
        if not self.clicks.seat:  # In the middle of the table, what lies face down or in long piles comes last.
            blocks.sort(key=lambda block: any(map(_is_put_away, [block[1], *(words for _, words in block[2])])))
        return tag(
            ".zones",
            (
                tag(".group", self.title(title), tag(".zones", (self.zone(*row) for row in inner)))
                if inner
                else self.zone(title, words)
                for title, words, inner in blocks
            ),
        )

    def title(self, title: str) -> Markup:
        """One that is the name of a component stands for it."""
        item, words = self.named.get(title), self.pieces.lettering.line(title)
        return (
            self.pieces.clickable(".title.named", Thing(item, is_space=True), words) if item else tag(".title", words)
        )

    def zone(self, title: str, words: Phrase) -> Markup:
        return tag(".zone", self.title(title), tag(".pieces", self.pieces.phrase(words, self.size(words), title)))

    def size(self, words: Phrase) -> Size:
        items = [self.pieces.ruleset.item(word.item) for word in _items(words)]
        buried = len(items) > 1 and any(word.role == "unseen" for word in words)
        few = len(items) <= (_MOST_OWN_CARDS if self.is_mine else _MOST_CARDS)
        is_large = self.clicks.is_near and few and not buried and not any(item.place for item in items)
        return "card" if is_large else "chip"

    # Boards

    def board(self, board: Board, size: Size = "chip") -> Markup:
        self.on_spaces = size
        spaces = board.kind.items
        places = [space.place for space in spaces if space.place is not None]
        shape = board.kind.shape if len(places) == len(spaces) else "graph"
        if board.figures:
            tried = self.tried.tiles.get((self.clicks.seat, board.kind.name), [])
            drawn = draw_sketch(self.pieces, board.figures, tried)
        elif shape == "row":
            drawn = tag(".track", (self.space(board, space) for space in spaces))
        else:
            drawn = {"grid": self.grid, "hex": self.hexes, "graph": self.graph}[shape](board, places)
        title = tag(".title", board.title) if board.title else None
        return tag(classes(".board", far=not self.clicks.is_near), title, drawn)

    def space(self, board: Board, space: Item, style: str = "") -> Markup:
        """A space that no move is about stands for the one component that lies on it."""
        pieces, face = self.pieces, board.faces.get(space.number)
        tried = self.tried.spaces.get((self.clicks.seat, board.kind.name), {}).get(space.number)
        lying = tried or board.spaces.get(space.number, [])
        content: list[Content] = []
        if face is not None:
            content += [None if COORDINATES.fullmatch(face.title) else pieces.head(face), pieces.small_print(face)]
        else:
            printed = ", ".join(f"{key} {words}" for key, words in pieces.news(space) if words.isdecimal())
            content += [None if COORDINATES.fullmatch(space.label) else tag(".place", space.label)]
            content += [tag(".printed", printed) if printed and self.clicks.is_near else None]
        content += [tag(".pieces", pieces.phrase(words, self.on_spaces)) for words in lying]
        held = [word for words in lying for word in _items(words)]
        thing = Thing(space, is_space=True, actions=face.picks if face else ())
        name = classes(".space", filled=bool(lying), ghost=bool(tried), changed=space.number in board.changed)
        name += emphasis(face) if face else ""
        if len(held) == 1 and not self.clicks.target(thing).moves:
            face = held[0].face
            thing = Thing(pieces.ruleset.item(held[0].item), held[0].zone, actions=face.picks if face else ())
        colour = next((tint(word.colour) for words in lying for word in words if word.colour), None)
        return pieces.clickable(name, thing, content, style=";".join(filter(None, [style, colour])), face=face)

    def grid(self, board: Board, places: list[tuple[int, int]]) -> Markup:
        top, left = (min(numbers) - 1 for numbers in zip(*places, strict=True))
        spaces = (
            self.space(board, space, f"grid-area:{row - top}/{column - left}")
            for space, (row, column) in zip(board.kind.items, places, strict=True)
        )
        name = classes(".squares", roomy=self.on_spaces == "card")
        bottom, right = (max(numbers) for numbers in zip(*places, strict=True))
        return tag(name, spaces, style=f"--columns:{right - left};--rows:{bottom - top}")

    def hexes(self, board: Board, places: list[tuple[int, int]]) -> Markup:
        centres = [(q + r / 2, r * 0.75 * _HEX_HEIGHT) for q, r in places]
        return self.placed(".hexes", board, centres, (1, _HEX_HEIGHT))

    def graph(self, board: Board, places: list[tuple[int, int]]) -> Markup:
        return self.placed(".network", board, graph_centres(board.kind.items, 1.15), (1, 0.7))

    def placed(self, name: str, board: Board, centres: list[tuple[float, float]], size: tuple[float, float]) -> Markup:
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
                self.space(board, space, f"left:{x / width:.2%};top:{y / height:.2%};{extent}")
                for space, (x, y) in zip(board.kind.items, corners.values(), strict=True)
            ),
            style=f"aspect-ratio:{width / height:.4f};--columns:{width:.2f}",
        )
