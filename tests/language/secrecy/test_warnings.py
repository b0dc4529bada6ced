"""A step that gives a secret away gets a warning, and the usual ways of playing with hidden cards get none."""

import pytest

from tablerules.engine.rules import program_of
from tests.support import load_text

TABLE = """
resources: {gold: {start: 5}, gem: {start: 1, seen_by: owner}, jade: {start: 1, supply: 9, seen_by: owner}}
enums: {Colour: [red, blue]}
components:
  Card:
    fields: {rank: int, colour: Colour, price: {type: cost, default: 1 gold}, use: steps}
    state: {marked: {type: bool}}
    starts_in: deck
    active_while: ACTIVE
    items:
      - {name: King, rank: 3, colour: red, use: gain 1 gold, triggers: [{on: dawn, do: gain 1 gold}]}
      - {name: Shield, rank: 1, colour: blue, count: 9}
  Room:
    state: {guests: {holds: Card, seen_by: nobody}}
    items: [{name: Hall}, {name: Attic}]
table:
  deck: {holds: Card, seen_by: nobody, refill_from: [row]}
  row: {holds: Card, seen_by: everyone}
  tally: {type: int}
  pointer: {type: optional Card}
each_player:
  hand: {holds: Card, seen_by: owner}
  down: {holds: Card, seen_by: owner}
  brow: {holds: Card, seen_by: others}
  laid: {holds: Card, seen_by: everyone}
  bid: {type: int, seen_by: owner}
  hidden_points: {type: int, seen_by: owner}
definitions:
  ranks(cards): sum(card.rank for card in cards)
procedures:
  score_hand: add ranks(me.hand) to tally
actions:
  buy: {for: card in me.hand, cost: card.price, do: [move card to me.laid, card.use]}
setup:
  - shuffle deck
  - {for: p in players, do: draw 2 from deck to p.hand}
phases:
"""
LEAKS = {
    "a public variable": "set tally = me.bid",
    "a public variable that points at a hidden card": "set pointer = top(deck)",
    "a condition": "{if: King in me.hand, then: gain 1 gold}",
    "a line of the log": "{if: King in me.hand, then: {say: Aha}}",
    "a look": "{for: p in others(me) where King in p.hand, do: reveal p.hand to me}",
    "whose a card is": "{as: owner(King) otherwise me, do: gain 1 gold}",
    "what a card lies on": "{if: 'holder(King, Room) == Hall', then: add 1 to tally}",
    "a number of draws": "draw me.bid from deck to me.hand",
    "a number of cards moved": "move (card in me.hand where card.rank > 1) to deck",
    "where a named card comes from": "move King to deck",
    "a die's faces": "roll die from 0..me.bid",
    "a name set under a condition": "[let n = 0, {if: me.bid > 1, then: set n = 1}, set tally = n]",
    "the steps after a stop": "[{if: me.bid > 1, then: stop}, add 1 to tally]",
    "the end of the game": "{if: me.bid > 1, then: end game}",
    "a skipped question": "{choose: n, from: 0..me.bid, auto: true, secret: true}",
    "a question skipped for what follows": "[{choose: n, from: 0..3, auto: true}, require n <= me.bid]",
    "having nothing to choose": "{choose: card, from: me.hand, where: card.rank > 1, otherwise: []}",
    "a number of secret picks": "{choose: ns, from: 1..3, up_to: 2, secret: true}",
    "a try": "{try: move King from me.hand to row, otherwise: lose 1 gold}",
    "a secret answer": "{may: Work, secret: true, do: gain 1 gold}",
    "a hidden card's own steps": "[{choose: card, from: me.hand}, card.use, move card to me.down]",
    "a mark on a hidden card": "[{for: card in me.hand, do: set card.marked = true}, {say: '{King.marked}'}]",
    "a showing that only one branch has": "{if: top(deck).rank > 1, then: reveal top(deck)}",
    "a hand that has changed since it was shown": "[reveal me.hand, draw 1 from deck to me.hand, score_hand]",
    "a variable on show that may be changed": "[reveal me.bid, {if: King in me.hand, then: set me.bid = 1}]",
    "whose variable is shown": "reveal (owner(King) otherwise me).bid",
    "resources behind a screen": "{if: me.gem > 2, then: add 1 to tally}",
    "the supply of such a resource": "gain me.bid * jade",
    "a change in plain view, untold": "{seen_by: me, do: {may: Work, do: add 1 to tally}}",
}
BLIND_OPTIONS = {
    "another's hand": "{choose: card, from: after(me).hand, where: card.rank > 1}",
    "one's own brow": "{choose: n, from: card.rank for card in me.brow}",
    "whose a card is": "{choose: p, from: players, where: p != owner(King)}",
    "another's screen": "{may: Rob, when: after(me).gem > 0, do: []}",
}
SOUND = {
    "a reaction": "{as: after(me), do: {may: Block, when: Shield in me.hand, do: move Shield from me.hand to row}}",
    "a card with a price": "{one_of: [buy]}",
    "paying before laying": "[{choose: card, from: me.hand}, pay card.price, move card to me.laid, card.use]",
    "a face-down play": "[{choose: cards, from: me.hand, up_to: 2}, move cards to me.down]",
    "two picks": "[{choose: a, from: me.hand}, {choose: b, from: me.hand}, move a to deck, move b to deck]",
    "a blind pick": "[{choose: card, from: after(me).hand}, move card to me.hand]",
    "a card turned up": "[let c = top(deck), {if: c.rank > 1, then: move c to row, else: move c to me.laid}]",
    "a card from the row": "[{choose: card, from: row}, draw 1 from deck to row, move card to me.hand]",
    "a face-up card's owner": "{for: p in players, do: {for: c in p.laid, do: {as: owner(c), do: gain 1 gold}}}",
    "a named card that lies face up": "{if: King in row, then: move King to me.hand}",
    "gathering all cards": "[move Card to deck, shuffle deck]",
    "a hand that is shown": "[reveal me.hand, score_hand]",
    "all hands shown": "[{for: p in players, do: reveal p.hand}, {for: p in players, do: p.score_hand}]",
    "a look at a secret target": "[{choose: p, from: players, secret: true}, {seen_by: me, do: reveal p.bid}]",
    "a private look at one": "[{choose: p, from: players, secret: true}, reveal p.bid to me]",
    "a count that is shown": "[let n = count(c in me.hand where c.rank > 1), reveal n, gain n * gold]",
    "a name set, then shown": "[let n = 0, set n = me.bid, reveal n, {choose: m, from: 0..n}, set tally = m]",
    "a hand that me is shown": "[reveal after(me).hand to me, {choose: n, from: c.rank for c in after(me).hand}]",
    "another's brow": "[{choose: p, from: others(me)}, {choose: n, from: 1..3, where: n < ranks(p.brow)}]",
    "secret points": "{if: King in me.hand, then: add 1 to me.hidden_points}",
    "a text": "{say: '{owner(King)} has it, and {me} bid {me.bid}'}",
    "an untold look": "{seen_by: me, do: {for: p in others(me) where King in p.hand, do: reveal p.hand}}",
    "an untold question": "{seen_by: me, do: {if: King in me.hand, then: [{choose: n, from: 1..2}, set me.bid = n]}}",
    "what is meant to be known": "{if: King in me.hand, then: gain 1 gold, openly: true}",
    "paying from behind a screen": "[pay 1 gem or 1 jade, gain me.bid * gem, gain 1 at random from after(me)]",
}


