"""Plays the same seeds under one or more sets of rules, and keeps all that is measured.

Games arrive in chunks, with a batch of rows for each side. Each chunk is added to running sums and then dropped, so
memory does not grow with the number of games. Only the first games of a comparison are kept whole, to explain its
verdicts.
"""

from __future__ import annotations

import hashlib
import threading
import time
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, Protocol

import numpy as np

from tablerules.engine.bot_names import needs_training
from tablerules.engine.bulk.batch import Batch, Table
from tablerules.engine.bulk.measuring import MeasureLayout, Subject, counting_only
from tablerules.engine.bulk.pushes import Chances
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import measuring, memory
from tablerules.lab.runs.tally import Endings, Tally, rows_of
from tablerules.lab.runs.workers import CHUNK_SECONDS, Player, RunPlan, Workers, in_order, play_sides
from tablerules.lab.studies.course import Course
from tablerules.lab.studies.measures import Catalogue, Matrix, Meter
from tablerules.lab.studies.reach import reach_of_changes
from tablerules.lab.studies.statistics import Difference, Estimate, Spread, Sums, judge, set_beside

if TYPE_CHECKING:
    from tablerules.lab.learning.weights import Learner, Match
    from tablerules.lab.studies.effects import Worth
    from tablerules.lab.studies.rule_changes import Change

MOST_UNFINISHED = 0.05
RARE = 0.05  # A changed rule that comes up in a smaller share of games has hardly been tested.
_OF_THE_MENU = ("decisions", "choices")  # These change as soon as an option is offered, even if it is never taken.
_OFFERED_AND_TAKEN = measuring.USE_OFFERED, measuring.USE_TAKEN
_MOST_FOREMOST = 3  # Changed cards and actions whose use is judged with the headline measures.
_MOST_WATCHED = 500  # Changes that are counted, for each comparison.
DETAILED_GAMES = 5000  # After so many, a simulation stops noting uses and courses, which can halve its speed.
SAMPLE_GAMES, _SAMPLE_WORDS = 2000, 1 << 22  # How many of a comparison's first games are kept, for each side.

Reader = Callable[[list[Batch]], None]
"""Gets every chunk of games: a batch for each side."""


Withholding = Literal["", "unfinished", "outplayed", "untested"]
"""Why a side gets no verdicts: too many games did not end, its players were easily beaten, or no change came up."""

WITHHELD_SINCE = {
    "unfinished": f"over {MOST_UNFINISHED:.0%} of games did not finish",
    "outplayed": "the learners were easily beaten",
    "untested": "the changed rules hardly came into play",
}


@dataclass(frozen=True)
class Challenge:
    """How a challenger fared against a side's first learner, which had adapted to that side for so many games."""

    match: Match
    is_easy_win: bool
    adapted_games: int


class Crew(Protocol):
    """Whatever plays a study's games: this machine's threads, or a cluster."""

    engine: Engine
    jobs: int
    chunk_seconds: float

    def players(self, tables: Sequence[Table]) -> Sequence[Player]: ...


class Threads:
    """A crew on this machine."""

    def __init__(self, sides: Sequence[Side], engine: Engine = "wasm", jobs: int | None = None) -> None:
        # Each chunk costs a copy of the learners' weights and a pass over every measure, so theirs are longer.
        self.chunk_seconds = CHUNK_SECONDS * (8 if needs_training(sides[0].plan.bots, sides[0].rules) else 1)
        self._workers = [Workers(side.played, engine, jobs, side.plan.games, side.plan.bots) for side in sides]
        slowest = next((workers for workers in self._workers if workers.fallback), self._workers[0])
        self.engine, self.jobs, self.fallback = slowest.engine, slowest.jobs, slowest.fallback

    def players(self, tables: Sequence[Table]) -> Sequence[Player]:
        teams = zip(*(workers.runners for workers in self._workers), strict=False)
        return [partial(play_sides, team, tables) for team in teams]


