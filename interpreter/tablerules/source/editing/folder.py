"""The one folder in which the workbench may write, and how it writes there."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from tablerules.source.saving import replacing, save_folder, sync
from tablerules.source.shipped import shipped

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows lets no file have these names.


class Declined(Exception):
    """What the user asked for can't be done. The message says why, and what to do instead."""


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(shipped("rulesets").resolve())


def file_stem(title: str) -> str:
    """A name for a file, from what the user typed. It can't hold a path."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60]
    if not stem or _DEVICES.fullmatch(stem):
        raise Declined("Give it a name with some letters or digits in it." if not stem else "Choose another name.")
    return stem


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def holds(self, path: Path) -> bool:
        """Whether `path` may be written, once its links are followed."""
        return path.resolve().is_relative_to(self.root) and not is_shipped(path)

    def checked(self, path: Path) -> Path:
        if not self.holds(path):
            where = "among the shipped rulesets" if is_shipped(path) else f"outside {self.root}"
            raise Declined(f"Nothing was saved: {self.show(path)} is {where}. Start again with another --dir.")
        return path.resolve()

    def show(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def vacant(self, name: str) -> Path:
        """A path in the folder that nothing has yet."""
        path, number = self.root / name, 1
        while os.path.lexists(path):
            number += 1
            path = self.root / f"{name}-{number}"
        return path

    def write(self, contents: Mapping[Path, bytes | None], known: Mapping[Path, bytes]) -> None:
        """Writes each file whole or not at all. `known` is what each held when it was read; the others must be new.

        Every file is checked, and written under a temporary name, before the first takes its place. Those whose
        content is None are deleted last.
        """
        with ExitStack() as drafts:
            for path, content in contents.items():
                target = self.checked(path)
                if content is None:
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                file = drafts.enter_context(replacing(target))
                file.write(content)
                sync(file)
            for path in contents:
                self._check_unchanged(path, known.get(path))
        for path in (path for path, content in contents.items() if content is None):
            path.unlink(missing_ok=True)

    def write_folder(self, path: Path, contents: Mapping[str, bytes]) -> None:
        save_folder(self.checked(path), contents)

    def _check_unchanged(self, path: Path, known: bytes | None) -> None:
        if known is None and os.path.lexists(path):
            raise Declined(f"Nothing was saved: {self.show(path)} exists already. Choose another name.")
        if known is not None and path.exists() and path.read_bytes() != known:
            raise Declined(f"Nothing was saved: {self.show(path)} has changed on disk since you began to edit it.")
