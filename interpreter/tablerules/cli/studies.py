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
from tablerules.cli import learning, outputs, running
from tablerules.cli.common import find_ruleset, find_variants, note, plain, refuse_bad_settings, say, say_json
from tablerules.engine.bot_names import DEFAULT_BOT, needs_training
from tablerules.source.diagnostics import RulesetError
from tablerules.source.saving import replacing, save

if TYPE_CHECKING:
    from tablerules.engine.bulk.batch import Batch
    from tablerules.engine.host import Engine
    from tablerules.engine.rules import Rules
    from tablerules.lab.learning.weights import Learner
    from tablerules.lab.runs.workers import Origin, RunPlan
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.expectations import CheckedLimit, Limit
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
    file = shared.FILE_TO_WRITE
    return _together(
        shared.players_option,
        click.option("--games", type=_GAME, default=games, metavar="N", help=f"{games_help}  [default: {games}]"),
        running.bots_option(default=bot),
        learning.trained_option,
        running.seed_option,
        running.jobs_option,
        running.engine_option,
        click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True),
        click.option("--report", type=file, metavar="FILE.html", help="Also write a page with charts to this file."),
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
) -> tuple[Rules, Origin | None]:
    from tablerules.engine.loading import load_rules
    from tablerules.engine.rules import program_of

    if options.record is not None and options.only is None:
        raise click.UsageError("--record saves one game: say which with --only GAME")
    if options.start is None:
        find_variants(find_ruleset(ruleset), variants)
        try:
            return load_rules(ruleset, variants, settings, counting=counting), None
        except RulesetError as error:
            refuse_bad_settings(error.diagnostics)
            raise

    from tablerules.engine.records.replay import Replay
    from tablerules.lab.runs.workers import Origin

    file, rules = shared.open_record(options.start, ruleset, variants, settings)
    if counting:
        program = program_of(rules)
        rules = load_rules(program.path, program.variant_paths, program.overrides, counting=True)
    if options.players not in (None, file.record.start.players):
        raise click.BadParameter(f"the record is of a game for {file.record.start.players}", param_hint="--players")
    game = Replay(file.record, rules).last_position()
    if game.over:
        words = f"the game in {options.start} is over, so nothing is left to play"
        raise click.BadParameter(plain(words), param_hint="--from")
    return rules, Origin(file.record, game)


def plans_for(loaded: Sequence[tuple[Rules, Origin | None]], options: Options) -> list[RunPlan]:
    """By default, for the fewest players that every side allows."""
    from tablerules.lab.runs.workers import RunPlan

    origin = loaded[0][1]
    players = origin.record.start.players if origin else options.players
    if players is None and len(options.bots) == 1:
        players = max(rules.players[0] for rules, _ in loaded)
        if any(players not in rules.players for rules, _ in loaded):
            spans = (f"{shared.title(rules)} is for {', '.join(map(str, rules.players))}" for rules, _ in loaded)
            raise click.UsageError(plain(f"the sides have no number of players in common: {'; '.join(spans)}"))
    counts = [shared.count_players(rules, players, options.bots) for rules, _ in loaded]
    bots = shared.fill_seats(options.bots, counts[0])
    return [RunPlan(bots, options.seed, options.games, origin=origin) for _, origin in loaded]


def rule_flags(variants: Sequence[str], settings: Mapping[str, str], prefix: str = "") -> list[str]:
    flags = [word for variant in variants for word in (f"--{prefix}variant", variant)]
    return flags + [word for name, value in settings.items() for word in (f"--{prefix}set", f"{name}={value}")]


def run_study(
    sides: Sequence[Side], options: Options, arguments: Sequence[str], cohort: Cohort, setting: str = ""
) -> NoReturn:
    """Plays, reports and exits. `arguments` are the command line without `options`. A sweep has a `setting`."""
    from tablerules.cli import study_text
    from tablerules.lab.studies.compare import play_study
    from tablerules.lab.studies.expectations import check
    from tablerules.lab.studies.study import Study
    from tablerules.reports import json_data

    vet_outputs(options, sides)
    named, every = len(sides) > 1, [side.rules for side in sides]
    if options.only is not None:
        games, source = sides[0].plan.games * len(sides), click.get_current_context().get_parameter_source("games")
        if options.only > games and source is not ParameterSource.DEFAULT:
            raise click.BadParameter(f"a run of {games} games has no game {options.only}", param_hint="--only")
        sides, setting = [sides[(options.only - 1) % len(sides)].only(options.only)], ""
    study = Study(sides)
    comparing = len(sides) > 1 and not setting
    limits = vetted_limits(options.limits, study, comparing)

    kept: list[list[Batch]] = []
    with csv_readers(options, study, named) as readers, playing(options, every, study.plan) as venue:
        glance = _show_quick_look if sys.stderr.isatty() else None
        study = play_study(study, venue, cohort, [*readers, *[kept.append] * bool(options.record)], glance)
    checked, again = list(check(limits, study, comparing)), command_again(arguments, options, study)
    if options.form == "json":
        if setting:
            print_json(json_data.sweep_data(study, setting), checked)
        else:
            print_json(json_data.comparison_data(study) if comparing else json_data.simulation_data(study), checked)
    else:
        say(study_text.report(study, setting, checked, again, hint=options.report is None))
    for lines in study_text.complaints(study, again):
        note(lines)
    if options.record is not None and kept:
        _save_record(sides[0], kept[0][0], options.record, study.engine)
    if options.report is not None:
        from tablerules.reports.html_page import study_page

        save_page(options.report, study_page(study, setting, checked))
    end(venue, study.partial, any(side.tally.errors for side in study.sides) or not all(one.met for one in checked))


def _show_quick_look(study: Study) -> None:
    from tablerules.cli import study_text

    note(study_text.quick_look(study))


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


def save_page(path: Path, page: str) -> None:
    save(path, page.encode("utf-8", "xmlcharrefreplace"))
    note(f"Wrote {path}")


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
