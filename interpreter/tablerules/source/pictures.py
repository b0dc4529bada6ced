"""Finds the pictures that a ruleset names: files in its folder, which are only ever shown as images, and icons."""

from __future__ import annotations

import warnings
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


def is_path(icon: str) -> bool:
    """Whether an icon is given as a file. No name in the icon set has a dot or a slash."""
    return any(mark in icon for mark in "./\\")


def icon_svg(name: str) -> str:
    """One of the Material Design Icons, or nothing if none has this name."""
    import material_design_icons_pack  # Imported late, so that a ruleset without icons does not wait for it.

    with warnings.catch_warnings(action="ignore"):  # It warns programmers of icons that a later set may drop.
        icon = material_design_icons_pack.get_icon(name)
    return icon.svg.replace(f' id="mdi-{name}"', "") if icon else ""


def icons_like(name: str) -> list[str]:
    """The names in the icon set that start with the same letter. All 7,000 are too many to suggest from."""
    import material_design_icons_pack as icons

    names = (icon.slug for icon in vars(icons).values() if isinstance(icon, icons.Icon))
    return [other for other in names if other.startswith(name[:1].lower())]
