"""What `validate` warns of in a ruleset, in brief, for the commands that go on to use the ruleset."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from tablerules.engine.rules import Rules, program_of
from tablerules.source.diagnostics import Diagnostic


def warnings_of(sides: Iterable[Rules]) -> list[Diagnostic]:
    """Each warning once, however many of the sides have it."""
    found = (worth_telling(rules.warnings, program_of(rules).variant_paths) for rules in sides)
    return list(dict.fromkeys(warning for warnings in found for warning in warnings))


def worth_telling(warnings: Iterable[Diagnostic], variants: Sequence[Path]) -> list[Diagnostic]:
    """As in `validate`, a rule of the base game that a variant leaves unused is no cause for a warning."""

    def is_retired(warning: Diagnostic) -> bool:
        return warning.code.startswith(("unused", "unreachable")) and Path(warning.position.file) not in variants

    return [warning for warning in warnings if not (variants and is_retired(warning))]


def warnings_in_brief(found: Sequence[Diagnostic]) -> list[str]:
    """Two lines, or none if there is no warning."""
    if not found:
        return []
    if len(found) == 1:
        return ["The rules have a warning, which `tablerules validate` explains:", str(found[0])]
    opening = f"The rules have {len(found)} warnings, which `tablerules validate` explains. The first is:"
    return [opening, str(found[0])]
