"""A newcomer's slips in the starter game. Each gives one error, at the slip, with the fix."""

import pytest

import tablerules
from tests.cli.running import run

# what was there; the slip, with ^ where the message must point; part of the message or its help
SLIPS = [
    ("treasure.points for", "treasure.^pionts for", "did you mean `points`?"),
    ("gain found * gold", "gain ^found", "`n * gold`"),
    ("gain found * gold", "gain found ^gold", "`gain found * gold`"),
    ("gain found * gold", "add 2 to ^gold", "`gain`"),
    ("gain found * gold", "^if found > 1 then gain 1 gold", "write `if: ...`"),
    ("to me.hoard", "to ^hoard", "write `me.hoard`"),
    ("treasure to me.hoard", "treasure ^into me.hoard", "`move treasure to me.hoard`"),
    ("round == rounds", "^rounds", "a condition is needed"),
    ("round == rounds", "^len(deck) == 0", "`count(...)`"),
    ("round == rounds", "round > 3 ^AND round < 9", "`and`"),
    ("round == rounds", "count(^me.hand) == 0", "needs a `me`"),
    ("for: treasure in me.hand", "for: ^me.hand", "`item in list"),
    ("Buy {treasure}", "Buy {^tresure}", "did you mean `treasure`?"),
    ("price: int", "price: ^integer", "did you mean `int`?"),
    ("price: 3,", "price: ^three,", "`three`"),
    ("seen_by: owner", "seen_by: ^me", "`owner`"),
    ("holds: Treasure, seen_by: nobody", "holds: ^Treasures, seen_by: nobody", "did you mean `Treasure`?"),
    ("roll found from 1..3", "roll found from 1 ^to 3", "`roll die from 1..6`"),
    ("- shuffle deck", "- ^Shuffle deck", "did you mean `shuffle`?"),
    ("sum(treasure.points for treasure in me.hoard)", "sum(me.hoard.^points)", " for "),
]


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    run("new", folder)
    return (folder / "game.yaml").read_text("utf-8")


@pytest.mark.parametrize(("right", "wrong", "words"), SLIPS, ids=[wrong for _, wrong, _ in SLIPS])
def test_a_slip(starter, tmp_path, right, wrong, words):
    before, after = starter.replace(right, wrong, 1).split("^")
    (tmp_path / "game.yaml").write_text(before + after, "utf-8")
    with pytest.raises(tablerules.RulesetError) as raised:
        tablerules.load(tmp_path)
    places = [(found.position.line, found.position.column) for found in raised.value.diagnostics]
    assert places == [(before.count("\n") + 1, len(before) - before.rfind("\n"))], str(raised.value)
    assert words in str(raised.value)
