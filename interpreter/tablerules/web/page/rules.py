"""The Rules tab: three ways to edit one draft, and what is wrong with it."""

from __future__ import annotations

from nicegui import ui

from tablerules.web.markup import draw_diagnostic, joined, tag
from tablerules.web.page.components import ComponentGrid
from tablerules.web.page.conflicts import ask_what_to_keep, undecided
from tablerules.web.page.files import FileEditor
from tablerules.web.page.panel import Panel
from tablerules.web.page.parts import ask_name, box, button, dialog
from tablerules.web.page.settings import SettingsForm
from tablerules.web.page.state import Page
from tablerules.web.page.variants import VariantPicker

_PARTS = ("Settings", "Components", "Files")
_MOST_PROBLEMS = 200


class RulesTab:
    def __init__(self, page: Page) -> None:
        self.page, self.workbench = page, page.ruleset.workbench
        workbench = self.workbench
        with box("bar"):
            self.switch = ui.toggle([*_PARTS], value=page.part, on_change=self._switched).props("no-caps unelevated")
            self.variants = VariantPicker(workbench).classes("variants")
            button("Manual", "menu_book", self._show_manual)
            self.note = ui.label().classes("note")
            self.discard = button("Discard edits", "restore", self._ask_to_discard)
            # These two are never disabled: the only edit may be in a cell that is still open, unknown to the server.
            button("Save as variant", "call_split", self._ask_for_variant)
            button("Save", "save", self.save, main=True)
        with box("banner bar") as self.banner:
            self.conflicts = ui.label()
            button("Choose what to keep", None, lambda: ask_what_to_keep(workbench))
        self.boxes = {name: box(f"part {name.lower()}") for name in _PARTS}
        with self.boxes["Settings"]:
            self.settings = SettingsForm(workbench)
        with self.boxes["Components"]:
            self.components = ComponentGrid(page)
        with self.boxes["Files"]:
            self.files = FileEditor(page)
        self.problems = Panel("problems", lambda _verb, line, name: self.open_file(name, line))

    def _switched(self) -> None:
        self.page.part = str(self.switch.value)
        self.draw()

    def open_file(self, name: str, line: int) -> None:
        self.switch.value = "Files"
        self.files.open(name, line)

    def _show_manual(self) -> None:
        if self.switch.value == "Files" or not self.files.manual.pane.visible:
            self.files.manual.toggle()
        self.switch.value = "Files"

    def draw(self) -> None:
        """Draws only what is in sight."""
        if self.page.tab != "Rules":
            return
        workbench, draft = self.workbench, self.workbench.draft
        for name, part in self.boxes.items():
            part.visible = name == self.page.part
        drawing = {"Settings": self.settings.draw, "Components": self.components.draw, "Files": self.files.draw}
        drawing[self.page.part]()
        self.variants.draw()
        self.banner.visible = bool(undecided(draft))
        where = "in two ways at once" if draft.rivals else "on disk as well as here"
        self.conflicts.text = f"Changed {where}: {', '.join(undecided(draft))}"
        self.discard.enabled = bool(draft.edits)
        home, folder = draft.game.parent, workbench.folder
        self.note.text = str(home) if folder.holds(home) else f"Saving makes a copy in {folder.root}"
        found = workbench.diagnostics[:_MOST_PROBLEMS]
        self.problems.show(joined(tag("", draw_diagnostic(one, one.position.file)) for one in found))

    async def save(self) -> str:
        await self.workbench.settled()
        self.workbench.refresh()
        if undecided(self.workbench.draft):
            ask_what_to_keep(self.workbench, self.save)
            return ""
        return await self.workbench.save()

    async def _ask_to_discard(self) -> None:
        await self.workbench.settled()
        seen, ticks = self.workbench.draft.edited, dict[str, ui.checkbox]()

        def fill() -> None:
            ui.label("These files go back to what is on disk.").classes("faint")
            for name, edit in self.workbench.draft.edits.items():
                ticks[name] = ui.checkbox(f"{name} (deleted)" if edit is None else name, value=True).props("dense")

        def discard() -> None:
            self.workbench.discard([name for name, tick in ticks.items() if tick.value], seen)

        dialog("Discard edits?", "Discard", discard, fill)

    async def _ask_for_variant(self) -> str:
        await self.workbench.settled()
        if not self.workbench.draft.edits:
            return "Change a rule first. Your changes then become the variant."
        explanation = "Your changes go in a new file in variants/, and the ruleset's own files stay as they are."
        ask_name("Save as variant", explanation, self.workbench.save_variant)
        return ""
