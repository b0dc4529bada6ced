"""What a learner makes of each option of a decision, for a hint or for the review of a game."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tablerules.engine.bots import Bot, opinions
from tablerules.engine.game import Game, Option
from tablerules.engine.rules import Rules
from tablerules.kernel import memory
from tablerules.kernel.bots import constants
from tablerules.kernel.bots.network import MARGIN_UNIT
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.weights import Learner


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
        self._weights, self._table = learner.weights, value_table(learner.weights, rules, learner.players)

    def advise(self, game: Game) -> list[Advice]:
        """In the order of the game's options, from what the deciding seat knows. Raises ValueError at the end."""
        steps = constants.PLAYING_STEPS + 2 * constants.LONGEST_LINE * len(game.options())  # enough to try them all
        scale, curve, advice = self._weights.scale, np.array(self._weights.chances).reshape(-1, 2), []
        for option, value, share in opinions(game, Bot(memory.LEARNER, steps, self._table)):
            chance = None if value is None or not len(curve) else float(np.interp(value, curve[:, 0], curve[:, 1]))
            points = None if value is None or scale.win else value / scale.point / MARGIN_UNIT
            advice.append(Advice(option, chance, points, share))
        return advice
