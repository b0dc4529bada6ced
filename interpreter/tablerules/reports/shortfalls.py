"""The ways in which `test` fails though no scenario does."""

from __future__ import annotations

import math

from tablerules.lab.scenarios.coverage import Coverage
from tablerules.lab.scenarios.suite import Suite
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position


def coverage_words(coverage: Coverage) -> str:
    percent = math.floor(coverage.percent * 10) / 10  # Rounded down, so that 100% means all.
    return f"coverage {percent:g}% ({coverage.reached} of {coverage.total} steps, branches and abilities)"


def low_coverage(suite: Suite, required: float | None) -> Diagnostic | None:
    if required is None or suite.coverage is None or suite.coverage.percent >= required:
        return None
    message = f"{coverage_words(suite.coverage)}, below the {required:g}% required"
    help = "add scenarios for what `--coverage` lists, or lower `--fail-under`"
    return Diagnostic(Position(str(suite.game)), "error", "low-coverage", message, help)


def no_scenarios(suite: Suite) -> Diagnostic:
    message, help = "there are no scenarios to run", "put them in the ruleset's `scenarios` folder"
    return Diagnostic(Position(str(suite.game)), "error", "no-scenarios", message, help)
