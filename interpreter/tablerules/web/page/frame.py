"""The page around the tabs: which ruleset is open, whether it checks, and whether it is saved."""

from __future__ import annotations

from pathlib import Path

from nicegui import ui

from tablerules.web.dealer import Dealer
from tablerules.web.page.chooser import Chooser
from tablerules.web.page.parts import box, button
from tablerules.web.page.rules import RulesTab
from tablerules.web.page.scenarios import ScenarioRunner
from tablerules.web.page.study import StudyTab
from tablerules.web.page.table import TableTab
from tablerules.web.trials import Trials
from tablerules.web.workbench import Topic, Workbench

_ICONS = {
    "Table": "casino",
    "Rules": "edit_note",
    "Compare": "compare_arrows",
    "Sweep": "show_chart",
    "Audit": "balance",
    "Tune": "tune",
}


def _add_assets() -> None:
    """Puts this folder's style sheets and scripts in the page. The general sheets come first, so that others win."""
    folder, general = Path(__file__).parent, ["style.css", "table.css"]
    for name in dict.fromkeys([*general, *sorted(path.name for path in folder.glob("*.css"))]):
        ui.add_head_html(f"<style>{(folder / name).read_text('utf-8')}</style>")
    for path in sorted(folder.glob("*.js")):
        ui.add_head_html(f"<script>{path.read_text('utf-8')}</script>")


class Frame:
    def __init__(self, workbench: Workbench, dealer: Dealer, trials: Trials) -> None:
        self.workbench, self.client = workbench, ui.context.client
        workbench.refresh()
        _add_assets()
        ui.colors(primary="#27594b", dark="#24302c", negative="#b3372f")
        with box("top"):
            self.chooser = Chooser(workbench, self._edit_files)
            with ui.tabs(on_change=lambda event: self._show(event.value)).props(
                "dense no-caps inline-label"
            ) as self.tabs:
                for name, icon in _ICONS.items():
                    ui.tab(name, icon=icon)
            button("New ruleset", "add", self.chooser.ask_for_ruleset).props("color=white").classes("new-ruleset")
            self.status = ui.label().classes("status").on("click", lambda: self.open_source(None, 0), args=[])
        self.panels = {name: box(f"tab {name.lower()}-tab") for name in _ICONS}
        with self.panels["Table"]:
            self.table = TableTab(workbench, dealer, self.open_source)
        with self.panels["Rules"]:
            self.rules = RulesTab(workbench)
        self.studies: dict[str, StudyTab] = {}
        for name, trial in trials.studies.items():
            with self.panels[name].classes("study-tab"):
                self.studies[name] = StudyTab(workbench, name, trial)
        with self.studies["Compare"].plan:
            self.scenarios = ScenarioRunner(workbench, trials, self.open_source)
        self.tabs.value = workbench.tab
        self._head()
        workbench.listeners.append(self._hear)
        self.client.on_delete(lambda: workbench.listeners.remove(self._hear))
        self.chooser.offer_rescue()

    def _hear(self, topic: Topic) -> None:
        with self.client:
            self._head()
            for tab in (self.table, self.rules, self.scenarios):
                tab.hear(topic)
            if topic != "table":
                self._draw_study()

    def _draw_study(self) -> None:
        for study in self.studies.values():
            study.draw()

    def _head(self) -> None:
        workbench, checked = self.workbench, self.workbench.checked
        self.chooser.draw()
        errors = sum(found.severity == "error" for found in checked.diagnostics) if checked else 0
        warnings = len(checked.diagnostics) - errors if checked else 0
        counts = [f"{n} {noun}{'s' * (n > 1)}" for n, noun in ((errors, "error"), (warnings, "warning")) if n]
        notes = [", ".join(counts) or "No errors"] if workbench.is_checked else ["Checking\u2026"]
        self.status.text = " \N{MIDDLE DOT} ".join(notes + ["unsaved edits"] * bool(workbench.draft.edits))
        self.status.classes(**{"add" if errors else "remove": "broken"})

    def _show(self, name: str) -> None:
        self.workbench.tab = name
        for each, panel in self.panels.items():
            panel.visible = each == name
        self.rules.reveal()
        self._draw_study()
        self.workbench.refresh()

    def open_source(self, name: str | None, line: int) -> None:
        """Without a name, at the first problem."""
        self.tabs.value = "Rules"
        if name is None and self.workbench.checked and self.workbench.checked.diagnostics:
            position = self.workbench.checked.diagnostics[0].position
            name, line = position.file, position.line
        if name is not None:
            self.rules.open_file(name, line)

    def _edit_files(self) -> None:
        self.open_source(self.workbench.draft.game.name, 0)
