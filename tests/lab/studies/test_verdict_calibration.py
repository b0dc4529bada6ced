"""A quick slice of tests/verdict_calibration.py."""

import tablerules
from tests.planted_games import market
from tests.verdict_calibration import Checks

HANG = "{choose: peg, from: Peg}"


def test_an_audit_of_equal_cards_seldom_names_one(tmp_path):
    assert Checks(tmp_path, games=50, runs=10, jobs=1, bot="greedy").equal()


def test_learners_seldom_believe_in_a_charm(tmp_path):
    """The charm moves from peg to peg, so its choice is not passed over as idle, but it never touches the score."""
    charmed = (
        market()
        .replace("components:\n", "enums: {Peg: [left, right]}\ncomponents:\n  Token: {items: [{name: Charm}]}\n")
        .replace("table:\n", "table:\n  pegs: {holds: Token, per: Peg, seen_by: everyone}\n")
        .replace("      - shuffle deck\n", f"      - {HANG}\n      - move Charm to pegs[peg]\n      - shuffle deck\n")
    )
    for name, text in (("game.yaml", market()), ("charmed.yaml", charmed)):
        (tmp_path / name).write_text(text, "utf-8")
    base, variant = (tablerules.load(tmp_path / name) for name in ("game.yaml", "charmed.yaml"))
    assert Checks(tmp_path, games=20, jobs=1).false_claims(base, variant, runs=3) <= 1
