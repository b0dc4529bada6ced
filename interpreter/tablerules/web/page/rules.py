"""The Rules tab: three ways to edit one draft, and what is wrong with it."""

from __future__ import annotations

from pathlib import Path

from nicegui import ui

from tablerules.web.markup import joined, tag
from tablerules.web.page.components import ComponentGrid
from tablerules.web.page.files import FileEditor
from tablerules.web.page.parts import Panel, ask_name, box, button, dialog
from tablerules.web.page.settings import SettingsForm
from tablerules.web.sidebar import draw_diagnostic
from tablerules.web.workbench import Topic, Workbench


def variant_choices(workbench: Workbench) -> dict[str, str]:
    own = [name for name in workbench.draft.names if name.rpartition("/")[0] == "variants" and name.endswith("ml")]
    return {name: Path(name).stem for name in (*own, *workbench.draft.variants)}


class RulesTab:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        with box("bar"):
            self.switch = ui.toggle(["Settings", "Components", "Files"], on_change=self._switched)
            self.switch.props("no-caps unelevated")
            self.variants = ui.select({}, label="Variants in use", multiple=True, on_change=self._use_variants)
            self.variants.props("dense outlined options-dense").classes("variants")
            self.note = ui.label().classes("note")
            self.discard = button("Discard edits", "restore", self._ask_to_discard)
            self.save_variant = button("Save as variant", "call_split", self._ask_for_variant)
            self.save = button("Save", "save", workbench.save, main=True)
        self.boxes = {name: box(f"part {name.lower()}") for name in ("Settings", "Components", "Files")}
        with self.boxes["Settings"]:
            self.settings = SettingsForm(workbench)
        with self.boxes["Components"]:
            self.components = ComponentGrid(workbench)
        with self.boxes["Files"]:
            self.files = FileEditor(workbench)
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

    def hear(self, topic: Topic) -> None:
        if topic in ("table", "trials"):
            return
        workbench, draft = self.workbench, self.workbench.draft
        self.reveal()
        choices = variant_choices(workbench)
        if (choices, list(draft.variants)) != (self.variants.options, self.variants.value):
            self.variants.set_options(choices, value=list(draft.variants))
        self.variants.visible = bool(choices)
        for each in (self.save, self.save_variant, self.discard):
            each.enabled = bool(draft.edits)
        home = draft.game.parent
        self.note.text = (
            str(home) if workbench.folder.holds(home) else f"Saving makes a copy in {workbench.folder.root}"
        )
        found = workbench.checked.diagnostics if workbench.checked else []
        self.problems.show(joined(tag("", draw_diagnostic(one, one.position.file)) for one in found))

    def _use_variants(self) -> None:
        if (chosen := tuple(self.variants.value or ())) != self.workbench.draft.variants:
            self.workbench.use_variants(chosen)

    def _ask_to_discard(self) -> None:
        warning = f"Your edits to {', '.join(self.workbench.draft.edits)} will be lost."
        dialog("Discard edits?", "Discard", self.workbench.discard, lambda: ui.label(warning))

    def _ask_for_variant(self) -> None:
        explanation = "Your changes go in a new file in variants/, and the ruleset's own files stay as they are."
        ask_name("Save as variant", explanation, self.workbench.save_variant)
