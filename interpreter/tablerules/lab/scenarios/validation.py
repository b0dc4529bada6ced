"""Checks a ruleset with each of its variants and all its scenarios, without playing or generating code.

A stack of variants is checked together with its scenarios, in one pass if nothing is wrong.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.engine.loading import Outline, TableSummary
from tablerules.lab.scenarios.compile import RulesChoice, fitted, grouped, left_open, misfits, registered
from tablerules.lab.scenarios.parallel import ALONE, Sharing
from tablerules.lab.scenarios.read import Scenario, read_scenarios
from tablerules.language.check.snippets import Snippets
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError, errors_in


@dataclass(frozen=True)
class Validation:
    diagnostics: list[Diagnostic]
    variants: int
    scenarios: int
    tables: tuple[TableSummary, ...] = ()  # those of the rules, and then those that only variants read


class _Found(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    tables: tuple[TableSummary, ...] = ()


@dataclass(frozen=True)
class _Stack:
    """`groups` are its scenarios, by their settings. `variant` is the one whose own faults are wanted too."""

    choice: RulesChoice
    groups: dict[RulesChoice, list[Scenario]]
    variant: Path | None = None


def validate_ruleset(
    base: RulesChoice,
    sharing: Sharing = ALONE,
    on_broken_base: Callable[[list[Diagnostic]], None] = lambda _found: None,
) -> Validation:
    """Each variant is checked alone on the base game, unless `base` stacks some: then only that stack is.

    If the base has errors, `on_broken_base` gets its diagnostics at once. Each stack then has one pass and no more,
    or none if the base is past a limit.
    """
    own, tables = _checked(base)
    work: Callable[[_Stack], _Found] | None = _errors_at_first_sight if errors_in(own) else partial(_faults_of, own)
    if any(found.code.startswith("too-") and found.severity == "error" for found in own):
        work = None
    if errors_in(own):
        on_broken_base(list(own))
    beside = _beside(base, None, sharing, work)
    read = {summary.table for summary in tables}
    of_variants = {summary.table: summary for summary in beside.tables if summary.table not in read}
    return replace(beside, diagnostics=_distinct([*own, *beside.diagnostics]), tables=(*tables, *of_variants.values()))


def faults_beside(base: RulesChoice, only: Collection[Path]) -> Validation:
    """What is wrong with those variants and scenarios of a sound ruleset that are in the files `only`."""
    return _beside(base, only, ALONE, partial(_faults_of, ()))


def _beside(
    base: RulesChoice,
    only: Collection[Path] | None,
    sharing: Sharing,
    work: Callable[[_Stack], _Found] | None,
) -> Validation:
    variants = [path for path in base.variants_in_view if only is None or path in only]
    with room_for_deep_trees(0):
        scenarios = read_scenarios(base.game, variants, base.provider, only)
    stacks: dict[tuple[Path, ...], _Stack] = {
        (path,): _Stack(base.plus([path], {}), {}, path) for path in ([] if base.variants else variants)
    }
    for choice, group in grouped(base, scenarios).items():
        stack = stacks.setdefault(choice.variants, _Stack(replace(base, variants=choice.variants), {}))
        stack.groups[choice] = group
    as_read = [found for scenario in scenarios for found in scenario.faults + scenario.warnings]
    in_stacks = sharing.map(work, list(stacks.values())) if work else []
    found = [*(one for each in in_stacks for one in each.diagnostics), *as_read]
    return Validation(
        _distinct(found), len(variants), len(scenarios), tuple(one for each in in_stacks for one in each.tables)
    )


def _faults_of(known: Collection[Diagnostic], stack: _Stack) -> _Found:
    """`known` are the base's warnings, which need not be found again."""
    choice, groups = stack.choice, dict(stack.groups)
    # What is sound with a yes-or-no setting left open is sound for either value of it.
    both_ways, alike = left_open(choice, groups)
    outline = _if_sound(
        both_ways, [scenario for other in alike for scenario in groups[other]], stack.variant is not None
    )
    if outline is not None:
        groups = {other: group for other, group in groups.items() if other not in alike}
    found: list[Diagnostic] = []
    tables: tuple[TableSummary, ...] = ()
    if stack.variant is not None:
        is_exact = outline is not None and (both_ways == choice or set(outline.warnings) <= set(known))
        own, tables = (outline.warnings, outline.tables) if outline and is_exact else _checked(choice)
        found += _as_of_variant(own, stack.variant)
        if errors_in(own):
            return _Found(tuple(found))
    for other, group in groups.items():
        for _ in fitted(group, partial(other.check, warns=False)):
            pass
    found += [fault for group in stack.groups.values() for scenario in group for fault in scenario.faults]
    return _Found(tuple(found), tables)


def _errors_at_first_sight(stack: _Stack) -> _Found:
    """Scenarios are checked under the stack's own settings."""
    scenarios = [scenario for group in stack.groups.values() for scenario in group]
    files = {scenario.position.file for scenario in scenarios}
    errors = errors_in(_checked(stack.choice, registered(scenarios)[0]).diagnostics)
    in_rules = [one for one in errors if one.position.file not in files]
    return _Found((*(_as_of_variant(in_rules, stack.variant) if stack.variant else ()), *errors))


def _if_sound(choice: RulesChoice, group: list[Scenario], warns: bool) -> Outline | None:
    try:
        outline = choice.check(registered(group)[0], warns=warns)
    except RulesetError:
        return None
    return None if any(misfits(scenario, outline) for scenario in group) else outline


def _as_of_variant(diagnostics: Iterable[Diagnostic], variant: Path) -> Iterator[Diagnostic]:
    for found in diagnostics:
        if found.position.file == str(variant):
            yield found
        elif not found.code.startswith(("unused", "unreachable")):  # A house rule may well retire a base rule.
            yield replace(found, message=f"{found.message} (with the variant `{variant.stem}`)")


def _checked(choice: RulesChoice, snippets: Snippets | None = None) -> _Found:
    try:
        outline = choice.check(snippets)
    except RulesetError as error:
        return _Found(error.diagnostics)
    return _Found(outline.warnings, outline.tables)


def _distinct(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    report = Report()
    for found in diagnostics:
        report.add(found)
    return report.diagnostics
