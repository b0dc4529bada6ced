"""Asks a game what its public interface does not tell, for the lab and the front ends.

Examples are why an option is refused, and what the result would be if the game ended now. Some of the answers hold
secrets, so the caller must decide whether a player may be shown them.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple

from tablerules.compiler.program import Program
from tablerules.engine.game import Game, Option, Result, Turn
from tablerules.engine.host import header
from tablerules.engine.journal import ALL_SEEING, Note, Reader, decode, place_words
from tablerules.engine.rules import Rules
from tablerules.engine.views import Viewer
from tablerules.kernel import journal
from tablerules.kernel.faults import BROKEN_INVARIANT
from tablerules.kernel.intrinsics import Fault
from tablerules.kernel.memory import DECLINES, LOG_END, NONE, PLAYERS
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

_LONGEST_LEAD_UP = 90_000  # words of the log, in whole notes


class Payment(NamedTuple):
    held: list[int]  # of each resource
    cost: list[int]  # as the kernel keeps one


def _payment(entry: Note) -> Payment:
    held, cost = ([amount.value, *(count.value for count in amount.parts)] for amount in entry.parts)
    return Payment(held[1:], cost)


@dataclass(frozen=True)
class Refusal:
    """Something that the deciding player is not offered, and the rule that says so. It keeps the others' secrets."""

    key: str
    label: str
    reason: str
    position: Position
    subject: int = field(default=0, compare=False)  # the component that it is about, if the player may know
    unpaid: tuple[str, int, int] | None = field(default=None, compare=False)  # the call that gives its cost
    payments: tuple[Payment, ...] = field(default=(), compare=False)  # the ways in which a later `pay` would fail


def refusals(game: Game) -> list[Refusal]:
    """One that has an offered option's key is numbered after it, or left out if it is just another copy of that."""
    program, found = game._host.program, []
    keys, labels = {option.key for option in game.options()}, {option.label for option in game.options()}
    offered: set[tuple[str, str, int]] = set()
    entries = game._history[-1].entries
    start = max((index for index, entry in enumerate(entries) if entry.tag == journal.ASKED), default=0)
    short: list[Note] = []
    with game._host.holding(game._state):
        for entry in entries[start:] if game.player else ():
            if entry.tag == journal.FELL_SHORT:
                short.append(entry)
            if entry.tag != journal.REFUSED:
                continue
            payments, short = tuple(_payment(one) for one in short if one.value == entry.parts[1].value), []
            value, rule_line = entry.parts[0].value, program.rule_lines[entry.parts[1].value]
            wording = program.wordings[entry.value]
            key, label = wording.key, "".join(piece or "..." for piece in wording.pieces)
            subject, is_worded = 0, False
            with suppress(Fault):  # its words may rely on the very condition that fails
                key, label = game._describe(entry.value, value)
                subject, is_worded = _subject(game, entry.value, value), True
            if key in keys:
                offered = offered or {_identity(game, *option) for option in game._listed()}
                if not is_worded or _identity(game, entry.value, value) in offered:
                    continue
                key, label = _next_free(key, keys), _next_free(label, labels)
            unpaid = (wording.unpaid, value, entry.parts[1].value) if wording.unpaid else None
            found.append(Refusal(key, label, rule_line.text, rule_line.position, subject, unpaid, payments))
    return list(dict.fromkeys(found))


def _identity(game: Game, block: int, value: int) -> tuple[str, str, int]:
    """All that the deciding player can tell an option by: its key, its label and its item."""
    subject = _subject(game, block, value)
    return *game._describe(block, value), subject and game._host.program.ruleset.item(subject).original


def _next_free(text: str, taken: set[str]) -> str:
    return next(each for each in chain([text], (f"{text} ({n})" for n in count(2))) if each not in taken)


def subjects(game: Game) -> list[int]:
    """For each option, the component that it picks or that its action is for. 0 for none, or for a hidden one."""
    listed = game._listed() if game.options() else []
    with game._host.holding(game._state):
        return [_subject(game, block, value) for block, value in listed]


def _subject(game: Game, block: int, value: int) -> int:
    host = game._host
    if not host.program.wordings[block].has_subject:
        return 0
    note = game._notes(block, value)[0]
    known = note.tag == journal.A_COMPONENT and note.value != NONE and Reader(host.program, game.player or 0).sees(note)
    return note.value if known else 0


def unveiled(game: Game) -> list[Option]:
    """The options as they would be worded with no secrets kept, so that a scenario can say which one it means."""
    listed, reader = game._listed() if game.player else [], Reader(game._host.program, ALL_SEEING)
    with game._host.holding(game._state):
        return [Option(*reader.option(block, game._notes(block, value))) for block, value in listed]


def lead_up(game: Game, key: str, seat: int | None) -> list[str]:
    """What the seat's log would gain from taking this option, up to the fault that it runs into."""
    index = [option.key for option in game.options()].index(key)
    with game._host.holding(game._state) as host:
        host.write(host.work, game._script)
        with suppress(Fault):
            host.call("choose_option", index)
        program, start = host.program, host.program.constants["LOG"]
        log = host.read(start, min(host.memory[LOG_END] - start, _LONGEST_LEAD_UP))
    if len(log) == _LONGEST_LEAD_UP:
        del log[max(at for at in range(0, len(log), 3) if log[at] < 0) :]
    notes = decode(program.ruleset, log)
    if notes and notes[-1].tag == journal.SAID and len(notes[-1].parts) < program.texts[notes[-1].value].count(None):
        notes.pop()  # One of its values is at fault.
    return list(Reader(program, seat or 0).lines(notes))


def is_formality(game: Game, *, unwatched: bool) -> bool:
    """Whether the only option is "done" or "no", and passing over it tells nothing to anyone who may be watching."""
    listed = game._listed() if game.player else []
    return len(listed) == 1 and bool(game._flags(listed[0][0]) & DECLINES) and (unwatched or not game._withheld)


def history(game: Game) -> list[Turn]:
    return game._history


def standing(game: Game) -> Result:
    """The result if the game ended now."""
    return game._standing()


def reseed(game: Game, seed: int) -> None:
    """Gives the game other future rolls and shuffles. What is already shuffled stays as it lies."""
    with game._host.holding(game._state) as host:
        host.call("reseed", seed)
        game._state = host.state()


def broken_invariants(game: Game) -> list[Diagnostic]:
    with game._host.holding(game._state) as host:
        broken = [n for n in range(len(host.program.ruleset.invariants)) if not host.call("work_out", n, NONE)]
        return [host.error(Fault(BROKEN_INVARIANT, 0, number)).diagnostics[0] for number in broken]


def whereabouts(game: Game) -> dict[str, list[int]]:
    """Every zone's true contents, as component numbers."""
    program = game._host.program
    viewer, zones = Viewer(program, game._state, 0), {}
    for address, place in program.places.items():
        if place.store.is_zone:
            name = place_words(program, address)
            zones[f"{name} at {address}" if name in zones else name] = viewer.items(address)
    return zones


def hits(rules: Rules) -> list[int]:
    """By rule_line, how often the games of these counting rules have used it."""
    return rules._host.hits()


def is_played_by(game: Game, program: Program, players: int) -> bool:
    return game._host.program is program and header(game._state, PLAYERS) == players
