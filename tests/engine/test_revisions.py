"""Records that were stored before hands were mixed, `together` kept secrets apart and options hid them."""

import json
import shutil
from pathlib import Path

import pytest

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.replay import RecordMismatch, Replay, rules_of
from tablerules.play.match import Match

STORED = Path(__file__).parents[1] / "fixtures" / "revision-1"


def replayed(path):
    record = RecordFile.read(path).record
    replay = Replay(record, rules_of(record))
    replay.check_end(game := replay.last_position())
    return game


@pytest.mark.parametrize("name", ["game-1.jsonl", "game-2.jsonl", "game-3.jsonl"])
def test_a_record_of_revision_1_replays_to_its_scores(name):
    end = json.loads((STORED / name).read_text("utf-8").splitlines()[-1])
    assert list(replayed(STORED / name).result.scores.values()) == end["scores"]


def test_it_would_not_under_the_present_revision(tmp_path):
    path = shutil.copytree(STORED, tmp_path / "stored") / "game-1.jsonl"
    path.write_text(path.read_text("utf-8").replace('"format": 1', '"format": 1, "revision": 2'), "utf-8")
    with pytest.raises(RecordMismatch):
        replayed(path)


def test_it_is_resumed_under_its_own_revision(tmp_path):
    path = shutil.copytree(STORED, tmp_path / "stored") / "game-1.jsonl"
    path.write_text("".join(path.read_text("utf-8").splitlines(keepends=True)[:2]), "utf-8")
    match = Match.resume(tablerules.load(path.parent), ["human"] * 3, RecordFile.read(path))
    while not match.game.over:
        match.choose(match.game.options()[0])
    assert replayed(path).result == match.game.result


def test_a_new_record_replays_under_the_present_revision(tmp_path):
    match = Match.begin(tablerules.load(STORED), ["human"] * 3, 1)
    match.save(tmp_path / "new.jsonl")
    while not match.game.over:
        match.choose(match.game.options()[-1])
    result = replayed(tmp_path / "new.jsonl").result
    assert result == match.game.result and [own["gossip"] for own in result.categories.values()] == [0, 0, 0]


def test_a_later_revision_is_refused(tmp_path):
    path = shutil.copytree(STORED, tmp_path / "stored") / "game-1.jsonl"
    path.write_text(path.read_text("utf-8").replace('"format": 1', '"format": 1, "revision": 4'), "utf-8")
    with pytest.raises(tablerules.RulesetError, match=r"revision 4(.|\n)*upgrade"):
        RecordFile.read(path)
