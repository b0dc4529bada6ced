# Capital spaces, Recruit, Research and the World Council
format: 1
scenarios:
  - name: The upper Capital spaces cost 0 Water
    covers: [AN-47]
    players: 4
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 administrator
      me.resources: 3 genius + 3 exosuit + 6 water + 1 titanium
    do:
      - work_on_main_board(genius)
      - work_on_main_board(genius)
      - work_on_main_board(genius)
    script:
      - moves: [occupy Construct upper, build Life Support 303, occupy Recruit upper, hire administrator, occupy Research upper]
      - expect:
          me.water: 6

  - name: The middle Capital spaces cost 1 Water
    covers: [AN-47]
    players: 4
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 administrator
      me.resources: 3 genius + 3 exosuit + 6 water + 1 titanium
    do:
      - work_on_main_board(genius)
      - work_on_main_board(genius)
      - work_on_main_board(genius)
    script:
      - moves: [occupy Construct middle, build Life Support 303, occupy Recruit middle, hire administrator, occupy Research middle]
      - expect:
          me.water: 3

  - name: The lower Capital spaces cost 2 Water
    covers: [AN-47]
    players: 4
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 administrator
      me.resources: 3 genius + 3 exosuit + 6 water + 1 titanium
    do:
      - work_on_main_board(genius)
      - work_on_main_board(genius)
      - work_on_main_board(genius)
    script:
      - moves: [occupy Construct lower, build Life Support 303, occupy Recruit lower, hire administrator, occupy Research lower]
      - expect:
          me.water: 0

  - name: Three players have no lower spaces
    covers: [AN-48]
    players: 3
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 administrator
      me.resources: 1 genius + 1 exosuit + 6 water + 1 titanium
    do: work_on_main_board(genius)
    script:
      - allowed: [occupy Construct middle, occupy Recruit middle, occupy Research middle]
      - refused: [occupy Construct lower, occupy Recruit lower, occupy Research lower]

  - name: An Administrator may Recruit, but not Construct or Research
    covers: [AN-49, AN-63]
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 scientist
      me.resources: 1 administrator + 1 exosuit + 2 titanium
    do: work_on_main_board(administrator)
    script:
      - allowed: [occupy Recruit upper]
      - refused: [occupy Construct upper, occupy Research upper]

  - name: A Scientist may Construct and Research, but not Recruit
    covers: [AN-59]
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 scientist
      me.resources: 1 scientist + 1 exosuit + 2 titanium
    do: work_on_main_board(scientist)
    script:
      - allowed: [occupy Construct upper, occupy Research upper]
      - refused: [occupy Recruit upper]

  - name: An Engineer may Construct and Recruit, but not Research
    covers: [AN-63]
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 scientist
      me.resources: 1 engineer + 1 exosuit + 2 titanium
    do: work_on_main_board(engineer)
    script:
      - allowed: [occupy Construct upper, occupy Recruit upper]
      - refused: [occupy Research upper]

  - name: Recruiting a Scientist brings 2 Water
    covers: [AN-60, AN-61]
    given:
      recruit_pool: 2 scientist + 1 genius
    do: recruit_with(engineer)
    script:
      - move: hire scientist
      - expect:
          me.resources: 1 scientist + 2 water
          recruit_pool: 1 scientist + 1 genius

  - name: Recruiting an Engineer brings 1 Energy Core
    covers: [AN-60, AN-61]
    given:
      recruit_pool: 2 engineer + 1 genius
    do: recruit_with(engineer)
    script:
      - move: hire engineer
      - expect:
          me.resources: 1 engineer + 1 energy
          recruit_pool: 1 engineer + 1 genius

  - name: Recruiting an Administrator brings 1 VP
    covers: [AN-60, AN-61]
    given:
      recruit_pool: 2 administrator + 1 genius
    do: recruit_with(engineer)
    script:
      - move: hire administrator
      - expect:
          me.resources: 1 administrator + 1 vp
          recruit_pool: 1 administrator + 1 genius

  - name: Recruiting a Genius brings any one bonus
    covers: [AN-61, AN-36, AN-R14]
    given:
      recruit_pool: 1 genius
    do: recruit_with(genius)
    script:
      - move: hire genius
      - options: [2 water, 1 energy, 1 vp]
      - move: 1 energy
      - expect:
          me.resources: 1 genius + 1 energy

  - name: A Genius is not on offer to a recruiting Engineer
    covers: [AN-62]
    given:
      recruit_pool: 1 genius + 1 scientist
    do: recruit_with(engineer)
    script:
      - options: [hire scientist]

  - name: Set the shape and roll the icon
    covers: [AN-64]
    do: do_research
    rolls: [genetics]
    script:
      - move: set_shape square
      - expect:
          me.breakthroughs: [Genetics square]
          count(breakthrough_stock): 44

  - name: Set the icon, never to the question mark, and roll the shape
    covers: [AN-64, AN-65]
    do: do_research
    rolls: [triangle]
    script:
      - refused: [set_icon any_icon, set_both_dice]
      - move: set_icon society
      - expect:
          me.breakthroughs: [Society triangle]

  - name: A rolled question mark is any icon
    covers: [AN-65]
    do: do_research
    rolls: [any_icon]
    script:
      - move: set_shape circle
      - options: [discover Technology circle, discover Warfare circle, discover Society circle, discover Time Travel circle, discover Genetics circle]
      - move: discover Society circle
      - expect:
          me.breakthroughs: [Society circle]

  - name: A die is rerolled until the Breakthrough is in stock
    covers: [AN-66, AN-R19]
    given:
      breakthrough_stock: [Warfare square]
    do: do_research
    rolls: [society, warfare, square]
    script:
      - move: set_shape circle
      - options: [reroll_shape, reroll_icon]
      - moves: [reroll_icon, reroll_shape]
      - expect:
          me.breakthroughs: [Warfare square]

  - name: With no Breakthroughs left there is no Research
    covers: [AN-R19]
    given:
      breakthrough_stock: []
      me.resources: 1 scientist + 1 exosuit + 2 water
    do: work_on_main_board(scientist)
    script:
      - refused: [occupy Research upper]

  - name: The right Council space costs 1 Water and copies only a full Capital Action
    covers: [AN-46, AN-67, AN-68, AN-70]
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 scientist
      construct_upper.occupant: seat(2)
      construct_middle.occupant: seat(2)
      recruit_upper.occupant: seat(2)
      recruit_middle.occupant: seat(2)
      mine_upper.occupant: seat(2)
      mine_middle.occupant: seat(2)
      mine_lower.occupant: seat(2)
      research_middle.occupant: seat(2)
      mine_pool: 1 gold
      first_player: seat(2)
      me.resources: 1 genius + 1 exosuit + 3 water + 2 titanium
    do: work_on_main_board(genius)
    script:
      - move: occupy World Council right
      - options: [copy Construct, copy Recruit]
      - moves: [copy Construct, build Life Support 303]
      - expect:
          me.resources: 2 water + 1 titanium
          first_player: seat(2)

  - name: A free space that is too dear still prevents copying
    covers: [AN-68, AN-R20]
    given:
      research_upper.occupant: seat(2)
      me.resources: 1 scientist + 1 exosuit + 1 water
    do: work_on_main_board(scientist)
    script:
      - refused: [occupy World Council right]

  - name: The copied Action's Worker limits and bonuses apply
    covers: [AN-69]
    given:
      primary_stack[life_support]: [Life Support 303]
      recruit_pool: 1 scientist
      construct_upper.occupant: seat(2)
      construct_middle.occupant: seat(2)
      recruit_upper.occupant: seat(2)
      recruit_middle.occupant: seat(2)
      research_upper.occupant: seat(2)
      research_middle.occupant: seat(2)
      me.resources: 1 engineer + 1 exosuit + 1 water + 1 titanium
    do: work_on_main_board(engineer)
    script:
      - move: occupy World Council right
      - options: [copy Construct, copy Recruit]
      - moves: [copy Construct, build Life Support 303]
      - expect:
          me.resources: nothing

  - name: The left Council space costs 2 Water, copies, and makes the First Player
    covers: [AN-46, AN-67, AN-71]
    given:
      research_upper.occupant: seat(2)
      research_middle.occupant: seat(2)
      first_player: seat(2)
      me.resources: 1 scientist + 1 exosuit + 2 water
    do: work_on_main_board(scientist)
    rolls: [warfare]
    script:
      - move: occupy World Council left
      - options: [copy Research, done]
      - moves: [copy Research, set_shape circle]
      - expect:
          first_player: seat(1)
          me.water: 0
          me.breakthroughs: [Warfare circle]

  - name: The banner needs no copied Action, and counts from Clean up
    covers: [AN-71, AN-72, AN-114, AN-R21]
    given:
      seat(2).resources: 1 administrator + 1 exosuit + 2 water
      me.resources: 1 engineer + 1 exosuit
    start: action_rounds
    script:
      - moves: [main_board engineer, purify, main_board administrator, occupy World Council left]
      - expect:
          first_player: seat(2)
      - player: 1
      - moves: [pass, pass]
      - expect:
          round: 2
      - player: 2

  - name: Collapsed Actions can be copied, without their bonuses
    covers: [AN-70, AN-73]
    given:
      round: 6
      research_upper.tile: [Research reward]
      research_upper.collapsed: true
      research_middle.tile: [Second Research]
      research_middle.collapsed: true
      me.resources: 1 scientist + 1 exosuit + 2 water
    do: work_on_main_board(scientist)
    rolls: [warfare]
    script:
      - moves: [occupy World Council right, copy Research, set_shape circle]
      - expect:
          me.resources: 1 water
          me.breakthroughs: [Warfare circle]
