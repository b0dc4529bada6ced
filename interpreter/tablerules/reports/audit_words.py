"""An audit's findings in plain words, the same in the terminal, the JSON and the report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import median

from tablerules.compiler.program import ACTION
from tablerules.engine.rules import program_of
from tablerules.lab.studies.audit import Audit, Rung
from tablerules.lab.studies.balance import Balance
from tablerules.lab.studies.effects import Gap, Worth
from tablerules.lab.studies.measures import purpose_words
from tablerules.lab.studies.peers import LEAST_EFFECT
from tablerules.lab.studies.study import MOST_UNFINISHED
from tablerules.language.model import Ruleset
from tablerules.reports.model import Remark
from tablerules.reports.simulation_words import who_wins
from tablerules.reports.words import games_words, points, share_words, some
from tablerules.source.tree import Position

LEGEND = "Each line shows how far a choice stands above or below its peers, with a 95% range."
MOST_SHOWN = 6  # Remarks under one heading.
_MOST_NAMED = 4  # In a sentence of the answer.
_ESSENTIAL = 0.1  # A player can't do without a choice if never taking it costs so much of a win.
_NEVER_WORTH = "it is never worth taking"
_SELDOM = 0.05  # Of its offers.


def answer(audit: Audit) -> Iterator[str]:
    """The sentences that open the report: what stands out, whether the game is fair, and how much skill counts."""
    for verdict in ("strong", "weak"):
        if found := most_telling(audit, verdict):
            yield _standing_out(audit, found)
    if all(one.verdict == "unclear" for one in audit.worths):
        if tested := sum(one.typical is not None for one in audit.worths):
            yield f"None of the {tested} choices tested is clearly too strong or too weak."
        elif not audit.partial:
            yield "Players have no choice among cards or actions that an audit can judge, so none was tested."
    if audit.plain.sides[0].tally.finished:
        yield from who_wins(audit.plain)
    yield from _how_much_skill(audit)


def _standing_out(audit: Audit, found: Sequence[Worth]) -> str:
    """All have one verdict."""
    names = [worth_label(audit, one) for one in found]
    names[1:] = [name.replace("The action", "the action", 1) for name in names[1:]]
    sentence = f"{some(names, _MOST_NAMED)} {'is' if len(names) == 1 else 'are'} too {found[0].verdict}"
    reasons = {worth_words(one) for one in found[:_MOST_NAMED]}
    if len(reasons) > 1:
        return f"{sentence}."
    reason = reasons.pop()
    if len(names) > 1:
        reason = reason.replace("it is", "they are").replace(" its ", " their ").replace(" it", " them")
    return f"{sentence}: {reason}."


def worth_words(one: Worth) -> str:
    """What the two figures come to, as a clause."""
    if one.never is None or one.always is None or one.swing is None:
        return "it is too seldom a real choice to judge"
    if one.never.high < 0 and one.never.value <= -_ESSENTIAL and one.verdict != "weak":
        return "a player can't do without it"
    if one.verdict == "strong":
        return "a player does clearly worse without it" if one.is_needed else "a player does best to take it often"
    if one.always.high < 0 and (one.never.low > 0 or (one.rate < _SELDOM and one.never.high >= 0)):
        return _NEVER_WORTH
    if one.verdict == "weak":
        return "it is worth much less than its peers"
    return "it is worth taking at times" if one.never.high < 0 else "a player can do about as well without it"


def findings(audit: Audit) -> dict[str, list[Remark]]:
    """By heading, each with the most telling first."""
    found = {
        "Too strong": [_worth_remark(audit, one) for one in most_telling(audit, "strong")],
        "Too weak": [_worth_remark(audit, one) for one in most_telling(audit, "weak")],
        "Staples": [_worth_remark(audit, one) for one in staples(audit)],
        "The rest": [Remark(words) for words in _the_rest(audit)],
        "Fairness": [remark for balance in audit.balances() for remark in _fairness(audit, balance)],
        "Skill": [Remark(words) for words in _skill(audit)],
    }
    return {heading: remarks for heading, remarks in found.items() if remarks}


def staples(audit: Audit) -> list[Worth]:
    found = [one for one in audit.worths if one.is_staple and one.is_main and one.is_tested]
    return sorted(found, key=lambda one: one.never or ())


def most_telling(audit: Audit, verdict: str) -> list[Worth]:
    """The choices with this verdict, those that surely stand out most coming first.

    The main uses of cards come before their others. Actions differ more than cards do and
    would crowd them out, so the first MOST_SHOWN keep room for both.
    """
    found = [one for one in audit.worths if one.verdict == verdict]
    found.sort(key=lambda one: (not one.is_main, -min(abs(one.effect.low), abs(one.effect.high))))
    actions = [one for one in found if one.target.kind == ACTION]
    components = [one for one in found if one.target.kind != ACTION]
    first = MOST_SHOWN - min(len(actions), 2)
    return [*components[:first], *actions, *components[first:]]


def cautions(audit: Audit) -> Iterator[str]:
    if audit.partial:
        yield "Partial: the audit was stopped before its end."
    for study, which in ((audit.plain, "plain games"), *((one, "games with pushes") for one in audit.pushed[:1])):
        if not study.sides[0].is_reliable:
            share = study.sides[0].unfinished
            yield f"{share:.0%} of the {which} did not finish; over {MOST_UNFINISHED:.0%} makes the findings doubtful."
    shares = audit.plain.sides[0].tally.win_share
    if audit.worths and all(share is not None and min(share, 1 - share) < LEAST_EFFECT for share in shares):
        yield "Nearly every game has the same result, so wins can't tell a good choice from a bad one."
    for failure in (failure for study in audit.pushed for failure in study.sides[0].tally.failures):
        found = failure.diagnostic
        yield f"A fault stopped {games_words(failure.games)} with pushes: {found.position}: {found.message}"


def _ruleset(audit: Audit) -> Ruleset:
    return program_of(audit.rules).ruleset


def use_words(audit: Audit, one: Worth) -> str:
    return purpose_words(_ruleset(audit), one.target.use)


def worth_label(audit: Audit, one: Worth) -> str:
    if one.target.kind == ACTION:
        return f"The action {_ruleset(audit).words_for(one.target.name)}"
    return f"{one.target.name} ({use_words(audit, one)})"


def gap_words(gap: Gap | None) -> str:
    return "" if gap is None else f"{points(gap.value)} ({points(gap.low)} to {points(gap.high)})"


def _worth_remark(audit: Audit, one: Worth) -> Remark:
    costs = f"never taking it gives {gap_words(one.never)}, and always taking it {gap_words(one.always)}"
    words = f"{worth_label(audit, one)}: {worth_words(one)}. In percentage points of wins, {costs}."
    return Remark(words, one.target.position)


def _the_rest(audit: Audit) -> Iterator[str]:
    if not audit.pushed:
        if not audit.partial:
            yield "Players never choose among components or actions, so none was tested."
        return
    compared = [one for one in audit.worths if one.typical is not None]
    if unclear := [one for one in compared if one.verdict == "unclear"]:
        reach = median(one.effect.high - one.effect.low for one in unclear) / 2
        yield (
            f"{len(unclear)} of {len(compared)} choices tested don't clearly stand out from their peers. "
            f"The usual range is {100 * reach:.1f} points each way."
        )
    if shunned := [worth_label(audit, one) for one in unclear if one.is_main and worth_words(one) == _NEVER_WORTH]:
        yield f"Never worth taking, but no worse than their peers: {some(shunned)}."
    if untested := [worth_label(audit, one) for one in audit.worths if not one.is_tested]:
        yield f"Too seldom a real choice to judge: {some(untested)}."
    ruleset, offered = _ruleset(audit), {one.target.kind for one in audit.worths}
    if unpicked := [name for name, kind in ruleset.kinds.items() if name not in offered and not kind.shape]:
        yield f"Never picked by a player, so not tested: {some(unpicked)}. Change one and compare."


def _fairness(audit: Audit, balance: Balance) -> Iterator[Remark]:
    ruleset, kind = _ruleset(audit), balance.topic.removeprefix("group ")
    for one in sorted(balance.uneven, key=lambda one: -abs((one.value or 0) - balance.even)):
        way = "favoured" if (one.value or 0) > balance.even else "at a disadvantage"
        name = one.measure.label.removesuffix(" wins")
        words = f"{name} is {way}: it wins {share_words(one)}, where {balance.even:.0%} is even."
        yield Remark(words, _line_for(ruleset, balance.topic, name))
    if not balance.uneven:
        least, most = min(one.low or 0 for one in balance.shares), max(one.high or 0 for one in balance.shares)
        yield Remark(f"No {ruleset.words_for(kind)} is clearly favoured: each wins between {least:.0%} and {most:.0%}.")


def _line_for(ruleset: Ruleset, topic: str, name: str) -> Position | None:
    """The line to edit: a faction's own line, or else the one where the order of play starts."""
    type = ruleset.groups.get(topic.removeprefix("group "), ruleset.team if topic == "team" else None)
    items = ruleset.kinds[type.name].items if type and type.sort == "component" else []
    named = (item.position for item in sorted(items, key=lambda item: -len(item.name)) if name.endswith(item.name))
    return next(named, next((phase.position for phase in ruleset.phases), None))


