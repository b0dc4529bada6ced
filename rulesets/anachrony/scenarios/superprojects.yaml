# What each Superproject does
format: 1
scenarios:
  - name: Welfare Society raises Morale for an Administrator and a Water
    given:
      me.superprojects: [Welfare Society]
      me.resources: 1 administrator + 1 engineer + 1 water
    do: take_turn
    script:
      - refused: [player_board engineer]
      - moves: [player_board administrator, use_superproject Welfare Society]
      - expect:
          me.morale: 5
          me.water: 0

  - name: Archive of the Eras adds 1 VP an advance
    given:
      me.superprojects: [Archive of the Eras]
      me.time_travels: 3
      seat(2).time_travels: 3
    do: []
    script:
      - scores: {1: {time_travel: 9}, 2: {time_travel: 6}}

  - name: Continuum Stabilizer retrieves up to three tiles
    covers: [AN-99, AN-104]
    given:
      round: 1
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_1
      me.warped[uranium_tile]: era_1
      me.warped[titanium_tile]: era_1
      me.resources: 2 titanium + 2 gold
    do:
      - construct_with(scientist)
      - take_turn
    script:
      - moves: [build_superproject Continuum Stabilizer, Lab spot 1, retrieve Gold tile, retrieve Water tile, retrieve Uranium tile]
      - expect:
          owed_tiles: [titanium_tile]
          me.time_travels: 0
      - allowed: [pass]

  - name: Grand Reservoir takes 1 Water off the space and the building together
    covers: [AN-R57]
    given:
      me.superprojects: [Grand Reservoir]
      primary_stack[lab]: [Lab 401]
      me.resources: 1 scientist + 1 exosuit + 2 titanium + 1 uranium + 2 water
    do: take_turn
    script:
      - moves: [main_board scientist, occupy Construct middle, build Lab 401]
      - expect:
          me.resources: 1 water

  - name: Grand Reservoir pays for a building on a free space
    given:
      me.superprojects: [Grand Reservoir]
      primary_stack[lab]: [Lab 401]
      me.resources: 1 scientist + 1 exosuit + 2 titanium + 1 uranium
    do: take_turn
    script:
      - moves: [main_board scientist, occupy Construct upper, build Lab 401]
      - expect:
          me.buildings: [Lab 401]

  - name: Grand Reservoir comes after halving, each turn, and never for Trade
    covers: [AN-R57]
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Life Support 311, Factory 202]
      me.resources: 3 engineer + 1 exosuit + 5 water
    do:
      - take_turn
      - take_turn
      - take_turn
    script:
      - moves: [player_board engineer, use_supply]
      - expect:
          me.water: 3
      - moves: [player_board engineer, use Factory 202]
      - expect:
          me.water: 3
      - moves: [main_board engineer, trade, exchange Water for Energy]
      - expect:
          me.water: 0

  - name: Grand Reservoir pays for Lab 411's second die
    covers: [AN-R54, AN-R57]
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Lab 411]
      me.resources: 1 scientist + 1 exosuit
    do: take_turn
    script:
      - moves: [main_board scientist, occupy Research upper, set_both_dice, Genetics circle]
      - expect:
          me.breakthroughs: [Genetics circle]

  - name: By the other ruling, Grand Reservoir does not pay for the second die
    covers: [AN-R57]
    settings: {reservoir_covers_second_die: false}
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Lab 411]
      me.resources: 1 scientist + 1 exosuit + 1 water
    do: take_turn
    script:
      - moves: [main_board scientist, occupy Research upper, set_both_dice, Genetics circle]
      - expect:
          me.water: 0

  - name: Grand Reservoir pays for the space or for the second die, not both
    covers: [AN-R54, AN-R57]
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Lab 411]
      me.resources: 1 scientist + 1 exosuit + 2 water
    do: take_turn
    script:
      - moves: [main_board scientist, occupy Research middle, set_both_dice, Genetics circle]
      - expect:
          me.water: 1

  - name: By neither ruling does Grand Reservoir pay for a second die at Clean up
    covers: [AN-R57]
    settings: {reservoir_covers_free_actions: true}
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Lab 411]
      me.water: 0
    start: clean_up
    do: do_research
    script:
      - refused: [set_both_dice]

  - name: Grand Reservoir does not help a Free Action
    covers: [AN-R57]
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Factory 215, Factory 202]
      me.resources: 1 engineer + 2 water
    do: take_turn
    script:
      - moves: [activate Factory 215, 1 gold]
      - expect:
          me.water: 1
      - moves: [player_board engineer, use Factory 202]
      - expect:
          me.water: 1

  - name: By the other ruling it does, still once a turn
    covers: [AN-R57]
    settings: {reservoir_covers_free_actions: true}
    given:
      me.superprojects: [Grand Reservoir]
      me.buildings: [Factory 215, Factory 202]
      me.resources: 1 engineer + 2 water
    do: take_turn
    script:
      - moves: [activate Factory 215, 1 gold]
      - expect:
          me.water: 2
      - moves: [player_board engineer, use Factory 202]
      - expect:
          me.water: 1

  - name: Anti-Gravity Field takes off a metal of choice, on top of other discounts
    covers: [AN-R15]
    given:
      me.superprojects: [Anti-Gravity Field]
      primary_stack[lab]: [Lab 401]
      me.resources: 2 titanium + 1 uranium + 1 water
    do: construct_with(engineer)
    script:
      - move: build Lab 401
      - options: [1 water + 1 uranium, 1 water + 1 titanium]
      - move: 1 water + 1 titanium
      - expect:
          me.resources: 1 titanium + 1 uranium

  - name: Uranium Cores powers an Exosuit, once an Era
    covers: [AN-33]
    given:
      me.superprojects: [Uranium Cores]
    do: take_turn
    script:
      - move: activate_superproject Uranium Cores
      - expect:
          me.exosuit: 1
      - refused: [activate_superproject Uranium Cores]

  - name: Particle Collider makes Neutronium
    given:
      me.superprojects: [Particle Collider]
      me.resources: 1 gold + 1 titanium
    do: take_turn
    script:
      - moves: [activate_superproject Particle Collider, fuse]
      - expect:
          me.resources: 1 neutronium

  - name: Particle Collider splits Neutronium
    given:
      me.superprojects: [Particle Collider]
      me.resources: 1 neutronium
    do: take_turn
    script:
      - moves: [activate_superproject Particle Collider, split, 2 gold]
      - expect:
          me.resources: 2 gold

  - name: Temporal Tourism travels three Eras, whatever the Labs
    covers: [AN-R53]
    given:
      round: 7
      me.superprojects: [Temporal Tourism]
      me.buildings: [Lab 402]
      me.warped[gold_tile]: era_4
      me.gold: 1
    do: take_turn
    script:
      - move: activate_superproject Temporal Tourism
      - options: [Era 4, Era 5, Era 6]
      - moves: [Era 4, send_back Gold tile]
      - expect:
          me.time_travels: 1
      - allowed: [pass]

  - name: Outback Conditioner performs a Capital Action that is not full
    given:
      me.superprojects: [Outback Conditioner]
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 scientist
      me.resources: 1 engineer + 2 water + 1 titanium
    do: work_on_player_board(engineer)
    script:
      - move: use_superproject Outback Conditioner
      - options: [Construct, Recruit]
      - moves: [Construct, build Life Support 303]
      - expect:
          me.resources: nothing
          construct_upper.occupant: none

  - name: Synthetic Endorphins cancels the penalties of low Morale
    given:
      me.superprojects: [Synthetic Endorphins]
      me.morale: 1
      me.tired: 1 genius
    do: force_workers
    script:
      - expect:
          me.genius: 1
      - scores: {1: {morale: 0}}

  - name: Synthetic Endorphins leaves high Morale its points
    given:
      me.superprojects: [Synthetic Endorphins]
      me.morale: 7
    do: force_workers
    script:
      - scores: {1: {morale: 4}}

  - name: Exocrawler adds a placement on the Main board
    given:
      me.superprojects: [Exocrawler]
      me.resources: 2 engineer + 2 exosuit
    do: take_turn
    script:
      - moves: [activate_superproject Exocrawler, engineer, purify, main_board engineer, purify]
      - expect:
          me.resources: 6 water

  - name: Dark Matter Converter turns a Worker into something else
    covers: [AN-39]
    given:
      me.superprojects: [Dark Matter Converter]
      me.tired: 1 scientist
      me.engineer: 1
    do: take_turn
    script:
      - moves: [activate_superproject Dark Matter Converter, give_up_tired scientist]
      - options: [1 genius, 1 neutronium, 1 energy]
      - move: 1 genius
      - expect:
          me.resources: 1 genius + 1 engineer
          me.tired: nothing

  - name: Tectonic Drill adds a metal at the Mine
    given:
      me.superprojects: [Tectonic Drill]
      mine_pool: 1 neutronium
      me.resources: 1 engineer + 1 exosuit
    do: work_on_main_board(engineer)
    script:
      - moves: [occupy Mine with Gold, neutronium, 1 uranium]
      - expect:
          me.resources: 1 neutronium + 1 gold + 1 uranium

  - name: Rescue Pods meets the base condition
    given:
      round: 5
      me.evacuation: apex_of_humanity
      me.superprojects: [Rescue Pods]
      me.resources: 1 engineer + 1 exosuit
    do: work_on_main_board(engineer)
    script:
      - move: evacuate
      - expect:
          me.vp: 8

  - name: Neutronium Research Center researches twice
    covers: [AN-R60]
    given:
      era_1.superproject: [Neutronium Research Center]
      me.breakthroughs: [Technology circle]
      me.resources: 3 titanium + 2 neutronium + 1 scientist
    do:
      - construct_with(scientist)
      - take_turn
    rolls: [warfare, society]
    script:
      - moves: [build_superproject Neutronium Research Center, Lab spot 1, free_research, set_shape circle, free_research, set_shape square]
      - expect:
          me.breakthroughs: [Warfare circle, Society square]
      - allowed: [pass]

  - name: The Ultimate Plan adds 3 VP for each Superproject
    given:
      me.superprojects: [The Ultimate Plan, Cloning Vat]
    do: []
    script:
      - scores: {1: {superprojects: 15}}

  - name: Quantum Chameleon copies anyone's Worker Action, with its cost and fate
    covers: [AN-R58]
    given:
      me.superprojects: [Quantum Chameleon]
      seat(2).buildings: [Factory 203, Life Support 303, Life Support 305, Life Support 309]
      "'Factory 203'.worker": engineer
      "'Life Support 305'.spot": life_support_1
      seat(2).anomalies: [life_support_1]
      seat(2).superprojects: [Cloning Vat]
      me.resources: 1 genius + 1 engineer + 1 water
    do: take_turn
    script:
      - refused: [player_board engineer]
      - moves: [player_board genius, use_superproject Quantum Chameleon]
      - options: [mimic Factory 203, mimic_superproject Cloning Vat]
      - moves: [mimic Factory 203, 1 gold]
      - expect:
          me.resources: 1 engineer + 1 gold
          me.busy[motivated]: 1 genius
          me.busy[tired]: nothing

  - name: Quantum Chameleon copies a Superproject
    covers: [AN-R58]
    given:
      me.superprojects: [Quantum Chameleon]
      seat(2).superprojects: [Cloning Vat]
      me.genius: 1
    do: work_on_player_board(genius)
    script:
      - moves: [use_superproject Quantum Chameleon, mimic_superproject Cloning Vat]
      - expect:
          me.tired: 1 genius

  - name: Labs do not stretch another player's Power Plant
    given:
      round: 5
      me.superprojects: [Quantum Chameleon]
      me.buildings: [Lab 401, Lab 402]
      seat(2).buildings: [Power Plant 101]
      me.genius: 1
    do: work_on_player_board(genius)
    script:
      - moves: [use_superproject Quantum Chameleon, mimic Power Plant 101]
      - options: [Era 4]

  - name: Cloning Vat copies the Worker's printed type
    covers: [AN-R62]
    given:
      me.superprojects: [Cloning Vat]
      me.leader: valerian
      me.scientist: 1
    do: work_on_player_board(scientist)
    script:
      - move: use_superproject Cloning Vat
      - expect:
          me.tired: 1 scientist
          me.busy[tired]: 1 scientist

  - name: Grand Reservoir helps a second Construct in the turn that builds it
    covers: [AN-103, AN-R57]
    given:
      round: 5
      construct_upper.tile: [Second Construct]
      era_1.superproject: [Grand Reservoir]
      primary_stack[lab]: [Lab 401]
      me.breakthroughs: [Society square]
      me.tired: 1 engineer
      me.resources: 1 scientist + 1 exosuit + 4 titanium + 3 uranium + 3 water
    do: take_turn
    script:
      - moves: [main_board scientist, occupy Construct upper, yes, build_superproject Grand Reservoir, Factory spot 1]
      - moves: [yes, build Lab 401]
      - expect:
          me.resources: 1 water
