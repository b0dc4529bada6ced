# Mine, Purify Water and Trade with Nomads
format: 1
scenarios:
  - name: A Mine space gives a Resource from the pool and its own Uranium
    covers: [AN-07, AN-74, AN-75, AN-R6]
    given:
      mine_pool: 2 neutronium + 1 gold
      me.resources: 1 scientist + 1 exosuit
    do: work_on_main_board(scientist)
    script:
      - move: occupy Mine with Uranium
      - options: [gold, neutronium]
      - move: neutronium
      - expect:
          me.resources: 1 neutronium + 1 uranium
          mine_pool: 1 neutronium + 1 gold
          me.busy[tired]: 1 scientist

  - name: A Mine space gives a Resource from the pool and its own Gold
    covers: [AN-07, AN-74, AN-75, AN-R6]
    given:
      mine_pool: 2 neutronium + 1 gold
      me.resources: 1 scientist + 1 exosuit
    do: work_on_main_board(scientist)
    script:
      - move: occupy Mine with Gold
      - options: [gold, neutronium]
      - move: neutronium
      - expect:
          me.resources: 1 neutronium + 1 gold
          mine_pool: 1 neutronium + 1 gold
          me.busy[tired]: 1 scientist

  - name: A Mine space gives a Resource from the pool and its own Titanium
    covers: [AN-07, AN-74, AN-75, AN-R6]
    given:
      mine_pool: 2 neutronium + 1 gold
      me.resources: 1 scientist + 1 exosuit
    do: work_on_main_board(scientist)
    script:
      - move: occupy Mine with Titanium
      - options: [gold, neutronium]
      - move: neutronium
      - expect:
          me.resources: 1 neutronium + 1 titanium
          mine_pool: 1 neutronium + 1 gold
          me.busy[tired]: 1 scientist

  - name: An Engineer or a Genius at the Mine stays Motivated
    covers: [AN-36, AN-76]
    given:
      mine_pool: 2 gold
      me.resources: 1 engineer + 1 genius + 2 exosuit
    do:
      - work_on_main_board(engineer)
      - work_on_main_board(genius)
    script:
      - moves: [occupy Mine with Gold, gold, occupy Mine with Uranium, gold]
      - expect:
          me.busy[motivated]: 1 engineer + 1 genius
          me.busy[tired]: nothing

  - name: Purifying gives 3 Water, or 4 to a Scientist
    covers: [AN-77]
    given:
      me.resources: 1 engineer + 1 scientist + 2 exosuit
    do:
      - work_on_main_board(engineer)
      - work_on_main_board(scientist)
    script:
      - move: purify
      - expect:
          me.water: 3
      - move: purify
      - expect:
          me.water: 7

  - name: The Nomads trade Water for Energy, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 3 water
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Water for Energy]
      - expect:
          me.resources: 1 energy
      - allowed: [pass]

  - name: The Nomads trade Energy for Water, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 1 energy
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Energy for Water]
      - expect:
          me.resources: 3 water
      - allowed: [pass]

  - name: The Nomads trade Energy for Neutronium, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 1 energy
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Energy for Neutronium]
      - expect:
          me.resources: 1 neutronium
      - allowed: [pass]

  - name: The Nomads trade Neutronium for Energy, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 1 neutronium
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Neutronium for Energy]
      - expect:
          me.resources: 1 energy
      - allowed: [pass]

  - name: The Nomads trade Neutronium for metals, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 1 neutronium
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Neutronium for metals, 2 gold]
      - expect:
          me.resources: 2 gold
      - allowed: [pass]

  - name: The Nomads trade metals for Neutronium, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 1 titanium + 1 gold
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Metals for Neutronium]
      - expect:
          me.resources: 1 neutronium
      - allowed: [pass]

  - name: The Nomads trade metals for Water, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 2 uranium
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Metals for Water]
      - expect:
          me.resources: 3 water
      - allowed: [pass]

  - name: The Nomads trade Water for metals, once
    covers: [AN-78]
    given:
      me.resources: 1 engineer + 1 exosuit + 3 water
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [trade, exchange Water for metals, 1 titanium + 1 uranium]
      - expect:
          me.resources: 1 titanium + 1 uranium
      - allowed: [pass]

  - name: An Administrator may trade again with the proceeds
    covers: [AN-79, AN-R22]
    given:
      me.resources: 1 administrator + 1 exosuit + 3 water
    do:
      - work_on_main_board(administrator)
      - take_turn
    script:
      - moves: [trade, exchange Water for Energy]
      - allowed: [done]
      - move: exchange Energy for Neutronium
      - expect:
          me.resources: 1 neutronium
      - allowed: [pass]
