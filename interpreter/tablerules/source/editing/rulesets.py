"""The rulesets that the workbench can open, and how a new one begins."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from tablerules.source.decoding import decode
from tablerules.source.diagnostics import Report
from tablerules.source.editing import retype
from tablerules.source.editing.draft import Edition, pictures_of
from tablerules.source.editing.folder import Declined, Folder, file_stem
from tablerules.source.editing.sections import with_sections_of
from tablerules.source.editing.starter import starter_files
from tablerules.source.locate import shipped_names
from tablerules.source.nodes import child, text_of
from tablerules.source.provider import DISK, is_hidden
from tablerules.source.shipped import shipped
from tablerules.source.tree import Scalar
from tablerules.source.yaml_reader import read_yaml


def own_rulesets(folder: Folder, depth: int = 2) -> list[Path]:
    found = (path for level in range(depth + 1) for path in sorted(folder.root.glob("*/" * level + "game.y*ml")))
    return [path for path in found if folder.holds(path) and not is_hidden(path.relative_to(folder.root))]


def shipped_rulesets() -> list[Path]:
    return [shipped("rulesets") / name / "game.yaml" for name in shipped_names()]


def title_of(game: Path) -> str:
    """The ruleset's `name`, or else its folder's. Only that section is parsed, since a menu lists many rulesets."""
    try:
        section = with_sections_of("", decode(DISK.read(game)).text, ["name"])
    except OSError:
        return game.parent.name
    tree = read_yaml(game, Report(), provider=Edition(game, {game.name: section.encode()}))
    return text_of(child(tree, "name")) or game.parent.name


def new_ruleset(folder: Folder, title: str, model: Edition | None) -> Path:
    """Writes the starter game, or a copy of `model`, under a new title. Gives the new game's file."""
    home = folder.root / file_stem(title)
    if os.path.lexists(home):
        raise Declined(f"{folder.show(home)} exists already. Choose another name.")
    if "{" in title or "}" in title:
        raise Declined("A name can't have braces in it.")
    if model is None:
        folder.write_folder(home, starter_files(title))
        return home / "game.yaml"
    model = replace(model, variants=())
    if isinstance(old := model.readable().tree.get("name"), Scalar):
        file = model.editable(old.position.file)
        model = model.with_text(file, retype.set_value(model.text(file), old.position, title))
    folder.write_folder(home, {**model.files, **pictures_of(model.game)})
    return home / model.game.name
