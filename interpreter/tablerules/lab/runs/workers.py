"""Plays many games on several threads, and hands their outcomes over in order, a small chunk at a time.

A game depends only on the seed and its number, so neither the threads nor the chunks' sizes can change a result.
"""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, Protocol, TypeVar

from tablerules.compiler.runtime.machine import WasmUnavailable
from tablerules.engine.bot_names import bot_named, strategies_of
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Batch, Outcome, Runner, Table, rotated, state_of
from tablerules.engine.bulk.measuring import MeasureLayout
from tablerules.engine.game import Game
from tablerules.engine.host import Engine
from tablerules.engine.records.record import Move, Record, Reseed
from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.parallel import all_cores

CHUNK_SECONDS = 0.05
_CHUNK_WORDS = 3 << 18
_LARGE_BLOCK = 30 << 20  # bytes
_CHUNKS_AHEAD = 4  # For each thread. This bounds the memory of a run, however long it is.
_POLL_SECONDS = 0.05

Player = Callable[[range], list[Batch]]
"""Plays the games with these numbers under each of a run's rules."""


class Played(Protocol):
    """What came of some games."""

    @property
    def seconds(self) -> float: ...

    @property
    def words(self) -> int: ...

    def __len__(self) -> int: ...


_Played = TypeVar("_Played", bound=Played)


@dataclass(frozen=True)
class Origin:
    """Where each game starts, if not from the setup: the position at the end of a record."""

    record: Record
    game: Game


