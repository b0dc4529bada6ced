"""Small games whose answers can be worked out, for the tests of `compare`, `audit` and `tune` and their calibration."""

NAMES = ("Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hen")


def market(**points):
    """Each player buys one of three cards four times, and adds two dice. A card is worth 3 unless `points` names it.

    Every offer is dealt afresh, so cards of equal points are equal in every way.
    """
    items = "".join(f"      - {{name: {name}, points: {points.get(name, 3)}, count: 3}}\n" for name in NAMES)
    return f"""\
format: 1
name: Market
players: {{min: 2, max: 4}}
components:
  Card:
    starts_in: deck
    fields: {{points: int}}
    items:
{items}table:
  deck: {{holds: Card, seen_by: nobody}}
  row: {{holds: Card, seen_by: everyone}}
each_player:
  bought: {{holds: Card, seen_by: everyone}}
  luck: {{type: int}}
actions:
  buy:
    for: card in row
    do: move card to me.bought
phases:
  shop:
    until: round == 4
    turns: players
    do:
      - shuffle deck
      - draw 3 from deck to row
      - one_of: [buy]
      - move row to deck
  dice:
    each_player:
      - roll one from 1..6
      - roll other from 1..6
      - set me.luck = one + other
scoring:
  categories:
    cards: sum(card.points for card in me.bought)
    luck: me.luck
"""


# Each player rolls two dice, and seat 1 adds 3. So the game is fair when seat 2's head start is 3. `flavour`
# changes nothing, and the Flag's `bonus` is a head start too.
LOPSIDED = """\
format: 1
name: Lopsided
players: {min: 2, max: 2}
settings:
  head_start: {default: 0, min: 0, max: 50}
  flavour: {default: 2}
components:
  Token:
    starts_in: box
    fields: {bonus: int}
    items:
      - {name: Flag, bonus: 0}
table:
  box: {holds: Token, seen_by: everyone}
each_player:
  points: {type: int}
phases:
  play:
    each_player:
      - roll one from 1..6
      - roll other from 1..6
      - set me.points = one + other + 0 * flavour
scoring:
  categories:
    dice: me.points
    start: if me.seat == 1 then 3 else head_start + Flag.bonus
"""
