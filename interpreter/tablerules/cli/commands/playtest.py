"""`tablerules playtest`: lets bots look for faults that no scenario thought of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from tablerules.cli import running
from tablerules.cli.common import (
    find_rulesets,
    find_variants,
    inert,
    note,
    outlive_the_reader,
    refuse_bad_settings,
    say,
    say_json,
    set_option,
    variant_option,
)
from tablerules.cli.games import command_line, stand_in_lines, vet_bots
from tablerules.cli.learning import value_for
from tablerules.engine.rules import Rules
from tablerules.lab.runs.playtest import Finding, IdleRules, NotLoaded, PassedOver, Playtest, Trial, name_of
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.coverage import Point
from tablerules.language.limits import MAX_PLAYERS
from tablerules.language.words import counted, one_line
from tablerules.reports.annotations import as_json, github_annotations, portable_path
from tablerules.reports.rule_warnings import warnings_in_brief, warnings_of
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.render import render


@click.command("playtest", short_help="Let bots look for crashes, dead ends and rules that never fire.")
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True)
@variant_option
@set_option
@click.option(
    "--players", type=click.IntRange(1, MAX_PLAYERS), metavar="N", help="Only this player count.  [default: each]"
)
@click.option(
    "--games",
    type=click.IntRange(1, running.MOST_GAMES),
    default=100,
    metavar="N",
    help="Games for each player count and variant.  [default: 100]",
)
@running.random_bots_option
@running.seed_option
@running.jobs_option
@running.engine_option
@click.option(
    "--records",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="playtest-failures",
    show_default=True,
    help="Where to save failing games.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="github: the text, with workflow annotations.",
)
def playtest(
    rulesets: tuple[str, ...],
    variants: tuple[str, ...],
    settings: dict[str, str],
    folder: Path,
    form: str,
    **options: Any,
) -> None:
    """Play bot games at every player count, with the invariants on.

    Reports crashes, dead ends, broken invariants, capped games and rules that never fired. The shortest game that
    shows each fault is saved for `tablerules replay`. The exit code is 1 if there was a fault; the rest are warnings.

    A RULESET may be a folder of rulesets. Each variant is played too; with --variant, only that stack of variants.
    """
    bases = [RulesChoice(game).plus(find_variants(game, variants), settings) for game in find_rulesets(rulesets)]
    outlive_the_reader()  # The failing games are saved as they are found.
    with running.stop_on_interrupt() as stop:
        printer = _Printer(Playtest(stop=stop, value_for=_vetted_value, **options), folder, form)
        reports = [printer.ruleset(base) for base in bases if not stop.is_set()]
    if not any(report["runs"] for report in reports) and not printer.failed and not stop.is_set():
        raise click.BadParameter(f"no ruleset here takes {printer.players}", param_hint="--players")
    if form == "github":
        for command in github_annotations(printer.annotations):
            say(command)
    elif form == "json":
        say_json({"partial": stop.is_set(), "failed": printer.failed, "rulesets": reports})
    if stop.is_set():
        note("Interrupted: this report is partial.")
    raise SystemExit(running.INTERRUPTED if stop.is_set() else int(printer.failed))


def _vetted_value(rules: Rules, bots: Sequence[str]) -> bytes:
    """A strategy's name can be checked only once its rules are loaded."""
    vet_bots(bots, rules)
    return value_for(rules, bots)


def _watch(trial: Trial, games: int) -> AbstractContextManager[Callable[[int], None]]:
    running.note_fallback(trial.workers)
    return running.progress_bar(name_of(trial.setup), games)


