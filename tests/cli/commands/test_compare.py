import csv
import json
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tablerules.engine.records.files import RecordFile
from tablerules.lab.runs.tally import Tally
from tests.source.test_commits import commit
from tests.toy_games import CARDS, LONG_LEAP, RACE, run, write_game

RANDOM = ("--bots", "random")
STALL = "format: 1\nround_cap: 2\nchanges:\n  - set: phases.race.until\n    to: round == 2 and seat(1).distance > 0\n"
FAULT = "format: 1\nchanges:\n  - set: actions.leap.do\n    to: add 3 / me.coin to me.distance\n"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path, RACE, long=LONG_LEAP, stall=STALL, fault=FAULT)
    return "game.yaml"


def report(*arguments, exit_code=0, command="compare"):
    result = run(command, *RANDOM, *arguments, "--format", "json")
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout, parse_constant=pytest.fail)


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_longer_leap_raises_the_score_by_the_amount_worked_out_by_hand(game):
    # A player leaps with chance 5/9, and each leap goes 2 further.
    found = report(game, "--variant", "long")
    score, rounds = found["measures"]["score"], found["measures"]["rounds"]
    assert score["low"] < 10 / 9 < score["high"] < score["low"] + 0.1
    assert (score["verdict"], rounds["verdict"], rounds["difference"]) == ("higher", "unclear", 0)
    assert found["measures"]["seat_1_wins"]["detectable"] > 0
    text = run("compare", game, "--variant", "long", *RANDOM).stdout
    assert "leap_length: 3 to 5" in text and text.splitlines()[2].startswith("With long, winners score more (")
    assert max(len(line) for line in text.splitlines() if "--record" not in line) <= 100


def test_pairing_narrows_the_range_and_the_base_can_be_a_variant(game):
    paired, unpaired = (
        report(game, "--base-variant", "long", *more)["measures"]["score"] for more in ([], ["--unpaired"])
    )
    assert paired["verdict"] == unpaired["verdict"] == "lower"
    assert paired["high"] - paired["low"] < (unpaired["high"] - unpaired["low"]) / 2


def test_results_do_not_depend_on_engine_or_jobs(game):
    first, *others = (
        report(game, "--variant", "long", "--games", 60, "--bots", "random,greedy:3", *more)
        for more in (["--jobs", 1], ["--jobs", 3], ["--engine", "python"])
    )
    assert all(other[key] == first[key] for other in others for key in ("digest", "measures", "usage", "changes"))


def test_bots_that_differ_take_every_seat_on_each_seed_and_any_row_replays(game):
    arguments = [game, "--variant", "long", "--bots", "greedy,random,random"]
    found = report(*arguments, "--games", 29, "--csv", "games.csv")
    table = rows("games.csv")
    assert (found["games"], found["rotations"], [int(row["game"]) for row in table]) == (30, 3, [*range(1, 61)])
    assert {(row["side"], row["bots"].split(",").index("greedy")) for row in table[6:12]} == {
        (side, seat) for side in ("the base game", "long") for seat in range(3)
    }
    assert len({row["seed"] for row in table[6:12]}) == 1 and len({row["seed"] for row in table}) == 10
    wins = [
        (str(row["bots"].split(",").index("greedy") + 1) in row["winners"]) / len(row["winners"].split())
        for row in table[1::2]
    ]
    assert found["measures"]["bot_greedy_wins"]["variant"] == pytest.approx(sum(wins) / 30)
    for row in table[8:12]:
        report(*arguments, "--only", row["game"], "--record", "one.jsonl", "--overwrite")
        record = RecordFile.read(Path("one.jsonl")).record
        assert record.end.scores == tuple(int(row[f"score_{seat}"]) for seat in (1, 2, 3))
        assert (record.start.seed, len(record.setup.variants)) == (int(row["seed"]), row["side"] == "long")


@pytest.mark.parametrize(("variant", "count", "exit_code"), [("stall", "capped", 0), ("fault", "errors", 1)])
def test_verdicts_are_withheld_when_many_games_do_not_finish(game, variant, count, exit_code):
    found = report(game, "--variant", variant, "--games", 300, exit_code=exit_code)
    side = found["sides"]["variant"]
    assert side[count] > 15 and side[count] + side["finished"] == 300
    assert {one["verdict"] for part in ("measures", "usage") for one in found[part].values()} == {"withheld"}
    assert "did not finish" in found["summary"][0]
    assert run("compare", game, "--variant", variant, *RANDOM, "--expect", "rounds<=9").exit_code == 1


