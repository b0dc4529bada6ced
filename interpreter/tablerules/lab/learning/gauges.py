"""What a training measures as it goes, so that no constant has to fit a game's scores, length or luck.

These are the spread of final margins, the size of advantages, how far a sampled outcome can be trusted, and the chance
of winning that goes with each value.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from tablerules.engine.bulk.self_play import Columns, Kind
from tablerules.kernel.bots import constants
from tablerules.kernel.bots.network import MARGIN_UNIT
from tablerules.lab.learning.replay_buffer import Reals, Returns
from tablerules.lab.learning.tables import Table
from tablerules.lab.learning.weights import USUAL_CREDIT, Scale

_KEPT = 0.95  # of a running mean, from one generation to the next
_CREDIT_DOUBT = 0.15  # the prior's standard deviation, for the slope of real outcomes on sampled ones
_CHANCE_STEPS = 24


def surveyed(scale: Scale, notes: Columns, has_teams: bool) -> tuple[Scale, float]:
    """From the first few games: whether there are rivals, the lowest standing that counts, and the spread of margins.

    A seat that is out stands a little below the usual, and so that it is never better to be out, no standing counts as
    lower. That floor is never above 0, or the points that are scored on the way up to it would count for nothing.
    """
    standings = notes.standings
    known = standings[~np.isnan(standings)] if not np.isnan(standings).all() else np.zeros(1)
    has_out = bool(np.isnan(standings).any())
    low, high = np.percentile(known, [25, 75])
    floor = scale.floor
    if has_out:
        floor = max(min(int(known.min() if scale.win == 0 else low - (high - low) / 2) - 1, 0), floor)
    standings = np.maximum(np.nan_to_num(standings, nan=floor), floor)
    are_alike = bool((standings == standings[:, :1]).all())
    fare_alike = are_alike and bool((notes.win_shares == notes.win_shares[:, :1]).all())
    has_rivals = standings.shape[1] > 1 and not (fare_alike and (has_teams or standings.std() > 0))
    leads = standings - standings.mean(axis=1, keepdims=True) if not are_alike else standings
    spread = MARGIN_UNIT * max(float(leads.std()) * (1 if are_alike else 2), 1)
    return replace(
        scale, floor=floor, has_rivals=has_rivals, most_decisions=room_for(notes, scale.most_decisions)
    ), spread


def room_for(notes: Columns, otherwise: int) -> int:
    """The decisions after which such games may be given up, if enough of them finished to tell."""
    lengths = notes.lengths[notes.lengths > 0]
    if 4 * len(lengths) < len(notes.lengths) or not len(lengths):
        return otherwise
    return min(4 * int(np.percentile(lengths, 75)) + 100, 2 * Scale().most_decisions)


class Gauges:
    def __init__(self, spread: float, advantage: float) -> None:
        self.spread, self.advantage = spread, advantage
        self._gambles: dict[str, Reals] = {}
        self._outcomes: list[Reals] = []

    def read_spread(self, notes: Columns) -> None:
        if len(notes.final_margins) > 1:
            spread = max(float(notes.final_margins.std()), MARGIN_UNIT)
            self.spread = float(np.sqrt(_KEPT * self.spread**2 + (1 - _KEPT) * spread**2))

    def read_advantage(self, notes: Columns, returns: Returns) -> None:
        """The mean size of an option's advantage, plus that of the error in the value of a move."""
        decisions = (notes.kind == Kind.DECISION) & (notes.ratio > 0)
        if decisions.any():
            gaps = np.abs(notes.option_values - np.repeat(returns.value, notes.option_count))
            advantage = np.average(gaps, weights=1 / np.repeat(notes.option_count, notes.option_count))
            error = np.abs(returns.following - returns.move_value)[decisions].mean()
            self.advantage = max(0.8 * self.advantage + 0.2 * float(advantage + error), 1e-4)

    def read_credits(self, notes: Columns, returns: Returns, table: Table) -> dict[str, int]:
        """For each option that is a gamble: how many sampled outcomes its afterstate's value is worth.

        Regress the real outcome on one sampled outcome, both less the afterstate's value. If the slope is b, that value
        is worth (1 - b) / b samples (credibility: Buhlmann, 1967).
        """
        gambles = (notes.kind == Kind.AFTERSTATE) & returns.is_fitted
        sampled, real = ((values - returns.value)[gambles] for values in (returns.move_value, returns.following))
        blocks = notes.block[gambles]
        sums = np.stack(
            [np.bincount(blocks, terms) for terms in (sampled * sampled, sampled * real, real * real, None)]
        )
        names: dict[str, Reals] = {}
        for block in np.unique(blocks).tolist():
            name = table.senses.chosen[block].name
            names[name] = names.get(name, np.zeros(4)) + sums[:, block].astype(float)
        credits = {}
        for name, new in names.items():
            self._gambles[name] = _KEPT * self._gambles.get(name, np.zeros(4)) + new
            xx, xy, yy, count = self._gambles[name]
            prior = max(yy / count, 1e-12) / _CREDIT_DOUBT**2
            slope = min((xy + prior / (1 + USUAL_CREDIT)) / (xx + prior), 1)
            credits[name] = min(round((1 - slope) / max(slope, 1e-3)), constants.MOST_OUTCOMES)
        return credits

    def read_chances(self, notes: Columns, returns: Returns) -> None:
        """Only those positions count after which nobody made a move that the policy would have been unlikely to."""
        is_decision, games = notes.kind == Kind.DECISION, np.cumsum(notes.kind == Kind.ENDING)
        strays = np.cumsum(is_decision & (notes.ratio < 0.5))
        decisions = np.flatnonzero(is_decision & (notes.ratio >= 0.5))
        decisions = decisions[strays[decisions] == strays[notes.kind == Kind.ENDING][games[decisions]]]
        games = games[decisions]
        self._outcomes.append(np.stack([returns.value[decisions], notes.win_shares[games, notes.seat[decisions] - 1]]))

    def chances(self) -> tuple[tuple[float, float], ...]:
        """The share of wins that followed values of each size, made to rise with the value."""
        from scipy.optimize import isotonic_regression

        if not self._outcomes or not (outcomes := np.hstack(self._outcomes)).size:
            return ()
        edges = np.linspace(outcomes[0].min(), outcomes[0].max(), _CHANCE_STEPS + 1)
        bands = np.searchsorted(edges[1:-1], outcomes[0])
        counts = np.bincount(bands)
        values, shares = (np.bincount(bands, row)[counts > 0] / counts[counts > 0] for row in outcomes)
        rising = isotonic_regression(shares, weights=counts[counts > 0]).x.clip(0, 1)
        return tuple(zip(values.tolist(), rising.tolist(), strict=True))
