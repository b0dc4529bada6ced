"""A ruleset being edited: its files as they were read, and the edits not yet saved.

Two parties may change one file at once, and neither's work may be lost. If another program changes a file that has
edits here, the file is in *conflict*. If an edit was made on an older version of a file, as when two pages type at
once, it is merged with the present version, or else waits as a *rival*. The user settles both before anything is saved.
"""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Literal

from tablerules.source import limits
from tablerules.source.decoding import decode, encode
from tablerules.source.diagnostics import Diagnostic, Report
from tablerules.source.discovery import has_title
from tablerules.source.editing.folder import Declined, Folder
from tablerules.source.editing.merging import merge
from tablerules.source.pictures import MEDIA_TYPES
from tablerules.source.provider import DISK, Provider, is_hidden
from tablerules.source.ruleset import Source, read_ruleset

_WORKBOOKS = (".xlsx", ".ods")
_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".md", *_WORKBOOKS)
_MOST_FILES = 2000

Content = str | bytes | None  # A file's text or bytes. None stands for no file.
Edit = dict[str, Content]  # The new content of each file, by its name.
Keep = Literal["mine", "theirs", "both"]  # "Mine" is the draft's version, and "theirs" is the disk's or a rival's.


@dataclass(eq=False)
class Rival:
    """A version of a file that could not be merged with the draft's. `origin` says in words where it comes from."""

    name: str
    content: Content
    origin: str


