"""`tablerules audit`, on games whose answers are known. tests/calibration.py measures its error rate."""

import json

import pytest

from tests.cli.running import run, write_ruleset
from tests.planted_games import LOPSIDED, NAMES, market

QUICK = ("--bots", "greedy", "--jobs", 1, "--seed", 2)


def audited(folder, text, *flags):
    return run("audit", write_ruleset(folder, {"game.yaml": text}), *QUICK, *flags)


def items(result):
    return {item["name"]: item for item in json.loads(result.stdout)["items"]}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return write_ruleset(tmp_path_factory.mktemp("planted"), {"game.yaml": market(Cat=6, Fox=0)})


def test_it_names_the_planted_cards_alone_and_plays_the_plain_games_of_simulate(planted):
    result = run("audit", planted, *QUICK, "--games", 100, "--format", "json")
    data, found = json.loads(result.stdout), items(result)
    del found["buy"]  # The action has no peers.
    assert {name: item["verdict"] for name, item in found.items()} == dict.fromkeys(NAMES, "unclear") | {
        "Cat": "strong",
        "Fox": "weak",
    }
    assert [item["effect"] for item in data["items"]] == sorted((i["effect"] for i in data["items"]), reverse=True)
    assert all(item["low"] < item["effect"] < item["high"] for item in data["items"])
    assert "name: Cat" in (planted / "game.yaml").read_text("utf-8").splitlines()[found["Cat"]["line"] - 1]
    simulated = json.loads(run("simulate", planted, *QUICK, "--games", 100, "--format", "json").stdout)
    assert (data["measures"], data["digest"]) == (simulated["measures"], simulated["digest"])


def test_the_findings_are_in_words_with_their_lines_and_the_page_has_charts(planted, tmp_path):
    result = run("audit", planted, *QUICK, "--games", 100, "--report", tmp_path / "page.html", "--expect", "rounds<1")
    assert result.exit_code == 1 and "NOT MET: rounds<1" in result.stdout
    assert result.stdout.splitlines()[2:4] == [
        "Cat (buy) is too strong: a player can't do without it.",
        "Fox (buy) is too weak: it is never worth taking.",
    ]
    assert "game.yaml:11" in result.stdout
    assert "against random play" in result.stdout
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "Fox (buy) is too weak" in page and "against the typical one" in page


def test_a_ban_lasts_all_game_and_a_staple_is_listed_apart(tmp_path):
    """Gold alone scores, and is offered 15 times. Whoever never takes it can only lose, or tie with another such."""
    game = """
    players: {min: 2, max: 2}
    components:
      Ore: {fields: {points: int}, items: [{name: Gold, points: 1}, {name: Tin, points: 0}, {name: Lead, points: 0}]}
    each_player: {points: {type: int}}
    actions:
      dig: {for: ore in Ore, do: add ore.points to me.points}
    phases:
      play: {until: round == 15, turns: players, do: [{one_of: [dig]}]}
    scoring:
      categories: {points: me.points}
    """
    gold = items(audited(tmp_path, game, "--bots", "random", "--games", 30, "--format", "json"))["Gold"]
    assert gold["verdict"] == "strong" and gold["never"]["high"] < -0.2 and gold["always"]["low"] > 0.2
    staple = game + "analysis: {staples: Gold}\n"
    text = audited(tmp_path, staple, "--bots", "random", "--games", 30).stdout
    assert "a staple" in text and "too strong:" not in text
    assert "did you mean `Gold`" in audited(tmp_path, staple.replace("staples: Gold", "staples: Gould")).output


def test_a_card_is_set_against_those_of_like_price(tmp_path):
    """The dear cards are worth 6 and the cheap ones 1, but for Hen, which is cheap and worth 6."""
    dear = {"Ant": 6, "Bee": 6, "Cat": 6, "Dog": 6, "Eel": 6}
    game = market(**dear, Fox=1, Gnu=1, Hen=6).replace("{points: int}", "{points: int, price: {type: int, default: 1}}")
    game = game.replace(
        "table:", "".join(f"      - {{name: {n}, points: 1, count: 3}}\n" for n in ("Ibis", "Jay")) + "table:"
    )
    for name in dear:
        game = game.replace(f"name: {name},", f"name: {name}, price: 5,")
    found = items(audited(tmp_path, game, "--games", 400, "--format", "json"))
    assert {name: one["verdict"] for name, one in found.items() if one["verdict"] != "unclear"} == {"Hen": "strong"}


