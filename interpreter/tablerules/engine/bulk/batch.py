"""Bulk play: many games for each call into the machine."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from tablerules.compiler.program import Program
from tablerules.compiler.runtime.link import for_random_play
from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.bulk.measuring import MeasureLayout, RowShape, plain_shape
from tablerules.engine.game import Game, Option, seats_in
from tablerules.engine.host import Engine, Host, words
from tablerules.engine.inspection import broken_invariants, reseed
from tablerules.engine.rules import Rules, valid_game
from tablerules.kernel import measuring, memory
from tablerules.kernel.intrinsics import Fault
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.tree import Position

_Seat = TypeVar("_Seat")


@dataclass(frozen=True, slots=True)
class Outcome:
    number: int
    seed: int  # for `Rules.start`, or for `reseed` if the game began from an origin
    status: Literal["finished", "capped", "error"]
    rounds: int
    decisions: int
    winners: tuple[int, ...] = ()
    scores: dict[int, int] = field(default_factory=dict)
    categories: dict[int, dict[str, int]] = field(default_factory=dict)
    error: Diagnostic | None = None
    imagined: Diagnostic | None = None  # the first fault that a bot met in thinking ahead; the game went on


@dataclass(frozen=True)
class Batch:
    """Games `first` and on, as the kernel's rows: 32-bit words in this machine's order. It iterates as Outcomes."""

    shape: RowShape
    first: int
    data: bytes = field(repr=False)
    # Each by the game's number:
    errors: dict[int, Diagnostic]
    imagined: dict[int, Diagnostic]
    unmeasured: dict[int, Diagnostic]  # the first fault in one of the designer's measures or groups
    seconds: float = field(compare=False)
    applied: frozenset[int] = frozenset()  # the numbers of the strategies' preferences that were followed

    def __len__(self) -> int:
        return len(self.data) // (4 * self.shape.words)

    @property
    def words(self) -> int:
        return len(self.data) // 4

    def __iter__(self) -> Iterator[Outcome]:
        return map(self.outcome, range(self.first, self.first + len(self)))

    def outcome(self, number: int) -> Outcome:
        shape = self.shape
        start = (number - self.first) * shape.words
        row = words(self.data)[start : start + shape.past_scores].tolist()
        seed = row[memory.OUTCOME_SEED] << 24 | row[memory.OUTCOME_SEED + 1]
        length = row[memory.OUTCOME_ROUNDS], row[memory.OUTCOME_DECISIONS]
        imagined = self.imagined.get(number)
        if number in self.errors:
            return Outcome(number, seed, "error", *length, error=self.errors[number], imagined=imagined)
        return Outcome(
            number,
            seed,
            "capped" if row[memory.OUTCOME_STATUS] == memory.CAPPED else "finished",
            *length,
            seats_in(row[memory.OUTCOME_WINNERS]),
            {seat: row[shape.total(seat)] for seat in shape.seats},
            {seat: dict(zip(shape.categories, row[shape.points(seat)], strict=True)) for seat in shape.seats},
            imagined=imagined,
        )


@dataclass(frozen=True)
class Table:
    """Who plays, and how. `start` is the state that games start from, if not the setup."""

    bots: tuple[Bot, ...]
    seed: int
    rotations: int = 1  # each seed is played so many times running, with the bots a seat further on each time
    checking: bool = False  # tests the invariants at every decision
    start: bytes | None = None
    measure_layout: MeasureLayout | None = None
    spare_words: int = 0  # at the end of each row, for a bot's repertoire to count in


def state_of(game: Game | None) -> bytes | None:
    return None if game is None else game._state


def rotated(seats: Sequence[_Seat], number: int, rotations: int) -> tuple[_Seat, ...]:
    """Who sits where in this game."""
    turn = (number - 1) % rotations
    return tuple(seats[(seat - turn) % len(seats)] for seat in range(len(seats)))


class Runner:
    """Plays games between bots on a machine of its own. Use one for each thread.

    One that is `random_only` is quicker, but seats no other bot and can't retrace a game.
    """

    def __init__(self, rules: Rules, engine: Engine = "python", *, random_only: bool = False) -> None:
        self._rules, self._random_only, program = rules, random_only, rules._program
        self._host = Host(replace(program, code=for_random_play(program.code)) if random_only else program, engine)

    def _set_origin(self, players: int, start: bytes | None) -> int:
        """Puts the starting position in the work area, and gives the address past it."""
        host = self._host
        if start is None:
            host.call("lay_out", players, 0)
            start = host.state()
        host.write(host.work, start)
        return host.work + len(start) // 4

    def play(
        self,
        players: int,
        seed: int,
        first: int,
        count: int,
        checking: bool = False,
        origin: Game | None = None,
        bots: Sequence[Bot] = (),
    ) -> list[Outcome]:
        """Games `first` and on, of the run with this seed. `bots` has one for each seat, or none for random play."""
        valid_game(self._rules, players, seed)
        table = Table(tuple(bots or [Bot(memory.RANDOM)] * players), seed, 1, checking, state_of(origin))
        return list(self.batch(table, first, count))

    def batch(self, table: Table, first: int, count: int) -> Batch:
        assert not self._random_only or all(bot.code == memory.RANDOM for bot in table.bots)
        started = time.perf_counter()
        players, _ = valid_game(self._rules, len(table.bots), table.seed)
        shape = table.measure_layout.shape if table.measure_layout else plain_shape(self._host.program, players)
        shape = replace(shape, words=shape.words + table.spare_words)
        batch = Batch(shape, first, b"", {}, {}, {}, 0)
        parts = []
        with self._host.holding() as host:
            rows = self._set_origin(players, table.start)
            host.memory[memory.MEASURE_ROW_WORDS], host.memory[memory.MEASURE_COLUMNS] = shape.words, 0
            if table.measure_layout:
                rows = table.measure_layout.install(host, rows)
            values = host.place_values([bot.value for bot in table.bots])
            for seat, bot in enumerate(table.bots):
                host.memory[memory.SEAT_BOTS + 2 * seat] = bot.code
                host.memory[memory.SEAT_BOTS + 2 * seat + 1] = bot.budget
                host.memory[memory.SEAT_NETWORKS + seat] = values[seat]
            flags, preferences = host.program.constants["APPLIED"], host.program.preference_count
            host.write(flags, bytes(4 * preferences))
            room = (host.work + memory.BATCH_WORDS - rows) // shape.words  # for the games of one call
            if room < 1:
                raise RulesetError([_too_large(host.program)])
            for number in range(first, first + count, room):
                games = min(first + count - number, room)
                self._fill_rows(table, number, games, rows, batch)
                parts.append(host.memory[rows : rows + games * shape.words].tobytes())
            applied = frozenset(number for number, flag in enumerate(host.read(flags, preferences)) if flag)
        return replace(batch, data=b"".join(parts), applied=applied, seconds=time.perf_counter() - started)

    def _fill_rows(self, table: Table, first: int, count: int, rows: int, batch: Batch) -> None:
        """Plays the games, and notes their faults in the batch."""
        registers = self._host.memory
        registers[memory.BATCH_DONE] = 0
        plan = table.seed, first, count, table.rotations, table.start is None, table.checking, rows
        while registers[memory.BATCH_DONE] < count:
            error = self._attempt("play_games", *plan)
            number = first + registers[memory.BATCH_DONE]
            while error is not None and registers[memory.THINKING]:
                is_early = registers[memory.MEASURING] == measuring.MEASURING_LEAD or registers[memory.READING]
                if not is_early:  # Scoring need not work before the end.
                    (batch.unmeasured if registers[memory.MEASURING] else batch.imagined).setdefault(number, error)
                error = self._attempt("resume_game", table.checking, rows)
            if error is not None:
                batch.errors[number] = error
                batch.unmeasured.pop(number, None)
                self._host.call("fail_game", rows)

    def _attempt(self, function: str, *args: int) -> Diagnostic | None:
        try:
            self._host.call(function, *args)
        except Fault as fault:
            return self._host.error(fault).diagnostics[0]
        return None

    def retrace(
        self,
        players: int,
        seed: int,
        number: int,
        origin: Game | None = None,
        checking: bool = False,
        bots: Sequence[Bot] = (),
    ) -> tuple[Game | None, RulesetError | None, Option | None]:
        """One game of a run as a Game, up to its end or its fault; the fault; and the option that met it."""
        game, option = None, None
        own = self._host.call("seed_of_game", seed, number)
        try:
            game = self._rules.start(players, own) if origin is None else origin.copy()
            reseed(game, own)
            while not (broken := checking and broken_invariants(game)) and game.player is not None:
                option = bot_option(game, bots[game.player - 1] if bots else Bot(memory.RANDOM), host=self._host)
                game.choose(option)
                option = None
            if broken:
                raise RulesetError(broken)
            game._standing()
        except RulesetError as error:
            return game, error, option
        return game, None, None

    def playouts(self, game: Game, count: int, seed: int) -> int:
        """Random games from a position, for benchmarks. Gives the number of decisions made."""
        with self._host.holding() as host:
            self._set_origin(0, game._state)
            return host.call("playouts", seed, count)

    def hits(self) -> list[int]:
        return self._host.hits()


def _too_large(program: Program) -> Diagnostic:
    message = "these rules have too many actions, components and measures to play in bulk"
    return Diagnostic(Position(str(program.path)), "error", "too-large", message, "take some out")
