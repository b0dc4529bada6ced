"""The words of a scenario's failure, for the terminal and for reports."""

from __future__ import annotations

from dataclasses import replace

from tablerules.lab.scenarios.suite import Verdict
from tablerules.source.render import render

_INDENT = " " * 6


def describe(verdict: Verdict) -> str:
    lines = []
    for failure in verdict.failures:
        head = render(replace(failure.diagnostic, help=""))
        details = "".join(f"\n{_INDENT}{label}: {_flat(text)}" for label, text in failure.details)
        lines.append(head + details + render(failure.diagnostic).removeprefix(head))
    if verdict.last_moves:
        lines.append(f"{_INDENT}last moves:")
        lines += [f"{_INDENT}  {_flat(move)}" for move in verdict.last_moves]
    return "\n".join(lines)


def _flat(text: str) -> str:
    """On one line, so that no text from a ruleset can pass for a message or a workflow command."""
    return " ".join(text.split())