@pytest.mark.parametrize(
    ("command", "limit", "exit_code"),
    [
        ("simulate", "seat_1_wins<=0.55", 0),
        ("simulate", "seat_1_wins >= 55%", 1),
        ("simulate", "seat_1_wins.high<0.5", 1),
        ("simulate", "capped==0", 0),
        ("compare", "score>3", 0),
        ("compare", "score.base>3", 1),
        ("compare", "score.difference<=1", 1),
        ("compare", "seat_1_wins.verdict==unclear", 0),
        ("compare", "action_rest_taken>0", 0),
    ],
)
def test_limits_set_the_exit_code(game, command, limit, exit_code):
    result = run(command, game, "--variant", "long", *RANDOM, "--expect", limit)
    assert result.exit_code == exit_code
    assert f"{'NOT MET' if exit_code else 'Met'}: {limit}" in result.stdout


def test_a_sweep_compares_each_value_with_the_first(game):
    found = report(game, "leap_length=1,2,10", "--csv", "games.csv", command="sweep")
    assert [(each["value"], each["games"]) for each in found["runs"]] == [(1, 1000), (2, 1000), (10, 1000)]
    assert found["runs"][0]["against_first"] is None and len(rows("games.csv")) == 3000
    last = found["runs"][2]["against_first"]["measures"]["score"]
    assert last["verdict"] == "higher" and last["low"] < 9 * 5 / 9 < last["high"]
    result = run("sweep", game, "leap_length=1,2,10", *RANDOM, "--expect", "score<4", "--report", "sweep.html")
    assert result.exit_code == 1 and result.stdout.count("NOT MET") == 1 and "with leap_length=10 (" in result.stdout


def test_a_sweep_takes_the_path_of_a_figure_and_a_range(game):
    # With no coin nobody leaps, so each of the two moves is a step half of the time.
    found = report(game, "resources.coin.start=0..1", command="sweep")
    assert (found["setting"], [each["value"] for each in found["runs"]]) == ("resources.coin.start", [0, 1])
    for each, truth in zip(found["runs"], (1, 43 / 18), strict=True):
        assert each["measures"]["score"]["value"] == pytest.approx(truth, abs=0.1)


def test_ctrl_c_reports_whole_seeds_as_partial(game, monkeypatch):
    add, arguments = Tally.add, [game, "--variant", "long", "--bots", "random,greedy:3"]
    with monkeypatch.context() as patch:
        interrupt = iter([lambda: signal.raise_signal(signal.SIGINT), list]).__next__
        patch.setattr(Tally, "add", lambda *given: (interrupt()(), add(*given)))
        found = report(*arguments, "--games", 10**9, "--csv", "games.csv", exit_code=130)
    assert found["partial"] and (found["games"], len(rows("games.csv"))) == (2, 4)
    assert found["digest"] == report(*arguments, "--games", 2)["digest"]


def test_both_sides_can_start_where_a_record_ends(game):
    run("play", game, "--bots", "human", "--record", "start.jsonl", typed="rest\nrest\nrest\n")
    found = report(game, "--from", "start.jsonl", "--variant", "long", "--games", 50)["measures"]
    assert (found["decisions"]["base"], found["seat_1_score"]["variant"], found["seat_2_score"]["verdict"]) == (
        1,
        0,
        "higher",
    )


def test_edits_are_compared_with_a_folder_or_a_commit_as_a_variant_would_be(game, tmp_path):
    write_game(tmp_path / "old", RACE)
    commit(tmp_path)
    as_variant = report(game, "--variant", "long", "--games", 100)
    assert "no game was played" in run("compare", game, "--base-rev", "HEAD").stdout
    write_game(tmp_path, RACE.replace("default: 3", "default: 5"))
    for base in (["--base", "old"], ["--base-rev", "HEAD"]):
        found = report(game, *base, "--games", 100)
        assert found["measures"] == as_variant["measures"]
        assert [change["what"] for change in found["changes"]] == ["leap_length: 3 to 5"]
    text = run("compare", game, "--base-rev", "HEAD", *RANDOM, "--format", "markdown").stdout
    assert text.startswith("## Race: the new rules against the rules at HEAD\n\nWith the new rules, winners score")
    assert "| Winning score |" in text