class Side:
    """One set of rules, and what came of its games."""

    def __init__(self, name: str, rules: Rules, plan: RunPlan, index: int = 0, sides: int = 1) -> None:
        """The sides' games are numbered in turn, so that a game keeps its number however long the run is."""
        self.name, self.rules, self.plan = name, rules, plan
        self._index, self._sides = index, sides
        self.tally = Tally(plan.players, len(plan.origin.record.moves) if plan.origin else 0)
        self.spreads = {name: Spread() for name in ("rounds", "winning_score", "margin")}
        self.applied: set[int] = set()  # The preferences of strategies that were followed, by number.
        self.changes: list[Change] = []  # From the first side.
        self.watched: list[Change] = []  # Those that are counted here.
        self.chances: Sequence[Chances] = ()  # Of pushes, in an audit.
        self.challenge: Challenge | None = None
        self.steered: list[Worth] = []  # What came of making players take the changed options that they left alone.

    def number_in_study(self, number: int) -> int:
        return (number - 1) * self._sides + self._index + 1

    def only(self, number: int) -> Side:
        """The same side, cut down to the one game that has this number in the study."""
        plan = self.plan.only((number - 1) // self._sides + 1)
        return Side(self.name, self.rules, plan, self._index, self._sides)

    @cached_property
    def layout(self) -> MeasureLayout:
        return self.new_layout(detailed=True)

    def new_layout(self, detailed: bool) -> MeasureLayout:
        watches = [change.rule_lines for change in self.watched]
        return MeasureLayout(program_of(self.rules), self.plan.players, watches, self.chances, detailed)

    @cached_property
    def course(self) -> Course:
        return Course(self.layout)

    @cached_property
    def played(self) -> Rules:
        """The rules as they are run, which count only the uses of the watched changes."""
        return Rules(
            counting_only(
                program_of(self.rules), {rule_line for change in self.watched for rule_line in change.rule_lines}
            )
        )

    @cached_property
    def _uses(self) -> np.typing.NDArray[np.int64]:
        """For each column, its sum and the number of games in which it was not 0."""
        return np.zeros((2, self.layout.shape.words), np.int64)

    @property
    def unfinished(self) -> float:
        return 1 - self.tally.finished / self.tally.games if self.tally.games else 0.0

    @property
    def is_reliable(self) -> bool:
        return self.tally.games - self.tally.finished <= MOST_UNFINISHED * self.tally.games

    @property
    def is_outplayed(self) -> bool:
        return self.challenge is not None and self.challenge.is_easy_win

    @property
    def withholding(self) -> Withholding:
        """Why its own figures are not to be trusted, if they are not."""
        return "unfinished" if not self.is_reliable else "outplayed" if self.is_outplayed else ""

    def add(self, batch: Batch, endings: Endings) -> None:
        self.tally.add(batch, endings)
        self.course.add(batch, endings)
        self.applied |= batch.applied
        if self._sides > 1:
            rows = rows_of(batch)
            self._uses[0] += rows.sum(axis=0, dtype=np.int64)
            self._uses[1] += np.count_nonzero(rows, axis=0)
        self.spreads["rounds"].add(endings.columns[memory.OUTCOME_ROUNDS][endings.finished].astype(np.int64))
        self.spreads["winning_score"].add(endings.winning_score[endings.winners != 0])
        self.spreads["margin"].add(endings.margin[endings.has_margin])

    def choosing(self, subject: Subject) -> tuple[float, float]:
        """In a comparison: the shares of games in which this was offered, and in which it was taken."""
        first, games = self.layout.subjects.get(subject), max(self.tally.games - self.tally.errors, 1)
        offered, taken = (int(self._uses[1, first + n]) if first else 0 for n in _OFFERED_AND_TAKEN)
        return offered / games, taken / games

    def firings(self, change: Change) -> dict[str, tuple[float, float]]:
        """For each of `fired`, `offered` and `taken` that is counted: the times a game, and the share of games."""
        place = next((n for n, each in enumerate(self.watched) if each is change), None)
        games = self.tally.games - self.tally.errors
        if place is None or not games:
            return {}
        columns = {"fired": self.layout.watches[place]} if change.rule_lines else {}
        if change.card is not None and (first := self.layout.subjects.get(change.card)):
            columns |= {"offered": first + measuring.USE_OFFERED, "taken": first + measuring.USE_TAKEN}
        return {name: (int(self._uses[0, n]) / games, int(self._uses[1, n]) / games) for name, n in columns.items()}


class Study:
    """Every side is compared with the first. All have the same numbers of games, seats and rotations."""

    def __init__(self, sides: Sequence[Side], finds_changes: bool = True) -> None:
        self.sides = list(sides)
        self.plan = sides[0].plan
        self.engine: Engine = "wasm"
        self.jobs = 0
        self.seconds = 0.0
        self.learner: Learner | None = None  # Whom its `learned` bots are, or branched from.
        self.trainings = 0  # How many separate ones they come from.
        self.is_guided = False  # Whether they play for the ruleset's estimate too, so as to end their games.
        self.quick_look: Study | None = None  # The same by beginners.
        self.is_quick_look = False  # And is reported, since the learners never played.
        self.was_stopped = False  # After its own games, before theirs.
        self.gave_up = False  # Its learners stopped once no verdict could be had.
        if len(sides) > 1 and finds_changes:
            self._find_changes()
        self.catalogue = Catalogue(side.layout for side in sides)
        self._meters = [Meter(self.catalogue, program_of(s.rules).ruleset, s.layout, s.plan) for s in sides]
        self.playing = 0  # The number of the learner.
        self._sums = Sums(len(sides))
        self._sample = [bytearray() for _ in sides]  # The rows of the first games.
        self._together = 1 if self.plan.games % self.plan.rotations else self.plan.rotations

    def again(self, bots: tuple[str, ...], games: int) -> Study:
        """A new study of the same sides and seeds, with other bots that are all alike."""
        sides = [
            Side(side.name, side.rules, replace(side.plan, bots=bots, games=games, rotations=1), index, len(self.sides))
            for index, side in enumerate(self.sides)
        ]
        for new, old in zip(sides, self.sides, strict=True):
            new.changes, new.watched = old.changes, old.watched
        return Study(sides, finds_changes=False)

    def resize(self, games: int) -> None:
        """Before any is played."""
        for side in self.sides:
            side.plan = replace(side.plan, games=games)
        self.plan = self.sides[0].plan

    def _find_changes(self) -> None:
        from tablerules.lab.studies.rule_changes import Reading, rule_changes

        base, *others = self.sides
        others = [side for side in others if side.rules.digest != base.rules.digest]
        if others:
            first = Reading(program_of(base.rules))
            for side in others:
                side.changes = rule_changes(first, Reading(program_of(side.rules), like=first))
                for change in side.changes[:_MOST_WATCHED]:
                    (base if change.removed else side).watched.append(change)

    def play(
        self,
        crew: Crew,
        stop: threading.Event | None = None,
        progress: Callable[[int, int], None] | None = None,
        readers: Sequence[Reader] = (),
        numbers: range | None = None,
        learner: int = 0,
    ) -> None:
        """Plays the plan's games, or the next `numbers` of them. `progress` hears the games done and in all."""
        self.engine, self.jobs, self.playing = crew.engine, crew.jobs, learner
        numbers = numbers or range(self.plan.first, self.plan.first + self.plan.games)
        started = time.perf_counter() - self.seconds
        for part, layouts in self._parts(numbers):
            tables = [side.plan.table(side.rules, one) for side, one in zip(self.sides, layouts, strict=True)]
            players = crew.players(tables)
            with closing(in_order(players, part, stop, self._together, crew.chunk_seconds)) as chunks:
                for batches in chunks:
                    self._add(batches)
                    for read in readers:
                        read(batches)
                    self.seconds = time.perf_counter() - started
                    if progress is not None:
                        progress(self.games * len(self.sides), self.plan.games * len(self.sides))
            if stop is not None and stop.is_set():
                return

    def _parts(self, numbers: range) -> Iterator[tuple[range, list[MeasureLayout]]]:
        """The games that are measured in detail, and then any others. Verdicts need every game in detail."""
        detailed = len(numbers)
        if len(self.sides) == 1:
            detailed = max(DETAILED_GAMES - DETAILED_GAMES % self._together - self.games, 0)
        if numbers[:detailed]:
            yield numbers[:detailed], [side.layout for side in self.sides]
        if numbers[detailed:]:
            yield numbers[detailed:], [side.new_layout(detailed=False) for side in self.sides]

    def _add(self, batches: list[Batch]) -> None:
        if len(batches) == 2:
            self._keep_sample(batches)
        parts = []
        for side, meter, batch in zip(self.sides, self._meters, batches, strict=True):
            endings = Endings(batch.shape, rows_of(batch).T)
            side.add(batch, endings)
            parts.append(meter.terms(batch, endings, meter.read(batch, endings)))
        for sides in zip(*parts, strict=True):
            terms = [(self._by_seed(upper), self._by_seed(lower)) for _, (upper, lower) in sides]
            self._sums.add(terms, self.playing, sides[0][0])

    def _keep_sample(self, batches: list[Batch]) -> None:
        room = min(SAMPLE_GAMES, _SAMPLE_WORDS // max(batch.shape.words for batch in batches)) - self.games
        for rows, batch in zip(self._sample, batches, strict=True):
            rows += rows_of(batch)[: max(room, 0)].tobytes()

    def sampled_values(self, side: int, names: Container[str]) -> dict[str, Matrix]:
        """These measures in each of a comparison's first games, with NaN where a game gave one no value."""
        meter, shape = self._meters[side], self.sides[side].layout.shape
        batch = Batch(shape, self.plan.first, bytes(self._sample[side]), {}, {}, {}, 0)
        endings, values = Endings(shape, rows_of(batch).T), {}
        for places, terms in meter.terms(batch, endings, meter.read(batch, endings)):
            for place, upper, lower in zip(places, *np.broadcast_arrays(*terms), strict=True):
                if (name := self.catalogue.measures[place].name) in names:
                    values[name] = upper / np.where(lower == 0, np.nan, lower)
        return values

    def _by_seed(self, games: Matrix) -> Matrix:
        return games.reshape(len(games), -1, self._together).sum(axis=2) if self._together > 1 else games

    @property
    def games(self) -> int:
        """The number played on each side."""
        return self.sides[0].tally.games

    @property
    def learners(self) -> int:
        """How many learners have played."""
        return self._sums.learners if self.learner else 0

    @property
    def partial(self) -> bool:
        return (self.games < self.plan.games and not self.gave_up) or self.was_stopped

    @property
    def seats_learners(self) -> bool:
        return self.plan.value is not None and needs_training(self.plan.bots, *(side.rules for side in self.sides))

    @property
    def paired(self) -> bool:
        return len({side.plan.seed for side in self.sides}) == 1

    @property
    def stand_in(self) -> list[str]:
        return list(dict.fromkeys(note for side in self.sides for note in side.rules.stand_in))

    @property
    def digest(self) -> str:
        digests = [side.tally.digest for side in self.sides]
        return digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()

    def estimates(self, side: int = 0) -> list[Estimate]:
        return self._sums.estimates(side, self.catalogue.measures)

    def even_share(self, side: int) -> float:
        """Of wins, for one seat. In a team game it is the seats' mean, since several win at once."""
        shares = [share or 0 for share in self.sides[side].tally.win_share]
        return (sum(shares) if self.sides[side].layout.shape.has_teams else 1) / len(shares)

    def is_withheld(self, side: int) -> bool:
        return bool(self.withholding(side))

    def withholding(self, side: int) -> Withholding:
        pair = self.sides[0], self.sides[side]
        if not all(one.is_reliable for one in pair):
            return "unfinished"
        if any(one.is_outplayed for one in pair) or (self.learner and self.overlooked(side)):
            return "outplayed"
        return "untested" if self._is_untested(side) else ""

    def overlooked(self, side: int) -> list[Worth]:
        """The changed options that players left alone, though those who were made to take them clearly did better."""
        return [one for one in self.sides[side].steered if one.always and one.always.value > 3 * one.always.error]

    def _is_untested(self, side: int) -> bool:
        """A rule may work by keeping players away from it. So a clear change counts, unless it is out of reach."""
        reach = self.reach(side)
        if reach is None or reach >= RARE:
            return False
        look, changes = self.quick_look, self.sides[side].changes
        is_in_reach = reach or (look and look.reach(side)) or any(one.options and one.basis != "own" for one in changes)
        told = (one.measure for one in self._judged(side) if one.is_clear)
        return not (is_in_reach and any(one.name not in _OF_THE_MENU and one.aspect != "offered" for one in told))

    def reach(self, side: int) -> float | None:
        """The greatest share of games in which the changed rules can have come into play, if that was counted."""
        return reach_of_changes(self.sides[0], self.sides[side]) if self.games else None

    @property
    def is_past_any_verdict(self) -> bool:
        """Whether every comparison will be withheld, however the rest of its games go."""
        most = MOST_UNFINISHED * self.plan.games
        base, *others = (side.is_outplayed or side.tally.games - side.tally.finished > most for side in self.sides)
        return base or all(others)

    def _judged(self, side: int) -> list[Difference]:
        """How often the changed cards and actions are taken is a headline question, unless there are many of them."""
        from tablerules.lab.studies.rule_changes import changed_options

        measures, options = self.catalogue.measures, set(changed_options(self.sides[side].changes))
        uses = {one.name for one in measures if one.subject in options and one.aspect == "taken"}
        foremost = uses if len(options) <= _MOST_FOREMOST else ()
        return judge(self._sums.differences(side, measures), self.games, len(self.sides) - 1, foremost)

    def differences(self, side: int = 1) -> list[Difference]:
        if self.is_withheld(side):
            return self._sums.differences(side, self.catalogue.measures)
        found, comparisons = self._judged(side), len(self.sides) - 1
        if self.quick_look is None or self.quick_look.is_withheld(side):
            return found
        return set_beside(found, self.quick_look.differences(side), comparisons)


def seed_for(seed: int, purpose: object) -> int:
    """Derives a seed that has nothing in common with the one derived for any other purpose."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:6])


def sides_of(named: Sequence[tuple[str, Rules, RunPlan]], paired: bool = True) -> list[Side]:
    """Sides to compare: the bots take every seat, and unless `paired`, each side has seeds of its own."""
    sides = []
    for index, (name, rules, plan) in enumerate(named):
        if index and not paired:
            plan = replace(plan, seed=seed_for(plan.seed, index))
        sides.append(Side(name, rules, plan.rotating(), index, len(named)))
    return sides
