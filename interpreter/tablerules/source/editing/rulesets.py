"""The rulesets that the workbench can open, and how a new one begins."""

from __future__ import annotations

import os
from pathlib import Path

from tablerules.source.editing import retype
from tablerules.source.editing.draft import Draft, pictures_of
from tablerules.source.editing.folder import Declined, Folder, file_stem
from tablerules.source.editing.starter import starter_files
from tablerules.source.locate import shipped_names
from tablerules.source.provider import is_hidden
from tablerules.source.shipped import shipped
from tablerules.source.tree import Scalar


def own_rulesets(folder: Folder, depth: int = 2) -> list[Path]:
    found = (path for level in range(depth + 1) for path in sorted(folder.root.glob("*/" * level + "game.y*ml")))
    return [path for path in found if folder.holds(path) and not is_hidden(path.relative_to(folder.root))]


def shipped_rulesets() -> list[Path]:
    return [shipped("rulesets") / name / "game.yaml" for name in shipped_names()]


def new_ruleset(folder: Folder, title: str, model: Path | None) -> Path:
    """Writes the starter game, or a copy of `model` as it is saved, under a new title. Gives its game's file."""
    home = folder.root / file_stem(title)
    if os.path.lexists(home):
        raise Declined(f"{folder.show(home)} exists already. Choose another name.")
    if "{" in title or "}" in title:
        raise Declined("A name can't have braces in it.")
    if model is None:
        folder.write_folder(home, starter_files(title))
        return home / "game.yaml"
    draft = Draft(model)
    if isinstance(old := draft.saved.readable().tree.get("name"), Scalar):
        file = draft.saved.editable(old.position.file)
        draft.apply({file: retype.set_value(draft.text(file), old.position, title)})
    folder.write_folder(home, {**draft.edited.files, **pictures_of(draft.game)})
    return home / model.name
