"""A game in play, as programs see it: who decides, what their options are, and what each seat knows.

A `Game` keeps its state as bytes, which makes it cheap to copy. To make a move, it puts those bytes in the machine of
its `Host`, calls the kernel, and takes the new state and the log back out.
"""

from __future__ import annotations

import copy
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from tablerules.compiler.program import Program
from tablerules.engine.host import Host, header, words
from tablerules.engine.journal import Note, Reader, chance_outcomes, decode
from tablerules.engine.views import Viewer
from tablerules.kernel import memory
from tablerules.language.words import team_words


class IllegalChoice(ValueError):
    """The choice is not one of the present options. The game is unchanged."""


@dataclass(frozen=True)
class Option:
    """`key` names it in records and scenarios, and is unique within its decision; `label` is what a player reads."""

    key: str
    label: str

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True)
class Result:
    """Seats count from 1. `winners` is empty if nobody wins. A `capped` game was stopped by the round cap."""

    winners: tuple[int, ...]
    scores: dict[int, int]
    categories: dict[int, dict[str, int]]
    rivals: dict[str, dict[str, int]]
    capped: bool
    rounds: int
    teams: dict[int, str] = field(default_factory=dict)  # by seat, once the game is over; a player alone has none


@dataclass(frozen=True)
class Turn:
    """A decision, or the start of the game, and all that followed up to the next one."""

    seat: int | None
    key: str | None
    label: str | None
    revealed: bool  # whether it rolled, shuffled or showed something hidden
    entries: list[Note] = field(repr=False)
    program: Program = field(repr=False)
    lines: dict[int, list[str]] = field(default_factory=dict, repr=False, compare=False)  # by reader, once worked out

    @property
    def chance(self) -> list[str]:
        return chance_outcomes(self.program, self.entries)


def read_scores(program: Program, rows: list[int], players: int) -> tuple[dict[int, int], dict[int, dict[str, int]]]:
    """Totals and categories by seat, from the kernel's score sheet."""
    size, names = program.constants["SCORE_WORDS"], program.ruleset.categories
    seats = range(1, players + 1)
    totals = {seat: rows[(seat - 1) * size + memory.SCORE_TOTAL] for seat in seats}
    return totals, {seat: dict(zip(names, rows[seat * size - len(names) : seat * size], strict=True)) for seat in seats}


def _read_teams(program: Program, rows: list[int], players: int) -> dict[int, str]:
    size, place = program.constants["SCORE_WORDS"], memory.SCORE_KEYS + program.constants["RANK_KEYS"]
    names = (team_words(program.ruleset, team) for team in rows[place : players * size : size])
    return {seat: name for seat, name in enumerate(names, 1) if name}


def seats_in(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(1, bits.bit_length()) if bits >> seat & 1)


