import pytest

import tablerules
from tablerules.engine.record_files import RecordFile
from tablerules.engine.records import Undo
from tablerules.lab.replay import Difference
from tablerules.lab.sitting import Sitting
from tests.toy_games import CARDS, FAULTY_RACE, RACE, write_game


def begin(tmp_path, text, seats=("human", "random")):
    sitting = Sitting.begin(tablerules.load(write_game(tmp_path, text)), seats, 4)
    sitting.save(tmp_path / "game.jsonl")
    return sitting


def play(sitting, *keys):
    for key in keys:
        sitting.choose(next(option for option in sitting.game.options() if option.key == key))
        while sitting.waits_for_bot:
            sitting.move_bot()


def saved(sitting):
    return RecordFile.read(sitting.file.path)


def test_each_move_is_in_the_file_at_once(tmp_path):
    sitting = begin(tmp_path, RACE, ["human", "human"])
    for made in range(1, 5):
        play(sitting, "step")
        assert len(saved(sitting).record.moves) == made
    assert saved(sitting).record.end.winners == (1, 2)


def test_undo_takes_back_the_bots_reply_too_and_does_not_reroll_it(tmp_path):
    sitting = begin(tmp_path, RACE)
    assert sitting.undo() is None
    start = sitting.game.view(1)
    replies = set()
    for _ in range(8):
        play(sitting, "step")
        replies.add(sitting.record.moves[1].key)
        assert sitting.undo() == Undo(2, peeked=False)
        assert sitting.game.view(1) == start
    assert len(replies) == 1
    assert saved(sitting).record.moves == []


@pytest.mark.parametrize(("move", "peeked"), [("wait", False), ("draw_card", True)])
def test_undo_past_a_draw_is_marked_in_the_record(tmp_path, move, peeked):
    sitting = begin(tmp_path, CARDS, ["human", "human"])
    play(sitting, move)
    sitting.undo()
    assert saved(sitting).record.undos == [Undo(1, peeked)]


def test_undo_past_a_card_coming_out_of_a_hand_is_marked(tmp_path):
    sitting = begin(tmp_path, CARDS, ["human", "human"])
    sitting.choose(sitting.game.options()[0])
    assert sitting.undo().peeked


def test_a_resumed_game_goes_on_as_the_unbroken_one_and_can_undo(tmp_path):
    sitting = begin(tmp_path, CARDS)
    play(sitting, "draw_card")
    resumed = Sitting.resume(sitting.rules, sitting.seats, saved(sitting))
    sitting.file = None
    for one in (sitting, resumed):
        play(one, "draw_card")
    assert resumed.game.over and resumed.game.view(1) == sitting.game.view(1)
    assert saved(resumed).record.moves == sitting.record.moves
    assert resumed.undo() and resumed.undo() and not resumed.undo()


def test_a_branch_keeps_the_moves_that_edited_rules_still_allow(tmp_path):
    sitting = begin(tmp_path, RACE, ["human", "human"])
    play(sitting, "step", "leap", "step")
    edited = tablerules.load(write_game(tmp_path, RACE.replace("cost: 1", "cost: 2")))
    with pytest.raises(Difference):
        Sitting.resume(edited, sitting.seats, saved(sitting))
    branch = Sitting.branch(edited, sitting.seats, sitting.record)
    assert [move.key for move in branch.record.moves] == ["step"]
    assert (branch.record.setup.digest, len(sitting.record.moves)) == (edited.digest, 3)


def test_a_move_that_fails_is_noted_and_changes_nothing(tmp_path):
    sitting = begin(tmp_path, FAULTY_RACE, ["human", "human"])
    with pytest.raises(tablerules.RulesetError):
        play(sitting, "leap")
    assert saved(sitting).record.failed.key == "leap"
    play(sitting, "step")
    record = saved(sitting).record
    assert ([move.key for move in record.moves], record.failed) == (["step"], None)


def test_play_outlives_a_file_that_cannot_be_written(tmp_path):
    sitting = begin(tmp_path, RACE, ["human", "human"])
    away = sitting.file.path.rename(tmp_path / "away.jsonl")
    play(sitting, "step")
    assert isinstance(sitting.write_error, FileNotFoundError)
    away.rename(sitting.file.path)
    play(sitting, "leap")
    assert sitting.write_error is None
    assert [move.key for move in saved(sitting).record.moves] == ["step", "leap"]
