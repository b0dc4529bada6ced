"""The bots' names, and how one makes a single move. Whole games of bots run in the kernel (lab/runs/workers.py)."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from tablerules.kernel import memory
from tablerules.source.diagnostics import Diagnostic, suggest

if TYPE_CHECKING:
    from tablerules.engine.bots import Bot
    from tablerules.engine.game import Game, Option

HUMAN = "human"
LEARNED = "learned"
_KINDS = {"random": memory.RANDOM, "greedy": memory.GREEDY, "search": memory.SEARCH, LEARNED: memory.LEARNER}
BOTS = tuple(_KINDS)
DEFAULT_BOT = "greedy"
MOST_STEPS = 100_000_000


def parse_bots(text: str, *, humans: bool = False) -> tuple[str, ...]:
    """The names in a list with commas. Raises ValueError, in words for the user."""
    return tuple(_valid_name(name.strip().lower(), humans) for name in text.split(","))


def _valid_name(name: str, humans: bool) -> str:
    known = (HUMAN, *BOTS) if humans else BOTS
    kind, colon, budget = name.partition(":")
    if kind == HUMAN and not humans:
        raise ValueError("only bots play here; `tablerules play` seats humans")
    if kind not in known:
        raise ValueError(f"there is no bot {kind!r}; {suggest(kind, known, 'choose from ' + ', '.join(known))}")
    if not colon:
        return kind
    if kind in (HUMAN, "random"):
        raise ValueError(f"{kind!r} takes no budget; leave out ':{budget}'")
    if not (budget.isascii() and budget.isdigit() and len(budget) < 20 and 1 <= int(budget) <= MOST_STEPS):
        raise ValueError(f"a budget is a number of steps from 1 to {MOST_STEPS}, as in {kind}:500; not {budget!r}")
    return f"{kind}:{int(budget)}"


def seat_bots(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    """A name for each seat, from one for all or one a seat. Raises ValueError."""
    if len(names) not in (1, players):
        raise ValueError(f"{len(names)} names for {players} players; give one for all seats, or one a seat")
    return names * players if len(names) == 1 else names


def needs_training(names: Iterable[str]) -> bool:
    return any(name.partition(":")[0] == LEARNED for name in names)


def bot_named(name: str, value: bytes = b"") -> Bot:
    """For a name from `parse_bots`. `learned` needs the table of its value, from lab/learning."""
    from tablerules.engine.bots import Bot

    word, _, budget = name.partition(":")
    if word == LEARNED and not value:
        raise ValueError("`learned` has not been trained for these rules")
    return Bot(_KINDS[word], int(budget or 0), value if word == LEARNED else b"")


def bot_move(bot: str, game: Game, report: Callable[[Diagnostic], object] | None = None, value: bytes = b"") -> Option:
    """The move of the seat that must decide. `report` hears of a fault that the bot only imagined.

    A bot's luck is keyed by the game's seed and the move's number. So it takes nothing from the game's own dice, and
    plays the same after an undo or a resume.
    """
    from tablerules.engine.bots import bot_option

    return bot_option(game, bot_named(bot, value), report=report)
