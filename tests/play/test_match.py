import pytest

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Undo
from tablerules.engine.records.replay import RecordMismatch
from tablerules.play.match import Match
from tests.toy_games import CARDS, FAULTY_RACE, RACE, write_game


def begin(tmp_path, text, seats=("human", "random")):
    match = Match.begin(tablerules.load(write_game(tmp_path, text)), seats, 4)
    match.save(tmp_path / "game.jsonl")
    return match


def play(match, *keys):
    for key in keys:
        match.choose(next(option for option in match.game.options() if option.key == key))
        while match.waits_for_bot:
            match.move_bot()


def saved(match):
    return RecordFile.read(match.file.path)


def test_each_move_is_in_the_file_at_once(tmp_path):
    match = begin(tmp_path, RACE, ["human", "human"])
    for made in range(1, 5):
        play(match, "step")
        assert len(saved(match).record.moves) == made
    assert saved(match).record.end.winners == (1, 2)


def test_undo_takes_back_the_bots_reply_too_and_does_not_reroll_it(tmp_path):
    match = begin(tmp_path, RACE)
    assert match.undo() is None
    start = match.game.view(1)
    replies = set()
    for _ in range(8):
        play(match, "step")
        replies.add(match.record.moves[1].key)
        assert match.undo() == Undo(2, peeked=False)
        assert match.game.view(1) == start
    assert len(replies) == 1
    assert saved(match).record.moves == []


@pytest.mark.parametrize(("move", "peeked"), [("wait", False), ("draw_card", True)])
def test_undo_past_a_draw_is_marked_in_the_record(tmp_path, move, peeked):
    match = begin(tmp_path, CARDS, ["human", "human"])
    play(match, move)
    match.undo()
    assert saved(match).record.undos == [Undo(1, peeked)]


def test_undo_past_a_card_coming_out_of_a_hand_is_marked(tmp_path):
    match = begin(tmp_path, CARDS, ["human", "human"])
    match.choose(match.game.options()[0])
    assert match.undo().peeked


def test_a_resumed_game_goes_on_as_the_unbroken_one_and_can_undo(tmp_path):
    match = begin(tmp_path, CARDS)
    play(match, "draw_card")
    resumed = Match.resume(match.rules, match.seats, saved(match))
    match.file = None
    for one in (match, resumed):
        play(one, "draw_card")
    assert resumed.game.over and resumed.game.view(1) == match.game.view(1)
    assert saved(resumed).record.moves == match.record.moves
    assert resumed.undo() and resumed.undo() and not resumed.undo()


def test_a_branch_keeps_the_moves_that_edited_rules_still_allow(tmp_path):
    match = begin(tmp_path, RACE, ["human", "human"])
    play(match, "step", "leap", "step")
    edited = tablerules.load(write_game(tmp_path, RACE.replace("cost: 1", "cost: 2")))
    with pytest.raises(RecordMismatch):
        Match.resume(edited, match.seats, saved(match))
    branch = Match.branch(edited, match.seats, match.record)
    assert [move.key for move in branch.record.moves] == ["step"]
    assert (branch.record.setup.digest, len(match.record.moves)) == (edited.digest, 3)


def test_a_move_that_fails_is_noted_and_changes_nothing(tmp_path):
    match = begin(tmp_path, FAULTY_RACE, ["human", "human"])
    with pytest.raises(tablerules.RulesetError):
        play(match, "leap")
    assert saved(match).record.failed.key == "leap"
    play(match, "step")
    record = saved(match).record
    assert ([move.key for move in record.moves], record.failed) == (["step"], None)


def test_play_outlives_a_file_that_cannot_be_written(tmp_path):
    match = begin(tmp_path, RACE, ["human", "human"])
    away = match.file.path.rename(tmp_path / "away.jsonl")
    play(match, "step")
    assert isinstance(match.write_error, FileNotFoundError)
    away.rename(match.file.path)
    play(match, "leap")
    assert match.write_error is None
    assert [move.key for move in saved(match).record.moves] == ["step", "leap"]


DUEL = """\
format: 1
name: Duel
players: {min: 2, max: 2}
resources:
  gold: {}
components:
  Card: {starts_in: deck, items: [{name: Parry}, {name: Feint}]}
table:
  deck: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
phases:
  bout:
    turns: players
    do:
      - {choose: lunge, from: 1..2}
      - {may: React, when: CONDITION}
      - require top(deck) != none
"""


@pytest.mark.parametrize(
    ("condition", "seats", "is_asked"),
    [
        ("Parry in me.hand", ("human", "random"), False),
        ("Parry in me.hand", ("human", "human"), True),  # Being passed over would show the other player the hand.
        ("me.gold > 0", ("human", "human"), False),
    ],
)
def test_a_lone_no_is_passed_over_where_that_tells_nothing_and_is_still_recorded(tmp_path, condition, seats, is_asked):
    match = begin(tmp_path, DUEL.replace("CONDITION", condition), seats)
    start = match.game.view(1)
    play(match, "1")
    assert ([option.key for option in match.game.options()] == ["no"]) == is_asked
    if not is_asked:
        assert [(move.seat, move.key) for move in saved(match).record.moves[:2]] == [(1, "1"), (1, "no")]
        resumed = Match.resume(match.rules, seats, saved(match))
        assert resumed.next_undo() == match.undo()
        assert match.game.view(1) == start
