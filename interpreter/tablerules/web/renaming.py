"""Makes a new name that is typed in the grid follow into the rules, the variants and the scenarios."""

from __future__ import annotations

from tablerules.lab.editing.project import Project
from tablerules.lab.editing.rename import rename
from tablerules.lab.editing.stored_games import records_of
from tablerules.language.hints.symbols import Symbol
from tablerules.source.editing.draft import Edit, Edition, is_text
from tablerules.source.editing.grid import GridRow


def set_cell(row: GridRow, column: str, value: str) -> tuple[Edit, list[str]]:
    """The edit for a value that was typed in a cell, and what the user must be told about it."""
    old, edition = row.cells.get(column), row.edition
    namesakes = sum(other.get(column) == old for other in row.table.rows)
    if column not in ("name", "id") or not old or not value or namesakes > 1 or not _may_be_named(edition, old):
        return row.set(column, value), []
    row.check_unchanged(column, value)
    project, symbol = Project(edition), Symbol("item", old, row.kind)
    if project.errors:  # The new name may be just what mends them, so it is not refused.
        return row.set(column, value), [f"There are errors to mend, so no other use of the name {old} has followed."]
    if not project.index.declarations(symbol):
        return row.set(column, value), []
    renaming = rename(project, symbol, value)
    edit = renaming.edit
    followed = [f"The new name is in {', '.join(edit)}."] if len(edit) > 1 else []
    return edit, [*followed, *renaming.notes]


def _may_be_named(edition: Edition, name: str) -> bool:
    """Finding every use of a name takes seconds in a large game, and most items are named only in their own row."""
    if not all(map(is_text, edition.files)) or set(name) & set("'\"\\") or records_of(edition.game):
        return True
    texts = (edition.text(file) for file in edition.files if not file.endswith(".md"))
    return sum(_loosely(text).count(_loosely(name)) for text in texts) != 1


def _loosely(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split())
