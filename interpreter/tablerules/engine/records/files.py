"""Records as JSON Lines files. schemas/record.schema.json gives the shape of a line."""

from __future__ import annotations

import functools
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from tablerules.engine.records.record import End, Entry, Move, Note, Record, RecordStart, Reseed, Start, Undo
from tablerules.engine.revisions import REVISION
from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.file_names import as_stored
from tablerules.source.saving import save, sync
from tablerules.source.shipped import shipped
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

FORMAT = 1
MAX_BYTES = 64 * 2**20
_LATER_LINES = ("move", "undo", "reseed", "resume", "note", "end")
_CUT_HERE = "restore the file, or delete this line and those after it to keep the game up to here"


@dataclass
class RecordFile:
    """A record and the file that holds it."""

    path: Path
    record: Record
    warnings: list[Diagnostic] = field(default_factory=list)
    _saved: int = 0  # How many of the record's entries are in the file.
    _content: bytes = b""  # The file as this object last saw it.
    _intact: int = 0  # Its length without a torn last line.

    @classmethod
    def create(cls, path: Path, record: Record, *, overwrite: bool = False) -> RecordFile:
        """Raises FileExistsError rather than replace a file, unless told to."""
        content = encode(record, path)
        save(path, content, overwrite=overwrite)
        return cls(path, record, [], len(record.entries), content, len(content))

    @classmethod
    def create_beside(cls, path: Path, record: Record) -> RecordFile:
        """As `create`, but puts a number in the name if it is taken."""
        path.parent.mkdir(parents=True, exist_ok=True)
        candidate, number = path, 1
        while True:
            try:
                return cls.create(candidate, record)
            except FileExistsError:
                number += 1
                candidate = path.with_stem(f"{path.stem}-{number}")

    @classmethod
    def read(cls, path: Path) -> RecordFile:
        """Raises RulesetError, with the line, for a damaged file. A torn last line is only a warning."""
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        reader = _Reader(path)
        record, intact = reader.read(content)
        return cls(path, record, reader.warnings, len(record.entries), content, intact)

    def flush(self) -> None:
        """Appends the entries added since the last time. Raises OSError if it can't; a later call tries again."""
        entries = self.record.entries[self._saved :]
        if not entries:
            return
        kept = self._content[: self._intact]
        added = b"" if kept.endswith(b"\n") else b"\n"
        added += b"".join(_line(_entry_json(entry, self.path)) for entry in entries)
        with self.path.open("r+b") as file:
            found = file.read()
            ours_but_torn = found.startswith(kept) and added.startswith(found[len(kept) :])
            if found != self._content and not ours_but_torn:
                raise OSError(None, "another program has changed the record", str(self.path))
            file.seek(len(kept))
            file.truncate()
            file.write(added)
            sync(file)
        self._content = kept + added
        self._intact = len(self._content)
        self._saved += len(entries)


def encode(record: Record, path: Path) -> bytes:
    """The content of a file at `path` that holds `record`."""
    start = record.start
    first = {"format": FORMAT, **_setup_json(start.setup, path), "players": start.players, "seed": start.seed}
    first["revision"] = start.revision
    if start.chance is not None:
        first["chance"] = start.chance
    return _line(first) + b"".join(_line(_entry_json(entry, path)) for entry in record.entries)


def _line(data: dict[str, Any]) -> bytes:
    # A file name that is not valid Unicode holds lone surrogates, and their backslash escapes are valid JSON.
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def _entry_json(entry: Entry, path: Path) -> dict[str, Any]:
    match entry:
        case Move():
            extras = {"label": entry.label != entry.key and entry.label, "chance": entry.chance, "error": entry.error}
            return {"seat": entry.seat, "move": entry.key} | {key: value for key, value in extras.items() if value}
        case Undo():
            return {"undo": entry.moves, "peeked": entry.peeked}
        case Reseed():
            return {"reseed": entry.seed}
        case Note():
            return {"note": entry.text, "seat": entry.seat, "on": entry.on}
        case RecordStart():
            return {"resume": _setup_json(entry, path)}
        case End():
            return {"end": "capped" if entry.capped else "finished", "winners": entry.winners, "scores": entry.scores}


