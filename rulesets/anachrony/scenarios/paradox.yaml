# The Paradox phase and Anomalies
format: 1
scenarios:
  - name: Nobody rolls for Paradoxes before Era 2
    covers: [AN-09]
    seed: 3
    given:
      me.warped[gold_tile]: era_1
    start: preparation
    stop_at: power_up
    script:
      - expect:
          me.paradox: 0
          count(me.anomalies): 0

  - name: The leader on each tile rolls once, oldest tile first
    covers: [AN-10, AN-12]
    players: 3
    given:
      round: 4
      seat(2).warped[gold_tile]: era_1
      seat(2).warped[water_tile]: era_1
      me.warped[water_tile]: era_1
      me.warped[gold_tile]: era_3
    start: paradox_phase
    stop_at: power_up
    rolls: [2, 1]
    script:
      - expect:
          seat(2).paradox: 2
          me.paradox: 1
          seat(3).paradox: 0

  - name: Tied players all roll, in player order
    covers: [AN-11, AN-12, AN-R2]
    given:
      round: 2
      player_order: [seat(2), seat(1)]
      me.warped[gold_tile]: era_1
      seat(2).warped[gold_tile]: era_1
    start: paradox_phase
    stop_at: power_up
    rolls: [0, 2]
    script:
      - expect:
          seat(2).paradox: 0
          me.paradox: 2

  - name: An Anomaly ends the rolls and clears the tokens, and its retrieval waits
    covers: [AN-13, AN-R1, AN-R2]
    given:
      round: 4
      me.paradox: 2
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_2
      me.warped[uranium_tile]: era_2
      seat(2).warped[gold_tile]: era_2
      seat(2).warped[water_tile]: era_3
    start: paradox_phase
    stop_at: power_up
    rolls: [2, 1]
    script:
      - options: [anomaly_on_spot Power Plant spot 1, anomaly_on_spot Factory spot 1, anomaly_on_spot Life Support spot 1, anomaly_on_spot Lab spot 1]
      - move: anomaly_on_spot Lab spot 1
      - expect:
          seat(2).paradox: 1
      - move: retrieve Water tile
      - expect:
          me.paradox: 0
          me.anomalies: [lab_1]
          owed_tiles: [uranium_tile, gold_tile]
          me.time_travels: 0
          seat(2).paradox: 1

  - name: A third Paradox in another phase brings the Anomaly and its retrieval at once
    covers: [AN-13, AN-99]
    given:
      round: 1
      me.paradox: 2
      me.warped[gold_tile]: era_1
    do: gain_paradoxes(1)
    script:
      - moves: [anomaly_on_spot Lab spot 1, retrieve Gold tile]
      - expect:
          me.anomalies: [lab_1]
          me.paradox: 0
          owed_tiles: []
          me.time_travels: 0

  - name: Two Paradoxes are safe
    covers: [AN-13]
    given:
      me.paradox: 1
    do: gain_paradoxes(1)
    script:
      - expect:
          me.paradox: 2
          anomaly_count: 0

  - name: An Anomaly takes a spot and is no building
    covers: [AN-15, AN-52]
    given:
      me.anomalies: [factory_1]
      primary_stack[factory]: [Factory 201]
      me.resources: 2 titanium + 1 gold + 2 water
    do: construct_with(scientist)
    script:
      - expect:
          buildings_of(factory): 0
      - move: build Factory 201
      - expect:
          "'Factory 201'.spot": factory_2
          me.resources: nothing

  - name: On a full board an Anomaly covers a building, which cannot be used
    covers: [AN-16]
    given:
      me.buildings: [Factory 201, Lab 405]
      "'Factory 201'.spot": factory_1
      "'Lab 405'.spot": lab_1
      me.anomalies: [power_plant_1, power_plant_2, power_plant_3, factory_2, factory_3, life_support_1, life_support_2, life_support_3, lab_2, lab_3]
      me.resources: 3 paradox + 1 engineer
    do:
      - gain_paradoxes(1)
      - take_turn
    script:
      - options: [anomaly_on_building Factory 201, anomaly_on_building Lab 405]
      - move: anomaly_on_building Factory 201
      - refused: [player_board engineer]
      - scores: {1: {buildings: 4, anomalies: -33}}

  - name: A covered building loses its passive until the Anomaly is sealed
    covers: [AN-16, AN-R4]
    given:
      me.buildings: [Lab 405]
      "'Lab 405'.spot": lab_1
      me.anomalies: [lab_1]
      me.resources: 1 engineer + 2 water + 1 neutronium
    do: work_on_player_board(engineer)
    script:
      - expect:
          paradox_limit: 3
      - scores: {1: {buildings: 3}}
      - move: seal Lab spot 1
      - expect:
          paradox_limit: 4

  - name: By the other ruling a covered building scores nothing
    covers: [AN-R4]
    settings: {covered_buildings_score: false}
    given:
      me.buildings: [Lab 405]
      "'Lab 405'.spot": lab_1
      me.anomalies: [lab_1]
    do: []
    script:
      - scores: {1: {buildings: 0}}

  - name: With nothing left to cover, the Anomaly lies beside the board
    covers: [AN-R4]
    given:
      me.buildings: [Factory 201, Lab 405]
      "'Factory 201'.spot": factory_1
      "'Lab 405'.spot": lab_1
      me.anomalies: [power_plant_1, power_plant_2, power_plant_3, factory_2, factory_3, life_support_1, life_support_2, life_support_3, lab_2, lab_3, lab_1, factory_1]
      me.resources: 2 paradox + 1 engineer + 2 water + 1 neutronium
    do:
      - gain_paradoxes(1)
      - work_on_player_board(engineer)
    script:
      - expect:
          me.stray_anomalies: 1
      - scores: {1: {anomalies: -39}}
      - move: seal_stray
      - expect:
          me.stray_anomalies: 0
          worker_count: 0
          me.resources: nothing

  - name: Sealing costs Water, Neutronium and the Worker, and frees the spot
    covers: [AN-100, AN-101, AN-102]
    given:
      me.anomalies: [factory_1]
      primary_stack[factory]: [Factory 201]
      me.resources: 1 administrator + 2 water + 1 neutronium
    do:
      - work_on_player_board(administrator)
      - gain 2 titanium + 1 gold
      - construct_with(scientist)
    script:
      - move: seal Factory spot 1
      - expect:
          me.anomalies: []
          worker_count: 0
          me.resources: 2 titanium + 1 gold
      - move: build Factory 201
      - expect:
          "'Factory 201'.spot": factory_1

  - name: Sealing may be paid with any two metals
    covers: [AN-100]
    given:
      me.anomalies: [lab_1]
      me.resources: 1 genius + 2 water + 1 gold + 1 uranium
    do: work_on_player_board(genius)
    script:
      - move: seal Lab spot 1
      - expect:
          me.anomalies: []
          me.resources: nothing

  - name: One metal does not seal an Anomaly
    covers: [AN-100]
    given:
      me.anomalies: [lab_1]
      me.resources: 1 genius + 3 water + 1 gold
    do: take_turn
    script:
      - refused: [player_board genius]
