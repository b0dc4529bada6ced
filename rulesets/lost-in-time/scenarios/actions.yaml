# The action that opens a turn. Seat 2 deals, so `me` (seat 1) goes first.
format: 1
defaults:
  given:
    dealer: seat(2)
  start: play
scenarios:
  - name: A turn is one action and then one card on the timeline
    covers: [LT-07, LT-09]
    given:
      me.hand: [1066, 1215, 1804, 1916]
      seat(2).hand: [800]
    script:
      - options: [skip, discard, play_vip 1804, play_disaster 1916]
      - move: play_disaster 1916
      - options: [1066, 1215, 1804]

  - name: Skipping the action does not skip the placement
    covers: [LT-08, LT-11, LT-R1]
    given:
      me.hand: [1066, 1215]
    script:
      - move: skip
      - player: 1
        options: [1066, 1215]
      - move: 1215
      - player: 2
        expect:
          me.timeline: [1215]
          me.hand: [1066]

  - name: Two cards of any kind may be discarded, and no third
    covers: [LT-10, LT-R8]
    given:
      me.hand: [800, 1066, 1215, 1804, 1916]
    script:
      - moves: [discard, 1916, 1804]
      - options: [800, 1066, 1215]
        move: 800
      - expect:
          discard_pile: [1916, 1804]
          me.timeline: [800]

  - name: One card may be discarded, but not none
    covers: [LT-10, LT-R8]
    given:
      me.hand: [800, 1066, 1215]
    script:
      - move: discard
      - refused: [done]
      - moves: [1066, done]
      - expect:
          discard_pile: [1066]

  - name: The only card that fits cannot be discarded
    covers: [LT-28, LT-R12]
    given:
      me.timeline: [1492]
      me.hand: [800, 1066, 1989]
    script:
      - move: discard
      - options: [800, 1066]

  - name: Of two cards that fit, either may be discarded but not both
    covers: [LT-28, LT-R12]
    given:
      me.timeline: [1492]
      me.hand: [800, 1776, 1989]
    script:
      - move: discard
      - options: [800, 1776, 1989]
      - move: 1776
      - options: [800, done]

  - name: A player with nothing that fits discards freely
    covers: [LT-R12]
    given:
      me.timeline: [1989]
      me.hand: [800, 1066]
    script:
      - moves: [discard, 800, 1066]
      - expect:
          discard_pile: [800, 1066]

  - name: A VIP steals a card that only the two players see, and goes to the side pile
    covers: [LT-09, LT-20, LT-22, LT-R26]
    players: 3
    given:
      dealer: seat(3)
      me.hand: [1804]
      seat(2).hand: [800, 1066]
      seat(3).hand: [1215]
    draws: [800]
    script:
      - move: play_vip 1804
      - options: [seat 2, seat 3]
      - move: seat 2
      - expect:
          me.hand: [800]
          seat(2).hand: [1066]
          side_pile: [1804]
          discard_pile: []
        cannot_see:
          1: [seat(2).hand]
          3: [me.hand]

  - name: Once a third player robs the thief, the first victim no longer knows where the card is
    covers: [LT-R26, LT-R30]
    players: 3
    given:
      dealer: seat(3)
      direction: future
      seat(1).timeline: [1776]
      seat(2).timeline: [2008]
      seat(1).hand: [768, 622, 476, 1989]
      seat(2).hand: [1206]
      seat(3).hand: [800]
    script:
      - moves: [play_vip 768, seat 3, 1989]
      - sees:
          3: ["'800'"]
        cannot_see:
          2: ["'800'"]
      - moves: [play_vip 1206]
      - cannot_see:
          3: ["'800'"]

  - name: A VIP cannot be played against an empty hand
    covers: [LT-R26]
    given:
      me.hand: [1804, 1066]
      seat(2).hand: []
    script:
      - options: [skip, discard]

  - name: A stolen card that fits must be placed, even past 2031
    covers: [LT-11, LT-R14]
    given:
      me.timeline: [1916, 1989]
      me.hand: [1804]
      seat(2).hand: [2001]
    script:
      - move: play_vip 1804
      - options: [2001]
        move: 2001
      - scores: {1: 2041}

  - name: The only card that fits may be played on an opponent
    covers: [LT-R13]
    given:
      me.timeline: [1492]
      me.hand: [800, 1916]
    stop_at: pass_chronos
    script:
      - move: play_disaster 1916
      - expect:
          me.sideways: 1492

  - name: With may_attack_with_last_fit off, that card must be kept
    covers: [LT-R13]
    settings: {may_attack_with_last_fit: false}
    given:
      me.timeline: [1492]
      me.hand: [768, 1347, 1916]
      seat(2).hand: [800]
    script:
      - options: [skip, discard, play_vip 768, play_disaster 1347]

  - name: The same goes for a VIP that is the only card to fit
    covers: [LT-R13]
    settings: {may_attack_with_last_fit: false}
    given:
      me.timeline: [1492]
      me.hand: [768, 1804]
      seat(2).hand: [800]
    script:
      - options: [skip, discard, play_vip 768]
