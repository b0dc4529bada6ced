"""Writes a diagnostic for a terminal: the message, the source line, carets and the fix."""

from __future__ import annotations

import functools
import unicodedata
from pathlib import Path

from tablerules.source.decoding import decode
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.files import CONTROL
from tablerules.source.provider import DISK

_WIDTH = 160


def render(diagnostic: Diagnostic) -> str:
    """Several lines, with no line end after the last. Nothing in them can steer a terminal or pass for a message."""
    position = diagnostic.position
    shown = [_harmless(str(diagnostic))]
    lines = _lines(position.file) if position.length else []  # An empty span means the file as a whole.
    if 0 < position.line <= len(lines) and lines[position.line - 1].strip():
        line, start = _harmless(lines[position.line - 1]).rstrip(), max(position.column - 1, 0)
        if start > _WIDTH - 20:
            line, start = "..." + line[start - 60 :], 63
        if len(line) > _WIDTH:
            line = line[:_WIDTH] + "..."
        number = f"{position.line:5}"
        carets = "^" * max(_columns(line[start : start + position.length]), 1)
        shown += [f"{number} | {line}", f"{' ' * len(number)} | {' ' * _columns(line[:start])}{carets}"]
    if diagnostic.help:
        first, *more = map(_harmless, diagnostic.help.split("\n"))
        shown += [f"      help: {first}", *(f"          |   {line}" for line in more)]
    return "\n".join(shown)


def _harmless(text: str) -> str:
    return CONTROL.sub("?", text).replace("\t", " ").replace("\n", " ")


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _lines(file: str) -> list[str]:
    try:
        return _decoded(DISK.read(Path(file)))
    except (OSError, ValueError):
        return []


@functools.lru_cache(maxsize=4)
def _decoded(data: bytes) -> list[str]:
    return [] if data.startswith(b"PK\x03\x04") else decode(data).text.split("\n")  # A workbook has no lines.
