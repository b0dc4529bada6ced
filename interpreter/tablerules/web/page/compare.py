"""The Compare tab: the edited rules against the base, and the scenarios."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup
from nicegui import ui

from tablerules.engine.bot_names import BOTS
from tablerules.lab.scenarios.suite import Verdict
from tablerules.web.markup import joined, tag
from tablerules.web.page.parts import Panel, box, button
from tablerules.web.page.rules import variant_choices
from tablerules.web.sidebar import draw_diagnostic, with_code
from tablerules.web.trials import Tested, TrialReport, Trials
from tablerules.web.workbench import Topic, Workbench

_BASES = {"saved": "The rules as last saved", "opened": "The rules as they were opened"}
_FIELD = "dense outlined options-dense"
_MOST_FAILURES = 50


class CompareTab:
    def __init__(self, workbench: Workbench, trials: Trials, open_source: Callable[[str, int], None]) -> None:
        self.workbench, self.trials = workbench, trials
        self._report: TrialReport | None = None
        self._form_for: object = None
        with box("plan"):
            ui.label("Compare").classes("heading")
            self.challenger = ui.label().classes("faint")
            self.form = box("dialog-fields")
            with box("bar"):
                self.start = button("Run comparison", "play_arrow", trials.compare, main=True)
                self.cancel = button("Cancel", "stop", trials.cancel)
                self.download = button("Download report", "download", self._download)
            self.bar = ui.linear_progress(show_value=False, size="8px").props("rounded instant-feedback")
            self.progress = ui.label().classes("faint progress")
            ui.label("Scenarios").classes("heading")
            self.test = button("Run scenarios", "fact_check", trials.test, main=True)
            self.verdicts = Panel("verdicts", lambda _verb, line, name: open_source(name, line))
        self.report = box("report")
        self.timer = ui.timer(0.25, self._draw_progress, active=False)
        self.hear("ruleset")

    def hear(self, topic: Topic) -> None:
        if topic == "table":
            return
        trials, draft = self.trials, self.workbench.draft
        changes = [
            *(Path(name).stem for name in draft.edited.variants),
            *(["your unsaved edits"] if draft.edits else []),
        ]
        edited = f"with {' and '.join(changes)}" if changes else "as they stand"
        self.challenger.text = f"Bots play the rules {edited}, and the base, on the same deals."
        self._draw_form()
        self.start.enabled = trials.run is None
        self.cancel.visible = self.bar.visible = self.timer.active = trials.run is not None
        self.download.visible = trials.report is not None and trials.run is None
        self.test.enabled = not trials.testing
        self.verdicts.show(tag(".faint", "Running\u2026") if trials.testing else self._verdicts(trials.tested))
        self._draw_progress()
        if trials.report is not self._report or topic == "ruleset":
            self._report = trials.report
            with self.report.clear():
                if trials.report is None:
                    ui.label("Change a rule or pick a variant under Rules, then run a comparison.").classes("faint")
                else:
                    ui.element("iframe").props.update(sandbox="", title="Report", srcdoc=trials.report.page)

    def _draw_form(self) -> None:
        plan, rules, variants = self.trials.plan, self.workbench.last_good, variant_choices(self.workbench)
        players = list(rules.players) if rules else []
        if (id(plan), players, variants) == self._form_for:
            return
        self._form_for = (id(plan), players, variants)
        plan.players = plan.players if plan.players in players else next(iter(players), 0)
        plan.base_variants = [name for name in plan.base_variants if name in variants]
        with self.form.clear():
            fields: dict[str, ui.select | ui.number] = {"base": ui.select(_BASES, label="Base", value=plan.base)}
            if variants:
                chosen = plan.base_variants
                fields["base_variants"] = ui.select(variants, label="Base's variants", value=chosen, multiple=True)
            with box("pair"):
                fields["players"] = ui.select(players, label="Players", value=plan.players or None)
                fields["bot"] = ui.select(list(BOTS), label="Bots", value=plan.bot)
                fields["games"] = ui.number("Games a side", value=plan.games)
                fields["seed"] = ui.number("Seed", value=plan.seed)
        for name, field in fields.items():
            field.props(_FIELD).on_value_change(lambda event, name=name: setattr(plan, name, event.value))

    def _draw_progress(self) -> None:
        run, report, text = self.trials.run, self.trials.report, ""
        if run is not None:
            self.bar.value = run.done / run.total if run.total else 0
            text = f"{run.done:,} of {run.total:,} games" if run.total else "Getting ready\u2026"
            text = "Writing the report\u2026" if run.stop.is_set() or 0 < run.total == run.done else text
        elif report is not None and report.digest != self._digest():
            text = "The rules have changed since this report."
        elif report is not None and report.partial:
            text = "Cancelled: the report covers the games played until then."
        self.progress.text = text

    def _digest(self) -> str:
        checked = self.workbench.checked
        return checked.rules.digest if checked and checked.rules else ""

    def _download(self) -> None:
        if self.trials.report is not None:
            ui.download.content(self.trials.report.page, "comparison.html")

    def _verdicts(self, tested: Tested | None) -> Markup:
        if tested is None:
            return Markup()
        suite = tested.suite
        counts = [f"{n} {status}" for status in ("passed", "failed", "broken") if (n := suite.count(status))]
        nothing = "The rules have errors." if suite.errors else "This ruleset has no scenarios yet."
        errors = [tested.edition.shortened(found) for found in suite.errors]
        failed = [verdict for verdict in suite.verdicts if verdict.status != "passed"]
        return joined(
            [
                tag(f".tally.{'good' if suite.passed and counts else 'bad'}", ", ".join(counts) or nothing),
                tag(".faint", "The files have changed since.")
                if tested.edition != self.workbench.draft.edited
                else None,
                (draw_diagnostic(found, found.position.file) for found in errors),
                (self._failure(verdict, tested) for verdict in failed[:_MOST_FAILURES]),
                tag(".faint", f"and {len(failed) - _MOST_FAILURES} more") if len(failed) > _MOST_FAILURES else None,
            ]
        )

    def _failure(self, verdict: Verdict, tested: Tested) -> Markup:
        parts = [tag("b", verdict.scenario.name)]
        if self.trials.is_withheld(verdict):
            return tag(".failure", parts, tag(".faint", "It comes from the game on the table, so the rest must wait."))
        for failure in verdict.failures:
            found = tested.edition.shortened(failure.diagnostic)
            parts.append(draw_diagnostic(found, found.position.file))
            for label, text in failure.details:
                parts.append(tag("", tag("span.faint", label, ": "), with_code(tested.edition.tidy(text))))
        return tag(".failure", parts)
