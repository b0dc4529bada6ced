"""The edit that the settings form makes: to the file that gives the value, which may be a variant in use."""

from __future__ import annotations

from collections.abc import Collection

from tablerules.source.editing import retype
from tablerules.source.editing.draft import Edit, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.nodes import child
from tablerules.source.ruleset import Source
from tablerules.source.tree import Scalar


def written_value(source: Source, name: str) -> Scalar | None:
    declared = child(source.tree, "settings", name)
    written = child(declared, "default") or declared
    return written if isinstance(written, Scalar) else None


def set_setting(edition: Edition, name: str, value: str, seen: Collection[str] = ()) -> Edit:
    """If `seen` lists the values that the user may have had in front of them, the files must still give one of them."""
    written = written_value(edition.readable(), name)
    if written is None:
        raise Declined(f"The files no longer give `{name}` a value.")
    if seen and written.text not in (*seen, value):
        raise Declined(f"`{name}` has been changed to {written.text} elsewhere, so {value} was not put in.")
    file = edition.editable(written.position.file)
    return {file: retype.set_value(edition.text(file), written.position, value)}
