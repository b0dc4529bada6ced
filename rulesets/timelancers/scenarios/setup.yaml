format: 1
scenarios:
  - name: HQ is ringed by six tiles, and every other tile touches two
    covers: [TL-01, TL-03]
    do: []
    script:
      - expect:
          centre.tile: [hq]
          count(adjacent(hq)): 6
          count(tile_stack): 0
          count(cell in Cell where built_on(cell)): 15
          min(count(adjacent(t)) for t in Tile): 2
          count(corner_w.tile): 1
          count(corner_ne.tile): 0

  - name: The ring is drawn at random, with either face up
    covers: [TL-02]
    setup: false
    do: build_city
    draws: [archives, bank, hospital, market, studio, tailor]
    rolls: [archives_1, bank_2, hospital_2, market_1, studio_1, tailor_2]
    script:
      - expect:
          t in Tile where t in adjacent(hq): [archives, bank, hospital, market, studio, tailor]
          bank.face: bank_2
          market.face: market_1

  - name: With a chosen layout, the first player lays each outer tile against two others
    covers: [TL-03, TL-R41]
    settings: {city_layout: chosen}
    setup: false
    do: build_city
    draws: [bank, armory, archives, hospital, studio, tailor, market]
    script:
      - player: 1
        options: [edge_ne, edge_n, edge_nw, edge_sw, edge_s, edge_se]
      - moves: [edge_n, market_2]
        allowed: [corner_ne, corner_nw]
        refused: [edge_n, corner_e]
        expect:
          edge_n.tile: [market]
          market.face: market_2
          count(tile_stack): 7

  - name: A random layout may fill a corner once the corner touches two tiles
    covers: [TL-R41]
    settings: {city_layout: random}
    setup: false
    given:
      centre.tile: [hq]
      inner_e.tile: [bank]
      inner_ne.tile: [armory]
      edge_ne.tile: [market]
    do: lay_outer_tile
    draws: [tailor]
    rolls: [corner_ne, tailor_2]
    script:
      - expect:
          corner_ne.tile: [tailor]

  - name: The first-game layout is always the same
    covers: [TL-R41]
    settings: {city_layout: first_game}
    do: []
    script:
      - expect:
          inner_e.tile: [archives]
          edge_ne.tile: [tailor]
          all(t.face == t.front for t in Tile): true

  - name: Decks, rows and the Enforcer
    covers: [TL-04, TL-05, TL-06]
    do: []
    script:
      - expect:
          count(rows[type]) for type in Type: [3, 3, 3, 3]
          count(decks[type]) for type in Type: [11, 11, 11, 11]
          count(next_enforcement): 1
          count(enforcement_deck): 27
          enforcer: none
          count(side_job_deck): 24
      - expect:   # none is still in the order of its table
          - any(e.era == ancient for type in Type for e in decks[type] where position(e, decks[type]) > 4)
          - any(job.era != ancient for job in take(8, side_job_deck))
          - any(not card.marked for card in take(14, enforcement_deck))
      - cannot_see:
          1:
            - decks[cultural]
            - enforcement_deck
            - side_job_deck

  - name: What each player starts with
    covers: [TL-08, TL-09, TL-10]
    players: 4
    do: []
    script:
      - expect:
          p.tile for p in players: [hq, hq, hq, hq]
          p.money for p in players: [5, 5, 6, 6]
          p.gem for p in players: [1, 2, 1, 2]
          count(p.faction_card) for p in players: [1, 1, 1, 1]
          count(p.side_jobs) for p in players: [2, 2, 2, 2]
          count(p.goal_markers) for p in players: [0, 0, 0, 0]

  - name: The draft runs from the last seat to the first, who then takes the first turn
    covers: [TL-07, TL-11, TL-R21]
    players: 3
    given:
      rows[cultural]: [olympic_games, tale_of_genji, eiffel_tower]
    script:
      - player: 3
        move: olympic_games
      - player: 2
        expect:
          count(rows[cultural]): 3
        move: tale_of_genji
      - player: 1
        move: eiffel_tower
      - player: 1
        expect:
          seat(1).reserved: [eiffel_tower]
          seat(2).reserved: [tale_of_genji]
          seat(3).reserved: [olympic_games]
          move_counter: 1

  - name: The rows can be refilled after the whole draft instead
    covers: [TL-R21]
    settings: {refill_during_draft: false}
    given:
      rows[cultural]: [olympic_games, tale_of_genji, eiffel_tower]
    script:
      - move: olympic_games
      - expect:
          rows[cultural]: [tale_of_genji, eiffel_tower]
      - move: tale_of_genji
      - expect:
          count(rows[cultural]): 3
