"""Runs all the scenarios of a ruleset."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from tablerules.engine.causes import Tracer
from tablerules.engine.inspection import hits
from tablerules.engine.loading import Outline
from tablerules.engine.position_editor import set_switches
from tablerules.engine.rules import program_of
from tablerules.lab.scenarios.compile import RulesChoice, fitted, grouped, left_open, misfits, registered
from tablerules.lab.scenarios.coverage import Coverage
from tablerules.lab.scenarios.failures import Failure
from tablerules.lab.scenarios.option_names import OptionNames
from tablerules.lab.scenarios.parallel import ALONE, Sharing
from tablerules.lab.scenarios.read import Scenario, read_scenarios
from tablerules.lab.scenarios.run import ScriptRun
from tablerules.source.diagnostics import Diagnostic, RulesetError, errors_in
from tablerules.source.discovery import ruleset_name
from tablerules.source.file_names import composed


@dataclass(frozen=True)
class Verdict:
    """A scenario `failed` if it ran and the rules did something else; it is `broken` if it could not be run."""

    scenario: Scenario
    status: Literal["passed", "failed", "broken"]
    failures: Sequence[Failure] = ()
    last_moves: Sequence[str] = ()
    seconds: float = 0.0


@dataclass
class Suite:
    """`errors` are those of the ruleset itself, or of a variant."""

    name: str
    game: Path
    verdicts: list[Verdict] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)
    coverage: Coverage | None = None
    stand_in: tuple[str, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()  # What `validate` says of the rules.

    def count(self, status: str) -> int:
        return sum(verdict.status == status for verdict in self.verdicts)

    @property
    def passed(self) -> bool:
        return not self.errors and self.count("passed") == len(self.verdicts)


@dataclass(frozen=True)
class _Job:
    """Scenarios on one stack of variants. Given `own_lines`, coverage is counted, but for those lines."""

    stack: RulesChoice
    groups: dict[RulesChoice, list[Scenario]]
    own_lines: set[tuple[str, int]] | None = None

    @property
    def scenarios(self) -> list[Scenario]:
        return [scenario for group in self.groups.values() for scenario in group]


def run_suite(
    base: RulesChoice, picks: Sequence[str] = (), *, covering: bool = False, sharing: Sharing = ALONE
) -> Suite:
    """Runs the ruleset's scenarios and its variants'. If `base` has variants, only theirs are added."""
    suite = Suite(ruleset_name(base.game), base.game, coverage=Coverage() if covering else None)
    try:
        outline = base.check()
    except RulesetError as error:
        return replace(suite, errors=errors_in(error.diagnostics), coverage=None)
    suite.stand_in, suite.warnings = outline.stand_in, outline.warnings
    scenarios = read_scenarios(base.game, base.variants_in_view, base.provider)
    scenarios = [scenario for scenario in scenarios if _is_picked(scenario, base.game, picks)]
    jobs = sorted((_covering_jobs if covering else _jobs)(base, scenarios), key=lambda job: -len(job.scenarios))
    jobs = jobs[-1:] + jobs[:-1]  # A small one shows whether they are worth sharing out. Then the largest.
    verdicts: dict[Scenario, Verdict] = {}
    for job, part in zip(jobs, sharing.map(_run, jobs), strict=True):
        verdicts.update(zip(job.scenarios, part.verdicts, strict=True))
        suite.errors += part.errors
        if suite.coverage and part.coverage:
            suite.coverage.merge(part.coverage)
    suite.verdicts = [verdicts.get(scenario) or _broken(scenario) for scenario in scenarios]
    return suite


def _jobs(base: RulesChoice, scenarios: list[Scenario]) -> Iterator[_Job]:
    """A stack's scenarios that set only yes-or-no settings share a job, but for those of the base game as it is."""
    groups = grouped(base, scenarios)
    for stack in dict.fromkeys(replace(base, variants=choice.variants) for choice in list(groups)):
        _, alike = left_open(stack, [choice for choice in groups if choice != base])
        if alike:
            yield _Job(stack, {choice: groups.pop(choice) for choice in alike})
    yield from (_Job(choice, {choice: group}) for choice, group in groups.items())


