"""Figures and verdicts in plain words, for every kind of report and for the JSON."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from tablerules.engine.journal import listing
from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.rule_changes import Change
from tablerules.lab.studies.statistics import FEWEST_SEEDS, Difference, Estimate
from tablerules.lab.studies.study import WITHHELD_SINCE, Side, Study, Withholding
from tablerules.language.words import counted
from tablerules.reports.model import Remark
from tablerules.source.shell import shell_line

_MOST_NAMED = 6  # Measures in one sentence.
_BOTS = {
    "random": ", who choose by chance",
    "greedy": ", who play like beginners",
    "search": ", who look ahead but learn nothing",
    "learned": ", who taught themselves the game",
}
GUIDED = (
    "By themselves the learners did not find how games end, so they played for the ruleset's `estimate` as well as "
    "for the win."
)


def games_words(count: int) -> str:
    return counted(count, "game")


def about(value: float, noun: str) -> str:
    """A quantity as it would be said: whole from 10 up, and to two figures below that."""
    number = f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"
    return f"{number} {noun}{'' if number == '1' else 's'}"


def lower(label: str) -> str:
    """The label for the middle of a sentence. An abbreviation keeps its capitals."""
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def share_words(one: Estimate) -> str:
    return f"{one.value:.0%}" + ("" if one.low is None else f" ({one.low:.0%} to {one.high:.0%})")


def winner_words(study: Study, measure: Measure) -> str:
    """Whose share of wins the measure is. Seat 1 need not move first, so a seat goes by its number."""
    if measure.topic == "seat" and study.plan.players == 1:
        return "the player"
    return lower(measure.label.removesuffix(" wins"))


def command_to_save(command: Sequence[object], number: int) -> str:
    """`command` has the arguments that play the same games again."""
    return shell_line(["tablerules", *command, "--only", number, "--record", f"game-{number}.jsonl"])


def some(names: Sequence[str], most: int = _MOST_NAMED) -> str:
    """The first few names as a list in words, with a count of the rest."""
    more = [f"{len(names) - most} more"] if len(names) > most else []
    return listing([*names[:most], *more])


def has_rivals(study: Study) -> bool:
    """Whether the players play against each other, and not alone or together against the game."""
    return study.plan.players > 1 and not all(side.tally.cooperative for side in study.sides)


def length_name(study: Study) -> str:
    """The measure of a game's length. A game that has no rounds, or only ever one, goes by its decisions."""
    return "rounds" if any((side.tally.mean_rounds or 0) > 1 for side in study.sides) else "decisions"


def figure(measure: Measure, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.1%}" if measure.unit == "share" else f"{value:,.{1 if abs(value) >= 100 else 2}f}"


def amount(measure: Measure, value: float, sign: str = "+") -> str:
    """A difference as a signed number. That between two shares is in percentage points."""
    scaled = 100 * value if measure.unit == "share" else value
    usual = 1 if measure.unit == "share" or abs(scaled) >= 10 else 2
    places = min(max(usual, -math.floor(math.log10(abs(scaled)) + 1e-6)), 4) if scaled else usual
    return f"{scaled:{sign},.{places}f}"


def points(share: float) -> str:
    """A change in a share of wins, in percentage points."""
    return f"{100 * share:+.{0 if abs(share) >= 0.1 else 1}f}"


def sized(measure: Measure, value: float) -> str:
    size = amount(measure, abs(value), "")
    return f"{size} percentage points" if measure.unit == "share" else size


def estimate_range(one: Estimate) -> str:
    return "" if one.low is None else f"{figure(one.measure, one.low)} to {figure(one.measure, one.high)}"


def difference_range(one: Difference) -> str:
    if one.low is None or one.high is None:
        return ""
    return f"{amount(one.measure, one.low)} to {amount(one.measure, one.high)}"


def says_something(study: Study, measure: Measure, *values: float | None) -> bool:
    """Whether a measure is worth showing. Shared wins are not, in a game that has none.

    Where all win or lose together, the measure `won` replaces the seats' shares of wins.
    """
    if all(side.tally.cooperative for side in study.sides) and (measure.topic == "seat" or measure.name == "no_winner"):
        return False
    if measure.name == "won":
        return any(value is not None for value in values)
    return bool(measure.topic) or any(values)


def verdict_words(one: Difference, withholding: Withholding) -> str:
    measure = one.measure
    if withholding:
        return f"Withheld: {WITHHELD_SINCE[withholding]}."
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
    """Says higher or lower if an unclear difference's whole range lies on that side of 0, and otherwise nothing."""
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
        return f"{where}it was offered in {share_of_games(counts['offered'][1])} and taken {_times(counts['taken'][0])}"
    if "fired" not in counts:
        return "no rule in play uses it" if change.basis == "unused" else "its uses can't be counted"
    subject = {"own": "it", "around": "the rule that holds it"}.get(change.basis, "rules that use it")
    if change.card is not None and change.basis == "users":
        subject = f"rules that read this field of any {change.card.kind}"
    times, share = counts["fired"]
    return (
        f"{where}{subject} fired in {share_of_games(share)}, {_times(times)}"
        if share
        else f"{where}{subject} never fired"
    )


def share_of_games(share: float) -> str:
    if share == 1:
        return "every game"
    return f"{share:.1%} of games" if share < 0.1 or share > 0.99 else f"{share:.0%} of games"


def _times(times: float) -> str:
    return "once a game" if times == 1 else f"{times:,.0f} times a game" if times >= 10 else f"{times:.2g} times a game"


def ends_words(side: Side) -> str:
    tally = side.tally
    ends = f"{tally.no_winner:,} with no winner"
    if tally.cooperative:
        ends = f"{tally.finished - tally.no_winner:,} won together, {tally.no_winner:,} lost"
    return f"{tally.finished:,} finished ({ends}), {tally.capped:,} capped, {tally.errors:,} failed"


def run_words(*studies: Study, deals: str = "") -> str:
    """How the games were played. Several studies differ only in their numbers of players.

    `deals` says which they were, if the seed would not.
    """
    study, plan = studies[0], studies[0].plan
    games = games_words(study.games)
    if len(study.sides) > 1:
        games += f" a side, on {'the same' if study.paired else 'different'} deals"
    seats = counted(plan.players, "player") if len(studies) == 1 else "each number of players"
    bots = " against ".join(plan.bots)
    if len(set(plan.bots)) == 1:
        bots = f"{plan.bots[0]} bots{_BOTS.get(plan.bots[0].partition(':')[0], '')}"
        bots += f" ({study.learners} of them, from two separate trainings)" if study.trainings > 1 else ""
    elif plan.rotations > 1 and plan.games > 1:
        bots += ", in every seat in turn"
    return f"From {games}, for {seats}, with {deals or f'seed {plan.seed}'}. Played by {bots}."


def cautions(study: Study) -> Iterator[str]:
    """What a reader must know before the figures."""
    if study.is_quick_look:
        reason = "Partial: stopped before the learners played" if study.partial else "Faults stopped too many games"
        yield f"{reason}. This is only the quick look, by beginners."
    elif study.partial:
        yield f"Partial: stopped after {study.games:,} of {games_words(study.plan.games)}."
    elif study.gave_up:
        yield f"Stopped after {study.games:,} of {games_words(study.plan.games)}, since no verdict could be had."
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
