"""A study's results as JSON data. The manual's page on each command lists the keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from tablerules.compiler.program import ACTION
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.effects import Worth
from tablerules.lab.studies.explanations import changed_choices, explain
from tablerules.lab.studies.knobs import Knob
from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.rule_changes import UNWRITTEN
from tablerules.lab.studies.statistics import Estimate
from tablerules.lab.studies.study import Side, Study
from tablerules.lab.studies.tune import Tuning
from tablerules.reports import audit_words, comparison_words, tune_words, words
from tablerules.reports.annotations import as_json, portable_path
from tablerules.reports.rule_warnings import warnings_of
from tablerules.reports.study_report import study_answer
from tablerules.reports.trust import trust_words
from tablerules.source.tree import Position

Data = dict[str, Any]


def simulation_data(study: Study) -> Data:
    return {**_run(study), **_side(study.sides[0]), **_estimates(study, 0), "answer": study_answer(study)}


def comparison_data(study: Study) -> Data:
    sides = {
        key: {"name": side.name, **_side(side)} for key, side in zip(("base", "variant"), study.sides, strict=True)
    }
    return {
        **_run(study),
        "paired": study.paired,
        **_against_first(study, 1),
        "sides": sides,
        "answer": study_answer(study),
        "why": _why(study),
    }


def sweep_data(study: Study, knob: Knob) -> Data:
    runs = [
        {
            "value": side.rules.settings[knob.name] if knob.is_setting else knob.values[index],
            **_side(side),
            **_estimates(study, index),
            "against_first": _against_first(study, index) if index else None,
        }
        for index, side in enumerate(study.sides)
    ]
    return {**_run(study), "setting": knob.name, "runs": runs, "answer": study_answer(study, knob.label)}


def audit_data(audit: Audit) -> Data:
    findings = audit_words.findings(audit)
    items = [
        {
            "name": one.target.name if one.is_main else audit_words.worth_label(audit, one),
            **_costs(one),
            "effect": one.effect.value,
            "low": one.effect.low,
            "high": one.effect.high,
            "verdict": one.verdict,
            "staple": one.is_staple,
            "words": audit_words.worth_words(one),
            **_place(one.target.position),
        }
        for one in audit.worths
    ]
    ladder = [
        {"bot": rung.bot, "against": rung.against or None, "games": rung.games, **estimate_data(rung.wins)}
        for rung in audit.ladder
    ]
    return simulation_data(audit.plain) | {
        "answer": list(audit_words.answer(audit)),
        "partial": audit.partial,
        "warnings": [*audit_words.cautions(audit), *_warnings(audit.plain)],
        "pushed_games": audit.pushed_games,
        "summary": [f"{heading}: {one.words}" for heading, remarks in findings.items() for one in remarks],
        "items": items,
        "uneven": [one.measure.name for balance in audit.balances() for one in balance.uneven],
        "ladder": ladder,
    }


def _costs(one: Worth) -> Data:
    gaps = {"never": one.never, "always": one.always}
    return {
        "kind": one.target.kind,
        "use": None if one.target.kind == ACTION else one.target.use,
        "offered": one.offered,
        "taken": one.taken,
        **{name: gap and {"value": gap.value, "low": gap.low, "high": gap.high} for name, gap in gaps.items()},
    }


def tuning_data(tuning: Tuning) -> Data:
    study, names = tuning.confirmation, [knob.name for knob in tuning.knobs.listed]
    trials = [
        {
            "settings": dict(zip(names, tuned, strict=True)),
            "found": {goal.name: value for goal, value in zip(tuning.goals, shot.found, strict=True)},
            "finalist": shots is tuning.finalists,
        }
        for shots in (tuning.trials, tuning.finalists)
        for tuned, shot in shots.items()
    ]
    return {
        **(_run(study) | _estimates(study, len(study.sides) - 1) if study else {"measures": {}}),
        "seed": tuning.plan.seed,
        "partial": tuning.partial,
        "settings": dict(zip(names, tuning.best or (), strict=False)),
        "met": tuning.met,
        "goals": [one.to_json() for one in tuning.checked],
        "answer": list(tune_words.answer(tuning)),
        "summary": list(tune_words.summary(tuning)),
        "trials": trials,
    }


def at_each_count(parts: Sequence[Data]) -> Data:
    """Joins the results of one command at several numbers of players."""
    if len(parts) == 1:
        return parts[0]
    return {
        "ruleset": parts[0]["ruleset"],
        "players": [part["players"] for part in parts],
        "partial": any(part["partial"] for part in parts),
        "warnings": list(dict.fromkeys(warning for part in parts for warning in part["warnings"])),
        "by_players": list(parts),
    }


def _why(study: Study) -> Data:
    differences = study.differences()
    choices = changed_choices(study, differences)
    verdicts = {
        one.verdict.measure.name: {
            "choices": [choice.measure.name for choice in one.choices],
            "base_game": one.games[0] if one.games else None,
            "variant_game": one.games[1] if one.games else None,
        }
        for one in explain(study, comparison_words.chief_verdicts(study, differences), choices)
    }
    return {"choices": [one.measure.name for one in choices], "verdicts": verdicts}


def _warnings(study: Study) -> list[str]:
    in_play = [f"{remark.position}: {remark.words}" for remark in words.warnings(study)]
    return [*map(str, warnings_of(side.rules for side in study.sides)), *in_play]


def _place(position: Position) -> Data:
    return {"file": portable_path(position.file), "line": position.line}


def estimate_data(one: Estimate) -> Data:
    return {"value": one.value, "low": one.low, "high": one.high}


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
        "warnings": _warnings(study),
        "trust": trust_words(study),
        "learners": study.learners,
    }


def _side(side: Side) -> Data:
    return {
        "variants": [name for name in side.rules.variants if name != UNWRITTEN],
        "settings": side.rules.settings,
        **side.tally.to_json(),
        "challenger": side.challenge and asdict(side.challenge.match) | {"wins_easily": side.is_outplayed},
        "course": {"unit": side.course.unit, "standings": [one._asdict() for one in side.course.standings()]},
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
    """Each entry is a measure, whether it has a value, and its figures. Only a headline one is listed with none."""
    data: Data = {"measures": {}, "usage": {}}
    for measure, has_value, figures in entries:
        if has_value or measure.tier == "headline":
            about = {"label": measure.label, "tier": measure.tier, "unit": measure.unit}
            data["usage" if measure.tier == "usage" else "measures"][measure.name] = about | figures
    return data


def _estimates(study: Study, index: int) -> Data:
    return _by_name((one.measure, one.value is not None, estimate_data(one)) for one in study.estimates(index))


def _against_first(study: Study, index: int) -> Data:
    side, differences, withheld = study.sides[index], study.differences(index), study.withholding(index)
    parts = ("base", "variant", "difference", "low", "high", "verdict", "p", "detectable", "games_needed")
    changes = [
        {
            "what": change.what,
            "words": words.change_words(study, side, change),
            **_place(change.position),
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
            {part: getattr(one, part) for part in parts}
            | {"words": words.verdict_words(one, withheld), "depends_on_bots": one.beginners is not None},
        )
        for one in differences
    )
    return {
        "summary": comparison_words.summary(study, index, differences),
        "withheld": withheld or None,
        "changes": changes,
        "unused": [{"name": one.target.name, **_costs(one)} for one in side.steered],
        **measures,
    }
