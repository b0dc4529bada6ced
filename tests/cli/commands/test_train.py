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


def test_it_reports_and_caches(game):
    first = train(game)
    assert (first["played"], first["from_earlier"], first["improving"] is None) == (400, False, False)
    assert first["against"]["greedy"]["share"] == 1 and first["against"]["random"]["share"] > 0.8
    assert not first["challenger"]["wins_clearly"]
    again = run("train", game, "--games", 400)
    assert "Already trained on 400 games" in again.output and "gained nothing clear" in again.output
    assert train(game, "--fresh")["played"] == 400


def test_what_is_cached_changes_no_result(game):
    game.write_text(game.read_text().replace("analysis: {", "analysis: {training_games: 600, "))
    assert run("train", game, "--games", 8).exit_code == 0
    played = run("play", game, "--bots", "learned,greedy")
    assert "Seat 1 wins" in played.output and "Training" in played.output
    assert "Training" not in run("play", game, "--bots", "learned,greedy").output

    edited, alone = game.with_name("edited.weights"), game.with_name("alone.weights")
    game.write_text(game.read_text().replace("default: 3", "default: 4"))
    assert train(game, "--out", edited)["played"] == train(game, "--out", alone, "--fresh")["played"] == 400
    assert edited.read_bytes() == alone.read_bytes()


def test_weights_replace_no_other_file(game):
    rules = game.read_text()
    assert run("train", game, "--games", 8, "--out", game).exit_code == 2 and game.read_text() == rules


@pytest.mark.parametrize(
    "scoring", ["{team: everyone, categories: {own: me.fruit}}", "{categories: {all: seat(1).fruit + seat(2).fruit}}"]
)
def test_a_table_of_partners_is_set_against_a_table_of_others(game, scoring):
    """With a team, or just one score for all."""
    game.write_text(re.sub(r"scoring:\n(  .*\n)+", f"scoring: {scoring}\n", game.read_text()))
    found = train(game)
    assert found["cooperative"] and found["against"]["greedy"]["share"] == 1


def test_ctrl_c_loses_nothing_and_changes_nothing(game, monkeypatch):
    learn, finished, half = training._Trainer._learn, game.with_name("all.weights"), game.with_name("half.weights")

    def interrupted(trainer, *arguments):
        learn(trainer, *arguments)
        if trainer.schedule.games >= 100:
            os.kill(os.getpid(), signal.SIGINT)

    def stopped(*options):
        with monkeypatch.context() as patch:
            patch.setattr(training._Trainer, "_learn", interrupted)
            result = run("train", game, "--games", 400, *options)
        assert result.exit_code == 130 and "Stopped after 100 games" in result.output

    stopped("--out", half)
    assert run("play", game, "--bots", "learned", "--trained", half).exit_code == 0
    found = train(game, "--out", finished)
    assert (found["played"], found["games"], found["from_earlier"]) == (300, 400, True)

    whole = finished.read_bytes()
    stopped("--fresh", "--out", finished)
    assert finished.read_bytes() == whole
    train(game, "--fresh", "--out", finished)
    assert finished.read_bytes() == whole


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
        ("header.json", json.dumps(header | {"format": 3}), "are in format 3"),
        ("header.json", json.dumps(header | {"ranges": {"margin": [0, 10**9]}}), "damaged"),
        ("header.json", "[]", "damaged"),
        ("rows.f32", parts["rows.f32"][:-4], "damaged"),
        ("rows.f32", b"\xff" * len(parts["rows.f32"]), "damaged"),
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
    game.write_text(game.read_text().replace("analysis: {", "analysis: {training_games: 120, "))
    assert json.loads(run("train", game, "--format", "json").stdout)["played"] == 120
    game.write_text(game.read_text().replace("120", "0"))
    result = run("validate", game)
    assert result.exit_code == 1 and "game.yaml:" in result.output
