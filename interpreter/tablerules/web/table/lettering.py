"""Sets the table's texts for players to read: names for seats, directions for coordinates, and icons for resources.

The engine's texts say "Seat 2" and "r-2c0", which are also what a person types in the terminal or in a scenario. On the
table, the first becomes that player's name in their colour, and the second "2 up from the start".
"""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from tablerules.play.icons import Icon, Icons
from tablerules.source.pictures import icon_svg
from tablerules.web.markup import Content, joined, tag, tint
from tablerules.web.screen import Scene

COORDINATES = re.compile(r"\br(-?\d+)c(-?\d+)\b")
_SEATS = re.compile(r"\b([Ss]eat \d+\b|[Ss]eats \d+(?:, \d+)* and \d+\b)")
_LEADING = re.compile(r"(\b(\d+|X) |\()$")  # The number or the bracket just before an icon.
_NUMBER = re.compile(r"(\d+)")


def stock_icon(name: str) -> Icon:
    """One of the table's own, for a piece to which the ruleset gives none."""
    return Icon("", "", svg=icon_svg(name))


class Lettering:
    def __init__(self, scene: Scene, picture_address: Callable[[Path], str | None]) -> None:
        self.names = scene.names
        self.icons = Icons(scene.ruleset, scene.program.path.parent)
        self.picture_address = picture_address
        self._squares = {item.label for item in scene.ruleset.items if item.place}

    def plain(self, text: str) -> str:
        """For a tooltip, which can hold no markup."""
        return "".join(words for words, _ in self._with_names(text))

    def line(self, text: str) -> Markup:
        """Each player whom it names is in their own colour."""
        return joined(tag(f"b.seat-{seat}", words) if seat else words for words, seat in self._with_names(text))

    def illustrated(self, text: str) -> Markup:
        """As `line`, with icons. An icon stays on one line with the number before it, or with the word after it."""
        drawn: list[Content] = []
        pieces = self.icons.in_text(text)
        words = ""  # What has been read since the last icon.
        for index, piece in enumerate(pieces):
            if isinstance(piece, str):
                words += piece
                continue
            following = pieces[index + 1] if not piece.words else ""
            count = _LEADING.search(words)
            drawn.append(self._breakable(words[: count.start()] if count else words))
            drawn.append(tag("span.together", count[0] if count else "", self.icon(piece), str(following)))
            words = ""
            if following:
                pieces[index + 1] = ""
        return joined([drawn, self._breakable(words)])

    def _breakable(self, text: str) -> Markup:
        return self.line(text.replace("/", "/\N{ZERO WIDTH SPACE}"))

    def icon(self, icon: Icon | None, name: str = "span.icon") -> Markup:
        if icon is None:
            return Markup()
        drawing: Content = Markup(icon.svg)  # It comes from the icon set, and holds nothing of the ruleset's.
        if icon.picture is not None:
            address = self.picture_address(icon.picture)
            drawing = Markup('<img alt="" src="{}">').format(address) if address else icon.words
        words = icon.words or None
        return tag(name, drawing, style=tint(icon.colour), role="img" if words else None, aria_label=words, title=words)

    def player(self, seat: int, text: str = "") -> Markup:
        """A name on a badge of its seat's colour."""
        return tag(f"span.player.seat-{seat}", self.plain(text or f"Seat {seat}"))

    def _with_names(self, text: str) -> list[tuple[str, int]]:
        """The text in stretches, each with the seat that it names, or 0."""
        stretches = []
        for index, part in enumerate(_SEATS.split(COORDINATES.sub(self._place, text))):
            seats = [int(number) for number in _NUMBER.findall(part)] if index % 2 else []
            if seats and all(seat in self.names for seat in seats):
                for piece in _NUMBER.split(part)[1:]:
                    stretches.append((self.names[int(piece)], int(piece)) if piece.isdecimal() else (piece, 0))
            else:
                stretches.append((part, 0))
        return stretches

    def _place(self, found: re.Match[str]) -> str:
        """A printed square goes by its row and column. A place on a growing board is found from the start."""
        row, column = int(found[1]), int(found[2])
        if found[0] in self._squares:
            return f"row {row}, column {column}"
        steps = [(row, "down" if row > 0 else "up"), (column, "right" if column > 0 else "left")]
        way = " and ".join(f"{abs(count)} {direction}" for count, direction in steps if count)
        return f"{way} from the start" if way else "the start"
