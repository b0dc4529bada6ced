# Each Collapsing Capital tile
format: 1
scenarios:
  - name: Second Construct builds again with the same Worker
    covers: [AN-R59]
    given:
      round: 5
      construct_upper.tile: [Second Construct]
      primary_stack[life_support]: [Life Support 304, Life Support 303]
      me.resources: 1 engineer + 1 exosuit + 2 titanium + 1 uranium + 1 water
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [occupy Construct upper, yes]
      - moves: [build Life Support 303, yes, build Life Support 304]
      - expect:
          count(me.buildings): 2
          me.resources: nothing
      - allowed: [pass]

  - name: Neutronium discount lasts for one Construct
    given:
      round: 5
      construct_upper.tile: [Neutronium discount]
      primary_stack[power_plant]: [Power Plant 101]
      me.resources: 1 scientist + 1 exosuit + 2 titanium + 1 water
    do:
      - work_on_main_board(scientist)
      - take_turn
    script:
      - moves: [occupy Construct upper, yes]
      - move: build Power Plant 101
      - expect:
          me.resources: nothing
          "'Neutronium discount'.user": none
      - allowed: [pass]

  - name: Resource discount takes off a metal of choice
    given:
      round: 5
      construct_upper.tile: [Resource discount]
      primary_stack[factory]: [Factory 201]
      me.resources: 1 scientist + 1 exosuit + 2 titanium
    do:
      - work_on_main_board(scientist)
      - take_turn
    script:
      - moves: [occupy Construct upper, yes]
      - move: build Factory 201
      - expect:
          me.resources: nothing
      - allowed: [pass]

  - name: Superproject reward gives 2 VP
    given:
      round: 5
      construct_upper.tile: [Superproject reward]
      era_1.superproject: [Archive of the Eras]
      me.breakthroughs: [Time Travel circle]
      me.resources: 1 scientist + 1 exosuit + 2 titanium + 2 gold + 1 neutronium
    do:
      - work_on_main_board(scientist)
      - take_turn
    script:
      - moves: [occupy Construct upper, yes]
      - moves: [build_superproject Archive of the Eras, Lab spot 1]
      - expect:
          me.resources: 2 vp
      - allowed: [pass]

  - name: Building reward gives 2 VP for a second spot
    given:
      round: 5
      construct_upper.tile: [Building reward]
      primary_stack[life_support]: [Life Support 304, Life Support 303]
      me.anomalies: [life_support_1]
      me.resources: 1 scientist + 1 exosuit + 2 titanium + 1 uranium + 1 water
    do:
      - work_on_main_board(scientist)
      - take_turn
    script:
      - moves: [occupy Construct upper, yes]
      - move: build Life Support 303
      - expect:
          me.resources: 2 vp
      - allowed: [pass]

  - name: Second Recruit recruits again
    covers: [AN-R59]
    given:
      round: 5
      recruit_upper.tile: [Second Recruit]
      recruit_pool: 2 administrator + 1 genius
      me.resources: 1 engineer + 1 exosuit
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [occupy Recruit upper, yes]
      - moves: [hire administrator, yes]
      - options: [hire administrator]
      - move: hire administrator
      - expect:
          me.resources: 2 administrator + 2 vp
      - allowed: [pass]

  - name: Exosuit reward powers an Exosuit
    given:
      round: 5
      recruit_upper.tile: [Exosuit reward]
      recruit_pool: 2 administrator + 1 genius
      me.resources: 1 engineer + 1 exosuit
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [occupy Recruit upper, yes]
      - move: hire administrator
      - expect:
          me.exosuit: 1
      - allowed: [pass]

  - name: Morale reward raises Morale
    given:
      round: 5
      recruit_upper.tile: [Morale reward]
      recruit_pool: 2 administrator + 1 genius
      me.resources: 1 engineer + 1 exosuit
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [occupy Recruit upper, yes]
      - move: hire administrator
      - expect:
          me.morale: 5
      - allowed: [pass]

  - name: Double bonus gives two bonuses, which may differ for a Genius
    given:
      round: 5
      recruit_upper.tile: [Double bonus]
      recruit_pool: 2 administrator + 1 genius
      me.resources: 1 administrator + 1 exosuit
    do:
      - work_on_main_board(administrator)
      - take_turn
    script:
      - moves: [occupy Recruit upper, yes]
      - moves: [hire genius, 1 vp, 2 water]
      - expect:
          me.resources: 1 genius + 1 vp + 2 water
      - allowed: [pass]

  - name: Rested Workers wakes the Tired
    given:
      round: 5
      recruit_upper.tile: [Rested Workers]
      recruit_pool: 2 administrator + 1 genius
      me.tired: 2 scientist
      me.resources: 1 engineer + 1 exosuit
    do:
      - work_on_main_board(engineer)
      - take_turn
    script:
      - moves: [occupy Recruit upper, yes]
      - move: hire administrator
      - expect:
          me.scientist: 2
          me.morale: 4
      - allowed: [pass]

  - name: Research reward gives 2 VP
    given:
      round: 5
      research_upper.tile: [Research reward]
      me.resources: 1 scientist + 1 exosuit
    do:
      - work_on_main_board(scientist)
      - take_turn
    rolls: [warfare]
    script:
      - moves: [occupy Research upper, yes]
      - move: set_shape circle
      - expect:
          me.vp: 2
      - allowed: [pass]

  - name: Second Research researches again
    given:
      round: 5
      research_upper.tile: [Second Research]
      me.resources: 1 scientist + 1 exosuit
    do:
      - work_on_main_board(scientist)
      - take_turn
    rolls: [warfare, society]
    script:
      - moves: [occupy Research upper, yes]
      - moves: [set_shape circle, yes, set_shape square]
      - expect:
          me.breakthroughs: [Warfare circle, Society square]
      - allowed: [pass]

  - name: Both dice picks any Breakthrough for nothing
    given:
      round: 5
      research_upper.tile: [Both dice]
      me.resources: 1 scientist + 1 exosuit
    do:
      - work_on_main_board(scientist)
      - take_turn
    script:
      - moves: [occupy Research upper, yes]
      - moves: [set_both_dice, Genetics square]
      - expect:
          me.breakthroughs: [Genetics square]
      - allowed: [pass]

  - name: Paradox relief discards up to two
    given:
      round: 5
      research_upper.tile: [Paradox relief]
      me.buildings: [Lab 405]
      me.resources: 1 scientist + 1 exosuit + 3 paradox
    do:
      - work_on_main_board(scientist)
      - take_turn
    rolls: [warfare]
    script:
      - moves: [occupy Research upper, yes]
      - moves: [set_shape circle, discard_paradox, discard_paradox]
      - expect:
          me.paradox: 1
      - allowed: [pass]

  - name: Applied Research builds only a Superproject, with a Genius's discount
    given:
      round: 5
      research_upper.tile: [Applied Research]
      primary_stack[life_support]: [Life Support 304, Life Support 303]
      era_1.superproject: [Archive of the Eras]
      me.resources: 1 genius + 1 exosuit + 1 titanium + 2 gold + 1 neutronium
    do:
      - work_on_main_board(genius)
      - take_turn
    rolls: [chronology]
    script:
      - moves: [occupy Research upper, yes]
      - move: set_shape circle
      - options: [build_superproject Archive of the Eras, done]
      - moves: [build_superproject Archive of the Eras, Lab spot 1]
      - expect:
          me.resources: nothing
      - allowed: [pass]
