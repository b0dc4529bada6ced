# The Player board: building spots, Morale, Supply, Force Workers and sealing Anomalies

components:
  # The defaults are side A.
  PlayerBoard:
    fields:
      starting_morale: {type: int, default: 4}
      morale_points: {type: list of int, default: [-6, -4, -2, 0, 2, 4, 6]}
      supply_water: {type: list of int, default: [4, 4, 5, 5, 6, 7, 7]}
      top_morale_points: {type: int, default: 2}
      # After 1 to 8 advances.
      time_travel_points: {type: list of int, default: [2, 4, 6, 8, 10, 12, 14, 16]}
      water_per_slot: {type: int, default: 1}
    owner: first(player in players where player.board == this)
    items:
      - {id: side_a, name: Side A}
  Spot:
    fields:
      row: BuildingType
      column: int
      beside: optional Spot          # the next spot to the right
      cost: amount
    items: ../components/spots.csv

each_player:
  board: {type: PlayerBoard, start: side_a, text: Player board}
  morale: {type: int, start: side_a.starting_morale, text: Morale step}

definitions:
  built_on(spot): >-
    any(building.spot == spot for building in me.buildings)
    or any(spot in project.spots for project in me.superprojects)
  is_free(spot): spot not in me.anomalies and not built_on(spot)
  free_spots: spot in Spot where is_free(spot)
  occupied_spots: count(Spot) - count(free_spots)

  top_morale: count(me.board.morale_points)
  printed_supply_cost: me.board.supply_water[me.morale]
  supply_halvings: 0
  supply_cost:
    by: supply_halvings
    table:
      0: printed_supply_cost * water
      1: (printed_supply_cost + 1) / 2 * water
      2: nothing
  supply_needs_worker: true
  motivated_by_supply(worker): acts_as(worker, administrator)
  forcing_can_cost_worker: true

  sealing_cost: 2 water + (1 neutronium or any 2 of metals)

procedures:
  supply_workers:
    - pay_for(supply_cost)
    - wake_workers
    - raise_morale

  raise_morale:
    if: me.morale < top_morale
    then:
      - add 1 to me.morale
      - say: "{me} rises to Morale step {me.morale}"
    else: gain me.board.top_morale_points * vp

  lower_morale:
    if: me.morale > 1
    then:
      - remove 1 from me.morale
      - say: "{me} falls to Morale step {me.morale}"
    else: lose_worker

  # From anything but Supply (AN-R28).
  gain_morale:
    if: me.morale < top_morale or morale_ends_always_apply
    then: raise_morale

  seal_with(worker):
    - pay_for(sealing_cost)
    - remove worker from me.busy[tired]

actions:
  use_supply(worker):
    text: Supply the Workers for {discounted(supply_cost)}
    tags: [worker_space]
    once_per: era
    when: [supply_needs_worker, can_afford(supply_cost)]
    do:
      - supply_workers
      - if: motivated_by_supply(worker)
        then: settle_fate(worker, motivated)

  force_workers:
    text: Force Workers (Free Action)
    tags: [free_action]
    once_per: era
    do:
      - wake_workers
      - if: me.morale > 1 or forcing_can_cost_worker
        then: lower_morale

  seal(worker):
    text: Seal the Anomaly on {spot}, losing the Worker
    tags: [worker_space]
    for: spot in me.anomalies
    when: can_afford(sealing_cost)
    do:
      - seal_with(worker)
      - remove spot from me.anomalies

  seal_stray(worker):
    text: Seal an Anomaly beside the board, losing the Worker
    tags: [worker_space]
    when: [me.stray_anomalies > 0, can_afford(sealing_cost)]
    do:
      - seal_with(worker)
      - remove 1 from me.stray_anomalies
