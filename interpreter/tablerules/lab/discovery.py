"""Finds the rulesets under a folder, and the variants and scenario files of a ruleset."""

from __future__ import annotations

import os
from pathlib import Path

_YAML = (".yaml", ".yml")


def rulesets_under(folder: Path) -> list[Path]:
    """The game.yaml of every ruleset in `folder`, at any depth. Hidden folders and installed packages are passed over."""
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


def variant_files(game: Path) -> list[Path]:
    return _yaml_among(game.parent / "variants", "*")


def scenario_files(game: Path) -> list[Path]:
    return _yaml_among(game.parent / "scenarios", "**/*")


def ruleset_name(game: Path) -> str:
    """The name of the ruleset's folder, by which reports call it."""
    return game.resolve().parent.name


def _yaml_among(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.suffix.lower() in _YAML and path.name[0] != ".")
