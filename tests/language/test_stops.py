"""Past another player's secret, an option that can't be finished is not offered, or else `validate` warns of it."""

import pytest

from tablerules.engine.revisions import start_as_of
from tests.support import load_text

FAIR = """
players: {min: 2, max: 2}
resources:
  silver: {start: 2}
  wool: {start: 1, seen_by: owner}
components:
  Charm:
    starts_in: seat(2).pouch
    items:
      - {id: bell}
      - {id: coupon, modifiers: [{of: fee, subtract: 2}]}
table:
  shelf: {holds: Charm, seen_by: everyone}
  noise: {type: int}
each_player:
  pouch: {holds: Charm, seen_by: owner}
  hunch: {type: int, seen_by: owner}
definitions:
  fee: {value: 3}
triggers:
  listen: {on: sang(), by: anyone, when: bell in me.pouch, do: add 1 to me.hunch}
  tip: {on: danced(), by: anyone, when: bell in me.pouch, do: gain 1 silver}
  heckle: {on: joked(), by: anyone, when: me != actor, do: {may: Heckle, do: add 1 to noise}}
  count_it: {on: gained(amount), do: add 1 to me.hunch}
phases:
  fair:
    turns: "[seat(1)]"
    do:
      one_of:
        - {name: leave, do: []}
        - name: perform
          do:
"""


def load(tmp_path, steps):
    return load_text(tmp_path, FAIR + "".join(f"            - {step}\n" for step in steps))


def warned(rules):
    """The steps, counted from 1."""
    return [each.position.line - FAIR.count("\n") + 1 for each in rules.warnings if each.code == "late-failure"]


def is_offered(game):
    return "perform" in [option.key for option in game.options()]


@pytest.mark.parametrize(
    ("steps", "offered"),
    [
        (["announce sang()", "pay 3 silver"], False),
        (["announce sang()", "pay 2 silver"], True),
        (["announce joked()", "pay 3 silver"], False),
        (["announce sang()", "let due = noise + 3", "announce sang()", "pay due * silver"], False),
        (["announce danced()", "require noise > 0"], False),
        (["pay fee * silver"], False),  # The player knows that they don't hold the coupon.
        (["require owner(bell) == me"], False),
        (["gain 1 silver from seat(2)", "pay 4 silver"], False),
    ],
)
def test_what_the_player_can_know_is_tested_and_needs_no_warning(tmp_path, steps, offered):
    rules = load(tmp_path, steps)
    assert (is_offered(rules.start(2, 1)), warned(rules)) == (offered, [])


@pytest.mark.parametrize(
    "steps",
    [
        ["announce danced()", "pay 3 silver"],
        ["announce joked()", "require noise > 0"],
        ["gain 2 wool from after(me)"],
        ["{as: after(me), do: pay 2 wool}"],
        ["require after(me).wool > 1"],
        ["{as: after(me), do: lose 1 wool}", "pay 3 silver"],
        ["{as: after(me), do: {if: bell in me.pouch, then: add 1 to noise}}", "pay 3 silver"],
        ["pay 1 silver to after(me)", "pay 3 silver"],
        ["gain 1 silver", "pay 1 silver to after(me)", "pay 3 silver"],
        ["require owner(bell) == after(me)"],
        ["pay after(me).fee * silver"],
        ["let gift = bell", "move gift to shelf", "pay 3 silver"],
    ],
)
def test_what_a_secret_keeps_from_the_look_ahead_gets_a_warning(tmp_path, steps):
    rules = load(tmp_path, steps)
    assert (is_offered(rules.start(2, 1)), warned(rules)) == (True, [len(steps)])


def test_a_theft_that_a_condition_has_tested_gets_none(tmp_path):
    assert warned(load(tmp_path, ["{if: after(me).wool > 0, then: gain 1 wool from after(me)}"])) == []


def test_a_failure_that_an_otherwise_catches_still_comes_after_the_triggers(tmp_path):
    game = load(tmp_path, ["{try: [announce sang(), pay 3 silver], otherwise: add 5 to noise}"]).start(2, 1)
    game.choose("perform")
    assert (game.view(2)["seats"]["2"]["hunch"], game.view(2)["table"]["noise"]) == (1, 5)


@pytest.mark.parametrize("steps", [["announce sang()", "pay 3 silver"], ["pay fee * silver"]])
def test_a_record_of_revision_1_keeps_the_options_that_it_had(tmp_path, steps):
    assert is_offered(start_as_of(1, load(tmp_path, steps), 2, 1))
