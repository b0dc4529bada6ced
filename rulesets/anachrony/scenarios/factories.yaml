# Each Factory
format: 1
scenarios:
  - name: Factory 201 makes 2 Titanium
    given:
      me.buildings: [Factory 201]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 201]
      - expect:
          me.resources: 1 administrator + 2 titanium
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Factory 202 makes 3 Titanium
    given:
      me.buildings: [Factory 202]
      me.resources: 1 engineer + 1 administrator + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 202]
      - expect:
          me.resources: 1 administrator + 3 titanium
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Factory 203 makes a metal of choice
    given:
      me.buildings: [Factory 203]
      me.resources: 1 engineer + 1 administrator + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 203]
      - options: [1 titanium, 1 uranium, 1 gold]
      - move: 1 uranium
      - expect:
          me.resources: 1 administrator + 1 uranium
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 204 makes 1 Gold
    given:
      me.buildings: [Factory 204]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 204]
      - expect:
          me.resources: 1 administrator + 1 gold
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 3}}

  - name: Factory 205 makes 2 Gold
    given:
      me.buildings: [Factory 205]
      me.resources: 1 engineer + 1 administrator + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 205]
      - expect:
          me.resources: 1 administrator + 2 gold
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 206 makes 1 Uranium
    given:
      me.buildings: [Factory 206]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 206]
      - expect:
          me.resources: 1 administrator + 1 uranium
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 3}}

  - name: Factory 207 makes 2 Uranium
    given:
      me.buildings: [Factory 207]
      me.resources: 1 engineer + 1 administrator + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 207]
      - expect:
          me.resources: 1 administrator + 2 uranium
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 208 makes 1 Neutronium and 1 VP
    given:
      me.buildings: [Factory 208]
      me.resources: 1 engineer + 1 administrator + 1 gold + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 208]
      - expect:
          me.resources: 1 administrator + 1 neutronium + 1 vp
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 209 makes 1 Neutronium and 1 VP
    given:
      me.buildings: [Factory 209]
      me.resources: 1 engineer + 1 administrator + 1 uranium + 1 water
    do: take_turn
    script:
      - allowed: [player_board administrator]
      - moves: [player_board engineer, use Factory 209]
      - expect:
          me.resources: 1 administrator + 1 neutronium + 1 vp
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 210 makes three metals
    given:
      me.buildings: [Factory 210]
      me.resources: 1 engineer + 1 administrator + 3 water
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board engineer, use Factory 210]
      - allowed: [1 neutronium]
      - move: 2 titanium + 1 gold
      - expect:
          me.resources: 1 administrator + 2 titanium + 1 gold
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Factory 211 makes 1 Energy
    given:
      me.buildings: [Factory 211]
      me.resources: 1 engineer + 1 administrator + 1 titanium
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board engineer, use Factory 211]
      - expect:
          me.resources: 1 administrator + 1 energy
          me.busy[motivated]: 1 engineer
      - scores: {1: {buildings: 3}}

  - name: Factory 212 makes 1 Energy
    given:
      me.buildings: [Factory 212]
      me.resources: 1 engineer + 1 administrator
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board engineer, use Factory 212]
      - expect:
          me.resources: 1 administrator + 1 energy
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 213 makes 2 Energy
    given:
      me.buildings: [Factory 213]
      me.resources: 1 engineer + 1 administrator + 2 gold
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board engineer, use Factory 213]
      - expect:
          me.resources: 1 administrator + 2 energy
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 2}}

  - name: Factory 214 makes 2 Energy
    given:
      me.buildings: [Factory 214]
      me.resources: 1 engineer + 1 administrator + 3 water
    do: take_turn
    script:
      - refused: [player_board administrator]
      - moves: [player_board engineer, use Factory 214]
      - expect:
          me.resources: 1 administrator + 2 energy
          me.busy[tired]: 1 engineer
      - scores: {1: {buildings: 1}}

  - name: Factory 215 makes a metal of choice
    given:
      me.buildings: [Factory 215]
      me.resources: 1 water
    do: take_turn
    script:
      - move: activate Factory 215
      - options: [1 titanium, 1 uranium, 1 gold]
      - move: 1 uranium
      - expect:
          me.resources: 1 uranium
      - refused: [activate Factory 215]
      - scores: {1: {buildings: 1}}
