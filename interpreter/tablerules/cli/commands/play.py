"""`tablerules play`: a game at the terminal."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli import games as shared
from tablerules.cli.common import load_for_command, note, say, set_option, variant_option
from tablerules.cli.learning import given_learner, trained_option, value_for
from tablerules.cli.outputs import RECORD, Output, check_outputs, overwrite_option
from tablerules.engine.bot_names import BOTS, HUMAN, LEARNED, needs_training
from tablerules.language.words import one_line

if TYPE_CHECKING:
    from tablerules.lab.learning.coach import Coach
    from tablerules.play.match import Match


@click.command("play", short_help="Play a game at the terminal, against bots or hot seat.")
@click.argument("ruleset", metavar="RULESET", required=False)
@variant_option
@set_option
@shared.players_option
@click.option(
    "--bots",
    metavar="NAMES",
    callback=shared.bots_callback(humans=True),
    help=f"Who plays: one name for all seats, or one a seat with commas, from {', '.join((HUMAN, *BOTS))}.  "
    f"[default: {HUMAN} in seat 1, {LEARNED} in the others]",
)
@click.option("--seed", type=shared.SEED, metavar="S", help="Fixes every shuffle and roll.  [default: a new one]")
@click.option("--record", type=shared.FILE_TO_WRITE, help="Where to save the game.  [default: in your data folder]")
@click.option("--resume", type=shared.RECORD_TO_READ, help="Go on with a saved game. RULESET may then be left out.")
@overwrite_option
@trained_option
def play(
    ruleset: str | None,
    variants: tuple[str, ...],
    settings: dict[str, str],
    players: int | None,
    bots: tuple[str, ...] | None,
    seed: int | None,
    record: Path | None,
    resume: Path | None,
    overwrite: bool,
    trained: Path | None,
) -> None:
    """Play RULESET. Type `help` in the game for its commands.

    Every move is saved as it is made. With both --resume and --record, the game goes on in a copy.
    """
    from tablerules.engine.rules import program_of
    from tablerules.lab.learning.coach import Coach
    from tablerules.play.starting import new_match, usual_seats

    if resume is not None:
        if record is not None and record.resolve() == resume.resolve():
            record = None
        match = _resume(resume, ruleset, variants, settings, players, bots, seed, in_a_copy=record is not None)
    elif ruleset is None:
        raise click.UsageError("name a RULESET (`tablerules list` shows the shipped ones), or give --resume FILE")
    else:
        rules = load_for_command(ruleset, variants, settings)
        players = shared.count_players(rules, players, bots)
        match = new_match(rules, shared.fill_seats(bots, players, rules) if bots else usual_seats(players), seed)
    check_outputs([Output("--record", record, RECORD)], overwrite, [*program_of(match.rules).files, trained])
    learner = given_learner(trained, [match.rules], [LEARNED] * len(match.seats)) if match.humans else None
    if not (match.game.over or match.humans):
        match.value = value_for(match.rules, match.seats, trained)
    if record is not None:
        match.save(record, overwrite=True)
    automatic = _save_automatically(match) if match.file is None and match.humans else None
    wants_coach = match.humans and not match.game.over and (learner or needs_training(match.seats, match.rules))
    _run(match, automatic, Coach(match.rules, len(match.seats), learner) if wants_coach else None)


def _resume(
    path: Path,
    ruleset: str | None,
    variants: tuple[str, ...],
    settings: dict[str, str],
    players: int | None,
    bots: tuple[str, ...] | None,
    seed: int | None,
    *,
    in_a_copy: bool,
) -> Match:
    from tablerules.cli.common import show_diagnostics
    from tablerules.engine.records.replay import RecordMismatch
    from tablerules.play.starting import recorded_seats, resume_match

    file, rules = shared.open_record(path, ruleset, variants, settings)
    start = file.record.start
    for option, given, recorded in (("--players", players, start.players), ("--seed", seed, start.seed)):
        if given not in (None, recorded):
            raise click.BadParameter("it differs from the saved game's; leave it out", param_hint=option)
    try:
        seats = shared.fill_seats(bots, start.players, rules) if bots else recorded_seats(file.record, rules)
    except ValueError as error:
        raise click.UsageError(f"in the record, {error}. Say who plays with --bots") from None
    try:
        resumed = resume_match(rules, seats, file, in_a_copy=in_a_copy)
    except RecordMismatch as difference:
        show_diagnostics(difference.diagnostics)
        if difference.agreed:
            note(f"To go on from move {difference.agreed} in a copy, add --record NEW_FILE.")
        raise SystemExit(1) from None
    if resumed.change:
        note(resumed.change)
    return resumed.match


def _save_automatically(match: Match) -> Path | None:
    from platformdirs import user_data_path

    from tablerules.play.starting import record_stem

    path = user_data_path("tablerules", appauthor=False) / "records" / f"{record_stem(match.rules)}.jsonl"
    try:
        match.save_beside(path)
    except OSError as error:
        note(f"This game is not being saved ({path.parent}: {error.strerror}). Type `save FILE` to keep it.")
    return match.file.path if match.file else None


def _run(match: Match, automatic: Path | None, coach: Coach | None) -> None:
    from rich.console import Console

    from tablerules.cli.running import INTERRUPTED
    from tablerules.cli.terminal.match import Leave, Terminal

    terminal = Terminal(match, Console(), coach)
    say(shared.title(match.rules), bold=True)
    for line in [one_line(match.rules.text), *shared.stand_in_lines(match.rules.stand_in)]:
        if line:
            say(line, dim=True)
    if match.humans and not match.game.over:
        say("Type an option's number, or `help`.", dim=True)
    try:
        with contextlib.suppress(Leave):
            terminal.run()
    except KeyboardInterrupt:
        say()
        raise SystemExit(INTERRUPTED) from None
    finally:
        try:
            _take_leave(match, automatic)
        finally:
            if terminal.coach is not None:
                terminal.coach.dismiss()


def _take_leave(match: Match, automatic: Path | None) -> None:
    match.flush()
    file = match.file
    if (
        automatic is not None
        and file is not None
        and (not match.record.entries or file.path.resolve() != automatic.resolve())
    ):
        with contextlib.suppress(OSError):  # The player saved it elsewhere, or never made a move.
            automatic.unlink()
        if file.path == automatic:
            return
    if file is None:
        say(f"The seed was {match.record.start.seed}.")
    elif match.write_error is not None:
        note(f"error: the last moves could not be written to {file.path}: {match.write_error.strerror}")
        raise SystemExit(1)
    elif match.game.over:
        say(f"To see the game again: {shared.command_line('replay', file.path)}")
    else:
        say(f"Saved. To go on: {shared.command_line('play', '--resume', file.path)}")
