"""`tablerules serve`: the workbench in a browser."""

from __future__ import annotations

import errno
import importlib.util
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import find_ruleset, find_variants, load_for_command, note, say, set_option, variant_option

if TYPE_CHECKING:
    import socket

_USUAL_PORT = 8642


@click.command("serve", short_help="Open the workbench in a browser: edit, play and compare.")
@click.argument("ruleset", metavar="[RULESET]", required=False)
@variant_option
@set_option
@click.option(
    "--dir",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The only folder to write in.  [default: the ruleset's, or the current one for a shipped game]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="P",
    help=f"0 is any free port.  [default: {_USUAL_PORT} if it is free]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(
    ruleset: str | None,
    variants: tuple[str, ...],
    settings: dict[str, str],
    folder: Path | None,
    port: int | None,
    no_browser: bool,
) -> None:
    """Open RULESET in the workbench, on this computer alone. Ctrl-C stops it.

    Without RULESET it opens the ruleset in DIR, or else a shipped game; the page can switch to another. A shipped game
    is copied into DIR when you first save a change to it.
    """
    if importlib.util.find_spec("nicegui") is None:
        from tablerules.source.extras import install_command

        note(f"error: the workbench needs the `web` extra. Install it with:\n  {install_command('web')}")
        raise SystemExit(1)
    from tablerules.source.editing.folder import Declined, is_shipped
    from tablerules.web import server

    game = find_ruleset(ruleset) if ruleset else _first_ruleset(folder or Path())
    folder = folder or (Path() if is_shipped(game) else game.parent)
    if settings:
        load_for_command(game, variants, settings)

    def ready(address: str) -> None:
        say(f"The workbench is at {address}")
        note(f"It saves in {folder.resolve()}. Press Ctrl-C to stop it.")
        if not no_browser:
            import webbrowser

            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    def kept(rescue: Path) -> None:
        note(f"Some edits were not saved. A copy of the ruleset that has them is in {rescue}")

    paths = find_variants(game, variants)
    with _listen(port) as listener:
        try:
            server.serve(listener, game, paths, settings, folder, ready=ready, kept=kept)
        except Declined as declined:
            raise click.BadParameter(str(declined), param_hint="--set") from None


def _first_ruleset(folder: Path) -> Path:
    from tablerules.source.locate import shipped_names

    own = [*folder.glob("game.y*ml"), *sorted(folder.glob("*/game.y*ml"))]
    return own[0] if own else find_ruleset(shipped_names()[0])


def _listen(port: int | None) -> socket.socket:
    from tablerules.web.server import listen

    try:
        return listen(_USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return listen(0)
        reason = "another program has it" if error.errno == errno.EADDRINUSE else "it is not open to you"
        raise click.BadParameter(f"cannot listen on {port}: {reason}; try another, or 0", param_hint="--port") from None