def _covering_jobs(base: RulesChoice, scenarios: list[Scenario]) -> Iterator[_Job]:
    """The rules of the base and of each variant count, even if no scenario uses them."""
    own_lines = {line for scenario in scenarios for line in scenario.lines}
    yield from (_Job(choice, {choice: group}, own_lines) for choice, group in grouped(base, scenarios).items())
    alone = [base.plus([variant], {}) for variant in (() if base.variants else base.variants_in_view)]
    yield from (_Job(choice, {choice: []}, set()) for choice in (base, *alone))


def _run(job: _Job) -> Suite:
    covering = job.own_lines is not None
    part = Suite("", job.stack.game, coverage=Coverage() if covering else None)
    verdicts = _passed_with_switches(job) if len(job.groups) > 1 else {}
    for choice, group in job.groups.items():
        load, left = partial(choice.load, counting=covering), [one for one in group if one not in verdicts]
        try:
            for rules, handles in fitted(left, load) if group else [(load(), {})]:
                names = OptionNames(rules)
                runs = {one: ScriptRun(one, rules, own, names) for one, own in handles.items()}
                verdicts |= {one: _judge(one, run) for one, run in runs.items()}
                verdicts |= _explained(choice, [verdicts[one] for one, run in runs.items() if run.has_wrong_value])
                if part.coverage:
                    part.coverage.add(rules, hits(rules), leave_out=job.own_lines or ())
        except RulesetError as error:
            part.errors += errors_in(error.diagnostics)
    part.verdicts = [verdicts.get(scenario) or _broken(scenario) for scenario in job.scenarios]
    return part


def _explained(choice: RulesChoice, verdicts: list[Verdict]) -> dict[Scenario, Verdict]:
    """Plays failed scenarios again, on rules that tell which of their lines produce a value."""
    if not verdicts:
        return {}
    snippets, handles = registered([verdict.scenario for verdict in verdicts])
    rules = choice.load(snippets, tracing=True)
    names, tracer, explained = OptionNames(rules), Tracer(rules), {}
    for verdict in verdicts:
        for again in (False, True):
            tracer.begin_game(again=again)
            run = ScriptRun(verdict.scenario, rules, handles[verdict.scenario], names, tracer)
            run.run()
        if [one.diagnostic for one in run.failures] == [one.diagnostic for one in verdict.failures]:
            explained[verdict.scenario] = replace(verdict, failures=run.failures)
    return explained


def _passed_with_switches(job: _Job) -> dict[Scenario, Verdict]:
    """Runs them all on one load, in which their settings are switches. Whatever fails is left for its own rules."""
    both_ways, _ = left_open(job.stack, job.groups)
    snippets, handles = registered(job.scenarios)
    try:
        rules = both_ways.load(snippets)
    except RulesetError:
        return {}
    ruleset, names = program_of(rules).ruleset, OptionNames(rules)
    verdicts = []
    for choice, group in job.groups.items():
        values = {name: str(setting.default) for name, setting in ruleset.settings.items()} | dict(choice.settings)
        set_switches(rules, {name: value.strip().lower() == "true" for name, value in values.items()})
        fitting = [one for one in group if not misfits(one, Outline.of(ruleset))]
        verdicts += [_judge(one, ScriptRun(one, rules, handles[one], names)) for one in fitting]
    return {verdict.scenario: verdict for verdict in verdicts if verdict.status == "passed"}


def _broken(scenario: Scenario) -> Verdict:
    return Verdict(scenario, "broken", [Failure(fault) for fault in scenario.faults])


def _judge(scenario: Scenario, run: ScriptRun) -> Verdict:
    began = time.perf_counter()
    run.run()
    status: Literal["passed", "failed"] = "failed" if run.failures else "passed"
    return Verdict(scenario, status, run.failures, run.last_moves, time.perf_counter() - began)


def _is_picked(scenario: Scenario, game: Path, picks: Sequence[str]) -> bool:
    """A file too broken to read may hold a picked scenario, so it is always reported."""
    if not picks or not scenario.keys.entries:
        return True
    file = Path(scenario.position.file)
    file = file.relative_to(game.parent) if file.is_relative_to(game.parent) else Path(file.name)
    ids = {rule.text.casefold() for rule in scenario.scalars("covers")}
    texts = (scenario.name.casefold(), composed(file.as_posix()).casefold())
    return any(pick in ids or any(pick in text for text in texts) for pick in map(str.casefold, map(composed, picks)))
