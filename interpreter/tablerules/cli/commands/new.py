"""`tablerules new`: a small working game to start from."""

from __future__ import annotations

from pathlib import Path

import click

from tablerules.cli.common import say
from tablerules.cli.games import command_line
from tablerules.source.editing.starter import starter_files, title_of
from tablerules.source.saving import save


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a ruleset in DIR, from a small working game.

    DIR may exist already. No file in it is ever replaced.
    """
    files = starter_files(title_of(folder))
    taken = [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]
    if essential := [name for name in taken if name not in ("README.md", ".gitignore")]:
        raise click.UsageError(f"{str(folder / essential[0])!r} exists already; nothing was written")
    for name in files:  # First, so that a file in the way of a folder stops this before anything is half done.
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if name not in taken:
            save(folder / name, content, overwrite=False)
        say(f"{'kept   ' if name in taken else 'created'} {folder / name}")
    say(f"\nNext:\n  {command_line('play', folder)}\n  {command_line('test', folder, '--coverage')}")
    say("For GitHub Actions, fill in TABLERULES_SOURCE in .github/workflows/rules.yml.")
