"""`tablerules show`: an overview of a ruleset, its resolved rules, or what variants change in them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from tablerules.cli.common import find_ruleset, load_for_command, note, ruleset_options, say
from tablerules.language.words import one_line
from tablerules.source.diagnostics import Report, RulesetError

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command("show")
@ruleset_options
@click.option(
    "--rules", "form", flag_value="rules", help="Print the resolved rules as YAML; the default with --variant."
)
@click.option("--diff", "form", flag_value="diff", help="Print only what --variant and --set change.")
@click.option("--overview", "form", flag_value="overview", help="Print the overview; the default without --variant.")
def show(ruleset: str, variants: tuple[str, ...], settings: dict[str, str], form: str | None) -> None:
    """Describe a ruleset, or print its rules as variants leave them."""
    from tablerules.reports.overview import overview
    from tablerules.source.writing import difference

    if form == "diff" and not variants and not settings:
        raise click.UsageError("--diff needs a --variant or a --set to compare with the base game")
    rules = load_for_command(ruleset, variants, settings)
    game = find_ruleset(ruleset)
    if form == "diff":
        lines = difference(_resolved(game, (), {}), _resolved(game, variants, settings))
        for line in lines:
            say(line, fg=_DIFF_COLOURS.get(line[0]))
        if not lines:
            note("Nothing changes.")
    elif form == "rules" or (variants and not form):
        say(_resolved(game, variants, settings).removesuffix("\n"))
    else:
        for heading, lines in overview(rules):
            say(one_line(heading), bold=True)
            for line in lines:
                say(f"  {line}")
            say()


def _resolved(game: Path, variants: Sequence[str], settings: Mapping[str, str]) -> str:
    from tablerules.source.ruleset import read_ruleset
    from tablerules.source.writing import to_yaml, with_defaults

    report = Report()
    source = read_ruleset(game, variants, report)
    if source is None or report.failed:
        raise RulesetError(report.diagnostics)
    return to_yaml(with_defaults(source.tree, settings))
