"""Plays a record again, perhaps under rules that have changed since, up to the first difference."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from tablerules.engine.game import Game
from tablerules.engine.inspection import history, refusals, reseed
from tablerules.engine.loading import load
from tablerules.engine.records.record import End, Move, Record
from tablerules.engine.revisions import start_as_of
from tablerules.engine.rules import Rules, program_of
from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.locate import locate, locate_variant
from tablerules.source.tree import Position


class RecordMismatch(RulesetError):
    """The game no longer goes as recorded. Its first `agreed` moves still do; None if not even the start does."""

    def __init__(self, diagnostic: Diagnostic, agreed: int | None) -> None:
        super().__init__([diagnostic])
        self.agreed = agreed


def rules_of(
    record: Record,
    ruleset: str | Path | None = None,
    variants: Sequence[str | Path] = (),
    settings: Mapping[str, str] | None = None,
) -> Rules:
    """Loads the record's rules as they are now. `ruleset` stands in for its own; the rest go on top of its own."""
    setup = record.setup
    path = setup.ruleset if ruleset is None else locate(ruleset)
    if not path.is_file():
        advice = "put it back, or name the ruleset: `tablerules replay FILE --ruleset RULESET`"
        raise _lost(setup.position, f"the ruleset `{path}` is gone", advice)
    stack = [_moved(variant, setup.ruleset.parent, path.resolve().parent) for variant in setup.variants]
    added = [locate_variant(path, variant).resolve() for variant in variants]
    for index, variant in enumerate(stack):
        if not variant.is_file():
            namesake = next((other for other in added if other.name == variant.name), None)
            if namesake is None:
                raise _lost(
                    setup.position, f"the variant `{variant}` is gone", "put it back, or give it with --variant"
                )
            stack[index] = namesake
    stack += [variant for variant in added if variant not in stack]
    given = {**setup.settings, **(settings or {})}
    loaded = partial(load, _short(path), [_short(variant) for variant in stack])
    rules = loaded(given)
    declared = program_of(rules).ruleset.settings
    former = {name: each.formerly for name, each in declared.items() if each.formerly is not None and name not in given}
    return loaded(given | former) if former else rules


def _moved(variant: Path, old_folder: Path, new_folder: Path) -> Path:
    """A ruleset's own variants move with it."""
    return new_folder / variant.relative_to(old_folder) if variant.is_relative_to(old_folder) else variant


def _short(path: Path) -> Path:
    """Keeps messages about nearby files short."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _lost(position: Position, message: str, advice: str) -> RulesetError:
    return RulesetError([Diagnostic(position, "error", "bad-record", message, advice)])


class Replay:
    """Steps through a record. Raises RecordMismatch where the game departs from it, RulesetError where rules fail."""

    def __init__(self, record: Record, rules: Rules) -> None:
        self.record = record
        self.rules = rules
        self.changed = rules.digest != record.setup.digest

    def positions(self) -> Iterator[Game]:
        """The game at its start and after each move that stands. It is one Game, changed in place."""
        game = self._start()
        for made in range(len(self.record.moves) + 1):
            if made:
                self._make(game, self.record.moves[made - 1], made)
            if made in self.record.reseeds:
                reseed(game, self.record.reseeds[made])
            yield game

    def last_position(self) -> Game:
        *_, game = self.positions()
        return game

    def check_end(self, game: Game) -> None:
        """With `game` at the last position: tries again a move that failed there, and compares the result."""
        record, made = self.record, len(self.record.moves)
        if record.failed is not None:
            self._check_offered(game, record.failed, made + 1)
            game.copy().choose(record.failed.key)
        if record.end is None:
            return
        if not game.over:
            message = f"the game ended after move {made}; now it goes on, and seat {game.player} decides"
            raise self._difference(record.end.position, message, made)
        if (now := End.of(game)) != record.end:
            message = f"the result was {_result(record.end)}; now it is {_result(now)}"
            raise self._difference(record.end.position, message, made)

    def _start(self) -> Game:
        start = self.record.start
        if start.players not in self.rules.players:
            allowed = f"{self.rules.players[0]} to {self.rules.players[-1]}"
            message = f"the game had {start.players} players; the rules now take {allowed}"
            raise self._difference(start.position, message, None)
        game = start_as_of(start.revision, self.rules, start.players, start.seed)
        if start.chance is not None and (change := _chance_change(start.chance, history(game)[0].chance)):
            raise self._difference(start.position, f"before the first move, {change}", None)
        return game

    def _make(self, game: Game, move: Move, number: int) -> None:
        self._check_offered(game, move, number)
        game.choose(move.key)
        if change := _chance_change(move.chance, history(game)[-1].chance):
            raise self._difference(move.position, f"after move {number}, `{move.label}`, {change}", number - 1)

    def _check_offered(self, game: Game, move: Move, number: int) -> None:
        was = f"move {number} was `{move.label}` by seat {move.seat}"
        if game.over:
            raise self._difference(move.position, f"{was}; now the game is over before it", number - 1)
        if game.player != move.seat:
            raise self._difference(move.position, f"{was}; now it is seat {game.player} who decides", number - 1)
        keys = [option.key for option in game.options()]
        if move.key in keys:
            return
        if refusal := next((refusal for refusal in refusals(game) if refusal.key == move.key), None):
            message = f"{was}; now it is refused: {refusal.reason} ({refusal.position})"
        else:
            offered = ", ".join(f"`{key}`" for key in keys[:8]) + (", ..." if len(keys) > 8 else "")
            message = f"{was}; now it is not an option ({suggest(move.key, keys, f'they are {offered}')})"
        raise self._difference(move.position, message, number - 1)

    def _difference(self, position: Position, message: str, agreed: int | None) -> RecordMismatch:
        if self.changed:
            advice = "the rules have changed since this game was recorded; use the old ones to see the rest of it"
        else:
            advice = "the rules are the same, so the record was edited, or written by another version of tablerules"
        return RecordMismatch(Diagnostic(position, "error", "record-differs", message, advice), agreed)


def _chance_change(recorded: Sequence[str], now: Sequence[str]) -> str | None:
    for before, after in zip_longest(recorded, now):
        if before != after:
            return f"chance gave {_outcome(before)}; now it gives {_outcome(after)}"
    return None


def _outcome(name: str | None) -> str:
    return "nothing more" if name is None else f"`{name}`"


def _result(end: End) -> str:
    winners = " and ".join(f"seat {seat}" for seat in end.winners) or "nobody"
    return f"{', '.join(map(str, end.scores))}, won by {winners}{' at the cap' if end.capped else ''}"
