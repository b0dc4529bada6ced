"""`tablerules audit`: what is too strong or too weak, whether the game is fair, and how much skill counts."""

from __future__ import annotations

from typing import Any

import click

from tablerules.cli import studies
from tablerules.cli.common import ruleset_options


@click.command("audit", short_help="Find what is too strong, too weak or unfair.")
@ruleset_options
@studies.study_options("Plain games; 10 times as many are played with pushes.")
def audit(ruleset: str, variants: tuple[str, ...], settings: dict[str, str], **given: Any) -> None:
    """Find the cards, buildings and actions of RULESET that are too strong or too weak, whether its seats and
    factions are fair, and how much skill counts.

    Seats are picked by lot to take each choice never, or whenever they can, so the findings don't rest on who happened
    to take it.
    --csv, --expect and --only are about the plain games.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold.
    """
    from tablerules.cli.inquiries import AuditInquiry, Inquiry, SidesInquiry, run_inquiries
    from tablerules.lab.studies.audit import Audit
    from tablerules.lab.studies.cohort import Cohort

    options = studies.Options(**given)
    rules = studies.load_side(ruleset, variants, settings, options)
    inquiries: list[Inquiry] = []
    for each in options.at_each_count():
        (plan,) = studies.plans_for([rules], each)
        found = Audit(rules, plan)
        if options.only is None:
            inquiries.append(AuditInquiry(found))
        else:
            inquiries.append(SidesInquiry(found.plain.sides, Cohort.one(rules, plan.games), each))
    run_inquiries(inquiries, options, ["audit", ruleset, *studies.rule_flags(variants, settings)])
