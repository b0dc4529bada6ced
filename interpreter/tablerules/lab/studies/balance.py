"""Whether the seats, teams and groups of one set of rules win equally often.

Each share of wins is tested against the mean of its fellows, with Holm's correction over all of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablerules.lab.studies.statistics import CONFIDENCE, Estimate, holm, two_sided
from tablerules.lab.studies.study import Study


@dataclass(frozen=True)
class Balance:
    """The shares of wins of the seats, the teams or the values of a group."""

    topic: str
    even: float
    shares: list[Estimate]
    uneven: list[Estimate]  # Those that are clearly not `even`.


def balances(study: Study) -> Iterator[Balance]:
    """Nothing where all win or lose together, or too many games did not finish."""
    side = study.sides[0]
    if side.tally.cooperative or not side.is_reliable or not side.tally.finished:
        return
    topics: dict[str, list[Estimate]] = {}
    for one in study.estimates():
        if one.low is not None and one.measure.topic.split(" ")[0] in ("seat", "team", "group"):
            topics.setdefault(one.measure.topic, []).append(one)
    topics = {topic: shares for topic, shares in topics.items() if len(shares) > 1}
    evens = {topic: _mean(topics[topic if topic == "team" else "seat"]) for topic in topics if "seat" in topics}
    judged = [(one, even) for topic, even in evens.items() for one in topics[topic]]
    chances = holm([two_sided(((one.value or 0) - even) / one.error) for one, even in judged])
    uneven = [one for (one, _), chance in zip(judged, chances, strict=True) if chance < 1 - CONFIDENCE]
    for topic, even in evens.items():
        yield Balance(topic, even, topics[topic], [one for one in topics[topic] if one in uneven])


def _mean(shares: Sequence[Estimate]) -> float:
    return sum(one.value or 0 for one in shares) / len(shares)
