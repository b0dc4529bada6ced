"""The kernel's measures, against games worked out by hand and against a count made through the public API."""

from collections import Counter

import pytest

from tablerules.engine.bulk.batch import Runner
from tablerules.engine.inspection import history, standing
from tablerules.lab.runs.workers import RunPlan, Workers
from tablerules.lab.studies.study import Side, Study, Threads
from tests.support import load_text
from tests.toy_games import CARDS, RACE

# After each round the scores are 5-0, 5-6, 9-6, 9-9 and 9-11: the lead goes 1, 2, 1, level, 2.
SEESAW = """
players: {min: 2, max: 2}
enums:
  Team: [red, blue, green]
each_player:
  points: {type: int}
definitions:
  earnings: if me.seat == 1 then [5, 0, 4, 0, 0] else [0, 6, 0, 3, 2]
actions:
  earn: {do: "add earnings[round] to me.points"}
  work: {do: "add earnings[round] to me.points"}
  steal: {when: round > 9, do: []}
phases:
  play:
    until: round == ROUNDS
    turns: players
    do:
      - one_of: [earn, work, steal]
scoring:
  categories: {points: me.points, bonus: 0}
analysis:
  measures:
    all_points: sum(p.points for p in players)
    close: abs(seat(1).points - seat(2).points) < 3
  groups:
    team: if me.seat == 1 then red else blue
    debt: me.seat - 2
"""


def studied(rules, games=20, bots=("random", "random"), engine="python"):
    study = Study([Side("", rules, RunPlan(bots, 1, games))])
    study.play(Threads(study.sides, engine))
    return study


def values(study):
    return {one.measure.name: one.value for one in study.estimates()}


def test_a_game_worked_out_by_hand(tmp_path):
    found = values(studied(load_text(tmp_path, SEESAW.replace("ROUNDS", "5"))))
    expected = {
        **{"seat_1_wins": 0, "seat_2_wins": 1, "rounds": 5, "decisions": 10, "choices": 2, "ties": 0, "no_winner": 0},
        **{"winning_score": 11, "margin": 2, "lead_changes": 3, "comebacks": 0, "score": 10, "score_points": 10},
        **{"all_points": 20, "close": 1, "team_red_wins": 0, "team_blue_wins": 1, "team_green_wins": None},
        **{"debt_minus_1_wins": 0, "debt_0_wins": 1, "action_earn_offered": 10, "action_steal_offered": 0},
    }
    assert {name: found[name] for name in expected} == expected
    assert found["action_earn_taken"] + found["action_work_taken"] == pytest.approx(10)


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [(2, {"comebacks": 1, "lead_changes": 1}), (4, {"ties": 1, "margin": 0, "seat_1_wins": 0.5})],
)
def test_comebacks_and_ties(tmp_path, rounds, expected):
    found = values(studied(load_text(tmp_path, SEESAW.replace("ROUNDS", str(rounds)))))
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_the_kernel_counts_what_a_player_sees(tmp_path, engine):
    rules, games, counts = load_text(tmp_path, CARDS), 40, Counter()
    runner = Runner(rules)
    for number in range(1, games + 1):
        played, _, _ = runner.retrace(2, 1, number)
        game, takers, leader = rules.start(2, runner.play(2, 1, number, 1)[0].seed), set(), None
        for move, turn in enumerate(history(played)[1:]):
            labels = [option.label for option in game.options()]
            leader = standing(game).winners if move == 2 else leader
            counts.update(choices=len(labels), offered="Play Jackal" in labels, taken=turn.label == "Play Jackal")
            counts.update(plays_offered=any(label.startswith("Play") for label in labels))
            takers |= {turn.seat} if turn.label == "Wait" else set()
            game.choose(turn.key)
        winners = game.result.winners
        counts.update(takers=len(takers), won=len(takers & set(winners)) / len(winners))
        counts.update(comebacks=len(leader) == 1 and leader[0] not in winners)
    found = values(studied(rules, games, engine=engine))
    assert counts["taken"] and counts["comebacks"]
    assert found["choices"] == counts["choices"] / (4 * games)
    assert (found["card_jackal_offered"], found["card_jackal_taken"]) == (counts["offered"] / 40, counts["taken"] / 40)
    assert found["action_play_card_offered"] == counts["plays_offered"] / games
    assert found["action_wait_wins"] == pytest.approx(counts["won"] / counts["takers"])
    assert found["comebacks"] == counts["comebacks"] / games


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_a_fault_in_measuring_costs_one_reading_and_no_game(tmp_path, engine):
    # The score can't be worked out in round 2, nor `ratio` when seat 1 has not moved.
    text = RACE.replace("round == 2", "round == 3") + "    late: 6 / (round - 2)\n"
    text += "analysis:\n  measures:\n    ratio: 1 + seat(1).distance / seat(1).distance\n    after: 7\n"
    rules = load_text(tmp_path, text)
    study, plain = studied(rules, 200, engine=engine), Workers(rules, engine).run(RunPlan(("random", "random"), 1, 200))
    still = sum(outcome.categories[1]["distance"] == 0 for batch in plain for outcome in batch)
    tally, found = study.sides[0].tally, {one.measure.name: one for one in study.estimates()}
    assert (tally.finished, tally.unmeasured[0].games) == (200, still) and still
    assert (found["ratio"].value, found["ratio"].seeds, found["after"].value) == (2, 200 - still, 7)


