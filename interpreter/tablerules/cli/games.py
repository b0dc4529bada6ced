"""What the commands that play games share: seats, seeds, record files, and the note on stand-in data."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import (
    find_ruleset,
    find_variants,
    note_warnings,
    plain,
    refuse_bad_settings,
    show_diagnostics,
)
from tablerules.engine.bot_names import check_bots, parse_bots, seat_bots, strategies_of
from tablerules.language.words import one_line
from tablerules.source.diagnostics import RulesetError
from tablerules.source.shell import shell_line

if TYPE_CHECKING:
    from tablerules.engine.records.files import RecordFile
    from tablerules.engine.rules import Rules

SEED = click.IntRange(0, 2**63 - 1)
RECORD_TO_READ = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_TO_WRITE = click.Path(dir_okay=False, path_type=Path)

players_option = click.option(
    "--players", type=int, metavar="N", help="The number of seats.  [default: as many as --bots names, or the fewest]"
)


def bots_callback(*, humans: bool) -> Callable[[click.Context, click.Parameter, str | None], tuple[str, ...] | None]:
    def parse(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, ...] | None:
        try:
            return None if text is None else parse_bots(text, humans=humans, strategies=None)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return parse


def count_players(rules: Rules, players: int | None, bots: Sequence[str] | None) -> int:
    parameter = "--bots" if players is None else "--players"
    if players is None:
        players = len(bots) if bots and len(bots) > 1 else rules.players[0]
    if players not in rules.players:
        fewest, most = rules.players[0], rules.players[-1]
        allowed = str(most) if fewest == most else f"{fewest} to {most}"
        raise click.BadParameter(plain(f"{rules.name} is for {allowed} players, not {players}"), param_hint=parameter)
    return players


def vet_bots(bots: Sequence[str], *sides: Rules) -> None:
    """Refuses a name that is no bot, unless every side has a strategy of that name."""
    for rules in sides:
        try:
            check_bots(bots, rules)
        except ValueError as error:
            where = f"in {title(rules)}, " if len(sides) > 1 else ""
            elsewhere = {name for other in sides for name in strategies_of(other)} - set(strategies_of(rules))
            if name := next((name for name in bots if name in elsewhere), None):
                help = "put it in a variant of its own, and give that to both sides, with --variant and --base-variant"
                raise click.BadParameter(
                    f"only one side has the strategy {name!r}; {help}", param_hint="--bots"
                ) from None
            raise click.BadParameter(plain(f"{where}{error}"), param_hint="--bots") from None


def fill_seats(bots: tuple[str, ...], players: int, *sides: Rules) -> tuple[str, ...]:
    vet_bots(bots, *sides)
    try:
        return seat_bots(bots, players)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--bots") from None


def open_record(
    path: Path, ruleset: str | None, variants: Sequence[str], settings: Mapping[str, str]
) -> tuple[RecordFile, Rules]:
    """A record, and its rules with whatever the command line adds to them."""
    from tablerules.engine.records.files import RecordFile
    from tablerules.engine.records.replay import rules_of

    file = RecordFile.read(path)
    show_diagnostics(file.warnings)
    find_variants(file.record.setup.ruleset if ruleset is None else find_ruleset(ruleset), variants)
    try:
        rules = rules_of(file.record, ruleset, variants, settings)
    except RulesetError as error:
        refuse_bad_settings(error.diagnostics)
        raise
    note_warnings(rules)
    return file, rules


def title(rules: Rules) -> str:
    """The game's name, with its house rules."""
    from tablerules.engine.rules import house_rules

    changes = house_rules(rules)
    return f"{rules.name} with {changes}" if changes else rules.name


def stand_in_lines(notes: Sequence[str]) -> list[str]:
    if len(notes) > 1:
        return ["Stand-in data:", *(f"  {one_line(note)}" for note in notes)]
    return [f"Stand-in data: {one_line(note)}" for note in notes]


def command_line(*words: object) -> str:
    """A `tablerules` command that can be pasted into the user's shell."""
    return shell_line(["tablerules", *words])
