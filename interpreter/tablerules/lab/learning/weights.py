"""What a learner has learned, as data. Everything goes by name, so it can be fitted to other rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.kernel.bots.value import RECKONS, ROUND_GATES, WIDTH

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
LOWEST_STANDING = -(1 << 26)


@dataclass(frozen=True)
class Scale:
    """How an ending is valued, and how long a game may go on in training. A first few games settle this."""

    point: float = 1 / 64  # the worth of a point of margin
    win: float = 1.0
    floor: int = LOWEST_STANDING
    scoring: int = RECKONS  # how much of it works before the end
    most_decisions: int = 5000
    has_rivals: bool = True
    whim: float = 0  # the most that luck adds to an option's worth, where all games would otherwise be the same


class Habit(NamedTuple):
    """Counts for one option, in which older games count for less. kernel/bots/habits.py says what each is."""

    expected: float = 0
    taken: float = 0
    retried: float = 0
    swung: float = 0


def _zeros(rows: int, columns: int) -> Floats:
    return np.zeros((rows, columns), np.float32)


@dataclass(frozen=True, eq=False)
class Weights:
    scale: Scale = field(default_factory=Scale)
    inputs: tuple[str, ...] = ()
    rows: Floats = field(default_factory=lambda: _zeros(0, WIDTH))  # one for each input
    phases: tuple[str, ...] = ()
    gates: Floats = field(default_factory=lambda: _zeros(ROUND_GATES, WIDTH + 1))  # by round, and then by phase
    ranges: dict[str, tuple[int, int]] = field(default_factory=dict)  # by channel of numbers: the codes seen
    habits: dict[str, Habit] = field(default_factory=dict)  # by option
    games: int = 0  # played in training


@dataclass(frozen=True)
class Standing:
    """How a learner fared over so many games with each of some other bots. Each mapping is by their name."""

    games: int
    cooperative: bool  # Nobody is a rival, so it was a table of learners against a table of the others.
    shares: dict[str, float]  # of wins, or else of the seeds on which its table did better
    even: dict[str, float]  # the share that an equal would have had
    points: dict[str, list[float]]  # its mean score, and theirs
    improving: bool | None  # whether it clearly beats what it was halfway through training


@dataclass(frozen=True)
class Learner:
    """Weights, with what they were trained for."""

    weights: Weights
    ruleset: str
    digest: str
    players: int
    seed: int
    chosen: int = 0  # the number of games, if a user asked for this very training
    standing: Standing | None = None
