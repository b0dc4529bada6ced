"""A few loose games by the score alone tell a new learner how scores spread, and how long a game takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from tablerules.engine.bulk.self_play import Notes
from tablerules.kernel import memory, self_play
from tablerules.kernel.bots.value import MARGIN_UNIT, READS_SCORES
from tablerules.lab.learning.examples import endings_of, headers_of
from tablerules.lab.learning.weights import Scale
from tablerules.source.diagnostics import RulesetError

SURVEY_GAMES = 40
OPENING = 60  # decisions
WHIM = 0.3  # in units of the value
_FEW_OPENINGS = 4


@dataclass(frozen=True)
class Survey:
    scale: Scale
    is_by_points: bool  # Players rank by their totals, so the margin so far is a fair guess at the last one.
    decisions: float  # in a usual game


def survey(play: Callable[[Scale], list[Notes]]) -> Survey | None:
    """`play` plays the SURVEY_GAMES. Gives None if it was stopped; raises RulesetError if they all fail."""
    scale = Scale()
    notes = play(scale)
    for scoring in (READS_SCORES, 0):  # Scoring need not work before the end.
        if _fault_count(notes) > SURVEY_GAMES // 4:
            again = play(replace(scale, scoring=scoring))
            if _fault_count(again) < _fault_count(notes):
                notes, scale = again, replace(scale, scoring=scoring)
    if sum(map(len, notes)) < SURVEY_GAMES:
        return None
    if _fault_count(notes) == SURVEY_GAMES:
        raise RulesetError(notes[0].faults[:1])

    endings = endings_of(notes)
    standings, totals = endings[:, self_play.ENDING_STANDING], endings[:, self_play.ENDING_TOTAL]
    is_in = standings != memory.NONE
    is_by_points = bool((abs(standings) == abs(totals))[is_in].all())
    spread = endings[:, self_play.NOTE_MARGIN].std()
    by_game = totals.reshape(-1, endings[:, self_play.NOTE_SEAT].max())
    if (by_game == by_game[:, :1]).all() and totals.any():
        scale, spread = replace(scale, has_rivals=False), MARGIN_UNIT * totals.std()
    if not (is_by_points and is_in.all()):
        # Otherwise one wild standing, or one seat that is out, would drown all the rest.
        low, high = np.percentile(standings[is_in], [25, 75]) if is_in.any() else (0, 0)
        scale = replace(scale, floor=max(int(low - (high - low) / 2 - 1), scale.floor), win=2.0)
        spread = 2 * MARGIN_UNIT * np.maximum(standings, scale.floor).std()
    scale = replace(scale, point=1 / max(float(spread), MARGIN_UNIT))
    lengths = [length for part in notes for length in part.lengths]
    scale = replace(scale, most_decisions=room_for(notes) or scale.most_decisions)
    return Survey(scale, is_by_points, float(np.median(lengths or [scale.most_decisions])))


def room_for(notes: list[Notes]) -> int | None:
    """The decisions after which such games may be given up in training, if enough of them finished to tell."""
    lengths = [length for part in notes for length in part.lengths]
    if 4 * len(lengths) < sum(map(len, notes)):
        return None
    return min(4 * int(np.percentile(lengths, 75)) + 100, 2 * Scale().most_decisions)


def whim_for(notes: list[Notes]) -> float:
    """From the openings of games with no random moves. Where these repeat, a thousand games would tell of a few."""
    counts = headers_of(notes)[:, self_play.NOTE_INPUTS]
    inputs = np.frombuffer(b"".join(part.inputs for part in notes), np.int32)
    games = np.split(inputs, np.cumsum(np.maximum(counts, 0))[counts == self_play.ENDING])
    return WHIM if 0 < len({game.tobytes() for game in games if len(game)}) <= _FEW_OPENINGS else 0


def _fault_count(notes: list[Notes]) -> int:
    return sum(len(part.faults) for part in notes)
