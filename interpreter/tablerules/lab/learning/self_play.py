"""Plays a training's games under one set of rules, shared out among threads."""

from __future__ import annotations

import queue
from concurrent.futures import Future, ThreadPoolExecutor

from tablerules.compiler.program import Program
from tablerules.compiler.runtime.machine import WasmUnavailable
from tablerules.engine.bulk.self_play import Lesson, Notes, take_notes
from tablerules.engine.host import Host


class SelfPlay:
    def __init__(self, program: Program, threads: ThreadPoolExecutor, jobs: int) -> None:
        self._threads, self.jobs = threads, jobs
        self._hosts: queue.SimpleQueue[Host] = queue.SimpleQueue()
        try:
            for _ in range(jobs):
                self._hosts.put(Host(program, "wasm"))
        except WasmUnavailable:
            self._hosts.put(Host(program, "python"))

    def begin(self, lesson: Lesson, numbers: range) -> list[Future[Notes]]:
        """With one job, the games are over when this returns, so that no second core is used for fitting."""
        size = -(-len(numbers) // (3 * self.jobs - 2))
        chunks = [numbers[first : first + size] for first in range(0, len(numbers), size)]
        futures = [self._threads.submit(self._play, lesson, chunk) for chunk in chunks]
        if self.jobs == 1:
            futures[0].result()
        return futures

    def _play(self, lesson: Lesson, numbers: range) -> Notes:
        host = self._hosts.get()
        try:
            return take_notes(host, lesson, numbers)
        finally:
            self._hosts.put(host)


def gathered(futures: list[Future[Notes]]) -> Notes:
    notes, *others = (future.result() for future in futures)
    for other in others:
        notes.take_over(other)
    return notes
