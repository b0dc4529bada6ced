"""Variants: each kind of change, each way to name a target, stacking, and their errors."""

import pytest

from tablerules.source.nodes import child, plain
from tests.source.folders import data, marked, only, read, words, write

BASE = """
format: 1
name: Test
players: {min: 2, max: 4}
settings:
  hand_size: {default: 3, min: 1}
enums:
  Suit: [clubs, hearts]
components:
  Card:
    fields: {rank: int}
    items:
      - {name: Low, rank: 1}
      - {name: St. Paul, id: paul, rank: 1}
      - {name: 1984, rank: 5}
definitions:
  fits(card): card.rank > 1
procedures:
  tidy: {if: a, then: shuffle deck}
actions:
  play:
    when: ready
    do:
      - choose: card
        from: me.hand
      - if: fits(card)
        then:
          - {name: reward, may: Cash in, do: gain 1 gold}
          - gain 1 gold
      - move card to pile
setup: shuffle deck
phases:
  deal: {do: tidy}
  turns: {turns: players, do: {one_of: play}}
scoring:
  categories: {gold: me.gold}
"""
LOW, PAUL, YEAR = (
    {"name": "Low", "rank": "1"},
    {"name": "St. Paul", "id": "paul", "rank": "1"},
    {"name": "1984", "rank": "5"},
)
REWARD = {"name": "reward", "may": "Cash in", "do": "gain 1 gold"}
THEN, ITEMS = ("actions", "play", "do", 1, "then"), ("components", "Card", "items")


def files(**variants):
    return {"game.yaml": BASE, **{f"variants/{name}.yaml": f"format: 1\n{text}" for name, text in variants.items()}}


def change(text):
    return f"changes:\n  - {text}\n"


CHANGES = [
    ("{set: players.max, to: 6}", ("players",), {"min": "2", "max": "6"}),
    ("{set: actions.play.cost, to: 2 gold}", ("actions", "play", "cost"), "2 gold"),
    ("{set: components.Card.items.1984.rank, to: 06}", (*ITEMS, 2, "rank"), "6"),
    ("{set: components.Card.items.paul.count, to: 2}", (*ITEMS, 1, "count"), "2"),
    ("{set: components.Card.items.'St. Paul'.rank, to: 2}", (*ITEMS, 1, "rank"), "2"),
    (
        "{set: components.Card.items.*.rank, where: {rank: 1}, to: 0}",
        ITEMS,
        [LOW | {"rank": "0"}, PAUL | {"rank": "0"}, YEAR],
    ),
    ("{set: actions.play.reward.cost, to: 1 gem}", (*THEN, 0), REWARD | {"cost": "1 gem"}),
    ("{replace: definitions.fits, with: true}", ("definitions",), {"fits(card)": "true"}),
    ("{replace: 'definitions.fits(a, b)', with: a > b}", ("definitions",), {"fits(a, b)": "a > b"}),
    ("{replace: actions.play.reward, with: [a, b]}", THEN, ["a", "b", "gain 1 gold"]),
    ("{replace: reward, in: actions, with: a}", THEN, ["a", "gain 1 gold"]),
    ("{replace: move  card to pile, in: actions.play, with: a}", ("actions", "play", "do", 2), "a"),
    ("{replace: {choose: card}, in: actions.play, with: a}", ("actions", "play", "do", 0), "a"),
    ("{replace: gain 1 gold, in: actions, all: true, with: [a, b]}", THEN, [REWARD | {"do": ["a", "b"]}, "a", "b"]),
    ("{replace: components.Card.items, with: more.csv}", ITEMS, [{"name": "Top", "rank": "9"}]),
    ("{add: more.csv, to: components.Card.items}", ITEMS, [LOW, PAUL, YEAR, {"name": "Top", "rank": "9"}]),
    ("{add: {name: New}, to: components.Card.items}", ITEMS, [LOW, PAUL, YEAR, {"name": "New"}]),
    (
        "{add: {wild: bool}, to: components.Card.fields}",
        ("components", "Card", "fields"),
        {"rank": "int", "wild": "bool"},
    ),
    (
        "{add: {of: a, add: 1}, to: components.Card.items.Low.modifiers}",
        (*ITEMS, 0, "modifiers"),
        [{"of": "a", "add": "1"}],
    ),
    ("{add: spades, to: enums.Suit}", ("enums", "Suit"), ["clubs", "hearts", "spades"]),
    ("{add: [a, b], to: setup}", ("setup",), ["shuffle deck", "a", "b"]),
    (
        "{add: {say: Done}, to: procedures.tidy}",
        ("procedures", "tidy"),
        [{"if": "a", "then": "shuffle deck"}, {"say": "Done"}],
    ),
    ("{add: willing, to: actions.play.when}", ("actions", "play", "when"), ["ready", "willing"]),
    ("{add: rest, to: phases.turns.do.one_of}", ("phases", "turns", "do"), {"one_of": ["play", "rest"]}),
    ("{add: me.gold, to: scoring.rank_by}", ("scoring", "rank_by"), ["total", "me.gold"]),
    ("{add: {pot: {type: int}}, to: table}", ("table",), {"pot": {"type": "int"}}),
    ("{remove: definitions.fits}", ("definitions",), {}),
    ("{remove: enums.Suit.clubs}", ("enums", "Suit"), ["hearts"]),
    ("{remove: components.Card.items.*, where: {rank: 1}}", ITEMS, [YEAR]),
    ("{remove: shuffle deck, in: procedures.tidy}", ("procedures", "tidy"), {"if": "a", "then": []}),
    ("{remove: actions.play.reward}", THEN, ["gain 1 gold"]),
    ("{insert: a, before: shuffle deck, in: setup}", ("setup",), ["a", "shuffle deck"]),
    ("{insert: [a, b], after: actions.play.reward}", THEN, [REWARD, "a", "b", "gain 1 gold"]),
    ("{insert: rest, after: play, in: phases}", ("phases", "turns", "do"), {"one_of": ["play", "rest"]}),
    ("{insert: {name: New}, before: components.Card.items.paul}", ITEMS, [LOW, {"name": "New"}, PAUL, YEAR]),
]


