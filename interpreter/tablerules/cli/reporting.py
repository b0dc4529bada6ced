"""What the commands that make a report share: the options that choose its form, and printing and saving it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import note, say
from tablerules.source.saving import save

if TYPE_CHECKING:
    from tablerules.reports.model import Report

format_option = click.option(
    "--format", "form", type=click.Choice(["text", "markdown", "json"]), default="text", show_default=True
)
details_option = click.option("--details", is_flag=True, help="Also print the lesser figures, and how they were had.")
report_option = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with charts to this file.",
)


def print_report(report: Report, form: str, details: bool, has_charts: bool = True) -> None:
    from tablerules.reports.markdown import markdown
    from tablerules.reports.model import BRIEF, DETAILS
    from tablerules.reports.terminal_text import terminal_text

    render = markdown if form == "markdown" else terminal_text
    say(render(report, DETAILS if details else BRIEF))
    if form == "text" and not details:
        more = ", and --report FILE.html adds charts" if has_charts else ""
        say(f"--details says more{more}.", dim=True)


def save_page(path: Path, report: Report) -> None:
    from tablerules.reports.html_page import html_page

    save(path, html_page(report).encode("utf-8", "xmlcharrefreplace"))
    note(f"Wrote {path}")
