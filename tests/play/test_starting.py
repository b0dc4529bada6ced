import pytest

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.replay import RecordMismatch
from tablerules.engine.rules import house_rules
from tablerules.play.starting import new_match, recorded_seats, resume_match, usual_seats
from tests.toy_games import RACE, write_game


def saved_race(tmp_path):
    match = new_match(tablerules.load(write_game(tmp_path, RACE)), ["human", "human"], 0)
    match.save(tmp_path / "game.jsonl")
    for key in ("step", "leap", "step"):
        match.choose(next(option for option in match.game.options() if option.key == key))
    return RecordFile.read(match.file.path)


def test_a_new_seed_is_too_long_to_find_by_trying_and_exact_in_json(tmp_path):
    rules = tablerules.load(write_game(tmp_path, RACE))
    seeds = [new_match(rules, usual_seats(2)).record.start.seed for _ in range(4)]
    assert 2**32 < max(seeds) < 2**53
    assert new_match(rules, usual_seats(2), 0).record.start.seed == 0


@pytest.mark.parametrize(
    ("rules", "change"),
    [(RACE, ""), (RACE + "text: Now with words.\n", "all its moves still stand")],
    ids=["same", "edited"],
)
def test_a_resumed_game_says_whether_its_rules_have_changed(tmp_path, rules, change):
    file = saved_race(tmp_path)
    today = tablerules.load(write_game(tmp_path, rules))
    resumed = resume_match(today, recorded_seats(file.record, today), file)
    assert change in resumed.change and bool(change) == bool(resumed.change)
    assert (resumed.match.seats, resumed.match.file) == (("human", "human"), file)


def test_only_a_copy_goes_on_from_the_moves_that_still_stand(tmp_path):
    file = saved_race(tmp_path)
    rules = tablerules.load(write_game(tmp_path, RACE.replace("cost: 1", "cost: 2")))
    with pytest.raises(RecordMismatch):
        resume_match(rules, usual_seats(2), file)
    resumed = resume_match(rules, usual_seats(2), file, in_a_copy=True)
    assert "only 1 of the 3 moves" in resumed.change and resumed.match.file is None


def test_house_rules_are_named_as_they_are_typed(tmp_path):
    settings = "settings:\n  fast: {default: false}\n  mood: {default: calm, choices: [calm, Truest]}\n"
    game = write_game(tmp_path, RACE.replace("settings:\n", settings))
    assert house_rules(tablerules.load(game, settings={"fast": True, "mood": "Truest"})) == "fast=true, mood=Truest"


def test_a_resumed_game_names_the_settings_that_have_changed(tmp_path):
    def race(fast):
        return tablerules.load(write_game(tmp_path, RACE.replace("settings:\n", f"settings:\n  fast: {fast}\n")))

    new_match(race("{default: false}"), ["human", "human"], 0).save(path := tmp_path / "game.jsonl")
    resumed = resume_match(race("{default: true}"), usual_seats(2), RecordFile.read(path))
    assert resumed.change.endswith(" The setting fast was false and is now true.")
