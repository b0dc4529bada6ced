"""Checks a ruleset with each of its variants and all its scenarios, without playing."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from tablerules.lab.scenarios.compile import RulesChoice, stages
from tablerules.lab.scenarios.read import read_scenarios
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError


@dataclass(frozen=True)
class Validation:
    diagnostics: list[Diagnostic]
    variants: int
    scenarios: int


def validate_ruleset(base: RulesChoice) -> Validation:
    """Each variant is checked alone on the base game, unless `base` stacks some: then only that stack is."""
    report = Report()
    own, beside = _diagnostics_of(base), faults_beside(base)
    for found in (*own, *beside.diagnostics):
        report.add(found)
    return replace(beside, diagnostics=report.diagnostics)


def faults_beside(base: RulesChoice, only: Collection[Path] | None = None) -> Validation:
    """What is wrong with the ruleset's variants and scenarios, or with those in the files `only`."""
    report = Report()
    variants = [path for path in base.variants_in_view if only is None or path in only]
    for variant in () if base.variants else variants:
        for found in _diagnostics_of(base.plus([variant], {})):
            if found.position.file == str(variant):
                report.add(found)
            elif not found.code.startswith(("unused", "unreachable")):  # A house rule may well retire a base rule.
                report.add(replace(found, message=f"{found.message} (with the variant `{variant.stem}`)"))
    scenarios = read_scenarios(base.game, variants, base.provider, only)
    for _ in stages(base, scenarios):
        pass
    for scenario in scenarios:
        for found in scenario.faults + scenario.warnings:
            report.add(found)
    return Validation(report.diagnostics, len(variants), len(scenarios))


def _diagnostics_of(setup: RulesChoice) -> tuple[Diagnostic, ...]:
    try:
        return tuple(setup.load().warnings)
    except RulesetError as error:
        return error.diagnostics
