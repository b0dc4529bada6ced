format: 1
name: Open market
text: Three cards lie face up, and a new action trades a card from your hand for one of them

settings:
  market_size:
    text: Cards in the market
    default: 3
    min: 1
    max: 10

table:
  market:
    text: Market
    holds: Card
    seen_by: everyone

actions:
  trade:
    text: Trade for {wanted}
    tags: [action]
    for: wanted in market
    do:
      - let could_travel = can_travel
      - choose: offered
        text: Leave which card in the market?
        from: me.hand
      - move offered to market
      - move wanted to me.hand
      - require can_travel or not could_travel    # as with discards, no getting stuck on purpose

changes:
  - insert: draw market_size from draw_pile to market
    after: shuffle draw_pile
    in: setup

scenarios:
  - name: The market is dealt before the hands
    script:
      - expect:
          count(market): 3
          count(draw_pile): 62
        sees:
          1: [market]

  - name: A trade can save a player from being stuck
    given:
      market: [476, 1215, 1989]
      seat(2).timeline: [1776]
      seat(2).hand: [800, 1066]
    start: play
    script:
      - moves: [trade 1989, 800, 1989]
      - expect:
          market: [476, 1215, 800]
          seat(2).timeline: [1776, 1989]
          seat(2).hand: [1066]

  - name: A trade may not give up the only card that fits
    given:
      market: [476, 1215, 1989]
      seat(2).timeline: [1776]
      seat(2).hand: [800, 1945]
    start: play
    script:
      - move: trade 476
      - options: [800]
