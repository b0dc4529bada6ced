format: 1
defaults:
  players: 3
  # Seat 1 has a croft and Seat 2 a hall on the top left hex, and no other hex has any land.
  setup: false
  given:
    a1.land: [Crag 4]
    Corner.a1_n.settler: seat(1)
    Corner.a1_se.settler: seat(2)
    Corner.a1_se.hall: true
  start: season
scenarios:
  - name: A croft harvests one and a hall two
    covers: [SK-4]
    rolls: [1, 3]
    script:
      - expect:
          seat(1).resources: 1 slate
          seat(2).resources: 2 slate
          seat(3).resources: nothing

  - name: Nothing grows in the fog
    covers: [SK-4]
    given: {fog: a1}
    rolls: [1, 3]
    script:
      - expect: {supply.slate: 20}

  - name: A gale halves a large store, and the roller raids in the fog
    covers: [SK-5, SK-11]
    given:
      seat(2).resources: 8 peat + 1 fleece
      seat(3).resources: 8 driftwood
    rolls: [2, 2]
    script:
      - player: 2
        moves: [1 fleece, 1 peat, 1 peat, 1 peat]
      - player: 1
        refused: [c3]
        move: a1
      - expect:
          seat(1).resources: 1 peat
          seat(2).resources: 4 peat
          seat(3).resources: 8 driftwood
        not_told: {3: [gains 1 peat]}
        told: {2: [gains 1 peat]}

  - name: Fog where nobody lives brings no raid
    covers: [SK-5]
    given: {seat(2).resources: 1 peat}
    rolls: [6, 6]
    script:
      - move: e3
      - expect: {fog: e3, seat(2).resources: 1 peat}

  - name: The ferry swaps three for one of another kind
    covers: [SK-7]
    given: {me.resources: 3 peat + 2 fleece}
    rolls: [5, 6]
    script:
      - refused: [ferry fleece]
        move: ferry peat
      - options: [driftwood, slate, fleece]
        move: slate
      - expect: {me.resources: 1 slate + 2 fleece}

  - name: An offer goes round until someone accepts, once a turn
    covers: [SK-8, SK-11]
    given:
      me.resources: 3 peat
      seat(3).resources: 1 fleece
    rolls: [5, 6]
    script:
      - moves: [barter, 1 peat, 1 peat, done]
      - refused: [1 peat]
        moves: [1 fleece, done]
      # Seat 2 is asked although it has no fleece, or the others would learn that.
      - player: 2
        options: [refuse]
        moves: [refuse, accept]
      - expect:
          me.resources: 1 peat + 1 fleece
          seat(3).resources: 2 peat
        told: {2: [Seat 1 offers 2 peat for 1 fleece; Seat 3 accepts]}
        refused: [barter]

  - name: Reaching the goal ends the game with the turn
    covers: [SK-6, SK-10]
    settings: {goal: 3}
    given:
      Corner.e3_s.settler: seat(1)
      me.resources: 2 slate + 2 peat + 2 fleece
    rolls: [5, 6]
    script:
      - moves: [hall a1_n, done]
      - over: true
        scores: {1: 3, 2: 2, 3: 0}
        winners: [1]
