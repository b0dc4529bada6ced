"""`tablerules test`: runs scenarios."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import (
    counted,
    find_rulesets,
    find_variants,
    one_line,
    refuse_bad_settings,
    say,
    set_option,
    show_diagnostics,
    variant_option,
)
from tablerules.cli.running import loading_on_all_cores
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.saving import save

if TYPE_CHECKING:
    from tablerules.lab.scenarios.coverage import Coverage
    from tablerules.lab.scenarios.suite import Suite


def _percentage(_context: click.Context, _option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 100:
        raise click.BadParameter("give a percentage from 0 to 100")
    return value


def _report_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """With the file name forgotten, --junit would take the next argument: a ruleset."""
    if path is not None and path.is_file():
        with path.open("rb") as file:
            if file.read(64).lstrip()[:1] not in (b"", b"<"):
                raise click.BadParameter(f"{str(path)!r} exists and is not XML, so it is not replaced")
    return path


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
    callback=_report_file,
    help="Also write the results as JUnit XML.",
)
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
    form: str,
) -> None:
    """Run the scenarios of rulesets and their variants.

    A RULESET may be a folder of rulesets. --variant and --set apply to every scenario, before its own.
    """
    from tablerules.lab.scenarios.compile import RulesChoice
    from tablerules.lab.scenarios.suite import run_suite
    from tablerules.reports.annotations import github_annotation
    from tablerules.reports.junit import junit_xml
    from tablerules.reports.shortfalls import low_coverage, no_scenarios
    from tablerules.source.discovery import ruleset_name

    setups = [RulesChoice(game).plus(find_variants(game, variants), settings) for game in find_rulesets(rulesets)]
    suites, shortfalls = [], []
    for setup in setups:
        with loading_on_all_cores(f"Testing {ruleset_name(setup.game)}") as sharing:
            suite = run_suite(setup, picks, covering=coverage or fail_under is not None, sharing=sharing)
        refuse_bad_settings(suite.errors)
        suites.append(suite)
        if picks and suite.passed and not suite.verdicts:
            continue
        (_annotate if form == "github" else _show_failures)(suite)
        _show_summary(suite)
        if suite.coverage:
            low = low_coverage(suite, fail_under)
            shortfalls += [low] if low else []
            _show_coverage(suite.name, suite.coverage, low, form)
    passed = not shortfalls and all(suite.passed for suite in suites)
    nothing_ran = passed and not any(suite.verdicts for suite in suites)
    if nothing_ran and not picks:
        shortfalls = [no_scenarios(suite) for suite in suites]
    for found in shortfalls if form == "github" else ():
        say(github_annotation(found))
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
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


def _annotate(suite: Suite) -> None:
    from tablerules.reports.annotations import github_annotation

    for found in suite.errors:
        say(github_annotation(found))
    for verdict in suite.verdicts:
        moves = [f"last moves: {'; '.join(verdict.last_moves)}"] if verdict.last_moves else []
        for failure in verdict.failures:
            details = [f"{label}: {text}" for label, text in failure.details]
            say(github_annotation(failure.diagnostic, f"scenario: {verdict.scenario.name}", *details, *moves))


def _show_summary(suite: Suite) -> None:
    parts = [f"{counted(suite.count('passed'), 'scenario')} passed"] if suite.verdicts else []
    parts += [f"{suite.count(status)} {status}" for status in ("failed", "broken") if suite.count(status)]
    if suite.errors:
        parts.append(f"{counted(len(suite.errors), 'error')} in the rules")
    mark = " (with stand-in data)" if suite.stand_in else ""
    say(f"{one_line(suite.name)}: {', '.join(parts) or 'no scenarios'}{mark}", fg="green" if suite.passed else "red")


def _show_coverage(name: str, coverage: Coverage, low: Diagnostic | None, form: str) -> None:
    from tablerules.reports.annotations import github_annotation
    from tablerules.reports.shortfalls import coverage_words

    for point in coverage.missed:
        what = f"{point.kind}: {one_line(point.text)}" if point.text else point.kind
        if form == "github":
            hint = "add a scenario that gets here"
            say(
                github_annotation(
                    Diagnostic(point.position, "warning", "not-reached", f"no scenario reaches {what}", hint)
                )
            )
        else:
            say(f"{point.position}: not reached: {what}")
    say(f"{one_line(name)}: {low.message if low else coverage_words(coverage)}", fg="red" if low else "green")