@pytest.mark.parametrize("command", ["simulate", "compare", "audit"])
def test_a_range_of_players_gives_the_run_at_each_count_in_one_report(game, command):
    arguments = [game, "--variant", "long", "--games", 30, "--expect", "errors==0"]
    alone = [report(*arguments, "--players", players, command=command) for players in (2, 3)]
    arguments += ["--players", "2..3", "--expect", "seat_3_wins>0.99"]
    found = report(*arguments, "--csv", "games.csv", command=command, exit_code=1)
    assert [part["measures"] for part in found["by_players"]] == [part["measures"] for part in alone]
    assert [one["met"] for one in found["expectations"]] == [True, True, False]
    assert {(row["players"], bool(row["score_3"])) for row in rows("games.csv")} == {("2", False), ("3", True)}
    text = run(command, *arguments, *RANDOM, "--csv", "games.csv").stdout
    assert "2 players 3 players" in " ".join(text.split()) and "seat_3_wins>0.99 with 3 players" in text


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append(data)


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_the_report_stands_alone_and_a_rulesets_text_stays_text(tmp_path, command):
    marked = "<script>$x^$&amp;</script>"
    text = CARDS.replace("name: Cards", f"name: '{marked}'").replace("Jackal", f"'{marked}'")
    text += f"analysis:\n  measures: {{high: 1}}\ndisplay:\n  labels: {{high: '{marked}'}}\n"
    arguments = [command, write_game(tmp_path, text), *RANDOM, "--games", 50]
    result = run(*arguments, "--report", tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    page = Page(html)
    assert "svg" in page.tags and not page.tags & {"script", "link", "img", "iframe"}
    assert all(link.startswith("#") for link in page.links) and "://" not in html
    assert marked in page.text and "Stand-in data: The ranks are invented" in page.text
    assert "The ranks are invented" in result.stdout
    assert report(*arguments[1:], command=command)["stand_in"] == ["The ranks are invented"]


def test_one_game_needs_neither_scipy_nor_charts(game):
    code = "import sys; from tablerules.cli.main import main; main(sys.argv[1:], standalone_mode=False)\n"
    code += "assert not {'scipy', 'matplotlib', 'jinja2', 'distributed'} & sys.modules.keys()"
    subprocess.run(
        [sys.executable, "-c", code, "simulate", game, "--games=1", "--bots=greedy"], check=True, capture_output=True
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("compare --expect seat_1_win<1", "did you mean `seat_1_wins`"),
        ("compare --expect seat_1_wins", "not a limit"),
        ("compare --expect seat_1_wins<=55", "0.55 or 55%"),
        ("compare --expect rounds<many", "not a number"),
        ("compare --expect rounds.verdict==bigger", "higher, lower"),
        ("simulate --expect rounds.difference<1", "no part 'difference'"),
        ("compare --base-variant lnog", "--base-variant"),
        ("compare --report game.yaml", "already uses"),
        ("compare --variant long --csv variants/long.yaml", "already uses"),
        ("compare --report nowhere/report.html", "no folder"),
        ("compare --games 5 --only 11", "no game 11"),
        ("compare --base nowhere", "--base"),
        ("compare --base . --base-rev HEAD", "leave one out"),
        ("compare --players 2..4", "for 2 to 3 players, not 4"),
        ("compare --players 3..2", "rising range"),
        ("compare --players 2..3 --only 1", "one number of players"),
        ("compare --players 2..3 --bots random,greedy", "one bot for all"),
        ("simulate --players 2..3 --expect seat_4_wins<0.5", "no measure 'seat_4_wins'"),
        ("sweep resources.coin.start=0,1 --only 1 --record a.jsonl", "put the figure in a variant"),
        ("sweep leap_length=1..21", "2 to 20 values"),
        ("sweep leap_length=3,03", "two or more values"),
        ("sweep leap_length=0,3", "at least 1"),
        ("sweep leap_lenght=2,3", "did you mean `leap_length`"),
        ("sweep leap_length=2,3 --set leap_length=4", "also given"),
    ],
)
def test_wrong_usage(game, arguments, words):
    command, *rest = arguments.split()
    result = run(command, game, *rest)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
