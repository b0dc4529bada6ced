"""What a tuning found, in plain words, the same in the terminal, the JSON and the report."""

from __future__ import annotations

from collections.abc import Iterator

from tablerules.lab.studies.expectations import Limit
from tablerules.lab.studies.study import Study
from tablerules.lab.studies.tune import Tuning
from tablerules.reports.words import estimate_range, figure, games_words, lower

_TESTS = {"==": "about", "<=": "at most", "<": "under", ">=": "at least", ">": "over"}


def summary(tuning: Tuning) -> Iterator[str]:
    yield from answer(tuning)
    if tuning.confirmation is not None and not tuning.partial:
        yield f"These figures are from {games_words(tuning.confirmation.games)} on deals that the search never saw."


def goal_words(goal: Limit, study: Study) -> str:
    """Such as "seat 1 wins at most 55%"."""
    measure = next((one for one in study.catalogue.measures if one.name == goal.name), None)
    if measure is None:
        return goal.text
    bound = f"{100 * float(goal.bound):g}%" if measure.unit == "share" else f"{goal.bound:g}"
    return f"{lower(measure.label)} {_TESTS[goal.test]} {bound}"


def answer(tuning: Tuning) -> Iterator[str]:
    best, study = tuning.best, tuning.confirmation
    if best is None:
        yield "Partial: stopped before any trial was done."
        return
    values, goals = tuning.knobs.words(best), "goal is" if len(tuning.goals) == 1 else "goals are"
    tried = len(tuning.trials.keys() | tuning.finalists.keys())
    if tuning.partial or study is None:
        yield f"Partial: stopped before the result was confirmed. The best so far: {values or 'the rules as they are'}."
        return
    if tuning.met:
        yield f"The {goals} met with {values}." if values else f"The {goals} met by the rules as they are."
    else:
        among = "any of these values" if tried == tuning.choices else f"the {tried} of {tuning.choices:,} choices tried"
        yield f"The {goals} NOT met by {among}. The nearest: {values or 'the rules as they are'}."
        for knob, value in tuning.knobs.changed(best).items():
            if tuning.knobs.could_widen(knob, value):
                yield f"{knob.label} is at an end of its range; a wider one may do better."
    before, after = ({one.measure.name: one for one in study.estimates(side)} for side in (0, len(study.sides) - 1))
    for checked in tuning.checked:
        name, goal = checked.limit.name, goal_words(checked.limit, study)
        opening = f"{'Met' if checked.met else 'NOT MET'}: {goal}"
        if checked.reason:
            yield f"{opening} ({checked.reason})."
            continue
        one = after[name]
        was = f"; before the change it was {figure(one.measure, before[name].value)}" if values else ""
        yield f"{opening}. It is {figure(one.measure, one.value)} (95% range {estimate_range(one)}){was}."


def variant_text(tuning: Tuning) -> str:
    """The line that describes the variant."""
    goals = " and ".join(goal.text for goal in tuning.goals)
    return f"Tuned for {goals}" if tuning.met else f"The nearest found to {goals}, which it was not shown to meet"
