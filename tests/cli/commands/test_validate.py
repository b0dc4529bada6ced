"""`tablerules validate`: what it looks at, and its four formats."""

import json

import pytest
from sarif_pydantic import Sarif

from tests.cli.running import run, write_ruleset

SOUND = "scoring:\n  categories:\n    order: me.seat\n"
FAULTY = {
    "game.yaml": "scoring:\n  categories:\n    order: me.saet\n    luck: rnoud\nround_cpa: 3\n",
    "variants/bonus.yaml": "format: 1\nscoring:\n  categories:\n    bonus: 1 +\n",
    "scenarios/start.yaml": "format: 1\nscenarios:\n  - name: Starts\n    script: [expect: {rond: 1}]\n",
}
# Counted by eye in the texts above.
FAULTS = [
    ("my games/faulty/game.yaml", 3, 15, "unknown-field"),
    ("my games/faulty/game.yaml", 4, 11, "unknown-name"),
    ("my games/faulty/game.yaml", 5, 1, "unknown-key"),
    ("my games/faulty/scenarios/start.yaml", 4, 23, "unknown-name"),
    ("my games/faulty/variants/bonus.yaml", 4, 15, "syntax"),
]


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path / "my games/faulty", FAULTY)
    write_ruleset(tmp_path / "my games/deeper/sound", {"game.yaml": SOUND})
    return tmp_path


def test_json_has_every_error_of_rules_variants_and_scenarios(shelf):
    result = run("validate", "my games", "--format", "json")
    found = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [(one["file"], one["line"], one["column"], one["code"]) for one in found] == FAULTS
    assert all(one["severity"] == "error" and one["message"] and one["help"] for one in found)


def test_text_sums_up_each_ruleset(shelf):
    output = run("validate", ".").stdout
    assert "sound: ok (0 variants, 0 scenarios)\n" in output
    assert "faulty: 5 errors (1 variant, 1 scenario)\n" in output
    assert "    3 |     order: me.saet\n      |               ^^^^\n" in output


def test_sarif_is_read_back_by_sarif_pydantic(shelf):
    log = Sarif.model_validate_json(run("validate", shelf, "--format", "sarif").stdout)
    assert log.version == "2.1.0"
    (only,) = log.runs
    found = []
    for result in only.results:
        place = result.locations[0].physical_location
        found.append((place.artifact_location.uri, place.region.start_line, place.region.start_column, result.rule_id))
        assert only.tool.driver.rules[result.rule_index].id == result.rule_id
    assert found == [(file.replace(" ", "%20"), *rest) for file, *rest in FAULTS]


def test_sarif_has_what_github_requires(shelf):
    (only,) = json.loads(run("validate", shelf, "--format", "sarif").stdout)["runs"]
    for rule in only["tool"]["driver"]["rules"]:
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
    region = only["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert region.keys() == {"startLine", "startColumn", "endLine", "endColumn"}


@pytest.mark.parametrize(("form", "empty"), [("json", "[]\n"), ("github", "")])
def test_a_sound_ruleset_leaves_stdout_clean(shelf, form, empty):
    result = run("validate", "my games/deeper/sound/game.yaml", "--format", form)
    assert (result.exit_code, result.stdout) == (0, empty)


@pytest.mark.parametrize("form", ["github", "text"])
def test_text_from_a_ruleset_cannot_start_a_workflow_command(tmp_path, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path / "a,b", {"game.yaml": '"100%\\n::notice::hello": 1\n'})
    lines = run("validate", ".", "--format", form).stdout.splitlines()
    commands = [line for line in lines if line.lstrip().startswith("::")]
    assert len(commands) == (form == "github")
    assert all(line.startswith("::error file=a%2Cb/game.yaml,line=1,") and "100%25%0A" in line for line in commands)


def test_strict_makes_warnings_errors(tmp_path):
    write_ruleset(tmp_path, {"game.yaml": "definitions:\n  spare: 1\n"})
    for options, severity, code in (((), "warning", 0), (("--strict",), "error", 1)):
        result = run("validate", tmp_path, "--format", "json", *options)
        assert ([one["severity"] for one in json.loads(result.stdout)], result.exit_code) == ([severity], code)


def test_an_error_that_a_variant_causes_in_the_base_names_the_variant(tmp_path):
    game = "definitions:\n  bonus: 1\nscoring:\n  categories:\n    extra: bonus\n"
    write_ruleset(
        tmp_path, {"game.yaml": game, "variants/lean.yaml": "format: 1\nchanges:\n  - remove: definitions.bonus\n"}
    )
    (found,) = json.loads(run("validate", tmp_path, "--format", "json").stdout)
    assert found["line"] == 5
    assert "with the variant `lean`" in found["message"]


def test_a_variant_may_retire_a_rule_under_strict(tmp_path):
    game = "definitions:\n  bonus: 1\nscoring:\n  categories:\n    extra: bonus\n"
    variant = "format: 1\nchanges:\n  - set: scoring.categories.extra\n    to: 2\n"
    write_ruleset(tmp_path, {"game.yaml": game, "variants/flat.yaml": variant})
    assert run("validate", tmp_path, "--strict").exit_code == 0


@pytest.mark.parametrize("line", ["start: nowhere", "stop_at: nowhere", "players: 5", "seat: 3", "settings: {x: 1}"])
def test_a_scenarios_position_is_checked_without_playing(tmp_path, line):
    scenario = f"format: 1\nscenarios:\n  - name: One\n    {line}\n    script: [over: true]\n"
    write_ruleset(tmp_path, {"scenarios/a.yaml": scenario})
    (found,) = json.loads(run("validate", tmp_path, "--format", "json").stdout)
    assert (found["file"].endswith("a.yaml"), found["line"]) == (True, 4)


def test_a_scenario_files_warnings_are_reported(tmp_path):
    scenario = "format: 1\nscenarios:\n  - name: Card #3 wins\n    script: [over: true]\n"
    write_ruleset(tmp_path, {"scenarios/a.yaml": scenario})
    (found,) = json.loads(run("validate", tmp_path, "--format", "json").stdout)
    assert (found["code"], found["severity"], found["line"]) == ("cut-text", "warning", 3)


def test_hidden_folders_and_virtual_environments_are_passed_over(tmp_path):
    for folder in ("game", ".cache/copy", "env/lib/copy"):
        write_ruleset(tmp_path / folder, {})
    (tmp_path / "env/pyvenv.cfg").touch()
    assert run("validate", tmp_path, tmp_path / "game").stdout == "game: ok (0 variants, 0 scenarios)\n"


def test_a_folder_with_no_ruleset_is_wrong_usage(tmp_path):
    assert run("validate", tmp_path).exit_code == 2
