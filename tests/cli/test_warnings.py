"""What `validate` warns of is told by every command that uses the rules."""

import json

import pytest

from tests.cli.running import run, write_ruleset
from tests.toy_games import RACE

FEW = "--games 2 --bots random --engine python"
LEAN = "format: 1\nchanges:\n  - set: actions.leap.do\n    to: add 2 to me.distance\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path / "warned", {"game.yaml": RACE + "definitions:\n  spare: 1\n"})
    write_ruleset(tmp_path / "sound", {"game.yaml": RACE, "variants/lean.yaml": LEAN})


@pytest.mark.parametrize(
    "words",
    ["show", "test", "play --bots random", *(f"{name} {FEW}" for name in ("playtest", "simulate", "compare", "audit"))],
)
def test_a_command_names_the_warning(words):
    command, *flags = words.split()
    output = run(command, "warned", *flags).output
    assert "a warning" in output and output.count("`spare`") == 1 and "game.yaml:31" in output


def test_the_json_and_the_page_have_it(tmp_path):
    data = json.loads(run("simulate", "warned", *FEW.split(), "--format", "json", "--report", "page.html").stdout)
    assert ["`spare`" in warning for warning in data["warnings"]] == [True]
    assert "`spare`" in (tmp_path / "page.html").read_text("utf-8")
    (played,) = json.loads(run("playtest", "warned", *FEW.split(), "--format", "json").stdout)["rulesets"]
    assert [warning["line"] for warning in played["warnings"]] == [31]


def test_a_rule_that_a_variant_retires_is_no_warning_here_either():
    assert "warning" not in run("simulate", "sound", "--variant", "lean", *FEW.split()).output
