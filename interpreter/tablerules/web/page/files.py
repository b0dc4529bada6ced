"""The ruleset's files in a text editor, with what the checker finds marked in the text."""

from __future__ import annotations

import json
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from nicegui import ui

from tablerules.language.hints.assistant import Assistant
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.editing.draft import is_text
from tablerules.source.editing.file_edits import FILE_SORTS, mentioning
from tablerules.source.file_names import is_yaml
from tablerules.source.tree import Mapping
from tablerules.web.markup import joined, tag
from tablerules.web.page.editor import TextEditor
from tablerules.web.page.manual import Manual
from tablerules.web.page.panel import Panel
from tablerules.web.page.parts import ask_name, box, button, dialog
from tablerules.web.page.state import Page

_WITHHELD = "This scenario holds the seed of the game on the table. It can be read once that game is over."
_WORKBOOK = "Change this workbook in your spreadsheet program. What you save there is taken in here."


@dataclass
class _ChosenFile:
    name: str = ""


class FileEditor:
    def __init__(self, page: Page) -> None:
        self.workbench, self._chosen = page.ruleset.workbench, page.kept(_ChosenFile)
        self.editor: TextEditor | None = None
        self._shown: object = None
        self._marked: object = None
        self._sought: tuple[str | None, int] = (None, 0)  # A text, and the line of it that a link led to.
        self._tree: Mapping | None = None  # The last that could be read, since half-typed text often can't be.
        with box("shelf"):
            with box("bar"):
                button("New file", None, self._ask_for_file)
                self.rename = button("Rename", None, self._ask_to_rename)
                self.delete = button("Delete", None, self._ask_to_delete)
            self.names = Panel("names", lambda _verb, line, name: self.open(name, line))
        self.frame = box("paper")
        self.manual = Manual()

    @property
    def name(self) -> str:
        """The file in the editor. The game's own stands in for one that is gone."""
        draft = self.workbench.draft
        return self._chosen.name if self._chosen.name in draft.names else draft.game.name

    def open(self, name: str, line: int) -> None:
        if name in self.workbench.draft.names:
            self._chosen.name = name
            self.draw()
            if self.editor is not None and 0 < line <= (self.editor.value or "").count("\n") + 1:
                self._sought = (self.editor.value, line)
                self._mark()
                ui.timer(0.15, lambda editor=self.editor: editor.reveal_line(line), once=True)

    def draw(self) -> None:
        workbench, draft = self.workbench, self.workbench.draft
        self._list()
        if workbench.checked and workbench.checked.source:
            self._tree = workbench.checked.source.tree
        self.rename.enabled = self.delete.enabled = self.name != draft.game.name
        shown = (self.name, self._why_not_shown())
        if shown != self._shown:  # Each file gets a new editor, so that undo can't bring back another's text.
            self._shown, self._marked = shown, None
            with self.frame.clear():
                self.editor = None if shown[1] else self._new_editor(self.name)
                if self.editor is None:
                    ui.label(shown[1]).classes("faint withheld")
        if self.editor is not None:
            self.editor.catch_up()
            self._mark()

    def _why_not_shown(self) -> str:
        if self.name not in self.workbench.draft.names:
            return "The file is gone."
        return _WORKBOOK if not is_text(self.name) else _WITHHELD if self.workbench.withholds(self.name) else ""

    def _new_editor(self, name: str) -> TextEditor:
        editor = TextEditor(self.workbench, name)
        if is_yaml(name):
            editor.on("ask", lambda event: self._answer(name, event.args))
            editor.on("vnodeMounted", js_handler=f"() => editorHelp.attach({editor.id})")
        return editor

    def _answer(self, file: str, question: dict[str, Any]) -> None:
        """Answers editor.js. A question with a `name` asks what that word means; any other asks what can be typed."""
        assistant, before = Assistant(self._tree, file), question["before"]
        if "name" in question:
            words = list(filter(None, [assistant.explain(before, question["name"], question["after"])]))
        else:
            words = assistant.complete(before)
        answer = json.dumps([{"name": word.name, "sort": word.sort, "about": word.about} for word in words])
        ui.run_javascript(f"editorHelp.answer({int(question['number'])}, {answer})")

    def _list(self) -> None:
        draft, current = self.workbench.draft, self.name
        broken = {found.position.file for found in self.workbench.diagnostics if found.severity == "error"}
        entries, folder = [], ""
        for name in draft.names:
            parent, _, own = name.rpartition("/")
            if parent != folder:
                entries.append(tag(".title", parent or "notes"))
            marks = {"current": name == current, "edited": name in draft.edits, "broken": name in broken}
            entries.append(tag(".".join(["button", *filter(marks.get, marks)]), own, data_act=f"open 0 {name}"))
            folder = parent
        self.names.show(joined(entries))

    def _mark(self) -> None:
        """Between checks, the browser moves the marks along with the text."""
        editor = self.editor
        if editor is None or not editor.is_in_step:
            return
        is_checked, (text, line) = self.workbench.is_checked, self._sought
        sought = [{"kind": "line", "line": line, "class": "sought"}] if line and text == editor.value else []
        if not is_checked:
            self._marked = None
        found = [one for one in self.workbench.diagnostics if one.position.file == editor.name] if is_checked else []
        marks = [*_decorations(editor.value or "", found), *sought]
        if (is_checked or sought) and marks != self._marked:
            self._marked = marks
            editor.client.run_javascript(f"editorHelp.mark({editor.id}, {json.dumps(marks)})")

    # Dialogs

    def _ask_for_file(self) -> None:
        sorts: list[ui.radio] = []

        def more() -> None:
            words = {name: sort.words for name, sort in FILE_SORTS.items()}
            sorts.append(ui.radio(words, value=next(iter(words))).props("dense"))

        async def add(title: str) -> None:
            self.open(await self.workbench.add_file(str(sorts[0].value), title), 0)

        ask_name("New file", "Like any edit, it is written when you save.", add, verb="Add", more=more)

    def _ask_to_rename(self) -> None:
        name = self.name

        async def rename(title: str) -> None:
            self.open(await self.workbench.rename_file(name, title), 0)

        explanation = "The ruleset's other files follow. Saved games that name it do not."
        ask_name(f"Rename {name}", explanation, rename, Path(name).stem, verb="Rename")

    def _ask_to_delete(self) -> None:
        name, seen = self.name, self.workbench.draft.edited

        def fill() -> None:
            ui.label("It leaves the disk when you save. Until then, Discard edits brings it back.").classes("faint")
            if others := mentioning(self.workbench.draft.edited, name):
                ui.label(f"It is named in {', '.join(others)}.").classes("warning")

        dialog(f"Delete {name}?", "Delete", lambda: self.workbench.delete_file(name, seen), fill)


def _decorations(text: str, found: list[Diagnostic]) -> list[dict[str, Any]]:
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    marks: list[dict[str, Any]] = []
    for one in found:
        line = min(max(one.position.line, 1), len(lines))
        end = starts[line] - 1
        start = min(starts[line - 1] + one.position.column - 1, end)
        if start < (stop := min(start + one.position.length, end)):
            marks.append({"kind": "mark", "from": start, "to": stop, "class": f"marked {one.severity}"})
        words = f"{one.message}; {one.help.splitlines()[0]}" if one.help else one.message
        marks.append({"kind": "widget", "position": end, "text": words, "class": f"remark {one.severity}"})
    return marks
