"""The course of a command that studies games: checking its outputs and limits, playing, reporting, and its exit code.

An inquiry is one question at one number of players. A command makes one for each count that `--players` names, and
`run_inquiries` answers them in turn and joins the answers.
"""

from __future__ import annotations

import contextlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NoReturn

import click

from tablerules.cli import reporting, studies
from tablerules.cli.common import note, note_warnings, plain
from tablerules.cli.games import command_line
from tablerules.cli.studies import Options
from tablerules.engine.bulk.batch import Batch
from tablerules.lab.runs.workers import Workers
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.compare import play_study
from tablerules.lab.studies.expectations import CheckedLimit, Limit, check, parse_limit, vet
from tablerules.lab.studies.knobs import Knob
from tablerules.lab.studies.study import Reader, Side, Study
from tablerules.lab.studies.venue import Venue
from tablerules.language.words import counted
from tablerules.reports import json_data
from tablerules.reports.audit_report import audit_report
from tablerules.reports.csv_rows import GameRows
from tablerules.reports.model import Report
from tablerules.reports.player_counts import at_each_count
from tablerules.reports.study_report import study_answer, study_report
from tablerules.reports.terminal_text import terminal_text
from tablerules.reports.words import command_to_save
from tablerules.source.saving import replacing


class Inquiry(ABC):
    study: Study  # The games that --csv, --expect and --only are about.
    comparing = False  # Whether limits are on a variant against its base.
    has_sides = False  # Whether the CSV tells sides apart.
    setting = ""  # What a sweep varies.

    @abstractmethod
    def play(self, venue: Venue, readers: Sequence[Reader]) -> None: ...

    @abstractmethod
    def data(self) -> dict[str, Any]: ...

    @abstractmethod
    def report(self, checked: Sequence[CheckedLimit], command: Sequence[object]) -> Report: ...

    @property
    def is_partial(self) -> bool:
        return self.study.partial

    @property
    def met_faults(self) -> bool:
        return any(side.tally.errors for side in self.study.sides)


class SidesInquiry(Inquiry):
    """A simulation if it has one side, a sweep if it has a `knob`, and otherwise a comparison."""

    def __init__(self, sides: Sequence[Side], cohort: Cohort, options: Options, knob: Knob | None = None) -> None:
        self.has_sides = len(sides) > 1
        if options.only is not None:
            games = sides[0].plan.games * len(sides)
            if options.only > games and not options.sizes_run:
                raise click.BadParameter(f"a run of {games} games has no game {options.only}", param_hint="--only")
            sides, knob = [sides[(options.only - 1) % len(sides)].only(options.only)], None
        self.study, self._cohort, self._knob = Study(sides), cohort, knob
        self.comparing, self.setting = len(sides) > 1 and knob is None, knob.label if knob else ""

    def play(self, venue: Venue, readers: Sequence[Reader]) -> None:
        glance = self._show_quick_look if sys.stderr.isatty() else None
        self.study = play_study(self.study, venue, self._cohort, readers, glance)

    def _show_quick_look(self, look: Study) -> None:
        title = f"Quick look by {look.plan.bots[0]} bots, {counted(look.games, 'game')}"
        title += " a side" if len(look.sides) > 1 else ""
        closing = "The verdict comes from learners, who train and play next. Ctrl-C keeps what is done."
        note(terminal_text(Report(title, "not the verdict", study_answer(look, self.setting), [closing])) + "\n")

    def data(self) -> dict[str, Any]:
        if self._knob is not None:
            return json_data.sweep_data(self.study, self._knob)
        return json_data.comparison_data(self.study) if self.comparing else json_data.simulation_data(self.study)

    def report(self, checked: Sequence[CheckedLimit], command: Sequence[object]) -> Report:
        return study_report(self.study, self.setting, checked, command)


class AuditInquiry(Inquiry):
    def __init__(self, audit: Audit) -> None:
        self._audit, self.study = audit, audit.plain

    def play(self, venue: Venue, readers: Sequence[Reader]) -> None:
        self._audit.play(venue, readers)

    def data(self) -> dict[str, Any]:
        return json_data.audit_data(self._audit)

    def report(self, checked: Sequence[CheckedLimit], command: Sequence[object]) -> Report:
        return audit_report(self._audit, checked, command)

    @property
    def is_partial(self) -> bool:
        return self._audit.partial

    @property
    def met_faults(self) -> bool:
        return any(study.sides[0].tally.errors for study in (self.study, *self._audit.pushed))


