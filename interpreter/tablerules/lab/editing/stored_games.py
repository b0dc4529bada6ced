"""Finds the stored records of a ruleset's games, in the places where `play` and the workbench put them."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from tablerules.engine.records.files import RecordFile
from tablerules.source.diagnostics import RulesetError

_MOST_READ = 200  # in each place


def records_of(game: Path) -> list[Path]:
    """Those in the ruleset's folder, beside that folder, and in the user's data folder."""
    above, data = game.parent.parent, user_data_path("tablerules", appauthor=False)
    places = [game.parent.rglob("*.jsonl"), above.glob("*.jsonl")]
    places += [folder.glob("records/*.jsonl") for folder in (above, data)]
    found = []
    for path in (path for paths in places for path in sorted(paths)[-_MOST_READ:] if path.is_file()):
        with suppress(RulesetError, OSError):
            if RecordFile.read(path).record.setup.ruleset == game:
                found.append(path)
    return found
