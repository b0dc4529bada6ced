# Each Lab
format: 1
scenarios:
  - name: Lab 401 adds 1 to the range of Power Plants
    given:
      round: 7
      me.buildings: [Power Plant 101, Lab 401]
      me.engineer: 1
    do: work_on_player_board(engineer)
    script:
      - move: use Power Plant 101
      - options: [Era 5, Era 6]
      - scores: {1: {buildings: 8}}

  - name: Lab 402 adds 2 to the range of Power Plants
    given:
      round: 7
      me.buildings: [Power Plant 101, Lab 402]
      me.engineer: 1
    do: work_on_player_board(engineer)
    script:
      - move: use Power Plant 101
      - options: [Era 4, Era 5, Era 6]
      - scores: {1: {buildings: 7}}

  - name: Labs 401 and 402 add up, and stretch Power Plant 113
    covers: [AN-R53]
    given:
      round: 7
      me.buildings: [Power Plant 113, Lab 401, Lab 402]
      me.resources: 1 engineer + 2 gold
    do: work_on_player_board(engineer)
    script:
      - moves: [use Power Plant 113, 2]
      - options: [Era 2, Era 3, Era 4, Era 5]

  - name: Lab 401 stretches Power Plant 112
    covers: [AN-R53]
    given:
      round: 7
      me.buildings: [Power Plant 112, Lab 401]
      me.resources: 1 engineer + 1 water
    do: work_on_player_board(engineer)
    script:
      - moves: [use Power Plant 112, 1]
      - options: [Era 5, Era 6]

  - name: Lab 403 powers an Exosuit
    given:
      me.buildings: [Lab 403]
      me.resources: 1 engineer + 1 administrator + 1 energy
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Lab 403]
      - expect:
          me.resources: 1 administrator + 1 exosuit
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Lab 404 discards a Paradox
    given:
      me.buildings: [Lab 404]
      me.resources: 1 scientist + 1 administrator + 2 paradox
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Lab 404]
      - expect:
          me.resources: 1 administrator + 1 paradox
          me.busy[tired]: 1 scientist
      - scores: {1: {buildings: 3}}

  - name: Lab 405 puts off the Anomaly until the fourth Paradox
    covers: [AN-14, AN-R3]
    given:
      me.buildings: [Lab 405]
      me.paradox: 2
    do:
      - gain_paradoxes(1)
      - take_turn
      - gain_paradoxes(1)
    script:
      - expect:
          me.paradox: 3
          anomaly_count: 0
      - moves: [pass, anomaly_on_spot Factory spot 1]
      - expect:
          me.paradox: 0
      - scores: {1: {buildings: 3}}

  - name: Lab 406 makes Anomalies cost 1 VP
    covers: [AN-104]
    given:
      me.buildings: [Lab 406]
      me.anomalies: [factory_1, factory_2]
      seat(2).anomalies: [lab_1]
    do: []
    script:
      - scores: {1: {buildings: 2, anomalies: -2}, 2: {anomalies: -3}}

  - name: Lab 407 retrieves a Warp tile
    covers: [AN-99]
    given:
      round: 1
      me.warped[gold_tile]: era_1
      me.buildings: [Lab 407]
      me.resources: 1 scientist + 1 administrator
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Lab 407]
      - move: retrieve Gold tile
      - expect:
          me.resources: 1 administrator
          me.busy[tired]: 1 scientist
          owed_tiles: []
          me.time_travels: 0
      - scores: {1: {buildings: 2}}

  - name: Lab 408 wakes the Tired Workers
    given:
      me.tired: 2 genius
      me.buildings: [Lab 408]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Lab 408]
      - expect:
          me.resources: 1 administrator + 2 genius
          me.busy[tired]: 1 engineer
          me.morale: 4
      - scores: {1: {buildings: 2}}

  - name: Lab 408 keeps an Administrator Motivated
    given:
      me.buildings: [Lab 408]
      me.resources: 1 administrator + 1 scientist
    do: take_turn
    script:
      - allowed: [player_board scientist]
      - moves: [player_board administrator, use Lab 408]
      - expect:
          me.resources: 1 scientist
          me.busy[motivated]: 1 administrator
      - scores: {1: {buildings: 2}}

  - name: Lab 409 trains a Scientist or an Engineer
    given:
      me.buildings: [Lab 409]
      me.resources: 1 administrator + 1 scientist + 2 water
    do: take_turn
    script:
      - refused: [player_board scientist]
      - moves: [player_board administrator, use Lab 409]
      - options: [1 scientist, 1 engineer]
      - move: 1 engineer
      - expect:
          me.resources: 1 scientist + 1 engineer
          me.busy[motivated]: 1 administrator
      - scores: {1: {buildings: 2}}

  - name: Lab 410 trains a Genius
    given:
      me.buildings: [Lab 410]
      me.resources: 1 administrator + 1 scientist + 2 water
    do: take_turn
    script:
      - refused: [player_board scientist]
      - moves: [player_board administrator, use Lab 410]
      - expect:
          me.resources: 1 scientist + 1 genius
          me.busy[motivated]: 1 administrator
      - scores: {1: {buildings: 1}}

  - name: Lab 411 sets the second die for 1 Water
    covers: [AN-R54]
    given:
      me.buildings: [Lab 411]
      me.water: 1
    do:
      - do_research
      - do_research
    script:
      - moves: [set_both_dice, Genetics circle]
      - expect:
          me.breakthroughs: [Genetics circle]
          me.water: 0
      - refused: [set_both_dice]
      - scores: {1: {buildings: 2}}

  - name: Lab 412 turns a metal into 2 VP
    given:
      me.buildings: [Lab 412]
      me.resources: 1 engineer + 1 administrator + 1 gold
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Lab 412]
      - expect:
          me.resources: 1 administrator + 2 vp
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Lab 413 gives 1 Water and 1 VP
    given:
      me.buildings: [Lab 413]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Lab 413]
      - expect:
          me.resources: 1 administrator + 1 water + 1 vp
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Lab 414 gives 2 VP and a Paradox
    given:
      me.buildings: [Lab 414]
    do: take_turn
    script:
      - move: activate Lab 414
      - expect:
          me.resources: 2 vp + 1 paradox
      - refused: [activate Lab 414]
      - scores: {1: {buildings: 1}}

  - name: Lab 414 can bring an Anomaly
    covers: [AN-13]
    given:
      me.buildings: [Lab 414]
      me.paradox: 2
    do: take_turn
    script:
      - moves: [activate Lab 414, anomaly_on_spot Factory spot 1]
      - expect:
          anomaly_count: 1

  - name: Lab 415 gives 2 Water and 2 VP for a Scientist
    given:
      me.buildings: [Lab 415]
      me.resources: 1 scientist + 1 administrator
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board scientist, use Lab 415]
      - expect:
          me.resources: 1 administrator + 2 water + 2 vp
          me.busy[dies]: 1 scientist
      - scores: {1: {buildings: 2}}
