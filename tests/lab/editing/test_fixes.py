import pytest

from tablerules.lab.editing.fixes import fixes_for
from tablerules.lab.editing.problems import problems_in
from tablerules.source.editing.splicing import spliced
from tests.lab.editing import market

STEP = "- let held = count(me.hand)"


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    return market.write(tmp_path_factory.mktemp("market"))


def mended(edition, name, right, wrong):
    """The file's text after each fix that is offered for the first problem."""
    edition = edition.with_text(name, market.FILES[name].replace(right, wrong))
    first = next(one for one in problems_in(edition, edition.game.parent / name) if one.code != "unused-name")
    return [spliced(edition.text(name), [fix.splice]) for fix in fixes_for(edition, first)]


@pytest.mark.parametrize(
    ("wrong", "rights"),
    [
        ("- let held = count(hand)", [STEP]),
        ("- let held = me.hand.length  # how many", [STEP + "  # how many"]),
        ("- let held = count me.hand", [STEP]),
        (f"{STEP}\n      - held += 1  # one more", [f"{STEP}\n      - add 1 to held  # one more"]),
        ("- require 1 > 0 && cuont(stall) > 0", ["- require 1 > 0 and cuont(stall) > 0"]),
        ("- require 'Rock slat' in stall", ["- require 'Rock salt' in stall"]),
        ("- let held = gold", ["- let held = Metal.gold", "- let held = Resource.gold"]),
        ("- gain 1 gold if round > 1", ["- if: round > 1\n        then: gain 1 gold"]),
        ("- pay {gold: 2}", ["- pay 2 gold"]),
        ("- say: Apollo 11: the landing", ['- say: "Apollo 11: the landing"']),
        ("- say: Card #3", ['- say: "Card #3"']),
        ("- {if: max(1, 2) > 1, then: stop}", ["- if: max(1, 2) > 1\n        then: stop"]),
        # These help lines only give an example.
        ("- require 1 < round < 3", []),
        ("- gain 1 gold coins", []),
        ("- let held = count(stall, 1)", []),
    ],
)
def test_the_mend_that_the_help_names_is_made(edition, wrong, rights):
    assert mended(edition, "game.yaml", STEP, wrong) == [market.GAME.replace(STEP, right) for right in rights]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("game.yaml", "format: 1\n", ""),
        ("game.yaml", "    cost:", "    csot:"),
        ("cards.csv", "Crown,9,gold", "Crown,9,glod"),
        ("variants/sale.yaml", "items.Lamp.", "items.Lmap."),
        ("scenarios/buying.yaml", "[me.gold == 3]", "[me.gold = 3]"),
    ],
)
def test_each_sort_of_file_can_be_mended(edition, name, right, wrong):
    assert mended(edition, name, right, wrong) == [market.FILES[name]]
