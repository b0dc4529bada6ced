"""The tables and charts of a study. Each table has a row for each measure, and columns that suit the kind of study."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from tablerules.compiler.program import ACTION
from tablerules.engine.rules import program_of
from tablerules.lab.studies.course import Standing
from tablerules.lab.studies.measures import Measure, subject_label
from tablerules.lab.studies.statistics import Difference, Estimate
from tablerules.lab.studies.study import Study
from tablerules.reports import words
from tablerules.reports.model import (
    BRIEF,
    DETAILS,
    PAGE,
    Block,
    Bullets,
    Cell,
    Chart,
    Column,
    Row,
    Section,
    Table,
    Text,
)
from tablerules.reports.words import amount, figure

_MOST_BARS = 20
_MOST_STANDINGS = 8  # Rows of the course of a game, in a terminal.
MARKS = {"higher": " \N{BLACK UP-POINTING TRIANGLE}", "lower": " \N{BLACK DOWN-POINTING TRIANGLE}", "withheld": " ?"}


def chart(words: str, kind: str, *arguments: object) -> Chart:
    """`kind` names a function of charts.py. Matplotlib is slow to import, so that waits until a page is drawn."""

    def draw() -> str:
        from tablerules.reports import charts

        return str(getattr(charts, kind)(*arguments))

    return Chart(words, draw)


class StudySections:
    """A measure goes by its place in the study's catalogue. `setting` names that of a sweep."""

    def __init__(self, study: Study, setting: str) -> None:
        self.study, self.setting = study, setting
        self.names = [side.name for side in study.sides]
        self.is_pair = len(study.sides) == 2 and not setting
        self._hides_changes = self.is_pair and study.withholding(1) in ("outplayed", "untested")
        self.measures = study.catalogue.measures
        self.against = [study.differences(index) for index in range(1, len(self.names))]
        # These two are by measure, and then by side.
        self.estimates: list[tuple[Estimate, ...]] = [*zip(*map(study.estimates, range(len(self.names))), strict=True)]
        self.differences: list[tuple[Difference, ...]] = [*zip(*self.against, strict=True)] or [()] * len(self.measures)

    @property
    def titles(self) -> list[str]:
        """Of the sides' columns."""
        if self.setting:
            return [name.rpartition("=")[2] for name in self.names]
        return ["Base", "Variant"] if self.is_pair else ["Mean"]

    def lesser_sections(self) -> Iterator[Section]:
        yield self._course()
        yield self._spreads()
        yield from self._groups()
        yield self._scores()

    def _places(self, wanted: Callable[[Measure], bool]) -> list[int]:
        """The measures that pass the test and say something."""
        return [
            place
            for place, measure in enumerate(self.measures)
            if wanted(measure)
            and any(one.seeds for one in self.estimates[place])
            and words.says_something(self.study, measure, *(one.value for one in self.estimates[place]))
        ]

    def _on(self, *topics: str) -> list[int]:
        return self._places(lambda measure: measure.topic in topics)

    def _is_clear(self, place: int) -> bool:
        return any(one.is_clear for one in self.differences[place])

    def headline_places(self) -> list[int]:
        """Where nobody has a rival, the score matters even in a lost game."""
        scores = () if words.has_rivals(self.study) else ("score",)
        return self._places(lambda measure: measure.tier == "headline" or measure.name in scores)

    def headlines(self, remarks: Sequence[str]) -> Section:
        places = self.headline_places()
        blocks: list[Block] = [self._table(places), Bullets(remarks)]
        if self.setting:
            marks = f"{MARKS['higher']} and{MARKS['lower']} mark what is clearly higher or lower"
            blocks += [Text(f"{marks} than with {self.names[0]}."), self.bars("Headline measures", places)]
        elif self.is_pair and not self.study.is_withheld(1):
            changes = [self.differences[place][0] for place in places]
            blocks.append(Text("Each line is a change's 95% range. A triangle is a clear change.", PAGE))
            blocks.append(chart("The change in each headline measure", "differences", changes))
        elif not self.is_pair:
            blocks.append(Text("Black lines are 95% ranges. The dashed line is an even share.", PAGE))
            blocks.append(self.bars("Wins by seat", self._on("seat"), self.study.even_share(0)))
            blocks.append(self.bars("Wins by team", self._on("team")))
        return Section("", blocks)

    def _course(self) -> Section:
        """The charts are for the first and the last side."""
        ends = self.study.sides[:: max(len(self.names) - 1, 1)]
        courses, unit = [side.course.standings() for side in ends], ends[0].course.unit
        has_rivals = words.has_rivals(self.study)
        blocks: list[Block] = [self._table(self._on("course"))]
        if any(courses):
            blocks.append(Text(f"How the games that went on stood after each {unit}.", PAGE))
            names = [side.name for side in ends]
            blocks.append(chart(f"Scores and the lead by {unit}", "course", courses, names, unit, has_rivals))
        if len(ends) == 1:
            blocks.append(_standings_table(courses[0], unit, has_rivals))
        return Section("How a game unfolds", blocks, DETAILS)

    def _spreads(self) -> Section:
        titles = {"rounds": "Rounds", "winning_score": "Winning score", "margin": "Winning margin"}
        ends = self.study.sides[:: max(len(self.names) - 1, 1)]  # Of a sweep, the first and the last value.
        spreads = {title: [side.spreads[name] for side in ends] for name, title in titles.items()}
        histograms = chart("Histograms", "spreads", spreads, [side.name for side in ends])
        return Section("From game to game", [Text("The share of finished games at each value."), histograms], PAGE)

    def _groups(self) -> Iterator[Section]:
        fair = self.study.even_share(0)
        for topic in dict.fromkeys(measure.topic for measure in self.measures if measure.topic.startswith("group ")):
            text = Text(f"How often a player with each one won. An even share is {fair:.0%}.")
            blocks: list[Block] = [text, self.bars("Share of games won", self._on(topic), fair)]
            blocks.append(self._table(self._on(topic), folded=True))
            yield Section(f"Wins by {topic.removeprefix('group ').replace('_', ' ')}", blocks, DETAILS)

    def _scores(self) -> Section:
        categories, places = self._on("category"), self._on("score", "category")
        if len(categories) < 2:
            return Section("Scores", [self._table(places)], DETAILS)
        blocks: list[Block] = [self.bars("Points a player", categories), self._table(places, folded=True)]
        if not self.against:
            tally = self.study.sides[0].tally
            columns = [Column("Points by seat", is_figure=False), *(Column(f"Seat {seat}") for seat in tally.seats)]
            means = tally.mean_categories.items()
            rows = [Row([name.replace("_", " "), *(f"{mean:,.2f}" for mean in by_seat)]) for name, by_seat in means]
            blocks.append(Table(columns, rows, folded="By seat"))
        return Section("Scores", blocks, DETAILS)

    def bars(self, title: str, places: Sequence[int], fair: float | None = None) -> Chart:
        rows = [(self.row_label(place), self.estimates[place]) for place in places[:_MOST_BARS]]
        if self.setting:
            return chart(title, "trends", self.titles, rows)
        return chart(title, "bars", title, rows, self.names, fair)

    def row_label(self, place: int) -> str:
        measure = self.measures[place]
        if measure.topic.startswith("group ") and not self.setting:
            return measure.label.removesuffix(" wins")
        if measure.subject is None:
            return measure.label
        if measure.subject.kind != ACTION:
            return measure.subject.name  # Its table is headed by the kind.
        return subject_label(program_of(self.study.sides[0].rules).ruleset, measure.subject)

    def figures(self, place: int) -> list[Cell]:
        """A cell for each side, marked if it clearly differs from the first."""
        verdicts = ["", *(one.verdict for one in self.differences[place])]
        return [
            Cell(figure(one.measure, one.value) + MARKS.get(verdict, ""), verdict, words.estimate_range(one))
            for one, verdict in zip(self.estimates[place], verdicts, strict=True)
        ]

    def _table(self, places: Sequence[int], folded: bool = False) -> Table:
        columns = [Column(self.setting, is_figure=False), *map(Column, self.titles)]
        if self.is_pair:
            columns += [Column("Change"), Column("95% range"), Column("Verdict", is_figure=False)]
            columns += [Column("Least change it could find", depth=PAGE), Column("Games to confirm", depth=DETAILS)]
        elif not self.setting:
            columns.append(Column("95% range"))
        rows = [Row([self.measures[place].label, *self._cells(place)], self.depth(place)) for place in places]
        return Table(columns, rows, folded=self.opener("The figures", places) if folded else "")

    def depth(self, place: int) -> int:
        """A brief table has who wins, the length, the score, the designer's own measures, and what clearly changed."""
        measure = self.measures[place]
        if measure.topic == "seat" or measure.name == "won" or self._is_clear(place):
            return BRIEF
        is_chief = measure.topic or measure.name in (words.length_name(self.study), "winning_score")
        return BRIEF if is_chief and any(one.value for one in self.estimates[place]) else DETAILS

    def _cells(self, place: int) -> Sequence[str | Cell]:
        if self.setting:
            return self.figures(place)
        figures = [figure(one.measure, one.value) for one in self.estimates[place]]
        if not self.is_pair:
            return [*figures, words.estimate_range(self.estimates[place][0])]
        (one,) = self.differences[place]
        if self._hides_changes:  # A narrow range would reassure.
            return [*figures, "", "", Cell("withheld", one.verdict), "", ""]
        if one.identical and one.verdict == "unclear":
            return [*figures, "none", "", Cell("no change", one.verdict), "", ""]
        change = "" if one.difference is None else amount(one.measure, one.difference)
        if change and one.measure.unit == "share":
            change += " pts"
        verdict = f"maybe {words.leaning(one)}" if words.leaning(one) else one.verdict
        judged: list[str | Cell] = [Cell(change, one.verdict), words.difference_range(one), Cell(verdict, one.verdict)]
        return [*figures, *judged, *words.reach_of(one)]

    def opener(self, text: str, places: Sequence[int]) -> str:
        clear = sum(map(self._is_clear, places))
        return f"{text} ({clear} clearly changed)" if clear else text


def _standings_table(standings: Sequence[Standing], unit: str, has_rivals: bool) -> Table:
    columns = [Column(f"After {unit}"), Column("Winners' score"), Column("Others' score")]
    if has_rivals:
        columns.append(Column("The leader goes on to win"))
    rows, every = [], -(-len(standings) // _MOST_STANDINGS)
    for number, one in enumerate(standings):
        scores = ["-" if score is None else f"{score:,.1f}" for score in (one.winners_score, one.others_score)]
        cells = [str(one.moment), *scores, "-" if one.leader_wins is None else f"{one.leader_wins:.0%}"]
        rows.append(Row(cells[: len(columns)], PAGE if number % every else DETAILS))
    return Table(columns, rows, folded="The figures")
