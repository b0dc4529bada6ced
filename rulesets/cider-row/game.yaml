format: 1
name: Cider Row
text: Build a deck that grows the best orchard, and keep your neighbours' crows off it.
players: {min: 2, max: 4}
include: [analysis.yaml, display.yaml, reworded.yaml]

settings:
  hand_size: {default: 4, min: 3, max: 6, text: Cards drawn for each turn}
  stalls: {default: 4, min: 2, max: 6, text: Cards on sale at once}
  seasons: {default: 12, min: 1, max: 30, text: Turns that each player takes}

resources:
  coin: {plural: coins}

components:
  Card:
    fields:
      price: {type: cost, default: nothing}
      points: {type: int, default: 0}
      income: {type: int, default: 0}
      effect: steps
    starts_in: stock
    items:
      - {name: Apple, count: 28, starts_in: barrel, income: 1, text: Gain 1 coin}
      - {name: Blight, count: 12, starts_in: blights, points: -1, text: Costs you 1 point}
      - {name: Sapling, count: 10, price: 2 coins, points: 1, text: Worth 1 point}
      - {name: Tree, count: 10, price: 4 coins, points: 3, text: Worth 3 points}
      - {name: Grove, count: 6, price: 6 coins, points: 6, text: Worth 6 points}
      - {name: Cider, count: 10, price: 3 coins, income: 2, text: Gain 2 coins}
      - {name: Ladder, count: 6, price: 2 coins, text: Draw 2 cards, effect: draw 2 from me.deck to me.hand}
      - name: Crow
        count: 6
        price: 4 coins
        income: 2
        text: Gain 2 coins. Each other player takes a Blight
        effect:
          for: neighbour in others(me)
          do: neighbour.face_crow()
      - name: Scarecrow
        count: 6
        price: 2 coins
        income: 1
        text: Gain 1 coin. Or discard this against a Crow, to draw 2 cards and take no Blight

table:
  market: {holds: Card, seen_by: everyone}
  stock: {holds: Card, seen_by: nobody}
  barrel: {holds: Card, seen_by: everyone, text: spare Apples}
  blights: {holds: Card, seen_by: everyone, text: Blight pile}

each_player:
  deck: {holds: Card, seen_by: nobody, refill_from: [discards]}
  hand: {holds: Card, seen_by: owner}
  played: {holds: Card, seen_by: everyone, text: played cards}
  discards: {holds: Card, seen_by: everyone}

definitions:
  my_cards: me.deck + me.hand + me.played + me.discards

setup:
  - shuffle stock
  - refill market to stalls from stock
  - for: p in players
    do:
      - draw 7 from barrel to p.deck
      - shuffle p.deck
      - draw hand_size from p.deck to p.hand

phases:
  season:
    until: round == seasons
    turns: players
    do:
      - any_of: [main]
        text: Play cards and buy from the market, in any order
        done: End your turn
      - lose me.resources
      - move me.played + me.hand to me.discards
      - draw hand_size from me.deck to me.hand
      # The oldest card leaves the market, so it can't clog with cards that nobody wants.
      - move take(1, market) under stock
      - refill market to stalls from stock

actions:
  play:
    text: Play {card}
    tags: [main]
    for: card in me.hand
    when: card.income > 0 or not empty(card.effect)
    do:
      - move card to me.played
      - gain card.income * coin
      - card.effect
  buy:
    text: Buy {card}
    tags: [main]
    for: card in kinds(market)   # of several copies, the oldest
    cost: card.price
    do: move card to me.discards

procedures:
  # A player with no Scarecrow is asked too, so the attacker can't tell "can't" from "won't".
  face_crow:
    - may: Discard a Scarecrow to drive off the Crow
      when: Scarecrow in me.hand
      do:
        - move Scarecrow from me.hand to me.discards
        - draw 2 from me.deck to me.hand
      else: draw 1 from blights to me.discards

scoring:
  categories:
    orchard: sum(card.points for card in my_cards)
  rank_by: [total, -count(my_cards)]