@pytest.mark.parametrize(("text", "path", "expected"), CHANGES, ids=[row[0] for row in CHANGES])
def test_a_change(tmp_path, text, path, expected):
    found = data(tmp_path, {**files(v=change(text)), "variants/more.csv": "Name;Rank\nTop;9"}, ["v"])
    for key in path:
        found = found[key]
    assert found == expected


@pytest.mark.parametrize("target", ["after: phases.deal", "before: phases.turns", "after: deal, in: phases"])
def test_a_phase_is_inserted_in_its_place(tmp_path, target):
    rules = data(tmp_path, files(v=change(f"{{insert: {{bid: {{do: a}}}}, {target}}}")), ["v"])
    assert list(rules["phases"]) == ["deal", "bid", "turns"]


def test_sections_declare_and_settings_set(tmp_path):
    variant = """name: Not the game's name
stand_in: The toll
include: parts/toll.yaml
players: {min: 1, max: 1}
settings: {hand_size: 7, fee: {default: 2}}
scoring: {categories: {cards: 1}, out_if: broke}
scenarios: [whatever the runner makes of it]
"""
    rules = data(tmp_path, {**files(v=variant), "variants/parts/toll.yaml": "triggers: {toll: {on: a, do: b}}"}, ["v"])
    assert (rules["name"], rules["stand_in"], rules["players"]) == ("Test", ["The toll"], {"min": "1", "max": "1"})
    assert rules["settings"] == {"hand_size": {"default": "7", "min": "1"}, "fee": {"default": "2"}}
    assert rules["scoring"] == {"categories": {"gold": "me.gold", "cards": "1"}, "out_if": "broke"}
    assert rules["triggers"] == {"toll": {"on": "a", "do": "b"}}


def test_what_a_variant_writes_keeps_its_position(tmp_path):
    variant = write(tmp_path / "elsewhere", {"mine.yaml": "format: 1\nsettings:\n  hand_size: 7"}) / "mine.yaml"
    source, _ = read(tmp_path / "game", files(), [variant])
    assert str(child(source.tree, "settings", "hand_size", "default").position) == f"{variant}:3:14"
    assert source.variants == (variant,)
    assert str(variant) in source.files


def test_a_change_to_an_alias_leaves_its_anchor_alone(tmp_path):
    given = files(v=change("{set: table.b.type, to: bool}")) | {"game.yaml": BASE + "table: {a: &a {type: int}, b: *a}"}
    assert data(tmp_path, given, ["v"])["table"] == {"a": {"type": "int"}, "b": {"type": "bool"}}


