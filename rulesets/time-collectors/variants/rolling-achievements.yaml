format: 1
name: Rolling achievements
text: After each round, the achievements that were claimed are replaced from the box

changes:
  - insert:
      new_achievements:
        text: New achievements
        do: refill on_offer to achievements_shown from box
    after: phases.game_round.phases.close_loop
  - remove: invariants.achievements_are_not_replaced

defaults:
  setup: false
  start: close_loop
  stop_at: set_dates
scenarios:
  - name: The offer is back to five for the next round
    given:
      me.claimed: [One animal]
      on_offer: [Full column, Full row, Four wonders, Five crystals]
    draws: [Three books]
    script:
      - expect:
          on_offer: [Full column, Full row, Four wonders, Five crystals, Three books]

  - name: Once the box is empty, the offer shrinks
    given:
      me.claimed: [One animal, Three books, Three plants, Four minerals]
      on_offer: [Full column, Full row, Four wonders]
    script:
      - expect:
          count(on_offer): 4
          box: []
