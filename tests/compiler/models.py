"""Compares the interpreter with the brute-force models. For a long run: `python -m tests.compiler.models`."""

import argparse
import json
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from tablerules import RulesetError
from tablerules.engine.inspection import subjects, whereabouts
from tablerules.engine.loading import load_rules
from tablerules.engine.rules import program_of
from tablerules.language.check import actions
from tests.compiler.card_model import RANKS, ZONES, CardGenerator, outcome, ranks
from tests.compiler.step_model import Generator, TooLarge

WALKS = 12  # from the start to the end, for each program


def check_programs(folder, generator, engine, first_seed, programs):
    """Counts what was compared. Of programs with no way through, which test little, one in eight is kept."""
    counts = Counter()
    for seed in count(first_seed):
        if counts["programs"] == programs:
            return counts
        try:
            ruleset, tree = generator(seed).program()
        except (TooLarge, RecursionError):
            continue
        if tree is not None or seed % 8 == 0:
            (folder / "game.yaml").write_text(json.dumps(ruleset, indent=1), encoding="utf-8")
            try:
                with patch.object(
                    actions, "MAX_WRITTEN_OUT", 100 * (seed % 2)
                ):  # so that small programs have menus too
                    compare(load_rules(folder, engine=engine), tree, Random(seed), counts)
            except BaseException as error:
                error.add_note(f"{generator.__name__}({seed}) on {engine}")
                raise


def compare(rules, tree, random, counts):
    """Where `validate` warns of a late failure, more may be offered than can be finished, but never less."""
    is_exact = all(warning.code != "late-failure" for warning in program_of(rules).warnings)
    counts.update(programs=1, warned=int(not is_exact))
    if tree is None and is_exact:
        with pytest.raises(RulesetError, match="dead-end"):
            rules.start(1, 1)
    for _ in range(WALKS if tree is not None else 0):
        game, expected = rules.start(1, 1), tree
        has_cards = bool(program_of(rules).ruleset.items)
        while expected is not None:
            counts["positions"] += 1
            expected = (step_with_cards if has_cards else step)(game, expected, random, is_exact, counts)


def step(game, expected, random, is_exact, counts):
    if not isinstance(expected, dict):
        assert game.over and values(game) == expected
        return None
    assert [option.key for option in game.options()] == list(expected)
    key = random.choice(list(expected))
    game.choose(key)
    return expected[key]


def step_with_cards(game, expected, random, is_exact, counts):
    while [option.key for option in game.options()] in (["done"], ["no"]):  # asked, since the hand is secret
        game.choose(game.options()[0])
    offered = {card or option.key: option for card, option in zip(subjects(game), game.options(), strict=True)}
    legal = {key: expected[key] for key in offered if isinstance(expected, dict) and key in expected}
    if len(legal) < len(offered) and not is_exact:
        return None  # From here on, the two may ask different questions.
    assert len(legal) == len(offered)
    if not isinstance(expected, dict):
        zones = whereabouts(game)
        held = (tuple(sorted(ranks(zones["Seat 1's hand" if zone == "hand" else zone]))) for zone in ZONES)
        assert (*values(game), game.view(1)["seats"]["1"]["resources"]["gold"], *held) == expected
        return None
    assert outcome(legal) == outcome(expected)
    cards = [key for key in legal if key in RANKS]
    counts.update(merged=int(len(legal) < len(expected)), apart=int(len(set(ranks(cards))) < len(cards)))
    key = random.choice(list(legal))
    game.choose(offered[key])
    return expected[key]


def values(game):
    table = game.view(1)["table"]
    return table["a"], table["b"], tuple(table["seen"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.compiler.models", description=__doc__)
    parser.add_argument("--programs", type=int, default=100, help="for each model")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--engine", choices=["wasm", "python"], default="wasm")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for each in (Generator, CardGenerator):
            print(each.__name__, dict(check_programs(Path(name), each, given.engine, given.seed, given.programs)))
