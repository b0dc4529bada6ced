"""The Rules tab: three ways to edit one draft, and what is wrong with it."""

from __future__ import annotations

from typing import cast

from nicegui import ui

from tablerules.source.editing.draft import Keep
from tablerules.web.markup import joined, tag
from tablerules.web.page.components import ComponentGrid
from tablerules.web.page.files import FileEditor
from tablerules.web.page.panel import Panel
from tablerules.web.page.parts import ask_name, box, button, dialog
from tablerules.web.page.settings import SettingsForm
from tablerules.web.page.variants import VariantPicker
from tablerules.web.sidebar import draw_diagnostic
from tablerules.web.workbench import Topic, Workbench


class RulesTab:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        with box("bar"):
            self.switch = ui.toggle(["Settings", "Components", "Files"], on_change=self._switched)
            self.switch.props("no-caps unelevated")
            self.variants = VariantPicker(workbench).classes("variants")
            button("Manual", "menu_book", self._show_manual)
            self.note = ui.label().classes("note")
            self.discard = button("Discard edits", "restore", self._ask_to_discard)
            self.save_variant = button("Save as variant", "call_split", self._ask_for_variant)
            self.save = button("Save", "save", self._save, main=True)
        with box("banner bar") as self.banner:
            self.conflicts = ui.label()
            button("Choose what to keep", None, self._ask_what_to_keep)
        self.boxes = {name: box(f"part {name.lower()}") for name in ("Settings", "Components", "Files")}
        with self.boxes["Settings"]:
            self.settings = SettingsForm(workbench)
        with self.boxes["Components"]:
            self.components = ComponentGrid(workbench)
        with self.boxes["Files"]:
            self.files = FileEditor(workbench, self._save)
        self.problems = Panel("problems", lambda _verb, line, name: self.open_file(name, line))
        self.switch.value = workbench.part
        self.hear("ruleset")

    def _switched(self) -> None:
        self.workbench.part = str(self.switch.value)
        self.reveal()

    def reveal(self) -> None:
        """A part is drawn only while it is in sight."""
        for name, each in self.boxes.items():
            each.visible = name == self.switch.value
        if self.workbench.tab == "Rules":
            {"Settings": self.settings.draw, "Components": self.components.draw, "Files": self.files.draw}[
                str(self.switch.value)
            ]()

    def open_file(self, name: str, line: int) -> None:
        self.switch.value = "Files"
        self.files.open(name, line)

    def _show_manual(self) -> None:
        if self.switch.value == "Files" or not self.files.manual.pane.visible:
            self.files.manual.toggle()
        self.switch.value = "Files"

    def hear(self, topic: Topic) -> None:
        if topic in ("table", "trials"):
            return
        workbench, draft = self.workbench, self.workbench.draft
        self.reveal()
        self.variants.draw()
        self.banner.visible = bool(draft.conflicts)
        self.conflicts.text = f"Changed on disk as well as here: {', '.join(draft.conflicts)}"
        for each in (self.save, self.save_variant, self.discard):
            each.enabled = bool(draft.edits)
        home = draft.game.parent
        self.note.text = (
            str(home) if workbench.folder.holds(home) else f"Saving makes a copy in {workbench.folder.root}"
        )
        found = workbench.checked.diagnostics if workbench.checked else []
        self.problems.show(joined(tag("", draw_diagnostic(one, one.position.file)) for one in found))

    async def _save(self) -> str:
        await self.workbench.settled()
        self.workbench.refresh()
        if not self.workbench.draft.conflicts:
            return await self.workbench.save()
        self._ask_what_to_keep(then_save=True)
        return ""

    def _ask_what_to_keep(self, *, then_save: bool = False) -> None:
        draft, radios = self.workbench.draft, dict[str, ui.radio]()

        def fill() -> None:
            ui.label("Another program has changed these files since you began to edit them.").classes("faint")
            for name in draft.conflicts:
                ui.label(name).classes("text-bold")
                both = "Both, merged" if draft.merged(name) else f"Both: mine as {draft.name_beside(name)}"
                choices = {"both": both} if draft.edits[name] is not None else {}
                choices |= {"mine": "Mine" if choices else "Neither: delete it", "disk": "The one on disk"}
                radios[name] = ui.radio(choices, value="both" if "both" in choices else "disk").props("dense")

        async def keep() -> str:
            self.workbench.resolve({name: cast(Keep, radio.value) for name, radio in radios.items()})
            return await self._save() if then_save and draft.edits else ""

        dialog("Which do you keep?", "Keep and save" if then_save else "Keep", keep, fill)

    def _ask_to_discard(self) -> None:
        ticks: dict[str, ui.checkbox] = {}

        def fill() -> None:
            ui.label("These files go back to what is on disk.").classes("faint")
            for name, edit in self.workbench.draft.edits.items():
                ticks[name] = ui.checkbox(f"{name} (deleted)" if edit is None else name, value=True).props("dense")

        dialog("Discard edits?", "Discard", lambda: self.workbench.discard(n for n in ticks if ticks[n].value), fill)

    def _ask_for_variant(self) -> None:
        explanation = "Your changes go in a new file in variants/, and the ruleset's own files stay as they are."
        ask_name("Save as variant", explanation, self.workbench.save_variant)