def _setup_json(setup: RecordStart, path: Path) -> dict[str, Any]:
    folder = path.resolve().parent
    name = setup.ruleset.parent.name
    ruleset = name if _shipped_ruleset(name) == setup.ruleset else _relative(setup.ruleset, folder)
    variants = [
        variant.stem if _own_variant(setup.ruleset, variant.stem) == variant else _relative(variant, folder)
        for variant in setup.variants
    ]
    data: dict[str, Any] = {"game": setup.game, "ruleset": ruleset, "variants": variants}
    if any("/" in reference for reference in (ruleset, *variants)):
        data["written_in"] = folder.as_posix()
    data |= {"settings": dict(setup.settings), "digest": setup.digest, "bots": setup.bots}
    return data | ({"values": dict(setup.values)} if setup.values else {})


def _shipped_ruleset(name: str) -> Path:
    return (shipped("rulesets") / name / "game.yaml").resolve()


def _own_variant(ruleset: Path, name: str) -> Path:
    return as_stored(ruleset.parent / "variants" / f"{name}.yaml").resolve()


def _relative(target: Path, folder: Path) -> str:
    try:
        written = Path(os.path.relpath(target, folder)).as_posix()
    except ValueError:  # On another drive.
        return target.as_posix()
    return written if "/" in written else f"./{written}"


@functools.cache
def _validator(kind: str) -> Validator:
    from jsonschema import Draft202012Validator

    schema = json.loads((shipped("schemas") / "record.schema.json").read_text(encoding="utf-8"))
    return Draft202012Validator(schema["$defs"][kind])


