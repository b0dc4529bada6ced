"""Undo and redo for edits to a draft."""

from __future__ import annotations

from tablerules.source.editing.draft import Draft, Edit
from tablerules.source.editing.folder import Declined

_Files = dict[str, bytes | None]


class History:
    """A step is only taken back while its files are as it left them, so that no later edit is lost with it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.done: list[tuple[_Files, _Files]] = []  # The files before and after.
        self.undone: list[tuple[_Files, _Files]] = []

    def apply(self, edit: Edit) -> None:
        before = self._now(edit)
        self._draft.apply(edit)
        self.done.append((before, self._now(edit)))
        self.undone.clear()

    def step(self, *, back: bool) -> None:
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        if not source:
            return
        wanted, expected = source.pop()
        if self._now(expected) != expected:
            source.clear()
            raise Declined(f"{min(expected)} has been changed in another way since.")
        self._draft.apply({**wanted})
        target.append((expected, wanted))

    def _now(self, names: Edit | _Files) -> _Files:
        files = self._draft.edited.files
        return {name: files.get(name) for name in names}
