# Turns, Workers and Action spaces
format: 1
scenarios:
  - name: Turns go round from the First Player until all have passed
    covers: [AN-29, AN-31, AN-32]
    players: 3
    given:
      player_order: [seat(2), seat(3), seat(1)]
      me.resources: 2 engineer + 2 exosuit
      seat(2).resources: 2 engineer + 2 exosuit
      seat(3).resources: 1 engineer + 1 exosuit
    start: action_rounds
    stop_at: clean_up
    script:
      - player: 2
      - moves: [main_board engineer, purify]
      - player: 3
      - move: pass
      - player: 1
      - moves: [main_board engineer, purify]
      - player: 2
      - move: pass
      - player: 1
      - moves: [main_board engineer, purify]
      - player: 1
      - expect:
          during(action_rounds): true
      - move: pass
      - options: []

  - name: A turn is Free Actions and then one placement
    covers: [AN-30, AN-33, AN-R12]
    given:
      me.buildings: [Life Support 303]
      me.resources: 2 engineer + 1 exosuit + 3 water
    start: action_rounds
    stop_at: clean_up
    script:
      - options: [force_workers, activate Life Support 303, main_board engineer, pass]
      - move: activate Life Support 303
      - player: 1
      - options: [force_workers, main_board engineer, player_board engineer, pass]
      - moves: [player_board engineer, use_supply]
      - player: 2

  - name: A Free Action is used once an Era, and may come just before passing
    covers: [AN-33, AN-109]
    given:
      me.buildings: [Life Support 303]
    start: action_rounds
    script:
      - moves: [activate Life Support 303, force_workers]
      - options: [pass]
      - moves: [pass, pass, done, done, done, done]
      - expect:
          round: 2
      - allowed: [activate Life Support 303, force_workers]

  - name: By the other ruling Free Actions may follow the placement
    covers: [AN-R12]
    settings: {free_actions_after_placing: true}
    given:
      me.resources: 1 engineer + 1 exosuit
    start: action_rounds
    stop_at: clean_up
    script:
      - moves: [main_board engineer, purify]
      - player: 1
      - move: force_workers
      - player: 2
      - move: pass
      - player: 1
      - expect:
          me.morale: 3

  - name: Each of the four Worker types can be placed, but only if Active
    covers: [AN-35, AN-38]
    given:
      me.resources: 1 scientist + 1 engineer + 1 administrator + 1 genius + 1 exosuit
      seat(2).tired: 1 genius
      seat(2).exosuit: 1
    start: action_rounds
    stop_at: clean_up
    script:
      - options: [main_board scientist, main_board engineer, main_board administrator, main_board genius, force_workers, pass]
      - move: pass
      - options: [force_workers, pass]

  - name: The Main board needs a powered Exosuit
    covers: [AN-40, AN-42]
    given:
      me.resources: 2 engineer + 1 exosuit
      mine_pool: 2 gold
    start: action_rounds
    stop_at: clean_up
    script:
      - moves: [main_board engineer, purify, pass]
      - expect:
          me.exosuit: 0
      - refused: [main_board engineer]

  - name: Hex spaces hold one Exosuit and fill in any order
    covers: [AN-40, AN-41]
    given:
      me.resources: 1 engineer + 1 exosuit
      seat(2).resources: 1 engineer + 1 exosuit
      mine_pool: 2 gold
    start: action_rounds
    stop_at: clean_up
    script:
      - moves: [main_board engineer, occupy Mine with Titanium, gold, main_board engineer]
      - refused: [occupy Mine with Titanium]
      - allowed: [occupy Mine with Gold, occupy Mine with Uranium]

  - name: A Hex Pool holds any number
    covers: [AN-42]
    given:
      me.resources: 2 engineer + 2 exosuit
      seat(2).resources: 1 engineer + 1 exosuit
    start: action_rounds
    stop_at: clean_up
    script:
      - moves: [main_board engineer, purify, main_board engineer, purify, main_board engineer, purify]
      - expect:
          me.water: 6
          seat(2).water: 3

  - name: A Worker space needs no Exosuit and is used once an Era
    covers: [AN-43]
    given:
      me.buildings: [Factory 201]
      me.superprojects: [Cloning Vat]
      me.resources: 4 engineer + 20 water
    start: action_rounds
    stop_at: clean_up
    script:
      - moves: [player_board engineer, use Factory 201, pass, player_board engineer]
      - options: [use_supply, use_superproject Cloning Vat]
      - moves: [use_supply, player_board engineer, use_superproject Cloning Vat]
      - refused: [player_board engineer]

  - name: A restricted space takes its type or a Genius
    covers: [AN-36, AN-44]
    given:
      me.buildings: [Factory 212]
      me.resources: 1 scientist + 1 engineer + 1 genius
    do: take_turn
    script:
      - options: [player_board engineer, player_board genius, force_workers, pass]

  - name: A space whose cost cannot be paid is closed
    covers: [AN-45]
    given:
      me.resources: 1 scientist + 1 exosuit
    do: work_on_main_board(scientist)
    script:
      - options: [occupy Research upper, purify]

  - name: A Worker cannot be placed just to block
    covers: [AN-R13]
    given:
      me.resources: 1 engineer + 1 exosuit + 1 water
    do: work_on_main_board(engineer)
    script:
      - refused: [occupy Construct upper, occupy Recruit upper, occupy World Council right, trade]

  - name: By the other ruling it can
    covers: [AN-R13]
    settings: {empty_placements: true}
    given:
      me.resources: 1 engineer + 1 exosuit + 1 water
    do: work_on_main_board(engineer)
    script:
      - allowed: [occupy Recruit upper, occupy World Council right, trade]
      - moves: [occupy Construct upper, do_nothing]
      - expect:
          construct_upper.occupant: seat(1)

  - name: A Player board space whose Action is impossible is closed
    covers: [AN-R13]
    given:
      round: 1
      me.buildings: [Power Plant 107, Lab 404, Lab 407, Factory 201]
      me.superprojects: [Outback Conditioner]
      breakthrough_stock: []
      me.resources: 1 scientist + 1 uranium + 2 water
    do: work_on_player_board(scientist)
    script:
      - options: [use Factory 201]

  - name: By the other ruling a Worker may idle there, at the space's price
    covers: [AN-R13, AN-45]
    settings: {empty_placements: true}
    given:
      round: 1
      me.buildings: [Power Plant 107, Power Plant 115, Lab 404, Lab 407, Factory 201]
      me.resources: 2 scientist + 1 uranium
    do:
      - work_on_player_board(scientist)
      - work_on_player_board(scientist)
    script:
      - options: [use Power Plant 107, use Lab 404, use Lab 407, use Factory 201]
      - move: use Power Plant 107
      - expect:
          me.uranium: 0
          me.vp: 0
      - move: use Factory 201
      - options: [carry_out, do_nothing]
      - move: carry_out
      - expect:
          me.resources: 2 titanium
