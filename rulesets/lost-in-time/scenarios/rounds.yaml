# Setting up, dealing, turn order and the direction of travel.
format: 1
scenarios:
  - name: The deck is 52 events, 11 VIPs and 12 Disasters, with no items
    covers: [LT-01]
    do: []
    script:
      - expect:
          count(draw_pile): 75
          count(card in draw_pile where card.kind == event): 52
          count(card in draw_pile where card.kind == vip): 11
          count(card in draw_pile where card.kind == disaster): 12
          count(card in draw_pile where card.period == antiquity): 8
          count(card in draw_pile where card.period == middle_ages): 8
          count(card in draw_pile where card.period == renaissance): 10
          count(card in draw_pile where card.period == enlightenment): 11
          count(card in draw_pile where card.period == modern_times): 15

  - name: Seat 1 deals five cards each from a shuffled deck, and travel starts toward the future
    covers: [LT-02, LT-03, LT-04, LT-R28]
    players: 4
    script:
      - player: 2
        expect:
          dealer: seat(1)
          direction: future
          count(player.hand) for player in players: [5, 5, 5, 5]
          count(draw_pile): 55
          first(draw_pile) == first(Card) and top(draw_pile) == Card[55]: false

  - name: Hands and the draw pile are secret, and the rest is open
    covers: [LT-R30]
    given:
      seat(1).hand: [1066]
      seat(2).hand: [1989]
      seat(2).timeline: [800]
      discard_pile: [1215]
      side_pile: [1804]
    start: play
    script:
      - sees:
          1:
            - seat(1).hand
            - seat(2).timeline
            - discard_pile
            - side_pile
        cannot_see:
          1:
            - seat(2).hand
            - draw_pile

  - name: Everyone has one turn, from the dealer's left round to the dealer
    covers: [LT-05, LT-06]
    players: 3
    given:
      dealer: seat(2)
      seat(1).hand: [800]
      seat(2).hand: [1066]
      seat(3).hand: [1215]
    start: play
    stop_at: pass_chronos
    script:
      - player: 3
        moves: [skip, 1215]
      - player: 1
        moves: [skip, 800]
      - player: 2
        moves: [skip, 1066]
      - expect:
          count(player.timeline) for player in players: [1, 1, 1]

  - name: The deal passes left, and seats keep their order when travel turns to the past
    covers: [LT-16, LT-R28]
    players: 3
    given:
      round: 2
      discard_pile: [1066]
    start: pass_chronos
    script:
      - player: 3
        expect:
          dealer: seat(2)
          direction: past

  - name: The dealer's last discard sets the next direction, not the present one
    covers: [LT-12, LT-17, LT-R8]
    given:
      seat(2).hand: [1989, 800, 1337]
      seat(1).timeline: [1492]
      seat(1).hand: [1215, 1066, 1776, 622]
    start: play
    script:
      - moves: [discard, 1337, done, 1989]
      - moves: [discard, 1215, 1066]
      - options: [1776]
        move: 1776
      - expect:
          discard_pile: [1337, 1215, 1066]
          direction: past

  - name: A blue arrow on top turns travel back to the future, however old the discard
    covers: [LT-17, LT-R7]
    given:
      round: 3
      direction: past
      discard_pile: [1066, 1215]
    start: pass_chronos
    script:
      - expect:
          direction: future
          discard_pile: [1066, 1215]

  - name: With no discards the direction stays, whatever is on the side pile
    covers: [LT-R6]
    given:
      round: 3
      direction: past
      side_pile: [1558]
    start: pass_chronos
    script:
      - expect:
          direction: past

  - name: The direction is read before the deal shuffles the discards away
    covers: [LT-18]
    given:
      round: 2
      seat(1).hand: [622, 800, 1096, 1215]
      seat(2).hand: [1337, 1450, 1498, 1517, 1543]
      discard_pile: [1989, 1066]
      draw_pile: []
    start: pass_chronos
    script:
      - expect:
          direction: past
          discard_pile: []

  - name: Hands are topped up to five, starting at the dealer's left
    covers: [LT-19, LT-R27]
    given:
      seat(1).hand: [622, 800, 1096, 1215]
      seat(2).hand: [1337, 1450, 1498]
    draws: [1969, 1977, 1989]
    start: deal
    script:
      - expect:
          seat(2).hand: [1337, 1450, 1498, 1969, 1977]
          seat(1).hand: [622, 800, 1096, 1215, 1989]

  - name: Nothing is drawn during a turn
    covers: [LT-19]
    given:
      seat(2).hand: [622, 800, 1096, 1215, 1337]
    start: play
    script:
      - moves: [discard, 622, 800, 1096]
      - player: 1
        expect:
          seat(2).hand: [1215, 1337]

  - name: An empty draw pile is rebuilt from the discard and side piles, in mid-deal
    covers: [LT-29, LT-R27]
    given:
      seat(1).hand: [622, 800, 1096, 1215]
      seat(2).hand: [1337, 1450, 1498, 1517]
      discard_pile: [1066, 1271, 1492]
      side_pile: [1804, 1916]
      draw_pile: [1989]
    start: deal
    script:
      - expect:
          last(seat(2).hand): 1989
          count(seat(1).hand): 5
          count(draw_pile): 4
          discard_pile: []
          side_pile: []
