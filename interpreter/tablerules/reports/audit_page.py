"""An audit as one HTML page: its own sections, and then those of its plain games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablerules.compiler.program import ACTION
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.effects import Worth
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.reports import audit_words
from tablerules.reports.audit_words import points
from tablerules.reports.html_page import Cell, Foreword, Grid, PageSection, place_words, study_page

_MOST_CHARTED = 24  # Of one kind and use: those at both ends.


def audit_page(audit: Audit, checked: Sequence[CheckedLimit] = ()) -> str:
    summary = [
        f"{heading}: " * heading.startswith("Too") + words + (f" ({place_words(position)})" if position else "")
        for heading, remarks in audit_words.findings(audit).items()
        for words, position in remarks[: audit_words.MOST_SHOWN]
    ]
    foreword = Foreword("audit", summary, list(audit_words.cautions(audit)), _sections(audit))
    return study_page(audit.plain, checked=checked, foreword=foreword)


def _sections(audit: Audit) -> Iterator[PageSection]:
    from tablerules.reports import charts

    families: dict[tuple[str, str], list[Worth]] = {}
    for one in audit.worths:
        if one.is_tested:
            families.setdefault((one.target.kind, one.target.use), []).append(one)
    heading = [Cell("Choice", ""), *map(Cell, ("Points", "95% range")), Cell("Verdict", "")]
    heading += [Cell("Offered to", under="of players"), Cell("Taken by", under="of those")]
    for peers in sorted(families.values(), key=lambda peers: -sum(one.verdict != "unclear" for one in peers)):
        kind = peers[0].target.kind
        title = f"Actions beside {peers[0].target.name}" if kind == ACTION else f"{kind}: "
        title += "" if kind == ACTION else audit_words.use_words(audit, peers[0])
        ends = peers if len(peers) <= _MOST_CHARTED else [*peers[: _MOST_CHARTED // 2], *peers[-_MOST_CHARTED // 2 :]]
        stands_out = any(one.verdict != "unclear" for one in peers) or len(families) <= 3
        chart = [(title, charts.worths(ends))] if stands_out else []
        grid = Grid(heading, [_row(one) for one in peers], f"All {len(peers)}")
        yield PageSection(title, audit_words.LEGEND if chart else "None clearly stands out.", chart, [grid])
    if rungs := [charts.Bar(audit_words.rung_label(rung), [rung.wins]) for rung in audit.ladder]:
        even = audit.plain.even_share(0) if audit.ladder[0].against else None
        yield PageSection(
            "Skill", charts=[("The ladder of bots", charts.bars("Share of games won", rungs, [""], even))]
        )


def _row(one: Worth) -> list[Cell]:
    style = {"strong": "higher", "weak": "lower"}.get(one.verdict, one.verdict)
    return [
        Cell(one.target.name, "", place_words(one.target.position)),
        Cell(points(one.effect), f"figure {style}"),
        Cell(f"{points(one.low)} to {points(one.high)}"),
        Cell(one.verdict, style),
        Cell(f"{one.offered:.0%}"),
        Cell(f"{one.taken:.0%}"),
    ]
