"""An item's name means any of its copies wherever it travels, or else `validate` warns."""

import pytest

from tablerules.engine.revisions import start_as_of
from tests.support import load_text

CREW = """
players: {min: 1, max: 1}
components:
  Card:
    fields: {likes: optional Card, needs: list of Card}
    starts_in: crew
    items:
      - {name: Pilot, count: 3, likes: Cook}
      - {name: Cook, count: 2, likes: Pilot, needs: [Pilot, Captain]}
      - {name: Captain, likes: Pilot}
table:
  crew: {holds: Card, seen_by: everyone}
  ashore: {holds: Card, seen_by: everyone}
  wanted: {type: Card, start: Cook}
each_player: {points: {type: int}}
definitions:
  owned(kind): count(card in crew where card == kind)
  twice(kind): 2 * owned(kind)
  among(kinds): count(card in crew where card in kinds)
  rival(kind): if kind == Pilot then Cook else Pilot
procedures:
  tally(kind): add count(card in crew where card != kind) to me.points
scoring: {categories: {points: me.points}}
phases:
  play:
    turns: players
    do:
"""
FIRST_ASHORE = "move Pilot from crew to ashore"


def score(value):
    return f"add {value} to me.points"


# There are three Pilots, two Cooks and one Captain.
COUNTS = {
    "an argument": ([score("owned(Pilot)")], 3),
    "an argument that is passed on": ([score("twice(Cook)")], 4),
    "a particular copy, given to the same rule": ([score("10 * owned(Pilot) + owned(first(crew))")], 31),
    "a procedure's argument": (["tally(Pilot)"], 3),
    "a let": (["let kind = Pilot", score("count(card in crew where kind == card)")], 3),
    "a field": ([score("owned(last(crew).likes) + 10 * owned(Pilot.likes)")], 23),
    "a list in a field": ([score("count(card in crew where card in crew[4].needs)")], 4),
    "a list as an argument": ([score("among([Cook] + [Captain])")], 3),
    "an item of a list": ([score("owned([Cook, Pilot][2]) + 10 * owned(first([Cook, Pilot]))")], 23),
    "a definition's value": ([score("owned(rival(first(crew)))")], 2),
    "a query's item": ([score("sum(owned(kind) for kind in [Pilot, Cook, Captain])")], 6),
    "a loop's item": ([f"{{for: 'kind in [Pilot, Cook]', do: {score('owned(kind)')}}}"], 5),
    "a pick": (["{choose: kind, from: [Cook, Pilot]}", score("owned(kind)")], 2),
    "in a zone": ([FIRST_ASHORE, "let kind = Pilot", score("(if kind in crew then 1 else 0)")], 1),
    "the first copy, if asked for": ([score("owned(first(card in Card where card == Pilot))")], 1),
    "a variable, by name": ([score("count(card in crew where card.name == wanted.name)")], 2),
    "two variables that hold names": (
        ["let kind = Pilot", "set kind = Cook", score("(if kind == wanted then 1 else 0)")],
        1,
    ),
}


def load(tmp_path, steps):
    return load_text(tmp_path, CREW + "".join(f"      - {step}\n" for step in steps))


def points(game):
    while not game.over:
        game.choose(game.options()[0])
    return game.result.scores[1]


def warnings(rules):
    return [each for each in rules.warnings if each.code == "first-copy"]


@pytest.mark.parametrize("case", COUNTS)
def test_a_name_matches_every_copy(tmp_path, case):
    steps, expected = COUNTS[case]
    rules = load(tmp_path, steps)
    assert points(rules.start(1)) == expected and not warnings(rules)


@pytest.mark.parametrize(
    ("steps", "advice"),
    [
        ([score("owned(wanted)")], "card.name == wanted.name"),
        (["let kind = Captain", "set kind = Cook", "require kind in crew"], "any("),
        ([score("owned(if empty(ashore) then Cook else top(ashore))")], "card.name == wanted.name"),
        (["roll kind from [Cook, Captain]", score("owned(kind)")], "card.name == wanted.name"),
        (["let kind = Cook", "move kind to ashore"], "move ... from"),
    ],
)
def test_a_name_that_becomes_the_first_copy_is_warned_of(tmp_path, steps, advice):
    (warning,) = warnings(load(tmp_path, steps))
    assert "`Cook`" in warning.message and advice in warning.help


def test_an_older_record_keeps_its_count_and_its_options(tmp_path):
    pick = ["let kind = Pilot", "{choose: pick, from: crew}", score("owned(kind) + (if pick == kind then 10 else 0)")]
    rules = load(tmp_path, ["set wanted = Captain", *pick])
    now, formerly = rules.start(1), start_as_of(2, rules, 1, 0)
    assert [option.key for option in now.options()] == ["Pilot", "Cook", "Captain"]
    assert len(formerly.options()) == 4
    assert (points(now), points(formerly), points(start_as_of(1, rules, 1, 0))) == (13, 11, 11)
