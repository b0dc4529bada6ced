# Each Power Plant
format: 1
scenarios:
  - name: Power Plant 101 reaches 1 Era back
    given:
      round: 7
      me.buildings: [Power Plant 101]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 101]
      - options: [Era 6]
      - move: Era 6
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_6
      - scores: {1: {buildings: 4}}

  - name: Power Plant 102 reaches 2 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 102]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 102]
      - options: [Era 5, Era 6]
      - move: Era 5
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_5
      - scores: {1: {buildings: 3}}

  - name: Power Plant 103 reaches 2 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 103]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 103]
      - options: [Era 5, Era 6]
      - move: Era 5
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_5
      - scores: {1: {buildings: 3}}

  - name: Power Plant 104 reaches 2 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 104]
      me.resources: 1 scientist + 1 administrator
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Power Plant 104]
      - options: [Era 5, Era 6]
      - move: Era 5
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 scientist
          me.focus: era_5
      - scores: {1: {buildings: 4}}

  - name: Power Plant 105 reaches 3 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 105]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 105]
      - options: [Era 4, Era 5, Era 6]
      - move: Era 4
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_4
      - scores: {1: {buildings: 2}}

  - name: Power Plant 106 reaches 3 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 106]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 106]
      - options: [Era 4, Era 5, Era 6]
      - move: Era 4
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_4
      - scores: {1: {buildings: 2}}

  - name: Power Plant 107 reaches 3 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 107]
      me.resources: 1 engineer + 1 administrator + 1 uranium
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 107]
      - options: [Era 4, Era 5, Era 6]
      - move: Era 4
      - expect:
          me.resources: 1 administrator + 1 vp
          me.busy[tired]: 1 engineer
          me.focus: era_4
      - scores: {1: {buildings: 3}}

  - name: Power Plant 108 reaches 2 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 108]
      me.resources: 1 scientist + 1 administrator
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Power Plant 108]
      - options: [Era 5, Era 6]
      - move: Era 5
      - expect:
          me.resources: 1 administrator
          me.busy[motivated]: 1 scientist
          me.focus: era_5
      - scores: {1: {buildings: 2}}

  - name: Power Plant 109 reaches 3 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 109]
      me.resources: 1 scientist + 1 administrator + 1 neutronium
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Power Plant 109]
      - options: [Era 4, Era 5, Era 6]
      - move: Era 4
      - expect:
          me.resources: 1 administrator + 2 vp
          me.busy[tired]: 1 scientist
          me.focus: era_4
      - scores: {1: {buildings: 2}}

  - name: Power Plant 110 reaches 4 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 110]
      me.resources: 1 engineer + 1 administrator + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 110]
      - options: [Era 3, Era 4, Era 5, Era 6]
      - move: Era 3
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_3
      - scores: {1: {buildings: 2}}

  - name: Power Plant 111 reaches 3 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 111]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 111]
      - options: [Era 4, Era 5, Era 6]
      - move: Era 4
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 engineer
          me.focus: era_4
      - scores: {1: {buildings: 1}}

  - name: Power Plant 115 reaches 3 Eras back
    given:
      round: 7
      me.buildings: [Power Plant 115]
      me.resources: 1 engineer + 1 administrator + 1 gold
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 115]
      - options: [Era 4, Era 5, Era 6]
      - move: Era 4
      - expect:
          me.resources: 1 administrator + 1 vp
          me.busy[tired]: 1 engineer
          me.focus: era_4
      - scores: {1: {buildings: 3}}

  - name: Power Plant 111 has an effect when built
    covers: [AN-99]
    given:
      round: 1
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_1
      primary_stack[power_plant]: [Power Plant 111]
      me.resources: 2 titanium + 1 neutronium + 1 water
    do: construct_with(scientist)
    script:
      - move: build Power Plant 111
      - move: retrieve Gold tile
      - expect:
          owed_tiles: [water_tile]
          me.time_travels: 0
      - scores: {1: {buildings: 1}}

  - name: Power Plant 112 reaches as far as the Water paid
    covers: [AN-R53]
    given:
      round: 7
      me.buildings: [Power Plant 112]
      me.resources: 1 engineer + 1 administrator + 3 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 112]
      - options: [1, 2, 3]
      - move: 2
      - options: [Era 5, Era 6]
      - move: Era 5
      - expect:
          me.resources: 1 administrator + 1 water + 1 vp
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Power Plant 113 reaches exactly as far as the metals paid
    covers: [AN-R53]
    given:
      round: 7
      me.buildings: [Power Plant 113]
      me.resources: 1 engineer + 1 administrator + 2 gold + 1 titanium
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Power Plant 113]
      - options: [1, 2, 3]
      - move: 3
      - options: [Era 4]
      - move: Era 4
      - expect:
          me.resources: 1 administrator + 3 vp
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Power Plant 114 makes two trips for one Water
    covers: [AN-R52]
    given:
      round: 7
      me.warped[gold_tile]: era_4
      me.warped[uranium_tile]: era_6
      me.buildings: [Power Plant 114]
      me.resources: 1 scientist + 1 administrator + 1 water + 1 gold + 1 uranium
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Power Plant 114]
      - options: [Era 4, Era 5, Era 6]
      - moves: [Era 4, send_back Gold tile, Era 6, send_back Uranium tile]
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 scientist
          me.time_travels: 2
      - scores: {1: {buildings: 1}}
