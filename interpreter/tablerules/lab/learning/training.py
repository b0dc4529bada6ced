"""Trains a learner by self-play: a generation of games, then a few passes over the latest generations, and again.

A game depends only on the seed, its number and the weights, so the number of threads can't change what is learned.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tablerules.compiler.machine import WasmUnavailable
from tablerules.compiler.program import Program
from tablerules.engine.host import Host
from tablerules.engine.rules import Rules, program_of, valid_game
from tablerules.engine.self_play import Lesson, Notes, take_notes
from tablerules.kernel import memory, self_play
from tablerules.kernel.bots import habits
from tablerules.kernel.bots.value import MARGIN_UNIT
from tablerules.lab.learning.examples import Examples, examples_of, headers_of, joined
from tablerules.lab.learning.network import Network
from tablerules.lab.learning.tables import ValueTable
from tablerules.lab.learning.tables import value_table as value_table
from tablerules.lab.learning.tune import T
from tablerules.lab.learning.weights import Weights
from tablerules.lab.runs.workers import in_order
from tablerules.lab.scenarios.parallel import all_cores
from tablerules.source.diagnostics import Diagnostic, RulesetError

DEFAULT_GAMES = 12_000
Progress = Callable[[int, int], None]

_TRAINING_SEEDS = 1 << 62  # set in each seed, so that training never plays the games of a run with a small seed
_SURVEY_GAMES = 40
_EXPLORING_ANEW = 200  # More random moves in a thousand, at first, where a trained learner meets other rules.
_MOST_POSITIONS = 150_000  # in the generations that are kept


@dataclass(frozen=True)
class Training:
    """`weights` has those for each side. `halfway` are the first side's, after half of the games."""

    weights: list[Weights]
    halfway: Weights | None
    games: int
    partial: bool = False
    fault: Diagnostic | None = None  # the first that a game met; such games teach nothing


