"""A game as the list of what was decided in it.

A record only grows: an undo is one more entry, so a file can be written as play goes and never needs rewriting.
files.py reads and writes the entries as JSON Lines.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tablerules.engine.game import Game, Turn
from tablerules.engine.inspection import history
from tablerules.engine.revisions import REVISION
from tablerules.engine.rules import Rules, program_of
from tablerules.source.diagnostics import RulesetError
from tablerules.source.tree import Position

_UNSAVED = Position("<record>")


@dataclass(frozen=True)
class RecordStart:
    """The rules in use, and who plays. A later one takes the place of an earlier one."""

    game: str
    ruleset: Path
    variants: tuple[Path, ...]
    settings: Mapping[str, int | bool | str]
    digest: str
    bots: tuple[str, ...]
    position: Position = field(default=_UNSAVED, compare=False)
    values: Mapping[str, int | bool | str] = field(default_factory=dict, compare=False)  # Of all settings, if known.

    @classmethod
    def of(cls, rules: Rules, bots: Sequence[str]) -> RecordStart:
        program = program_of(rules)
        variants = tuple(Path(variant).resolve() for variant in program.variant_paths)
        added = {name: each.value for name, each in program.ruleset.settings.items() if each.formerly is not None}
        settings = added | dict(program.overrides)  # A record without an added one is known to be older than it.
        path = Path(program.path).resolve()
        return cls(rules.name, path, variants, settings, rules.digest, tuple(bots), values=rules.settings)


@dataclass(frozen=True)
class Start:
    """`chance` is None where it is not known, as in a record written by hand; it is then not checked."""

    setup: RecordStart
    players: int
    seed: int
    chance: tuple[str, ...] | None
    position: Position = field(default=_UNSAVED, compare=False)
    revision: int = REVISION


@dataclass(frozen=True)
class Move:
    """A decision. One with an `error` ran into a fault in the rules and changed nothing."""

    seat: int
    key: str
    label: str
    chance: tuple[str, ...] = ()
    error: str | None = None
    position: Position = field(default=_UNSAVED, compare=False)

    @classmethod
    def of(cls, turn: Turn) -> Move:
        assert turn.seat is not None and turn.key is not None and turn.label is not None
        return cls(turn.seat, turn.key, turn.label, tuple(turn.chance))


@dataclass(frozen=True)
class Undo:
    moves: int
    peeked: bool


@dataclass(frozen=True)
class Reseed:
    seed: int


@dataclass(frozen=True)
class Note:
    """A player's remark on a move. Moves count from 1, and a note on 0 is about the start of the game."""

    seat: int
    on: int
    text: str


@dataclass(frozen=True)
class End:
    capped: bool
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    position: Position = field(default=_UNSAVED, compare=False)

    @classmethod
    def of(cls, game: Game) -> End:
        result = game.result
        assert result is not None
        return cls(result.capped, tuple(result.winners), tuple(result.scores[seat] for seat in sorted(result.scores)))


Entry = RecordStart | Move | Undo | Reseed | Note | End


class Record:
    """`entries` is all that happened; the other attributes are what stands once the undos are taken out."""

    def __init__(self, start: Start, entries: Iterable[Entry] = ()) -> None:
        self.start = start
        self.entries: list[Entry] = []
        self.setup = start.setup
        self.moves: list[Move] = []
        self.reseeds: dict[int, int] = {}  # The number of moves made before it -> the new seed.
        self.failed: Move | None = None  # The last move tried, if it ran into a fault.
        self.end: End | None = None
        self.undos: list[Undo] = []
        self.notes: list[Note] = []  # One whose move was taken back is now on the last move before that.
        for entry in entries:
            self.add(entry)

    @classmethod
    def begin(cls, rules: Rules, bots: Sequence[str], seed: int, game: Game | None) -> Record:
        """A record with no moves yet. `game` is None if the rules failed before the first decision."""
        chance = None if game is None else tuple(history(game)[0].chance)
        return cls(Start(RecordStart.of(rules, bots), len(bots), seed, chance))

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        match entry:
            case RecordStart():
                self.setup = entry
            case Move(error=None):
                self.moves.append(entry)
                self.failed = self.end = None
            case Move():
                self.failed = entry
            case Undo():
                del self.moves[-entry.moves :]
                self.reseeds = {made: seed for made, seed in self.reseeds.items() if made <= len(self.moves)}
                self.failed = self.end = None
                self.undos.append(entry)
                self.notes = [replace(note, on=min(note.on, len(self.moves))) for note in self.notes]
            case Note():
                self.notes.append(entry)
            case Reseed():
                self.reseeds[len(self.moves)] = entry.seed
            case End():
                self.end = entry

    def catch_up(self, game: Game) -> None:
        """Adds the moves that `game` has made beyond this record, and its end."""
        for turn in history(game)[len(self.moves) + 1 :]:
            self.add(Move.of(turn))
        with suppress(RulesetError):  # A game whose scoring fails has no end; whoever asks for its result is told why.
            if game.over and self.end != End.of(game):
                self.add(End.of(game))

    def use(self, rules: Rules, bots: Sequence[str]) -> None:
        """Notes that play goes on under these rules and players, if they are not the recorded ones."""
        setup = RecordStart.of(rules, bots)
        if setup != self.setup:
            self.add(setup)

    def copy(self) -> Record:
        return Record(self.start, self.entries)
