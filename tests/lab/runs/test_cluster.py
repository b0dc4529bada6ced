"""A real Dask cluster on the loopback interface: a scheduler and two worker processes."""

import json
import os
import re
import socket
import subprocess
import sys
import time

import pytest

from tablerules.lab.runs import cluster
from tablerules.lab.studies.study import Study
from tests.toy_games import LONG_LEAP, RACE, run, write_game

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def processes(tmp_path_factory):
    """The scheduler's address, its process and the workers'. They run in a folder that has no ruleset."""
    folder, started = tmp_path_factory.mktemp("cluster"), []

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--scheduler-file", "address.json"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder)}
        environment["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "3s"  # Else it calls a dead worker for 30 s.
        started.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        while not (folder / "address.json").exists():
            assert started[0].poll() is None
            time.sleep(0.1)
        with distributed.Client(scheduler_file=str(folder / "address.json"), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, *started
    finally:
        for process in started:
            process.kill()
            process.wait()


def after_chunks(monkeypatch, count, act):
    add, seen = Study._add, []

    def adding(study, batches):
        seen.append(add(study, batches))
        if len(seen) == count:
            act()

    monkeypatch.setattr(Study, "_add", adding)
    return seen


def test_learners_train_here_and_play_the_same_games_there(tmp_path, processes):
    arguments = ["compare", write_game(tmp_path, RACE, long=LONG_LEAP), "--variant", "long", "--games", 10]
    local, remote = (
        json.loads(run(*arguments, "--format", "json", *more).stdout) for more in ([], ["--scheduler", processes[0]])
    )
    assert (remote["learners"], remote["digest"]) == (2, local["digest"])


def test_the_results_are_the_local_ones_even_when_a_worker_is_killed(tmp_path, monkeypatch, processes):
    address, _, worker, _ = processes
    arguments = ["compare", write_game(tmp_path, RACE, long=LONG_LEAP), "--variant", "long", "--games", 3000]
    arguments += ["--bots", "random,greedy:3", "--format", "json"]
    local = json.loads(run(*arguments).stdout)
    seen = after_chunks(monkeypatch, 3, worker.kill)
    remote = json.loads(run(*arguments, "--scheduler", address).stdout)
    assert worker.wait() != 0 and len(seen) > 16 and remote["jobs"] == 2
    assert all(remote[key] == local[key] for key in ("games", "digest", "measures", "usage", "changes"))


@pytest.mark.parametrize("part", ["compiler/runtime", "kernel", "language", "lab/runs"])
def test_a_change_in_any_part_makes_another_release(tmp_path, monkeypatch, part):
    monkeypatch.setattr(cluster, "_PACKAGE", tmp_path)
    (tmp_path / part).mkdir(parents=True)
    hashes = []
    for text in (b"LIMIT = 1\n", b"LIMIT = 1\r\n", b"LIMIT = 2\n"):
        (tmp_path / part / "code.py").write_bytes(text)
        hashes.append(cluster._code_hash.__wrapped__())
    assert hashes[0] == hashes[1] != hashes[2]


def test_a_worker_of_another_release_is_refused():
    with pytest.raises(cluster.ClusterError, match="another release"):
        cluster._play_chunk("other code", "job", b"", 1, 2)


@pytest.mark.parametrize("older", ["scheduler", "worker"])
def test_another_release_of_dask_is_named_as_the_cause(older):
    def machine(name):
        return {"packages": dict.fromkeys(("dask", "distributed"), "2024.8.0" if name == older else "2025.1.0")}

    found = {"client": machine("client"), "scheduler": machine("scheduler"), "workers": {"w": machine("worker")}}
    assert re.fullmatch(f"the {older}.* has Dask 2024.8.0, and this machine has 2025.1.0", cluster._other_dask(found))


def test_another_release_of_dask_is_refused_only_if_a_trial_fails(tmp_path, monkeypatch, processes):
    monkeypatch.setattr(cluster, "_other_dask", lambda _: "the scheduler has Dask 1")
    arguments = ["simulate", write_game(tmp_path, RACE), "--games", 5, "--bots", "random", "--scheduler", processes[0]]
    result = run(*arguments)
    assert result.exit_code == 0 and "Note: the scheduler has Dask 1" in result.stderr
    submit = distributed.Client.submit
    monkeypatch.setattr(distributed.Client, "submit", lambda client, *_, **more: submit(client, divmod, 1, 0, **more))
    result = run(*arguments)
    assert result.exit_code == 1 and "has Dask 1, and a trial task did not come back" in result.stderr


def test_losing_the_scheduler_keeps_the_games_done(tmp_path, monkeypatch, processes):
    address, scheduler, *_ = processes
    after_chunks(monkeypatch, 3, scheduler.kill)
    result = run(
        "simulate",
        write_game(tmp_path, RACE),
        "--bots=random",
        "--games",
        10**9,
        "--format",
        "json",
        "--scheduler",
        address,
    )
    found = json.loads(result.stdout)
    assert result.exit_code == 1 and found["partial"] and found["games"] >= 3
    assert "error: the cluster failed" in result.stderr


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = run(
            "simulate",
            write_game(tmp_path, RACE),
            "--bots=random",
            "--scheduler",
            address,
            "--csv",
            tmp_path / "games.csv",
        )
    assert (result.exit_code, result.stdout, (tmp_path / "games.csv").exists()) == (1, "", False)
    assert f"no Dask scheduler answers at {address}" in result.stderr
