"""Lays out a tuning as a report: its result and its best trials, and then the comparison that confirmed it."""

from __future__ import annotations

from dataclasses import replace

from tablerules.engine.rules import written
from tablerules.lab.studies.tune import Tuning
from tablerules.reports import tune_words
from tablerules.reports.model import DETAILS, Bullets, Code, Column, Report, Row, Section, Table
from tablerules.reports.study_report import study_report

_MOST_LISTED = 6


def tune_report(tuning: Tuning, variant: str = "") -> Report:
    """`variant` is the result as YAML, which is shown if it changes anything."""
    study, best = tuning.confirmation, tuning.best
    confirmed = study_report(study) if study and study.games else Report(tuning.knobs.rules.name, "", [])
    sections = [_trials(tuning), Section("What else changes", [Bullets(confirmed.answer)]), *confirmed.sections]
    if variant and best and tuning.knobs.changed(best):
        sections.append(Section("As a variant", [Code(variant)]))
    return replace(confirmed, subject="tuning", answer=list(tune_words.summary(tuning)), sections=sections)


def _trials(tuning: Tuning) -> Section:
    shots = sorted((tuning.trials | tuning.finalists).items(), key=lambda pair: (pair[0] != tuning.best, pair[1].miss))
    titles = [*(knob.name for knob in tuning.knobs.listed), *(goal.name for goal in tuning.goals), ""]
    rows = []
    for tuned, shot in shots[:_MOST_LISTED]:
        found = ("-" if value is None else f"{value:,.3f}" for value in shot.found)
        rows.append(Row([*map(written, tuned), *found, "finalist" if tuned in tuning.finalists else ""]))
    return Section(f"The best of {len(shots)} trials", [Table([*map(Column, titles)], rows)], DETAILS)
