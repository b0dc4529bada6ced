import csv
import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tablerules.compiler.runtime.machine import WasmUnavailable
from tablerules.engine.records.files import RecordFile
from tablerules.lab.runs import workers
from tablerules.lab.runs.tally import Tally
from tests.toy_games import CARDS, FAULT_LINE, FAULTY_RACE, RACE, run, write_game


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report(*arguments, exit_code=0):
    result = run("simulate", *arguments, "--bots", "random", "--format", "json")
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout)


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_random_play_gives_the_odds_worked_out_by_hand(tmp_path):
    # The first move is a step, leap or rest alike; after a leap there are two options. So the distance is
    # 0 (1/9), 1 (2/9), 2 (1/9), 3 (5/18) or 4 (5/18): its mean is 43/18, and two players tie 74/324 of the time.
    found = report(write_game(tmp_path, RACE), "--games", 20_000)
    assert (found["games"], found["finished"], found["decisions"], found["partial"]) == (20_000, 20_000, 80_000, False)
    assert found["mean_score"] == pytest.approx([43 / 18] * 2, abs=0.04)
    assert found["ties"] / 20_000 == pytest.approx(74 / 324, abs=0.012)
    assert found["win_share"] == pytest.approx([0.5, 0.5], abs=0.013)
    assert sum(found["win_share"]) == pytest.approx(1)


def test_capped_and_winnerless_games_are_counted_apart(tmp_path):
    text = RACE.replace("until: round == 2", "until: seat(1).distance > 0") + "  out_if: total < 3\nround_cap: 1\n"
    found = report(write_game(tmp_path, text), "--games", 300, "--csv", "games.csv")
    finished = [row for row in rows("games.csv") if row["status"] == "finished"]
    assert 0 < found["capped"] == 300 - len(finished)
    assert 0 < found["no_winner"] == sum(not row["winners"] for row in finished)
    shares = [1 / len(row["winners"].split()) for row in finished if "1" in row["winners"].split()]
    assert found["win_share"][0] == pytest.approx(sum(shares) / len(finished))
    assert found["mean_score"][1] == pytest.approx(sum(int(row["score_2"]) for row in finished) / len(finished))


def test_the_digest_depends_on_the_games_alone(tmp_path):
    arguments = [str(write_game(tmp_path, CARDS)), "--games", "40", "--bots", "random"]
    digests = {report(*arguments, *more)["digest"] for more in (["--engine", "python"], ["--jobs", 4])}
    for hash_seed in "12":
        command = [sys.executable, "-m", "tablerules", "simulate", *arguments, "--format", "json"]
        output = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": hash_seed})
        digests.add(json.loads(output)["digest"])
    assert len(digests) == 1
    assert report(*arguments, "--seed", 2)["digest"] not in digests


def test_every_report_says_that_data_stands_in(tmp_path):
    game = write_game(tmp_path, CARDS)
    assert report(game, "--games", 1)["stand_in"] == ["The ranks are invented"]
    assert "Stand-in data: The ranks are invented" in run("simulate", game, "--games", 1, "--bots", "random").stdout


def test_any_row_can_be_played_again(tmp_path):
    game = write_game(tmp_path, CARDS)
    report(game, "--games", 9, "--csv", "games.csv")
    row = rows("games.csv")[6]
    report(game, "--only", row["game"], "--record", "seven.jsonl")
    record = RecordFile.read(tmp_path / "seven.jsonl").record
    assert (record.start.seed, record.end.scores) == (int(row["seed"]), (int(row["score_1"]), int(row["score_2"])))
    assert run("replay", "seven.jsonl").exit_code == 0
    assert run("simulate", game, "--bots", "random", "--only", 1, "--record", "seven.jsonl").exit_code == 2
    assert RecordFile.read(tmp_path / "seven.jsonl").record.start == record.start


def test_games_can_start_where_a_record_ends(tmp_path):
    game = write_game(tmp_path, RACE)
    run("play", game, "--bots", "human", "--record", "start.jsonl", typed="leap\nrest\nstep\n")
    found = report(game, "--from", "start.jsonl", "--games", 50)
    assert (found["win_share"], found["mean_score"][0], found["decisions"]) == ([1, 0], 4, 50)
    assert 0 < found["mean_score"][1] < 3


def test_a_game_from_a_record_replays_with_its_own_luck(tmp_path):
    game = write_game(tmp_path, RACE.replace("do: []", "do: [roll luck from 1..1000, add luck to me.distance]"))
    run("play", game, "--bots", "human", "--record", "start.jsonl", typed="rest\n")
    for number in range(1, 5):
        found = report(game, "--from", "start.jsonl", "--only", number, "--record", f"{number}.jsonl")
        assert list(RecordFile.read(tmp_path / f"{number}.jsonl").record.end.scores) == found["mean_score"]
        assert run("replay", f"{number}.jsonl").exit_code == 0


@pytest.mark.skipif(os.name == "nt", reason="splits the printed commands as a POSIX shell does")
def test_a_fault_is_shown_at_its_line_with_commands_that_replay_it(tmp_path):
    result = run(
        "simulate", write_game(tmp_path / "my game", FAULTY_RACE), "--games", 30, "--bots", "random", "--format", "json"
    )
    found = json.loads(result.stdout)
    assert result.exit_code == 1
    assert 0 < found["errors"] == found["failures"][0]["games"] == 30 - found["finished"]
    assert f"game.yaml:{FAULT_LINE}:" in result.stderr and str(found["failures"][0]["seed"]) in result.stderr
    _, replayed = (run(*shlex.split(line)[1:]) for line in result.stderr.splitlines()[-2:])
    assert replayed.exit_code == 1
    assert "1. Seat 1: Take a leap" in replayed.stdout and f"game.yaml:{FAULT_LINE}:" in replayed.stderr


def test_ctrl_c_reports_the_games_done_as_partial(tmp_path, monkeypatch):
    game, add = write_game(tmp_path, RACE), Tally.add
    with monkeypatch.context() as patch:
        patch.setattr(Tally, "add", lambda *arguments: (signal.raise_signal(signal.SIGINT), add(*arguments)))
        found = report(game, "--games", 10**9, "--jobs", 1, "--csv", "games.csv", exit_code=130)
    assert found["partial"] and found["games"] == len(rows("games.csv")) > 0
    assert found["digest"] == report(game, "--games", found["games"])["digest"]


def test_without_wasmtime_it_says_so_and_uses_python(tmp_path, monkeypatch):
    real = workers.Runner

    def runner(rules, engine, **options):
        if engine == "wasm":
            raise WasmUnavailable("no build for this platform")
        return real(rules, engine, **options)

    monkeypatch.setattr(workers, "Runner", runner)
    result = run("simulate", write_game(tmp_path, RACE), "--games", 3, "--bots", "greedy", "--format", "json")
    assert json.loads(result.stdout)["engine"] == "python"
    assert "no build for this platform" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--players 4", "for 2 to 3 players"),
        ("--bots rnadom", "did you mean `random`"),
        ("--bots human", "only bots"),
        ("--players 3 --bots random,random", "2 names for 3 players"),
        ("--games 0", "--games"),
        ("--record x.jsonl", "--only"),
        ("--games 5 --only 6", "no game 6"),
        ("--csv game.yaml", "already uses"),
        ("--set leap_lenght=2", "leap_length"),
    ],
)
def test_wrong_usage(tmp_path, arguments, words):
    game = write_game(tmp_path, RACE)
    result = run("simulate", game, *arguments.split())
    assert (result.exit_code, result.stdout, game.read_text(encoding="utf-8")) == (2, "", RACE)
    assert words in result.stderr
