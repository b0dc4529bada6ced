"""`tablerules test`: exit codes, summaries, coverage gates and JUnit."""

import sys

import pytest
from junitparser import Error, Failure, JUnitXml

from tests.cli.running import run, write_ruleset

GAME = """\
settings:
  wage: {default: 2}
resources:
  gold: {start: 1}
phases:
  income:
    each_player:
      if: me.gold > 0
      then: gain wage * gold
      else: gain 9 gold
"""
PASSING = "format: 1\nscenarios:\n  - name: Wages are paid\n    script: [expect: {me.gold: 3}]\n"
MIXED = f"""{PASSING}\
  - name: "Tom & <Jerry> ]]> earn, é"
    script: [expect: {{me.gold: 4}}]
  - name: A slip
    script: [expect: {{me.glod: 3}}]
"""


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path / "good", {"game.yaml": GAME, "scenarios/pay.yaml": PASSING})
    write_ruleset(tmp_path / "mixed", {"game.yaml": GAME, "scenarios/pay.yaml": MIXED})
    write_ruleset(tmp_path / "wrong", {"game.yaml": GAME.replace("wage *", "wgae *"), "scenarios/pay.yaml": PASSING})
    return tmp_path


def test_passing(shelf):
    result = run("test", "good")
    assert (result.exit_code, result.stdout) == (0, "good: 1 scenario passed\n")


def test_a_folder_gives_every_rulesets_result(shelf):
    result = run("test", ".")
    assert result.exit_code == 1
    assert "good: 1 scenario passed\n" in result.stdout
    assert "mixed: 1 scenario passed, 1 failed, 1 broken\n" in result.stdout
    assert "wrong: 1 error in the rules\n" in result.stdout
    assert "pay.yaml:6:23: error[check-failed]" in result.stdout


def test_junit_is_read_back_by_junitparser(shelf):
    run("test", ".", "--junit", "reports/rules.xml")
    report = JUnitXml.fromfile("reports/rules.xml")
    assert (report.tests, report.failures, report.errors) == (5, 1, 2)
    suites = {suite.name: list(suite) for suite in report}
    passed, failed, broken = suites["mixed"]
    assert passed.is_passed
    assert (failed.name, failed.classname) == ("Tom & <Jerry> ]]> earn, é", "mixed.pay")
    assert isinstance(failed.result[0], Failure)
    assert "expected: 4" in failed.result[0].text
    assert isinstance(broken.result[0], Error)
    assert suites["wrong"][0].result[0].type == "unknown-name"


def test_junit_replaces_an_old_report_but_never_a_ruleset(shelf):
    assert [run("test", "good", "--junit", "rules.xml").exit_code for _ in range(2)] == [0, 0]
    before = (shelf / "mixed/game.yaml").read_bytes()
    assert run("test", "--junit", "mixed/game.yaml", "good").exit_code == 2
    assert (shelf / "mixed/game.yaml").read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow these characters in a file name")
def test_a_folders_name_stays_text(shelf):
    (shelf / "good").rename("::notice::\x1b[2J")
    output = run("test", "::notice::\x1b[2J", "--junit", "rules.xml", "--format", "github").stdout
    assert output == ":_notice:_\\x1b[2J: 1 scenario passed\n"
    assert JUnitXml.fromfile("rules.xml").tests == 1


def test_failures_as_annotations(shelf):
    first = run("test", "mixed", "--format", "github").stdout.splitlines()[1]
    assert first.startswith("::error file=mixed/scenarios/pay.yaml,line=6,col=23,")
    assert "%0Aexpected: 4%0Aactual: 3%0A" in first


def test_coverage_lists_what_is_missed_and_gates(shelf):
    listed = run("test", "good", "--coverage")
    assert listed.exit_code == 0
    assert "game.yaml:10:13: not reached" in listed.stdout
    assert "game.yaml:9:" not in listed.stdout
    assert run("test", "good", "--fail-under", "30").exit_code == 0
    gated = run("test", "good", "--fail-under", "100")
    assert gated.exit_code == 1
    assert "below the 100% required" in gated.stdout


@pytest.mark.parametrize(
    ("arguments", "code"), [(["good", "--fail-under", "100"], "low-coverage"), (["untested"], "no-scenarios")]
)
def test_a_run_that_fails_with_no_failed_scenario_says_so_in_every_format(shelf, arguments, code):
    write_ruleset(shelf / "untested", {"game.yaml": GAME})
    result = run("test", *arguments, "--junit", "rules.xml", "--format", "github")
    assert result.exit_code == 1
    assert f"::error file={arguments[0]}/game.yaml,line=1,col=1,endColumn=2,title={code}::" in result.stdout
    report = JUnitXml.fromfile("rules.xml")
    assert (report.failures, [suite.failures for suite in report]) == (1, [1])


def test_set_shows_which_scenarios_a_change_breaks(shelf):
    assert "actual: 6" in run("test", "good", "--set", "wage=5").stdout


def test_picking(shelf):
    assert run("test", "mixed", "-k", "wages").stdout == "mixed: 1 scenario passed\n"


@pytest.mark.parametrize(
    "options", [("-k", "no such"), ("--fail-under", "101"), ("--fail-under", "nan"), ("--set", "wgae=1")]
)
def test_wrong_usage(shelf, options):
    assert run("test", "good", *options).exit_code == 2


def test_no_scenarios_is_not_a_pass(tmp_path):
    result = run("test", write_ruleset(tmp_path, {"game.yaml": GAME}))
    assert result.exit_code == 1
    assert "no scenarios" in result.output
