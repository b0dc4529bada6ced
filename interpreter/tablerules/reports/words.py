"""Figures and verdicts in plain words, the same in the terminal, the JSON and the report."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from tablerules.engine.journal import listing
from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.rule_changes import Change
from tablerules.lab.studies.statistics import FEWEST_SEEDS, Difference, Estimate
from tablerules.lab.studies.study import MOST_UNFINISHED, Side, Study
from tablerules.reports.model import Remark

_MOST_NAMED = 6  # Measures in one sentence.
_MOST_PARTED = 3  # Sentences on where beginners differ.
_RARE = 0.1


def games_words(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def some(names: Sequence[str]) -> str:
    """The first few names as a list in words, with a count of the rest."""
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listing([*names[:_MOST_NAMED], *more])


def length_name(study: Study) -> str:
    """The measure of a game's length. A game that has no rounds, or only ever one, goes by its decisions."""
    return "rounds" if any((side.tally.mean_rounds or 0) > 1 for side in study.sides) else "decisions"


def figure(measure: Measure, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.1%}" if measure.unit == "share" else f"{value:,.{1 if abs(value) >= 100 else 2}f}"


def amount(measure: Measure, value: float, sign: str = "+") -> str:
    """A difference. That of two shares is in percentage points."""
    scaled = 100 * value if measure.unit == "share" else value
    usual = 1 if measure.unit == "share" or abs(scaled) >= 10 else 2
    places = min(max(usual, -math.floor(math.log10(abs(scaled)) + 1e-6)), 4) if scaled else usual
    return f"{scaled:{sign},.{places}f}"


def sized(measure: Measure, value: float) -> str:
    return amount(measure, abs(value), "") + " percentage points" * (measure.unit == "share")


def estimate_range(one: Estimate) -> str:
    return "" if one.low is None else f"{figure(one.measure, one.low)} to {figure(one.measure, one.high)}"


def difference_range(one: Difference) -> str:
    if one.low is None or one.high is None:
        return ""
    return f"{amount(one.measure, one.low)} to {amount(one.measure, one.high)}"


def says_something(study: Study, measure: Measure, *values: float | None) -> bool:
    """Not so ties where there are none. Where all win or lose together, `won` stands for the other counts of wins."""
    if all(side.tally.cooperative for side in study.sides) and (measure.topic == "seat" or measure.name == "no_winner"):
        return False
    if measure.name == "won":
        return any(value is not None for value in values)
    return bool(measure.topic) or any(values)


def verdict_words(one: Difference, withheld: bool) -> str:
    measure = one.measure
    if withheld:
        return f"Withheld: over {MOST_UNFINISHED:.0%} of games did not finish."
    if one.difference is None:
        return "Withheld: it has no value on one side."
    if one.verdict == "withheld" or (one.detectable is None and not one.is_clear):
        return f"Withheld: fewer than {FEWEST_SEEDS} seeds gave it a value."
    span = f"95% range {difference_range(one)}"
    if one.detectable is None:
        return f"{one.verdict.capitalize()} by {sized(measure, one.difference)} ({span})."
    opening = f"Unclear ({span})."
    if one.identical:
        opening = "Unclear: the same on every seed."
    elif leaning(one):
        opening = f"Unclear: it leans {leaning(one)} ({span}), but among so many measures that may be chance."
    words = f"{opening} This run could have seen a change of {sized(measure, one.detectable)}"
    if one.games_needed is None:
        return f"{words}."
    return f"{words}; confirming the one shown takes about {games_words(one.games_needed)} a side."


def reach_of(one: Difference) -> tuple[str, str]:
    """The least change that this run would likely find, and the games a side that would confirm the one shown."""
    could_see = "" if one.detectable is None else amount(one.measure, one.detectable, "")
    needed = one.games_needed
    return could_see, "" if needed is None else "1M+" if needed >= 10**6 else f"{needed:,}"


def leaning(one: Difference) -> str:
    """The side of 0 on which an unclear difference's whole range lies, if it does."""
    if one.verdict != "unclear" or one.low is None or one.high is None:
        return ""
    return "higher" if one.low > 0 else "lower" if one.high < 0 else ""


def firings(study: Study, side: Side, change: Change) -> dict[str, tuple[float, float]]:
    return (study.sides[0] if change.removed else side).firings(change)


