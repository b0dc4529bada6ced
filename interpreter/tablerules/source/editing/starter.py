"""The files of a small working game, from which a new ruleset starts."""

from __future__ import annotations

import json
from pathlib import Path

from tablerules.source.file_names import composed
from tablerules.source.shipped import shipped

_STARTER = Path(__file__).parent / "starter_game"
_SCHEMAS = ("ruleset", "variant", "scenario")


def title_of(folder: Path) -> str:
    """Keeps only letters and digits, since a title's braces would be read as expressions."""
    name = composed(folder.resolve().name)
    words = "".join(letter if letter.isalnum() else " " for letter in name).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"


def starter_files(title: str) -> dict[str, bytes]:
    """Gives each file by its path. In the starter, `dot-` stands for a leading dot, which packaging tools skip."""
    files = {}
    for path in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        text = path.read_text("utf-8").replace('"GAME_TITLE"', json.dumps(title, ensure_ascii=False))
        files[path.relative_to(_STARTER).as_posix().replace("dot-", ".")] = text.replace("GAME_TITLE", title).encode()
    for name in _SCHEMAS:
        files[f"schemas/{name}.schema.json"] = (shipped("schemas") / f"{name}.schema.json").read_bytes()
    return files
