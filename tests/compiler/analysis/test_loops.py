"""A look-ahead tries every order of picks if the passes of a loop over them don't commute."""

import pytest

from tablerules.engine.revisions import start_as_of
from tests.support import load_text

PORT = """
players: {min: 2, max: 2}
resources:
  coin: {start: 3, supply: 9}
components:
  Barge: {items: [{id: barge}]}
  Lock:
    fields: {level: int}
    state: {water: {type: int}, basin: {holds: Barge, seen_by: everyone}}
    items: [{id: upper, level: 1}, {id: lower, level: 2}]
procedures:
  moor(lock): move barge to lock.basin
phases:
  work:
    turns: "[seat(1)]"
    do:
      one_of:
        - {name: idle, do: []}
        - name: job
          do:
"""
LOCKS, SEATS = (f"{{choose: picks, from: {source}, exactly: 2}}" for source in ("Lock", "players"))


def each(steps):
    return f"{{for: x in picks, do: [{steps}]}}"


def load(tmp_path, steps):
    return load_text(tmp_path, PORT + "".join(f"            - {step}\n" for step in steps))


def keys(game):
    return [option.key for option in game.options()]


# Each has a test that only the first order meets, and one that only the second meets.
CLASHES = {
    "the last move wins": ([LOCKS, each("move barge to x.basin")], "barge in lower.basin", "barge in upper.basin"),
    "also in a procedure": ([LOCKS, each("moor(x)")], "barge in lower.basin", "barge in upper.basin"),
    "a set and a sum": (
        [LOCKS, each("set x.water = 0, add 1 to upper.water")],
        "upper.water == 2",
        "upper.water == 1",
    ),
    "a sum from another place": (
        [LOCKS, each("set x.water = upper.water + 1")],
        "lower.water == 2",
        "lower.water == 1",
    ),
    "a supply that runs out": ([SEATS, each("{as: x, do: gain 2 coin}")], "me.coin == 5", "me.coin == 4"),
    "a purse that runs out": (
        [LOCKS, each("{if: x.level == 1, then: pay 2 coin, else: lose 2 coin}")],
        "true",
        None,
    ),
}


@pytest.mark.parametrize("clash", CLASHES)
def test_an_action_is_offered_if_only_one_order_of_its_picks_finishes_it(tmp_path, clash):
    steps, *tests = CLASHES[clash]
    for first, test in enumerate(filter(None, tests)):
        game = load(tmp_path, [*steps, f"require {test}"]).start(2, 1)
        assert keys(game) == ["idle", "job"]
        game.choose("job")
        assert keys(game) == [(["upper", "lower"] if steps[0] == LOCKS else ["seat 1", "seat 2"])[first]]


def test_a_record_of_revision_1_keeps_the_options_that_it_had(tmp_path):
    rules = load(tmp_path, [LOCKS, each("move barge to x.basin"), "require barge in lower.basin"])
    assert keys(start_as_of(1, rules, 2, 1)) == ["idle"]
