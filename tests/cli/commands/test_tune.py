"""`tablerules tune`, on a game that is fair with a head start of 3."""

import json
import sys
import threading

import pytest

import tablerules
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.knobs import Knobs
from tablerules.lab.studies.rule_changes import UNWRITTEN
from tablerules.lab.studies.tune import Tuning
from tablerules.lab.studies.venue import Venue
from tablerules.reports.json_data import tuning_data
from tests.cli.running import run, write_ruleset
from tests.planted_games import LOPSIDED

FAIR = ("--goal", "seat_1_wins=0.5")
BONUS = "components.Token.items.Flag.bonus"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    variant = "format: 1\nsettings: {head_start: 1}\n"
    return write_ruleset(tmp_path_factory.mktemp("lopsided"), {"game.yaml": LOPSIDED, "variants/one.yaml": variant})


def tuned(game, *flags):
    return run("tune", game, "--bots", "random", "--engine", "python", "--games", 100, *flags)


def test_it_finds_the_fair_head_start_and_leaves_alone_what_does_not_matter(game):
    result = tuned(
        game, "--vary", "head_start=0..9", "--vary", "flavour=1..3", *FAIR, "--trials", 9, "--format", "json"
    )
    data = json.loads(result.stdout)
    assert (result.exit_code, data["met"], data["settings"]) == (0, True, {"head_start": 3, "flavour": 2})
    assert data["measures"]["seat_1_wins"]["value"] == pytest.approx(0.5, abs=0.05)


def test_a_bound_gets_the_least_change_that_keeps_it(game):
    """Two dice less two dice, plus 2, win 71% of games; plus 1, 61%."""
    result = tuned(game, "--vary", "head_start=0..4", "--goal", "seat_1_wins<=66%", "--format", "json")
    assert json.loads(result.stdout)["settings"] == {"head_start": 2}


def test_a_figure_goes_by_its_path_and_the_variant_builds_on_those_in_use(game, tmp_path):
    out = tmp_path / "fair.yaml"
    flags = ("--variant", "one", "--set", "flavour=7", "--vary", f"{BONUS}=1,2,3", *FAIR, "--out", out)
    assert "The goal is met with Flag bonus=2." in tuned(game, *flags).stdout
    rules = tablerules.load(game, [out])
    assert rules.settings == {"head_start": 1, "flavour": 7}
    assert [points["start"] for points in rules.start().result.categories.values()] == [3, 3]
    saved = out.read_bytes()
    assert "--overwrite" in tuned(game, *flags).stderr and out.read_bytes() == saved


def test_it_says_when_the_goals_cannot_be_met(game):
    result = tuned(game, "--vary", "head_start=0..1", *FAIR)
    assert result.exit_code == 1 and "NOT met by any of these values. The nearest: head_start=1." in result.stdout
    assert "a wider one may do better" in result.stdout


def test_it_does_not_advise_a_range_that_the_rules_forbid(game):
    result = tuned(game, "--vary", "head_start=49..50", "--goal", "seat_2_score=500")
    assert "NOT met" in result.stdout and "wider" not in result.stdout


def test_a_tuned_figure_is_placed_where_it_is_written(game, tmp_path):
    page = tmp_path / "tuned.html"
    result = tuned(game, "--vary", f"{BONUS}=2,3", *FAIR, "--report", page, "--format", "json")
    lines = (game / "game.yaml").read_text("utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "name: Flag" in text)
    assert f"game.yaml:{line}" in page.read_text("utf-8")
    assert UNWRITTEN not in page.read_text("utf-8") + result.stdout


def test_a_stopped_search_gives_the_best_so_far_and_claims_nothing(game):
    tuning = Tuning(Knobs(tablerules.load(game), ["head_start=0..4"]), FAIR[1:], RunPlan(("random",) * 2, 1, 100))
    stop = threading.Event()
    tuning.run(Venue("python", stop=stop, progress=lambda stage, *_: stage.startswith("Trial 3") and stop.set()))
    data = tuning_data(tuning)
    assert (data["partial"], data["met"], data["settings"]) == (True, False, {"head_start": 1})


@pytest.mark.parametrize(
    ("vary", "goal", "words"),
    [
        ("head_strat=0..3", "rounds<3", "did you mean `head_start`?"),
        ("head_start=3..0", "rounds<3", "two or more values"),
        ("head_start=0.5..2", "rounds<3", "two or more values"),
        ("head_start=0..99", "rounds<3", "it must be at most 50"),
        ("components.Token.items.Flog.bonus=0..3", "rounds<3", "did you mean `Flag`?"),
        ("components.Token.items.Flag.bonsu=0..3", "rounds<3", "did you mean `bonus`?"),
        ("head_start=0..3", "seat_1_win=0.5", "did you mean `seat_1_wins`?"),
        ("head_start=0..3", "seat_1_wins=50", "write 0.5 or 50%"),
        ("head_start=0..3", "fair", "is not a goal"),
    ],
)
def test_a_slip_is_refused_before_any_game(game, vary, goal, words):
    result = tuned(game, "--vary", vary, "--goal", goal)
    assert result.exit_code == 2 and words in result.stderr


def test_without_optuna_it_says_how_to_get_it(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    result = tuned(game, "--vary", "head_start=0..3", *FAIR)
    assert result.exit_code == 1 and "[tune]" in result.stderr
