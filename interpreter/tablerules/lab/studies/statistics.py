"""Intervals and tests for ratios of sums, from running sums alone. docs/comparing.md gives the method.

The unit is a seed: all its games, on all sides. A ratio's error is that of its linear part (the delta method), and a
difference's error takes in the covariance of the two sides, which is what pairing the seeds gains. Where
several learners share the seeds, the error is at least that which the spread between the learners shows.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist
from typing import Literal

import numpy as np

from tablerules.lab.studies.measures import Matrix, Measure, Terms, Tier

Verdict = Literal["higher", "lower", "unclear", "withheld"]

CONFIDENCE = 0.95
NORMAL_REACH = 1.96  # Standard errors, in a range of that confidence from many games.
POWER = 0.8
ERROR_RATES: dict[Tier, float] = {"headline": 0.03, "detail": 0.01, "usage": 0.01}  # 5% for a whole report.
FEWEST_SEEDS = 10


@dataclass(frozen=True)
class Estimate:
    """None where there is too little to go on. `seeds` is how many had a value."""

    measure: Measure
    value: float | None
    low: float | None
    high: float | None
    seeds: int

    @property
    def error(self) -> float:
        """About the standard error; infinite where there is no range."""
        return math.inf if self.low is None or self.high is None else (self.high - self.low) / 2 / NORMAL_REACH


@dataclass(frozen=True)
class Difference:
    measure: Measure
    base: float | None
    variant: float | None
    seeds: int
    difference: float | None = None
    error: float | None = None  # The standard error.
    low: float | None = None
    high: float | None = None
    identical: bool = False  # On every seed.
    verdict: Verdict = "withheld"
    p: float | None = None  # Corrected for the number of measures, so that it compares with 0.05.
    detectable: float | None = None
    games_needed: int | None = None
    freedom: float = 1  # The degrees of freedom of `error`.
    beginners: Difference | None = None  # The quick look's, if that is clearly another.

    @property
    def strength(self) -> float:
        return abs(self.difference / self.error) if self.difference and self.error else 0.0

    @property
    def is_clear(self) -> bool:
        return self.verdict in ("higher", "lower")


class Sums:
    """Sums over seeds for each side and measure. They are whole numbers, so the order of adding can't change them."""

    def __init__(self, sides: int) -> None:
        self._seeds = np.zeros(0)
        self._shifts = np.zeros((sides, 0))  # A typical value is taken off, so that large scores lose no precision.
        self._support = np.zeros((sides, 0))
        self._totals = np.zeros((sides, 2, 0))  # The upper and the lower sum.
        self._by_learner: dict[int, Matrix] = {}  # The part of those totals from each.
        self._own = np.zeros((sides, 2, 2, 0))  # Their products.
        self._crossed = np.zeros((sides, 2, 2, 0))  # Their products with the first side's.

    def add(self, sides: Sequence[Terms], learner: int = 0, places: Sequence[int] | None = None) -> None:
        """Each side's terms of the measures at these places, or else of the first so many."""
        at = np.arange(len(sides[0][0])) if places is None else np.array(places, np.intp)
        self.widen(int(at.max(initial=-1)) + 1)
        by_learner = self._by_learner.setdefault(learner, np.zeros_like(self._totals))
        first: Terms | None = None
        for side, (upper, lower) in enumerate(sides):
            if (is_new := self._seeds[at] == 0).any():
                typical = np.round(upper[:, 0] / np.maximum(lower[:, 0], 1))
                self._shifts[side, at] += typical * (is_new & (np.abs(typical) > 10_000))
            shifts = self._shifts[side, at]
            terms = (upper - shifts[:, None] * lower if shifts.any() else upper), lower
            self._support[side, at] += (lower != 0).view(np.uint8).sum(axis=1, dtype=np.uint32)
            totals = np.array(np.broadcast_arrays(*(np.einsum("ms->m", term) for term in terms)))
            self._totals[side][:, at] += totals
            by_learner[side][:, at] += totals
            self._own[side][..., at] += _products(terms, terms)
            if first is None:
                first = terms
            else:
                self._crossed[side][..., at] += _products(first, terms)
        self._seeds[at] += sides[0][0].shape[1]

    def widen(self, measures: int) -> None:
        """Makes room for new measures, which had no value so far."""
        if (more := measures - self._shifts.shape[-1]) > 0:

            def widened(sums: Matrix) -> Matrix:
                return np.pad(sums, [(0, 0)] * (sums.ndim - 1) + [(0, more)])

            self._seeds, self._shifts, self._support, self._totals, self._own, self._crossed = map(
                widened, (self._seeds, self._shifts, self._support, self._totals, self._own, self._crossed)
            )
            self._by_learner = {learner: widened(totals) for learner, totals in self._by_learner.items()}

    @property
    def learners(self) -> int:
        return len(self._by_learner)

    def _doubt(
        self, variance: Matrix, seeds: Matrix, weights: dict[int, Matrix], least: Matrix | float = 0
    ) -> tuple[Matrix, Matrix]:
        """The variance between seeds, that between learners or `least`, whichever is most, and its degrees of freedom.

        `weights` are by side. A few learners tell little of their spread, so the degrees are Satterthwaite's with
        only a third of the seeds' variance taken as known: from 2.25 times the learners' own, down to their own.

        Learners descend from two trainings by turns, and more of them do not average out what a training missed. So
        the error is also at least a quarter of the gap between the two halves, and the range takes in both.
        """
        freedom, learners = np.maximum(seeds - 1, 1), self.learners
        if learners < 2:
            return variance, freedom
        parts, known = self._learners_parts(weights), np.maximum(variance, 1e-30)
        between_learners = np.square(parts).sum(axis=0) * learners / (learners - 1)
        between_trainings = np.square(parts[::2].sum(axis=0))
        variance = np.maximum(np.maximum(known, least), np.maximum(between_learners, between_trainings))
        return variance, np.minimum(freedom, (learners - 1) / (1 - known / variance / 3) ** 2)

    def _learners_parts(self, weights: dict[int, Matrix]) -> Matrix:
        """Each learner's part of each measure's error. They add up to 0."""
        totals = np.array([self._by_learner[learner] for learner in sorted(self._by_learner)])
        parts: Matrix = np.sum([np.einsum("im,lim->lm", weights[side], totals[:, side]) for side in weights], axis=0)
        return parts

    def _variance_of_habits(self, measures: Sequence[Measure], weights: dict[int, Matrix]) -> Matrix | float:
        """The least variance of a change in how often a card or action is used.

        Where choices are worth much the same, a learner's habits turn on small things, such as which question comes
        last before a draw. Even a rule that means nothing moves them, the same way in every learner, by about as much
        as one learner differs from the next. So the error is at least half of that, on the side where they agree best.
        """
        if self.learners < 2:
            return 0
        squares = [np.square(self._learners_parts({side: weights[side]})).sum(axis=0) for side in weights]
        between_learners = np.min(squares, axis=0) * self.learners**2 / (self.learners - 1)
        return np.where([measure.tier == "usage" for measure in measures], between_learners / 4, 0)

    def _ratios(self, side: int) -> tuple[Matrix, Matrix, Matrix]:
        """Each measure's value; the weights that turn a seed's terms into its part of the error; the lower sum."""
        upper, lower = self._totals[side]
        lower = np.maximum(lower, 1)
        return upper / lower + self._shifts[side], np.array([1 / lower, -upper / lower**2]), lower

    def estimates(self, side: int, measures: Sequence[Measure]) -> list[Estimate]:
        self.widen(len(measures))
        values, weights, lower = self._ratios(side)
        seeds = self._support[side]
        variance, freedom = self._doubt(_form(weights, self._own[side], weights), seeds, {side: weights})
        quantiles, errors = _quantiles(seeds, freedom), _errors(variance, measures, lower, seeds)
        found = []
        for n, measure in enumerate(measures):
            value = float(values[n])
            low, high = _interval(value, float(quantiles[n] * errors[n]), None)
            if measure.unit == "share" and low is not None:
                trials = value * (1 - value) / variance[n] if variance[n] > 1e-15 else seeds[n]
                low, high = _wilson(value, float(trials), float(quantiles[n]))
            found.append(Estimate(measure, value if seeds[n] else None, low, high, int(seeds[n])))
        return found

    def differences(self, side: int, measures: Sequence[Measure]) -> list[Difference]:
        """This side less the first, with no verdicts yet."""
        self.widen(len(measures))
        (base, old, old_lower), (variant, new, new_lower) = self._ratios(0), self._ratios(side)
        own, crossed = self._own, self._crossed[side]
        variance = _form(old, own[0], old) + _form(new, own[side], new) - 2 * _form(old, crossed, new)
        seeds = np.minimum(self._support[0], self._support[side])
        weights = {0: -old, side: new}
        variance, freedom = self._doubt(variance, seeds, weights, self._variance_of_habits(measures, weights))
        errors = _errors(variance, measures, np.minimum(old_lower, new_lower), seeds)
        reach = _quantiles(seeds, freedom) * errors
        identical = (np.einsum("iim->m", own[0] + own[side] - 2 * crossed) == 0) & (base == variant)
        found = []
        for n, measure in enumerate(measures):
            before, after = (float(v[n]) if self._support[s, n] else None for v, s in ((base, 0), (variant, side)))
            one = Difference(measure, before, after, int(seeds[n]))
            if before is not None and after is not None:
                low, high = _interval(after - before, float(reach[n]), (-1, 1) if measure.unit == "share" else None)
                one = replace(one, difference=after - before, low=low, high=high, identical=bool(identical[n]))
                one = replace(one, error=None if low is None else float(errors[n]), freedom=float(freedom[n]))
            found.append(one)
        return found


