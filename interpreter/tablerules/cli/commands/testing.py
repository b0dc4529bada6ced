"""`tablerules test`: runs scenarios."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import (
    find_rulesets,
    find_variants,
    inert,
    note,
    refuse_bad_settings,
    say,
    set_option,
    show_diagnostics,
    variant_option,
)
from tablerules.cli.outputs import JUNIT, Output, check_outputs, overwrite_option
from tablerules.cli.running import loading_on_all_cores
from tablerules.language.words import counted, one_line
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.saving import save

if TYPE_CHECKING:
    from tablerules.lab.scenarios.coverage import Coverage, Point
    from tablerules.lab.scenarios.suite import Suite


def _percentage(_context: click.Context, _option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 100:
        raise click.BadParameter("give a percentage from 0 to 100")
    return value


@click.command("test")
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True)
@variant_option
@set_option
@click.option("-k", "picks", multiple=True, metavar="TEXT", help="Only scenarios with TEXT in their name or file name.")
@click.option("--coverage", is_flag=True, help="List the steps, branches and abilities that no scenario reaches.")
@click.option("--fail-under", type=float, metavar="PERCENT", callback=_percentage, help="Fail if coverage is lower.")
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the results as JUnit XML.",
)
@overwrite_option
@click.option(
    "--format", "form", type=click.Choice(["text", "github"]), default="text", help="github: as workflow annotations."
)
def run_tests(
    rulesets: tuple[str, ...],
    variants: tuple[str, ...],
    settings: dict[str, str],
    picks: tuple[str, ...],
    coverage: bool,
    fail_under: float | None,
    junit: Path | None,
    overwrite: bool,
    form: str,
) -> None:
    """Run the scenarios of rulesets and their variants.

    A RULESET may be a folder of rulesets. --variant and --set apply to every scenario, before its own.
    """
    from tablerules.lab.scenarios.compile import RulesChoice
    from tablerules.lab.scenarios.suite import run_suite
    from tablerules.reports.annotations import github_annotations
    from tablerules.reports.junit import junit_xml
    from tablerules.reports.rule_warnings import warnings_in_brief, worth_telling
    from tablerules.reports.shortfalls import low_coverage, no_scenarios
    from tablerules.source.discovery import ruleset_name

    setups = [RulesChoice(game).plus(find_variants(game, variants), settings) for game in find_rulesets(rulesets)]
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
    check_outputs([Output("--junit", junit, JUNIT)], overwrite, [setup.game for setup in setups])
    suites, shortfalls = [], []
    for setup in setups:
        with loading_on_all_cores(f"Testing {ruleset_name(setup.game)}") as sharing:
            suite = run_suite(setup, picks, covering=coverage or fail_under is not None, sharing=sharing)
        refuse_bad_settings(suite.errors)
        suites.append(suite)
        for line in warnings_in_brief(worth_telling(suite.warnings, setup.variants)):
            note(inert(one_line(line)))
        if picks and suite.passed and not suite.verdicts:
            continue
        if form == "text":
            _show_failures(suite)
        _show_summary(suite)
        if suite.coverage:
            low = low_coverage(suite, fail_under)
            shortfalls += [low] if low else []
            _show_coverage(suite.name, suite.coverage, low, form)
    passed = not shortfalls and all(suite.passed for suite in suites)
    nothing_ran = passed and not any(suite.verdicts for suite in suites)
    if nothing_ran and not picks:
        shortfalls = [no_scenarios(suite) for suite in suites]
    if form == "github":
        found = [one for suite in suites for one in _to_annotate(suite)]
        for command in github_annotations([*found, *((one, ()) for one in shortfalls)]):
            say(command)
    if junit:
        save(junit, junit_xml(suites, shortfalls))
    if nothing_ran:
        if picks:
            raise click.BadParameter("no scenario matches", param_hint="-k")
        raise click.ClickException(f"{shortfalls[0].message}; {shortfalls[0].help}")
    if not passed:
        raise SystemExit(1)


def _show_failures(suite: Suite) -> None:
    from tablerules.reports.failures import describe

    show_diagnostics(suite.errors, say)
    shown = set(suite.errors)
    for verdict in suite.verdicts:
        if verdict.status == "passed":
            continue
        title = f"{verdict.status.upper()} {one_line(verdict.scenario.name)}"
        say(f"{title} ({verdict.scenario.position.file}:{verdict.scenario.position.line})", fg="red", bold=True)
        faults = {failure.diagnostic for failure in verdict.failures}
        repeated = verdict.status == "broken" and faults <= shown
        say(f"      as above: {min(found.position for found in faults)}" if repeated else describe(verdict))
        say()
        shown |= faults


def _to_annotate(suite: Suite) -> Iterator[tuple[Diagnostic, Sequence[str]]]:
    for found in suite.errors:
        yield found, ()
    for verdict in suite.verdicts:
        moves = [f"last moves: {'; '.join(verdict.last_moves)}"] if verdict.last_moves else []
        for failure in verdict.failures:
            details = [f"{label}: {text}" for label, text in failure.details]
            yield failure.diagnostic, [f"scenario: {verdict.scenario.name}", *details, *moves]
    for point in suite.coverage.missed if suite.coverage else ():
        message, hint = f"no scenario reaches {_point_words(point)}", "add a scenario that gets here"
        yield Diagnostic(point.position, "warning", "not-reached", message, hint), ()


def _point_words(point: Point) -> str:
    return f"{point.kind}: {one_line(point.text)}" if point.text else point.kind


def _show_summary(suite: Suite) -> None:
    parts = [f"{counted(suite.count('passed'), 'scenario')} passed"] if suite.verdicts else []
    parts += [f"{suite.count(status)} {status}" for status in ("failed", "broken") if suite.count(status)]
    if suite.errors:
        parts.append(f"{counted(len(suite.errors), 'error')} in the rules")
    mark = " (with stand-in data)" if suite.stand_in else ""
    say(f"{one_line(suite.name)}: {', '.join(parts) or 'no scenarios'}{mark}", fg="green" if suite.passed else "red")


def _show_coverage(name: str, coverage: Coverage, low: Diagnostic | None, form: str) -> None:
    from tablerules.reports.shortfalls import coverage_words

    if form == "text":
        for point in coverage.missed:
            say(f"{point.position}: not reached: {_point_words(point)}")
    say(f"{one_line(name)}: {low.message if low else coverage_words(coverage)}", fg="red" if low else "green")
