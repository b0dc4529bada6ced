format: 1
name: Fill the gaps
text: A new action slips a card between two cards of your timeline

definitions:
  fits_a_gap(card): >-
    any(placed.year < card.year for placed in me.timeline)
    and any(placed.year > card.year for placed in me.timeline)
    and all(placed.year != card.year for placed in me.timeline)

actions:
  fill_gap:
    text: Slip {card} into the timeline
    tags: [action]
    for: card in me.hand
    when: fits_a_gap(card)
    do:
      - let later = placed in me.timeline where placed.year > card.year
      - move card to me.timeline
      - move later to me.timeline

defaults:
  given:
    dealer: seat(2)
    me.timeline: [800, 1492, 1776]
    me.hand: [622, 1066, 1989]
  start: play
scenarios:
  - name: Only a card from between the ends can fill a gap
    script:
      - options: [skip, discard, fill_gap 1066]

  - name: The card goes in by its date, and the player still travels
    script:
      - moves: [fill_gap 1066, 1989]
      - expect:
          me.timeline: [800, 1066, 1492, 1776, 1989]
