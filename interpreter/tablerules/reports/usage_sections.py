"""The sections of a study on its actions and components: how often each is offered and taken, what for, and when."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tablerules.compiler.program import ACTION
from tablerules.engine.rules import program_of
from tablerules.lab.studies.measures import purpose_words
from tablerules.reports import words
from tablerules.reports.model import DETAILS, PAGE, Block, Cell, Column, Row, Section, Table, Text
from tablerules.reports.study_sections import StudySections

_MOST_IN_DETAILS = 10  # Rows of one kind. The page has them all.
_FEWEST_TO_CALL_UNUSED = 100  # Games.

_Places = Mapping[str, int]
"""The places of the measures of one action or one use of a component, by aspect."""


def usage_sections(layout: StudySections) -> Iterator[Section]:
    kinds: dict[str, dict[tuple[str, str], dict[str, int]]] = {}
    for place, measure in enumerate(layout.measures):
        if measure.subject is not None:
            uses = kinds.setdefault(measure.subject.kind, {})
            uses.setdefault((measure.subject.name, measure.purpose), {})[measure.aspect] = place
    for kind, uses in kinds.items():
        listed = sorted(uses.values(), key=lambda places: -_most_taken(layout, places))
        yield Section("Actions" if kind == ACTION else kind, list(_blocks(layout, kind, listed)), DETAILS)


def _most_taken(layout: StudySections, places: _Places) -> float:
    return max(one.value or 0 for one in layout.estimates[places["taken"]])


def _blocks(layout: StudySections, kind: str, listed: Sequence[_Places]) -> Iterator[Block]:
    when = "Mean round" if layout.study.sides[-1].layout.by_round else "Mean decision"
    wholes = [places for places in listed if "offered" in places]
    if kind == ACTION and not layout.setting:
        yield layout.bars("Times taken a game", [places["taken"] for places in wholes])
    if layout.study.catalogue.has_several_uses(kind):
        apart = [places for places in listed if "offered" not in places and _most_taken(layout, places)]
        yield _table(layout, apart, {"taken": "Times a game", "when": when}, "Each use apart")
        titles = {"offered": "Offers a game", "wins": "Takers who win"}
        yield _table(layout, wholes, titles, "All uses together", PAGE)
    else:
        titles = {"offered": "Offers a game", "taken": "Times a game", "when": when, "wins": "Takers who win"}
        yield _table(layout, wholes, titles, f"All {len(wholes)}")
    unused = [layout.row_label(places["taken"]) for places in wholes if not _most_taken(layout, places)]
    if unused and layout.study.games >= _FEWEST_TO_CALL_UNUSED:
        yield Text(f"Never chosen: {words.some(unused)}.")


def _table(
    layout: StudySections, listed: Sequence[_Places], titles: Mapping[str, str], name: str, depth: int = DETAILS
) -> Table:
    """With several sides, a terminal has room only for how often each was taken."""
    ruleset = program_of(layout.study.sides[-1].rules).ruleset
    aspects = [aspect for aspect in titles if all(aspect in places for places in listed)]
    columns = [Column("", is_figure=False)]
    for aspect in aspects:
        if layout.against:
            shown = DETAILS if aspect == "taken" else PAGE
            columns += [Column(f"{titles[aspect]}: {side}", depth=shown) for side in layout.titles]
        else:
            columns.append(Column(titles[aspect]))
    rows = []
    for number, places in enumerate(listed):
        label = layout.row_label(places["taken"])
        if purpose := layout.measures[places["taken"]].purpose:
            label += f" ({purpose_words(ruleset, purpose)})"
        cells = [Cell(cell.text, cell.tone) for aspect in aspects for cell in layout.figures(places[aspect])]
        rows.append(Row([label, *cells], DETAILS if number < _MOST_IN_DETAILS else PAGE))
    every = [places[aspect] for places in listed for aspect in aspects]
    return Table(columns, rows, depth, layout.opener(name, every))
