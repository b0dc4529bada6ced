"""Lays out an audit as a report: its own findings, and then the report of its plain games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tablerules.compiler.program import ACTION
from tablerules.engine.rules import program_of
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.effects import Worth
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.lab.studies.peers import ERROR_RATE
from tablerules.lab.studies.statistics import NORMAL_REACH
from tablerules.reports import audit_words
from tablerules.reports.audit_words import MOST_SHOWN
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
_COSTS = [Column("Never take it"), Column("Its peers"), Column("Always take it"), Column("Its peers")]
_KEY = (
    "Each figure is the change in a player's chance of winning, in percentage points, if they never take it or take it "
    "whenever they can, with its 95% range after the ±. Beside it is the same for a typical one of its kind, at about "
    "its price. A choice that a player can't do without may still be bad to take every time."
)
_MOST_CHARTED = 24  # Of one kind and use: those at both ends.


def audit_report(audit: Audit, checked: Sequence[CheckedLimit] = (), command: Sequence[object] = ()) -> Report:
    plain = study_report(audit.plain, checked=checked, command=command)
    findings = [
        Section(heading, [Bullets(remarks)], DETAILS)
        for heading, remarks in audit_words.findings(audit).items()
        if not heading.startswith(("Too", "Staples"))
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
    rows = [
        Row(_cells(audit, one), BRIEF if number < MOST_SHOWN else DETAILS)
        for found in (*(audit_words.most_telling(audit, verdict) for verdict in _TONES), audit_words.staples(audit))
        for number, one in enumerate(found)
    ]
    columns = [Column("", is_figure=False), Column("Verdict", is_figure=False), *_COSTS, Column("Where", False)]
    blocks: list[Block] = [Table(columns, rows), Text(_KEY)]
    if not any(one.is_staple for one in audit.worths):
        advice = "If every player is meant to need one of these, name it under `analysis.staples`."
        blocks += [Text(advice)] if any(one.verdict == "strong" and one.is_needed for one in audit.worths) else []
    return Section("", blocks if rows else [])


def _cells(audit: Audit, one: Worth) -> list[str | Cell]:
    folder, file = program_of(audit.rules).path.parent, Path(one.target.position.file)
    place = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
    verdict = Cell("a staple") if one.is_staple else Cell(f"too {one.verdict}", _TONES[one.verdict])
    return [audit_words.worth_label(audit, one), verdict, *_costs(one), f"{place}:{one.target.position.line}"]


def _costs(one: Worth) -> list[str]:
    cells = []
    for gap, typical in zip((one.never, one.always), one.typical or (None, None), strict=True):
        assert gap is not None
        cells.append(f"{round(100 * gap.value):+} \N{PLUS-MINUS SIGN}{100 * NORMAL_REACH * gap.error:.0f}")
        cells.append("" if typical is None else f"{round(100 * typical):+}")
    return cells


def _how_sure(audit: Audit) -> Iterator[Text]:
    if audit.pushed:
        who = "two learners, trained apart," if audit.pushed[0].trainings > 1 else "they"
        yield Text(
            f"In {games_words(audit.pushed_games)} more, {who} were made to take or avoid choices, picked by lot. If "
            f"all choices were equally good, luck would name one in at most {ERROR_RATE * 100:.0f} audits in 100."
        )


def _charted(audit: Audit) -> Iterator[Section]:
    families: dict[tuple[str, str], list[Worth]] = {}
    for one in audit.worths:
        if one.is_tested:
            families.setdefault((one.target.kind, one.target.use), []).append(one)
    columns = [Column("Choice", is_figure=False), *_COSTS, Column("Verdict", False), Column("In short", False)]
    columns += [Column("Players who were offered it"), Column("Of those, took it")]
    for peers in sorted(families.values(), key=lambda peers: -sum(one.verdict != "unclear" for one in peers)):
        target, compared = peers[0].target, [one for one in peers if one.typical is not None]
        title = f"{target.kind}: {audit_words.use_words(audit, peers[0])}"
        if target.kind == ACTION:
            title = f"Actions beside {target.name}"
        blocks: list[Block] = [Text("None clearly stands out." if compared else "They are too few to compare.")]
        if compared and (any(one.verdict != "unclear" for one in peers) or len(families) <= 3):
            half = _MOST_CHARTED // 2
            ends = compared if len(compared) <= _MOST_CHARTED else [*compared[:half], *compared[-half:]]
            blocks = [Text(audit_words.LEGEND), chart(title, "worths", ends)]
        yield Section(title, [*blocks, Table(columns, [*map(_row, peers)], folded=f"All {len(peers)}")], PAGE)
    if rungs := [(audit_words.rung_label(rung), [rung.wins]) for rung in audit.ladder]:
        even = audit.plain.even_share(0) if audit.ladder[0].against else None
        yield Section("The ladder of bots", [chart("Skill", "bars", "Share of games won", rungs, [""], even)], PAGE)


def _row(one: Worth) -> Row:
    name = Cell(one.target.name, under=one.target.position)
    verdict = Cell("a staple" if one.is_staple else one.verdict, _TONES.get(one.verdict, one.verdict))
    return Row([name, *_costs(one), verdict, audit_words.worth_words(one), f"{one.offered:.0%}", f"{one.taken:.0%}"])
