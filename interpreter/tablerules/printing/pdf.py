"""Lays a kit out on sheets of paper, and makes the PDF.

Cards lie edge to edge in a grid that is centred on the sheet, so one cut serves two of them. The next page holds their
backs, mirrored from left to right, which lines them up when the printer turns the sheet on its long edge.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from tablerules.language.check.printing import Size
from tablerules.printing.kit import MARK_LENGTH, Board, Deck, Kit, Line, Section, version_of
from tablerules.printing.typesetting import Document

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}

_MARGIN = (10, 7.5)  # At the sides, and at the top and bottom.
_LABEL = 8  # The room above each part of a board, for its name.

# The second line of a PDF is a comment of any four bytes over 127. Ours tell an earlier print from a user's own file.
_TYPSTS_OPENING = b"%PDF-1.7\n%\x80\x80\x80\x80"
OPENING = b"%PDF-1.7\n%\xf4\xe2\xec\xf2"

Page = dict[str, Any]


@dataclass(frozen=True)
class Printed:
    content: bytes
    warnings: list[str]


def make_pdf(kit: Kit, paper: str = "a4", *, backs: bool = True) -> Printed:
    """With `backs`, every sheet takes two pages, so that the whole file can be printed on both sides."""
    document, size = Document(kit), PAPERS[paper]
    sheets = [sheet for deck in kit.decks for sheet in _card_sheets(document, deck, size, backs)]
    sheets += [(page, None) for page in _board_pages(document, kit.boards, size)]
    is_duplex = any(back is not None for _, back in sheets)
    pages: list[Page | None] = []
    for front, back in sheets:
        pages += [front, back] if is_duplex else [front]
    if pages and pages[-1] is None:
        pages.pop()
    opening = [
        *([Section("Stand-in data", tuple(map(Line, kit.stand_in)))] if kit.stand_in else []),
        *([Section("Take out of your copy", tuple(map(Line, kit.discards)))] if kit.discards else []),
        Section("To print", tuple(_contents(kit, is_duplex))),
    ]
    (content,) = document.typeset(
        "paper.typ",
        "pdf",
        paper=size,
        title=kit.title,
        about=kit.about,
        stand_in=bool(kit.stand_in),
        aid=[
            (heading, [(document.signed(text), depth, document.signed(lead)) for text, depth, lead in lines])
            for heading, lines in (*opening, *kit.aid)
        ],
        aid_mark=version_of(kit.aid)[:MARK_LENGTH] if kit.aid else "",
        pages=pages,
        duplex=is_duplex,
    )
    return Printed(content.replace(_TYPSTS_OPENING, OPENING, 1), document.warnings)


def _contents(kit: Kit, is_duplex: bool) -> Iterator[Line]:
    for deck in kit.decks:
        yield Line(f"{deck.name}: {deck.count:,}, each {_measures(deck.size)}")
    for board in kit.boards:
        yield Line(f"Board: {board.name}, {_measures(board.size)}")
    if kit.decks or kit.boards:
        sides = "on both sides, turning on the long edge" if is_duplex else "on one side"
        yield Line(f"Print at actual size (100%), {sides}. Cut along the marks.")
    else:
        yield Line("Only this aid")


def _measures(size: Size) -> str:
    return f"{size[0]:.0f} \N{MULTIPLICATION SIGN} {size[1]:.0f} mm"


def _room(paper: Size) -> Size:
    return paper[0] - 2 * _MARGIN[0], paper[1] - 2 * _MARGIN[1]


def _card_sheets(document: Document, deck: Deck, paper: Size, backs: bool) -> Iterator[tuple[Page, Page | None]]:
    (width, height), room = deck.size, _room(paper)
    columns, rows = max(1, int(room[0] // width)), max(1, int(room[1] // height))
    left, top = (paper[0] - columns * width) / 2, (paper[1] - rows * height) / 2
    faces = [face for card in deck.cards for face in [document.front(deck, card)] * card.count]
    back = document.back(deck) if backs and deck.back is not None else None
    count = math.ceil(len(faces) / (columns * rows))
    for sheet in range(count):
        chunk = faces[sheet * columns * rows : (sheet + 1) * columns * rows]
        placed = [(face, left + n % columns * width, top + n // columns * height) for n, face in enumerate(chunk)]
        cuts = (
            [left + column * width for column in range(min(columns, len(chunk)) + 1)],
            [top + row * height for row in range(math.ceil(len(chunk) / columns) + 1)],
        )
        front = {"caption": f"{deck.name}, sheet {sheet + 1} of {count}", "faces": placed, "cuts": [cuts], "parts": []}
        mirrored = [(back, paper[0] - x - width, y) for _, x, y in placed]
        yield front, None if back is None else {"caption": "", "faces": mirrored, "cuts": [], "parts": []}


def _board_pages(document: Document, boards: tuple[Board, ...], paper: Size) -> list[Page]:
    """A large board is cut into parts that each fit a sheet. Parts share a sheet, one below another, where they can."""
    room = _room(paper)
    pages: list[Page] = []
    used = room[1]
    for board in boards:
        pitch = board.pitch or (None, None)
        columns, rows = _spans(board.size[0], room[0], pitch[0]), _spans(board.size[1], room[1] - _LABEL, pitch[1])
        for (row, (y, height)), (column, (x, width)) in product(enumerate(rows, 1), enumerate(columns, 1)):
            if used + _LABEL + height > room[1]:
                pages.append({"caption": "Boards", "faces": [], "cuts": [], "parts": []})
                used = 0
            left, top = (paper[0] - width) / 2, _MARGIN[1] + used + _LABEL
            where = [f"part {column} of {len(columns)} across"] if len(columns) > 1 else []
            where += [f"part {row} of {len(rows)} down"] if len(rows) > 1 else []
            number = document.board(board, (x, y, width, height))
            pages[-1]["parts"].append({"board": number, "at": (left, top), "where": where})
            pages[-1]["cuts"].append(([left, left + width], [top, top + height]))
            used += _LABEL + height + 3
    return pages


def _spans(length: float, room: float, pitch: float | None) -> list[tuple[float, float]]:
    """The start and the length of each of the fewest parts that fit the room, as nearly equal as they can be."""
    if pitch is None or pitch > room:
        count = math.ceil(length / room)
        return [(n * length / count, length / count) for n in range(count)]
    spaces = round(length / pitch)
    count = math.ceil(spaces / (room // pitch))
    edges = [math.ceil(n * spaces / count) * pitch for n in range(count + 1)]
    return [(edges[n], edges[n + 1] - edges[n]) for n in range(count)]
