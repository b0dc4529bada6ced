"""Opens the files of one load: decodes them, hashes them, and keeps them within the limits and their folder."""

from __future__ import annotations

import copy
import hashlib
import os
import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from tablerules.source import limits
from tablerules.source.decoding import GUESSED, decode, tidied
from tablerules.source.diagnostics import Refused, Report, suggest
from tablerules.source.file_names import as_stored, is_yaml
from tablerules.source.provider import DISK, Provider
from tablerules.source.tree import Position, Scalar

# Characters that steer a terminal or reorder what a reviewer sees, and those that are not characters at all.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# A BOM, or letters and signs in UTF-8 whose bytes would make no sense side by side in a code page.
_PLAINLY_UTF_8 = re.compile(
    rb"\xef\xbb\xbf|[\xc2-\xc5\xd0\xd1][\x80-\xbf]|\xe2[\x80-\xbf]{2}|(?:[\xce-\xf0][\x80-\xbf]{1,3}){3}"
)


class TableRead(NamedTuple):
    """A table from which a kind got items, and what was left out of it."""

    kind: str
    start: Position
    skipped_rows: tuple[int, ...]
    skipped_columns: tuple[str, ...]


class Files:
    """The files read so far, and what is left of the limits that they share."""

    def __init__(self, report: Report, provider: Provider = DISK) -> None:
        self.report, self.provider = report, provider
        self.hashes: dict[str, str] = {}
        self.encodings: dict[str, str] = {}  # of each file read as text, such as `utf_8` or `cp1252`
        self.workbooks: dict[Path, object] = {}  # Several kinds may read their sheets from one, so it is kept open.
        self.tables: list[TableRead] = []
        self.values = 0
        self.unpacked = 0
        self.tags = 0
        self._bytes = 0
        self._opened = 0

    @property
    def exhausted(self) -> bool:
        """Whether a shared limit is spent, so that opening more files would only repeat the message."""
        return self.values > limits.VALUES or self._bytes > limits.TOTAL_BYTES or self._opened > limits.FILES

    def carried_on(self, report: Report, provider: Provider) -> Files:
        """A copy for another load, which goes on from here."""
        other = copy.copy(self)
        other.report, other.provider = report, provider
        other.hashes, other.encodings, other.tables = dict(self.hashes), dict(self.encodings), [*self.tables]
        other.workbooks = {}
        return other

    def too_many_values(self, position: Position) -> Refused:
        if not is_yaml(position.file):
            message = f"by this row the files hold more than {limits.VALUES:,} values; each cell of a table counts as 2"
            help = "delete the rows and columns that the game does not use, and write copies as one row with a `count`"
            return Refused(position, "too-large", message, help)
        message = f"the files hold more than {limits.VALUES:,} values, with each alias counted in full"
        return Refused(position, "too-large", message, "give copies of an item a `count`, and use fewer aliases")

    def text(self, path: Path, named_at: Position | None = None) -> str:
        """The file's text, with `\\n` for every line end. Raises Refused."""
        file, data = str(path), self.data(path, named_at)
        text, self.encodings[file] = decode(data)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")):
            message = "this is a workbook, a document or an archive, not plain text"
            help = "end a workbook's name in .xlsx or .ods, or save a table as CSV; save rules as plain UTF-8 text"
            raise Refused(Position(file), "bad-encoding", message, help)
        if self.encodings[file] in ("", GUESSED) and b"\0" not in data and _PLAINLY_UTF_8.search(data):
            raise _mixed_encodings(file, data)
        if not self.encodings[file] or "\0" in text[:4]:
            message = "the text is not UTF-8, Windows-1252, or UTF-16 with a byte order mark"
            raise Refused(Position(file), "bad-encoding", message, "save the file as UTF-8")
        if found := CONTROL.search(text):
            raise control_character(position_of(file, text, found.start()), found.group())
        if self.encodings[file] == GUESSED:
            self._warn_of_code_page(file, text)
        return text

    def _warn_of_code_page(self, file: str, text: str) -> None:
        """Nothing in a file says which code page it is in, and any of them reads as Windows-1252."""
        at, message = Position(file), "the file is not UTF-8, so it is read as Windows-1252"
        if word := re.search(r"[A-Za-z]{0,20}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,30}", text):
            at, message = replace(position_of(file, text, word.start()), length=len(word[0])), f"{message}: `{word[0]}`"
        help = "save it as UTF-8 (in Excel, `CSV UTF-8`) from a program that shows its words correctly"
        self.report.warning(at, "legacy-encoding", message, help)

    def data(self, path: Path, named_at: Position | None = None) -> bytes:
        """The file's bytes. Raises Refused."""
        blame = named_at or Position(str(path))
        try:
            data = self.provider.read(path)
        except FileNotFoundError:
            help = suggest(path.name, _names_beside(path), "a path is relative to the file that names it")
            raise Refused(blame, "missing-file", f"there is no file `{path.name}` in `{path.parent}`", help) from None
        except OSError as error:
            message = f"cannot read `{path.name}`: {error.strerror}"
            raise Refused(blame, "unreadable-file", message, "check its path and permissions") from None
        if len(data) > limits.FILE_BYTES:
            raise _too_many_bytes(path)
        self._bytes += len(data)
        self._opened += 1
        if self._bytes > limits.TOTAL_BYTES or self._opened > limits.FILES:
            message = f"a ruleset may read at most {limits.FILES} files and {limits.TOTAL_BYTES:,} bytes in all"
            raise Refused(blame, "too-large", message, "use fewer or smaller files")
        self.hashes[str(path)] = hashlib.sha256(data).hexdigest()
        return data


