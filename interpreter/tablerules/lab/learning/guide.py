"""Helps a learner that cannot find how a game ends, by letting it count the ruleset's estimate as points.

If the end takes a long plan that scores little on the way, self-play may never reach it, and so never learns that the
plan is worth following. The designer's estimate says what progress is. To play for it as well as for the win is reward
shaping (Ng, Harada and Russell, 1999). It can change what the best play is, so it is used only where games stall.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tablerules.engine.bulk.self_play import Lesson
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel.bots import constants
from tablerules.lab.learning.self_play import SelfPlay, gathered
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.weights import Weights

_TRIAL_GUIDE, _TRIAL_GAMES = 64, 8  # With so large a guide, a margin is all but the estimate's alone.


def guide_for(weights: Weights, rules: Rules, players: int, seed: int, jobs: int) -> float:
    """The points that a unit of the estimate must count as, for a usual lead by it to be worth a win.

    It is 0 if the ruleset has no estimate, or one that can't be read in the middle of a move.
    """
    program, scale = program_of(rules), weights.scale
    if not (program.constants["HAS_ESTIMATE"] and scale.scoring):
        return 0
    table = value_table(replace(weights, scale=replace(scale, guide=_TRIAL_GUIDE)), rules, players)
    lesson = Lesson(table, players, seed, constants.TRAINING_STEPS, 0, 0, scale.most_decisions)
    with ThreadPoolExecutor(jobs) as threads:
        notes = gathered(SelfPlay(program, threads, jobs).begin(lesson, range(_TRIAL_GAMES)))
    if notes.scoring_faults or len(notes.faults) == notes.games:
        return 0
    lead = float(notes.columns().margins.std()) / _TRIAL_GUIDE
    return min(1 / (scale.point * lead), _TRIAL_GUIDE) if lead else 0
