format: 1
defaults:
  start: trade
scenarios:
  - name: Everyone starts with seven Pennies and three Sheds, five of them in a secret hand
    players: 4
    script:
      - expect:
          seat(4).owned(Penny): 7
          seat(4).owned(Shed): 3
          count(seat(4).hand): 5
        cannot_see: {1: seat(4).hand}

  - name: The coins in a hand buy one card, and then a new hand is drawn
    given:
      seat(1).hand: [Penny, Shilling, Shilling, Pilot]
    script:
      - refused: [play Penny]
      - move: done
      - expect: {me.purse: 5}
        refused: [buy Crown]
      - move: buy Wharf
      - moves: [{if_asked: done}]
      - expect:
          seat(1).owned(Wharf): 1
          seat(1).purse: 0
          count(seat(1).hand): 5

  - name: A Pilot draws three cards, and no second worker follows it
    given:
      me.hand: [Pilot, Pilot]
      me.deck: [Penny, Penny, Penny]
    script:
      - move: play Pilot
      - refused: [play Pilot]
      - moves: [{if_asked: done}]
      - expect: {me.purse: 3}

  - name: A Foreman lets two Brokers work, and each adds three coins and a purchase
    given:
      me.hand: [Foreman, Broker, Broker]
      me.deck: [Penny]
    script:
      - moves: [play Foreman, play Broker, play Broker, {if_asked: {Play a worker: done}}]
      - expect: {me.purse: 7, me.purchases: 3}
      - moves: [buy Shilling, buy Shed]
      - expect: {me.purse: 2, me.purchases: 1}

  - name: A Sweeper scraps at most two cards
    given:
      me.hand: [Sweeper, Shed, Shed, Shed]
    script:
      - moves: [play Sweeper, Shed, Shed]
      - expect:
          scrap: [Shed, Shed]
          me.hand: [Shed]

  - name: The game ends with the turn in which the last Island is bought
    given:
      market: [Island]
      seat(1).hand: [Crown, Crown, Shilling]
      seat(1).deck: [Wharf]
      seat(2).hand: [Shed]
      seat(2).deck: [Wharf]
    script:
      - moves: [{if_asked: {Play a worker: done}}, buy Island, {if_asked: done}]
      - scores: {1: 10, 2: 4}
        winners: [1]
