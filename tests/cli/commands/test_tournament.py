import json

import pytest

from tests.cli.running import run, write_ruleset

HANDS = """
players: {min: 2, max: 3}
enums: {Sign: [rock, paper, scissors]}
each_player:
  sign: {type: Sign, start: rock}
definitions:
  beats(a, b): (a == paper and b == rock) or (a == scissors and b == paper) or (a == rock and b == scissors)
actions:
  show: {for: pick in Sign, do: set me.sign = pick}
phases:
  play: {turns: players, do: {one_of: [show]}}
scoring:
  categories:
    wins: count(rival in others(me) where beats(me.sign, rival.sign))
strategies:
  stone: {prefer: [show rock, show paper], otherwise: random}
  sheet: {prefer: show paper, otherwise: random}
  shears: {prefer: show scissors, otherwise: random}
  pebble: {avoid: [show paper, show scissors], otherwise: random}
"""
THREE = ("--bots", "stone,sheet,shears", "--games", 60, "--engine", "python")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_ruleset(tmp_path_factory.mktemp("hands"), {"game.yaml": HANDS})


def data(*arguments):
    return json.loads(run("tournament", *arguments, "--format", "json").stdout)


@pytest.mark.parametrize("players", [2, 3])
def test_a_circle_has_no_dominant_strategy(game, players):
    found = data(game, *THREE, "--players", players)
    assert (found["dominant"], found["circle"]) == (None, ["stone", "shears", "sheet"])
    assert [pair["share"] for pair in found["pairs"]] == [0, 1, 0]


def test_the_answer_comes_first_and_a_preference_that_never_applied_is_named(game, tmp_path):
    words = " ".join(run("tournament", game, *THREE, "--report", tmp_path / "page.html").stdout.split())
    assert "None is dominant" in words and "`stone` beats `shears`" in words
    assert words.count("never applied") == 1 and "stone, the preference `show paper` never applied" in words
    assert "in a circle" in (tmp_path / "page.html").read_text("utf-8")


def test_in_a_twin_where_rock_beats_paper_too_it_is_dominant(tmp_path):
    twin = write_ruleset(tmp_path, {"game.yaml": HANDS.replace("a == paper and b == rock", "a == rock and b == paper")})
    found = data(twin, *THREE)
    assert (found["dominant"], found["circle"]) == ("stone", [])


def test_equal_strategies_get_no_verdict(game):
    (pair,) = data(game, "--bots", "stone,pebble", "--games", 60, "--engine", "python")["pairs"]
    assert pair["share"] == 0.5 and pair["low"] < 0.5 < pair["high"] and pair["winner"] is None


def test_a_single_deal_gets_no_verdict(game):
    result = run("tournament", game, *THREE, "--games", 1)
    assert result.exit_code == 0 and "do not show" in result.stdout


def test_a_strategy_plays_in_a_simulation_and_its_game_replays(game, tmp_path):
    record = tmp_path / "one.jsonl"
    result = run("simulate", game, "--bots", "stone,sheet", "--engine", "python", "--only", 1, "--record", record)
    assert "`show paper` never applied" in " ".join(result.stdout.split())
    assert "show paper" in record.read_text("utf-8") and run("replay", record).exit_code == 0


@pytest.mark.parametrize("command", ["tournament", "simulate", "playtest", "play"])
def test_a_misspelt_strategy_is_a_usage_error(game, command):
    result = run(command, game, "--bots", "stone,shaers")
    assert result.exit_code == 2 and "shears" in result.stderr


def test_one_entrant_is_too_few(game):
    result = run("tournament", game, "--bots", "stone,stone")
    assert result.exit_code == 2 and "at least two" in result.stderr


def test_the_learner_finds_the_three_plans_of_a_circle_and_knows_a_written_one(tmp_path):
    """slow_discovery.py has games of other builds, and their twins with a dominant plan."""
    rules = HANDS.split("strategies")[0] + "strategies: {stone: {prefer: show rock, otherwise: random}}"
    game = write_ruleset(tmp_path, {"game.yaml": f"{rules}\nanalysis: {{training_games: 600}}\n"})
    found = data(game, "--discover", "--games", 40, "--jobs", 1)
    plans = {plan["name"]: plan["takes_more"][0]["choice"] for plan in found["found"]}
    assert plans == {"stone": "show rock", "paper": "show paper", "scissors": "show scissors"}
    assert found["dominant"] is None and sorted(found["circle"]) == sorted(plans)


def test_a_learner_is_trained_only_if_a_strategy_leaves_it_a_choice(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise NotImplementedError

    monkeypatch.setattr("tablerules.lab.learning.learners.learner_for", refuse)
    rules = HANDS.replace(", otherwise: random", "") + "  unsure: {avoid: show rock}\n"
    game = write_ruleset(tmp_path, {"game.yaml": rules})
    assert data(game, *THREE)["circle"] == ["stone", "shears", "sheet"]
    with pytest.raises(NotImplementedError):
        data(game, "--bots", "stone,unsure", "--engine", "python")


def test_a_strategy_that_only_one_side_has_is_refused_with_the_way_out(tmp_path):
    variant = "format: 1\nstrategies: {cutter: {prefer: show scissors}}\n"
    game = write_ruleset(tmp_path, {"game.yaml": HANDS, "variants/new.yaml": variant})
    result = run("compare", game, "--variant", "new", "--bots", "cutter")
    assert result.exit_code == 2 and "--base-variant" in result.stderr
