"""What came of training, in words and as JSON data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tablerules.engine.rules import Rules
from tablerules.lab.learning.weights import CHALLENGER, HALFWAY, Learner, Match
from tablerules.reports.annotations import as_json
from tablerules.reports.rule_warnings import warnings_of
from tablerules.reports.words import GUIDED

if TYPE_CHECKING:
    from tablerules.lab.learning.learners import Trained


def training_lines(trained: Trained) -> list[str]:
    learner, games = trained.learner, trained.learner.weights.games
    if trained.partial:
        return [f"Stopped after {games:,} games. Run this again to go on from there."]
    lines = [f"Trained on {games:,} games of self-play."]
    if not trained.played and not trained.resumed:
        lines = [f"Already trained on {games:,} games of self-play; `--fresh` trains again."]
    if learner.weights.scale.guide:
        lines.append(GUIDED)
    if CHALLENGER in learner.matches:
        lines.append(challenger_words(learner.matches[CHALLENGER]))
    if HALFWAY in learner.matches:
        lines.append(_improving(learner))
    return lines


def challenger_words(match: Match) -> str:
    """A challenger's loss says no more than an even match does, so both read alike."""
    who = "A copy that went on training" if match.cooperative else "A challenger, trained to beat it,"
    if match.is_clear_win:
        return f"{who} did better, so it has more to learn: {_result(match)}."
    return f"{who} gained nothing clear: {_result(match)}."


def _result(match: Match) -> str:
    give_or_take = 1.96 * match.error
    if match.in_points:
        return f"{match.gain:+,.2f} points a game over {match.games:,} games, give or take {give_or_take:,.2f}"
    did = "did better in" if match.cooperative else "won"
    share = f"{match.share:.0%} of {match.games:,} games, give or take {give_or_take:.0%}"
    return f"it {did} {share}, where {match.even:.0%} is even"


def _improving(learner: Learner) -> str:
    result = f"Against itself at halfway, {_result(learner.matches[HALFWAY])}."
    if learner.improving:
        return f"{result} It was still improving: try `--games {4 * learner.weights.games}`."
    return f"{result} It was no longer clearly improving."


def training_data(trained: Trained, rules: Rules) -> dict[str, Any]:
    learner, matches = trained.learner, trained.learner.matches
    figures = ("games", "share", "even", "score", "their_score", "gain", "error", "in_points")
    against = {name: {figure: getattr(match, figure) for figure in figures} for name, match in matches.items()}
    challenger = against.pop(CHALLENGER, None)
    first = next(iter(matches.values()), None)
    return {
        **{name: getattr(learner, name) for name in ("ruleset", "digest", "players", "seed")},
        "games": learner.weights.games,
        "played": trained.played,
        "from_earlier": trained.resumed,
        "partial": trained.partial,
        "inputs": len(learner.weights.inputs),
        "judged_games": first.games if first else 0,
        "cooperative": first.cooperative if first else None,
        "against": against,
        "challenger": challenger and challenger | {"wins_clearly": matches[CHALLENGER].is_clear_win},
        "improving": learner.improving,
        "warnings": [as_json(found) for found in (*warnings_of([rules]), *filter(None, [trained.fault]))],
    }
