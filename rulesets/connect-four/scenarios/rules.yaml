format: 1
scenarios:
  - name: Discs pile up from the bottom
    covers: [CF-1]
    script:
      - player: 1
        moves: [4, 4]
      - expect:
          - at(Hole, 6, 4).disc == seat(1)
          - at(Hole, 5, 4).disc == seat(2)
          - at(Hole, 4, 4).disc == none

  - name: A full column takes no more
    covers: [CF-2]
    script:
      - moves: [3, 3, 3, 3, 3]
      - allowed: [3]
      - move: 3
      - options: [1, 2, 4, 5, 6, 7]

  - name: Four in a column win, and three do not
    covers: [CF-3]
    script:
      - moves: [1, 2, 1, 2, 1, 2]
      - over: false
      - move: 1
      - over: true
        winners: [1]
        scores: {1: 1, 2: 0}

  - name: Filling a gap to make five wins
    covers: [CF-3]
    script:
      - moves: [1, 1, 2, 2, 4, 4, 5, 5, 3]
      - over: true
        winners: [1]

  - name: A diagonal wins for the second player
    covers: [CF-3]
    script:
      - moves: [2, 1, 3, 2, 4, 3, 4, 3, 4, 4]
      - over: true
        winners: [2]

  - name: With a longer line to make, four are not enough
    covers: [CF-3]
    settings: {line_length: 5}
    script:
      - moves: [1, 2, 1, 2, 1, 2, 1, 2]
      - over: false
      - move: 1
      - winners: [1]

  - name: A full grid without a line is a draw
    covers: [CF-4]
    script:
      - moves: [5, 4, 7, 1, 2, 5, 6, 6, 2, 2, 6, 1, 2, 7, 1, 2, 6, 6, 2, 1, 5]
      - moves: [7, 4, 3, 7, 7, 1, 5, 7, 6, 3, 1, 5, 3, 5, 3, 3, 3, 4, 4, 4, 4]
      - over: true
        winners: []
