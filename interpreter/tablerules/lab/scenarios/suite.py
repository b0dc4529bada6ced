"""Runs all the scenarios of a ruleset."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from tablerules.engine.inspection import hits
from tablerules.lab.scenarios.compile import RulesChoice, fitted, grouped
from tablerules.lab.scenarios.coverage import Coverage
from tablerules.lab.scenarios.option_names import OptionNames
from tablerules.lab.scenarios.parallel import ALONE, Sharing
from tablerules.lab.scenarios.read import Scenario, read_scenarios
from tablerules.lab.scenarios.run import Failure, ScriptRun
from tablerules.source.diagnostics import Diagnostic, RulesetError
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

    def count(self, status: str) -> int:
        return sum(verdict.status == status for verdict in self.verdicts)

    @property
    def passed(self) -> bool:
        return not self.errors and self.count("passed") == len(self.verdicts)


@dataclass(frozen=True)
class _Load:
    """Rules, and the scenarios to run on them. Given `own_lines`, coverage is counted, but for those lines."""

    choice: RulesChoice
    scenarios: list[Scenario]
    own_lines: set[tuple[str, int]] | None


def run_suite(
    base: RulesChoice, picks: Sequence[str] = (), *, covering: bool = False, sharing: Sharing = ALONE
) -> Suite:
    """Runs the ruleset's scenarios and its variants'. If `base` has variants, only theirs are added."""
    suite = Suite(ruleset_name(base.game), base.game)
    try:
        suite.stand_in = base.check().stand_in
    except RulesetError as error:
        suite.errors = _errors(error)
        return suite
    scenarios = read_scenarios(base.game, base.variants_in_view, base.provider)
    scenarios = [scenario for scenario in scenarios if _is_picked(scenario, base.game, picks)]
    own_lines = {line for scenario in scenarios for line in scenario.lines} if covering else None
    groups = sorted(grouped(base, scenarios).items(), key=lambda group: len(group[1]))
    loads = [
        _Load(choice, group, own_lines) for choice, group in groups[:1] + groups[:0:-1]
    ]  # A quick one, then the slowest.
    if covering:  # The rules of the base and of each variant count, even if no scenario uses them.
        suite.coverage = Coverage()
        alone = [base.plus([variant], {}) for variant in (() if base.variants else base.variants_in_view)]
        loads += [_Load(choice, [], set()) for choice in (base, *alone)]
    verdicts: dict[Scenario, Verdict] = {}
    for load, part in zip(loads, sharing.map(_run, loads), strict=True):
        verdicts.update(zip(load.scenarios, part.verdicts, strict=True))
        suite.errors += part.errors
        if suite.coverage and part.coverage:
            suite.coverage.merge(part.coverage)
    suite.verdicts = [verdicts.get(scenario) or _broken(scenario) for scenario in scenarios]
    return suite


def _run(load: _Load) -> Suite:
    covering = load.own_lines is not None
    part, verdicts = Suite("", load.choice.game, coverage=Coverage() if covering else None), {}
    loader = partial(load.choice.load, counting=covering)
    try:
        for rules, handles in fitted(load.scenarios, loader) if load.scenarios else [(loader(), {})]:
            names = OptionNames(rules)
            for scenario, own in handles.items():
                verdicts[scenario] = _judge(scenario, ScriptRun(scenario, rules, own, names))
            if part.coverage:
                part.coverage.add(rules, hits(rules), leave_out=load.own_lines or ())
    except RulesetError as error:
        part.errors = _errors(error)
    part.verdicts = [verdicts.get(scenario) or _broken(scenario) for scenario in load.scenarios]
    return part


def _errors(error: RulesetError) -> list[Diagnostic]:
    return [found for found in error.diagnostics if found.severity == "error"]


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
