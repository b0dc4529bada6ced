format: 1
defaults:
  start: bidding
  given:
    seat(1).dice: [3]
    seat(2).dice: [5]
scenarios:
  - name: Each player rolls in secret
    start: shake
    settings: {dice_each: 2}
    rolls: [1, 2, 6, 4]
    script:
      - expect:
          seat(1).dice: [1, 2]
          seat(2).dice: [6, 4]
        sees: {1: seat(1).dice, 2: seat(2).dice}
        cannot_see: {1: seat(2).dice, 2: seat(1).dice}

  - name: The first player must bid, on no more dice than are in play
    script:
      - options: [bid]
      - move: bid
      - options: [1, 2]
      - move: 1
      - options: [1, 2, 3, 4, 5, 6]

  - name: The same quantity needs a higher face
    script:
      - moves: [bid, 1, 4, bid, 1]
      - player: 2
        options: [5, 6]

  - name: A higher quantity may name any face
    script:
      - moves: [bid, 1, 6, bid]
      - options: [2]
      - move: 2
      - options: [1, 2, 3, 4, 5, 6]

  - name: The highest bid can only be called
    script:
      - moves: [bid, 2, 6]
      - options: [call]

  - name: A call shows every die, and a true bid beats it
    script:
      - moves: [bid, 1, 5, call]
      - over: true
        winners: [1]
        scores: {1: 1, 2: -1}
        sees: {1: seat(2).dice, 2: seat(1).dice}

  - name: A bid that is one short loses
    script:
      - moves: [bid, 2, 3, call]
      - winners: [2]
        scores: {1: -1, 2: 1}

  - name: A six counts as any face
    given:
      seat(2).dice: [6]
    script:
      - moves: [bid, 2, 3, call]
      - winners: [1]

  - name: A six counts once in a bid on sixes
    given:
      seat(2).dice: [6]
    script:
      - moves: [bid, 2, 6, call]
      - winners: [2]

  - name: A third player's dice count, but only the bidder and the caller score
    players: 3
    given:
      seat(3).dice: [3]
    script:
      - moves: [bid, 2, 3, call]
      - scores: {1: 1, 2: -1, 3: 0}
