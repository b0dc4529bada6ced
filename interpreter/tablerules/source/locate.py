"""Turns what the user typed for a ruleset or a variant into the path of its file."""

from __future__ import annotations

import os
from pathlib import Path

from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.file_names import as_stored
from tablerules.source.provider import DISK, Provider
from tablerules.source.shipped import shipped
from tablerules.source.tree import Position

_SUFFIXES = (".yaml", ".yml")


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in shipped("rulesets").glob("*/game.yaml"))


def variant_paths(game_yaml: Path, provider: Provider = DISK) -> list[Path]:
    """The files directly in a ruleset's `variants` folder. Its subfolders hold what those files include."""
    folder = game_yaml.parent / "variants"
    return [path for path in provider.under(folder) if path.parent == folder and path.suffix in _SUFFIXES]


def locate(target: str | Path, provider: Provider = DISK) -> Path:
    """The `game.yaml` of a file, a folder or a shipped name, tried in that order. Raises RulesetError."""
    path = as_stored(Path(target))
    for candidate in (path, *(path / f"game{suffix}" for suffix in _SUFFIXES)):
        if provider.is_file(candidate):
            return candidate
    names = shipped_names()
    if str(target) in names:
        return shipped("rulesets") / str(target) / "game.yaml"
    if os.path.isdir(path):
        message, help = f"the folder `{target}` has no game.yaml", "name the folder that holds the ruleset's game.yaml"
    else:
        message = f"there is no ruleset `{target}`"
        help = suggest(str(target), names, "name a folder, a game.yaml, or a ruleset from `tablerules list`")
    raise RulesetError([Diagnostic(Position(str(target)), "error", "unknown-ruleset", message, help)])


def locate_variant(game_yaml: Path, name: str | Path, provider: Provider = DISK) -> Path:
    """A variant's file, from its name in the ruleset's `variants` folder or from its path. Raises RulesetError."""
    folder, path = game_yaml.parent / "variants", Path(name)
    candidates = [path]
    if path.name == str(name):
        named = [folder / f"{name}{suffix}" for suffix in _SUFFIXES]
        candidates = [path, folder / path, *named] if path.suffix in _SUFFIXES else [*named, path]
    for candidate in map(as_stored, candidates):
        if provider.is_file(candidate):
            return candidate
    names = [path.stem for path in variant_paths(game_yaml, provider)]
    choices = f"name a file, or one of: {', '.join(names)}" if names else "name a file: this ruleset has no variants"
    message, help = f"there is no variant `{name}`", suggest(str(name), names, choices)
    raise RulesetError([Diagnostic(Position(str(name)), "error", "unknown-variant", message, help)])
