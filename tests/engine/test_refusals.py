"""Whatever is not on offer is explained, in the ruleset's words if it has some."""

import pytest

from tablerules.engine.displaying import Displayer
from tablerules.engine.reasons import refusals_in_words
from tests.support import load_text

SHOP = """
components:
  Card:
    fields: {rank: int}
    state: {worn: {type: bool}}
    starts_in: stall
    items: [{name: Hat, rank: 1}, {name: Hat, rank: 2}, {name: Boot, rank: 1, count: 2}]
table:
  stall: {holds: Card, seen_by: everyone}
setup: set last(stall).worn = true
phases: {play: {turns: players, do: {one_of: [OFFERS, {name: rest, do: []}]}}}
scoring: {categories: {nothing_yet: 0}}
"""


def refused(folder, offers, more):
    rules = load_text(folder, SHOP.replace("OFFERS", offers) + more)
    game = rules.start(2, seed=1)
    assert rules.warnings == ()
    return [(one.key, one.label, one.reason) for one in refusals_in_words(game, Displayer(game, 1))]


def test_another_item_of_an_offered_name_is_explained_but_not_another_copy(tmp_path):
    buy = "actions: {buy: {for: card in stall, when: card.rank == 1 and not card.worn, do: []}}"
    reason = "`card.rank == 1 and not card.worn` does not hold"
    assert refused(tmp_path, "buy", buy) == [("buy Hat (2)", "Buy: Hat (2)", reason)]


def test_an_offered_action_is_explained_for_its_other_argument(tmp_path):
    bid = 'actions: {bid(n): {text: "Bid {n}", when: n < 2, do: []}}'
    assert refused(tmp_path, "bid(1), bid(2)", bid) == [("bid (2)", "Bid 2", "`n < 2` does not hold")]


@pytest.mark.parametrize(
    ("choice", "key"),
    [
        ("from: stall, where: x.rank == 2, exactly: 2", "x.rank == 2"),
        ("from: stall, where: x.rank == 3", "x.rank == 3"),
        ("from: stall, where: [x.rank == 1, x.worn], at_least: 2", "x.worn"),
        ("from: card in stall where card.worn, exactly: 2", "card in stall where card.worn"),
        ("from: stall, exactly: 5", "stall"),
    ],
)
def test_a_choice_with_too_little_to_choose_from_has_its_own_words(tmp_path, choice, key):
    more = f"actions: {{buy: {{do: {{choose: x, {choice}}}}}}}\ndisplay: {{reasons: {{{key}: sold out}}}}"
    assert refused(tmp_path, "buy", more) == [("buy", "Buy", "sold out")]


def test_empty_words_for_single_options_do_not_hide_the_move(tmp_path):
    more = 'actions: {buy: {do: {choose: x, from: stall, where: x.rank == 3}}}\ndisplay: {reasons: {x.rank == 3: ""}}'
    assert refused(tmp_path, "buy", more) == [("buy", "Buy", "there is nothing to choose")]
