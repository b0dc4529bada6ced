"""Tells of the preferences of strategies that never applied, since those often show a slip in the list."""

from __future__ import annotations

from collections.abc import Sequence

from tablerules.engine.bot_names import BEGINNER, LEARNED, strategies_of
from tablerules.lab.studies.dry_run import left_to_learner
from tablerules.lab.studies.study import Side
from tablerules.reports.model import Remark


def unapplied_preferences(sides: Sequence[Side]) -> list[Remark]:
    """Those that no game of any of these sides followed; and any rare choice that a beginner made for `learned`."""
    was_applied: dict[Remark, bool] = {}
    for side in sides:
        for name, strategy in strategies_of(side.rules).items():
            if name not in side.plan.bots or not side.tally.games:
                continue
            for preference in strategy.preferences:
                words = f"In the strategy {name}, the preference `{preference.word}` never applied."
                remark = Remark(words, preference.position)
                was_applied[remark] = was_applied.get(remark, False) or preference.number in side.applied
    late = (name for side in sides if side.plan.value is None for name in left_to_learner(side, side.applied))
    words = f"left `{LEARNED}` no choice in the first games, so it was not trained. `{BEGINNER}` made later ones."
    remarks = [Remark(f"The strategy {name} {words}") for name in dict.fromkeys(late)]
    return [remark for remark, applied in was_applied.items() if not applied] + remarks
