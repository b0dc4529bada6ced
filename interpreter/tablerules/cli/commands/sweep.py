"""`tablerules sweep`: one setting or figure at several values."""

from __future__ import annotations

from typing import Any

import click

from tablerules.cli import studies
from tablerules.cli.common import plain, ruleset_argument, set_option, variant_option

_STEPS = "NAME=V1,V2,..."


@click.command("sweep", short_help="Try a setting or a figure at several values.")
@ruleset_argument
@click.argument("steps", metavar=_STEPS)
@variant_option
@set_option
@studies.study_options("Games for each value. Learners play more of a quick game, unless this is given.")
def sweep(ruleset: str, steps: str, variants: tuple[str, ...], settings: dict[str, str], **given: Any) -> None:
    """Play the same deals of RULESET with a setting at each of these values, and compare each with the first.

    NAME is a setting, or a path as in a variant, such as components.Card.items.Ace.cost. The values may also be a
    range, such as 4..6. --variant and --set apply at every value. Bots that differ take every seat in turn.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold at some value.
    """
    from tablerules.cli.inquiries import SidesInquiry, run_inquiries
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.knobs import Knobs
    from tablerules.lab.studies.study import sides_of

    options = studies.Options(**given)
    try:
        knobs = Knobs(studies.load_side(ruleset, variants, settings, options, counting=True), [steps])
        named = knobs.swept()
    except ValueError as error:
        raise click.BadParameter(plain(str(error)), param_hint=_STEPS) from None
    (knob,) = knobs.listed
    if options.record is not None and not knob.is_setting:
        advice = "a record must name its rules, so put the figure in a variant and use `compare`"
        raise click.BadParameter(advice, param_hint="--record")
    inquiries = []
    for each in options.at_each_count():
        plans = studies.plans_for([rules for _, rules in named], each)
        sides = sides_of([(name, rules, plan) for (name, rules), plan in zip(named, plans, strict=True)])
        inquiries.append(SidesInquiry(sides, Cohort.several(sides, sizes_run=options.sizes_run), each, knob))
    run_inquiries(inquiries, options, ["sweep", ruleset, steps, *studies.rule_flags(variants, settings)])