def change_words(study: Study, side: Side, change: Change) -> str:
    """How often the change came up."""
    counts = firings(study, side, change)
    where = "before, " if change.removed else ""
    if "offered" in counts and change.basis not in ("own", "around"):
        if not counts["offered"][1]:
            return f"{where}it was never offered as a choice"
        return f"{where}it was offered in {_share(counts['offered'][1])} and taken {_times(counts['taken'][0])}"
    if "fired" not in counts:
        return "no rule in play uses it" if change.basis == "unused" else "its uses can't be counted"
    subject = {"own": "it", "around": "the rule that holds it"}.get(change.basis, "rules that use it")
    if change.card is not None and change.basis == "users":
        subject = f"rules that read this field of any {change.card.kind}"
    times, share = counts["fired"]
    return f"{where}{subject} fired in {_share(share)}, {_times(times)}" if share else f"{where}{subject} never fired"


def _share(share: float) -> str:
    if share == 1:
        return "every game"
    return f"{share:.1%} of games" if share < 0.1 or share > 0.99 else f"{share:.0%} of games"


def _times(times: float) -> str:
    return "once a game" if times == 1 else f"{times:,.0f} times a game" if times >= 10 else f"{times:.2g} times a game"


def summary(study: Study, index: int, differences: Sequence[Difference], brief: bool = False) -> Iterator[str]:
    """What a designer should take from a comparison, most important first."""
    base, side = study.sides[0], study.sides[index]
    if study.is_withheld(index):
        for each in (base, side):
            if not each.is_reliable:
                yield f"No verdict: with {each.name}, {each.unfinished:.0%} of games did not finish."
        yield from _without_verdict(study, index)
        return
    if all(one.verdict == "withheld" for one in differences):
        yield f"No verdict: that takes at least {games_words(FEWEST_SEEDS * study.plan.rotations)} a side."
        return
    differences = [one for one in differences if says_something(study, one.measure, one.base, one.variant)]
    if study.paired and all(one.identical or one.difference is None for one in differences):
        yield f"Nothing changed with {side.name}: every measure is the same on every seed."
    else:
        yield from _findings(differences, side.name)
        yield from _by_skill(study, index, differences, brief)
        if not brief:
            yield from _doubts(differences)
    if base.rules.digest == side.rules.digest:
        yield "The rules are the same on both sides."
    yield from _rarely_fired(study, side)


def _without_verdict(study: Study, index: int) -> Iterator[str]:
    look, sides = study.quick_look, (study.sides[0], study.sides[index])
    if look is None or not look.games or look.is_withheld(index) or any(side.tally.errors for side in sides):
        yield "Mend any faults, and check that the game's end can be reached; then compare again."
        return
    bot = look.plan.bots[0]
    yield (
        f"Beginners ({bot} bots) do finish. So either practised players stall, or the learners have not found how "
        f"to end such a game. What follows is for beginners alone; --bots {bot} reports it in full."
    )
    yield from summary(look, index, look.differences(index), brief=True)


def _findings(differences: Sequence[Difference], name: str) -> Iterator[str]:
    headlines = [one for one in differences if one.measure.tier == "headline"]
    for verdict in ("higher", "lower"):
        if found := [one for one in headlines if one.verdict == verdict]:
            yield f"{verdict.capitalize()} with {name}: {_listed(found)}."
    if not any(one.is_clear for one in headlines):
        yield f"No headline measure clearly changed with {name}."
    if groups := [one for one in differences if one.measure.topic.startswith("group") and one.is_clear]:
        yield f"The balance shifts with {name}: {_listed(groups)}."


def _by_skill(study: Study, index: int, differences: Sequence[Difference], brief: bool) -> Iterator[str]:
    """Where the quick look's beginners and the learners part."""
    if study.quick_look is None or not study.quick_look.games:
        return
    name = study.sides[index].name
    if study.quick_look.is_withheld(index):
        yield f"Beginners ({study.quick_look.plan.bots[0]} bots) leave too many games unfinished to judge {name}."
        return
    parted = sorted((one for one in differences if one.beginners), key=lambda one: one.measure.tier != "headline")
    for one in [one for one in parted if one.measure.tier != "usage"][:_MOST_PARTED]:
        assert one.beginners is not None
        yield (
            f"Skill changes what {name} does to {_lower(one.measure.label)}: {_shift(one.beginners)} for beginners, "
            f"and {_shift(one)} for practised players."
        )
    if not brief and all(one.measure.tier == "usage" for one in parted):
        yield f"Beginners and practised players don't clearly differ on what {name} does."


