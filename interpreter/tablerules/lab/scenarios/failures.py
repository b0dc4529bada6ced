"""What a scenario found wrong, as data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tablerules.compiler.program import RuleLine
from tablerules.engine.causes import Causes, Tracer
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

Detail = tuple[str, str]

_CHANGES_SHOWN = 6
_FORMULAS_SHOWN = 8
_FORMULA_KINDS = {"scoring": "the category", "ability": "the field"}


@dataclass(frozen=True)
class Failure:
    """`details` are labelled lines, such as ("expected", "3")."""

    diagnostic: Diagnostic
    details: tuple[Detail, ...] = ()


class Failures(list[Failure]):
    def add(self, position: Position, code: str, message: str, hint: str, *details: Detail) -> None:
        self.append(Failure(Diagnostic(position, "error", code, message, hint), details))

    def check_failed(self, position: Position, message: str, *details: Detail) -> None:
        hint = "mend the rule, or the scenario if the rule changed on purpose"
        self.add(position, "check-failed", message, hint, *details)

    def differ(self, position: Position, message: str, expected: str, actual: str, *details: Detail) -> None:
        self.check_failed(position, message, ("expected", expected), ("actual", actual), *details)


def cause_details(causes: Causes, tracer: Tracer) -> Iterator[Detail]:
    yield from _formulas("worked out by", causes.formulas)
    if earlier := causes.changes[:-_CHANGES_SHOWN]:
        yield "changed by", f"{len(earlier)} earlier step{'s' if len(earlier) > 1 else ''}, and then"
    for change in causes.changes[-_CHANGES_SHOWN:]:
        text = tracer.text_of(change)
        step = f"`{text}` ({change.position})" if text else str(change.position)
        yield "changed by", f"{step}: {tracer.in_words(change)}"
        yield from _formulas("  which used", change.formulas)
    if causes.reads_state and not causes.changes:
        yield "changed by", "no step; it is as the position gave it"


def _formulas(label: str, lines: Iterable[RuleLine]) -> Iterator[Detail]:
    """Modifiers are the likeliest surprise, so they are the last to be left out."""
    ranked = sorted(lines, key=lambda line: line.kind not in ("scoring", "modifier"))
    for line in ranked[:_FORMULAS_SHOWN]:
        yield label, f"{_FORMULA_KINDS.get(line.kind, f'the {line.kind}')} `{line.text}` ({line.position})"
    if more := ranked[_FORMULAS_SHOWN:]:
        yield label, f"{len(more)} more"
