"""A quick slice of tests/calibration.py."""

from tests import calibration
from tests.toy_games import CARDS, write_game


def test_a_game_against_itself_seldom_claims_a_change(tmp_path):
    claims, judged = calibration.false_claims(write_game(tmp_path, CARDS), ("random", "random"), 200, runs=40)
    assert claims <= calibration.most_claims(40) and judged > 50


def test_a_planted_effect_falls_in_its_range(tmp_path):
    held = calibration.coverage(tmp_path, 300, runs=40, paired=True)
    assert all(calibration.covers_as_stated(count, 40) for count in held.values())
