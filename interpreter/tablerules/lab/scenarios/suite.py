"""Runs all the scenarios of a ruleset."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tablerules.engine.inspection import hits
from tablerules.lab.scenarios.compile import RulesChoice, stages
from tablerules.lab.scenarios.coverage import Coverage
from tablerules.lab.scenarios.option_names import OptionNames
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


def run_suite(base: RulesChoice, picks: Sequence[str] = (), *, covering: bool = False) -> Suite:
    """Runs the ruleset's scenarios and its variants'. If `base` has variants, only theirs are added."""
    suite = Suite(ruleset_name(base.game), base.game)
    try:
        rules = base.load(counting=covering)
    except RulesetError as error:
        suite.errors = [found for found in error.diagnostics if found.severity == "error"]
        return suite
    suite.stand_in = tuple(rules.stand_in)
    if covering:
        suite.coverage = Coverage()
        suite.coverage.add(rules, hits(rules))
        _add_variant_rule_lines(base, suite, suite.coverage)

    scenarios = read_scenarios(base.game, base.variants_in_view, base.provider)
    scenarios = [scenario for scenario in scenarios if _is_picked(scenario, base.game, picks)]
    own_lines = {line for scenario in scenarios for line in scenario.lines} if covering else set()
    verdicts = {}
    for stage in stages(base, scenarios, counting=covering):
        names = OptionNames(stage.rules)
        for scenario, handles in stage.scenarios.items():
            verdicts[scenario] = _judge(scenario, ScriptRun(scenario, stage.rules, handles, names))
        if suite.coverage:
            suite.coverage.add(stage.rules, hits(stage.rules), leave_out=own_lines)
    suite.verdicts = [
        verdicts.get(scenario) or Verdict(scenario, "broken", [Failure(fault) for fault in scenario.faults])
        for scenario in scenarios
    ]
    return suite


def _add_variant_rule_lines(base: RulesChoice, suite: Suite, coverage: Coverage) -> None:
    """A variant's rules count even if no scenario uses it."""
    for variant in () if base.variants else base.variants_in_view:
        try:
            rules = base.plus([variant], {}).load(counting=True)
        except RulesetError as error:
            suite.errors += [found for found in error.diagnostics if found.severity == "error"]
        else:
            coverage.add(rules, hits(rules))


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
