"""Shares out the loads of one ruleset among processes, if they are slow enough to gain by it.

Jobs start in this process, and each is timed. Once the rest look worth the cost of starting other processes, they go to
a pool. If that can't be had, they go on here.
"""

from __future__ import annotations

import gc
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from tablerules.compiler.deep_trees import room_for_deep_trees

Job = TypeVar("Job")
Done = TypeVar("Done")

_WORTH_SHARING = 1.5  # Seconds of work that is left.
_MOST_PROCESSES = 32


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Sharing:
    """`progress` is told how many jobs are done, and of how many. The results are the same for any `processes`."""

    processes: int = 1
    progress: Callable[[int, int], None] = lambda _done, _total: None

    def map(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
        """`work`, the jobs and the results must be picklable."""
        gc.freeze()  # What is loaded by now stays, so the collector need not walk it after every job.
        try:
            return self._results(partial(_collecting_once, work), jobs)
        finally:
            gc.unfreeze()

    def _results(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
        results: list[Done] = []
        may_share = self.processes > 1
        self.progress(0, len(jobs))
        while len(results) < len(jobs):
            began = time.process_time()
            results.append(work(jobs[len(results)]))
            self.progress(len(results), len(jobs))
            left = jobs[len(results) :]
            if may_share and len(left) > 1 and (time.process_time() - began) * len(left) > _WORTH_SHARING:
                may_share = False
                for result in self._shared(work, left):
                    results.append(result)
                    self.progress(len(results), len(jobs))
        return results

    def _shared(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
        """Stops short if processes can't be had, or one is lost."""
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        count = min(self.processes, len(jobs), _MOST_PROCESSES)
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            pool = ProcessPoolExecutor(count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
            try:
                yield from pool.map(work, jobs)
            finally:
                pool.shutdown(cancel_futures=True)


def _collecting_once(work: Callable[[Job], Done], job: Job) -> Done:
    """A job's rules all become garbage at its end, so an earlier collection would only walk them in vain."""
    with room_for_deep_trees(0):
        return work(job)


ALONE = Sharing()
