"""Finds the rulesets under a folder, and the scenario files of a ruleset."""

from __future__ import annotations

import os
from pathlib import Path

from tablerules.source.provider import DISK, Provider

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


def scenario_files(game: Path, provider: Provider = DISK) -> list[Path]:
    return [path for path in provider.under(game.parent / "scenarios") if path.suffix.lower() in _YAML]


def ruleset_name(game: Path) -> str:
    """The name of the ruleset's folder, by which reports call it. It cannot be read as a workflow command."""
    return game.resolve().parent.name.replace("::", ":_").replace("##[", "##_")
