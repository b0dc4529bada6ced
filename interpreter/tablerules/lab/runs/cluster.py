"""Plays a study's games on a Dask cluster. The compiled rules travel with the job, so workers need no ruleset files.

A chunk depends on the job and its game numbers alone, so the scheduler may run it again when a worker is lost.
"""

from __future__ import annotations

import contextlib
import hashlib
import logging
import pickle
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tablerules.engine.bulk.batch import Batch, Table
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules
from tablerules.lab.runs.workers import Player, Workers, play_sides
from tablerules.source.diagnostics import RulesetError
from tablerules.source.extras import install_command

_PACKAGE = Path(__file__).parents[2]
_CONNECT_SECONDS = 3
_TRIAL_SECONDS = 15
_FEWEST_IN_FLIGHT = 16  # So that workers that join late have something to do.
_MOST_IN_FLIGHT = 256
_SAME_DASK = "install the same release of `dask[distributed]` on every machine"

_on_worker = threading.local()


class ClusterError(Exception):
    """The message is for the user."""


class Cluster:
    """A crew of Dask workers. `jobs` is the number of their threads at the start."""

    chunk_seconds = 0.5

    def __init__(self, client: Any, rules: Sequence[Rules], engine: Engine) -> None:
        self._client, self._rules = client, list(rules)
        self.engine = engine
        self.jobs = sum(client.nthreads().values())

    def players(self, tables: Sequence[Table]) -> Sequence[Player]:
        name = f"tablerules-{uuid.uuid4().hex}"
        with _explained():
            # As a task, not as scattered data: the scheduler can then make it again if its holders are lost.
            job = self._client.submit(bytes, pickle.dumps((self._rules, list(tables), self.engine)), key=name)
        return [partial(self._play, name, job)] * min(max(2 * self.jobs, _FEWEST_IN_FLIGHT), _MOST_IN_FLIGHT)

    def _play(self, name: str, job: Any, numbers: range) -> list[Batch]:
        with _explained():
            arguments = _code_hash(), name, job, numbers.start, numbers.stop
            task = self._client.submit(_play_chunk, *arguments, key=f"{name}-{numbers.start}", priority=-numbers.start)
            batches: list[Batch] = task.result()
        return batches


@contextlib.contextmanager
def connected(
    address: str, rules: Sequence[Rules], engine: Engine, note: Callable[[str], None] = lambda _: None
) -> Iterator[Cluster]:
    """Connects to a scheduler, waiting for its first worker if need be. Raises ClusterError."""
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError(f"--scheduler needs Dask; install it with: {install_command('cluster')}") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Its failures reach us as exceptions.
    warnings.filterwarnings("ignore", "Mismatched versions")  # `_other_dask` says what matters of that.
    # A client that could not connect fails once more, with a traceback, when it is collected.
    opener = type("Client", (Client,), {"__del__": lambda _: None})
    try:
        client = opener(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        reason = "" if isinstance(error, OSError) else f" ({_first_line(error)})"
        advice = "start one with `dask scheduler`, and give its address as tcp://HOST:PORT"
        raise ClusterError(f"no Dask scheduler answers at {address}{reason}; {advice}") from None
    except Exception as error:  # Releases of Dask that can't talk to each other fail in many ways.
        message = f"the scheduler at {address} does not understand Dask {version('distributed')} ({_first_line(error)})"
        raise ClusterError(f"{message}; {_SAME_DASK}") from None
    try:
        with _explained():
            if not client.nthreads():
                note(f"Waiting for a worker. Start one with `dask worker {address}`.")
            while not client.nthreads():
                time.sleep(0.2)
            if difference := _other_dask(client.get_versions()):
                _try_workers(client, difference)
                note(f"Note: {difference}. If the run fails or stalls, {_SAME_DASK}.")
            cluster = Cluster(client, rules, engine)
        yield cluster
    finally:
        with contextlib.suppress(Exception):
            client.close(timeout=_CONNECT_SECONDS)


def _other_dask(found: Mapping[str, Any]) -> str:
    """Which machine has another release of Dask than this one, in words. Empty if none has."""
    others = {"the scheduler": found["scheduler"]}
    others |= {f"the worker at {address}": worker for address, worker in found["workers"].items()}
    for who, other in others.items():
        for package in ("distributed", "dask"):
            ours, theirs = found["client"]["packages"][package], other["packages"][package]
            if theirs != ours:
                return f"{who} has Dask {theirs}, and this machine has {ours}"
    return ""


def _try_workers(client: Any, difference: str) -> None:
    """Gives each worker a trial task.

    Close releases of Dask work together. With distant ones a worker can die on its first task, and the run would then
    wait for ever.
    """
    deadline = time.monotonic() + _TRIAL_SECONDS
    try:
        for task in [client.submit(len, b"", workers=[worker], pure=False) for worker in client.nthreads()]:
            task.result(timeout=max(deadline - time.monotonic(), 0.1))
    except Exception:
        raise ClusterError(f"{difference}, and a trial task did not come back; {_SAME_DASK}") from None


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (ClusterError, RulesetError):
        raise
    except Exception as error:
        advice = "check that the scheduler is running, and that every machine has the same Python, Dask and tablerules"
        raise ClusterError(f"the cluster failed ({_first_line(error)}); {advice}") from error


def _first_line(error: Exception) -> str:
    return next(iter(str(error).splitlines()), "")[:200] or type(error).__name__


@cache
def _code_hash() -> str:
    """A hash of the whole package, since a worker compiles the rules' code, plays it and words its faults."""
    hashed = hashlib.sha256()
    for path in sorted(_PACKAGE.rglob("*.py"), key=lambda path: path.parts):
        hashed.update(path.read_text(encoding="utf-8").encode())
    return hashed.hexdigest()


def _play_chunk(code: str, name: str, job: bytes, start: int, stop: int) -> list[Batch]:
    """Runs on a worker. Each of its threads keeps the machines of the last job."""
    if code != _code_hash():
        raise ClusterError("a worker has another release of tablerules; install the same one on every machine")
    if getattr(_on_worker, "name", None) != name:
        rules, tables, engine = pickle.loads(job)
        _on_worker.play = partial(play_sides, [Workers(each, engine, 1).runners[0] for each in rules], tables)
        _on_worker.name = name
    batches: list[Batch] = _on_worker.play(range(start, stop))
    return batches
