# When the game ends. Seat 2 deals, so `me` (seat 1) goes first.
format: 1
defaults:
  given:
    dealer: seat(2)
    seat(1).hand: [1989]
    seat(2).hand: [1997]
  start: play
scenarios:
  - name: An eighth card ends the game when the round is over, with no extra round
    covers: [LT-30, LT-R20]
    given:
      me.timeline: [622, 800, 1066, 1096, 1215, 1271, 1337]
    script:
      - moves: [skip, 1989]
      - over: false
        player: 2
      - moves: [skip, 1997]
      - over: true
        capped: false
        winners: [2]

  - name: Seven cards do not end it, however many were once placed
    covers: [LT-30, LT-R19]
    given:
      round: 12
      me.timeline: [622, 800, 1066, 1096, 1215, 1271]
    script:
      - moves: [skip, 1989, skip, 1997]
      - over: false

  - name: A player who is past 2031 plays on
    covers: [LT-R22]
    given:
      me.timeline: [1916, 2001]
      me.hand: [800]
      direction: past
    script:
      - player: 1
        moves: [skip, 800]
      - expect:
          me.timeline: [800, 1916, 2001]

  - name: A game still going after 200 rounds is stopped and scored
    covers: [LT-R29]
    given:
      round: 200
    script:
      - moves: [skip, 1989, skip, 1997]
      - over: true
        capped: true
        winners: [2]

  - name: round_limit moves that stop
    covers: [LT-R29]
    settings: {round_limit: 1}
    script:
      - moves: [skip, 1989, skip, 1997]
      - capped: true
