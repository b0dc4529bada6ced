"""How a learner fares against other bots, on seeds that training never plays."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Table
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel.scores import WON, worth_of_win
from tablerules.lab.learning.weights import Standing
from tablerules.lab.runs.workers import Workers, in_order, play_sides

HALFWAY = "halfway"


@dataclass(frozen=True)
class _Results:
    """A row for each game, and a column for each bot."""

    worth: NDArray[np.float64]
    points: NDArray[np.float64]


def judge(
    rules: Rules,
    players: int,
    learned: Bot,
    others: Mapping[str, Bot],
    games: int,
    seed: int,
    jobs: int | None = None,
    stop: threading.Event | None = None,
    *,
    has_rivals: bool = True,
) -> Standing | None:
    """It takes each seat in turn among each of the others. Gives None if it is stopped."""
    games += -games % players
    play = partial(_play, Workers(rules, jobs=jobs), seed, games, stop)
    in_teams = program_of(rules).ruleset.team is not None
    own = play((learned,) * players) if players == 1 or in_teams or not has_rivals else None
    cooperative = own is not None and bool((own.worth == own.worth[:, :1]).all())
    shares, even, points, improving = {}, {}, {}, None
    for name, other in others.items():
        results = play((other if cooperative else learned, *[other] * (players - 1)))
        if len(results.worth) < games:
            return None
        if own is not None and cooperative:
            ahead = np.sign(own.worth[:, 0] - results.worth[:, 0])
            lead = np.where(ahead, ahead, np.sign(own.points.sum(axis=1) - results.points.sum(axis=1))) / 2
            even[name], points[name] = 0.5, [float(own.points.mean()), float(results.points.mean())]
        else:
            lead = results.worth[:, 0] - results.worth.mean(axis=1)
            even[name] = float(results.worth.mean())
            points[name] = [float(results.points[:, 0].mean()), float(results.points[:, 1:].mean())]
        shares[name] = min(max(even[name] + float(lead.mean()), 0), 1)
        if name == HALFWAY:
            improving = bool(lead.mean() > 1.645 * lead.std() / games**0.5)
    return Standing(games, cooperative, shares, even, points, improving)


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
