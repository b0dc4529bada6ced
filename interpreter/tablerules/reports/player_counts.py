"""Joins the reports of one question at several numbers of players into one report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tablerules.lab.studies.study import Study
from tablerules.language.words import counted
from tablerules.reports.model import (
    BRIEF,
    DETAILS,
    Cell,
    Column,
    Report,
    Row,
    Section,
    Table,
    Text,
    as_remarks,
)
from tablerules.reports.study_sections import MARKS, StudySections
from tablerules.reports.words import amount, lower, run_words


def at_each_count(parts: Sequence[tuple[Study, Report]], setting: str = "") -> Report:
    """Each part is the study at one count, and its own report. Those reports follow as details."""
    if len(parts) == 1:
        return parts[0][1]
    names = [counted(study.plan.players, "player") for study, _ in parts]
    first = parts[0][1]
    answer, cautions, sections = [], [], [_side_by_side([study for study, _ in parts], names, setting)]
    shared = [sentence for sentence in first.answer if all(sentence in report.answer for _, report in parts)]
    if shared:
        answer.append(f"At every count: {' '.join(shared)}")
    for name, (_, report) in zip(names, parts, strict=True):
        if own := [sentence for sentence in report.answer if sentence not in shared]:
            answer.append(f"{name}: {' '.join(own)}")
        for caution in as_remarks(report.cautions):
            is_general = all(caution in as_remarks(other.cautions) for _, other in parts)
            cautions.append(caution if is_general else caution._replace(words=f"For {name}: {lower(caution.words)}"))
        for section in report.sections:
            depth = BRIEF if section.title in ("Limits", "Capped games") else max(section.depth, DETAILS)
            sections.append(
                Section(f"{name}: {lower(section.title)}" if section.title else name, section.blocks, depth)
            )
    notes = [Text(run_words(*(study for study, _ in parts))), *first.notes[1:]]
    notes += [note for _, report in parts[1:] for note in report.notes[1:] if note not in notes]
    subject = ", ".join(filter(None, [first.subject, f"{parts[0][0].plan.players} to {names[-1]}"]))
    cautions = list(dict.fromkeys(cautions))
    return replace(first, subject=subject, answer=answer, cautions=cautions, sections=sections, notes=notes)


def _side_by_side(studies: Sequence[Study], names: Sequence[str], setting: str) -> Section:
    """A row for each headline measure. With several sides, it has the change from the first side to the last."""
    found: dict[str, dict[int, Cell]] = {}
    depths: dict[str, int] = {}
    for column, study in reversed(list(enumerate(studies))):  # The largest count has every seat.
        layout = StudySections(study, setting)
        for place in layout.headline_places():
            label, cell = layout.measures[place].label, layout.figures(place)[0]
            if layout.against and (one := layout.differences[place][-1]).difference is not None:
                change = amount(one.measure, one.difference) + (" pts" if one.measure.unit == "share" else "")
                cell = Cell(change + MARKS.get(one.verdict, ""), one.verdict)
            elif layout.against:
                cell = Cell("-")
            found.setdefault(label, {})[column] = cell
            depths[label] = min(depths.get(label, DETAILS), layout.depth(place))
    rows = [
        Row([label, *(cells.get(column, "") for column in range(len(studies)))], depths[label])
        for label, cells in found.items()
    ]
    sides = studies[0].sides
    if len(sides) == 1:
        return Section("", [Table([Column("", is_figure=False), *map(Column, names)], rows)])
    table = Table([Column("Change in", is_figure=False), *map(Column, names)], rows)
    key = f"These are the changes from {sides[0].name} to {sides[-1].name}. A triangle marks a clear one."
    return Section("", [table, Text(key)] if rows else [])
