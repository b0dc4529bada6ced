"""A round robin among strategies and bots, to see whether one way to play beats all the others.

Each pair plays the same deals, with each of the two in every seat. With more than two players, one sits alone against
copies of the other, and then the other way round, so that an even match is a share of one half at any player count.
A game that nobody wins, or that both win, counts as half for each.

The games of one deal are not independent, so the deal is the unit of the statistics: a pair's share is the mean over
deals, with Student's t interval. One entrant *beats* another only if that is clear after Holm's correction for the
number of pairs.
"""

from __future__ import annotations

import itertools
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from tablerules.engine.bulk.batch import Batch
from tablerules.engine.rules import Rules
from tablerules.lab.runs.tally import Endings, rows_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.statistics import CONFIDENCE, holm
from tablerules.lab.studies.study import MOST_UNFINISHED, Side, Study
from tablerules.lab.studies.venue import Venue


@dataclass(frozen=True)
class Standing:
    """The share of the wins that `first` took from `second`. None where too few deals were finished."""

    first: str
    second: str
    games: int
    unfinished: int
    share: float | None = None
    low: float | None = None
    high: float | None = None
    chance: float = 1.0  # That luck alone gives a share so far from even.
    winner: str | None = None  # Only if that is clear.

    @property
    def is_withheld(self) -> bool:
        return self.unfinished > MOST_UNFINISHED * self.games

    def seen_by(self, name: str) -> Standing:
        if name == self.first:
            return self
        share, low, high = (None if value is None else 1 - value for value in (self.share, self.high, self.low))
        return replace(self, first=self.second, second=self.first, share=share, low=low, high=high)


class Pairing:
    """All the games between two entrants."""

    def __init__(self, rules: Rules, first: str, second: str, players: int, seed: int, games: int) -> None:
        self.first, self.second = first, second
        lineups = [(first, *[second] * (players - 1))]
        if players > 2:
            lineups.append((second, *[first] * (players - 1)))
        plans = [RunPlan(bots, seed, -(-games // len(lineups))).rotating() for bots in lineups]
        self.studies = [Study([Side(f"{first} against {second}", rules, plan)]) for plan in plans]
        self._shares: list[list[NDArray[np.float64]]] = [[] for _ in plans]  # By game; NaN if it did not finish.

    def play(self, venue: Venue, cohort: Cohort) -> None:
        for number, study in enumerate(self.studies):
            venue.play(study, study.sides[0].name, cohort, [partial(self._read, number)])

    def _read(self, number: int, batches: list[Batch]) -> None:
        batch, plan = batches[0], self.studies[number].plan
        endings = Endings(batch.shape, rows_of(batch).T)
        seatings = np.array([plan.bots_in(game) for game in range(1, plan.rotations + 1)]) == self.first
        is_first = seatings[(batch.first - 1 + np.arange(len(batch))) % plan.rotations].T
        winners = endings.won.sum(axis=0)
        shares = np.where(winners > 0, (endings.won & is_first).sum(axis=0) / np.maximum(winners, 1), 0.5)
        self._shares[number].append(np.where(endings.finished, shares, np.nan))

    def _shares_by_deal(self) -> NDArray[np.float64]:
        """Only deals whose games all finished count, so that each entrant had each seat equally often."""
        rotations = self.studies[0].plan.rotations
        lineups = [np.concatenate([np.zeros(0), *chunks]) for chunks in self._shares]
        deals = min(map(len, lineups)) // rotations
        shares: NDArray[np.float64] = np.hstack(
            [games[: deals * rotations].reshape(deals, rotations) for games in lineups]
        ).mean(axis=1)
        return shares[~np.isnan(shares)]

    def standing(self) -> Standing:
        tallies = [study.sides[0].tally for study in self.studies]
        games = sum(tally.games for tally in tallies)
        standing = Standing(self.first, self.second, games, games - sum(tally.finished for tally in tallies))
        shares = self._shares_by_deal()
        if (deals := len(shares)) < 2:
            return standing
        # One imagined deal that went wholly the other way keeps a result that never varied from looking certain.
        share, error = float(shares.mean()), math.sqrt(float(shares.var(ddof=1)) / deals + deals**-2)
        reach = float(stdtrit(deals - 1, (1 + CONFIDENCE) / 2)) * error
        chance = 1.0 if standing.is_withheld else 2 * float(stdtr(deals - 1, -abs(share - 0.5) / error))
        return replace(standing, share=share, low=max(share - reach, 0), high=min(share + reach, 1), chance=chance)


class Tournament:
    def __init__(self, rules: Rules, entrants: Sequence[str], players: int, seed: int, games: int) -> None:
        """`games` are for each pair, and are rounded up to whole deals."""
        self.rules, self.entrants, self.players, self.seed = rules, list(entrants), players, seed
        self.pairings = [Pairing(rules, *pair, players, seed, games) for pair in itertools.combinations(entrants, 2)]
        self.studies = [study for pairing in self.pairings for study in pairing.studies]
        self.sides = [study.sides[0] for study in self.studies]

    def play(self, venue: Venue) -> None:
        for pairing in self.pairings:
            pairing.play(venue, Cohort.one(self.rules))

    @property
    def partial(self) -> bool:
        return any(study.partial for study in self.studies)

    def results(self) -> Results:
        standings = [pairing.standing() for pairing in self.pairings]
        for place, chance in enumerate(holm([one.chance for one in standings])):
            one = standings[place]
            if one.share is not None and chance <= 1 - CONFIDENCE:
                standings[place] = replace(one, winner=one.first if one.share > 0.5 else one.second)
        return Results(self.entrants, standings)


@dataclass(frozen=True)
class Results:
    entrants: Sequence[str]
    standings: Sequence[Standing]

    def of(self, name: str) -> dict[str, Standing]:
        """An entrant's standing against each of the others."""
        own = (one.seen_by(name) for one in self.standings if name in (one.first, one.second))
        return {one.second: one for one in own}

    def beaten_by(self, name: str) -> list[str]:
        return [other for other, one in self.of(name).items() if one.winner == name]

    def mean_share(self, name: str) -> float | None:
        shares = [one.share for one in self.of(name).values() if one.share is not None]
        return sum(shares) / len(shares) if shares else None

    @property
    def ranked(self) -> list[str]:
        return sorted(self.entrants, key=lambda name: (-len(self.beaten_by(name)), -(self.mean_share(name) or 0)))

    @property
    def dominant(self) -> str | None:
        return next((name for name in self.entrants if len(self.beaten_by(name)) == len(self.entrants) - 1), None)

    @property
    def unbeaten(self) -> list[str]:
        return [name for name in self.ranked if all(one.winner in (None, name) for one in self.of(name).values())]

    @property
    def circle(self) -> list[str]:
        """Entrants of which each beats the next, and the last the first; or none.

        It is the shortest circle through the best entrant that is in any, found by breadth-first search.
        """
        for start in self.ranked:
            paths, reached = deque([[start]]), {start}
            while paths:
                path = paths.popleft()
                for beaten in self.beaten_by(path[-1]):
                    if beaten == start:
                        return path
                    if beaten not in reached:
                        reached.add(beaten)
                        paths.append([*path, beaten])
        return []
