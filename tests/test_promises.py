"""What a release promises: programs written against it keep working, and files stored with it keep opening.

A later release may offer more than these lists name, but never less. Add to the lists and fixtures; never change or
remove what is there. fixtures/shipped-games was written by release 53b5736, and fixtures/every-game and
fixtures/weights by release 8af1055. They are never made again.
"""

import inspect
import json
from pathlib import Path

import click
import pytest

import tablerules
from tablerules.cli.main import main
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.replay import Replay, rules_of
from tablerules.source.diagnostics import Report
from tablerules.source.ruleset import read_ruleset
from tests.cli.running import run

STORED = Path(__file__).parent / "fixtures" / "format-1"
PLAYED = STORED.parent / "shipped-games"
RECORDS = sorted([*PLAYED.glob("*.jsonl"), *(STORED.parent / "every-game").glob("*.jsonl")])
DIGESTS = json.loads((PLAYED / "digests.json").read_text("utf-8"))

RUNS = "--variant --set --players --games --bots --seed --jobs --engine --format"
STUDIES = f"{RUNS} --csv --report --expect --scheduler --from --only --record --overwrite"
FLAGS = {
    "list": "",
    "new": "",
    "explain": "",
    "show": "--variant --set --rules --diff --overview",
    "validate": "--variant --set --strict --format",
    "test": "--variant --set -k --coverage --fail-under --junit --format",
    "playtest": f"{RUNS} --records",
    "play": "--variant --set --players --bots --seed --record --resume --overwrite",
    "replay": "--seat --secrets --step --to --ruleset --variant --set",
    "simulate": STUDIES,
    "compare": f"{STUDIES} --base-variant --base-set --unpaired",
    "sweep": STUDIES,
    "serve": "--variant --set --dir --port --no-browser",
}
PARAMETERS = {
    tablerules.load: ["ruleset", "variants", "settings"],
    tablerules.Rules.start: ["self", "players", "seed"],
    tablerules.Game.options: ["self"],
    tablerules.Game.choose: ["self", "option"],
    tablerules.Game.view: ["self", "seat"],
    tablerules.Game.log: ["self", "seat"],
    tablerules.Game.copy: ["self"],
    tablerules.Option: ["key", "label"],
    tablerules.Result: ["winners", "scores", "categories", "rivals", "capped", "rounds"],
}


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_the_public_names():
    assert set(tablerules.__all__) >= {"load", "Rules", "Game", "Option", "Result", "RulesetError", "IllegalChoice"}
    assert public(tablerules.Rules) >= {
        *("name", "text", "players", "settings", "variants", "stand_in", "digest", "warnings", "start")
    }
    assert public(tablerules.Game) >= {"over", "player", "result", "options", "choose", "view", "log", "copy"}


@pytest.mark.parametrize("function", PARAMETERS, ids=lambda function: function.__qualname__)
def test_parameters(function):
    pinned, actual = PARAMETERS[function], list(inspect.signature(function).parameters.values())
    assert [each.name for each in actual[: len(pinned)]] == pinned
    assert all(each.default is not each.empty for each in actual[len(pinned) :])


def test_a_view_and_a_diagnostic():
    view = tablerules.load(STORED).start().view(1)
    assert set(view) >= {"seat", "players", "player", "over", "round", "phase", "prompt", "supply", "table", "seats"}
    assert set(view) >= {"components", "log"}
    assert view["table"]["deck"].items() >= {"count": 6, "cards": [], "top": None}.items()
    with pytest.raises(tablerules.RulesetError) as refused:
        tablerules.load(STORED, settings={"rounds": 0})
    found = refused.value.diagnostics[0]
    assert public(found) >= {"position", "severity", "code", "message", "help"}
    assert public(found.position) >= {"file", "line", "column"}


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    command = main.get_command(click.Context(main), name)
    assert {flag for param in command.params for flag in param.opts} >= set(FLAGS[name].split())