@dataclass(frozen=True)
class Edition(Provider):
    """One state of a ruleset's files, in memory.

    A file is named by its path within the ruleset's folder, or by its full path if it lies elsewhere. As a provider, an
    edition stands in for the folder. Only files that a draft never holds, such as pictures, are read from the disk.
    """

    game: Path
    files: Mapping[str, bytes]
    variants: tuple[str, ...] = ()

    @property
    def variant_paths(self) -> tuple[Path, ...]:
        return tuple(self.game.parent / variant for variant in self.variants)

    def source(self) -> Source | None:
        return read_ruleset(self.game, self.variant_paths, Report(), self)

    def readable(self) -> Source:
        if (source := self.source()) is None:
            raise Declined("The files can't be read as they stand. Mend the errors under Files first.")
        return source

    def editable(self, file: str | Path) -> str:
        """Gives the name of a file that an edit is about to change. Raises Declined if it can't be changed here."""
        name = self.name_of(file)
        if name not in self.files:
            raise Declined(f"That is written in {Path(name).name}, which is outside the ruleset's folder.")
        if not is_text(name):
            raise Declined(f"That is written in {name}. Change it in your spreadsheet program, and save it there.")
        return name

    def text(self, name: str) -> str:
        return decode(self.files[name]).text

    def with_text(self, name: str, text: str) -> Edition:
        return replace(self, files={**self.files, name: _encoded(text, self.files.get(name, b""))})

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
    """`edits` holds each unsaved file's new content. Adding, renaming and deleting a file are edits like any other."""

    def __init__(self, game: Path, variants: tuple[Path, ...] = ()) -> None:
        self.game = game.parent.resolve() / game.name
        self.variants = tuple(self.name_of(variant.resolve()) for variant in variants)
        self.edits: Edit = {}
        self.rivals: list[Rival] = []
        self._disk = _read_files(self.game)
        self._read = dict(self._disk)  # The same, except that an edited file stays as it was when its edits began.
        self.opened = self.saved

    @property
    def saved(self) -> Edition:
        return self._edition(dict(self._read))

    @property
    def edited(self) -> Edition:
        files = self._read | {name: self._bytes(name, content) for name, content in self.edits.items()}
        return self._edition({name: content for name, content in files.items() if content is not None})

    def _edition(self, files: dict[str, bytes]) -> Edition:
        return Edition(self.game, files, tuple(name for name in self.variants if name in files or os.path.isabs(name)))

    def _bytes(self, name: str, content: Content) -> bytes | None:
        return _encoded(content, self._read.get(name, b"")) if isinstance(content, str) else content

    @property
    def names(self) -> list[str]:
        """The game's own file, then the rules, and last the variants, the scenarios and the notes."""
        last = {"variants": 1, "scenarios": 2}
        return sorted(
            (name for name, content in (self._read | self.edits).items() if content is not None),
            key=lambda name: (name != self.game.name, name.endswith(".md"), last.get(name.split("/")[0], 0), name),
        )

    def name_of(self, path: str | Path) -> str:
        return _name_in(self.game.parent, Path(path))

    def text(self, name: str) -> str:
        content = self.edits[name] if name in self.edits else self._read[name]
        return content if isinstance(content, str) else decode(content or b"").text

    def apply(self, edit: Edit) -> None:
        for name, content in edit.items():
            if not _fits(content, self._read.get(name, b"")):
                advice = "Save it as UTF-8 from a program that shows its words correctly, and then edit it here."
                raise Declined(f"{name} is not UTF-8, and this change could garble it for good. {advice}")
        for name, content in edit.items():
            read = self._read.get(name)
            if content == (decode(read).text if isinstance(content, str) and read is not None else read):
                self.edits.pop(name, None)
            else:
                self.edits[name] = content

    def discard(self, names: Iterable[str]) -> None:
        for name in list(names):
            self.edits.pop(name, None)
        self.refresh()

    # Edits that were made on an older version

    def rebased(self, name: str, began: Content, content: Content) -> Edit | None:
        """The change from `began` to `content`, as an edit to the file as it is now. None if the two collide."""
        present = self.edits[name] if name in self.edits else self._read.get(name)
        old, new, now = (_comparable(name, one) for one in (began, content, present))
        if new in (old, now):
            return {}
        if now == old:
            return {name: content}
        if isinstance(old, str) and isinstance(new, str) and isinstance(now, str):
            merged = merge(old, new, now)
            return None if merged is None else {name: merged}
        return None

    def merge_in(self, name: str, began: Content, content: Content) -> bool:
        """Makes the change from `began` to `content`. Gives False, and changes nothing, if it can't be merged."""
        edit = self.rebased(name, began, content)
        self.apply(edit or {})
        return edit is not None

    def settle(self, rival: Rival, keep: Keep) -> None:
        """Chooses between a rival and the draft. For "both", the rival is put in a file beside the draft's."""
        if keep == "theirs" or (keep == "both" and rival.name not in self.names):
            self.apply({rival.name: rival.content})
        elif keep == "both":
            self.apply({self.name_beside(rival.name, "other"): rival.content})
        self.rivals.remove(rival)

    # Other programs

    def refresh(self) -> None:
        """Takes in what other programs have changed, except in the files that have edits."""
        self._disk = _read_files(self.game)
        mine = self.edited.files
        self.edits = {name: edit for name, edit in self.edits.items() if mine.get(name) != self._disk.get(name)}
        unedited = {name: content for name, content in self._disk.items() if name not in self.edits}
        self._read = unedited | {name: self._read[name] for name in self.edits if name in self._read}

    @property
    def conflicts(self) -> list[str]:
        """The files with edits that another program had changed too, at the last `refresh`."""
        return [name for name in self.edits if self._disk.get(name) not in (None, self._read.get(name))]

    def on_disk(self, name: str) -> bytes | None:
        return self._disk.get(name)

    def merged(self, name: str) -> str | None:
        """Gives a conflicting file with both sets of changes, or None unless they are to different lines of a text."""
        if self.edits[name] is None or name not in self._read or not is_text(name):
            return None
        merged = merge(decode(self._read[name]).text, self.text(name), decode(self._disk[name]).text)
        return merged if _fits(merged, self._disk[name]) else None

    def resolve(self, name: str, keep: Keep) -> None:
        """Settles a conflict. For "both", changes that can't be merged are put in a file beside the one on disk."""
        merged, mine = self.merged(name), self.edited.files.get(name)
        self._read[name] = self._disk[name]
        if keep == "mine":
            return
        del self.edits[name]
        if keep == "both":
            self.apply({self.name_beside(name): mine} if merged is None else {name: merged})

    def name_beside(self, name: str, ending: str = "mine") -> str:
        path = PurePosixPath(name)
        names = (str(path.with_stem(f"{path.stem}-{ending}{number if number > 1 else ''}")) for number in count(1))
        return next(free for free in names if free not in self._disk and free not in self.edits)

    def restore(self, began: Mapping[str, bytes], edit: Edit, origin: str) -> None:
        """Takes up edits from an earlier run. `began` holds those of their files that existed then, as they were."""
        for name, content in edit.items():
            if name not in self.edits:  # If the file has been saved since, it comes back as a conflict with the disk.
                self._read.pop(name, None)
                self._read |= {name: began[name]} if name in began else {}
                self.apply({name: content})
            elif not self.merge_in(name, began.get(name), content):
                self.rivals.append(Rival(name, content, origin))
        self.refresh()

    # Writing

    def save(self, folder: Folder) -> None:
        edited = self.edited.files
        self._write(folder, {name: edited.get(name) for name in self.edits})
        self.edits.clear()

    def save_new(self, folder: Folder, name: str, text: str) -> None:
        if name in self._read or name in self.edits:
            raise Declined(f"Nothing was saved: {name} exists already. Choose another name.")
        self._write(folder, {name: text.encode()})

    def _write(self, folder: Folder, contents: Mapping[str, bytes | None]) -> None:
        """Writes these files. A ruleset that may not be changed is first copied into `folder`, and then lives there."""
        home = self.game.parent
        if any(len(self._read.get(name, b"")) > limits.FILE_BYTES for name in contents):
            raise Declined("Nothing was saved: a file is too large to have been read whole. Split it into parts.")
        files = {name: content for name, content in {**self._read, **contents}.items() if content is not None}
        if folder.holds(home):
            known = {home / name: self._read[name] for name in contents if name in self._read}
            folder.write({home / name: content for name, content in contents.items()}, known)
        else:
            home = folder.vacant(home.name)
            folder.write_folder(home, files | pictures_of(self.game))
            self.game = home / self.game.name
        self._read, self._disk = files, dict(files)


