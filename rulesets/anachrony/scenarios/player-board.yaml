# Supply, Force Workers and Morale
format: 1
scenarios:
  - name: Supply at Morale step 1 costs 4 Water
    covers: [AN-87, AN-89]
    given:
      me.morale: 1
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 3
          me.morale: 2
          me.vp: 0

  - name: Supply at Morale step 2 costs 4 Water
    covers: [AN-87, AN-89]
    given:
      me.morale: 2
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 3
          me.morale: 3
          me.vp: 0

  - name: Supply at Morale step 3 costs 5 Water
    covers: [AN-87, AN-89]
    given:
      me.morale: 3
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 2
          me.morale: 4
          me.vp: 0

  - name: Supply at Morale step 4 costs 5 Water
    covers: [AN-87, AN-89]
    given:
      me.morale: 4
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 2
          me.morale: 5
          me.vp: 0

  - name: Supply at Morale step 5 costs 6 Water
    covers: [AN-87, AN-89]
    given:
      me.morale: 5
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 1
          me.morale: 6
          me.vp: 0

  - name: Supply at Morale step 6 costs 7 Water
    covers: [AN-87, AN-89]
    given:
      me.morale: 6
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.water: 0
          me.morale: 7
          me.vp: 0

  - name: Supply at the top step gives 2 VP
    covers: [AN-87, AN-89]
    given:
      me.morale: 7
      me.resources: 1 engineer + 7 water
    do: work_on_player_board(engineer)
    script:
      - move: use_supply
      - expect:
          me.morale: 7
          me.resources: 2 vp

  - name: Supply wakes Tired Workers for this Era, but not busy ones
    covers: [AN-88, AN-R26]
    given:
      me.tired: 2 scientist
      me.resources: 1 engineer + 5 water + 1 exosuit
    do:
      - work_on_player_board(engineer)
      - take_turn
    script:
      - move: use_supply
      - expect:
          me.scientist: 2
          me.tired: nothing
          me.busy[tired]: 1 engineer
      - allowed: [main_board scientist]

  - name: An Administrator on Supply stays Motivated
    covers: [AN-90]
    given:
      me.resources: 1 administrator + 5 water
    do: work_on_player_board(administrator)
    script:
      - move: use_supply
      - expect:
          me.busy[motivated]: 1 administrator

  - name: Forcing wakes Tired Workers for a step of Morale
    covers: [AN-91, AN-92]
    given:
      me.tired: 2 scientist
    do: take_turn
    script:
      - move: force_workers
      - expect:
          me.resources: 2 scientist
          me.tired: nothing
          me.morale: 3
      - allowed: [pass]

  - name: Forcing at the bottom step loses an Active Worker of choice
    covers: [AN-92, AN-R27]
    given:
      me.morale: 1
      me.tired: 1 scientist
      me.busy[motivated]: 1 genius
      me.engineer: 1
    do: force_workers
    script:
      - options: [give_up_active scientist, give_up_active engineer]
      - move: give_up_active scientist
      - expect:
          me.resources: 1 engineer
          me.morale: 1

  - name: By the other ruling a busy Worker may be lost
    covers: [AN-R27]
    settings: {busy_workers_can_be_lost: true}
    given:
      me.morale: 1
      me.tired: 1 scientist
      me.busy[motivated]: 1 genius
      me.engineer: 1
    do: force_workers
    script:
      - move: give_up_busy genius
      - expect:
          busy_workers: nothing
          worker_count: 2

  - name: With no Worker to lose, none is lost
    covers: [AN-R27]
    given:
      me.morale: 1
      me.busy[tired]: 1 genius
    do: force_workers
    script:
      - expect:
          worker_count: 1
          me.morale: 1

  - name: Any Morale gained at the top step gives VP
    covers: [AN-R28]
    given:
      me.morale: 7
    do: gain_morale
    script:
      - expect:
          me.vp: 2

  - name: By the other ruling only Supply does
    covers: [AN-R28]
    settings: {morale_ends_always_apply: false}
    given:
      me.morale: 7
      me.water: 7
    do:
      - gain_morale
      - supply_workers
    script:
      - expect:
          me.vp: 2
