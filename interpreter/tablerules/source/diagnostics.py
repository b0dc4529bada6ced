"""Errors and warnings as data."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tablerules.source.tree import Position

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    position: Position
    severity: Severity
    code: str
    message: str
    help: str

    def __str__(self) -> str:
        return f"{self.position}: {self.severity}[{self.code}]: {self.message}"


class Report:
    """Collects diagnostics. One mistake gives one message, however often the place is visited."""

    def __init__(self) -> None:
        self._found: dict[tuple[Position, str], Diagnostic] = {}
        self.failed = False

    def add(self, diagnostic: Diagnostic) -> None:
        self._found.setdefault((diagnostic.position, diagnostic.code), diagnostic)
        self.failed |= diagnostic.severity == "error"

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


def suggest(word: str, known: Iterable[str], otherwise: str) -> str:
    """A help line that names the nearest known word, if one is near."""
    near = difflib.get_close_matches(word, list(known), n=1, cutoff=0.65)
    return f"did you mean `{near[0]}`?" if near else otherwise
