# The table before the first roll.
format: 1
scenarios:
  - name: Pawns start on 8053 with an empty board, four dice and a crystal from the 24
    covers: [TC-01, TC-02]
    players: 4
    script:
      - expect:
          player.place for player in players: [8053, 8053, 8053, 8053]
          count(me.dice): 4
          count(player.riches) for player in players: [0, 0, 0, 0]
          player.crystals for player in players: [1, 1, 1, 1]
          supply.crystals: 20

  - name: The riches are 9 each of four kinds and 14 books
    covers: [TC-03]
    setup: false
    do: []
    script:
      - expect:
          count(card in pile where card.kind == kind) for kind in Kind: [9, 9, 9, 9, 14]
          count(distinct(card.variety for card in pile where card.kind == mineral)): 3

  - name: Setup shuffles the pile and deals a card to each slot
    covers: [TC-03, TC-04]
    do: []
    script:
      - expect:
          count(slots[slot]) for slot in Slot: [1, 1, 1, 1]
          count(pile): 46
          all(card.kind == wonder for card in take(9, pile)): false

  - name: The slots are filled oldest first
    covers: [TC-04]
    setup: false
    given:
      pile: [Jade, Book of books, Animal, Plant, Wonder]
    do: refill_time_line
    script:
      - expect:
          top(slots[slot]) for slot in Slot: [Wonder, Plant, Animal, Book of books]

  - name: Five of the eight achievements are on offer
    covers: [TC-05]
    do: []
    script:
      - expect:
          count(on_offer): 5
          count(box): 3
        sees:
          1: [on_offer]

  - name: The pile shows its top card and no other
    covers: [TC-03, TC-R22]
    do: []
    script:
      - sees:
          1: [top(pile)]
        cannot_see:
          1: [first(pile)]

  - name: With pile_face_up off, it shows nothing
    covers: [TC-R22]
    settings: {pile_face_up: false}
    do: []
    script:
      - cannot_see:
          1: [top(pile)]
