"""Lays out a tuning as a report: its result and its best trials, and then the comparison that confirmed it."""

from __future__ import annotations

from dataclasses import replace

from tablerules.engine.rules import written
from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.tune import LONGER, Tuning
from tablerules.reports import tune_words
from tablerules.reports.model import DETAILS, Bullets, Code, Column, Report, Row, Section, Table, Text
from tablerules.reports.study_report import HOW_SURE, study_report
from tablerules.reports.words import figure, run_words

_MOST_LISTED = 6


def tune_report(tuning: Tuning, variant: str = "") -> Report:
    """`variant` is the result as YAML, which is shown if it changes anything."""
    study, best = tuning.confirmation, tuning.best
    confirmed = study_report(study) if study and study.games else Report(tuning.knobs.rules.name, "", [])
    sections = [_trials(tuning)]
    if study is not None and len(study.sides) > 1 and not tuning.partial:
        sections.append(Section("All that it changes", [Bullets(confirmed.answer)]))
    sections += [replace(section, depth=max(section.depth, DETAILS)) for section in confirmed.sections]
    if variant and best and tuning.knobs.changed(best):
        sections.append(Section("As a variant", [Code(variant)]))
    notes = [Text(HOW_SURE, DETAILS) if note == Text(HOW_SURE) else note for note in confirmed.notes]
    if study is not None and notes:
        notes[0] = Text(run_words(study, deals="luck that the search never saw"))
    return replace(confirmed, subject="tuning", answer=list(tune_words.answer(tuning)), sections=sections, notes=notes)


def _trials(tuning: Tuning) -> Section:
    shots = sorted((tuning.trials | tuning.finalists).items(), key=lambda pair: (pair[0] != tuning.best, pair[1].miss))
    measures = {one.name: one for one in tuning.measures}
    aimed = [measures.get(goal.name) or Measure(goal.name, goal.name, "detail", "share") for goal in tuning.goals]
    columns = [*(Column(knob.label) for knob in tuning.knobs.listed), *(Column(one.label) for one in aimed)]
    rows = []
    for tuned, shot in shots[:_MOST_LISTED]:
        games = tuning.plan.games * (LONGER if tuned in tuning.finalists else 1)
        rows.append(Row([*map(written, tuned), *map(figure, aimed, shot.found), f"{games:,}"]))
    return Section(f"The best of the {len(shots)} tried", [Table([*columns, Column("Games")], rows)])
