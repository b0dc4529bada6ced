"""The long runs, on the edited rules: the studies and the scenarios. Each takes a thread."""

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
    """One sort of study: its form, its run if there is one, and its last findings."""

    def __init__(self, workbench: Workbench, work: Callable[[StudyJob], Findings], games: int = 1000) -> None:
        self.workbench, self._work, self._games = workbench, work, games
        self.form = StudyForm(games)
        self.venue: Venue | None = None
        self.progress = Progress()
        self.findings: Findings | None = None
        self.is_glance = False  # The findings are a quick look, and the run goes on.
        self.digest = ""  # Of the rules that the findings are about.

    def cancel(self) -> None:
        if self.venue is not None:
            self.venue.stop.set()

    def reset(self) -> None:
        self.cancel()
        self.form, self.venue, self.findings = StudyForm(self._games), None, None

    async def run(self) -> None:
        if self.venue is not None:
            return
        form = copy.deepcopy(self.form)
        limits = (
            ("games", form.games, 2, MOST_GAMES),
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
            if self.venue is venue:
                self.venue = None
            self.workbench.tell("trials")

    async def _run(self, form: StudyForm, venue: Venue) -> None:
        workbench, loop = self.workbench, asyncio.get_running_loop()
        rules, edition = await workbench.playable()
        base = workbench.draft.opened if form.base == "opened" else workbench.draft.saved
        form.players = form.players or rules.players[0]

        def note(stage: str, done: int, total: int) -> None:
            if self.venue is venue:
                self.progress = Progress(stage, done, total)

        def show(findings: Findings, is_glance: bool = False) -> None:
            if self.venue is venue:
                self.findings = replace(findings, page=edition.tidy(findings.page))
                self.is_glance, self.digest = is_glance, rules.digest
                workbench.tell("trials")

        def glance(findings: Findings) -> None:
            loop.call_soon_threadsafe(show, findings, True)

        venue.progress = note
        job = StudyJob(form, replace(base, variants=tuple(form.base_variants)), edition, venue, glance)
        show(await asyncio.to_thread(self._work, job))


@dataclass(frozen=True)
class Tested:
    edition: Edition
    suite: Suite


class Trials:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.studies = {
            "Compare": Trial(workbench, StudyJob.compare),
            "Sweep": Trial(workbench, StudyJob.sweep),
            "Audit": Trial(workbench, StudyJob.audit),
            "Tune": Trial(workbench, StudyJob.tune, 250),
        }
        self.testing = False
        self.tested: Tested | None = None
        workbench.listeners.append(lambda topic: self.reset() if topic == "ruleset" else None)

    def reset(self) -> None:
        for trial in self.studies.values():
            trial.reset()
        self.tested = None

    async def test(self) -> None:
        """As `tablerules test` would, on the edited files and with the variants in use."""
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
            tested = await asyncio.to_thread(run, draft.edited)
            if workbench.draft is draft:
                self.tested = tested
        finally:
            self.testing = False
            workbench.tell("trials")

    def is_withheld(self, verdict: Verdict) -> bool:
        return self.workbench.withholds(self.workbench.draft.name_of(verdict.scenario.position.file))
