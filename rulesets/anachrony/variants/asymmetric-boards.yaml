format: 1
name: Asymmetric boards
text: Each Path plays on the B side of its Player board

definitions:
  b_side(path):
    by: path
    table: {harmony: harmony_b, dominance: dominance_b, progress: progress_b, salvation: salvation_b}

actions:
  scrap:
    text: Give up {building} instead
    tags: [time_fault]
    for: building in me.buildings
    when: me.board == harmony_b
    do:
      # Its Worker comes home Tired, whatever the building promised.
      - if: building.worker != none
        then:
          - let fate = fate_in(building, building.worker)
          - if: me.busy[fate][building.worker] > 0
            then:
              - remove building.worker from me.busy[fate]
              - add building.worker to me.busy[tired]
      - set building.worker = none
      - set building.spot = none
      - move building under primary_stack[building.type]

  free_supply:
    text: Supply the Workers for {discounted(supply_cost)} (Free Action)
    tags: [free_action]
    once_per: era
    when: [not supply_needs_worker, can_afford(supply_cost)]
    do: supply_workers

changes:
  - add: data/b-sides.yaml
    to: components.PlayerBoard.items
  - add:
      - set me.board = b_side(me.path)
      - set me.morale = me.board.starting_morale
    to: procedures.choose_path

