"""`until_all`, and what is said of a game in which nobody can ever move again."""

import pytest
from click.testing import CliRunner

from tablerules import RulesetError
from tablerules.cli.main import main
from tablerules.engine.inspection import lead_up
from tests.language.asking import only_error
from tests.support import load_text

SCORING = "\nscoring: {categories: {nothing_yet: 0}}\n"
ACTIONS = "actions: {act: {do: []}, pass: {tags: [idle], do: []}}\n"
ROUND = "turns: players, until_all: pass, do: {one_of: [act, pass]}"


@pytest.mark.parametrize("engine", ["python", "wasm"])
@pytest.mark.parametrize(
    ("phase", "moves"),
    [
        (ROUND, "1 pass, 2 pass, 3 act, 1 pass, 2 pass, 3 pass"),
        (ROUND, "1 act, 2 pass, 3 pass, 1 pass"),
        (ROUND.replace("all: pass", "all: idle"), "1 act, 2 pass, 3 pass, 1 pass"),
        (f"{ROUND}, skip_if: me.seat == 2", "1 act, 3 pass, 1 pass"),
        (f"{ROUND}, until: round == 1", "1 act, 2 pass, 3 act"),
        (ROUND.replace("players", "others(seat(1))"), "2 pass, 3 pass"),
        (ROUND.replace("players", "p in players where p.seat > 3"), ""),
        (
            "turns: players, until_all: fold, do: {one_of: [act, pass, {name: fold, do: []}]}",
            "1 pass, 2 fold, 3 fold, 1 fold",
        ),
        # Each time that the phase is entered, it starts afresh.
        (f"until: round == 2, phases: {{inner: {{{ROUND}}}}}", "1 pass, 2 pass, 3 pass, 1 pass, 2 pass, 3 pass"),
        # Seat 1's pass in seat 2's turn does not count.
        (
            "turns: players, until_all: pass, do: [{one_of: [act, pass]}, before(me).pass]",
            "1 act, 2 pass, 3 pass, 1 pass",
        ),
    ],
)
def test_the_phase_ends_with_the_last_of_these_moves(tmp_path, phase, moves, engine):
    rules = load_text(tmp_path, f"{ACTIONS}phases: {{play: {{{phase}}}}}{SCORING}", engine=engine)
    game = rules.start(3, seed=1)
    for seat, key in (move.split() for move in moves.split(", ") if move):
        assert game.player == int(seat)
        game.choose(key)
    assert game.over and not game.result.capped


def test_the_action_must_be_one_that_is_taken(tmp_path):
    rules = f"{ACTIONS}phases: {{play: {{{ROUND.replace('all: pass', 'all: pas')}}}}}{SCORING}"
    code, message, at = only_error(tmp_path, rules)
    assert (code, at[:4]) == ("unknown-name", "pas,") and message.endswith("did you mean `pass`?")


STUCK = """
definitions:
  costly: count(n in 1..500 where n % 7 == round % 7)
phases:
  opening: {turns: [seat(1)], do: {choose: n, from: 1..2}}
  play:
    repeat: forever
    turns: players
    do: STEPS
"""
PASSING = '{one_of: [{name: act, when: costly < 0, do: []}], otherwise: {say: "{me} passes"}}'


def fault(folder, steps, engine):
    game = load_text(folder, STUCK.replace("STEPS", steps) + "round_cap: 5000" + SCORING, engine=engine).start(
        2, seed=1
    )
    with pytest.raises(RulesetError) as raised:
        game.choose("1")
    (error,) = raised.value.diagnostics
    return game, error


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_passing_for_ever_is_blamed_on_the_phase(tmp_path, engine):
    game, error = fault(tmp_path, PASSING, engine)
    assert (error.code, error.position.line) == ("endless-loop", 5)
    assert error.message.startswith("the phase `play` went round and round, and no player had a decision to make")
    assert lead_up(game, "1", None)[1:5] == ["Round 1", "Seat 1 passes", "Seat 2 passes", "Round 2"]


def test_so_is_a_log_that_such_rounds_fill(tmp_path):
    _, error = fault(tmp_path, '{say: "{1..30}"}', "wasm")
    assert "the phase `play`" in error.message


def test_an_endless_loop_after_some_idle_rounds_keeps_its_own_line(tmp_path):
    _, error = fault(tmp_path, "{while: round == 20, do: []}", "wasm")
    assert error.position.line == 8 and "ran on and on" in error.message


def test_replay_shows_what_led_from_the_last_move_to_a_fault(tmp_path):
    load_text(tmp_path, STUCK.replace("STEPS", '[{say: Here}, {say: "{me} has {1 / (round - 1)}"}]') + SCORING)
    record = str(tmp_path / "game.jsonl")
    run = CliRunner().invoke
    run(main, ["simulate", str(tmp_path), "--bots", "random", "--only", "1", "--jobs", "1", "--record", record])
    shown = run(main, ["replay", record])
    assert shown.exit_code == 1 and "  Round 1\n  Here\n" in shown.output and "divides by zero" in shown.output
