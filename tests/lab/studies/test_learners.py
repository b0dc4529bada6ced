"""Comparisons by learners: how they share a run, what their spread does to a range, and the quick look."""

import csv
import json
import threading

import numpy as np
import pytest

import tablerules
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.compare import study_sides
from tablerules.lab.studies.expectations import check, parse_limit
from tablerules.lab.studies.measures import Measure
from tablerules.lab.studies.statistics import Sums, judge
from tablerules.lab.studies.venue import Venue
from tablerules.reports.json_data import comparison_data
from tests.cli.running import run, write_ruleset

# A seed costs 1 now and pays `harvest` at the end. Going by the score at the end of a turn, nobody ever sows.
FARM = """
players: {min: 2, max: 2}
settings: {harvest: {default: 0}}
each_player:
  points: {type: int}
  seeds: {type: int}
actions:
  work: {do: add 1 to me.points}
  sow: {do: add 1 to me.seeds}
phases:
  year: {until: round == 3, turns: players, do: [{one_of: [work, sow]}]}
  market: {turns: players, do: [{one_of: [work, sow]}]}
  autumn:
    each_player:
      - roll weather from 1..4
      - add weather + harvest * me.seeds to me.points
scoring:
  categories: {points: me.points}
analysis: {training_games: 4000}
"""


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    return write_ruleset(tmp_path_factory.mktemp("farm"), {"game.yaml": FARM})


@pytest.fixture(scope="module")
def compared(farm, tmp_path_factory):
    rows = tmp_path_factory.mktemp("rows") / "rows.csv"
    flags = ("compare", farm, "--set", "harvest=3", "--games", 100, "--jobs", 1)
    data = json.loads(run(*flags, "--format", "json", "--csv", rows).stdout)
    return flags, data, list(csv.DictReader(rows.read_text("utf-8").splitlines()))


def test_learners_give_the_verdict_and_it_says_where_beginners_differ(compared):
    """Four turns of sowing at 3 in place of work at 1 gain 8. A beginner sees the harvest only in the very last."""
    _, data, _ = compared
    score = data["measures"]["score"]
    assert (data["bots"], data["learners"]) == (["learned"] * 2, 8)
    assert (score["verdict"], score["depends_on_bots"]) == ("higher", True)
    assert score["difference"] > 3 and score["low"] <= 8  # So short a run trains its learners only in part.
    assert not data["measures"]["rounds"]["depends_on_bots"]
    assert any("for beginners" in line and "for practised players" in line for line in data["summary"])


def test_only_plays_the_game_of_the_row_with_the_learner_that_played_it(compared, tmp_path):
    flags, _, rows = compared
    one = json.loads(run(*flags, "--only", 158, "--record", tmp_path / "game.jsonl", "--format", "json").stdout)
    assert one["mean_score"] == [int(rows[157]["score_1"]), int(rows[157]["score_2"])]
    assert run("replay", tmp_path / "game.jsonl").exit_code == 0


def test_given_weights_play_both_sides_and_nothing_is_trained(farm, tmp_path):
    run("train", farm, "--games", 100, "--out", tmp_path / "weights")
    flags = ("compare", farm, "--set", "harvest=3", "--games", 20, "--trained", tmp_path / "weights")
    result = run(*flags, "--format", "json")
    assert json.loads(result.stdout)["learners"] == 1 and result.stderr == ""
    assert run(*flags, "--bots", "greedy").exit_code == 2


def test_a_run_that_is_stopped_in_training_reports_the_quick_look_as_such(farm):
    stop, glimpsed = threading.Event(), []
    venue = Venue(jobs=1, stop=stop, progress=lambda stage, *_: "training" in stage.lower() and stop.set())
    named = [(f"{harvest}", tablerules.load(farm, settings={"harvest": harvest})) for harvest in (0, 3)]
    study = study_sides(named, RunPlan(("learned",) * 2, 1, 20), venue, glimpsed.append)
    data = comparison_data(study)
    assert not next(check([parse_limit("rounds>0")], study, comparing=True)).met  # Nobody asked for beginners.
    assert (data["bots"], data["games"], data["partial"], len(glimpsed)) == (["greedy"] * 2, 20, True, 1)


def test_the_quirks_of_learners_are_not_taken_for_a_change():
    """Each learner is off by its own amount on the second side, by about three standard errors, and 0 on average."""
    random, claims = np.random.default_rng(1), {1: 0, 8: 0}
    for _ in range(100):
        games = random.normal(0, 100, (8, 2, 1, 100)).round()
        games[:, 1] += random.normal(0, 42, (8, 1, 1)).round()
        for learners in claims:
            sums = Sums(2)
            for learner, sides in enumerate(games):
                sums.add([(side, np.ones_like(side)) for side in sides], learner % learners)
            claims[learners] += judge(sums.differences(1, [Measure("score", "Score", "headline")]), 800)[0].is_clear
    assert claims[8] <= 8 and claims[1] > 35


@pytest.mark.parametrize(("game", "bluffs"), [("kuhn-poker", True), ("liars-dice", True), ("tic-tac-toe", False)])
def test_a_report_says_how_far_its_bots_can_be_trusted(game, bluffs):
    flags = ("--games", 1, "--bots", "greedy", "--engine", "python", "--details")
    text = " ".join(run("simulate", game, *flags).stdout.split())
    assert "Trust: Greedy bots are beginners" in text and ("may misjudge seat balance" in text) == bluffs


# The safe opens after so many right digits running. The estimate shows the way; by chance, 8 take 43 million tries.
SAFE = """
players: {min: 1, max: 1}
settings: {digits: {default: 0}}
round_cap: 12
table:
  right: {type: int}
phases:
  crack:
    until: right >= digits
    turns: players
    do:
      - {choose: digit, from: 1..9}
      - set right = if digit == right + 1 then digit else 0
scoring:
  categories: {points: 1}
analysis:
  estimate: right
"""


def test_learners_that_cannot_end_a_game_stop_early_and_the_beginners_findings_are_given(tmp_path):
    safe = write_ruleset(tmp_path, {"game.yaml": SAFE})
    result = run("compare", safe, "--set", "digits=8", "--games", 40, "--format", "json", "--engine", "python")
    data = json.loads(result.stdout)
    assert (data["games"], data["requested"], data["partial"], result.exit_code) == (40 // 8, 40, False, 0)
    assert data["measures"]["rounds"]["verdict"] == "withheld"
    assert "for beginners alone" in data["summary"][1] and data["summary"][2].startswith(
        "With digits=8, games are about"
    )
