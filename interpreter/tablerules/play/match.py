"""People and bots at one game: whose move it is, undo, and a record kept as play goes. It knows no screen."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from pathlib import Path

from tablerules.engine.bot_names import HUMAN, bot_move
from tablerules.engine.game import Game, Option
from tablerules.engine.inspection import history, is_formality
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Move, Record, Undo
from tablerules.engine.records.replay import RecordMismatch, Replay
from tablerules.engine.rules import Rules
from tablerules.source.diagnostics import Diagnostic, RulesetError


def _asks_a_human(game: Game, seats: Sequence[str]) -> bool:
    """With several humans, a question is put even so if passing over it would show the others what a player lacks."""
    is_human = game.player is not None and seats[game.player - 1] == HUMAN
    return is_human and not is_formality(game, unwatched=seats.count(HUMAN) == 1)


def _new_ticket() -> str:
    """It is random, since a count of the moves would tell how many the others have made in secret."""
    return secrets.token_hex(6)


class Match:
    """starting.py makes one. Read `game`, but move through the match; an undo replaces `game`."""

    def __init__(self, rules: Rules, game: Game, record: Record, earlier: dict[int, Game]) -> None:
        self.rules = rules
        self.game = game
        self.record = record
        self.file: RecordFile | None = None
        self.write_error: OSError | None = None  # Why the file is behind the game, if it is. Each move tries again.
        self.value: bytes | None = b""  # What `learned` plays by, or None while it trains. Whoever seats it sets this.
        self.imagined: list[Diagnostic] = []  # Faults that bots have met in thinking ahead.
        self.ticket = _new_ticket()  # Names the present decision. A screen refuses a click that carries another.
        self._earlier = earlier  # Moves made -> the game then, for each decision that a human made.

    @classmethod
    def begin(cls, rules: Rules, seats: Sequence[str], seed: int) -> Match:
        """`seats` holds HUMAN or a bot's name for each player."""
        game = rules.start(len(seats), seed)
        record = Record.begin(rules, seats, seed, game)
        record.catch_up(game)
        return cls(rules, game, record, {})

    @classmethod
    def resume(cls, rules: Rules, seats: Sequence[str], file: RecordFile) -> Match:
        """Goes on from the end of a record, in the same file. Raises RecordMismatch if the rules now depart from it."""
        match = cls._at_end_of(file.record, rules, seats)
        match.file = file
        return match

    @classmethod
    def branch(cls, rules: Rules, seats: Sequence[str], record: Record) -> Match:
        """Goes on from as much of a record as the rules still agree with, leaving that record as it is."""
        try:
            return cls._at_end_of(record.copy(), rules, seats)
        except RecordMismatch as difference:
            if difference.agreed is None:
                raise
            shorter = record.copy()
            shorter.add(Undo(len(record.moves) - difference.agreed, peeked=True))
            return cls._at_end_of(shorter, rules, seats)

    @classmethod
    def _at_end_of(cls, record: Record, rules: Rules, seats: Sequence[str]) -> Match:
        earlier = {}
        for made, game in enumerate(Replay(record, rules).positions()):
            if made < len(record.moves) and _asks_a_human(game, seats):
                earlier[made] = game.copy()
        record.use(rules, seats)
        record.catch_up(game)
        return cls(rules, game, record, earlier)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.record.setup.bots

    @property
    def humans(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats, 1) if name == HUMAN]

    @property
    def waits_for_bot(self) -> bool:
        """Also while a human has nothing to choose but "done": that move is made for them, as a bot's would be."""
        return self.game.player is not None and not _asks_a_human(self.game, self.seats)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes the whole record to `path`, and keeps it there from now on. Raises FileExistsError if it is taken."""
        self.file = RecordFile.create(path, self.record, overwrite=overwrite)
        self.write_error = None

    def save_beside(self, path: Path) -> None:
        """As `save`, but finds a free name like `path`."""
        self.file = RecordFile.create_beside(path, self.record)
        self.write_error = None

    def choose(self, option: Option) -> None:
        """Makes a move. If the rules fail, the record notes it, the game is unchanged, and RulesetError is raised."""
        seat, made = self.game.player, len(self.record.moves)
        before = self.game.copy() if _asks_a_human(self.game, self.seats) else None
        try:
            self.game.choose(option)
        except RulesetError as error:
            assert seat is not None
            self.record.add(Move(seat, option.key, option.label, error=error.diagnostics[0].message))
            self.flush()
            raise
        if before is not None:
            self._earlier[made] = before
        self.ticket = _new_ticket()
        self.record.catch_up(self.game)
        self.flush()

    def bot_option(self, game: Game) -> Option:
        """What the bot whose turn it is picks. `game` is this match's, or a copy of it for a thread to think in."""
        assert game.player is not None
        if game.player in self.humans:
            return game.options()[0]
        return bot_move(self.seats[game.player - 1], game, self.imagined.append, self.value)

    def move_bot(self) -> None:
        self.choose(self.bot_option(self.game))

    def next_undo(self) -> Undo | None:
        """What `undo` would take back: the last move by a human and the bots' moves since. None if there is none."""
        if not self._earlier:
            return None
        turns = history(self.game)[max(self._earlier) + 1 :]
        return Undo(len(turns), peeked=any(turn.revealed for turn in turns))

    def undo(self) -> Undo | None:
        undo = self.next_undo()
        if undo is not None:
            self.game = self._earlier.pop(max(self._earlier))
            self.ticket = _new_ticket()
            self.record.add(undo)
            self.flush()
        return undo

    def flush(self) -> None:
        """Brings the file up to date. A full disk must not end the game, so a failure is kept in `write_error`."""
        if self.file is not None:
            try:
                self.file.flush()
                self.write_error = None
            except OSError as error:
                self.write_error = error