def _products(left: Terms, right: Terms) -> Matrix:
    product = partial(np.einsum, "ms,ms->m")
    mixed = product(left[0], right[1])
    other = mixed if left is right else product(left[1], right[0])
    both = np.broadcast_arrays(product(left[0], right[0]), mixed, other, product(left[1], right[1]))
    return np.array(both).reshape(2, 2, -1)


def _form(left: Matrix, products: Matrix, right: Matrix) -> Matrix:
    result: Matrix = np.einsum("im,ijm,jm->m", left, products, right)
    return result


def _errors(variance: Matrix, measures: Sequence[Measure], lower: Matrix, seeds: Matrix) -> Matrix:
    """One imagined seed that is off by one step keeps a measure that never varied from looking certain."""
    steps = np.array([measure.step for measure in measures])
    errors: Matrix = np.sqrt((np.maximum(variance, 0) + (steps / lower) ** 2) * seeds / np.maximum(seeds - 1, 1))
    return errors


def _quantiles(seeds: Matrix, freedom: Matrix) -> Matrix:
    """How many standard errors each interval reaches, or NaN."""
    if (freedom[seeds > 1] > 100).all():
        # Importing SciPy takes longer than a usual simulation. With so many games, the first terms of the series for
        # Student's t are exact to five places (Abramowitz and Stegun, 26.7.5).
        z, many = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), np.where(seeds > 1, freedom, math.nan)
        series: Matrix = z + (z**3 + z) / (4 * many) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * many**2)
        return series
    from scipy.special import stdtrit

    quantiles: Matrix = np.where(seeds > 1, stdtrit(freedom, (1 + CONFIDENCE) / 2), math.nan)
    return quantiles


