format: 1
name: Armies
text: >
  A plan is the cards that are bought through the game. Each unit scores for every enemy unit of the sort that it beats.
  Farms help any plan, and Statues none.
players: {min: 2, max: 2}
settings:
  lopsided: {default: false, text: "Archers beat Riders too, and so beat all"}
components:
  Card:
    fields: {price: int}
    starts_in: market
    items:
      - {name: Pike, price: 2, count: 16}
      - {name: Rider, price: 2, count: 16}
      - {name: Archer, price: 2, count: 16}
      - {name: Farm, price: 1, count: 2}
      - {name: Statue, price: 2, count: 16}
table:
  market: {holds: Card, seen_by: everyone}
each_player:
  army: {holds: Card, seen_by: everyone}
  coins: {type: int}
  luck: {type: int}
definitions:
  beats(a, b): >
    (a == Pike and b == Rider) or (a == Archer and b == Pike)
    or (if lopsided then a == Archer and b == Rider else a == Rider and b == Archer)
actions:
  buy:
    for: card in kinds(market)
    when: [card.price <= me.coins, card != Farm or Farm not in me.army]
    do: [remove card.price from me.coins, move card to me.army]
phases:
  muster:
    until: round == 6
    turns: players
    do:
      - add (if Farm in me.army then 2 else 1) to me.coins
      - any_of: [buy]
  battle:
    each_player: roll me.luck from 1..12
scoring:
  categories:
    units: 2 * count(card in me.army where card != Farm and card != Statue)
    battle: count(own for own in me.army for enemy in after(me).army where beats(own, enemy))
    luck: me.luck