def test_measuring_does_not_change_the_games(tmp_path):
    rules, plan = load_text(tmp_path, CARDS), RunPlan(("greedy:5", "search:20"), 1, 12)
    study, outcomes = Study([Side("", rules, plan)]), []
    study.play(Threads(study.sides), readers=[lambda batches: outcomes.extend(batches[0])])
    assert outcomes == [outcome for batch in Workers(rules).run(plan) for outcome in batch]


def test_a_designers_measure_may_share_a_built_in_name(tmp_path):
    found = values(studied(load_text(tmp_path, RACE + "analysis:\n  measures:\n    rounds: 77\n")))
    assert (found["rounds"], found["rounds_2"]) == (2, 77)


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_the_course_of_a_game_worked_out_by_hand(tmp_path, engine):
    study = studied(load_text(tmp_path, SEESAW.replace("ROUNDS", "5")), engine=engine)
    # Seat 2 wins. Nobody leads after round 4, so the lead that lasts is the result, the fifth reading of five.
    assert study.sides[0].course.standings() == [
        (1, 20, 0, 5, 0),
        (2, 20, 6, 5, 1),
        (3, 20, 6, 9, 0),
        (4, 20, 9, 9, None),
    ]
    assert values(study)["decided_at"] == 1


def test_a_long_game_is_read_at_ever_fewer_rounds_and_is_decided_when_the_winner_draws_ahead(tmp_path):
    # Seat 1 has 10 points from the start, and seat 2 gains one a round: it is ahead from round 11 of 300.
    earnings = "if me.seat == 2 then 1 else if round == 1 then 10 else 0"
    text = SEESAW.replace("ROUNDS", "300").replace("round > 9", "false").replace("earnings[round]", "earnings")
    text = text.replace("if me.seat == 1 then [5, 0, 4, 0, 0] else [0, 6, 0, 3, 2]", earnings)
    study = studied(load_text(tmp_path, text), games=1)
    standings = study.sides[0].course.standings()
    assert [one.moment for one in standings[14:19]] == [15, 16, 18, 20, 22] and standings[-1].moment == 256
    assert [(one.winners_score, one.others_score) for one in standings] == [(one.moment, 10) for one in standings]
    assert values(study)["decided_at"] == pytest.approx(11 / 300)


# Each player buys a Mill in round 1, the only card for sale, and works it in rounds 2 to 4.
MILLS = """
players: {min: 2, max: 2}
components:
  Card:
    starts_in: shop
    items: [{name: Barn}, {name: Mill, count: 3}]
table:
  shop: {holds: Card, seen_by: everyone}
each_player:
  farm: {holds: Card, seen_by: everyone}
actions:
  buy: {for: card in shop, when: round == 1 and card != Barn, do: move card to me.farm}
  work: {for: card in me.farm, do: []}
phases:
  play: {until: round == 4, turns: players, do: [one_of: [buy, work]]}
"""


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_the_uses_of_a_card_are_counted_apart_each_with_its_round(tmp_path, engine):
    found = values(studied(load_text(tmp_path, MILLS), engine=engine))
    expected = {
        **{"card_mill_buy_taken": 2, "card_mill_buy_when": 1, "card_mill_work_taken": 6, "card_mill_work_when": 3},
        **{"card_mill_taken": 8, "card_barn_buy_taken": 0, "card_barn_buy_when": None, "action_work_when": 3},
    }
    assert {name: found[name] for name in expected} == expected


def test_the_later_games_of_a_long_run_are_the_same_but_for_their_details(tmp_path, monkeypatch):
    rules = load_text(tmp_path, CARDS)
    whole, first = studied(rules, 30), studied(rules, 12)
    monkeypatch.setattr("tablerules.lab.studies.study.DETAILED_GAMES", 12)
    found = studied(rules, 30)
    assert found.digest == whole.digest and found.sides[0].course.standings() == first.sides[0].course.standings()
    for name, value in values(found).items():
        assert value == values(first if name.endswith("_when") else whole)[name]


def test_a_measure_that_ends_in_a_division_is_a_ratio_of_sums(tmp_path):
    # The game ends 9 to 11. A divisor of 0 is no fault, and a division within a larger sum still rounds down.
    ratios = {"share": "seat(1).points / seat(2).points", "negative": "round / (1 - round)"}
    ratios |= {"void": "1 / (round - 5)", "rounded": "1 + seat(1).points / seat(2).points"}
    lines = "".join(f"    {name}: {formula}\n" for name, formula in ratios.items())
    study = studied(
        load_text(tmp_path, SEESAW.replace("ROUNDS", "5").replace("  measures:\n", f"  measures:\n{lines}"))
    )
    assert [values(study)[name] for name in ratios] == [9 / 11, -5 / 4, None, 1]
    assert values(study)["all_points"] == 20 and not study.sides[0].tally.unmeasured
