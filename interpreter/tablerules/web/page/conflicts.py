"""Asks what to keep of a file that has been changed in two places at once."""

from __future__ import annotations

from collections.abc import Callable
from difflib import unified_diff
from functools import partial
from itertools import islice

from nicegui import ui

from tablerules.source.decoding import decode
from tablerules.source.editing.draft import Content, Draft, Keep, Rival, is_text
from tablerules.source.editing.folder import Declined
from tablerules.web.page.parts import Work, dialog
from tablerules.web.workbench import Workbench

_MOST_LINES = 12


def undecided(draft: Draft) -> list[str]:
    """The files that must be decided on before anything is saved."""
    return list(dict.fromkeys([*(rival.name for rival in draft.rivals), *draft.conflicts]))


def ask_what_to_keep(workbench: Workbench, save: Work | None = None) -> None:
    """Rivals come first, since choosing one changes the version that is then set against the disk's."""
    draft = workbench.draft
    answers: list[tuple[ui.radio, Callable[[Keep], None]]] = []

    def versions() -> object:
        files = draft.edited.files
        return [(files.get(name), draft.on_disk(name)) for name in undecided(draft)], [r.content for r in draft.rivals]

    def ask(name: str, other: Content, choices: dict[str, str], settle: Callable[[Keep], None]) -> None:
        ui.label(name).classes("text-bold")
        if is_text(name) and other is not None and name in draft.names and not workbench.withholds(name):
            ui.label(_difference(draft.text(name), other)).classes("difference")
        answers.append((ui.radio(choices, value="both" if "both" in choices else "theirs").props("dense"), settle))

    def fill() -> None:
        who = "Two edits changed the same lines." if draft.rivals else "Another program has changed these files too."
        ui.label(f"{who} Lines with \N{MINUS SIGN} are in the workbench, and those with + in the other.").classes(
            "faint"
        )
        for rival in draft.rivals:
            ask(rival.name, rival.content, _rival_choices(draft, rival), partial(draft.settle, rival))
        for name in [] if draft.rivals else draft.conflicts:
            ask(name, draft.on_disk(name), _disk_choices(draft, name), partial(draft.resolve, name))

    def keep() -> object:
        workbench.refresh()
        if versions() != asked_about:
            if undecided(draft):
                ask_what_to_keep(workbench, save)
            return "The files changed again while you chose, so nothing was decided."
        for radio, settle in answers:
            settle(radio.value or "both")
        workbench.changed()
        return save() if save and draft.edits else None

    if not undecided(draft):
        raise Declined("That has been decided in another page.")
    asked_about = versions()
    dialog("Which do you keep?", "Keep and save" if save else "Keep", keep, fill)


def _rival_choices(draft: Draft, rival: Rival) -> dict[str, str]:
    mine = "The one in the workbench now" if rival.name in draft.names else "Neither: delete it"
    choices = {"mine": mine, "theirs": rival.origin if rival.content is not None else "Neither: delete it"}
    if rival.content is None or rival.name not in draft.names:
        return choices
    return {"both": f"Both: the other as {draft.name_beside(rival.name, 'other')}", **choices}


def _disk_choices(draft: Draft, name: str) -> dict[str, str]:
    if draft.edits[name] is None:
        return {"mine": "Neither: delete it", "theirs": "The one on disk"}
    both = "Both, merged" if draft.merged(name) else f"Both: mine as {draft.name_beside(name)}"
    return {"both": both, "mine": "Mine", "theirs": "The one on disk"}


def _difference(mine: str, other: str | bytes) -> str:
    theirs = other if isinstance(other, str) else decode(other).text
    lines = islice(unified_diff(mine.split("\n"), theirs.split("\n"), n=0, lineterm=""), 2, None)
    changed = [line.replace("-", "\N{MINUS SIGN}", 1) if line[0] == "-" else line for line in lines if line[0] != "@"]
    if len(changed) > _MOST_LINES:
        changed[_MOST_LINES:] = [f"and {len(changed) - _MOST_LINES} more lines"]
    return "\n".join(changed)
