"""What `validate` would report for an edition: quickly for one file, or in full for the whole folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tablerules.lab.editing.project import variants_using
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.parallel import Sharing
from tablerules.lab.scenarios.validation import faults_beside, validate_ruleset
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.discovery import scenario_files
from tablerules.source.editing.draft import Edition


def problems_in(edition: Edition, file: Path) -> list[Diagnostic] | None:
    """The diagnostics that lie in one file, from the least checking that covers it.

    A file of the base game is checked without the variants, so a fault that only a variant brings out is left to
    `all_problems`. This gives None for a variant or a scenario file while the base game has errors.
    """
    base = RulesChoice(edition.game, provider=edition)
    try:
        found, is_sound = list(base.check().warnings), True
    except RulesetError as error:
        found, is_sound = list(error.diagnostics), False
    own = [one for one in found if one.position.file == str(file)]
    beside = [file] if file in scenario_files(edition.game, edition) else variants_using(edition, file)
    if own or not beside:
        return own
    if not is_sound:
        return None
    return [one for one in faults_beside(base, beside).diagnostics if one.position.file == str(file)]


def all_problems(edition: Edition, between_steps: Callable[[], None] = lambda: None) -> list[Diagnostic]:
    """`between_steps` is called before each stack of variants is checked, and may raise to give the work up."""
    sharing = Sharing(progress=lambda _done, _total: between_steps())
    return validate_ruleset(RulesChoice(edition.game, provider=edition), sharing).diagnostics
