"""`tablerules tune`: searches for numbers that meet some goals, and writes them as a variant."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tablerules.cli import games, outputs, reporting, studies
from tablerules.cli.common import note, note_warnings, plain, ruleset_options
from tablerules.engine.bot_names import LEARNED

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules
    from tablerules.lab.runs.workers import RunPlan
    from tablerules.lab.studies.tune import Tuning


@click.command("tune", short_help="Search for the numbers that meet your goals.")
@ruleset_options
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME=LOW..HIGH|A,B,C",
    help="A setting, or a path as in a variant, and the values to try. May be repeated.",
)
@click.option(
    "--goal",
    "goals",
    multiple=True,
    required=True,
    metavar="GOAL",
    help="Such as 'seat_1_wins=0.5' or 'rounds<=12'. May be repeated.",
)
@click.option("--trials", type=click.IntRange(2, 10_000), default=24, metavar="N", help="Values to try.  [default: 24]")
@click.option("--out", type=games.FILE_TO_WRITE, metavar="VARIANT.yaml", help="Write the result as a variant.")
@outputs.overwrite_option
@games.players_option
@studies.play_options("Games for each trial; the result is confirmed on 8 times as many.", LEARNED, 250)
def tune(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    vary: tuple[str, ...],
    goals: tuple[str, ...],
    trials: int,
    out: Path | None,
    **given: Any,
) -> None:
    """Find the least change to some settings or figures of RULESET that meets goals on any measures.

    The result is confirmed on seeds that the search never saw. Ctrl-C stops the search and reports the best so far.
    The exit code is 1 if the goals are not met.
    """
    from tablerules.lab.studies.study import Side
    from tablerules.reports import json_data, tune_words
    from tablerules.reports.tune_report import tune_report
    from tablerules.source.saving import save

    options = studies.Options(**given)
    rules = studies.load_side(ruleset, variants, settings, options, counting=True)
    (plan,) = studies.plans_for([rules], options)
    studies.vet_outputs(options, [Side("", rules, plan)], out)
    note_warnings(rules)
    tuning = _tuning(rules, vary, goals, plan, trials)
    with studies.playing(options, [rules], plan) as venue:
        tuning.run(venue)

    best, variant = tuning.best, ""
    if best is not None:
        variant = tuning.knobs.variant(best, tune_words.variant_text(tuning), out.parent if out else None)
    if options.form == "json":
        studies.print_json(json_data.tuning_data(tuning) | {"variant": variant or None})
    else:
        reporting.print_report(tune_report(tuning, "" if out else variant), options.form, options.details)
    if out is not None and best is not None:
        save(out, variant.encode())
        flags = studies.rule_flags([*map(str, tuning.knobs.out_of_reach(out.parent)), str(out)], {})
        note(f"Wrote {out}. To see all that it changes: {games.command_line('compare', ruleset, *flags)}")
    if options.report is not None:
        reporting.save_page(options.report, tune_report(tuning, variant))
    studies.end(venue, tuning.partial, failed=not tuning.met)


def _tuning(rules: Rules, vary: tuple[str, ...], goals: tuple[str, ...], plan: RunPlan, trials: int) -> Tuning:
    from tablerules.lab.studies.knobs import Knobs
    from tablerules.lab.studies.tune import MissingExtra, Tuning

    option = "--vary"
    try:
        knobs, option = Knobs(rules, vary), "--goal"
        return Tuning(knobs, goals, plan, trials)
    except ValueError as error:
        raise click.BadParameter(plain(str(error)), param_hint=option) from None
    except MissingExtra as error:
        note(f"error: {error}")
        click.get_current_context().exit(1)
