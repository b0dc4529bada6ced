"""The long runs: a comparison of the edited rules with the base, and the scenarios. Each takes a thread."""

from __future__ import annotations

import asyncio
import threading
from dataclasses import dataclass, field, replace

from tablerules.lab.scenarios.drafts import choice_of
from tablerules.lab.scenarios.suite import Suite, Verdict, run_suite
from tablerules.source.diagnostics import RulesetError
from tablerules.source.editing.draft import Edition
from tablerules.source.editing.folder import Declined
from tablerules.web.workbench import Workbench

MOST_GAMES = 1_000_000


@dataclass
class TrialForm:
    """What the user has filled in."""

    base: str = "saved"  # Or "opened".
    base_variants: list[str] = field(default_factory=list)
    players: int = 0
    bot: str = "greedy"
    games: float | None = 1000
    seed: float | None = 1


@dataclass
class Run:
    stop: threading.Event = field(default_factory=threading.Event)
    done: int = 0
    total: int = 0

    def note(self, done: int, total: int) -> None:
        self.done, self.total = done, total


@dataclass(frozen=True)
class TrialReport:
    digest: str  # Of the edited rules.
    page: str
    partial: bool


@dataclass(frozen=True)
class Tested:
    edition: Edition
    suite: Suite


class Trials:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.plan = TrialForm()
        self.run: Run | None = None
        self.report: TrialReport | None = None
        self.testing = False
        self.tested: Tested | None = None
        workbench.listeners.append(lambda topic: self._reset() if topic == "ruleset" else None)

    def cancel(self) -> None:
        if self.run is not None:
            self.run.stop.set()

    def _reset(self) -> None:
        self.cancel()
        self.plan, self.run, self.report, self.tested = TrialForm(), None, None, None

    async def compare(self) -> None:
        workbench, plan = self.workbench, replace(self.plan)
        if self.run is not None:
            return
        for name, number, least, most in (("games", plan.games, 2, MOST_GAMES), ("seed", plan.seed, 0, 2**53)):
            if number is None or not least <= number <= most or number != int(number):
                raise Declined(f"For the {name}, give a whole number from {least} to {most:,}.")
        run = self.run = Run()
        workbench.tell("trials")
        try:
            await workbench.settled()
            workbench.refresh()
            checked = await workbench.check()
            if checked.rules is None:
                raise Declined("The edited rules have errors. Mend them under Rules.")
            base = workbench.draft.opened if plan.base == "opened" else workbench.draft.saved
            base = replace(base, variants=tuple(plan.base_variants))
            report = await asyncio.to_thread(self._compare, base, checked.edition, plan, run)
            if self.run is run:
                self.report = report
        finally:
            if self.run is run:
                self.run = None
            workbench.tell("trials")

    def _compare(self, base: Edition, edited: Edition, plan: TrialForm, run: Run) -> TrialReport:
        from tablerules.lab.studies.compare import compare
        from tablerules.reports.html_page import study_page

        try:
            before = choice_of(base).load(counting=True)
        except RulesetError as error:
            raise Declined(f"The base has errors: {base.shortened(error.diagnostics[0])}") from None
        after = choice_of(edited).load(counting=True)
        if before.digest == after.digest:
            raise Declined("Both sides have the same rules. Change a rule or pick a variant under Rules first.")
        bots = (plan.bot,) * (plan.players or after.players[0])
        games, seed = int(plan.games or 0), int(plan.seed or 0)
        try:
            result = compare(before, after, bots=bots, games=games, seed=seed, stop=run.stop, progress=run.note)
        except ValueError as error:
            raise Declined(str(error)) from None
        return TrialReport(after.digest, edited.tidy(study_page(result)), result.partial)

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
