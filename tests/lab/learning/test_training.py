import pickle
import threading
from dataclasses import replace

import numpy as np
import pytest

from tablerules.engine.bot_names import bot_named
from tablerules.engine.bots import bot_option
from tablerules.engine.bulk.batch import Runner
from tablerules.engine.bulk.self_play import Kind, Lesson, take_notes
from tablerules.engine.host import Host
from tablerules.engine.loading import load
from tablerules.engine.rules import program_of
from tablerules.kernel.bots.features import ZERO_CODE
from tablerules.lab.learning.features import Senses
from tablerules.lab.learning.network import Network
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.tables import Table, value_table
from tablerules.lab.learning.training import train
from tablerules.lab.learning.weights import Weights
from tablerules.source.diagnostics import RulesetError
from tests.lab.learning.floats import value_in_floats
from tests.lab.learning.toys import BEST_FRUIT, OPEN_ORCHARD, ORCHARD
from tests.support import load_text


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    return load_text(tmp_path_factory.mktemp("orchard"), ORCHARD % 1)


@pytest.fixture(scope="module")
def weights(orchard):
    return train(orchard, 2, Budget(600), jobs=1).weights


def learned(weights, rules, players):
    return bot_named("learned", value_table(weights, rules, players))


def fruit(rules, bots, engine="wasm"):
    outcomes = Runner(rules, engine).play(len(bots), 1, 1, 10, bots=bots)
    return [{outcome.categories[seat + 1]["fruit"] for outcome in outcomes} for seat in range(len(bots))]


def test_it_learns_to_invest_and_when_to_stop(orchard, weights):
    assert fruit(orchard, [learned(weights, orchard, 2), bot_named("greedy")]) == [{BEST_FRUIT}, {4}]


@pytest.mark.parametrize("players", [1, 3])
def test_it_learns_alone_and_among_three(orchard, players):
    bot = learned(train(orchard, players, Budget(1000), jobs=1).weights, orchard, players)
    assert fruit(orchard, [bot] * players) == [{BEST_FRUIT}] * players


