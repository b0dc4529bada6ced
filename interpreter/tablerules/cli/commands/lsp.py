"""`tablerules lsp`: the language server, for editors."""

from __future__ import annotations

import gc
import importlib.util
import sys
from pathlib import Path

import click

from tablerules.cli.common import note, say

_EXTENSION = Path("tablerules.vsix")


@click.command("lsp", short_help="Check rules as you type, in your own editor.")
@click.option(
    "--package-vscode",
    is_flag=True,
    help=f"Write the VS Code extension to {_EXTENSION}, and do not serve. This needs Node.js.",
)
def lsp(package_vscode: bool) -> None:
    """Serve an editor with errors, fixes, completion and rename, by the Language Server Protocol.

    The editor starts this command, and talks to it through standard input and output. docs/editors.md says how to
    set up VS Code, Neovim and Helix.
    """
    if importlib.util.find_spec("pygls") is None:
        from tablerules.source.extras import install_command

        note(f"error: the language server needs the `lsp` extra. Install it with:\n  {install_command('lsp')}")
        raise SystemExit(1)
    if package_vscode:
        _package()
        return
    if sys.stdin.isatty():
        note("This command is for an editor to start, as docs/editors.md explains. Press Ctrl-D to stop it.")
    from tablerules.lsp.server import server

    gc.freeze()  # What is loaded by now stays, so the collector need not walk it after every check.
    server.start_io()


def _package() -> None:
    from tablerules.lsp.extension import package_extension
    from tablerules.source.editing.folder import Declined

    note("Packaging the extension with npm, which may take a minute.")
    try:
        package_extension(_EXTENSION)
    except Declined as refusal:
        note(f"error: {refusal}")
        raise SystemExit(1) from None
    say(f"Wrote {_EXTENSION}. Install it with:\n  code --install-extension {_EXTENSION}")
