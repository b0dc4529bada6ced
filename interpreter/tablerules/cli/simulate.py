"""`tablerules simulate`: many games between bots."""

from __future__ import annotations

import contextlib
import json
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import click
from click.core import ParameterSource

from tablerules.cli import games as shared
from tablerules.cli import running
from tablerules.cli.common import load_for_command, note, plain, ruleset_options, say
from tablerules.cli.simulation_report import Simulation, failure_diagnostics, json_report, text_report
from tablerules.engine.batch import Outcome
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.batches import Origin, Plan, Workers
from tablerules.lab.tally import Tally


@click.command("simulate", short_help="Play many games between bots, and sum them up.")
@ruleset_options
@shared.players_option
@click.option("--games", type=click.IntRange(1, running.MOST_GAMES), default=1000, metavar="N", help="[default: 1000]")
@running.bots_option
@running.seed_option
@running.jobs_option
@running.engine_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--csv", "csv_path", type=shared.FILE_TO_WRITE, help="Also write a row for each game to this file.")
@click.option("--from", "start", type=shared.RECORD_TO_READ, metavar="RECORD", help="Start where this record ends.")
@click.option("--only", type=click.IntRange(1, running.MOST_GAMES), metavar="GAME", help="Play one game of the run.")
@click.option("--record", type=shared.FILE_TO_WRITE, help="With --only: save that game for `tablerules replay`.")
@shared.overwrite_option
@click.pass_context
def simulate(
    context: click.Context,
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    players: int | None,
    games: int,
    bots: tuple[str, ...],
    seed: int,
    jobs: int | None,
    engine: Engine,
    form: str,
    csv_path: Path | None,
    start: Path | None,
    only: int | None,
    record: Path | None,
    overwrite: bool,
) -> None:
    """Play many games of RULESET between bots, and report who wins and what they score.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault.
    """
    if record is not None and only is None:
        raise click.UsageError("--record saves one game: say which with --only GAME")
    if only is not None and only > games and context.get_parameter_source("games") is not ParameterSource.DEFAULT:
        raise click.BadParameter(f"a run of {games} games has no game {only}", param_hint="--only")
    if start is None:
        rules, origin = load_for_command(ruleset, variants, settings), None
    else:
        rules, origin = _origin(start, ruleset, variants, settings, players)
        players = origin.record.start.players
    plan = Plan(shared.fill_seats(bots, shared.count_players(rules, players, bots)), seed, games, origin=origin)
    if only is not None:
        plan = plan.only(only)
    _refuse_inputs({"--csv": csv_path, "--record": record}, rules, start)
    overwrite = record is not None and shared.may_overwrite(record, overwrite)

    workers = Workers(rules, engine, jobs, plan.games)
    running.note_fallback(workers)
    tally = Tally(plan.players, len(origin.record.moves) if origin else 0)
    kept: list[Outcome] = []
    with contextlib.ExitStack() as stack:
        readers: list[Callable[[list[Outcome]], None]] = [tally.add, *([kept.extend] if record else [])]
        if csv_path is not None:
            readers.append(_rows(stack, csv_path, rules, plan))
        seconds = _run(workers, plan, readers)
    if record is not None and kept:
        from tablerules.engine.record_files import RecordFile

        RecordFile.create(record, workers.record(plan, kept[0]), overwrite=overwrite)
        note(f"Saved. To see the game: {shared.command_line('replay', record)}")

    again = ["simulate", ruleset, *_flags(variants, settings), "--players", plan.players, "--bots", ",".join(bots)]
    again += ["--seed", seed, *(["--from", start] if start else [])]
    simulation = Simulation(workers, plan, tally, seconds, again)
    if form == "json":
        click.echo(json.dumps(json_report(simulation), indent=2))
    else:
        say(text_report(simulation))
    for lines in failure_diagnostics(simulation):
        note(lines)
    context.exit(running.INTERRUPTED if simulation.partial else 1 if tally.errors else 0)


def _run(workers: Workers, plan: Plan, readers: Sequence[Callable[[list[Outcome]], None]]) -> float:
    """Gives every chunk of outcomes to each reader. Returns the seconds that it took."""
    done = 0
    with running.stop_on_interrupt() as stop, running.progress_bar(workers.rules.name, plan.games) as report:
        started = time.perf_counter()
        for chunk in workers.run(plan, stop):
            for read in readers:
                read(chunk)
            done += len(chunk)
            report(done)
        return time.perf_counter() - started


def _origin(
    path: Path, ruleset: str, variants: Sequence[str], settings: Mapping[str, str], players: int | None
) -> tuple[Rules, Origin]:
    from tablerules.lab.replay import Replay

    file, rules = shared.open_record(path, ruleset, variants, settings)
    if players not in (None, file.record.start.players):
        raise click.BadParameter(f"the record is of a game for {file.record.start.players}", param_hint="--players")
    game = Replay(file.record, rules).last_position()
    if game.over:
        raise click.BadParameter(plain(f"the game in {path} is over, so nothing is left to play"), param_hint="--from")
    return rules, Origin(file.record, game)


def _refuse_inputs(outputs: Mapping[str, Path | None], rules: Rules, start: Path | None) -> None:
    """A slip such as `--csv cards.csv` must not destroy the ruleset's own data."""
    taken = {Path(file).resolve() for file in program_of(rules).files} | ({start.resolve()} if start else set())
    for option, path in outputs.items():
        if path is not None:
            if path.resolve() in taken:
                raise click.BadParameter(plain(f"this run already uses {path}; name another file"), param_hint=option)
            taken.add(path.resolve())


def _rows(stack: contextlib.ExitStack, path: Path, rules: Rules, plan: Plan) -> Callable[[list[Outcome]], None]:
    from tablerules.lab.game_rows import GameRows

    file = stack.enter_context(path.open("w", encoding="utf-8", errors="backslashreplace", newline=""))
    return GameRows(file, plan.players, list(program_of(rules).ruleset.categories)).add


def _flags(variants: Sequence[str], settings: Mapping[str, str]) -> list[str]:
    flags = [word for variant in variants for word in ("--variant", variant)]
    return flags + [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