# Whoever has the higher die is offered the Crown, which does nothing. All may buy the Coin, which scores, and may then
# polish one thing, which pays only for the Stone.
TRAP = """
players: {min: 2, max: 2}
components:
  Thing:
    fields: {points: int, shine: int}
    items:
      - {name: Crown, points: 0, shine: 0}
      - {name: Coin, points: 2, shine: 0}
      - {name: Stone, points: 0, shine: 2}
      - {name: Stick, points: 0, shine: 0}
      - {name: Leaf, points: 0, shine: 0}
each_player:
  die: {type: int}
  gains: {type: int}
actions:
  buy:
    for: thing in Thing
    when: thing != Crown or me.die > 4
    do: add thing.points to me.gains
  polish:
    for: thing in [Coin, Stone, Stick]
    when: me.die > 1
    do: add thing.shine to me.gains
  rest: {do: []}
phases:
  play:
    turns: players
    do:
      - roll me.die from 1..6
      - one_of: [buy]
      - one_of: [polish, rest]
scoring:
  categories: {die: me.die, gains: me.gains}
"""


def test_a_card_that_only_leaders_take_is_not_strong_and_buying_counts_apart_from_using(tmp_path):
    result = audited(tmp_path, TRAP, "--bots", "random", "--games", 400, "--format", "json")
    assert json.loads(result.stdout)["usage"]["thing_crown_wins"]["low"] > 0.6
    clear = {
        name: (item["use"], item["verdict"]) for name, item in items(result).items() if item["verdict"] != "unclear"
    }
    assert clear == {"Coin": ("buy", "strong"), "Stone (polish)": ("polish", "strong")}


def test_an_action_is_set_against_its_menu_and_a_push_cannot_keep_a_game_from_ending(tmp_path):
    game = """
    players: {min: 2, max: 2}
    each_player: {points: {type: int}}
    actions:
      work: {do: [add 1 to me.points, end turn]}
      toil: {do: [add 1 to me.points, end turn]}
      loot: {do: [add 4 to me.points, end turn]}
      dither: {do: []}
    phases:
      play:
        turns: players
        do:
          - roll me.points from 1..6
          - any_of: [work, toil, loot, dither]
    scoring:
      categories: {points: me.points}
    """
    result = audited(tmp_path, game, "--bots", "random", "--games", 240, "--format", "json")
    found = items(result)
    assert (found["loot"]["kind"], found["loot"]["verdict"]) == ("action", "strong")
    assert found["work"]["low"] < found["toil"]["effect"] < found["work"]["high"]
    assert json.loads(result.stdout)["warnings"] == []


def test_a_cooperative_game_has_a_ladder_of_whole_tables_and_one_never_won_is_called_so(tmp_path):
    lost = TRAP + "  team: everyone\n  out_if: total < 99\n"
    data = json.loads(audited(tmp_path, lost, "--engine", "python", "--games", 8, "--format", "json").stdout)
    assert [(rung["bot"], rung["against"]) for rung in data["ladder"]] == [("random", None), ("greedy", None)]
    assert "Nearly every game has the same result" in data["warnings"][0] and data["uneven"] == []


def test_an_unfair_seat_is_named_and_a_game_of_dice_takes_no_skill(tmp_path):
    text = audited(tmp_path, LOPSIDED, "--games", 200).stdout
    assert "Seat 1 is favoured" in text and "Skill does not clearly count" in text and "none was tested" in text
    assert "No seat is clearly favoured" in audited(tmp_path, LOPSIDED, "--games", 200, "--set", "head_start=3").stdout
