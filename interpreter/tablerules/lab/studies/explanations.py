"""Looks for the reasons behind a comparison's verdicts: what players did differently, and a game that shows it.

Shorter games have less of everything in them, which is not a change in how people play. So a choice counts as changed
only if it moved by clearly more than the games' length explains. It is then said to go with a verdict if, deal by
deal, the two changes are correlated. That is a lead to follow up in a replay, and no proof of cause.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tablerules.lab.studies.measures import Matrix
from tablerules.lab.studies.statistics import Difference
from tablerules.lab.studies.study import Study

_ERRORS = 3  # How many standard errors from nothing a change or a correlation must be.
_WEAKEST_CORRELATION = 0.15
_MOST_TRIED = 20  # Changed choices, for each verdict.


@dataclass(frozen=True)
class Explanation:
    verdict: Difference
    choices: list[Difference]  # The changed choices that go with it, the closest first.
    games: tuple[int, int] | None  # The numbers of a typical game of the base and of the variant.


def changed_choices(study: Study, differences: Sequence[Difference]) -> list[Difference]:
    """What is taken more or less often, the largest change first, and then what is taken earlier or later."""
    by_name = {one.measure.name: one for one in differences}
    moments = "rounds" if study.sides[1].layout.by_round else "decisions"
    lengths = {"taken": by_name["decisions"], "when": by_name[moments]}
    found = []
    for one in differences:
        if one.is_clear and one.measure.aspect in lengths and not study.catalogue.sums_uses(one.measure):
            excess, error = _excess(one, lengths[one.measure.aspect])
            if excess > _ERRORS * error:
                # A count varies by about its square root, so this ranks rare and common choices alike.
                size = excess / math.sqrt((one.base or 0) + (one.variant or 0))
                found.append(((one.measure.aspect != "taken", -size), one))
    return [one for _, one in sorted(found, key=lambda pair: pair[0])]


def _excess(one: Difference, length: Difference) -> tuple[float, float]:
    """How much further a clear change went than it would have by keeping in step with the length, and the error."""
    assert one.base is not None and one.difference is not None and one.error is not None
    proportion = one.base / length.base if length.base else 0.0
    excess = one.difference - proportion * (length.difference or 0)
    return _sign(one) * excess, math.hypot(one.error, proportion * (length.error or 0))


def explain(study: Study, verdicts: Sequence[Difference], choices: Sequence[Difference]) -> list[Explanation]:
    """`study` has two sides, `verdicts` are clear, and `choices` come from `changed_choices`."""
    if not verdicts:
        return []
    choices = [one for one in choices if one.measure.aspect == "taken"][:_MOST_TRIED]
    names = {"decisions", *(one.measure.name for one in (*verdicts, *choices))}
    base, variant = study.sampled_values(0, names), study.sampled_values(1, names)
    shifts = [_rate(variant, one) - _rate(base, one) for one in choices]
    found = []
    for verdict in verdicts:
        before, after = base[verdict.measure.name], variant[verdict.measure.name]
        ties = [
            _correlation(_sign(verdict) * (after - before), _sign(one) * shift)
            for one, shift in zip(choices, shifts, strict=True)
        ]
        closest = sorted((place for place, tie in enumerate(ties) if tie > 0), key=lambda place: -ties[place])
        games = None
        if (typical := _typical(verdict, before, after, variant["decisions"])) is not None:
            first, second = (side.number_in_study(study.plan.first + typical) for side in study.sides)
            games = first, second
        found.append(Explanation(verdict, [choices[place] for place in closest], games))
    return found


def _sign(one: Difference) -> int:
    return 1 if one.verdict == "higher" else -1


def _rate(values: Mapping[str, Matrix], choice: Difference) -> Matrix:
    """In each game, the share of its decisions in which the choice was taken."""
    rate: Matrix = values[choice.measure.name] / np.maximum(values["decisions"], 1)
    return rate


def _correlation(first: Matrix, second: Matrix) -> float:
    """Over the games that have both values, or 0 if it is weak or could be luck."""
    known = np.isfinite(first + second)
    first, second = first[known], second[known]
    if len(first) < 2 or np.ptp(first) < 1e-9 or np.ptp(second) < 1e-9:
        return 0.0
    found = float(np.corrcoef(first, second)[0, 1])
    return found if abs(found) > max(_ERRORS / math.sqrt(len(first)), _WEAKEST_CORRELATION) else 0.0


def _typical(verdict: Difference, before: Matrix, after: Matrix, decisions: Matrix) -> int | None:
    """Of the deals that changed as the verdict says, the one nearest both sides' means, at the most usual length."""
    assert verdict.base is not None and verdict.variant is not None
    changed = np.flatnonzero(_sign(verdict) * (after - before) > 0)
    if not len(changed):
        return None
    distances = np.abs(before - verdict.base) + np.abs(after - verdict.variant)
    oddness = np.abs(decisions - np.nanmedian(decisions))
    return int(changed[np.lexsort((oddness[changed], distances[changed].round(9)))[0]])
