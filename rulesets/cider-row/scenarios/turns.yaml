format: 1
defaults:
  start: season
scenarios:
  - name: Everyone starts with seven Apples, four of them in a secret hand
    players: 4
    script:
      - expect:
          seat(4).hand: [Apple, Apple, Apple, Apple]
          seat(4).deck: [Apple, Apple, Apple]
          count(market): 4
        cannot_see: {1: seat(4).hand}

  - name: Coins from played cards buy a card, which goes to the discards
    given:
      me.hand: [Apple, Cider, Scarecrow, Sapling]
      market: [Tree, Grove]
    script:
      - refused: [play Sapling, buy]
      - moves: [play Apple, play Cider, play Scarecrow]
      - options: [buy Tree, done]
      - move: buy Tree
      - expect:
          me.coin: 0
          me.discards: [Tree]
          market: [Grove]
        scores: {1: 4, 2: 0}

  - name: A turn ends with no coins, a new hand and the oldest stall replaced
    given:
      me.hand: [Cider, Sapling]
      me.deck: [Tree, Tree, Tree, Tree]
      market: [Grove, Crow, Ladder, Cider]
    script:
      - moves: [play Cider, done]
      - player: 2
        expect:
          me.coin: 0
          me.discards: [Cider, Sapling]
          me.hand: [Tree, Tree, Tree, Tree]
          take(3, market): [Crow, Ladder, Cider]
          count(market): 4
          first(stock): Grove

  - name: An empty deck is remade from the discards, but not from cards played this turn
    given:
      me.hand: [Ladder]
      me.deck: [Tree]
      me.discards: [Cider, Cider]
    script:
      - move: play Ladder
      - expect:
          me.hand: [Tree, Cider]
          me.deck: [Cider]
          me.discards: []
          me.played: [Ladder]

  - name: After the last season, the smaller deck breaks a tie
    given:
      round: 12
      seat(1).discards: [Tree, Tree]
      seat(2).discards: [Grove]
    script:
      - moves: [done, done]
      - over: true
        scores: {1: 6, 2: 6}
        winners: [2]
