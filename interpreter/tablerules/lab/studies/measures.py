"""The measures, and how to read them from the kernel's rows.

Every measure is a ratio of two sums of whole numbers: wins over finished games, options over decisions. So one kind of
statistics serves them all, and a game in which a measure has no meaning adds 0 to both sums.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.batch import Batch
from tablerules.engine.bulk.measuring import MeasureLayout, Subject, Use
from tablerules.kernel import measuring, memory
from tablerules.lab.runs.tally import SEATS_IN, WHOLE_WIN, Endings, rows_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.language.model import Ruleset
from tablerules.language.words import capital, in_words, team_words

Tier = Literal["headline", "detail", "usage"]
Matrix = NDArray[np.float64]
Terms = tuple[Matrix, Matrix]
"""What each game adds to the upper and lower sums: a row for each measure, though one lower row may serve them all."""
_Reading = tuple[int, Any, Any]  # A place in the catalogue; then for each game, what it adds to each sum.

_MOST_NUMBERED_GROUPS = 100  # For a grouping by a number. Later values are left out, so that memory stays small.
_ASPECTS = {"offered": "offered", "taken": "taken", "wins": "takers' wins"}
_SEATS_IN = SEATS_IN.astype(float)
_WHOLE_WINS = WHOLE_WIN * _SEATS_IN


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    tier: Tier
    unit: Literal["share", "number"] = "number"
    topic: str = ""  # What it is listed with: seat, team, bot, score, category, own, course, or "group NAME".
    step: int = 1  # What one win, point or use adds to the upper sum.
    subject: Subject | None = None
    aspect: str = ""  # Of a subject: offered, taken, wins or when.
    purpose: str = ""  # Of a component that has several uses: the one that is counted. If empty, they all are.


def slug(*parts: object) -> str:
    return re.sub(r"[\W_]+", "_", " ".join(map(str, parts)).lower()).strip("_")


def _signed(value: int, words: str) -> str:
    """A name has no room for a minus sign, and -1 must not get the name of 1."""
    return f"minus {words}" if value < 0 else words


def _wins(name: str, label: str, tier: Tier, topic: str) -> Measure:
    return Measure(slug(name, "wins"), f"{label} wins", tier, "share", topic, WHOLE_WIN)


class Catalogue:
    """The measures of all sides of a study, so that one place means one measure on each."""

    def __init__(self, layouts: Iterable[MeasureLayout] = ()) -> None:
        """With several sides, give all their `layouts` at once, so that each counts the same uses apart."""
        self.measures: list[Measure] = []
        self.uses: dict[str, dict[Use, int]] = {"taken": {}, "when": {}}  # The places of those of one use, by aspect.
        self._purposes: dict[str, set[str]] = {}  # By kind.
        self.general: dict[int, int] = {}  # The places of those that are of no subject, each with its row in Terms.
        self.subjects: dict[Subject, list[int]] = {}  # The places of the others, in the order of _ASPECTS.
        self._places: dict[Hashable, int] = {}
        self._names = {"capped", "errors"}  # Limits use these.
        for layout in layouts:
            self.note_uses(layout)

    def note_uses(self, layout: MeasureLayout) -> None:
        for use in layout.uses:
            self._purposes.setdefault(use.subject.kind, set()).add(use.purpose)

    def has_several_uses(self, kind: str) -> bool:
        return len(self._purposes.get(kind, ())) > 1

    def sums_uses(self, measure: Measure) -> bool:
        """Whether the measure adds up several uses of a component, each of which has a measure of its own."""
        return measure.subject is not None and not measure.purpose and self.has_several_uses(measure.subject.kind)

    def place(self, measure: Measure, use: Use | None = None) -> int:
        key = measure.name, measure.topic, use or measure.subject or measure.label
        if key not in self._places:
            name, number = measure.name, 1
            while name in self._names:
                number += 1
                name = f"{measure.name}_{number}"
            self._names.add(name)
            self._places[key] = len(self.measures)
            if use is not None:
                self.uses[measure.aspect][use] = len(self.measures)
            elif measure.subject is None:
                self.general[len(self.measures)] = len(self.general)
            else:
                self.subjects.setdefault(measure.subject, []).append(len(self.measures))
            self.measures.append(replace(measure, name=name))
        return self._places[key]


class Meter:
    """Reads the measures from the batches of one side."""

    def __init__(self, catalogue: Catalogue, ruleset: Ruleset, layout: MeasureLayout, plan: RunPlan) -> None:
        self._catalogue, self._ruleset, self._layout, self._plan = catalogue, ruleset, layout, plan
        self._group_places: dict[str, dict[int, int]] = {name: {} for name in ruleset.groups}
        self._teams_seen: set[int] = set()
        # Reading no games puts the measures in the catalogue, so that their names are known before play.
        nothing = Batch(layout.shape, 1, b"", {}, {}, {}, 0)
        self.read(nothing, Endings(layout.shape, rows_of(nothing).T))
        for subject in layout.subjects:
            for measure in _use_measures(ruleset, subject):
                catalogue.place(measure)
        catalogue.note_uses(layout)
        for use in layout.uses:
            for measure in _takings_measures(ruleset, use, catalogue.has_several_uses(use.subject.kind), layout):
                catalogue.place(measure, use)

    def read(self, batch: Batch, endings: Endings) -> list[_Reading]:
        """Reads the measures of games as a whole. A reading may add to the catalogue, such as a new value of a group.

        So call `terms` only once every side has read its batch.
        """
        columns = rows_of(batch).T
        return [
            *self._seats_and_bots(batch, endings),
            *self._teams(endings),
            *self._course(columns, endings),
            *self._scores(endings.columns, endings.finished),
            *self._own(columns, endings.finished),
            *self._decided(columns, endings),
            *self._groups(columns, endings.finished, endings.wins),
        ]

    def terms(self, batch: Batch, endings: Endings, readings: list[_Reading]) -> Iterator[tuple[list[int], Terms]]:
        """Each game's terms for the whole catalogue, in parts that have the same places on every side.

        A side that lacks a category, action or component has 0 of it.
        """
        rows, measures = self._catalogue.general, self._catalogue.measures
        upper, lower = np.zeros((2, len(rows), len(batch)))
        lower[[row for place, row in rows.items() if measures[place].topic == "category"]] = endings.finished
        for place, top, bottom in readings:
            upper[rows[place]], lower[rows[place]] = top, bottom
        yield list(rows), (upper, lower)
        if self._catalogue.subjects:
            yield from zip(
                map(list, zip(*self._catalogue.subjects.values(), strict=True)), self._uses(batch, endings), strict=True
            )
        if batch.shape == self._layout.shape:  # The later games of a long run have shorter rows, without the uses.
            for aspect, (places, columns) in self._takings.items():
                yield places, self._takings_terms(batch, endings, aspect, columns)

    @cached_property
    def _takings(self) -> dict[str, tuple[list[int], NDArray[np.intp]]]:
        """By aspect: the places of the uses' measures, and their columns on this side, or 0 for a use that it lacks."""
        return {
            aspect: (list(places.values()), np.array([self._layout.uses.get(use, 0) for use in places]))
            for aspect, places in self._catalogue.uses.items()
            if places
        }

    def _takings_terms(self, batch: Batch, endings: Endings, aspect: str, columns: NDArray[np.intp]) -> Terms:
        finished = endings.finished[:, None]

        def counts(word: int) -> Matrix:
            found = rows_of(batch).take(columns + word, axis=1).astype(float)
            if not (finished.all() and columns.all()):
                found *= finished & (columns > 0)
            return found.T

        if aspect == "taken":
            return counts(measuring.TAKINGS_COUNT), finished.astype(float).T
        return counts(measuring.TAKINGS_WHEN), counts(measuring.TAKINGS_COUNT)

    def _of(self, measure: Measure, values: Any, counted: Any, weight: Any = 1) -> _Reading:
        return self._catalogue.place(measure), values * counted, weight * counted

    def _seats_and_bots(self, batch: Batch, endings: Endings) -> Iterator[_Reading]:
        """In a team game several seats win whole, so a bot's share is of the seats that it took."""
        plan, wins, finished = self._plan, endings.wins, endings.finished
        for seat in range(1, plan.players + 1):
            measure = _wins(f"seat {seat}", f"Seat {seat}", "headline", "seat")
            yield self._of(measure, wins[seat - 1], finished, WHOLE_WIN)
        if len(set(plan.bots)) > 1:
            seatings = np.array([plan.bots_in(number) for number in range(1, plan.rotations + 1)])
            turns = (batch.first - 1 + np.arange(len(batch))) % plan.rotations
            for bot in dict.fromkeys(plan.bots):
                won = (wins * (seatings == bot)[turns].T).sum(axis=0)
                whole = WHOLE_WIN * (plan.bots.count(bot) if batch.shape.has_teams else 1)
                yield self._of(_wins(f"bot {bot}", f"Bot {bot}", "headline", "bot"), won, finished, whole)

    def _teams(self, endings: Endings) -> Iterator[_Reading]:
        """A team's share is of the games in which it had players, and someone to beat."""
        if self._ruleset.team is None:
            return
        yield self._of(Measure("won", "Games won together", "headline", "share"), endings.won[0], endings.cooperative)
        contested = endings.finished & ~endings.cooperative
        for value in np.unique(endings.teams.T[contested]).tolist():
            words = team_words(self._ruleset, value)
            if words and (value in self._teams_seen or len(self._teams_seen) < _MOST_NUMBERED_GROUPS):
                self._teams_seen.add(value)
                members = endings.teams == value
                measure = _wins(f"team {_signed(value, words)}", f"Team {words}", "headline", "team")
                won = (endings.wins * members).max(axis=0)
                yield self._of(measure, won, contested & members.any(axis=0), WHOLE_WIN)

    def _course(self, columns: Any, endings: Endings) -> Iterator[_Reading]:
        shape, finished, winners = self._layout.shape, endings.finished, endings.winners
        won = winners != 0
        fixed = columns[shape.past_scores :]
        halfway = fixed[measuring.COLUMN_HALFWAY_LEADER]
        asked = fixed[measuring.COLUMN_ASKED]

        def headline(name: str, label: str, unit: Literal["share", "number"] = "number") -> Measure:
            return Measure(name, label, "headline", unit)

        yield self._of(headline("rounds", "Rounds"), columns[memory.OUTCOME_ROUNDS], finished)
        yield self._of(headline("decisions", "Decisions"), asked, finished)
        yield self._of(headline("choices", "Choices per decision"), fixed[measuring.COLUMN_CHOICES], finished, asked)
        yield self._of(headline("winning_score", "Winning score"), endings.winning_score, won)
        if shape.players > 1:
            yield self._of(headline("margin", "Winning margin"), endings.margin, endings.has_margin)
            yield self._of(headline("lead_changes", "Lead changes"), fixed[measuring.COLUMN_LEAD_CHANGES], finished)
            came_back = (halfway != 0) & (winners >> halfway & 1 == 0)
            yield self._of(headline("comebacks", "Comebacks", "share"), came_back, won)
            yield self._of(headline("ties", "Shared wins", "share"), endings.tied, finished)
        yield self._of(headline("no_winner", "Games with no winner", "share"), ~won, finished)
        yield self._of(Measure("unfinished", "Unfinished games", "detail", "share"), ~finished, np.ones_like(finished))

    def _scores(self, columns: Any, finished: Any) -> Iterator[_Reading]:
        shape = self._layout.shape
        totals = columns[shape.totals].astype(np.int64)
        mean = Measure("score", "Mean score", "detail", topic="score")
        yield self._of(mean, totals.sum(axis=0), finished, shape.players)
        for seat in shape.seats:
            measure = Measure(f"seat_{seat}_score", f"Seat {seat} score", "detail", topic="score")
            yield self._of(measure, totals[seat - 1], finished)
        points: Any = np.sum([columns[shape.points(seat)] for seat in shape.seats], axis=0, dtype=np.int64)
        for name, earned in zip(shape.categories, points, strict=True):
            measure = Measure(
                f"score_{name}", f"Points for {self._ruleset.words_for(name)}", "detail", topic="category"
            )
            yield self._of(measure, earned, finished, shape.players)

    def _own(self, columns: Any, finished: Any) -> Iterator[_Reading]:
        for name, column in self._layout.measures.items():
            is_share = self._ruleset.measures[name].sort == "bool"
            label = capital(self._ruleset.words_for(name))
            measure = Measure(name, label, "headline", "share" if is_share else "number", "own")
            values, counted = columns[column], finished & (columns[column] != memory.NONE)
            if name in self._layout.divisors:
                divisors = columns[self._layout.divisors[name]].astype(np.int64)
                counted &= divisors != memory.NONE
                yield self._of(measure, np.where(divisors < 0, -values, values), counted, np.abs(divisors))
            else:
                yield self._of(measure, values, counted)

    def _decided(self, columns: Any, endings: Endings) -> Iterator[_Reading]:
        """How far through a game its winner took the lead for good, counted in rounds or turns."""
        if self._plan.players > 1:
            fixed = columns[self._layout.shape.past_scores :]
            decided, readings = fixed[measuring.COLUMN_DECIDED], fixed[measuring.COLUMN_READINGS]
            counted = endings.finished & ~endings.cooperative & (decided > 0) & (readings > 1)
            measure = Measure("decided_at", "Decided at, as a share of the game", "detail", "share", "course")
            yield self._of(measure, decided, counted, readings)

    def _groups(self, columns: Any, finished: Any, wins: Any) -> Iterator[_Reading]:
        """A group's share is of the seats that it took, so it is 1 / players for a fair one."""
        ruleset = self._ruleset
        for name, first in self._layout.groups.items():
            type, places = ruleset.groups[name], self._group_places[name]
            held = columns[first : first + self._plan.players]
            values, firsts = np.unique(held.T[finished], return_index=True)
            listed = ruleset.values(type) if type.sort in ("enum", "component") and not places else ()
            for value in [*listed, *values[np.argsort(firsts)].tolist()]:
                has_room = type.sort != "int" or len(places) < _MOST_NUMBERED_GROUPS
                if value not in places and value != memory.NONE and has_room:
                    words = group_words(ruleset, name, value)
                    label = f"{capital(ruleset.words_for(name))} {words}"
                    measure = _wins(f"{name} {_signed(value, words)}", label, "detail", f"group {name}")
                    places[value] = self._catalogue.place(measure)
            seated: dict[int, Any] = {}  # Copies of a component share a place.
            for value in places.keys() & set(values.tolist()):
                seated[places[value]] = seated.get(places[value], False) | ((held == value) & finished)
            for place, seats in seated.items():
                yield place, (wins * seats).sum(axis=0), WHOLE_WIN * seats.sum(axis=0)

    def _uses(self, batch: Batch, endings: Endings) -> Iterator[Terms]:
        """The terms of every subject, for each of _ASPECTS.

        A game's figures are left side by side in memory, since transposing them would take longer than all the rest.
        """
        finished, own, listed = endings.finished[:, None], self._layout.subjects, list(self._catalogue.subjects)

        def counts(word: int) -> NDArray[np.int32]:
            if listed == list(own):
                found = rows_of(batch)[:, own[listed[0]] + word : own[listed[-1]] + word + 1 : measuring.USE_WORDS]
            else:
                found = rows_of(batch)[:, [own.get(each, 0) + word for each in listed]] * [
                    each in own for each in listed
                ]
            return found if finished.all() else found * finished

        for word in (measuring.USE_OFFERED, measuring.USE_TAKEN):
            yield counts(word).astype(float).T, finished.astype(float).T
        takers = counts(measuring.USE_TAKERS).astype(np.intp)
        lower = _WHOLE_WINS.take(takers)
        takers &= endings.winners[:, None]
        upper = _SEATS_IN.take(takers)
        upper *= endings.worth[:, None]
        yield upper.T, lower.T


