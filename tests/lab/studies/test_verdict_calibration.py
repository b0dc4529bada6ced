"""A quick slice of tests/verdict_calibration.py."""

import tablerules
from tests.planted_games import market
from tests.verdict_calibration import Checks


def test_an_audit_of_equal_cards_seldom_names_one(tmp_path):
    assert Checks(tmp_path, games=50, runs=10, jobs=1, bot="greedy").equal()


def test_learners_seldom_believe_in_a_charm(tmp_path):
    charmed = market().replace(
        "      - shuffle deck\n",
        "      - {choose: charm, from: 1..3}\n      - set me.luck = charm\n      - shuffle deck\n",
    )
    for name, text in (("game.yaml", market()), ("charmed.yaml", charmed)):
        (tmp_path / name).write_text(text, "utf-8")
    base, variant = (tablerules.load(tmp_path / name) for name in ("game.yaml", "charmed.yaml"))
    assert Checks(tmp_path, games=20, jobs=1).false_claims(base, variant, runs=3) <= 1
