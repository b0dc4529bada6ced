"""Says what was read from each table of items, so that a designer can hold it against the sheet."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from tablerules.engine.loading import TableSummary

_MOST_LISTED = 8


def table_line(summary: TableSummary, folder: Path) -> str:
    """Such as `Card: 30 cards, 12 different, from cards.csv (skipped: row 1; column Artist)`."""
    table = summary.table
    name = Path(os.path.relpath(table.start.file, folder)).as_posix()
    if table.start.sheet:
        name += f"#{table.start.sheet}"
    line = f"{table.kind}: {summary.components:,} {summary.noun}, {summary.different:,} different, from {name}"
    skipped = [_listed("row", [*map(str, table.skipped_rows)]), _listed("column", table.skipped_columns)]
    return f"{line} (skipped: {'; '.join(filter(None, skipped))})" if any(skipped) else line


def _listed(noun: str, names: Sequence[str]) -> str:
    if len(names) < 2:
        return f"{noun} {names[0]}" if names else ""
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"{noun}s {', '.join(names[:_MOST_LISTED])}{more}"