def _shift(one: Difference) -> str:
    return f"{one.verdict} by {sized(one.measure, one.difference or 0)}" if one.is_clear else "not clearly changed"


def _doubts(differences: Sequence[Difference]) -> Iterator[str]:
    headlines = [one for one in differences if one.measure.tier == "headline"]
    seats = [one for one in headlines if one.measure.topic == "seat"]
    if len(seats) > 1 and not any(one.is_clear for one in seats):
        most = max(abs(end or 0) for one in seats for end in (one.low, one.high))
        yield f"No seat clearly gains or loses; a shift of over {sized(seats[0].measure, most)} is unlikely."
    if leans := [one for one in headlines if leaning(one) and one.games_needed]:
        names = ", ".join(f"{_lower(one.measure.label)} ({leaning(one)})" for one in leans[:_MOST_NAMED])
        needed = max(one.games_needed or 0 for one in leans)
        yield f"Perhaps changed: {names}. Settle it with {games_words(needed)} a side."


def _listed(found: Sequence[Difference]) -> str:
    named = [
        f"{_lower(one.measure.label)} ({figure(one.measure, one.base)} to {figure(one.measure, one.variant)})"
        for one in found[:_MOST_NAMED]
    ]
    return ", ".join(named) + (f" and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else "")


def _lower(label: str) -> str:
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def _rarely_fired(study: Study, side: Side) -> Iterator[str]:
    shares = [
        0.0 if change.basis == "unused" else firings(study, side, change).get("fired", (0, 1.0))[1]
        for change in side.changes
    ]
    if shares and not any(shares):
        yield f"With {side.name} the changed rules never fired, so this run did not test them."
    elif shares and sum(shares) < _RARE:
        yield f"With {side.name} the changed rules fired in at most {_share(sum(shares))}: too few to matter much."


def ends_words(side: Side) -> str:
    tally = side.tally
    ends = f"{tally.no_winner:,} with no winner"
    if tally.cooperative:
        ends = f"{tally.finished - tally.no_winner:,} won together, {tally.no_winner:,} lost"
    return f"{tally.finished:,} finished ({ends}), {tally.capped:,} capped, {tally.errors:,} failed"


def run_words(study: Study) -> str:
    """How the games were played."""
    plan = study.plan
    bots = f"{plan.bots[0]} bots" if len(set(plan.bots)) == 1 else " against ".join(plan.bots)
    games = games_words(study.games)
    if len(study.sides) > 1:
        games += f" a side on {'the same' if study.paired else 'different'} seeds"
    rotated = ", seats rotated" if plan.rotations > 1 and plan.games > 1 else ""
    return f"{games}; {plan.players} player{'s' * (plan.players > 1)}, {bots}{rotated}; seed {plan.seed}"


def cautions(study: Study) -> Iterator[str]:
    """What a reader must know before the figures."""
    if study.is_quick_look:
        reason = "Partial: stopped before the learners played" if study.partial else "Faults stopped too many games"
        yield f"{reason}. This is only the quick look, by beginners."
    elif study.partial:
        yield f"Partial: stopped after {study.games:,} of {games_words(study.plan.games)}."
    elif study.gave_up:
        yield f"Stopped after {study.games:,} of {games_words(study.plan.games)}: too many did not finish."
    if study.plan.origin is not None:
        yield f"Each game starts after move {len(study.plan.origin.record.moves)} of the record, with fresh luck."


def warnings(study: Study) -> Iterator[Remark]:
    """Faults that stopped no game."""
    for side in study.sides:
        where = f"With {side.name}, a" if len(study.sides) > 1 else "A"
        for failures, who in (
            (side.tally.imagined, "bot met this fault while thinking ahead"),
            (side.tally.unmeasured, "measure or group had no value because of this fault"),
        ):
            for failure in failures:
                found = failure.diagnostic
                yield Remark(f"{where} {who}, in {games_words(failure.games)}: {found.message}.", found.position)
