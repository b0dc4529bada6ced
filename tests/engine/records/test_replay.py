import pytest

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.replay import RecordMismatch, Replay, rules_of
from tablerules.engine.rules import house_rules
from tablerules.play.match import Match
from tests.toy_games import CARDS, RACE, write_game


def replay_after_edit(tmp_path, text, moves, old, new):
    match = Match.begin(tablerules.load(write_game(tmp_path, text)), ["human", "human"], 3)
    match.save(tmp_path / "game.jsonl")
    for move in moves:
        match.choose(next(option for option in match.game.options() if option.key == move))
    assert old in text
    write_game(tmp_path, text.replace(old, new))
    record = RecordFile.read(tmp_path / "game.jsonl").record
    replay = Replay(record, rules_of(record))
    replay.check_end(replay.last_position())
    return replay


@pytest.mark.parametrize(
    ("old", "new", "line", "agreed", "words"),
    [
        ("cost: 1 coin", "cost: 2 coin", 4, 2, r"move 3 was `Take a leap.*refused.*game\.yaml:16"),
        ("[step, leap, rest]", "[step, rest]", 4, 2, "move 3 .* not an option"),
        ("turns: players", "turns: reversed(players)", 2, 0, "now it is seat 2 who decides"),
        ("round == 2", "round == 1", 4, 2, "now the game is over"),
        ("round == 2", "round == 3", 6, 4, "now it goes on"),
        ("default: 3", "default: 1", 6, 4, "was 4, 2, won by seat 1; now it is 2, 2, won by seat 1 and seat 2"),
        ("min: 2", "min: 3", 1, None, "had 2 players"),
    ],
)
def test_the_first_difference_is_explained(tmp_path, old, new, line, agreed, words):
    with pytest.raises(RecordMismatch, match=words) as error:
        replay_after_edit(tmp_path, RACE, ["step", "step", "leap", "step"], old, new)
    assert (error.value.diagnostics[0].position.line, error.value.agreed) == (line, agreed)
    assert "rules have changed" in str(error.value)


def test_another_outcome_of_chance_is_a_difference(tmp_path):
    with pytest.raises(RecordMismatch, match=r"after move 2.*chance gave nothing more; now it gives `.+`"):
        replay_after_edit(tmp_path, CARDS, ["wait", "draw_card"], "draw 1 from", "draw 2 from")


def test_new_wording_is_no_difference(tmp_path):
    assert replay_after_edit(tmp_path, RACE, ["step"] * 4, "Take a step", "Walk on").changed


def test_a_record_from_before_a_setting_has_its_former_value(tmp_path):
    rules = """
        format: 1
        name: Bonus
        players: {min: 2, max: 2}
        phases: {play: {turns: players, do: {choose: n, from: 1..2}}}
        scoring: {categories: {points: 1}}
    """
    newer = "{points: bonus}}\n        settings: {bonus: {default: 2, formerly: 1}}"
    assert replay_after_edit(tmp_path, rules, ["1", "1"], "{points: 1}}", newer).rules.settings == {"bonus": 1}
    (folder := tmp_path / "later").mkdir()
    later = replay_after_edit(folder, rules.replace("{points: 1}}", newer), ["1", "1"], "Bonus", "Bonus")
    assert (later.rules.settings, later.changed, house_rules(later.rules)) == ({"bonus": 2}, False, "")
