"""What the commands that study games share: their options, and the course of a run from loading to exit code."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click
from click.core import ParameterSource

from tablerules.cli import games as shared
from tablerules.cli import learning, outputs, reporting, running
from tablerules.cli.common import counted, find_ruleset, find_variants, note, plain, refuse_bad_settings, say_json
from tablerules.engine.bot_names import DEFAULT_BOT, needs_training
from tablerules.source.diagnostics import RulesetError
from tablerules.source.saving import replacing

if TYPE_CHECKING:
    from tablerules.engine.bulk.batch import Batch
    from tablerules.engine.host import Engine
    from tablerules.engine.rules import Rules
    from tablerules.lab.learning.weights import Learner
    from tablerules.lab.runs.workers import Origin, RunPlan
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.expectations import CheckedLimit, Limit
    from tablerules.lab.studies.knobs import Knob
    from tablerules.lab.studies.study import Reader, Side, Study
    from tablerules.lab.studies.venue import Venue

_Command = TypeVar("_Command", bound=Callable[..., Any])
_GAME = click.IntRange(1, running.MOST_GAMES)


@dataclass(frozen=True)
class Options:
    """The values of `study_options`, or of `play_options` alone."""

    players: int | None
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
    csv_path: Path | None = None
    limits: tuple[str, ...] = ()
    start: Path | None = None
    only: int | None = None
    record: Path | None = None


def play_options(games_help: str, bot: str, games: int = 1000) -> Callable[[_Command], _Command]:
    return _together(
        shared.players_option,
        click.option("--games", type=_GAME, default=games, metavar="N", help=f"{games_help}  [default: {games}]"),
        running.bots_option(default=bot),
        learning.trained_option,
        running.seed_option,
        running.jobs_option,
        running.engine_option,
        reporting.format_option,
        reporting.details_option,
        reporting.report_option,
        click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    )


def study_options(games_help: str, bot: str = DEFAULT_BOT) -> Callable[[_Command], _Command]:
    file = shared.FILE_TO_WRITE
    return _together(
        play_options(games_help, bot),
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
    """With --from, the record's own variants and settings come first."""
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
    """By default, for the fewest players that every side allows."""
    from tablerules.lab.runs.workers import RunPlan

    origins = [_origin(rules, options) for rules in sides]
    players = origins[0].record.start.players if origins[0] else options.players
    if players is None and len(options.bots) == 1:
        players = max(rules.players[0] for rules in sides)
        if any(players not in rules.players for rules in sides):
            spans = (f"{shared.title(rules)} is for {', '.join(map(str, rules.players))}" for rules in sides)
            raise click.UsageError(plain(f"the sides have no number of players in common: {'; '.join(spans)}"))
    counts = [shared.count_players(rules, players, options.bots) for rules in sides]
    bots = shared.fill_seats(options.bots, counts[0])
    return [RunPlan(bots, options.seed, options.games, origin=origin) for origin in origins]


def rule_flags(variants: Sequence[str], settings: Mapping[str, str], prefix: str = "") -> list[str]:
    flags = [word for variant in variants for word in (f"--{prefix}variant", variant)]
    return flags + [word for name, value in settings.items() for word in (f"--{prefix}set", f"{name}={value}")]


def run_study(
    sides: Sequence[Side], options: Options, arguments: Sequence[str], cohort: Cohort, knob: Knob | None = None
) -> NoReturn:
    """Plays, reports and exits. `arguments` are the command line without `options`. A sweep has a `knob`."""
    from tablerules.lab.studies.compare import play_study
    from tablerules.lab.studies.expectations import check
    from tablerules.lab.studies.study import Study
    from tablerules.reports import json_data
    from tablerules.reports.study_report import study_report

    vet_outputs(options, sides)
    named, every = len(sides) > 1, [side.rules for side in sides]
    if options.only is not None:
        games, source = sides[0].plan.games * len(sides), click.get_current_context().get_parameter_source("games")
        if options.only > games and source is not ParameterSource.DEFAULT:
            raise click.BadParameter(f"a run of {games} games has no game {options.only}", param_hint="--only")
        sides, knob = [sides[(options.only - 1) % len(sides)].only(options.only)], None
    study = Study(sides)
    comparing, setting = len(sides) > 1 and not knob, knob.label if knob else ""
    limits = vetted_limits(options.limits, study, comparing)

    kept: list[list[Batch]] = []
    with csv_readers(options, study, named) as readers, playing(options, every, study.plan) as venue:
        glance = _show_quick_look if sys.stderr.isatty() else None
        study = play_study(study, venue, cohort, [*readers, *[kept.append] * bool(options.record)], glance)
    checked, again = list(check(limits, study, comparing)), command_again(arguments, options, study)
    if options.form == "json":
        if knob:
            print_json(json_data.sweep_data(study, knob), checked)
        else:
            print_json(json_data.comparison_data(study) if comparing else json_data.simulation_data(study), checked)
    else:
        reporting.print_report(study_report(study, setting, checked, again), options.form, options.details)
    note_faults(study, again)
    if options.record is not None and kept:
        _save_record(sides[0], kept[0][0], options.record, study.engine)
    if options.report is not None:
        reporting.save_page(options.report, study_report(study, setting, checked, again))
    end(venue, study.partial, any(side.tally.errors for side in study.sides) or not all(one.met for one in checked))


