"""Working a definition out only once changes no result."""

from random import Random

import pytest

from tablerules import RulesetError
from tablerules.engine.rules import program_of
from tests.support import load_text

RULES = """
components:
  Card:
    fields: {rank: int}
    starts_in: row
    items: [{id: one, rank: 1}, {id: two, rank: 2}, {id: three, rank: 3}]
table:
  row: {holds: Card, seen_by: everyone}
  bonus: {type: int}
each_player:
  hand: {holds: Card, seen_by: everyone}
  step: {type: int, start: 1}
definitions:
  worth(base): sum((n * me.step + base + bonus + count(me.hand)) % 7 for n in 1..40 for m in [1, 2, 3, 4, 5, 6, 7])
  multiples(of): sum(m for m in [1, 2, 3, 4, 5, 6, 7, 8]) - 36 + of
  low(limit): distinct(reversed(distinct(n for n in [1, 2, 3, 4, 5, 6, 7, 8, 9] where n <= multiples(limit))))
  best_rank: max(card.rank * 1 + 0 * bonus for card in me.hand)
phases:
  play:
    repeat: forever
    turns: players
    do:
      - choose: way
        from: 1..4
      - {if: way == 1, then: add 1 to bonus}
      - {if: way == 2, then: add 1 to me.step}
      - {if: way == 3, then: draw 1 from row to me.hand}
      - {if: way == 4, then: move me.hand to row}
scoring:
  categories:
    near: worth(1)
    far: worth(17)
    pairs: count(a for a in low(3) for b in low(me.step % 5) where a == b)
    best: count(card in me.hand where card.rank >= best_rank)
"""


def test_a_memo_follows_every_change_to_what_it_reads(tmp_path):
    rules = load_text(tmp_path, RULES)
    assert "memo_holds" in program_of(rules).code
    game, luck = rules.start(2, 1), Random(1)
    bonus, steps, held = 0, {1: 1, 2: 1}, {1: 0, 2: 0}
    for _ in range(40):
        seat, way = game.player, luck.randint(1, 4)
        game.choose(str(way))
        bonus += way == 1
        steps[seat] += way == 2
        held[seat] = 0 if way == 4 else held[seat] + (way == 3 and sum(held.values()) < 3)
        for each in (1, 2):
            near, far = (7 * sum((n * steps[each] + b + bonus + held[each]) % 7 for n in range(1, 41)) for b in (1, 17))
            expected = {"near": near, "far": far, "pairs": min(3, steps[each] % 5), "best": min(held[each], 1)}
            assert game._standing().categories[each] == expected


def test_kept_score_sheets_are_told_apart_in_more_positions_than_there_is_room_for(tmp_path):
    text = """
players: {min: 2, max: 2}
each_player: {across: {type: int}, down: {type: int}}
phases:
  play:
    repeat: forever
    turns: players
    do: [{choose: x, from: -9..9}, set me.across = x, {choose: y, from: -20..20}, set me.down = y]
scoring:
  categories:
    both: sum(n * me.across + me.down for n in 1..40 for m in [1, 2, 3, 4, 5, 6, 7])
    one: me.down * me.down
"""
    rules = load_text(tmp_path, text)
    assert "rectified_dot" in program_of(rules).code
    game, luck = rules.start(2, 1), Random(1)
    for _ in range(900):
        seat, x, y = game.player, luck.randint(-9, 9), luck.randint(-20, 20)
        game.choose(str(x))
        game.choose(str(y))
        assert game._standing().categories[seat] == {"both": 7 * (820 * x + 40 * y), "one": y * y}


def test_a_value_that_is_kept_for_a_query_fails_only_if_an_item_needs_it(tmp_path):
    def start(source):
        rule = f"count(card in {source} where card.rank > (bonus + bonus + 1) / (bonus * bonus))"
        return load_text(tmp_path, RULES.replace("from: 1..4", f"from: 1..4\n        where: {rule} == 0")).start(2, 1)

    assert len(start("me.hand").options()) == 4
    with pytest.raises(RulesetError, match="zero"):
        start("row")


def test_of_two_faults_in_a_query_the_one_that_is_met_first_is_reported(tmp_path):
    rule = "sum((bonus + bonus + 1) / (bonus * bonus) for card in row where [1, 2][card.rank + 5] > 0)"
    with pytest.raises(RulesetError, match=r"error\[bad-index\]"):
        load_text(tmp_path, RULES.replace("from: 1..4", f"from: 1..4\n        where: {rule} == 0")).start(2, 1)
