"""Finds and reads the pictures that a ruleset names. They are only ever shown as images."""

from __future__ import annotations

from pathlib import Path

from tablerules.source import limits
from tablerules.source.diagnostics import Refused
from tablerules.source.files import inside
from tablerules.source.tree import Scalar

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


def find_picture(folder: Path, name: Scalar) -> Path:
    """Raises Refused unless it is a picture in the folder, with all links followed."""
    path = inside(folder, name).resolve()
    if path.suffix.lower() not in MEDIA_TYPES:
        help = f"use one of {', '.join(MEDIA_TYPES)}"
        raise Refused(name.position, "unreadable-file", f"`{name.text}` is not a picture", help)
    try:
        size = path.stat().st_size if path.is_file() else None
    except OSError:
        size = None
    if size is None:
        help = "a path is relative to the file that names it"
        raise Refused(name.position, "missing-file", f"there is no picture `{name.text}`", help)
    if size > limits.FILE_BYTES:
        message = f"`{name.text}` is larger than {limits.FILE_BYTES:,} bytes"
        raise Refused(name.position, "too-large", message, "save it at the size of a card")
    return path