def subject_label(ruleset: Ruleset, subject: Subject) -> str:
    if subject.kind == ACTION:
        return capital(ruleset.words_for(subject.name))
    kind = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", subject.kind).capitalize()
    return subject.name if kind.split()[-1].lower() in subject.name.lower() else f"{kind} {subject.name}"


def group_words(ruleset: Ruleset, group: str, value: int) -> str:
    """A component goes by its name, since a variant that changes its figures may change its label."""
    type = ruleset.groups[group]
    return ruleset.item(value).name if type.sort == "component" else in_words(ruleset, type, value)


def _use_measures(ruleset: Ruleset, subject: Subject) -> Iterator[Measure]:
    label = subject_label(ruleset, subject)
    for aspect, words in _ASPECTS.items():
        measure = Measure(slug(*subject, aspect), f"{label}: {words}", "usage", subject=subject, aspect=aspect)
        yield replace(measure, unit="share", step=WHOLE_WIN) if aspect == "wins" else measure


def purpose_words(ruleset: Ruleset, purpose: str) -> str:
    """What a component is picked for: an action, or a question in quotes."""
    return ruleset.words_for(purpose) if purpose.isidentifier() else f'"{purpose}"'


def _takings_measures(ruleset: Ruleset, use: Use, is_one_of_several: bool, layout: MeasureLayout) -> Iterator[Measure]:
    """The subject's own measure already counts the takings of its only use."""
    subject, purpose, label = use.subject, "", subject_label(ruleset, use.subject)
    if is_one_of_several:
        purpose, label = use.purpose, f"{label} ({purpose_words(ruleset, use.purpose)})"
    when = "mean round" if layout.by_round else "mean decision"
    for aspect, words in (("taken", "taken"), ("when", when)):
        if is_one_of_several or aspect == "when":
            name = slug(*subject, purpose, aspect)
            yield Measure(name, f"{label}: {words}", "usage", subject=subject, aspect=aspect, purpose=purpose)
