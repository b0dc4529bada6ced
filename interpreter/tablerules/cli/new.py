"""`tablerules new`: a small working game to start from."""

from __future__ import annotations

import json
from pathlib import Path

import click

from tablerules.cli.common import one_line, say
from tablerules.cli.games import command_line
from tablerules.source.saving import save
from tablerules.source.shipped import shipped

_STARTER = Path(__file__).parent / "starter"
_SCHEMAS = ("ruleset", "variant", "scenario")


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a ruleset in DIR, from a small working game.

    DIR may exist already. No file in it is ever replaced.
    """
    files = _files(_title(folder))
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


def _title(folder: Path) -> str:
    """Letters and digits only, since a title's braces would be read as expressions."""
    words = one_line("".join(letter if letter.isalnum() else " " for letter in folder.resolve().name)).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"


def _files(title: str) -> dict[str, bytes]:
    """By path within the new folder. In the starter, `dot-` stands for a leading dot, which packaging tools skip."""
    files = {}
    for path in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        text = path.read_text("utf-8").replace('"GAME_TITLE"', json.dumps(title, ensure_ascii=False))
        files[path.relative_to(_STARTER).as_posix().replace("dot-", ".")] = text.replace("GAME_TITLE", title).encode()
    for name in _SCHEMAS:
        files[f"schemas/{name}.schema.json"] = (shipped("schemas") / f"{name}.schema.json").read_bytes()
    return files
