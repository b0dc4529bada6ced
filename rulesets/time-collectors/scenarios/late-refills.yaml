# The other reading of TC-R5: slots stay empty until the round ends.
format: 1
defaults:
  settings: {refill_slots: at_round_end}
  setup: false
  given:
    slots[slot_1]: [Wonder]
    slots[slot_2]: [Plant]
    slots[slot_3]: [Animal]
    slots[slot_4]: [Book of books]
    pile: [Book of plants, Quartz, Jade, Amber]
scenarios:
  - name: A second visitor finds the era empty, and it is refilled when the round ends
    covers: [TC-R5]
    given:
      seat(1).date: [3, 0, 0, 0]
      seat(2).date: [2, 0, 0, 0]
      seat(2).crystals: 3
    start: travel
    stop_at: set_dates
    script:
      - moves: [done, done, r1c1]
      - player: 2
        expect:
          slots[slot_2]: []
      - move: done
      - expect:
          seat(1).riches: [Plant]
          seat(2).riches: []
          slots[slot_2]: [Amber]

  - name: The card collected on 8053 is still replaced at once, and an empty slot has nothing to discard
    covers: [TC-28]
    given:
      me.place: 8053
      slots[slot_2]: []
    do: me.place.visit
    script:
      - move: collect_first
      - options: [discard_from slot_1, discard_from slot_3, discard_from slot_4, done]
        expect:
          slots[slot_4]: [Amber]
