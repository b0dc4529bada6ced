"""`tablerules replay`: shows a recorded game, and checks it against the rules as they are now."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli import games as shared
from tablerules.cli.common import note, say, set_option, variant_option
from tablerules.language.words import counted
from tablerules.source.diagnostics import RulesetError

if TYPE_CHECKING:
    from tablerules.engine.game import Game
    from tablerules.engine.records.replay import Replay

_LAST_MOVES = 5
_LEAD_UP_LINES = 20


@click.command("replay", short_help="Show a recorded game, and check it against today's rules.")
@click.argument("file", type=shared.RECORD_TO_READ)
@click.option("--seat", type=click.IntRange(1), metavar="N", help="Show it as this seat saw it.  [default: as all did]")
@click.option("--secrets", is_flag=True, help="Also show every move and every outcome of chance.")
@click.option("--step", is_flag=True, help="Show the table after each move, and wait for Enter.")
@click.option("--to", "last", type=click.IntRange(0), metavar="MOVE", help="Stop after this move.")
@click.option("--ruleset", metavar="RULESET", help="Use these rules in place of the record's.")
@variant_option
@set_option
def replay(
    file: Path,
    seat: int | None,
    secrets: bool,
    step: bool,
    last: int | None,
    ruleset: str | None,
    variants: tuple[str, ...],
    settings: dict[str, str],
) -> None:
    """Play the record in FILE again: its log, the last position and the score sheet.

    If the rules have changed, it runs to the first difference and explains it. --variant and --set go on top of the
    record's own. The exit code is 1 on a difference, or on a fault in the rules.
    """
    from tablerules.engine.records.replay import Replay

    opened, rules = shared.open_record(file, ruleset, variants, settings)
    record = opened.record
    if seat is not None and seat > record.start.players:
        raise click.BadParameter(f"this game has {counted(record.start.players, 'seat')}", param_hint="--seat")
    if last is not None and last > len(record.moves):
        raise click.BadParameter(f"this record has {counted(len(record.moves), 'move')}", param_hint="--to")
    size = f"{counted(record.start.players, 'player')}, {counted(len(record.moves), 'move')}"
    say(f"{shared.title(rules)}: {size}", bold=True)
    for line in shared.stand_in_lines(rules.stand_in):
        say(line, dim=True)
    if record.undos:
        peeks = sum(undo.peeked for undo in record.undos)
        say(f"Moves were taken back {counted(len(record.undos), 'time')}, {peeks} of them past a draw, roll or reveal.")
    _Showing(Replay(record, rules), seat, secrets).run(step, last)


class _Showing:
    def __init__(self, replay: Replay, seat: int | None, secrets: bool) -> None:
        from rich.console import Console

        from tablerules.engine.rules import program_of

        self.replay = replay
        self.record = replay.record
        self.ruleset = program_of(replay.rules).ruleset
        self.seat = seat
        self.secrets = secrets
        self.console = Console()
        self.lines_shown = 0

    def run(self, step: bool, last: int | None) -> None:
        from tablerules.engine.inspection import broken_invariants
        from tablerules.engine.records.replay import RecordMismatch

        game, made = None, 0
        try:
            for made, game in enumerate(self.replay.positions()):
                if self.secrets:
                    self.move_and_chance(game, made)
                if broken := broken_invariants(game):
                    raise RulesetError(broken)
                if made == last or (step and made < len(self.record.moves) and not self.pause(game, made)):
                    self.draw(game)
                    say(f"Stopped after move {made} of {len(self.record.moves)}.")
                    return
            assert game is not None
            self.replay.check_end(game)
        except RulesetError as error:
            if game is not None:
                self.draw(game)
            if not isinstance(error, RecordMismatch):
                self.last_moves(made)
                self.lead_up(game, made)
            raise
        self.ending(game)

    def move_and_chance(self, game: Game, made: int) -> None:
        from tablerules.engine.inspection import history

        turn = history(game)[-1]
        say(f"{made}. Seat {turn.seat}: {turn.label}" if made else f"Seed {self.record.start.seed}", bold=True)
        if turn.chance:
            say(f"  Chance: {', '.join(turn.chance)}", dim=True)
        self.news(game)

    def news(self, game: Game) -> None:
        from tablerules.cli.terminal.match import print_log

        log = game.log(self.seat)
        print_log(self.console, log[self.lines_shown :])
        self.lines_shown = len(log)

    def draw(self, game: Game) -> None:
        from tablerules.cli.terminal.drawing import draw_table

        self.news(game)
        self.console.line()
        self.console.print(draw_table(game, self.seat, self.record.setup.bots, self.console.width))

    def pause(self, game: Game, made: int) -> bool:
        """Draws the table and waits. Returns whether to go on."""
        self.draw(game)
        click.echo(f"Move {made} of {len(self.record.moves)}. Enter goes on, `q` stops. ", nl=False)
        typed = sys.stdin.readline() if sys.stdin is not None else ""
        return bool(typed) and typed.strip().lower() not in ("q", "quit")

    def last_moves(self, made: int) -> None:
        """Shows the moves that led up to a fault."""
        failed = [self.record.failed] if self.record.failed and made == len(self.record.moves) else []
        moves = list(enumerate([*self.record.moves[:made], *failed], 1))[-_LAST_MOVES:]
        say("The last moves before the fault:" if moves else "The fault came before the first move.")
        for number, move in moves:
            say(f"  {number}. Seat {move.seat}: {move.label}")

    def lead_up(self, game: Game | None, made: int) -> None:
        """Shows what happened in the move that failed, which the log does not hold."""
        from tablerules.engine.inspection import broken_invariants, lead_up

        failed = self.record.failed
        if game is None or failed is None or made < len(self.record.moves):
            return
        with suppress(RulesetError):  # The fault may lie in the position itself.
            lines = [] if broken_invariants(game) else lead_up(game, failed.key, self.seat)
            if lines:
                say("From the last of them to the fault:")
            for line in lines[:_LEAD_UP_LINES]:
                say(f"  {line}")
            if len(lines) > _LEAD_UP_LINES:
                say("  ...")

    def ending(self, game: Game) -> None:
        from tablerules.cli.terminal.drawing import draw_ending

        self.draw(game)
        if game.result is not None:
            self.console.print(draw_ending(game, self.seat, self.record.setup.bots))
        else:
            say(f"The record ends here, with seat {game.player} to decide.")
        if self.record.failed is not None:
            say(f"The next move, `{self.record.failed.label}`, ran into a fault when recorded. It no longer does.")
        elif self.replay.changed:
            note("The rules have changed since this game was recorded, but it goes the same way.")
