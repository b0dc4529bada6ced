"""The entry point: help, version, exit codes, and terminals and pipes that misbehave."""

import io
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tablerules.cli.common import plain
from tablerules.cli.main import COMMANDS, main
from tests.cli.running import run, write_ruleset

PROGRAM = [sys.executable, "-m", "tablerules"]


def test_version():
    assert run("--version").stdout == f"tablerules {version('tablerules')}\n"


def test_help_lists_every_command():
    listed = run("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    assert [line.split()[0] for line in listed.splitlines()] == list(COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["valdiate"], "did you mean `validate`?"),
        (["show", "no-such-game"], "there is no ruleset"),
        (["show", ".", "--set", "a=1", "--set", "a=2"], "set twice"),
        (["validate"], "Missing argument"),
    ],
)
def test_wrong_usage_exits_with_2(arguments, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_wrong_rules_exit_with_1(tmp_path):
    result = run("show", write_ruleset(tmp_path, {"game.yaml": "round_cpa: 3\n"}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "game.yaml:1:1: error[unknown-key]" in result.stderr


def test_a_file_that_cannot_be_written_is_a_message(tmp_path):
    (tmp_path / "file").touch()
    result = run("new", tmp_path / "file" / "game")
    assert result.exit_code == 1
    assert result.stderr.startswith("error: ")


def test_control_characters_are_shown_not_obeyed():
    assert plain("a\x1b[2J\r\x9b\u202eb\né") == "a\\x1b[2J\\r\\x9b\\u202eb\né"


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    write_ruleset(tmp_path, {"game.yaml": "name: Café \u56f2\n"})
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*PROGRAM, "show", tmp_path, "--rules"], capture_output=True, env=environment, check=True)
    assert "name: Café \u56f2".encode() in done.stdout


def test_a_terminal_without_the_character_gets_an_escape(tmp_path, monkeypatch):
    screen = type("Screen", (io.BytesIO,), {"isatty": lambda _: True})()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(screen, "cp1252"))
    main(["list", str(write_ruleset(tmp_path, {"game.yaml": "name: Café \u56f2\n"}))], standalone_mode=False)
    assert b"Caf\xe9 \\u56f2" in screen.getvalue()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, "explain"], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert done.stderr == b""