class Game:
    """A game in play, from `Rules.start`. If the rules fail, a method raises RulesetError and changes nothing."""

    def __init__(self, host: Host, script: bytes = b"") -> None:
        self._host = host
        self._script = script  # a scenario's rolls and draws
        self._history: list[Turn] = []
        self._record(None, None)

    def _record(self, seat: int | None, option: Option | None) -> None:
        """Takes over what the machine has just done."""
        host = self._host
        entries = decode(host.program.ruleset, host.log())
        key, label = (option.key, option.label) if option else (None, None)
        self._history.append(Turn(seat, key, label, bool(host.memory[memory.LEARNED]), entries, host.program))
        self._state = host.state()
        self._withheld = bool(host.memory[memory.WITHHELD])
        self._options: list[Option] | None = None

    def __repr__(self) -> str:
        return (
            f"<Game of {self._host.program.ruleset.name!r}: {'over' if self.over else f'seat {self.player} decides'}>"
        )

    @property
    def over(self) -> bool:
        return header(self._state, memory.STATUS) in (memory.FINISHED, memory.CAPPED)

    @property
    def player(self) -> int | None:
        """The seat that must decide now, or None once the game is over."""
        seat = header(self._state, memory.DECIDER)
        return None if seat == memory.NONE else seat

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self._standing() if self.over else None

    def options(self) -> list[Option]:
        """What `player` may choose now."""
        if self._options is None:
            listed = self._listed()
            keys: Counter[str] = Counter()
            labels: Counter[str] = Counter()
            with self._host.holding(self._state):
                found = [self._describe(block, value) for block, value in listed]
                order = self._numbering(listed)
            named = {n: Option(_numbered(found[n][0], keys), _numbered(found[n][1], labels)) for n in order}
            self._options = [named[n] for n in range(len(listed))]
        return list(self._options)

    def _listed(self) -> list[tuple[int, int]]:
        """Each option's block and value."""
        raw = words(self._state)[header(self._state, memory.OPTIONS) - memory.STATE :]
        return list(zip(raw[::2], raw[1::2], strict=True))

    def _flags(self, block: int) -> int:
        return self._host.memory[
            self._host.program.constants["BLOCK_INFO"] + block * memory.BLOCK_WORDS + memory.BLOCK_FLAGS
        ]

    def _numbering(self, listed: list[tuple[int, int]]) -> list[int]:
        """A zone's further copies are numbered last, so a key means the same whether or not a rule tells them apart."""
        program, met, repeats = self._host.program, set(), []
        for block, card in listed:
            twins = None
            if self._flags(block) & memory.MAY_MERGE:
                zone = header(self._state, program.constants["LOCATIONS"] + card)
                twins = block, program.ruleset.item(card).original, zone
            repeats.append(twins is not None and twins in met)
            met.add(twins)
        return sorted(range(len(listed)), key=repeats.__getitem__)

    def _describe(self, block: int, value: int) -> tuple[str, str]:
        """The key and label of an option or a question. This game's state must be in the machine."""
        return Reader(self._host.program, self.player or 0).option(block, self._notes(block, value))

    def _notes(self, block: int, value: int) -> list[Note]:
        """The values in its words, of which an option's subject is the first."""
        self._host.call("describe", block, value)
        return decode(self._host.program.ruleset, self._host.log())[0].parts

    def choose(self, option: Option | str) -> None:
        """Takes an option, given as such or by its key or label, and plays on to the next decision."""
        options, wanted = self.options(), option.key if isinstance(option, Option) else option
        index = next((n for n, each in enumerate(options) if each.key == wanted), None)
        if index is None and isinstance(option, str):
            index = next((n for n, each in enumerate(options) if each.label == wanted), None)
        if index is None:
            # The options are not listed: the caller may be acting for a seat that must not see them.
            raise IllegalChoice(f"{wanted!r} is not an option of seat {self.player}" if options else "the game is over")
        with self._host.holding(self._state) as host:
            host.write(host.work, self._script)
            host.call("choose_option", index)
            self._record(self.player, options[index])

    def copy(self) -> Game:
        """An independent game in the same position."""
        twin = copy.copy(self)
        twin._history = list(self._history)
        return twin

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def log(self, seat: int | None) -> list[str]:
        """What has happened, as far as this seat knows. None is an onlooker."""
        reader = self._reader(seat)
        for turn in self._history:
            if reader not in turn.lines:
                turn.lines[reader] = list(Reader(turn.program, reader).lines(turn.entries))
        return [line for turn in self._history for line in turn.lines[reader]]

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that this seat knows, as JSON data. None is an onlooker."""
        program, state = self._host.program, self._state
        phase, prompt = header(state, memory.PHASE), None
        reader = self._reader(seat)
        viewer = Viewer(program, self._state_for(reader), reader)
        if seat is not None and seat == self.player:
            with self._host.holding(state):
                prompt = self._describe(header(state, memory.ASKING), 0)[1]
        return {
            "seat": seat,
            "players": viewer.players,
            "player": self.player if self._knows_who_decides(reader) else None,
            "over": self.over,
            "round": header(state, memory.ROUND),
            "phase": program.ruleset.phases[phase - 1].text if phase else "Setup",
            "prompt": prompt,
            **viewer.view(),
            "log": self.log(seat),
        }

    def _state_for(self, reader: int) -> bytes:
        """In a `together`, each seat has its own results before it, and nobody else's."""
        if not header(self._state, memory.SET_ASIDE) or self.player is None:
            return self._state
        with self._host.holding(self._state) as host:
            host.call("take_seat", reader)
            return host.state()

    def _knows_who_decides(self, reader: int) -> bool:
        state, phases = self._state, self._host.program.ruleset.phases
        hidden = header(state, memory.CHOOSING) and phases[header(state, memory.PHASE) - 1].hides_turns
        return reader == self.player or not (hidden or header(state, memory.DEAF) >> reader & 1)

    def _reader(self, seat: int | None) -> int:
        players = header(self._state, memory.PLAYERS)
        if seat is not None and (not isinstance(seat, int) or not 1 <= seat <= players):
            raise ValueError(f"this game has seats 1 to {players}, not {seat!r}")
        return seat or 0

    def _standing(self) -> Result:
        program, players = self._host.program, header(self._state, memory.PLAYERS)
        size, rivals = players * program.constants["SCORE_WORDS"], program.ruleset.rivals
        with self._host.holding(self._state) as host:
            winners = seats_in(host.call("score_game"))
            rows = host.read(program.constants["SCORES"], size + sum(map(len, rivals.values())))
        points = iter(rows[size:])
        return Result(
            winners,
            *read_scores(program, rows, players),
            {rival: {name: next(points) for name in names} for rival, names in rivals.items()},
            header(self._state, memory.STATUS) == memory.CAPPED,
            header(self._state, memory.ROUND),
            _read_teams(program, rows, players) if self.over and program.ruleset.team else {},
        )


def _numbered(text: str, seen: Counter[str]) -> str:
    seen[text] += 1
    return text if seen[text] == 1 else _numbered(f"{text} ({seen[text]})", seen)