class _Reader:
    """Reads one file, a line at a time, and stops at the first fault."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[Diagnostic] = []
        self.number = 1
        self.text = ""

    def read(self, content: bytes) -> tuple[Record, int]:
        """The record, and how many bytes of `content` hold it."""
        if len(content) > MAX_BYTES:
            self.fail(f"the file is larger than {MAX_BYTES // 2**20} MB", "check that it is a game record")
        record: Record | None = None
        intact = len(content)
        lines = content.split(b"\n")
        for self.number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                self.text = line.decode("utf-8-sig").rstrip()
                data = json.loads(self.text)
            except (ValueError, RecursionError) as error:
                if record is None:
                    self.refuse_file()
                here = Position(str(self.path), self.number, getattr(error, "colno", 1))
                if self.number < len(lines):
                    self.fail("this line of the record is not valid JSON", _CUT_HERE, here)
                message, advice = "the last line was cut short, and is left out", "every earlier move is kept"
                self.warnings.append(Diagnostic(here, "warning", "torn-record", message, advice))
                intact -= len(line)
                break
            if record is None:
                record = Record(self.start(data))
            else:
                record.add(self.entry(data, record))
        if record is None:
            self.refuse_file()
        return record, intact

    def start(self, data: Any) -> Start:
        if not isinstance(data, dict) or "format" not in data:
            self.refuse_file()
        if type(data["format"]) is int and data["format"] > FORMAT:
            message = f"this record has format {data['format']}; this version of tablerules reads format {FORMAT}"
            self.fail(message, "upgrade tablerules", self.at("format"))
        self.check(data, "start")
        players, revision = int(data["players"]), int(data.get("revision", 1))
        if revision > REVISION:
            message = f"this record has revision {revision}; this version of tablerules plays up to revision {REVISION}"
            self.fail(message, "upgrade tablerules", self.at("revision"))
        chance = tuple(data["chance"]) if "chance" in data else None
        position = self.at("chance", "players")
        return Start(self.setup(data, players), players, int(data["seed"]), chance, position, revision)

    def entry(self, data: Any, record: Record) -> Entry:
        kind = next((key for key in _LATER_LINES if key in data), None) if isinstance(data, dict) else None
        if kind is None:
            self.fail(f"this line has none of the keys {', '.join(_LATER_LINES)}", _CUT_HERE)
        self.check(data, kind)
        if kind == "move":
            key = data["move"]
            chance = tuple(data.get("chance", ()))
            return Move(int(data["seat"]), key, data.get("label", key), chance, data.get("error"), self.at("move"))
        if kind == "undo":
            if data["undo"] > len(record.moves):
                self.fail("this undo takes back more moves than were made", _CUT_HERE, self.at("undo"))
            return Undo(int(data["undo"]), data.get("peeked", False))
        if kind == "reseed":
            return Reseed(int(data["reseed"]))
        if kind == "note":
            if data["on"] > len(record.moves) or data["seat"] > record.start.players:
                self.fail("this note names a move or a seat that the game lacks", "correct or delete this line")
            return Note(int(data["seat"]), int(data["on"]), data["note"])
        if kind == "resume":
            return self.setup(data["resume"], record.start.players)
        winners, scores = (tuple(int(number) for number in data[key]) for key in ("winners", "scores"))
        return End(data["end"] == "capped", winners, scores, self.at("end"))

    def setup(self, data: dict[str, Any], players: int) -> RecordStart:
        bots = tuple(data.get("bots", ()))
        if bots and len(bots) != players:
            self.fail(f"`bots` names {len(bots)} seats of {players}", "give one name a seat", self.at("bots"))
        folders = [self.path.resolve().parent, *([Path(data["written_in"])] if "written_in" in data else [])]

        def find(reference: str) -> Path:
            candidates = [as_stored(folder / reference).resolve() for folder in folders]
            return next((candidate for candidate in candidates if candidate.exists()), candidates[0])

        try:
            ruleset = find(data["ruleset"]) if "/" in data["ruleset"] else _shipped_ruleset(data["ruleset"])
            variants = tuple(
                find(variant) if "/" in variant else _own_variant(ruleset, variant)
                for variant in data.get("variants", ())
            )
        except (ValueError, OSError, RuntimeError):
            self.fail("a path on this line can't be a file's name", "correct the path", self.at("ruleset"))
        settings = {
            name: int(value) if isinstance(value, float) else value for name, value in data.get("settings", {}).items()
        }
        game, values = data.get("game", ""), data.get("values", {})
        return RecordStart(game, ruleset, variants, settings, data["digest"], bots, self.at("ruleset"), values)

    def check(self, data: dict[str, Any], kind: str) -> None:
        error = next(iter(_validator(kind).iter_errors(data)), None)
        if error is None:
            return
        advice = "restore the file, or correct this line" if kind == "start" else _CUT_HERE
        found: Any = error.instance
        schema: Any = error.schema
        if error.validator == "additionalProperties":
            key = next(key for key in found if key not in schema["properties"])
            self.fail(f"a record has no key `{key}` here", suggest(key, schema["properties"], advice), self.at(key))
        if error.validator == "required":
            self.fail(f"this line lacks `{next(key for key in schema['required'] if key not in found)}`", advice)
        key = next(step for step in reversed(error.path) if isinstance(step, str))
        self.fail(f"`{key}` is wrong: {error.message[-200:]}", advice, self.at(key))

    def at(self, *keys: str) -> Position:
        """Where the first of these keys that the current line has is written."""
        for key in keys:
            if (found := self.text.find(f'"{key}"')) >= 0:
                return Position(str(self.path), self.number, found + 1, len(key) + 2)
        return Position(str(self.path), self.number)

    def refuse_file(self) -> NoReturn:
        self.fail("this is not a game record", "give a file that `tablerules play --record` wrote")

    def fail(self, message: str, advice: str, position: Position | None = None) -> NoReturn:
        raise RulesetError([Diagnostic(position or self.at(), "error", "bad-record", message, advice)])
