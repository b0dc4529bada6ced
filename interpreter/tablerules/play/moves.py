"""Finds the moves that a player can make with one gesture on the table.

The rules ask one small question at a time: first where a tile goes, and then which way round. A player thinks of that
as one move, and wants to see it before making it. So beside each single option, this lists the runs of options that
lay a tile or a shape, and those that start with one of the ruleset's `shortcuts`. It finds them by trying options in a
determinized copy of the game, and stops wherever the table would change or something new would be seen.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tablerules.engine.concerns import Concern, concerns
from tablerules.engine.determinization import determinized
from tablerules.engine.displaying import Displayer
from tablerules.engine.game import Game, Option
from tablerules.engine.inspection import history
from tablerules.language.types import SHAPE
from tablerules.source.diagnostics import RulesetError

_LONGEST_MOVE = 3  # A place, a way round, and perhaps which side is up.
_MOST_TRIES = 400  # Options tried for one decision. The rest are left as single steps.


@dataclass(frozen=True)
class Move:
    """One or more options, each of which answers the question that the one before it leads to."""

    options: tuple[Option, ...]
    concerns: tuple[Concern, ...]
    spot: Concern | None = None  # Where it lays a tile or a shape, if it does.

    @property
    def label(self) -> str:
        return ": ".join(option.label for option in self.options)

    @property
    def seat(self) -> int:
        """The player whom it is aimed at, if any."""
        return next((concern.seat for concern in self.concerns if concern.seat), 0)

    @property
    def way_round(self) -> list[str]:
        return [concern.value for concern in self.concerns if concern is not self.spot]


def position(game: Game, seat: int | None) -> list[object] | None:
    """What stays as it was after a pick that is only a step towards a move. None if the view runs into a fault."""
    try:
        view = game.view(seat)
    except RulesetError:
        return None
    return [view[key] for key in ("player", "round", "phase", "supply", "table", "seats", "components")]


class Moves:
    """The moves of the seat that must decide. `all` starts with the single options, in their order.

    `picked` are the steps that this seat has already taken towards its move.
    """

    def __init__(self, game: Game, displayer: Displayer, picked: Sequence[Concern]) -> None:
        self._game, self._program, self._seat = game.copy(), displayer.program, displayer.seat
        self._ruleset = ruleset = displayer.ruleset
        self._has_shapes = bool(ruleset.enums.get(SHAPE.name))
        self._tries_left = _MOST_TRIES
        self._picked = picked
        self._picked_spot = next((pick for pick in reversed(picked) if self._is_spot(pick)), None)
        firsts = [Move((option,), (concern,)) for option, concern in self._options(game, displayer)]
        self.all: list[Move] = []
        longer: list[Move] = []
        for first in firsts:
            found = list(self._whole(first, None))
            self.all.append(next((move for move in found if len(move.options) == 1), first))
            longer += [move for move in found if len(move.options) > 1]
        self.all += longer

    def after(self, move: Move) -> Game | None:
        """The game as the mover can expect it to be. None if the rules would fail."""
        try:
            game = self._imagined.copy()
            for option in move.options:
                game.choose(option)
        except (RulesetError, ValueError):
            return None
        return game

    @cached_property
    def _imagined(self) -> Game:
        return determinized(self._game)

    @cached_property
    def _position(self) -> list[object] | None:
        return position(self._imagined, self._seat)

    def _options(self, game: Game, displayer: Displayer) -> list[tuple[Option, Concern]]:
        return list(zip(game.options(), concerns(game, displayer), strict=True))

    def _is_spot(self, concern: Concern) -> bool:
        is_space = bool(concern.item) and self._ruleset.kinds[self._ruleset.item(concern.item).kind].shape == "grid"
        return concern.sort == "place" or (is_space and self._has_shapes)

    def _whole(self, move: Move, before: Game | None) -> Iterator[Move]:
        """The moves that start so. `before` is the game before this one's last option, if it has several."""
        first = move.concerns[0]
        if not first.names.isdisjoint(self._ruleset.display.shortcuts):
            yield from self._longer(move, before)[0]
            return
        turns = [concern for concern in move.concerns if concern.sort in ("shape", "direction")]
        spot = next(filter(self._is_spot, move.concerns), self._picked_spot if turns else None)
        if not (spot or turns):
            return
        is_whole = spot is not None and any(concern.sort == "shape" for concern in (*turns, *self._picked))
        longer, game = ([], None) if is_whole or len(move.options) == _LONGEST_MOVE else self._longer(move, before)
        # What follows is part of the laying only if it is a place, a way round, or a yes or no for a flipped tile.
        if longer and all(self._lays(each.concerns[-1], spot) for each in longer):
            for each in longer:
                yield from self._whole(each, game)
        elif spot is not None and (turns or spot.sort == "place" or not longer):
            yield Move(move.options, move.concerns, spot)

    def _lays(self, concern: Concern, spot: Concern | None) -> bool:
        if spot is None:
            return self._is_spot(concern)
        return concern.sort in ("shape", "direction") or concern.value in ("yes", "no")

    def _longer(self, move: Move, before: Game | None) -> tuple[list[Move], Game | None]:
        """The move with each option that can follow it, and the game in which those are offered."""
        self._tries_left -= 1
        if self._tries_left < 0:
            return [], None
        try:
            game = (before or self._imagined).copy()
            game.choose(move.options[-1])
            if history(game)[-1].revealed or position(game, self._seat) != self._position:
                return [], None
            following = self._options(game, Displayer(game, self._seat, self._program))
        except (RulesetError, ValueError):  # The real game will meet the same fault, and show it.
            return [], None
        return [Move((*move.options, option), (*move.concerns, concern)) for option, concern in following], game