def warnings_of(folder, phases, active="this in me.laid"):
    rules = load_text(folder, TABLE.replace("ACTIVE", active) + phases)
    return [each.code for each in program_of(rules).warnings if each.code in ("secret-leak", "hidden-dependency")]


def turns(steps):
    return f"  play: {{turns: players, do: {steps}}}\n"


@pytest.mark.parametrize("case", LEAKS)
def test_a_leak_by(tmp_path, case):
    assert warnings_of(tmp_path, turns(LEAKS[case])) == ["secret-leak"]


@pytest.mark.parametrize("case", BLIND_OPTIONS)
def test_options_that_hang_on(tmp_path, case):
    assert warnings_of(tmp_path, turns(BLIND_OPTIONS[case])) == ["hidden-dependency"]


@pytest.mark.parametrize("case", SOUND)
def test_no_warning_for(tmp_path, case):
    assert warnings_of(tmp_path, turns(SOUND[case])) == []


@pytest.mark.parametrize(
    "phase",
    [
        "{when: King in seat(1).hand, do: []}",
        "{until: top(deck).rank > 1, do: shuffle deck}",
        "{turns: p in players by p.bid, do: []}",
        "{turns: players, skip_if: King in me.hand, do: {may: Wait, do: []}}",
        "{together: {if: King in me.hand, then: {may: Wait, do: []}}}",
        "{together: {choose: ns, from: 1..3, up_to: 2}, then: set me.bid = count(ns)}",
    ],
)
def test_a_leak_by_the_course_of_play(tmp_path, phase):
    assert warnings_of(tmp_path, f"  play: {phase}\n") == ["secret-leak"]


@pytest.mark.parametrize(
    "phase",
    [
        "{together: {choose: n, from: 0..me.gold}, then: lose n * gold}",
        "{together: {choose: cards, from: me.hand, up_to: 2}, then: move cards to after(me).hand}",
        "{together: {choose: card, from: me.hand}, then: [move card to me.laid, card.use]}",
        "{each_player: [reveal me.hand, {if: ranks(me.hand) > ranks(after(me).hand), then: gain 1 gold}]}",
    ],
)
def test_no_warning_for_what_the_phase_goes_on_to_show(tmp_path, phase):
    assert warnings_of(tmp_path, f"  play: {phase}\n") == []


@pytest.mark.parametrize(
    ("active", "codes"),
    [("'true'", ["secret-leak"]), ("this in me.laid", [])],
)
def test_a_trigger_leaks_if_it_works_from_a_hand(tmp_path, active, codes):
    assert warnings_of(tmp_path, turns("announce dawn"), active) == codes
