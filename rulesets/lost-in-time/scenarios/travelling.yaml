# Placing a card on a timeline, and failing to. Seat 2 deals, so `me` (seat 1) goes first.
format: 1
defaults:
  given:
    dealer: seat(2)
    me.timeline: [1066, 1776]
  start: play
scenarios:
  - name: Toward the future, the timeline grows rightward, whatever the card's arrow
    covers: [LT-13, LT-15, LT-R9]
    given:
      direction: future
      me.hand: [800, 1492, 1945, 1989]
    script:
      - move: skip
      - options: [1945, 1989]
      - move: 1945
      - expect:
          me.timeline: [1066, 1776, 1945]

  - name: Toward the past, the timeline grows leftward, whatever the card's arrow
    covers: [LT-14, LT-15, LT-R9]
    given:
      direction: past
      me.hand: [476, 800, 1492, 1989]
    script:
      - move: skip
      - options: [476, 800]
      - move: 800
      - expect:
          me.timeline: [800, 1066, 1776]

  - name: Any card may start a timeline
    covers: [LT-R10]
    given:
      direction: past
      me.timeline: []
      me.hand: [2560 BC, 2008]
    script:
      - move: skip
      - options: [2560 BC, 2008]

  - name: A card does not fit beside its own year
    covers: [LT-R11]
    given:
      me.timeline: [1066]
    script:
      - expect:
          fits('1066'): false

  - name: A VIP or a Disaster may be placed by its date, and harms nobody
    covers: [LT-23]
    given:
      me.hand: [1347, 1804, 1916]
    script:
      - move: skip
      - options: [1804, 1916]
      - move: 1916
      - player: 2
        expect:
          me.timeline: [1066, 1776, 1916]

  - name: Stuck toward the past, the earliest card is turned
    covers: [LT-26]
    given:
      direction: past
      me.hand: [1492, 1989]
    script:
      - move: skip
      - player: 2
        expect:
          me.timeline: [1066, 1776]
          me.sideways: 1066

  - name: "Worked example: 1989 is turned, then lost a round later in the other direction"
    covers: [LT-26, LT-27]
    given:
      me.timeline: [622, 1989]
      me.hand: [800, 1066, 1215, 1492, 1776]
      seat(2).hand: [1969]
      discard_pile: [1271]
    draws: [1450, 1498, 1517, 1543, 1610]
    script:
      - move: skip
      - expect:
          me.timeline: [622, 1989]
          me.sideways: 1989
      - moves: [skip, 1969]
      - moves: [skip, 1450]
      - expect:
          direction: past
      - move: skip
      - expect:
          me.timeline: [622]

  - name: Travelling again straightens a sideways card, even at the other end
    covers: [LT-R15]
    given:
      direction: past
      me.sideways: 1776
      me.hand: [800]
    script:
      - moves: [skip, 800]
      - expect:
          me.timeline: [800, 1066, 1776]
          me.sideways: none

  - name: A lost card goes to the side pile, and no other is turned yet
    covers: [LT-27, LT-R16, LT-R17]
    given:
      me.sideways: 1776
      me.hand: [800]
    script:
      - move: skip
      - expect:
          me.timeline: [1066]
          me.sideways: none
          side_pile: [1776]
          discard_pile: []

  - name: With turn_next_card_at_once on, the new end card is turned
    covers: [LT-R16]
    settings: {turn_next_card_at_once: true}
    given:
      me.sideways: 1776
      me.hand: [800]
    script:
      - move: skip
      - expect:
          me.timeline: [1066]
          me.sideways: 1066

  - name: A lone card can be lost, leaving nothing to turn
    covers: [LT-27]
    settings: {turn_next_card_at_once: true}
    given:
      me.timeline: [1776]
      me.sideways: 1776
      me.hand: [800]
    script:
      - move: skip
      - expect:
          me.timeline: []
          me.sideways: none

  - name: With lost_card_goes_to at the_discard_pile, the lost card tops the discards
    covers: [LT-R17]
    settings: {lost_card_goes_to: the_discard_pile}
    given:
      me.sideways: 1776
      me.hand: [800]
      discard_pile: [1215]
    script:
      - move: skip
      - expect:
          side_pile: []
          discard_pile: [1215, 1776]
