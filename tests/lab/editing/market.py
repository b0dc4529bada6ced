"""A small ruleset with a table, a display, a variant and scenarios, in which several names have namesakes."""

from tablerules.source.editing.draft import Draft
from tablerules.source.tree import Position

GAME = """\
format: 1
name: Market
players: {min: 2, max: 2}
include: display.yaml
settings:
  hand_size: {default: 1, text: Cards dealt}
enums:
  Metal: [gold, old_iron]
resources:
  gold: {start: 3}   # gold is also a Metal
components:
  Card:
    fields: {price: int, metal: Metal}
    label: "{name} ({price})"
    starts_in: stall
    items: cards.csv
  Cart:
    fields: {price: int, load: int}
    starts_in: yard
    items:
      - {name: Barrow, price: 1, load: 2}
      - {name: Sledge, price: 2, load: 3, count: 0}
table:
  stall: {holds: Card, seen_by: everyone}
  yard: {holds: Cart, seen_by: everyone}
each_player:
  hand: {holds: Card, seen_by: everyone}
definitions:
  worth(card): card.price + (if card.metal == gold then 1 else 0)
actions:
  buy:
    for: card in stall
    when: card.price <= me.gold
    cost: card.price * Resource.gold
    do: move card to me.hand
  rest:
    do: gain top(yard).price * Resource.gold   # a Cart's price
phases:
  play:
    turns: players
    do:
      - one_of: [buy, rest]
      - let held = count(me.hand)
      - if: held >= hand_size and Lamp in me.hand
        then: gain 1 gold
scoring:
  categories:
    goods: sum(worth(card) for card in me.hand)
    spice: if 'Rock salt' in me.hand then 1 else 0
"""
CARDS = """\
Name,Price,Metal
Lamp,2,Gold
Rock salt,1,Old Iron
Crown,9,gold
"""
DISPLAY = """\
display:
  colours: {gold: yellow}
  table:
    stall: {show: stall, sorted_by: metal, picks: buy}
  reasons:
    card.price <= me.gold: you can't afford it
"""
VARIANT = """\
format: 1
settings: {hand_size: 2}
changes:
  - set: components.Card.items.Lamp.price
    to: 3
  - set: components.Card.items.*.price
    where: {metal: old_iron}
    to: 0
  - replace: gain 1 gold
    in: phases.play
    with: gain 2 gold
  - set: actions.buy.text
    to: Buy {card}
"""
SCENARIOS = """\
format: 1
scenarios:
  - name: A lamp pays one back
    given: {me.gold: 2, stall: [Lamp, Rock salt, Crown]}
    start: play
    script:
      - refused: [buy Crown]
      - moves: [buy Lamp]
      - expect: {me.gold: 1, me.hand: [Lamp]}
        scores: {1: {goods: 3}}
        told: {1: [gains 1 gold]}
  - name: Salt is free in the sale
    variants: sale
    start: play
    script:
      - move: buy Rock salt
      - expect: [me.gold == 3]
"""
FILES = {
    "game.yaml": GAME,
    "cards.csv": CARDS,
    "display.yaml": DISPLAY,
    "variants/sale.yaml": VARIANT,
    "scenarios/buying.yaml": SCENARIOS,
}


def write(folder, changes=None):
    """Writes the ruleset, with other contents for the files in `changes`, and gives it as an edition."""
    for name, content in (FILES | (changes or {})).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Draft(folder / "game.yaml").saved


def place(edition, name, marked):
    """The position of the `|` in a piece of a file's text."""
    text = edition.text(name)
    offset = text.index(marked.replace("|", "")) + marked.index("|")
    column = offset - text.rfind("\n", 0, offset)
    return Position(str(edition.game.parent / name), text.count("\n", 0, offset) + 1, column)
