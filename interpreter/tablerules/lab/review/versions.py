"""Sorts records by their version of the rules and their number of players, replays them, and measures each group."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tablerules.engine.bot_names import HUMAN
from tablerules.engine.bulk.measuring import MeasureLayout
from tablerules.engine.bulk.recorded import Played, measure_games, stage_of
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Record
from tablerules.engine.records.replay import Replay, rules_of
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.runs.tally import Endings, rows_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.measures import Catalogue, Meter
from tablerules.lab.studies.statistics import Estimate, Sums
from tablerules.source.diagnostics import Diagnostic, RulesetError


@dataclass
class RecordedGame:
    path: Path
    record: Record
    played: Played | None = None  # None if it can't be replayed.
    stages: list[str] = field(default_factory=list)  # The round and phase in which each move was made.

    @property
    def people(self) -> list[int]:
        """A record that does not say who played is taken to be of people."""
        bots = self.record.setup.bots
        return [seat for seat in range(1, self.record.start.players + 1) if not bots or bots[seat - 1] == HUMAN]

    def stage_of(self, move: int) -> str:
        return self.stages[move - 1] if 1 <= move <= len(self.stages) else ""


@dataclass
class Version:
    """The games of one number of players by one set of rules. `rules` is None if those can no longer be loaded."""

    digest: str
    players: int
    games: list[RecordedGame] = field(default_factory=list)
    rules: Rules | None = None
    estimates: list[Estimate] = field(default_factory=list)

    @property
    def has_own_rules(self) -> bool:
        """If not, the games were replayed by today's rules, as far as those give the same moves and result."""
        return self.rules is not None and self.rules.digest == self.digest

    @property
    def replayed(self) -> list[RecordedGame]:
        return [game for game in self.games if game.played is not None]

    @property
    def ended(self) -> list[RecordedGame]:
        return [game for game in self.games if game.record.end is not None]

    @property
    def measured(self) -> list[RecordedGame]:
        return [game for game in self.ended if game.played is not None]


@dataclass
class Records:
    versions: list[Version] = field(default_factory=list)  # The one that was played first comes first.
    unreadable: list[Diagnostic] = field(default_factory=list)
    not_replayed: list[tuple[Path, Diagnostic]] = field(default_factory=list)
    repeated: list[Path] = field(default_factory=list)  # Copies of another record, or of its earlier part.
    without_people: list[Path] = field(default_factory=list)  # Of bots alone, or of a table that nobody came to.


def read_records(paths: Iterable[Path], ruleset: Path | None = None) -> Records:
    """`ruleset` stands in for the records' own. No record is dropped without an entry that says why."""
    found, games = Records(), []
    for path in sorted(paths, key=lambda path: (path.stat().st_mtime, path)):
        try:
            game = RecordedGame(path, RecordFile.read(path).record)
        except RulesetError as error:
            found.unreadable.append(error.diagnostics[0])
            continue
        if game.record.notes or any(move.seat in game.people for move in game.record.moves):
            games.append(game)
        else:
            found.without_people.append(path)
    versions: dict[tuple[str, int], Version] = {}
    for game in _without_repeats(games, found.repeated):
        key = game.record.setup.digest, game.record.start.players
        versions.setdefault(key, Version(*key)).games.append(game)
    for version in versions.values():
        _replay_all(version, ruleset, found)
        if version.rules is not None:
            version.estimates = _measure(version, version.rules)
    found.versions = list(versions.values())
    return found


def _without_repeats(games: list[RecordedGame], repeated: list[Path]) -> list[RecordedGame]:
    """A game that was saved twice counts once, by its fullest record."""
    kept: dict[object, list[RecordedGame]] = {}
    for game in sorted(games, key=lambda game: (-len(game.record.moves), -len(game.record.notes))):
        record = game.record
        alike = kept.setdefault((record.setup.digest, record.start.players, record.start.seed), [])
        if any(
            other.record.moves[: len(record.moves)] == record.moves and set(record.notes) <= set(other.record.notes)
            for other in alike
        ):
            repeated.append(game.path)
        else:
            alike.append(game)
    return [game for game in games if game.path not in repeated]


def _replay_all(version: Version, ruleset: Path | None, found: Records) -> None:
    """Any of the version's records may lead to its very rules, which then serve them all."""
    fault = None
    for record in {game.record.setup.ruleset: game.record for game in version.games}.values():
        try:
            version.rules = rules_of(record, ruleset)
        except RulesetError as error:
            fault = error.diagnostics[0]
        if version.has_own_rules:
            break
    for game in version.games:
        if version.rules is None:
            assert fault is not None
            found.not_replayed.append((game.path, fault))
            continue
        try:
            _replay(game, version.rules)
        except RulesetError as error:
            found.not_replayed.append((game.path, error.diagnostics[0]))


def _replay(recorded: RecordedGame, rules: Rules) -> None:
    record, replay = recorded.record, Replay(recorded.record, rules)
    choices, stages = [], []
    for made, game in enumerate(replay.positions()):
        if made == 0:
            start = game.copy()
        if made < len(record.moves):
            keys = [option.key for option in game.options()]
            if record.moves[made].key in keys:  # If it is not, the replay says why at its next step.
                choices.append(keys.index(record.moves[made].key))
                stages.append(stage_of(game))
    if record.end is not None:
        replay.check_end(game)
    recorded.played, recorded.stages = Played(start, choices, record.reseeds), stages


def _measure(version: Version, rules: Rules) -> list[Estimate]:
    games = [game.played for game in version.measured if game.played is not None]
    if not games:
        return []
    program, catalogue, sums = program_of(rules), Catalogue(), Sums(1)
    layout = MeasureLayout(program, version.players)
    meter = Meter(catalogue, program.ruleset, layout, RunPlan((HUMAN,) * version.players, 0, len(games)))
    batch = measure_games(rules, layout, games)
    endings = Endings(batch.shape, rows_of(batch).T)
    for places, terms in meter.terms(batch, endings, meter.read(batch, endings)):
        sums.add([terms], places=places)
    return sums.estimates(0, catalogue.measures)
