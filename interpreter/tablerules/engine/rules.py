"""A loaded ruleset, from which games are started.

`Rules` is the public face of a compiled `Program`. It makes its `Host` only when one is first needed, and is pickled
without it, so rules can be sent to another process.
"""

from __future__ import annotations

from functools import cached_property

from tablerules.compiler.program import Program
from tablerules.engine.game import Game
from tablerules.engine.host import Engine, Host
from tablerules.source.diagnostics import Diagnostic, RulesetError

MAX_SEED = 2**63 - 1


class Rules:
    """A checked, compiled ruleset, from `tablerules.load`. It never changes, and any number of games can share it."""

    def __init__(self, program: Program, engine: Engine = "python") -> None:
        self._program = program
        self._engine: Engine = engine

    @cached_property
    def _host(self) -> Host:
        return Host(self._program, self._engine)

    def __reduce__(self) -> tuple[type[Rules], tuple[Program, Engine]]:
        return Rules, (self._program, self._engine)

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    @property
    def name(self) -> str:
        return self._program.ruleset.name

    @property
    def text(self) -> str:
        return self._program.ruleset.text

    @property
    def players(self) -> range:
        """The numbers of players that the game allows."""
        return range(self._program.ruleset.min_players, self._program.ruleset.max_players + 1)

    @property
    def settings(self) -> dict[str, int | bool | str]:
        """Every setting's value."""
        return {name: setting.value for name, setting in self._program.ruleset.settings.items()}

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(path.stem for path in self._program.variant_paths)

    @property
    def stand_in(self) -> tuple[str, ...]:
        """Notes on the data in play that is invented, and not the published game's."""
        return self._program.ruleset.stand_in

    @property
    def digest(self) -> str:
        """A hash of the rules and settings, which comments and layout don't change."""
        return self._program.digest

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self._program.warnings

    def start(self, players: int | None = None, seed: int = 0) -> Game:
        """A new game, by default for the fewest players. The same seed and choices give the same game."""
        with self._host.holding() as host:
            host.call("lay_out", *valid_game(self, players, seed))
            host.call("start_game")
            return Game(host)


def valid_game(rules: Rules, players: int | None, seed: int) -> tuple[int, int]:
    """The number of players and the seed, or a ValueError. A game that can't be set up is a RulesetError."""
    allowed = rules.players
    players = allowed.start if players is None else players
    if not isinstance(players, int) or players not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
        raise ValueError(f"{rules.name} is for {span} players, not {players!r}")
    if not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    if refusal := rules._program.ruleset.refusals.get(players):
        raise RulesetError([refusal])
    return players, seed


def program_of(rules: Rules) -> Program:
    return rules._program


def house_rules(rules: Rules) -> str:
    """The variants and settings in use, in words. Empty for the base game."""
    program = program_of(rules)
    declared = program.ruleset.settings.values()
    unchanged = {each.name for each in declared if each.formerly is not None and each.value == each.default}
    overrides = {name: value for name, value in program.overrides.items() if name not in unchanged}  # Records name all.
    return ", ".join([*rules.variants, *(f"{name}={written(value)}" for name, value in overrides.items())])


def written(value: object) -> str:
    """A setting's value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)
