"""Hints in the Python API and at the terminal. In COUNTDOWN, the first player wins by taking 1, but not 2."""

import pytest
from click.testing import CliRunner

import tablerules
from tablerules.cli.main import main
from tests.cli.running import write_ruleset
from tests.lab.learning.test_coach import COUNTDOWN

# The coin pays 10 if it is called rightly, so a call is worth 5 to a player who can't see it.
COIN = """
players: {min: 1, max: 1}
table: {coin: {type: int, seen_by: nobody}}
each_player: {won: {type: int}}
setup: [roll coin from 1..2]
phases:
  play:
    turns: players
    do:
      - {choose: call, from: 0..2}
      - set me.won = (if call == 0 then 2 else if call == coin then 10 else 0)
scoring:
  categories: {prize: me.won}
analysis: {training_games: 1500}
"""


@pytest.fixture(scope="module")
def countdown(tmp_path_factory):
    return write_ruleset(tmp_path_factory.mktemp("countdown"), {"game.yaml": COUNTDOWN})


def test_each_option_has_its_chance_of_winning(countdown):
    rules = tablerules.load(countdown)
    one, two = tablerules.adviser(rules).advise(rules.start())
    assert (one.option.key, two.option.key) == ("1", "2") and one.chance > 0.8 > 0.2 > two.chance


def test_an_adviser_refuses_a_game_of_other_rules_and_one_that_is_over(countdown):
    rules = tablerules.load(countdown)
    adviser, game = tablerules.adviser(rules), rules.start()
    with pytest.raises(ValueError, match="its own Rules"):
        adviser.advise(tablerules.load("tic-tac-toe").start())
    while not game.over:
        game.choose(game.options()[0])
    with pytest.raises(ValueError, match="over"):
        adviser.advise(game)


def test_a_hint_does_not_know_what_its_seat_cannot_see(tmp_path):
    rules = tablerules.load(write_ruleset(tmp_path, {"game.yaml": COIN}))
    adviser, right, wrong = tablerules.adviser(rules), [], []
    for seed in range(30):
        game = rules.start(seed=seed)
        _, *calls = adviser.advise(game)
        game.choose("1")
        calls.sort(key=lambda call: (call.option.key == "1") == (game.result.scores[1] == 10))
        wrong.append(calls[0].points)
        right.append(calls[1].points)
    assert sum(right) / 30 == pytest.approx(5, abs=1.5) and sum(wrong) / 30 == pytest.approx(5, abs=1.5)


def test_play_goes_on_while_the_learner_trains_for_a_hint(tmp_path):
    game = write_ruleset(tmp_path, {"game.yaml": COUNTDOWN.replace("400", "401")})
    arguments = ["play", str(game), "--bots", "human", "--record", str(tmp_path / "game.jsonl")]
    shown = CliRunner().invoke(main, arguments, input="hint\n2\nhint wait\nquit\n", catch_exceptions=False).stdout
    before, after = shown.split("chance of winning from your seat")
    assert "Play on and ask again" in before and "Seat 2>" in before
    assert after.splitlines()[1].split()[1:] == ["2)", "2"]  # Of the 5 that are left, it takes 2.
