"""A cache of compiled things on disk, by content hash. It can only ever save time.

An entry is written under a temporary name and renamed, so that a reader sees all of it or none, and it starts with a
checksum of its key and content, so that damage reads as a miss. A folder that cannot be read or written is the same as
an empty one. Entries hold code that is run, so the folder is private to its user.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tablerules.source.saving import save
from tablerules.source.shipped import shipped

MAX_BYTES = 256 << 20
"""Beyond this size, the entries that were used longest ago are removed."""

_TRIMS_PER_FILLING = 64
_SUFFIX = ".tablerules"
_CHECKSUM_BYTES = 32


def folder() -> Path:
    """Where entries are kept: `$TABLERULES_CACHE`, or the user's cache folder."""
    if chosen := os.environ.get("TABLERULES_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("tablerules", appauthor=False)


def load(kind: str, key: str) -> bytes | None:
    """What was stored under this key by this same version of the program, if it is still whole."""
    path = _path(kind, key)
    try:
        entry = path.read_bytes()
    except OSError:
        return None
    data = entry[_CHECKSUM_BYTES:]
    if entry[:_CHECKSUM_BYTES] != _checksum(path, data):
        return None
    with suppress(OSError):
        os.utime(path)
    return data


def store(kind: str, key: str, data: bytes) -> None:
    """Keep `data` if the folder allows it."""
    path = _path(kind, key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        checksum = _checksum(path, data)
        save(path, checksum + data)
        # Trimming looks at every entry. So the checksum serves as a lot, with odds in proportion to the bytes added.
        if int.from_bytes(checksum) % MAX_BYTES < _TRIMS_PER_FILLING * len(data):
            _trim(path.parent)


def cached(kind: str, key: str, build: Callable[[], bytes]) -> bytes:
    """The stored entry, or else the result of `build`, which is then stored."""
    data = load(kind, key)
    if data is None:
        data = build()
        store(kind, key, data)
    return data


def _path(kind: str, key: str) -> Path:
    name = hashlib.sha256(_fingerprint() + key.encode("utf-8", "surrogatepass")).hexdigest()
    return folder() / f"{kind}-{name[:40]}{_SUFFIX}"


def _checksum(path: Path, data: bytes) -> bytes:
    checksum = hashlib.sha256(path.name.encode())
    checksum.update(data)
    return checksum.digest()


@cache
def _fingerprint() -> bytes:
    """A hash of all that decides what a build gives: the Python version, and our code, grammar and schemas."""
    fingerprint = hashlib.sha256(sys.version.encode())
    package = Path(__file__).parents[2]
    sources = [
        (package / layer, "*.py") for layer in ("source", "language", "kernel", "compiler", "engine", "lab/learning")
    ]
    for root, pattern in (*sources, (shipped("grammar"), "*.lark"), (shipped("schemas"), "*.json")):
        for path in sorted(root.rglob(pattern)):
            fingerprint.update(hashlib.sha256(path.read_bytes()).digest())
    return fingerprint.digest()


def _trim(root: Path) -> None:
    """Remove old entries, and no other file: the user may have chosen a folder that holds more."""
    entries = []
    with os.scandir(root) as listing:
        for entry in listing:
            if entry.name.endswith(_SUFFIX):
                with suppress(OSError):  # Another process may be trimming too.
                    status = entry.stat()
                    entries.append((status.st_mtime, status.st_size, entry.path))
    kept = 0
    for _, size, path in sorted(entries, reverse=True):
        kept += size
        if kept > MAX_BYTES:
            with suppress(OSError):
                os.unlink(path)
