format: 1
scenarios:
  - name: Players take turns on empty squares
    covers: [TT-1]
    script:
      - player: 1
        move: r2c2
      - player: 2
        options: [r1c1, r1c2, r1c3, r2c1, r2c3, r3c1, r3c2, r3c3]

  - name: A row wins at once
    covers: [TT-2]
    script:
      - moves: [r1c1, r2c1, r1c3, r2c2, r1c2]
      - over: true
        winners: [1]
        scores: {1: 1, 2: 0}

  - name: A diagonal wins for the second player
    covers: [TT-2]
    script:
      - moves: [r1c1, r1c3, r1c2, r2c2, r3c3, r3c1]
      - over: true
        winners: [2]

  - name: A column made with the last square is a win
    covers: [TT-2]
    script:
      - moves: [r1c1, r1c2, r2c1, r2c2, r3c2, r3c3, r1c3, r2c3, r3c1]
      - over: true
        winners: [1]

  - name: A full grid without a line is a draw
    covers: [TT-3]
    script:
      - moves: [r1c1, r1c2, r1c3, r2c2, r2c1, r2c3, r3c2, r3c1, r3c3]
      - over: true
        winners: []
