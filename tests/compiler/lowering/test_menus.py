"""Decisions that offer the same tag share its code, so a ruleset's cost is linear in its size."""

import json

from tablerules.engine.inspection import refusals
from tablerules.engine.loading import load_rules
from tablerules.engine.rules import program_of


def guild(folder, size):
    """So many errands, each of which grants another; and so many writs, each of which grants one in its own words."""
    errands = {
        f"errand{n}(bonus)": {
            "tags": ["errand"],
            "cost": f"{n} gold",
            "do": [f"add {n} + bonus to fame", {"any_of": ["errand(0)"], "up_to": 1}],
        }
        for n in range(1, size + 1)
    }
    writs = [
        {"name": f"Writ {n}", "grant": {"one_of": [f"errand({100 * n})", {"name": "rest"}], "text": f"Use writ {n}"}}
        for n in range(1, size + 1)
    ]
    ruleset = {
        "format": 1,
        "name": "Guild",
        "players": {"min": 1, "max": 1},
        "resources": {"gold": {"start": 3}},
        "components": {"Writ": {"fields": {"grant": "steps"}, "items": writs}},
        "table": {"fame": {"type": "int"}},
        "actions": errands,
        "phases": {"day": {"turns": "players", "do": [{"choose": "writ", "from": "Writ"}, "writ.grant", "pay 1 gold"]}},
    }
    (folder / "game.yaml").write_text(json.dumps(ruleset, indent=1), encoding="utf-8")
    return load_rules(folder)


def test_the_code_grows_in_step_with_the_rules(tmp_path):
    small, large = (len(program_of(guild(tmp_path, size)).code) for size in (30, 60))
    assert large < 2.1 * small


def test_a_shared_menu_takes_each_decisions_own_arguments_words_and_sequel(tmp_path):
    game = guild(tmp_path, 45).start(1, 1)
    game.choose("Writ 40")
    assert game.view(1)["prompt"] == "Use writ 40"
    assert [option.label for option in game.options()] == ["Errand1 (1 gold)", "Errand2 (2 gold)", "Rest"]
    assert {each.key: each.reason for each in refusals(game)}["errand3"] == "`1 gold` can't be paid"
    game.choose("errand1")
    assert [option.key for option in game.options()] == ["errand1", "done"]
    game.choose("errand1")
    assert game.over and game.view(1)["table"]["fame"] == 1 + 4000 + 1
