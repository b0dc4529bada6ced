# Disasters played on opponents. Seat 3 deals, so `me` (seat 1) goes first.
format: 1
defaults:
  players: 3
  given:
    dealer: seat(3)
    seat(1).hand: [1916, 1066]
    seat(2).hand: [1912, 1215]
  start: play
scenarios:
  - name: The victim loses the whole turn, and the Disaster goes to the side pile
    covers: [LT-21, LT-22, LT-R2]
    script:
      - move: play_disaster 1916
      - options: [seat 2, seat 3]
      - moves: [seat 2, 1066]
      - player: 3
        expect:
          seat(2).timeline: []
          seat(2).turns_to_miss: 0
          side_pile: [1916]
          discard_pile: []

  - name: With disaster_costs at action_only, the victim still travels
    covers: [LT-R2]
    settings: {disaster_costs: action_only}
    script:
      - moves: [play_disaster 1916, seat 2, 1066]
      - player: 2
        options: [1912, 1215]

  - name: A player who has already had a turn misses the next round's
    covers: [LT-21, LT-R3]
    given:
      seat(3).turns_to_miss: 2
    draws: [1450, 1498, 1517, 1543, 1610]
    script:
      - moves: [skip, 1066]
      - moves: [play_disaster 1912, seat 1, 1215]
      - player: 2
        moves: [skip, 1450]
      - expect:
          round: 3
          seat(1).timeline: [1066]
          seat(1).turns_to_miss: 0
          count(seat(1).hand): 5

  - name: Two Disasters cost two turns
    covers: [LT-R4]
    stop_at: pass_chronos
    script:
      - moves: [play_disaster 1916, seat 3, 1066]
      - moves: [play_disaster 1912, seat 3, 1215]
      - expect:
          seat(3).timeline: []
          seat(3).turns_to_miss: 1

  - name: With disasters_stack off, two Disasters cost one turn
    covers: [LT-R4]
    settings: {disasters_stack: false}
    stop_at: pass_chronos
    script:
      - moves: [play_disaster 1916, seat 3, 1066]
      - moves: [play_disaster 1912, seat 3, 1215]
      - expect:
          seat(3).timeline: []
          seat(3).turns_to_miss: 0

  - name: A missed turn neither loses a sideways card nor straightens it
    covers: [LT-R5]
    given:
      me.timeline: [800, 1492]
      me.sideways: 1492
      me.turns_to_miss: 1
    script:
      - player: 2
        expect:
          me.timeline: [800, 1492]
          me.sideways: 1492

  - name: With missed_turn_is_stuck on, a missed turn loses the sideways card
    covers: [LT-R5]
    settings: {missed_turn_is_stuck: true}
    given:
      me.timeline: [800, 1492]
      me.sideways: 1492
      me.turns_to_miss: 1
    script:
      - player: 2
        expect:
          me.timeline: [800]
