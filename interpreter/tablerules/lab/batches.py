"""Plays many games on several threads, and hands their outcomes over in order, a small chunk at a time.

A game depends only on the seed and its number, so neither the threads nor the chunks' sizes can change a result.
"""

from __future__ import annotations

import os
import queue
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass, replace

from tablerules.compiler.machine import WasmUnavailable
from tablerules.engine.batch import Outcome, Runner
from tablerules.engine.bots import Bot
from tablerules.engine.game import Game
from tablerules.engine.host import Engine
from tablerules.engine.records import Move, Record, Reseed
from tablerules.engine.rules import Rules
from tablerules.lab.bots import bot_named

_CHUNK_SECONDS = 0.05
_LARGEST_CHUNK = 2000
_CHUNKS_AHEAD = 4  # For each thread. This bounds the memory of a run, however long it is.
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Origin:
    """Where each game starts, if not from the setup: the position at the end of a record."""

    record: Record
    game: Game


@dataclass(frozen=True)
class Plan:
    """Games `first` to `first + games - 1` of the run with this seed. `checking` tests the invariants as they go."""

    bots: tuple[str, ...]
    seed: int
    games: int
    first: int = 1
    checking: bool = False
    origin: Origin | None = None

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def seated(self) -> list[Bot]:
        return [bot_named(name) for name in self.bots]

    @property
    def start(self) -> Game | None:
        return self.origin.game if self.origin else None

    def only(self, number: int) -> Plan:
        return replace(self, first=number, games=1)


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """A Runner for each thread. `jobs` defaults to all cores, or to one in Python, where threads gain nothing."""

    def __init__(
        self, rules: Rules, engine: Engine = "wasm", jobs: int | None = None, games: int | None = None
    ) -> None:
        self.rules = rules
        self.engine: Engine = engine
        self.fallback: str | None = None  # Why Python is used though wasm was asked for.
        try:
            self._runners = [Runner(rules, engine)]
        except WasmUnavailable as error:
            self.engine, self.fallback = "python", str(error)
            self._runners = [Runner(rules, "python")]
        jobs = jobs or (all_cores() if self.engine == "wasm" else 1)
        self._runners += [Runner(rules, self.engine) for _ in range(min(jobs, games or jobs) - 1)]

    @property
    def jobs(self) -> int:
        return len(self._runners)

    def run(self, plan: Plan, stop: threading.Event | None = None) -> Generator[list[Outcome], None, None]:
        """Once `stop` is set this ends at once. A thread may still be in a game then, so don't run again."""
        run = _Run(plan, len(self._runners))
        for runner in self._runners:
            # Daemons, so that one long game can't hold up the end of the process.
            threading.Thread(target=run.work, args=(runner,), daemon=True).start()
        try:
            yield from run.chunks(stop or threading.Event())
        finally:
            run.abandon()

    def hits(self) -> list[int]:
        """How often each rule has fired, by site, if the rules count them."""
        return [sum(counts) for counts in zip(*(runner.hits() for runner in self._runners), strict=True)]

    def record(self, plan: Plan, outcome: Outcome) -> Record:
        """The record of one of the plan's games, up to its end or its fault."""
        origin, runner = plan.origin, self._runners[0]
        game, error, option = runner.retrace(
            plan.players, plan.seed, outcome.number, plan.start, plan.checking, plan.seated
        )
        if origin is None:
            record = Record.begin(self.rules, plan.bots, outcome.seed, game)
        else:
            record = origin.record.copy()
            record.use(self.rules, plan.bots)
            record.add(Reseed(outcome.seed))
        if game is None:
            return record
        record.catch_up(game)
        if error is not None and option is not None and game.player is not None:
            record.add(Move(game.player, option.key, option.label, error=error.diagnostics[0].message))
        return record


class _Run:
    """Threads claim the next games and post what came of them; `chunks` puts the posts back in order."""

    def __init__(self, plan: Plan, threads: int) -> None:
        self._plan = plan
        self._threads = threads
        self._end = plan.first + plan.games
        self._unclaimed = plan.first
        self._lock = threading.Lock()
        self._room = threading.Semaphore(_CHUNKS_AHEAD * threads)
        self._posts: queue.SimpleQueue[tuple[int, list[Outcome] | Exception]] = queue.SimpleQueue()

    def work(self, runner: Runner) -> None:
        plan, size = self._plan, 1
        while numbers := self._claim(size):
            started = time.perf_counter()
            try:
                outcomes = runner.play(
                    plan.players, plan.seed, numbers.start, len(numbers), plan.checking, plan.start, plan.seated
                )
            except Exception as error:
                self._posts.put((numbers.start, error))
                return
            self._posts.put((numbers.start, outcomes))
            in_time = len(numbers) * _CHUNK_SECONDS / max(time.perf_counter() - started, 1e-6)
            size = max(1, min(int(in_time), 4 * size, _LARGEST_CHUNK))

    def _claim(self, size: int) -> range:
        self._room.acquire()
        with self._lock:
            # Chunks shrink near the end, so that the threads finish together.
            share = -(-(self._end - self._unclaimed) // self._threads)
            numbers = range(self._unclaimed, self._unclaimed + min(size, share))
            self._unclaimed = numbers.stop
        return numbers

    def chunks(self, stop: threading.Event) -> Generator[list[Outcome], None, None]:
        early: dict[int, list[Outcome]] = {}
        due = self._plan.first
        while due < self._end and not stop.is_set():
            try:
                first, post = self._posts.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if isinstance(post, Exception):
                raise post
            early[first] = post
            while due in early:
                chunk = early.pop(due)
                due += len(chunk)
                self._room.release()
                yield chunk

    def abandon(self) -> None:
        with self._lock:
            self._unclaimed = self._end
        self._room.release(self._threads)
