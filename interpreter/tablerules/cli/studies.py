"""What `simulate`, `compare` and `sweep` share: their options, and the course of a run from loading to exit code."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from tablerules.cli import games as shared
from tablerules.cli import running
from tablerules.cli.common import find_ruleset, find_variants, note, plain, refuse_bad_settings, say
from tablerules.source.diagnostics import RulesetError
from tablerules.source.saving import replacing, save

if TYPE_CHECKING:
    from tablerules.engine.batch import Batch
    from tablerules.engine.host import Engine
    from tablerules.engine.rules import Rules
    from tablerules.lab.runs.workers import Origin, RunPlan
    from tablerules.lab.studies.expectations import Limit
    from tablerules.lab.studies.study import Crew, Side, Study

_Command = TypeVar("_Command", bound=Callable[..., Any])
_GAME = click.IntRange(1, running.MOST_GAMES)


@dataclass(frozen=True)
class Options:
    """The values of `study_options`."""

    players: int | None
    games: int
    bots: tuple[str, ...]
    seed: int
    jobs: int | None
    engine: Engine
    form: str
    csv_path: Path | None
    report: Path | None
    limits: tuple[str, ...]
    scheduler: str | None
    start: Path | None
    only: int | None
    record: Path | None
    overwrite: bool


def study_options(games_help: str) -> Callable[[_Command], _Command]:
    file = shared.FILE_TO_WRITE
    options = [
        shared.players_option,
        click.option("--games", type=_GAME, default=1000, metavar="N", help=f"{games_help}  [default: 1000]"),
        running.bots_option,
        running.seed_option,
        running.jobs_option,
        running.engine_option,
        click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True),
        click.option("--csv", "csv_path", type=file, help="Also write a row for each game to this file."),
        click.option("--report", type=file, metavar="FILE.html", help="Also write a page with charts to this file."),
        click.option(
            "--expect",
            "limits",
            multiple=True,
            metavar="LIMIT",
            help="Exit with 1 unless this holds, such as 'seat_1_wins<=0.55'. May be repeated.",
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
        click.option("--from", "start", type=shared.RECORD_TO_READ, metavar="RECORD", help="Start where it ends."),
        click.option("--only", type=_GAME, metavar="GAME", help="Play one game of the run."),
        click.option("--record", type=file, help="With --only: save that game for `tablerules replay`."),
        shared.overwrite_option,
    ]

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

    from tablerules.engine.replay import Replay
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


def run_study(sides: Sequence[Side], options: Options, arguments: Sequence[str], setting: str = "") -> None:
    """Plays, reports and exits. `arguments` are the command line without `options`. A sweep has a `setting`."""
    from tablerules.cli import study_text
    from tablerules.lab.studies.expectations import check
    from tablerules.lab.studies.study import Study
    from tablerules.reports import json_data

    context = click.get_current_context()
    _vet_outputs(options, sides)
    overwrite = options.record is not None and shared.may_overwrite(options.record, options.overwrite)
    named = len(sides) > 1
    if options.only is not None:
        games = sides[0].plan.games * len(sides)
        if options.only > games and context.get_parameter_source("games") is not ParameterSource.DEFAULT:
            raise click.BadParameter(f"a run of {games} games has no game {options.only}", param_hint="--only")
        sides, setting = [sides[(options.only - 1) % len(sides)].only(options.only)], ""
    study = Study(sides)
    comparing = len(sides) > 1 and not setting
    limits = _limits(options.limits, study, comparing)

    kept: list[list[Batch]] = []
    trouble = _play(study, options, named, [kept.append] if options.record else [])
    checked = list(check(limits, study, comparing))
    again = [*arguments, "--players", study.plan.players, "--bots", ",".join(options.bots), "--seed", options.seed]
    again += ["--from", options.start] if options.start else []
    if options.form == "json":
        if setting:
            data = json_data.sweep_data(study, setting)
        else:
            data = json_data.comparison_data(study) if comparing else json_data.simulation_data(study)
        click.echo(json.dumps(data | {"expectations": [one.to_json() for one in checked]}, indent=2))
    else:
        say("\n".join(study_text.report(study, setting, checked, again, hint=options.report is None)))
    for lines in study_text.complaints(study, again):
        note(lines)
    for one in checked:
        if not one.met and options.form == "json":
            note(one.words)
    if options.record is not None and kept:
        _save_record(sides[0], kept[0][0], options.record, study.engine, overwrite)
    if options.report is not None:
        from tablerules.reports.html_page import study_page

        save(options.report, study_page(study, setting, checked).encode("utf-8", "xmlcharrefreplace"))
        note(f"Wrote {options.report}")
    if trouble:
        note(f"error: {trouble}")
    failed = trouble or any(side.tally.errors for side in sides) or not all(one.met for one in checked)
    context.exit(running.INTERRUPTED if study.partial and not trouble else 1 if failed else 0)


def _limits(texts: Sequence[str], study: Study, comparing: bool) -> list[Limit]:
    from tablerules.lab.studies.expectations import parse_limit, vet

    try:
        limits = [parse_limit(text) for text in texts]
        for limit in limits:
            vet(limit, study, comparing)
    except ValueError as error:
        raise click.BadParameter(plain(str(error)), param_hint="--expect") from None
    return limits


def _play(study: Study, options: Options, named: bool, readers: list[Callable[[list[Batch]], None]]) -> str:
    """Gives the words for a failure of the cluster in mid-run, or none. The games done by then are kept."""
    from tablerules.lab.runs.cluster import ClusterError

    with contextlib.ExitStack() as outputs:
        if options.csv_path is not None:
            from tablerules.reports.csv_rows import GameRows

            file = outputs.enter_context(replacing(options.csv_path))
            readers = [*readers, GameRows(file, study.sides, named).add]
        try:
            with _crew(study.sides, options) as crew, running.stop_on_interrupt() as stop:
                games = study.plan.games * len(study.sides)
                with running.progress_bar(study.sides[0].rules.name, games) as report:
                    study.play(crew, stop, lambda done, _: report(done), readers)
        except ClusterError as error:
            if study.games:
                return str(error)
            note(f"error: {error}")
            click.get_current_context().exit(1)
    return ""


@contextlib.contextmanager
def _crew(sides: Sequence[Side], options: Options) -> Iterator[Crew]:
    from tablerules.lab.runs.cluster import connected
    from tablerules.lab.studies.study import Threads

    if options.scheduler is not None:
        with connected(options.scheduler, [side.played for side in sides], options.engine, note) as cluster:
            yield cluster
    else:
        threads = Threads(sides, options.engine, options.jobs)
        running.note_fallback(threads)
        yield threads


def _save_record(side: Side, batch: Batch, path: Path, engine: Engine, overwrite: bool) -> None:
    from tablerules.engine.record_files import RecordFile
    from tablerules.lab.runs.workers import Workers

    record = Workers(side.rules, engine, 1).record(side.plan, batch.outcome(batch.first))
    RecordFile.create(path, record, overwrite=overwrite)
    note(f"Saved. To see the game: {shared.command_line('replay', path)}")


def _vet_outputs(options: Options, sides: Sequence[Side]) -> None:
    """A slip such as `--csv cards.csv` must not destroy the ruleset's own data, nor a missing folder waste a run."""
    from tablerules.engine.rules import program_of

    taken = {Path(file).resolve() for side in sides for file in program_of(side.rules).files}
    taken |= {options.start.resolve()} if options.start else set()
    for option, path in {"--csv": options.csv_path, "--report": options.report, "--record": options.record}.items():
        if path is None:
            continue
        if path.resolve() in taken:
            raise click.BadParameter(plain(f"this run already uses {path}; name another file"), param_hint=option)
        if not path.parent.is_dir():
            raise click.BadParameter(plain(f"there is no folder {path.parent}"), param_hint=option)
        taken.add(path.resolve())
