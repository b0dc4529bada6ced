"""The manual, beside the editor."""

from __future__ import annotations

import json
import re
from functools import cache

from nicegui import ui

from tablerules.source.shipped import shipped
from tablerules.web.page.parts import box

_FIRST = "language.md"
_PICTURE = re.compile(r"!\[.*\)")
_FOLLOW = """(e) => {
    const link = e.target.closest('a');
    if (link) { e.preventDefault(); emit(link.getAttribute('href')); }
}"""
# A link names a heading as GitHub does: in small letters, without punctuation, and with dashes for spaces.
# The page may still be on its way, so this looks again until it is drawn.
_GO_TO_SECTION = r"""(function look(id, section, tries) {
    const page = getHtmlElement(id), headings = [...(page?.querySelectorAll('h1, h2, h3, h4') ?? [])];
    if (!headings.length) return tries && setTimeout(look, 30, id, section, tries - 1);
    const slug = (heading) => heading.textContent.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
    (headings.find((heading) => slug(heading) === section) ?? headings[0]).scrollIntoView();
})"""


@cache
def _texts() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in sorted(shipped("docs").glob("*.md"))}


class Manual:
    def __init__(self) -> None:
        pages = {name: text.partition("\n")[0].strip("# ") for name, text in _texts().items()}
        with box("manual") as self.pane:
            self.page = ui.select(pages, label="Manual", on_change=self._draw).props("dense outlined options-dense")
            self.text = box("pages").on("click", lambda event: self._follow(event.args), js_handler=_FOLLOW)
        self.pane.visible = False

    def toggle(self) -> None:
        self.pane.visible = not self.pane.visible
        self.page.value = self.page.value or _FIRST

    def _draw(self) -> None:
        with self.text.clear():
            self._drawn = ui.markdown(_PICTURE.sub("", _texts()[str(self.page.value)]))

    def _follow(self, link: str) -> None:
        name, _, section = link.partition("#")
        if name and name not in _texts():
            ui.notify(f"That link leads out of the manual, to {name}", color="dark")
            return
        self.page.value = name or self.page.value
        self.text.client.run_javascript(f"{_GO_TO_SECTION}({self._drawn.id}, {json.dumps(section)}, 300)")
