# Phase A, rifts, turn order and the end of the game.
format: 1
scenarios:
  - name: "Worked example: 0, 9, 8, 4 make the year 984, with no other digit on offer"
    covers: [TC-07, TC-08]
    rolls: [9, 8, 4, 0, 1, 2, 3, 5]
    stop_at: travel
    script:
      - player: 1
        options: [0, 4, 8, 9]
      - move: 0
      - options: [4, 8, 9]
      - moves: [9, 8]
      - moves: [5, 3, 2]
      - expect:
          seat(1).year: 984
          seat(1).destination: Before 1984
          seat(2).year: 5321

  - name: Dice stay secret until every date is made, and then all are shown
    covers: [TC-06, TC-07, TC-09]
    rolls: [9, 8, 4, 0, 1, 2, 3, 5]
    stop_at: travel
    script:
      - moves: [0, 9, 8]
      - player: 2
        sees:
          2: [seat(2).dice]
        cannot_see:
          2: [seat(1).dice]
          1: [seat(2).dice]
        expect:
          seat(1).date: []
      - moves: [5, 3, 2]
      - expect:
          seat(1).date: [0, 9, 8, 4]
          seat(2).date: [5, 3, 2, 1]
        sees:
          2: [seat(1).date]
          1: [seat(2).date]

  - name: A rift costs the matching players a crystal, and everyone rolls again
    covers: [TC-10, TC-12]
    players: 3
    given:
      seat(1).date: [1, 2, 3, 4]
      seat(2).date: [1, 2, 3, 5]
      seat(3).date: [1, 2, 3, 4]
    start: rift
    rolls: [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]
    stop_at: travel
    script:
      - expect:
          player.crystals for player in players: [0, 1, 0]
          supply.crystals: 23
          player.year for player in players: [1111, 2222, 3333]

  - name: A rift is free without crystals, and still restarts the round
    covers: [TC-11, TC-12]
    given:
      seat(1).crystals: 0
      seat(2).crystals: 3
      seat(1).date: [1, 2, 3, 4]
      seat(2).date: [1, 2, 3, 4]
    start: rift
    stop_at: set_dates
    script:
      - expect:
          player.crystals for player in players: [0, 2]
          player.place for player in players: [8053, 8053]
          round: 2

  - name: After a rift, the cancelled dates are no longer on show
    covers: [TC-12]
    given:
      seat(1).date: [1, 2, 3, 4]
      seat(2).date: [1, 2, 3, 4]
    start: rift
    rolls: [9, 8, 4, 0]
    script:
      - options: [0, 4, 8, 9]
        expect:
          seat(1).date: []
          seat(2).date: []

  - name: Two matching pairs make one rift, at a crystal each
    covers: [TC-R12]
    players: 4
    given:
      seat(1).crystals: 3
      seat(1).date: [1, 2, 3, 4]
      seat(2).date: [9, 9, 0, 0]
      seat(3).date: [1, 2, 3, 4]
      seat(4).date: [9, 9, 0, 0]
    start: rift
    stop_at: set_dates
    script:
      - expect:
          player.crystals for player in players: [2, 0, 0, 0]
          round: 2

  - name: The latest date goes first and the earliest last
    covers: [TC-13]
    players: 3
    given:
      on_offer: []
      seat(1).date: [8, 5, 0, 0]
      seat(2).date: [9, 0, 0, 0]
      seat(3).date: [8, 6, 0, 0]
    start: travel
    script:
      - player: 2
        moves: [done, done]
      - player: 3
        moves: [done, done]
      - player: 1

  - name: A changed date neither reorders the turns nor opens a rift
    covers: [TC-R11]
    players: 3
    given:
      on_offer: []
      seat(1).date: [9, 9, 0, 0]
      seat(2).date: [9, 5, 0, 0]
      seat(3).date: [9, 1, 0, 0]
    start: travel
    script:
      - moves: [change_die hundreds, 1, done]
      - player: 2
        expect:
          seat(1).year: 9100
          seat(3).crystals: 1
          round: 1

  - name: A tenth card ends the game, once everyone has had a turn
    covers: [TC-49]
    given:
      on_offer: []
      slots[slot_4]: [Jade]
      seat(1).board[r1c1]: [Wonder]
      seat(1).board[r1c2]: [Wonder]
      seat(1).board[r1c3]: [Wonder]
      seat(1).board[r1c4]: [Wonder]
      seat(1).board[r2c1]: [Wonder]
      seat(1).board[r2c2]: [Wonder]
      seat(1).board[r2c3]: [Wonder]
      seat(1).board[r2c4]: [Plant]
      seat(1).board[r3c1]: [Plant]
      seat(1).date: [7, 0, 0, 0]
      seat(2).date: [1, 0, 0, 0]
      slots[slot_1]: [Animal]
    start: travel
    script:
      - moves: [done, done, r3c2]
      - over: false
        player: 2
      - moves: [done, done, r1c1]
      - over: true
        capped: false
        winners: [1]

  - name: Nine cards and an achievement do not end it
    covers: [TC-40, TC-49]
    given:
      on_offer: []
      me.claimed: [Full row]
      me.board[r1c1]: [Wonder]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r1c4]: [Wonder]
      me.board[r2c1]: [Wonder]
      me.board[r2c2]: [Wonder]
      me.board[r2c3]: [Wonder]
      me.board[r2c4]: [Plant]
      me.board[r3c1]: [Plant]
    start: close_loop
    script:
      - over: false
        expect:
          round: 2
          me.claimed: [Full row]

  - name: A game still going after 200 rounds is stopped and scored
    covers: [TC-R25]
    given:
      round: 200
      seat(2).crystals: 2
    start: close_loop
    script:
      - capped: true
        winners: [2]

  - name: round_limit moves that stop, and a rift uses up a round
    covers: [TC-R25]
    settings: {round_limit: 1}
    given:
      seat(1).date: [1, 2, 3, 4]
      seat(2).date: [1, 2, 3, 4]
    start: rift
    script:
      - capped: true
