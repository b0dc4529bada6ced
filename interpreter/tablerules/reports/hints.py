"""Puts the learner's advice on one decision in words, for the terminal and the workbench alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tablerules.engine.game import Game, Option
from tablerules.engine.rules import Rules
from tablerules.source.diagnostics import RulesetError

if TYPE_CHECKING:
    from tablerules.lab.learning.coach import Coach


@dataclass(frozen=True)
class Hint:
    """Each option with its figure, the best first. If there are none, the heading says why."""

    heading: str
    ranked: Sequence[tuple[Option, str]] = ()
    caveat: str = ""


def hint_for(coach: Coach, rules: Rules, game: Game) -> Hint:
    """For the seat that must decide, once the coach has finished. A fault is not quoted, as that can name the seed."""
    from tablerules.lab.learning.advice import Adviser

    if coach.learner is None:
        why = "these rules fail in its games; `tablerules playtest` shows where" if coach.error else "it was stopped"
        return Hint(f"There is no hint, since the learner has not trained: {why}.")
    adviser = Adviser(coach.learner, rules)
    try:
        advice = adviser.advise(game)
    except RulesetError:
        return Hint("There is no hint, since the learner met a fault in the rules as it thought ahead.")
    if any(one.points is not None for one in advice):
        what, figures = "your final lead, in points" if adviser.has_rivals else "your final score", "points"
        heading, form = f"The learner's forecast of {what}, after each option:", "+.1f" if adviser.has_rivals else ".1f"
    elif any(one.chance is not None for one in advice):
        heading, figures, form = "The learner's chance of winning from your seat, after each option:", "chance", ".0%"
    else:
        heading, figures, form = "How often the learner would take each option:", "share", ".0%"
    known = sorted((one for one in advice if getattr(one, figures) is not None), key=lambda one: -one.share)
    known.sort(key=lambda one: -getattr(one, figures))
    ranked = [(one.option, format(getattr(one, figures), form)) for one in known]
    ranked += [(one.option, "?") for one in advice if one not in known]
    caveat = "It knows only what you know, and can be wrong."
    return Hint(heading, ranked, f"{caveat} Its training was cut short." if coach.was_cut_short else caveat)
