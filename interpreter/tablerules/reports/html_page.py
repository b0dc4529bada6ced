"""A study as one HTML page that fetches nothing and runs no script. html_page.html is its template."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.rules import program_of
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.lab.studies.measures import Measure, subject_label
from tablerules.lab.studies.statistics import Difference, Estimate
from tablerules.lab.studies.study import Study
from tablerules.lab.studies.tune import Tuning
from tablerules.reports import tune_words, words
from tablerules.reports.trust import trust_words
from tablerules.reports.words import amount, figure
from tablerules.source.tree import Position

_MOST_BARS = 20
_ASPECTS = {"offered": "Offered", "taken": "Taken", "wins": "Takers who win"}
_MARKS = {"higher": " \N{BLACK UP-POINTING TRIANGLE}", "lower": " \N{BLACK DOWN-POINTING TRIANGLE}"}


@dataclass
class Cell:
    text: str
    style: str = "figure"  # Its CSS classes.
    under: str = ""  # A line of small print.


@dataclass
class Grid:
    heading: list[Cell]
    rows: list[list[Cell]]
    folded: str = ""  # If it starts folded away, the words that open it.
    legend: str = ""


@dataclass
class PageSection:
    title: str
    text: str = ""
    charts: list[tuple[str, str]] = field(default_factory=list)  # What each shows, and its SVG.
    grids: list[Grid] = field(default_factory=list)


@dataclass(frozen=True)
class Foreword:
    """What a larger piece of work puts before a study's own summary, cautions and sections."""

    subject: str = ""
    summary: Sequence[str] = ()
    cautions: Sequence[str] = ()
    sections: Iterable[PageSection] = ()  # They are drawn as the page is.


def study_page(
    study: Study, setting: str = "", checked: Sequence[CheckedLimit] = (), foreword: Foreword | None = None
) -> str:
    """`setting` names that of a sweep."""
    import jinja2

    from tablerules.reports import charts

    page, foreword = _Page(study, setting), foreword or Foreword()
    with charts.drawing():
        sections = [
            section
            for section in (*foreword.sections, *page.sections())
            if any(grid.rows for grid in section.grids) or section.charts
        ]
    template = resources.files(__package__).joinpath("html_page.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(template).render(
        game=study.sides[0].rules.name,
        subject=f"{foreword.subject}, {page.subject}".removeprefix(", "),
        trust=trust_words(study),
        run=words.run_words(study),
        summary=list(dict.fromkeys([*foreword.summary, *page.summary()])),
        cautions=[*foreword.cautions, *words.cautions(study), *page.faults(), *words.warnings(study)],
        stand_in=study.stand_in,
        limits=checked,
        sections=sections,
        has_verdicts=len(study.sides) > 1,
        digest=study.digest,
    )


def tuning_page(tuning: Tuning, confirmation: Study) -> str:
    return study_page(confirmation, foreword=Foreword("tuned", list(tune_words.summary(tuning))))


def _is_grouping(measure: Measure) -> bool:
    return measure.topic.startswith("group ")


def place_words(position: Position) -> str:
    """Without the folder, since a report is made to be passed on."""
    return f"{Path(position.file).name}:{position.line}"


def _text(text: str) -> Cell:
    return Cell(text, "")


