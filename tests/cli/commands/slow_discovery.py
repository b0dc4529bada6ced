"""`tournament --discover` in games that are built so that three plans beat each other in a circle, and in their twins.

Each game's rules say which plan beats which. Together these take a few minutes.
"""

import json
from pathlib import Path

import pytest

from tests.cli.running import run

GAMES = Path(__file__).parents[2] / "benchmarks" / "known_games"
# Each plan beats the next, and the last the first. In the twin, the first beats both of the others.
BUILDS = [
    ("houses", [], ["foxes", "bears", "owls"]),
    ("houses", ["--set", "secret=true"], ["foxes", "bears", "owls"]),
    ("armies", [], ["archer", "pike", "rider"]),
    ("stances", [], ["raid", "trade", "guard"]),
]


def discovered(folder, game, flags):
    weights = folder / "weights"
    assert run("train", GAMES / game, *flags, "--games", 6000, "--out", weights).exit_code == 0
    result = run("tournament", GAMES / game, *flags, "--discover", "--trained", weights, "--format", "json")
    return json.loads(result.stdout)


@pytest.mark.parametrize(("game", "flags", "plans"), BUILDS)
def test_a_circle_is_found(tmp_path, game, flags, plans):
    found = discovered(tmp_path, game, flags)
    assert found["dominant"] is None and len(found["found"]) == 3
    assert found["circle"] in [plans[turn:] + plans[:turn] for turn in range(3)]


@pytest.mark.parametrize(("game", "flags", "plans"), BUILDS)
def test_the_dominant_plan_of_a_twin_is_named(tmp_path, game, flags, plans):
    assert discovered(tmp_path, game, [*flags, "--set", "lopsided=true"])["dominant"] == plans[0]
