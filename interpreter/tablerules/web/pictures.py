"""Serves the pictures that a table has shown, and no other file."""

from __future__ import annotations

import hashlib
from pathlib import Path

from nicegui import app
from starlette.responses import Response

from tablerules.source.pictures import MEDIA_TYPES
from tablerules.source.provider import DISK

# As an image, an SVG runs no script. As an attachment, it can't be opened as a page of the workbench either.
_HEADERS = {"Content-Disposition": "attachment", "Cache-Control": "private, max-age=86400"}

_names: dict[tuple[Path, int], str] = {}
_pictures: dict[str, tuple[bytes, str]] = {}


def address_of(path: Path) -> str | None:
    """`path` comes from `find_picture`. It is read now, and named by its content."""
    try:
        key = path, path.stat().st_mtime_ns
        if key not in _names:
            content = DISK.read(path)
            _names[key] = hashlib.sha256(content).hexdigest()
            _pictures[_names[key]] = content, MEDIA_TYPES[path.suffix.lower()]
    except OSError:
        return None
    return f"/pictures/{_names[key]}"


@app.get("/pictures/{name}")
def _picture(name: str) -> Response:
    if name not in _pictures:
        return Response(status_code=404)
    content, media_type = _pictures[name]
    return Response(content, media_type=media_type, headers=_HEADERS)
