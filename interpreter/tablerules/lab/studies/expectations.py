"""Limits on measures, such as `seat_1_wins<=0.55`, for guarding a game's balance in CI."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, get_args

from tablerules.engine.rules import program_of
from tablerules.lab.studies.measures import slug
from tablerules.lab.studies.statistics import Verdict
from tablerules.lab.studies.study import WITHHELD_SINCE, Study, Withholding
from tablerules.source.diagnostics import suggest

_FORM = re.compile(r"\s*(\w+)(?:\.(\w+))?\s*(<=|>=|==|!=|<|>)\s*(\S+(?:\s+%)?)\s*")
_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*(%?)")
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "==": operator.eq,
    "!=": operator.ne,
}
_COUNTS = ("capped", "errors")
_OF_A_RUN = ("value", "low", "high")
_OF_A_COMPARISON = ("variant", "base", "difference", "low", "high", "verdict")


@dataclass(frozen=True)
class Limit:
    text: str
    name: str
    part: str  # Empty for the usual one.
    test: str
    bound: float | str


@dataclass(frozen=True)
class CheckedLimit:
    limit: Limit
    side: str
    found: float | str | None
    met: bool
    reason: str = ""  # Why it could not be judged.

    @property
    def words(self) -> str:
        found = f"{self.found:.4g}" if isinstance(self.found, float) else self.found
        side = f" with {self.side}" if self.side else ""
        return f"{'Met' if self.met else 'NOT MET'}: {self.limit.text}{side} ({self.reason or f'it is {found}'})"

    def to_json(self) -> dict[str, Any]:
        return {"limit": self.limit.text, "met": self.met, "found": self.found, "words": self.words}


def parse_limit(text: str) -> Limit:
    """Raises ValueError, in words for the user."""
    if not (found := _FORM.fullmatch(text)):
        raise ValueError(f"{text!r} is not a limit; write one like 'seat_1_wins<=0.55', in quotes")
    name, part, test, bound = found.groups("")
    if part == "verdict":
        if test not in ("==", "!=") or bound not in get_args(Verdict):
            raise ValueError(f"in {text!r}, a verdict is == or != one of {', '.join(get_args(Verdict))}")
        return Limit(text.strip(), name, part, test, bound)
    if not (number := _NUMBER.fullmatch(bound)):
        raise ValueError(f"in {text!r}, {bound!r} is not a number; write one like 12, 0.55 or 55%")
    return Limit(text.strip(), name, part, test, float(Decimal(number[1]) / (100 if number[2] else 1)))


def holds(limit: Limit, found: float | str | None) -> bool:
    return _TESTS[limit.test](found, limit.bound)


def vet(limit: Limit, study: Study, comparing: bool) -> None:
    """Raises ValueError for a limit that no run could judge, so that a slip doesn't cost a long run."""
    measures = {measure.name: measure for measure in study.catalogue.measures}
    parts = () if limit.name in _COUNTS else _OF_A_COMPARISON if comparing else _OF_A_RUN
    if limit.name not in (*measures, *_COUNTS) and not _may_come_up(limit.name, study):
        hint = suggest(limit.name, [*measures, *_COUNTS], "`--format json` lists them")
        raise ValueError(f"there is no measure {limit.name!r}; {hint}")
    if limit.part and limit.part not in parts:
        advice = f"choose from {', '.join(parts)}" if parts else "leave it out"
        raise ValueError(f"{limit.name} has no part {limit.part!r} here; {advice}")
    is_share = limit.name in measures and measures[limit.name].unit == "share"
    if is_share and isinstance(limit.bound, float) and abs(limit.bound) > 1:
        raise ValueError(f"{limit.name} is a share, from 0 to 1; write {limit.bound / 100:g} or {limit.bound:g}%")


def _may_come_up(name: str, study: Study) -> bool:
    """The values of teams and of some groupings are known only from play."""
    groups = (pair for side in study.sides for pair in program_of(side.rules).ruleset.groups.items())
    open_ended = [group for group, type in groups if type.sort not in ("enum", "component")]
    open_ended += ["team" for side in study.sides if program_of(side.rules).ruleset.team]
    return name.endswith("_wins") and any(name.startswith(f"{slug(group)}_") for group in open_ended)


def _is_barred(limit: Limit, withholding: Withholding) -> bool:
    """Where a change never came up, each side's own figures still hold."""
    if limit.name in (*_COUNTS, "unfinished") or limit.bound == "withheld":
        return False
    return withholding != "untested" or limit.part not in ("", "base", "variant")


def check(limits: Sequence[Limit], study: Study, comparing: bool) -> Iterator[CheckedLimit]:
    """In a comparison a limit is on the variant; otherwise it must hold on every side."""
    for index in ([1] if comparing else range(len(study.sides))) if limits else ():
        side = study.sides[index]
        results: Sequence[Any] = study.differences(index) if comparing else study.estimates(index)
        by_name = {result.measure.name: result for result in results}
        withholding = study.withholding(index) if comparing else side.withholding
        for limit in limits:
            if limit.name in _COUNTS:
                found = getattr(side.tally, limit.name)
            else:
                found = getattr(by_name.get(limit.name), limit.part or ("variant" if comparing else "value"), None)
            reason = "no game gave it a value" if found is None else ""
            if study.is_quick_look:
                reason = "only beginners played; to judge by them, name them in --bots"
            elif withholding and _is_barred(limit, withholding):
                reason = WITHHELD_SINCE[withholding]
            elif found == "withheld" != limit.bound:
                reason = "the verdict is withheld"
            met = not reason and holds(limit, found)
            yield CheckedLimit(limit, side.name if len(study.sides) > 1 and not comparing else "", found, met, reason)
