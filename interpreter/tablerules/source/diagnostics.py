"""Errors and warnings as data."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tablerules.source import limits
from tablerules.source.tree import Position

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    position: Position
    severity: Severity
    code: str
    message: str
    help: str

    def __post_init__(self) -> None:
        """A workbook has no line to show, so the message names the cell, in whatever format it is given."""
        at = self.position
        if at.sheet and (cell := f"sheet `{at.sheet}`, cell {at.cell}: ") not in self.message:
            object.__setattr__(self, "message", cell + self.message)

    def __str__(self) -> str:
        return f"{self.position}: {self.severity}[{self.code}]: {self.message}"


class Report:
    """Collects diagnostics. One mistake gives one message, however often the place is visited.

    With `stops`, an error past the limit raises RulesetError, which saves looking for more that would not be listed.
    """

    def __init__(self, stops: bool = False) -> None:
        self._stops = stops
        self._found: dict[tuple[Position, str], Diagnostic] = {}
        self._errors = 0
        self._gave_up = False
        self.failed = False

    def add(self, diagnostic: Diagnostic) -> None:
        key = (diagnostic.position, diagnostic.code)
        if diagnostic.severity == "error":
            self.failed = True
            self._errors += key not in self._found
            if self._errors > limits.ERRORS:
                self.give_up(diagnostic.position)
                return
        self._found.setdefault(key, diagnostic)

    def give_up(self, position: Position) -> None:
        """Says, once, that there are more errors than are worth listing."""
        if not self._gave_up:
            self.failed = self._gave_up = True
            message, help = "there are more errors than are listed", "mend these first"
            self._found[position, "too-many-errors"] = Diagnostic(position, "error", "too-many-errors", message, help)
        if self._stops:
            raise RulesetError(self.diagnostics)

    def error(self, position: Position, code: str, message: str, help: str) -> None:
        self.add(Diagnostic(position, "error", code, message, help))

    def warning(self, position: Position, code: str, message: str, help: str) -> None:
        self.add(Diagnostic(position, "warning", code, message, help))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values(), key=lambda found: found.position)


class RulesetError(Exception):
    """The rules are wrong: they did not load, or failed in play. `diagnostics` lists every fault found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(f"{found}\n      help: {found.help}" for found in self.diagnostics)


class Refused(Exception):
    """Reading a file, or making a variant's change, cannot go on."""

    def __init__(self, position: Position, code: str, message: str, help: str) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(position, "error", code, message, help)


def errors_in(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [found for found in diagnostics if found.severity == "error"]


def suggest(word: str, known: Iterable[str], otherwise: str) -> str:
    """A help line that names the nearest known word, if one is near."""
    near = nearest(word, known)
    return f"did you mean `{near}`?" if near else otherwise


def nearest(word: str, known: Iterable[str]) -> str | None:
    import difflib

    # difflib is slow, and no file may make a suggestion slow: it sees only the words with the most similar letters.
    candidates = list(itertools.islice(known, 2000)) if len(word) <= 200 else []
    letters = set(word.lower())
    candidates.sort(key=lambda other: len(letters.symmetric_difference(other.lower())) + abs(len(other) - len(word)))
    del candidates[40:]
    same_letters = [other for other in candidates if other != word and other.lower() == word.lower()]
    return next(iter(same_letters or difflib.get_close_matches(word, candidates, n=1, cutoff=0.65)), None)
