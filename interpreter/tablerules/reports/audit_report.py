"""Lays out an audit as a report: its own findings, and then the report of its plain games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablerules.compiler.program import ACTION
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.effects import Worth
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.reports import audit_words
from tablerules.reports.audit_words import MOST_SHOWN, points
from tablerules.reports.model import PAGE, Block, Bullets, Cell, Column, Report, Row, Section, Table, Text
from tablerules.reports.study_report import study_report
from tablerules.reports.study_sections import chart

_MOST_CHARTED = 24  # Of one kind and use: those at both ends.


def audit_report(audit: Audit, checked: Sequence[CheckedLimit] = (), command: Sequence[object] = ()) -> Report:
    plain = study_report(audit.plain, checked=checked, command=command)
    findings = [
        Section(heading, [Bullets(remarks[:MOST_SHOWN]), Bullets(remarks[MOST_SHOWN:], PAGE)])
        for heading, remarks in audit_words.findings(audit).items()
    ]
    return replace(
        plain,
        subject=", ".join(filter(None, ["audit", plain.subject])),
        cautions=[*audit_words.cautions(audit), *plain.cautions],
        sections=[*findings, *_charted(audit), *plain.sections],
    )


def _charted(audit: Audit) -> Iterator[Section]:
    families: dict[tuple[str, str], list[Worth]] = {}
    for one in audit.worths:
        if one.is_tested:
            families.setdefault((one.target.kind, one.target.use), []).append(one)
    columns = [Column("Choice", is_figure=False), Column("Points"), Column("95% range"), Column("Verdict", False)]
    columns += [Column("Players who were offered it"), Column("Of those, took it")]
    for peers in sorted(families.values(), key=lambda peers: -sum(one.verdict != "unclear" for one in peers)):
        target = peers[0].target
        title = f"{target.kind}: {audit_words.use_words(audit, peers[0])}"
        if target.kind == ACTION:
            title = f"Actions beside {target.name}"
        blocks: list[Block] = [Text("None clearly stands out.")]
        if any(one.verdict != "unclear" for one in peers) or len(families) <= 3:
            half = _MOST_CHARTED // 2
            ends = peers if len(peers) <= _MOST_CHARTED else [*peers[:half], *peers[-half:]]
            blocks = [Text(audit_words.LEGEND), chart(title, "worths", ends)]
        yield Section(title, [*blocks, Table(columns, [*map(_row, peers)], folded=f"All {len(peers)}")], PAGE)
    if rungs := [(audit_words.rung_label(rung), [rung.wins]) for rung in audit.ladder]:
        even = audit.plain.even_share(0) if audit.ladder[0].against else None
        yield Section("The ladder of bots", [chart("Skill", "bars", "Share of games won", rungs, [""], even)], PAGE)


def _row(one: Worth) -> Row:
    tone = {"strong": "higher", "weak": "lower"}.get(one.verdict, one.verdict)
    name = Cell(one.target.name, under=one.target.position)
    effect, span = Cell(points(one.effect), tone), f"{points(one.low)} to {points(one.high)}"
    return Row([name, effect, span, Cell(one.verdict, tone), f"{one.offered:.0%}", f"{one.taken:.0%}"])
