"""Whole games of every shipped ruleset on both engines, of which test_parity.py plays the openings."""

import math

import pytest

from tablerules.compiler.runtime.link import link
from tablerules.compiler.runtime.subset import LinkedProgram
from tablerules.engine.loading import load_rules
from tablerules.engine.rules import program_of
from tablerules.source.locate import shipped_names
from tests.engine.test_parity import play_on_both


@pytest.mark.parametrize("name", shipped_names())
def test_all_of_the_generated_code_keeps_to_the_subset(name):
    LinkedProgram(link(program_of(load_rules(name)).code)).check()


@pytest.mark.parametrize("name", shipped_names())
def test_a_whole_game_decision_by_decision(name):
    play_on_both(name, math.inf)
