"""What a learner has learned, as data. Everything goes by name, so it can be carried over to other rules."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tablerules.kernel.bots import constants
from tablerules.kernel.bots.table import RECKONS, WIDTH

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
USUAL_CREDIT = 8
LOWEST_STANDING = -(1 << 26)


@dataclass(frozen=True)
class Scale:
    """What a learner plays for and how it searches. Training measures these as it goes."""

    point: float = 1 / 64  # the utility of a quarter point of margin
    win: float = 1.0  # the utility of a win
    floor: int = LOWEST_STANDING
    scoring: int = RECKONS  # how much of it works before the end
    guide: float = 0.0  # the points that a unit of the ruleset's estimate counts as (guide.py)
    reads_definitions: bool = True  # It does not if one of them fails for some card.
    guesses_secrets: bool = True  # whether it still samples what other seats know (kernel/bots/evaluator.py)
    most_decisions: int = 5000  # after which a game is given up in training
    has_rivals: bool = True
    heads: int = 1  # for how many seats it has a value; with more than one, it searches replies
    advantage: float = 0.5  # the usual size of advantages and errors
    entropy: float = constants.ENTROPY
    scarcity: float = 1.0  # of games in its training (schedule.py)
    reach: float = 8.0  # the largest sum of a hidden unit that has been seen

    @property
    def can_bluff(self) -> bool:
        """Whether it has rivals who keep secrets, which is why it would have a value for its own seat alone."""
        return self.has_rivals and self.heads == 1


@dataclass(frozen=True, eq=False)
class Weights:
    scale: Scale = field(default_factory=Scale)
    inputs: tuple[str, ...] = ()
    rows: Floats = field(default_factory=lambda: np.zeros((0, WIDTH), np.float32))  # one for each input
    ranges: dict[str, tuple[int, int]] = field(default_factory=dict)  # by channel of numbers: the codes seen
    credits: dict[str, int] = field(default_factory=dict)  # by option: the samples that its afterstate is worth
    usual_credit: int = USUAL_CREDIT  # for an option that training has not measured
    chances: tuple[tuple[float, float], ...] = ()  # some values in order, each with the share of wins that followed
    games: int = 0  # played in training


@dataclass(frozen=True)
class Match:
    """How one bot fared against another, in every seat in turn."""

    games: int
    cooperative: bool  # Nobody is a rival, so it was a table of the one against a table of the other.
    share: float  # of wins, or else of the seeds on which its table did better
    even: float  # the share that an equal would have had
    score: float
    their_score: float
    in_points: bool  # whether the next two count points, and not the share of wins
    gain: float  # over an equal, in what the players play for
    error: float  # the standard error of the gain

    @property
    def is_clear_win(self) -> bool:
        """At the 5% level, one-sided."""
        return self.gain > 1.645 * self.error


HALFWAY, CHALLENGER = "halfway", "challenger"


@dataclass(frozen=True)
class Learner:
    """Weights, with what they were trained for.

    Its `matches` are by the other bot's name. That of the CHALLENGER is told from the challenger's side.
    """

    weights: Weights
    ruleset: str
    digest: str
    players: int
    seed: int
    matches: dict[str, Match] = field(default_factory=dict)
    is_migrated: bool = False  # from a file of an earlier format

    @property
    def improving(self) -> bool | None:
        """Whether it clearly beats what it was halfway through its training."""
        return self.matches[HALFWAY].is_clear_win if HALFWAY in self.matches else None
