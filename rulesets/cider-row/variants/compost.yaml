format: 1
name: Compost
text: Once a turn, you may pay 1 coin to remove a card in your hand from the game
table:
  heap: {holds: Card, seen_by: everyone, text: compost heap}
actions:
  compost:
    text: Compost a card
    tags: [main]
    cost: 1 coin
    once_per: turn
    do:
      - choose: card
        text: Which card leaves the game?
        from: me.hand
      - move card to heap
scenarios:
  - name: Composting costs 1 coin and takes a card out of the score, once a turn
    start: season
    given:
      me.hand: [Apple, Apple, Blight, Blight]
    script:
      - refused: [compost]
        scores: {1: -2}
      - moves: [play Apple, play Apple, compost, Blight]
      - expect:
          me.coin: 1
          heap: [Blight]
        scores: {1: -1}
        refused: [compost]
