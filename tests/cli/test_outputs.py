"""No output destroys a file, and none is lost."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import run, write_ruleset
from tests.toy_games import RACE

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permissions")
SIMULATE = "simulate . --games 2 --bots random --engine python"
SCENARIO = "format: 1\nscenarios:\n  - name: A step\n    script: [{move: step}, {expect: {seat(1).distance: 1}}]\n"
TABLE = "name,cost\nMill,3\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, {"game.yaml": RACE, "scenarios/step.yaml": SCENARIO})


def command(words):
    return [sys.executable, "-m", "tablerules", *words.split()]


@pytest.mark.parametrize(
    ("words", "theirs"),
    [
        (f"{SIMULATE} --csv", TABLE),
        (f"{SIMULATE} --csv", "game,seed,status,rounds,decisions,winners,score_1,error,my notes\r\n"),
        (f"{SIMULATE} --report", "<!DOCTYPE html>\n<p>My rulebook</p>\n"),
        ("test . --junit", "<?xml version='1.0'?>\n<svg/>\n"),
    ],
)
def test_an_output_replaces_only_its_own_kind(words, theirs):
    path = Path("kept")
    path.write_bytes(theirs.encode())
    refused = run(*words.split(), path)
    assert (refused.exit_code, refused.stdout, path.read_bytes()) == (2, "", theirs.encode())
    assert "--overwrite" in refused.stderr
    assert run(*words.split(), path, "--overwrite").exit_code == 0 and path.read_bytes() != theirs.encode()
    assert run(*words.split(), path).exit_code == 0


def test_one_kind_of_output_does_not_replace_another_but_any_fills_an_empty_file():
    Path("out").touch()
    assert run(*SIMULATE.split(), "--csv", "out").exit_code == 0
    assert run(*SIMULATE.split(), "--report", "out").exit_code == 2


@pytest.mark.parametrize("words", [f"{SIMULATE} --csv", "play . --bots random --record", "test . --junit"])
def test_the_rules_are_never_replaced(words):
    assert run(*words.split(), "game.yaml", "--overwrite").exit_code == 2
    assert Path("game.yaml").read_text("utf-8") == RACE


def test_a_place_that_cannot_be_written_is_refused_before_any_game():
    result = run(*SIMULATE.split(), "--report", "x" * 300)
    assert (result.exit_code, result.stdout) == (2, "") and "can't be written" in result.stderr


@posix
@pytest.mark.parametrize("mode", ["ab", "r+b"])
def test_rows_sent_to_stdout_join_what_is_there(mode):
    Path("log").write_text("Last week\n")
    with open("log", mode) as log:
        log.seek(0, os.SEEK_END)
        subprocess.run(command(f"{SIMULATE} --csv /dev/stdout"), stdout=log, check=True)
    lines = Path("log").read_text("utf-8").splitlines()
    assert lines[0] == "Last week" and lines[1].startswith("game,seed,") and lines[4].startswith("Race")


@posix
@pytest.mark.parametrize("words", [f"{SIMULATE} --only 1 --format json --record", "test . --junit"])
def test_files_are_written_though_nobody_reads_the_output(words):
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run(command(f"{words} out"), stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert ended.returncode == 0 and Path("out").stat().st_size > 100
