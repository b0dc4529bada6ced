"""`tablerules sweep`: one setting at several values."""

from __future__ import annotations

from typing import Any

import click

from tablerules.cli import studies
from tablerules.cli.common import plain, ruleset_argument, set_option, variant_option
from tablerules.engine.bot_names import LEARNED

_STEPS = "NAME=V1,V2,..."


@click.command("sweep", short_help="Try a setting at several values.")
@ruleset_argument
@click.argument("steps", metavar=_STEPS)
@variant_option
@set_option
@studies.study_options("Games for each value.", LEARNED)
def sweep(ruleset: str, steps: str, variants: tuple[str, ...], settings: dict[str, str], **given: Any) -> None:
    """Play the same deals of RULESET with a setting at each of these values, and compare each with the first.

    --variant and --set apply at every value. Bots that differ take every seat in turn.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold at some value.
    """
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.compare import MOST_VALUES
    from tablerules.lab.studies.study import sides_of

    options = studies.Options(**given)
    name, _, listed = (part.strip() for part in steps.partition("="))
    values = [value.strip() for value in listed.split(",")]
    if not name or not all(values) or not 2 <= len(values) <= MOST_VALUES:
        raise _refusal(f"{steps!r} is not a setting with 2 to {MOST_VALUES} values, such as hand_size=4,5,6")
    if name in settings:
        raise _refusal(f"{name!r} is also given with --set; leave one out")
    try:
        loaded = [studies.load_side(ruleset, variants, {**settings, name: v}, options, counting=True) for v in values]
    except click.BadParameter as error:
        if error.param_hint == "--set" and f"`{name}`" in error.message:
            error.param_hint = _STEPS
        raise
    if len({rules.settings[name] for rules, _ in loaded}) < len(values):
        raise _refusal(f"{steps!r} has the same value twice")
    plans = studies.plans_for(loaded, options)
    sides = sides_of([(f"{name}={v}", rules, plan) for v, (rules, _), plan in zip(values, loaded, plans, strict=True)])
    arguments = ["sweep", ruleset, steps, *studies.rule_flags(variants, settings)]
    studies.run_study(sides, options, arguments, Cohort.several(sides), name)


def _refusal(words: str) -> click.BadParameter:
    return click.BadParameter(plain(words), param_hint=_STEPS)
