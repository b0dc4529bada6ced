"""A quick slice of tests/verdict_calibration.py."""

import tablerules
from tests.planted_games import market
from tests.verdict_calibration import Checks, placebo_after


def test_an_audit_of_equal_cards_seldom_names_one(tmp_path):
    assert Checks(tmp_path, games=50, runs=10, jobs=1, bot="greedy").equal()


def false_claims_in_twenty_runs(folder, bot, games):
    """If 3 runs in 10 made a false claim, there would be over 2 of them 96 times in 100. At 1 in 20, it is 8 times."""
    (folder / "game.yaml").write_text(market(Cat=5, Fox=1) + "analysis: {training_games: 4000}\n", "utf-8")
    (folder / "lantern.yaml").write_text(placebo_after("shuffle deck", "phases.shop"), "utf-8")
    base, variant = tablerules.load(folder), tablerules.load(folder, [folder / "lantern.yaml"])
    return Checks(folder, games=games, jobs=1, bot=bot).false_claims(base, variant, runs=20)


def test_a_placebo_seldom_draws_a_claim(tmp_path):
    """slow_placebo.py does the same with learners."""
    assert false_claims_in_twenty_runs(tmp_path, "greedy", 100) <= 2
