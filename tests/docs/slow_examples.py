"""The manual's commands that train a learner for a large game, as they are written but with few games."""

import pytest

from tests.docs.test_examples import COMMANDS, check_command, trains_for_long


@pytest.mark.parametrize("line", [line for line, arguments in COMMANDS.items() if trains_for_long(arguments)])
def test_command(line):
    check_command(COMMANDS[line])
