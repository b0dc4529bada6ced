"""Undo and redo for the edits that one page has made to a draft."""

from __future__ import annotations

from typing import NamedTuple

from tablerules.source.editing.draft import Draft, Edit
from tablerules.source.editing.folder import Declined


class _Step(NamedTuple):
    before: Edit
    after: Edit


class History:
    """Taking a step back is an edit like any other, so it is merged with whatever has been changed since."""

    def __init__(self) -> None:
        self.done: tuple[_Step, ...] = ()
        self.undone: tuple[_Step, ...] = ()

    def apply(self, draft: Draft, edit: Edit) -> None:
        before = _contents(draft, edit)
        draft.apply(edit)
        self.done, self.undone = (*self.done, _Step(before, _contents(draft, edit))), ()

    def undo(self, draft: Draft) -> None:
        if self.done:
            step, self.done = self.done[-1], self.done[:-1]
            _go(draft, step.after, step.before)
            self.undone += (step,)

    def redo(self, draft: Draft) -> None:
        if self.undone:
            step, self.undone = self.undone[-1], self.undone[:-1]
            _go(draft, step.before, step.after)
            self.done += (step,)


def _go(draft: Draft, start: Edit, end: Edit) -> None:
    for name in end:
        if draft.rebased(name, start[name], end[name]) is None:
            raise Declined(f"That line of {name} has been changed in another way since, so it stays as it is.")
    for name in end:
        draft.merge_in(name, start[name], end[name])


def _contents(draft: Draft, edit: Edit) -> Edit:
    files = draft.edited.files
    return {name: files.get(name) for name in edit}
