# The Construct Action
format: 1
scenarios:
  - name: The tops of the eight stacks and the Superproject in Focus are on offer
    covers: [AN-51]
    given:
      primary_stack[power_plant]: [Power Plant 102, Power Plant 101]
      primary_stack[factory]: [Factory 202, Factory 201]
      primary_stack[life_support]: [Life Support 304, Life Support 303]
      primary_stack[lab]: [Lab 402, Lab 401]
      secondary_stack[power_plant]: [Power Plant 104, Power Plant 103]
      secondary_stack[factory]: [Factory 203]
      secondary_stack[life_support]: [Life Support 305]
      secondary_stack[lab]: [Lab 403]
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
    do: construct_with(scientist)
    script:
      - options: [build Power Plant 101, build Power Plant 103, build Factory 201, build Factory 203, build Life Support 303, build Life Support 305, build Lab 401, build Lab 403, build_superproject Continuum Stabilizer]

  - name: Taking a building uncovers the next, and an empty secondary stack stays empty
    covers: [AN-54, AN-55]
    given:
      primary_stack[power_plant]: [Power Plant 102, Power Plant 101]
      primary_stack[factory]: [Factory 202, Factory 201]
      primary_stack[life_support]: [Life Support 304, Life Support 303]
      primary_stack[lab]: [Lab 402, Lab 401]
      secondary_stack[power_plant]: [Power Plant 104, Power Plant 103]
      secondary_stack[factory]: [Factory 203]
      secondary_stack[life_support]: [Life Support 305]
      secondary_stack[lab]: [Lab 403]
      me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
    do:
      - construct_with(scientist)
      - construct_with(scientist)
      - construct_with(scientist)
      - construct_with(scientist)
    script:
      - move: build Factory 201
      - allowed: [build Factory 202]
      - move: build Power Plant 103
      - allowed: [build Power Plant 104]
      - move: build Lab 403
      - refused: [build Lab 402]
      - expect:
          secondary_stack[lab]: []

  - name: The Power Plant row fills from the left at its printed costs, and then is full
    covers: [AN-52, AN-53]
    given:
      secondary_stack[power_plant]: [Power Plant 104, Power Plant 103, Power Plant 102, Power Plant 101]
    do:
      - gain 2 titanium + 1 neutronium + 1 water
      - construct_with(scientist)
      - gain 2 titanium + 1 gold + 1 neutronium + 2 water
      - construct_with(scientist)
      - gain 2 titanium + 2 neutronium + 2 water
      - construct_with(scientist)
      - gain 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - construct_with(scientist)
    script:
      - move: build Power Plant 101
      - expect:
          "'Power Plant 101'.spot": power_plant_1
          me.resources: 2 titanium + 1 gold + 1 neutronium + 2 water
      - move: build Power Plant 102
      - expect:
          "'Power Plant 102'.spot": power_plant_2
          me.resources: 2 titanium + 2 neutronium + 2 water
      - move: build Power Plant 103
      - expect:
          "'Power Plant 103'.spot": power_plant_3
          me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - refused: [build Power Plant 104]

  - name: The Factory row fills from the left at its printed costs, and then is full
    covers: [AN-52, AN-53]
    given:
      secondary_stack[factory]: [Factory 204, Factory 203, Factory 202, Factory 201]
    do:
      - gain 2 titanium + 1 gold
      - construct_with(scientist)
      - gain 2 titanium + 1 gold + 2 water
      - construct_with(scientist)
      - gain 2 titanium + 2 gold + 2 water
      - construct_with(scientist)
      - gain 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - construct_with(scientist)
    script:
      - move: build Factory 201
      - expect:
          "'Factory 201'.spot": factory_1
          me.resources: 2 titanium + 1 gold + 2 water
      - move: build Factory 202
      - expect:
          "'Factory 202'.spot": factory_2
          me.resources: 2 titanium + 2 gold + 2 water
      - move: build Factory 203
      - expect:
          "'Factory 203'.spot": factory_3
          me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - refused: [build Factory 204]

  - name: The Life Support row fills from the left at its printed costs, and then is full
    covers: [AN-52, AN-53]
    given:
      secondary_stack[life_support]: [Life Support 306, Life Support 305, Life Support 304, Life Support 303]
    do:
      - gain 2 titanium
      - construct_with(scientist)
      - gain 2 titanium + 1 uranium + 1 water
      - construct_with(scientist)
      - gain 2 titanium + 1 uranium + 1 gold + 2 water
      - construct_with(scientist)
      - gain 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - construct_with(scientist)
    script:
      - move: build Life Support 303
      - expect:
          "'Life Support 303'.spot": life_support_1
          me.resources: 2 titanium + 1 uranium + 1 water
      - move: build Life Support 304
      - expect:
          "'Life Support 304'.spot": life_support_2
          me.resources: 2 titanium + 1 uranium + 1 gold + 2 water
      - move: build Life Support 305
      - expect:
          "'Life Support 305'.spot": life_support_3
          me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - refused: [build Life Support 306]

  - name: The Lab row fills from the left at its printed costs, and then is full
    covers: [AN-52, AN-53]
    given:
      secondary_stack[lab]: [Lab 404, Lab 403, Lab 402, Lab 401]
    do:
      - gain 2 titanium + 1 uranium + 1 water
      - construct_with(scientist)
      - gain 2 titanium + 1 uranium + 2 water
      - construct_with(scientist)
      - gain 2 titanium + 2 uranium + 1 gold + 2 water
      - construct_with(scientist)
      - gain 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - construct_with(scientist)
    script:
      - move: build Lab 401
      - expect:
          "'Lab 401'.spot": lab_1
          me.resources: 2 titanium + 1 uranium + 2 water
      - move: build Lab 402
      - expect:
          "'Lab 402'.spot": lab_2
          me.resources: 2 titanium + 2 uranium + 1 gold + 2 water
      - move: build Lab 403
      - expect:
          "'Lab 403'.spot": lab_3
          me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      - refused: [build Lab 404]

  - name: An Engineer pays 1 Titanium less for a building or a Superproject
    covers: [AN-50]
    given:
      primary_stack[power_plant]: [Power Plant 102, Power Plant 101]
      primary_stack[factory]: [Factory 202, Factory 201]
      primary_stack[life_support]: [Life Support 304, Life Support 303]
      primary_stack[lab]: [Lab 402, Lab 401]
      secondary_stack[power_plant]: [Power Plant 104, Power Plant 103]
      secondary_stack[factory]: [Factory 203]
      secondary_stack[life_support]: [Life Support 305]
      secondary_stack[lab]: [Lab 403]
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.resources: 2 titanium + 2 gold
    do:
      - construct_with(engineer)
      - construct_with(engineer)
    script:
      - move: build Life Support 303
      - expect:
          me.resources: 1 titanium + 2 gold
      - moves: [build_superproject Continuum Stabilizer, Lab spot 1]
      - expect:
          me.resources: nothing

  - name: A past Era's Superproject needs the Focus there
    covers: [AN-56, AN-R18]
    given:
      round: 2
      me.focus: era_2
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square, Time Travel circle]
      era_2.superproject: [Archive of the Eras]
      me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
      primary_stack[lab]: [Lab 401]
    do:
      - construct_with(scientist)
      - time_travel(1, 1)
      - construct_with(scientist)
    script:
      - allowed: [build_superproject Archive of the Eras]
      - refused: [build_superproject Continuum Stabilizer]
      - moves: [build Lab 401, Era 1]
      - allowed: [build_superproject Continuum Stabilizer]
      - refused: [build_superproject Archive of the Eras]

  - name: A Superproject takes the leftmost free pair of any row
    covers: [AN-57, AN-R16]
    given:
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.anomalies: [power_plant_1, factory_2]
      me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
    do: construct_with(scientist)
    script:
      - move: build_superproject Continuum Stabilizer
      - options: [Life Support spot 1, Lab spot 1]
      - move: Lab spot 1
      - expect:
          "'Continuum Stabilizer'.spots": [lab_1, lab_2]
          next_spot(lab): lab_3

  - name: With no pair on the left it takes one further right
    covers: [AN-57]
    given:
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.anomalies: [power_plant_1, factory_2, life_support_2, lab_2]
      me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
    do: construct_with(scientist)
    script:
      - move: build_superproject Continuum Stabilizer
      - expect:
          "'Continuum Stabilizer'.spots": [power_plant_2, power_plant_3]

  - name: With no free pair it cannot be built
    covers: [AN-57]
    given:
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.anomalies: [power_plant_2, factory_2, life_support_2, lab_2]
      me.resources: 9 titanium + 9 uranium + 9 gold + 9 neutronium + 9 water
    do: construct_with(scientist)
    script:
      - refused: [build_superproject Continuum Stabilizer]

  - name: A Superproject costs its own price, a Breakthrough and an Active or Tired Worker
    covers: [AN-39, AN-58, AN-R17]
    given:
      era_1.superproject: [Anti-Gravity Field]
      primary_stack[life_support]: [Life Support 303]
      me.breakthroughs: [Technology triangle]
      me.tired: 1 engineer
      me.resources: 4 titanium + 1 engineer
    do: construct_with(scientist)
    script:
      - move: build_superproject Anti-Gravity Field
      - options: [give_up_active engineer, give_up_tired engineer]
      - moves: [give_up_tired engineer, Lab spot 1]
      - expect:
          me.resources: 1 engineer
          me.tired: nothing
          me.breakthroughs: []
          count(breakthrough_stock): 45
          era_1.superproject: []

  - name: Neither a Genius nor the builder pays a Worker cost
    covers: [AN-37, AN-R17]
    given:
      era_1.superproject: [Anti-Gravity Field]
      primary_stack[life_support]: [Life Support 303]
      me.breakthroughs: [Technology triangle]
      me.resources: 4 titanium + 1 engineer + 1 genius + 1 exosuit
    do: work_on_main_board(engineer)
    script:
      - move: occupy Construct upper
      - refused: [build_superproject Anti-Gravity Field]

  - name: One Breakthrough of each other shape stands in for the named one
    covers: [AN-58]
    given:
      era_1.superproject: [Anti-Gravity Field]
      primary_stack[life_support]: [Life Support 303]
      me.breakthroughs: [Warfare circle, Society square, Warfare triangle]
      me.resources: 4 titanium + 1 engineer
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Anti-Gravity Field, Lab spot 1]
      - expect:
          me.breakthroughs: [Warfare triangle]
          me.resources: nothing

  - name: The right shape with the wrong icon will not do
    covers: [AN-58]
    given:
      era_1.superproject: [Anti-Gravity Field]
      primary_stack[life_support]: [Life Support 303]
      me.breakthroughs: [Warfare triangle, Technology circle]
      me.resources: 4 titanium + 1 engineer
    do: construct_with(scientist)
    script:
      - refused: [build_superproject Anti-Gravity Field]

  - name: A building is usable as soon as it is built, and its one-time effect happens then
    covers: [AN-103, AN-104]
    given:
      primary_stack[life_support]: [Life Support 301]
      me.resources: 2 titanium
    do:
      - construct_with(scientist)
      - take_turn
    script:
      - move: build Life Support 301
      - expect:
          me.water: 3
      - move: activate Life Support 301
      - expect:
          me.water: 4
