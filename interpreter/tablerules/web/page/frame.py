"""The page around the tabs: which ruleset is open, whether it checks, and whether it is saved."""

from __future__ import annotations

from pathlib import Path

from nicegui import ui

from tablerules.web.page.chooser import Chooser, offer_rescue
from tablerules.web.page.parts import attempt, box, button
from tablerules.web.page.printing import ask_to_print
from tablerules.web.page.rules import RulesTab
from tablerules.web.page.scenarios import ScenarioRunner
from tablerules.web.page.state import Page
from tablerules.web.page.study import StudyTab
from tablerules.web.page.table import TableTab
from tablerules.web.typical_games import TypicalGame
from tablerules.web.workbench import Topic, Workbench

_ICONS = {
    "Table": "casino",
    "Rules": "edit_note",
    "Simulate": "insights",
    "Compare": "compare_arrows",
    "Sweep": "show_chart",
    "Audit": "balance",
    "Tune": "tune",
    "Tournament": "emoji_events",
}


class Window:
    """A whole browser page. It holds a `Frame` for one ruleset, and builds another when the page turns to another."""

    def __init__(self, page: Page) -> None:
        self.page, self.client = page, ui.context.client
        _add_assets()
        ui.add_head_html(f"<script>history.replaceState(null, '', '/?page={page.key}')</script>")
        ui.colors(primary="#27594b", dark="#24302c", negative="#b3372f")
        self.root = box("frame")
        self.frame = self._new_frame()
        page.rebuild = self._rebuild
        ui.on("save", lambda: attempt(self.frame.rules.save))
        ui.on("returned", lambda: page.ruleset.workbench.refresh())
        self.client.on_delete(self._close)
        offer_rescue(page)

    def _new_frame(self) -> Frame:
        with self.root.clear():
            return Frame(self.page)

    def _rebuild(self) -> None:
        if not self.client.is_deleted:
            self.frame.stop_listening()
            self.frame = self._new_frame()

    def _close(self) -> None:
        self.frame.stop_listening()
        self.page.rebuild = lambda: None  # The state outlives the page, and must not keep its elements alive.


def _add_assets() -> None:
    """Puts this folder's style sheets and scripts in the page. The general sheets come first, so that others win."""
    folder = Path(__file__).parent
    for path in sorted(folder.glob("*.css"), key=lambda path: (path.stem != "style", path.stem != "table", path.stem)):
        ui.add_head_html(f"<style>{path.read_text('utf-8')}</style>")
    for path in sorted(folder.glob("*.js")):
        ui.add_head_html(f"<script>{path.read_text('utf-8')}</script>")


class Frame:
    def __init__(self, page: Page) -> None:
        self.page, self.client = page, ui.context.client
        workbench, trials = page.ruleset.workbench, page.ruleset.trials
        self.workbench = workbench
        workbench.refresh()
        workbench.spawn(workbench.validate())
        with box("top"):
            self.chooser = Chooser(page)
            with ui.tabs().props("dense no-caps inline-label") as self.tabs:
                for name, icon in _ICONS.items():
                    ui.tab(name, icon=icon)
            button("New ruleset", "add", self.chooser.ask_for_ruleset).props("color=white").classes("new-ruleset")
            button("Print", "print", lambda: ask_to_print(page)).props("color=white")
            self.status = ui.label().classes("status").on("click", self._open_first_problem, args=[])
        self.panels = {name: box(f"tab {name.lower()}-tab") for name in _ICONS}
        with self.panels["Table"]:
            self.table = TableTab(workbench, page.ruleset.dealer, self.open_source)
        with self.panels["Rules"]:
            self.rules = RulesTab(page)
        self.studies: dict[str, StudyTab] = {}
        for name, trial in trials.studies.items():
            with self.panels[name].classes("study-tab"):
                self.studies[name] = StudyTab(page, name, trial, self._replay)
        with self.studies["Compare"].plan:
            self.scenarios = ScenarioRunner(workbench, trials, self.open_source)
        self.tabs.value = page.tab
        self.tabs.on_value_change(lambda event: self._switched(event.value))
        self._draw_tab()
        self._draw_head()
        workbench.listeners.append(self._hear)

    def stop_listening(self) -> None:
        self.workbench.listeners.remove(self._hear)

    def _hear(self, topic: Topic) -> None:
        with self.client:
            self.table.hear(topic)
            if topic != "table":
                self._draw_head()
                self.rules.draw()
                self.scenarios.draw()
                self._draw_studies()

    def _draw_studies(self) -> None:
        for study in self.studies.values():
            study.draw()

    def _draw_head(self) -> None:
        self.chooser.draw()
        self.status.text = _status(self.workbench)
        has_errors = any(found.severity == "error" for found in self.workbench.diagnostics)
        self.status.classes(**{"add" if has_errors else "remove": "broken"})

    def _switched(self, tab: str) -> None:
        self.page.tab = tab
        self.workbench.refresh()
        self._draw_tab()

    def _draw_tab(self) -> None:
        for name, panel in self.panels.items():
            panel.visible = name == self.page.tab
        self.rules.draw()
        self._draw_studies()

    async def _replay(self, game: TypicalGame) -> None:
        await self.page.ruleset.dealer.replay(game.rules, game.record, game.words)
        self.tabs.value = "Table"

    def open_source(self, name: str, line: int) -> None:
        self.tabs.value = "Rules"
        self.rules.open_file(name, line)

    def _open_first_problem(self) -> None:
        self.tabs.value = "Rules"
        if found := sorted(self.workbench.diagnostics, key=lambda one: one.severity != "error"):
            self.rules.open_file(found[0].position.file, found[0].position.line)


def _status(workbench: Workbench) -> str:
    counts = []
    for severity in ("error", "warning"):
        if count := sum(found.severity == severity for found in workbench.diagnostics):
            counts.append(f"1 {severity}" if count == 1 else f"{count} {severity}s")
    words = (", ".join(counts) or "No errors") if workbench.is_validated else "Checking\u2026"
    return f"{words} \N{MIDDLE DOT} unsaved edits" if workbench.draft.edits or workbench.draft.rivals else words