@dataclass(frozen=True)
class RunPlan:
    """Games `first` to `first + games - 1` of the run with this seed. `checking` tests the invariants as they go.

    With several `rotations`, each seed is played so many times running, with the bots a seat further on each time.
    """

    bots: tuple[str, ...]
    seed: int
    games: int
    first: int = 1
    checking: bool = False
    origin: Origin | None = None
    rotations: int = 1
    value: bytes | None = field(default=b"", repr=False)  # what `learned` plays by, or None if it is not needed
    guests: Mapping[str, Bot] = field(default_factory=dict, repr=False)  # further bots that `bots` may name
    steps: int = 0  # for which plain `learned` thinks, in place of its default

    @property
    def players(self) -> int:
        return len(self.bots)

    def seated(self, rules: Rules) -> list[Bot]:
        bots = [self.guests.get(name) or bot_named(name, self.value, strategies_of(rules)) for name in self.bots]
        return [bot._replace(budget=bot.budget or self.steps) if bot.value else bot for bot in bots]

    @property
    def start(self) -> Game | None:
        return self.origin.game if self.origin else None

    def only(self, number: int) -> RunPlan:
        return replace(self, first=number, games=1)

    def bots_in(self, number: int) -> tuple[str, ...]:
        return rotated(self.bots, number, self.rotations)

    def seed_number(self, number: int) -> int:
        """Which of the run's seeds a game is played on."""
        return (number - 1) // self.rotations + 1

    def rotating(self) -> RunPlan:
        """With every bot in every seat. The games are rounded up to whole seeds."""
        rotations = next(n for n in range(1, self.players + 1) if self.bots[n:] + self.bots[:n] == self.bots)
        return replace(self, rotations=rotations, games=-(-self.games // rotations) * rotations)

    def table(self, rules: Rules, measure_layout: MeasureLayout | None = None) -> Table:
        bots = tuple(self.seated(rules))
        return Table(bots, self.seed, self.rotations, self.checking, state_of(self.start), measure_layout)


class Workers:
    """A Runner for each thread. `jobs` defaults to all cores, or to one in Python, where threads gain nothing.

    `bots` names all that they will seat, if that is known.
    """

    def __init__(
        self,
        rules: Rules,
        engine: Engine = "wasm",
        jobs: int | None = None,
        games: int | None = None,
        bots: Iterable[str] = (),
    ) -> None:
        runner = partial(Runner, rules, random_only=set(bots) == {"random"})
        self.rules = rules
        self.engine: Engine = engine
        self.fallback: str | None = None  # Why Python is used though wasm was asked for.
        try:
            self.runners = [runner(engine)]
        except WasmUnavailable as error:
            self.engine, self.fallback = "python", str(error)
            self.runners = [runner("python")]
        jobs = jobs or (all_cores() if self.engine == "wasm" else 1)
        self.runners += [runner(self.engine) for _ in range(min(jobs, games or jobs) - 1)]

    @property
    def jobs(self) -> int:
        return len(self.runners)

    def run(self, plan: RunPlan, stop: threading.Event | None = None) -> Generator[Batch, None, None]:
        """Once `stop` is set this ends at once. A thread may still be in a game then, so don't run again."""
        table = plan.table(self.rules)
        players = [partial(play_sides, [runner], [table]) for runner in self.runners]
        with closing(in_order(players, range(plan.first, plan.first + plan.games), stop)) as chunks:
            yield from (batch for (batch,) in chunks)

    def hits(self) -> list[int]:
        """How often each rule has fired, by rule line, if the rules count them."""
        return [sum(counts) for counts in zip(*(runner.hits() for runner in self.runners), strict=True)]

    def record(self, plan: RunPlan, outcome: Outcome) -> Record:
        """On a machine of its own: after a stop, the runners' threads may still be in a game."""
        return record_game(self.rules, Runner(self.rules, self.engine), plan, outcome)


def record_game(rules: Rules, runner: Runner, plan: RunPlan, outcome: Outcome) -> Record:
    """The record of one of the plan's games, up to its end or its fault."""
    origin, bots = plan.origin, plan.bots_in(outcome.number)
    seated = rotated(plan.seated(rules), outcome.number, plan.rotations)
    game, error, option = runner.retrace(
        plan.players, plan.seed, plan.seed_number(outcome.number), plan.start, plan.checking, seated
    )
    if origin is None:
        record = Record.begin(rules, bots, outcome.seed, game)
    else:
        record = origin.record.copy()
        record.use(rules, bots)
        record.add(Reseed(outcome.seed))
    if game is None:
        return record
    record.catch_up(game)
    if error is not None and option is not None and game.player is not None:
        record.add(Move(game.player, option.key, option.label, error=error.diagnostics[0].message))
    return record


def play_sides(runners: Sequence[Runner], tables: Sequence[Table], numbers: range) -> list[Batch]:
    return [runner.batch(table, numbers.start, len(numbers)) for runner, table in zip(runners, tables, strict=True)]


def in_order(
    players: Sequence[Callable[[range], list[_Played]]],
    numbers: range,
    stop: threading.Event | None = None,
    together: int = 1,
    chunk_seconds: float = CHUNK_SECONDS,
) -> Generator[list[_Played], None, None]:
    """Shares the games out among the players, each on a thread. A chunk is a multiple of `together` games."""
    # Once glibc has had so large a block freed, it keeps the memory of one chunk for the next. Fresh pages are slow.
    bytes(_LARGE_BLOCK)
    run: _Run[_Played] = _Run(numbers, len(players), together, chunk_seconds)
    for player in players:
        # Daemons, so that one long game can't hold up the end of the process.
        threading.Thread(target=run.work, args=(player,), daemon=True).start()
    try:
        yield from run.chunks(stop or threading.Event())
    finally:
        run.abandon()


class _Run(Generic[_Played]):
    """Threads claim the next games and post what came of them; `chunks` puts the posts back in order."""

    def __init__(self, numbers: range, threads: int, together: int, chunk_seconds: float) -> None:
        self._numbers = numbers
        self._threads = threads
        self._together = together
        self._chunk_seconds = chunk_seconds
        self._unclaimed = numbers.start
        self._lock = threading.Lock()
        self._room = threading.Semaphore(_CHUNKS_AHEAD * threads)
        self._posts: queue.SimpleQueue[tuple[int, list[_Played] | Exception]] = queue.SimpleQueue()

    def work(self, play: Callable[[range], list[_Played]]) -> None:
        size = 1
        while numbers := self._claim(size):
            try:
                batches = play(numbers)
            except Exception as error:
                self._posts.put((numbers.start, error))
                return
            self._posts.put((numbers.start, batches))
            in_time = len(numbers) * self._chunk_seconds / max(sum(batch.seconds for batch in batches), 1e-6)
            in_room = _CHUNK_WORDS * len(numbers) // max(sum(batch.words for batch in batches), 1)
            size = max(1, min(int(in_time), in_room, 4 * len(numbers)))

    def _claim(self, size: int) -> range:
        self._room.acquire()
        with self._lock:
            # Chunks shrink near the end, so that the threads finish together.
            left = self._numbers.stop - self._unclaimed
            size = min(size, -(-left // self._threads))
            numbers = range(self._unclaimed, self._unclaimed + min(size + -size % self._together, left))
            self._unclaimed = numbers.stop
        return numbers

    def chunks(self, stop: threading.Event) -> Generator[list[_Played], None, None]:
        early: dict[int, list[_Played]] = {}
        due = self._numbers.start
        while due < self._numbers.stop and not stop.is_set():
            try:
                first, post = self._posts.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if isinstance(post, Exception):
                raise post
            early[first] = post
            while due in early and not stop.is_set():
                chunk = early.pop(due)
                due += len(chunk[0])
                self._room.release()
                yield chunk

    def abandon(self) -> None:
        with self._lock:
            self._unclaimed = self._numbers.stop
        self._room.release(self._threads)