scenarios:
  - name: Each Path takes its B side and its starting Morale
    players: 4
    start: paths
    stop_at: starting_assets
    script:
      - moves: [Harmony, Dominance, Progress]
      - expect:
          me.board: harmony_b
          me.morale: 3
          seat(2).board: dominance_b
          seat(2).morale: 4
          seat(3).board: progress_b
          seat(3).morale: 4
          seat(4).board: salvation_b
          seat(4).morale: 5

  - name: Harmony has its own prices and tracks
    given:
      me.board: harmony_b
      me.morale: 7
      me.time_travels: 8
    do: gain_morale
    script:
      - expect:
          spot_cost(factory_1): 2 titanium + 1 gold + 1 water
          spot_cost(life_support_1): 2 titanium + 1 water
          me.board.morale_points: [-4, -2, 0, 2, 4, 6, 8]
          me.board.supply_water: [4, 4, 5, 5, 6, 7, 8]
          me.board.time_travel_points: [2, 4, 6, 8, 10, 12, 14, 16]
          supply_cost: 8 water
          me.vp: 3
      - scores: {1: {morale: 8, time_travel: 16}}

  - name: Dominance has its own prices and tracks
    given:
      me.board: dominance_b
      me.morale: 7
      me.time_travels: 8
    do: gain_morale
    script:
      - expect:
          spot_cost(power_plant_2): 2 titanium + 1 neutronium + 2 water
          spot_cost(factory_3): 2 titanium + 1 gold + 2 water
          spot_cost(life_support_2): 2 titanium + 1 water
          me.board.morale_points: [-3, -2, -1, 0, 2, 4, 6]
          me.board.supply_water: [4, 4, 4, 4, 5, 5, 5]
          me.board.time_travel_points: [2, 4, 6, 8, 10, 12, 12, 12]
          supply_cost: 5 water
          me.vp: 2
      - scores: {1: {morale: 6, time_travel: 12}}

  - name: Progress has its own prices and tracks
    given:
      me.board: progress_b
      me.morale: 7
      me.time_travels: 8
    do: gain_morale
    script:
      - expect:
          spot_cost(power_plant_1): 2 titanium + 1 gold + 1 neutronium + 1 water
          spot_cost(life_support_1): 2 titanium + 1 uranium
          me.board.morale_points: [-6, -4, -2, 0, 3, 5, 7]
          me.board.supply_water: [4, 4, 5, 5, 7, 8, 8]
          me.board.time_travel_points: [1, 2, 4, 8, 10, 12, 14, 16]
          supply_cost: 8 water
          me.vp: 2
      - scores: {1: {morale: 7, time_travel: 16}}

  - name: Salvation has its own prices and tracks
    covers: [AN-R55]
    given:
      me.board: salvation_b
      me.morale: 7
      me.time_travels: 8
    do: gain_morale
    script:
      - expect:
          spot_cost(power_plant_2): 2 titanium + 1 neutronium + 2 water
          spot_cost(lab_3): 2 titanium + 1 neutronium + 2 water
          me.board.morale_points: [-8, -6, -4, -2, 0, 2, 4]
          me.board.supply_water: [4, 4, 4, 5, 5, 6, 7]
          me.board.time_travel_points: [2, 4, 6, 8, 12, 14, 16, 20]
          supply_cost: 7 water
          me.vp: 2
      - scores: {1: {morale: 4, time_travel: 20}}

  - name: Harmony may power the outer bottom slots with Water, and gets 2 for an empty slot
    given:
      round: 5
      me.board: harmony_b
      me.water: 3
      me.energy: 1
    start: power_up
    stop_at: warp
    script:
      - options: [power top middle, power bottom left, power bottom right, done]
      - moves: [power bottom left, 3 water, done]
      - expect:
          me.resources: 1 exosuit + 1 energy + 4 water

  - name: Harmony may give up a building in place of an Anomaly
    covers: [AN-R64]
    given:
      round: 1
      me.board: harmony_b
      me.buildings: [Factory 201]
      me.warped[gold_tile]: era_1
      me.resources: 1 engineer + 2 paradox
    do:
      - work_on_player_board(engineer)
      - gain_paradoxes(1)
    script:
      - move: use Factory 201
      - options: [take_anomaly, scrap Factory 201]
      - moves: [scrap Factory 201, retrieve Gold tile]
      - expect:
          me.buildings: []
          count(primary_stack[factory]): 15
          first(primary_stack[factory]): Factory 201
          anomaly_count: 0
          me.paradox: 0
          me.busy[tired]: 1 engineer
          me.busy[motivated]: nothing

  - name: Dominance gets no Water for empty slots
    given:
      me.board: dominance_b
    start: power_up
    stop_at: warp
    script:
      - move: done
      - expect:
          me.water: 0

  - name: Dominance supplies as a Free Action
    given:
      me.board: dominance_b
      me.tired: 1 genius
      me.resources: 1 engineer + 9 water
    do: take_turn
    script:
      - refused: [player_board engineer]
      - move: free_supply
      - expect:
          me.resources: 1 engineer + 1 genius + 5 water
          me.morale: 5
      - refused: [free_supply]

  - name: Dominance puts a Superproject on any free pair
    given:
      me.board: dominance_b
      era_1.superproject: [Cloning Vat]
      me.breakthroughs: [Warfare circle, Warfare circle]
      me.resources: 2 titanium + 2 uranium + 4 water
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Cloning Vat, Lab spot 2]
      - expect:
          "'Cloning Vat'.spots": [lab_2, lab_3]

  - name: Progress may power bottom slots with metals, and bears one more Paradox
    covers: [AN-R3]
    given:
      me.board: progress_b
      me.gold: 1
      me.buildings: [Lab 405]
    start: power_up
    stop_at: warp
    script:
      - move: power bottom middle
      - expect:
          me.resources: 1 exosuit
          paradox_limit: 5

  - name: Progress keeps Scientists Motivated, but not on Life Supports or Supply
    covers: [AN-R66]
    given:
      me.board: progress_b
      me.buildings: [Factory 202, Life Support 309, Lab 415]
      me.resources: 3 scientist + 1 administrator + 1 water + 1 neutronium
    do:
      - work_on_player_board(scientist)
      - work_on_player_board(scientist)
      - work_on_player_board(scientist)
      - work_on_player_board(administrator)
    script:
      - moves: [use Factory 202, use Life Support 309, use Lab 415, use_supply]
      - expect:
          me.busy[motivated]: 1 scientist
          me.busy[tired]: 1 scientist + 1 administrator
          me.busy[dies]: 1 scientist

  - name: Salvation pays a metal on the left, nothing in the middle and a Core on the right
    given:
      me.board: salvation_b
      me.resources: 2 gold + 2 energy
    start: power_up
    stop_at: warp
    script:
      - moves: [power top middle, power bottom middle]
      - expect:
          me.energy: 2
      - moves: [power top left, power bottom left]
      - expect:
          me.gold: 0
          me.energy: 2
      - moves: [power top right, power bottom right]
      - expect:
          me.resources: 6 exosuit

  - name: Salvation puts an Anomaly on any free spot
    given:
      me.board: salvation_b
    do: gain_paradoxes(3)
    script:
      - move: anomaly_on_spot Lab spot 3
      - expect:
          me.anomalies: [lab_3]
