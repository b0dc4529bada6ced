"""A part of the page whose HTML is drawn on the server, and whose clicks are sent back there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from nicegui import ui

_CLICK = """(e) => {
    const found = e.target.closest('[data-act]');
    if (found) emit(found.dataset.act);
}"""


class Panel(ui.html):
    """HTML drawn on the server. A click on anything with a `data-act` is sent back as its three words."""

    def __init__(self, classes: str, act: Callable[[str, int, str], Any] | None = None) -> None:
        super().__init__(sanitize=False)  # `show` takes only Markup, in which all text is escaped.
        self.classes(classes)
        if act is not None:
            self.on("click", lambda event: act(*_words(event.args)), js_handler=_CLICK)

    def show(self, markup: Markup) -> None:
        self.content = str(markup)


def _words(act: str) -> tuple[str, int, str]:
    verb, number, rest = [*str(act).split(" ", 2), "", ""][:3]
    return verb, int(number) if number.isdecimal() else 0, rest
