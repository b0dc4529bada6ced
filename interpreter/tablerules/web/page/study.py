"""The tab of each study: a form, a run with its progress, and the report."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from tablerules.web.page.parts import ask_name, box, button, dialog, warn_of_loss
from tablerules.web.page.state import Page
from tablerules.web.page.study_form import StudyFields
from tablerules.web.page.variants import VariantPicker
from tablerules.web.studies import Findings, StudyForms
from tablerules.web.trials import Trial
from tablerules.web.typical_games import TypicalGame

# What the button says, what the bots do, and what stands in the report's place at first.
_WORDS = {
    "Simulate": (
        "Run simulation",
        "Bots play the rules {}, taking each seat in turn.",
        "A simulation shows who wins, what they score and take, and how a game unfolds, round by round.",
    ),
    "Tournament": (
        "Run tournament",
        "Each pair plays the rules {}, on the same deals and from every seat.",
        "A tournament shows whether one way to play beats all the others. Write strategies under Rules, or let the "
        "learner look for its own.",
    ),
    "Compare": (
        "Run comparison",
        "Bots play the rules {}, and the base, on the same deals.",
        "Pick a variant, or change a rule under Rules, then run a comparison.",
    ),
    "Sweep": (
        "Run sweep",
        "Bots play the rules {} at each value, on the same deals.",
        "A sweep shows what one setting does to the game, value by value.",
    ),
    "Audit": (
        "Run audit",
        "Bots play the rules {}, and are pushed toward and away from each choice.",
        "An audit finds what is too strong or too weak, whether the seats are fair, and how much skill counts.",
    ),
    "Tune": (
        "Run tuning",
        "Bots play the rules {}, with one set of values after another.",
        "Tuning finds the least change to some numbers that meets your goals.",
    ),
}


class StudyTab:
    def __init__(self, page: Page, name: str, trial: Trial, replay: Callable[[TypicalGame], Awaitable[None]]) -> None:
        workbench, form = page.ruleset.workbench, page.kept(StudyForms).forms[name]
        self.page, self.workbench, self.name, self.trial = page, workbench, name, trial
        self._replay = replay
        self._shown: object = ()
        with box("plan") as self.plan:
            self.about = ui.label().classes("faint")
            self.variants = VariantPicker(workbench)
            self.fields = StudyFields(page, name, form)
            with box("bar"):
                self.start = button(_WORDS[name][0], "play_arrow", lambda: trial.run(form), main=True)
                self.cancel = button("Cancel", "stop", trial.cancel)
                self.download = button("Download report", "download", self._download)
                self.keep = button("Keep as variant", "call_split", self._ask_to_keep)
            self.bar = ui.linear_progress(show_value=False, size="8px").props("rounded instant-feedback")
            self.progress = ui.label().classes("faint progress")
            self.games = box("bar typical")
        self.report = box("report")
        self.timer = ui.timer(0.5, self._draw_progress, active=False)

    def draw(self) -> None:
        """Draws the tab, if it is in sight."""
        trial, draft = self.trial, self.workbench.draft
        running, findings = trial.venue is not None, trial.findings
        self.timer.active = running and self.page.tab == self.name
        if self.page.tab != self.name:
            return
        changes = [Path(name).stem for name in draft.edited.variants]
        if draft.edits:
            changes.append("your unsaved edits")
        self.about.text = _WORDS[self.name][1].format(f"with {' and '.join(changes)}" if changes else "as they stand")
        self.variants.draw()
        self.fields.draw()
        self.start.enabled = not running
        self.cancel.visible = self.bar.visible = running
        self.download.visible = not running and bool(findings and findings.page)
        self.keep.visible = not running and bool(findings and findings.variant)
        self._draw_progress()
        if findings is not self._shown:
            self._shown = findings
            self._draw_report(findings)

    def _draw_report(self, findings: Findings | None) -> None:
        with self.games.clear():
            for game in findings.games if findings else ():
                button(f"Replay game {game.number}", "history", partial(self._ask_to_replay, game)).tooltip(game.words)
        with self.report.clear():
            if findings is None:
                ui.label(_WORDS[self.name][2]).classes("faint")
            elif findings.page:
                ui.element("iframe").props.update(sandbox="", title="Report", srcdoc=findings.page)
            else:
                ui.label(findings.words or "It stopped before any game counted.").classes("faint")

    def _draw_progress(self) -> None:
        trial, checked, text = self.trial, self.workbench.checked, ""
        if trial.venue is not None:
            stage, done, total = trial.progress.stage, trial.progress.done, trial.progress.total
            self.bar.value = done / total if total else 0
            text = f"{stage}: {done:,} of {total:,} games" if total else "Getting ready\u2026"
            if trial.venue.stop.is_set():
                text = "Stopping\u2026"
            elif trial.is_glance:
                text += ". The report so far is a quick look, by beginners."
        elif trial.findings is not None and (not checked or not checked.rules or checked.rules.digest != trial.digest):
            text = "The rules have changed since this report."
        elif trial.findings is not None and trial.findings.partial:
            text = "Cancelled: the report covers the games played until then."
        self.progress.text = text

    async def _ask_to_replay(self, game: TypicalGame) -> None:
        screen = self.workbench.screen
        if screen is None or screen.over:
            await self._replay(game)
        else:
            dialog(f"Replay game {game.number}", "Replay", partial(self._replay, game), self._warn)

    def _warn(self) -> None:
        ui.label("It takes the place of the game on the table.").classes("faint")
        warn_of_loss(self.workbench)

    def _download(self) -> None:
        if self.trial.findings is not None:
            name = f"{self.workbench.draft.game.parent.name}-{self.name.lower()}.html"
            ui.download.content(self.trial.findings.page, name)

    def _ask_to_keep(self) -> None:
        findings = self.trial.findings
        if findings is not None and findings.studied is not None:
            keep = partial(self.workbench.keep_variant, text=findings.variant, studied=findings.studied)
            explanation = "The values found go in a new file in variants/, with any unsaved edits that were tuned."
            ask_name("Keep as variant", explanation, keep, "tuned")