def _wilson(share: float, trials: float, quantile: float) -> tuple[float, float]:
    """Wilson's interval, which holds near 0 and 1. `trials` is how many coin tosses would give the same error."""
    pull = quantile**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return min(max(middle - reach, 0.0), share), max(min(middle + reach, 1.0), share)


def _interval(value: float, reach: float, bounds: tuple[float, float] | None) -> tuple[float | None, float | None]:
    if math.isnan(reach):
        return None, None
    least, most = bounds or (-math.inf, math.inf)
    return max(value - reach, float(least)), min(value + reach, float(most))


def two_sided(errors: float) -> float:
    """The chance that a normal figure is so many standard errors off."""
    return math.erfc(abs(errors) / math.sqrt(2))


def holm(chances: Sequence[float]) -> list[float]:
    """Corrects p-values for their number."""
    corrected, most = [1.0] * len(chances), 0.0
    for rank, place in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        corrected[place] = most = max(most, min(chances[place] * (len(chances) - rank), 1))
    return corrected


def judge(
    differences: Sequence[Difference], games: int, comparisons: int = 1, foremost: Container[str] = ()
) -> list[Difference]:
    """Gives verdicts by Holm's method within each tier. `comparisons` is how many like this one share the error rate.

    `games` is the number played on each side. The measures named in `foremost` are judged with the headline ones.
    """
    judged = list(differences)
    tiers: dict[Tier, list[int]] = defaultdict(list)
    for place, one in enumerate(differences):
        if one.error is not None and one.seeds >= FEWEST_SEEDS:
            tiers["headline" if one.measure.name in foremost else one.measure.tier].append(place)
    for tier, places in tiers.items():
        from scipy.special import stdtr, stdtrit

        rate = ERROR_RATES[tier] / comparisons
        chances = [2 * float(stdtr(differences[n].freedom, -differences[n].strength)) for n in places]
        for place, chance in zip(places, holm(chances), strict=True):
            one = differences[place]
            assert one.error is not None and one.difference is not None
            corrected = min(chance * (1 - CONFIDENCE) / rate, 1)
            if corrected < 1 - CONFIDENCE:
                judged[place] = replace(one, verdict="higher" if one.difference > 0 else "lower", p=corrected)
                continue
            quantiles = stdtrit(one.freedom, [1 - rate / len(places) / 2, POWER])
            detectable = float(quantiles.sum()) * one.error
            needed = _rounded_up(games * (detectable / one.difference) ** 2) if one.strength > 1e-6 else None
            judged[place] = replace(one, verdict="unclear", p=corrected, detectable=detectable, games_needed=needed)
    return judged


