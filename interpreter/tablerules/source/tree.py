"""The tree that every file is read into. Each node knows where it was written; every scalar is text, as typed."""

from __future__ import annotations

from dataclasses import dataclass, field

from tablerules.source.immutable import immutable


@immutable(order=True)
class Position:
    """A span on one line of a file. Lines and columns count from 1. In a workbook, it is a `sheet`'s cell."""

    file: str
    line: int = 1
    column: int = 1
    length: int = 1
    sheet: str = ""

    @property
    def cell(self) -> str:
        """As a spreadsheet names it, such as `AB7`."""
        letters, column = "", self.column
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.line}"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@immutable()
class Scalar:
    """A leaf. `position` is that of the text's first character, inside any quotes. An empty value has no text."""

    text: str
    position: Position
    # Where the text stops following the file character by character (folded lines, escapes): (offset, line, column).
    breaks: tuple[tuple[int, int, int], ...] = ()

    def at(self, offset: int, length: int = 1) -> Position:
        """The position of `text[offset:offset + length]`."""
        if self.position.sheet:
            return self.position
        start, line, column = 0, self.position.line, self.position.column
        for piece in self.breaks:
            if piece[0] > offset:
                break
            start, line, column = piece
        return Position(self.position.file, line, column + offset - start, max(length, 1))


@dataclass(slots=True)
class Sequence:
    items: list[Node]
    position: Position


@dataclass(slots=True)
class Mapping:
    """Entries in file order. `keys` holds each key as written, with its position."""

    position: Position
    entries: dict[str, Node] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)

    def get(self, key: str) -> Node | None:
        return self.entries.get(key)

    def pairs(self) -> list[tuple[Scalar, Node]]:
        return [(self.keys[key], value) for key, value in self.entries.items()]


@dataclass(frozen=True, slots=True)
class Broken:
    """Stands in for a node whose fault is already reported, so that later stages go on without repeating it."""

    position: Position


Node = Scalar | Sequence | Mapping | Broken