def _show_quick_look(study: Study) -> None:
    from tablerules.reports.model import Report
    from tablerules.reports.study_report import study_report
    from tablerules.reports.terminal_text import terminal_text

    look = f"Quick look by {study.plan.bots[0]} bots, {counted(study.games, 'game')} a side"
    closing = "The verdict comes from learners, who train next. Ctrl-C keeps what is done."
    note(terminal_text(Report(look, "not the verdict", study_report(study).answer, [closing])) + "\n")


def note_faults(study: Study, again: Sequence[object]) -> None:
    """Shows each fault at its rule's line, with the way to see a game that it stopped."""
    from tablerules.reports.study_report import command_to_save
    from tablerules.source.render import render

    for side in study.sides:
        for failure in side.tally.failures:
            game, number = failure.shortest, side.number_in_study(failure.shortest.number)
            where = f" with {side.name}" if len(study.sides) > 1 else ""
            note(
                f"\n{render(failure.diagnostic)}\n"
                f"It stopped {counted(failure.games, 'game')}{where}. The shortest is game {number}, after "
                f"{counted(game.decisions, 'decision')} with seed {game.seed}. To replay it:\n"
                f"  {command_to_save(again, number)}\n"
                f"  {shared.command_line('replay', f'game-{number}.jsonl')}"
            )


def command_again(arguments: Sequence[str], options: Options, study: Study) -> list[object]:
    """The command that plays the same games. How learners train depends on the size of the run."""
    bots = study.plan.bots[:1] if study.is_quick_look else options.bots
    again = [*arguments, "--players", study.plan.players, "--bots", ",".join(bots), "--seed", options.seed]
    if needs_training(bots):
        again += ["--trained", options.trained] if options.trained else ["--games", options.games]
    return again + (["--from", options.start] if options.start else [])


def vetted_limits(texts: Sequence[str], study: Study, comparing: bool) -> list[Limit]:
    from tablerules.lab.studies.expectations import parse_limit, vet

    try:
        limits = [parse_limit(text) for text in texts]
        for limit in limits:
            vet(limit, study, comparing)
    except ValueError as error:
        raise click.BadParameter(plain(str(error)), param_hint="--expect") from None
    return limits


@contextlib.contextmanager
def csv_readers(options: Options, study: Study, named: bool = False) -> Iterator[list[Reader]]:
    if options.csv_path is None:
        yield []
        return
    from tablerules.reports.csv_rows import GameRows

    with replacing(options.csv_path) as file:
        yield [GameRows(file, study.sides, named).add]


@contextlib.contextmanager
def playing(options: Options, sides: Sequence[Rules], plan: RunPlan) -> Iterator[Venue]:
    """Ctrl-C stops the venue. A cluster that fails before any game ends the command."""
    from tablerules.lab.runs.cluster import ClusterError
    from tablerules.lab.studies.venue import Venue

    def trainer(rules: Rules, players: int, games: int) -> Learner:
        return learning.train_with_progress(rules, players, stop, games, jobs=options.jobs).learner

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


def _save_record(side: Side, batch: Batch, path: Path, engine: Engine) -> None:
    from tablerules.engine.records.files import RecordFile
    from tablerules.lab.runs.workers import Workers

    record = Workers(side.rules, engine, 1).record(side.plan, batch.outcome(batch.first))
    RecordFile.create(path, record, overwrite=True)
    note(f"Saved. To see the game: {shared.command_line('replay', path)}")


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
