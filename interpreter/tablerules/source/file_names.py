"""The names of files.

macOS may spell the accents in a file's name as separate characters. The name means the same file either way.
"""

from __future__ import annotations

import os
import unicodedata
from contextlib import suppress
from pathlib import Path


def composed(name: str) -> str:
    """In the form that the text of every file is read in."""
    return unicodedata.normalize("NFC", name)


def as_stored(path: Path) -> Path:
    """`path`, with each part spelt as the disk has it."""
    if str(path).isascii() or os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        if not os.path.lexists(found / part):
            with suppress(OSError, ValueError):
                part = next((name for name in sorted(os.listdir(found)) if composed(name) == composed(part)), part)
        found /= part
    return found


def is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))