class _Page:
    def __init__(self, study: Study, setting: str) -> None:
        self.study, self.setting = study, setting
        self.names = [side.name for side in study.sides]
        self.is_pair = len(study.sides) == 2 and not setting
        self.measures = study.catalogue.measures
        # Both by measure, then by side.
        self.estimates: list[tuple[Estimate, ...]] = [*zip(*map(study.estimates, range(len(self.names))), strict=True)]
        self.against = [study.differences(index) for index in range(1, len(self.names))]
        self.differences: list[tuple[Difference, ...]] = [*zip(*self.against, strict=True)] or [()] * len(self.measures)

    @property
    def subject(self) -> str:
        if self.setting:
            return f"{self.setting} at {', '.join(self.columns)}"
        return " against ".join(reversed(self.names))

    @property
    def columns(self) -> list[str]:
        if self.setting:
            return [name.partition("=")[2] for name in self.names]
        return ["Base", "Variant"] if self.is_pair else ["Mean"]

    def summary(self) -> Iterator[str]:
        for index, found in enumerate(self.against, 1):
            yield from words.summary(self.study, index, found, brief=not self.is_pair)

    def faults(self) -> Iterator[str]:
        for side in self.study.sides:
            for failure in side.tally.failures:
                found, number = failure.diagnostic, side.number_in_study(failure.shortest.number)
                stopped = f"{words.games_words(failure.games)} with {side.name}, such as game {number}"
                yield f"A fault stopped {stopped}: {place_words(found.position)}: {found.message}"

    def _places(self, wanted: Callable[[Measure], bool]) -> list[int]:
        """The measures that pass the test and say something."""
        return [
            place
            for place, measure in enumerate(self.measures)
            if wanted(measure)
            and any(one.seeds for one in self.estimates[place])
            and words.says_something(self.study, measure, *(one.value for one in self.estimates[place]))
        ]

    def _bars(self, title: str, places: Sequence[int], fair: float | None = None) -> list[tuple[str, str]]:
        from tablerules.reports import charts

        rows = [charts.Bar(self._row_label(self.measures[n]), self.estimates[n]) for n in places[:_MOST_BARS]]
        svg = charts.trends(self.columns, rows) if self.setting else charts.bars(title, rows, self.names, fair)
        return [(title, svg)] if svg else []

    def _row_label(self, measure: Measure) -> str:
        if _is_grouping(measure) and not self.setting:
            return measure.label.removesuffix(" wins")
        if measure.subject is None:
            return measure.label
        if measure.subject.kind != ACTION:
            return measure.subject.name  # Its table is headed by the kind.
        return subject_label(program_of(self.study.sides[0].rules).ruleset, measure.subject)

    def sections(self) -> Iterator[PageSection]:
        from tablerules.reports import charts

        yield self._changes()
        headlines = self._places(lambda measure: measure.tier == "headline")
        fair = self.study.even_share(0)
        main = PageSection("Headline measures", grids=[self._grid(headlines)])
        if self.setting:
            main.text = f"Each chart runs across {self.setting}, with 95% ranges. Marks compare with {self.names[0]}."
            main.charts = self._bars("Headline measures", headlines)
        elif self.is_pair:
            main.text = "Each line is a change's 95% range. A coloured triangle is a clear change; grey is unclear."
            if svg := charts.differences([self.differences[place][0] for place in headlines]):
                main.charts = [("The change in each headline measure", svg)]
        else:
            main.text = "Black lines are 95% ranges. The dashed line is an even share."
            main.charts = self._bars("Wins by seat", self._places(lambda measure: measure.topic == "seat"), fair)
            main.charts += self._bars("Wins by team", self._places(lambda measure: measure.topic == "team"))
        yield main

        titles = {"rounds": "Rounds", "winning_score": "Winning score", "margin": "Winning margin"}
        ends = self.study.sides[:: max(len(self.names) - 1, 1)]  # Of a sweep, the first and the last value.
        spreads = {title: [side.spreads[name] for side in ends] for name, title in titles.items()}
        if svg := charts.spreads(spreads, [side.name for side in ends]):
            yield PageSection("From game to game", "The share of finished games at each value.", [("Histograms", svg)])

        for topic in dict.fromkeys(measure.topic for measure in self.measures if _is_grouping(measure)):
            places = [place for place in self._places(_is_grouping) if self.measures[place].topic == topic]
            title = f"Wins by {topic.partition(' ')[2].replace('_', ' ')}"
            text = f"How often a player with each one won. An even share is {fair:.0%}."
            yield PageSection(
                title, text, self._bars("Share of games won", places, fair), [self._grid(places, folded=True)]
            )

        scores = self._places(lambda measure: measure.topic in ("score", "category"))
        categories = [place for place in scores if self.measures[place].topic == "category"]
        shown = self._bars("Points for each player", categories) if len(categories) > 1 else []
        yield PageSection("Scores", "", shown, [self._grid(scores, folded=bool(shown))])
        yield from self._usage()
        yield self._ends()

    def _changes(self) -> PageSection:
        rows = [
            [
                Cell(change.what, "", place_words(change.position)),
                _text(words.change_words(self.study, side, change)),
            ]
            for side in self.study.sides[1:]
            for change in side.changes
        ]
        heading = [_text("Change"), _text("How often it came up")]
        grids = [Grid(heading, rows[:10]), Grid(heading, rows[10:], f"{len(rows) - 10} more")]
        return PageSection("What changed in the rules", grids=grids)

    def _figures(self, place: int, ranges: bool) -> list[Cell]:
        """A cell for each side."""
        cells = []
        for one, difference in zip(self.estimates[place], (None, *self.differences[place]), strict=True):
            verdict = difference.verdict if difference else ""
            text = figure(one.measure, one.value) + _MARKS.get(verdict, "")
            cells.append(Cell(text, f"figure {verdict}", words.estimate_range(one) if ranges else ""))
        return cells

    def _grid(self, places: Sequence[int], folded: bool = False) -> Grid:
        heading = [_text("Measure"), *map(Cell, self.columns)]
        rows = []
        for place in places:
            row = [_text(self.measures[place].label)]
            if self.is_pair:
                (one,) = self.differences[place]
                change = "" if one.difference is None else amount(one.measure, one.difference)
                verdict = f"unclear, leans {words.leaning(one)}" if words.leaning(one) else one.verdict
                row += [Cell(figure(one.measure, one.base)), Cell(figure(one.measure, one.variant))]
                row += [Cell(change, f"figure {one.verdict}"), Cell(words.difference_range(one))]
                row += [Cell(verdict, one.verdict), *map(Cell, words.reach_of(one))]
            elif self.setting:
                row += self._figures(place, ranges=True)
            else:
                row += [*self._figures(place, ranges=False), Cell(words.estimate_range(self.estimates[place][0]))]
            rows.append(row)
        if self.is_pair:
            heading += [Cell("Change"), Cell("95% range"), _text("Verdict"), Cell("Could see"), Cell("Needs")]
        elif not self.setting:
            heading.append(Cell("95% range"))
        clear = sum(any(one.is_clear for one in self.differences[place]) for place in places)
        return Grid(heading, rows, _opener("The figures", clear) if folded else "", words.LEGEND * self.is_pair)

    def _usage(self) -> Iterator[PageSection]:
        subjects: dict[Subject, dict[str, int]] = {}
        for place, measure in enumerate(self.measures):
            if measure.subject is not None:
                subjects.setdefault(measure.subject, {})[measure.aspect] = place

        def busiest(places: dict[str, int]) -> float:
            return -max(one.value or 0 for one in self.estimates[places["taken"]])

        actions = PageSection("Actions", "Times a game that each was offered and taken, and how often its takers won.")
        actions.text += " Triangles mark clear changes." * bool(self.against)
        components = PageSection(
            "Cards and other components", "The same, for any decision in which one could be picked."
        )
        for kind in dict.fromkeys(subject.kind for subject in subjects) if self.study.games else ():
            listed = sorted((places for subject, places in subjects.items() if subject.kind == kind), key=busiest)
            clear = sum(any(one.is_clear for n in places.values() for one in self.differences[n]) for places in listed)
            heading = [_text("Action" if kind == ACTION else kind)]
            for aspect in _ASPECTS.values():
                heading += [Cell(aspect, under=column if len(self.names) > 1 else "") for column in self.columns]
            rows = [
                [
                    _text(self._row_label(self.measures[places["taken"]])),
                    *(cell for aspect in _ASPECTS for cell in self._figures(places[aspect], ranges=False)),
                ]
                for places in listed
            ]
            name = f"All {len(listed)} actions" if kind == ACTION else f"{kind}: {len(listed)}"
            (actions if kind == ACTION else components).grids.append(Grid(heading, rows, _opener(name, clear)))
            if kind == ACTION and not self.setting:
                actions.charts = self._bars("Times taken a game", [places["taken"] for places in listed])
        yield from (actions, components)

    def _ends(self) -> PageSection:
        counts = ("games", "finished", "no_winner", "capped", "errors")
        heading = [_text("Rules"), *map(Cell, ("Games", "Finished", "Of those, no winner", "Capped", "Failed"))]
        rows = [[_text(s.name), *(Cell(f"{getattr(s.tally, count):,}") for count in counts)] for s in self.study.sides]
        return PageSection(
            "How the games ended", "All other figures are over finished games.", grids=[Grid(heading, rows)]
        )


def _opener(text: str, clear: int) -> str:
    return f"{text} ({clear} clearly changed)" if clear else text