def train(
    sides: Sequence[Rules],
    players: int,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    start: Weights | None = None,
    *,
    jobs: int | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
    adapting: bool = False,
) -> Training:
    """One learner for all the sides, which share the games equally. Setting `stop` gives what was learned so far.

    `adapting` is for a short training from a `start` that knows other rules: it learns fast, and at first tries more.
    Raises ValueError if a side is not for that many players, and RulesetError if no game can be played to its end.
    """
    for rules in sides:
        valid_game(rules, players, seed)
    programs = [program_of(rules) for rules in sides]
    school = _School(programs, players, seed, start, jobs, stop or threading.Event(), adapting)
    if start is None:
        school.survey()
    halfway = None
    size = min(T.gen, max(games // 20, 20))
    while school.played < games and not school.stop.is_set():
        if progress:
            progress(school.played, games)
        done = school.played / games
        first_rate = (
            T.rate if start is None else T.rate * (T.final + (1 - T.final) * min(games / max(start.games, 1), 1) / 2)
        )
        school.learn(min(size, games - school.played), first_rate + done * (T.rate * T.final - first_rate), done)
        if halfway is None and 2 * school.played >= games:
            halfway = school.weights()[0]
    if progress:
        progress(min(school.played, games), games)
    return Training(school.weights(), halfway, school.played, school.played < games, school.fault)


class _School:
    def __init__(
        self,
        programs: list[Program],
        players: int,
        seed: int,
        start: Weights | None,
        jobs: int | None,
        stop: threading.Event,
        adapting: bool,
    ) -> None:
        self.players, self.seed, self.stop = players, seed | _TRAINING_SEEDS, stop
        self.start = start or Weights()
        self.scale = self.start.scale
        self.network = Network(self.start, seed, len(programs) if adapting or len(programs) > 1 else 0)
        self.adapting = adapting
        self.sides = range(len(programs))
        self.tables = [ValueTable(program, players, self.network, side) for side, program in enumerate(programs)]
        self.hosts = [_hosts(program, jobs) for program in programs]
        self.random = np.random.default_rng(seed)
        self.recent: deque[Examples] = deque(maxlen=T.keep * len(programs))
        self.played = 0
        self.curiosity = 0.0
        self.fault: Diagnostic | None = None

    def weights(self) -> list[Weights]:
        return [self.network.weights(self.scale, self.start.games + self.played, side) for side in self.sides]

    def _play(self, side: int, numbers: range, exploring: int) -> list[Notes]:
        table = self.tables[side]
        value = table.write(self.scale, averaged=True)
        lesson = Lesson(value, table.habits, self.players, self.seed, T.steps, exploring, self.scale.most_decisions)
        players = [partial(_notes_in_list, host, lesson) for host in self.hosts[side]]
        with closing(in_order(players, numbers, self.stop)) as chunks:
            return [notes for (notes,) in chunks]

    def survey(self) -> None:
        """A few loose games by the score alone tell how scores spread, and how long a game takes."""
        numbers = range(-_SURVEY_GAMES, 0)
        notes = self._play(0, numbers, 300)
        if _fault_count(notes) > _SURVEY_GAMES // 4:
            self.scale = replace(self.scale, reads_scores=False)
            if _fault_count(without := self._play(0, numbers, 300)) < _fault_count(notes):
                notes = without
            else:
                self.scale = replace(self.scale, reads_scores=True)
        if _fault_count(notes) == _SURVEY_GAMES:
            raise RulesetError(notes[0].faults[:1])
        if self.stop.is_set():
            return
        headers = headers_of(notes)
        endings = headers[headers[:, self_play.NOTE_INPUTS] == self_play.ENDING]
        standings, totals = endings[:, self_play.ENDING_STANDING], endings[:, self_play.ENDING_TOTAL]
        margins = endings[:, self_play.NOTE_MARGIN].astype(float)
        if not (abs(standings) == abs(totals)).all():
            self.network.distrust_margin()
            ranked = standings[standings != memory.NONE]
            low, high = np.percentile(ranked, [25, 75]) if len(ranked) else (0, 0)
            self.scale = replace(self.scale, floor=int(low - (high - low) / 2 - 1), win=2 * T.win)
            margins = MARGIN_UNIT * np.maximum(standings, self.scale.floor) * 2.0
        else:
            self.scale = replace(self.scale, win=T.win)
        lengths = [length for part in notes for length in part.lengths]
        self.curiosity = min(T.early, 4000 * self.players / (np.median(lengths) + 1) if lengths else 0)
        most = 4 * int(np.percentile(lengths, 75)) + 100 if 4 * len(lengths) >= _SURVEY_GAMES else 5000
        self.scale = replace(self.scale, point=1 / max(float(margins.std()), 4.0), most_decisions=most)

    def learn(self, games: int, rate: float, done: float) -> None:
        each, first = -(-games // len(self.sides)), self.played // len(self.sides) + 1
        exploring = T.explore + round(_EXPLORING_ANEW * (1 - done)) * self.adapting
        if not self.start.inputs:
            exploring += round(self.curiosity * max(1 - 2 * done, 0) ** 2)
        played = [self._play(side, range(first, first + each), exploring) for side in self.sides]
        if self.stop.is_set():
            return
        self.played += each * len(self.sides)
        for name, (expected, taken) in self.network.habits.items():
            self.network.habits[name] = expected * T.habit, taken * T.habit
        for table, notes in zip(self.tables, played, strict=True):
            self.fault = self.fault or next((fault for part in notes for fault in part.faults), None)
            self.recent.append(examples_of(notes, table, self.scale))
            self._count_habits(table, notes)
        fresh = sum(len(self.recent[-1 - side].positions) for side in range(len(self.sides)))
        while len(self.recent) > len(self.sides) and sum(len(part.positions) for part in self.recent) > _MOST_POSITIONS:
            self.recent.popleft()
        if not fresh:
            return
        examples = joined(self.recent, self.network.slot_count)
        positions = examples.positions
        targets = examples.targets(self.network.values(positions), T.lam)
        size = min(T.batch, max(round(T.passes * fresh / T.least), 32))
        rate *= (200 / max(positions.slots.nnz / len(positions), 10)) ** T.power
        for _ in range(max(round(T.passes * fresh / size), T.least)):
            batch = self.random.integers(len(positions), size=size)
            self.network.fit(positions[batch], targets[batch], rate)
        self.network.average(max(T.avg, 1 - 4 * done) if not self.start.games else 2 * T.avg)

    def _count_habits(self, table: ValueTable, notes: list[Notes]) -> None:
        counts = np.sum([np.frombuffer(part.habits, np.int32) for part in notes], axis=0).reshape(
            -1, habits.HABIT_WORDS
        )
        for index in np.flatnonzero(counts[:, habits.HABIT_EXPECTED]).tolist():
            expected, taken = self.network.habits.get(name := table.habit_names[index], (0, 0))
            expected += int(counts[index, habits.HABIT_EXPECTED]) / habits.USUAL_HABIT
            self.network.habits[name] = expected, taken + int(counts[index, habits.HABIT_TAKEN])


def _notes_in_list(host: Host, lesson: Lesson, numbers: range) -> list[Notes]:
    return [take_notes(host, lesson, numbers)]


def _fault_count(notes: list[Notes]) -> int:
    return sum(len(part.faults) for part in notes)


def _hosts(program: Program, jobs: int | None) -> list[Host]:
    try:
        return [Host(program, "wasm") for _ in range(jobs or all_cores())]
    except WasmUnavailable:
        return [Host(program, "python")]
