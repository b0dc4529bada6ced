"""`tablerules review` with the real learner, on a game small enough to learn at once."""

import json

from tests.cli.running import run
from tests.lab.review.test_review import BADLY, STONES, WELL, record
from tests.support import load_text


def test_the_learner_finds_the_move_that_threw_a_game_away(tmp_path):
    rules = load_text(tmp_path, STONES + "    analysis: {training_games: 2000}")
    for name, moves in (("well", WELL), ("badly", BADLY)):
        record(rules, tmp_path / f"{name}.jsonl", moves)
    result = run("review", tmp_path, "--format", "json", "--report", tmp_path / "review.html")
    (version,) = json.loads(result.stdout)["versions"]
    (turn,) = version["choices"]["turning_points"]
    assert turn["record"].endswith("badly.jsonl") and (turn["move"], turn["chosen"], turn["best"]) == (1, "Two", "One")
    assert version["wins"] == [1, 1]
    assert "Where games turned" in (tmp_path / "review.html").read_text("utf-8")


def test_a_folder_without_a_persons_game_is_an_error(tmp_path):
    result = run("review", tmp_path)
    assert result.exit_code == 1 and "no record here" in result.output
