"""Where the loader gets its files. `DISK` gives them as they are saved; an `Edition` gives unsaved edits too."""

from __future__ import annotations

import hashlib
import os
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Any, SupportsIndex

from tablerules.source import limits


class Provider:
    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """In another process, `DISK` is that process's own, so the two find the same entries in the cache."""
        return "DISK" if self is DISK else super().__reduce_ex__(protocol)

    def read(self, path: Path) -> bytes:
        """The file's bytes, cut off just past the limit on its size. Raises OSError."""
        if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would wait for ever.
            raise OSError(None, "it is not a plain file")
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)

    def still_has(self, hashes: Mapping[str, str]) -> bool:
        """Whether each of these files has this SHA-256."""
        try:
            return all(hashlib.sha256(self.read(Path(file))).hexdigest() == hashes[file] for file in hashes)
        except OSError:
            return False

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)

    def under(self, folder: Path) -> list[Path]:
        """What lies in `folder` at any depth, in order, but for hidden files and folders."""
        paths = folder.rglob("*")
        return sorted(path for path in paths if not is_hidden(path.relative_to(folder)))

    def leads_out(self, path: Path, folder: Path) -> bool:
        """Whether `path` is outside `folder` once its links are followed."""
        return not Path(os.path.realpath(path)).is_relative_to(folder.resolve())


DISK = Provider()


def is_hidden(relative: Path) -> bool:
    return any(part.startswith(".") for part in relative.parts)
