# Changing dice, finding the place, and tolls.
format: 1
scenarios:
  - name: "Worked example: one die costs one crystal, which goes to the stock"
    covers: [TC-14, TC-30, TC-R10]
    given:
      me.crystals: 3
      me.date: [1, 9, 8, 0]
    do: change_dice
    script:
      - options: [change_die thousands, change_die hundreds, change_die tens, change_die units, done]
      - move: change_die units
      - options: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      - moves: [4, done]
      - expect:
          me.year: 1984
          me.crystals: 2
          supply.crystals: 21

  - name: "Worked example: two dice cost two crystals, and a third cannot be changed"
    covers: [TC-14, TC-15]
    given:
      on_offer: []
      me.crystals: 4
      me.date: [5, 5, 0, 0]
      seat(2).date: [1, 0, 0, 0]
    start: travel
    script:
      - moves: [change_die thousands, 7]
      - refused: [change_die thousands]
      - moves: [change_die units, 1]
      - options: [redraw, done]
        expect:
          me.year: 7501
          me.crystals: 2
          me.place: 6258 to 8052

  - name: Without a crystal no die can be changed
    covers: [TC-14]
    given:
      me.crystals: 0
      me.date: [9, 5, 0, 0]
      seat(2).date: [1, 0, 0, 0]
    start: travel
    script:
      - refused: [change_die thousands]
        expect:
          me.place: The future

  - name: With reorder_changed_dice on, a change lets the dice be put in a new order
    covers: [TC-R10]
    settings: {reorder_changed_dice: true}
    given:
      me.date: [9, 8, 1, 0]
    do: change_dice
    script:
      - moves: [change_die units, 4]
      - moves: [1, 9, 8]
      - expect:
          me.year: 1984

  - name: Even then, unchanged dice keep their order
    covers: [TC-R10]
    settings: {reorder_changed_dice: true}
    given:
      me.date: [9, 8, 1, 0]
      seat(2).date: [1, 0, 0, 0]
    start: travel
    script:
      - move: done
      - expect:
          me.place: The future

  - name: The years around 1984 lead to three places
    covers: [TC-16, TC-R15]
    players: 4
    given:
      seat(1).date: [0, 0, 0, 0]
      seat(2).date: [1, 9, 8, 3]
      seat(3).date: [1, 9, 8, 4]
      seat(4).date: [1, 9, 8, 5]
    do: &everyone_moves
      for: player in players
      do: player.move_pawn()
    script:
      - expect:
          player.place for player in players: [Before 1984, Before 1984, 1984, 1985 to 3960]

  - name: The years around 3961 lead to three places
    covers: [TC-16]
    players: 3
    given:
      seat(1).date: [3, 9, 6, 0]
      seat(2).date: [3, 9, 6, 1]
      seat(3).date: [3, 9, 6, 2]
    do: *everyone_moves
    script:
      - expect:
          player.place for player in players: [1985 to 3960, 3961, 3962 to 6256]

  - name: The years around 6257 lead to three places
    covers: [TC-16]
    players: 3
    given:
      seat(1).date: [6, 2, 5, 6]
      seat(2).date: [6, 2, 5, 7]
      seat(3).date: [6, 2, 5, 8]
    do: *everyone_moves
    script:
      - expect:
          player.place for player in players: [3962 to 6256, 6257, 6258 to 8052]

  - name: The years around 8053 lead to three places, and the future is all one
    covers: [TC-16, TC-R15]
    players: 4
    given:
      seat(1).date: [8, 0, 5, 2]
      seat(2).date: [8, 0, 5, 3]
      seat(3).date: [8, 0, 5, 4]
      seat(4).date: [9, 9, 9, 9]
    do: *everyone_moves
    script:
      - expect:
          player.place for player in players: [6258 to 8052, 8053, The future, The future]

  - name: The second to reach an era pays the first a crystal
    covers: [TC-17]
    given:
      seat(1).date: [3, 0, 0, 0]
      seat(2).date: [2, 0, 0, 0]
    do: *everyone_moves
    script:
      - expect:
          player.crystals for player in players: [2, 0]

  - name: With two already there, the newcomer picks one to pay
    covers: [TC-18]
    players: 3
    given:
      seat(1).date: [3, 5, 0, 0]
      seat(2).date: [3, 0, 0, 0]
      seat(3).date: [2, 0, 0, 0]
      seat(3).crystals: 3
    do: *everyone_moves
    script:
      - player: 3
        options: [seat 1, seat 2]
      - move: seat 2
      - expect:
          player.crystals for player in players: [2, 1, 2]

  - name: Spending the last crystal on a die makes the trip free of toll
    covers: [TC-19, TC-R16]
    given:
      seat(2).place: The future
      seat(2).has_moved: true
      me.date: [1, 0, 0, 0]
      seat(2).date: [9, 9, 0, 0]
      on_offer: []
    start: travel
    seat: 1
    script:
      - moves: [change_die thousands, 9]
      - expect:
          me.place: The future
          player.crystals for player in players: [2, 1]

  - name: A player who stays put pays nothing, but is paid by a later arrival
    covers: [TC-20, TC-R13]
    players: 3
    given:
      seat(1).date: [3, 5, 0, 0]
      seat(2).date: [3, 0, 0, 0]
      seat(3).date: [2, 0, 0, 0]
      seat(2).place: 1985 to 3960
      seat(2).at_start: false
    do: *everyone_moves
    script:
      - move: seat 2
      - expect:
          player.crystals for player in players: [1, 2, 0]

  - name: A pawn left from the last round earns no toll
    covers: [TC-R13]
    given:
      on_offer: []
      seat(2).place: The future
      seat(2).has_moved: true
    start: close_loop
    rolls: [9, 9, 9, 9, 1, 1, 1, 1]
    script:
      - move: done
      - expect:
          me.place: The future
          player.crystals for player in players: [3, 1]

  - name: Going to 8053 on the first turn counts as staying
    covers: [TC-R14]
    given: &both_for_the_present
      seat(1).date: [8, 0, 5, 3]
      seat(2).date: [8, 0, 5, 3]
    do: *everyone_moves
    script:
      - expect:
          player.crystals for player in players: [1, 1]

  - name: With start_counts_as_staying off, the toll is due
    covers: [TC-R14]
    settings: {start_counts_as_staying: false}
    given: *both_for_the_present
    do: *everyone_moves
    script:
      - expect:
          player.crystals for player in players: [2, 0]

  - name: Even then, staying on after a real trip is free
    covers: [TC-20, TC-R14]
    settings: {start_counts_as_staying: false}
    given: *both_for_the_present
    do:
      - seat(2).move_pawn()
      - set seat(2).has_moved = false
      - seat(1).move_pawn()
      - seat(2).move_pawn()
    script:
      - expect:
          player.crystals for player in players: [1, 1]
