format: 1
defaults:
  players: 3
scenarios:
  - name: Every hex but the middle one gets a land
    covers: [SK-1]
    script:
      - expect:
          hex in Hex where empty(hex.land): [c3]
          fog: c3

  - name: Landing goes there and back, and the second croft brings goods
    covers: [SK-2, SK-3]
    setup: false
    given:
      a1.land: [Crag 4]
      e2.land: [Moss 8]
      e3.land: [Moss 3]
    script:
      - moves: [a1_n, a1_ne]
      - refused: [a1_n, a1_ne, a1_nw]
        moves: [a3_n, a3_ne, c1_nw, c1_nw]
      - player: 3
        moves: [e2_se, e2_e]
      - player: 2
        expect:
          seat(1).resources: nothing
          seat(3).resources: 2 peat

  - name: A track goes on from a home or a track, but not through another's home
    covers: [SK-6]
    given:
      Corner.a1_n.settler: seat(1)
      Path.a1_ne.builder: seat(1)
      Path.a1_e.builder: seat(1)
      Corner.a1_se.settler: seat(2)
      me.resources: 1 driftwood + 1 slate
    do: {one_of: [build]}
    script:
      - options: [track a1_nw, track a2_nw]

  - name: The fourth track in a row takes the prize
    covers: [SK-9]
    given: &three_tracks
      Path.a1_nw.builder: seat(1)
      Path.a1_ne.builder: seat(1)
      Path.a1_e.builder: seat(1)
      me.resources: 1 driftwood + 1 slate
    do: {one_of: [build]}
    script:
      - scores: {1: 0}
        move: track a1_se
      - scores: {1: 2}

  - name: The holder keeps it in a tie
    covers: [SK-9]
    given:
      <<: *three_tracks
      wayfarer: seat(2)
      Path.e3_e.builder: seat(2)
      Path.e3_se.builder: seat(2)
      Path.e3_sw.builder: seat(2)
      Path.e2_e.builder: seat(2)
    do: {one_of: [build]}
    script:
      - move: track a1_se
      - scores: {1: 0, 2: 2}

  - name: A croft stands on its builder's track, and cuts another's in two
    covers: [SK-3, SK-6, SK-9]
    seat: 2
    given:
      <<: *three_tracks
      Path.a1_se.builder: seat(1)
      wayfarer: seat(1)
      Path.a2_nw.builder: seat(2)
      Corner.a2_ne.settler: seat(3)
      me.resources: 1 driftwood + 1 peat + 2 fleece
    do: {one_of: [build]}
    script:
      - options: [croft a1_ne]
        move: croft a1_ne
      - scores: {1: 0, 2: 1}
