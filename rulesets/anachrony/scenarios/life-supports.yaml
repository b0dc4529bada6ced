# Each Life Support
format: 1
scenarios:
  - name: Life Support 301 gives 1 Water
    given:
      me.buildings: [Life Support 301]
    do: take_turn
    script:
      - move: activate Life Support 301
      - expect:
          me.resources: 1 water
      - refused: [activate Life Support 301]
      - scores: {1: {buildings: 1}}

  - name: Life Support 301 has an effect when built
    given:
      primary_stack[life_support]: [Life Support 301]
      me.resources: 2 titanium
    do: construct_with(scientist)
    script:
      - move: build Life Support 301
      - expect:
          me.water: 3
      - scores: {1: {buildings: 1}}

  - name: Life Support 302 gives 1 Water
    given:
      me.buildings: [Life Support 302]
    do: take_turn
    script:
      - move: activate Life Support 302
      - expect:
          me.resources: 1 water
      - refused: [activate Life Support 302]
      - scores: {1: {buildings: 1}}

  - name: Life Support 302 has an effect when built
    given:
      primary_stack[life_support]: [Life Support 302]
      me.resources: 2 titanium
    do: construct_with(scientist)
    script:
      - move: build Life Support 302
      - expect:
          me.water: 3
      - scores: {1: {buildings: 1}}

  - name: Life Support 303 gives 2 Water
    given:
      me.buildings: [Life Support 303]
    do: take_turn
    script:
      - move: activate Life Support 303
      - expect:
          me.resources: 2 water
      - refused: [activate Life Support 303]
      - scores: {1: {buildings: 1}}

  - name: Life Support 304 gives 2 Water
    given:
      me.buildings: [Life Support 304]
    do: take_turn
    script:
      - move: activate Life Support 304
      - expect:
          me.resources: 2 water
      - refused: [activate Life Support 304]
      - scores: {1: {buildings: 1}}

  - name: Life Support 305 gives 3 Water
    given:
      me.buildings: [Life Support 305]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Life Support 305]
      - expect:
          me.resources: 1 administrator + 3 water
          me.busy[motivated]: 1 engineer
      - told: {1: [Engineer stays Motivated]}
      - not_told: {1: [will be Tired]}
      - scores: {1: {buildings: 3}}

  - name: Life Support 306 gives 3 Water
    given:
      me.buildings: [Life Support 306]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Life Support 306]
      - expect:
          me.resources: 1 administrator + 3 water
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 3}}

  - name: Life Support 307 gives 5 Water
    given:
      me.buildings: [Life Support 307]
      me.resources: 1 administrator + 1 scientist
    do: take_turn
    script:
      - refused: [player_board scientist]
      - moves: [player_board administrator, use Life Support 307]
      - expect:
          me.resources: 1 scientist + 5 water
          me.busy[tired]: 1 administrator
      - scores: {1: {buildings: 2}}

  - name: Life Support 308 gives 5 Water
    given:
      me.buildings: [Life Support 308]
      me.resources: 1 administrator + 1 scientist
    do: take_turn
    script:
      - refused: [player_board scientist]
      - moves: [player_board administrator, use Life Support 308]
      - expect:
          me.resources: 1 scientist + 5 water
          me.busy[tired]: 1 administrator
      - scores: {1: {buildings: 2}}

  - name: Life Support 309 gives 8 Water
    given:
      me.buildings: [Life Support 309]
      me.resources: 1 engineer + 1 administrator + 1 neutronium
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Life Support 309]
      - expect:
          me.resources: 1 administrator + 8 water
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Life Support 310 gives 7 Water
    given:
      me.buildings: [Life Support 310]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Life Support 310]
      - expect:
          me.resources: 1 administrator + 7 water
          me.busy[dies]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Life Support 311 halves the cost of Supply, rounding up
    covers: [AN-104]
    given:
      me.buildings: [Life Support 311]
      me.resources: 1 engineer + 3 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 0
          me.morale: 5
      - scores: {1: {buildings: 1}}

  - name: Life Support 312 halves the cost of Supply, rounding up
    covers: [AN-104]
    given:
      me.buildings: [Life Support 312]
      me.resources: 1 engineer + 3 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 0
          me.morale: 5
      - scores: {1: {buildings: 1}}

  - name: Life Support 313 gives 6 Water and 1 VP
    given:
      me.buildings: [Life Support 313]
      me.resources: 1 engineer + 1 administrator + 1 uranium
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Life Support 313]
      - expect:
          me.resources: 1 administrator + 6 water + 1 vp
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Life Support 314 gives 6 Water and 1 VP
    given:
      me.buildings: [Life Support 314]
      me.resources: 1 engineer + 1 administrator + 1 gold
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Life Support 314]
      - expect:
          me.resources: 1 administrator + 6 water + 1 vp
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Life Support 315 has an effect when built
    given:
      primary_stack[life_support]: [Life Support 315]
      me.resources: 2 titanium
    do: construct_with(scientist)
    script:
      - move: build Life Support 315
      - expect:
          me.water: 8
      - scores: {1: {buildings: 2}}

  - name: Life Supports 311 and 312 together make Supply free
    given:
      me.buildings: [Life Support 311, Life Support 312]
      me.resources: 1 engineer + 1 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 1
          me.morale: 5
