"""`tablerules new`: what it writes works as it stands."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from ruamel.yaml import YAML

import tablerules
from tests.cli.running import run
from tests.source.test_commits import commit


@pytest.fixture
def folder(tmp_path, monkeypatch):
    assert run("new", tmp_path / "gold-rush").exit_code == 0
    monkeypatch.chdir(tmp_path / "gold-rush")
    return tmp_path / "gold-rush"


def test_the_workflows_commands_pass(folder):
    steps = YAML(typ="safe").load(folder / ".github/workflows/rules.yml")["jobs"]["check"]["steps"]
    commands = [shlex.split(step["run"])[1:] for step in steps if step.get("run", "").startswith("tablerules")]
    assert [command[0] for command in commands] == ["validate", "test", "playtest"]
    for command in commands:
        result = run(*command)
        assert result.exit_code == 0, result.output
        assert "::" not in result.stdout


@pytest.mark.skipif(not (shutil.which("git") and shutil.which("bash")), reason="needs Git and bash")
def test_the_workflow_puts_what_an_edit_does_in_the_summary(folder):
    workflow = YAML(typ="safe").load(folder / ".github/workflows/rules.yml")
    commit(folder)
    rules = folder / "game.yaml"
    rules.write_text(re.sub(r"(rounds: \{default: )\d+", r"\g<1>2", rules.read_text("utf-8")), "utf-8")
    commit(folder)
    quick = f'tablerules() {{ {shlex.quote(sys.executable)} -m tablerules "$@" --bots random --games 40; }}; '
    script = quick + workflow["jobs"]["compare"]["steps"][-1]["run"]
    environment = os.environ | workflow["env"] | {"GITHUB_STEP_SUMMARY": "summary.md"}
    subprocess.run(["bash", "-c", script], env=environment, check=True)
    summary = (folder / "summary.md").read_text("utf-8")
    assert summary.startswith("## Gold Rush") and "rounds shorter" in summary


def test_each_files_schema_line_names_a_schema_that_accepts_it(folder):
    schemas = {path.name: json.loads(path.read_bytes()) for path in (folder / "schemas").iterdir()}
    registry = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in schemas.items())
    files = list(folder.rglob("*.yaml"))
    assert len(files) == 3
    for path in files:
        named = path.parent / re.match(r"# yaml-language-server: \$schema=(.+)", path.read_text("utf-8"))[1]
        validator = Draft202012Validator(json.loads(named.read_bytes()), registry=registry)
        validator.validate(YAML(typ="safe").load(path))


@pytest.mark.parametrize(("name", "title"), [("gold-rush", "Gold Rush"), ("1830", "1830"), ("é #{x}", "É X")])
def test_the_title_comes_from_the_folder(tmp_path, name, title):
    run("new", tmp_path / name)
    assert tablerules.load(tmp_path / name).name == title


def test_nothing_is_replaced(tmp_path):
    (tmp_path / "README.md").write_text("mine", "utf-8")
    assert run("new", tmp_path).exit_code == 0
    (tmp_path / "game.yaml").write_text("edited", "utf-8")
    assert run("new", tmp_path).exit_code == 2
    assert [(tmp_path / name).read_text("utf-8") for name in ("README.md", "game.yaml")] == ["mine", "edited"]


def test_the_workflow_pins_no_action_that_runs_on_node_20(tmp_path):
    run("new", tmp_path)
    workflow = (tmp_path / ".github" / "workflows" / "rules.yml").read_text("utf-8")
    first_on_node_24 = {"checkout": 5, "setup-python": 6}
    pinned = dict(re.findall(r"uses: actions/([\w-]+)@v(\d+)", workflow))
    assert all(int(pinned[action]) >= major for action, major in first_on_node_24.items())
