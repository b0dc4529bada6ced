"""Bulk play: many games for each call into the machine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.game import Game, Option, read_scores, seats_in
from tablerules.engine.host import Engine, Host
from tablerules.engine.inspection import broken_invariants, reseed
from tablerules.engine.rules import Rules, valid_game
from tablerules.kernel import memory
from tablerules.kernel.intrinsics import Fault
from tablerules.source.diagnostics import Diagnostic, RulesetError

_ROWS_WORDS = 1 << 16  # the room for one call's outcomes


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


class Runner:
    """Plays games between bots on a machine of its own. Use one for each thread."""

    def __init__(self, rules: Rules, engine: Engine = "python") -> None:
        self._rules = rules
        self._host = Host(rules._program, engine)

    def _set_origin(self, players: int, origin: Game | None) -> int:
        """Puts the starting position in the work area, and gives the address past it."""
        host = self._host
        if origin is None:
            host.call("lay_out", players, 0)
        state = host.state() if origin is None else origin._state
        host.write(host.work, state)
        return host.work + len(state) // 4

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
        """Games `first` and on, of the run with this seed. `checking` tests the invariants at every decision.

        `bots` has one for each seat, or none for random play.
        """
        valid_game(self._rules, players, seed)
        size = memory.OUTCOME_SCORES + players * self._host.program.constants["SCORE_WORDS"]
        outcomes: list[Outcome] = []
        with self._host.holding() as host:
            rows = self._set_origin(players, origin)
            for seat, bot in enumerate(bots or [Bot(memory.RANDOM)] * players):
                host.memory[memory.SEAT_BOTS + 2 * seat], host.memory[memory.SEAT_BOTS + 2 * seat + 1] = bot
            while len(outcomes) < count:
                number = first + len(outcomes)
                games = min(count - len(outcomes), max(_ROWS_WORDS // size, 1))
                error, imagined = self._attempt("play_games", seed, number, games, origin is None, checking, rows), None
                while error is not None and host.memory[memory.THINKING]:
                    imagined = imagined or error
                    error = self._attempt("resume_game", checking, rows)
                done = host.memory[memory.BATCH_DONE]
                outcomes += [self._outcome(number + n, host.read(rows + n * size, size), players) for n in range(done)]
                if error is not None:
                    own = host.call("seed_of_game", seed, number + done)
                    progress = host.memory[memory.ROUND], host.memory[memory.DECISIONS]
                    outcomes.append(Outcome(number + done, own, "error", *progress, error=error))
                if imagined is not None:
                    outcomes[-1] = replace(outcomes[-1], imagined=imagined)
        return outcomes

    def _attempt(self, function: str, *args: int) -> Diagnostic | None:
        try:
            self._host.call(function, *args)
        except Fault as fault:
            return self._host.error(fault).diagnostics[0]
        return None

    def _outcome(self, number: int, row: list[int], players: int) -> Outcome:
        return Outcome(
            number,
            row[memory.OUTCOME_SEED] << 24 | row[memory.OUTCOME_SEED + 1],
            "capped" if row[memory.OUTCOME_STATUS] == memory.CAPPED else "finished",
            row[memory.OUTCOME_ROUNDS],
            row[memory.OUTCOME_DECISIONS],
            seats_in(row[memory.OUTCOME_WINNERS]),
            *read_scores(self._host.program, row[memory.OUTCOME_SCORES :], players),
        )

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
            self._set_origin(0, game)
            return host.call("playouts", seed, count)

    def hits(self) -> list[int]:
        return self._host.hits()