ERRORS = [
    (change("{remove: actions.paly}"), "missing-target", "paly", "did you mean `play`"),
    (change("{set: definitions.fist, to: 1}"), "missing-target", "fist", "did you mean `fits`"),
    (change("{set: definitions.bonus, to: 1}"), "missing-target", "bonus", "`add`"),
    (change("{set: components.Card.items.Lwo.rank, to: 1}"), "missing-target", "Lwo", "`Low`"),
    (change("{remove: actions.play.rewrad}"), "missing-target", "rewrad", "did you mean `reward`"),
    (change("{remove: move card to pale, in: actions}"), "missing-target", "move", "did you mean `move card to pile`"),
    (change("{remove: components.Card.items.*, where: {rank: 7}}"), "missing-target", "{rank", "no entry"),
    ("settings: {hand_sise: 1}", "missing-target", "hand_sise", "did you mean `hand_size`"),
    (change("{remove: gain 1 gold, in: actions}"), "ambiguous-target", "gain", "all: true"),
    (change("{remove: shuffle deck}"), "bad-change", "shuffle", "`in:`"),
    (change("{remove: actions..play}"), "bad-change", ".play", "not a path"),
    (change("{add: 1, to: definitions.fits}"), "bad-change", "definitions", "one value"),
    (change("{add: stop, to: actions.play}"), "bad-change", "stop", "mapping"),
    (change("{add: {play: {}}, to: actions}"), "duplicate-key", "play", "`replace`"),
    ("definitions: {fits(c): 1}", "duplicate-key", "fits", "`changes`"),
    (change("{set: actions.play.cots, to: 1 gold}"), "unknown-key", "cots", "did you mean `cost`"),
    (change("{add: {gian: 1}, to: setup}"), "unknown-key", "gian", "did you mean `gain`"),
    ("actions: {rest: {txet: Rest}}", "unknown-key", "txet", "did you mean `text`"),
    (change("{replcae: setup, with: a}"), "unknown-key", "replcae", "did you mean `replace`"),
    (change("{set: setup, with: a}"), "unknown-key", "with", "`to`"),
    (change("{insert: a, in: setup}"), "missing-key", "{insert", "`before` or `after`"),
    (change("set: setup\n    to:"), "empty-value", "to:", "`remove`"),
    (change("{set: players.max, to: 13}"), "bad-value", "13", "at most 12"),
    (change("{add: more.yaml, to: include}"), "bad-change", "include", "top of the variant"),
    ("extends: v", "include-cycle", "v", "leads back"),
    ("extends: nothing", "unknown-variant", "nothing", "no variant"),
]


@pytest.mark.parametrize(("text", "code", "spot", "advice"), ERRORS, ids=[row[0][-45:] for row in ERRORS])
def test_an_error_points_into_the_variant(tmp_path, text, code, spot, advice):
    found = only(tmp_path, files(v=text), ["v"])
    assert (found.code, found.position.file) == (code, str(tmp_path / "variants" / "v.yaml"))
    assert marked(found).startswith(spot)
    assert advice in words(found)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("settings: {hand_size: 4}", "settings: {hand_size: 5}"),
        ("settings: {hand_size: 4}", change("{set: settings.hand_size.default, to: 5}")),
        (change("{set: actions.play.cost, to: a}"), change("{remove: actions.play}")),
        (change("{replace: actions.play, with: {}}"), change("{set: actions.play.cost, to: a}")),
        (change("{add: a, to: setup}"), change("{replace: setup, with: b}")),
        (change("{set: actions.play.reward.cost, to: a}"), change("{remove: reward, in: actions}")),
        (change("{replace: move card to pile, in: actions, with: a}"), change("{replace: a, in: actions, with: b}")),
        ("players: {min: 1, max: 1}", change("{set: players.max, to: 2}")),
    ],
)
def test_two_variants_on_one_target_warn(tmp_path, first, second):
    found = only(tmp_path, files(a=first, b=second), ["a", "b"])
    assert (found.severity, found.code) == ("warning", "variant-overlap")
    assert found.position.file.endswith("b.yaml")
    assert "a.yaml:" in found.message


def test_variants_stack_in_order(tmp_path):
    given = files(a="settings: {hand_size: 4}", b="settings: {hand_size: 5}")
    for order, value in ((["a", "b"], "5"), (["b", "a"], "4")):
        assert child(read(tmp_path, given, order)[0].tree, "settings", "hand_size", "default").text == value


def test_adding_side_by_side_gives_no_warning(tmp_path):
    def variant(name):
        changes = f"{{add: {name}, to: setup}}, {{insert: {name}, before: shuffle deck, in: setup}}"
        return f"actions: {{{name}: {{}}}}\nscoring: {{categories: {{{name}: 1}}}}\nchanges: [{changes}]"

    rules = data(tmp_path, files(a=variant("a"), b=variant("b")), ["a", "b"])
    assert rules["setup"] == ["a", "b", "shuffle deck", "a", "b"]
    assert list(rules["actions"]) == ["play", "a", "b"]


@pytest.mark.parametrize("asked", [["c"], ["a", "c"], ["c", "b", "a"]])
def test_what_is_extended_applies_first_once_and_without_warning(tmp_path, asked):
    given = files(
        a="settings: {hand_size: 4}\n" + change("{add: a, to: setup}"),
        b="extends: a\n" + change("{add: b, to: setup}"),
        c="extends: b\nsettings: {hand_size: 5}",
    )
    rules = data(tmp_path, given, asked)
    assert (rules["setup"], rules["settings"]["hand_size"]["default"]) == (["shuffle deck", "a", "b"], "5")


@pytest.mark.parametrize(
    "target", ["discard card, in: actions", "actions.play.do.discard card", "{may: Sell}, in: actions.play"]
)
def test_a_reworded_step_is_found_by_its_earlier_text(tmp_path, target):
    reworded = {"game.yaml": f"{BASE}reworded: {{discard  card: move card to pile, Sell: Cash in}}"}
    source, found = read(tmp_path, files(a=change(f"{{remove: {target}}}")) | reworded, ["a"])
    left = str(plain(source.tree)["actions"])
    assert found == [] and ("Cash in" in left, "to pile" in left) == ("Sell" not in target, "Sell" in target)
