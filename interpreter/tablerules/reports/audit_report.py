"""Lays out an audit as a report: its own findings, and then the report of its plain games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tablerules.compiler.program import ACTION
from tablerules.engine.rules import program_of
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.effects import ERROR_RATE, Worth
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.reports import audit_words
from tablerules.reports.audit_words import MOST_SHOWN, points
from tablerules.reports.model import (
    BRIEF,
    DETAILS,
    PAGE,
    Block,
    Bullets,
    Cell,
    Column,
    Report,
    Row,
    Section,
    Table,
    Text,
)
from tablerules.reports.study_report import study_report
from tablerules.reports.study_sections import chart
from tablerules.reports.words import games_words

_TONES = {"strong": "higher", "weak": "lower"}
_MOST_CHARTED = 24  # Of one kind and use: those at both ends.


def audit_report(audit: Audit, checked: Sequence[CheckedLimit] = (), command: Sequence[object] = ()) -> Report:
    plain = study_report(audit.plain, checked=checked, command=command)
    findings = [
        Section(heading, [Bullets(remarks)], DETAILS)
        for heading, remarks in audit_words.findings(audit).items()
        if not heading.startswith("Too")
    ]
    rest = [
        section if section.title in ("Limits", "Capped games") else replace(section, depth=max(section.depth, DETAILS))
        for section in plain.sections
    ]
    return replace(
        plain,
        subject=", ".join(filter(None, ["audit", plain.subject])),
        answer=list(audit_words.answer(audit)),
        cautions=[*audit_words.cautions(audit), *plain.cautions],
        sections=[_standing_out(audit), *findings, *_charted(audit), *rest],
        notes=[*plain.notes[:1], *_how_sure(audit), *plain.notes[1:]],
    )


def _standing_out(audit: Audit) -> Section:
    folder, rows = program_of(audit.rules).path.parent, []
    for verdict in ("strong", "weak"):
        for number, one in enumerate(audit_words.most_telling(audit, verdict)):
            file = Path(one.target.position.file)
            place = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
            worth = Cell(f"{points(one.effect)} pts", _TONES[verdict]), f"{points(one.low)} to {points(one.high)}"
            judged = Cell(f"too {verdict}", _TONES[verdict])
            cells = (audit_words.worth_label(audit, one), judged, *worth, f"{place}:{one.target.position.line}")
            rows.append(Row(cells, BRIEF if number < MOST_SHOWN else DETAILS))
    columns = [Column("", is_figure=False), Column("Verdict", is_figure=False), Column("Chance to win")]
    columns += [Column("95% range"), Column("Where", is_figure=False)]
    key = (
        "Chance to win is what a player gains or loses each time that they take it, beside a typical one of its kind. "
        "It is in percentage points."
    )
    return Section("", [Table(columns, rows), Text(key)] if rows else [])


def _how_sure(audit: Audit) -> Iterator[Text]:
    if audit.pushed is not None:
        yield Text(
            f"In {games_words(audit.pushed.games)} more, they were made to take or avoid each choice at random. If all "
            f"choices were equally good, luck would name one in at most {ERROR_RATE * 100:.0f} audits in 100."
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
    tone = _TONES.get(one.verdict, one.verdict)
    name = Cell(one.target.name, under=one.target.position)
    effect, span = Cell(points(one.effect), tone), f"{points(one.low)} to {points(one.high)}"
    return Row([name, effect, span, Cell(one.verdict, tone), f"{one.offered:.0%}", f"{one.taken:.0%}"])
