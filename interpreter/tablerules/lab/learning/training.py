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

from tablerules.compiler.program import Program
from tablerules.compiler.runtime.machine import WasmUnavailable
from tablerules.engine.bulk.self_play import Lesson, Notes, take_notes
from tablerules.engine.host import Host
from tablerules.engine.rules import Rules, program_of, valid_game
from tablerules.kernel import self_play
from tablerules.kernel.bots import habits
from tablerules.lab.learning.examples import Examples, endings_of, examples_of, headers_of, joined
from tablerules.lab.learning.network import Network
from tablerules.lab.learning.survey import OPENING, SURVEY_GAMES, room_for, survey, whim_for
from tablerules.lab.learning.tables import ValueTable
from tablerules.lab.learning.tables import value_table as value_table
from tablerules.lab.learning.weights import Habit, Scale, Weights
from tablerules.lab.runs.workers import in_order
from tablerules.lab.scenarios.parallel import all_cores
from tablerules.source.diagnostics import Diagnostic

Progress = Callable[[int, int], None]

_USUAL_GAMES = 7000
_TRAINING_SEEDS = 1 << 62  # set in each seed, so that training never plays the games of a run with a small seed

# Self-play
_GENERATION = 100  # games
_MOST_POSITIONS_NEW, _SMALLEST_GENERATION = 25_000, 16  # while games drag on, it learns after fewer of them
_MOST_POSITIONS_AT_FIRST = 50_000
_GENERATIONS = 20  # at least, if that leaves 20 games for each
_FEW_GENERATIONS, _MANY_INPUTS = 5, 300  # in its place, for a trained learner of so many inputs: small ones unsettle it
_STEPS = 20  # of thinking, for each decision
_EXPLORING = 0.015  # the share of moves that are random
_MOST_EXPLORING, _FEW_DECISIONS = 0.15, 8  # the share in a game that short; it falls with the square of the length
_FIRST_WHIM = 0.25  # so that it also tries what seems nearly as good. Partners alone lose too much by each other's
_TRYING_OUT = 3.5  # the whim in a short game, as a multiple of its further share of random moves
_EXPLORING_WITHOUT_LUCK = 0.12  # where nothing else would make games differ
_EXPLORING_AT_FIRST = 0.25  # in addition, or 4 moves for each seat in a game if that is fewer
_EXPLORING_ANEW = 0.2  # in addition, at first, where a trained learner meets other rules; less in a long game
_SHORT_GAME = 150  # as `Scale.most_decisions`: about a dozen decisions
_EXPLORING_IN_SURVEY = 0.3
_HABITS_KEPT = 0.85  # from one generation to the next

# Fitting
_GENERATIONS_KEPT, _MOST_POSITIONS = 4, 150_000
_TRUST = 0.85  # the lambda of temporal differences
_HOPING = 0.15  # times the share of games that nobody wins: until it can win, it learns to last and to score
_PASSES = 2  # over as many positions as the last generation gave
_BATCH, _FEWEST_BATCHES = 512, 24
_FIRST_RATE, _LAST_RATE = 2e-3, 4e-4  # for positions of _USUAL_INPUTS. Fewer inputs each take larger steps
_USUAL_INPUTS = 200
_AVERAGING = 0.3  # how far the weights that play move, in a generation, towards those that are being fitted


@dataclass(frozen=True)
class Training:
    """`weights` has those for each side. `halfway` are the first side's, after half of the games."""

    weights: list[Weights]
    halfway: Weights | None
    games: int
    partial: bool = False
    fault: Diagnostic | None = None  # the first that a game met; such games teach nothing


def default_games(rules: Rules) -> int:
    return program_of(rules).ruleset.training_games or _USUAL_GAMES


