"""What the translator takes for granted is true."""

import pytest

import tablerules
from tablerules.engine.host import Host
from tablerules.engine.rules import program_of
from tablerules.kernel import memory


@pytest.mark.parametrize("name", ["hearts", "time-collectors"])
def test_assumptions_hold_before_every_block(name):
    rules = tablerules.load(name)
    host = Host(program_of(rules), "python")
    names, checks = host.call.__self__._names, []
    names["BLOCKS"] = [lambda run=run: checks.append(host.call("assumptions")) or run() for run in names["BLOCKS"]]
    host.call("lay_out", rules.players[-1], 1)
    host.call("start_game")
    while host.memory[memory.STATUS] == memory.PLAYING:
        host.call("choose_option", 0)
    assert len(checks) > 50
