"""A study's results as JSON data. docs/simulating.md and docs/comparing.md list the keys."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.study import Side, Study
from tablerules.reports import words
from tablerules.reports.annotations import as_json, portable_path

Data = dict[str, Any]


def simulation_data(study: Study) -> Data:
    return {**_run(study), **_side(study.sides[0]), **_estimates(study, 0)}


def comparison_data(study: Study) -> Data:
    sides = {
        key: {"name": side.name, **_side(side)} for key, side in zip(("base", "variant"), study.sides, strict=True)
    }
    return {**_run(study), "paired": study.paired, **_against_first(study, 1), "sides": sides}


def sweep_data(study: Study, setting: str) -> Data:
    runs = [
        {
            "value": side.rules.settings[setting],
            **_side(side),
            **_estimates(study, index),
            "against_first": _against_first(study, index) if index else None,
        }
        for index, side in enumerate(study.sides)
    ]
    return {**_run(study), "setting": setting, "runs": runs}


def _run(study: Study) -> Data:
    plan = study.plan
    return {
        "ruleset": study.sides[0].rules.name,
        "stand_in": study.stand_in,
        "players": plan.players,
        "bots": list(plan.bots),
        "rotations": plan.rotations,
        "seed": plan.seed,
        "engine": study.engine,
        "jobs": study.jobs,
        "requested": plan.games,
        "partial": study.partial,
        "games": study.games,
        "seconds": round(study.seconds, 6),
        "digest": study.digest,
        "warnings": list(words.warnings(study)),
    }


def _side(side: Side) -> Data:
    return {
        "variants": list(side.rules.variants),
        "settings": side.rules.settings,
        **side.tally.to_json(),
        "failures": [
            as_json(failure.diagnostic)
            | {
                "games": failure.games,
                "game": side.number_in_study(failure.shortest.number),
                "seed": failure.shortest.seed,
            }
            for failure in side.tally.failures
        ],
    }


def _by_name(entries: Iterable[tuple[Measure, bool, Data]]) -> Data:
    """Each entry is a measure, whether it has a value, and its figures. Only headline measures are listed without."""
    data: Data = {"measures": {}, "usage": {}}
    for measure, has_value, figures in entries:
        if has_value or measure.tier == "headline":
            about = {"label": measure.label, "tier": measure.tier, "unit": measure.unit}
            data["usage" if measure.tier == "usage" else "measures"][measure.name] = about | figures
    return data


def _estimates(study: Study, index: int) -> Data:
    return _by_name(
        (one.measure, one.value is not None, {"value": one.value, "low": one.low, "high": one.high})
        for one in study.estimates(index)
    )


def _against_first(study: Study, index: int) -> Data:
    side, differences, withheld = study.sides[index], study.differences(index), study.is_withheld(index)
    parts = ("base", "variant", "difference", "low", "high", "verdict", "p", "detectable", "games_needed")
    changes = [
        {
            "what": change.what,
            "words": words.change_words(study, side, change),
            "file": portable_path(change.position.file),
            "line": change.position.line,
            **{
                name: {"per_game": times, "share_of_games": share}
                for name, (times, share) in words.firings(study, side, change).items()
            },
        }
        for change in side.changes
    ]
    measures = _by_name(
        (
            one.measure,
            (one.base, one.variant) != (None, None),
            {part: getattr(one, part) for part in parts} | {"words": words.verdict_words(one, withheld)},
        )
        for one in differences
    )
    return {"summary": list(words.summary(study, index, differences)), "changes": changes, **measures}
