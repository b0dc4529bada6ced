"""The bots' names, and how one makes a single move. Whole games of bots run in the kernel (lab/runs/workers.py)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from tablerules.kernel import memory
from tablerules.source.diagnostics import Diagnostic, suggest

if TYPE_CHECKING:
    from tablerules.compiler.program import CompiledStrategy
    from tablerules.engine.bots import Bot
    from tablerules.engine.game import Game, Option
    from tablerules.engine.rules import Rules

HUMAN = "human"
LEARNED = "learned"
_KINDS = {"random": memory.RANDOM, "greedy": memory.GREEDY, "search": memory.SEARCH, LEARNED: memory.LEARNER}
BOTS = tuple(_KINDS)
BEGINNER = "greedy"
MOST_STEPS = 100_000_000


def parse_bots(text: str, *, humans: bool = False, strategies: Iterable[str] | None = ()) -> tuple[str, ...]:
    """The names in a list with commas. Raises ValueError, in words for the user.

    If `strategies` is None, the rules are not yet loaded. Any word may then be one, and `check_bots` must follow.
    """
    names = [name.strip().lower() for name in text.split(",")]
    if strategies is None:
        strategies = [name for name in names if name.isidentifier() and name not in (HUMAN, *BOTS)]
    return tuple(_valid_name(name, humans, tuple(strategies)) for name in names)


def strategies_of(rules: Rules) -> Mapping[str, CompiledStrategy]:
    return rules._program.strategies


def check_bots(names: Iterable[str], rules: Rules) -> None:
    """Raises ValueError if a name is neither a bot's nor that of one of these rules' strategies."""
    for name in names:
        _valid_name(name, name == HUMAN, tuple(strategies_of(rules)))


def _valid_name(name: str, humans: bool, strategies: tuple[str, ...]) -> str:
    known = (HUMAN, *BOTS, *strategies) if humans else (*BOTS, *strategies)
    kind, colon, budget = name.partition(":")
    if kind == HUMAN and not humans:
        raise ValueError("only bots play here; `tablerules play` seats humans")
    if kind not in known:
        raise ValueError(f"there is no bot {kind!r}; {suggest(kind, known, 'choose from ' + ', '.join(known))}")
    if not colon:
        return kind
    if kind in (HUMAN, "random", *strategies):
        raise ValueError(f"{kind!r} takes no budget; leave out ':{budget}'")
    if not (budget.isascii() and budget.isdigit() and len(budget) < 20 and 1 <= int(budget) <= MOST_STEPS):
        raise ValueError(f"a budget is a number of steps from 1 to {MOST_STEPS}, as in {kind}:500; not {budget!r}")
    return f"{kind}:{int(budget)}"


def seat_bots(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    """A name for each seat, from one for all or one a seat. Raises ValueError."""
    if len(names) not in (1, players):
        raise ValueError(f"{len(names)} names for {players} players; give one for all seats, or one a seat")
    return names * players if len(names) == 1 else names


def needs_training(names: Iterable[str], *sides: Rules) -> bool:
    """Whether `learned` is among them, or decides for one of them that is a strategy of any of these rules."""
    plans = (plan for rules in sides for plan in strategies_of(rules).items())
    learners = {LEARNED, *(name for name, strategy in plans if strategy.otherwise == LEARNED)}
    return any(name.partition(":")[0] in learners for name in names)


def bot_named(name: str, value: bytes | None = b"", strategies: Mapping[str, CompiledStrategy] | None = None) -> Bot:
    """For a name from `parse_bots`. `learned` needs the table of its value, from lab/learning.

    A `value` of None means that it is still training, and a beginner stands in for it.
    """
    from tablerules.engine.bots import Bot

    if strategies and name in strategies:
        return bot_named(strategies[name].otherwise, value)._replace(strategy=strategies[name].number)
    word, _, budget = _valid_name(name, False, tuple(strategies or ())).partition(":")
    if word != LEARNED:
        return Bot(_KINDS[word], int(budget or 0), b"")
    if value is None:
        return bot_named(BEGINNER)
    if not value:
        raise ValueError("`learned` has not been trained for these rules")
    return Bot(_KINDS[word], int(budget or 0), value)


def bot_move(
    bot: str, game: Game, report: Callable[[Diagnostic], object] | None = None, value: bytes | None = b""
) -> Option:
    """The move of the seat that must decide. `report` hears of a fault that the bot only imagined.

    A bot's luck is keyed by the game's seed and the move's number. So it takes nothing from the game's own dice, and
    plays the same after an undo or a resume.
    """
    from tablerules.engine.bots import bot_option

    return bot_option(game, bot_named(bot, value, game._host.program.strategies), report=report)
