format: 1
name: Harbour Guilds
text: Build a deck from a fixed market, and turn its coins into land before your rivals do.
players: {min: 2, max: 4}
include: [strategies.yaml, display.yaml]
round_cap: 80

settings:
  hand_size: {default: 5, min: 4, max: 7, text: Cards drawn for each turn}

components:
  Card:
    fields:
      price: int
      coins: {type: int, default: 0}
      points: {type: int, default: 0}
      is_worker: {type: bool, default: false}
      effect: steps
    starts_in: market
    items:
      - {name: Penny, count: 40, price: 0, coins: 1, text: 1 coin}
      - {name: Shilling, count: 30, price: 3, coins: 2, text: 2 coins}
      - {name: Crown, count: 20, price: 6, coins: 3, text: 3 coins}
      - {name: Shed, count: 20, price: 2, points: 1, text: 1 point}
      - {name: Wharf, count: 10, price: 5, points: 3, text: 3 points}
      - {name: Island, count: 9, price: 8, points: 7, text: 7 points}
      - name: Pilot
        count: 8
        price: 4
        is_worker: true
        text: Draw 3 cards
        effect: draw_cards(3)
      - name: Foreman
        count: 8
        price: 3
        is_worker: true
        text: Draw a card, and play 2 more workers
        effect: [draw_cards(1), add 2 to me.shifts]
      - name: Broker
        count: 8
        price: 5
        is_worker: true
        text: 3 coins, and buy one more card
        effect: [add 3 to me.purse, add 1 to me.purchases]
      - name: Sweeper
        count: 8
        price: 3
        is_worker: true
        text: Scrap up to 2 cards from your hand
        effect:
          - choose: junk
            text: Scrap which cards?
            from: me.hand
            up_to: 2
          - move junk to scrap

table:
  market: {holds: Card, seen_by: everyone}
  scrap: {holds: Card, seen_by: everyone}

each_player:
  deck: {holds: Card, seen_by: nobody, refill_from: [discards]}
  hand: {holds: Card, seen_by: owner}
  played: {holds: Card, seen_by: everyone}
  discards: {holds: Card, seen_by: everyone}
  shifts: {type: int, text: Workers left to play}
  purchases: {type: int, text: Cards left to buy}
  purse: {type: int, text: Coins to spend}

definitions:
  my_cards: me.deck + me.hand + me.played + me.discards
  owned(kind): count(card in my_cards where card.name == kind.name)
  islands_left: count(card in market where card == Island)
  sold_out: count(kinds(Card)) - count(kinds(market))

procedures:
  draw_cards(n): draw n from me.deck to me.hand

setup:
  - for: player in players
    do:
      - move take(7, card in market where card == Penny) to player.deck
      - move take(3, card in market where card == Shed) to player.deck
      - shuffle player.deck
      - draw hand_size from player.deck to player.hand

phases:
  trade:
    repeat: forever
    turns: players
    do:
      - set me.shifts = 1
      - set me.purchases = 1
      - any_of: [play]
        text: Play a worker?
        done: Go to the market
      - let money = card in me.hand where card.coins > 0
      - move money to me.played
      - add sum(card.coins for card in money) to me.purse
      - any_of: [buy]
        text: Buy a card?
        done: End your turn
      - set me.purse = 0
      - move me.played + me.hand to me.discards
      - draw_cards(hand_size)
      - if: islands_left == 0 or sold_out >= 3
        then: end game

actions:
  play:
    text: Play {card}
    for: card in me.hand where card.is_worker
    when: me.shifts > 0
    do:
      - remove 1 from me.shifts
      - move card to me.played
      - card.effect
  buy:
    text: Buy {card}
    for: card in kinds(market)
    when: [me.purchases > 0, card.price <= me.purse]
    do:
      - remove 1 from me.purchases
      - remove card.price from me.purse
      - move card to me.discards

scoring:
  categories:
    land: sum(card.points for card in my_cards)

analysis:
  # For `greedy` and `search`: coins in the deck are worth points while there are Islands to spend them on.
  estimate: >
    10 * sum(card.points for card in my_cards)
    + 20 * islands_left * sum(card.coins for card in my_cards) / max(1, count(my_cards))