def _too_many_bytes(path: Path) -> Refused:
    help = "split it into parts, and name those under `include`"
    if path.suffix.lower() in (".xlsx", ".ods"):
        help = "save a copy without its pictures and its other sheets, or save the sheet as CSV"
    elif path.suffix.lower() not in (".yaml", ".yml"):
        help = "delete the rows and columns that the game does not use, and any empty rows at the end"
    size = f"{path.stat().st_size:,} bytes, which is " if path.is_file() else ""
    return Refused(Position(str(path)), "too-large", f"the file is {size}over the limit of {limits.FILE_BYTES:,}", help)


def _mixed_encodings(file: str, data: bytes) -> Refused:
    """Points at the first byte that is not UTF-8. No one encoding would read all of such a file rightly."""
    text = tidied(data.decode("utf-8", "replace"))
    message = "the file is partly UTF-8, but this line has a character in another encoding"
    help = "retype that character, or save the file as UTF-8 from a program that shows all its words correctly"
    return Refused(position_of(file, text, text.index("\ufffd")), "bad-encoding", message, help)


def inside(folder: Path, name: Scalar) -> Path:
    """The file that `name` means, relative to the file that holds it. Raises Refused if it is not in `folder`."""
    written = name.text.replace("\\", "/")
    outside = Refused(
        name.position,
        "outside-folder",
        f"`{name.text}` is outside the folder `{folder}`",
        "copy the file into that folder, and name it by a relative path",
    )
    # Decided from the text first: on Windows, even resolving a network path would contact its host.
    if PureWindowsPath(written).anchor:
        raise outside
    path = as_stored(Path(os.path.normpath(Path(name.position.file).parent / written)))
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise outside
    except (OSError, RuntimeError, ValueError):
        message = f"cannot follow the path `{name.text}`"
        raise Refused(name.position, "unreadable-file", message, "name a plain file in the folder") from None
    if not os.path.lexists(path) and os.path.lexists(folder / written) and ".." not in written:
        meant = Path(os.path.relpath(folder / written, Path(name.position.file).parent)).as_posix()
        help = f"a path is relative to the file that names it: write `{meant}`"
        raise Refused(name.position, "missing-file", f"there is no file `{name.text}` beside this one", help)
    return path


def position_of(file: str, text: str, offset: int) -> Position:
    return Position(file, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def control_character(position: Position, character: str) -> Refused:
    message = f"the text holds the control character U+{ord(character):04X}"
    return Refused(position, "control-character", message, "delete it, and save the file as UTF-8")


def _names_beside(path: Path) -> list[str]:
    try:
        return sorted(os.listdir(path.parent))
    except OSError:
        return []
