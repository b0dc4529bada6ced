"""What the tabs share: buttons and dialogs that tell the user how their work went."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from nicegui import ui

from tablerules.source.diagnostics import RulesetError
from tablerules.source.editing.folder import Declined
from tablerules.web.screen import without_seed
from tablerules.web.workbench import Workbench

Work = Callable[[], Any]


async def attempt(work: Work) -> bool:
    """Does what the user asked for, and tells them the text that it returns, or why it could not be done."""
    client = ui.context.client
    try:
        with client:  # The element that asked for the work may be gone before the work is done.
            outcome = work()
            message, done = await outcome if inspect.iscoroutine(outcome) else outcome, True
    except Declined as declined:
        message, done = str(declined), False
    except RulesetError as error:
        message, done = " ".join(f"{found} ({found.help})." for found in without_seed(error)[:3]), False
    except OSError as error:
        message, done = f"{error.filename or 'The file'}: {error.strerror or error}", False
    if isinstance(message, str) and message and not client.is_deleted:
        with client:
            ui.notify(
                message, color="dark" if done else "negative", timeout=max(4000 if done else 10000, 70 * len(message))
            )
    return done


def trying(work: Work) -> Callable[[], Awaitable[bool]]:
    return lambda: attempt(work)


def button(text: str, icon: str | None, work: Work, *, main: bool = False) -> ui.button:
    made = ui.button(text, icon=icon, on_click=trying(work))
    return made.props("no-caps no-wrap " + ("unelevated" if main else "flat dense"))


def box(classes: str) -> ui.element:
    return ui.element().classes(classes)


def bound(field: Any, holder: object, name: str, then: Callable[[], Any] = lambda: None) -> None:
    """Shows an attribute of `holder` in a field, and puts back there whatever is filled in."""

    def changed() -> None:
        setattr(holder, name, field.value)
        then()

    field.value = getattr(holder, name)
    field.props("dense outlined options-dense").on_value_change(changed)


def dialog(title: str, verb: str, work: Work, fill: Callable[[], Any], others: Mapping[str, Work] = {}) -> None:
    """Opens a dialog, which stays open until `work` succeeds so that nothing typed is lost.

    `fill` adds the dialog's fields. `others` gives the work of more buttons by their text, or that of Cancel.
    """
    busy = False

    async def go(chosen: Work) -> None:
        nonlocal busy
        if not busy:  # Neither a double click nor a second Enter does the work twice.
            busy = True
            confirm.props("loading")
            if await attempt(chosen):
                window.close()
            else:
                busy = False
                confirm.props(remove="loading")

    async def cancel() -> None:
        window.close()
        await attempt(others.get("Cancel", lambda: None))

    with ui.context.client, ui.dialog() as window, ui.card().classes("dialog"):
        ui.label(title).classes("dialog-title")
        with box("dialog-fields").on(
            "keydown.enter", lambda: go(work), args=[], js_handler="(e) => e.target.matches('.q-input input') && emit()"
        ):
            fill()
        with box("bar end"):
            button("Cancel", None, cancel)
            for text in others.keys() - {"Cancel"}:
                button(text, None, partial(go, others[text]))
            confirm = ui.button(verb, on_click=lambda: go(work)).props("no-caps unelevated")
    window.on("hide", window.delete, args=[])
    window.open()


def ask_name(
    title: str,
    explanation: str,
    save: Callable[[str], Any],
    suggestion: str = "",
    *,
    verb: str = "Save",
    more: Callable[[], Any] = lambda: None,
) -> None:
    """Opens a dialog that asks for a name, and gives that to `save`. `more` adds fields below the name."""
    fields: list[ui.input] = []

    def fill() -> None:
        ui.label(explanation).classes("faint")
        fields.append(ui.input("Name", value=suggestion).props("outlined dense autofocus"))
        more()

    dialog(title, verb, lambda: save((fields[0].value or "").strip()), fill)


def warn_of_loss(workbench: Workbench) -> None:
    if workbench.has_unsaved_game:
        ui.label("The game on the table is not saved, and will be lost.").classes("warning")
