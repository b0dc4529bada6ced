"""A text editor on one file of the draft, kept in step with edits that are made elsewhere.

The browser sends each change that is typed, so the server always knows the editor's text, if a moment late. The server
also remembers the version of the file that this text was typed on. Typing is merged into the draft from that version,
and so can't overwrite a change that the page had not seen. If it collides with one, it waits as a rival.

The other way round, the server never sets the editor's text, since a keystroke may be on its way. It offers changes to
the text that it knows of. The browser takes them only if it still has that text, and keeps them out of its undo
history.
"""

from __future__ import annotations

import json
from itertools import count

from nicegui import ui

from tablerules.source.editing.draft import Rival
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.merging import splices
from tablerules.source.file_names import is_yaml
from tablerules.web.workbench import Workbench


class TextEditor(ui.codemirror):
    """Never call `update` on it, nor change its props: that would send the server's copy of the text."""

    def __init__(self, workbench: Workbench, name: str) -> None:
        self.workbench, self.name = workbench, name
        self._typed_on = workbench.draft.text(name)
        self._rival: Rival | None = None
        self._numbers = count()
        self._offers: dict[int, str] = {}  # The texts that have been offered, by number.
        self._last_offer = ("", "")
        language = "YAML" if is_yaml(name) else "Markdown" if name.endswith(".md") else None
        super().__init__(
            self._typed_on,
            on_change=self._typed,
            language=language,  # type: ignore[arg-type]
            theme="githubLight",
            indent="  ",
            line_wrapping=True,
        )
        self.on("taking", lambda event: self._taking(event.args))

    @property
    def is_in_step(self) -> bool:
        return bool(self.value == self.workbench.draft.text(self.name))

    def _typed(self) -> None:
        text, draft = self.value or "", self.workbench.draft
        self._last_offer = ("", "")
        self._notice_decision()
        if self.workbench.withholds(self.name):
            return
        if text == self._typed_on and self._rival is None:  # The browser has taken an offer.
            self.workbench.tell("files")
            return
        try:
            is_merged = draft.merge_in(self.name, self._typed_on, text)
        except Declined as declined:
            ui.notify(str(declined), color="negative", timeout=10000)
            self.catch_up()
            return
        if is_merged:
            if self._rival is not None:
                draft.rivals.remove(self._rival)
            self._typed_on, self._rival = text, None
        elif self._rival is None:
            self._rival = Rival(self.name, text, "The one that was typed at the same time")
            draft.rivals.append(self._rival)
        else:
            self._rival.content = text
        self.workbench.changed(is_typing=True)

    def _notice_decision(self) -> None:
        """Once the user has chosen between the draft and this editor's text, later typing counts from that text."""
        if self._rival is not None and self._rival not in self.workbench.draft.rivals:
            self._typed_on, self._rival = str(self._rival.content), None

    def catch_up(self) -> None:
        """Offers the browser whatever has changed in the draft."""
        self._notice_decision()
        old, new = self.value or "", self.workbench.draft.text(self.name)
        if self._rival is not None or old == new or (old, new) == self._last_offer:
            return
        number = next(self._numbers)
        self._offers[number], self._last_offer = new, (old, new)
        changes = [
            {"from": _utf16_length(old[:start]), "to": _utf16_length(old[:end]), "insert": text}
            for start, end, text in splices(old, new)
        ]
        self.client.run_javascript(f"editorHelp.offer({self.id}, {number}, {json.dumps(old)}, {json.dumps(changes)})")

    def _taking(self, number: int) -> None:
        """The browser says this just before it sends the offered changes back, as it would any that were typed."""
        self._typed_on = self._offers[number]
        self._offers = {later: text for later, text in self._offers.items() if later > number}


def _utf16_length(text: str) -> int:
    """The browser counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
