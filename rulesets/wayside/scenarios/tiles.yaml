format: 1
# The Old gate lies at r0c0, with its town to the north and its road running east and west.
defaults: {players: 2, start: laying}
scenarios:
  - name: A tile goes beside another, where each side meets its like
    draws: [Lane]
    script:
      - options: [r0c-1, r0c1, r1c0]
      - move: r0c1
      - options: [east, west]
      - move: east
      - expect: {"land[r0c1]": Lane, "land[r0c1].facing": east}

  - name: A tile must match all its neighbours
    given:
      land[r1c0]: Wall
      land[r1c0].facing: east
      land[r0c1]: Lane
      land[r0c1].facing: east
    draws: [Bend]
    script:
      - allowed: [r0c2, r1c-1]
        refused: [r1c1, r-1c0]

  - name: A tile that fits nowhere goes to the box, and the turn is over
    setup: false
    given:
      land[r0c0]: Bridge
      bag: [Lane, Wall]
    script:
      - expect: {box: [Wall]}
        player: 2

  - name: A town that is closed scores 3 a tile at once, and its warden comes home
    draws: [Wall]
    script:
      - moves: [r-1c0, Post a warden on the town to the south]
      - expect: {me.points: 6, me.wardens: 4}

  - name: A road scores 2 a tile when both its ends are closed
    given:
      land[r0c1]: Fork
      last(parts('Old gate', Feature)).warden: seat(2)
      seat(2).wardens: 3
    draws: [Gate]
    script:
      - move: r0c-1
      - options: [Post a warden on the town to the west, done]
      - move: done
      - scores: {1: 0, 2: 6}

  - name: The two roads of a bridge do not join
    given:
      last(parts('Old gate', Feature)).warden: seat(2)
      seat(2).wardens: 3
    draws: [Bridge]
    script:
      - moves: [r0c1, north]
      - options: ["Post a warden on the road to the north, south", done]

  - name: A player with no warden left posts none
    settings: {wardens_each: 1}
    given:
      last(parts('Old gate', Feature)).warden: seat(1)
      me.wardens: 0
    draws: [Wall]
    script:
      - move: r-1c0
      - player: 2
        scores: {1: 0}

  - name: Players who tie for the most wardens both score
    given:
      land[r1c0]: Quarter           # four tiles in a square make one town
      land[r1c0].facing: east
      land[r1c1]: Quarter
      land[r1c1].facing: south
      land[r2c0]: Quarter
      first(parts(land[r1c0], Feature)).warden: seat(1)
      first(parts(land[r2c0], Feature)).warden: seat(2)
      seat(1).wardens: 3
      seat(2).wardens: 3
    draws: [Quarter]
    script:
      - move: r2c1
      - scores: {1: 12, 2: 12}

  - name: When the bag is empty, what is unfinished scores 1 a tile
    given:
      bag: [Lane]
    script:
      - moves: [r0c1, east, "Post a warden on the road to the east, west"]
      - over: true
        scores: {1: 2, 2: 0}
