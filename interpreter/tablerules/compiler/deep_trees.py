"""Room for the passes that recurse through large trees: the checker, the compiler and the translator."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_limits: list[int] = []  # The interpreter's own, then what each block that is under way has asked for.
_was_collecting = False


@contextmanager
def room_for_deep_trees(depth: int) -> Iterator[None]:
    """Allows recursion to `depth`, and pauses the collector, which would only walk a growing heap again and again.

    Both belong to the whole process, so they are put back when the last thread leaves.
    """
    global _was_collecting
    with _lock:
        if not _limits:
            _limits.append(sys.getrecursionlimit())
            _was_collecting = gc.isenabled()
        _limits.append(max(depth, _limits[0]))
        sys.setrecursionlimit(max(_limits))
        gc.disable()
    try:
        yield
    finally:
        with _lock:
            del _limits[_limits.index(max(depth, _limits[0]), 1)]
            sys.setrecursionlimit(max(_limits))
            if len(_limits) == 1:
                _limits.clear()
                if _was_collecting:
                    gc.enable()
