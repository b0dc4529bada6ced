"""What a run of one set of rules found, in the sentences that a designer would say aloud."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tablerules.engine.journal import listing
from tablerules.lab.studies.balance import balances
from tablerules.lab.studies.statistics import FEWEST_SEEDS, Estimate
from tablerules.lab.studies.study import Study
from tablerules.language.words import capital
from tablerules.reports.words import about, games_words, has_rivals, length_name, share_words, winner_words

_OFTEN = 0.1  # A share of games with no winner that is worth a mention.


def answer(study: Study) -> Iterator[str]:
    side = study.sides[0]
    found = {one.measure.name: one for one in study.estimates()}
    if not side.tally.finished:
        yield "No game finished, so there is nothing to measure."
        return
    if study.games == 1:
        yield _one_game(study, found)
        return
    if not side.is_reliable:
        yield f"{side.unfinished:.0%} of games did not finish. The figures are for the rest, and may mislead."
    length = length_name(study)
    sentence = f"A game lasts about {about(found[length].value or 0, length.removesuffix('s'))}"
    if not has_rivals(study) and found["score"].value:
        sentence += f", and scores about {about(found['score'].value, 'point')}"
    elif score := found["winning_score"].value:
        sentence += f", and is won with about {about(score, 'point')}"
    yield f"{sentence}."
    yield from who_wins(study)
    decided = found.get("decided_at")
    if decided is not None and decided.value is not None and decided.seeds >= FEWEST_SEEDS:
        if decided.value < 1:
            yield f"On average the winner takes the lead for good {decided.value:.0%} of the way through a game."
        else:
            yield "The score never shows who will win before the end."


def _one_game(study: Study, found: Mapping[str, Estimate]) -> str:
    tally, length = study.sides[0].tally, length_name(study)
    winners = [f"seat {seat}" for seat, share in zip(tally.seats, tally.win_share, strict=True) if share]
    scores = listing([f"{score:,.0f}" for score in tally.mean_score])
    lasted = about(found[length].value or 0, length.removesuffix("s"))
    return f"The game was won by {listing(winners) if winners else 'nobody'} after {lasted}. The seats scored {scores}."


def who_wins(study: Study) -> Iterator[str]:
    """How often the players beat the game, which bot wins, or else whether seats, teams and groups are even."""
    tally, estimates = study.sides[0].tally, study.estimates()
    bots = [one for one in estimates if one.measure.topic == "bot" and one.value is not None]
    if not has_rivals(study):
        who = "The players win" if study.plan.players > 1 else "The player wins"
        won = next(one for one in estimates if one.measure.topic == "seat")
        if tally.finished and (tally.no_winner or study.plan.players > 1):
            yield f"{who} {share_words(won)} of games."
        return
    if tally.no_winner > _OFTEN * tally.finished:
        yield f"Nobody wins {tally.no_winner / tally.finished:.0%} of games."
    if bots:
        shares = [f"{winner_words(study, one.measure)} wins {share_words(one)}" for one in bots]
        yield f"{capital(listing(shares))}."
        if study.plan.rotations == 1:
            yield "The bots kept their seats, so this does not show whether the seats are fair."
    elif tally.finished < FEWEST_SEEDS:
        yield f"{capital(games_words(tally.finished))} can't show whether the seats are fair."
    elif tally.no_winner < tally.finished:
        yield from _fairness(study)


def _fairness(study: Study) -> Iterator[str]:
    for balance in balances(study):
        if balance.uneven:
            one = max(balance.uneven, key=lambda one: round((one.value or 0) - balance.even, 9))
            way = "is favoured" if (one.value or 0) > balance.even else "is at a disadvantage"
            who = capital(winner_words(study, one.measure))
            yield f"{who} {way}, winning {share_words(one)} of games where {balance.even:.0%} would be even."
        elif balance.topic == "seat":
            least, most = min(one.low or 0 for one in balance.shares), max(one.high or 0 for one in balance.shares)
            yield f"No seat is clearly favoured: each wins between {least:.0%} and {most:.0%} of games."