def rung_label(rung: Rung) -> str:
    return f"{rung.bot} against {rung.against}" if rung.against else rung.bot


def _skill(audit: Audit) -> Iterator[str]:
    players = audit.plain.plan.players
    yield from _how_much_skill(audit)
    for rung in audit.ladder:
        if rung.wins.value is None:
            yield f"No game of {rung_label(rung)} finished."
        elif rung.against:
            who = rung_label(rung) if players == 2 else f"One {rung.bot} among {players - 1} {rung.against}"
            yield f"{who} wins {share_words(rung.wins)} of {games_words(rung.games)}."
        else:
            yield f"{rung.bot} wins {share_words(rung.wins)} of {games_words(rung.games)}, and scores {rung.score:.1f}."


def _how_much_skill(audit: Audit) -> Iterator[str]:
    even = audit.plain.even_share(0)
    steps = [rung.wins for rung in audit.ladder if rung.against == "random" and rung.wins.low is not None]
    if steps:
        top = max(steps, key=lambda one: one.value or 0)
        if (top.low or 0) <= even:
            yield "Skill does not clearly count: no bot clearly beats random play."
        else:
            share = ((top.value or 0) - even) / (1 - even)
            amount = (
                " a great deal" if share > 0.8 else " more than luck" if share > 0.5 else ", but luck counts for more"
            )
            best = f"the best bot wins {top.value:.0%} of games against random play"
            yield f"Skill counts{amount}: {best}, where {even:.0%} would be even."
