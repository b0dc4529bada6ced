"""The statistics from running sums, against SciPy's own tests on the raw numbers."""

import numpy as np
import pytest
from scipy import stats

from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.statistics import Spread, Sums, judge

NUMBER, SHARE = Measure("x", "X", "headline"), Measure("s", "S", "headline", "share")


def summed(*sides, chunk=64):
    """Each side has a row of values for each measure, or a pair of upper and lower terms."""
    sides = [side if isinstance(side, tuple) else (side, np.ones_like(side)) for side in sides]
    sides = [[np.atleast_2d(terms).astype(float) for terms in side] for side in sides]
    sums = Sums(len(sides))
    for start in range(0, sides[0][0].shape[1], chunk):
        sums.add([tuple(terms[:, start : start + chunk] for terms in side) for side in sides])
    return sums


@pytest.mark.parametrize("offset", [0, 2_000_000_000])
def test_a_difference_is_the_paired_t_test(offset):
    random = np.random.default_rng(1)
    base = random.integers(0, 1000, 300) + offset
    variant = base + random.integers(-50, 60, 300)
    (found,) = judge(summed(base, variant).differences(1, [NUMBER]), 300)
    reference = stats.ttest_rel(variant, base)
    assert (found.low, found.high) == pytest.approx(tuple(reference.confidence_interval()), abs=1e-4)
    assert found.p == pytest.approx(reference.pvalue * 5 / 3, rel=1e-3)


def test_a_ratios_range_agrees_with_the_bootstrap():
    random = np.random.default_rng(2)
    lower = random.integers(0, 30, 500)
    upper = random.binomial(4 * lower, 0.6)
    (found,) = summed((upper, lower)).estimates(0, [NUMBER])
    picks = random.integers(0, 500, (2000, 500))
    reference = np.percentile(upper[picks].sum(axis=1) / lower[picks].sum(axis=1), [2.5, 97.5])
    assert (found.low, found.high) == pytest.approx(tuple(reference), abs=0.003)


@pytest.mark.parametrize("wins", [0, 3, 250, 500])
def test_a_share_gets_wilsons_interval(wins):
    (found,) = summed(np.arange(500) < wins).estimates(0, [SHARE])
    reference = stats.binomtest(wins, 500).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(reference), abs=2e-4)


def test_the_size_of_the_chunks_changes_nothing():
    base, variant = np.random.default_rng(3).integers(0, 900, (2, 200))
    first, second = (summed(base, variant, chunk=chunk).differences(1, [NUMBER]) for chunk in (1, 77))
    assert first == second


def test_many_card_measures_do_not_drown_a_headline():
    random = np.random.default_rng(4)
    base, variant = random.integers(0, 100, (2, 501, 400))
    variant[:2] = base[:2] + np.tile([-40, 46], 200)  # t = 3 * 20 / 43, so this alone is not clear
    variant[:2] += 3  # and now t = 2.8
    measures = [NUMBER, *[Measure("c", "C", "usage")] * 500]
    found = judge(summed(base, variant).differences(1, measures), 400)
    assert [one.verdict for one in found] == ["higher", *["unclear"] * 500]
    assert found[1].low > 0


def test_the_games_needed_give_the_stated_power():
    random = np.random.default_rng(5)
    (found,) = judge(summed(np.zeros(100), np.tile([-28, 32], 50)).differences(1, [NUMBER]), 100)
    assert (found.verdict, found.difference) == ("unclear", 2)
    for games, effect in ((found.games_needed, 2), (100, found.detectable)):
        tests = stats.ttest_1samp(random.normal(effect, 30, (1000, games)), 0, axis=1)
        assert np.mean(tests.pvalue < 0.03) == pytest.approx(0.8, abs=0.05)


def test_little_data_is_never_certain():
    (few,) = judge(summed(np.zeros(9), np.full(9, 100)).differences(1, [NUMBER]), 9)
    (same,) = judge(summed(np.zeros(50), np.zeros(50)).differences(1, [SHARE]), 50)
    assert (few.verdict, same.verdict, same.identical) == ("withheld", "unclear", True)
    assert same.low < 0 < same.high


def test_a_range_takes_in_both_trainings_however_many_learners_descend_from_them():
    """The learners of one training find a change of 1, and those of the other a change of 3."""
    sums, ones = Sums(2), np.ones((1, 200))
    for learner in range(24):
        sums.add([(0 * ones, ones), ((1 + 2 * (learner % 2)) * ones, ones)], learner)
    (found,) = sums.differences(1, [NUMBER])
    assert found.difference == 2
    assert 0.9 < found.low <= 1 and 3 <= found.high < 3.1


@pytest.mark.parametrize(
    ("habits", "changed", "verdict"),
    [
        ([6, 6, 10, 10], [7, 7, 11, 11], "unclear"),  # Every learner's habit moves, but by less than they differ.
        ([8, 8, 8, 8], [9, 9, 9, 9], "higher"),
        ([0, 0, 0, 0], [6, 6, 10, 10], "higher"),  # None took the card before, though they now differ on how often.
        ([6, 6, 10, 10], [0, 0, 0, 0], "lower"),
    ],
)
def test_a_change_in_the_use_of_a_card_must_stand_out_from_how_learners_differ(habits, changed, verdict):
    sums, ones = Sums(2), np.ones((1, 200))
    for learner in range(16):
        sums.add([(habits[learner % 4] * ones, ones), (changed[learner % 4] * ones, ones)], learner)
    (found,) = judge(sums.differences(1, [Measure("taken", "Taken", "usage")]), 3200)
    assert found.verdict == verdict


def test_a_histogram_stays_small():
    spread = Spread()
    for values in np.arange(-5000, 5000).reshape(10, -1):
        spread.add(values)
    assert (spread.width, sum(spread.counts.values()), spread.counts[0]) == (256, 10_000, 256)


def test_a_foremost_measure_does_not_share_its_error_rate_with_the_rest_of_its_tier():
    """A gap of 3 standard errors has a chance of 0.003: under the headline's 3%, but over 1% shared among 20."""
    measures = [Measure(f"use_{number}", "Use", "usage") for number in range(20)]
    variant = np.tile([-17, 23], 200)  # Its mean is 3, with a standard error of 1.
    sums = summed(np.zeros((20, 400)), np.vstack([variant, *[variant - 3] * 19]))
    verdicts = [judge(sums.differences(1, measures), 400, foremost=names)[0].verdict for names in ((), {"use_0"})]
    assert verdicts == ["unclear", "higher"]
