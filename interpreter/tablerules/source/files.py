"""Opens the files of one load: decodes them, hashes them, and keeps them within the limits and their folder."""

from __future__ import annotations

import codecs
import hashlib
import os
import re
import stat
import unicodedata
from pathlib import Path, PureWindowsPath

from tablerules.source import limits
from tablerules.source.diagnostics import Refused, Report, suggest
from tablerules.source.tree import Position, Scalar

# Characters that steer a terminal or reorder what a reviewer sees, and those that are not characters at all.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = re.compile("[\xa0\u2007\u202f\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


class Files:
    """The files read so far, and what is left of the limits that they share."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.hashes: dict[str, str] = {}
        self.values = 0
        self.reread = 0
        self._bytes = 0
        self._opened = 0

    @property
    def exhausted(self) -> bool:
        """Whether a shared limit is spent, so that opening more files would only repeat the message."""
        return self.values > limits.VALUES or self._bytes > limits.TOTAL_BYTES or self._opened > limits.FILES

    def too_many_values(self, position: Position) -> Refused:
        message = f"the files hold more than {limits.VALUES:,} values, with each alias counted in full"
        return Refused(position, "too-large", message, "give copies of an item a `count`, and use fewer aliases")

    def text(self, path: Path, named_at: Position | None = None) -> str:
        """The file's text, with `\\n` for every line end. Raises Refused."""
        start = Position(str(path))
        blame = named_at or start
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise Refused(blame, "unreadable-file", f"`{path.name}` is not a plain file", "name a YAML or CSV file")
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except FileNotFoundError:
            help = suggest(path.name, _names_beside(path), "a path is relative to the file that names it")
            raise Refused(blame, "missing-file", f"there is no file `{path.name}` in `{path.parent}`", help) from None
        except OSError as error:
            message = f"cannot read `{path.name}`: {error.strerror}"
            raise Refused(blame, "unreadable-file", message, "check its path and permissions") from None
        if len(data) > limits.FILE_BYTES:
            raise Refused(start, "too-large", f"the file is over {limits.FILE_BYTES:,} bytes", "split it into parts")
        self._bytes += len(data)
        self._opened += 1
        if self._bytes > limits.TOTAL_BYTES or self._opened > limits.FILES:
            message = f"a ruleset may read at most {limits.FILES} files and {limits.TOTAL_BYTES:,} bytes in all"
            raise Refused(blame, "too-large", message, "use fewer or smaller files")
        self.hashes[str(path)] = hashlib.sha256(data).hexdigest()
        return _decode(data, start)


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
    path = Path(os.path.normpath(Path(name.position.file).parent / written))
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


def guess_text(data: bytes) -> str:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252. Raises UnicodeDecodeError for a file that mixes them."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif len(data) > 3 and data[:4].count(0) == 2 and data[0::2][:2].count(0) != 1:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            if not data.decode("utf-8", "ignore").isascii():
                raise
            text = data.decode("cp1252")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return text


def _decode(data: bytes, start: Position) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")):
        message = "this is a workbook, a document or an archive, not plain text"
        raise Refused(start, "bad-encoding", message, "save a table as CSV, and rules as plain UTF-8 text")
    try:
        text = guess_text(data)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode("utf-8", "replace")
        position = position_of(start.file, before, len(before))
        raise Refused(position, "bad-encoding", "the text's encoding breaks here", "save the file as UTF-8") from None
    if found := CONTROL.search(text):
        raise control_character(position_of(start.file, text, found.start()), found.group())
    return text


def control_character(position: Position, character: str) -> Refused:
    message = f"the text holds the control character U+{ord(character):04X}"
    return Refused(position, "control-character", message, "delete it, and save the file as UTF-8")


def _names_beside(path: Path) -> list[str]:
    try:
        return sorted(os.listdir(path.parent))
    except OSError:
        return []
