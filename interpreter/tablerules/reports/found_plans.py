"""Describes the plans that a tournament found, each by what it takes more and less than the others do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tablerules.engine.journal import listing
from tablerules.lab.studies.discovery import FoundPlan, Mark
from tablerules.reports.model import Bullets


def found_list(plans: Sequence[FoundPlan]) -> Bullets:
    return Bullets([_description(plan) for plan in plans])


def _description(plan: FoundPlan) -> str:
    sentences = []
    if plan.more:
        first, *rest = plan.more
        figures = f"{first.times:.1f} times a game, to their {first.others:.1f}"
        marks = listing([f"`{first.choice}` ({figures})", *map(_with_figures, rest)])
        sentences.append(f"`{plan.name}` takes more than the others of {marks}.")
    else:
        sentences.append(f"`{plan.name}` takes nothing much more than the others do.")
        sentences += [f"It takes less of {listing([*map(_with_figures, plan.less)])}."] if plan.less else []
    if plan.denied:
        sentences.append(f"It was found by banning {listing([f'`{choice}`' for choice in plan.denied])}.")
    elif plan.insisted:
        sentences.append(
            f"It was found by taking {listing([f'`{choice}`' for choice in plan.insisted])} at every chance."
        )
    elif plan.answers:
        sentences.append(f"It was trained to beat `{plan.answers}`.")
    if plan.bot is None:
        sentences.append("It plays as the written strategy of that name does, which stands for it below.")
    return " ".join(sentences)


def _with_figures(mark: Mark) -> str:
    return f"`{mark.choice}` ({mark.times:.1f} to {mark.others:.1f})"


def common_marks(plans: Sequence[FoundPlan]) -> str:
    """What all of these take more than the others, in words; or nothing."""
    shared = [mark for mark in plans[0].more if all(mark.choice in [m.choice for m in plan.more] for plan in plans)]
    return listing([f"`{mark.choice}`" for mark in shared]) if shared else ""


def found_data(plans: Sequence[FoundPlan]) -> list[dict[str, Any]]:
    def data(marks: Sequence[Mark]) -> list[dict[str, Any]]:
        return [{"choice": str(mark.choice), "times": mark.times, "others": mark.others} for mark in marks]

    return [
        {
            "name": plan.name,
            "takes_more": data(plan.more),
            "takes_less": data(plan.less),
            "denied": [str(choice) for choice in plan.denied],
            "insisted": [str(choice) for choice in plan.insisted],
            "answers": plan.answers or None,
            "written": plan.bot is None,
        }
        for plan in plans
    ]
