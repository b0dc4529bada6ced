"""The folder in which a host keeps its games.

    table-1.jsonl         the record of a game
    table-1.seats.json    the secret token in each person's address
    rules/VERSION/        a copy of the rules that some of the games are played by

A game is played by a copy, so it can be finished, replayed and reviewed however the designer's own files change.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tablerules.engine.loading import load
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import RecordStart
from tablerules.engine.records.replay import rules_of
from tablerules.engine.rules import Rules, program_of
from tablerules.play.match import Match
from tablerules.play.starting import new_match, recorded_seats
from tablerules.source import limits
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.pictures import MEDIA_TYPES
from tablerules.source.provider import DISK
from tablerules.source.saving import save, save_folder
from tablerules.source.tree import Position

_TOKEN_BYTES = 18  # 144 bits.
_TOKEN = re.compile(r"[\w-]{24,}", re.ASCII)
_SEATS_FILE = re.compile(r"table-([0-9]+)\.seats\.json")


@dataclass(frozen=True)
class SavedTable:
    number: int
    record: Path
    tokens: dict[int, str]  # By seat, for the seats that people have.


class HostFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._rules: dict[object, Rules] = {}  # Games by the same rules share them.

    def table_numbers(self) -> list[int]:
        return sorted(int(found[1]) for file in self.path.iterdir() if (found := _SEATS_FILE.fullmatch(file.name)))

    def table(self, number: int) -> SavedTable:
        """Raises RulesetError if its file of seats is damaged."""
        file = self._seats_file(number)
        try:
            tokens = {int(seat): token for seat, token in json.loads(file.read_bytes()).items()}
            if all(_TOKEN.fullmatch(token) for token in tokens.values()):
                return SavedTable(number, self._record_file(number), tokens)
        except (ValueError, TypeError, AttributeError):
            pass
        message, help = "this is not a list of seats and their tokens", "restore the file, or delete it"
        raise RulesetError([Diagnostic(Position(str(file)), "error", "bad-record", message, help)])

    def open_table(self, rules: Rules, seats: Sequence[str]) -> tuple[SavedTable, Match]:
        """`rules` are from `keep`. The record is written first, so no address leads to a game that is not saved."""
        match = new_match(rules, seats)
        number = max(self.table_numbers(), default=0) + 1
        while self._record_file(number).exists():
            number += 1
        match.save(self._record_file(number))
        tokens = {seat: secrets.token_urlsafe(_TOKEN_BYTES) for seat in match.humans}
        save(self._seats_file(number), json.dumps(tokens).encode("ascii"))
        return SavedTable(number, self._record_file(number), tokens), match

    def resume(self, file: RecordFile) -> Match:
        """Raises RulesetError if the game's rules are gone or no longer agree with it."""
        key = _identity(file.record.setup)
        if key not in self._rules:
            self._rules[key] = rules_of(file.record)
        try:
            seats = recorded_seats(file.record, self._rules[key])
        except ValueError as error:
            fault = Diagnostic(file.record.setup.position, "error", "bad-record", str(error), "correct `bots`")
            raise RulesetError([fault]) from None
        return Match.resume(self._rules[key], seats, file)

    def keep(self, rules: Rules) -> Rules:
        """The same rules, loaded from a copy in this folder. The copy is named by its content, and never changed."""
        program = program_of(rules)
        files = [Path(os.path.abspath(file)) for file in program.files]
        game, *variants = (Path(os.path.abspath(path)) for path in (program.path, *program.variant_paths))
        if self._names_pictures(files):
            files += self._pictures_in(game.parent)
        root = Path(os.path.commonpath([file.parent for file in files]))
        contents = {str(file.relative_to(root)): DISK.read(file) for file in sorted(set(files))}
        version = hashlib.sha256(repr([*contents.items()]).encode()).hexdigest()
        copy = self.path / "rules" / version[:12]
        if not copy.exists():
            save_folder(copy, contents)
        kept = load(
            copy / game.relative_to(root), [copy / path.relative_to(root) for path in variants], program.overrides
        )
        return self._rules.setdefault(_identity(RecordStart.of(kept, ())), kept)

    def _names_pictures(self, files: Sequence[Path]) -> bool:
        """A picture's name can be worked out in play, so either all the folder's pictures are kept or none is."""
        words = [b"picture", *(suffix.encode() for suffix in MEDIA_TYPES)]
        return any(
            word in DISK.read(file).lower() for file in files if file.suffix in (".yaml", ".yml") for word in words
        )

    def _pictures_in(self, folder: Path) -> list[Path]:
        return [
            path
            for path in DISK.under(folder)
            if path.suffix.lower() in MEDIA_TYPES
            and DISK.is_file(path)
            and not DISK.leads_out(path, folder)
            and not path.resolve().is_relative_to(self.path / "rules")
            and path.stat().st_size <= limits.FILE_BYTES
        ]

    def _record_file(self, number: int) -> Path:
        return self.path / f"table-{number}.jsonl"

    def _seats_file(self, number: int) -> Path:
        return self.path / f"table-{number}.seats.json"


def _identity(setup: RecordStart) -> object:
    return setup.ruleset, setup.variants, tuple(sorted(setup.settings.items()))
