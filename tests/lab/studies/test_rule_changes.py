import pytest

from tablerules.engine.loading import load_rules
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.compare import side_names, study_sides
from tablerules.lab.studies.venue import Venue
from tablerules.reports.json_data import comparison_data
from tests.toy_games import CARDS, RACE, write_game


def compared(folder, text, variant="", settings=None, games=300):
    game = write_game(folder, text, house=f"format: 1\n{variant}")
    sides = load_rules(game, counting=True), load_rules(game, ["house"] * bool(variant), settings, counting=True)
    named = list(zip(side_names(*sides), sides, strict=True))
    return comparison_data(study_sides(named, RunPlan(("random",) * 2, 1, games), Venue()))


def test_a_setting_counts_the_rules_that_use_it(tmp_path):
    found = compared(tmp_path, RACE, settings={"leap_length": 5})
    (change,) = found["changes"]
    assert change["what"] == "leap_length: 3 to 5"
    assert change["fired"]["per_game"] == found["usage"]["action_leap_taken"]["variant"]
    # A player never leaps with chance (2/3)^2.
    assert change["fired"]["share_of_games"] == pytest.approx(1 - (4 / 9) ** 2, abs=0.06)


def test_a_cards_datum_counts_the_card(tmp_path):
    variant = "changes:\n  - set: components.Card.items.Jackal.rank\n    to: 20\n"
    found = compared(tmp_path, CARDS, variant)
    (change,) = found["changes"]
    assert change["what"] == "Card Jackal rank: 10 to 20"
    assert change["taken"]["per_game"] == found["usage"]["card_jackal_taken"]["variant"] > 0
    assert "offered in" in change["words"]


def test_new_removed_and_changed_rules(tmp_path):
    variant = """\
changes:
  - set: actions.leap.cost
    to: 2 coin
  - set: actions.rest.text
    to: Lie down
  - remove: actions.step.do
  - set: actions.rest.do
    to:
      - if: round == 2
        then: gain 1 coin
"""
    found = compared(tmp_path, RACE, variant)
    changes, usage = {change["what"]: change for change in found["changes"]}, found["usage"]
    assert len(changes) == 3
    assert changes["leap.cost: 1 coin to 2 coin"]["words"].endswith("never fired")
    assert changes["removed actions.step"]["fired"]["per_game"] == usage["action_step_taken"]["base"]
    # In round 2, each of two players rests half the time.
    assert changes["new `if: round == 2` in actions.rest"]["fired"]["per_game"] == pytest.approx(1, abs=0.12)


def test_a_change_that_never_fires_is_called_untested(tmp_path):
    variant = "triggers:\n  windfall: {on: end of race, when: me.distance > 99, do: gain 1 coin}\n"
    found = compared(tmp_path, RACE, variant, games=20)
    assert [(c["what"], c["words"]) for c in found["changes"]] == [("new trigger windfall", "it never fired")]
    assert "did not test them" in found["summary"][-1] and found["withheld"] == "untested"
    assert {one["verdict"] for one in found["measures"].values()} == {"withheld"}


def test_a_setting_that_another_one_switches_off_is_called_unused(tmp_path):
    text = RACE.replace("add leap_length", "add (if far then leap_length else 2)")
    found = compared(
        tmp_path, text.replace("settings:", "settings:\n  far: {default: false}"), settings={"leap_length": 5}
    )
    assert found["changes"][0]["words"] == "no rule in play uses it"
