"""A ruleset being edited: its files as they were read, and the edits not yet saved."""

from __future__ import annotations

import codecs
import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tablerules.source import limits
from tablerules.source.decoding import decode
from tablerules.source.diagnostics import Diagnostic, Report
from tablerules.source.editing.folder import Declined, Folder
from tablerules.source.provider import DISK, Provider, is_hidden
from tablerules.source.ruleset import Source, read_ruleset

_WORKBOOKS = (".xlsx", ".ods")
_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".md", *_WORKBOOKS)
_MOST_FILES = 2000


@dataclass(frozen=True)
class Edition(Provider):
    """One state of a ruleset, in memory. Files go by their path within its folder; one elsewhere, by its full path.

    As a provider it stands in for the folder, and leaves to the disk only what a draft never holds.
    """

    game: Path
    files: Mapping[str, bytes]
    variants: tuple[str, ...] = ()

    @property
    def variant_paths(self) -> tuple[Path, ...]:
        return tuple(self.game.parent / variant for variant in self.variants)

    def source(self) -> Source | None:
        return read_ruleset(self.game, self.variant_paths, Report(), self)

    def read(self, path: Path) -> bytes:
        if not self._stands_for(path):
            return super().read(path)
        if not self.is_file(path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        return self.files[self.name_of(path)]

    def is_file(self, path: Path) -> bool:
        return self.name_of(path) in self.files if self._stands_for(path) else super().is_file(path)

    def under(self, folder: Path) -> list[Path]:
        return sorted(path for name in self.files if (path := self.game.parent / name).is_relative_to(folder))

    def leads_out(self, path: Path, folder: Path) -> bool:
        return self.name_of(path) not in self.files and super().leads_out(path, folder)

    def _stands_for(self, path: Path) -> bool:
        name = Path(self.name_of(path))
        return not name.is_absolute() and not is_hidden(name) and name.suffix.lower() in _SUFFIXES

    def name_of(self, file: str | Path) -> str:
        return _name_in(self.game.parent, Path(file))

    def tidy(self, text: str) -> str:
        """`text` with short names for the ruleset's files and folder."""
        folder = self.game.parent
        return text.replace(f"{folder}{os.sep}", "").replace(str(folder), folder.name) if folder.name else text

    def shortened(self, found: Diagnostic) -> Diagnostic:
        position = replace(found.position, file=self.name_of(found.position.file))
        return replace(found, position=position, message=self.tidy(found.message), help=self.tidy(found.help))


class Draft:
    def __init__(self, game: Path, variants: tuple[Path, ...] = ()) -> None:
        self.game = game.parent.resolve() / game.name
        self.variants = tuple(self.name_of(variant.resolve()) for variant in variants)
        self.edits: dict[str, str] = {}
        self.touched: set[str] = set()  # Every file that has had edits, saved or not.
        self._read = _read_files(self.game)
        self.opened = self.saved

    @property
    def saved(self) -> Edition:
        return Edition(self.game, dict(self._read), self.variants)

    @property
    def edited(self) -> Edition:
        changed = {name: _encoded(text, self._read[name]) for name, text in self.edits.items()}
        return Edition(self.game, self._read | changed, self.variants)

    @property
    def names(self) -> list[str]:
        """Of the text files: the game's own, then the rules, and last the variants, the scenarios and the notes."""
        last = {"variants": 1, "scenarios": 2}
        return sorted(
            (name for name in self._read if not name.lower().endswith(_WORKBOOKS)),
            key=lambda name: (name != self.game.name, name.endswith(".md"), last.get(name.split("/")[0], 0), name),
        )

    def name_of(self, path: str | Path) -> str:
        return _name_in(self.game.parent, Path(path))

    def text(self, name: str) -> str:
        return self.edits[name] if name in self.edits else decode(self._read[name]).text

    def edit(self, name: str, text: str) -> None:
        self.touched.add(name)
        if text == decode(self._read[name]).text:
            self.edits.pop(name, None)
        else:
            self.edits[name] = text

    def refresh(self) -> None:
        """Takes in what other programs have changed, but for the files that have edits."""
        self._read = _read_files(self.game) | {name: self._read[name] for name in self.edits}

    def save(self, folder: Folder) -> None:
        edited = self.edited.files
        self.write(folder, {name: edited[name] for name in self.edits}, replacing=True)
        self.edits.clear()

    def write(self, folder: Folder, contents: Mapping[str, bytes], *, replacing: bool = False) -> None:
        """Puts files in the ruleset. One that may not be written is first copied into `folder`, and lives there."""
        home = self.game.parent
        if not replacing and (taken := contents.keys() & self._read.keys()):
            raise Declined(f"Nothing was saved: {min(taken)} exists already. Choose another name.")
        if any(len(self._read.get(name, b"")) > limits.FILE_BYTES for name in contents):
            raise Declined("Nothing was saved: a file is too large to have been read whole. Split it into parts.")
        if folder.holds(home):
            known = {home / name: self._read[name] for name in contents if replacing}
            folder.write({home / name: content for name, content in contents.items()}, known)
        else:
            home = folder.vacant(home.name)
            folder.write_folder(home, {**self._read, **contents})
            self.game = home / self.game.name
        self._read |= contents


def _name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def _read_files(game: Path) -> dict[str, bytes]:
    """Every file that rules can be written in. Records are not among them, nor links that lead out of the folder."""
    folder, files = game.parent, {}
    for path in _paths(game):
        with suppress(OSError):
            if not DISK.leads_out(path, folder):
                files[_name_in(folder, path)] = DISK.read(path)
        if len(files) >= _MOST_FILES:
            break
    return files


def _paths(game: Path) -> Iterator[Path]:
    yield game
    for root, folders, files in os.walk(game.parent):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        yield from (Path(root, name) for name in sorted(files) if name[0] != "." and name.lower().endswith(_SUFFIXES))


def _encoded(text: str, original: bytes) -> bytes:
    """In UTF-8, with the original's line ends. One in another encoding gets the mark that tells Excel so."""
    if b"\r" in original:
        text = text.replace("\n", "\r\n")
    is_plain = decode(original).encoding in ("ascii", "utf_8") and not original.startswith(codecs.BOM_UTF8)
    return text.encode("utf-8" if is_plain else "utf-8-sig", "replace")
