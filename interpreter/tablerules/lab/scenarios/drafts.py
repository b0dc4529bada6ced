"""Checks a ruleset's unsaved edits, in memory, as `tablerules validate` checks its files."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.validation import faults_beside
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.editing.draft import Edition
from tablerules.source.ruleset import Source


@dataclass(frozen=True)
class CheckedDraft:
    """`rules` is None if the edition has errors; `source`, if it can't even be read. Diagnostics use short names."""

    edition: Edition
    rules: Rules | None
    source: Source | None
    diagnostics: list[Diagnostic]


def choice_of(edition: Edition) -> RulesChoice:
    return RulesChoice(edition.game, edition.variant_paths, provider=edition)


def check_edition(edition: Edition, also: Collection[str] = ()) -> CheckedDraft:
    """`also` names files to check even if the rules don't use them: scenarios, and variants that are not in use."""
    rules: Rules | None = None
    try:
        rules = choice_of(edition).load()
    except RulesetError as error:
        found = list(error.diagnostics)
    else:
        only = {edition.game.parent / name for name in also}
        beside = faults_beside(RulesChoice(edition.game, provider=edition), only)
        found = [*rules.warnings, *beside.diagnostics]
    return CheckedDraft(edition, rules, edition.source(), [edition.shortened(one) for one in dict.fromkeys(found)])
