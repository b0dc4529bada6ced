import json
import os
import re
import signal
import zipfile

import pytest

from tablerules.lab.learning import training
from tests.cli.running import run
from tests.lab.learning.toys import ORCHARD

HEAD = "format: 1\nname: Orchard\n"


@pytest.fixture
def game(tmp_path):
    """A label of its own keeps each test's weights apart in the cache."""
    path = tmp_path / "game.yaml"
    path.write_text(HEAD + ORCHARD % 2 + f"display: {{labels: {{fruit: {tmp_path.name}}}}}\n")
    return path


def train(game, *options):
    result = run("train", game, "--games", 400, "--jobs", 1, "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_it_reports_caches_and_starts_from_earlier_weights_after_an_edit(game):
    first = train(game)
    assert (first["played"], first["from_earlier"], first["improving"] is None) == (400, False, False)
    assert first["against"]["greedy"]["share"] == 1 and first["against"]["random"]["share"] > 0.8
    again = run("train", game, "--games", 400)
    assert "Already trained on 400 games" in again.output and "It wins 100% against greedy" in again.output
    assert train(game, "--fresh")["played"] == 400

    played = run("play", game, "--bots", "learned,greedy")
    assert "Seat 1 wins" in played.output and "Training" not in played.output

    game.write_text(game.read_text().replace("default: 3", "default: 4"))
    edited = run("train", game, "--games", 400)
    assert "starts from the earlier weights" in edited.stderr and "Trained on 100 games" in edited.stdout


@pytest.mark.parametrize(
    "scoring", ["{team: everyone, categories: {own: me.fruit}}", "{categories: {all: seat(1).fruit + seat(2).fruit}}"]
)
def test_a_table_of_partners_is_set_against_a_table_of_others(game, scoring):
    """With a team, or just one score for all."""
    game.write_text(re.sub(r"scoring:\n(  .*\n)+", f"scoring: {scoring}\n", game.read_text()))
    found = train(game)
    assert found["cooperative"] and found["against"]["greedy"]["share"] == 1


def test_ctrl_c_keeps_the_weights_and_training_goes_on_from_them(game, monkeypatch):
    learn = training._School.learn

    def interrupted(school, *arguments):
        learn(school, *arguments)
        if school.played >= 100:
            os.kill(os.getpid(), signal.SIGINT)

    with monkeypatch.context() as patch:
        patch.setattr(training._School, "learn", interrupted)
        stopped = run("train", game, "--games", 400, "--out", game.with_name("half.weights"))
    assert stopped.exit_code == 130 and "Stopped after 100 games" in stopped.output
    assert run("play", game, "--bots", "learned", "--trained", game.with_name("half.weights")).exit_code == 0
    found = train(game)
    assert (found["played"], found["games"], found["from_earlier"]) == (300, 400, True)


def test_a_file_of_weights_is_used_only_whole_and_for_its_own_rules(game):
    file = game.with_name("orchard.weights")
    train(game, "--out", file)
    whole = file.read_bytes()
    train(game, "--out", file, "--fresh", "--jobs", 2)
    assert file.read_bytes() == whole

    def refusal(*arguments):
        result = run("play", *arguments, "--bots", "learned", "--trained", file)
        assert result.exit_code == 2 and str(file) in result.stderr
        return result.stderr

    assert "are for 2 players, not 3" in refusal(game, "--players", 3)
    assert "with other rules, variants or settings" in refusal(game, "--set", "crop=1")
    assert "are for 'Orchard', not 'Kuhn Poker'" in refusal("kuhn-poker")

    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(parts["header.json"])
    for name, content, words in (
        ("header.json", json.dumps(header | {"format": 2}), "are in format 2"),
        ("header.json", json.dumps(header | {"ranges": {"margin": [0, 10**9]}}), "damaged"),
        ("header.json", "[]", "damaged"),
        ("rows.f32", parts["rows.f32"][:-4], "damaged"),
        ("gates.f32", b"\xff" * len(parts["gates.f32"]), "damaged"),
    ):
        with zipfile.ZipFile(file, "w") as archive:
            for part, data in (parts | {name: content}).items():
                archive.writestr(part, data)
        assert words in refusal(game)
    for damaged in (b"", whole[: len(whole) // 2], whole[:200] + b"\0" * 8 + whole[208:]):
        file.write_bytes(damaged)
        assert "damaged" in refusal(game)


def test_weights_with_no_learner_to_use_them_are_refused(game):
    result = run("play", game, "--bots", "greedy", "--trained", game)
    assert result.exit_code == 2 and "no seat has `learned`" in result.stderr


def test_the_rules_may_say_how_long_to_train(game):
    game.write_text(game.read_text() + "analysis: {training_games: 120}\n")
    assert json.loads(run("train", game, "--format", "json").stdout)["played"] == 120
    game.write_text(game.read_text().replace("120", "0"))
    result = run("validate", game)
    assert result.exit_code == 1 and "game.yaml:" in result.output
