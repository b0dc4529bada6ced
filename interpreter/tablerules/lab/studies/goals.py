"""What `tune` aims at, such as `seat_1_wins=0.5` or `rounds<=12`, and how near some games came to it.

Each goal's miss is divided by its scale, which is 1 for a share and the goal's own size for a number. That lets the
misses of different goals be added up.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tablerules.lab.studies.expectations import CheckedLimit, Limit, holds, parse_limit, vet
from tablerules.lab.studies.statistics import NORMAL_REACH, Estimate
from tablerules.lab.studies.study import WITHHELD_SINCE, Study

TOLERANCE = 0.01  # Of a goal's scale: whole numbers seldom hit a value exactly.
HOPELESS = 1000.0  # The miss of rules that can't be judged.


@dataclass(frozen=True)
class Shot:
    """How near one set of values came. `miss` and its standard error, `noise`, are summed over the goals."""

    found: tuple[float | None, ...]  # By goal.
    miss: float = HOPELESS
    noise: float = 0.0
    hits: bool = False  # As far as these games can tell.


def parse_goal(text: str, study: Study) -> Limit:
    """Raises ValueError, in words for the user."""
    try:
        goal = replace(parse_limit(re.sub(r"(?<![<>=!])=(?!=)", "==", text)), text=text.strip())
    except ValueError:
        goal = None
    if goal is None or goal.part or goal.test == "!=":
        raise ValueError(f"{text!r} is not a goal; write one like 'seat_1_wins=0.5' or 'rounds<=12', in quotes")
    if goal.name in ("capped", "errors"):
        raise ValueError(f"{goal.name} is a count of games; for their share, write 'unfinished<=0.01'")
    vet(goal, study, comparing=False)
    return goal


def _estimates(goals: Sequence[Limit], study: Study, side: int) -> list[Estimate | None]:
    by_name = {one.measure.name: one for one in study.estimates(side) if one.value is not None}
    return [by_name.get(goal.name) for goal in goals]


def _scale(goal: Limit, one: Estimate) -> float:
    return 1.0 if one.measure.unit == "share" else max(abs(float(goal.bound)), 1.0)


def shot_of(goals: Sequence[Limit], study: Study) -> Shot:
    """To hit a bound, a measure that varies must clear it by a standard error, so fresh seeds will likely agree."""
    estimates = _estimates(goals, study, 0)
    found = tuple(one.value if one else None for one in estimates)
    if None in found or not study.sides[0].is_reliable:
        return Shot(found, HOPELESS * (1 + study.sides[0].unfinished) / 2)
    miss, noise, hits = 0.0, 0.0, True
    for goal, one in zip(goals, estimates, strict=True):
        assert one is not None and one.value is not None
        error = one.error if 3 / study.games < one.error < math.inf else 0.0  # Less is the range of what never varied.
        if goal.test == "==":
            off = abs(one.value - float(goal.bound))
            hits &= off <= NORMAL_REACH * error + 1e-9
        else:
            wary = one.value + (error if goal.test.startswith("<") else -error)
            hits &= holds(goal, wary)
            off = 0.0 if holds(goal, wary) else abs(wary - float(goal.bound))
        miss += off / _scale(goal, one)
        noise += error / _scale(goal, one)
    return Shot(found, miss, noise, hits)


def confirmed(goals: Sequence[Limit], study: Study) -> list[CheckedLimit]:
    """Judges the goals on the study's last side. A value is met if it is in the 95% range, give or take TOLERANCE."""
    checked = []
    for goal, one in zip(goals, _estimates(goals, study, len(study.sides) - 1), strict=True):
        if one is None or one.low is None or one.high is None:
            checked.append(CheckedLimit(goal, "", None, False, "too few games gave it a value"))
        elif withholding := study.sides[-1].withholding:
            checked.append(CheckedLimit(goal, "", one.value, False, WITHHELD_SINCE[withholding]))
        else:
            slack = TOLERANCE * _scale(goal, one)
            within = one.low - slack <= float(goal.bound) <= one.high + slack
            checked.append(CheckedLimit(goal, "", one.value, within if goal.test == "==" else holds(goal, one.value)))
    return checked
