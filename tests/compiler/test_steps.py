"""Random programs of steps offer the options, and end with the values, that trying every path gives."""

import json
from itertools import islice

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from tablerules import RulesetError
from tablerules.engine.loading import load_rules
from tests.compiler.step_model import Generator, TooLarge

POSITIONS = 60  # compared for each program


def positions(game, tree):
    yield game, tree
    for key in tree if isinstance(tree, dict) else ():
        after = game.copy()
        after.choose(key)
        yield from positions(after, tree[key])


def compare(folder, ruleset, tree, engine):
    (folder / "game.yaml").write_text(json.dumps(ruleset, indent=1), encoding="utf-8")
    rules = load_rules(folder, engine=engine)
    if tree is None:
        with pytest.raises(RulesetError, match="dead-end"):
            rules.start(1, 1)
        return
    for game, expected in islice(positions(rules.start(1, 1), tree), POSITIONS):
        if isinstance(expected, dict):
            assert [option.key for option in game.options()] == list(expected)
        else:
            table = game.view(1)["table"]
            assert game.over
            assert (table["a"], table["b"], tuple(table["seen"])) == expected


@pytest.mark.parametrize(("engine", "examples"), [("python", 25), ("wasm", 2)])
def test_random_steps_do_what_trying_every_path_does(tmp_path, engine, examples):
    @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 2**32))
    def check(seed):
        try:
            ruleset, tree = Generator(seed).program()
        except (TooLarge, RecursionError):
            assume(False)
        compare(tmp_path, ruleset, tree, engine)

    check()
