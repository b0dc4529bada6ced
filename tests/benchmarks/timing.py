"""How the benchmarks measure: rivals take turns, so that a busy machine slows both, and the median ratio counts."""

import os
import statistics
import time
from contextlib import contextmanager

ROUNDS = 7


@contextmanager
def one_core():
    """Keep this process and its children on one core, where the system allows it."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def rate(work, seconds=0.2):
    """A function that measures how many units `work(count)` does in a second of CPU time, taking about `seconds`."""

    def timed(count):
        start = time.process_time()
        work(count)
        return time.process_time() - start

    count = 1
    timed(count)
    while (taken := timed(count)) < seconds / 4:
        count *= 2
    count = max(1, round(count * seconds / taken))
    return lambda: count / timed(count)


def interleave(first, second, rounds=ROUNDS):
    """Pairs of measurements, with the two taking turns to go first."""
    pairs = []
    for number in range(rounds):
        pairs.append((first(), second()) if number % 2 else (second(), first())[::-1])
    return pairs


def report(title, pairs, unit, target=""):
    """Print the median ratio and its range, then the two medians."""
    ratios = [first / second for first, second in pairs]
    medians = " vs ".join(_figure(statistics.median(side)) for side in zip(*pairs, strict=True))
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    line = f"{title:<44}{statistics.median(ratios):7.2f}x {spread:<20}{medians} {unit}"
    print(f"{line}; target {target}" if target else line, flush=True)


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
