# What each place gives. The top of the pile is on the right: Amber comes next, then Jade.
format: 1
defaults:
  setup: false
  given:
    slots[slot_1]: [Wonder]
    slots[slot_2]: [Plant]
    slots[slot_3]: [Animal]
    slots[slot_4]: [Book of books]
    pile: [Book of plants, Quartz, Jade, Amber]
  do: me.place.visit
scenarios:
  - name: "Worked example: an era gives its one card, and the slot is refilled at once"
    covers: [TC-21, TC-R5]
    given:
      me.place: Before 1984
    script:
      - move: done
      - expect:
          me.collected: [Wonder]
          slots[slot_1]: [Amber]
          me.crystals: 1

  - name: The other three eras each give their own card
    covers: [TC-21]
    given:
      me.crystals: 0
    do:
      for: era in ['1985 to 3960', '3962 to 6256', '6258 to 8052']
      do: era.visit
    script:
      - expect:
          me.collected: [Plant, Animal, Book of books]

  - name: A crystal swaps an era's card for the top of the pile
    covers: [TC-22, TC-30]
    given:
      me.place: 1985 to 3960
    script:
      - move: redraw
      - expect:
          me.collected: [Amber]
          discards: [Plant]
          me.crystals: 0
          supply.crystals: 23

  - name: The swap can be bought again and again
    covers: [TC-23]
    given:
      me.place: 1985 to 3960
      me.crystals: 4
      pile: [Book of wonders, Book of plants, Book of animals, Quartz, Jade, Amber]
    script:
      - moves: [redraw, redraw, redraw, done]
      - expect:
          me.collected: [Quartz]
          discards: [Plant, Amber, Jade]
          me.crystals: 1

  - name: "Worked example: 1984 gives the cards on both sides, with no swap, and the older slot refills first"
    covers: [TC-24, TC-25, TC-R5]
    given:
      me.place: 1984
    script:
      - expect:
          me.collected: [Wonder, Plant]
          top(slots[slot]) for slot in Slot: [Amber, Jade, Animal, Book of books]

  - name: 3961 gives the cards on both sides, with no swap
    covers: [TC-24, TC-25]
    given:
      me.place: 3961
    script:
      - expect:
          me.collected: [Plant, Animal]

  - name: 6257 gives the cards on both sides, with no swap
    covers: [TC-24, TC-25]
    given:
      me.place: 6257
    script:
      - expect:
          me.collected: [Animal, Book of books]

  - name: "Worked example: the future gives two crystals and one free replacement, but no card"
    covers: [TC-26, TC-27, TC-R17]
    given:
      me.place: The future
    script:
      - options: [discard_from slot_1, discard_from slot_2, discard_from slot_3, discard_from slot_4, done]
      - move: discard_from slot_2
      - options: []
        expect:
          me.crystals: 3
          me.collected: []
          slots[slot_2]: [Amber]
          discards: [Plant]

  - name: "Worked example: 8053 gives the last card, with no paid swap, and then the future's gifts"
    covers: [TC-24, TC-28, TC-29]
    given:
      me.place: 8053
    script:
      - options: [collect_first, future_first]
      - moves: [collect_first, discard_from slot_4]
      - expect:
          me.collected: [Book of books]
          discards: [Amber]
          slots[slot_4]: [Jade]
          me.crystals: 3

  - name: On 8053 the future may come first, and replace the card to be collected
    covers: [TC-28, TC-29, TC-R17]
    given:
      me.place: 8053
    script:
      - moves: [future_first, discard_from slot_4]
      - expect:
          me.collected: [Amber]
          discards: [Book of books]
          slots[slot_4]: [Jade]
          me.crystals: 3

  - name: The discards become the pile as soon as it runs out
    covers: [TC-31, TC-R23]
    given:
      me.place: Before 1984
      discards: [Jade, Quartz]
      pile: [Amber]
    script:
      - move: done
      - expect:
          slots[slot_1]: [Amber]
          count(pile): 2
          discards: []
        sees:
          2: [top(pile)]

  - name: A short stock gives what it has
    covers: [TC-R18]
    given:
      me.place: The future
      seat(2).crystals: 22
    script:
      - expect:
          me.crystals: 2
          supply.crystals: 0

  - name: With unlimited_stock on, it gives in full
    covers: [TC-R18]
    settings: {unlimited_stock: true}
    given:
      me.place: The future
      seat(2).crystals: 22
    script:
      - expect:
          me.crystals: 3
