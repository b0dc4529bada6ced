"""Finds the rulesets under a folder, and the scenario files of a ruleset."""

from __future__ import annotations

import os
import re
from pathlib import Path

from tablerules.source.decoding import decode
from tablerules.source.provider import DISK, Provider, is_hidden

_YAML = (".yaml", ".yml")


def rulesets_under(folder: Path) -> list[Path]:
    """The game.yaml of every ruleset in `folder`, at any depth, but not in hidden folders or installed packages."""
    found = []
    for root, folders, files in os.walk(folder):
        games = [Path(root, f"game{suffix}") for suffix in _YAML if f"game{suffix}" in files]
        found += games[:1]
        if games or "pyvenv.cfg" in files:
            folders.clear()
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in ("node_modules", "site-packages")
        )
    return found


def ruleset_holding(file: Path) -> Path | None:
    """The game.yaml of the ruleset in whose folder a file lies, unless the file is hidden there.

    A part that a ruleset includes may be called game.yaml too, so the nearest one that has a title is preferred.
    """
    games = [folder / f"game{suffix}" for folder in file.parents for suffix in _YAML]
    games = [game for game in games if game == file or DISK.is_file(game)]
    game = next(filter(has_title, games), games[0] if games else None)
    return None if game is None or is_hidden(file.relative_to(game.parent)) else game


def has_title(game: Path) -> bool:
    """Whether a game.yaml has the `name` of a ruleset, and is not merely a file that one includes."""
    try:
        has_name = re.search(r"(?m)^name *:", decode(DISK.read(game)).text) is not None
    except OSError:
        return False
    return has_name and game.parent.name not in ("variants", "scenarios")


def scenario_files(game: Path, provider: Provider = DISK) -> list[Path]:
    return [path for path in provider.under(game.parent / "scenarios") if path.suffix.lower() in _YAML]


def ruleset_name(game: Path) -> str:
    """The name of the ruleset's folder, by which reports call it. It cannot be read as a workflow command."""
    return game.resolve().parent.name.replace("::", ":_").replace("##[", "##_")
