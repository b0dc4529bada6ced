# What the estimate in analysis.yaml leads a bot to do
format: 1
scenarios:
  - name: The estimate prefers a Power Plant over the assets that it costs
    given:
      round: 2
      endgame_conditions: []
      me.buildings: [Power Plant 105]
      seat(2).resources: 2 titanium + 1 neutronium + 1 water
    do: []
    script:
      - expect: [seat(1).outlook > seat(2).outlook]

  - name: The estimate prefers a powered Exosuit over an Energy Core and a Water
    given:
      round: 2
      endgame_conditions: []
      me.resources: 1 engineer + 1 exosuit
      seat(2).resources: 1 engineer + 1 energy + 1 water
    do: []
    script:
      - expect: [seat(1).outlook > seat(2).outlook]

  - name: The estimate prefers a Time Travel step over the asset and its debt
    given:
      round: 2
      endgame_conditions: []
      me.time_travels: 1
      seat(2).warped[gold_tile]: era_1
      seat(2).gold: 1
    do: []
    script:
      - expect: [seat(1).outlook > seat(2).outlook]

  - name: The estimate prefers a first Warp tile over none
    given:
      round: 2
      endgame_conditions: []
      me.picked: [gold_tile]
    do: []
    script:
      - expect: [seat(1).outlook > seat(2).outlook]

  - name: The estimate prefers an Evacuation over a condition merely met
    given:
      round: 2
      endgame_conditions: []
      evacuees: [seat(1)]
      seat(2).evacuation: apex_of_humanity
      me.water: 8
      seat(2).water: 8
    do: []
    script:
      - expect: [seat(1).outlook > seat(2).outlook]
