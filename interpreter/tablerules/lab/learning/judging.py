"""Matches between two bots, on seeds that training never plays."""

from __future__ import annotations

import threading
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Table
from tablerules.engine.rules import program_of
from tablerules.kernel.scores import WON, worth_of_win
from tablerules.lab.learning.weights import Match
from tablerules.lab.runs.workers import Workers, in_order, play_sides


@dataclass(frozen=True)
class _Results:
    """A row for each game, and a column for each bot."""

    worth: NDArray[np.float64]
    points: NDArray[np.float64]


def play_match(
    workers: Workers,
    players: int,
    bot: Bot,
    other: Bot,
    games: int,
    seed: int,
    stop: threading.Event | None = None,
    *,
    has_rivals: bool = True,
) -> Match | None:
    """The bot takes each seat in turn among the others. Gives None if it is stopped."""
    games += -games % players
    play, ruleset = partial(_play, workers, seed, games, stop), program_of(workers.rules).ruleset
    own = play((bot,) * players) if players == 1 or ruleset.team is not None or not has_rivals else None
    cooperative = own is not None and bool((own.worth == own.worth[:, :1]).all())
    results = play((other if cooperative else bot, *[other] * (players - 1)))
    if len(results.worth) < games:
        return None
    if own is not None and cooperative:
        points, theirs, even = own.points.mean(axis=1), results.points.mean(axis=1), 0.5
        ahead = np.sign(own.worth[:, 0] - results.worth[:, 0])
        lead = np.where(ahead, ahead, np.sign(points - theirs)) / 2
    else:
        points, theirs = results.points[:, 0], results.points[:, 1:].mean(axis=1)
        lead, even = results.worth[:, 0] - results.worth.mean(axis=1), float(results.worth.mean())
    gains = (points - theirs) * (1 if cooperative else (players - 1) / players) if ruleset.plays_for_points else lead
    if not cooperative and bot != other:
        gains = gains.reshape(-1, players).mean(axis=1)  # The games of one seed share their luck.
    share, error = min(max(even + float(lead.mean()), 0), 1), float(gains.std()) / len(gains) ** 0.5
    scores = float(points.mean()), float(theirs.mean())
    return Match(games, cooperative, share, even, *scores, ruleset.plays_for_points, float(gains.mean()), error)


def _play(workers: Workers, seed: int, games: int, stop: threading.Event | None, bots: tuple[Bot, ...]) -> _Results:
    """Nobody wins a game that is capped or fails."""
    table = Table(bots, seed, len(bots) if len(set(bots)) > 1 else 1)
    in_teams = program_of(workers.rules).ruleset.team is not None
    crew = [partial(play_sides, [runner], [table]) for runner in workers.runners]
    worth, points = [], []
    with closing(in_order(crew, range(1, games + 1), stop)) as chunks:
        for outcome in (outcome for (batch,) in chunks for outcome in batch):
            seats = [(bot + (outcome.number - 1) % table.rotations) % len(bots) + 1 for bot in range(len(bots))]
            winners = outcome.winners if outcome.status == "finished" else ()
            win = worth_of_win(sum(1 << seat for seat in winners), in_teams) / WON
            worth.append([win * (seat in winners) for seat in seats])
            points.append([outcome.scores.get(seat, 0) for seat in seats])
    return _Results(np.array(worth).reshape(-1, len(bots)), np.array(points, float).reshape(-1, len(bots)))
