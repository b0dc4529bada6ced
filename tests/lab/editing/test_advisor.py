import pytest

from tablerules.lab.editing.advisor import Advisor
from tests.lab.editing import market

CARD, CART = "price metal name text", "price load name text"
STEP = "- let held = count(me.hand)"


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    return market.write(tmp_path_factory.mktemp("market"))


def offered(edition, name, old, marked, advisor=None):
    """What is offered at the `|`, once `marked` has taken the place of `old`."""
    edition = edition.with_text(name, edition.text(name).replace(old, marked.replace("|", ""), 1))
    return {word.name for word in (advisor or Advisor()).complete(edition, market.place(edition, name, marked))}


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("- require top(yard).|", CART),
        ("- require 1 + top(me.hand).pr|", CARD),
        ("- for: cart in yard\n        do: gain (cart.|", CART),
        ("- choose: thing\n        from: stall\n      - require thing.|", CARD),
        ("- require any(thing.| for thing in yard)", CART),
        ("- require count(thing in stall where thing.|", CARD),
        ('- say: "Top: {top(yard).|}"', CART),
        ("- require after(me).|", "hand gold worth seat total resources"),
        ("- let kept = Metal.|", "gold old_iron"),
        ("- require me.hand.|", ""),
        ("- end |", "play"),
    ],
)
def test_a_dot_is_followed_by_what_its_type_has(edition, marked, words):
    assert offered(edition, "game.yaml", STEP, marked) == set(words.split())


def test_a_parameter_has_the_type_that_it_is_given(edition):
    assert offered(edition, "game.yaml", "worth(card): card.price", "worth(card): card.|") == set(CARD.split())


def test_locals_are_offered_only_where_they_are_in_reach(edition):
    assert "held" in offered(edition, "game.yaml", "then: gain 1 gold", "then: require |")
    assert "held" not in offered(edition, "game.yaml", "do: move card to me.hand", "do: require |")


@pytest.mark.parametrize(
    ("name", "old", "marked", "some"),
    [
        ("game.yaml", "1, load: 2}", "1, |}", {"load", "count"}),
        ("variants/sale.yaml", "with: gain 2 gold", "with: gain top(yard).|", {"load"}),
        ("variants/sale.yaml", "{hand_size: 2}", "{|}", {"hand_size"}),
        ("scenarios/buying.yaml", "{me.gold: 2,", "{seat(2).|: 2,", {"hand", "gold"}),
        ("scenarios/buying.yaml", "move: buy Rock salt", "move: buy |", {"Rock salt", "Lamp"}),
        ("scenarios/buying.yaml", "start: play", "start: |", {"play"}),
    ],
)
def test_items_variants_and_scenarios_are_completed(edition, name, old, marked, some):
    assert some <= offered(edition, name, old, marked)


def test_new_locals_are_known_while_another_file_is_broken(edition):
    advisor = Advisor()
    advisor.remember(edition)
    broken = edition.with_text("display.yaml", "display: [oops")
    assert offered(broken, "game.yaml", STEP, "- let cart = top(yard)\n      - require cart.|", advisor) == set(
        CART.split()
    )


def test_a_line_with_an_open_quote_is_completed_without_any_earlier_reading(edition):
    assert offered(edition, "game.yaml", STEP, '- say: "Top: {top(yard).|') == set(CART.split())


def test_a_local_is_declared_by_its_nearest_binding(edition):
    edition = edition.with_text("game.yaml", market.GAME.replace(STEP, f"- let held = 0\n      {STEP}"))
    (found,) = Advisor().declarations(edition, market.place(edition, "game.yaml", "if: |held"))
    assert (found.line, found.column) == (44, 13)
