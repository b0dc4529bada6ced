"""The manual, beside the editor."""

from __future__ import annotations

import re

from nicegui import ui

from tablerules.source.shipped import shipped
from tablerules.web.page.parts import box

_FIRST = "language.md"
_PICTURE = re.compile(r"!\[.*\)")
_FOLLOW = """(e) => {
    const link = e.target.closest('a');
    if (link) { e.preventDefault(); emit(link.getAttribute('href')); }
}"""


class Manual:
    def __init__(self) -> None:
        self._texts = {path.name: path.read_text("utf-8") for path in sorted(shipped("docs").glob("*.md"))}
        pages = {name: text.partition("\n")[0].strip("# ") for name, text in self._texts.items()}
        with box("manual") as self.pane:
            self.page = ui.select(pages, label="Manual", on_change=self._draw).props("dense outlined options-dense")
            self.text = box("pages").on("click", lambda event: self._follow(event.args), js_handler=_FOLLOW)
        self.pane.visible = False

    def toggle(self) -> None:
        self.pane.visible = not self.pane.visible
        self.page.value = self.page.value or _FIRST

    def _draw(self) -> None:
        with self.text.clear():
            ui.markdown(_PICTURE.sub("", self._texts[str(self.page.value)]))

    def _follow(self, link: str) -> None:
        name = link.partition("#")[0]
        if name in self._texts:
            self.page.value = name
        elif name:
            ui.notify(f"That link leads out of the manual, to {name}", color="dark")
