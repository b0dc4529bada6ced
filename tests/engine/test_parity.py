"""The two engines give the same games, and the same errors at the same places."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tablerules import RulesetError
from tablerules.compiler.runtime.link import link
from tablerules.compiler.runtime.subset import LinkedProgram
from tablerules.engine.bulk.batch import Runner
from tablerules.engine.inspection import history, refusals
from tablerules.engine.loading import load_rules
from tablerules.engine.rules import program_of
from tablerules.source.locate import shipped_names
from tests.engine.expression_model import HIGHEST, LISTS, NUMBERS, Generator, Stop
from tests.support import load_text

ENGINES = ("python", "wasm")


def attempt(game, key):
    try:
        game.choose(key)
    except RulesetError as error:
        return list(error.diagnostics)
    return []


def test_the_kernel_and_the_generated_code_keep_to_the_subset():
    """Even the parts that no game calls. Of the other games, the translator checks all that can be called."""
    LinkedProgram(link(program_of(load_rules("lost-in-time")).code)).check()


def play_on_both(name, most_decisions):
    random = Random(1)
    both = [load_rules(name, engine=engine) for engine in ENGINES]
    reference, game = (rules.start(rules.players[:2][-1], seed=1) for rules in both)
    while not reference.over and len(history(reference)) <= most_decisions:
        assert game._state == reference._state
        keys = [option.key for option in reference.options()]
        assert [option.key for option in game.options()] == keys
        assert refusals(game) == refusals(reference)
        key = random.choice(keys)
        assert attempt(game, key) == attempt(reference, key) == []
    assert game.result == reference.result
    assert [turn.chance for turn in history(game)] == [turn.chance for turn in history(reference)]
    assert game.view(1) == reference.view(1)


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_game_decision_by_decision(name):
    """slow_parity.py plays the long games on to their ends, and so does the next test, in bulk."""
    play_on_both(name, 100)


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_game_in_bulk(name):
    rules = load_rules(name)
    reference, outcomes = (Runner(rules, engine).play(rules.players[0], 7, 1, 1, checking=True) for engine in ENGINES)
    assert outcomes == reference


def one_case_a_line(folder, starts, steps):
    """Games on both engines in which option n runs the nth step, and the line that the first step is on."""
    lines = ["players: {min: 1, max: 1}", "table:", "  result: {type: int}"]
    lines += [f"  {n}: {{type: {'list of 8 int' if n in LISTS else 'int'}, start: '{v}'}}" for n, v in starts.items()]
    lines += ["phases:", "  play:", "    repeat: forever", "    turns: players", "    do:"]
    lines += ["      - choose: case", f"        from: 1..{len(steps)}"]
    first = len(lines) + 1
    lines += [f"      - {{if: case == {number}, then: {step}}}" for number, step in enumerate(steps, 1)]
    lines += ["scoring: {categories: {points: result}}"]
    return [load_text(folder, "\n".join(lines), engine=engine).start() for engine in ENGINES], first


WORD = st.integers(-9, 9) | st.sampled_from([HIGHEST, -HIGHEST, 46341]) | st.integers(-HIGHEST, HIGHEST)
STARTS = st.fixed_dictionaries(dict.fromkeys(NUMBERS, WORD) | dict.fromkeys(LISTS, st.lists(WORD, max_size=6)))


@settings(max_examples=2, phases=[Phase.generate])
@given(STARTS, st.randoms(use_true_random=True))
def test_generated_expressions_match_the_model(tmp_path_factory, starts, random):
    """Loading costs far more than running, so each example is a whole sheet of expressions."""
    expressions = [Generator(random).number(random.randint(1, 3)) for _ in range(60)]
    steps = [f"'set result = {expression}'" for expression in expressions]
    games, first_line = one_case_a_line(tmp_path_factory.mktemp("rules"), starts, steps)
    for index, expression in enumerate(expressions):
        expected_errors, errors = (attempt(game, str(index + 1)) for game in games)
        assert errors == expected_errors, expression
        try:
            expected = expression.value(starts)
        except Stop as stop:
            assert [(error.code, error.position.line) for error in errors] == [(*stop.args, first_line + index)], (
                expression
            )
        else:
            assert errors == [], expression
            assert [game.view(1)["table"]["result"] for game in games] == [expected, expected], expression


@settings(max_examples=2, phases=[Phase.generate])
@given(st.integers(0, 300), st.integers(4_000_000, HIGHEST - 1))
def test_fuel_runs_out_alike(tmp_path_factory, few, many):
    steps = ["'set result = count(x in 1..a where x % 2 == 0)'", "'set result = count(x in 1..b where x % 2 == 0)'"]
    steps.append("{while: b > 0, do: 'set result = count(x in 0..a where x > 0) + count(x in 1..9999 where false)'}")
    games, first_line = one_case_a_line(tmp_path_factory.mktemp("rules"), {"a": few, "b": many}, steps)
    for case in (2, 3):
        expected, errors = (attempt(game, str(case)) for game in games)
        assert errors == expected
        assert [(error.code, error.position.line) for error in errors] == [("endless-loop", first_line + case - 1)]
    for game in games:
        game.choose("1")
        assert game.view(1)["table"]["result"] == few // 2


@pytest.mark.parametrize("name", ["cider-row", "liars-dice", "wreckers"])
@pytest.mark.parametrize("checking", [False, True])
def test_the_build_for_random_play_plays_the_reference_engines_games(name, checking):
    rules = load_rules(name)
    runners = Runner(rules, "python"), Runner(rules, "wasm", random_only=True)
    reference, outcomes = (runner.play(rules.players[0], 7, 1, 5, checking) for runner in runners)
    assert outcomes == reference
