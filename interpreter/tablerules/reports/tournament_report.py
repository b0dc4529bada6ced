"""Lays out a tournament as a report, or as JSON data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from tablerules.engine.bot_names import strategies_of
from tablerules.engine.journal import listing
from tablerules.engine.rules import house_rules
from tablerules.lab.studies.standings import Results, Standing
from tablerules.lab.studies.tournament import Tournament
from tablerules.reports import words
from tablerules.reports.found_plans import common_marks, found_data, found_list
from tablerules.reports.model import DETAILS, Block, Bullets, Cell, Column, Remark, Report, Row, Section, Table, Text
from tablerules.reports.preferences import unapplied_preferences
from tablerules.reports.rule_warnings import warnings_of
from tablerules.reports.trust import trust_words

_MOST_PAIRED = 5


def tournament_report(tournament: Tournament) -> Report:
    results, rules = tournament.results(), tournament.rules
    texts = [f"{name}: {one.text}" for name, one in strategies_of(rules).items() if one.text and name in results.ranked]
    sections = [
        Section("The plans that the learner found", [found_list(tournament.found)]),
        Section("The results" if tournament.found else "", [*_tables(results)]),
        Section("The written strategies", [Bullets(texts)], DETAILS),
    ]
    sections = sections if tournament.found else sections[1:]
    subject = ", ".join(filter(None, [house_rules(rules), "a tournament"]))
    cautions = list(dict.fromkeys(_cautions(tournament, results)))
    return Report(rules.name, subject, [*_opening(tournament, results)], cautions, sections, [*_notes(tournament)])


def tournament_data(tournament: Tournament) -> dict[str, Any]:
    results, rules = tournament.results(), tournament.rules
    return {
        "ruleset": rules.name,
        "variants": list(rules.variants),
        "players": tournament.players,
        "seed": tournament.seed,
        "partial": tournament.partial,
        "stand_in": list(rules.stand_in),
        "entrants": results.ranked,
        "found": found_data(tournament.found) if tournament.discovers else None,
        "pairs": [asdict(one) | {"withheld": one.is_withheld} for one in results.standings],
        "dominant": results.dominant,
        "unbeaten": results.unbeaten,
        "circle": results.circle,
        "warnings": [
            one if isinstance(one, str) else one.words for one in dict.fromkeys(_cautions(tournament, results))
        ],
    }


def _opening(tournament: Tournament, results: Results) -> Iterator[str]:
    if tournament.found:
        names = listing([f"`{plan.name}`" for plan in tournament.found])
        yield f"The learner found {len(tournament.found)} different plans: {names}."
    elif tournament.discovers and not tournament.partial:
        yield "The learner found only one way to play: neither a rival nor a ban led it to make other choices."
    yield from _answer(results)
    if tournament.found and tournament.switching_pays:
        yield "It pays to stay flexible: left free, the learner does well by turning to whichever answers its rival."
    leaders = [plan for plan in tournament.found if plan.name in results.unbeaten]
    if 1 < len(leaders) < len(tournament.found) and (common := common_marks(leaders)):
        yield f"Those that nothing beats all take {common} more than the rest do, which may be what matters."


def _answer(results: Results) -> Iterator[str]:
    circle, best = results.circle, results.dominant
    if best is not None:
        closest = min(results.of(best).values(), key=lambda one: one.share or 0)
        if len(results.entrants) == 2:
            yield f"`{best}` beats `{closest.second}`, and takes {closest.share:.0%} of the wins."
        else:
            yield f"`{best}` beats all the others."
            yield f"Its closest rival is `{closest.second}`, against which it takes {closest.share:.0%} of the wins."
    elif not any(one.winner for one in results.standings):
        yield "These games do not show that any of them beats another."
    elif unbeaten := [f"`{name}`" for name in results.unbeaten]:
        yield f"None clearly beats all the others, but nothing clearly beats {listing(unbeaten)}."
    else:
        yield "None is dominant: each is beaten by another."
    if circle:
        steps = [f"`{one}` beats `{other}`" for one, other in zip(circle, [*circle[1:], circle[0]], strict=True)]
        who = "They" if len(circle) == len(results.entrants) else "Some of them"
        yield f"{who} beat each other in a circle: {listing(steps)}."


def _tables(results: Results) -> Iterator[Table]:
    """Many entrants make too many pairs for a terminal, which then has a row for each entrant."""
    if len(results.entrants) <= _MOST_PAIRED:
        yield _pairs(results)
        return
    rows = []
    for name in results.ranked:
        share, betters = results.mean_share(name), [one.second for one in results.of(name).values() if one.winner]
        betters = [other for other in results.ranked if other in betters and other not in results.beaten_by(name)]
        beats = f"{len(results.beaten_by(name))} of {len(results.entrants) - 1}"
        lost = ", ".join(betters) if len(betters) <= 3 else f"{len(betters)} others"
        rows.append(Row([name, "" if share is None else f"{share:.0%}", beats, lost]))
    yield Table([Column("Player", False), Column("Mean wins"), Column("Beats"), Column("Beaten by", False)], rows)
    yield replace(_pairs(results), depth=DETAILS)


def _pairs(results: Results) -> Table:
    """Each pair has a row, with the one that did better first."""
    columns = [Column("Player", False), Column("Against", False), Column("Wins"), Column("95% range")]
    order = {name: place for place, name in enumerate(results.ranked)}
    pairs = [one if one.share is None or one.share >= 0.5 else one.seen_by(one.second) for one in results.standings]
    pairs.sort(key=lambda one: (order[one.first], order[one.second]))
    return Table([*columns, Column("Verdict", False)], [_row(one) for one in pairs])


def _row(one: Standing) -> Row:
    if one.is_withheld:
        verdict = Cell("withheld", "withheld")
    else:
        verdict = Cell("better", "higher") if one.winner else Cell("unclear", "unclear")
    if one.share is None:
        return Row([one.first, one.second, "", "", verdict])
    return Row([one.first, one.second, f"{one.share:.1%}", f"{one.low:.1%} to {one.high:.1%}", verdict])


def _cautions(tournament: Tournament, results: Results) -> Iterator[str | Remark]:
    if tournament.partial:
        yield "The tournament was stopped early, so these are only the games played so far."
    for one in results.standings:
        if one.unfinished:
            pair, outcome = f"between {one.first} and {one.second}", "Their deals are left out."
            if one.is_withheld:
                outcome = "That is too many for a verdict."
            yield f"Of {words.games_words(one.games)} {pair}, {one.unfinished:,} did not finish. {outcome}"
    for warning in warnings_of([tournament.rules])[:1]:
        yield Remark(f"Validating the rules gives a warning: {warning.message}.", warning.position)
    for side in tournament.sides:
        for what, faults in (("stopped games", side.tally.failures), ("met a bot as it thought", side.tally.imagined)):
            yield from (Remark(f"A fault {what}: {one.diagnostic.message}.", one.diagnostic.position) for one in faults)
    yield from unapplied_preferences(tournament.sides)


def _notes(tournament: Tournament) -> Iterator[Block]:
    games = words.games_words(sum(study.games for study in tournament.studies))
    seating = "Each pair played the same deals from both seats."
    if tournament.players > 2:
        seating = "Each of a pair sat alone, in every seat, against copies of the other, so 50% is even."
    yield Text(f"From {games}, for {tournament.players} players, with seed {tournament.seed}. {seating}")
    if tournament.found:
        yield Text("Each found plan is held to its own choices. One that the learner missed may beat them all.")
    elif tournament.discovers:
        yield Text("Plans are told apart by actions, cards and named answers, and not by places on a board or timing.")
    else:
        yield Text("Only these ways to play were tried, and another may beat them all. `--discover` looks for more.")
    yield Text("Luck alone would give a verdict of better, anywhere in the table, in at most 1 run in 20.", DETAILS)
    yield Text(trust_words(*tournament.studies), DETAILS)
    yield Bullets([f"Stand-in data: {note}" for note in tournament.rules.stand_in])
