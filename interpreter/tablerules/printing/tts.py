"""Exports a kit as a saved object for Tabletop Simulator, by the save format that Berserk Games publishes.

Each deck's different faces are set in sheets of at most 10 by 7. A card's `CardID` is 100 times the key of its sheet,
plus its place on the sheet from 0. A board is one tile, and the tokens of each sort are tiles in a bag. Tabletop
Simulator keeps a picture for as long as its address stays the same, so each file is named by its content.
"""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tablerules.language.check.printing import Size
from tablerules.printing.kit import Board, Deck, Kit
from tablerules.printing.typesetting import Document

COLUMNS, ROWS = 10, 7
OPENING = b'{\n "GameMode": "tablerules"'

_MOST_PIXELS = 4096  # Across or down one image.
_PIXELS_A_MILLIMETRE = 8
_CARD_HEIGHT = 3.06  # In the table's units, of a card at scale 1. It is taken to be a poker card of 88 mm.
_UNITS_A_MILLIMETRE = _CARD_HEIGHT / 88
_ROW_WIDTH = 50
_CARD_TYPES = {"card": 0, "hex": 3}

State = dict[str, Any]


@dataclass(frozen=True)
class Exported:
    saved_object: bytes
    images: dict[str, bytes]  # By file name.
    warnings: list[str]


@dataclass(frozen=True)
class _Image:
    """Stands for an image's address until the image has been drawn."""

    number: int


def export_kit(kit: Kit, address_of: Callable[[str], str]) -> Exported:
    """`address_of` gives the address at which Tabletop Simulator will find an image, from its file's name."""
    table = _Table(kit)
    for deck in kit.decks:
        if deck.outline == "token":
            table.add_tokens(deck)
        else:
            table.add_deck(deck)
    for board in kit.boards:
        table.add_board(board)
    notes = [*kit.about, *(f"Stand-in data: {note}" for note in kit.stand_in)]
    table.lay(_state("Notecard", kit.title, Description=_as_text("\n".join(notes))), (200, 120))
    pictures = table.document.typeset("sheets.typ", "png", sheets=table.sheets) if table.sheets else []
    names = [f"{hashlib.sha256(content).hexdigest()[:16]}.png" for content in pictures]
    saved = {"GameMode": "tablerules", "SaveName": kit.title, "ObjectStates": table.objects}
    text = json.dumps(saved, indent=1, default=lambda image: address_of(names[image.number]))
    return Exported(text.encode("ascii") + b"\n", dict(zip(names, pictures, strict=True)), table.document.warnings)


def _as_text(words: str) -> str:
    """Tabletop Simulator reads square brackets in a name as formatting, and has no way to escape them."""
    return words.replace("[", "(").replace("]", ")")


def _state(name: str, nickname: str, scale: float = 1, *, face_down: bool = False, **more: Any) -> State:
    transform: State = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180 if face_down else 0}
    transform |= {"scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)}
    white = {"r": 1, "g": 1, "b": 1}
    return {"Name": name, "Nickname": _as_text(nickname), "Transform": transform, "ColorDiffuse": white, **more}


class _Table:
    def __init__(self, kit: Kit) -> None:
        self.document = Document(kit)
        self.sheets: list[dict[str, Any]] = []
        self.objects: list[State] = []
        self._keys = 0
        self._x = self._z = self._depth = 0.0

    def lay(self, state: State, size: Size) -> None:
        """Puts an object beside the last one, or at the start of a new row."""
        width, depth = (length * _UNITS_A_MILLIMETRE + 1 for length in size)
        if self._x and self._x + width > _ROW_WIDTH:
            self._x, self._z, self._depth = 0, self._z - self._depth, 0
        state["Transform"] |= {
            "posX": round(self._x + (width - _ROW_WIDTH) / 2, 2),
            "posZ": round(self._z - depth / 2, 2),
        }
        self._x, self._depth = self._x + width, max(self._depth, depth)
        self.objects.append(state)

    def _image(self, size: Size, faces: list[int], grid: tuple[int, int] = (1, 1), board: int | None = None) -> _Image:
        """Every face of a sheet gets the same whole number of pixels, since that is how the program divides it."""
        (width, height), (columns, rows) = size, grid
        density = min(_PIXELS_A_MILLIMETRE, _MOST_PIXELS / (columns * width), _MOST_PIXELS / (rows * height))
        self.sheets.append(
            {
                "pixels": (columns * max(1, int(width * density)), rows * max(1, int(height * density))),
                "size": (columns * width, rows * height),
                "faces": [(face, n % columns * width, n // columns * height) for n, face in enumerate(faces)],
                "board": board,
            }
        )
        return _Image(len(self.sheets) - 1)

    def add_deck(self, deck: Deck) -> None:
        back, scale = self._image(deck.size, [self.document.back(deck)]), deck.size[1] / 88
        sheets: dict[str, State] = {}
        cards: list[State] = []
        for start in range(0, len(deck.cards), COLUMNS * ROWS):
            chunk = deck.cards[start : start + COLUMNS * ROWS]
            columns = max(2, min(COLUMNS, len(chunk)))
            rows = max(2, math.ceil(len(chunk) / columns))
            self._keys += 1
            sheet = sheets[str(self._keys)] = {
                "FaceURL": self._image(deck.size, [self.document.front(deck, card) for card in chunk], (columns, rows)),
                "BackURL": back,
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
                "Type": _CARD_TYPES[deck.outline],
            }
            for place, card in enumerate(chunk):
                more: State = {"CardID": 100 * self._keys + place, "CustomDeck": {str(self._keys): sheet}}
                cards += [_state("Card", card.name, scale, HideWhenFaceDown=True, **more)] * card.count
        if len(cards) == 1:
            self.lay(cards[0], deck.size)
        else:
            more = {"DeckIDs": [card["CardID"] for card in cards], "CustomDeck": sheets, "ContainedObjects": cards}
            self.lay(_state("DeckCustom", deck.name, scale, face_down=True, **more), deck.size)

    def add_tokens(self, deck: Deck) -> None:
        for card in deck.cards:
            tile = _tile(card.name, self._image(deck.size, [self.document.front(deck, card)]), deck.size)
            if card.count == 1:
                self.lay(tile, deck.size)
            else:
                self.lay(_state("Bag", card.name, ContainedObjects=[tile] * card.count), (70, 70))

    def add_board(self, board: Board) -> None:
        name = f"{board.name} (stand-in)" if board.stand_in else board.name
        self.lay(
            _tile(name, self._image(board.size, [], board=self.document.board(board, (0, 0, *board.size))), board.size),
            board.size,
        )


def _tile(name: str, image: _Image, size: Size) -> State:
    """A tile at scale 1 is two units deep, and stretches to its picture's width."""
    shape = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    picture = {"ImageURL": image, "ImageSecondaryURL": "", "WidthScale": 0, "CustomTile": shape}
    return _state("Custom_Tile", name, size[1] * _UNITS_A_MILLIMETRE / 2, CustomImage=picture)
