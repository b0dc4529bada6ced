"""What the commands that study games share: their options, loading their rules, and where they play."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click
from click.core import ParameterSource

from tablerules.cli import games as shared
from tablerules.cli import learning, outputs, reporting, running
from tablerules.cli.common import find_ruleset, find_variants, note, plain, refuse_bad_settings, say_json
from tablerules.engine.bot_names import LEARNED
from tablerules.source.diagnostics import RulesetError

if TYPE_CHECKING:
    from tablerules.engine.host import Engine
    from tablerules.engine.rules import Rules
    from tablerules.lab.learning.schedule import Budget
    from tablerules.lab.learning.weights import Learner
    from tablerules.lab.runs.workers import Origin, RunPlan
    from tablerules.lab.studies.expectations import CheckedLimit
    from tablerules.lab.studies.study import Side
    from tablerules.lab.studies.venue import Venue

_Command = TypeVar("_Command", bound=Callable[..., Any])
_GAME = click.IntRange(1, running.MOST_GAMES)


@dataclass(frozen=True)
class Options:
    """The values of `study_options`, or of `play_options` alone."""

    games: int
    bots: tuple[str, ...]
    seed: int
    jobs: int | None
    engine: Engine
    form: str
    details: bool
    report: Path | None
    scheduler: str | None
    trained: Path | None
    overwrite: bool
    players: int | None = None
    counts: range | None = None  # Several numbers of players.
    csv_path: Path | None = None
    limits: tuple[str, ...] = ()
    start: Path | None = None
    only: int | None = None
    record: Path | None = None

    @property
    def sizes_run(self) -> bool:
        """Whether the number of games was left to the command."""
        return click.get_current_context().get_parameter_source("games") is ParameterSource.DEFAULT

    @property
    def wants_only_words(self) -> bool:
        """Whether no file, limit or program depends on the games."""
        return self.form != "json" and not (self.report or self.csv_path or self.limits or self.only)

    def at_each_count(self) -> list[Options]:
        """These options for each number of players that was asked for."""
        if self.counts is None:
            return [self]
        if len(self.counts) > 1:
            for option, value in (("--only", self.only), ("--from", self.start), ("--trained", self.trained)):
                if value is not None:
                    raise click.BadParameter(f"{option} is for one number of players", param_hint="--players")
            if len(self.bots) > 1:
                raise click.BadParameter("with several numbers of players, name one bot for all", param_hint="--bots")
        return [replace(self, players=players) for players in self.counts]


def _parse_counts(_context: click.Context, _option: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,3})\s*(?:(?:\.\.|-)\s*(\d{1,3})\s*)?", text)
    counts = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not counts:
        raise click.BadParameter(plain(f"{text!r} is not a number or a rising range, such as 3 or 2..4"))
    return counts


_counts_option = click.option(
    "--players",
    "counts",
    metavar="N|LOW..HIGH",
    callback=_parse_counts,
    help="The number of seats, or a range such as 2..4.  [default: as many as --bots names, or the fewest]",
)


def play_options(games_help: str, bot: str | Callable[[Any], Any], games: int = 1000) -> Callable[[_Command], _Command]:
    """`bot` is the default of `--bots`, or the command's own option of that name."""
    return _together(
        click.option("--games", type=_GAME, default=games, metavar="N", help=f"{games_help}  [default: {games}]"),
        running.bots_option(default=bot) if isinstance(bot, str) else bot,
        learning.trained_option,
        running.seed_option,
        running.jobs_option,
        running.engine_option,
        reporting.format_option,
        reporting.details_option,
        reporting.report_option,
        click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    )


def study_options(games_help: str) -> Callable[[_Command], _Command]:
    file = shared.FILE_TO_WRITE
    return _together(
        _counts_option,
        play_options(games_help, LEARNED),
        click.option("--csv", "csv_path", type=file, help="Also write a row for each game to this file."),
        click.option(
            "--expect",
            "limits",
            multiple=True,
            metavar="LIMIT",
            help="Exit with 1 unless this holds, such as 'seat_1_wins<=0.55'. May be repeated.",
        ),
        click.option("--from", "start", type=shared.RECORD_TO_READ, metavar="RECORD", help="Start where it ends."),
        click.option("--only", type=_GAME, metavar="GAME", help="Play one game of the run."),
        click.option("--record", type=file, help="With --only: save that game for `tablerules replay`."),
        outputs.overwrite_option,
    )


