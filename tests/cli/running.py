"""Writes small rulesets and runs the command on them in this process."""

from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner, Result

from tablerules.cli.main import main

_OPENING = {
    "format": "format: 1\n",
    "name": "name: Example\n",
    "players": "players: {min: 2, max: 4}\n",
    "phases": "phases: {play: {do: []}}\n",
}


def run(*arguments: object) -> Result:
    """A traceback fails the test."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def write_ruleset(folder: Path, files: dict[str, str]) -> Path:
    """The required keys that game.yaml leaves out go at its end, so that its line numbers are as written."""
    files = {name: dedent(text).lstrip("\n") for name, text in {"game.yaml": "", **files}.items()}
    for key, line in _OPENING.items():
        if f"\n{key}:" not in f"\n{files['game.yaml']}":
            files["game.yaml"] += line
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", newline="\n")
    return folder
