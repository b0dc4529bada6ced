"""Random programs of steps offer the options, and end with the values, that trying every path gives."""

import pytest

from tests.compiler.card_model import CardGenerator
from tests.compiler.models import check_programs
from tests.compiler.step_model import Generator


@pytest.mark.parametrize("generator", [Generator, CardGenerator])
@pytest.mark.parametrize(("engine", "first", "count"), [("python", 0, 12), ("wasm", 100, 2)])
def test_random_steps_do_what_trying_every_path_does(tmp_path, generator, engine, first, count):
    assert check_programs(tmp_path, generator, engine, first, count)["positions"] > count
