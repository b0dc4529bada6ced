"""The rulesets that an editor has open, and the conversion between its positions and ours.

Our positions count characters from 1, in text whose accents have been joined to their letters and whose invisible
characters are gone. An editor counts code units of UTF-16 or UTF-8 from 0, in the text just as it is.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls import uris
from pygls.workspace import PositionCodec

from tablerules.lab.editing.advisor import Advisor
from tablerules.source.decoding import decode, tidied
from tablerules.source.discovery import ruleset_holding
from tablerules.source.editing.draft import Draft, Edition, is_text
from tablerules.source.editing.splicing import Splice
from tablerules.source.tree import Position

_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class Buffer:
    uri: str
    text: str
    version: int | None


@dataclass(eq=False)
class OpenRuleset:
    """`game` is its game.yaml as the editor names it. `buffers` are its open files, by name within its folder."""

    game: Path
    buffers: dict[str, Buffer] = field(default_factory=dict)
    advisor: Advisor = field(default_factory=Advisor)


class Documents:
    def __init__(self) -> None:
        self.rulesets: dict[Path, OpenRuleset] = {}
        self._open: dict[str, tuple[OpenRuleset, str]] = {}

    def find(self, uri: str) -> tuple[OpenRuleset, str] | None:
        """The ruleset that a file belongs to, if any, and the file's name within it."""
        if uri in self._open:
            return self._open[uri]
        written = uris.to_fs_path(uri) if uris.uri_scheme(uri) == "file" else None
        if written is None or (game := ruleset_holding(Path(written))) is None:
            return None
        return self.rulesets.setdefault(game, OpenRuleset(game)), Path(written).relative_to(game.parent).as_posix()

    def update(self, buffer: Buffer) -> tuple[OpenRuleset, str] | None:
        if (found := self.find(buffer.uri)) is None or not is_text(found[1]):
            return None
        found[0].buffers[found[1]] = buffer
        self._open[buffer.uri] = found
        return found

    def close(self, uri: str) -> OpenRuleset | None:
        if (found := self._open.pop(uri, None)) is None:
            return None
        found[0].buffers.pop(found[1], None)
        return found[0]


class Snapshot:
    """A ruleset's open files at one moment. The others are read from the disk when they are first needed."""

    def __init__(self, ruleset: OpenRuleset, codec: PositionCodec) -> None:
        self.advisor, self.buffers = ruleset.advisor, dict(ruleset.buffers)
        self._game, self._codec = ruleset.game, codec
        self._names: dict[str, str] = {}
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def edition(self) -> Edition:
        """A file whose buffer is unchanged keeps its bytes, so that a warning about their encoding still shows."""
        saved = Draft(self._game).saved
        unsaved = {
            name: buffer.text.encode(errors="replace")
            for name, buffer in self.buffers.items()
            if name not in saved.files or saved.text(name) != tidied(buffer.text)
        }
        return replace(saved, files={**saved.files, **unsaved})

    def path(self, name: str) -> Path:
        return self.edition.game.parent / name

    def name(self, position: Position) -> str:
        """The file that a position lies in. One that lies in none, such as a bad setting's, is put in game.yaml."""
        if position.file not in self._names:
            is_file = Path(position.file).is_absolute()
            self._names[position.file] = self.edition.name_of(position.file) if is_file else self._game.name
        return self._names[position.file]

    def uri(self, name: str) -> str:
        return self.buffers[name].uri if name in self.buffers else (self._game.parent / name).as_uri()

    def version(self, name: str) -> int | None:
        return self.buffers[name].version if name in self.buffers else None

    def _line(self, name: str, number: int) -> str:
        """As the editor has it. `number` counts from 0."""
        if name not in self._lines:
            self._lines[name] = _LINE_END.split(self._raw_text(name))
        return "".join(self._lines[name][number : number + 1])

    def _raw_text(self, name: str) -> str:
        if name in self.buffers:
            return self.buffers[name].text
        content = self.edition.files.get(name, b"") if is_text(name) else b""
        return content.decode(decode(content).encoding or "utf_8", "replace").removeprefix("\ufeff")

    # From the editor

    def position(self, name: str, at: types.Position) -> Position:
        line = self._line(name, at.line)
        units = self._codec.client_num_units
        length = bisect_right(range(len(line) + 1), at.character, key=lambda length: units(line[:length])) - 1
        return Position(str(self.path(name)), at.line + 1, len(tidied(line[:length])) + 1)

    # To the editor

    def range(self, at: Position) -> types.Range:
        name = self.name(at)
        if at.sheet:
            return types.Range(types.Position(0, 0), types.Position(0, 0))
        return types.Range(self.point(name, at.line, at.column), self.point(name, at.line, at.column + at.length))

    def location(self, at: Position) -> types.Location:
        return types.Location(self.uri(self.name(at)), self.range(at))

    def point(self, name: str, line: int, column: int) -> types.Position:
        text = self._line(name, line - 1)
        length = column - 1
        if not text.isascii():
            length = bisect_right(range(len(text) + 1), length, key=lambda length: len(tidied(text[:length]))) - 1
        return types.Position(line - 1, self._codec.client_num_units(text[:length]))

    def text_edit(self, name: str, splice: Splice) -> types.TextEdit:
        text = self.edition.text(name)
        start, end = (
            self.point(name, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
            for offset in (splice.start, splice.end)
        )
        line_end = _LINE_END.search(self._raw_text(name)) if "\n" in splice.text else None
        return types.TextEdit(types.Range(start, end), splice.text.replace("\n", line_end[0] if line_end else "\n"))
