format: 1
name: Hearts
text: One deal. Avoid taking hearts and the Queen of spades, or take them all.
players: {min: 4, max: 4}
include: [analysis.yaml, display.yaml]

settings:
  cards_passed: {default: 3, min: 1, max: 13, text: Cards that each player passes}

enums:
  Suit: [clubs, diamonds, hearts, spades]
  Direction: [nowhere, left, across, right]

components:
  Card:
    fields: {suit: Suit, rank: int, points: int}
    total: 52
    starts_in: deck
    items: cards.csv

table:
  deck: {holds: Card, seen_by: nobody}
  trick: {holds: Card, seen_by: everyone}
  pass_direction: {type: Direction}
  leader: {type: Player}
  hearts_broken: {type: bool}

each_player:
  hand: {holds: Card, seen_by: owner}
  taken: {holds: Card, seen_by: everyone}

definitions:
  receiver: if pass_direction == left then after(me) else if pass_direction == right then before(me) else after(after(me))
  suit_led: first(trick).suit
  if_possible(cards): if empty(cards) then me.hand else cards
  suited: card in me.hand where card.suit == suit_led
  harmless: card in me.hand where card.points == 0
  non_hearts: card in me.hand where card.suit != hearts
  leads: if round == 1 then ['2 of clubs'] else if hearts_broken then me.hand else if_possible(non_hearts)
  follows: if round == 1 and empty(suited) then if_possible(harmless) else if_possible(suited)
  best_card: first(most(card in trick where card.suit == suit_led by card.rank))
  points_taken: sum(card.points for card in me.taken)
  moon_shot: any(player.points_taken == 26 for player in players)

setup:
  - shuffle deck

phases:
  deal:
    do:
      - roll pass_direction from Direction
      - for: player in players
        do: draw 13 from deck to player.hand
  passing:
    when: pass_direction != nowhere
    together:
      - choose: cards
        text: Pass cards to {receiver}
        from: me.hand
        exactly: cards_passed
    then: move cards to receiver.hand
  first_lead:
    do:
      name: find_leader
      openly: true
      do: set leader = owner('2 of clubs')
  tricks:
    until: empty(leader.hand)
    phases:
      play:
        turns: clockwise(leader)
        do:
          - choose: card
            text: Play a card
            from: if empty(trick) then leads else follows
          - move card to trick
          - if: card.points > 0
            then: set hearts_broken = true
      collect:
        do:
          - set leader = clockwise(leader)[position(best_card, trick)]
          - move trick to leader.taken

scoring:
  categories:
    cards: points_taken
    moon: if not moon_shot then 0 else if points_taken == 26 then -26 else 26
  rank_by: [-total]