def run_inquiries(inquiries: Sequence[Inquiry], options: Options, arguments: Sequence[str]) -> NoReturn:
    """Plays, reports and exits. `arguments` are the command line without `options`."""
    first = inquiries[0].study
    every = [side.rules for side in first.sides]
    studies.vet_outputs(options, first.sides)
    limits = _vetted_limits(options.limits, inquiries)
    if options.start is None and (options.form != "text" or first.seats_learners):
        note_warnings(*every)  # The report says it too, but that may be minutes away, or go to a program.

    kept: list[list[Batch]] = []
    with _csv_rows(options, inquiries) as rows, studies.playing(options, every, first.plan) as venue:
        for inquiry in inquiries:
            readers = [rows.reader(inquiry.study.sides)] if rows else []
            inquiry.play(venue, [*readers, kept.append] if options.record else readers)
    checked = [_checked(own, inquiry, len(inquiries) > 1) for own, inquiry in zip(limits, inquiries, strict=True)]
    commands = [_command_again(arguments, options, inquiry.study) for inquiry in inquiries]

    report = None
    if options.form != "json" or options.report is not None:
        parts = [(one.study, one.report(checked[n], commands[n])) for n, one in enumerate(inquiries)]
        report = at_each_count(parts, inquiries[0].setting)
    try:
        if report is not None and options.form != "json":
            reporting.print_report(report, options.form, options.details)
        else:
            data = json_data.at_each_count([inquiry.data() for inquiry in inquiries])
            studies.print_json(data, [one for own in checked for one in own])
    finally:  # The files are written even if the output can't be.
        if options.record is not None and kept:
            _save_record(first, kept[0][0], options)
        if options.report is not None and report is not None:
            reporting.save_page(options.report, report)
    for inquiry, command in zip(inquiries, commands, strict=True):
        _note_faults(inquiry.study, command)
    failed = any(one.met_faults for one in inquiries) or not all(one.met for own in checked for one in own)
    studies.end(venue, any(inquiry.is_partial for inquiry in inquiries), failed)


def _vetted_limits(texts: Sequence[str], inquiries: Sequence[Inquiry]) -> list[list[Limit]]:
    """The limits for each inquiry. One on seat 4 holds only where there are four players, but must hold somewhere."""
    limits: list[list[Limit]] = [[] for _ in inquiries]
    try:
        for limit in map(parse_limit, texts):
            refusals = []
            for own, inquiry in zip(limits, inquiries, strict=True):
                try:
                    vet(limit, inquiry.study, inquiry.comparing)
                    own.append(limit)
                except ValueError as refusal:
                    refusals.append(refusal)
            if len(refusals) == len(inquiries):
                raise refusals[-1]
    except ValueError as error:
        raise click.BadParameter(plain(str(error)), param_hint="--expect") from None
    return limits


def _checked(limits: Sequence[Limit], inquiry: Inquiry, names_count: bool) -> list[CheckedLimit]:
    found = list(check(limits, inquiry.study, inquiry.comparing))
    if not names_count:
        return found
    count = counted(inquiry.study.plan.players, "player")
    return [replace(one, side=f"{one.side} and {count}" if one.side else count) for one in found]


@contextlib.contextmanager
def _csv_rows(options: Options, inquiries: Sequence[Inquiry]) -> Iterator[GameRows | None]:
    if options.csv_path is None:
        yield None
        return
    with replacing(options.csv_path) as file:
        yield GameRows(file, [side for inquiry in inquiries for side in inquiry.study.sides], inquiries[0].has_sides)


def _command_again(arguments: Sequence[str], options: Options, study: Study) -> list[object]:
    """The command that plays the same games. How learners train depends on the size of the run."""
    bots = study.plan.bots[:1] if study.is_quick_look else options.bots
    again = [*arguments, "--players", study.plan.players, "--bots", ",".join(bots), "--seed", options.seed]
    if study.seats_learners:
        again += (
            ["--trained", options.trained]
            if options.trained
            else []
            if options.sizes_run
            else ["--games", options.games]
        )
    return again + (["--from", options.start] if options.start else [])


def _note_faults(study: Study, command: Sequence[object]) -> None:
    """Shows each fault at its rule's line, with the way to see a game that it stopped."""
    from tablerules.source.render import render

    for side in study.sides:
        for failure in side.tally.failures:
            game, number = failure.shortest, side.number_in_study(failure.shortest.number)
            where = f" with {side.name}" if len(study.sides) > 1 else ""
            note(
                f"\n{render(failure.diagnostic)}\n"
                f"It stopped {counted(failure.games, 'game')}{where}. The shortest is game {number}, after "
                f"{counted(game.decisions, 'decision')} with seed {game.seed}. To replay it:\n"
                f"  {command_to_save(command, number)}\n"
                f"  {command_line('replay', f'game-{number}.jsonl')}"
            )


def _save_record(study: Study, batch: Batch, options: Options) -> None:
    from tablerules.engine.records.files import RecordFile

    assert options.record is not None
    side = study.sides[0]
    record = Workers(side.rules, study.engine, 1).record(side.plan, batch.outcome(batch.first))
    RecordFile.create(options.record, record, overwrite=True)
    note(f"Saved. To see the game: {command_line('replay', options.record)}")