def set_beside(practised: Sequence[Difference], beginners: Sequence[Difference], comparisons: int) -> list[Difference]:
    """Notes where the beginners' change is clearly another, and one of the two changes is itself clear."""
    by_name = {one.measure.name: one for one in beginners}
    gaps = []
    for one in practised:
        other = by_name.get(one.measure.name, Difference(one.measure, None, None, 0))
        gap = Difference(one.measure, other.difference, one.difference, min(one.seeds, other.seeds))
        if one.difference is not None and one.error and other.difference is not None and other.error:
            error = math.hypot(one.error, other.error)
            freedom = error**4 / (one.error**4 / one.freedom + other.error**4 / other.freedom)
            gap = replace(gap, difference=one.difference - other.difference, error=error, freedom=freedom)
        gaps.append(gap)
    return [
        replace(one, beginners=by_name[one.measure.name])
        if gap.is_clear and (one.is_clear or by_name[one.measure.name].is_clear)
        else one
        for one, gap in zip(practised, judge(gaps, 1, comparisons), strict=True)
    ]


def _rounded_up(games: float) -> int:
    """To two figures."""
    unit: int = 10 ** max(len(str(int(games))) - 2, 0)
    return math.ceil(games / unit) * unit


class Spread:
    """A histogram of whole numbers. Its bins double in width as needed, so it stays small."""

    _MOST_BINS = 64

    def __init__(self) -> None:
        self.width = 1
        self.counts: dict[int, int] = {}  # By value // width.

    def add(self, values: np.typing.NDArray[np.int64]) -> None:
        bins, counts = np.unique(values // self.width, return_counts=True)
        for bin, count in zip(bins.tolist(), counts.tolist(), strict=True):
            self.counts[bin] = self.counts.get(bin, 0) + count
        while self.counts and max(self.counts) - min(self.counts) >= self._MOST_BINS:
            self.counts, self.width = self.binned(2 * self.width), 2 * self.width

    def binned(self, width: int) -> dict[int, int]:
        """The counts in bins of this width, which must be a multiple of its own."""
        merged: dict[int, int] = defaultdict(int)
        for bin, count in self.counts.items():
            merged[bin * self.width // width] += count
        return dict(merged)
