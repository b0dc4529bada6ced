"""`tablerules review`: what people's recorded games show."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli import running
from tablerules.cli.common import find_ruleset, note, say_json, show_diagnostics
from tablerules.cli.learning import given_learner, train_with_progress, trained_option
from tablerules.cli.outputs import REPORT, Output, check_outputs, overwrite_option
from tablerules.cli.reporting import details_option, format_option, print_report, report_option, save_page

if TYPE_CHECKING:
    from tablerules.engine.game import Game
    from tablerules.lab.review.choices import Choices
    from tablerules.lab.review.versions import Version


@click.command("review", short_help="Report on the recorded games that people have played.")
@click.argument(
    "targets", metavar="RECORD_OR_FOLDER...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--ruleset", metavar="RULESET", help="Use these rules in place of the records' own, if those have moved.")
@click.option("--learner/--no-learner", default=True, help="Whether to ask the learner, which may need training first.")
@trained_option
@format_option
@details_option
@report_option
@overwrite_option
def review(
    targets: tuple[Path, ...],
    ruleset: str | None,
    learner: bool,
    trained: Path | None,
    form: str,
    details: bool,
    report: Path | None,
    overwrite: bool,
) -> None:
    """Say what the games in these records show, for each version of the rules.

    A folder stands for all the .jsonl files in it, at any depth.
    """
    from tablerules.lab.review.versions import read_records
    from tablerules.reports.review_report import review_data, review_report

    if trained is not None and not learner:
        raise click.UsageError("--trained gives the learner's weights, so it can't go with --no-learner")
    paths = _record_files(targets)
    check_outputs([Output("--report", report, REPORT)], overwrite, [*paths, trained])
    records = read_records(paths, None if ruleset is None else find_ruleset(ruleset))
    if not records.versions:
        show_diagnostics(records.unreadable)
        raise click.ClickException("there is no record here of a game that a person played")
    judged = [_judged(version, trained) if learner else None for version in records.versions]
    if form == "json":
        say_json(review_data(records, judged))
    else:
        print_report(review_report(records, judged), form, details)
    if report is not None:
        save_page(report, review_report(records, judged))


def _record_files(targets: tuple[Path, ...]) -> list[Path]:
    found: dict[Path, Path] = {}
    for target in targets:
        for path in sorted(target.rglob("*.jsonl")) if target.is_dir() else [target]:
            if path.is_file():
                found.setdefault(path.resolve(), path)
    return list(found.values())


def _judged(version: Version, trained: Path | None) -> Choices | None:
    """A learner can judge only the rules that the games were played by."""
    from tablerules.engine.bot_names import LEARNED
    from tablerules.engine.rules import program_of
    from tablerules.lab.learning.advice import Adviser
    from tablerules.lab.review.choices import judge_choices

    rules, games = version.rules, [game for game in version.replayed if game.record.moves]
    if rules is None or not version.has_own_rules or not games:
        return None
    learner = given_learner(trained, [rules], [LEARNED] * version.players)
    if learner is None:
        with running.stop_on_interrupt() as stop:
            learner = train_with_progress(rules, version.players, stop).learner
        if stop.is_set():
            raise KeyboardInterrupt
    adviser, for_points = Adviser(learner, rules), program_of(rules).ruleset.plays_for_points

    def appraise(game: Game) -> list[float | None]:
        return [advice.points if for_points else advice.chance for advice in adviser.advise(game)]

    choices = judge_choices(rules, games, appraise)
    if choices is None and trained is not None:
        note(f"No choice could be judged. If {trained} is from an earlier release, train it again.")
    return choices
