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
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from tablerules.engine.bot_names import BEGINNER, LEARNED, strategies_of
from tablerules.engine.bulk.batch import Batch
from tablerules.engine.rules import Rules
from tablerules.lab.runs.tally import Endings, rows_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.discovery import Discovery, FoundPlan
from tablerules.lab.studies.standings import Results, Standing, shares_of
from tablerules.lab.studies.statistics import CONFIDENCE, holm
from tablerules.lab.studies.study import Side, Study
from tablerules.lab.studies.venue import Venue


class Pairing:
    """All the games between two entrants."""

    def __init__(self, rules: Rules, first: str, second: str, plan: RunPlan) -> None:
        """`plan` has all but the bots' names."""
        self.first, self.second, players = first, second, plan.players
        lineups = [(first, *[second] * (players - 1))]
        if players > 2:
            lineups.append((second, *[first] * (players - 1)))
        plans = [replace(plan, bots=bots, games=-(-plan.games // len(lineups))).rotating() for bots in lineups]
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
        self._shares[number].append(shares_of(endings, is_first, drawn=0.5))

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
    def __init__(
        self, rules: Rules, named: Sequence[str], players: int, seed: int, games: int, discover: bool = False
    ) -> None:
        """`games` are for each pair, and are rounded up to whole deals.

        If no entrants are `named`, they are the game's strategies and `learned`. With `discover`, the plans that are
        found take part too, and in the place of `learned`.
        """
        self.rules, self.players, self.seed, self.discovers = rules, players, seed, discover
        self.found: list[FoundPlan] = []
        self.switching_pays = False  # Whether the free learner beats those by turning from one to another.
        self._named, self._games = list(named), games
        self._pair_up()

    def _pair_up(self) -> None:
        names = self._named or list(strategies_of(self.rules))
        if self.found:
            names = [*names, *(plan.name for plan in self.found)]
        elif not self._named or len(names) < 2:
            names = [*(name for name in names if name != LEARNED)] or [BEGINNER]
            names.append(LEARNED)
        self.entrants = list(dict.fromkeys(names))
        guests = {plan.name: plan.bot for plan in self.found if plan.bot}
        plan = RunPlan(("",) * self.players, self.seed, self._games, guests=guests)
        self.pairings = [Pairing(self.rules, *pair, plan) for pair in itertools.combinations(self.entrants, 2)]
        self.studies = [study for pairing in self.pairings for study in pairing.studies]
        self.sides = [study.sides[0] for study in self.studies]

    def play(self, venue: Venue) -> None:
        if self.discovers:
            learner, written = venue.learner(self.rules, self.players), self._named or strategies_of(self.rules)
            discovery = Discovery(self.rules, self.players, self.seed, venue, learner.weights)
            self.found, self.switching_pays = discovery.run(written), discovery.found_a_switcher
            self._pair_up()
            for study in self.studies:
                study.learner = learner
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