def test_a_seed_gives_the_same_weights_on_any_number_of_threads(orchard):
    one, three, other = (
        train(orchard, 2, Budget(100), seed, jobs=jobs).weights for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert one.inputs == three.inputs
    assert np.array_equal(one.rows, three.rows)
    assert not np.array_equal(one.rows[:50], other.rows[:50])


def test_it_adapts_to_other_rules(orchard, weights):
    """With no crop, planting is a waste."""
    barren = load(program_of(orchard).path, settings={"crop": 0})
    without = train(barren, 2, Budget(1200), start=weights, jobs=1).weights
    assert fruit(barren, [learned(without, barren, 2)] * 2) == [{4}] * 2


def test_weights_follow_their_names_to_reordered_rules(tmp_path, weights):
    moved = (ORCHARD % 1).replace("  trees: {type: int}\n", "").replace("  fruit: {type: int}\n", "", 1)
    moved = moved.replace(
        "each_player:\n", "each_player:\n  fruit: {type: int}\n  bees: {type: int}\n  trees: {type: int}\n"
    )
    rules = load_text(tmp_path, moved.replace("[pick, plant]", "[plant, pick]"))
    assert fruit(rules, [learned(weights, rules, 2)] * 2, "python") == [{BEST_FRUIT}] * 2


def test_a_stopped_training_goes_on_to_the_very_same_weights(orchard, weights):
    stop = threading.Event()
    stopped = train(orchard, 2, Budget(600), stop=stop, progress=lambda done, _: done >= 40 and stop.set())
    assert not stopped.is_finished and 240 <= stopped.weights.games < 300
    resumed = train(orchard, 2, Budget(600), start=pickle.loads(pickle.dumps(stopped)))
    assert resumed.is_finished and np.array_equal(resumed.weights.rows, weights.rows)


def test_it_stops_early_in_a_game_that_it_has_mastered(tmp_path):
    rules = load_text(tmp_path, OPEN_ORCHARD)
    training = train(rules, 2, Budget(share=0.06), jobs=1)
    assert training.schedule.spent < 0.55 and training.is_finished
    assert fruit(rules, [learned(training.weights, rules, 2)] * 2) == [{BEST_FRUIT}] * 2


@pytest.mark.parametrize("name", ["time-collectors", "hanabi", "connect-four"])
def test_the_kernel_works_out_the_value_that_was_trained(name):
    """With random weights. So both engines also play the same moves, and a sum left by another game changes none."""
    rules = load(name)
    start = train(rules, 2, Budget(8), jobs=1).weights
    noise = np.random.default_rng(1).normal(0, 0.05, start.rows.shape).astype(np.float32)
    channels = Senses(program_of(rules), 2).channels  # A number that has no row of its own is read as the nearest.
    start = replace(start, rows=noise, ranges=dict.fromkeys(channels, (ZERO_CODE - 20, ZERO_CODE + 60)) | start.ranges)
    start = replace(start, ranges={name: (least - 9, most + 9) for name, (least, most) in start.ranges.items()})
    table = Table(program_of(rules), 2, start.scale.heads, Network(start))
    lesson = Lesson(table.write(start.scale), 2, 1, 4, 0, 0, 20)
    host = Host(program_of(rules), "wasm")
    take_notes(host, lesson, range(5, 8))
    notes = take_notes(host, lesson, range(1, 2))
    assert notes == take_notes(Host(program_of(rules), "python"), lesson, range(1, 2)) and not notes.faults

    columns, checked = notes.columns(), 0
    options = np.split(np.arange(len(columns.option_logits)), np.cumsum(columns.option_count))
    for note, features in enumerate(np.split(columns.features, np.cumsum(columns.feature_count))[:-1]):
        if columns.kind[note] != Kind.ENDING:
            value, logits = value_in_floats(table, start.scale, columns, note, features, options[note])
            assert columns.option_logits[options[note]] == pytest.approx(logits, abs=0.02)
            if columns.kind[note] != Kind.DECISION:  # A decision's note has the value that search gave it.
                assert columns.values[note, columns.seat[note] - 1] == pytest.approx(value, abs=0.02)
            checked += abs(value) > 0.05
    assert checked > 2


def test_cards_that_a_seat_cannot_see_change_none_of_its_moves():
    rules = load("lost-in-time")
    start = train(rules, 2, Budget(20), jobs=1).weights
    noise = np.random.default_rng(1).normal(0, 0.05, start.rows.shape).astype(np.float32)
    bot = learned(replace(start, rows=noise), rules, 2)
    program, moves = program_of(rules), set()
    places = {(place.store.name, place.seat): place.address for place in program.places.values()}
    for seed in range(12):
        game = rules.start(2, seed)
        other = game.copy()
        with other._host.holding(other._state) as host:
            hand, pile, words = places["hand", 3 - game.player], places["draw_pile", 0], host.memory
            for index in range(1, words[hand] + 1):
                words[hand + index], words[pile + index] = words[pile + index], words[hand + index]
                for zone in (hand, pile):
                    words[program.constants["LOCATIONS"] + words[zone + index]] = zone
                own, theirs = (program.constants["POOLS"] + seat * len(program.ruleset.items) for seat in (1, 2))
                rival = theirs if game.player == 1 else own
                words[rival + words[pile + index]] = words[rival + words[hand + index]]
                words[rival + words[hand + index]] = 0
            other._state = host.state()
        assert other.view(3 - game.player) != game.view(3 - game.player)
        assert other.view(game.player) == game.view(game.player)
        move = bot_option(game, bot)
        assert bot_option(other, bot) == move
        moves.add(move.label)
    assert len(moves) > 1


def test_a_last_phase_that_only_scores_is_seen_from_the_start(tmp_path):
    """With no weight but the margin's. 6 * 6 % 37 is the most that a pick can score."""
    text = """
players: {min: 2, max: 2}
each_player: {picked: {type: int}, points: {type: int}}
phases:
  pick: {turns: players, do: [{choose: n, from: 1..9}, set me.picked = n]}
  wait: {turns: players, do: [{choose: n, from: 0..1}, add n to me.points]}
  final: {each_player: add me.picked * me.picked % 37 to me.points}
scoring: {categories: {points: me.points}}
"""
    rules = load_text(tmp_path, text)
    untrained = Weights()
    (outcome,) = Runner(rules).play(2, 1, 1, 1, bots=[learned(untrained, rules, 2)] * 2)
    assert outcome.scores == {1: 37, 2: 37}


def test_scoring_need_not_work_before_the_end(tmp_path):
    text = (ORCHARD % 1).replace("luck: sum", "late: 0 / (round / 4)\n    luck: sum")
    rules = load_text(tmp_path, text)
    training = train(rules, 2, Budget(600), jobs=1)
    assert training.fault is None
    assert min(fruit(rules, [learned(training.weights, rules, 2)] * 2)[0]) >= BEST_FRUIT - 1


def test_a_learner_that_cannot_score_early_reads_no_score_sheet_of_another_game(orchard, weights):
    table = Table(program_of(orchard), 2, 1, Network(weights))
    lesson = Lesson(table.write(replace(weights.scale, scoring=0)), 2, 1, 4, 0, 0, 400)
    used, new = (Host(program_of(orchard), "wasm") for _ in range(2))
    take_notes(used, lesson, range(5, 8))
    after, alone = (take_notes(host, lesson, range(1, 2)) for host in (used, new))
    assert after == alone and len(after.columns().features)


def test_rules_that_always_fail_give_their_error(tmp_path):
    rules = load_text(tmp_path, (ORCHARD % 1).replace("crop * me.trees", "crop / (4 - round)"))
    with pytest.raises(RulesetError) as refused:
        train(rules, 2, Budget(100), jobs=1)
    assert refused.value.diagnostics[0].code == "division-by-zero"


def test_learners_vary_their_games_though_the_rules_have_no_luck():
    discs = load("connect-four")
    weights = train(discs, 2, Budget(400), jobs=1).weights
    outcomes = Runner(discs, "wasm").play(2, 1, 1, 60, bots=[learned(weights, discs, 2)] * 2)
    assert len({(outcome.decisions, outcome.winners) for outcome in outcomes}) > 5


MINES = """
players: {min: 2, max: 2}
components:
  Vein: {state: {ore: {type: int}}, items: [{name: A}, {name: B}, {name: C}, {name: D}]}
  Shaft:
    fields: {vein: Vein}
    state: {miner: {type: optional Player}}
    items: [{name: North, vein: A}, {name: East, vein: B}, {name: South, vein: C}, {name: West, vein: D}]
each_player: {points: {type: int}}
setup:
  - roll rich from Vein
  - set rich.ore = 5
phases:
  claim:
    turns: players
    do: [{choose: shaft, from: Shaft, where: shaft.miner == none}, set shaft.miner = me]
  dig:
    turns: players
    do: [{choose: depth, from: 1..2}, add depth + sum(s.vein.ore for s in Shaft where s.miner == me) to me.points]
scoring: {categories: {ore: me.points}}
"""


def test_it_learns_what_lies_beside_the_place_that_it_claims(tmp_path):
    """The rich vein differs from game to game, and pays only in a later turn."""
    rules = load_text(tmp_path, MINES)
    bot = learned(train(rules, 2, Budget(300), jobs=1).weights, rules, 2)
    assert all(outcome.scores[1] > 5 for outcome in Runner(rules, "wasm").play(2, 1, 1, 30, bots=[bot] * 2))
