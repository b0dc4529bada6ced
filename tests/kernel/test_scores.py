"""Who wins, alone or in teams, and what an ending is worth."""

import pytest

import tablerules
from tablerules.engine.host import Host
from tablerules.engine.rules import program_of
from tablerules.kernel.scores import WON
from tests.support import load_text

FOUR = """
players: {min: 4, max: 4}
each_player: {side: {type: int, start: me.seat % 2}}
phases: {play: {do: [set me.side = me.side], turns: players}}
scoring:
  categories: {points: if me.seat == 1 then 5 else if me.seat == 3 then 0 else 4}
"""


@pytest.mark.parametrize(
    ("scoring", "winners"),
    [
        ([], (1,)),
        (["team: me.side"], (1, 3)),
        (["team: me.side", "rank_by: sum(p.total for p in players where p.side == me.side)"], (2, 4)),
        (["team: me.side", "out_if: total == 0"], (1, 3)),
        (["team: me.side", "out_if: total == 5"], (2, 4)),
        (["team: me.seat > 2", "out_if: total == 5"], (1, 2, 3, 4)),
        (["team: if me.seat == 2 then 1 else none"], (1,)),
        (["team: everyone"], (1, 2, 3, 4)),
        (["team: everyone", "out_if: total < 9"], ()),
    ],
)
def test_a_team_wins_with_its_best_player(tmp_path, scoring, winners):
    rules = load_text(tmp_path, FOUR + "".join(f"  {line}\n" for line in scoring))
    result = rules.start(4, 0).result
    assert result.winners == winners
    assert [result.categories[seat]["points"] for seat in (1, 2, 3, 4)] == [5, 4, 0, 4]


@pytest.mark.parametrize(("team", "each"), [("", WON // 2), ("  team: me.side\n", WON)])
def test_a_tie_is_shared_but_a_team_wins_whole_and_a_loss_for_all_is_worth_nothing(tmp_path, team, each):
    host = Host(program_of(load_text(tmp_path, FOUR + team)), "python")
    assert [host.call("ending_worth", seat, 0b10100) for seat in (1, 2, 3, 4)] == [0, each, 0, each]
    assert host.call("ending_worth", 1, 0) == 0


def test_a_team_is_one_value(tmp_path):
    with pytest.raises(tablerules.RulesetError, match="one value"):
        load_text(tmp_path, FOUR + "  team: players\n")