@dataclass
class _Printer:
    playtest: Playtest
    folder: Path
    form: str
    failed: bool = False
    annotations: list[tuple[Diagnostic, Sequence[str]]] = field(default_factory=list)
    _shown: set[object] = field(default_factory=set)

    @property
    def players(self) -> str:
        return counted(self.playtest.players or 0, "player")

    def ruleset(self, base: RulesChoice) -> dict[str, Any]:
        """Prints as it goes, and returns the same as JSON data."""
        report: dict[str, Any] = {"ruleset": portable_path(str(base.game)), "stand_in": [], "runs": [], "findings": []}
        report["warnings"] = []
        idle, stop = IdleRules(), self.playtest.stop
        self._shown.clear()
        for result in self.playtest.trials(base, _watch):
            if isinstance(result, NotLoaded):
                self._refused(result.setup, result.error, report)
            elif isinstance(result, PassedOver):
                self._say(f"{name_of(result.setup)}: passed over; it is not for {self.players}")
            else:
                self._report(result, report)
                if not stop.is_set():
                    idle.add(result)
        return report | self._idle(IdleRules() if stop.is_set() else idle)

    def _idle(self, idle: IdleRules) -> dict[str, Any]:
        missed, off = idle.never_fired, idle.switched_off
        if missed:
            self._say(f"  {len(missed)} of {counted(idle.total, 'rule')} never fired:")
            for (file, line), points in groupby(missed, lambda point: (point.position.file, point.position.line)):
                point = next(points)
                self._say(f"    {portable_path(file)}:{line}: {point.kind}: {one_line(point.text)}".rstrip(": "))
        elif idle.total:
            self._say("  Every rule fired.")
        if off:
            self._say(f"  Not counted: {counted(len(off), 'rule')} that the settings switch off. --set changes them.")
        return {"never_fired": [*map(_point, missed)], "switched_off": [*map(_point, off)]}

    def _refused(self, setup: RulesChoice, error: RulesetError, report: dict[str, Any]) -> None:
        if not report["runs"]:
            refuse_bad_settings(error.diagnostics)
        self.failed = True
        kind = "can't be set up" if error.diagnostics[0].code == "short-start" else "does not load"
        self._say(f"{name_of(setup)}: {kind}")
        for found in error.diagnostics:
            if found.severity == "error":
                report["findings"].append(_variants(setup) | as_json(found) | {"kind": kind})
                self._show(found)

    def _report(self, trial: Trial, report: dict[str, Any]) -> None:
        for players, tally in trial.tallies.items():
            counts = {name: getattr(tally, name) for name in ("games", "finished", "capped", "errors")}
            report["runs"].append(_variants(trial.setup) | {"players": players} | counts)
            ends = [f"{tally.finished:,} finished"]
            if tally.capped:
                ends.append(f"{tally.capped:,} capped")
            if tally.errors:
                ends.append(f"{tally.errors:,} FAILED")
            self._say(f"{name_of(trial.setup)}, {counted(players, 'player')}: {', '.join(ends)}")
        notes = [text for text in trial.rules.stand_in if text not in report["stand_in"]]
        report["stand_in"] += notes
        for line in stand_in_lines(notes):
            self._say(f"  {line}")
        warned = [found for found in warnings_of([trial.rules]) if as_json(found) not in report["warnings"]]
        report["warnings"] += map(as_json, warned)
        for line in warnings_in_brief(warned):
            self._say(f"  {line}")
        for finding in trial.findings:
            self.failed = True
            report["findings"].append(_variants(trial.setup) | self._fault(trial, finding))
        capped = trial.cap_warning()
        kinds = {"imagined": trial.bot_warnings(), "negative amount": trial.negative_amounts()}
        kinds["capped"] = [capped] if capped else []
        for kind, warning in [(kind, warning) for kind, warnings in kinds.items() for warning in warnings]:
            report["findings"].append(_variants(trial.setup) | as_json(warning) | {"kind": kind})
            if (warning.position, warning.code) not in self._shown:
                self._show(warning)

    def _fault(self, trial: Trial, finding: Finding) -> dict[str, Any]:
        found, game = finding.diagnostic, finding.shortest
        data = as_json(found) | {"kind": finding.kind, "games": finding.games, "seed": game.seed}
        if (found.position, found.code) in self._shown:
            self._say(f"  The same {finding.kind} at {found.position} stopped {counted(finding.games, 'game')}.")
            return data | {"record": None}
        shortest = f"{counted(finding.plan.players, 'player')} and {counted(game.decisions, 'decision')}"
        lines = [f"This {finding.kind} stopped {counted(finding.games, 'game')}. The shortest had {shortest}."]
        path = None
        try:
            path = portable_path(str(trial.save(finding, self.folder)))
            lines.append(f"To see it: {command_line('replay', path)}")
        except OSError as error:
            lines.append(f"It could not be saved in {self.folder}: {error.strerror}. Name another with --records.")
        self._show(found, *lines)
        return data | {"record": path}

    def _show(self, found: Diagnostic, *more: str) -> None:
        self._shown.add((found.position, found.code))
        if self.form == "github":
            self.annotations.append((found, more))
        elif self.form == "text":
            say("\n".join(["", render(found), *more, ""]))

    def _say(self, line: str) -> None:
        if self.form != "json":
            line = line.replace("\n", " ")
            say(inert(line) if self.form == "github" else line)


def _point(point: Point) -> dict[str, Any]:
    at = point.position
    return {"file": portable_path(at.file), "line": at.line, "kind": point.kind, "text": point.text}


def _variants(setup: RulesChoice) -> dict[str, Any]:
    return {"variants": [variant.stem for variant in setup.variants]}
