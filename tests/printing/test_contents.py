"""What goes into the box, and what the player aid says."""

import pytest

import tablerules
from tablerules.printing.contents import make_kit
from tablerules.printing.kit import changed_since
from tablerules.source.diagnostics import RulesetError
from tests.printing.reading import deck_of
from tests.support import load_text

MARKET = """
    settings:
      hand_size: {default: 3}
      taxes: {default: false}
    resources: {coin: {plural: coins, start: 2, supply: 17}}
    components:
      Good:
        fields: {worth: int, use: steps}
        starts_in: pile
        items:
          - {name: Salt, worth: 2, use: gain 3 coin}
          - {name: Silk, worth: 5, text: Sells dear, use: gain 9 coin}
      Rate:
        fields: {percent: int}
        items: [{name: Harbour, percent: 10}]
    table: {pile: {holds: Good, seen_by: nobody, text: Warehouse}}
    each_player: {hand: {holds: Good, seen_by: owner}}
    definitions:
      is_rich: me.coin >= 10
      never_used: 77
    setup: [shuffle pile]
    phases:
      trade:
        text: Market day
        turns: players
        do:
          - one_of: [buy]
          - {if: taxes, then: lose 1 coin}
    actions:
      buy: {text: Buy goods, when: not is_rich, cost: 2 coin, do: restock}
    procedures:
      restock:
        - roll luck from 1..6
        - draw hand_size from pile to me.hand
    scoring:
      categories: {goods: sum(good.worth for good in me.hand)}
      rank_by: [total, -me.coin]
"""


def aid_of(rules):
    return {heading: [f"{line.lead} {line.text}".strip() for line in lines] for heading, lines in make_kit(rules).aid}


def test_the_aid_gives_the_rules_in_their_own_words(tmp_path):
    aid = aid_of(load_text(tmp_path, MARKET))
    assert aid["You also need"][0] == "A die or lots for the numbers 1 to 6"
    assert {"Warehouse: face down", "Coins: at first 2", "Shuffle Warehouse"} <= set(aid["Set-up"])
    assert aid["Phases"] == ["Market day Turn order: the players.", "Do one of these:", "Buy goods →"]
    assert aid["Actions"] == ["Buy goods Costs 2 coins.", "Only if not is rich", "Restock →"]
    assert aid["Scoring"][1:] == ["The winner has the highest total score", "If that is a tie, the lowest coins"]
    assert aid["Steps in detail →"][-1] == "Draw 3 from Warehouse to your hand"
    assert aid["Terms"] == ["Is rich your coins is at least 10"]
    assert aid["Rates"] == ["Harbour Percent: 10"]


def test_the_aid_follows_the_settings(tmp_path):
    aid = aid_of(load_text(tmp_path, MARKET, settings={"taxes": True, "hand_size": 4}))
    assert aid["Phases"][-1] == "Lose 1 coin"
    assert aid["Steps in detail →"][-1] == "Draw 4 from Warehouse to your hand"


def test_a_condition_that_a_card_can_change_is_not_taken_as_settled(tmp_path):
    rules = deck_of(
        tmp_path,
        "{name: Pass, modifiers: [{of: may_enter, set: true}]}",
        more="settings: {open: {default: false}}\ndefinitions: {may_enter: open}\n"
        "actions: {enter: {when: may_enter, do: []}}",
    )
    assert aid_of(rules)["Actions"] == ["Enter", "Only if may enter"]


def test_without_hints_a_card_has_its_text_and_fields_or_else_its_ability_in_words(tmp_path):
    goods, tokens = make_kit(load_text(tmp_path, MARKET)).decks
    assert [card.face.lines for card in goods.cards] == [("Worth: 2", "Use: Gain 3 coins"), ("Sells dear", "Worth: 5")]
    assert [(card.name, card.count) for card in tokens.cards] == [("Coin", 17)]


def test_a_face_is_printed_without_what_only_play_puts_on_it(tmp_path):
    display = """
    display:
      faces:
        Good:
          corner: "{this.worth}"
          note: Worth {2 * this.worth} in winter
          show: [{when: this in me.hand, text: In hand}, me.coin]
    """
    face = make_kit(load_text(tmp_path, MARKET + display)).decks[0].cards[0].face
    assert (face.title, face.corner, face.lines) == ("Salt", "2", ("Worth 4 in winter",))


def test_hints_choose_the_form_and_the_number(tmp_path):
    hints = "    display: {print: {Good: {as: nothing}, Rate: {as: cards, copies: 3}, coin: {copies: 5}}}"
    assert [(deck.name, deck.count) for deck in make_kit(load_text(tmp_path, MARKET + hints)).decks] == [
        ("Rates", 3),
        ("Tokens", 5),
    ]


@pytest.mark.parametrize(
    ("hint", "said"),
    [
        ("Crad: {size: mini}", "did you mean `Card`"),
        ("Card: {size: huge}", "poker"),
        ("Card: {size: 2.5x3.5}", "2.5 by 3.5 mm"),
    ],
)
def test_a_wrong_hint_is_an_error_at_its_line(tmp_path, hint, said):
    with pytest.raises(RulesetError) as raised:
        make_kit(deck_of(tmp_path, "{name: Elk}", more=f"display: {{print: {{{hint}}}}}"))
    (fault,) = raised.value.diagnostics
    assert fault.position.line == 8 and said in fault.help


def test_only_what_changed_is_printed_again(tmp_path):
    before = make_kit(
        deck_of(tmp_path, "{name: Elk, count: 2}", "{name: Owl, text: Hoots}", "{name: Fox, count: 3}", "{name: Eel}")
    )
    after = make_kit(
        deck_of(tmp_path, "{name: Eel}", "{name: Elk, count: 5}", "{name: Owl, text: Hunts}", "{name: Fox}")
    )
    changes = changed_since(before, after)
    assert [(card.name, card.count) for card in changes.decks[0].cards] == [("Elk", 3), ("Owl", 1)]
    old_owl, new_owl = before.decks[0].cards[1], after.decks[0].cards[2]
    assert old_owl.mark != new_owl.mark
    assert [line.partition(" (")[0] for line in changes.discards] == [
        "1 \N{MULTIPLICATION SIGN} Owl",
        "2 \N{MULTIPLICATION SIGN} Fox",
    ]
    assert old_owl.mark in changes.discards[0] and changes.aid == ()
    assert changed_since(after, after).is_empty


def test_lost_in_time_and_time_collectors_have_the_rulebooks_components():
    assert make_kit(tablerules.load("lost-in-time")).decks[0].count == 75
    kit = make_kit(tablerules.load("time-collectors"))
    assert [deck.count for deck in kit.decks] == [50, 8, 24 + 4]  # The tokens are the crystals and the pawns.
    assert sorted(len(board.spaces) for board in kit.boards) == [9, 12, 12, 12, 12]
    reserved = [[space.face.lines for space in board.spaces if space.face.lines] for board in kit.boards[-4:]]
    assert len({tuple(lines) for lines in reserved}) == 4  # Each seat's board reserves spaces for another kind.


def test_more_pieces_than_anyone_could_cut_out_are_refused(tmp_path):
    with pytest.raises(RulesetError, match="10,500 cards and tokens"):
        make_kit(deck_of(tmp_path, "{name: Elk, count: 21}", more="display: {print: {Card: {copies: 500}}}"))
