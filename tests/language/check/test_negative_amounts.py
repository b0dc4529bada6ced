import json

import pytest

from tests.cli.running import run, write_ruleset
from tests.support import load_text


def rules(step):
    return f"""
    settings: {{fine: {{default: -2}}}}
    resources: {{fish: {{}}, salt: {{}}}}
    each_player:
      luck: {{type: int, start: 2 - me.seat * me.seat}}
      haul: {{type: amount, start: 2 fish}}
    phases:
      market: {{each_player: "{step}"}}
    """


@pytest.mark.parametrize(
    ("step", "is_warned"),
    [
        ("gain 3 fish - 2 salt", True),
        ("gain fish - salt", True),
        ("gain 1 fish - 2 fish", True),
        ("gain me.seat * fish - 1 salt", True),
        ("gain fine * fish", True),
        ("lose (1 fish + 1 salt) * -1", True),
        ("gain 3 fish + 2 salt - 1 salt", False),
        ("lose me.haul - 1 salt", False),
        ("gain max(fine, 0) * fish", False),
    ],
)
def test_an_amount_that_is_known_to_be_negative(tmp_path, step, is_warned):
    assert any(found.code == "negative-amount" for found in load_text(tmp_path, rules(step)).warnings) == is_warned


@pytest.mark.parametrize(
    ("step", "is_reported"),
    [
        ("gain me.luck * fish", True),
        ("lose me.luck * me.haul", True),
        ("gain me.haul - 1 salt", True),
        ("gain me.haul - 1 fish", False),
        ("gain max(me.luck, 0) * fish", False),
    ],
)
def test_playtest_reports_an_amount_that_was_negative_in_play(tmp_path, step, is_reported):
    folder = write_ruleset(tmp_path, {"game.yaml": rules(step)})
    done = run("playtest", folder, "--games", 1, "--players", 2, "--engine", "python", "--format", "json")
    (report,) = json.loads(done.stdout)["rulesets"]
    found = [(one["code"], one["line"]) for one in report["findings"]]
    assert found == ([("negative-amount", 7)] if is_reported else [])
    assert report["never_fired"] == []
