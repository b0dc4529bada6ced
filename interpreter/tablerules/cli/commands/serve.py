"""`tablerules serve`: the workbench in a browser."""

from __future__ import annotations

import errno
import importlib.util
import tempfile
import threading
from contextlib import ExitStack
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
    help="The only folder to write in.  [default: that of a ruleset named by its path, or else the current one]",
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
    """Open RULESET in the workbench, for you alone. Ctrl-C stops it.

    Without RULESET it opens the ruleset in DIR, or else a shipped game; the page can switch to another. A shipped game
    is copied into DIR when you first save a change to it, and its name then opens that copy.
    """
    if importlib.util.find_spec("nicegui") is None:
        from tablerules.source.extras import install_command

        note(f"error: the workbench needs the `web` extra. Install it with:\n  {install_command('web')}")
        raise SystemExit(1)
    from tablerules.source.editing.folder import Declined
    from tablerules.web import server

    game, folder = _game_and_folder(ruleset, folder)
    if settings:
        load_for_command(game, variants, settings)

    def ready(address: str) -> None:
        say(f"The workbench is at {address}")
        note(f"It saves in {folder.resolve()}. Press Ctrl-C to stop it.")
        if not no_browser:
            _open_browser(address, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablerules-"))))

    def kept(rescue: Path) -> None:
        note(f"Some edits were not saved. The next start offers them, and a copy of the ruleset has them: {rescue}")

    paths = find_variants(game, variants)
    with _listen(port) as listener, ExitStack() as stack:
        try:
            server.serve(listener, game, paths, settings, folder, ready=ready, kept=kept)
        except Declined as declined:
            raise click.BadParameter(str(declined), param_hint="--set") from None


def _open_browser(address: str, private: Path) -> None:
    """Goes by way of a file in the `private` folder, since other accounts can read a browser's command line."""
    import webbrowser

    page = private / "workbench.html"
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', "utf-8")
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
    note("If your browser does not show it, open that address there.")


def _game_and_folder(ruleset: str | None, folder: Path | None) -> tuple[Path, Path]:
    """Once a shipped game has been copied, the same command opens the copy, with the same saved games."""
    from tablerules.source.editing.folder import Folder, is_shipped
    from tablerules.source.editing.rulesets import own_rulesets, shipped_rulesets

    here, given = Folder(folder or Path()), shipped_rulesets()
    if not ruleset:
        return [*own_rulesets(here, depth=1), *given][0], here.root
    if ruleset in (game.parent.name for game in given) and (copy := here.root / ruleset / "game.yaml").is_file():
        return copy, here.root
    game = find_ruleset(ruleset)
    return game, here.root if folder or is_shipped(game) else game.parent


def _listen(port: int | None) -> socket.socket:
    from tablerules.web.server import listen

    try:
        return listen(_USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return listen(0)
        reason = "another program has it" if error.errno == errno.EADDRINUSE else "it is not open to you"
        raise click.BadParameter(f"cannot listen on {port}: {reason}; try another, or 0", param_hint="--port") from None