def train(
    sides: Sequence[Rules],
    players: int,
    games: int,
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
    is_delicate = start is not None and len(start.inputs) > _MANY_INPUTS
    halfway, size = None, min(_GENERATION, max(games // (_FEW_GENERATIONS if is_delicate else _GENERATIONS), 20))
    # The more that it has played already, the less should a new start shake it.
    novelty = 1 if start is None else min(games / max(start.games, 1), 1) / 2
    while school.played < games and not school.stop.is_set():
        if progress:
            progress(school.played, games)
        done = school.played / games
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * novelty * (1 - done)
        school.learn(min(size, school.affordable, games - school.played), rate, done)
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
        self.recent: deque[Examples] = deque(maxlen=_GENERATIONS_KEPT * len(programs))
        self.played = 0
        self.exploring = _EXPLORING
        self.affordable = _GENERATION
        self.curiosity = 0.0  # how much more it explores at first
        self.fault: Diagnostic | None = None

    def weights(self) -> list[Weights]:
        return [self.network.weights(self.scale, self.start.games + self.played, side) for side in self.sides]

    def _play(self, side: int, numbers: range, exploring: float, scale: Scale) -> list[Notes]:
        table = self.tables[side]
        value, in_1000 = table.write(scale, averaged=True), round(1000 * exploring)
        lesson = Lesson(value, table.habits, self.players, self.seed, _STEPS, in_1000, scale.most_decisions)
        players = [partial(_notes_in_list, host, lesson) for host in self.hosts[side]]
        with closing(in_order(players, numbers, self.stop)) as chunks:
            return [notes for (notes,) in chunks]

    def survey(self) -> None:
        if found := survey(partial(self._play, 0, range(-SURVEY_GAMES, 0), _EXPLORING_IN_SURVEY)):
            openings = self._play(0, range(-SURVEY_GAMES, 0), 0, replace(found.scale, most_decisions=OPENING))
            self.scale = replace(found.scale, whim=whim_for(openings))
            self.curiosity = min(_EXPLORING_AT_FIRST, 4 * self.players / (found.decisions + 1))
            if not found.is_by_points:
                self.network.distrust_margin()

    def learn(self, games: int, rate: float, done: float) -> None:
        """One generation. `done` is how far on the whole training is, from 0 to 1."""
        each, first = -(-games // len(self.sides)), self.played // len(self.sides) + 1
        exploring = max(self.exploring, _EXPLORING_WITHOUT_LUCK * bool(self.scale.whim))
        exploring += self.curiosity * max(1 - 2 * done, 0) ** 2
        exploring += _EXPLORING_ANEW * (1 - done) * self.adapting * min(_SHORT_GAME / self.scale.most_decisions, 1) ** 2
        whims = _TRYING_OUT * (self.exploring - _EXPLORING), _FIRST_WHIM * (1 - done) * self.scale.has_rivals
        scale = replace(self.scale, whim=max(self.scale.whim, *whims))
        played = self._generation(range(first, first + each), exploring, scale)
        if self.stop.is_set():
            return
        each = sum(map(len, played[0]))
        self.played += each * len(self.sides)
        if lengths := [length for part in played[0] for length in part.lengths]:
            shortness = _FEW_DECISIONS / max(sum(lengths) / len(lengths), _FEW_DECISIONS)
            self.exploring = max(_MOST_EXPLORING * shortness**2, _EXPLORING)
        if not self.start.inputs and done < 0.5:
            self._rescale(played[0])
        for name, habit in self.network.habits.items():
            self.network.habits[name] = Habit(*(count * _HABITS_KEPT for count in habit))
        fresh = 0
        for table, notes in zip(self.tables, played, strict=True):
            self.fault = self.fault or next((fault for part in notes for fault in part.faults), None)
            self.recent.append(examples_of(notes, table, self.scale))
            fresh += len(self.recent[-1].positions)
            self._count_habits(table, notes)
        while len(self.recent) > len(self.sides) and sum(len(part.positions) for part in self.recent) > _MOST_POSITIONS:
            self.recent.popleft()
        if fresh:
            self.affordable = max(_MOST_POSITIONS_NEW * each * len(self.sides) // fresh, _SMALLEST_GENERATION)
            self._fit(
                joined(self.recent, self.network.slot_count),
                _PASSES * fresh,
                rate,
                _HOPING * _share_lost(played[0], self.players),
            )
            self.network.average(_AVERAGING if self.start.inputs else max(_AVERAGING, 1 - 4 * done))

    def _generation(self, numbers: range, exploring: float, scale: Scale) -> list[list[Notes]]:
        """By side. Nothing tells how long the first games will last, so a few are tried before memory is filled."""
        if self.played:
            return [self._play(side, numbers, exploring, scale) for side in self.sides]
        tried = -(-_SMALLEST_GENERATION // len(self.sides))
        played = [self._play(side, numbers[:tried], exploring, scale) for side in self.sides]
        positions = sum(len(headers_of(notes)) for notes in played)
        if rest := numbers[tried : _MOST_POSITIONS_AT_FIRST * tried // max(positions, 1)]:
            for side, notes in enumerate(played):
                notes += self._play(side, rest, exploring, scale)
        return played

    def _rescale(self, notes: list[Notes]) -> None:
        """Games can last much longer, and scores spread much further, once it has learned a little."""
        self.scale = replace(self.scale, most_decisions=max(self.scale.most_decisions, room_for(notes) or 0))
        margins = endings_of(notes)[:, self_play.NOTE_MARGIN]
        if len(margins) and (spread := float(margins.std()) * self.scale.point) > 2:
            self.scale = replace(self.scale, point=self.scale.point / spread)
            self.network.shrink(1 / spread)
            self.recent.clear()

    def _fit(self, examples: Examples, count: int, rate: float, hoping: float) -> None:
        positions = examples.positions
        targets = examples.targets(
            self.network.values(positions), _TRUST, positions.margins + self.scale.win / 2, hoping
        )
        size = min(_BATCH, max(count // _FEWEST_BATCHES, 32))
        rate *= (_USUAL_INPUTS / max(positions.slots.nnz / len(positions), 10)) ** 0.75
        for _ in range(max(round(count / size), _FEWEST_BATCHES)):
            batch = self.random.integers(len(positions), size=size)
            self.network.fit(positions[batch], targets[batch], rate)

    def _count_habits(self, table: ValueTable, notes: list[Notes]) -> None:
        counts = sum(np.frombuffer(part.habits, np.int32).reshape(-1, habits.HABIT_WORDS) for part in notes)
        columns = [habits.HABIT_EXPECTED, habits.HABIT_TAKEN, habits.HABIT_RETRIED, habits.HABIT_SWUNG]
        new = np.asarray(counts)[:, columns] / [habits.USUAL_HABIT, 1, 1, 1]
        for index in np.flatnonzero(new.any(axis=1)).tolist():
            name = table.habit_names[index]
            self.network.habits[name] = Habit(*(new[index] + self.network.habits.get(name, Habit())).tolist())


def _share_lost(notes: list[Notes], players: int) -> float:
    """Of the games, those that nobody won."""
    worths = endings_of(notes)[:, self_play.ENDING_WORTH].reshape(-1, players)
    return float((worths.max(axis=1) == 0).mean()) if len(worths) else 0


def _notes_in_list(host: Host, lesson: Lesson, numbers: range) -> list[Notes]:
    return [take_notes(host, lesson, numbers)]


def _hosts(program: Program, jobs: int | None) -> list[Host]:
    try:
        return [Host(program, "wasm") for _ in range(jobs or all_cores())]
    except WasmUnavailable:
        return [Host(program, "python")]
