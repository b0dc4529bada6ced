"""What a learner makes of each option of a decision, for a hint or for the review of a game."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tablerules.engine.bots import Bot, opinions
from tablerules.engine.game import Game, Option
from tablerules.engine.inspection import is_played_by
from tablerules.engine.rules import Rules, program_of, valid_game
from tablerules.kernel import memory
from tablerules.kernel.bots import constants
from tablerules.kernel.bots.network import MARGIN_UNIT
from tablerules.lab.learning.learners import learner_for, learner_in
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.weights import Learner
from tablerules.language.words import counted


class Advice(NamedTuple):
    """`chance` is that of winning after the option, or None if the weights are too old to tell.

    Where players play for points, `points` is the lead that the seat can expect, or its score if it has no rivals.
    """

    option: Option
    chance: float | None
    points: float | None
    share: float  # how often the learner would take it


class Adviser:
    def __init__(self, learner: Learner, rules: Rules) -> None:
        self._weights, self._players, self._program = learner.weights, learner.players, program_of(rules)
        self._table = value_table(learner.weights, rules, learner.players)

    @property
    def has_rivals(self) -> bool:
        return self._weights.scale.has_rivals

    def advise(self, game: Game) -> list[Advice]:
        """In the order of the game's options, from what the deciding seat knows.

        Raises ValueError if the game is over, or is not by this adviser's rules and for its number of players.
        """
        if not is_played_by(game, self._program, self._players):
            players = counted(self._players, "player")
            raise ValueError(f"this adviser is for games that its own Rules started, for {players}")
        steps = constants.PLAYING_STEPS + 2 * constants.LONGEST_LINE * len(game.options())  # enough to try them all
        scale, curve, advice = self._weights.scale, np.array(self._weights.chances).reshape(-1, 2), []
        for option, value, share in opinions(game, Bot(memory.LEARNER, steps, self._table)):
            chance = None if value is None or not len(curve) else float(np.interp(value, curve[:, 0], curve[:, 1]))
            points = None if value is None or scale.win else value / scale.point / MARGIN_UNIT
            advice.append(Advice(option, chance, points, share))
        return advice


def adviser(rules: Rules, players: int | None = None, trained: str | PathLike[str] | None = None) -> Adviser:
    """An adviser for games of these rules and so many players, by default the fewest.

    Its learner is the one in the file `trained`. Without that it is the usual one, which is trained first unless the
    cache has it. Raises ValueError if the rules or the file are not for that many players.
    """
    players, _ = valid_game(rules, players, 0)
    learner = learner_for(rules, players).learner if trained is None else learner_in(Path(trained), [rules], players)
    return Adviser(learner, rules)
