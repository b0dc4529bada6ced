# Claiming achievements. Seat 1 goes to the future with no crystals, gains two, and may then claim.
format: 1
defaults:
  setup: false
  given:
    seat(1).crystals: 0
    seat(1).date: [9, 0, 0, 0]
    seat(2).date: [1, 0, 0, 0]
  start: travel
scenarios:
  - name: Of two achievements earned, the player picks one, and it is not replaced
    covers: [TC-37, TC-38, TC-R20]
    given:
      on_offer: [One animal, Full column, Three books]
      me.board[r1c1]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r3c1]: [Plant]
    script:
      - options: [claim One animal, claim Full column, done]
      - move: claim Full column
      - player: 2
        expect:
          me.claimed: [Full column]
          on_offer: [One animal, Three books]

  - name: The one passed over is still there to take next turn
    covers: [TC-39]
    given:
      on_offer: [One animal, Full column]
      seat(2).crystals: 0
      me.board[r1c1]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r3c1]: [Plant]
    rolls: [9, 9, 9, 9, 1, 1, 1, 1]
    script:
      - move: claim Full column
      - moves: [done, done, claim One animal]
      - expect:
          round: 2
          me.claimed: [Full column, One animal]

  - name: An achievement comes on top of the turn's riches, and the new card counts toward it
    covers: [TC-37, TC-R20]
    given:
      on_offer: [One animal]
      slots[slot_4]: [Animal]
      seat(1).date: [7, 0, 0, 0]
    script:
      - moves: [r1c1, claim One animal]
      - expect:
          me.riches: [Animal]
          me.claimed: [One animal]

  - name: An achievement may be passed up
    covers: [TC-R20]
    given:
      on_offer: [One animal]
      me.board[r1c1]: [Animal]
    script:
      - move: done
      - player: 2
        expect:
          me.claimed: []

  - name: Five crystals earn 3 points; those just gained count, and none is spent
    covers: [TC-45, TC-R20]
    given:
      on_offer: [Five crystals]
      seat(1).crystals: 3
    script:
      - moves: [done, claim Five crystals]
      - scores:
          1: {achievements: 3, crystals: 5}

  - name: The achievement stays when the crystals are gone
    covers: [TC-40]
    given:
      me.claimed: [Five crystals]
    script:
      - scores:
          1: {achievements: 3}

  - name: A full column earns 2 points
    covers: [TC-41]
    given:
      on_offer: [Full column]
      me.board[r1c4]: [Animal]
      me.board[r2c4]: [Plant]
      me.board[r3c4]: [Jade]
    script:
      - move: claim Full column
      - scores:
          1: {achievements: 2}

  - name: A full row earns 3 points
    covers: [TC-42]
    given:
      on_offer: [Full row]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r2c3]: [Wonder]
      me.board[r2c4]: [Plant]
    script:
      - move: claim Full row
      - scores:
          1: {achievements: 3}

  - name: Four wonders earn 3 points
    covers: [TC-43]
    given:
      on_offer: [Four wonders]
      me.board[r1c1]: [Wonder]
      me.board[r1c2]: [Wonder]
      me.board[r2c1]: [Wonder]
      me.board[r2c2]: [Wonder]
    script:
      - move: claim Four wonders
      - scores:
          1: {achievements: 3}

  - name: One animal earns 2 points
    covers: [TC-44]
    given:
      on_offer: [One animal]
      me.board[r1c1]: [Animal]
    script:
      - move: claim One animal
      - scores:
          1: {achievements: 2}

  - name: Three books earn 4 points
    covers: [TC-46]
    given:
      on_offer: [Three books]
      me.board[r1c1]: [Book of wonders]
      me.board[r2c1]: [Book of plants]
      me.board[r2c2]: [Book of animals]
    script:
      - move: claim Three books
      - scores:
          1: {achievements: 4}

  - name: Three plants earn 3 points
    covers: [TC-47]
    given:
      on_offer: [Three plants]
      me.board[r1c1]: [Plant]
      me.board[r2c1]: [Plant]
      me.board[r2c2]: [Plant]
    script:
      - move: claim Three plants
      - scores:
          1: {achievements: 3}

  - name: Four minerals of any kinds earn 5 points
    covers: [TC-48]
    given:
      on_offer: [Four minerals]
      me.board[r1c1]: [Amber]
      me.board[r1c3]: [Amber]
      me.board[r1c4]: [Jade]
      me.board[r2c1]: [Amber]
    script:
      - move: claim Four minerals
      - scores:
          1: {achievements: 5}

  - name: More than enough is enough
    covers: [TC-R19]
    given:
      on_offer: [Three plants]
      me.board[r1c1]: [Plant]
      me.board[r1c3]: [Plant]
      me.board[r2c1]: [Plant]
      me.board[r2c2]: [Plant]
    script:
      - move: claim Three plants
      - scores:
          1: {achievements: 3}

  - name: One short of a column, a row, the wonders, the animal, the crystals or the plants earns nothing
    covers: [TC-41, TC-42, TC-43, TC-44, TC-45, TC-47]
    settings: {achievements_shown: 6}
    given:
      on_offer: [Full column, Full row, Four wonders, One animal, Five crystals, Three plants]
      seat(1).crystals: 2
      me.board[r1c1]: [Wonder]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r2c1]: [Plant]
      me.board[r2c2]: [Plant]
    script:
      - move: done
      - player: 2

  - name: One short of the books or the minerals earns nothing
    covers: [TC-46, TC-48]
    given:
      on_offer: [Three books, Four minerals]
      me.board[r1c1]: [Amber]
      me.board[r1c3]: [Jade]
      me.board[r1c4]: [Quartz]
      me.board[r2c1]: [Book of wonders]
      me.board[r2c2]: [Book of plants]
    script:
      - player: 2
