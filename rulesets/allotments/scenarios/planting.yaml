format: 1
defaults: {players: 2, start: week}
scenarios:
  - name: Everyone starts with one of each bed, and draws two
    script:
      - expect: {count(me.hand): 2, count(me.bag): 10, count(box): 24}

  - name: A bed may be turned and flipped, and goes wholly inside the garden
    given:
      me.bag: [Beet zigzag]
    script:
      - move: plant Beet zigzag
      - options: [.XX/XX., X./XX/.X, XX./.XX, .X/XX/X.]
      - move: .XX/XX.
      - allowed: [r1c2, r5c5]
        refused: [r1c1, r1c6, r6c3]
      - moves: [r1c2, rest]
      - expect:
          plot in Plot where me.garden[plot] == beets: [r1c2, r1c3, r2c1, r2c2]
          me.planted: [Beet zigzag]

  - name: A bed covers only bare plots, and is offered only the ways round that fit
    given:
      me.bag: [Leek trench]
      me.planted: [Bean pair, Bean block]   # scattered down the third column
      me.garden[r1c3]: beans
      me.garden[r2c3]: beans
      me.garden[r3c3]: beans
      me.garden[r4c3]: beans
      me.garden[r5c3]: beans
      me.garden[r6c3]: beans
    script:
      - move: plant Leek trench       # it can only stand upright, so that is not asked
      - allowed: [r1c1, r3c6]
        refused: [r1c3, r4c1]

  - name: Nobody learns what another has planted until all have finished
    given:
      seat(1).bag: [Bean block]
      seat(2).bag: [Leek row]
    script:
      - moves: [plant Bean block, r1c1]
        player: 2
        not_told: {2: [Bean block]}
      - move: rest
        told: {2: [Bean block]}

  - name: Beds that are not planted go back into the bag
    settings: {weeks: 1}
    script:
      - moves: [rest, rest]
      - expect: {count(me.bag): 12, me.hand: []}
        over: true

  - name: Each crop scores its largest patch, a full row 2, and the outright largest patch of a crop 3
    settings: {weeks: 1}
    given:
      seat(1).bag: [Leek trench]
      seat(1).planted: [Bean pair]
      seat(1).garden[r1c5]: beans
      seat(1).garden[r1c6]: beans
      seat(2).planted: [Bean block]     # scattered, so that its largest patch is 2
      seat(2).garden[r1c1]: beans
      seat(2).garden[r1c2]: beans
      seat(2).garden[r2c3]: beans
      seat(2).garden[r6c6]: beans
    script:
      - moves: [plant Leek trench, XXXX, r1c1, rest]
      - scores:
          1: {patches: 6, rows: 2, prizes: 3}
          2: {patches: 2, rows: 0, prizes: 0}
        winners: [1]
