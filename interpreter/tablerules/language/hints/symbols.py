"""The symbol index: the things that a ruleset names, and each place where one of those names is written."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tablerules.source.tree import Position, Scalar

Form = Literal["code", "quoted", "text", "path", "spoken", "alias", "shared"]
"""How a name is written, which decides how another name must be written in its place.

`code` is a bare word in an expression, and `quoted` is between quotes there. `text` is a key or a value of its own.
`path` is a part of a variant's path. `spoken` is as players read it, with spaces for underscores. `alias` is another
word for the same thing, such as a resource's plural, and stays when the name changes. `shared` is a key of
`labels` or `colours`, which serves everything of that name.
"""


class Symbol(NamedTuple):
    """`owner` tells namesakes apart. It is a field's or an item's kind, a value's enum, or a local's rule."""

    sort: str
    name: str
    owner: str = ""

    @property
    def phrase(self) -> str:
        """As a message names it, such as "the field `rank` of Card"."""
        whose = f" of {self.owner}" if self.sort in ("field", "value", "item", "local") else ""
        return f"the {self.sort} `{self.name}`{whose}"


@dataclass(frozen=True)
class Reference:
    symbol: Symbol
    position: Position
    form: Form
    declares: bool = False


class _Span(NamedTuple):
    start: int
    end: int
    symbol: Symbol
    form: Form


class SymbolIndex:
    """`line_at` gives the line of the file that a position lies on."""

    def __init__(self, line_at: Callable[[Position], str]) -> None:
        self._line_at = line_at
        self._by_position: dict[Position, dict[Symbol, Reference]] = defaultdict(dict)
        self._by_symbol: dict[Symbol, dict[Position, Reference]] = defaultdict(dict)
        self.spans: dict[Scalar, set[_Span]] = defaultdict(set)
        self.types: dict[Position, set[str]] = defaultdict(set)  # of the value that the word there stands for

    def add(self, symbol: Symbol, scalar: Scalar, start: int, end: int, form: Form, declares: bool = False) -> None:
        """Notes that `scalar.text[start:end]` names the symbol, unless the loader made that text up."""
        span = _Span(start, end, symbol, form)
        if span in self.spans[scalar] and not declares:
            return
        self.spans[scalar].add(span)
        if (position := self._as_written(scalar, start, end)) is not None:
            reference = Reference(symbol, position, form, declares)
            self._by_position[position][symbol] = self._by_symbol[symbol][position] = reference

    def add_word(self, symbol: Symbol | None, scalar: Scalar, declares: bool = False) -> None:
        """For a key or a value in which the symbol's name stands once, as in `list of Card` or `fits(card)`."""
        if symbol and symbol.name and (found := re.search(rf"(?<!\w){re.escape(symbol.name)}(?!\w)", scalar.text)):
            self.add(symbol, scalar, *found.span(), "text", declares)

    def mirror(self, original: Scalar, copy: Scalar, form: Form | None = None) -> None:
        """`copy` repeats `original`, or a part of it, whatever the spacing. So it names the same things."""
        whole, part = (
            [index for index, character in enumerate(scalar.text) if not character.isspace()]
            for scalar in (original, copy)
        )
        offset = "".join(original.text.split()).find("".join(copy.text.split()))
        if offset < 0 or original == copy:
            return
        in_copy = dict(zip(whole[offset:], part, strict=False))
        for span in list(self.spans.get(original, ())):
            if span.start in in_copy and span.end - 1 in in_copy:
                self.add(span.symbol, copy, in_copy[span.start], in_copy[span.end - 1] + 1, form or span.form)

    def _as_written(self, scalar: Scalar, start: int, end: int) -> Position | None:
        """The loader respells a cell such as `Middle Ages` as `middle_ages`, so the file may not hold the word."""
        word, position = scalar.text[start:end], scalar.at(start, end - start)
        if position.sheet:
            return position
        line = self._line_at(position)
        if line.startswith(word, position.column - 1):
            return position
        loosely = r"(?<!\w)" + r"[\s_-]+".join(map(_with_any_quoting, re.split(r"[\s_]+", word))) + r"(?!\w)"
        first = scalar.position.column - 1 if position.line == scalar.position.line else 0
        last = first + scalar.position.length if not scalar.breaks else len(line)
        matches = re.compile(loosely, re.IGNORECASE).finditer(line, first, last)
        nearest = min(matches, key=lambda found: abs(found.start() + 1 - position.column), default=None)
        return nearest and replace(position, column=nearest.start() + 1, length=len(nearest[0]))

    # Questions

    @property
    def symbols(self) -> list[Symbol]:
        return list(self._by_symbol)

    def at(self, file: str, line: int, column: int) -> list[Reference]:
        """What the word at a place names. The place may also be just after the word."""
        around = [
            position
            for position in self._by_position
            if (position.file, position.line) == (file, line) and 0 <= column - position.column <= position.length
        ]
        nearest = min(around, key=lambda position: (-position.column, position.length), default=None)
        return [] if nearest is None else list(self._by_position[nearest].values())

    def references(self, symbols: Iterable[Symbol]) -> list[Reference]:
        """One for each place, in the order of the files."""
        found = {at: one for symbol in symbols for at, one in self._by_symbol.get(symbol, {}).items()}
        return [found[position] for position in sorted(found)]

    def declarations(self, symbol: Symbol) -> list[Reference]:
        return [reference for reference in self.references([symbol]) if reference.declares]

    def linked(self, symbol: Symbol) -> list[Symbol]:
        """The symbol, and all that must keep the same name because one written word stands for both."""
        linked = [symbol]
        for each in linked:
            for position, reference in self._by_symbol.get(each, {}).items():
                if reference.form not in ("spoken", "alias", "shared"):
                    others = self._by_position[position]
                    linked += [other for other in others if other not in linked and other.name == symbol.name]
        return linked

    def pattern(self) -> list[tuple[Position, int]]:
        """Each place where a name is written, with a number for what it names. A right rename keeps the numbers."""
        numbers: dict[Symbol, int] = {}
        pattern = []
        for position in sorted(self._by_position):
            exact = (one.symbol for one in self._by_position[position].values() if one.form not in ("spoken", "shared"))
            if symbol := next(exact, None):
                if symbol not in numbers:
                    numbers |= dict.fromkeys(self.linked(symbol), len(numbers))
                pattern.append((position, numbers[symbol]))
        return pattern


def _with_any_quoting(word: str) -> str:
    """A quote inside a quoted YAML value or CSV cell is doubled, or follows a backslash."""
    return "".join(rf"[\\{mark}]?{mark}" if mark in "'\"" else re.escape(mark) for mark in word)
