# The collection board. On seat 1's stand-in board, r1c2 and r2c3 are reserved for wonders.
format: 1
defaults:
  setup: false
scenarios:
  - name: A card must go on some free space, near the others or not, and they stay where they are
    covers: [TC-32, TC-33, TC-34, TC-R9]
    given:
      me.board[r1c1]: [Animal]
      me.collected: [Plant]
    do: place_riches
    script:
      - options: [r1c3, r1c4, r2c1, r2c2, r2c4, r3c1, r3c2, r3c3, r3c4]
      - move: r3c4
      - expect:
          me.board[r1c1]: [Animal]
          me.board[r3c4]: [Plant]
          me.collected: []

  - name: Each board reserves its spaces for its own kind
    covers: [TC-34, TC-R7]
    seat: 2
    given:
      me.collected: [Wonder, Plant]
    do: place_riches
    script:
      - move: Wonder
      - refused: [r1c2, r2c3]
        move: r1c1
      - allowed: [r1c2, r2c3, r3c4]

  - name: A reserved space earns a crystal from the stock, and a plain one does not
    covers: [TC-35, TC-R6]
    given:
      me.collected: [Wonder, Plant]
    do: place_riches
    script:
      - moves: [Plant, r1c1]
      - expect:
          me.crystals: 1
      - move: r1c2
      - expect:
          me.crystals: 2
          supply.crystals: 21

  - name: That crystal comes too late to spend until the next turn
    covers: [TC-36]
    given:
      slots[slot_4]: [Wonder]
      seat(1).crystals: 0
      seat(2).crystals: 0
      seat(1).date: [7, 0, 0, 0]
      seat(2).date: [1, 0, 0, 0]
      slots[slot_1]: [Animal]
    start: travel
    rolls: [7, 7, 7, 7, 1, 1, 1, 1]
    script:
      - move: r1c2
      - player: 2
        expect:
          seat(1).crystals: 1
      - move: r1c1
      - player: 1
        allowed: [change_die units]

  - name: Of two cards, neither may take the only space left for the other
    covers: [TC-32, TC-R8]
    given: &one_plain_space_left
      me.board[r1c1]: [Animal]
      me.board[r1c3]: [Animal]
      me.board[r1c4]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r2c4]: [Animal]
      me.board[r3c1]: [Animal]
      me.board[r3c2]: [Animal]
      me.board[r3c3]: [Animal]
      me.collected: [Wonder, Plant]
    do: place_riches
    script:
      - move: Wonder
      - options: [r1c2, r2c3]
      - moves: [r1c2, r3c4]
      - expect:
          count(me.riches): 11

  - name: If only one of them can be placed, the player picks and the other is discarded
    covers: [TC-R8]
    given:
      <<: *one_plain_space_left
      me.collected: [Jade, Plant]
    do: place_riches
    script:
      - options: [Jade, Plant]
      - moves: [Plant, r3c4]
      - expect:
          me.board[r3c4]: [Plant]
          me.collected: []
          discards: [Jade]
