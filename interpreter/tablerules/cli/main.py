"""The `tablerules` command: finds the subcommand, and turns every expected failure into a message and an exit code.

Exit codes: 0, fine; 1, the rules or a check failed; 2, wrong usage; 130, interrupted.
"""

from __future__ import annotations

import atexit
import errno
import gc
import importlib
import io
import sys
from typing import Any

import click

from tablerules.cli.common import note, show_diagnostics
from tablerules.source.diagnostics import RulesetError, suggest

# name: "module in cli.commands:function", in the order of --help. A module is imported only when it is needed.
COMMANDS = {
    "list": "listing:list_rulesets",
    "new": "new:new",
    "show": "show:show",
    "validate": "validate:validate",
    "explain": "explain:explain",
    "test": "testing:run_tests",
    "playtest": "playtest:playtest",
    "play": "play:play",
    "replay": "replay:replay",
    "train": "train:train",
    "simulate": "simulate:simulate",
    "compare": "compare:compare",
    "tournament": "tournament:tournament",
    "sweep": "sweep:sweep",
    "audit": "audit:audit",
    "tune": "tune:tune",
    "serve": "serve:serve",
    "print": "printing:print_kit",
    "export": "export:export",
    "host": "host:host",
    "review": "review:review",
    "lsp": "lsp:lsp",
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(importlib.import_module(f"tablerules.cli.commands.{module}"), function)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            hint = suggest(args[0], COMMANDS, "`tablerules --help` lists them")
            ctx.fail(f"there is no command {args[0]!r}; {hint}")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **extra: Any) -> Any:
        _settle_encodings()
        gc.set_threshold(50_000)  # Most of what a command makes stays, so frequent collections would find little.
        atexit.register(gc.freeze)  # Spares the collector a last walk through all that was loaded.
        return super().main(*args, **extra)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulesetError as error:
            show_diagnostics(error.diagnostics)
            ctx.exit(1)
        except KeyboardInterrupt:
            note("\nInterrupted.")
            ctx.exit(_INTERRUPTED)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # The reader has gone; click ends quietly.
            place = f"{error.filename}: " if error.filename else ""
            note(f"error: {place}{error.strerror or error}")
            ctx.exit(1)


def _settle_encodings() -> None:
    """Files and pipes are UTF-8 on every system. A terminal gets an escape for a character that it lacks."""
    for stream in (sys.stdout, sys.stderr, sys.stdin):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            encoding, errors = ("utf-8-sig", "replace") if stream is sys.stdin else ("utf-8", "backslashreplace")
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors=errors)


@click.group(
    "tablerules",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="RULESET is the name of a shipped game, a folder, or a game.yaml.",
)
@click.version_option(package_name="tablerules", message="%(prog)s %(version)s", prog_name="tablerules")
def main() -> None:
    """Run, test and compare tabletop games whose rules are YAML."""