def test_the_keys_of_json_results():
    def result(*arguments):
        return json.loads(run(*arguments, STORED, "--games", 4, "--bots", "random", "--format", "json").stdout)

    counts = {"games", "finished", "capped", "errors", "no_winner", "decisions"}
    assert set(result("simulate")) >= {*counts, "seconds", "win_share", "mean_score", "digest"}
    measures = result("compare", "--variant", "tips")["measures"]
    for name in ("rounds", "winning_score", "seat_1_wins"):
        assert set(measures[name]) >= {"base", "variant", "difference", "low", "high", "verdict"}


def test_a_stored_ruleset_variant_and_scenario_open():
    assert run("validate", STORED).exit_code == 0
    tested = run("test", STORED)
    assert tested.exit_code == 0 and "2 scenarios passed" in tested.output


def test_a_stored_record_replays_to_its_stored_end():
    start, *moves, end = map(json.loads, (STORED / "game.jsonl").read_text("utf-8").splitlines())
    game = tablerules.load(STORED, start["variants"]).start(start["players"], start["seed"])
    for move in moves:
        game.choose(move["move"])
    assert (list(game.result.winners), list(game.result.scores.values())) == (end["winners"], end["scores"])
    replayed = run("replay", STORED / "game.jsonl")
    assert replayed.exit_code == 0 and "Seat 1 wins" in replayed.output


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_record_of_a_shipped_game_replays_to_its_end(path):
    record = RecordFile.read(path).record
    replay = Replay(record, rules_of(record))
    game = replay.last_position()
    replay.check_end(game)
    assert game.over and tuple(game.result.scores.values()) == record.end.scores


def test_stored_weights_still_beat_random_play():
    """They won 399 of 400 such games with the release that trained them. Random play wins half."""
    seats = ("--bots", "learned,random", "--trained", STORED.parent / "weights" / "format-1.weights")
    result = run("simulate", STORED, *seats, "--games", 60, "--jobs", 1, "--format", "json")
    assert result.exit_code == 0 and json.loads(result.stdout)["win_share"][0] > 0.85


@pytest.mark.parametrize(
    ("name", "path", "target"),
    [
        ("anachrony", "actions.main_board", "set me.placing = true"),
        ("anachrony", "actions.player_board", "set me.placing = false"),
        ("anachrony", "actions.occupy", "use_discount_on(space_cost(space))"),
        ("anachrony", "actions.set_both_dice", "second_die_cost"),
        ("anachrony", "procedures.pay_for", "use_discount_on(price)"),
        ("anachrony", "procedures.take_turn", "set me.discount_used = false"),
        ("cider-row", "actions.buy", "card in market"),
        ("hearts", "phases.first_lead", "set leader = owner('2 of clubs')"),
        ("timelancers", "procedures.keep_to_resource_limit", "resources_held > resource_limit"),
        ("timelancers", "procedures.make_room_for", "push_in(event, [space] + reversed(spaces_left_of(space)))"),
        ("timelancers", "procedures.make_room_for", "push_in(event, [space] + spaces_right_of(space))"),
    ],
)
def test_a_variant_finds_a_shipped_rule_by_the_text_that_it_had(tmp_path, name, path, target):
    change = {"replace": target, "in": path, "with": target}
    (variant := tmp_path / "mine.yaml").write_text(json.dumps({"format": 1, "changes": [change]}))
    assert read_ruleset(name, [variant], report := Report()) and report.diagnostics == []


@pytest.mark.parametrize("name", DIGESTS)
def test_random_bots_play_the_same_games(name):
    stored = DIGESTS[name]
    table = ("--players", stored["players"], "--games", stored["games"], "--seed", 1, "--bots", "random")
    result = run("simulate", name, *table, "--engine", "python", "--jobs", 1, "--format", "json")
    assert json.loads(result.stdout)["digest"] == stored["digest"]
