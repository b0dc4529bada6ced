"""Runs the scenarios, below the Compare tab's form."""

from __future__ import annotations

from collections.abc import Callable

from markupsafe import Markup
from nicegui import ui

from tablerules.lab.scenarios.suite import Verdict
from tablerules.web.markup import draw_diagnostic, joined, tag, with_code
from tablerules.web.page.panel import Panel
from tablerules.web.page.parts import button
from tablerules.web.trials import Tested, Trials
from tablerules.web.workbench import Workbench

_MOST_FAILURES = 50


class ScenarioRunner:
    def __init__(self, workbench: Workbench, trials: Trials, open_source: Callable[[str, int], None]) -> None:
        self.workbench, self.trials = workbench, trials
        ui.label("Scenarios").classes("heading")
        self.test = button("Run scenarios", "fact_check", trials.test, main=True)
        self.verdicts = Panel("verdicts", lambda _verb, line, name: open_source(name, line))
        self.draw()

    def draw(self) -> None:
        trials = self.trials
        self.test.enabled = not trials.testing
        self.verdicts.show(tag(".faint", "Running\u2026") if trials.testing else self._verdicts(trials.tested))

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
                tag(".faint", "The files or the variants in use have changed since.")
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
