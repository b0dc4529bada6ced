"""Reviews of games whose measures and mistakes can be worked out by hand."""

import shutil

import pytest

import tablerules
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Runner, Table
from tablerules.engine.bulk.measuring import MeasureLayout
from tablerules.engine.bulk.recorded import Played, measure_games
from tablerules.engine.records.record import Note
from tablerules.engine.rules import program_of
from tablerules.kernel import memory
from tablerules.lab.review.choices import judge_choices
from tablerules.lab.review.versions import read_records
from tablerules.play.match import Match
from tablerules.reports.model import DETAILS
from tablerules.reports.review_report import review_report
from tablerules.reports.terminal_text import terminal_text
from tests.support import load_text

# Whoever takes the last stone wins, so the winning move leaves a multiple of three.
STONES = """
    players: {min: 2, max: 2}
    settings: {pile: {default: 4}}
    table:
      stones: {type: int, start: pile}
      last: {type: optional Player}
    actions:
      one: {do: remove 1 from stones}
      two: {when: stones >= 2, do: remove 2 from stones}
    phases:
      play:
        text: Taking
        until: stones == 0
        turns: players
        skip_if: stones == 0
        do: [{one_of: [one, two]}, set last = me]
    scoring: {categories: {last_stone: if last == me and stones == 0 then 1 else 0}}
"""
WELL, BADLY = ["one", "one", "two"], ["two", "two"]  # Seat 1 wins the first, and throws away the second.


def perfectly(game):
    stones = game.view(None)["table"]["stones"]
    return [float((stones - taken) % 3 == 0) for taken in (1, 2)]


@pytest.fixture
def rules(tmp_path):
    return load_text(tmp_path, STONES)


def record(rules, path, moves, seats=("human", "human"), notes=()):
    match = Match.begin(rules, seats, seed=sum(path.name.encode()) + len(list(path.parent.iterdir())) * 1000)
    for key in moves:
        match.choose(next(option for option in match.game.options() if option.key == key))
    for note in notes:
        match.record.add(note)
    match.save(path)
    return path


def text_of(records, judged=None):
    report = review_report(records, judged or [None] * len(records.versions))
    return " ".join(terminal_text(report, DETAILS).split())


@pytest.mark.parametrize("name", ["kuhn-poker", "cider-row", "liars-dice"])
def test_a_recorded_game_is_measured_exactly_as_bulk_play_measures_it(name):
    rules, bots = tablerules.load(name), [Bot(memory.RANDOM)] * 2
    runner, layout, games = Runner(rules), MeasureLayout(program_of(rules), 2), []
    batch = runner.batch(Table(tuple(bots), 5, measure_layout=layout), 1, 2)
    for outcome in batch:
        again, choices = rules.start(2, outcome.seed), []
        for turn in runner.retrace(2, 5, outcome.number, bots=bots)[0]._history[1:]:
            choices.append([option.key for option in again.options()].index(turn.key))
            again.choose(turn.key)
        games.append(Played(rules.start(2, outcome.seed), choices, {}))
    assert measure_games(rules, layout, games).data == batch.data


def test_each_version_has_its_own_measures_and_unfinished_games_have_none(rules, tmp_path):
    paths = [
        record(rules, tmp_path / f"{n}.jsonl", moves) for n, moves in enumerate([WELL, WELL, WELL, BADLY, ["one"]])
    ]
    paths.append(record(tablerules.load(tmp_path, settings={"pile": 2}), tmp_path / "9.jsonl", ["two"]))
    first, second = read_records(paths).versions
    found = {one.measure.name: one for one in first.estimates}
    assert (len(first.games), found["seat_1_wins"].value, found["decisions"].value) == (5, 3 / 4, 11 / 4)
    assert found["seat_1_wins"].low < 0.5 and found["action_two_taken"].value == 5 / 4
    assert {one.measure.name: one.value for one in second.estimates}["decisions"] == 1


def test_choices_are_set_beside_perfect_play(rules, tmp_path):
    paths = [record(rules, tmp_path / f"{n}.jsonl", moves) for n, moves in enumerate([WELL] + [BADLY] * 15)]
    records = read_records(paths)
    choices = judge_choices(rules, records.versions[0].games, perfectly)
    # The good game has three choices, all as good as any. Each bad one has a blunder and then the winning reply.
    assert (choices.decisions, choices.agreement.value, choices.cost.value) == (33, 18 / 33, 15 / 33)
    habits = {one.measure.label: (one.variant, one.base, one.verdict) for one in choices.habits}
    assert habits == {"Two": (31 / 33, 16 / 33, "higher"), "One": (2 / 33, 17 / 33, "lower")}
    assert [(one.move, one.seat, one.value, one.best_value) for one in choices.turning_points] == [(1, 1, 0, 1)] * 15
    assert "move 1 (round 1, Taking): Seat 1 chose “Two”, which left a 0% chance" in text_of(records, [choices])


def test_a_game_that_is_played_for_points_is_judged_in_points(tmp_path):
    rules = load_text(tmp_path, STONES + "    analysis: {play_for: points}")
    records = read_records([record(rules, tmp_path / "a.jsonl", BADLY)])
    choices = judge_choices(rules, records.versions[0].games, lambda game: [2 * won - 1 for won in perfectly(game)])
    assert choices.cost.value == (2 + 0) / 2
    assert "“One” was worth 2.00 points more" in text_of(records, [choices])


def test_a_choice_that_the_learner_cannot_judge_is_left_out(rules, tmp_path):
    (version,) = read_records([record(rules, tmp_path / "a.jsonl", BADLY)]).versions
    assert judge_choices(rules, version.games, lambda game: [0.5, None]) is None


def test_a_bots_choices_are_not_counted_as_peoples(rules, tmp_path):
    (version,) = read_records([record(rules, tmp_path / "a.jsonl", BADLY, ("random", "human"))]).versions
    choices = judge_choices(rules, version.games, perfectly)
    assert (choices.decisions, choices.agreement.value) == (1, 1)


def test_a_note_is_shown_at_its_move(rules, tmp_path):
    path = record(rules, tmp_path / "a.jsonl", WELL, notes=[Note(1, 2, "Why <b>one</b>?")])
    assert "move 2 (round 1, Taking), on seat 2's “One”. Seat 1 wrote: Why <b>one</b>?" in text_of(read_records([path]))


def test_every_file_that_is_left_out_is_named(rules, tmp_path):
    good = record(rules, tmp_path / "good.jsonl", WELL)
    shutil.copy(good, tmp_path / "twice.jsonl")
    record(rules, tmp_path / "bots.jsonl", BADLY, ("random", "random"))
    (tmp_path / "shopping.jsonl").write_text('{"milk": 2}\n')
    records = read_records(tmp_path.glob("*.jsonl"))
    assert [game.path for game in records.versions[0].games] == [good]
    assert all(f"{name}.jsonl" in text_of(records) for name in ("twice", "bots", "shopping"))


def test_a_game_that_todays_rules_contradict_keeps_only_its_result_and_notes(rules, tmp_path):
    path = record(rules, tmp_path / "a.jsonl", WELL, notes=[Note(2, 3, "Too short")])
    load_text(tmp_path, STONES.replace("default: 4", "default: 9"))
    records = read_records([path])
    assert records.versions[0].estimates == []
    assert all(words in text_of(records) for words in ("can't be replayed", "1 / 0", "Too short"))
