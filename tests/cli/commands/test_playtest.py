import json

import pytest

from tablerules.engine.records.files import RecordFile
from tests.toy_games import FAULT_LINE, FAULTY_RACE, LONG_LEAP, RACE, run, write_game


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def playtest(*arguments, exit_code=0):
    result = run("playtest", *arguments, "--games", 40, "--engine", "python", "--format", "json")
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout)["rulesets"]


def test_a_folder_is_played_at_every_player_count_with_each_variant(tmp_path):
    write_game(tmp_path / "games" / "a", RACE, long=LONG_LEAP)
    write_game(tmp_path / "games" / "b", RACE)
    first, second = playtest("games")
    played = [(one["variants"], one["players"], one["finished"]) for one in first["runs"]]
    assert played == [([], 2, 40), ([], 3, 40), (["long"], 2, 40), (["long"], 3, 40)]
    assert (len(second["runs"]), second["findings"], second["never_fired"]) == (2, [], [])
    assert not (tmp_path / "playtest-failures").exists()


@pytest.mark.parametrize(
    ("text", "kind", "line", "moves"),
    [
        (FAULTY_RACE, "crash", FAULT_LINE, ["leap"]),
        (RACE + "invariants:\n  short: seat(1).distance < 3\n", "broken invariant", 31, ["leap"]),
        (RACE.replace("[step, leap, rest]", "[leap]"), "dead end", 26, ["leap", "leap"]),
        (RACE + "setup: let x = 1 / seat(1).distance\n", "crash", 30, []),
    ],
    ids=["crash", "invariant", "dead end", "in setup"],
)
def test_the_shortest_failing_game_is_saved_and_replay_shows_its_fault(tmp_path, text, kind, line, moves):
    (report,) = playtest(write_game(tmp_path / "race", text), exit_code=1)
    (finding,) = report["findings"]
    assert (finding["kind"], finding["line"]) == (kind, line)
    record = RecordFile.read(tmp_path / finding["record"]).record
    assert [move.key for move in [*record.moves, record.failed] if move] == moves
    replayed = run("replay", finding["record"])
    assert replayed.exit_code == 1 and f"game.yaml:{line}:" in replayed.stderr


def test_running_again_adds_no_record_and_a_mended_game_replays(tmp_path):
    game = write_game(tmp_path / "race", FAULTY_RACE)
    for _ in range(2):
        result = run("playtest", game, "--games", 20, "--format", "github")
        assert f"::error file=race/game.yaml,line={FAULT_LINE}," in result.stdout
    (saved,) = (tmp_path / "playtest-failures").iterdir()
    write_game(tmp_path / "race", RACE)
    replayed = run("replay", saved)
    assert replayed.exit_code == 0 and "no longer" in replayed.stdout


def test_capped_games_and_idle_rules_are_only_warnings(tmp_path):
    text = RACE.replace("cost: 1 coin", "cost: 9 coin") + "round_cap: 1\n"
    (report,) = playtest(write_game(tmp_path, text))
    assert [(found["kind"], found["severity"]) for found in report["findings"]] == [("capped", "warning")]
    assert FAULT_LINE in {point["line"] for point in report["never_fired"]} <= set(range(14, 18))


def test_a_ruleset_that_does_not_load_fails_and_the_others_are_still_played(tmp_path):
    write_game(tmp_path / "a", RACE.replace("me.distance", "me.distanse"))
    write_game(tmp_path / "b", RACE)
    broken, sound = playtest(".", exit_code=1)
    assert (broken["findings"][0]["kind"], len(sound["runs"])) == ("does not load", 2)


SWITCHED = """\
format: 1
name: Switches
players: {min: 2, max: 2}
settings:
  storms: {default: false}
  gusts: {default: 0}
  sky: {default: clear, choices: [clear, grey, black]}
each_player:
  miles: {type: int}
definitions:
  stormy: me.miles >= 0 and storms
procedures:
  drift: add 1 to me.miles  # off
  shelter:
    - if: not storms
      then: stop
    - add 2 to me.miles  # off
actions:
  sail: {do: add 3 to me.miles}
  reef: {when: storms, do: add 4 to me.miles}  # off
triggers:
  squall: {on: start of voyage, when: stormy, do: add 5 to me.miles}  # off
phases:
  weather:  # off
    when: sky in [grey, black]
    each_player: add 6 to me.miles  # off
  voyage:
    turns: players
    do:
      - one_of: [sail, reef]
      - shelter
      - if: stormy
        then: drift  # off
      - repeat: gusts
        do: add 7 to me.miles  # off
      - match: sky
        cases:
          clear: add 8 to me.miles
          grey: add 9 to me.miles  # off
        else: []
      - if: 2 > 3
        then: add 10 to me.miles  # idle
      - if: storms or me.miles > 999
        then: add 11 to me.miles  # idle
      - if: storms and me.miles > 999
        then: add 12 to me.miles  # off, or else idle
"""


def lines(report, key):
    return {point["line"] for point in report[key]}


def marked(*words):
    return {number for number, line in enumerate(SWITCHED.split("\n"), 1) if any(word in line for word in words)}


def test_rules_that_a_setting_switches_off_are_not_listed_as_never_fired(tmp_path):
    (report,) = playtest(write_game(tmp_path, SWITCHED))
    assert (lines(report, "never_fired"), lines(report, "switched_off")) == (marked("# idle"), marked("# off"))


def test_a_rule_that_a_variant_switches_on_must_fire(tmp_path):
    (report,) = playtest(write_game(tmp_path, SWITCHED, rough="format: 1\nsettings: {storms: true}\n"))
    assert lines(report, "never_fired") == marked("add 10", "add 12")