def _together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def load_side(
    ruleset: str, variants: Sequence[str], settings: Mapping[str, str], options: Options, counting: bool = False
) -> Rules:
    """Loads the rules of one side. With --from, the record's own variants and settings are applied first."""
    from tablerules.engine.loading import load_rules
    from tablerules.engine.rules import program_of

    if options.record is not None and options.only is None:
        raise click.UsageError("--record saves one game: say which with --only GAME")
    if options.start is not None:
        program = program_of(shared.open_record(options.start, ruleset, variants, settings)[1])
        return load_rules(program.path, program.variant_paths, program.overrides, counting=counting)
    find_variants(find_ruleset(ruleset), variants)
    try:
        return load_rules(ruleset, variants, settings, counting=counting)
    except RulesetError as error:
        refuse_bad_settings(error.diagnostics)
        raise


def _origin(rules: Rules, options: Options) -> Origin | None:
    from tablerules.engine.records.files import RecordFile
    from tablerules.engine.records.replay import Replay
    from tablerules.lab.runs.workers import Origin

    if options.start is None:
        return None
    record = RecordFile.read(options.start).record
    if options.players not in (None, record.start.players):
        raise click.BadParameter(f"the record is of a game for {record.start.players}", param_hint="--players")
    game = Replay(record, rules).last_position()
    if game.over:
        words = f"the game in {options.start} is over, so nothing is left to play"
        raise click.BadParameter(plain(words), param_hint="--from")
    return Origin(record, game)


def plans_for(sides: Sequence[Rules], options: Options) -> list[RunPlan]:
    """A plan for each side. Unless the options say otherwise, it is for the fewest players that all allow."""
    from tablerules.lab.runs.workers import RunPlan

    origins = [_origin(rules, options) for rules in sides]
    players = origins[0].record.start.players if origins[0] else options.players
    if players is None and len(options.bots) == 1:
        players = max(rules.players[0] for rules in sides)
        if any(players not in rules.players for rules in sides):
            spans = (f"{shared.title(rules)} is for {', '.join(map(str, rules.players))}" for rules in sides)
            raise click.UsageError(plain(f"the sides have no number of players in common: {'; '.join(spans)}"))
    counts = [shared.count_players(rules, players, options.bots) for rules in sides]
    bots = shared.fill_seats(options.bots, counts[0], *sides)
    return [RunPlan(bots, options.seed, options.games, origin=origin) for origin in origins]


def rule_flags(variants: Sequence[str], settings: Mapping[str, str], prefix: str = "") -> list[str]:
    flags = [word for variant in variants for word in (f"--{prefix}variant", variant)]
    return flags + [word for name, value in settings.items() for word in (f"--{prefix}set", f"{name}={value}")]


@contextlib.contextmanager
def playing(options: Options, sides: Sequence[Rules], plan: RunPlan) -> Iterator[Venue]:
    """Gives the venue to play in, which Ctrl-C stops. A cluster that fails before any game ends the command."""
    from tablerules.lab.runs.cluster import ClusterError
    from tablerules.lab.studies.venue import Venue

    def trainer(rules: Rules, players: int, budget: Budget, seed: int) -> Learner:
        return learning.train_with_progress(rules, players, stop, budget, seed, jobs=options.jobs).learner

    trained = learning.given_learner(options.trained, sides, plan.bots)
    try:
        with running.stop_on_interrupt() as stop, running.stage_bars() as progress:
            where = options.engine, options.jobs, options.scheduler
            yield Venue(*where, stop, progress, note, running.note_fallback, trained, trainer)
    except ClusterError as error:
        note(f"error: {error}")
        click.get_current_context().exit(1)


def print_json(data: Mapping[str, Any], checked: Sequence[CheckedLimit] = ()) -> None:
    say_json({**data, "expectations": [one.to_json() for one in checked]})
    for one in checked:
        if not one.met:
            note(one.words)


def end(venue: Venue, partial: bool, failed: bool) -> NoReturn:
    if venue.trouble:
        note(f"error: {venue.trouble}")
    click.get_current_context().exit(1 if venue.trouble else running.INTERRUPTED if partial else int(failed))


def vet_outputs(options: Options, sides: Sequence[Side], out: Path | None = None) -> None:
    from tablerules.engine.rules import program_of

    wanted = [
        outputs.Output("--csv", options.csv_path, outputs.GAME_ROWS),
        outputs.Output("--report", options.report, outputs.REPORT),
        outputs.Output("--record", options.record, outputs.RECORD),
        outputs.Output("--out", out, outputs.VARIANT),
    ]
    rule_files = [file for side in sides for file in program_of(side.rules).files]
    outputs.check_outputs(wanted, options.overwrite, [*rule_files, options.start, options.trained])
