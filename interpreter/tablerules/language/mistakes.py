"""How the checker gives up on one piece of a rule and goes on with the next."""

from __future__ import annotations

from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position


class AlreadyReported(Exception):
    """A piece can't be checked because of a mistake that has its message already."""


class Mistake(AlreadyReported):
    """A mistake that whoever catches it must report."""

    def __init__(self, position: Position, code: str, message: str, help: str) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(position, "error", code, message, help)
