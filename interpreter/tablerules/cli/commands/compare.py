"""`tablerules compare`: what a house rule changes."""

from __future__ import annotations

from typing import Any

import click

from tablerules.cli import studies
from tablerules.cli.common import parse_settings, ruleset_options
from tablerules.engine.bot_names import LEARNED


@click.command("compare", short_help="Find out what a house rule changes.")
@ruleset_options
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
@studies.study_options("Games on each side.", LEARNED)
def compare(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    base_variants: tuple[str, ...],
    base_settings: dict[str, str],
    unpaired: bool,
    **given: Any,
) -> None:
    """Play the same deals of RULESET with and without a house rule, and say what clearly changes.

    --variant and --set make the challenger. The base is the plain game, or what --base-variant and --base-set make
    of it. Bots that differ take every seat in turn.

    Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran into a fault, or an
    --expect does not hold.
    """
    from tablerules.lab.studies.cohort import Cohort
    from tablerules.lab.studies.compare import side_names
    from tablerules.lab.studies.study import sides_of

    options = studies.Options(**given)
    variant = studies.load_side(ruleset, variants, settings, options, counting=True)
    try:
        base = studies.load_side(ruleset, base_variants, base_settings, options, counting=True)
    except click.BadParameter as error:
        if error.param_hint in ("--variant", "--set"):
            error.param_hint = f"--base-{error.param_hint[2:]}"
        raise
    names, plans = side_names(base, variant), studies.plans_for([base, variant], options)
    sides = sides_of(list(zip(names, (base, variant), plans, strict=True)), paired=not unpaired)
    flags = [*studies.rule_flags(variants, settings), *studies.rule_flags(base_variants, base_settings, "base-")]
    studies.run_study(sides, options, ["compare", ruleset, *flags, *["--unpaired"] * unpaired], Cohort.several(sides))
