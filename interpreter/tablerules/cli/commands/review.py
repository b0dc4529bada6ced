"""`tablerules review`: what people's recorded games show."""

from __future__ import annotations

from pathlib import Path

import click

from tablerules.cli.common import find_ruleset, say_json, show_diagnostics
from tablerules.cli.outputs import REPORT, Output, check_outputs, overwrite_option
from tablerules.cli.reporting import details_option, format_option, print_report, report_option, save_page


@click.command("review", short_help="Report on people's recorded games: measures, choices, turning points, notes.")
@click.argument(
    "targets", metavar="RECORD_OR_FOLDER...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--ruleset", metavar="RULESET", help="Use these rules in place of the records' own, if those have moved.")
@format_option
@details_option
@report_option
@overwrite_option
def review(
    targets: tuple[Path, ...],
    ruleset: str | None,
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

    paths = _record_files(targets)
    check_outputs([Output("--report", report, REPORT)], overwrite, paths)
    records = read_records(paths, None if ruleset is None else find_ruleset(ruleset))
    if not records.versions:
        show_diagnostics(records.unreadable)
        raise click.ClickException("there is no record here of a game that a person played")
    judged = [None] * len(records.versions)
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
