"""`tablerules tournament`: plays strategies and bots against each other."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from tablerules.cli import games as shared
from tablerules.cli import outputs, reporting, studies
from tablerules.cli.common import note_warnings, plain, ruleset_options, say_json
from tablerules.engine.bot_names import LEARNED, needs_training

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules

_bots_option = click.option(
    "--bots",
    metavar="NAMES",
    callback=shared.bots_callback(humans=False),
    help=f"The strategies and bots that take part, with commas.  [default: every strategy, and {LEARNED}]",
)


@click.command("tournament", short_help="Find out whether one way to play beats all the others.")
@ruleset_options
@click.option("--players", type=int, metavar="N", help="The number of seats.  [default: the fewest, but at least 2]")
@click.option("--discover", is_flag=True, help="Have the learner look for plans of its own, which then take part.")
@studies.play_options("Games for each pair.", _bots_option)
@outputs.overwrite_option
def tournament(ruleset: str, variants: tuple[str, ...], settings: dict[str, str], discover: bool, **given: Any) -> None:
    """Play every pair of RULESET's strategies and bots against each other, in every seat.

    The report says whether one beats all the others, or they beat each other in a circle. With --discover, no
    strategy need be written. Ctrl-C stops the run and reports the games done so far. The exit code is 1 if any game ran
    into a fault.
    """
    from tablerules.lab.studies.tournament import Tournament
    from tablerules.reports.tournament_report import tournament_data, tournament_report

    options = studies.Options(**given)
    rules = studies.load_side(ruleset, variants, settings, options)
    entrants, players = _named(rules, options.bots, discover), _players(rules, options.players)
    contest = Tournament(rules, entrants, players, options.seed, options.games, discover)
    studies.vet_outputs(options, contest.sides)
    plan = next((study for study in contest.studies if study.seats_learners), contest.studies[0]).plan
    if discover:
        plan = replace(plan, bots=(LEARNED,) * players)
    if options.form != "text" or needs_training(plan.bots, rules):
        note_warnings(rules)
    with studies.playing(options, [rules], plan) as venue:
        contest.play(venue)
    report = tournament_report(contest)
    try:
        if options.form == "json":
            say_json(tournament_data(contest))
        else:
            reporting.print_report(report, options.form, options.details, has_charts=False)
    finally:  # The page is written even if the output can't be.
        if options.report is not None:
            reporting.save_page(options.report, report)
    studies.end(venue, contest.partial, any(side.tally.errors for side in contest.sides))


def _named(rules: Rules, named: tuple[str, ...] | None, discover: bool) -> list[str]:
    if named is None:
        return []
    shared.vet_bots(named, rules)
    if len(set(named)) < 2 and not discover:
        raise click.BadParameter("name at least two different strategies or bots, with commas", param_hint="--bots")
    return list(dict.fromkeys(named))


def _players(rules: Rules, players: int | None) -> int:
    if rules.players[-1] < 2 or players == 1:
        message = f"a tournament needs two players or more; to try {rules.name} alone, use `simulate --bots NAME`"
        raise click.UsageError(plain(message))
    return shared.count_players(rules, max(rules.players[0], 2) if players is None else players, None)
