# Power Plants, Focus and Time Travel
format: 1
scenarios:
  - name: A Power Plant moves the Focus into the past, within its range
    covers: [AN-93, AN-94, AN-95]
    given:
      round: 6
      me.focus: era_6
      me.buildings: [Power Plant 102]
      me.resources: 1 engineer
    do: work_on_player_board(engineer)
    script:
      - move: use Power Plant 102
      - options: [Era 4, Era 5]
      - move: Era 4
      - expect:
          me.focus: era_4
          me.time_travels: 0

  - name: Range counts from the present, and the Focus may stay where it is
    covers: [AN-94, AN-95, AN-R30]
    given:
      round: 5
      me.focus: era_3
      me.buildings: [Power Plant 102, Power Plant 103]
      me.warped[gold_tile]: era_3
      me.resources: 1 engineer + 1 gold
    do: work_on_player_board(engineer)
    script:
      - move: use Power Plant 102
      - options: [Era 3, Era 4]
      - moves: [Era 3, send_back Gold tile]
      - expect:
          me.time_travels: 1

  - name: No Power Plant works in Era 1
    covers: [AN-R29]
    given:
      round: 1
      me.buildings: [Power Plant 102]
      me.resources: 1 engineer
    do: take_turn
    script:
      - refused: [player_board engineer]

  - name: One tile on the Focus may be repaid, which advances the marker
    covers: [AN-96, AN-97, AN-98]
    given:
      round: 3
      me.buildings: [Power Plant 102]
      me.warped[water_tile]: era_1
      me.warped[gold_tile]: era_1
      me.warped[uranium_tile]: era_2
      seat(2).warped[titanium_tile]: era_1
      me.resources: 1 engineer + 3 water + 1 gold + 1 uranium + 1 titanium
    do:
      - work_on_player_board(engineer)
      - take_turn
    script:
      - moves: [use Power Plant 102, Era 1]
      - options: [send_back Water tile, send_back Gold tile, done]
      - move: send_back Water tile
      - expect:
          me.water: 1
          owed_tiles: [uranium_tile, gold_tile]
          me.time_travels: 1
      - allowed: [pass]

  - name: Only an Active Worker of the very type, or a powered Exosuit, can go back
    covers: [AN-37, AN-38, AN-97, AN-R31]
    given:
      round: 2
      me.buildings: [Power Plant 102]
      me.warped[engineer_tile]: era_1
      me.warped[scientist_tile]: era_1
      me.warped[administrator_tile]: era_1
      me.warped[exosuit_tile]: era_1
      me.tired: 1 scientist
      me.exosuits_out: 1
      me.resources: 1 engineer + 1 genius + 1 administrator
    do: work_on_player_board(engineer)
    script:
      - moves: [use Power Plant 102, Era 1]
      - options: [send_back Administrator tile, done]
      - move: send_back Administrator tile
      - expect:
          me.resources: 1 genius

  - name: The marker stops at the end of its track
    covers: [AN-R32]
    given:
      round: 2
      me.time_travels: 8
      me.warped[exosuit_tile]: era_1
      me.exosuit: 1
    do: time_travel(1, 1)
    script:
      - moves: [Era 1, send_back Exosuit tile]
      - expect:
          me.time_travels: 8
          me.exosuit: 0
          owed_tiles: []
