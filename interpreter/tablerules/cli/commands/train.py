"""`tablerules train`: a bot teaches itself a ruleset."""

from __future__ import annotations

import time
from dataclasses import replace
from pathlib import Path

import click

from tablerules.cli import games as shared
from tablerules.cli import running
from tablerules.cli.common import load_for_command, ruleset_options, say, say_json
from tablerules.cli.learning import train_with_progress
from tablerules.cli.outputs import Output, OutputKind, check_outputs, overwrite_option
from tablerules.language.words import counted

_WEIGHTS = OutputKind("a file of weights", rb"(?s)PK\x03\x04.{26}header\.json")


@click.command("train", short_help="Let a bot teach itself a ruleset.")
@ruleset_options
@click.option("--players", type=int, metavar="N", help="The number of seats.  [default: the fewest]")
@click.option(
    "--games",
    type=click.IntRange(1, 10**8),
    metavar="N",
    help="Games of self-play.  [default: until it stops improving, or has done a set amount of work]",
)
@running.seed_option
@running.jobs_option
@click.option("--fresh", is_flag=True, help="Train again, even if these weights are cached.")
@click.option("--out", type=shared.FILE_TO_WRITE, help="Also write the weights to a file, for --trained.")
@overwrite_option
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
    overwrite: bool,
    form: str,
) -> None:
    """Train the bot `learned` on RULESET by self-play, and test it against a challenger.

    The weights are cached. To play with those of another --games or --seed than the default, write them with --out and
    give them with --trained. After Ctrl-C, the same command goes on from where it stopped.
    """
    from tablerules.engine.rules import program_of
    from tablerules.lab.learning.learners import with_baselines
    from tablerules.lab.learning.schedule import Budget
    from tablerules.lab.learning.weight_files import learner_bytes
    from tablerules.reports.training import training_data, training_lines
    from tablerules.source.saving import save

    rules = load_for_command(ruleset, variants, settings)
    players = shared.count_players(rules, players, None)
    check_outputs([Output("--out", out, _WEIGHTS)], overwrite, program_of(rules).files)
    started = time.monotonic()
    if form == "text":
        say(f"{shared.title(rules)}, {counted(players, 'player')}", bold=True)
    with running.stop_on_interrupt() as stop:
        budget = None if games is None else Budget(games)
        trained = train_with_progress(rules, players, stop, budget, seed, jobs, asked=True, fresh=fresh)
        trained = replace(trained, learner=with_baselines(trained.learner, rules, jobs, stop))
    lines = training_lines(trained)
    if out is not None and trained.partial and out.exists():
        lines.append(f"{out} is left as it was, since these weights are unfinished.")
    elif out is not None and trained.learner.weights.games:
        save(out, learner_bytes(trained.learner))
        lines.append(f"The weights are in {out}.")
    if form == "json":
        say_json(training_data(trained, rules) | {"seconds": round(time.monotonic() - started, 2)})
    else:
        for line in lines:
            say(line)
        for line in shared.stand_in_lines(rules.stand_in):
            say(line, dim=True)
    if stop.is_set():
        raise SystemExit(running.INTERRUPTED)