def is_text(name: str) -> bool:
    return not name.lower().endswith(_WORKBOOKS)


def _comparable(name: str, content: Content) -> Content:
    return decode(content).text if isinstance(content, bytes) and is_text(name) else content


def pictures_of(game: Path) -> dict[str, bytes]:
    """Reads the ruleset's pictures. A draft does not hold them, but a copy of the ruleset needs them."""
    folder = game.parent
    paths = (path for path in _paths(folder, tuple(MEDIA_TYPES)) if path.is_file() and not DISK.leads_out(path, folder))
    return {_name_in(folder, path): path.read_bytes() for path in paths}


def _name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def _read_files(game: Path) -> dict[str, bytes]:
    """Reads every file that rules can be written in. It leaves out records, and links that lead out of the folder."""
    folder, files = game.parent, {}
    for path in (game, *_paths(folder, _SUFFIXES)):
        with suppress(OSError):
            if not DISK.leads_out(path, folder):
                files[_name_in(folder, path)] = DISK.read(path)
        if len(files) >= _MOST_FILES:
            break
    return files


def _paths(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Finds the files with these endings, leaving out Python environments and other rulesets inside this folder."""
    for root, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files or (Path(root).parent == folder and has_title(Path(root, "game.yaml"))):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        yield from (Path(root, name) for name in sorted(files) if name[0] != "." and name.lower().endswith(suffixes))


def _encoded(text: str, original: bytes) -> bytes:
    try:
        return encode(text, original)
    except UnicodeError:  # `Draft.apply` refuses such text, but the original may have been replaced on disk since.
        return encode(text, b"")


def _fits(content: Content, original: bytes) -> bool:
    """Whether `content` can be written in the encoding of the file that it was edited from."""
    if isinstance(content, str):
        try:
            encode(content, original)
        except UnicodeError:
            return content == decode(original).text
    return True
