"""`tablerules audit`: what is too strong or too weak, whether the game is fair, and how much skill counts."""

from __future__ import annotations

from typing import Any

import click

from tablerules.cli import reporting, studies
from tablerules.cli.common import ruleset_options
from tablerules.engine.bot_names import LEARNED


@click.command("audit", short_help="Find what is too strong, too weak or unfair.")
@ruleset_options
@studies.study_options("Plain games; 10 times as many are played with pushes.", LEARNED)
def audit(ruleset: str, variants: tuple[str, ...], settings: dict[str, str], **given: Any) -> None:
    """Find the cards, buildings and actions of RULESET that are too strong or too weak, whether its seats and
    factions are fair, and how much skill counts.

    Bots are pushed toward and away from each choice at random, so the findings don't rest on who happened to take it.
    --csv, --expect and --only are about the plain games.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold.
    """
    from tablerules.lab.studies.audit import Audit
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.expectations import check
    from tablerules.reports import json_data
    from tablerules.reports.audit_report import audit_report

    options = studies.Options(**given)
    rules = studies.load_side(ruleset, variants, settings, options)
    (plan,) = studies.plans_for([rules], options)
    arguments = ["audit", ruleset, *studies.rule_flags(variants, settings)]
    found = Audit(rules, plan)
    if options.only is not None:
        studies.run_study(found.plain.sides, options, arguments, Cohort.one(rules, plan.games))
    studies.vet_outputs(options, found.plain.sides)
    limits = studies.vetted_limits(options.limits, found.plain, comparing=False)
    with studies.csv_readers(options, found.plain) as readers, studies.playing(options, [rules], plan) as venue:
        found.play(venue, readers)
    checked = list(check(limits, found.plain, comparing=False))
    again = studies.command_again(arguments, options, found.plain)
    if options.form == "json":
        studies.print_json(json_data.audit_data(found), checked)
    else:
        reporting.print_report(audit_report(found, checked, again), options.form, options.details)
    studies.note_faults(found.plain, again)
    if options.report is not None:
        reporting.save_page(options.report, audit_report(found, checked, again))
    errors = any(study.sides[0].tally.errors for study in (found.plain, found.pushed) if study)
    studies.end(venue, found.partial, failed=errors or not all(one.met for one in checked))
