"""Hands a document to Typst.

The template, the data as JSON and the pictures are put in an empty folder, which is all that Typst can read. So a
ruleset's words stay words, and a picture can't pull in another file.
"""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import Any, Literal

import matplotlib
import typst
from matplotlib.ft2font import FT2Font

from tablerules.printing.kit import ICON, MARK_LENGTH, Board, Card, Deck, Face, Kit, Picture, Point
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.tree import Position

_FONT_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
_LONG_RUN = re.compile(r"[^\s/]{30}(?=\S)|/(?=[^\W\d])")  # A line may break after one of these.
_ICON = re.compile(f"{ICON}([^{ICON}]*){ICON}")
_FIRST_SIGN = 0xF0000
_SHORT_TITLE = 12
_FITTED_AT_ONCE = 40  # Typst keeps every measurement that it makes, so fitting all faces at once takes gigabytes.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

Window = tuple[float, float, float, float]
"""A part of a board: its left, its top, its width and its height."""


class Document:
    """Collects the faces, boards and pictures that a template draws. Each is sent once, however often it is placed."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.faces: list[dict[str, Any]] = []
        self.boards: list[dict[str, Any]] = []
        self.warnings: list[str] = []
        self._subjects: list[tuple[str, Position | None]] = []  # What to call each face, if it overflows.
        self._pictures: dict[str, Picture] = {}
        # In the template, one character from a private area of Unicode stands for each icon.
        self._signs = {icon.name: chr(_FIRST_SIGN + number) for number, icon in enumerate(kit.icons)}
        self._icons = {self._signs[icon.name]: self._file(icon) for icon in kit.icons}
        self._spaces: dict[tuple[str, int], int] = {}  # The numbers of their faces, by board and place.
        self._short_titles: dict[str, bool] = {}  # By deck.

    def front(self, deck: Deck, card: Card) -> int:
        """The number by which the template knows this face."""
        footer = [] if deck.outline == "token" else [deck.noun, card.mark]
        if deck.stand_in:
            footer.insert(1, "stand-in")
        if deck.name not in self._short_titles:
            self._short_titles[deck.name] = all(len(each.face.title) <= _SHORT_TITLE for each in deck.cards)
        more = {"footer": footer, "large_title": self._short_titles[deck.name]}
        return self._add(card.face, deck.outline, deck.size, card.name, card.position, **more)

    def back(self, deck: Deck) -> int:
        assert deck.back is not None
        return self._add(deck.back, deck.outline, deck.size, f"the back of the {deck.name}", None, back=True)

    def board(self, board: Board, window: Window) -> int:
        """The number by which the template knows this part of a board. It has only what reaches into the window."""
        shapes = [shape for shape in board.shapes if _reaches_into(window, shape.points, shape.weight / 2 + 1)]
        spaces = []
        for place, (face, (x, y), (width, height), position) in enumerate(board.spaces):
            if _reaches_into(window, [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)], -1):
                if (board.version, place) not in self._spaces:
                    name = f"{_ICON.sub('', face.title)} on {board.name}"
                    self._spaces[board.version, place] = self._add(face, "space", (width, height), name, position)
                spaces.append((self._spaces[board.version, place], x - width / 2, y - height / 2))
        label = [board.name, *(["stand-in"] if board.stand_in else []), board.version[:MARK_LENGTH]]
        self.boards.append({"size": board.size, "window": window, "shapes": shapes, "spaces": spaces, "label": label})
        return len(self.boards) - 1

    def _add(
        self, face: Face, outline: str, size: tuple[float, float], name: str, at: Position | None, **more: Any
    ) -> int:
        title, *lines = (
            _LONG_RUN.sub("\\g<0>\N{ZERO WIDTH SPACE}", self.signed(words)) for words in (face.title, *face.lines)
        )
        self.faces.append(
            {
                "number": len(self.faces),
                "outline": outline,
                "size": size,
                "title": title,
                "corner": self.signed(face.corner),
                "lines": lines,
                "longest": [_longest_word(title), _longest_word(" ".join(lines))],
                "colour": face.colour,
                "picture": self._file(face.picture),
                "emblem": self._file(face.emblem),
                "drawing": face.drawing,
                "footer": [],
                "back": False,
                "fit": None,
            }
            | more
        )
        self._subjects.append((name, at))
        return len(self.faces) - 1

    def signed(self, words: str) -> str:
        return _ICON.sub(lambda found: self._signs.get(found[1], found[1]), words)

    def _file(self, picture: Picture | None) -> str | None:
        if picture is None:
            return None
        self._pictures[picture.name] = picture
        return picture.name

    def typeset(self, template: str, form: Literal["pdf", "png"], **data: Any) -> list[bytes]:
        """One PDF, or a PNG for each page. Afterwards, `warnings` names each face whose words were cut off."""
        with tempfile.TemporaryDirectory(prefix="tablerules-") as name:
            folder = Path(name)
            for file in (template, "faces.typ", "fitting.typ"):
                (folder / file).write_bytes((resources.files(__package__) / file).read_bytes())
            for picture in self._pictures.values():
                (folder / picture.name).write_bytes(picture.content)
            fonts = self._fonts(folder, set(json.dumps([self.faces, self.boards, data], ensure_ascii=False)))

            def compiler(template: str, **data: Any) -> typst.Compiler:
                text = json.dumps({"icons": self._icons, **data}, ensure_ascii=False)
                (folder / "data.json").write_text(_UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text), "utf-8")
                return typst.Compiler(folder / template, folder, fonts)

            try:
                for start in range(0, len(self.faces), _FITTED_AT_ONCE):
                    fitting = compiler("fitting.typ", faces=self.faces[start : start + _FITTED_AT_ONCE])
                    fitting.compile(format="svg")  # Only compiling lets Typst forget its older measurements.
                    for number, fit in json.loads(fitting.query("<fit>", field="value")):
                        self._note_fit(number, fit)
                whole = compiler(template, faces=self.faces, boards=self.boards, **data)
                made = whole.compile(format=form, ppi=72, pdf_standards="1.7", pdf_tags=False)
            except typst.TypstError:
                self._refuse_damaged_pictures(folder)
                raise
        return made if isinstance(made, list) else [made or b""]

    def _note_fit(self, number: int, fit: dict[str, Any]) -> None:
        self.faces[number]["fit"] = fit
        if fit["overflows"]:
            subject, position = self._subjects[number]
            place = f"{position}: " if position else ""
            self.warnings.append(
                f"{place}the words on {subject} do not fit, even in the smallest type; "
                "shorten them, or give it a larger size"
            )

    def _refuse_damaged_pictures(self, folder: Path) -> None:
        faults = []
        for picture in self._pictures.values():
            try:
                (folder / "picture.typ").write_text(f'#image("{picture.name}", width: 1mm)', "ascii")
                typst.Compiler(folder / "picture.typ", folder, ignore_system_fonts=True).compile()
            except typst.TypstError as error:
                message = f"this picture can't be printed: {error.message.partition(' (')[0]}"
                help = "save it again from a drawing program, with any pictures that it links to embedded in it"
                faults.append(Diagnostic(picture.position, "error", "unreadable-file", message, help))
        if faults:
            raise RulesetError(faults) from None

    def _fonts(self, folder: Path, characters: set[str]) -> typst.Fonts:
        """The same fonts serve on every computer. Its own are searched only for characters that those lack."""
        for font in _FONTS:
            shutil.copy(_FONT_FOLDER / font, folder)
        covered = FT2Font(str(_FONT_FOLDER / _FONTS[0])).get_charmap()
        lacking = sorted(each for each in characters if ord(each) not in covered and each.isprintable())
        if lacking:
            self.warnings.append(
                f"the built-in font lacks {' '.join(lacking[:12])}{' and others' if len(lacking) > 12 else ''}, "
                "so this computer's fonts were used; look at the pages before you print them"
            )
        return typst.Fonts(include_system_fonts=bool(lacking), font_paths=[folder])


def _reaches_into(window: Window, points: Sequence[Point], margin: float) -> bool:
    left, top, width, height = window
    xs, ys = [x for x, _ in points], [y for _, y in points]
    is_across = max(xs) + margin > left and min(xs) - margin < left + width
    return is_across and max(ys) + margin > top and min(ys) - margin < top + height


def _longest_word(text: str) -> str:
    return max(re.split(r"[\s\N{ZERO WIDTH SPACE}-]", text), key=len)
