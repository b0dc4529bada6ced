"""Finds what it costs to use a changed card or action that the players of a comparison left alone.

Perhaps it is a poor choice, or perhaps they have not seen its worth. Games in which half of the seats must take it
whenever they can tell the two apart.
"""

from __future__ import annotations

from dataclasses import replace

from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.bulk.pushes import Chances, PushTargets
from tablerules.engine.rules import program_of
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.effects import PushSums, pushed_plan
from tablerules.lab.studies.rule_changes import changed_options
from tablerules.lab.studies.study import RARE, Side, Study, seed_for
from tablerules.lab.studies.venue import Venue

_MOST_TRIED = 3  # For each side.
_GAMES, _SURVEY_GAMES = 400, 24


def try_unused_options(study: Study, venue: Venue) -> None:
    """Enters what it finds in each side's `steered`."""
    for side in study.sides[1:] if study.sides[0].is_reliable else ():
        shares = {subject: side.choosing(subject) for subject in changed_options(side.changes)}
        unused = [subject for subject, (offered, taken) in shares.items() if taken < RARE * offered]
        for subject in unused[:_MOST_TRIED] if side.is_reliable else ():
            _try(side, subject, venue)


def _try(side: Side, subject: Subject, venue: Venue) -> None:
    """A few games show which use of a card is offered most. That is the one that seats are steered to."""
    targets = PushTargets(program_of(side.played)).listed
    uses = [place for place, target in enumerate(targets) if (target.kind, target.name) == subject]

    def play(games: int, steered: int | None) -> PushSums:
        plan = pushed_plan(replace(side.plan, seed=seed_for(side.plan.seed, "steering"), games=games))
        trial = Side(side.name, side.rules, plan)
        trial.played = side.played  # They are compiled already.
        trial.chances = [Chances(0, 0.5 if place == steered else 0) for place in range(len(targets))]
        sums = PushSums(targets)
        study = Study([trial])
        venue.play(study, f"Trying {subject.name}", Cohort(side.rules), [sums.reader(study)])
        return sums

    if uses and not venue.stop.is_set():
        place = max(uses, key=play(_SURVEY_GAMES, None).offers)
        worth = play(min(_GAMES, side.plan.games), place).worth(place)
        if worth.always is not None and not venue.stop.is_set():
            side.steered.append(worth)
