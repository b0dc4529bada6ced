"""Keeps the edits that were unsaved when the workbench stopped, until it starts again.

A rescue is a whole copy of the edited ruleset, which any command can use. Hidden in it are a note of where it came from
and the edited files as they were at first, by which a later change to them on disk is noticed.
"""

from __future__ import annotations

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from tablerules.source.editing.draft import Draft, Edit
from tablerules.source.editing.folder import Folder

_NOTE = ".rescue.json"
_BEGAN = ".began"


@dataclass(frozen=True)
class Rescue:
    copy: Path
    game: Path
    folder: Path  # The one that the workbench wrote in.
    when: str
    names: list[str]
    variants: list[str]

    def restore(self, draft: Draft) -> None:
        began = {name: content for name in self.names if (content := _content(self.copy / _BEGAN / name)) is not None}
        edit: Edit = {name: _content(self.copy / name) for name in self.names}
        draft.restore(began, edit, f"The one rescued at {self.when}")
        draft.variants = draft.variants or tuple(self.variants)

    def delete(self) -> None:
        shutil.rmtree(self.copy, ignore_errors=True)


def keep(draft: Draft, folder: Folder) -> Path:
    """Writes a rescue in the user's data folder, or failing that in `folder`, and gives its path."""
    for rival in list(draft.rivals):
        draft.settle(rival, "both")
    saved = draft.saved.files
    note = {
        "game": str(draft.game),
        "folder": str(folder.root),
        "when": time.strftime("%Y-%m-%d %H:%M:%S"),
        "names": list(draft.edits),
        "variants": draft.variants,
    }
    began = {f"{_BEGAN}/{name}": saved[name] for name in draft.edits if name in saved}

    def write(place: Path) -> Path:
        place.mkdir(mode=0o700, parents=True, exist_ok=True)  # Other accounts may have no right to these rules.
        copy = Folder(place).vacant(draft.game.parent.name or "ruleset")
        Folder(place).write_folder(copy, {**draft.edited.files, **began, _NOTE: json.dumps(note).encode()})
        return copy

    usual, otherwise = _places(folder)
    try:
        return write(usual)
    except OSError:
        return write(otherwise)


def waiting(folder: Folder, game: Path) -> list[Rescue]:
    """The latest rescue of each ruleset, among those left by a workbench on this folder or this game."""
    own = (one for one in _rescues(folder) if one.folder == folder.root or one.game == game)
    return list({one.game: one for one in sorted(own, key=lambda one: one.when) if one.game.is_file()}.values())


def _rescues(folder: Folder) -> Iterator[Rescue]:
    for path in (path for place in _places(folder) for path in sorted(place.glob(f"*/{_NOTE}"))):
        with suppress(OSError, ValueError, KeyError, TypeError):
            note = json.loads(path.read_bytes())
            game, home = Path(note["game"]), Path(note["folder"])
            if not any(Path(name).anchor or ".." in Path(name).parts for name in note["names"]):
                yield Rescue(path.parent, game, home, note["when"], note["names"], note["variants"])


def _places(folder: Folder) -> tuple[Path, Path]:
    return user_data_path("tablerules", appauthor=False) / "unsaved", folder.root / ".unsaved"


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
