"""Renders a report as one HTML page that fetches nothing and runs no script. html_page.html is its template."""

from __future__ import annotations

from importlib import resources
from pathlib import Path

from tablerules.reports.model import PAGE, Report, as_remarks
from tablerules.source.tree import Position


def html_page(report: Report) -> str:
    import jinja2

    from tablerules.reports import charts

    template = resources.files(__package__).joinpath("html_page.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    environment.filters |= {"remarks": as_remarks, "place": place_words, "kind": lambda block: type(block).__name__}
    with charts.drawing():
        return environment.from_string(template).render(report=report.down_to(PAGE))


def place_words(place: Position | str) -> str:
    """A position goes without its folder, since a page is made to be passed on."""
    return place if isinstance(place, str) else f"{Path(place.file).name}:{place.line}"
