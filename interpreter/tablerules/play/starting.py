"""How every front end starts a game, or goes on with a saved one: who sits where, the seed, and what has changed."""

from __future__ import annotations

import re
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tablerules.engine.bot_names import HUMAN, LEARNED, parse_bots, strategies_of
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Record
from tablerules.engine.rules import Rules
from tablerules.play.match import Match

_SEED_BITS = 53  # Too many to find by trying, and any reader of JSON keeps a number of this size exactly.


def usual_seats(players: int) -> tuple[str, ...]:
    """One person against bots."""
    return (HUMAN, *[LEARNED] * (players - 1))


def recorded_seats(record: Record, rules: Rules) -> tuple[str, ...]:
    """Who played, or the usual seats if the record does not say. Raises ValueError, in words for the user."""
    if not record.setup.bots:
        return usual_seats(record.start.players)
    return parse_bots(",".join(record.setup.bots), humans=True, strategies=strategies_of(rules))


def new_match(rules: Rules, seats: Sequence[str], seed: int | None = None) -> Match:
    return Match.begin(rules, seats, secrets.randbits(_SEED_BITS) if seed is None else seed)


@dataclass(frozen=True)
class Resumed:
    """`change` tells the player how the rules have departed from the record, if they have. It names no card."""

    match: Match
    change: str


def resume_match(rules: Rules, seats: Sequence[str], file: RecordFile, *, in_a_copy: bool = False) -> Resumed:
    """Raises RecordMismatch if a move no longer stands; a copy goes on from those that do, and has no file yet."""
    digest, moves = file.record.setup.digest, len(file.record.moves)
    settings = _changed_settings(file.record.setup.values, rules.settings)
    match = Match.branch(rules, seats, file.record) if in_a_copy else Match.resume(rules, seats, file)
    if (kept := len(match.record.moves)) < moves:
        counted = "1 move" if moves == 1 else f"{moves} moves"
        change = f"The rules now agree with only {kept} of the {counted}; play goes on from there."
    elif rules.digest != digest:
        change = "The rules have changed since this game was saved, but all its moves still stand."
    else:
        return Resumed(match, "")
    return Resumed(match, f"{change} The setting {'; '.join(settings)}." if settings else change)


def _changed_settings(saved: Mapping[str, object], today: Mapping[str, object]) -> list[str]:
    def typed(value: object) -> object:
        return str(value).lower() if isinstance(value, bool) else value

    changed = (name for name in today if name in saved and typed(saved[name]) != typed(today[name]))
    return [f"{name} was {typed(saved[name])} and is now {typed(today[name])}" for name in changed]


def record_stem(rules: Rules) -> str:
    """A name for the file of a game that is saved now."""
    name = re.sub(r"\W+", "-", rules.name.lower()).strip("-")[:40] or "game"
    return f"{name}-{time.strftime('%Y%m%d-%H%M')}"
