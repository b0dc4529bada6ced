"""What the commands that play in bulk share: their options, a progress bar, and a Ctrl-C that keeps the work done."""

from __future__ import annotations

import contextlib
import functools
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import note, plain
from tablerules.cli.games import SEED, bots_callback
from tablerules.engine.bot_names import BOTS

if TYPE_CHECKING:
    from tablerules.lab.runs.workers import Workers
    from tablerules.lab.scenarios.parallel import Sharing
    from tablerules.lab.studies.study import Threads

INTERRUPTED = 130
MOST_GAMES = 2**31 - 2
_QUIET_SECONDS = 0.3  # A shorter run shows no bar.

bots_option = functools.partial(
    click.option,
    "--bots",
    show_default=True,
    metavar="NAMES",
    callback=bots_callback(humans=False),
    help=f"One bot for all seats, or one a seat with commas: {', '.join(BOTS)}, or one of the game's strategies. "
    "search:N sets a budget in steps.",
)
random_bots_option = bots_option(default="random")
seed_option = click.option(
    "--seed", type=SEED, default=1, metavar="S", help="The same seed gives the same games.  [default: 1]"
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="J", help="Threads to play on.  [default: all cores]"
)
engine_option = click.option(
    "--engine",
    type=click.Choice(["wasm", "python"]),
    default="wasm",
    show_default=True,
    help="Both give the same results; wasm is much faster.",
)


def note_fallback(workers: Workers | Threads) -> None:
    if workers.fallback is not None:
        note(f"note: wasmtime can't be used here ({workers.fallback}); using the Python engine, which is much slower")


@contextlib.contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """Turns the first Ctrl-C into an event, so that it can't land in the middle of a sum. A second one is as usual."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return

    def interrupted(_signal: int, _frame: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    before = signal.signal(signal.SIGINT, interrupted)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextlib.contextmanager
def progress_bar(label: str, games: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of games done so far."""
    with _bar_after(_QUIET_SECONDS, label) as report:
        yield lambda done: report(done, games)


@contextlib.contextmanager
def loading_on_all_cores(label: str) -> Iterator[Sharing]:
    """For the many loads of `validate` and `test`. After a second, a terminal shows how far they have got."""
    from tablerules.lab.scenarios.parallel import Sharing, all_cores

    with _bar_after(1, label) as report:
        yield Sharing(all_cores(), report)


@contextlib.contextmanager
def _bar_after(seconds: float, label: str) -> Iterator[Callable[[int, int], None]]:
    """The bar shows on stderr, at a terminal only, and only if work is left after so many seconds."""
    due = time.monotonic() + seconds
    with contextlib.ExitStack() as stack:
        bar: Callable[[int], None] | None = None

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and done < total and time.monotonic() > due and sys.stderr.isatty():
                bar = _open_bar(stack, label, total)
            if bar is not None:
                bar(done)

        yield report


@contextlib.contextmanager
def stage_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with a stage, its games done and its games in all. Each stage has a bar in turn."""
    with contextlib.ExitStack() as stack:
        bars: dict[str, Callable[[int], None]] = {}

        def report(stage: str, done: int, games: int) -> None:
            if stage not in bars:
                stack.close()
                bars.clear()
                bars[stage] = stack.enter_context(progress_bar(stage, games))
            bars[stage](done)

        yield report


def _open_bar(stack: contextlib.ExitStack, label: str, games: int) -> Callable[[int], None]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = stack.enter_context(bar).add_task(plain(label), total=games)
    return lambda done: bar.update(task, completed=done)
