"""`tablerules simulate`: many games between bots."""

from __future__ import annotations

from typing import Any

import click

from tablerules.cli import studies
from tablerules.cli.common import ruleset_options


@click.command("simulate", short_help="Play many games between bots, and sum them up.")
@ruleset_options
@studies.study_options("How many games.")
def simulate(ruleset: str, variants: tuple[str, ...], settings: dict[str, str], **given: Any) -> None:
    """Play many games of RULESET between bots, and report who wins, what they score and how the games go.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold.
    """
    from tablerules.cli.inquiries import SidesInquiry, run_inquiries
    from tablerules.engine.rules import house_rules
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.study import Side

    options = studies.Options(**given)
    rules = studies.load_side(ruleset, variants, settings, options)
    inquiries = []
    for each in options.at_each_count():
        (plan,) = studies.plans_for([rules], each)
        side = Side(house_rules(rules) or "the base game", rules, plan)
        inquiries.append(SidesInquiry([side], Cohort.one(rules), each))
    run_inquiries(inquiries, options, ["simulate", ruleset, *studies.rule_flags(variants, settings)])
