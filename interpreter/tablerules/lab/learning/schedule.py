"""How long a training lasts, and how far on it is.

The default budget counts decisions and work, never time, so the same rules always train for just as long. Work is the
fuel that the rules use in imagined steps, plus a charge for each position that the network reads or fits.

At checkpoints the learner plays itself as it was after half as much training. If it has gained next to nothing, the
training is wound up early. If at halfway it has gained much, the budget is doubled, up to a limit.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from tablerules.kernel.bots import constants

_FEWEST_GENERATIONS, _SMALLEST_GENERATION = 40, 4
_CHECKPOINTS = (1 / 16, 1 / 8, 1 / 4, 1 / 2)  # shares of the budget
_MOST_DOUBLED_WORK = 3 * constants.MOST_WORK // 4  # Only a game that needs it for its fewest games gets the rest.


@dataclass(frozen=True)
class Budget:
    """So many games, or else this share of the default budget."""

    games: int | None = None
    share: float = 1.0

    def times(self, factor: float) -> Budget:
        if factor == 1:
            return self
        if self.games is None:
            return Budget(share=self.share * factor)
        return Budget(max(round(self.games * factor), 2 * _SMALLEST_GENERATION))


@dataclass
class Schedule:
    budget: Budget
    games: int = 0
    decisions: int = 0
    work: int = 0
    length: float = 100.0  # the decisions in a game, lately
    checked: int = 0  # how many checkpoints have been passed
    doublings: int = 0  # of the usual budget, for a learner that was still improving fast
    plateau: float | None = None  # the share of the budget at which it stopped improving

    @property
    def spent(self) -> float:
        """As a share of the budget."""
        if self.budget.games is not None:
            return self.games / self.budget.games
        usual = min(self.work / constants.USUAL_WORK, self.games / self._fewest_games)
        usual = max(usual, self.decisions / constants.USUAL_DECISIONS) / (1 << self.doublings)
        most = _MOST_DOUBLED_WORK if self.doublings else constants.MOST_WORK
        return max(usual, self.work / most) / self.budget.share

    @property
    def _fewest_games(self) -> float:
        """A longer game has more decisions to learn, and its result says less of each, so its length counts twice."""
        length = self.decisions / self.games if self.games else self.length
        return min(length * length / 2, 0.75 * constants.FEW_GAMES)

    @property
    def done(self) -> float:
        """From 0 to 1. After a plateau, the rest of the annealing takes as long again as the training has so far."""
        if self.plateau is None:
            return min(self.spent, 1)
        return min(self.plateau + (1 - self.plateau) * (self.spent / self.plateau - 1), 1)

    def annealed(self, first: float) -> float:
        """The last fifth of a training has the final value, so that it can settle."""
        return first * (1 + (constants.ANNEALED - 1) * min(self.done / 0.8, 1))

    @property
    def random_moves(self) -> float:
        """As a share of all moves."""
        return min(constants.RANDOM_MOVES, constants.RANDOM_MOVES_A_GAME / self.length) * (1 - self.done / 2)

    @property
    def scarcity(self) -> float:
        """1 for a training of FEW_GAMES or fewer, and quickly less for one of more.

        A mixed strategy and a pure chance of winning both take very many games to learn. With few, it pays to move the
        policy all the way to what search found, to trust search over the policy, and to play for the margin as well.
        """
        return min(constants.FEW_GAMES * self.spent / self.games, 1) ** 2 if self.games else 1

    @property
    def planned_games(self) -> float:
        """Of the whole training, as far as that can be told yet."""
        return self.budget.games or (self.games / self.spent if self.games else self.budget.share * constants.FEW_GAMES)

    def pace(self, is_new: bool) -> float:
        """What the learning rate is multiplied by.

        With few games, a new learner has to go further on each. But what a trained one has learned from many games is
        not to be swept away by the luck of a few more.
        """
        if is_new:
            return max(constants.SCARCE_PACE * self.scarcity, 1)
        return min(math.sqrt(self.planned_games / constants.FEW_GAMES), constants.ADAPTING_PACE)

    def count(self, games: int, decisions: int, work: int) -> None:
        self.games += games
        self.decisions += max(decisions, games)
        self.work += work
        self.length = max(decisions / games, 1)

    def next_generation(self) -> int:
        """Its number of games. A short training has small ones, so that there are enough of them to learn by."""
        games = max(round(constants.GENERATION / self.length), constants.GENERATION_GAMES)
        games = min(games, max(int(self.planned_games / _FEWEST_GENERATIONS), _SMALLEST_GENERATION))
        return games if self.budget.games is None else min(games, self.budget.games - self.games)

    @property
    def is_halfway(self) -> bool:
        """Whether the checkpoint that was passed last is the one at which the budget can be doubled."""
        return self.checked == len(_CHECKPOINTS)

    @property
    def can_double(self) -> bool:
        return self.budget.share == 1 and self.work < 0.4 * _MOST_DOUBLED_WORK

    def double(self) -> None:
        self.doublings += 1
        self.checked -= 1

    def passes_checkpoint(self) -> bool:
        """Whether it is time to see if the learner still improves. A number of games is always played in full."""
        is_open = self.budget.games is None and self.plateau is None and self.checked < len(_CHECKPOINTS)
        if is_open and self.spent >= _CHECKPOINTS[self.checked]:
            self.checked += 1
            return True
        return False
