"""What came of training, in words and as JSON data."""

from __future__ import annotations

from typing import Any

from tablerules.lab.learning.judging import HALFWAY
from tablerules.lab.learning.learners import Trained
from tablerules.lab.learning.weights import Learner, Standing
from tablerules.reports.annotations import as_json


def start_words(earlier: Learner | None, digest: str) -> str:
    if earlier is None:
        return ""
    if earlier.digest == digest:
        return f"Going on from where training stopped, after {earlier.weights.games:,} games."
    return "The rules have changed a little, so training starts from the earlier weights, matched by name."


def training_lines(trained: Trained) -> list[str]:
    learner, standing = trained.learner, trained.learner.standing
    if trained.partial:
        return [f"Stopped after {learner.weights.games:,} games. What was learned is kept; run this again to go on."]
    lines = [f"Trained on {trained.played:,} games of self-play."]
    if not trained.played:
        lines = [f"Already trained on {learner.weights.games:,} games of self-play; `--fresh` trains again."]
    if standing is not None:
        lines += ["", f"Over {standing.games} new games with each:"]
        lines += [f"  {_against(standing, name, learner.players)}" for name in standing.shares if name != HALFWAY]
        if standing.improving is not None:
            lines += ["", _improving(standing, learner)]
    return lines


def _against(standing: Standing, name: str, players: int) -> str:
    own, theirs = standing.points[name]
    share, points = standing.shares[name], f"{own:,.1f} points to {theirs:,.1f}"
    if standing.cooperative:
        return f"It does better than {name} in {share:.0%} of games, counting a tie as half; {points}"
    among = f"against {name}" if players == 2 else f"among {players - 1} {name} bots"
    return f"It wins {share:.0%} {among}, where an equal would win {standing.even[name]:.0%}; {points}"


def _improving(standing: Standing, learner: Learner) -> str:
    match = f"{standing.shares[HALFWAY]:.0%} against itself at halfway, where {standing.even[HALFWAY]:.0%} is even"
    if standing.improving:
        return f"It was still improving: {match}. Try `--games {4 * learner.weights.games}`."
    return f"It was no longer clearly improving: {match}."


def training_data(trained: Trained) -> dict[str, Any]:
    learner, standing = trained.learner, trained.learner.standing
    against = {
        name: {"share": share, "even": standing.even[name]}
        | dict(zip(("score", "their_score"), standing.points[name], strict=True))
        for name, share in (standing.shares.items() if standing else ())
        if standing
    }
    return {
        **{name: getattr(learner, name) for name in ("ruleset", "digest", "players", "seed")},
        "games": learner.weights.games,
        "played": trained.played,
        "from_earlier": trained.earlier is not None,
        "partial": trained.partial,
        "inputs": len(learner.weights.inputs),
        "judged_games": standing.games if standing else 0,
        "cooperative": standing.cooperative if standing else None,
        "against": against,
        "improving": standing.improving if standing else None,
        "warnings": [as_json(trained.fault)] if trained.fault else [],
    }
