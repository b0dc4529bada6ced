"""What the commands that seat `learned` share: `--trained`, and training with a progress bar."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli import running
from tablerules.cli.common import note, plain, show_diagnostics
from tablerules.cli.games import title
from tablerules.engine.bot_names import LEARNED, needs_training
from tablerules.language.words import counted

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules
    from tablerules.lab.learning.learners import Trained
    from tablerules.lab.learning.schedule import Budget
    from tablerules.lab.learning.weights import Learner

trained_option = click.option(
    "--trained",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help=f"Weights for `{LEARNED}`, from `tablerules train --out`. Nothing is trained then.",
)


def train_with_progress(
    rules: Rules,
    players: int,
    stop: threading.Event,
    budget: Budget | None = None,
    seed: int = 1,
    jobs: int | None = None,
    *,
    asked: bool = False,
    fresh: bool = False,
) -> Trained:
    """As `learner_for`. Says on stderr that it trains, unless a user `asked` for that, and any fault it meets."""
    from tablerules.lab.learning.learners import learner_for

    def starting(resumed: bool) -> None:
        if not asked:
            who = f"`{LEARNED}`" if seed == 1 else "a second, separate learner"
            note(plain(f"Training {who} on {title(rules)} for {counted(players, 'player')}. This is done once."))
        if resumed:
            note("Going on from where training stopped.")

    with ExitStack() as stack:
        bars: list[Callable[[int], None]] = []

        def progress(done: int, total: int) -> None:
            if not bars:
                bars.append(stack.enter_context(running.progress_bar("Training", total)))
            bars[0](done)

        trained = learner_for(
            rules,
            players,
            budget,
            seed,
            fresh=fresh,
            jobs=jobs,
            stop=stop,
            progress=progress,
            starting=starting,
        )
    if trained.fault:
        help = "training left out the games that met this; `tablerules playtest` shows whether real games do"
        show_diagnostics([replace(trained.fault, severity="warning", help=help)])
    return trained


def given_learner(trained: Path | None, sides: Sequence[Rules], bots: Sequence[str]) -> Learner | None:
    """That of `--trained`, for these bots, one a seat."""
    if trained is None:
        return None
    if not needs_training(bots, *sides):
        raise click.BadParameter(f"no seat has `{LEARNED}`; name it in --bots", param_hint="--trained")
    from tablerules.lab.learning.learners import learner_in

    try:
        learner = learner_in(trained, sides, len(bots))
    except ValueError as error:
        raise click.BadParameter(plain(f"{trained}: {error}"), param_hint="--trained") from None
    if all(rules.digest != learner.digest for rules in sides):
        note(plain(f"{trained} was trained on another version of these rules. Its weights are matched by name."))
    return learner


def value_for(rules: Rules, bots: Sequence[str], trained: Path | None = None, jobs: int | None = None) -> bytes:
    """What `learned` plays by, if it is among these bots, one a seat. Ctrl-C keeps the training and exits."""
    learner = given_learner(trained, [rules], bots)
    if not needs_training(bots, rules):
        return b""
    from tablerules.lab.learning.tables import value_table

    if learner is not None:
        return value_table(learner.weights, rules, len(bots))
    with running.stop_on_interrupt() as stop:
        learner = train_with_progress(rules, len(bots), stop, jobs=jobs).learner
    if stop.is_set():
        note("Stopped. Training will go on from here next time.")
        raise SystemExit(running.INTERRUPTED)
    return value_table(learner.weights, rules, len(bots))
