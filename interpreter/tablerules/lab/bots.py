"""The bots' names, and how one makes a single move. Whole games of bots run in the kernel (batches.py)."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

from tablerules.source.diagnostics import suggest

if TYPE_CHECKING:
    from tablerules.engine.game import Game, Option

HUMAN = "human"
BOTS = ("random",)
DEFAULT_BOT = "random"


def parse_bots(text: str, *, humans: bool = False) -> tuple[str, ...]:
    """The names in a list with commas. Raises ValueError, in words for the user."""
    known = (HUMAN, *BOTS) if humans else BOTS
    names = tuple(name.strip().lower() for name in text.split(","))
    for name in names:
        if name == HUMAN and not humans:
            raise ValueError("only bots play here; `tablerules play` seats humans")
        if name not in known:
            raise ValueError(f"there is no bot {name!r}; {suggest(name, known, 'choose from ' + ', '.join(known))}")
    return names


def seat_bots(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    """A name for each seat, from one for all or one a seat. Raises ValueError."""
    if len(names) not in (1, players):
        raise ValueError(f"{len(names)} names for {players} players; give one for all seats, or one a seat")
    return names * players if len(names) == 1 else names


def bot_move(bot: str, game: Game, seed: int, moves_made: int) -> Option:
    """The move of the seat that must decide.

    A bot's luck is keyed by the seed, its seat and the move's number. So it takes nothing from the game's own dice,
    and plays the same after an undo or a resume.
    """
    luck = hashlib.sha256(f"{bot} {seed} {game.player} {moves_made}".encode()).digest()
    options = game.options()
    return options[int.from_bytes(luck[:8]) % len(options)]
