"""`tablerules train`: a bot teaches itself a ruleset."""

from __future__ import annotations

import json
import time
from pathlib import Path

import click

from tablerules.cli import games as shared
from tablerules.cli import running
from tablerules.cli.common import counted, load_for_command, plain, ruleset_options, say
from tablerules.cli.learning import train_with_progress


@click.command("train", short_help="Let a bot teach itself a ruleset.")
@ruleset_options
@click.option("--players", type=int, metavar="N", help="The number of seats.  [default: the fewest]")
@click.option(
    "--games", type=click.IntRange(1, 10**8), metavar="N", help="Games of self-play.  [default: the rules', or 7,000]"
)
@running.seed_option
@running.jobs_option
@click.option("--fresh", is_flag=True, help="Start from nothing, whatever weights are cached.")
@click.option("--out", type=shared.FILE_TO_WRITE, help="Also write the weights to a file, for --trained.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def train(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    players: int | None,
    games: int | None,
    seed: int,
    jobs: int | None,
    fresh: bool,
    out: Path | None,
    form: str,
) -> None:
    """Train the bot `learned` on RULESET by self-play, and see how it fares against the other bots.

    The weights are cached, and `--bots learned` uses them from then on. Ctrl-C keeps what has been learned so far.
    """
    from tablerules.lab.learning.weight_files import learner_bytes
    from tablerules.reports.training import training_data, training_lines
    from tablerules.source.saving import save

    if out is not None and not out.parent.is_dir():
        raise click.BadParameter(plain(f"there is no folder {out.parent}"), param_hint="--out")
    rules = load_for_command(ruleset, variants, settings)
    players = shared.count_players(rules, players, None)
    started = time.monotonic()
    if form == "text":
        say(f"{shared.title(rules)}, {counted(players, 'player')}", bold=True)
    with running.stop_on_interrupt() as stop:
        trained = train_with_progress(rules, players, stop, games, seed, jobs, chosen=True, fresh=fresh)
    is_written = out is not None and trained.learner.weights.games > 0
    if out is not None and is_written:
        save(out, learner_bytes(trained.learner))
    if form == "json":
        click.echo(json.dumps(training_data(trained) | {"seconds": round(time.monotonic() - started, 2)}, indent=2))
    else:
        for line in [*training_lines(trained), *[f"The weights are in {out}."] * is_written]:
            say(line)
        for line in shared.stand_in_lines(rules.stand_in):
            say(line, dim=True)
    if stop.is_set():
        raise SystemExit(running.INTERRUPTED)
