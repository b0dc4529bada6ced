"""A print-and-play kit as plain data, and what differs between two versions of one. Lengths are in millimetres."""

from __future__ import annotations

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from tablerules.language.check.printing import Size
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

Point = tuple[float, float]
Outline = Literal["card", "hex", "token"]

MARK_LENGTH = 4
ICON = "\ue000"  # In a text, an icon is the name of its picture between two of these.


def version_of(*printed: object) -> str:
    """A hash of everything that is printed on something. Its first few characters are the mark that it carries."""
    return hashlib.sha256(repr(printed).encode("utf-8", "replace")).hexdigest().upper()


@dataclass(frozen=True)
class Picture:
    name: str  # A hash of the content and its suffix, so that a redrawn picture makes a new version of its card.
    content: bytes = field(repr=False, compare=False)
    position: Position = field(repr=False, compare=False)  # Where the ruleset names it.


class Shape(NamedTuple):
    """A part of a drawing. A `dot` has one point, and `weight` is its diameter or the thickness of a line."""

    form: Literal["area", "line", "dot"]
    points: tuple[Point, ...]
    colour: str = ""
    weight: float = 0


@dataclass(frozen=True)
class Face:
    """One side of a card, or one space of a board. A `drawing` lies within a square of side 1."""

    title: str = ""
    corner: str = ""
    lines: tuple[str, ...] = ()
    colour: str = ""  # As #rrggbb.
    picture: Picture | None = None
    drawing: tuple[Shape, ...] = ()
    emblem: Picture | None = None  # The icon of the component itself.


@dataclass(frozen=True)
class Card:
    name: str
    face: Face
    count: int
    version: str
    position: Position

    @property
    def mark(self) -> str:
        return self.version[:MARK_LENGTH]


@dataclass(frozen=True)
class Deck:
    """Cards, tiles or tokens of one size. They share one back, which therefore tells nothing about the front."""

    name: str
    noun: str
    size: Size
    outline: Outline
    cards: tuple[Card, ...]
    back: Face | None = None
    stand_in: bool = False

    @property
    def count(self) -> int:
        return sum(card.count for card in self.cards)


class Space(NamedTuple):
    """The words on a board's space, and the box that they must fit."""

    face: Face
    centre: Point
    size: Size
    position: Position


@dataclass(frozen=True)
class Board:
    """A board that is larger than a sheet is cut only at multiples of its `pitch`, if it has one."""

    name: str
    size: Size
    shapes: tuple[Shape, ...]
    spaces: tuple[Space, ...]
    pitch: Size | None = None
    stand_in: bool = False

    @cached_property
    def version(self) -> str:
        return version_of(self.name, self.size, self.shapes, [space[:3] for space in self.spaces], self.stand_in)


class Line(NamedTuple):
    """A line of the player aid, which may open with a few words in bold."""

    text: str
    depth: int = 0
    lead: str = ""


class Section(NamedTuple):
    heading: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Kit:
    title: str
    about: tuple[str, ...]
    stand_in: tuple[str, ...]
    decks: tuple[Deck, ...]
    boards: tuple[Board, ...]
    aid: tuple[Section, ...]
    icons: tuple[Picture, ...] = ()  # Those that its texts name.
    discards: tuple[str, ...] = ()  # In a kit of changes: what to take out of the copy that was printed before.
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.decks or self.boards or self.aid)


def changed_since(earlier: Kit, kit: Kit) -> Kit:
    """What someone who has printed `earlier` must print, and throw away, to have `kit`."""
    decks = tuple(deck for deck in _without(kit.decks, earlier.decks) if deck.cards)
    boards, old_boards = ({board.version for board in each.boards} for each in (kit, earlier))
    discards = [
        f"{card.count} \N{MULTIPLICATION SIGN} {card.name}"
        + (f" ({deck.noun}, marked {card.mark})" if deck.back else "")
        for deck in _without(earlier.decks, kit.decks)
        for card in deck.cards
    ]
    discards += [
        f"{board.name} (marked {board.version[:MARK_LENGTH]})"
        for board in earlier.boards
        if board.version not in boards
    ]
    return replace(
        kit,
        decks=decks,
        boards=tuple(board for board in kit.boards if board.version not in old_boards),
        aid=() if kit.aid == earlier.aid else kit.aid,
        discards=tuple(discards),
    )


def _without(decks: tuple[Deck, ...], others: tuple[Deck, ...]) -> list[Deck]:
    """The decks, less one card for each card of the same version among the others."""
    spare: Counter[str] = Counter()
    for deck in others:
        for card in deck.cards:
            spare[card.version] += card.count
    left = []
    for deck in decks:
        cards = []
        for card in deck.cards:
            matched = min(card.count, spare[card.version])
            spare[card.version] -= matched
            if card.count > matched:
                cards.append(replace(card, count=card.count - matched))
        left.append(replace(deck, cards=tuple(cards)))
    return left
