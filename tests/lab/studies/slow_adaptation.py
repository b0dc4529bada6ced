"""Learners that have to adapt for longer, or to longer games."""

import tablerules
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.training import train
from tablerules.lab.studies import adaptation
from tests.cli.running import write_ruleset
from tests.lab.studies.test_changed_options import SHOP, compared


def test_learners_that_are_easily_beaten_adapt_for_longer_and_then_give_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(adaptation, "_EASY_WIN", -1)
    found = compared(write_ruleset(tmp_path, {"game.yaml": SHOP}), 6)
    assert (found["withheld"], found["measures"]["score"]["verdict"]) == ("outplayed", "withheld")
    assert "easily beaten" in found["answer"][0] and found["games"] < found["requested"]


def test_a_learner_makes_room_for_rules_that_make_games_far_longer(tmp_path):
    """Training gives games up at about four times their usual length. These last for 202 decisions in place of 8."""
    text = SHOP.replace("round == 3", "round == days").replace("settings: {", "settings: {days: {default: 3}, ")
    game = write_ruleset(tmp_path, {"game.yaml": text + "round_cap: 200\n"})
    short = train(tablerules.load(game), 2, Budget(16), jobs=1).weights
    long = train(tablerules.load(game, settings={"days": 100}), 2, Budget(24), start=short, jobs=1).weights
    assert short.scale.most_decisions < 202 < long.scale.most_decisions
