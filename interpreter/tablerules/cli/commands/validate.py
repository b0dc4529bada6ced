"""`tablerules validate`: reports every fault that can be found without playing."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import partial

import click

from tablerules.cli.common import (
    find_rulesets,
    find_variants,
    note,
    refuse_bad_settings,
    say,
    set_option,
    show_diagnostics,
    variant_option,
)
from tablerules.cli.running import loading_on_all_cores
from tablerules.language.words import counted, one_line
from tablerules.source.diagnostics import Diagnostic


@click.command("validate")
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True)
@variant_option
@set_option
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    help="github: workflow annotations; sarif: SARIF 2.1.0.",
)
def validate(
    rulesets: tuple[str, ...], variants: tuple[str, ...], settings: dict[str, str], strict: bool, form: str
) -> None:
    """Check rulesets, with their variants and scenarios.

    A RULESET may be a folder of rulesets. With --variant, only that stack of variants is checked.
    """
    from tablerules.lab.scenarios.compile import RulesChoice
    from tablerules.lab.scenarios.validation import validate_ruleset
    from tablerules.reports.tables_read import table_line
    from tablerules.source.discovery import ruleset_name

    def graded(found: Diagnostic) -> Diagnostic:
        return replace(found, severity="error") if strict else found

    def show(shown: set[Diagnostic], found: list[Diagnostic]) -> None:
        refuse_bad_settings(found)
        if form == "text":
            show_diagnostics([graded(one) for one in found if one not in shown], say)
        shown.update(found)

    setups = [RulesChoice(game).plus(find_variants(game, variants), settings) for game in find_rulesets(rulesets)]
    everything: list[Diagnostic] = []
    for setup in setups:
        shown: set[Diagnostic] = set()
        with loading_on_all_cores(f"Checking {ruleset_name(setup.game)}") as sharing:
            result = validate_ruleset(setup, sharing, partial(show, shown))
        show(shown, result.diagnostics)
        found = [graded(one) for one in result.diagnostics]
        everything += found
        for table in result.tables:
            (say if form == "text" else note)(one_line(table_line(table, setup.game.parent)))
        checked = f"{counted(result.variants, 'variant')}, {counted(result.scenarios, 'scenario')}"
        (say if form == "text" else note)(f"{one_line(ruleset_name(setup.game))}: {_tally(found)} ({checked})")
    if form != "text":
        _write(everything, form)
    elif everything:
        note(f"`tablerules explain {everything[0].code}` shows an example and its fix.")
    if any(one.severity == "error" for one in everything):
        raise SystemExit(1)


def _tally(found: list[Diagnostic]) -> str:
    counts = {severity: sum(one.severity == severity for one in found) for severity in ("error", "warning")}
    return ", ".join(counted(count, severity) for severity, count in counts.items() if count) or "ok"


def _write(found: list[Diagnostic], form: str) -> None:
    from tablerules.reports.annotations import as_json, github_annotations
    from tablerules.reports.sarif import sarif_log

    if form == "github":
        for command in github_annotations([(one, ()) for one in found]):
            say(command)
    else:
        click.echo(json.dumps(sarif_log(found) if form == "sarif" else [as_json(one) for one in found], indent=2))
