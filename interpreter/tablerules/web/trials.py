"""The long runs on one ruleset's edited rules: the studies and the scenarios.

Each takes a thread, and goes on whatever the pages do. Every page that shows the ruleset sees its progress and report.
"""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Callable
from dataclasses import dataclass, replace

from tablerules.lab.scenarios.drafts import choice_of
from tablerules.lab.scenarios.suite import Suite, Verdict, run_suite
from tablerules.lab.studies.tune import MissingExtra
from tablerules.lab.studies.venue import Venue
from tablerules.source.editing.draft import Edition
from tablerules.source.editing.folder import Declined
from tablerules.web.studies import Findings, StudyForm, StudyJob
from tablerules.web.workbench import Workbench

MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Progress:
    stage: str = ""
    done: int = 0
    total: int = 0


class Trial:
    """One sort of study of one ruleset: its run if there is one, and its last findings. Each page has its own form."""

    def __init__(self, workbench: Workbench, work: Callable[[StudyJob], Findings]) -> None:
        self.workbench, self._work = workbench, work
        self.venue: Venue | None = None
        self.progress = Progress()
        self.findings: Findings | None = None
        self.is_glance = False  # The findings are a quick look, and the run goes on.
        self.digest = ""  # Of the rules that the findings are about.

    def cancel(self) -> None:
        if self.venue is not None:
            self.venue.stop.set()

    async def run(self, form: StudyForm) -> None:
        if self.venue is not None:
            return
        form = copy.deepcopy(form)
        limits = (
            ("games", 2 if form.games is None else form.games, 2, MOST_GAMES),
            ("seed", form.seed, 0, 2**53),
            ("trials", form.trials, 2, 10_000),
        )
        for name, number, least, most in limits:
            if number is None or not least <= number <= most or number != int(number):
                raise Declined(f"For the {name}, give a whole number from {least} to {most:,}.")
        venue = self.venue = Venue()
        self.progress, self.is_glance = Progress(), False
        self.workbench.tell("trials")
        try:
            await self._run(form, venue)
        except (ValueError, MissingExtra) as error:
            raise Declined(str(error)) from None
        finally:
            self.venue = None
            self.workbench.tell("trials")

    async def _run(self, form: StudyForm, venue: Venue) -> None:
        workbench, loop = self.workbench, asyncio.get_running_loop()
        rules, edition = await workbench.playable()
        form.players = form.players or rules.players[0]

        def note(stage: str, done: int, total: int) -> None:
            self.progress = Progress(stage, done, total)

        def show(findings: Findings, is_glance: bool = False) -> None:
            self.findings = replace(findings, page=edition.tidy(findings.page))
            self.is_glance, self.digest = is_glance, rules.digest
            workbench.tell("trials")

        def glance(findings: Findings) -> None:
            loop.call_soon_threadsafe(show, findings, True)

        venue.progress = note
        job = StudyJob(form, workbench.draft.saved, workbench.draft.opened, edition, venue, glance)
        show(await asyncio.to_thread(self._work, job))


@dataclass(frozen=True)
class Tested:
    edition: Edition
    suite: Suite


class Trials:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.studies = {
            "Simulate": Trial(workbench, StudyJob.simulate),
            "Compare": Trial(workbench, StudyJob.compare),
            "Sweep": Trial(workbench, StudyJob.sweep),
            "Audit": Trial(workbench, StudyJob.audit),
            "Tune": Trial(workbench, StudyJob.tune),
            "Tournament": Trial(workbench, StudyJob.tournament),
        }
        self.testing = False
        self.tested: Tested | None = None

    @property
    def is_running(self) -> bool:
        return any(trial.venue is not None for trial in self.studies.values())

    def cancel(self) -> None:
        for trial in self.studies.values():
            trial.cancel()

    async def test(self) -> None:
        """Runs the scenarios as `tablerules test` would, on the edited files and with the variants in use."""
        workbench, draft = self.workbench, self.workbench.draft
        if self.testing:
            return

        def run(edition: Edition) -> Tested:
            return Tested(edition, run_suite(choice_of(edition)))

        self.testing = True
        workbench.tell("trials")
        try:
            await workbench.settled()
            workbench.refresh()
            self.tested = await asyncio.to_thread(run, draft.edited)
        finally:
            self.testing = False
            workbench.tell("trials")

    def is_withheld(self, verdict: Verdict) -> bool:
        return self.workbench.withholds(self.workbench.draft.name_of(verdict.scenario.position.file))
