"""`tablerules compare`: what a house rule changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from tablerules.cli import reporting, studies
from tablerules.cli.common import find_ruleset, parse_settings, plain, ruleset_options

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules


@click.command("compare", short_help="Find out what a house rule changes.")
@ruleset_options
@click.option("--base", "base_ruleset", metavar="RULESET", help="Compare with another copy of the rules.")
@click.option("--base-rev", metavar="COMMIT", help="Compare with the rules as they were at this Git commit.")
@click.option(
    "--base-variant", "base_variants", multiple=True, metavar="NAME_OR_FILE", help="As --variant, for the base."
)
@click.option(
    "--base-set",
    "base_settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=parse_settings,
    help="As --set, for the base.",
)
@click.option("--unpaired", is_flag=True, help="Give the two sides different seeds.")
@studies.study_options("Games on each side. Learners play more of a quick game, unless this is given.")
def compare(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    base_ruleset: str | None,
    base_rev: str | None,
    base_variants: tuple[str, ...],
    base_settings: dict[str, str],
    unpaired: bool,
    **given: Any,
) -> None:
    """Play the same deals of RULESET with and without a house rule, and say what clearly changes.

    --variant and --set make the variant. The base is the plain game, or what --base-variant and --base-set make
    of it. To see what your edits did, give the earlier rules with --base or --base-rev. Bots that differ take every
    seat in turn.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold.
    """
    from tablerules.cli.inquiries import SidesInquiry, run_inquiries
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.compare import side_names
    from tablerules.lab.studies.study import sides_of

    options = studies.Options(**given)
    if base_ruleset is not None and base_rev is not None:
        raise click.UsageError("--base and --base-rev both name the base; leave one out")
    variant = studies.load_side(ruleset, variants, settings, options, counting=True)
    arguments = ["compare", ruleset, *studies.rule_flags(variants, settings)]
    source, versions = ruleset, ("", "")
    if base_ruleset is not None:
        source, versions = base_ruleset, (base_ruleset, "the new rules")
        arguments += ["--base", base_ruleset]
    elif base_rev is not None:
        source, versions = _checked_out(ruleset, base_rev, options), (f"the rules at {base_rev}", "the new rules")
        arguments += ["--base-rev", base_rev]
    base = _load_base(source, base_variants, base_settings, options)
    arguments += studies.rule_flags(base_variants, base_settings, "base-")
    if unpaired:
        arguments.append("--unpaired")
    names = side_names(base, variant, versions)
    if any(versions) and base.digest == variant.digest and options.wants_only_words:
        _say_that_nothing_changed(variant, names, options)
        return
    inquiries = []
    for each in options.at_each_count():
        plans = studies.plans_for([base, variant], each)
        sides = sides_of(list(zip(names, (base, variant), plans, strict=True)), paired=not unpaired)
        inquiries.append(SidesInquiry(sides, Cohort.several(sides, sizes_run=options.sizes_run), each))
    run_inquiries(inquiries, options, arguments)


def _checked_out(ruleset: str, commit: str, options: studies.Options) -> str:
    """The ruleset at that commit, in a folder that lasts until the command ends."""
    from tablerules.source.commits import ruleset_at

    if options.record is not None and options.only is not None and options.only % 2:
        advice = "odd games are the base's, and a record must name rules that stay; copy them, and use --base"
        raise click.BadParameter(advice, param_hint="--record")
    try:
        return str(click.get_current_context().with_resource(ruleset_at(find_ruleset(ruleset), commit)))
    except ValueError as error:
        raise click.BadParameter(plain(str(error)), param_hint="--base-rev") from None


def _load_base(ruleset: str, variants: Sequence[str], settings: Mapping[str, str], options: studies.Options) -> Rules:
    try:
        return studies.load_side(ruleset, variants, settings, options, counting=True)
    except click.BadParameter as error:
        own_options = {"RULESET": "--base", "--variant": "--base-variant", "--set": "--base-set"}
        error.param_hint = own_options.get(str(error.param_hint), error.param_hint)
        raise


def _say_that_nothing_changed(rules: Rules, names: tuple[str, str], options: studies.Options) -> None:
    from tablerules.reports.model import Report

    answer = ["The rules are the same on both sides, so no game was played."]
    report = Report(rules.name, f"{names[1]} against {names[0]}", answer)
    reporting.print_report(report, options.form, details=True)
