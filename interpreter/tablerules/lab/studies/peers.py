"""Judges each card and action against its peers: the same use of others of its kind that cost about as much.

Two things can set a choice apart. It is *needed* if never taking it costs much more than never taking a peer does. And
its *swing*, from never taking it to always taking it, may be much better or worse than theirs. A card can be needed
although too many copies are ruinous, and a card that the bots overlook has a good swing although they do without it.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.pushes import PushTarget
from tablerules.lab.studies.effects import UNKNOWN, Gap, Worth
from tablerules.lab.studies.statistics import holm, two_sided
from tablerules.language.model import Ruleset

ERROR_RATE = 0.03  # That an audit calls anything strong or weak which is not.
LEAST_EFFECT = 0.05  # Of a win. A choice that stands out by less gets no verdict.
_ENOUGH_PEERS = 4  # The range of prices widens until it holds so many.
_PRICE_FIELD = re.compile(r"(\w+_)?(price|cost)")
_WORTH_A_LOOK, _MOST_LOOKED_AT = 1.5, 10  # In standard errors; in targets.


def judged(worths: Sequence[Worth], ruleset: Ruleset) -> list[Worth]:
    """With their verdicts, strongest first."""
    main_uses = {one.target[:2]: one.target.use for one in sorted(worths, key=lambda one: one.offered)}
    found = [
        replace(
            one,
            is_main=main_uses[one.target[:2]] == one.target.use,
            is_staple=not ruleset.staples.isdisjoint(one.target[:2]),
        )
        for one in worths
    ]
    families: dict[tuple[str, str], list[Worth]] = {}
    for one in found:
        if one.is_tested and not one.is_staple:
            families.setdefault((one.target.kind, one.target.use), []).append(one)
    prices = _prices(ruleset)
    # Of two actions, nothing tells which is the odd one.
    families = {key: family for key, family in families.items() if len(family) > 1 + (key[0] == ACTION)}
    compared = [_compared(one, _peers(one, family, prices)) for family in families.values() for one in family]
    # Each is tested in two ways, but for being needed only in one direction.
    chances = holm([1.5 * two_sided(one.effect.value / one.effect.error) for one, _ in compared])
    verdicts = {
        one.target: replace(one, verdict="strong" if one.effect.value > 0 else "weak")
        if chance < ERROR_RATE and matters
        else one
        for (one, matters), chance in zip(compared, chances, strict=True)
    }
    return sorted((verdicts.get(one.target, one) for one in found), key=lambda one: -one.effect.value)


def worth_a_closer_look(worths: Sequence[Worth]) -> list[PushTarget]:
    """Of some that are judged, those that have no verdict but may yet prove to stand out."""
    errors = {one.target: abs(one.effect.value) / one.effect.error for one in worths if one.verdict == "unclear"}
    ranked = sorted(errors, key=lambda target: -errors[target])
    return [target for target in ranked[:_MOST_LOOKED_AT] if errors[target] > _WORTH_A_LOOK]


def _prices(ruleset: Ruleset) -> dict[tuple[str, str], int]:
    """By name and kind. Resources are added up, and of several ways to pay the cheapest counts."""
    prices: dict[tuple[str, str], int] = {}
    for item in ruleset.items:
        if words := next((words for name, words in item.shown.items() if _PRICE_FIELD.fullmatch(name)), None):
            ways = (sum(map(int, re.findall(r"\b\d+\b", way))) for way in words.split(" or "))
            prices.setdefault((item.name, item.kind), min(ways))
    return prices


def _peers(one: Worth, family: Sequence[Worth], prices: dict[tuple[str, str], int]) -> list[Worth]:
    def distance(other: Worth) -> int:
        return abs(prices.get(other.target[:2], 0) - prices.get(one.target[:2], 0))

    others = sorted((other for other in family if other is not one), key=distance)
    reach = distance(others[:_ENOUGH_PEERS][-1])
    return [other for other in others if distance(other) <= reach]


def _compared(one: Worth, peers: Sequence[Worth]) -> tuple[Worth, bool]:
    """With its effect, and whether that would deserve a verdict if it were sure."""
    assert one.never is not None and one.swing is not None
    # It counts among its own peers, so that of three with one broken, the other two are typical.
    group = [one, *peers]
    never, always, swing = (
        _typical([getattr(each, figure) for each in group]) for figure in ("never", "always", "swing")
    )
    need = Gap(never.value - one.never.value, math.hypot(never.error, one.never.error))
    lead = Gap(one.swing.value - swing.value, math.hypot(swing.error, one.swing.error))
    if lead.value > 0:
        matters = one.swing.low > 0  # To do less harm than its peers is no strength.
    else:
        # A card that is good at the right moment, and ruinous at any other, is not weak.
        is_shunned = one.rate <= 1.25 * median(each.rate for each in group) + 0.01
        is_harmful = one.swing.high < 0 and one.never.high >= 0 and is_shunned
        matters = is_harmful or (need.high < 0 and need.value <= -LEAST_EFFECT)
    matters &= abs(lead.value) >= LEAST_EFFECT
    typical = never.value, always.value
    is_needed = need.value > 0 and one.never.high < 0
    if is_needed and (not matters or need.value / need.error > abs(lead.value) / lead.error):
        return replace(one, typical=typical, effect=need, is_needed=True), need.value >= LEAST_EFFECT
    return replace(one, typical=typical, effect=lead._replace(value=min(max(lead.value, -1), 1))), matters


def _typical(gaps: Sequence[Gap | None]) -> Gap:
    """The median, so that one broken card does not make all the others weak."""
    known = [gap or UNKNOWN for gap in gaps]
    error = math.sqrt(math.pi / 2 * len(known)) / sum(1 / gap.error for gap in known)
    return Gap(median(gap.value for gap in known), error)
